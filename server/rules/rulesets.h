/* rulesets.h - the one list of the games that ship. */
#pragma once
#include "rules/free/free.h"
#include "rules/marlborough/marlborough.h"
#include "rules/marne/marne.h"
#include "rules/normandy/normandy.h"
#include "rules/stprivat/stprivat.h"
#include "rules/west1914/west1914.h"

#define SHIPPED_RULESETS                                                                           \
    &normandy_rules, &free_rules, &marne_rules, &west_rules, &marlborough_rules, &privat_rules
