/* A frame from its start to its finish, when it takes from those before it what it left unsaid. */
#include "orders/natural/frames.h"

#include "engine/model/pieces.h"
#include "orders/general/groups.h"
#include "orders/natural/scan.h"

Frame *
frame_new(Sentence *sentence, const Token *at)
{
    Frame *frame = g_new(Frame, 1);
    *frame =
        (Frame){sentence, {at, at}, g_ptr_array_new(), g_ptr_array_new(), .options = json_object()};
    return frame;
}

void
frame_free(Frame *frame)
{
    if (frame == NULL)
        return;
    g_ptr_array_unref(frame->who);
    g_ptr_array_unref(frame->less);
    json_decref(frame->options);
    g_free(frame);
}

void
sentence_doubt(Sentence *sentence, const char *format, Span words)
{
    if (sentence->doubt != NULL)
        return;
    g_autofree char *typed = span_text(words.at, words.end);
    g_autofree char *excerpt = parser_excerpt(typed);
    GString *doubt = g_string_new(format);
    g_string_replace(doubt, "%s", excerpt, 1);
    sentence->doubt = g_string_free(doubt, FALSE);
}

void
sentence_note(Sentence *sentence, Span words)
{
    GArray *colour = sentence->colour;
    while (colour->len > 0 && g_array_index(colour, Span, colour->len - 1).at >= words.at)
        g_array_set_size(colour, colour->len - 1);
    Span *last = sentence->colour->len > 0
                     ? &g_array_index(sentence->colour, Span, sentence->colour->len - 1)
                     : NULL;
    if (last != NULL && last->end <= words.at &&
        chunk_after(sentence->chunks, last->end, TAGS_IDLE | TAG_BIT(OF) | TAG_BIT(AND))->at >=
            words.at)
        last->end = words.end;
    else
        g_array_append_val(sentence->colour, words);
}

gboolean
frame_has_deed(const Frame *frame)
{
    return frame->verb != NULL || frame->goal.words.at != NULL;
}

gboolean
frame_is_light(const Frame *frame)
{
    gboolean going = frame->deed <= DEED_WITHDRAW || frame->deed == DEED_PUSH ||
                     frame->left_behind ||
                     (frame->deed == DEED_HOLD && frame->verb != NULL &&
                      token_is(frame->verb->at, "keep|keeps|keeping") && !frame->here);
    gboolean timed = frame->term_count > 0 && !frame->terms[frame->term_count - 1].leads &&
                     frame->deed == DEED_HOLD;
    return going && !timed && !frame->negated && !frame->goal.named && !frame->goal.echo &&
           frame->goal.cue != TAG_TO;
}

Frame *
scan_previous(const Scan *scan)
{
    return each_item(scan->passage->frames, scan->passage->frames->len - 1);
}

void
forces_set(GPtrArray *list, const GPtrArray *forces)
{
    g_ptr_array_set_size(list, 0);
    g_ptr_array_extend(list, (GPtrArray *)forces, NULL, NULL);
}

void
frame_add_term(Frame *frame, Term term)
{
    if (frame->term_count == FRAME_MAX_TERMS)
        sentence_doubt(frame->sentence, DOUBT_UNPLACED, term.words);
    else
        frame->terms[frame->term_count++] = term;
}

static gboolean
has_leading_term(const Frame *frame)
{
    return frame->term_count > 0 && frame->terms[0].leads;
}

/* Appends the writer's own piece, if he has one. */
static void
add_writer(const Scan *scan, GPtrArray *forces)
{
    g_autoptr(Tokens) myself = tokens_new("myself");
    groups_read(scan->parser, &(Stretch){myself->first, myself->end, myself->end, NULL}, forces,
                NULL);
}

/* Gives a frame that names nobody the forces that are meant. */
static void
inherit_who(Scan *scan, Frame *frame)
{
    Passage *passage = scan->passage;
    const Frame *previous = scan_previous(scan);
    if (frame->deed == DEED_OWN && frame->verb->own[0]->subject != SUBJECT_FORCE) {
        g_ptr_array_set_size(frame->who, 0);
    } else if (frame->who->len > 0) {
        forces_set(passage->topic, frame->who);
    } else if (frame->self && (frame->deed == DEED_MARCH || frame->deed == DEED_FOLLOW)) {
        add_writer(scan, frame->who);
        frame->staff = TRUE;
    } else if (!frame->self && !frame->orphan && frame->sentence->fault == NULL) {
        forces_set(frame->who, passage->topic->len > 0 ? passage->topic : passage->heading);
        frame->inherited = TRUE;
        if (previous != NULL && previous->who->len > 0 &&
            pieces_have(frame->who, previous->who->pdata[0])) {
            frame->sweeping = previous->sweeping;
            frame->staff = previous->staff;
            forces_set(frame->less, previous->less);
        }
    }
}

/* Gives it the verb of the clause before, as in "take Vire, then Mortain", or of its heading. */
static void
inherit_verb(Scan *scan, Frame *frame)
{
    const Frame *previous = scan_previous(scan), *preamble = scan->passage->preamble;
    gboolean bare = frame->goal.cue == TAG_WORD && frame->unknown == 0;
    const Frame *model = previous != NULL && frame->inherited && bare &&
                                 previous->deed != DEED_HOLD &&
                                 (frame->follows || frame->sentence->listed)
                             ? previous
                             : preamble;
    /* "Reille attacks Thuin, Vandamme Charleroi" */
    if (previous != NULL && previous->sentence == frame->sentence && bare && !frame->inherited &&
        !(frame->goal.words.at->marks & MARKS_PAUSE))
        model = previous;
    if (model != NULL && model->verb != NULL && frame->unknown == 0 && model->deed != DEED_STIR &&
        model->deed != DEED_LACKING) {
        frame->verb = model->verb;
        frame->deed = model->deed;
    } else if (frame->goal.hostile ||
               (frame->goal.cue == TAG_AT && !frame->goal.echo &&
                word_before(scan->chunks, frame->goal.words.at, "against"))) {
        frame->deed = DEED_ATTACK;
        if (frame->goal.hostile)
            sentence_doubt(frame->sentence, "I took \"%s\" for an attack.", frame->words);
    } else if (frame->unknown > MAX_UNKNOWN || (frame->unknown > 0 && !frame->goal.named) ||
               (frame->goal.cue != TAG_TO && !bare) ||
               (frame->goal.cue == TAG_AT && !frame->follows)) {
        sentence_doubt(frame->sentence, "I took \"%s\" for a march.", frame->words);
    }
}

/* The friend of "follow me", "support him" or a bare "follow". */
static void
inherit_object(Scan *scan, Frame *frame)
{
    const Frame *previous = scan_previous(scan);
    const Chunk *next =
        frame->verb->end <= scan->chunks->end && frame->verb->at >= scan->chunks->first
            ? chunk_after(scan->chunks, frame->verb->end, TAGS_IDLE)
            : NULL;
    if (next != NULL && token_is(next->at, "me")) {
        g_autoptr(GPtrArray) writer = g_ptr_array_new();
        add_writer(scan, writer);
        frame->object = each_item(writer, 0);
    } else if (previous != NULL &&
               (next == NULL || next->tag != TAG_WORD || next->at >= frame->words.end)) {
        frame->object = frame->inherited ? previous->object : each_item(previous->who, 0);
    }
    if (frame->object == NULL && frame->last.at != NULL && next != NULL && token_is(next->at, "it"))
        frame->goal = (Site){frame->last, TAG_WORD, .echo = TRUE};
    /* To support a friend is to come when he is attacked. */
    if (frame->deed == DEED_SUPPORT && frame->term_count == 1 && !frame->terms[0].leads &&
        frame->terms[0].cue != CUE_UNTIL && token_is(frame->terms[0].words.at + 1, "he|they"))
        sentence_note(frame->sentence, frame->terms[--frame->term_count].words);
}

/* A word that would be colour may pick out a part of the force: "your light horse". */
static void
narrow_who(Scan *scan, Frame *frame)
{
    const GArray *colour = frame->sentence->colour;
    for (guint i = colour->len; i-- > 0 && frame->who->len == 1;) {
        const Token *word = g_array_index(colour, Span, i).at;
        if (word < frame->words.at)
            break;
        if (chunk_at(scan->chunks, word)->tag != TAG_WORD ||
            !word_before(scan->chunks, word, "the|a|an|some|your|his|its|their|both|two"))
            continue;
        const Entity *led = subjects_led_by(scan->parser, frame->who->pdata[0]);
        g_autoptr(GPtrArray) whole = pieces_of_one(led != NULL ? led : frame->who->pdata[0]);
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        scan_find_kind(scan, word, whole, parts);
        gboolean part = parts->len > 0 && parts->pdata[0] != whole->pdata[0];
        if (part) {
            forces_set(frame->who, parts);
            forces_set(scan->passage->topic, parts);
        }
        if (part ||
            (word > scan->chunks->first + 1 &&
             token_is(word - 2,
                      "send|sends|dispatch|dispatches|detail|details|hand|hands|give|gives") &&
             parts->len == 0 &&
             (frame->deed == DEED_SEND || (frame->deed == DEED_OWN && frame->object != NULL))))
            sentence_doubt(frame->sentence, DOUBT_TROOPS, g_array_index(colour, Span, i));
    }
}

void
scan_finish_frame(Scan *scan, const Token *end)
{
    Passage *passage = scan->passage;
    Frame *frame = scan->frame;
    const Frame *previous = scan_previous(scan);
    frame->words.end = end;
    inherit_who(scan, frame);
    narrow_who(scan, frame);
    if (frame->lost.at != NULL && frame->goal.words.at == NULL && frame->object == NULL &&
        frame->deed == DEED_WITHDRAW)
        sentence_doubt(frame->sentence, "I could not tell where \"%s\" is.", frame->lost);
    if (frame->verb == NULL && frame->goal.words.at != NULL)
        inherit_verb(scan, frame);
    else if (frame->unknown > MAX_UNKNOWN && frame->deed == DEED_SEND)
        sentence_doubt(frame->sentence, "I took \"%s\" for a march of the whole force.",
                       frame->words);
    if (frame->object == NULL && frame->deed >= DEED_FOLLOW && frame->deed <= DEED_RELIEVE &&
        !frame->goal.named)
        inherit_object(scan, frame);
    const Frame *governor = scan->governor != NULL ? scan->governor : passage->preamble;
    gboolean fresh = !frame->inherited || scan->sentence->frames == 0;
    if (has_leading_term(frame))
        scan->governor = frame;
    else if (governor != NULL && !frame->otherwise && fresh &&
             !(frame->inherited && previous != NULL &&
               previous->sentence->line >= governor->sentence->line &&
               governor == passage->preamble))
        for (guint i = 0; i < governor->term_count && governor->terms[i].leads; i++)
            frame_add_term(frame, governor->terms[i]);
    if (frame->follows && !frame->inherited && previous != NULL &&
        previous->sentence == frame->sentence && previous->who->len > 0 && frame->who->len > 0 &&
        !pieces_have(previous->who, frame->who->pdata[0])) {
        if (previous->term_count > 0 && frame->term_count == 0)
            sentence_doubt(frame->sentence, "I could not tell when \"%s\" is to be done.",
                           frame->words);
        else if (previous->deed != DEED_HOLD && (previous->goal.named || previous->object != NULL))
            frame->awaits = previous->who->pdata[0];
    }
    frame->decider = frame->otherwise ? passage->decider : NULL;
    for (guint i = 0; i < frame->term_count; i++) {
        if (frame->terms[i].cue == CUE_IF || frame->terms[i].cue == CUE_UNLESS)
            passage->decider = frame;
    }
    if (frame->deed == DEED_ATTACK && frame->goal.named)
        passage->target = frame->goal.words;
    if (frame->deed == DEED_ATTACK && frame->goal.words.at == NULL && passage->target.at != NULL &&
        span_find(frame->verb->at, frame->verb->end, "join|joins|support|supports") != NULL)
        frame->goal = (Site){passage->target, TAG_WORD, .echo = TRUE};
    g_ptr_array_add(passage->frames, frame);
    scan->sentence->frames++;
}

void
scan_start_frame(Scan *scan, const Token *at)
{
    scan->frame = frame_new(scan->sentence, at);
    scan->frame->last = scan->passage->last;
    scan->role = TAG_WORD;
}

void
scan_next_frame(Scan *scan, const Token *at)
{
    if (!frame_has_deed(scan->frame))
        return;
    gboolean otherwise = scan->frame->otherwise;
    scan_finish_frame(scan, at);
    const Frame *last = scan->frame;
    scan_start_frame(scan, at);
    scan->frame->joined = scan->joined;
    scan->frame->contrasts = word_before(scan->chunks, at, "but");
    if (otherwise && scan->joined && clause_has_subject(scan->chunks, at))
        scan->frame->otherwise = last->otherwise;
    if (at->marks & MARK_SEMICOLON)
        scan->governor = NULL;
}

void
scan_finish_fragment(Scan *scan)
{
    Passage *passage = scan->passage;
    Frame *frame = scan->frame, *previous = scan_previous(scan);
    Sentence *sentence = scan->sentence;
    frame->words.end = scan->chunks->end;
    gboolean alone = sentence->frames == 0 && frame->words.at == scan->chunks->first;
    gboolean heads = alone && sentence->heads;
    if (previous != NULL && ((frame->back && sentence->frames > 0) ||
                             (frame->via_count > 0 && frame->unknown == 0 && !heads))) {
        frame->deed = DEED_MARCH;
        scan_finish_frame(scan, scan->chunks->end);
        return;
    }
    /* "Taking part: XV Corps" may narrow the order above it. */
    if (alone && previous != NULL &&
        (words_match(NULL, "natural.taking_part", frame->words.at, frame->words.end) > 0 ||
         (frame->who->len > 0 && (sentence->fault != NULL || (!heads && frame->who->len > 1)) &&
          previous->who->len > 0 && command_includes(previous->who, frame->who->pdata[0]))))
        sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
    if (frame->who->len > 0 && alone) {
        forces_set(passage->topic, frame->who);
        if (heads)
            forces_set(passage->heading, frame->who);
        else if (previous != NULL && frame->unknown + frame->term_count > 0 &&
                 sentence->line == previous->sentence->line)
            sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
        if (!heads && (frame->unknown > 0 || frame->number != NULL || frame->term_count > 0))
            sentence->mood = MOOD_LACKING;
    } else if (frame->who->len > 0 && sentence->frames > 0 &&
               !command_includes(previous->who, frame->who->pdata[0])) {
        sentence_doubt(sentence, DOUBT_UNPLACED, frame->words);
    } else if (frame->unknown > 0 &&
               (frame->who->len > 0 || (frame->pronoun && clause_find(scan->chunks, frame->words,
                                                                      TAG_BIT(AUX)) != NULL)) &&
               sentence->frames == 0) {
        sentence->mood = MOOD_LACKING;
    }
    if (frame->number != NULL && previous != NULL && !heads &&
        (sentence->frames > 0 || sentence->listed) && frame->unknown > 0)
        sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
    if (heads && (frame->who->len > 0 || frame->verb != NULL || frame->term_count > 0 ||
                  (scan->chunks->end->marks & MARK_COLON))) {
        for (guint i = 0; i < frame->term_count; i++)
            frame->terms[i].leads = TRUE;
        frame_free(passage->preamble);
        passage->preamble = frame;
        return;
    }
    gboolean pure =
        frame->unknown == 0 && frame->who->len == 0 && previous != NULL && !frame->follows;
    for (guint i = 0; pure && i < frame->term_count; i++) {
        frame->terms[i].leads = FALSE;
        frame_add_term(previous, frame->terms[i]);
        sentence->group = previous->sentence != sentence ? previous->sentence : sentence->group;
    }
    if (!pure && previous != NULL &&
        (frame->term_count > 0 || ((frame->follows || frame->otherwise) && frame->unknown > 0)) &&
        (sentence->line == previous->sentence->line || frame->follows ||
         frame->terms[0].cue != CUE_NONE))
        sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
    if (previous != NULL && frame->less->len > 0)
        g_ptr_array_extend(previous->less, frame->less, NULL, NULL);
    frame_free(frame);
}
