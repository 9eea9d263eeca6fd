#include "orders/general/verb_match.h"

#include "common/error.h"
#include "engine/model/task_verbs.h"
#include "orders/general/arguments.h"
#include "orders/text/vocabulary.h"

enum {
    NEAR_ORIGIN = 2, /* hexes from a place at which troops may be said to set out from it */
};

/* The state of reading the span with one verb. */
typedef struct {
    Parser *parser;
    Clause *clause;
    const Token *first;
    const Token *end;
    VerbGuess guess;
    ClauseContext context;
    Standpoint standpoint;
    GArray *route;     /* of Where: the places on the way */
    const Param *goal; /* the verb's first place; may be NULL */
    gboolean named;    /* subjects were read, or were at fault */
    gboolean cued;
    gboolean counted;    /* a number was read, as in "detach 5 from" and "raise 5 for" a subject */
    gboolean may_borrow; /* the context has subjects */
    gboolean in_motion;  /* a word such as "advance" stands before the verb */
    gboolean sent;       /* the subjects are the verb's object */
    unsigned tried;      /* a bit for each parameter that was read, or was at fault */
} VerbMatch;

static gboolean
before_verb(const VerbMatch *match, const Token *at)
{
    return match->guess.at != NULL ? at < match->guess.at : match->tried == 0;
}

static const Token *
limit(const VerbMatch *match, const Token *at)
{
    return match->guess.at != NULL && at <= match->guess.at ? match->guess.at : match->end;
}

/* The length of a phrase of the class at `at`. */
static guint
phrase(const VerbMatch *match, const char *class, const Token *at)
{
    return words_match(match->parser->lexicon->words, class, at, limit(match, at));
}

static gboolean
verb_is(const VerbMatch *match, const char *class)
{
    return match->guess.at != NULL && words_match_verb(match->parser->words, class, match->guess.at,
                                                       match->end, FORMS_ALL) > 0;
}

static unsigned
bit(const VerbMatch *match, const Param *param)
{
    return 1U << (param - match->clause->verb->params);
}

static gboolean
is_open(const VerbMatch *match, const Param *param)
{
    return param != NULL && !(match->tried & bit(match, param));
}

static guint
cue_of(const VerbMatch *match, const Param *param, const Token *at)
{
    return phrase(match, match->guess.wording->cues[param - match->clause->verb->params], at);
}

static guint
filler_length(const VerbMatch *match, const Token *at)
{
    const Words *words = match->parser->lexicon->words;
    guint longest = phrase(match, match->parser->by_day ? "word.filler_by_day" : "word.filler", at);
    guint other = 0, third = 0;
    if (before_verb(match, at)) {
        other = phrase(match,
                       match->guess.form == FORM_ING          ? "word.before_ing"
                       : match->guess.form == FORM_PARTICIPLE ? "word.before_passive"
                                                              : "word.opener",
                       at);
        third = match->may_borrow && !match->named ? phrase(match, "word.pronoun", at) : 0;
    } else if (match->guess.at != NULL) {
        other = words_match_verb(words, match->guess.wording->own, at, match->end, FORM_PLAIN);
    }
    return MAX(longest, MAX(other, third));
}

/* The length of the longest cue at `at`: of the flags, or of the other parameters. */
static guint
cue_length(const VerbMatch *match, const Token *at, gboolean flags, const Param **which)
{
    guint longest = 0;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        guint length = (param->type == PARAM_FLAG) == flags && (flags || is_open(match, param))
                           ? cue_of(match, param, at)
                           : 0;
        if (length > longest) {
            longest = length;
            *which = param;
        }
    }
    return longest;
}

static guint
keyword_length(const VerbMatch *match, const Token *at)
{
    const Param *param = NULL;
    guint lengths[] = {filler_length(match, at), cue_length(match, at, TRUE, &param),
                       cue_length(match, at, FALSE, &param), phrase(match, "word.keyword", at)};
    return MAX(MAX(lengths[0], lengths[1]), MAX(lengths[2], lengths[3]));
}

/* The words from `at` up to the next that could start another part of the order. */
static Stretch
stretch(const VerbMatch *match, const Token *at)
{
    Stretch words = {at, at + 1, limit(match, at), match->context.heading};
    while (words.stop < words.end && !(words.stop->marks & MARKS_PAUSE) &&
           !token_is_hex(words.stop) && keyword_length(match, words.stop) == 0 &&
           (match->guess.at == NULL || at > match->guess.at ||
            phrase(match, "word.motion", words.stop) == 0))
        words.stop++;
    match->parser->effort += (guint64)(words.stop - at);
    return words;
}

/* Takes the error, if there is one. */
static void
record(VerbMatch *match, GError *error, ptrdiff_t unread)
{
    Clause *clause = match->clause;
    if (error == NULL)
        return;
    clause->faults++;
    clause->unread += (guint)unread;
    if (clause->fault == NULL)
        clause->fault = error;
    else
        g_error_free(error);
}

static json_t *
hex_value(const VerbMatch *match, Hex hex)
{
    return json_string(hex_name(match->parser->view->board->grid, hex).text);
}

/* Forces */

static const Token *
read_forces(VerbMatch *match, const Token *at, const GPtrArray *among, GPtrArray *forces)
{
    GError *error = NULL;
    Stretch words = stretch(match, at);
    words.heading = among;
    const Token *after = subjects_read(match->parser, words, forces, &error);
    record(match, error, 1);
    return after;
}

static const Token *
take_subjects(VerbMatch *match, const Token *at)
{
    match->named = TRUE;
    match->standpoint.force = match->clause->subjects;
    return read_forces(match, at, match->context.heading, match->clause->subjects);
}

static gboolean
looks_like_unit(Stretch words)
{
    gboolean numbered = words.at->numeral != NUMERAL_NONE && !token_is_hex(words.at);
    return numbered || token_is_military(words.stop - 1);
}

static gboolean
are_parts(const GPtrArray *parts, const GPtrArray *forces)
{
    EACH (const Entity, part, parts) {
        if (forces == NULL || forces->len == 0 || !command_includes(forces, part))
            return FALSE;
    }
    return parts->len > 0;
}

/* The subjects, where they are named at `at` or after a word such as "with". */
static const Token *
take_who(VerbMatch *match, const Token *at, gboolean here, guint keyword)
{
    const Token *end = limit(match, at);
    if (here && subjects_match(match->parser, at, end) > keyword) {
        match->sent = match->sent || !before_verb(match, at);
        return take_subjects(match, at);
    }
    /* Under a heading, "all units" and "the rest" are only that formation's. */
    guint everyone = match->context.heading != NULL
                         ? 0
                         : phrase(match, match->may_borrow ? "word.rest" : "word.everyone", at);
    if (here && (before_verb(match, at) || verb_is(match, "word.sends")) && everyone > 0 &&
        everyone >= keyword) {
        subjects_add_all(match->parser, match->clause->subjects);
        match->clause->sweeping = match->sent = TRUE;
        match->parser->effort += match->clause->subjects->len;
        match->named = match->clause->subjects->len > 0;
        match->standpoint.force = match->clause->subjects;
        return at + everyone;
    }
    const Token *agent = words_skip(match->parser->words, "word.article", at + 1, end);
    gboolean cued = phrase(match, "word.agent", at) > 0;
    gboolean by = match->guess.form == FORM_PARTICIPLE && token_is(at, "by");
    gboolean from = match->counted && token_is(at, match->may_borrow ? "from" : "from|for");
    if (agent < end && (cued || by || from) &&
        (subjects_match(match->parser, agent, end) > 0 ||
         (cued && keyword == 1 && looks_like_unit(stretch(match, agent))))) {

        return take_subjects(match, agent);
    }
    return NULL;
}

/* What is said of parts of the subjects: "less 5th Armored", "with 29th and 30th", "5th leading".
 */
static const Token *
take_parts(VerbMatch *match, const Token *at)
{
    Clause *clause = match->clause;
    const Words *words = match->parser->words;
    const Token *end = limit(match, at);
    guint ally = phrase(match, "word.ally", at);
    guint cue = MAX(ally, MAX(phrase(match, "word.agent", at), phrase(match, "word.led", at)));
    if (match->standpoint.force != NULL && phrase(match, "who.less", at) > 0) {
        GError *fault = NULL;
        const Token *after = subjects_read_less(match->parser, stretch(match, at),
                                                match->standpoint.force, clause->less, &fault);
        record(match, fault, 1);
        return after > at ? after : NULL;
    }
    const Token *name = words_skip(words, "word.article", at + cue, end);
    if (match->standpoint.force == NULL || subjects_match(match->parser, name, end) == 0)
        return NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    Stretch named = stretch(match, name);
    named.heading = match->standpoint.force;
    const Token *after = subjects_read(match->parser, named, parts, &error);
    gboolean inside = error == NULL && are_parts(parts, match->standpoint.force);
    /* "Ney is to bring II Corps to Gosselies" */
    const Entity *first = each_item(match->standpoint.force, 0);
    gboolean brings = cue == 0 && match->named && match->guess.at != NULL &&
                      at == match->guess.at + match->guess.phrase && clause->verb->implied;
    gboolean led = inside || (first != NULL && first->parent != NULL && parts->len > 0 &&
                              entity_is_under(parts->pdata[0], first->parent));
    gboolean ranked =
        words_take(words, "word.rank", &after, end) || phrase(match, "word.led", at) > 0;
    if ((inside && ranked) || (error == NULL && ally > 0)) {
        notes_add_colour(clause->notes, at, after);
    } else if (((inside && cue > 0) ||
                (error == NULL && brings && led && verb_is(match, "word.sends"))) &&
               !before_verb(match, at) && (after == end || keyword_length(match, after) > 0)) {

        g_ptr_array_set_size(clause->subjects, 0);
        g_ptr_array_extend(clause->subjects, parts, NULL, NULL);
        match->named = TRUE;
    } else {
        return NULL;
    }
    return after;
}

/* Values */

/* The first cue of another parameter after `at`, or the end. */
static const Token *
end_of_name(const VerbMatch *match, const Param *name, const Token *at)
{
    const Token *end = limit(match, at);
    const Param *other = NULL;
    for (at++; at < end; at++) {
        if ((cue_length(match, at, FALSE, &other) > 0 && other != name) ||
            ((at->marks & MARKS_BREAK) && phrase(match, "join", at) > 0))
            return at;
    }
    return end;
}

/* TRUE for the hex in "march at 0415" or "by 1445". Where the verb's own form has that word before
 * the place, as in "hold at 0905", it is a hex. */
static gboolean
may_be_time(const VerbMatch *match, const Param *param, const Token *at, const Token *after)
{
    int time = 0;
    if ((param->type != PARAM_PLACE && param->type != PARAM_PLACES) || at == match->first ||
        phrase(match, "word.before_time", at - 1) == 0 || time_match(at, match->end, &time) == 0 ||
        (param->type == PARAM_PLACE && after > at + 1) ||
        (at - match->first > 1 && token_is(at - 2, "enemy")) ||
        (match->guess.at != NULL && at == match->guess.at + match->guess.phrase &&
         !token_is(at - 1, "at")))
        return FALSE;
    g_autofree char *own = g_strdup_printf(" %s {%s}", at[-1].word, param->name);
    return strstr(match->clause->verb->form, own) == NULL &&
           !verb_has_word(match->clause->verb, "hold");
}

/* Keeps what a goal says besides its hex: the way there, or the other end of a line. */
static void
keep_goal(VerbMatch *match, Where where)
{
    Clause *clause = match->clause;
    clause->where = where;
    clause->guesses += where.kind == WHERE_FRIEND;
    clause->guesses += where.kind == WHERE_ROUTE && match->standpoint.attacks;
    if (verb_has_word(clause->verb, "hold the line") && where.count > 1) {
        clause->where.kind = WHERE_LINE;

        match->tried |= bit(match, verb_param(clause->verb, "to"));
    }
}

/* With `insist`, a value that cannot be read is a fault; without, it gives NULL. */
static const Token *
take_value(VerbMatch *match, const Param *param, const Token *at, gboolean insist)
{
    Clause *clause = match->clause;
    json_auto_t *value = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    Stretch words = stretch(match, at);
    if (param->is_name)
        words.end = end_of_name(match, param, at);
    Where where = {0};
    const Token *after = NULL;
    if (param->type == PARAM_PLACE) {
        where = where_read(&match->standpoint, at, words.stop, words.end, notes, &error);
        value = where.kind != WHERE_NONE ? hex_value(match, where.hex) : NULL;
        after = where.end;
    } else if (param->type == PARAM_PLACES) {
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Where));
        after =
            argument_read_places(match->parser, &match->standpoint, words, places, notes, &error);
        value = json_array();
        for (guint i = 0; i < places->len; i++)
            json_array_append_new(value, hex_value(match, g_array_index(places, Where, i).hex));
        if (error == NULL && g_str_equal(param->name, "via"))
            g_array_append_vals(match->route, places->data, places->len);
    } else {
        after = argument_read(match->parser, param, words, &value, &error);
    }
    if (where.kind == WHERE_FRIEND && match->standpoint.attacks)
        refuse(&error, "%s is on your own side. Name a place or an enemy.", where.entity->name);
    if (error != NULL && !insist)
        return NULL;
    if (may_be_time(match, param, at, after)) {
        g_autofree char *typed = span_text(at - 1, at + 1);
        g_clear_error(&error);
        refuse(&error,
               "\"%s\" could be a time or a hex. If you mean the hex, write \"hex\" before the "
               "number.",
               typed);
    }
    if (error == NULL)
        json_object_set(clause->args, param->name, value);
    /* One joins a formation for good, but a unit only on the ground. */
    if (error == NULL && param->type == PARAM_UNIT &&
        g_strcmp0(clause->verb->slot, SLOT_MOVE) != 0 && verb_is(match, "verb.reinforce"))
        clause->guesses +=
            board_find(match->parser->view->board, json_string_value(value))->kind == ENTITY_UNIT &&
            verb_param(clause->verb, "with") == NULL;
    if (error == NULL && param == match->goal)
        keep_goal(match, where);
    g_string_append(clause->notes, notes->str);
    record(match, g_steal_pointer(&error), after - at);
    match->tried |= bit(match, param);
    match->counted = match->counted || param->type == PARAM_NUMBER;
    clause->has_text = clause->has_text || (param->type == PARAM_TEXT && after == match->end);
    return span_skip(after, words.end, param->trailers);
}

static gboolean
value_starts(VerbMatch *match, const Param *param, const Token *at)
{
    return argument_starts(match->parser, &match->standpoint, param, at, limit(match, at));
}

/* Several parameters may share a cue, as in "at Vire" and "at 2:1"; the value decides. */
static const Token *
take_cued(VerbMatch *match, const Token *at, gboolean insist)
{
    const Param *chosen = NULL;
    const Token *end = limit(match, at);
    guint length = cue_length(match, at, FALSE, &chosen);
    const Token *value = at + length;
    if (length == 0 || value == end || (chosen->type == PARAM_TEXT && end != match->end))
        return NULL;
    if (chosen->type != PARAM_TEXT && !value_starts(match, chosen, value)) {
        const Token *bare = words_skip(match->parser->words, "word.article", value, end);
        value = bare < end ? bare : value;
    }
    /* "By rail" is no slip for a place, if he gives his names capitals. */
    if (chosen->type == PARAM_PLACES && g_ascii_islower(*value->start) && at > match->first &&
        g_ascii_isupper(*at[-1].start) && !token_is(at, "via"))
        insist = FALSE;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        if (is_open(match, param) && cue_of(match, param, at) == length &&
            value_starts(match, param, value)) {
            chosen = param;
            insist = TRUE;
            break;
        }
    }
    /* In "march to Vire and withdraw", the place is the march's. */
    gboolean on_the_way =
        verb_is(match, match->guess.form == FORM_ING ? "word.on_the_way" : "word.pushes");
    if (match->guess.at != NULL && before_verb(match, at) && chosen->type == PARAM_PLACE &&
        !on_the_way &&
        (match->in_motion || (match->named && !match->clause->verb->implied) ||
         (match->may_borrow && !match->named)))
        return NULL;
    const Token *after = take_value(match, chosen, value, insist);
    match->cued = match->cued || after != NULL;
    return after;
}

/* TRUE if the parameter's value may stand at `at` with no cue. */
static gboolean
needs_no_cue(VerbMatch *match, const Param *param, const Token *at)
{
    const Token *end = limit(match, at);
    if (match->guess.at == NULL) {
        gboolean headed =
            at == match->first
                ? match->context.subjects == match->context.heading && match->may_borrow
                : match->named && (at->marks & (MARK_COLON | MARK_DASH));
        const Token *after = at + where_match(&match->standpoint, at, end);
        return param == match->goal && subjects_match(match->parser, at, end) < after - at &&
               (headed || words_find(match->parser->words, "cue.to", at + 1, after) != NULL);
    }
    if (at < match->guess.at)
        return match->guess.form == FORM_PARTICIPLE && !match->guess.subject_after && param->direct;
    /* A dash stands for the cue in "Vire - Mortain". */
    if (param->direct ||
        (param->required && param->type == PARAM_PLACE && (at->marks & (MARK_DASH | MARK_HYPHEN))))
        return TRUE;
    if (param->type == PARAM_CHOICE)
        return span_match(at + span_match(at, end, param->choices), end, param->trailers) > 0;
    /* A place may bring its own preposition: "withdraw behind the Orne". */
    return param == match->goal && places_match(match->parser->places, at, end) == 0 &&
           subjects_match(match->parser, at, end) == 0 && value_starts(match, param, at);
}

/* A value with no cue: one that plainly stands there or, with `guess`, any that is wanted. */
static const Token *
take_direct(VerbMatch *match, const Token *at, gboolean guess)
{
    if (at > match->first && token_is(at - 1, "and"))
        return NULL;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        if (param->type == PARAM_FLAG || !is_open(match, param) || !needs_no_cue(match, param, at))
            continue;
        gboolean insist =
            !guess || (param->required && span_find(at, match->end, param->cues) == NULL);
        const Token *after = NULL;
        if (guess ? !before_verb(match, at) : value_starts(match, param, at))
            after = take_value(match, param, at, insist);
        match->cued = match->cued || after != NULL;
        if (after != NULL)
            return after;
    }
    return NULL;
}

/* TRUE if the next value with no cue is a text, of which even "the" is a part. */
static gboolean
awaits_text(const VerbMatch *match)
{
    const Param *param = match->clause->verb->params;
    while (param->name != NULL && (!param->direct || !is_open(match, param)))
        param++;
    return param->name != NULL && param->type == PARAM_TEXT;
}

/* The token after a place that only says where the subjects set out from; otherwise NULL. */
static const Token *
skip_origin(VerbMatch *match, const Token *at)
{
    Places *places = match->parser->places;
    const Token *after = at + places_match(places, at, limit(match, at));
    if (after == at || match->standpoint.force == NULL)
        return NULL;
    Hex hex = places_read(places, at, after, after, NULL, NULL).hex;
    EACH (const Entity, subject, hex != match->context.from ? match->standpoint.force : NULL) {
        g_autoptr(GPtrArray) units = board_units_under(subject);
        match->parser->effort += units->len;
        EACH (const Entity, unit, units) {
            if (hex == HEX_NONE || unit->hex == HEX_NONE ||
                hex_distance(unit->board->grid, unit->hex, hex) > NEAR_ORIGIN)
                return NULL;
        }
    }
    return hex != HEX_NONE ? after : NULL;
}

/* A place or odds for which the verb has no parameter, but a plan can provide. */
static const Token *
take_extra(VerbMatch *match, const Token *at)
{
    static const Param way = {.name = "way", .type = PARAM_PLACES};
    Clause *clause = match->clause;
    const Token *end = limit(match, at);
    guint origin = phrase(match, "word.origin", at);
    guint site = phrase(match, "word.site", at);
    guint via = phrase(match, "cue.via", at);
    const Token *after = origin > 0 ? skip_origin(match, at + origin) : NULL;
    if (after != NULL || clause->verb->subject != SUBJECT_FORCE || match->guess.at == NULL)
        return after;
    const Token *value = at + phrase(match, "word.odds", at);
    guint odds =
        match->standpoint.attacks && value > at ? odds_match(value, end, &clause->odds) : 0;
    if (odds > 0)
        return words_skip(match->parser->words, "word.after_odds", value + odds, end);
    gboolean held = at == match->guess.at + match->guess.phrase && match->goal == NULL &&
                    verb_has_word(clause->verb, "hold");
    value = at + MAX(site, via);
    if ((value == at && !held) || !value_starts(match, &way, value) ||
        may_be_time(match, &way, value, value))
        return NULL;
    if (via == 0 && (match->sent || match->guess.form == FORM_PARTICIPLE) &&
        clause->verb->implied && is_open(match, match->goal))
        return take_value(match, match->goal, value, TRUE);
    if (via == 0 && verb_first_param(clause->verb, PARAM_UNIT) != NULL &&
        g_strcmp0(clause->verb->slot, SLOT_MOVE) != 0)
        return NULL;
    if (via == 0 && match->goal != NULL &&
        (match->goal->required || clause->verb->implied ||
         verb_has_word(clause->verb, "fall back")))
        return NULL;
    GError *error = NULL;
    after = argument_read_places(match->parser, &match->standpoint, stretch(match, value),
                                 match->route, clause->notes, &error);
    record(match, error, after - value);
    clause->guesses++;
    return after;
}

/* Words that say how, or that name again what the verb already implies. */
static const Token *
take_manner(VerbMatch *match, const Token *at, guint longer_than)
{
    Clause *clause = match->clause;
    guint length = phrase(match, "manner", at);
    if (length > longer_than && where_match(&match->standpoint, at, limit(match, at)) <= length) {
        if (phrase(match, "manner.peaceful", at) == length && match->standpoint.attacks)
            return NULL;
        notes_add_colour(clause->notes, at, at + length);
        clause->guesses += 2;
        return at + length;
    }
    length = phrase(match, "word.prepared", at);
    if (length > longer_than && before_verb(match, at)) {
        clause->prepared = TRUE;
        return at + length;
    }
    return NULL;
}

static const Token *
take_idle_words(VerbMatch *match, const Token *at)
{
    const Verb *verb = match->clause->verb;
    if (match->guess.at == NULL)
        return NULL;
    guint length = 0;
    const Words *words = match->parser->words;
    if (before_verb(match, at)) {
        /* "Keep the 82nd in reserve", "send VII Corps to take Vire" */
        const Token *name =
            words_skip(words, "word.article", at + phrase(match, "word.uses", at), match->guess.at);
        const Token *after = name + subjects_match(match->parser, name, match->guess.at);
        if (!match->named && name > at && after > name &&
            words_find(words, "join", after, match->guess.at) == NULL) {
            match->sent = TRUE;
            return name;
        }
        length = words_match_verb(words, "word.motion", at, match->guess.at, FORM_PLAIN);
        match->in_motion = match->in_motion || length > 0;
    } else if (phrase(match, "word.sent", at) > 0 && match->named &&
               match->context.friend != NULL &&
               is_open(match, verb_first_param(verb, PARAM_UNIT))) {
        length = 1;
    } else if (verb_has_word(verb, "hold") || verb_has_word(verb, "dig in") ||
               (match->context.target != HEX_NONE && phrase(match, "word.ground", at) > 0)) {
        length = phrase(match, "word.ground", at);
    } else if (verb->role == VERB_TASK || match->standpoint.attacks) {
        length =
            phrase(match, verb == &task_verbs[TASK_SCREEN] ? "word.screened" : "word.enemy", at);
    }
    if (length == 0 && match->sent)
        length = phrase(match, "word.particle", at);
    if (length == 0 && at == match->guess.at + match->guess.phrase && match->may_borrow &&
        match->guess.subject_after) {
        length = phrase(match, "word.sent", at) * (verb_is(match, "word.sends") || verb->implied ||
                                                   verb_has_word(verb, "fall back"));
        match->sent = length > 0;
    }
    return length > 0 ? at + length : NULL;
}

static const Token *
take_strays(VerbMatch *match, const Token *at)
{
    const Token *after = stretch(match, at).stop;
    Clause *clause = match->clause;

    /* The whole phrase is quoted, though its small words may be known. */
    clause_add_strays(clause, at,
                      before_verb(match, at) ? after : span_until(at, match->end, MARKS_PAUSE));
    clause->faults++;
    clause->strays += (guint)(after - at);
    clause->unread += (guint)(after - at);
    return after;
}

/* Words after the verb that say where the troops start, or only which way they go. */
static const Token *
skip_bearings(VerbMatch *match, const Token *at)
{
    if (match->guess.at == NULL || before_verb(match, at))
        return NULL;
    if (at == match->guess.at + match->guess.phrase && verb_is(match, "word.leaves") &&
        places_match(match->parser->places, at, match->end) > 0) {
        const Token *after = skip_origin(match, at);
        return after != NULL ? after : take_strays(match, at);
    }
    const Token *after = at + phrase(match, "compass", at);
    return after > at && phrase(match, "cue.via", after) > 0 ? after : NULL;
}

/* Reads one part of the order, and returns the token after it. */
static const Token *
take_part(VerbMatch *match, const Token *at)
{
    const Token *end = limit(match, at);
    gboolean wanted = match->clause->verb->subject == SUBJECT_FORCE && !match->named;
    gboolean passive = match->guess.form == FORM_PARTICIPLE && !match->guess.subject_after;
    gboolean subject_here =
        wanted && !passive &&
        (before_verb(match, at) || (match->guess.subject_after && match->tried == 0));
    guint keyword = keyword_length(match, at);
    const Token *after = wanted ? take_who(match, at, subject_here, keyword) : NULL;
    after = after != NULL ? after : skip_bearings(match, at);
    if (after == NULL && match->named && !match->sent && verb_is(match, "word.sends") &&
        match->clause->verb->implied)
        after = take_parts(match, at);
    if (after != NULL)
        return after;

    const Param *flag = NULL;
    const Param *other = NULL;
    guint flag_length = cue_length(match, at, TRUE, &flag);
    guint plain = MAX(flag_length, filler_length(match, at));
    guint cue = cue_length(match, at, FALSE, &other);
    if (!awaits_text(match) && (cue == 0 || !value_starts(match, other, at + cue)))
        after = take_manner(match, at, MAX(plain, cue));
    if (after == NULL && cue > 0 && cue >= plain &&
        (other->type != PARAM_PLACE || odds_match(at + cue, end, &(int){0}) == 0 ||
         verb_first_param(match->clause->verb, PARAM_ODDS) != NULL))
        after = take_cued(match, at, plain == 0 || (match->guess.at == NULL && flag_length == 0));
    /* "There" says nothing where the force will be there anyway. */
    gboolean needed = match->context.last != match->context.from ||
                      (match->goal != NULL && match->goal->required);
    if (after == NULL &&
        (plain == 0 ||
         where_match(&match->standpoint, at, end) + (needed && token_is(at, "there")) > plain))
        after = take_direct(match, at, FALSE);
    if (after == NULL && flag_length == 0 && awaits_text(match))
        after = take_direct(match, at, TRUE);
    after = after != NULL || flag_length > 0 ? after : take_parts(match, at);
    after = after != NULL || flag_length > 0 ? after : take_extra(match, at);
    const Token *idle = after == NULL && flag_length == 0 ? take_idle_words(match, at) : NULL;
    if (after != NULL || (idle != NULL && idle > at + plain))
        return after != NULL ? after : idle;
    if (plain > 0) {
        match->clause->follows = match->clause->follows || phrase(match, "join.then", at) > 0;
        if (flag_length == plain)
            json_object_set_new(match->clause->args, flag->name, json_true());
        return at + plain;
    }
    if (subject_here && keyword == 0 &&
        (looks_like_unit(stretch(match, at)) ||
         (before_verb(match, at) &&
          words_skip(match->parser->words, "word.opener", stretch(match, at).stop, end) == end &&
          g_unichar_isupper(g_utf8_get_char(at->start)) >= (at > match->first))))
        return take_subjects(match, at);
    after = keyword == 0 ? take_direct(match, at, TRUE) : NULL;
    return after != NULL ? after : take_strays(match, at);
}

/* Supplies a required parameter from what went before. FALSE if nothing did. */
static gboolean
supply(VerbMatch *match, const Param *param)
{
    Clause *clause = match->clause;
    const Verb *verb = clause->verb;
    GArray *route = match->route;
    json_t *value = NULL;
    if (match->guess.at == NULL || match->context.partial)
        return FALSE;
    if (param->type == PARAM_UNIT && match->named && match->context.friend != NULL &&
        g_strcmp0(verb->slot, SLOT_MOVE) == 0) {
        value = json_string(match->context.friend->id);
    } else if (param == match->goal && verb->implied && route->len > 0) {
        clause->where = g_array_index(route, Where, route->len - 1);
        value = hex_value(match, clause->where.hex);
        g_array_set_size(route, route->len - 1);
    } else if (param == match->goal &&
               (match->standpoint.attacks || verb->role == VERB_TASK ||
                verb_is(match, "word.pushes")) &&
               match->context.target != HEX_NONE) {
        value = hex_value(match, match->context.target);
    } else if (param == match->goal && match->context.conditional &&
               verb_has_word(verb, "attack") && json_object_size(clause->args) == 0) {
        clause->verb = &task_verbs[TASK_PURSUE];
    } else {
        return FALSE;
    }
    if (value != NULL)
        json_object_set_new(clause->args, param->name, value);
    clause->guesses++;
    return TRUE;
}

/* Settles the points on the way, now that it is known where it leads. */
static void
settle_route(VerbMatch *match)
{
    Clause *clause = match->clause;
    json_t *points = clause->way;
    if (clause->where.kind == WHERE_ROUTE)
        g_array_append_val(match->route, clause->where);
    if (match->route->len > 0 && verb_param(clause->verb, "via") != NULL)
        json_object_set_new(clause->args, "via", points = json_array());
    else if (match->route->len == 0)
        json_object_del(clause->args, "via");
    for (guint i = 0; i < match->route->len; i++) {
        Hex hexes[WHERE_MAX_HEXES];
        guint count = where_waypoints(&match->standpoint, &g_array_index(match->route, Where, i),
                                      clause->where.hex, hexes);
        for (guint j = 0; j < count; j++)
            json_array_append_new(points, hex_value(match, hexes[j]));
    }
}

/* "I will ride with the Guard" is an order to his own headquarters, if he has one. */
static void
take_writer(VerbMatch *match)
{
    if (!token_is(match->first, "i") || match->guess.at == NULL ||
        !verb_is(match, "word.in_person") ||
        words_skip(match->parser->words, "word.future", match->first + 1, match->end) !=
            match->guess.at)
        return;
    g_autoptr(Tokens) self = tokens_new("myself");
    subjects_read(match->parser, (Stretch){self->first, self->end, self->end, NULL},
                  match->clause->subjects, NULL);
    match->named = match->clause->subjects->len > 0;
}

static void
require_parts(VerbMatch *match)
{
    static const char *const missing[] = {
        [PARAM_PLACE] = "a place",   [PARAM_PLACES] = "a place",  [PARAM_UNIT] = "a second unit",
        [PARAM_FLAG] = "a word",     [PARAM_NUMBER] = "a number", [PARAM_ODDS] = "the odds",
        [PARAM_CHOICE] = "a choice", [PARAM_TEXT] = "its text",   [PARAM_TIME] = "a time"};
    Clause *clause = match->clause;
    const char *lack = NULL;
    if (clause->verb->subject == SUBJECT_FORCE && !match->named)
        take_writer(match);
    /* "Take" with no force after it is a march only by a road. */
    if (clause->verb->implied && !clause->own && !match->guess.subject_after &&
        match->guess.form != FORM_PARTICIPLE && match->guess.phrase == 1 &&
        verb_is(match, "word.takes_road") && clause->where.kind != WHERE_ROUTE &&
        match->route->len == 0)
        lack = "a road";
    if (clause->verb->subject == SUBJECT_FORCE && !match->named) {
        clause->inherited = match->may_borrow;
        if (clause->inherited)
            g_ptr_array_extend(clause->subjects, (GPtrArray *)match->context.subjects, NULL, NULL);
        else
            lack = "the unit that is to carry it out";
    }
    clause->guesses += clause->verb->subject != SUBJECT_FORCE && match->may_borrow && !clause->own;
    for (const Param *param = clause->verb->params; param->name != NULL && lack == NULL; param++) {
        if (param->required && param->type != PARAM_FLAG &&
            !(match->tried & (1U << (param - match->guess.wording->verb->params))) &&
            !supply(match, param))
            lack = missing[param->type];
    }
    if (lack == NULL || match->context.partial)
        return;
    g_autofree char *pattern = verb_pattern(clause->verb);
    GError *error = NULL;
    refuse(&error, "This order lacks %s. Write \"%s\".", lack, pattern);
    record(match, error, 0);
}

Clause *
verb_match_read(Parser *parser, const Token *at, const Token *end, VerbGuess guess,
                ClauseContext context)
{
    const Verb *verb = guess.wording->verb;
    Clause *clause = clause_new(verb);
    gboolean may_borrow = context.subjects != NULL && context.subjects->len > 0;
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Where));
    VerbMatch match = {
        .parser = parser,
        .clause = clause,
        .first = at,
        .end = end,
        .guess = guess,
        .context = context,
        .standpoint = {.view = parser->view,
                       .names = parser->names,
                       .places = parser->places,
                       .force = may_borrow ? context.subjects : NULL,
                       .from = context.from,
                       .last = context.last,
                       .stands = verb_has_word(verb, "hold") || verb == &task_verbs[TASK_BLOCK] ||
                                 verb == &task_verbs[TASK_SCREEN],
                       .attacks = verb_has_word(verb, "attack") || verb_has_word(verb, "capture") ||
                                  verb == &task_verbs[TASK_PURSUE]},
        .goal = verb_first_param(verb, PARAM_PLACE),
        .route = route,
        .may_borrow = may_borrow};
    clause->phrase = guess.phrase;
    clause->own = guess.own;
    match.standpoint.retires = verb_is(&match, "word.retires");
    match.standpoint.crosses = verb_is(&match, "word.crosses");
    clause->stops = verb_is(&match, "word.stops");
    clause->alongside = guess.form == FORM_ING && guess.at == at;
    while (at < end) {
        parser->effort++;
        gboolean named = match.named;
        at = at == guess.at ? at + guess.phrase : take_part(&match, at);
        match.standpoint.from = match.named && !named ? HEX_NONE : match.standpoint.from;
    }
    require_parts(&match);
    settle_route(&match);
    if (guess.phrase == 0 && !match.cued)
        g_clear_pointer(&clause, clause_free);
    return clause;
}
