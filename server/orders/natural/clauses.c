#include "orders/natural/clauses.h"

#include "orders/text/vocabulary.h"

enum {
    MAX_VERB_WORDS = 3, /* words that may stand for a verb */
    MAX_CONDITION = 40, /* words */
};

#define TAGS_SUBJECT (TAG_BIT(FORCE) | TAG_BIT(PRONOUN) | TAG_BIT(EVERYONE))
#define TAGS_BEFORE_VERB                                                                           \
    (TAGS_IDLE | TAG_BIT(AUX) | TAG_BIT(MAY) | TAG_BIT(NOT) | TAG_BIT(PREPARED) | TAG_BIT(TIME) |  \
     TAG_BIT(BACK) | TAG_BIT(HEDGE))

gboolean
clause_is_goal(Chunks *chunks, const Chunk *chunk)
{
    if (chunk->tag == TAG_TO)
        return chunk_after(chunks, chunk->end, TAGS_IDLE | TAG_BIT(AT))->tag == TAG_PLACE;
    return chunk->tag == TAG_PLACE && chunk->named && !chunk->hostile &&
           words_find(NULL, "natural.goal", chunk->at, chunk->end) != NULL;
}

static gboolean
is_predicate(Chunks *chunks, const Chunk *chunk)
{
    if (chunk->tag == TAG_TO && !clause_is_goal(chunks, chunk))
        chunk = chunk_after(chunks, chunk->end, TAGS_IDLE);
    return (chunk->tag == TAG_VERB && chunk->form == FORM_PLAIN) ||
           chunk_is(chunk, TAG_BIT(DITTO) | TAG_BIT(RESUME)) || clause_is_goal(chunks, chunk);
}

gboolean
clause_has_subject(Chunks *chunks, const Token *at)
{
    const Chunk *subject = chunk_after(chunks, at, TAGS_IDLE);
    if (!chunk_is(subject, TAGS_SUBJECT))
        return FALSE;
    const Chunk *next = subject;
    while (chunk_is(next, TAGS_SUBJECT)) {
        next = chunk_after(chunks, next->end, TAG_BIT(TROOPS) | TAG_BIT(OF) | TAG_BIT(ARTICLE));
        const Chunk *more = chunk_after(chunks, next->end, TAG_BIT(ARTICLE));
        next = next->tag == TAG_AND && more->tag == TAG_FORCE ? more : next;
    }
    if (next->tag == TAG_PLACE &&
        ((next->at->marks & (MARK_COLON | MARK_DASH)) ||
         (subject->tag == TAG_FORCE && subject->named && (subject->at->marks & MARK_COMMA) &&
          !(next->at->marks & MARKS_PAUSE) && next->named && !token_is_possessive(next->at - 1))))
        return TRUE;
    next = chunk_after(chunks, next->at,
                       TAGS_BEFORE_VERB | (next->at->marks & MARKS_PAUSE ? 0 : TAG_BIT(THEN)));
    if (next->tag == TAG_BE && chunk_at(chunks, next->end)->tag == TAG_NOT)
        next = chunk_after(chunks, next->end, TAGS_BEFORE_VERB);
    if (next->at->marks & (MARK_COMMA | MARK_SEMICOLON))
        return FALSE;
    for (int i = 0; i < MAX_VERB_WORDS && next->tag == TAG_WORD && subject->tag == TAG_FORCE; i++) {
        next = chunk_after(chunks, next->end, TAGS_IDLE | TAG_BIT(BACK));
        if (next->tag != TAG_WORD)
            return !(next->at->marks & MARKS_PAUSE) && clause_is_goal(chunks, next);
    }
    return is_predicate(chunks, next);
}

gboolean
clause_opens(Chunks *chunks, const Token *at)
{
    const Chunk *chunk = chunk_after(chunks, at, TAGS_BEFORE_VERB & ~TAG_BIT(ARTICLE));
    return clause_has_subject(chunks, chunk->at) || is_predicate(chunks, chunk);
}

const Token *
clause_phrase_end(Chunks *chunks, const Token *at)
{
    const Chunk *chunk = chunk_at(chunks, chunk_at(chunks, at)->end);
    while (chunk->tag != TAG_END && !(chunk->at->marks & MARKS_PAUSE) &&
           !chunk_is(chunk, TAGS_JOIN)) {
        chunk = chunk_at(chunks, chunk->end);
        chunks->parser->effort++;
    }
    return chunk->at;
}

const Token *
clause_remark_end(Chunks *chunks, const Token *at)
{
    while ((at = clause_phrase_end(chunks, at)) < chunks->end) {
        const Chunk *next = chunk_after(chunks, at, TAG_BIT(AND) | TAG_BIT(BUT) | TAG_BIT(SO));
        if (chunk_is(next, TAG_BIT(THEN) | TAG_BIT(OTHERWISE) | TAG_BIT(CUE) | TAG_BIT(RETRACT) |
                               TAG_BIT(HEDGE) | TAG_BIT(LIMIT) | TAG_BIT(VIA) | TAG_BIT(TIME)) ||
            clause_opens(chunks, next->at) ||
            ((at->marks & MARK_COLON) &&
             chunk_is(next, TAG_BIT(PLACE) | TAG_BIT(FORCE) | TAG_BIT(FROM))))
            break;
    }
    return at;
}

const Token *
clause_condition_end(Chunks *chunks, const Token *at, gboolean *leads)
{
    const Token *end = MIN(chunks->end, at + MAX_CONDITION);
    ConditionContext context = {.place = 1};
    const Token *tested = condition_extent(chunks->parser, at, end, context);
    const Token *pause = span_until(at, end, MARKS_BREAK | MARK_DASH | MARK_CLOSE);
    const Chunk *after = chunk_at(chunks, tested);
    if ((tested > pause && clause_opens(chunks, pause)) ||
        (tested > at && tested < pause && tested[-1].numeral != NUMERAL_NONE &&
         tested->numeral == NUMERAL_NONE && token_is_military(tested)))
        tested = at;
    gboolean ends_there =
        pause < chunks->end && clause_opens(chunks, chunk_after(chunks, pause, TAG_BIT(THEN))->at);
    ends_there = ends_there && !(token_is(pause, "not") &&
                                 chunk_after(chunks, pause + 1, TAG_BIT(BACK))->tag != TAG_VERB);
    if (tested > at && (tested >= pause || chunk_is(after, TAGS_JOIN | TAG_BIT(MEANTIME)) ||
                        clause_opens(chunks, tested))) {
        *leads = clause_opens(chunks, after->tag == TAG_THEN ? after->end : tested);
        return tested;
    }
    /* With no pause, it ends at "then", or where a second subject or a bare verb follows its own.
     */
    gboolean said = FALSE;
    const Chunk *chunk = chunk_at(chunks, chunk_at(chunks, at)->end);
    for (const Chunk *last = chunk; chunk->at < pause;
         last = chunk, chunk = chunk_at(chunks, chunk->end)) {
        gboolean joins = chunk_is(chunk, TAG_BIT(THEN) | TAG_BIT(OTHERWISE) | TAG_BIT(MEANTIME)) ||
                         (chunk->tag == TAG_AND && chunk_at(chunks, chunk->end)->tag == TAG_THEN);
        if (joins ||
            (said && *leads && !ends_there &&
             !chunk_is(last, TAGS_JOIN | TAG_BIT(TO) | TAG_BIT(OF)) &&
             !token_is(chunk->at, "him|them|em") &&
             (clause_has_subject(chunks, chunk->at) ||
              (chunk->tag == TAG_VERB && chunk_is(last, TAG_BIT(PLACE) | TAG_BIT(PRONOUN)) &&
               chunk->form == FORM_PLAIN))))
            break;
        said = said || chunk_is(chunk, TAG_BIT(VERB) | TAG_BIT(BE) | TAG_BIT(WORD));
    }
    *leads = clause_opens(chunks, chunk->tag == TAG_THEN ? chunk->end : chunk->at);
    return chunk->at;
}

gboolean
clause_is_whole(Chunks *chunks, Span condition)
{
    if (words_match(NULL, "natural.unfinished", condition.end - 1, condition.end) > 0)
        return FALSE;
    gboolean said = FALSE;
    for (const Chunk *chunk = chunk_at(chunks, chunk_at(chunks, condition.at)->end);
         chunk->at < condition.end; chunk = chunk_at(chunks, chunk->end)) {
        if (said && chunk_is(chunk, TAGS_SUBJECT) &&
            words_match(NULL, "natural.obliges", chunk->end, condition.end) > 0)
            return FALSE;
        said = !chunk_is(chunk, TAG_BIT(AND) | TAG_BIT(OR)) &&
               (said || chunk_is(chunk, TAG_BIT(VERB) | TAG_BIT(BE) | TAG_BIT(WORD)));
    }
    return TRUE;
}

const Chunk *
clause_find(Chunks *chunks, Span span, guint64 tags)
{
    for (const Chunk *chunk = chunk_at(chunks, span.at); chunk->at < span.end;
         chunk = chunk_at(chunks, chunk->end)) {
        if (chunk_is(chunk, tags) &&
            (chunk->named || !chunk_is(chunk, TAG_BIT(FORCE) | TAG_BIT(PLACE))))
            return chunk;
    }
    return NULL;
}
