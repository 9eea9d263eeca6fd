#include "orders/natural/doubts.h"

#include "orders/natural/clauses.h"

enum {
    MAX_IMPLIED = 2, /* unknown words that may stand for a verb of moving */
};

#define DOUBT_REMARK "I am not sure that \"%s\" is an order."
#define DOUBT_BRANCH "I am not sure which order \"%s\" belongs to."

/* TRUE if a second verb, a second subject or a goal follows the first verb. */
static gboolean
has_second_clause(Chunks *chunks)
{
    gboolean said = FALSE;
    const Chunk *last = chunk_at(chunks, chunks->first);
    for (const Chunk *chunk = chunk_at(chunks, last->end); chunk->tag != TAG_END;
         last = chunk, chunk = chunk_at(chunks, chunk->end)) {
        gboolean verb = chunk->tag == TAG_VERB && chunk->form == FORM_PLAIN &&
                        !chunk_is(last, TAG_BIT(ARTICLE) | TAG_BIT(FROM) | TAG_BIT(OF) |
                                            TAG_BIT(NOT) | TAG_BIT(AUX));
        if (said &&
            (verb || token_is(chunk->at, "he|she|they|we|i") || chunk_is(chunk, TAGS_JOIN) ||
             clause_is_goal(chunks, chunk) || clause_has_subject(chunks, chunk->at)))
            return TRUE;
        said =
            said || chunk_is(chunk, TAG_BIT(VERB) | TAG_BIT(BE)) ||
            (chunk->tag == TAG_WORD &&
             chunk_is(last, TAG_BIT(PRONOUN) | TAG_BIT(FORCE) | TAG_BIT(PLACE) | TAG_BIT(WORD)) &&
             (g_str_has_suffix(chunk->at->word, "s") || last->tag == TAG_PRONOUN));
    }
    return FALSE;
}

/* TRUE if a pause ends the condition, or the unmistakable start of an order. */
static gboolean
is_bounded(Chunks *chunks, Span words)
{
    if ((words.end->marks & (MARKS_PAUSE | MARK_STOP)) || token_is(words.end, "then"))
        return TRUE;
    if (words.at < chunks->first || words.end >= chunks->end)
        return FALSE;
    const Chunk *subject = chunk_at(chunks, words.end);
    return (subject->tag == TAG_FORCE && subject->named) ||
           (subject->tag == TAG_PRONOUN && chunk_at(chunks, subject->end)->tag == TAG_AUX);
}

/* TRUE for an "until" with "then" between it and the goal, which ends some earlier step. */
static gboolean
is_stray_until(const Frame *frame, const Term *term)
{
    Chunks *chunks = frame->sentence->chunks;
    const Token *goal = frame->goal.words.at;
    return term->cue == CUE_UNTIL && !term->reversed && goal != NULL && goal < chunks->end &&
           term->words.at >= chunks->first && term->words.end < goal &&
           clause_find(chunks, (Span){term->words.end, goal}, TAG_BIT(THEN)) != NULL;
}

void
doubts_check_condition(const Frame *frame, const Term *term, const Condition *condition)
{
    if (is_stray_until(frame, term))
        sentence_doubt(frame->sentence, DOUBT_BRANCH, term->words);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    condition_list_tests(condition, tests);
    const Condition *test = each_item(tests, 0);
    if (test == NULL || test->test != TEST_UMPIRE)
        return;
    Span words = term->words;
    g_autoptr(Chunks) chunks = chunks_new(frame->sentence->chunks->parser, words.at, words.end);
    gboolean fragment = chunk_at(chunks, words.at)->end + 1 >= words.end;
    if (!is_bounded(frame->sentence->chunks, words) || fragment || has_second_clause(chunks))
        sentence_doubt(frame->sentence, "I am not sure where the condition \"%s\" ends.", words);
}

/* An "if" is safe only beside the one order that it can belong to. */
static void
check_branch(const Frame *frame)
{
    Chunks *chunks = frame->sentence->chunks;
    guint count = 0;
    for (const Term *term = frame->terms; term < frame->terms + frame->term_count; term++) {
        if (term->cue != CUE_IF || term->words.at < frame->words.at ||
            term->words.at >= chunks->end)
            continue;
        const Token *deed = frame->goal.named     ? frame->goal.words.end
                            : frame->verb != NULL ? frame->verb->end
                                                  : NULL;
        gboolean apart = !term->leads && deed != NULL && deed >= frame->words.at &&
                         !word_before(chunks, term->words.at, "only") &&
                         (span_match(term->words.at, term->words.end, "but if") > 0 ||
                          clause_find(chunks, (Span){deed, term->words.at}, TAGS_JOIN) != NULL);
        count += !token_is(term->words.at, "provided|providing");
        if (count > 1 || apart)
            sentence_doubt(frame->sentence, DOUBT_BRANCH, term->words);
    }
}

/* The words of its own that come before its verb or goal, and after any leading condition. */
static Span
find_opening(const Frame *frame)
{
    Span opening = frame->words;
    if (frame->verb != NULL && frame->verb->at >= opening.at)
        opening.end = frame->verb->at;
    else if (frame->goal.named && frame->goal.words.at >= opening.at)
        opening.end = frame->goal.words.at;
    for (const Term *term = frame->terms; term < frame->terms + frame->term_count; term++) {
        if (term->cue != CUE_NONE && term->words.end <= opening.end)
            opening.at = MAX(opening.at, term->words.end);
    }
    return opening;
}

/* TRUE if what leads up to the deed makes an opinion of it: "Pity V Corps can't reach Vire". */
static gboolean
is_opinion(const Frame *frame)
{
    Span opening = find_opening(frame);
    for (const Token *at = opening.at; at < opening.end; at++) {
        if (at->marks & (MARK_SEMICOLON | MARK_COLON))
            opening.at = at;
    }
    const Token *end =
        frame->verb != NULL && frame->verb->at == opening.end ? frame->verb->end : opening.end;
    return words_find(NULL, "natural.opines", opening.at, end) != NULL;
}

/* TRUE if unknown words stand for a verb of moving, and are too many or have an object: "V Corps
 * hates the road to Vire". */
static gboolean
is_loose_march(const Frame *frame)
{
    if (frame->verb != NULL || frame->unknown == 0)
        return FALSE;
    Chunks *chunks = frame->sentence->chunks;
    Span opening = find_opening(frame);
    for (const Chunk *word; (word = clause_find(chunks, opening, TAG_BIT(WORD))) != NULL;
         opening.at = word->end) {
        if (token_is(word->end, "the|a|an") && !(word->end->marks & MARKS_PAUSE))
            return TRUE;
    }
    return frame->unknown > MAX_IMPLIED;
}

/* TRUE for a sentence that names no force, and has nothing to show that it adds a step. */
static gboolean
is_afterthought(const Frame *frame, const Frame *previous)
{
    if (!frame->inherited || previous == NULL || previous->sentence == frame->sentence ||
        previous->sentence->line != frame->sentence->line || frame->follows || frame->otherwise ||
        frame->term_count > 0 || frame->goal.words.at == NULL)
        return FALSE;
    return frame->unknown > 0 ||
           (frame->deed <= DEED_SEND && clause_find(frame->sentence->chunks, frame->words,
                                                    TAG_BIT(WORD) | TAG_BIT(LEAD)) != NULL);
}

/* TRUE if "everyone" may be no more than a manner of speaking. */
static gboolean
is_loose_sweep(const Frame *frame)
{
    Chunks *chunks = frame->sentence->chunks;
    /* What follows "so" has the subject of the reason that came before it. */
    if (token_is(frame->words.at, "so") && frame->who->len > 1 &&
        clause_find(chunks, (Span){chunks->first, frame->words.at}, TAG_BIT(EVERYONE)) != NULL)
        return TRUE;
    if (!frame->sweeping || frame->inherited)
        return FALSE;
    return frame->unknown > 0 ||
           (frame->deed <= DEED_LEAVE && !frame->goal.named && !frame->negated &&
            frame->goal.cue != TAG_TO) ||
           (frame->verb != NULL && frame->verb->at > frame->words.at &&
            token_is(frame->verb->at - 1, "everything") && frame->goal.cue != TAG_TO &&
            g_str_has_suffix(frame->verb->at->word, "s"));
}

/* TRUE if a march is all that was made of an attack: "V Corps' attack on Vire is to begin". */
static gboolean
is_lost_attack(const Frame *frame)
{
    if (frame->deed > DEED_MARCH || frame->negated || !frame->goal.named)
        return FALSE;
    Span words = find_opening(frame);
    for (const Chunk *noun;
         (noun = clause_find(frame->sentence->chunks, words, TAG_BIT(VERB))) != NULL;
         words.at = noun->end) {
        if (noun->deed == DEED_ATTACK)
            return TRUE;
    }
    return FALSE;
}

/* TRUE if one of the game's own verbs is only a thing that he needs: "..., need that magazine". */
static gboolean
is_need(const Frame *frame)
{
    const Chunks *chunks = frame->sentence->chunks;
    return frame->deed == DEED_OWN && frame->verb != NULL && frame->verb->at > chunks->first &&
           frame->verb->at < chunks->end &&
           word_before(chunks, frame->verb->at, "that|this|the|those|these|my|our") &&
           word_before(chunks, frame->verb->at - 1, "need|needs|want|wants");
}

void
doubts_check_frames(const Passage *passage)
{
    for (guint i = 0; i < passage->frames->len; i++) {
        const Frame *frame = passage->frames->pdata[i];
        check_branch(frame);
        if (is_lost_attack(frame))
            sentence_doubt(frame->sentence, "I am not sure whether \"%s\" is a march or an attack.",
                           frame->words);
        if (is_opinion(frame) || is_need(frame) || is_loose_march(frame) ||
            is_afterthought(frame, each_item(passage->frames, i - 1)) || is_loose_sweep(frame))
            sentence_doubt(frame->sentence, DOUBT_REMARK, frame->words);
    }
}
