#include "tests/unit/stprivat/game.h"

#include "campaign/staff.h"
#include "engine/queue.h"
#include "orders/override.h"
#include "rules/registry.h"

Game *
game_new(const char *scenario, const char *only, const char *changes)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *json = scenario_load(scenario, &error);
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", changes), "'", '"');
    json_auto_t *more = json_loads(text, 0, NULL);
    g_assert_cmpint(json_object_update_recursive(json, more), ==, 0);
    json_t *units = json_object_get(json, "units");
    for (size_t i = json_array_size(units); only != NULL && i-- > 0;) {
        g_autofree char *name = g_strdup_printf(
            "|%s|", json_string_value(json_object_get(json_array_get(units, i), "name")));
        if (strstr(only, name) == NULL)
            json_array_remove(units, i);
    }
    Board *board = scenario_board(json, &error);
    g_assert_no_error(error);
    Game game = {turn_start(board, "seed"), orders_new(), rulings_new(), 0};
    return g_memdup2(&game, sizeof game);
}

void
game_free(Game *game)
{
    g_ptr_array_unref(game->rulings);
    g_ptr_array_unref(game->queue);
    world_free(game->world);
    g_free(game);
}

gboolean
game_order(Game *game, const char *side, const char *text)
{
    g_autoptr(GString) refused = g_string_new(NULL);
    g_autoptr(View) view = world_view(game->world, side);
    staff_queue(view, text, game->queue, &game->last_order, refused);
    g_test_message("%s", refused->str);
    return refused->len == 0;
}

void
game_die(Game *game, const char *purpose, const char *subject, int value)
{
    json_t *args =
        json_pack("{s:i, s:s, s:s}", "value", value, "purpose", purpose, "subject", subject);
    g_ptr_array_add(game->rulings, ruling_new(RULING_DIE, args));
}

void
game_rule(Game *game, const char *text)
{
    g_autoptr(View) truth = world_view(game->world, NULL);
    Ruling *ruling = override_parse(truth, game->queue, text, NULL);
    g_assert_nonnull(ruling);
    g_ptr_array_add(game->rulings, ruling);
}

void
game_play(Game *game, int turns)
{
    for (int i = 0; i < turns; i++) {
        EACH (const Entity, unit, board_all(game->world->board, ENTITY_UNIT))
            game_die(game, "manoeuvre", unit->id, DIE);
        World *next = turn_finish(turn_play(game->world, game->queue, game->rulings, "seed"));
        g_ptr_array_set_size(game->rulings, 0);
        g_ptr_array_unref(game->queue);
        world_free(game->world);
        game->world = next;
        game->queue = queue_new(next->carried);
    }
}

Entity *
game_unit(const Game *game, const char *name)
{
    Entity *found = board_find(game->world->board, name);
    EACH (Entity, unit, board_all(game->world->board, ENTITY_UNIT))
        found = g_str_equal(unit->name, name) ? unit : found;
    g_assert_nonnull(found);
    return found;
}

Entity *
game_put(const Game *game, const char *name, Hex hex)
{
    Entity *unit = game_unit(game, name);
    board_move(unit, hex);
    return unit;
}

int
game_get(const Game *game, const char *name, int attribute)
{
    return entity_get(game_unit(game, name), attribute);
}

gboolean
game_has(const Game *game, const char *name)
{
    return privat_on_table(game_unit(game, name));
}

int
game_told(const Game *game, const char *side, const char *name, const char *argument)
{
    EACH (const Event, event, game->world->events) {
        if (g_strcmp0(event->side, side) == 0 && g_str_equal(event->type->name, name))
            return (int)json_integer_value(json_object_get(event->args, argument));
    }
    return -1;
}
