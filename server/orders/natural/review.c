#include "orders/natural/review.h"

#include "common/error.h"
#include "engine/model/pieces.h"
#include "orders/natural/scan.h"

enum {
    REACH = 4, /* how many frames away an order of the same force is looked for */
};

/* The nearest frame that way which tells the same force to do something; or NULL. */
static Frame *
find_neighbour(const GPtrArray *frames, guint index, int way)
{
    const Frame *frame = frames->pdata[index];
    for (int i = 1; i <= REACH && frame->who->len > 0; i++) {
        Frame *other = each_item(frames, index + (guint)(i * way));
        if (other != NULL && !other->negated && !other->idle && pieces_have(other->who, frame->who->pdata[0]))
            return other;
    }
    return NULL;
}

static gboolean
fights(Deed deed)
{
    return deed == DEED_ATTACK || deed == DEED_TAKE || deed == DEED_PUSH || deed == DEED_PURSUE || deed == DEED_BESIEGE;
}

/* Moves the frame's terms to the front of another's. */
static void
pass_terms(Frame *from, Frame *to)
{
    guint count = MIN(from->term_count, FRAME_MAX_TERMS - to->term_count);
    memmove(to->terms + count, to->terms, to->term_count * sizeof(Term));
    memcpy(to->terms, from->terms, count * sizeof(Term));
    to->term_count += count;
    to->otherwise = to->otherwise || from->otherwise;
    to->follows = to->follows || from->follows;
    to->decider = to->decider != NULL ? to->decider : from->decider;
    from->term_count = 0;
}

static void
make_hold(Frame *frame)
{
    frame->negated = FALSE;
    frame->deed = DEED_HOLD;
    frame->goal = frame->origin = (Site){0};
}

/* FALSE if nothing is left of it. */
static gboolean
settle_negation(Frame *frame, Frame *before, Frame *after)
{
    Term *until = NULL;
    gboolean decides = frame->otherwise;
    for (Term *term = frame->terms; term < frame->terms + frame->term_count; term++) {
        until = term->cue == CUE_UNTIL || term->cue == CUE_UNLESS || term->role == TIME_END || term->role == TIME_DEADLINE ? term : until;
        decides = decides || term->cue == CUE_IF || term->cue == CUE_WHEN;
    }
    gboolean going = frame->deed <= DEED_LEAVE || frame->deed == DEED_STIR;
    gboolean stays = going && !frame->goal.named && frame->via_count == 0;
    if (frame->deed == DEED_OWN && verb_param(frame->verb->own[0], "never") != NULL)
        return TRUE;
    if (decides && after != NULL && after->sentence == frame->sentence && after->term_count == 0) {
        pass_terms(frame, after);
        return FALSE;
    }
    if (frame->meantime && before != NULL)
        return FALSE;
    /* "Do not attack before dawn" holds back the order that it follows, or is that order. */
    if (until != NULL && (!stays || (before != NULL && before->deed != DEED_HOLD)) && frame->deed != DEED_WITHDRAW && frame->deed != DEED_HOLD) {
        until->reversed = TRUE;
        frame->negated = FALSE;
        if (before != NULL && !frame->goal.named && (stays || fights(before->deed) == fights(frame->deed))) {
            pass_terms(frame, before);
            return FALSE;
        }
        sentence_doubt(frame->sentence, "I took \"%s\" as an order to do it then.", frame->words);
        return TRUE;
    }
    if ((stays && (before == NULL || decides || before->deed == DEED_HOLD)) || (decides && fights(frame->deed)) ||
        (frame->deed == DEED_WITHDRAW && before == NULL && after == NULL && frame->who->len > 0 && !frame->goal.named)) {
        make_hold(frame);
        return TRUE;
    }
    const Frame *other = before != NULL ? before : after;
    if (other == NULL) {
        frame->sentence->mood = frame->who->len > 0 || frame->goal.named ? MOOD_FORBIDS : MOOD_PLAIN;
        return FALSE;
    }
    gboolean agrees = fights(frame->deed) ? !fights(other->deed) || (frame->goal.named && other->goal.named && other == after)
                      : going             ? other->deed == DEED_HOLD || other->deed == DEED_DIG_IN || other->deed >= DEED_REST
                                          : frame->deed != other->deed;
    if (!agrees || (frame->term_count > 0 && frame->deed != DEED_WITHDRAW))
        sentence_doubt(other->sentence, DOUBT_UNPLACED, frame->words);
    sentence_note(frame->sentence, frame->words);
    return FALSE;
}

/* FALSE if the frame orders nothing. */
static gboolean
review(const GPtrArray *frames, guint index)
{
    Frame *frame = frames->pdata[index];
    Frame *before = find_neighbour(frames, index, -1), *after = find_neighbour(frames, index, 1);
    Sentence *sentence = frame->sentence;
    gboolean placed = frame->goal.named || frame->goal.echo || frame->via_count > 0 || frame->object != NULL;
    if (frame->negated)
        return settle_negation(frame, before, after) && frame->who->len + (frame->deed == DEED_OWN) > 0;
    if (frame->deed == DEED_OWN && frame->verb->own[0]->subject != SUBJECT_FORCE)
        return TRUE;
    if (frame->who->len == 0) {
        if (frame->goal.named && frame->verb != NULL && !frame->self && frame->verb->at == sentence->words.at && frame->verb->form == FORM_PLAIN)
            refuse(sentence_error(sentence), "Say who is to do this: put a unit's or formation's name first.");
        else if (frame->goal.named && frame->verb != NULL && sentence->mood == MOOD_PLAIN)
            sentence->mood = MOOD_REMARK;
        return FALSE;
    }
    if (frame->deed == DEED_LACKING || frame->deed == DEED_STIR) {
        sentence->mood = frame->deed == DEED_LACKING ? MOOD_LACKING : sentence->mood;
        if (frame->deed == DEED_LACKING && (before != NULL || after != NULL))
            sentence_doubt((before != NULL ? before : after)->sentence, "This game has no order for \"%s\", so I left it out.", frame->words);
        return FALSE;
    }
    if (frame->meantime && before != NULL && frame->deed >= DEED_HOLD && !frame->goal.named)
        return FALSE;
    /* "Execute on my word" and "start at dawn" only say when. */
    gboolean vague = !placed && (frame->deed <= DEED_LEAVE || frame->deed == DEED_EXECUTE) && !frame->back;
    if (vague && before != NULL && frame->term_count > 0 && !frame->terms[0].leads) {
        pass_terms(frame, before);
        sentence->group = before->sentence != sentence ? before->sentence : sentence->group;
        return FALSE;
    }
    if (!placed && frame->deed <= DEED_WITHDRAW && after != NULL && after->sentence == sentence && after->deed <= DEED_WITHDRAW && after->term_count == 0) {
        pass_terms(frame, after);
        after->inherited = frame->inherited;
        return FALSE;
    }
    gboolean aimless = !placed && frame->term_count == 0 && !frame->back && frame->deed != DEED_OWN && !frame->follows && !frame->otherwise;
    /* After a real order, "get moving" and "hit them hard" are only colour. */
    if (aimless && frame->inherited && before != NULL && frame->deed != DEED_HOLD && frame->deed != DEED_DIG_IN && frame->deed != DEED_REST && frame->deed != DEED_WAIT &&
        frame->deed != DEED_RESERVE && frame->deed != DEED_SCREEN && frame->deed != DEED_CONCENTRATE && frame->deed != DEED_DELAY && frame->deed != DEED_PURSUE &&
        (frame->goal.words.at == NULL || frame->goal.cue != TAG_TO) && (frame->deed != DEED_ATTACK || before->deed > DEED_WITHDRAW)) {
        if (frame->deed == DEED_SCOUT && before->deed <= DEED_MARCH)
            before->deed = DEED_SCOUT;
        if (frame->deed == DEED_WITHDRAW && before->deed != DEED_WITHDRAW && before->deed != DEED_SCOUT && before->deed != DEED_SCREEN)
            return TRUE;
        sentence_note(sentence, frame->words);
        return FALSE;
    }
    /* A place alone, such as a date line, orders nobody. */
    if (frame->verb == NULL && frame->inherited && frame->goal.cue != TAG_TO && !frame->follows && !sentence->listed && !frame->otherwise && !frame->terms[0].leads) {
        g_clear_pointer(&sentence->doubt, g_free);
        return FALSE;
    }
    return TRUE;
}

void
review_frames(Passage *passage)
{
    GPtrArray *frames = passage->frames;
    for (guint i = 0; i < frames->len; i++) {
        Frame *frame = frames->pdata[i];
        frame->idle = !review(frames, i);
        EACH (Entity, left, frame->left_behind && !frame->idle && i > 0 ? frame->who : NULL)
            g_ptr_array_add(((Frame *)frames->pdata[i - 1])->less, left);
    }
}
