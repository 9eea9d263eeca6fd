/* The role of a verb: the deed of its frame, that of a new one, or part of a remark. */
#include "orders/natural/scan.h"

static void
set_verb(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    if (frame->deed == DEED_LEAVE || frame->deed == DEED_WITHDRAW)
        frame->back = frame->deed == DEED_WITHDRAW;
    if (frame->goal.words.at != NULL && frame->verb != NULL && !frame->goal.named &&
        !frame->goal.echo)
        frame->goal = (Site){0};
    if (scan->before != NULL && scan->before->hostile && !scan->parted && chunk->deed <= DEED_TAKE)
        sentence_doubt(scan->sentence, "I am not sure who is to do \"%s\".",
                       (Span){chunk->at, chunk->end});
    frame->verb = chunk;
    frame->deed = chunk->deed;
    frame->unknown = 0;
}

/* "To see what is there" makes scouting of a march, and is only a remark after anything else. */
static void
read_look(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span rest = {chunk->at, clause_remark_end(scan->chunks, chunk->at)};
    const Chunk *place = clause_find(scan->chunks, rest, TAG_BIT(PLACE));
    gboolean goes_on = !frame_has_deed(frame) && frame->who->len == 0 && !frame->follows &&
                       scan_previous(scan) != NULL && scan_previous(scan)->goal.named;
    if (goes_on && place != NULL && !scan->sentence->listed)
        sentence_doubt(scan->sentence, "I am not sure that \"%s\" is an order.", rest);
    if (!frame_has_deed(frame) && place == NULL && scan_previous(scan) != NULL)
        frame = scan_previous(scan);
    if (frame->deed <= DEED_MARCH || frame->deed == DEED_PUSH) {
        Frame *first = scan_previous(scan);
        if (frame->follows && frame->verb == NULL && first != NULL && first != frame &&
            first->deed <= DEED_MARCH && word_before(scan->chunks, frame->words.at, "and"))
            first->deed = DEED_SCOUT;
        frame->deed = DEED_SCOUT;
        frame->verb = chunk;
    }
    if (place != NULL && !frame->goal.named && frame->deed == DEED_SCOUT)
        frame->goal = (Site){{place->at, place->end}, TAG_TO, .named = TRUE};
    scan_skip_remark(scan, chunk->at);
}

/* "Supported by X" and "followed by X". */
static gboolean
read_helper(Scan *scan, const Chunk *chunk)
{
    const Token *at = chunk->at;
    Deed deed = words_take(NULL, "natural.supported", &at, scan->chunks->end)  ? DEED_SUPPORT
                : words_take(NULL, "natural.followed", &at, scan->chunks->end) ? DEED_FOLLOW
                                                                               : DEED_NONE;
    const Chunk *helper = chunk_after(scan->chunks, at, TAG_BIT(ARTICLE));
    if (deed == DEED_NONE || helper->tag != TAG_FORCE || !frame_has_deed(scan->frame))
        return FALSE;
    scan_next_frame(scan, chunk->at);
    scan->frame->verb = chunk;
    scan->frame->deed = deed;
    scan->at = scan_read_forces(scan, helper, scan->frame->who, sentence_error(scan->sentence));
    scan->role = TAG_FORCE;
    return TRUE;
}

/* A verb in a frame that has its deed already. */
static void
read_further_verb(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    const Chunk *anchor =
        clause_find(scan->chunks, (Span){chunk->end, phrase.end}, TAG_BIT(PLACE) | TAG_BIT(FORCE));
    gboolean purpose = scan->cue == TAG_TO && !scan->parted;
    gboolean alongside = chunk->form == FORM_ING;
    gboolean way =
        anchor != NULL && anchor->tag == TAG_PLACE && frame->deed <= DEED_WITHDRAW &&
        frame->goal.named && !purpose &&
        (chunk->deed == DEED_CROSS
             ? !scan->joined
             : words_match_verb(NULL, "natural.uses", chunk->at, chunk->end, FORMS_ALL) > 0 &&
                   token_is(anchor->end - 1, "road|bridge|route|crossing|ford"));
    if (purpose && frame->deed == DEED_ATTACK && frame->goal.words.at == NULL &&
        (chunk->deed == DEED_TAKE || chunk->deed == DEED_ATTACK)) {
        frame->verb = chunk;
    } else if (way) {
        scan_add_via(scan, (Site){{anchor->at, anchor->end}, TAG_VIA, .named = TRUE});
        scan->at = anchor->end;
    } else if (alongside && (chunk->deed == DEED_TAKE || chunk->deed == DEED_SEND) &&
               anchor != NULL && anchor->tag == TAG_FORCE &&
               clause_find(scan->chunks, phrase, TAG_BIT(PLACE)) == NULL) {
        scan->cue = TAG_WITH;
        scan->at = anchor->at;
    } else if ((purpose || alongside || !scan->parted) && anchor == NULL &&
               chunk->deed != DEED_OWN &&
               !(purpose && (chunk->deed == DEED_SCOUT || chunk->deed == DEED_REST ||
                             chunk->deed == DEED_BESIEGE || chunk->deed == DEED_ATTACK ||
                             chunk->deed == DEED_DIG_IN)) &&
               chunk->deed != DEED_RESERVE && chunk->deed != DEED_DELAY &&
               !(alongside && scan->parted && chunk->deed == DEED_WITHDRAW &&
                 frame->deed != DEED_SCOUT && frame->deed != DEED_SCREEN)) {
        if (scan->parted || purpose)
            scan_skip_remark(scan, chunk->at);
        else
            sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
    } else if (purpose && chunk->deed != DEED_OWN &&
               (frame->deed == DEED_OWN || chunk->deed <= DEED_MARCH || chunk->deed == DEED_BLOCK ||
                chunk->deed == DEED_BYPASS ||
                (anchor != NULL && anchor->tag == TAG_FORCE && chunk->deed == DEED_HOLD) ||
                frame->deed > DEED_WITHDRAW || frame->number != NULL)) {
        scan_skip_remark(scan, chunk->at);
    } else {
        scan_next_frame(scan, chunk->at);
        scan->frame->negated =
            frame->negated && (!scan->parted || scan->joined) && !(chunk->at->marks & MARKS_PAUSE);
        scan->frame->alongside = alongside;
        scan->frame->joined = scan->joined || purpose;
        set_verb(scan, chunk);
    }
}

void
scan_verb(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    const Token *at = chunk->at;
    gboolean passive = word_before(scan->chunks, at, "be") ||
                       (word_before(scan->chunks, at, "is|are") && frame->verb == NULL);
    gboolean noun = at > scan->chunks->first && !(at->marks & MARKS_PAUSE) &&
                    !word_before(scan->chunks, at, "let") &&
                    (word_before(scan->chunks, at, "the|a|an|my|our|his|their|its|any|this") ||
                     (token_is_possessive(at - 1) && chunk->deed != DEED_OWN));
    noun = noun && !(scan->sentence->heads && (scan->chunks->end->marks & MARK_COLON));
    gboolean subjectless = chunk->deed == DEED_OWN && chunk->own[0]->subject != SUBJECT_FORCE;
    if (read_helper(scan, chunk))
        return;
    if (chunk->form == FORM_ING && !scan->parted && scan->before != NULL &&
        scan->before->tag == TAG_FORCE &&
        (scan->cue == TAG_FROM ||
         (frame->verb != NULL && token_is(frame->verb->at, "stop|halt")))) {
        /* "Stop VII Corps going to Vire" */
        scan_musing(scan, chunk);
        scan->sentence->mood = MOOD_FORBIDS;
    } else if (chunk->form > FORM_ING && !passive) {
        if (scan->parted)
            scan_skip_remark(scan, at);
        else
            sentence_note(scan->sentence, (Span){at, chunk->end});
    } else if (chunk->form > FORM_ING && frame->who->len > 0 &&
               (chunk->deed == DEED_ATTACK || chunk->deed == DEED_PURSUE)) {
        /* "VII Corps is to be attacked" */
        scan_musing(scan, chunk);
    } else if (subjectless && frame->who->len > 0 && frame->verb == NULL &&
               token_is(chunk->end, "out|from") &&
               clause_find(scan->chunks, (Span){at, scan->chunks->end}, TAG_BIT(AND)) != NULL) {
        set_verb(scan, chunk);
        frame->deed = DEED_LEAVE;
    } else if (chunk->deed == DEED_LOOK && frame->negated) {
        frame->negated = FALSE;
        scan_skip_remark(scan, at);
    } else if (chunk->deed == DEED_LOOK) {
        read_look(scan, chunk);
    } else if (frame->verb != NULL && frame_is_light(frame)) {
        if (noun ? chunk->deed >= DEED_WITHDRAW && chunk->deed != DEED_HOLD
                 : chunk->deed > DEED_MARCH || frame->deed != DEED_WITHDRAW)
            set_verb(scan, chunk);
    } else if (noun && !subjectless) {
        frame->unknown += !frame_has_deed(frame);
        sentence_note(scan->sentence, (Span){at, chunk->end});
    } else if (frame->verb == NULL &&
               (!frame_has_deed(frame) || (!scan->parted && frame->goal.cue != TAG_TO) ||
                (frame->who->len == 0 &&
                 !(frame->follows && scan->parted && chunk->form == FORM_ING)))) {
        if (frame->unknown > 0 && scan->cue == TAG_TO)
            sentence_doubt(scan->sentence, "I am not sure that \"%s\" is an order.",
                           (Span){frame->words.at, chunk->end});
        if (frame->unknown > 0 && frame->who->len == 0 && !subjectless && !scan->parted &&
            !frame->self && (chunk->deed > DEED_MARCH || g_str_has_suffix(at->word, "s")))
            frame->orphan = TRUE;
        set_verb(scan, chunk);
    } else {
        read_further_verb(scan, chunk);
    }
}
