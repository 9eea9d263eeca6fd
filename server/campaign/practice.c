#include "campaign/practice.h"

#include "campaign/book.h"
#include "campaign/dispatch.h"
#include "engine/turn.h"
#include "store/inputs.h"

/* In the campaign's settings. */
#define PRACTICE_SETTING "practice"
#define PRACTICE_SEED "practice"

gboolean
practice_is_on(const Campaign *campaign)
{
    return json_is_true(json_object_get(campaign->row->settings, PRACTICE_SETTING));
}

void
practice_begin(Campaign *campaign)
{
    json_object_set_new(campaign->row->settings, PRACTICE_SETTING, json_true());
}

/* A contact's label cannot be a unit's id, since every viewer counts labels of his own. */
static void
embody(Entity *contact)
{
    g_autofree char *id = g_strconcat("practice-", contact->id, NULL);
    Entity *unit =
        board_add(contact->board, contact->kind, id,
                  contact->name != NULL ? contact->name : "Practice force", contact->owner);
    for (int i = 0; i < unit->board->rules->attribute_count; i++)
        entity_copy_attribute(unit, i, contact);
    board_move(unit, contact->hex);
    board_remove(contact);
}

static World *
imagine(const View *view)
{
    Board *board = board_copy(view->board);
    EACH (const Entity, contact, board_all(view->board, ENTITY_UNIT))
        if (contact->owner != view->side && contact->owner != NULL)
            embody(board_find(board, contact->id));
    return turn_start(board, PRACTICE_SEED);
}

/* With so little of the enemy on the board, the rules may think the game won. */
static void
play_on(View *view)
{
    view->calendar.over = FALSE;
    g_clear_pointer(&view->calendar.winner, g_free);
}

static View *
rehearse(Campaign *campaign, const View *view, GError **error)
{
    g_autoptr(GPtrArray) queue = book_queue(campaign, view->side->id, view->carried, 1, 0, error);
    if (queue == NULL)
        return NULL;
    g_autoptr(World) before = imagine(view);
    g_autoptr(Turn) turn = turn_play(before, queue, NULL, PRACTICE_SEED);
    View *after = world_view(turn->world, view->side->id);
    play_on(after);
    return after;
}

static gboolean
send_reports(Campaign *campaign, GError **error)
{
    g_autoptr(GHashTable) outcomes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)view_free);
    const GPtrArray *people = store_people(campaign->store, campaign->row->id);
    EACH (Seat, seat, people) {
        if (!seat_is_player(seat))
            continue;
        const View *view = seat_view(campaign, seat, 0, error);
        View *after = g_hash_table_lookup(outcomes, view);
        if (view != NULL && after == NULL && (after = rehearse(campaign, view, error)) != NULL)
            g_hash_table_insert(outcomes, (gpointer)view, after);
        if (after == NULL || !dispatch_practice(campaign, seat, after, error))
            return FALSE;
        seat->heard = 0;
        store_save_seat(campaign->store, seat);
    }
    return TRUE;
}

gboolean
practice_finish(Campaign *campaign, GError **error)
{
    if (!send_reports(campaign, error))
        return FALSE;
    const GPtrArray *holds = store_holds(campaign->store, campaign->row->id);
    EACH (const Hold, hold, holds)
        store_settle_hold(campaign->store, hold->id, "practice");
    store_supersede_turn(campaign->store, campaign_turn_id(campaign), campaign->now);
    json_object_del(campaign->row->settings, PRACTICE_SETTING);
    campaign_log(campaign, "practice", "the practice turn is over");
    return TRUE;
}
