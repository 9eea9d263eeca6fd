#include "report/after_action.h"

#include "engine/model/value.h"
#include "report/phrase.h"

/* "2nd Panzer Division (armor, 80%)", by the attributes that maps draw. */
static void
describe_force(GString *text, const View *view, const Entity *force)
{
    g_autofree char *name = entity_full_name(force);
    g_string_append_printf(text, "%s%s", text->len > 0 ? "; " : "",
                           name != NULL ? name : "an unidentified force");
    const Glyph glyphs[] = {GLYPH_ARM, GLYPH_STRENGTH};
    for (gsize i = 0; i < G_N_ELEMENTS(glyphs); i++) {
        int attribute = ruleset_glyph(view->board->rules, force->kind, glyphs[i]);
        if (attribute < 0 || !view_knows(view, force, attribute))
            continue;
        g_autofree char *value = value_describe(force, attribute);
        g_string_append_printf(text, ", %s", value);
    }
    if (force->kind == ENTITY_CONTACT && force->sighting.seen < view->calendar.played)
        g_string_append_printf(text, ", as of turn %d", force->sighting.seen);
}

/* The enemies of a side in a hex, by one View. NULL if there are none. */
static char *
describe_enemies(const View *view, Hex hex, const char *side)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const GPtrArray *stack = board_at(view->board, hex);
    EACH (const Entity, force, stack) {
        if ((force->kind == ENTITY_UNIT || force->kind == ENTITY_CONTACT) &&
            !sides_are_friends(force->owner, board_find(view->board, side)))
            describe_force(text, view, force);
    }
    return text->len > 0 ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}

static json_t *
compare(const View *truth, const View *belief)
{
    const Grid *grid = truth->board->grid;
    json_t *hexes = json_array();
    int found = 0;
    int missed = 0;
    int phantoms = 0;
    for (int i = 0; i < grid_size(grid); i++) {
        Hex hex = grid_hex(grid, i);
        g_autofree char *real = describe_enemies(truth, hex, belief->side->id);
        g_autofree char *believed = describe_enemies(belief, hex, belief->side->id);
        if (real == NULL && believed == NULL)
            continue;
        found += real != NULL && believed != NULL;
        missed += believed == NULL;
        phantoms += real == NULL;
        g_autofree char *where = board_describe_hex(truth->board, hex);
        json_array_append_new(hexes, json_pack("{s:s, s:s?, s:s?}", "where", where, "believed",
                                               believed, "truth", real));
    }
    return json_pack("{s:s, s:o, s:i, s:i, s:i}", "side", belief->side->name, "hexes", hexes,
                     "found", found, "missed", missed, "phantoms", phantoms);
}

static void
add_news(json_t *list, const Templates *templates, const Board *board, const Event *event)
{
    g_autofree char *text = phrase_event(templates, board, event);
    const Entity *side = board_find(board, event->side);
    if (*text != '\0')
        json_array_append_new(list, json_pack("{s:s, s:s?, s:O?}", "text", text, "side",
                                              side != NULL ? side->name : NULL, "hex",
                                              json_object_get(event->args, "hex")));
}

json_t *
after_action_turn(const Templates *templates, const View *truth, const GPtrArray *beliefs,
                  const json_t *fought)
{
    json_t *sides = json_array(), *fights = json_array(), *news = json_array();
    json_auto_t *workings = json_array();
    EACH (const View, belief, beliefs)
        json_array_append_new(sides, compare(truth, belief));
    size_t i = 0;
    json_t *battle = NULL;
    json_array_foreach (fought, i, battle)
        add_news(fights, templates, truth->board,
                 &(Event){.type = &engine_events[ENGINE_EVENT_BATTLE],
                          .args = json_object_get(battle, "args")});
    EACH (const Event, event, truth->events) {
        News means = event->type->news;
        if (event->type->topic == TOPIC_BATTLE && (event->side == NULL || fought == NULL))
            add_news(means == NEWS_MINOR ? workings : fights, templates, truth->board, event);
        else if (means == NEWS_GROUND || means == NEWS_CASUALTIES || means == NEWS_DISASTER)
            add_news(news, templates, truth->board, event);
    }
    json_t *battles = json_array();
    json_array_foreach (fights, i, battle)
        json_array_append(battles, json_object_get(battle, "text"));
    json_array_foreach (workings, i, battle)
        json_array_append(battles, json_object_get(battle, "text"));
    return json_pack("{s:i, s:s?, s:o, s:o, s:o, s:o}", "number", truth->calendar.played, "day",
                     truth->calendar.played_label, "battles", battles, "fights", fights, "news",
                     news, "sides", sides);
}
