#include "orders/override.h"

#include <string.h>

#include "common/error.h"
#include "common/text.h"
#include "orders/assignment.h"
#include "orders/battle_ruling.h"
#include "orders/override_forms.h"
#include "orders/parse.h"

gboolean
words_refuse(const Words *words, GError **error)
{
    return refuse(error, "Write it as \"%s\".", words->pattern);
}

gboolean
words_piece(const Words *words, const Token *at, const Token *end, json_t *args, GError **error)
{
    if (at >= end)
        return words_refuse(words, error);
    const Entity *piece = desk_read_piece(&words->desk, at, end, error);
    if (piece != NULL)
        json_object_set_new(args, "entity", json_string(piece->id));
    return piece != NULL;
}

gboolean
words_side(const Words *words, const Token *at, const Token *end, json_t *args, GError **error)
{
    at = span_skip(at, end, "for|the");
    const Entity *side = desk_find_side(&words->desk, at, end);
    if (side != NULL)
        return json_object_set_new(args, "side", json_string(side->id)) == 0;
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    EACH (const Entity, each, board_all(words->desk.board, ENTITY_SIDE))
        g_ptr_array_add(ids, each->id);
    g_autofree char *list = text_list((const char *const *)ids->pdata, "or");
    return refuse(error, "Write it as \"%s\", where the side is %s.", words->pattern, list);
}

gboolean
words_land(const Words *words, const Token *at, const Token *end, json_t *args, const char *key,
           GError **error)
{
    const Board *board = words->desk.board;
    if (at >= end)
        return words_refuse(words, error);
    Hex hex = desk_read_hex(&words->desk, at, end, error);
    if (hex == HEX_NONE)
        return FALSE;
    if (map_terrain(board->map, hex) == TERRAIN_SEA)
        return refuse(error, "Hex %s is sea. Name a hex on land.", hex_name(board->grid, hex).text);
    return json_object_set_new(args, key, json_string(hex_name(board->grid, hex).text)) == 0;
}

char *
describe_piece(const Words *words, const Ruling *ruling)
{
    return desk_label(&words->desk, board_find(words->desk.board, ruling_text(ruling, "entity")));
}

static gboolean
read_place(const Words *words, json_t *args, GError **error)
{
    const Token *name_end =
        words->at + names_match(words->desk.names, words->at, words->end).length;
    const Token *cue = span_find(name_end, words->end, "at|in|on|to");
    if (cue == NULL || cue + 1 == words->end)
        return words_refuse(words, error);
    return words_piece(words, words->at, cue, args, error) &&
           words_land(words, cue + 1, words->end, args, "hex", error);
}

static char *
describe_place(const Words *words, const Ruling *ruling)
{
    g_autofree char *piece = describe_piece(words, ruling);
    g_autofree char *hex = desk_label_hex(&words->desk, ruling_text(ruling, "hex"));
    return g_strdup_printf("%s at %s", piece, hex);
}

static gboolean
read_set(const Words *words, json_t *args, GError **error)
{
    if (words->end - words->at < 2)
        return words_refuse(words, error);
    return assignment_read(&words->desk, words->at, words->end, args, error);
}

static char *
describe_set(const Words *words, const Ruling *ruling)
{
    return assignment_describe(&words->desk, ruling);
}

static gboolean
read_remove(const Words *words, json_t *args, GError **error)
{
    return words_piece(words, words->at, words->end, args, error);
}

char *
words_split(const Words *words, json_t *args, gboolean spaced)
{
    const char *start = words->at[-1].end;
    const char *colon = spaced ? strstr(start, ": ") : NULL;
    colon = colon != NULL ? colon : strchr(start, ':');
    if (colon == NULL)
        return NULL;
    g_autofree char *head = g_strstrip(g_strndup(start, (gsize)(colon - start)));
    g_autofree char *text = g_strstrip(g_strdup(colon + 1));
    json_object_set_new(args, "text", json_string(text));
    return *text != '\0' ? g_steal_pointer(&head) : NULL;
}

static gboolean
read_note(const Words *words, json_t *args, GError **error)
{
    g_autofree char *head = words_split(words, args, FALSE);
    if (head == NULL || *head == '\0')
        return words_refuse(words, error);
    g_autoptr(Tokens) name = tokens_new(head);
    const Token *at = span_skip(name->first, name->end, "to|for|the");
    if (at < name->end && span_skip(at, name->end, "all|everyone|both|sides") == name->end)
        return TRUE;
    const Entity *side = desk_find_side(&words->desk, at, name->end);
    if (side != NULL) {
        json_object_set_new(args, "side", json_string(side->id));
        return TRUE;
    }
    if (at == name->end)
        return words_refuse(words, error);
    return json_object_set_new(args, "general", json_string(at->start)) == 0;
}

static char *
describe_note(G_GNUC_UNUSED const Words *words, const Ruling *ruling)
{
    const char *general = ruling_text(ruling, "general");
    const char *side = general != NULL ? general : ruling_text(ruling, "side");
    return g_strdup_printf("%s: %s", side != NULL ? side : "all", ruling_text(ruling, "text"));
}

static gboolean
read_answer(const Words *words, json_t *args, GError **error)
{
    g_autofree char *key = words_split(words, args, TRUE);
    if (key == NULL || *key == '\0' || strpbrk(key, " \t\n") != NULL)
        return words_refuse(words, error);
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
read_die(const Words *words, json_t *args, GError **error)
{
    const Token *value = words->end - 1;
    if (words->end - words->at < 3 || value->numeral != NUMERAL_DIGITS || value->number < 1 ||
        !strchr(" :=", value->start[-1]))
        return words_refuse(words, error);
    const char *start = words->at[-1].end;
    g_autofree char *key = g_strndup(start, (gsize)(value->start - start));
    g_strstrip(g_strdelimit(key, ":=", ' '));
    char *gap = strrchr(key, ' ');
    if (gap == NULL)
        return words_refuse(words, error);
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
read_battle(const Words *words, json_t *args, GError **error)
{
    if (words->at == words->end)
        return words_refuse(words, error);
    return battle_ruling_read(&words->desk, words->at, words->end, args, error);
}

static char *
describe_battle(const Words *words, const Ruling *ruling)
{
    return battle_ruling_describe(&words->desk, ruling);
}

static gboolean
read_table(const Words *words, json_t *args, GError **error)
{
    if (words->at == words->end)
        return words_refuse(words, error);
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
    Read *read;
    Describe *describe;
} forms[] = {
    [RULING_STRIKE] = {"strike|strike out", "strike N", "The queue's Nth order does not run.",
                       read_strike, describe_strike},
    [RULING_PLACE] = {"place|put|move", "place UNIT at PLACE_OR_HEX",
                      "Puts a unit, or all of a formation, there.", read_place, describe_place},
    [RULING_SET] = {"set", "set UNIT ATTRIBUTE VALUE",
                    "Changes a unit's strength or status, or any attribute of a formation, place "
                    "or side, or of the game: set weather storm.",
                    read_set, describe_set},
    [RULING_REMOVE] = {"remove|destroy|eliminate", "remove UNIT", "Takes it out of the game.",
                       read_remove, describe_piece},
    [RULING_NOTE] = {"note|tell", "note SIDE_OR_GENERAL: TEXT",
                     "Adds a note to that report, or with \"all\" to every one.", read_note,
                     describe_note},
    [RULING_ANSWER] = {"answer", "answer KEY: TEXT", "Answers a question that the rules asked.",
                       read_answer, describe_answer},
    [RULING_DIE] = {"die", "die PURPOSE SUBJECT: N", "That die, named as in the review, shows N.",
                    read_die, describe_die},
    [RULING_BATTLE] = {"battle|battle at|battle of|battle for|battle in", "battle at PLACE: RESULT",
                       "Any of: attacker wins, defender wins, draw, dice decide, attacker loses N, "
                       "defender loses N, retreat to PLACE.",
                       read_battle, describe_battle},
    [RULING_TABLE] =
        {"table|table battle at|table battle of|table at", "table PLACE",
         "Sends the battle there to be fought on a table, and holds the turn for its result.",
         read_table, describe_table},
    [RULING_REWRITE] = {"rewrite", "rewrite N: ORDERS", "These run in the place of the Nth order.",
                        read_rewrite, describe_rewrite},
    [RULING_INSERT] = {"insert", "insert SIDE [before N]: ORDERS",
                       "Gives orders for a side, behind those received or before the Nth.",
                       read_insert, describe_insert},
    [RULING_PROSE] = {"prose|read prose", "prose N: ORDERS",
                      "Takes the Nth line of prose to mean these, which run where it was received.",
                      read_prose, describe_prose},
    [RULING_MOVE] = {"move", "move N before M",
                     "Moves an order in the queue. Also: after M, first, last.", read_move,
                     describe_move},
    [RULING_ADD] = {"add", "add NAME to FORMATION at PLACE, ATTRIBUTE VALUE, ...",
                    "Brings a new unit into a formation, or a side.", read_add, describe_add},
    [RULING_CONTROL] = {"control|control of|give", "give PLACE to SIDE",
                        "Changes who holds a place. Also: to nobody.", read_control,
                        describe_control},
    [RULING_BLOW] = {"blow|blow up|destroy the bridge", "blow bridge between HEX and HEX",
                     "Or \"at PLACE\". Add \"before the orders\" to stop this turn's marches too.",
                     read_crossing, describe_crossing},
    [RULING_BUILD] = {"build|rebuild|repair", "build bridge between HEX and HEX",
                      "Mends a bridge, or makes one. It is written as \"blow\" is.", read_crossing,
                      describe_crossing},
    [RULING_PONTOON] = {"pontoon|lay pontoon|lay a pontoon", "lay pontoon between HEX and HEX",
                        "Makes a crossing as good as a poor road, for either side.", read_crossing,
                        describe_crossing},
    [RULING_REVEAL] = {"reveal", "reveal UNIT_OR_PLACE to SIDE",
                       "That side learns all that is in its hex.", read_reveal, describe_reveal},
    [RULING_HIDE] = {"hide", "hide UNIT from SIDE", "That side scouts as if it were not there.",
                     read_hide, describe_hide},
    [RULING_PLANT] = {"plant", "plant [UNIT] at PLACE for SIDE",
                      "That side is told of a force, or of that unit, that is not there.",
                      read_plant, describe_plant},
};
G_STATIC_ASSERT(G_N_ELEMENTS(forms) == RULING_KINDS);

static void
refuse_unknown(const Tokens *tokens, GError **error)
{
    const char *nearest =
        tokens->first < tokens->end ? text_nearest(tokens->first->word, ruling_kind_names) : NULL;
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++) {
        if (g_strcmp0(nearest, ruling_kind_names[kind]) == 0) {
            refuse(error, "That is no ruling that I know. Did you mean \"%s\"?",
                   forms[kind].pattern);
            return;
        }
    }
    g_autofree char *list = text_list(ruling_kind_names, "or");
    refuse(error, "That is no ruling that I know. Begin with %s.", list);
}

/* The number of words that name the kind; 0 if none does. */
static guint
find_kind(const Tokens *tokens, RulingKind *found)
{
    guint longest = 0;
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++) {
        guint length = span_match(tokens->first, tokens->end, forms[kind].words);
        if (kind == RULING_MOVE ? length > 0 && is_queue_move(tokens->first + length, tokens->end)
                                : length > longest) {
            longest = length;
            *found = kind;
        }
    }
    return longest;
}

gboolean
override_begins(const char *text)
{
    g_autoptr(Tokens) tokens = tokens_new(text);
    RulingKind kind = 0;
    return find_kind(tokens, &kind) > 0;
}

Ruling *
override_parse(const View *view, const GPtrArray *queue, const char *text, GError **error)
{
    if (strnlen(text, PARSE_MAX_MESSAGE_LENGTH + 1) > PARSE_MAX_MESSAGE_LENGTH) {
        refuse(error, "A ruling may have %d bytes. Make it shorter.", PARSE_MAX_MESSAGE_LENGTH);
        return NULL;
    }
    g_autoptr(Tokens) tokens = tokens_new(text);
    RulingKind kind = 0;
    guint length = find_kind(tokens, &kind);
    if (length == 0) {
        refuse_unknown(tokens, error);
        return NULL;
    }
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

char *
override_describe(const View *view, const GPtrArray *queue, const Ruling *ruling)
{
    g_autoptr(Names) names = names_new(view->board, NULL, NULL);
    Words words = {.desk = {view->board, names, NULL}, .queue = queue};
    g_autofree char *rest = forms[ruling->kind].describe(&words, ruling);
    return g_strconcat(ruling_kind_names[ruling->kind], " ", rest, NULL);
}

json_t *
override_forms(void)
{
    json_t *list = json_array();
    for (RulingKind kind = 0; kind < RULING_KINDS; kind++)
        json_array_append_new(list, json_pack("{s:s, s:s}", "pattern", forms[kind].pattern, "help",
                                              forms[kind].help));
    json_array_append_new(
        list, json_pack("{s:s, s:s}", "pattern", "every turn: RULING", "help",
                        "A house rule, until it is withdrawn. Also: from turn N, turns N to M."));
    json_array_append_new(
        list, json_pack("{s:s, s:s}", "pattern", "turn N: RULING", "help",
                        "An event, which waits for that turn. Also: this turn, next turn."));
    return list;
}

char *
override_help(void)
{
    GString *help = g_string_new(NULL);
    json_auto_t *list = override_forms();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *form = json_array_get(list, i);
        g_string_append_printf(help, "%-34s  %s\n",
                               json_string_value(json_object_get(form, "pattern")),
                               json_string_value(json_object_get(form, "help")));
    }
    return g_string_free(help, FALSE);
}
