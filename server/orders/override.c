#include "orders/override.h"

#include <string.h>

#include "common/error.h"
#include "common/text.h"
#include "orders/assignment.h"
#include "orders/battle_ruling.h"
#include "orders/parse.h"

/* A ruling's words after its first, and what they are read against. */
typedef struct {
    Desk desk;
    const GPtrArray *queue;
    const Token *at;
    const Token *end;
    const char *pattern;
} Words;

static gboolean
refuse_form(const Words *words, GError **error)
{
    return refuse(error, "Write it as \"%s\".", words->pattern);
}

static gboolean
read_piece(Words *words, const Token *stop, json_t *args, GError **error)
{
    if (words->at >= stop)
        return refuse_form(words, error);
    const Entity *piece = desk_read_piece(&words->desk, words->at, stop, error);
    if (piece != NULL)
        json_object_set_new(args, "entity", json_string(piece->id));
    return piece != NULL;
}

static char *
describe_piece(const Words *words, const Ruling *ruling)
{
    return desk_label(&words->desk, board_find(words->desk.board, ruling_text(ruling, "entity")));
}

static gboolean
read_strike(Words *words, json_t *args, GError **error)
{
    const Token *number = span_skip(words->at, words->end, "order|number|no");
    guint count = words->queue != NULL ? words->queue->len : 0;
    if (number + 1 != words->end || !token_is_count(number) || (number->marks & MARK_MINUS))
        return refuse_form(words, error);
    if (count == 0)
        return refuse(error, "There is no order to strike: the queue is empty.");
    if (number->number < 1 || (guint)number->number > count)
        return refuse(error, "There is no order %s. The queue runs from 1 to %u.", number->word,
                      count);
    const Order *order = words->queue->pdata[number->number - 1];
    json_object_set_new(args, "order", json_integer(order->id));
    return TRUE;
}

static char *
describe_strike(const Words *words, const Ruling *ruling)
{
    gint64 id = json_integer_value(json_object_get(ruling->args, "order"));
    EACH (const Order, order, words->queue) {
        if (order->id == id)
            return g_strdup_printf("%u", order_index + 1);
    }
    return g_strdup("an order that is no longer in the queue");
}

static gboolean
read_place(Words *words, json_t *args, GError **error)
{
    const Board *board = words->desk.board;
    const Token *name_end =
        words->at + names_match(words->desk.names, words->at, words->end).length;
    const Token *cue = span_find(name_end, words->end, "at|in|on|to");
    if (cue == NULL || cue + 1 == words->end)
        return refuse_form(words, error);
    if (!read_piece(words, cue, args, error))
        return FALSE;
    Hex hex = desk_read_hex(&words->desk, cue + 1, words->end, error);
    if (hex == HEX_NONE)
        return FALSE;
    if (map_terrain(board->map, hex) == TERRAIN_SEA)
        return refuse(error, "Hex %s is sea. Name a hex on land.", hex_name(board->grid, hex).text);
    json_object_set_new(args, "hex", json_string(hex_name(board->grid, hex).text));
    return TRUE;
}

static char *
describe_place(const Words *words, const Ruling *ruling)
{
    g_autofree char *piece = describe_piece(words, ruling);
    g_autofree char *hex = desk_label_hex(&words->desk, ruling_text(ruling, "hex"));
    return g_strdup_printf("%s at %s", piece, hex);
}

static gboolean
read_set(Words *words, json_t *args, GError **error)
{
    if (words->end - words->at < 2)
        return refuse_form(words, error);
    return assignment_read(&words->desk, words->at, words->end, args, error);
}

static char *
describe_set(const Words *words, const Ruling *ruling)
{
    return assignment_describe(&words->desk, ruling);
}

static gboolean
read_remove(Words *words, json_t *args, GError **error)
{
    return read_piece(words, words->end, args, error);
}

/* Splits "HEAD: text" as typed, and returns HEAD; NULL if either part is missing. */
static char *
read_text(const Words *words, json_t *args, gboolean spaced)
{
    const char *start = words->at[-1].end;
    const char *colon = spaced ? strstr(start, ": ") : NULL;
    colon = colon != NULL ? colon : strchr(start, ':');
    if (colon == NULL)
        return NULL;
    g_autofree char *head = g_strstrip(g_strndup(start, (gsize)(colon - start)));
    g_autofree char *text = g_strstrip(g_strdup(colon + 1));
    json_object_set_new(args, "text", json_string(text));
    return *head != '\0' && *text != '\0' ? g_steal_pointer(&head) : NULL;
}

static gboolean
read_note(Words *words, json_t *args, GError **error)
{
    g_autofree char *head = read_text(words, args, FALSE);
    if (head == NULL)
        return refuse_form(words, error);
    g_autoptr(Tokens) name = tokens_new(head);
    const Token *at = span_skip(name->first, name->end, "to|for|the");
    if (at < name->end && span_skip(at, name->end, "all|everyone|both|sides") == name->end)
        return TRUE;
    const Entity *side = desk_find_side(&words->desk, at, name->end);
    if (side != NULL) {
        json_object_set_new(args, "side", json_string(side->id));
        return TRUE;
    }
    g_autoptr(GString) sides = g_string_new(NULL);
    EACH (const Entity, each, board_all(words->desk.board, ENTITY_SIDE))
        g_string_append_printf(sides, "%s%s", sides->len > 0 ? ", " : "", each->id);
    return refuse(error, "There is no side called \"%s\". Write %s or all.", head, sides->str);
}

static char *
describe_note(G_GNUC_UNUSED const Words *words, const Ruling *ruling)
{
    const char *side = ruling_text(ruling, "side");
    return g_strdup_printf("%s: %s", side != NULL ? side : "all", ruling_text(ruling, "text"));
}

static gboolean
read_answer(Words *words, json_t *args, GError **error)
{
    g_autofree char *key = read_text(words, args, TRUE);
    if (key == NULL || strpbrk(key, " \t\n") != NULL)
        return refuse_form(words, error);
    json_object_set_new(args, "question", json_string(key));
    return TRUE;
}

static char *
describe_answer(G_GNUC_UNUSED const Words *words, const Ruling *ruling)
{
    return g_strdup_printf("%s: %s", ruling_text(ruling, "question"), ruling_text(ruling, "text"));
}

/* The purpose and subject are taken as typed, since they are the die's key. */
static gboolean
read_die(Words *words, json_t *args, GError **error)
{
    const Token *value = words->end - 1;
    if (words->end - words->at < 3 || value->numeral != NUMERAL_DIGITS || value->number < 1 ||
        !strchr(" :=", value->start[-1]))
        return refuse_form(words, error);
    const char *start = words->at[-1].end;
    g_autofree char *key = g_strndup(start, (gsize)(value->start - start));
    g_strstrip(g_strdelimit(key, ":=", ' '));
    char *gap = strrchr(key, ' ');
    if (gap == NULL)
        return refuse_form(words, error);
    *gap = '\0';
    json_object_update_new(args, json_pack("{s:s, s:s, s:i}", "purpose", g_strchomp(key), "subject",
                                           gap + 1, "value", value->number));
    return TRUE;
}

static char *
describe_die(G_GNUC_UNUSED const Words *words, const Ruling *ruling)
{
    return g_strdup_printf("%s %s: %d", ruling_text(ruling, "purpose"),
                           ruling_text(ruling, "subject"),
                           (int)json_integer_value(json_object_get(ruling->args, "value")));
}

static gboolean
read_battle(Words *words, json_t *args, GError **error)
{
    if (words->at == words->end)
        return refuse_form(words, error);
    return battle_ruling_read(&words->desk, words->at, words->end, args, error);
}

static char *
describe_battle(const Words *words, const Ruling *ruling)
{
    return battle_ruling_describe(&words->desk, ruling);
}

static gboolean
read_table(Words *words, json_t *args, GError **error)
{
    if (words->at == words->end)
        return refuse_form(words, error);
    Hex hex = desk_read_hex(&words->desk, words->at, words->end, error);
    if (hex != HEX_NONE)
        json_object_set_new(args, "hex", json_string(hex_name(words->desk.board->grid, hex).text));
    return hex != HEX_NONE;
}

static char *
describe_table(const Words *words, const Ruling *ruling)
{
    return desk_label_hex(&words->desk, ruling_text(ruling, "hex"));
}

/* By RulingKind. A ruling is described as its kind's name, and what `describe` gives. */
static const struct {
    const char *words;
    const char *pattern;
    const char *help;
    gboolean (*read)(Words *words, json_t *args, GError **error);
    char *(*describe)(const Words *words, const Ruling *ruling);
} forms[] = {
    [RULING_STRIKE] = {"strike|strike out", "strike N", "The queue's Nth order does not run.",
                       read_strike, describe_strike},
    [RULING_PLACE] = {"place|put|move", "place UNIT at PLACE_OR_HEX",
                      "Puts a unit, or all of a formation, there.", read_place, describe_place},
    [RULING_SET] = {"set", "set UNIT ATTRIBUTE VALUE",
                    "Changes an attribute of a unit, formation, place or side, or of the game.",
                    read_set, describe_set},
    [RULING_REMOVE] = {"remove|destroy|eliminate", "remove UNIT", "Takes it out of the game.",
                       read_remove, describe_piece},
    [RULING_NOTE] = {"note|tell", "note SIDE: TEXT",
                     "Adds a note to that side's report, or with \"all\" to every side's.",
                     read_note, describe_note},
    [RULING_ANSWER] = {"answer", "answer KEY: TEXT", "Answers a question that the rules asked.",
                       read_answer, describe_answer},
    [RULING_DIE] = {"die", "die PURPOSE SUBJECT: N", "That die, named as in the review, shows N.",
                    read_die, describe_die},
    [RULING_BATTLE] = {"battle|battle at|battle of|battle for|battle in", "battle at PLACE: RESULT",
                       "Any of: attacker wins, defender wins, draw, dice decide, attacker loses N, "
                       "defender loses N, retreat to PLACE.",
                       read_battle, describe_battle},
    [RULING_TABLE] = {"table|table battle at|table battle of|table at", "table PLACE",
                      "Holds the turn until the battle there is fought on a table, and ruled on.",
                      read_table, describe_table},
};
G_STATIC_ASSERT(G_N_ELEMENTS(forms) == RULING_KINDS);

static void
refuse_unknown(GError **error)
{
    const char *patterns[RULING_KINDS + 1] = {0};
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++)
        patterns[kind] = forms[kind].pattern;
    g_autofree char *list = text_list(patterns, "or");
    refuse(error, "That is no ruling that I know. Write %s.", list);
}

Ruling *
override_parse(const View *view, const GPtrArray *queue, const char *text, GError **error)
{
    if (strnlen(text, PARSE_MAX_MESSAGE_LENGTH + 1) > PARSE_MAX_MESSAGE_LENGTH) {
        refuse(error, "A ruling may have %d bytes. Make it shorter.", PARSE_MAX_MESSAGE_LENGTH);
        return NULL;
    }
    g_autoptr(Tokens) tokens = tokens_new(text);
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++) {
        guint length = span_match(tokens->first, tokens->end, forms[kind].words);
        if (length == 0)
            continue;
        g_autoptr(Names) names = names_new(view->board, NULL, NULL);
        g_autoptr(Places) places = places_new(view->board);
        Words words = {{view->board, names, places},
                       queue,
                       tokens->first + length,
                       tokens->end,
                       forms[kind].pattern};
        json_auto_t *args = json_object();
        return forms[kind].read(&words, args, error) ? ruling_new(kind, json_incref(args)) : NULL;
    }
    refuse_unknown(error);
    return NULL;
}

char *
override_describe(const View *view, const GPtrArray *queue, const Ruling *ruling)
{
    g_autoptr(Names) names = names_new(view->board, NULL, NULL);
    Words words = {.desk = {view->board, names, NULL}, .queue = queue};
    g_autofree char *rest = forms[ruling->kind].describe(&words, ruling);
    return g_strconcat(ruling_kind_names[ruling->kind], " ", rest, NULL);
}

char *
override_help(void)
{
    GString *help = g_string_new(NULL);
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++)
        g_string_append_printf(help, "%-28s%s\n", forms[kind].pattern, forms[kind].help);
    return g_string_free(help, FALSE);
}
