#include "orders/general/time_words.h"

TimePhrase
time_read(Parser *parser, const Token *at, const Token *end, GString *notes G_GNUC_UNUSED,
          GError **error G_GNUC_UNUSED)
{
    guint length = span_match(at, end, "next turn");
    return (TimePhrase){length > 0 ? TIME_START : TIME_NONE, at + length, TEST_TURN,
                        length > 0 ? parser->view->calendar.played + 2 : 0};
}

Condition *
time_condition(TimePhrase time)
{
    if (time.number == 0 || time.role == TIME_DEADLINE)
        return NULL;
    Condition *condition = condition_new(time.test);
    condition->number = time.number;
    return condition;
}
