/* Which orders the rules forbid, and what to write instead. */
#include "rules/west1914/view/view_rules.h"

#include "common/error.h"
#include "engine/plan/adviser.h"
#include "rules/west1914/forts.h"

static gboolean
check_bombard(const View *view, const Order *order, const GPtrArray *units, GError **error)
{
    Hex hex = order_hex(order, view->board->grid, "to");
    Forts forts = west_forts_against(view->side, hex);
    int number = order_number(order, "fort", 0);
    g_autofree char *where = board_describe_hex(view->board, hex);
    if (forts.count == 0)
        return refuse(error,
                      "%s has no enemy forts, and guns bombard nothing else. Write \"attack\" to "
                      "fight troops.",
                      where);
    if (number > forts.count)
        return refuse(error, "The last fort at %s is number %d. Name one up to that, or none.",
                      where, forts.count);
    EACH (const Entity, unit, units) {
        for (int i = 0; i < forts.count; i++) {
            if ((number == 0 || number == i + 1) && west_needs(unit, forts.list[i]) < WEST_NEVER)
                return TRUE;
        }
    }
    return refuse(error, "These troops have no guns that can hurt such forts. Bring heavier ones, "
                         "or write \"attack\" to storm them.");
}

static gboolean
check_refill(const View *view, const Order *order, GError **error)
{
    const Entity *unit = board_find(view->board, order->subject);
    const Entity *donor = order_entity(order, view->board, "from");
    if (unit->kind != ENTITY_UNIT || entity_get(unit, ATTR_TYPE) > GERMAN_R)
        return refuse(error, "Only a German A or R corps can be refilled. Name one.");
    if (donor == NULL || donor->kind != ENTITY_UNIT || entity_get(donor, ATTR_TYPE) != GERMAN_LW)
        return refuse(error, "Only a Landwehr corps can give up a step. Name one after \"from\".");
    return west_steps(unit) < west_counter(unit)->steps ||
           refuse(error, "%s is at full strength. Name a reduced corps.", unit->name);
}

gboolean
west_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
           GError **error)
{
    const Board *board = view->board;
    if (!order_check_land(board, order, error))
        return FALSE;
    if (order_flag(order, "advancing") && order_flag(order, "staying"))
        return refuse(error, "Write \"advancing\" or \"staying\", not both.");
    if (verb_of(order) == VERB_REFILL)
        return check_refill(view, order, error);
    g_autoptr(GPtrArray) units = board_units_under(board_find(board, order->subject));
    if (verb_of(order) == VERB_BOMBARD)
        return check_bombard(view, order, units, error);
    gboolean allowed = verb_of(order) != VERB_EVADE;
    EACH (const Entity, unit, units)
        allowed = allowed || west_arm(unit) == WEST_HORSE;
    return allowed || refuse(error, "Only cavalry can evade. Write \"yield on\" to let infantry "
                                    "give ground after a battle.");
}
