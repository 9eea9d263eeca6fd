#include "tests/unit/marne/game.h"

#include "campaign/staff.h"
#include "engine/queue.h"
#include "orders/override.h"
#include "rules/registry.h"

static json_t *
parse(const char *inside)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", inside), "'", '"');
    json_t *json = json_loads(text, 0, NULL);
    g_assert_nonnull(json);
    return json;
}

static void
overlay(json_t *json, const char *changes)
{
    json_auto_t *more = parse(changes);
    json_object_update_recursive(json, more);
}

static json_t *
read_unit(char *text)
{
    g_auto(GStrv) words = g_strsplit(g_strstrip(text), " ", 5);
    char army = words[0][0], kind = words[3][0];
    json_t *unit = json_pack("{s:s, s:s, s:s, s:s, s:s, s:i}", "name", words[1], "hex", words[2],
                             "side", army == 'g' ? "germans" : "allies", "nationality",
                             army == 'g'   ? "German"
                             : army == 'b' ? "British"
                                           : "French",
                             "parent",
                             army == 'g'   ? "Second Army"
                             : army == 'b' ? "BEF"
                             : army == 'n' ? "Ninth Army"
                                           : "Sixth Army",
                             "factor", g_ascii_isdigit(kind) ? kind - '0' : 2);
    overlay(unit, kind == 'h'   ? "'type':'commander','size':'army','factor':0,'moves':4,'range':3"
                  : kind == 'c' ? "'type':'cavalry','moves':4"
                  : kind == 'd' ? "'size':'division'"
                                : "");
    overlay(unit, words[4] != NULL ? words[4] : "");
    return unit;
}

static json_t *
river(const char *name, int west)
{
    json_t *edges = json_array();
    for (int row = 1; row <= 13; row++) {
        for (int far = row - 1 + west % 2; far <= row + west % 2; far++) {
            g_autofree char *left = g_strdup_printf("%02d%02d", west, row);
            g_autofree char *right = g_strdup_printf("%02d%02d", west + 1, far);
            if (far >= 1 && far <= 13)
                json_array_append_new(edges, json_pack("[s, s]", left, right));
        }
    }
    return json_pack("{s:s, s:o}", "name", name, "edges", edges);
}

static Game *
begin(const char *units, const char *changes, gboolean practice)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *scenario = scenario_load("marne-1914", &error);
    g_assert_no_error(error);
    if (practice) {
        json_object_del(scenario, "control");
        overlay(scenario, "'camp':['1910','1911'],'map':{'places':[{'name':'Mill','hex':'0710'},{'"
                          "name':'Paris','hex':'1910','capital':true}],"
                          "'terrain':{'forest':['0203','0402'],'marsh':['0702'],'hills':['0510','"
                          "0511']},'roads':["
                          "{'quality':'good','hexes':['0201','0202','0203','0204','0205','0206','"
                          "0207','0208','0209']},"
                          "{'quality':'good','hexes':['1005','1105']},{'quality':'good','hexes':['"
                          "1009','1109']}]}");
        json_object_set_new(json_object_get(scenario, "map"), "rivers",
                            json_pack("[o, o]", river("Marne", 10), river("Petit Morin", 15)));
    }
    if (units != NULL) {
        overlay(scenario, "'units':[],'tables':{'weather':['overcast','overcast','overcast','"
                          "overcast','overcast','overcast']}");
        g_auto(GStrv) list = g_strsplit(units, ";", -1);
        for (char **unit = list; *unit != NULL; unit++)
            json_array_append_new(json_object_get(scenario, "units"), read_unit(*unit));
    }
    overlay(scenario, changes);
    Board *board = scenario_board(scenario, &error);
    g_assert_no_error(error);
    Game *game = g_new(Game, 1);
    *game =
        (Game){.world = turn_start(board, "seed"), .queue = orders_new(), .rulings = rulings_new()};
    return game;
}

Game *
game_new(const char *units, const char *changes)
{
    return begin(units, changes, TRUE);
}

Game *
game_on_the_marne(const char *units, const char *changes)
{
    return begin(units, changes, FALSE);
}

void
game_free(Game *game)
{
    world_free(game->world);
    g_ptr_array_unref(game->queue);
    g_ptr_array_unref(game->rulings);
    g_free(game);
}

static char *
submit(Game *game, const char *side, const char *text)
{
    g_autoptr(View) view = world_view(game->world, side);
    GString *rejects = g_string_new(NULL);
    staff_queue(view, text, game->queue, &game->last_order, rejects);
    return g_string_free(rejects, FALSE);
}

void
game_order(Game *game, const char *side, const char *text)
{
    g_autofree char *rejects = submit(game, side, text);
    g_assert_cmpstr(rejects, ==, "");
}

gboolean
game_refuses(Game *game, const char *side, const char *text)
{
    g_autofree char *rejects = submit(game, side, text);
    return *rejects != '\0';
}

void
game_die(Game *game, const char *purpose, const char *subject, int value)
{
    g_ptr_array_add(game->rulings,
                    ruling_new(RULING_DIE, json_pack("{s:s, s:s, s:i}", "purpose", purpose,
                                                     "subject", subject, "value", value)));
}

void
game_dice(Game *game, const char *hex, int attacker, int defender, int combat)
{
    g_autofree char *subject = g_strconcat(hex, "/allies", NULL);
    g_autofree char *ours = g_strconcat(subject, "/attacker", NULL);
    g_autofree char *theirs = g_strconcat(subject, "/defender", NULL);
    game_die(game, "bombardment", ours, attacker);
    game_die(game, "bombardment", theirs, defender);
    game_die(game, "combat", subject, combat);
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
game_play(Game *game, const char *orders)
{
    if (orders != NULL)
        game_order(game, "allies", orders);
    g_autoptr(Turn) turn = turn_play(game->world, game->queue, game->rulings, "seed");
    g_assert_null(turn->question);
    /* Through storage, as in a campaign. */
    json_auto_t *stored = world_to_json(turn->world);
    world_free(game->world);
    game->world = world_from_json(turn->board->setting, stored, NULL);
    g_assert_nonnull(game->world);
    g_ptr_array_unref(game->queue);
    game->queue = queue_new(game->world->carried);
    g_ptr_array_set_size(game->rulings, 0);
}

void
game_skip_to(Game *game, int played)
{
    while (game->world->calendar.played < played) {
        game_die(game, "event", "day", 1);
        game_play(game, NULL);
    }
}

Entity *
game_unit(const Game *game, const char *name)
{
    EACH (Entity, unit, board_all(game->world->board, ENTITY_UNIT)) {
        if (g_str_equal(unit->name, name) ||
            (unit->nicknames != NULL && g_str_equal(unit->nicknames[0], name)))
            return unit;
    }
    g_error("there is no %s", name);
}

Entity *
game_side(const Game *game, const char *id)
{
    return board_find(game->world->board, id);
}

const char *
game_where(const Game *game, const char *name)
{
    const Entity *unit = game_unit(game, name);
    if (unit->presence != PRESENCE_ACTIVE)
        return unit->presence == PRESENCE_GONE ? "gone" : "waiting";
    return unit->box != NULL ? unit->box
                             : g_intern_string(hex_name(unit->board->grid, unit->hex).text);
}

json_t *
game_event(const Game *game, const char *name)
{
    EACH (const Event, event, game->world->events) {
        if (g_str_equal(event->type->name, name))
            return event->args;
    }
    return NULL;
}

int
game_told(const Game *game, const char *name, const char *argument)
{
    json_t *value = json_object_get(game_event(game, name), argument);
    g_assert_nonnull(value);
    return (int)json_integer_value(value);
}
