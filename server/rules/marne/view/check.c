/* Which orders the rules forbid, and what to write instead. */
#include "rules/marne/view/view_rules.h"

#include "common/error.h"
#include "engine/plan/adviser.h"
#include "rules/marne/ground.h"
#include "rules/marne/verbs.h"

static gboolean
check_deploy(const View *view, const Entity *unit, Hex hex, GError **error)
{
    gboolean setting_up = view->calendar.played == 0 && !entity_get(unit, ATTR_GARRISON);
    if (!marne_in_camp(view->board, unit->hex) ||
        (unit->presence != PRESENCE_WAITING && !setting_up))
        return refuse(error, "Only a unit that starts or arrives in the Entrenched Camp chooses "
                             "its hex, and only beforehand. Write \"move\" instead.");
    return marne_in_camp(view->board, hex) ||
           refuse(error,
                  "That is outside the Entrenched Camp. Name the capital or a hex beside it.");
}

static gboolean
check_one_unit(const View *view, const Order *order, const Entity *unit, GError **error)
{
    MarneVerb verb = verb_of(order);
    if (unit->kind != ENTITY_UNIT)
        return refuse(error, "That order is for one unit. Name it instead of %s.", unit->name);
    if (verb == VERB_DEPLOY)
        return check_deploy(view, unit, order_hex(order, view->board->grid, "to"), error);
    if (marne_is(unit, ARM_HEADQUARTERS))
        return refuse(error,
                      "A headquarters cannot do that. Give the order to infantry or cavalry.");
    if (verb == VERB_COMBINE)
        return marne_in_box(unit, BOX_DIVIDED) ||
               refuse(error,
                      "%s is not a divided corps. Name the corps that its divisions came from.",
                      unit->name);
    if (verb == VERB_DIVIDE && entity_get(unit, ATTR_SIZE) != SIZE_CORPS)
        return refuse(error, "Only a corps can divide.");
    return unit->box == NULL ||
           refuse(error, "%s is %s, and so not on the map.", unit->name, unit->box);
}

gboolean
marne_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
            GError **error)
{
    const Entity *subject = board_find(view->board, order->subject);
    MarneVerb verb = verb_of(order);
    if (!order_check_land(view->board, order, error))
        return FALSE;
    if (verb >= VERB_PONTOON && verb <= VERB_DEPLOY)
        return check_one_unit(view, order, subject, error);
    if (verb == VERB_MOVE && order_flag(order, "forced") &&
        entity_get(board_game(view->board), ATTR_WEATHER) == SKY_RAIN)
        return refuse(error, "Nobody can force a march in rain. Write the move without it.");
    if (subject->kind != ENTITY_UNIT)
        return TRUE;
    if (verb <= VERB_ATTACK && marne_in_box(subject, BOX_BROKEN))
        return refuse(error, "%s is broken. It can rally at the end of a day.", subject->name);
    if (verb == VERB_ATTACK && marne_is(subject, ARM_HEADQUARTERS))
        return refuse(error, "A headquarters cannot attack. Move it into an attacker's hex, where "
                             "it adds to the attack.");
    if ((verb == VERB_EVADE || verb == VERB_SCREEN) && !marne_is(subject, ARM_CAVALRY))
        return refuse(error, "Only cavalry reacts. Write \"defend\" for other units.");
    if (verb == VERB_REDUCE && entity_get(subject, ATTR_FACTOR) < 4)
        return refuse(error, "Only a corps with a combat factor of 4 or more leaves any division. "
                             "Write \"rally\" instead.");
    return TRUE;
}
