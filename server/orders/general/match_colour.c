/* The words of a clause that only a tolerant reading passes over; see orders/general/comment.h. */
#include "orders/general/comment.h"
#include "orders/general/matching.h"
#include "orders/general/unknown.h"
#include "orders/text/vocabulary.h"

enum {
    MAX_UNKNOWN = 4, /* words before the verb, or in place of one */
    MAX_COLOUR = 9,  /* words in all */
    NEAR_GOAL = 2,   /* hexes from the goal, of a place that only describes it */
};

/* "Gerard is to bring IV Corps", "Styrum brings his people", "with the Guard joining in" */
const Token *
match_take_again(VerbMatch *match, const Token *at)
{
    Clause *clause = match->clause;
    const Token *end = match_limit(match, at);
    if (clause->subjects->len == 0 || at == match->first ||
        (match->standpoint.attacks && match->tried == 0 && !match_before_verb(match, at) &&
         match_verb_is(match, "word.sends")))
        return NULL;
    guint troops = match_phrase(match, "colour.troops", at);
    if (troops > 0 && (token_is(at - 1, "his|its|their|your") || token_is_possessive(at - 1))) {
        clause->needs_troops |= match_phrase(match, "who.headquarters", at) == 0;
        match->again = TRUE;
        return at + troops;
    }
    const Token *name = at + match_phrase(match, "colour.with", at);
    name = words_skip(match->parser->words, "word.article", name, end);
    if (subjects_match(match->parser, name, end) == 0)
        return NULL;
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    const Token *after = subjects_read(
        match->parser, (Stretch){name, name + 1, end, clause->subjects}, forces, &error);
    if (error != NULL)
        return NULL;
    guint also = match_phrase(match, "colour.too", after);
    gboolean own = entity_is_leader(clause->subjects->pdata[0]) || clause->subjects->len == 1;
    EACH (const Entity, force, forces)
        own = own && (entity_is_leader(clause->subjects->pdata[0]) ||
                      command_includes(clause->subjects, force));
    gboolean object =
        words_match_verb(match->parser->words, "colour.leads", at - 1, at, FORM_PLAIN) > 0;
    if (also == 0 && !(own && (object || token_is_possessive(at - 1)) && match->tried == 0))
        return NULL;
    match->again = TRUE;
    if (also == 0)
        g_ptr_array_set_size(clause->subjects, 0);
    EACH (Entity, force, forces) {
        if (!g_ptr_array_find(clause->subjects, force, NULL))
            g_ptr_array_add(clause->subjects, force);
    }
    return after + also;
}

/* "to 1722, just south of St Privat" */
static const Token *
skip_description(VerbMatch *match, const Token *at)
{
    const Token *end = match_limit(match, at);
    const Token *after = at + where_match(&match->standpoint, at, end);
    /* "346th: 5334, near Troarn" is how a report lists it. */
    if (after == at || (match->guess.at == NULL && span_find(match->first, at, "to") == NULL) ||
        match->clause->where.kind == WHERE_NONE || match->clause->where.kind == WHERE_FRIEND ||
        token_is(at - 1, "and|then"))
        return NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    Hex hex = where_read(&match->standpoint, at, after, end, notes, NULL).hex;
    int reach = words_find(match->parser->words, "relation", at, after) != NULL ||
                        words_find(match->parser->words, "compass", at, after) != NULL
                    ? NEAR_GOAL
                    : 0;
    return hex != HEX_NONE && hex_distance(match->parser->view->board->grid, hex,
                                           match->clause->where.hex) <= reach
               ? after
               : NULL;
}

static const Token *
pass_over(VerbMatch *match, const Token *at, const Token *after)
{
    match->passed++;
    match->clause->guesses++;
    match->colour_at = match->colour_at != NULL ? match->colour_at : at;
    return match->colour_end = after;
}

const Token *
match_take_approach(VerbMatch *match, const Token *at)
{
    Parser *parser = match->parser;
    const Token *end = match->end;
    if (!match_is_open(match, match->goal) ||
        (match->guess.at != NULL ? at < match->guess.at : !match->named))
        return NULL;
    if (places_match(parser->places, at, end) > 0)
        return match->guess.at == NULL ? match_take_extra(match, at) : NULL;
    gboolean aims = match->standpoint.attacks || verb_has_word(match->clause->verb, "bombard");
    if (match->guess.at == NULL || (!match->named && !match->may_borrow) ||
        (match->guess.subject_after && !match->named))
        return NULL;
    for (const Token *word = at; word < end && word < at + MAX_COLOUR; word++) {
        guint cue = match_phrase(match, aims ? "colour.target" : "colour.towards", word);
        if (cue > 0 && places_match(parser->places, word + cue, end) > 0)
            return word > at + (aims ? 0 : match_phrase(match, "compass", at)) &&
                           (aims || match_cue_of(match, match->goal, word) > 0)
                       ? pass_over(match, at, aims ? word + cue : word)
                       : NULL;
        const Param *param = NULL;
        if (!aims && word > at && match_phrase(match, "colour.route", word) > 0 &&
            places_match(parser->places, word + 1, end) > 0 &&
            match_phrase(match, "compass", at) == word - at &&
            words_find(parser->words, "colour.towards", word, end) != NULL)
            return pass_over(match, at, word);
        if ((word->marks & MARKS_PAUSE) || token_is(word, "and") || token_is(word - 1, "and") ||
            places_match(parser->places, word, end) > 0 ||
            (!aims && (comment_is_name(parser, word, end) || token_is_military(word) ||
                       match_phrase(match, "colour.troops", word) > 0)) ||
            (match_phrase(match, "colour.anchor", word) > 0 && !token_is(word, "behind|back")) ||
            match_cue_length(match, word, TRUE, &param) > 0 ||
            match_phrase(match, "word.object", word) > 0 ||
            (aims && (match_phrase(match, "word.origin", word) > 0 ||
                      token_is(word, "his|its|your|my|our"))) ||
            (word == at && !aims && match_phrase(match, "colour.way", word) == 0))
            return NULL;
    }
    return NULL;
}

static gboolean
is_past(const VerbMatch *match, const Token *at)
{
    return (g_str_has_suffix(at->word, "ed") && !g_str_has_suffix(at->word, "eed")) ||
           (match_phrase(match, "past", at) > 0 && !token_is(at, "put|set|cut|hit"));
}

/* TRUE if the word may be passed over where it stands ahead of the verb, or for one. */
static gboolean
may_lead(const VerbMatch *match, const Token *at)
{
    Parser *parser = match->parser;
    const Token *verb = match->guess.at;
    if (is_past(match, at) || match->passed >= MAX_UNKNOWN || token_is_military(at) ||
        match_phrase(match, "colour.mood", at) > 0 ||
        unknown_nearest_verb(parser, at->word, NULL) != NULL)
        return FALSE;
    /* "Sir Thomas Picton" */
    if (match_phrase(match, "colour.adverb", at) > 0 ||
        (!match->named && at > match->first && match_phrase(match, "who.title", at - 1) > 0 &&
         subjects_match(parser, at + 1, match->end) > 0))
        return TRUE;
    if (match_phrase(match, "colour.state", at) > 0 ||
        (match->passed == 0 && match->named && at->marks & MARKS_PAUSE &&
         g_ascii_isupper(*at->start)))
        return FALSE;
    /* "Displace Foch to Sezanne", "Foch displaces to Sezanne" */
    if (words_match_verb(parser->words, "colour.still", at, at + 1, FORM_PLAIN) > 0)
        return FALSE;
    if (verb == NULL && match->unknown_verb &&
        match_phrase(match, "colour.harmless", at - 1 - token_is(at - 1, "the")) == 0)
        return FALSE;
    if (verb == NULL)
        return match->named
                   ? g_ascii_islower(*at->start) && !token_is_possessive(at - 1) &&
                         (match->unknown_verb || g_str_has_suffix(at->word, "s") ||
                          match->clause->subjects->len > 1 ||
                          match_phrase(match, "chat.bidding", at - 1) > 0)
                   : at == match->first && !g_str_has_suffix(at->word, "s") &&
                         !g_str_has_suffix(at->word, "ing") &&
                         subjects_match(
                             parser, words_skip(parser->words, "word.article", at + 1, match->end),
                             match->end) > 0;
    /* "packs up and marches" */
    return (match->named || match->may_borrow) && token_is(verb - 1, "and") &&
           g_ascii_islower(*at->start);
}

/* TRUE after a pause or an "and", where unknown words may be another order. */
static gboolean
starts_afresh(const VerbMatch *match, const Token *at)
{
    for (; at > match->first; at--) {
        if ((at->marks & MARKS_PAUSE) || token_is(at - 1, "and"))
            return TRUE;
        if (match_phrase(match, "word.filler", at - 1) +
                match_phrase(match, "colour.harmless", at - 1) ==
            0)
            break;
    }
    return FALSE;
}

const Token *
match_take_colour(VerbMatch *match, const Token *at)
{
    Parser *parser = match->parser;
    Clause *clause = match->clause;
    const Token *end = match_limit(match, at);
    gboolean early = match_before_verb(match, at);
    gboolean placed = clause->where.kind != WHERE_NONE;
    const Token *after = skip_description(match, at);
    if (after != NULL)
        return after;
    /* "to Lagny first, then ..." */
    if (token_is(at, "first") && *match->end->word != '\0' && !(match->end->marks & MARKS_END) &&
        at > match->first)
        return at + 1;
    if (token_is(at, "next|last") && at + 1 == match->end && placed)
        return at + 1;
    /* "can stay", and after a condition "may withdraw" */
    if (at + 1 == match->guess.at && token_is(at, "can|may") &&
        (match->named || match->may_borrow) &&
        (match->context.conditional ||
         (token_is(at, "can") && match_verb_is(match, "colour.permitted"))))
        return at + 1;
    const Param *cued = NULL;
    if (match_cue_length(match, at, FALSE, &cued) > 0 && cued->type == PARAM_CHOICE &&
        clause->verb->role != VERB_TASK)
        return NULL;
    gboolean harmless = match_phrase(match, "colour.harmless", at) >=
                        MAX(match_phrase(match, "colour.anchor", at), 1);
    /* Before the goal it may be a place or a direction; after it, the verb of a remark. */
    if (!early && !harmless &&
        (token_is_military(at) || span_match(at - 1, end, "out of") > 0 ||
         (placed ? match->colour_at == NULL && match_phrase(match, "colour.rider", at) == 0 &&
                       !g_str_has_suffix(at->word, "ly") && !g_str_has_suffix(at->word, "ing") &&
                       !token_is(at - 1, "the|a|an|its|his|their")
                 : (match_phrase(match, "compass", at) > 0 &&
                    match_phrase(match, "cue.to", at + 1) > 0) ||
                       (g_ascii_isupper(*at->start) && !match->standpoint.attacks))))
        return NULL;
    gboolean noun = at > match->first && token_is(at - 1, "a|an|the|its|their|his|any") && placed;
    gboolean verb = clause_match_verb(parser, at, end) > 0 && !noun;
    if (match->passed >= MAX_COLOUR || comment_is_name(parser, at, end) ||
        (!harmless && (verb || match_phrase(match, "colour.anchor", at) > 0)) ||
        words_match_verb(parser->words, "word.lacking", at, end, FORM_PLAIN | FORM_ING) > 0 ||
        !g_ascii_isalpha(*at->word))
        return NULL;
    if (!early && !harmless &&
        (token_is(at, "i|we") || match_phrase(match, "colour.mood", at) > 0 ||
         (at[1].word[0] == '\0' && strlen(at->word) == 1)))
        return NULL;
    if (early      ? !may_lead(match, at)
        : harmless ? match->standpoint.attacks && at == match->guess.at + match->guess.phrase
                   : starts_afresh(match, at))
        return NULL;
    /* A place is not to be taken in a role other than the one that its preposition gives it. */
    const Token *next = words_skip(parser->words, "word.article", at + 1, end);
    if (!placed && !early && !harmless && !match->standpoint.attacks &&
        subjects_match(parser, next, end) > 0)
        return NULL;
    if (!placed && places_match(parser->places, next, end) > 0) {
        if (early || clause->verb->implied || match_phrase(match, "where.at", at) == 0)
            return NULL;
    } else if (!early && !harmless) {
        match->unplaced = at;
    }
    match->unknown_verb |= early && match->guess.at == NULL && !harmless;
    return pass_over(match, at, at + 1);
}

void
match_end_colour(VerbMatch *match)
{
    if (match->colour_at != NULL)
        notes_add_colour(match->clause->notes, match->colour_at, match->colour_end);
    match->colour_at = NULL;
}

void
match_check_colour(VerbMatch *match)
{
    Clause *clause = match->clause;
    match_end_colour(match);
    if (match->unplaced != NULL && clause->where.kind == WHERE_NONE && match->route->len == 0 &&
        verb_first_param(clause->verb, PARAM_UNIT) == NULL)
        match_take_strays(match, match->unplaced);
    /* One marches neither on to the enemy nor by sending something else. */
    gboolean sends = match_verb_is(match, "word.sends") && !match->sent && !match->again &&
                     match->guess.form != FORM_PARTICIPLE;
    if (match->context.tolerant != NULL && clause->verb->implied &&
        ((sends && (match->passed > 0 || (match->route->len == 0 && !clause->own))) ||
         (match->passed > 0 && clause->where.kind == WHERE_ENEMY)))
        match_take_strays(match, match->first);
    /* An unknown verb is a march only if it leads to a place. */
    if (match->unknown_verb &&
        (clause->where.kind != WHERE_HEX ||
         words_find(match->parser->words, "colour.towards", match->first, match->end) == NULL))
        match_take_strays(match, match->first);
}
