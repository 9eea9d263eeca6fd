#include "tests/unit/normandy/game.h"

#include <string.h>

#include "common/resource.h"
#include "engine/queue.h"
#include "engine/scenario.h"
#include "orders/override.h"
#include "orders/parse.h"
#include "report/phrase.h"
#include "rules/normandy/normandy.h"
#include "rules/registry.h"

static json_t *
parse_quoted(const char *before, const char *middle, const char *after)
{
    g_autofree char *text = g_strdelimit(g_strconcat(before, middle, after, NULL), "'", '"');
    json_error_t fault;
    json_t *json = json_loads(text, 0, &fault);
    if (json == NULL)
        g_error("%s in %s", fault.text, text);
    return json;
}

json_t *
game_scenario(const char *units, const char *fields, GError **error)
{
    json_auto_t *scenario = json_loads(resource_text("scenarios/crossroads.json"), 0, NULL);
    json_auto_t *changes = parse_quoted("{", fields, "}");
    json_object_set_new(scenario, "turns", json_integer(40));
    json_object_set_new(scenario, "units",
                        parse_quoted("[", units,
                                     ALLIED("Beach Guard", "infantry", "0103",
                                            BRIGADE) "{'side':'germans','name':'Depot "
                                                     "Guard','type':'infantry','hex':'2405'" BRIGADE
                                                     "}]"));
    for (size_t i = 0; i < 2; i++) {
        json_t *side = json_array_get(json_object_get(scenario, "sides"), i);
        const char *id = json_string_value(json_object_get(side, "id"));
        json_object_update(side, json_object_get(changes, id));
        json_object_del(changes, id);
    }
    json_object_update_recursive(scenario, changes);
    g_autoptr(Faults) faults = faults_new("test");
    scenario_complete(&normandy_rules, field_root(faults, scenario));
    board_free(scenario_read(&normandy_rules, field_root(faults, scenario)));
    return faults_check(faults, error) ? json_incref(scenario) : NULL;
}

Game *
game_start(json_t *scenario, const char *seed)
{
    g_autoptr(GError) error = NULL;
    Board *board = scenario_board(scenario, &error);
    g_assert_no_error(error);
    json_decref(scenario);
    Game *game = g_new(Game, 1);
    *game = (Game){turn_start(board, seed), orders_new(), rulings_new(), g_strdup(seed), 0};
    return game;
}

Game *
game_new(const char *units, const char *fields)
{
    g_autoptr(GError) error = NULL;
    json_t *scenario = game_scenario(units, fields, &error);
    g_assert_no_error(error);
    return game_start(scenario, "test");
}

void
game_free(Game *game)
{
    world_free(game->world);
    g_ptr_array_unref(game->queue);
    g_ptr_array_unref(game->rulings);
    g_free(game->seed);
    g_free(game);
}

gboolean
game_offer(Game *game, const View *view, Order *order, GError **error)
{
    g_autoptr(GPtrArray) own = queue_of_side(game->queue, order->side);
    if (!normandy_rules.view->check(view, own, order, error))
        return FALSE;
    g_autoptr(GPtrArray) events = events_new();
    normandy_rules.view->forecast(view, own, order, events);
    order->id = ++game->last_id;
    queue_add(game->queue, order, NULL);
    return TRUE;
}

static void
give(Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(GPtrArray) lines = parse_orders(view, &(Writer){0}, text);
    g_assert_cmpuint(lines->len, >, 0);
    EACH (const Line, line, lines) {
        g_autoptr(GError) error = NULL;
        if (line->status != LINE_ACCEPTED || !game_offer(game, view, line->order, &error))
            g_error("\"%s\": %s", line->text, error != NULL ? error->message : line->message);
    }
}

void
allies(Game *game, const char *text)
{
    give(game, "allies", text);
}

void
germans(Game *game, const char *text)
{
    give(game, "germans", text);
}

Order *
game_parse(const View *view, const char *text)
{
    g_autoptr(GPtrArray) lines = parse_orders(view, &(Writer){0}, text);
    const Line *line = each_item(lines, 0);
    if (lines->len == 1 && line->status == LINE_ACCEPTED)
        return order_copy(line->order);
    g_test_message("\"%s\": %s", text, line != NULL ? line->message : "no lines");
    return NULL;
}

void
check_contains(const char *text, const char *words, gboolean expected, int line)
{
    if ((strstr(text, words) != NULL) != expected)
        g_error("line %d: \"%s\" is %s in:\n%s", line, words, expected ? "not" : "wrongly", text);
}

void
assert_refused(Game *game, const char *side, const char *text, const char *reason)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(Order) order = game_parse(view, text);
    g_autoptr(GError) error = NULL;
    g_assert_nonnull(order);
    g_assert_false(game_offer(game, view, order, &error));
    assert_contains(error->message, reason);
}

static char *
in_words(const Board *board, const GPtrArray *events)
{
    g_autoptr(Templates) templates = templates_open(NULL);
    GString *text = g_string_new(NULL);
    EACH (const Event, event, events) {
        g_autofree char *words = phrase_event(templates, board, event);
        g_string_append_printf(text, "%s\n", words);
    }
    g_test_message("%s", text->str);
    return g_string_free(text, FALSE);
}

char *
game_forecast(Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(Order) order = game_parse(view, text);
    g_assert_nonnull(order);
    g_autoptr(GPtrArray) own = queue_of_side(game->queue, side);
    g_autoptr(GPtrArray) events = events_new();
    normandy_rules.view->forecast(view, own, order, events);
    return in_words(view->board, events);
}

void
game_override(Game *game, const char *text)
{
    g_autoptr(View) view = world_view(game->world, NULL);
    g_autoptr(GError) error = NULL;
    Ruling *ruling = override_parse(view, game->queue, text, &error);
    g_assert_no_error(error);
    g_ptr_array_add(game->rulings, ruling);
}

void
game_throw(Game *game, const char *hex, int dice)
{
    for (int tens = 0; tens < 2; tens++)
        g_ptr_array_add(
            game->rulings,
            ruling_new(RULING_DIE, json_pack("{s:s, s:s+, s:i}", "purpose", "battle", "subject",
                                             hex, tens ? "/1/tens" : "/1/units", "value",
                                             tens ? dice / 10 : dice % 10)));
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
        gboolean answered = FALSE;
        EACH (const Event, event, turn->world->events)
            answered =
                answered || (event->order == order->id &&
                             (event->type->public || g_strcmp0(event->side, order->side) == 0));
        g_autofree char *words = order_describe(order, turn->board);
        if (!answered)
            g_error("nothing was told of \"%s\"", words);
    }
}

void
game_play(Game *game, int turns)
{
    for (int i = 0; i < turns; i++) {
        g_autoptr(Turn) turn = turn_play(game->world, game->queue, game->rulings, game->seed);
        check_position(turn->board);
        check_every_order_is_answered(turn);
        json_auto_t *stored = world_to_json(turn->world);
        g_autoptr(GError) error = NULL;
        world_free(game->world);
        game->world = world_from_json(turn->board->setting, stored, &error);
        g_assert_no_error(error);
        g_ptr_array_unref(game->queue);
        game->queue = queue_new(game->world->carried);
        g_ptr_array_set_size(game->rulings, 0);
    }
}

Entity *
named(const Game *game, const char *name)
{
    for (EntityKind kind = ENTITY_GAME; kind < ENTITY_KINDS; kind++) {
        EACH (Entity, entity, board_all(game->world->board, kind)) {
            if (g_strcmp0(entity->name, name) == 0)
                return entity;
        }
    }
    g_error("there is no %s", name);
}

char *
game_news(const Game *game, const char *side)
{
    g_autoptr(View) view = world_view(game->world, side);
    return in_words(view->board, view->events);
}

void
check_news(const Game *game, const char *side, const char *words, gboolean expected, int line)
{
    g_autofree char *news = game_news(game, side);
    check_contains(news, words, expected, line);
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
