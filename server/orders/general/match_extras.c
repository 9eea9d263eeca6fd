/* The words of a clause for which its verb has no parameter; see orders/general/matching.h. */
#include "engine/model/task_verbs.h"
#include "orders/general/matching.h"

enum {
    NEAR_ORIGIN = 2, /* hexes from a place at which troops may be said to set out from it */
};

/* The token after a place that only says where the subjects set out from; otherwise NULL. */
static const Token *
skip_origin(VerbMatch *match, const Token *at)
{
    Places *places = match->parser->places;
    const Token *after = at + places_match(places, at, match_limit(match, at));
    if (after == at || match->standpoint.force == NULL)
        return NULL;
    Hex hex = places_read(places, at, after, after, NULL, NULL).hex;
    guint near = 0, far = 0;
    EACH (const Entity, subject, hex != HEX_NONE ? match->standpoint.force : NULL) {
        g_autoptr(GPtrArray) units = board_units_under(subject);
        match->parser->effort += units->len;
        EACH (const Entity, unit, units) {
            gboolean there = unit->hex != HEX_NONE &&
                             hex_distance(unit->board->grid, unit->hex, hex) <= NEAR_ORIGIN;
            near += there;
            far += !there;
        }
    }
    /* "Withdraw from Vire" may be meant only for those who are there. */
    gboolean fits = near > 0 && (far == 0 || !match->standpoint.retires);
    return fits || (hex != HEX_NONE && hex == match->context.from) ? after : NULL;
}

const Token *
match_take_extra(VerbMatch *match, const Token *at)
{
    static const Param way = {.name = "way", .type = PARAM_PLACES};
    Clause *clause = match->clause;
    const Token *end = match_limit(match, at);
    guint origin = words_match_verb(match->parser->words, "word.origin", at, end, FORM_PLAIN);
    guint site = match_phrase(match, "word.site", at);
    guint via = match_phrase(match, "cue.via", at);
    /* "Ghent to Antwerp" */
    gboolean bare =
        match->context.tolerant && match->tried == 0 &&
        match_phrase(match, "cue.to", at + places_match(match->parser->places, at, end)) > 0;
    const Token *after = origin > 0 || bare ? skip_origin(match, at + origin) : NULL;
    if (after != NULL || clause->verb->subject != SUBJECT_FORCE || match->guess.at == NULL)
        return after;
    const Token *name =
        words_skip(match->parser->words, "word.article", at + token_is(at, "for"), end);
    if (match_verb_is(match, "word.waits") &&
        (token_is(at, "for") || (at > match->first && token_is(at - 1, "await|awaits"))) &&
        subjects_match(match->parser, name, end) > 0) {
        Stretch words = match_stretch(match, name);
        GError *fault = NULL;
        clause->awaited = subjects_read_one(match->parser, &words, &fault);
        match_record(match, fault, 1);
        return words_skip(match->parser->words, "word.comes_up", words.at, end);
    }
    const Token *value = at + match_phrase(match, "word.odds", at);
    guint odds =
        match->standpoint.attacks && value > at ? odds_match(value, end, &clause->odds) : 0;
    if (odds > 0)
        return words_skip(match->parser->words, "word.after_odds", value + odds, end);
    gboolean held = !token_is(at, "there") && at == match->guess.at + match->guess.phrase &&
                    match->goal == NULL && verb_has_word(clause->verb, "hold");
    gboolean along = via == 0 && match->goal != NULL && !match_is_open(match, match->goal) &&
                     match_phrase(match, "where.along", at) > 0;
    value = at + MAX(site, via);
    via += along;
    if ((value == at && !held && !along) || !match_value_starts(match, &way, value) ||
        match_may_be_time(match, &way, value, value))
        return NULL;
    if (via == 0 && (match->sent || match->guess.form == FORM_PARTICIPLE) &&
        clause->verb->implied && match_is_open(match, match->goal))
        return match_take_value(match, match->goal, value, TRUE);
    if (via == 0 && verb_first_param(clause->verb, PARAM_UNIT) != NULL &&
        g_strcmp0(clause->verb->slot, SLOT_MOVE) != 0)
        return NULL;
    if (via == 0 && match->goal != NULL &&
        (match->goal->required || !match_is_open(match, match->goal) || clause->verb->implied ||
         verb_has_word(clause->verb, "fall back")))
        return NULL;
    GError *error = NULL;
    after = argument_read_places(match->parser, &match->standpoint, match_stretch(match, value),
                                 match->route, clause->notes, &error);
    match_record(match, error, after - value);
    clause->guesses++;
    return after;
}

const Token *
match_take_manner(VerbMatch *match, const Token *at, guint longer_than)
{
    Clause *clause = match->clause;
    guint length =
        match_phrase(match, "word.no_manner", at) > 0 ? 0 : match_phrase(match, "manner", at);
    if (length > longer_than &&
        where_match(&match->standpoint, at, match_limit(match, at)) <= length) {
        if (match_phrase(match, "manner.peaceful", at) == length && match->standpoint.attacks)
            return NULL;
        notes_add_colour(clause->notes, at, at + length);
        clause->guesses += 2;
        return at + length;
    }
    length = match_phrase(match, "word.not_to", at);
    if (length > longer_than && match_before_verb(match, at) && match->context.tolerant &&
        match->guess.at == at + length) {
        clause->forbidden = TRUE;
        return at + length;
    }
    length = match_phrase(match, "word.prepared", at);
    if (length > longer_than && match_before_verb(match, at)) {
        clause->prepared = TRUE;
        return at + length;
    }
    return NULL;
}

const Token *
match_take_idle_words(VerbMatch *match, const Token *at)
{
    const Verb *verb = match->clause->verb;
    if (match->guess.at == NULL)
        return NULL;
    guint length = 0;
    const Words *words = match->parser->words;
    if (match_before_verb(match, at)) {
        /* "Keep the 82nd in reserve", "send VII Corps to take Vire" */
        const Token *name = words_skip(words, "word.article",
                                       at + match_phrase(match, "word.uses", at), match->guess.at);
        const Token *after = name + subjects_match(match->parser, name, match->guess.at);
        if (!match->named && name > at && after > name &&
            words_find(words, "join", after, match->guess.at) == NULL) {
            match->sent = TRUE;
            return name;
        }
        length = words_match_verb(words, "word.motion", at, match->guess.at, FORM_PLAIN);
        match->in_motion = match->in_motion || length > 0;
    } else if (match_phrase(match, "word.sent", at) > 0 && match_friend_meant(match) != NULL &&
               match_is_open(match, verb_first_param(verb, PARAM_UNIT))) {
        length = 1;
    } else if (verb_first_param(verb, PARAM_UNIT) != NULL && match->tried != 0 &&
               token_is_possessive(at - 1) && match_phrase(match, "word.deed", at) > 0) {
        length = match_phrase(match, "word.deed", at);
    } else if (verb_has_word(verb, "hold") || verb_has_word(verb, "dig in") ||
               verb_has_word(verb, "bombard") ||
               (match->context.target != HEX_NONE && match_phrase(match, "word.ground", at) > 0)) {
        length = match_phrase(match, "word.ground", at);
    } else if (verb->role == VERB_TASK || match->standpoint.attacks) {
        length = match_phrase(match,
                              verb == &task_verbs[TASK_SCREEN]  ? "word.screened"
                              : verb == &task_verbs[TASK_SCOUT] ? "word.scouted"
                                                                : "word.enemy",
                              at);
    }
    if (length == 0 && match->sent)
        length = match_phrase(match,
                              verb_has_word(verb, "follow") ? "word.beside" : "word.particle", at);
    if (length == 0 && at == match->guess.at + match->guess.phrase && match->may_borrow &&
        match->guess.subject_after) {
        length = match_phrase(match, "word.sent", at) * (match_verb_is(match, "word.sends") ||
                                                         verb->implied ||
                                                         verb_has_word(verb, "fall back"));
        match->sent = length > 0;
    }
    return length > 0 ? at + length : NULL;
}

const Token *
match_skip_bearings(VerbMatch *match, const Token *at)
{
    if (match->guess.at == NULL || match_before_verb(match, at))
        return NULL;
    if (at == match->guess.at + match->guess.phrase && match_verb_is(match, "word.leaves") &&
        places_match(match->parser->places, at, match->end) > 0) {
        const Token *after = skip_origin(match, at);
        return after != NULL ? after : match_take_strays(match, at);
    }
    const Token *foe = words_skip(match->parser->words, "word.article", at, match->end);
    guint unnamed = match_phrase(match, "word.foe", foe);
    if (unnamed > 0 && match->clause->verb->role == VERB_TASK &&
        (match->goal == NULL || !match->goal->required) &&
        where_match(&match->standpoint, at, match->end) <= foe + unnamed - at)
        return foe + unnamed;
    const Token *after = at + match_phrase(match, "compass", at);
    return after > at && match_phrase(match, "cue.via", after) > 0 ? after : NULL;
}
