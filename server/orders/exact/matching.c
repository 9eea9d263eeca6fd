#include "orders/exact/matching.h"

gboolean
match_before_verb(const VerbMatch *match, const Token *at)
{
    return match->guess.at != NULL ? at < match->guess.at : match->tried == 0;
}

const Token *
match_limit(const VerbMatch *match, const Token *at)
{
    return match->guess.at != NULL && at <= match->guess.at ? match->guess.at : match->end;
}

guint
match_phrase(const VerbMatch *match, const char *class, const Token *at)
{
    return words_match(match->parser->lexicon->words, class, at, match_limit(match, at));
}

gboolean
match_verb_is(const VerbMatch *match, const char *class)
{
    return match->guess.at != NULL && words_match_verb(match->parser->words, class, match->guess.at,
                                                       match->end, FORMS_ALL) > 0;
}

unsigned
match_bit(const VerbMatch *match, const Param *param)
{
    return 1U << (param - match->clause->verb->params);
}

gboolean
match_is_open(const VerbMatch *match, const Param *param)
{
    return param != NULL && !(match->tried & match_bit(match, param));
}

guint
match_cue_of(const VerbMatch *match, const Param *param, const Token *at)
{
    return match_phrase(match, match->guess.wording->cues[param - match->clause->verb->params], at);
}

guint
match_filler_length(const VerbMatch *match, const Token *at)
{
    const Words *words = match->parser->lexicon->words;
    guint longest =
        match_phrase(match, match->parser->by_day ? "word.filler_by_day" : "word.filler", at);
    guint other = 0, third = 0;
    if (match_before_verb(match, at)) {
        other = match_phrase(match,
                             match->guess.form == FORM_ING          ? "word.before_ing"
                             : match->guess.form == FORM_PARTICIPLE ? "word.before_passive"
                                                                    : "word.opener",
                             at);
        third = match->may_borrow && !match->named ? match_phrase(match, "word.pronoun", at) : 0;
    } else if (match->guess.at != NULL) {
        other = words_match_verb(words, match->guess.wording->own, at, match->end, FORM_PLAIN);
    }
    return MAX(longest, MAX(other, third));
}

guint
match_cue_length(const VerbMatch *match, const Token *at, gboolean flags, const Param **which)
{
    guint longest = 0;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        guint length =
            (param->type == PARAM_FLAG) == flags && (flags || match_is_open(match, param))
                ? match_cue_of(match, param, at)
                : 0;
        if (length > longest) {
            longest = length;
            *which = param;
        }
    }
    return longest;
}

guint
match_keyword_length(const VerbMatch *match, const Token *at)
{
    const Param *param = NULL;
    guint lengths[] = {match_filler_length(match, at), match_cue_length(match, at, TRUE, &param),
                       match_cue_length(match, at, FALSE, &param),
                       match_phrase(match, "word.keyword", at)};
    return MAX(MAX(lengths[0], lengths[1]), MAX(lengths[2], lengths[3]));
}

Stretch
match_stretch(const VerbMatch *match, const Token *at)
{
    Stretch words = {at, at + 1, match_limit(match, at), match->context.heading};
    while (words.stop < words.end && !(words.stop->marks & MARKS_PAUSE) &&
           !token_is_hex(words.stop) && match_keyword_length(match, words.stop) == 0 &&
           (match->guess.at == NULL || at > match->guess.at ||
            match_phrase(match, "word.motion", words.stop) == 0))
        words.stop++;
    match->parser->effort += (guint64)(words.stop - at);
    return words;
}

void
match_record(VerbMatch *match, GError *error, ptrdiff_t unread)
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

json_t *
match_hex_value(const VerbMatch *match, Hex hex)
{
    return json_string(hex_name(match->parser->view->board->grid, hex).text);
}

const Token *
match_take_strays(VerbMatch *match, const Token *at)
{
    const Token *after = match_stretch(match, at).stop;
    Clause *clause = match->clause;

    /* The whole phrase is quoted, though its small words may be known. */
    clause_add_strays(
        clause, at, match_before_verb(match, at) ? after : span_until(at, match->end, MARKS_PAUSE));
    clause->faults++;
    clause->strays += (guint)(after - at);
    clause->unread += (guint)(after - at);
    return after;
}
