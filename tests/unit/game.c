#include "tests/unit/game.h"

#include <string.h>

#include "engine/load/scenario.h"
#include "engine/plan/adviser.h"
#include "engine/turn/queue.h"
#include "orders/general/parse.h"
#include "orders/rulings/override.h"
#include "report/phrase.h"
#include "rules/registry.h"

json_t *
quoted_object(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *inside = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *text = g_strdelimit(g_strconcat("{", inside, "}", NULL), "'", '"');
    json_error_t fault;
    json_t *json = json_loads(text, 0, &fault);
    if (json == NULL)
        g_error("%s in %s", fault.text, text);
    return json;
}

void
quoted_overlay(json_t *object, const char *inside)
{
    json_auto_t *changes = quoted_object("%s", inside);
    g_assert_cmpint(json_object_update_recursive(object, changes), ==, 0);
}

Board *
game_read(json_t *scenario, GError **error)
{
    json_auto_t *taken = scenario;
    const Ruleset *rules = ruleset_find(json_string_value(json_object_get(taken, "rules")));
    g_assert_nonnull(rules);
    g_autoptr(Faults) faults = faults_new("test");
    scenario_complete(rules, field_root(faults, taken));
    Board *board = scenario_read(rules, field_root(faults, taken));
    faults_check(faults, error);
    return board;
}

Game *
game_start(json_t *scenario, const char *seed)
{
    g_autoptr(GError) error = NULL;
    Board *board = game_read(scenario, &error);
    g_assert_no_error(error);
    Game *game = g_new(Game, 1);
    *game = (Game){.world = turn_start(board, seed),
                   .queue = orders_new(),
                   .rulings = rulings_new(),
                   .seed = g_strdup(seed)};
    return game;
}

void
game_free(Game *game)
{
    world_free(game->world);
    g_ptr_array_unref(game->queue);
    g_ptr_array_unref(game->rulings);
    g_free(game->seed);
    g_free(game->question_key);
    g_free(game);
}

gboolean
game_offer(Game *game, const View *view, Order *order, GError **error)
{
    g_autoptr(Adviser) adviser = adviser_new(view);
    g_autoptr(GPtrArray) own = queue_of_side(game->queue, order->side);
    if (!adviser_check(adviser, own, order, error))
        return FALSE;
    g_autoptr(GPtrArray) events = events_new();
    adviser_forecast(adviser, own, order, events);
    order->id = ++game->last_order;
    queue_add(game->queue, order, NULL);
    return TRUE;
}

char *
game_try(Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(GPtrArray) lines = parse_orders(view, &(Writer){0}, text);
    g_assert_true(lines->len > 0 || *text == '\0');
    GString *rejects = g_string_new(NULL);
    EACH (const Line, line, lines) {
        g_autoptr(GError) error = NULL;
        if (line->status != LINE_ACCEPTED || !game_offer(game, view, line->order, &error))
            g_string_append_printf(rejects, "%s: %s\n", line->text,
                                   error != NULL ? error->message : line->message);
    }
    return g_string_free(rejects, FALSE);
}

gboolean
game_accepts(Game *game, const char *side, const char *text)
{
    g_autofree char *rejects = game_try(game, side, text);
    g_test_message("%s", rejects);
    return *rejects == '\0';
}

void
game_order(Game *game, const char *side, const char *text)
{
    g_autofree char *rejects = game_try(game, side, text);
    g_assert_cmpstr(rejects, ==, "");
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
game_forecast(const Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(Order) order = game_parse(view, text);
    g_assert_nonnull(order);
    g_autoptr(GPtrArray) own = queue_of_side(game->queue, side);
    g_autoptr(GPtrArray) events = events_new();
    g_autoptr(Adviser) adviser = adviser_new(view);
    adviser_forecast(adviser, own, order, events);
    return in_words(view->board, events);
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

void
game_die(Game *game, const char *purpose, const char *subject, int value)
{
    g_ptr_array_add(game->rulings,
                    ruling_new(RULING_DIE, json_pack("{s:s, s:s, s:i}", "purpose", purpose,
                                                     "subject", subject, "value", value)));
}

gboolean
game_turn(Game *game)
{
    g_autoptr(Turn) turn = turn_play(game->world, game->queue, game->rulings, game->seed);
    g_free(game->question_key);
    game->question_key = g_strdup(turn->question_key);
    if (turn->question != NULL)
        return FALSE;
    if (game->check != NULL)
        game->check(turn);
    json_auto_t *stored = world_to_json(turn->world);
    g_autoptr(GError) error = NULL;
    world_free(game->world);
    game->world = world_from_json(turn->board->scenario_data, stored, &error);
    g_assert_no_error(error);
    g_ptr_array_unref(game->queue);
    game->queue = queue_new(game->world->carried);
    g_ptr_array_set_size(game->rulings, 0);
    return TRUE;
}

void
game_play(Game *game, int turns)
{
    for (int i = 0; i < turns; i++) {
        if (!game_turn(game))
            g_error("play stopped for the umpire, at %s", game->question_key);
    }
}

static Entity *
find_among(const GPtrArray *entities, const char *name)
{
    EACH (Entity, entity, entities) {
        if (g_strcmp0(entity->name, name) == 0 ||
            (entity->nicknames != NULL && g_strcmp0(entity->nicknames[0], name) == 0))
            return entity;
    }
    return NULL;
}

Entity *
game_find(const Game *game, const char *name)
{
    const Board *board = game->world->board;
    Entity *found = find_among(board_all(board, ENTITY_UNIT), name);
    for (EntityKind kind = ENTITY_GAME; kind < ENTITY_KINDS && found == NULL; kind++)
        found = find_among(board_all(board, kind), name);
    if (found == NULL)
        found = board_find(board, name);
    if (found == NULL)
        g_error("there is no %s", name);
    return found;
}

int
game_get(const Game *game, const char *name, int attribute)
{
    return entity_get(game_find(game, name), attribute);
}

const char *
game_where(const Game *game, const char *name)
{
    const Entity *unit = game_find(game, name);
    if (unit->presence != PRESENCE_ACTIVE)
        return unit->presence == PRESENCE_GONE ? "gone" : "waiting";
    return unit->hex == HEX_NONE ? unit->box
                                 : g_intern_string(hex_name(unit->board->grid, unit->hex).text);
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

int
game_told(const Game *game, const char *side, const char *name, const char *argument)
{
    json_t *value = json_object_get(game_event(game, side, name), argument);
    if (!json_is_integer(value))
        g_error("no \"%s\" with a number \"%s\" was told", name, argument);
    return (int)json_integer_value(value);
}

char *
game_news(const Game *game, const char *side)
{
    g_autoptr(View) view = world_view(game->world, side);
    return in_words(view->board, view->events);
}

void
check_contains(const char *text, const char *words, gboolean expected, const char *where)
{
    if ((strstr(text, words) != NULL) != expected)
        g_error("%s: \"%s\" is %s in:\n%s", where, words, expected ? "not" : "wrongly", text);
}

void
check_news(const Game *game, const char *side, const char *words, gboolean expected,
           const char *where)
{
    g_autofree char *news = game_news(game, side);
    check_contains(news, words, expected, where);
}

void
check_refusal(Game *game, const char *side, const char *text, const char *reason, const char *where)
{
    g_autoptr(View) view = world_view(game->world, side);
    g_autoptr(Order) order = game_parse(view, text);
    g_autoptr(GError) error = NULL;
    if (order == NULL || game_offer(game, view, order, &error))
        g_error("%s: \"%s\" was %s", where, text, order == NULL ? "not read" : "accepted");
    check_contains(error->message, reason, TRUE, where);
}

void
check_event(const GPtrArray *events, const char *name, const char *args, const char *where)
{
    EACH (const Event, event, events) {
        if (!g_str_equal(event->type->name, name))
            continue;
        json_auto_t *expected = json_copy(event->args);
        if (args != NULL)
            json_object_update_new(expected, quoted_object("%s", args));
        if (args == NULL || !json_equal(expected, event->args))
            g_error("%s: expected %s, and found %s", where, args != NULL ? args : "no such event",
                    json_dumps(event->args, 0));
        return;
    }
    if (args != NULL)
        g_error("%s: there is no \"%s\"", where, name);
}
