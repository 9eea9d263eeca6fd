/* Raising events about one unit. */
#include "rules/west1914/world/steps.h"

void
west_tell(Turn *turn, int type, const Entity *unit, json_t *args)
{
    west_news(turn->world->events, type, unit, args)->order =
        turn->cause != NULL ? turn->cause->id : 0;
}

void
west_tell_at(Turn *turn, int type, const Entity *unit)
{
    west_tell(turn, type, unit, args_at(turn, unit->hex));
}

void
west_tell_lapse(Turn *turn, const Entity *unit, const char *why)
{
    west_tell(turn, EV_LAPSED, unit,
              json_pack("{s:o, s:s}", "order", order_words(turn), "why", why));
}
