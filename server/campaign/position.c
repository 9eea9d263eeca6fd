#include "campaign/position.h"

#include "campaign/book.h"
#include "campaign/outlook.h"
#include "campaign/release.h"
#include "campaign/simultaneous.h"
#include "campaign/tabletop.h"
#include "common/error.h"
#include "engine/turn.h"

World *
position_load(Campaign *campaign, int turn, GError **error)
{
    Store *store = campaign->store;
    int last = campaign_published(campaign) + (campaign->row->phase == PHASE_REVIEW ? 1 : 0);
    const DraftRow *draft = store_draft(store, store_turn(store, campaign->row->id, turn));
    json_auto_t *json = draft != NULL && turn <= last ? store_world(store, draft->id) : NULL;
    if (json == NULL) {
        refuse(error, "Turn %d has not been played.", turn);
        return NULL;
    }
    return world_from_json(campaign->setting, json, error);
}

static gboolean
is_of_turn(G_GNUC_UNUSED gpointer key, gpointer view, gpointer turn)
{
    return ((const View *)view)->calendar.played >= *(int *)turn;
}

void
position_draft(Campaign *campaign, const World *world, json_t *outcome)
{
    json_auto_t *json = world_to_json(world);
    DraftRow draft = {.turn = campaign_turn_id(campaign),
                      .revision = campaign->setting->rules->revision,
                      .outcome = outcome};
    store_add_draft(campaign->store, &draft, json, campaign->now);
    g_hash_table_foreach_remove(campaign->views, is_of_turn, &campaign->row->turn);
}

void
position_publish(Campaign *campaign, const World *world)
{
    json_auto_t *views = json_object();
    EACH (const Entity, side, board_all(world->board, ENTITY_SIDE)) {
        g_autoptr(View) view = world_view(world, side->id);
        json_object_set_new(views, side->id, view_to_json(view));
    }
    outlook_store(campaign, world, views);
    const DraftRow *draft = store_draft(campaign->store, campaign_turn_id(campaign));
    if (draft != NULL)
        store_publish(campaign->store, draft, views, campaign->now);
}

static GPtrArray *
read_rulings(Campaign *campaign, GError **error)
{
    g_autoptr(GPtrArray) rulings = rulings_new();
    const GPtrArray *rows = store_rulings(campaign->store, campaign_turn_id(campaign));
    EACH (const RulingRow, row, rows) {
        Ruling *ruling = ruling_from_json(row->ruling, error);
        if (ruling == NULL)
            return NULL;
        ruling->id = row->id;
        g_ptr_array_add(rulings, ruling);
    }
    return g_steal_pointer(&rulings);
}

static void
add_forces(json_t *forces, const GPtrArray *units)
{
    EACH (const Entity, unit, units) {
        json_object_update_missing_new(forces, json_pack("{s:[]}", unit->owner->id));
        json_array_append_new(json_object_get(forces, unit->owner->id), json_string(unit->id));
    }
}

/* The battle at which play has stopped for the table, with the units' ids by side; or NULL. */
static json_t *
describe_table(const Turn *turn)
{
    if (!turn->tabled)
        return NULL;
    const Engagement *battle = turn->engagements->pdata[turn->engagements->len - 1];
    json_t *forces = json_object();
    add_forces(forces, battle->attackers);
    add_forces(forces, battle->defenders);
    const Entity *attacker = each_item(battle->attackers, 0);
    g_autofree char *where = board_describe_hex(turn->board, battle->hex);
    return json_pack("{s:s, s:s, s:s, s:o}", "hex", turn->question_key, "where", where, "attacker",
                     attacker != NULL ? attacker->owner->id : "", "forces", forces);
}

static json_t *
describe_outcome(const Turn *turn, const GPtrArray *sequence)
{
    json_t *orders = json_array();
    json_t *ran = json_array();
    json_t *effects = json_array();
    EACH (const Order, order, turn->orders)
        json_array_append_new(ran, order_to_json(order));
    EACH (const Order, order, sequence)
        json_array_append_new(orders, order_to_json(order));
    EACH (const Effect, effect, turn->effects)
        json_array_append_new(effects,
                              json_pack("{s:I, s:b, s:s?}", "ruling", (json_int_t)effect->ruling,
                                        "applied", effect->applied, "text", effect->text));
    return json_pack("{s:o, s:o, s:o, s:o*, s:s*, s:s*}", "orders", orders, "ran", ran, "effects",
                     effects, "table", describe_table(turn), "question", turn->question,
                     "question_key", turn->question_key);
}

gboolean
position_adjudicate(Campaign *campaign, GError **error)
{
    int number = campaign->row->turn;
    g_autoptr(World) before = position_load(campaign, number - 1, error);
    g_autoptr(GPtrArray) rulings = before != NULL ? read_rulings(campaign, error) : NULL;
    if (rulings == NULL)
        return FALSE;
    g_autoptr(GPtrArray) queue = book_queue(campaign, NULL, before->carried, number, 0, error);
    if (queue == NULL)
        return FALSE;
    json_auto_t *lots = simultaneous_sequence(campaign, queue);
    g_autoptr(GPtrArray) sequence = turn_sequence(before, queue);
    g_autoptr(Turn) turn = turn_play(before, queue, rulings, campaign->row->seed);
    json_auto_t *outcome = describe_outcome(turn, sequence);
    if (json_array_size(lots) > 0)
        json_object_set(outcome, "lots", lots);
    position_draft(campaign, turn->world, outcome);
    release_note_draft(campaign);
    return tabletop_follow_draft(campaign, error);
}

static GPtrArray *
drafted_sequence(Campaign *campaign, const DraftRow *draft, const char *key, GError **error)
{
    g_autoptr(GPtrArray) orders = orders_new();
    size_t i = 0;
    json_t *json = NULL;
    json_array_foreach (json_object_get(draft->outcome, key), i, json) {
        Order *order = order_from_json(campaign->setting->rules, json, error);
        if (order == NULL)
            return NULL;
        g_ptr_array_add(orders, order);
    }
    return g_steal_pointer(&orders);
}

GPtrArray *
position_sequence(Campaign *campaign, GError **error)
{
    const DraftRow *draft = store_draft(campaign->store, campaign_turn_id(campaign));
    if (draft != NULL)
        return drafted_sequence(campaign, draft, "orders", error);
    int number = campaign->row->turn;
    g_autoptr(World) before = position_load(campaign, number - 1, error);
    if (before == NULL)
        return NULL;
    g_autoptr(GPtrArray) queue = book_queue(campaign, NULL, before->carried, number, 0, error);
    if (queue == NULL)
        return NULL;
    json_decref(simultaneous_sequence(campaign, queue));
    return turn_sequence(before, queue);
}

GPtrArray *
position_ran(Campaign *campaign, GError **error)
{
    const DraftRow *draft = store_draft(campaign->store, campaign_turn_id(campaign));
    return draft != NULL ? drafted_sequence(campaign, draft, "ran", error) : orders_new();
}

json_t *
position_effect(const DraftRow *draft, gint64 ruling)
{
    size_t i = 0;
    json_t *effect = NULL;
    json_array_foreach (draft != NULL ? json_object_get(draft->outcome, "effects") : NULL, i,
                        effect)
        if (json_integer_value(json_object_get(effect, "ruling")) == ruling)
            return effect;
    return NULL;
}
