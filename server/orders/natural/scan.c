/* Goes through a sentence from left to right, and hands each chunk to its reader. */
#include "orders/natural/scan.h"

#include "orders/general/subjects.h"

static void
read_ditto(Scan *scan, const Chunk *chunk)
{
    if (scan->parted && chunk_after(scan->chunks, chunk->end, TAGS_IDLE)->tag == TAG_FORCE)
        scan_next_frame(scan, chunk->at);
    const Frame *previous = scan_previous(scan);
    Frame *frame = scan->frame;
    /* A force that is to do "the same" as nothing here must not be passed over in silence. */
    if (previous == NULL && !frame_has_deed(frame) && chunk->end == scan->chunks->end &&
        frame->who->len + scan->passage->heading->len > 0)
        scan->sentence->mood = MOOD_LACKING;
    if (previous == NULL || (frame->goal.named && frame->goal.cue == TAG_TO) ||
        !(frame->verb == NULL || frame_is_light(frame))) {
        sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
        return;
    }
    frame->verb = previous->verb;
    frame->deed = previous->deed;
    frame->object = previous->object;
    frame->goal = previous->deed != DEED_HOLD ? previous->goal : (Site){0};
    frame->goal.named = FALSE;
    frame->goal.echo = frame->goal.words.at != NULL;
}

static void
read_everyone(Scan *scan, const Chunk *chunk)
{
    if (scan->parted)
        scan_next_frame(scan, chunk->at);
    Frame *frame = scan->frame;
    if (frame->who->len > 0 || frame->goal.named || scan->cue != TAG_WORD ||
        frame->deed > DEED_MARCH)
        return;
    if (scan->passage->heading->len > 0)
        forces_set(frame->who, scan->passage->heading);
    else
        subjects_add_all(scan->parser, frame->who);
    frame->sweeping = TRUE;
}

/* The frame that a word with no deed of its own bears on. */
static Frame *
frame_in_hand(const Scan *scan)
{
    return frame_has_deed(scan->frame) || scan_previous(scan) == NULL ? scan->frame
                                                                      : scan_previous(scan);
}

static void
read_sequel(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    if (chunk->tag == TAG_THEN && frame->verb != NULL && frame_is_light(frame) &&
        frame->deed != DEED_WITHDRAW)
        return;
    scan_next_frame(scan, chunk->at);
    scan->frame->follows = chunk->tag == TAG_THEN;
    scan->frame->otherwise = scan->frame->otherwise || chunk->tag == TAG_OTHERWISE;
}

static void
read_pushes(Scan *scan, const Chunk *chunk)
{
    Frame *frame = frame_in_hand(scan);
    scan->at = clause_phrase_end(scan->chunks, chunk->at);
    const Chunk *odds = clause_find(scan->chunks, (Span){chunk->end, scan->at}, TAG_BIT(ODDS));
    frame->pushes = TRUE;
    frame->odds = odds != NULL ? odds->odds : frame->odds;
}

/* Words that are not known may be the subject of a sentence about an order: "the papers have VII
 * Corps racing to Vire", "Tom hears that VII Corps goes to Vire". */
static void
read_after_unknown(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    if (frame->unknown == 0 || frame_has_deed(frame))
        return;
    if (!scan->parted && frame->who->len == 0 && token_is(chunk->at, "have|is|are"))
        frame->orphan = TRUE;
    else if (token_is(chunk->at, "that") && chunk_at(scan->chunks, chunk->end)->tag == TAG_FORCE &&
             clause_has_subject(scan->chunks, chunk->end))
        scan_musing(scan, chunk);
}

static void
read_less(Scan *scan, const Chunk *chunk)
{
    if (chunk_after(scan->chunks, chunk->end, TAGS_IDLE)->tag == TAG_FORCE)
        return;
    if (!token_is(chunk->at, "less|bar"))
        sentence_doubt(scan_ridden(scan), DOUBT_UNPLACED,
                       (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)});
    else if (frame_has_deed(scan->frame))
        sentence_doubt(scan->sentence, DOUBT_UNPLACED,
                       (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)});
    if (frame_has_deed(scan->frame))
        scan_skip_remark(scan, chunk->at);
}

/* A place or an enemy that is the subject of its clause opens a remark. */
static void
read_place(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Chunk *next = chunk_at(scan->chunks, chunk->end);
    gboolean bare = scan->cue == TAG_WORD;
    if (bare && scan->parted && frame->goal.named &&
        chunk_is(next, TAG_BIT(BE) | TAG_BIT(AUX) | TAG_BIT(MUSING)))
        scan_skip_remark(scan, chunk->at);
    else if (bare && !frame_has_deed(frame) && frame->who->len == 0 &&
             chunk_is(next, TAG_BIT(VERB) | TAG_BIT(WORD) | TAG_BIT(AUX)) &&
             !(next->at->marks & MARKS_PAUSE) && !clause_is_goal(scan->chunks, chunk) &&
             !token_is(next->end, "be"))
        scan_describe(scan);
    else
        scan_place(scan, chunk);
}

static void
read_number(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span words = {chunk->at, chunk->end};
    if (token_is_hex(chunk->at) && scan_unknown_place(scan, chunk))
        return;
    if (scan->before != NULL && scan->before->tag == TAG_FORCE &&
        token_is_possessive(scan->before->end - 1) && frame->verb == NULL)
        sentence_note(scan->sentence, words);
    else if (frame->number == NULL)
        frame->number = chunk->at;
    else
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, words);
}

static void
read_verb(Scan *scan, const Chunk *chunk)
{
    gboolean past = chunk->form > FORM_ING && !frame_has_deed(scan->frame) &&
                    !word_before(scan->chunks, chunk->at, "be|is|are|the|a|an|my|our");
    /* "Taking Brest can wait" */
    Span rest = {chunk->end, clause_phrase_end(scan->chunks, chunk->at)};
    gboolean gerund =
        chunk->form == FORM_ING && chunk->at == scan->chunks->first &&
        clause_find(scan->chunks, rest, TAG_BIT(AUX) | TAG_BIT(BE) | TAG_BIT(MAY)) != NULL;
    (past || gerund ? scan_musing : scan_verb)(scan, chunk);
}

/* Those that only leave a mark on the frame. */
static void
read_mark(Scan *scan, const Chunk *chunk)
{
    Tag tag = chunk->tag;
    if (tag == TAG_PREPARED || (tag == TAG_BACK && scan->joined && scan->frame->goal.named))
        scan_next_frame(scan, chunk->at);
    Frame *frame = scan->frame;
    frame->prepared = frame->prepared || tag == TAG_PREPARED;
    frame->back = frame->back || tag == TAG_BACK;
    frame->here = frame->here || tag == TAG_HERE;
    frame->staff = frame->staff || tag == TAG_STAFF;
    frame->troops = frame->troops || tag == TAG_TROOPS;
    if (tag == TAG_TROOPS && frame->deed == DEED_TAKE && !frame->goal.named)
        frame->deed = DEED_SEND;
    else if (tag == TAG_MEANTIME)
        frame->meantime = frame->term_count == 0;
    else if (tag == TAG_ODDS)
        frame_in_hand(scan)->odds = chunk->odds;
    else if (tag == TAG_RESUME && (frame_has_deed(frame) || scan->sentence->frames > 0))
        frame_in_hand(scan)->resumes = TRUE;
    else if (tag == TAG_RESUME)
        scan->sentence->mood = MOOD_REMARK;
    else if (tag == TAG_LEAD || tag == TAG_MANNER)
        sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
}

static void
read_chunk(Scan *scan, const Chunk *chunk)
{
    static void (*const readers[TAG_END])(Scan *,
                                          const Chunk *) = {[TAG_RETRACT] = scan_retraction,
                                                            [TAG_QUOTE] = scan_musing,
                                                            [TAG_MUSING] = scan_musing,
                                                            [TAG_MAY] = scan_rider,
                                                            [TAG_HEDGE] = scan_rider,
                                                            [TAG_LIMIT] = scan_rider,
                                                            [TAG_OR] = scan_rider,
                                                            [TAG_DITTO] = read_ditto,
                                                            [TAG_THEN] = read_sequel,
                                                            [TAG_OTHERWISE] = read_sequel,
                                                            [TAG_PUSHES] = read_pushes,
                                                            [TAG_AUX] = read_after_unknown,
                                                            [TAG_BID] = read_after_unknown,
                                                            [TAG_ARTICLE] = read_after_unknown,
                                                            [TAG_LESS] = read_less,
                                                            [TAG_REASON] = scan_reason,
                                                            [TAG_SO] = scan_so,
                                                            [TAG_NOT] = scan_negation,
                                                            [TAG_BE] = scan_be,
                                                            [TAG_EVERYONE] = read_everyone,
                                                            [TAG_PRONOUN] = scan_pronoun,
                                                            [TAG_THERE] = scan_pronoun,
                                                            [TAG_SELF] = scan_self,
                                                            [TAG_FORCE] = scan_force,
                                                            [TAG_PLACE] = read_place,
                                                            [TAG_TIME] = scan_time,
                                                            [TAG_NUMBER] = read_number,
                                                            [TAG_CUE] = scan_condition,
                                                            [TAG_VERB] = read_verb,
                                                            [TAG_WORD] = scan_word};
    (readers[chunk->tag] != NULL ? readers[chunk->tag] : read_mark)(scan, chunk);
}

static gboolean
is_question(const Sentence *sentence)
{
    Span words = sentence->words;
    if (token_is(words.at, "can|could|does|would") &&
        chunk_after(sentence->chunks, words.at + 1, TAG_BIT(ARTICLE))->tag == TAG_FORCE)
        return TRUE;
    return (words.end->marks & MARK_QUESTION) &&
           clause_find(sentence->chunks, words, TAG_BIT(REQUEST)) == NULL &&
           !((words.end[-1].marks & MARK_COMMA) &&
             token_is(words.end - 1, "ok|okay|please|right|understood|clear|eh|yes|yeah"));
}

/* TRUE for a line such as "Fourth Army recon plan", whose verb is only for what is under it. */
static gboolean
is_heading(const Scan *scan)
{
    const Frame *frame = scan->frame;
    if (!scan->sentence->heads || scan->sentence->frames > 0)
        return FALSE;
    if (frame->verb == NULL)
        return !frame->goal.named && !frame->goal.echo;
    /* "Winter quarters" is whole, with no force and no place. */
    const Verb *own = frame->deed == DEED_OWN ? frame->verb->own[0] : NULL;
    if (own != NULL && own->subject != SUBJECT_FORCE && !own->params[0].required &&
        verb_first_param(own, PARAM_PLACE) == NULL &&
        !(scan->sentence->words.end->marks & MARK_COLON))
        return FALSE;
    gboolean wants_place =
        frame->deed != DEED_HOLD && frame->deed != DEED_DIG_IN && frame->deed < DEED_REST;
    return frame->goal.words.at == NULL && frame->object == NULL && !frame->here &&
           (wants_place || frame->who->len + scan->passage->topic->len == 0);
}

void
frames_read(Passage *passage, Sentence *sentence)
{
    Chunks *chunks = sentence->chunks;
    Scan scan = {passage, passage->parser, sentence, chunks, chunks->first, .cue = TAG_WORD};
    if (is_question(sentence)) {
        sentence->mood = MOOD_QUESTION;
        passage->muted = sentence;
        return;
    }
    scan_start_frame(&scan, scan.at);
    while (scan.at < chunks->end) {
        const Chunk *chunk = chunk_at(chunks, scan.at);
        scan.parted = scan.parted || (scan.at > chunks->first && (scan.at->marks & MARKS_PAUSE));
        if ((scan.at->marks & (MARK_COMMA | MARK_SEMICOLON)) && !frame_has_deed(scan.frame))
            scan.frame->unknown = 0;
        Tag cue = scan.cue;
        if (chunk->tag == TAG_EVERYONE || !scan_option(&scan)) {
            scan.at = chunk->end;
            read_chunk(&scan, chunk);
        }
        if (scan.at == chunk->end &&
            (chunk_is(chunk, TAGS_IDLE | TAG_BIT(BACK)) || (chunk->tag == TAG_BE && cue == TAG_TO)))
            continue;
        if (scan.at == chunk->end && chunk_is(chunk, TAG_BIT(AND) | TAG_BIT(BUT) | TAG_BIT(OR))) {
            scan.parted = TRUE;
            scan.joined = chunk->tag == TAG_AND;
            scan.cue = TAG_WORD;
        } else if (scan.at == chunk->end &&
                   ((chunk->tag >= TAG_TO && chunk->tag <= TAG_OF) || chunk->tag == TAG_LESS)) {
            scan.cue = chunk->tag == TAG_AT && cue == TAG_TO ? cue : chunk->tag;
        } else if (chunk->tag != TAG_AUX || !scan.parted) {
            scan.cue = scan.cue != cue && chunk->tag != TAG_TIME ? scan.cue : TAG_WORD;
            scan.before = chunk;
            scan.parted = scan.joined = FALSE;
        }
    }
    gboolean orders = frame_has_deed(scan.frame) && !is_heading(&scan);
    if (scan.rider.at != NULL && (orders || sentence->frames > 0))
        sentence_doubt(sentence, DOUBT_UNPLACED, scan.rider);
    else if (scan.rider.at != NULL && scan_ridden(&scan) != sentence &&
             !(chunks->end->marks & MARK_COLON))
        sentence_doubt(scan_ridden(&scan), DOUBT_UNPLACED, scan.rider);
    else if (scan.rider.at != NULL)
        passage->warning = scan.rider;
    if (passage->warning.at != NULL && (orders || sentence->frames > 0))
        sentence_doubt(sentence, DOUBT_UNPLACED, passage->warning);
    if (orders)
        scan_finish_frame(&scan, chunks->end);
    else
        scan_finish_fragment(&scan);
}
