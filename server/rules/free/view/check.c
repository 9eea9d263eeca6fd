/* Which orders the rules forbid, and what to write instead. */
#include "rules/free/view/view_rules.h"

#include "common/error.h"
#include "engine/plan/adviser.h"
#include "rules/free/fresh_board.h"
#include "rules/free/verbs.h"

static gboolean
check_target(const View *view, const GPtrArray *units, Hex hex, GError **error)
{
    gboolean armed = units->len == 0;
    EACH (const Entity, unit, units)
        armed = armed || free_can_attack(unit);
    if (!armed)
        return refuse(error, "Such troops cannot attack. Write \"march to\" to move them.");
    EACH (const Entity, other, board_at(view->board, hex)) {
        if (other->kind == ENTITY_CONTACT && fresh_board_shows(fresh_board_of(view), other) &&
            sides_are_friends(other->owner, view->side))
            return refuse(error, "Those are your allies, the %s. Write \"march to\" to join them.",
                          other->owner->name);
    }
    return TRUE;
}

gboolean
free_check(const View *view, G_GNUC_UNUSED const GPtrArray *queue, const Order *order,
           GError **error)
{
    if (!order_check_land(view->board, order, error))
        return FALSE;
    if (verb_of(order) != VERB_ATTACK)
        return TRUE;
    g_autoptr(GPtrArray) units = board_units_under(board_find(view->board, order->subject));
    return check_target(view, units, order_hex(order, view->board->grid, "to"), error);
}
