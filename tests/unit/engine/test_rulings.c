/* The rulings that are the same for every ruleset, shown on the duel. */
#include "tests/unit/engine/fixture.h"

/* Red has two orders, 1 and 2. Rulings are numbered from 1. */
static Turn *
play(GPtrArray *rulings)
{
    g_autoptr(World) world = duel_start();
    g_autoptr(GPtrArray) queue = queue_new(NULL);
    duel_queue(queue, 1, DUEL_STEP, "red/musketeers", "0501");
    duel_queue(queue, 2, DUEL_RAID, "red/pikes", "0203");
    EACH (Ruling, ruling, rulings)
        ruling->id = ruling_index + 1;
    return turn_play(world, queue, rulings, "seed");
}

static void
give_order(GPtrArray *rulings, RulingKind kind, const char *args, gint64 id, const char *unit)
{
    g_autoptr(Order) order = duel_order(id, DUEL_STEP, unit, "0301");
    duel_rule(rulings, kind, args);
    const Ruling *ruling = rulings->pdata[rulings->len - 1];
    json_object_set_new(ruling->args, "orders", json_pack("[o]", order_to_json(order)));
}

static const Effect *
last_effect(const Turn *turn)
{
    return turn->effects->pdata[turn->effects->len - 1];
}

static gint64
first_id(const Turn *turn)
{
    return ((const Order *)turn->orders->pdata[0])->id;
}

static void
test_queue(void)
{
    g_autoptr(GPtrArray) rulings = rulings_new();
    g_autoptr(Turn) plain = play(rulings);
    give_order(rulings, RULING_REWRITE, "{'order': 1}", 1, "red/musketeers");
    g_autoptr(Turn) rewritten = play(rulings);
    g_assert_cmpint(board_find(rewritten->board, "red/musketeers")->hex, ==, hex_at(3, 1));
    g_assert_cmpint(entity_get(board_find(rewritten->board, "blue/lancers"), DUEL_MEN), ==,
                    entity_get(board_find(plain->board, "blue/lancers"), DUEL_MEN));

    give_order(rulings, RULING_INSERT, "{'before': 1}", 7, "red/pikes");
    g_autoptr(Turn) inserted = play(rulings);
    g_assert_cmpuint(inserted->orders->len, ==, 2);
    g_assert_cmpint(first_id(inserted), ==, 7);

    duel_rule(rulings, RULING_MOVE, "{'order': 7, 'after': 1}");
    g_autoptr(Turn) moved = play(rulings);
    g_assert_cmpint(first_id(moved), ==, 1);

    give_order(rulings, RULING_INSERT, "{}", 8, "blue/lancers");
    g_autoptr(Turn) untimely = play(rulings);
    g_assert_cmpstr(last_effect(untimely)->text, ==, "That side gives no orders in this turn.");
}

static void
test_world(void)
{
    g_autoptr(GPtrArray) rulings = rulings_new();
    const char *guard = "{'name': 'Guard', 'entity': 'blue', 'hex': '0801', 'values': {'men': 70}}";
    duel_rule(rulings, RULING_ADD, guard);
    duel_rule(rulings, RULING_ADD, guard);
    duel_rule(rulings, RULING_SET, "{'entity': 'blue/guard', 'attribute': 'morale', 'value': 2}");
    duel_rule(rulings, RULING_SET, "{'entity': 'blue/guard', 'attribute': 'morale', 'value': 3}");
    duel_rule(rulings, RULING_BLOW, "{'hex': '0101', 'to': '0102'}");
    g_autoptr(Turn) turn = play(rulings);
    const Entity *unit = board_find(turn->board, "blue/guard");
    g_assert_cmpint(entity_get(unit, DUEL_MEN), ==, 70);
    g_assert_cmpint(entity_get(unit, DUEL_MORALE), ==, 3);
    EACH (const Effect, effect, turn->effects)
        g_assert_cmpint(effect->applied, ==, effect->ruling == 1 || effect->ruling == 4);
    g_assert_cmpstr(((const Effect *)turn->effects->pdata[2])->text, ==, "Ruling 4 undoes it.");
}

static char *
red_beliefs(const Turn *turn)
{
    g_autoptr(View) view = world_view(turn->world, "red");
    return dumped(view_to_json(view));
}

/* A side from which a unit is hidden knows, byte for byte, what it would were the unit not there.
 */
static void
test_hiding(void)
{
    g_autoptr(GPtrArray) rulings = rulings_new();
    g_autoptr(Turn) absent = play(rulings);
    duel_rule(rulings, RULING_ADD,
              "{'name': 'Guard', 'entity': 'blue', 'hex': '0102', 'values': {'men': 70}}");
    g_autoptr(Turn) seen = play(rulings);
    duel_rule(rulings, RULING_HIDE, "{'entity': 'blue/guard', 'side': 'red'}");
    g_autoptr(Turn) hidden = play(rulings);
    g_autofree char *without = red_beliefs(absent);
    g_autofree char *with = red_beliefs(seen);
    g_autofree char *deceived = red_beliefs(hidden);
    g_assert_cmpstr(with, !=, without);
    g_assert_cmpstr(deceived, ==, without);
}

/* Nor can it tell a planted unit from a revealed one. */
static void
test_planting(void)
{
    g_autoptr(GPtrArray) lie = rulings_new();
    g_autoptr(GPtrArray) truth = rulings_new();
    duel_rule(lie, RULING_PLANT, "{'entity': 'blue/dragoons', 'hex': '0804', 'side': 'red'}");
    duel_rule(truth, RULING_PLACE, "{'entity': 'blue/dragoons', 'hex': '0804'}");
    duel_rule(truth, RULING_REVEAL, "{'entity': 'blue/dragoons', 'side': 'red'}");
    g_autoptr(Turn) planted = play(lie);
    g_autoptr(Turn) revealed = play(truth);
    g_autofree char *believed = red_beliefs(planted);
    g_autofree char *known = red_beliefs(revealed);
    g_assert_nonnull(strstr(believed, "an informant"));
    g_assert_cmpstr(believed, ==, known);
}

void
add_ruling_tests(void)
{
    g_test_add_func("/rulings/queue", test_queue);
    g_test_add_func("/rulings/world", test_world);
    g_test_add_func("/rulings/hiding", test_hiding);
    g_test_add_func("/rulings/planting", test_planting);
}
