/* The forces that a clause names; see orders/general/matching.h. */
#include "orders/general/groups.h"
#include "orders/general/matching.h"
#include "orders/text/vocabulary.h"

static const Token *
read_forces(VerbMatch *match, const Token *at, const GPtrArray *among, GPtrArray *forces)
{
    GError *error = NULL;
    Stretch words = match_stretch(match, at);
    words.heading = among;
    /* In "79th could" the second word is no part of an unknown name. */
    const Token *next = at + subjects_match(match->parser, at, words.end);
    if (next > at && next < words.stop && g_ascii_islower(*next->start) && !token_is_military(next))
        words.stop = next;
    const Token *after = subjects_read(match->parser, words, forces, &error);
    match_record(match, error, 1);
    return after;
}

const Token *
match_take_subjects(VerbMatch *match, const Token *at)
{
    match->named = TRUE;
    match->clause->sweeping = match_phrase(match, "who.rest", at) > 0;
    match->standpoint.force = match->clause->subjects;
    return read_forces(match, at, match->context.heading, match->clause->subjects);
}

gboolean
match_looks_like_unit(Stretch words)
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

const Token *
match_take_who(VerbMatch *match, const Token *at, gboolean here, guint keyword)
{
    const Token *end = match_limit(match, at);
    /* In "attack the panzers" they are the enemy's. */
    here = here && (match_before_verb(match, at) || !match->standpoint.attacks ||
                    groups_match(match->parser, at, end) == 0);
    const Token *name = at + (here ? match_phrase(match, "word.article", at) : 0);
    if (name > at && subjects_match(match->parser, at, end) == 0 &&
        subjects_match(match->parser, name, end) > 0)
        return name;
    /* In "I and II Corps" the first word is no pronoun. */
    guint rival = token_is(at, "i") && subjects_match(match->parser, at, end) > 0 ? 0 : keyword;
    if (here && subjects_match(match->parser, at, end) > rival) {
        match->sent = match->sent || !match_before_verb(match, at);
        return match_take_subjects(match, at);
    }
    /* Under a heading, "all units" and "the rest" are only that formation's. */
    guint everyone =
        match->context.heading != NULL
            ? 0
            : match_phrase(match, match->may_borrow ? "word.rest" : "word.everyone", at);
    if (here && (match_before_verb(match, at) || match_verb_is(match, "word.sends")) &&
        everyone > 0 && everyone >= keyword) {
        subjects_add_all(match->parser, match->clause->subjects);
        match->clause->sweeping = match->sent = TRUE;
        match->parser->effort += match->clause->subjects->len;
        match->named = match->clause->subjects->len > 0;
        match->standpoint.force = match->clause->subjects;
        return at + everyone;
    }
    const Token *agent = words_skip(match->parser->words, "word.article", at + 1, end);
    gboolean cued = match_phrase(match, "word.agent", at) > 0;
    gboolean by = match->guess.form == FORM_PARTICIPLE && token_is(at, "by");
    gboolean from = match->counted && token_is(at, match->may_borrow ? "from|off" : "from|for|off");
    if (agent < end && (cued || by || from) &&
        (subjects_match(match->parser, agent, end) > 0 ||
         (cued && keyword == 1 && match_looks_like_unit(match_stretch(match, agent))))) {

        return match_take_subjects(match, agent);
    }
    return NULL;
}

const Token *
match_take_parts(VerbMatch *match, const Token *at)
{
    Clause *clause = match->clause;
    const Words *words = match->parser->words;
    const Token *end = match_limit(match, at);
    guint ally = match_phrase(match, "word.ally", at);
    guint cue =
        MAX(ally, MAX(match_phrase(match, "word.agent", at), match_phrase(match, "word.led", at)));
    guint bids = match->named && match_before_verb(match, at)
                     ? words_match_verb(words, "word.bids", at, end, FORM_PLAIN)
                     : 0;
    cue = MAX(cue, bids);
    if (match->standpoint.force != NULL && match_phrase(match, "who.less", at) > 0) {
        GError *fault = NULL;
        const Token *after = subjects_read_less(match->parser, match_stretch(match, at),
                                                match->standpoint.force, clause->less, &fault);
        match_record(match, fault, 1);
        return after > at ? after : NULL;
    }
    const Token *name = words_skip(words, "word.article", at + cue, end);
    if (each_item(match->standpoint.force, 0) == NULL ||
        subjects_match(match->parser, name, end) == 0)
        return NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    Stretch named = match_stretch(match, name);
    named.heading = match->standpoint.force;
    const Token *after = subjects_read(match->parser, named, parts, &error);
    gboolean inside = error == NULL && are_parts(parts, match->standpoint.force);
    gboolean ranked =
        words_take(words, "word.rank", &after, end) || match_phrase(match, "word.led", at) > 0;
    gboolean before = match_before_verb(match, at);
    if (error == NULL && (ally > 0 || (inside && (ranked || (before && cue > bids))))) {
        notes_add_colour(clause->notes, at, after);
        return after;
    }
    /* "Ney is to bring II Corps to Gosselies" */
    gboolean brings = cue == 0 && match->named && match->guess.at != NULL &&
                      at == match->guess.at + match->guess.phrase && clause->verb->implied &&
                      match_verb_is(match, "word.sends");
    if (error != NULL || !(cue > 0 || brings) ||
        !(before || after == end || match_keyword_length(match, after) > 0))
        return NULL;
    if (inside || ((bids > 0 || brings) && entity_is_leader(match->standpoint.force->pdata[0])))
        g_ptr_array_set_size(clause->subjects, 0);
    else if (cue == bids || !match->named || verb_first_param(clause->verb, PARAM_UNIT) != NULL ||
             !(clause->verb->implied || match->standpoint.attacks ||
               verb_has_word(clause->verb, "push")))
        return NULL;
    else
        clause->guesses++;
    g_ptr_array_extend(clause->subjects, parts, NULL, NULL);
    match->named = TRUE;
    match->standpoint.force = clause->subjects;
    return after;
}

const Entity *
match_friend_meant(const VerbMatch *match)
{
    return match->named ? match->context.friend : match->context.object;
}
