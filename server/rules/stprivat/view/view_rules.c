#include "rules/stprivat/view/view_rules.h"
#include "common/time/dates.h"
#include "rules/stprivat/stprivat.h"

/* The set-up takes the minute before the battle. */
static gint64
turn_begins(const Board *board, int turn)
{
    return clock_minutes(privat_phase_time(board, privat_first_phase(board, turn))) -
           (turn <= SET_UP_TURN);
}

const ViewRules privat_view_rules = {.check = privat_check,
                                     .forecast = privat_forecast,
                                     .staff = privat_staff,
                                     .examples = privat_examples,
                                     .primer = privat_primer,
                                     .odds = privat_odds,
                                     .turn_begins = turn_begins};
