/* staff.h - the computer's orders, and the examples in a report: see ViewRules. */
#pragma once
#include "engine/view.h"

void privat_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text);
void privat_examples(const View *view, const GPtrArray *command, GString *text);
