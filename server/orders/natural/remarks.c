/* The parts of a sentence that give no order: remarks, descriptions, thoughts, retractions, and
 * words of doubt or denial. */
#include "engine/model/pieces.h"
#include "orders/natural/scan.h"

void
scan_remember(Scan *scan, Span span, gboolean subject)
{
    const Chunk *first = chunk_after(scan->chunks, span.at, TAGS_IDLE | TAG_BIT(CUE));
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    if (subject && first->tag == TAG_FORCE && first->at < span.end)
        scan_read_forces(scan, first, forces, NULL);
    if (forces->len > 0)
        forces_set(scan->passage->topic, forces);
    /* "At 1508" may have been tagged as a time. */
    const Chunk *time = clause_find(scan->chunks, span, TAG_BIT(TIME));
    if (time != NULL && time->end == time->at + 2 && token_is_hex(time->at + 1) &&
        time->at[1].number % 5 != 0)
        scan->passage->last = (Span){time->at + 1, time->end};
    for (const Chunk *place; (place = clause_find(scan->chunks, span, TAG_BIT(PLACE))) != NULL;
         span.at = place->end)
        scan->passage->last = (Span){place->at, place->end};
}

Sentence *
scan_ridden(const Scan *scan)
{
    const Frame *previous = scan_previous(scan);
    gboolean own = frame_has_deed(scan->frame) || scan->sentence->frames > 0 || previous == NULL;
    return own ? scan->sentence : previous->sentence;
}

void
scan_skip_remark(Scan *scan, const Token *at)
{
    Span remark = {at, clause_remark_end(scan->chunks, at)};
    gboolean after_order = frame_has_deed(scan->frame) || scan->sentence->frames > 0;
    /* A second verb after "and" has the remark's own subject. */
    while (!after_order && scan->frame->who->len == 0 &&
           !chunk_is(chunk_at(scan->chunks, at), TAG_BIT(FORCE) | TAG_BIT(PRONOUN)) &&
           token_is(remark.end, "and") && !(remark.end->marks & MARKS_PAUSE) &&
           remark.end < scan->chunks->end && !clause_has_subject(scan->chunks, remark.end + 1) &&
           !token_is(remark.end + 1, "then|so"))
        remark.end = clause_remark_end(scan->chunks, remark.end);
    if (words_find(NULL, "natural.restricts", remark.at, remark.end) != NULL &&
        (after_order || remark.end == scan->chunks->end))
        sentence_doubt(scan_ridden(scan), DOUBT_UNPLACED, remark);
    const Chunk *retraction = clause_find(scan->chunks, remark, TAG_BIT(RETRACT));
    /* "Send the heavies to flatten Rouen" */
    const Chunk *place = clause_find(scan->chunks, remark, TAG_BIT(PLACE));
    if (scan->frame->deed == DEED_OWN && scan->cue == TAG_TO && !scan->frame->goal.named &&
        place != NULL && verb_param(scan->frame->verb->own[0], "to") != NULL)
        scan->frame->goal = (Site){{place->at, place->end}, TAG_TO, .named = TRUE};
    /* "To Rennes, sorry, Dol" */
    if (after_order && place != NULL && place->end == remark.end &&
        (place->at->marks & MARKS_PAUSE))
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, remark);
    if (!after_order)
        scan_remember(scan, remark, scan->frame->who->len == 0);
    sentence_note(scan->sentence, remark);
    scan->at = retraction != NULL ? retraction->at : remark.end;
}

void
scan_describe(Scan *scan)
{
    Frame *frame = scan->frame;
    const Token *start = frame->words.at;
    Span remark = {start, clause_remark_end(scan->chunks, scan->at - 1)};
    if (frame->term_count > 0 || frame->follows || frame->otherwise) {
        if (scan->sentence->frames > 0 || frame->follows)
            sentence_doubt(scan_ridden(scan), DOUBT_UNPLACED, remark);
        else if (scan_previous(scan) != NULL)
            sentence_doubt(scan_previous(scan)->sentence, DOUBT_UNPLACED, remark);
        scan->sentence->mood = MOOD_REMARK;
    }
    if (frame->who->len > 0 && scan->sentence->frames == 0)
        forces_set(scan->passage->topic, frame->who);
    const Chunk *to = clause_find(scan->chunks, remark, TAG_BIT(TO));
    if (frame->who->len > 0 && to != NULL && clause_is_goal(scan->chunks, to))
        scan->sentence->mood = MOOD_REMARK;
    scan_start_frame(scan, remark.end);
    frame_free(frame);
    scan_skip_remark(scan, scan->before != NULL && scan->before->at >= start && !scan->parted
                               ? scan->before->at
                               : scan->at - 1);
    if (scan->sentence->frames == 0)
        scan_remember(scan, remark, FALSE);
}

void
scan_musing(Scan *scan, const Chunk *chunk)
{
    if (chunk->tag == TAG_QUOTE)
        scan->sentence->mood = MOOD_REMARK;
    if (scan->frame->who->len > 0 && !frame_has_deed(scan->frame) && !scan->frame->negated &&
        words_match(NULL, "natural.calls_off", chunk->at, chunk->end) > 0) {
        scan->frame->verb = chunk;
        scan->frame->deed = DEED_HOLD;
        scan->at = clause_phrase_end(scan->chunks, chunk->at);
        sentence_doubt(scan->sentence, "I took \"%s\" for a halt.", (Span){chunk->at, scan->at});
        return;
    }
    if (scan->parted && frame_has_deed(scan->frame) && !frame_is_light(scan->frame)) {
        scan_skip_remark(scan, chunk->at);
        return;
    }
    Span rest = {scan->frame->words.at, scan->chunks->end};
    const Chunk *so = clause_find(scan->chunks, (Span){chunk->end, rest.end}, TAG_BIT(SO));
    if (so != NULL && clause_opens(scan->chunks, so->end))
        rest.end = so->at;
    const Chunk *retraction = clause_find(scan->chunks, rest, TAG_BIT(RETRACT));
    if (scan->sentence->frames > 0 &&
        (frame_has_deed(scan->frame) || clause_find(scan->chunks, rest, TAG_BIT(PLACE)) != NULL))
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, rest);
    for (const Token *at = rest.at; at < rest.end; at = chunk_at(scan->chunks, at)->end) {
        if (chunk_at(scan->chunks, at)->tag == TAG_FORCE && clause_has_subject(scan->chunks, at))
            scan->sentence->mood = MOOD_REMARK;
    }
    frame_free(scan->frame);
    g_ptr_array_set_size(scan->passage->topic, 0);
    if (rest.end < scan->chunks->end)
        scan_remember(scan, rest, TRUE);
    else
        scan->passage->muted = scan->sentence;
    scan_start_frame(scan, rest.end);
    sentence_note(scan->sentence, rest);
    scan->at = retraction != NULL && scan->sentence->frames > 0 ? retraction->at : rest.end;
}

void
scan_retraction(Scan *scan, const Chunk *chunk)
{
    GPtrArray *frames = scan->passage->frames;
    scan_next_frame(scan, chunk->at);
    const Frame *last = scan_previous(scan);
    const Sentence *muted = scan->passage->muted;
    if (last != NULL && muted != NULL && muted->words.at > last->sentence->words.at &&
        muted != scan->sentence)
        last = NULL;
    Sentence *taken = last != NULL ? last->sentence : NULL;
    if (taken != NULL)
        taken->mood = MOOD_RETRACTED;
    while (frames->len > 0 && scan_previous(scan)->sentence == taken) {
        if (scan->passage->decider == scan_previous(scan))
            scan->passage->decider = NULL;
        g_ptr_array_set_size(frames, (gint)frames->len - 1);
    }
    /* It may reach further back. */
    for (guint i = frames->len; i-- > scan->passage->doubted;)
        sentence_doubt(((Frame *)frames->pdata[i])->sentence, "\"%s\" may take this back.",
                       (Span){chunk->at, chunk->end});
    scan->passage->doubted = frames->len;
    scan->governor = NULL;
    scan->sentence->frames = 0;
    scan->at = clause_remark_end(scan->chunks, chunk->at);
    if (scan->at < scan->chunks->end)
        sentence_doubt(scan->sentence, "\"%s\" may take this back.", (Span){chunk->at, chunk->end});
}

void
scan_negation(Scan *scan, const Chunk *chunk)
{
    const Chunk *next =
        chunk_after(scan->chunks, chunk->end, TAGS_IDLE | TAG_BIT(AUX) | TAG_BIT(TO));
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    Frame *frame = scan->frame;
    if (phrase.end == chunk->end &&
        words_match(NULL, "natural.hesitates", chunk->end, scan->chunks->end) > 0) {
        scan_retraction(scan,
                        &(Chunk){.tag = TAG_RETRACT, .at = chunk->end, .end = chunk->end + 1});
    } else if (next->tag == TAG_VERB && next->form != FORM_PAST && next->at < phrase.end &&
               (!frame_has_deed(frame) || scan->parted || scan->before->tag == TAG_AUX)) {
        scan_next_frame(scan, chunk->at);
        scan->frame->negated = TRUE;
        scan->at = next->at;
    } else if (frame->goal.named && scan->parted && frame->deed <= DEED_WITHDRAW &&
               clause_is_goal(scan->chunks, chunk_after(scan->chunks, chunk->end, TAG_BIT(BACK)))) {
        scan_skip_remark(scan, chunk->at);
    } else if ((next->tag == TAG_TIME || token_is(chunk->end, "today|now")) &&
               (frame->term_count > 0)) {
        scan->at = MAX(next->tag == TAG_TIME ? next->end : chunk->end, chunk->end + 1);
    } else if (!frame_has_deed(frame) &&
               (frame->who->len > 0 ||
                clause_find(scan->chunks, phrase, TAG_BIT(PLACE) | TAG_BIT(FORCE)) != NULL)) {
        if (scan_previous(scan) != NULL &&
            (frame->who->len == 0 || pieces_have(scan_previous(scan)->who, frame->who->pdata[0])))
            sentence_doubt(scan_previous(scan)->sentence, DOUBT_UNPLACED, phrase);
        scan->parted = FALSE;
        scan_musing(scan, chunk);
        scan->sentence->mood = MOOD_FORBIDS;
    } else {
        if (clause_find(scan->chunks, phrase,
                        TAG_BIT(PLACE) | TAG_BIT(FORCE) | TAG_BIT(TIME) | TAG_BIT(NUMBER)) !=
                NULL ||
            phrase.end == chunk->end ||
            (!scan->parted && frame_has_deed(frame) && !frame->goal.named))
            sentence_doubt(scan_ridden(scan), DOUBT_UNPLACED, phrase);
        scan_skip_remark(scan, chunk->at);
    }
}

void
scan_be(Scan *scan, const Chunk *chunk)
{
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAG_BIT(FILLER) | TAG_BIT(PRONOUN));
    gboolean passive =
        next->tag == TAG_VERB && next->form > FORM_ING && next->at == chunk->end &&
        !frame_has_deed(scan->frame) &&
        (next->deed == DEED_OWN ||
         (next->deed <= DEED_WITHDRAW &&
          clause_find(scan->chunks, (Span){next->end, clause_phrase_end(scan->chunks, next->at)},
                      TAG_BIT(TO)) != NULL));
    gboolean orders =
        passive ||
        (next->tag == TAG_VERB && (next->form == FORM_ING || token_is(next->at, "in"))) ||
        chunk_is(next, TAG_BIT(TO) | TAG_BIT(PREPARED)) ||
        (next->tag == TAG_NOT && chunk_at(scan->chunks, next->end)->tag == TAG_TO);
    if (orders && !token_is(chunk->end - 1, "t") && token_is(chunk->at, "is|are|am|re|m") &&
        (scan->frame->who->len > 0 || scan->frame->self ||
         (scan->before != NULL && scan->before->tag == TAG_PRONOUN)))
        return;
    /* "Your objective today is Vire" */
    if (scan->cue == TAG_TO && !frame_has_deed(scan->frame) && next->tag == TAG_PLACE)
        return;
    gboolean own_subject = scan->before != NULL && scan->before->tag == TAG_PLACE &&
                           scan->sentence->frames == 0 &&
                           span_until(scan->frame->words.at, chunk->at, MARKS_PAUSE) == chunk->at;
    if (frame_has_deed(scan->frame) && !own_subject &&
        (scan->parted ||
         (scan->frame->who->len > 0 &&
          (scan->frame->verb != NULL ||
           span_until(scan->frame->goal.words.at, chunk->at, MARKS_BREAK) < chunk->at) &&
          (scan->frame->goal.named || scan->frame->deed == DEED_OWN))))
        scan_skip_remark(scan, chunk->at);
    else
        scan_describe(scan);
}

/* TRUE for a word of restriction that the order already accounts for: "with the 1st only", "only at
 * 2:1", "tomorrow, not today". */
static gboolean
is_accounted_for(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAGS_IDLE);
    if (chunk->tag == TAG_MAY)
        return frame->term_count > 0 || scan->sentence->frames > 0 || next->tag == TAG_END ||
               (frame->who->len > 0 && next->tag == TAG_VERB);
    if (!token_is(chunk->at, "only"))
        return frame->term_count > 0 &&
               words_match(NULL, "natural.not_now", chunk->at, chunk->end) > 0;
    return chunk_is(chunk_after(scan->chunks, chunk->end, TAG_BIT(AT) | TAG_BIT(WITH)),
                    TAG_BIT(ODDS) | TAG_BIT(CUE) | TAG_BIT(TIME)) ||
           (scan->before != NULL && !scan->parted &&
            chunk_is(scan->before, TAG_BIT(FORCE) | TAG_BIT(ODDS)) &&
            clause_phrase_end(scan->chunks, chunk->at) == chunk->end);
}

void
scan_rider(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    if (is_accounted_for(scan, chunk))
        return;
    if (words_match(NULL, "natural.corrects", chunk->at, chunk->end) > 0 &&
        clause_find(scan->chunks, (Span){chunk->end, scan->chunks->end}, TAG_BIT(PLACE)) != NULL)
        frame->goal.named = FALSE;
    if (scan->parted && frame->goal.named &&
        words_match(NULL, "natural.portion", chunk->at, chunk->end) > 0 &&
        clause_find(scan->chunks, phrase, TAG_BIT(BE)) != NULL)
        scan_skip_remark(scan, chunk->at);
    else if (frame_has_deed(frame))
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, phrase);
    else if (scan->rider.at == NULL)
        scan->rider = phrase;
}

/* "V Corps, which attacks Vire", "to Vire, where it digs in" and "while V Corps holds". */
static gboolean
opens_second_clause(Scan *scan, const Chunk *chunk)
{
    const GPtrArray *mentioned = scan->passage->mentioned;
    Tag next = chunk_after(scan->chunks, chunk->end, TAGS_IDLE)->tag;
    gboolean subject = clause_has_subject(scan->chunks, chunk->end);
    gboolean relative = token_is(chunk->at, "which|who") && scan->parted &&
                        scan->before->tag == TAG_FORCE && mentioned->len > 0 &&
                        clause_opens(scan->chunks, chunk->end);
    gboolean follows =
        (token_is(chunk->at, "where") && scan->parted && scan->frame->goal.named &&
         next == TAG_PRONOUN && subject) ||
        (token_is(chunk->at, "before") && chunk_at(scan->chunks, chunk->end)->form == FORM_ING);
    if (!relative && !follows &&
        !(token_is(chunk->at, "while|whilst") && next == TAG_FORCE && subject))
        return FALSE;
    scan_next_frame(scan, chunk->end);
    scan->frame->follows = follows;
    if (relative)
        g_ptr_array_add(scan->frame->who, mentioned->pdata[mentioned->len - 1]);
    return TRUE;
}

void
scan_reason(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAGS_IDLE);
    gboolean label = *chunk->at->end == ':';
    gboolean role = token_is(chunk->at, "as") && frame->verb != NULL && frame_is_light(frame) &&
                    next->tag == TAG_VERB;
    if (label || role ||
        (frame_has_deed(frame) ? opens_second_clause(scan, chunk)
                               : frame->who->len > 0 && token_is(chunk->at, "which|who")))
        return;
    if (token_is(chunk->at, "before") && next->form == FORM_ING) {
        scan->rider = (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
        scan->at = scan->rider.end;
    } else if (token_is(chunk->at, "without") && next->tag == TAG_VERB &&
               next->deed == frame->deed) {
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, (Span){chunk->at, next->end});
        scan->at = next->end;
    } else if (token_is(chunk->at, "without") && next->tag == TAG_FORCE) {
        scan->cue = TAG_LESS;
    } else {
        scan_skip_remark(scan, chunk->at);
    }
}

void
scan_so(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    /* In "Kluck needs to get closer, so move him to Meaux", what came first was only the reason. */
    if ((!frame->goal.named || frame->who->len == 0) && frame->term_count == 0 &&
        frame->deed <= DEED_MARCH && clause_opens(scan->chunks, chunk->end)) {
        scan_start_frame(scan, chunk->at);
        forces_set(scan->frame->who, frame->who);
        frame_free(frame);
    } else if (frame_has_deed(frame)) {
        scan_skip_remark(scan, chunk->at);
    }
}

void
scan_self(Scan *scan, const Chunk *chunk)
{
    Span rest = {chunk->end, clause_phrase_end(scan->chunks, chunk->at)};
    const Chunk *verb =
        chunk_after(scan->chunks, chunk->end, TAGS_IDLE | TAG_BIT(AUX) | TAG_BIT(BE));
    if (verb->tag == TAG_VERB && (scan->parted || !frame_has_deed(scan->frame))) {
        scan_next_frame(scan, chunk->at);
        scan->frame->self = TRUE;
    } else if (clause_find(scan->chunks, rest, TAG_BIT(MUSING) | TAG_BIT(NOT)) != NULL) {
        scan_musing(scan, chunk);
    } else {
        scan_skip_remark(scan, chunk->at);
    }
}
