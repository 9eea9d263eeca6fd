#include "rules/marlborough/permits.h"
#include "rules/marlborough/world/steps.h"

/* A new unit in the parent's hex, named for the parent and the turn. */
static Entity *
spawn(Turn *turn, const Entity *parent, const char *noun)
{
    g_autofree char *id =
        g_strdup_printf("%s-%c%d", parent->id, g_ascii_tolower(noun[0]), turn->number);
    g_autofree char *name = g_strdup_printf("%s %s %d", parent->name, noun, turn->number);
    Entity *unit = board_add(turn->board, ENTITY_UNIT, id, name, parent->owner);
    board_set_parent(unit, parent->parent);
    entity_set(unit, ML_NATION, entity_get(parent, ML_NATION));
    board_move(unit, parent->hex);
    return unit;
}

static void
detach(Turn *turn, Entity *army, int sp)
{
    Entity *unit = spawn(turn, army, "Detachment");
    entity_set(unit, ML_SIZE, MARL_DETACHMENT);
    entity_set(unit, ML_SP, sp);
    entity_set(unit, ML_DEMORALISED, entity_get(army, ML_DEMORALISED));
    marl_add(army, ML_SP, -sp);
}

static void
join(Entity *unit, const Entity *chief)
{
    g_autoptr(GPtrArray) force = marl_force(unit);
    EACH (Entity, member, force)
        entity_set_link(member, ML_WITH, chief);
}

static void
set_stance(Entity *unit, const char *word)
{
    for (int i = 0; marl_stances[i] != NULL; i++) {
        if (g_str_equal(marl_stances[i], word))
            entity_set(unit, ML_STANCE, i);
    }
}

static void
perform(Turn *turn, const Order *order, Entity *unit)
{
    const MarlTables *tables = marl_tables(turn->board);
    Entity *here = board_place_at(turn->board, unit->hex);
    Entity *at = board_place_at(turn->board, order_hex(order, turn->board->grid, "at"));
    int sp = order_number(order, "sp", 0);
    switch (marl_verb(order)) {
    case ML_DO_JOIN:
        join(unit, order_entity(order, turn->board, "force"));
        break;
    case ML_DO_BUILD:
        marl_set_work(unit->owner, marl_work_ordered(order), unit->hex, TRUE);
        marl_add(unit, ML_SP, -1);
        break;
    case ML_DO_DISMANTLE:
        marl_add(unit, ML_SP, entity_get(here, ML_WALLS) + entity_get(here, ML_GARRISON));
        entity_set(here, ML_GARRISON, 0);
        entity_set(here, ML_MAGAZINE, MARL_NO_MAGAZINE);
        entity_set(here, ML_DISMANTLED, TRUE);
        break;
    case ML_DO_REPAIR:
        marl_add(unit, ML_SP, -entity_get(here, ML_WALLS));
        entity_set(here, ML_DISMANTLED, FALSE);
        break;
    case ML_DO_DETACH:
        detach(turn, unit, sp);
        break;
    case ML_DO_GARRISON:
        marl_add(unit, ML_SP, -sp);
        marl_add(here, ML_GARRISON, sp);
        break;
    case ML_DO_OPEN:
        marl_add(at, ML_MAGAZINE, 1);
        entity_set(at, ML_STORES, entity_get(unit, ML_NATION));
        break;
    case ML_DO_CLOSE:
        entity_set(at, ML_MAGAZINE, MARL_NO_MAGAZINE);
        break;
    case ML_DO_STANCE:
        set_stance(unit, order_text(order, "stance"));
        break;
    case ML_DO_RAISE:
        marl_add(unit, ML_HEART, 4 * sp / MAX(entity_get(unit, ML_SP), 1));
        marl_add(unit, ML_SP, sp);
        marl_add(unit->owner, ML_TREASURY, -sp * tables->sp_cost);
        break;
    case ML_DO_EQUIP:
        entity_set(spawn(turn, unit, "Train"), ML_ARM, MARL_TRAIN);
        marl_add(unit->owner, ML_TREASURY, -tables->train_cost);
        break;
    default:
        return;
    }
    g_autofree char *text = order_describe(order, turn->board);
    event_about(turn_tell(turn, ML_TELL_DONE, unit->owner,
                          json_pack("{s:s, s:s}", "unit", unit->name, "order", text)),
                unit->id);
}

/* The order's unit, if the rules still allow the order. */
static Entity *
permitted(Turn *turn, const Order *order)
{
    Entity *unit = board_find(turn->board, order->subject);
    turn->cause = order;
    if (!marl_in_play(unit))
        return NULL;
    const char *why = marl_refusal(unit, order, turn->number);
    if (why == NULL)
        return unit;
    marl_lapse(turn, unit, why);
    return NULL;
}

/* Everything but marching. Two orders cannot take one magazine up two grades in a turn. */
static void
prepare(Turn *turn)
{
    g_autoptr(GPtrArray) opened = g_ptr_array_new();
    EACH (const Order, order, turn->orders) {
        Entity *unit = board_find(turn->board, order->subject);
        if (marl_in_play(unit) && marl_verb(order) <= ML_DO_REPAIR &&
            marl_verb(order) != ML_DO_JOIN)
            entity_set_link(unit, ML_WITH, NULL);
    }
    EACH (const Order, order, turn->orders) {
        Entity *unit = marl_verb(order) > ML_DO_BESIEGE ? permitted(turn, order) : NULL;
        if (unit == NULL)
            continue;
        if (marl_verb(order) == ML_DO_OPEN) {
            Entity *place = board_place_at(turn->board, order_hex(order, turn->board->grid, "at"));
            if (g_ptr_array_find(opened, place, NULL)) {
                marl_lapse(turn, unit, "A magazine rises only one grade in a turn.");
                continue;
            }
            g_ptr_array_add(opened, place);
        }
        perform(turn, order, unit);
    }
}

void
marl_adjudicate(Turn *turn)
{
    g_autoptr(GPtrArray) tried_interception = g_ptr_array_new();
    g_autoptr(GPtrArray) tried_retreat = g_ptr_array_new();
    g_autoptr(GPtrArray) beaten = g_ptr_array_new();
    g_autoptr(GHashTable) debts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sieges = g_ptr_array_new();
    MarlPlay play = {turn, tried_interception, tried_retreat, beaten, debts};
    prepare(turn);
    EACH (Order, order, turn->orders) {
        Entity *unit = marl_verb(order) <= ML_DO_BESIEGE ? permitted(turn, order) : NULL;
        if (unit != NULL && marl_march(&play, order, unit))
            g_ptr_array_add(sieges, order);
        if (turn->tabled)
            return;
    }
    marl_trace_supply(turn->board);
    g_autoptr(GPtrArray) invested = g_ptr_array_new();
    EACH (const Order, order, sieges) {
        Entity *unit = permitted(turn, order);
        if (unit == NULL || unit->hex != order_hex(order, turn->board->grid, "to"))
            continue;
        Entity *place = board_place_at(turn->board, unit->hex);
        if (!g_ptr_array_find(invested, place, NULL))
            marl_besiege(turn, order, unit);
        g_ptr_array_add(invested, place);
        if (place->owner != unit->owner)
            turn_carry(turn, order,
                       json_pack("{s:i}", "passed",
                                 (int)json_array_size(json_object_get(order->args, "via"))));
    }
    turn->cause = NULL;
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT))
        entity_set(unit, ML_OWED, GPOINTER_TO_INT(g_hash_table_lookup(debts, unit)));
}
