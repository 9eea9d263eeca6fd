#include "orders/arguments.h"

#include <string.h>

#include "common/error.h"
#include "common/text.h"
#include "orders/vocabulary.h"

enum {
    MAX_ODDS = 10000, /* in hundredths */
};

/* The token after a list's "and" or comma; NULL if neither stands at `at`. */
static const Token *
after_separator(const Token *at, const Token *end)
{
    const Token *next = span_skip(at, end, "and|plus");
    if (next == end || (next == at && !(at->marks & MARK_COMMA)))
        return NULL;
    return span_skip(next, end, "the");
}

/* In "4th and 6th Armored" the first numeral borrows the words after the last. */
static NameMatch
match_listed(Parser *parser, const Token *at, const Token *end)
{
    NameMatch match = parser_match_unit(parser, at, end);
    const Token *last = at;
    while (match.length <= 1 && last->numeral != NUMERAL_NONE) {
        const Token *next = after_separator(last + 1, end);
        if (next == NULL || next == end || next->numeral == NUMERAL_NONE)
            break;
        last = next;
        guint length = parser_match_unit(parser, last, end).length;
        if (length > 1) {
            NameMatch shared = names_match_shared(parser->names, at, last + 1, last + length);
            return shared.length > 0 ? shared : match;
        }
    }
    return match;
}

/* The name that follows a unit's as its superior's might: after a comma, a bracket or "of". Sets
 * *start to its first token. */
static NameMatch
match_superior(Parser *parser, const Token *at, const Token *end, const Token **start)
{
    *start = token_is(at, "of") ? span_skip(at + 1, end, "the") : at;
    if (at == end || *start == end || (*start == at && !(at->marks & (MARK_COMMA | MARK_OPEN))))
        return (NameMatch){0};
    return parser_match_unit(parser, *start, end);
}

/* Of the match, the one that is under the formation named next, as in "1st Brigade, 4th Armored".
 * Moves words->at past that name. NULL if there is no such one. */
static const Entity *
read_part_of(Parser *parser, NameMatch match, Stretch *words)
{
    const Token *start = NULL;
    NameMatch superior = match_superior(parser, words->at, words->end, &start);
    const Entity *found = NULL;
    for (guint i = 0; superior.length > 0 && i < match.found->len; i++) {
        const Entity *part = match.found->pdata[i];
        EACH (const Entity, whole, superior.found) {
            parser->effort++;
            if (part == whole || !entity_is_under(part, whole))
                continue;
            if (found != NULL && found != part)
                return NULL;
            found = part;
        }
    }
    if (found != NULL)
        words->at = start + superior.length;
    return found;
}

/* TRUE for "1st Brigade, 4th Armored" where that brigade is no part of that division, and no list
 * goes on: he may mean one that the game does not have. */
static gboolean
seems_part_of(Parser *parser, const Token *at, const Token *end)
{
    const Token *start = NULL;
    NameMatch next = match_superior(parser, at, end, &start);
    if (next.length == 0 || !token_is_part(at - 1) ||
        after_separator(start + next.length, end) != NULL)
        return FALSE;
    const Entity *other = next.found->pdata[0];
    g_autoptr(Tokens) name = tokens_new(other->name);
    return name->first < name->end && !token_is_part(name->end - 1);
}

static const Entity *
read_unit(Parser *parser, Stretch *words, GError **error)
{
    const Token *at = words->at;
    NameMatch match = match_listed(parser, at, words->end);
    const Token *after = at + match.length;

    /* "2nd Panzer" is an unknown name, not our 2nd Infantry followed by a stray word. */
    if (match.length == 0 ||
        (after < words->stop && places_match(parser->places, after, words->end) == 0 &&
         (token_is_military(after) || (!match.whole && match.length == 1)))) {
        match.length = 0;
        after = words->stop;
    }
    words->at = after;
    const Entity *part = match.length > 0 ? read_part_of(parser, match, words) : NULL;
    if (part != NULL)
        return part;
    if (match.length > 0 && seems_part_of(parser, after, words->end)) {
        const Token *start = NULL;
        guint length = match_superior(parser, after, words->end, &start).length;
        words->at = start + length;
        g_autofree char *first = span_text(at, after);
        g_autofree char *second = span_text(start, words->at);
        refuse(error,
               "You have no \"%s\" that is part of \"%s\". Name just one of them, or put \"and\" "
               "between them to order both.",
               first, second);
        return NULL;
    }
    g_autoptr(GPtrArray) headed = g_ptr_array_new();
    for (guint i = 0; match.length > 0 && words->heading != NULL && i < match.found->len; i++) {
        if (command_includes(words->heading, match.found->pdata[i]))
            g_ptr_array_add(headed, match.found->pdata[i]);
    }
    if (headed->len == 1)
        return headed->pdata[0];
    return names_choose(parser->names, match, at, after, error);
}

/* Skips the order form's "(at Coutances 0505)". */
static const Token *
skip_whereabouts(Parser *parser, const Token *at, const Token *end)
{
    if (at == end || !(at->marks & MARK_OPEN) || !token_is(at, "at|near|off"))
        return at;
    const Token *close = span_until(at, end, MARK_CLOSE);
    const Token *word = at + 1;
    for (guint length = 0; (length = places_match(parser->places, word, close)) > 0;)
        word += length;
    return word == close || span_match(at, close, "at sea|off map") == close - at ? close : at;
}

static gboolean
any_under(const GPtrArray *entities, const Entity *superior)
{
    EACH (const Entity, entity, entities) {
        if (entity_is_under(entity, superior))
            return TRUE;
    }
    return FALSE;
}

void
subjects_add_all(const Parser *parser, GPtrArray *subjects)
{
    for (EntityKind kind = ENTITY_FORMATION; kind <= ENTITY_UNIT; kind++) {
        EACH (Entity, entity, board_all(parser->view->board, kind)) {
            gboolean top = parser->command->len > 0
                               ? g_ptr_array_find(parser->command, entity, NULL)
                               : entity->parent == NULL;
            if (top && entity->owner == parser->view->side && entity->presence == PRESENCE_ACTIVE)
                g_ptr_array_add(subjects, entity);
        }
    }
}

guint
subjects_match(Parser *parser, const Token *at, const Token *end)
{
    return match_listed(parser, at, end).length;
}

const Token *
subjects_read(Parser *parser, Stretch words, GPtrArray *subjects, GError **error)
{
    g_autoptr(GPtrArray) superior = g_ptr_array_new();
    for (;;) {
        const Entity *unit = read_unit(parser, &words, error);
        if (unit == NULL)
            return words.at;
        const Token *after = skip_whereabouts(parser, words.at, words.end);

        /* In "VIII Corps: 4th Armored ..." the corps only says whose division it is. */
        NameMatch part = parser_match_unit(parser, after, words.end);
        gboolean heading = part.length > 0 && (after->marks & (MARK_COLON | MARK_DASH)) &&
                           any_under(part.found, unit);
        if (heading) {
            g_ptr_array_add(superior, (gpointer)unit);
            words.heading = superior;
        } else if (!g_ptr_array_find(subjects, unit, NULL)) {
            g_ptr_array_add(subjects, (gpointer)unit);
        }
        const Token *next = heading ? after : after_separator(after, words.end);
        if (next == NULL || next == words.end)
            return after;
        guint length = match_listed(parser, next, words.end).length;
        if (length == 0 && (next->numeral == NUMERAL_NONE || token_is_hex(next)))
            return after;
        words.at = next;
        words.stop = next + MAX(length, 1);
        while (words.stop < words.end && token_is_military(words.stop) &&
               !(words.stop->marks & MARKS_PAUSE))
            words.stop++;
    }
}

static const Token *
read_places(Parser *parser, Stretch words, json_t *list, GString *notes, GError **error)
{
    const Grid *grid = parser->view->board->grid;
    for (;;) {
        PlaceMatch match =
            places_read(parser->places, words.at, words.stop, words.end, notes, error);
        if (match.hex == HEX_NONE)
            return match.end;
        json_array_append_new(list, json_string(hex_name(grid, match.hex).text));
        words.at = span_skip(match.end, words.end, "and|then");
        if (words.at == words.end || parser_match_cue(parser, words.at, words.end) > 0)
            return match.end;
        words.stop = words.at + 1;
        while (words.stop < words.end && !(words.stop->marks & MARKS_PAUSE) &&
               !token_is(words.stop, "and|then|" POLITE_WORDS) &&
               parser_match_cue(parser, words.stop, words.end) == 0)
            words.stop++;
        if (places_match(parser->places, words.at, words.end) > 0)
            continue;

        /* What follows may be a slip for another place, or no part of the list at all. */
        g_autoptr(GString) trial = g_string_new(NULL);
        if (places_read(parser->places, words.at, words.stop, words.end, trial, NULL).hex ==
            HEX_NONE)
            return match.end;
    }
}

/* In hundredths; 0 for anything but a number. */
static gint64
odds_term(const Token *token)
{
    if (token->numeral == NUMERAL_DECIMAL)
        return token->number;
    return token_is_count(token) ? (gint64)token->number * 100 : 0;
}

/* "3:2", "3-2", "3/2" or "3 to 2". Returns the length, or 0. */
static guint
match_odds(const Token *at, const Token *end, int *hundredths)
{
    if (end - at < 2)
        return 0;
    const Token *under = at + 1 + token_is(at + 1, "to");
    gboolean joined =
        under > at + 1 || (under->marks & (MARK_COLON | MARK_HYPHEN)) || *at->end == '/';
    if (under == end || !joined || odds_term(under) == 0)
        return 0;
    gint64 odds = odds_term(at) * 100 / odds_term(under);
    *hundredths = (int)MIN(odds, MAX_ODDS);
    return odds > 0 && odds <= MAX_ODDS ? (guint)(under + 1 - at) : 0;
}

/* The choice, as the verb spells it, that is longest at `at`; NULL if there is none. */
static char *
match_choice(const Param *param, const Token *at, const Token *end, guint *length)
{
    *length = span_match(at, end, param->choices);
    g_auto(GStrv) choices = g_strsplit(param->choices, "|", -1);
    for (char **choice = choices; *length > 0 && *choice != NULL; choice++) {
        if (span_match(at, end, *choice) == *length)
            return g_strdup(*choice);
    }
    return NULL;
}

static const Token *
read_choice(const Param *param, Stretch words, json_t **value, GError **error)
{
    guint length = 0;
    g_autofree char *choice = match_choice(param, words.at, words.end, &length);
    if (choice != NULL) {
        *value = json_string(choice);
        return words.at + length;
    }
    g_auto(GStrv) choices = g_strsplit(param->choices, "|", -1);
    g_autofree char *list = text_list((const char *const *)choices, "or");
    g_autofree char *typed = span_text(words.at, words.stop);
    refuse(error, "In place of \"%s\" write %s.", typed, list);
    return words.stop;
}

static const Token *
read_number(const Param *param, Stretch words, json_t **value, GError **error)
{
    int number = words.at->marks & MARK_MINUS ? -words.at->number : words.at->number;
    if (token_is_count(words.at) && number >= param->min && number <= param->max) {
        *value = json_integer(number);
    } else {
        g_autofree char *typed = span_text(words.at, words.at + 1);
        refuse(error, "In place of \"%s%s\" write a number from %d to %d.", number < 0 ? "-" : "",
               typed, param->min, param->max);
    }
    return words.at + 1;
}

static const Token *
read_odds(Stretch words, json_t **value, GError **error)
{
    int hundredths = 0;
    guint length = match_odds(words.at, words.end, &hundredths);
    if (length > 0) {
        *value = json_integer(hundredths);
        return words.at + length;
    }
    g_autofree char *typed = span_text(words.at, words.stop);
    refuse(error, "In place of \"%s\" write odds, such as 2:1 or 3:2.", typed);
    return words.stop;
}

guint
time_match(const Token *at, const Token *end, int *time)
{
    if (at == end || (at->numeral != NUMERAL_DIGITS && at->numeral != NUMERAL_DECIMAL) ||
        strlen(at->word) > strlen("16.30"))
        return 0;
    const Token *after = at + 1;
    gboolean hour = at->numeral == NUMERAL_DIGITS && strlen(at->word) <= 2;
    *time = hour ? 100 * at->number : at->number;
    if (hour && after < end && *at->end == ':' && after->numeral == NUMERAL_DIGITS &&
        strlen(after->word) == 2)
        *time += (after++)->number;
    else if (hour && !(after < end && token_is(after, "am|pm")))
        return 0;
    if (after < end && token_is(after, "am|pm") && *time < 1300)
        *time = *time % 1200 + (token_is(after++, "pm") ? 1200 : 0);
    return *time < 2400 && *time % 100 < 60 ? (guint)(span_skip(after, end, "hours|hrs") - at) : 0;
}

static const Token *
read_time(Stretch words, json_t **value, GError **error)
{
    int time = 0;
    guint length = time_match(words.at, words.end, &time);
    if (length > 0) {
        *value = json_integer(time);
        return words.at + length;
    }
    g_autofree char *typed = span_text(words.at, words.stop);
    refuse(error, "In place of \"%s\" write a time of day, such as 16:30.", typed);
    return words.stop;
}

/* With the punctuation and quotation marks around it, where it is the rest of the line. */
static const Token *
read_text(Stretch words, json_t **value)
{
    const char *start = words.at[-1].end;
    start += strspn(start, " \t:,-");
    const char *end = *words.end->word == '\0' ? words.end->end : words.end[-1].end;
    g_autofree char *text = g_strndup(start, (gsize)(end - start));
    *value = json_string(g_strstrip(text));
    return words.end;
}

const Token *
argument_read(Parser *parser, const Param *param, Stretch words, json_t **value, GString *notes,
              GError **error)
{
    switch (param->type) {
    case PARAM_PLACE: {
        PlaceMatch match =
            places_read(parser->places, words.at, words.stop, words.end, notes, error);
        if (match.hex != HEX_NONE)
            *value = json_string(hex_name(parser->view->board->grid, match.hex).text);
        return match.end;
    }
    case PARAM_PLACES:
        *value = json_array();
        return read_places(parser, words, *value, notes, error);
    case PARAM_UNIT: {
        const Entity *unit = read_unit(parser, &words, error);
        if (unit != NULL)
            *value = json_string(unit->id);
        return words.at;
    }
    case PARAM_NUMBER:
        return read_number(param, words, value, error);
    case PARAM_ODDS:
        return read_odds(words, value, error);
    case PARAM_TIME:
        return read_time(words, value, error);
    case PARAM_CHOICE:
        return read_choice(param, words, value, error);
    case PARAM_TEXT:
    case PARAM_FLAG:
        break;
    }
    return read_text(words, value);
}

gboolean
argument_starts(Parser *parser, const Param *param, const Token *at, const Token *end)
{
    int number = 0;
    switch (param->type) {
    case PARAM_PLACE:
    case PARAM_PLACES:
        return places_match(parser->places, span_skip(at, end, "hex|hexes"), end) > 0;
    case PARAM_UNIT:
        return parser_match_unit(parser, at, end).length > 0;
    case PARAM_NUMBER:
        return at < end && token_is_count(at) && match_odds(at, end, &number) == 0;
    case PARAM_ODDS:
        return match_odds(at, end, &number) > 0;
    case PARAM_TIME:
        return time_match(at, end, &number) > 0;
    case PARAM_CHOICE:
        return span_match(at, end, param->choices) > 0;
    case PARAM_TEXT:
    case PARAM_FLAG:
        break;
    }
    return FALSE;
}

char *
verb_pattern(const Verb *verb)
{
    static const char *const blanks[] = {
        [PARAM_PLACE] = "PLACE", [PARAM_PLACES] = "PLACES", [PARAM_UNIT] = "UNIT",
        [PARAM_FLAG] = "",       [PARAM_NUMBER] = "NUMBER", [PARAM_ODDS] = "ODDS",
        [PARAM_TEXT] = "TEXT",   [PARAM_TIME] = "TIME"};
    GString *pattern = g_string_new(NULL);
    for (const char *at = verb->form; *at != '\0'; at++) {
        if (*at == '[') {
            at += strcspn(at, "]");
        } else if (*at == '{') {
            g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "}"));
            const Param *param = verb_param(verb, name);
            g_string_append(pattern, param == NULL                 ? "UNIT"
                                     : param->type == PARAM_CHOICE ? param->choices
                                                                   : blanks[param->type]);
            at += strlen(name) + 1;
        } else {
            g_string_append_c(pattern, *at);
        }
    }
    return g_string_free(pattern, FALSE);
}
