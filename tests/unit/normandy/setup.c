#include "tests/unit/normandy/setup.h"

#include "common/resource.h"

json_t *
game_scenario(const char *units, const char *fields)
{
    json_t *scenario = json_loads(resource_text("scenarios/crossroads.json"), 0, NULL);
    json_auto_t *changes = quoted_object("%s", fields);
    json_object_set_new(scenario, "turns", json_integer(40));
    json_object_update_new(
        scenario, quoted_object("'units':[%s%s{'side':'germans','name':'Depot "
                                "Guard','type':'infantry','hex':'2405'" BRIGADE "}]",
                                units, ALLIED("Beach Guard", "infantry", "0103", BRIGADE)));
    for (size_t i = 0; i < 2; i++) {
        json_t *side = json_array_get(json_object_get(scenario, "sides"), i);
        const char *id = json_string_value(json_object_get(side, "id"));
        json_object_update(side, json_object_get(changes, id));
        json_object_del(changes, id);
    }
    json_object_update_recursive(scenario, changes);
    return scenario;
}

void
allies(Game *game, const char *text)
{
    game_order(game, "allies", text);
}

void
germans(Game *game, const char *text)
{
    game_order(game, "germans", text);
}

void
game_throw(Game *game, const char *hex, int dice)
{
    g_autofree char *tens = g_strconcat(hex, "/1/tens", NULL);
    g_autofree char *units = g_strconcat(hex, "/1/units", NULL);
    game_die(game, "battle", tens, dice / 10);
    game_die(game, "battle", units, dice % 10);
}

static void
check_position(const Board *board)
{
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (unit->presence != PRESENCE_ACTIVE)
            continue;
        g_assert_true(unit->hex != HEX_NONE || unit->box != NULL);
        g_assert_cmpint(entity_get(unit, ATTR_STRENGTH), >, 0);
        g_autoptr(GPtrArray) enemies = pieces_at(board, side_enemy(unit->owner), unit->hex);
        g_assert_cmpuint(enemies->len, ==, 0);
        g_assert_true(unit->hex == HEX_NONE || map_terrain(board->map, unit->hex) != TERRAIN_SEA);
    }
}

static void
check_every_order_is_answered(const Turn *turn)
{
    EACH (const Order, order, turn->orders) {
        gboolean answered = order->plan != NULL; /* which may be waiting */
        EACH (const Event, event, turn->world->events)
            answered =
                answered || (event->order == order->id &&
                             (event->type->public || g_strcmp0(event->side, order->side) == 0));
        g_autofree char *words = order_describe(order, turn->board);
        if (!answered)
            g_error("nothing was told of \"%s\"", words);
    }
}

int
contact_level(const Game *game, const char *side, Hex hex)
{
    g_autoptr(View) view = world_view(game->world, side);
    int level = 0;
    EACH (const Entity, entity, board_at(view->board, hex)) {
        if (entity->kind == ENTITY_CONTACT)
            level = MAX(level, entity->sighting.level);
    }
    return level;
}

static void
check_turn(const Turn *turn)
{
    check_position(turn->board);
    check_every_order_is_answered(turn);
}

Game *
game_checked(json_t *scenario)
{
    Game *game = game_start(scenario, "test");
    game->check = check_turn;
    return game;
}

Game *
game_new(const char *units, const char *fields)
{
    return game_checked(game_scenario(units, fields));
}
