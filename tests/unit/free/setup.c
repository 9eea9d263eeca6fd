#include "tests/unit/free/game.h"

#include "campaign/staff.h"
#include "engine/queue.h"
#include "engine/scenario.h"
#include "orders/override.h"
#include "rules/free/free.h"

static json_t *
parse(const char *inside)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", inside), "'", '"');
    json_t *json = json_loads(text, 0, NULL);
    g_assert_nonnull(json);
    return json;
}

Board *
game_read(const char *units, const char *changes, GError **error)
{
    g_autofree char *base =
        g_strdup_printf("'format':1,'title':'Test','rules':'free','start':'1815-06-15','turns':9,"
                        "'sides':[{'id':'red','name':'Reds','alliance':'League','depots':['0201']},"
                        "{'id':'blue','name':'Blues','depots':['1209']},"
                        "{'id':'pink','name':'Pinks','alliance':'League','depots':['0101']}],"
                        "'map':{'columns':12,'rows':9,'places':[{'name':'Mill','hex':'0605'}],"
                        "'roads':[{'quality':'good','hexes':['0201','0202','0203','0204','0205','"
                        "0206','0207','0208']}]},"
                        "'formations':[{'name':'Vanguard','side':'red'}],'units':[%s]",
                        units);
    json_auto_t *scenario = parse(base);
    json_auto_t *overlay = parse(changes);
    json_object_update_recursive(scenario, overlay);
    g_autoptr(Faults) faults = faults_new("test");
    scenario_complete(&free_rules, field_root(faults, scenario));
    Board *board = scenario_read(&free_rules, field_root(faults, scenario));
    faults_check(faults, error);
    return board;
}

Game *
game_new(const char *units, const char *changes)
{
    g_autoptr(GError) error = NULL;
    Board *board = game_read(units, changes, &error);
    g_assert_no_error(error);
    Game *game = g_new(Game, 1);
    *game =
        (Game){.world = turn_start(board, "seed"), .queue = orders_new(), .rulings = rulings_new()};
    return game;
}

void
game_free(Game *game)
{
    world_free(game->world);
    g_ptr_array_unref(game->queue);
    g_ptr_array_unref(game->rulings);
    g_free(game->question_key);
    g_free(game);
}

void
game_order(Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(GString) rejects = g_string_new(NULL);
    staff_queue(view, text, game->queue, &game->last_order, rejects);
    g_assert_cmpstr(rejects->str, ==, "");
}

void
game_rule(Game *game, const char *text)
{
    g_autoptr(View) view = world_view(game->world, NULL);
    g_autoptr(GError) error = NULL;
    Ruling *ruling = override_parse(view, game->queue, text, &error);
    g_assert_no_error(error);
    g_ptr_array_add(game->rulings, ruling);
}

gboolean
game_play(Game *game)
{
    g_autoptr(Turn) turn = turn_play(game->world, game->queue, game->rulings, "seed");
    g_free(game->question_key);
    game->question_key = g_strdup(turn->question_key);
    if (turn->question != NULL)
        return FALSE;
    /* Through storage, as in a campaign. */
    json_auto_t *stored = world_to_json(turn->world);
    world_free(game->world);
    game->world = world_from_json(turn->board->setting, stored, NULL);
    g_assert_nonnull(game->world);
    g_ptr_array_unref(game->queue);
    game->queue = queue_new(game->world->carried);
    g_ptr_array_set_size(game->rulings, 0);
    return TRUE;
}

Entity *
game_unit(const Game *game, const char *name)
{
    EACH (Entity, unit, board_all(game->world->board, ENTITY_UNIT)) {
        if (g_str_equal(unit->name, name))
            return unit;
    }
    g_error("there is no %s", name);
}

int
game_number(const Game *game, const char *unit, const char *attribute)
{
    return entity_get(game_unit(game, unit),
                      ruleset_attribute(game->world->board->rules, ENTITY_UNIT, attribute));
}

json_t *
game_event(const Game *game, const char *side, const char *name)
{
    EACH (const Event, event, game->world->events) {
        if (g_str_equal(event->type->name, name) &&
            (side == NULL || event->type->public || g_strcmp0(event->side, side) == 0))
            return event->args;
    }
    return NULL;
}
