#include "orders/general/layout/remark.h"

#include <string.h>

#include "orders/general/prose.h"
#include "orders/general/subjects.h"
#include "orders/general/time_words.h"
#include "orders/text/vocabulary.h"

enum {
    EFFORT_PER_WORD = 4,
    LABEL_WORDS = 8, /* in a signature, or before a colon within a line */
};

/* What kinds of word a clause holds. Those up to SIGN_EVERYDAY are the keys of [sign]. */
typedef enum {
    SIGN_RETRACTION = 1 << 0,
    SIGN_STRICT = 1 << 1,
    SIGN_PRIOR = 1 << 2,
    SIGN_ORDINAL = 1 << 3,
    SIGN_CHAT = 1 << 4,
    SIGN_URGING = 1 << 5,
    SIGN_NEGATION = 1 << 6,
    SIGN_EXCLUSION = 1 << 7,
    SIGN_CONDITION = 1 << 8,
    SIGN_DEADLINE = 1 << 9,
    SIGN_TIME = 1 << 10,
    SIGN_LIMIT = 1 << 11,
    SIGN_WISH = 1 << 12,
    SIGN_POINTER = 1 << 13,
    SIGN_PLURAL = 1 << 14,
    SIGN_PRESENT = 1 << 15,
    SIGN_PAST = 1 << 16,
    SIGN_REPORT = 1 << 17,
    SIGN_GAME = 1 << 18,
    SIGN_EVERYDAY = 1 << 19,
    SIGN_NAME = 1 << 20, /* of a force or a place */
    SIGN_KIND = 1 << 21, /* "the attack" */
    SIGN_VERB = 1 << 22, /* of an order */

    SIGNS_DELAY = SIGN_RETRACTION | SIGN_STRICT | SIGN_PRIOR | SIGN_CONDITION | SIGN_TIME,
    SIGNS_LIMIT = SIGNS_DELAY | SIGN_NEGATION | SIGN_EXCLUSION | SIGN_LIMIT,
    SIGNS_EXCLUDE = SIGN_RETRACTION | SIGN_STRICT | SIGN_NEGATION | SIGN_EXCLUSION,
} Sign;

static const char *const sign_keys[] = {
    "retraction", "strict",    "prior",    "ordinal", "chat",  "urging",  "negation",
    "exclusion",  "condition", "deadline", "time",    "limit", "wish",    "pointer",
    "plural",     "present",   "past",     "report",  "game",  "everyday"};

/* A span with what is known of it. */
typedef struct {
    Parser *parser;
    const Token *at; /* after any interjections */
    const Token *end;
    const char *opening; /* a key of [opening], or NULL */
    unsigned signs;
    gboolean past; /* its first verb is in the past tense */
} Part;

static gboolean
opens(const Part *part, const char *class)
{
    return words_match(part->parser->words, class, part->at, part->end) > 0;
}

static const Token *
find(const Part *part, const char *class)
{
    return words_find(part->parser->words, class, part->at, part->end);
}

static gboolean
opens_as(const Part *part, const char *key)
{
    return g_strcmp0(part->opening, key) == 0;
}

static const Verb *
verb_at(Parser *parser, const Token *at, const Token *end, guint *length)
{
    *length = parser_match_verb(parser, at, end);
    if (*length == 1 && words_match(parser->words, "chat.everyday_verb", at, end) > 0)
        *length = 0;
    for (int i = 0; *length > 0 && i < parser->rules->verb_count; i++) {
        if (span_match_verb(at, end, parser->rules->verbs[i].words) == *length)
            return &parser->rules->verbs[i];
    }
    return NULL;
}

/* The name of a force. A small number alone, such as "one" or "first", is only a word. */
static NameMatch
match_force(Parser *parser, const Token *at, const Token *end)
{
    NameMatch match = parser_match_unit(parser, at, end);
    gboolean word = match.length == 1 && (token_is_count(at) || token_is_small_word(at));
    return word ? (NameMatch){0} : match;
}

/* The signs of the phrase or name at *at. Moves *at past it. What it names is noted in `targets`,
 * unless that is NULL. */
static unsigned
read_signs(Parser *parser, const Token **at, const Token *end, Remark *targets)
{
    const Token *word = *at;
    parser->effort += EFFORT_PER_WORD;
    guint length = 0, phrase = 0;
    const char *key = words_which(parser->words, "sign", word, end, &length);
    unsigned signs = token_is_military(word) && length <= 1 ? SIGN_GAME : 0;
    for (gsize i = 0; key != NULL && i < G_N_ELEMENTS(sign_keys); i++)
        signs |= g_str_equal(key, sign_keys[i]) ? 1u << i : 0;
    NameMatch force = match_force(parser, word, end);
    guint name = MAX(force.length, places_match(parser->places, word, end));
    *at = word + MAX(MAX(length, name), 1);
    if (name > 0 && name >= length) {
        if (targets != NULL && force.length == name)
            g_ptr_array_extend(targets->forces, (GPtrArray *)force.found, NULL, NULL);
        return SIGN_GAME | SIGN_NAME;
    }
    const Verb *verb = verb_at(parser, word, end, &phrase);
    if (phrase > 0 && phrase >= length)
        signs |= SIGN_GAME | SIGN_VERB;
    if (verb != NULL && phrase >= length && targets != NULL && verb->subject != SUBJECT_FORCE)
        targets->verb = verb;
    verb = token_is(word, "the|my|that|both") ? verb_at(parser, word + 1, end, &phrase) : NULL;
    if (verb != NULL && targets != NULL && length <= 1)
        g_ptr_array_add(targets->kinds, (gpointer)verb);
    signs |= verb != NULL && length <= 1 ? SIGN_KIND : 0;

    /* "By nightfall" hastens, where "at nightfall" delays. */
    TimePhrase time = time_read(parser, word, end, NULL, NULL);
    if (time.role == TIME_DEADLINE &&
        words_find(parser->words, "sign.prior", word, time.end) != NULL)
        time.role = TIME_NONE;
    if (time.role != TIME_NONE && time.end > *at && !(signs & (SIGN_CHAT | SIGN_URGING)))
        signs |= time.role == TIME_DEADLINE ? SIGN_DEADLINE : SIGN_TIME;
    if (signs & SIGN_DEADLINE)
        *at = time.role == TIME_DEADLINE ? time.end
                                         : words_skip(parser->words, "sign.time", *at, end);
    if (signs == 0 && g_str_has_suffix(word->word, "ed") && !g_str_has_suffix(word->word, "eed"))
        signs |= SIGN_PAST;
    return signs;
}

/* A force that the part only waits for is no target. */
static Part
read_part(Parser *parser, const Token *at, const Token *end, Remark *targets)
{
    Part part = {.parser = parser,
                 .at = words_skip(parser->words, "chat.interjection", at, end),
                 .end = end};
    guint length = 0;
    part.opening = words_which(parser->words, "opening", at, end, &length);
    if (part.opening == NULL)
        part.opening = words_which(parser->words, "opening", part.at, end, &length);
    const Token *awaited = find(&part, "chat.awaiting");
    const Token *verb = words_skip(parser->words, "chat.adverb", part.at, end);
    gboolean has_subject = part.opening != NULL || match_force(parser, part.at, end).length > 0 ||
                           places_match(parser->places, part.at, end) > 0 || verb > part.at ||
                           words_match(parser->words, "sign.past", verb, end) > 0;
    while (at < end) {
        gboolean perfect = at >= part.at && words_match(parser->words, "chat.adverb", at, end) > 0;
        unsigned signs =
            read_signs(parser, &at, end, awaited == NULL || at < awaited ? targets : NULL);
        if ((signs & SIGN_PAST) && !(part.signs & SIGN_PRESENT))
            part.past = has_subject;
        part.signs |= perfect && words_match(parser->words, "sign.past", at, end) > 0
                          ? signs & ~SIGN_PRESENT
                          : signs;
    }
    return part;
}

static const Token *
clause_end(const Parser *parser, const Token *at, const Token *end)
{
    const Token *pause = span_until(at, end, MARKS_PAUSE);
    const Token *turn = words_find(parser->words, "chat.turning", at + 1, pause);
    return turn != NULL ? turn : pause;
}

/* "On to Berlin!", "Give them hell!" */
static gboolean
is_cheer(const Part *part)
{
    return part->at < part->end && *part->end[-1].end == '!' && !(part->signs & SIGNS_LIMIT) &&
           (opens(part, "chat.cheering") ||
            !(opens(part, "chat.preposition") || (part->signs & (SIGN_NAME | SIGN_KIND)) ||
              ((part->signs & SIGN_POINTER) && part->opening == NULL)));
}

/* TRUE if it could be a person's name and title. */
static gboolean
is_signature(const Part *part)
{
    const Token *at = part->at, *end = part->end;
    gboolean titled = find(part, "letter.title") != NULL || find(part, "letter.post") != NULL;
    if (end - at > LABEL_WORDS || (part->signs & SIGNS_LIMIT) ||
        parser_finds_verb(part->parser, at, end) ||
        (!titled && ((part->signs & SIGN_NAME) ||
                     (end - at == 1 && at->word[1] != '\0' && (end->marks & MARK_STOP)))))
        return FALSE;
    for (; at < end; at++) {
        if (!g_unichar_isupper(g_utf8_get_char(at->start)) && !token_is(at, "of|the|de|von|van") &&
            !(titled && (at->numeral != NUMERAL_NONE ||
                         words_match(part->parser->words, "letter", at, end) > 0)))
            return FALSE;
    }
    return TRUE;
}

/* TRUE for a heading that only says whose or what kind the orders are. */
static gboolean
is_label(Parser *parser, const Token *at, const Token *end)
{
    while (at < end) {
        guint lengths[] = {words_match_verb(parser->words, "chat.label", at, end, FORM_PLAIN),
                           match_force(parser, at, end).length,
                           token_is_hex(at) ? 0 : places_match(parser->places, at, end),
                           token_is_military(at) || (at->numeral != NUMERAL_NONE && at + 1 < end &&
                                                     token_is_military(at + 1))};
        guint length = 0;
        for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
            length = MAX(length, lengths[i]);
        if (length == 0)
            return FALSE;
        at += length;
    }
    return TRUE;
}

/* TRUE if its first word makes it a rider on something else: "if ...", "not ...", "at ...". */
static gboolean
is_rider(const Part *part, const char *class)
{
    guint length = 0;
    const char *key = words_which(part->parser->words, "sign", part->at, part->end, &length);
    return opens(part, class) && g_strcmp0(key, "chat") != 0 && g_strcmp0(key, "urging") != 0;
}

/* A clause that gives a reason, or tells of the enemy, the past or the writer's life, may hold
 * words that would otherwise limit an order. Returns the signs that still count. */
static unsigned
signs_that_limit(const Part *part, gboolean asked)
{
    unsigned signs = part->signs;
    gboolean of_orders = (signs & (SIGN_KIND | SIGN_ORDINAL)) != 0;
    gboolean points = (signs & SIGN_POINTER) &&
                      (!(signs & SIGN_EVERYDAY) || ((signs & SIGN_TIME) && (signs & SIGN_PRESENT)));
    gboolean of_life = (signs & (SIGN_CHAT | SIGN_EVERYDAY)) || asked;
    if (asked ? find(part, "opening.aside") != NULL && !points
              : opens_as(part, "aside") && !(signs & SIGN_GAME) && !(points && (signs & SIGN_TIME)))
        return SIGN_STRICT | SIGN_PRIOR;
    if (opens_as(part, "enemy") && !of_orders)
        return SIGN_PRIOR |
               (signs & (SIGN_WISH | SIGN_LIMIT) ? SIGN_CONDITION | SIGN_RETRACTION : 0);
    if (opens_as(part, "purpose"))
        return SIGNS_DELAY & ~SIGN_CONDITION;
    if (opens_as(part, "wish") && (signs & (SIGN_GAME | SIGN_URGING | SIGN_DEADLINE)))
        return SIGNS_LIMIT & ~SIGN_LIMIT;
    if (part->past && !(signs & SIGN_WISH) && !of_orders && !points) {
        const Token *strict = find(part, "sign.strict");
        gboolean merely =
            strict != NULL && token_is(strict, "only") &&
            words_find(part->parser->words, "sign.strict", strict + 1, part->end) == NULL;
        return SIGN_RETRACTION | (merely ? 0 : SIGN_STRICT);
    }
    if (of_life && !(signs & (SIGN_GAME | SIGN_WISH)) && !points &&
        (part->opening != NULL || (signs & SIGN_CHAT) || asked))
        return SIGN_RETRACTION | SIGN_STRICT;
    return SIGNS_LIMIT & ~(signs & SIGN_URGING ? SIGN_LIMIT : 0);
}

/* TRUE for what only greets, cheers, signs or titles. "Quickly, by way of Vire" does more. */
static gboolean
is_pleasantry(const Part *part, gboolean tells)
{
    unsigned signs = part->signs;
    if (signs & SIGN_KIND)
        return tells && (signs & SIGN_URGING);
    gboolean directs =
        !tells && (signs & (SIGN_NAME | SIGN_VERB)) && !opens(part, "sign.chat") &&
        part->at + words_match(part->parser->words, "sign.urging", part->at, part->end) < part->end;
    return part->at == part->end || is_signature(part) || (is_cheer(part) && !directs) ||
           ((signs & (SIGN_CHAT | SIGN_URGING)) && !directs) ||
           (span_find(part->at, part->end, "orders") != NULL &&
            is_label(part->parser, part->at, part->end));
}

static RemarkKind
weigh_clause(const Part *part, gboolean asked, gboolean after_orders)
{
    unsigned signs = part->signs;
    gboolean own_mind = opens_as(part, "writer") || opens_as(part, "wish");
    gboolean framed =
        part->opening != NULL && !opens_as(part, "subject") && !opens_as(part, "writer");
    gboolean tells = part->opening != NULL || part->past ||
                     ((signs & SIGN_PRESENT) && !opens(part, "sign.present"));
    if ((signs & signs_that_limit(part, asked)) ||
        (!framed && (is_rider(part, "sign.condition") || is_rider(part, "sign.negation") ||
                     token_is(part->at, "or"))) ||
        (asked && after_orders && (signs & SIGN_POINTER) && !(signs & (SIGN_CHAT | SIGN_EVERYDAY))))
        return REMARK_QUALIFIES;
    if (asked || is_pleasantry(part, tells) ||
        (framed && (!own_mind || (signs & (SIGN_GAME | SIGN_DEADLINE)))))
        return REMARK_HARMLESS;
    if (is_rider(part, "chat.preposition") && !(signs & SIGN_EVERYDAY))
        return REMARK_QUALIFIES;

    /* What is left may say what is to become of an order, in words that are in no list. */
    gboolean evident = (signs & (SIGN_EVERYDAY | SIGN_REPORT)) != 0;
    gboolean explains = opens(part, "sign.pointer") && (signs & SIGN_GAME) &&
                        !(signs & SIGN_PRESENT) &&
                        g_str_has_suffix(part->at[1].word, "s"); /* "That frees the armour" */
    gboolean of_order =
        (signs & (SIGN_KIND | SIGN_ORDINAL)) ||
        ((signs & SIGN_POINTER) && !evident && !token_is(part->at, "they|he") && !explains);
    if (of_order && (!part->past || (signs & SIGN_WISH)))
        return after_orders ? REMARK_QUALIFIES : REMARK_UNCLEAR;
    if (!tells)
        return (signs & SIGN_EVERYDAY) && !(signs & SIGN_GAME) ? REMARK_HARMLESS : REMARK_UNCLEAR;
    return (own_mind || (signs & SIGN_WISH)) && after_orders && !evident && !(signs & SIGN_NAME)
               ? REMARK_UNCLEAR
               : REMARK_HARMLESS;
}

/* Notes a clause that forbids fighting, giving way or stopping, at one place or at any. */
static gboolean
read_prohibition(const Part *part, Remark *remark)
{
    Parser *parser = part->parser;
    const Token *at = find(part, "sign.negation");
    /* "We attack tomorrow" is as much as to say "not today". */
    if (at == NULL && (part->signs & SIGN_TIME) && !(part->signs & (SIGN_POINTER | SIGN_KIND)) &&
        remark->forces->len == 0 && span_find(part->at, part->end, "i|we") != NULL)
        at = find(part, "forbidden.fighting");
    if (at == NULL || remark->forbidden != NULL ||
        (part->signs & (SIGN_RETRACTION | SIGN_PRIOR | SIGN_ORDINAL)))
        return FALSE;
    at = words_skip(parser->words, "sign.negation", at, part->end);
    if (words_find(parser->words, "sign.negation", at, part->end) != NULL)
        return FALSE;
    at = span_skip(at, part->end, "to|be|get|a|an|any|yet");
    static const char *const kinds[] = {"forbidden.fighting", "forbidden.yielding",
                                        "forbidden.stopping"};
    const char *kind = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (words_match_verb(parser->words, kinds[i], at, part->end, FORMS_ALL) > 0)
            kind = kinds[i];
    }
    Hex place = HEX_NONE;
    for (; at < part->end && words_match(parser->words, "chat.awaiting", at, part->end) == 0;
         at++) {
        const Token *after = at + places_match(parser->places, at, part->end);
        if (after == at)
            continue;
        if (place != HEX_NONE)
            return FALSE;
        place = places_read(parser->places, at, after, after, NULL, NULL).hex;
        at = after - 1;
    }
    /* "Do not take the coast road" forbids no attack. */
    if (kind == NULL || (place == HEX_NONE && span_find(part->at, at, "take|secure|push") != NULL))
        return FALSE;
    remark->forbidden = kind;
    remark->place = place;
    return TRUE;
}

gboolean
remark_forbids(Parser *parser, const Remark *remark, const Order *order)
{
    const Board *board = parser->view->board;
    g_autofree char *said = order_describe(order, board);
    g_autoptr(Tokens) words = tokens_new(said);
    parser->effort += (guint64)(words->end - words->first);
    gboolean alike = words_find(parser->words, remark->forbidden, words->first, words->end) != NULL;
    if (remark->place == HEX_NONE)
        return alike;
    /* To march into a place may be to attack it. */
    return strstr(said, hex_name(board->grid, remark->place).text) != NULL
               ? alike || g_str_has_suffix(remark->forbidden, "fighting")
               : alike && g_str_has_suffix(remark->forbidden, "yielding");
}

/* Judges a span by the worst of its clauses. Sets *whole to the signs of them all, and the opening
 * and tense of the first. `background`: its heading says that it only informs. */
static RemarkKind
judge(Parser *parser, const Token *first, const Token *end, const Statement *statement,
      gboolean after_orders, Remark *remark, Part *whole)
{
    RemarkKind worst = REMARK_HARMLESS;
    gboolean unclear = FALSE;
    *whole = (Part){.parser = parser, .at = first, .end = end};
    for (const Token *at = first, *stop; at < end; at = stop) {
        stop = clause_end(parser, at, end);
        Part part = read_part(parser, at, stop, remark);
        if (statement->background && !opens_as(&part, "enemy"))
            part.opening = "purpose";
        RemarkKind kind = weigh_clause(&part, (end->marks & MARK_QUESTION) != 0, after_orders);
        if (kind == REMARK_QUALIFIES && remark != NULL && read_prohibition(&part, remark))
            kind = REMARK_FORBIDS;
        if (kind == REMARK_UNCLEAR && stop - at == 1 && at->numeral == NUMERAL_NONE &&
            (whole->signs & (SIGN_CHAT | SIGN_URGING)) && match_force(parser, at, stop).length > 0)
            kind = REMARK_HARMLESS; /* "Good luck, Reille" */
        /* A few unknown words beside chat are more of it: "Tom - sorry, busy week". */
        gboolean faint = kind == REMARK_UNCLEAR && !(part.signs & (SIGN_GAME | SIGN_POINTER));
        unclear = unclear || faint;
        worst = faint ? worst : MAX(worst, kind);
        whole->signs |= part.signs;
        if (whole->opening == NULL && (at == first || !whole->past)) {
            whole->opening = part.opening;
            whole->past = part.past;
        }
    }
    return unclear && !(whole->signs & (SIGN_CHAT | SIGN_EVERYDAY)) ? MAX(worst, REMARK_UNCLEAR)
                                                                    : worst;
}

/* TRUE if the span opens as an order does, and says who is to carry it out. */
static gboolean
opens_order(Parser *parser, const Token *at, const Token *end, gboolean headed)
{
    at = words_skip(parser->words, "chat.ordering", at, end);
    guint name = match_force(parser, at, end).length, phrase = 0;
    if (subjects_open(parser, at, end) || words_match(parser->words, "chat.everyone", at, end) > 0)
        return at + name < end && (!token_is_small_word(at) || (name > 0 && !token_is_count(at)));
    const Verb *verb = verb_at(parser, at, end, &phrase);
    if (parser_match_verb(parser, at, end) == 0 ||
        words_match(parser->words, "sign.strict", at, end) > 0)
        return FALSE;
    const Token *object = at + MAX(phrase, 1);
    if (words_match(parser->words, "doubtful", object, end) > 0 &&
        (verb == NULL || verb->subject == SUBJECT_FORCE))
        return FALSE;
    const Token *agent = words_find(parser->words, "chat.agent", object, end);
    return (verb != NULL && (verb->subject != SUBJECT_FORCE || headed)) ||
           (words_match(parser->words, "sign.exclusion", at, end) == 0 &&
            subjects_open(parser, span_skip(object, end, "the|my"), end)) ||
           (agent != NULL && agent > object && !token_is(agent - 1, "only|together|along") &&
            subjects_open(parser, span_skip(agent + 1, end, "the|my"), end));
}

/* TRUE also for "If it is clear, bomb Vire", whose condition has its own order to govern. */
static gboolean
is_own_order(const Part *whole, const Statement *statement)
{
    Parser *parser = whole->parser;
    const Token *at = whole->at, *end = whole->end;
    if (statement->sense == SENSE_DIRECTIVE)
        return !(whole->signs & SIGN_RETRACTION) || (whole->signs & SIGN_NAME) ||
               end[-1].numeral != NUMERAL_NONE || token_is_military(end - 1);
    if ((whole->signs & (SIGN_PRIOR | SIGN_RETRACTION)) && !statement_is_form(parser, statement))
        return FALSE;
    if (opens_order(parser, at, end, FALSE))
        return TRUE;
    if (token_is(at, "but|or|only|except|not|no"))
        return FALSE;
    while ((at = clause_end(parser, at, end)) < end) {
        const Token *start = words_skip(parser->words, "chat.sequel", at, end);
        if (opens_order(parser, start, end, FALSE) &&
            (parser_finds_verb(parser, start, end) || span_find(start, end, "to") != NULL))
            return TRUE;
    }
    return FALSE;
}

/* TRUE if a heading may limit the orders below it. Any may, unless it is plainly a label or chat.
 */
static gboolean
governs(Parser *parser, const Statement *statement, const Token *at, const Token *end)
{
    const Token *last = at;
    for (const Token *next; (next = clause_end(parser, last, end)) < end;)
        last = next;
    Part whole;
    if (is_label(parser, last, end))
        return judge(parser, at, last, statement, FALSE, NULL, &whole) != REMARK_HARMLESS &&
               !is_label(parser, at, last);
    return judge(parser, at, end, statement, FALSE, NULL, &whole) != REMARK_HARMLESS ||
           !(whole.signs & (SIGN_CHAT | SIGN_URGING)) || prose_hedges(last, end);
}

static gboolean
is_heading(const Part *whole, const Statement *statement, const Statement *next, RemarkKind kind)
{
    Parser *parser = whole->parser;
    const Token *at = whole->at, *end = whole->end;
    if (end->marks & MARK_COLON)
        return governs(parser, statement, at, end);
    const Token *colon = span_until(at, end, MARK_COLON);
    if (colon < end && colon - at <= LABEL_WORDS && !statement_is_form(parser, statement) &&
        opens_order(parser, colon, end, FALSE))
        return governs(parser, statement, at, colon);
    gboolean announces = find(whole, "chat.listing") != NULL;
    if (!announces && (!next->position.bullet || statement->position.bullet))
        return FALSE;
    if (kind == REMARK_HARMLESS)
        return opens_as(whole, "musing") || (statement->reason == PROSE_QUESTION &&
                                             (announces || (whole->signs & SIGN_POINTER)));
    return kind != REMARK_RETRACTS && kind != REMARK_CONTINUES &&
           (kind > REMARK_FORBIDS || statement->reason == PROSE_CONDITION);
}

/* "No, wait.", "But not the tanks.", "Unless it rains." */
static gboolean
looks_back(const Part *whole, gboolean leads)
{
    const Token *at = whole->at, *end = whole->end;
    if (find(whole, "chat.listing") != NULL ||
        (leads && token_is(at, "not|unless|until|till|except")))
        return FALSE;
    const Token *rest = words_skip(whole->parser->words, "chat.interjection", at, end);
    rest = words_skip(whole->parser->words, "sign.negation", rest, end);
    return (whole->signs & SIGN_RETRACTION) || span_skip(rest, end, "wait") == end ||
           span_match(at, end, "but|or|otherwise|unless|until|till|except") > 0;
}

/* Says which orders a remark may mean. In "only the attack" or "the attack goes first" it names one
 * in order to limit the others. */
static void
read_reach(Remark *remark, const Part *whole)
{
    unsigned signs = whole->signs;
    gboolean others = find(whole, "chat.others") != NULL ||
                      (find(whole, "chat.only") != NULL && !(signs & SIGN_CONDITION));
    remark->cancels = (signs & SIGN_RETRACTION) != 0;
    remark->points = find(whole, "sign.pointer") != NULL;
    remark->far =
        (signs & SIGN_ORDINAL) || remark->kinds->len > 0 || opens(whole, "chat.postscript");
    remark->narrow =
        !others && !remark->points && !(signs & (SIGN_ORDINAL | SIGN_PLURAL | SIGN_PRIOR));
    remark->excludes = remark->restricts && (signs & SIGNS_EXCLUDE);
    remark->plural =
        remark->restricts && remark->kind != REMARK_ORDER &&
        (find(whole, "sign.plural") != NULL ||
         span_find(whole->at, whole->end, "these|those|none|nothing|nobody|no one") != NULL);
}

/* TRUE if it opens with a force or a place, and only says how that stands or what it did. */
static gboolean
tells_of_force(const Part *whole)
{
    Parser *parser = whole->parser;
    const Token *name = words_skip(parser->words, "chat.titling", whole->at, whole->end);
    const Token *verb = name + MAX(match_force(parser, name, whole->end).length,
                                   places_match(parser->places, name, whole->end));
    return whole->past ||
           (words_match(parser->words, "chat.state", verb, whole->end) > 0 &&
            words_match(parser->words, "chat.bidding", verb, whole->end) == 0 &&
            !parser_finds_verb(parser, verb + 1, whole->end) &&
            !g_str_has_suffix(verb[1].word, "ing") && span_find(verb, whole->end, "to") == NULL);
}

/* TRUE if it says what some troops are to do, though it names none that is known: "The guns will
 * cover the bridge." */
static gboolean
instructs(const Part *whole)
{
    if (whole->past || (whole->signs & (SIGN_CHAT | SIGN_URGING | SIGN_EVERYDAY | SIGN_REPORT)) ||
        (whole->opening != NULL && !opens_as(whole, "subject")))
        return FALSE;
    return (whole->signs & SIGN_VERB) ||
           ((whole->signs & SIGN_GAME) && find(whole, "chat.duty") != NULL);
}

/* TRUE if one of the writer's forces has a verb of ordering and a place after it. */
static gboolean
may_order(const Part *whole)
{
    Parser *parser = whole->parser;
    int found = 0;
    for (const Token *at = whole->at; at < whole->end && found < 3 && !whole->past; at++) {
        found += found == 0 ? subjects_match(parser, at, whole->end) > 0 &&
                                  !token_is_small_word(at) && !token_is(at, "i")
                 : found == 1 ? words_match_verb(parser->lexicon->words, LEXICON_VERBS, at,
                                                 whole->end, FORM_PLAIN) > 0
                              : places_match(parser->places, at, whole->end) > 0;
    }
    return found == 3;
}

Remark
remark_read(Parser *parser, const Statement *statement, const Statement *next,
            gboolean after_orders)
{
    const Token *at = statement->tokens->first;
    const Token *end = statement->tokens->end;
    Remark remark = {.forces = g_ptr_array_new(), .kinds = g_ptr_array_new(), .place = HEX_NONE};
    gboolean asked = (end->marks & MARK_QUESTION) != 0;
    gboolean titles = next != NULL && statement->position.first && !asked;
    if (titles && is_label(parser, at, end)) {
        remark.noted = TRUE;
        return remark;
    }
    gboolean leads = titles && statement->position.leads &&
                     next->position.paragraph == statement->position.paragraph;
    Part whole;
    RemarkKind kind = judge(parser, at, end, statement, after_orders, &remark, &whole);
    unsigned signs = whole.signs;
    gboolean muses = opens_as(&whole, "musing") && (signs & SIGN_NAME) &&
                     !(signs & (SIGN_POINTER | SIGN_KIND | SIGN_PRIOR | SIGNS_EXCLUDE)) &&
                     remark.forces->len > 0;
    gboolean urges =
        (signs & SIGN_URGING) &&
        (!(signs & SIGN_NAME) || ((signs & SIGN_PRESENT) && !parser_finds_verb(parser, at, end) &&
                                  span_find(at, end, "to") == NULL));
    gboolean informs =
        muses ||
        (kind == REMARK_HARMLESS &&
         (statement->background || opens_as(&whole, "enemy") || opens_as(&whole, "purpose") ||
          (token_is(at, "they") && (signs & SIGN_PRESENT) && !(signs & (SIGN_VERB | SIGN_NAME)) &&
           span_find(at, end, "to") == NULL) ||
          opens_as(&whole, "aside") || tells_of_force(&whole) || urges));
    if (after_orders && kind != REMARK_FORBIDS && !informs && opens(&whole, "chat.hesitation") &&
        !(signs & (SIGN_CHAT | SIGN_URGING | SIGN_EVERYDAY)))
        kind = REMARK_QUALIFIES;
    remark.restricts = kind == REMARK_QUALIFIES && statement->sense != SENSE_DIRECTIVE;
    const Token *step = words_skip(parser->words, "chat.sequel", at, end);
    if (muses) {
        kind = REMARK_ORDER;
        remark.restricts = TRUE;
    } else if (kind == REMARK_FORBIDS || informs) {
        remark.restricts = FALSE;
    } else if (step > at && !token_is(step, "turn|day|week|time") && !(signs & SIGN_RETRACTION) &&
               (signs & SIGN_GAME || kind != REMARK_HARMLESS)) {
        kind = opens_order(parser, step, end, FALSE) ? REMARK_ORDER : REMARK_CONTINUES;
        remark.restricts = TRUE;
    } else if (kind == REMARK_HARMLESS && !asked && instructs(&whole)) {
        kind = opens(&whole, "chat.pronoun") ? REMARK_UNCLEAR : REMARK_ORDER;
    } else if (is_own_order(&whole, statement)) {
        kind = REMARK_ORDER;
    } else if (kind == REMARK_QUALIFIES && looks_back(&whole, leads)) {
        kind = REMARK_RETRACTS;
    } else if (leads && kind == REMARK_HARMLESS && !(end->marks & MARKS_PAUSE) &&
               whole.opening == NULL &&
               !(signs & (SIGN_CHAT | SIGN_URGING | SIGN_EVERYDAY | SIGN_PRESENT)) &&
               find(&whole, "letter.title") == NULL) {
        kind = REMARK_UNCLEAR; /* above the orders, it is no signature */
    }
    /* Talk above the orders has less reach than a rider below them. */
    if (kind == REMARK_QUALIFIES && !after_orders && whole.opening != NULL &&
        !(signs & ((SIGNS_DELAY & ~SIGN_CONDITION) | SIGN_POINTER | SIGN_PLURAL | SIGN_KIND)) &&
        find(&whole, "chat.listing") == NULL)
        kind = REMARK_UNCLEAR;
    /* A flourish ahead of the orders, with no word that points at them. */
    if (!after_orders && next != NULL && (end->marks & MARK_STOP) && !asked &&
        !(signs & (SIGN_POINTER | SIGN_PLURAL | SIGN_KIND | SIGN_VERB)) && end - at > 2 &&
        ((kind == REMARK_UNCLEAR && !(signs & SIGN_GAME)) ||
         (kind >= REMARK_UNCLEAR && *end[-1].end == '!' &&
          !(signs & (SIGN_RETRACTION | SIGN_NEGATION | SIGN_CONDITION | SIGN_TIME)) &&
          !opens(&whole, "sign.strict"))) &&
        !(signs & SIGN_NEGATION))
        kind = REMARK_HARMLESS;
    remark.kind = kind;
    remark.informs = informs || kind == REMARK_FORBIDS;
    read_reach(&remark, &whole);
    remark.heads = next != NULL && is_heading(&whole, statement, next, kind);
    remark.wishes =
        kind == REMARK_FORBIDS || (!informs && (signs & SIGN_GAME) && !(signs & SIGN_CHAT));
    remark.noted = (kind == REMARK_HARMLESS || kind == REMARK_FORBIDS || muses) &&
                   !(kind == REMARK_HARMLESS && !muses && !statement->background &&
                     !opens_as(&whole, "aside") && may_order(&whole)) &&
                   !remark.heads && !asked && find(&whole, "chat.request") == NULL &&
                   (informs || kind == REMARK_FORBIDS || remark.forces->len == 0 ||
                    !parser_finds_verb(parser, at, end));
    return remark;
}

void
remark_clear(Remark *remark)
{
    g_clear_pointer(&remark->forces, g_ptr_array_unref);
    g_clear_pointer(&remark->kinds, g_ptr_array_unref);
}
