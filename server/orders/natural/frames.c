#include "orders/natural/frames.h"

#include "engine/model/pieces.h"
#include "orders/general/groups.h"
#include "orders/natural/scan.h"

enum {
    MAX_UNKNOWN = 4, /* words between a force and its goal */
    MIN_SLIP = 5,    /* letters of a place that is mended though it has no capital */
};

Frame *
frame_new(Sentence *sentence, const Token *at)
{
    Frame *frame = g_new(Frame, 1);
    *frame = (Frame){sentence, {at, at}, g_ptr_array_new(), g_ptr_array_new(), .options = json_object()};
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
    Span *last = sentence->colour->len > 0 ? &g_array_index(sentence->colour, Span, sentence->colour->len - 1) : NULL;
    if (last != NULL && last->end <= words.at && chunk_after(sentence->chunks, last->end, TAGS_IDLE | TAG_BIT(OF) | TAG_BIT(AND))->at >= words.at)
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
    gboolean going = frame->deed <= DEED_WITHDRAW || frame->deed == DEED_PUSH || frame->left_behind ||
                     (frame->deed == DEED_HOLD && frame->verb != NULL && token_is(frame->verb->at, "keep|keeps|keeping") && !frame->here);
    return going && !frame->negated && !frame->goal.named && !frame->goal.echo && frame->goal.cue != TAG_TO;
}

Frame *
scan_previous(const Scan *scan)
{
    return each_item(scan->passage->frames, scan->passage->frames->len - 1);
}

static void
set_forces(GPtrArray *list, const GPtrArray *forces)
{
    g_ptr_array_set_size(list, 0);
    g_ptr_array_extend(list, (GPtrArray *)forces, NULL, NULL);
}

static void
add_term(Frame *frame, Term term)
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

/* Gives a frame that names nobody the forces that are meant. */
static void
inherit_who(Scan *scan, Frame *frame)
{
    Passage *passage = scan->passage;
    const Frame *previous = scan_previous(scan);
    if (frame->deed == DEED_OWN && frame->verb->own[0]->subject != SUBJECT_FORCE) {
        g_ptr_array_set_size(frame->who, 0);
    } else if (frame->who->len > 0) {
        set_forces(passage->topic, frame->who);
    } else if (frame->self && (frame->deed == DEED_MARCH || frame->deed == DEED_FOLLOW)) {
        g_autoptr(Tokens) myself = tokens_new("myself");
        groups_read(scan->parser, &(Stretch){myself->first, myself->end, myself->end, NULL}, frame->who, NULL);
        frame->staff = TRUE;
    } else if (!frame->self && !frame->orphan && frame->sentence->fault == NULL) {
        set_forces(frame->who, passage->topic->len > 0 ? passage->topic : passage->heading);
        frame->inherited = TRUE;
        if (previous != NULL && previous->who->len > 0 && pieces_have(frame->who, previous->who->pdata[0])) {
            frame->sweeping = previous->sweeping;
            frame->staff = previous->staff;
            set_forces(frame->less, previous->less);
        }
    }
}

/* Gives it the verb of the clause before, as in "take Vire, then Mortain", or of its heading. */
static void
inherit_verb(Scan *scan, Frame *frame)
{
    const Frame *previous = scan_previous(scan), *preamble = scan->passage->preamble;
    gboolean bare = frame->goal.cue == TAG_WORD && frame->unknown == 0;
    const Frame *model = previous != NULL && frame->inherited && bare && previous->deed != DEED_HOLD &&
                                 (frame->follows || frame->sentence->listed) ? previous : preamble;
    if (model != NULL && model->verb != NULL && frame->unknown == 0 && model->deed != DEED_STIR && model->deed != DEED_LACKING) {
        frame->verb = model->verb;
        frame->deed = model->deed;
    } else if (frame->goal.hostile || (frame->goal.cue == TAG_AT && !frame->goal.echo && token_is(frame->goal.words.at - 1, "against"))) {
        frame->deed = DEED_ATTACK;
        if (frame->goal.hostile)
            sentence_doubt(frame->sentence, "I took \"%s\" for an attack.", frame->words);
    } else if (frame->unknown > MAX_UNKNOWN || (frame->goal.cue != TAG_TO && !bare) || (frame->goal.cue == TAG_AT && !frame->follows)) {
        sentence_doubt(frame->sentence, "I took \"%s\" for a march.", frame->words);
    }
}

static void
finish_frame(Scan *scan, const Token *end)
{
    Passage *passage = scan->passage;
    Frame *frame = scan->frame;
    const Frame *previous = scan_previous(scan);
    frame->words.end = end;
    inherit_who(scan, frame);
    if (frame->verb == NULL)
        inherit_verb(scan, frame);
    if (frame->object == NULL && frame->deed >= DEED_FOLLOW && frame->deed <= DEED_RELIEVE && previous != NULL && !frame->goal.named)
        frame->object = frame->inherited ? previous->object : each_item(previous->who, 0);
    const Frame *governor = scan->governor != NULL ? scan->governor : passage->preamble;
    gboolean fresh = !frame->inherited || scan->sentence->frames == 0;
    if (has_leading_term(frame))
        scan->governor = frame;
    else if (governor != NULL && !frame->otherwise && fresh && !(frame->inherited && previous != NULL && previous->sentence->line >= governor->sentence->line && governor == passage->preamble))
        for (guint i = 0; i < governor->term_count && governor->terms[i].leads; i++)
            add_term(frame, governor->terms[i]);
    frame->decider = frame->otherwise ? passage->decider : NULL;
    for (guint i = 0; i < frame->term_count; i++) {
        if (frame->terms[i].cue == CUE_IF || frame->terms[i].cue == CUE_UNLESS)
            passage->decider = frame;
    }
    if (frame->deed == DEED_ATTACK && frame->goal.named)
        passage->target = frame->goal.words;
    if (frame->deed == DEED_ATTACK && frame->goal.words.at == NULL && passage->target.at != NULL && span_find(frame->verb->at, frame->verb->end, "join|joins|support|supports") != NULL)
        frame->goal = (Site){passage->target, TAG_WORD, .echo = TRUE};
    g_ptr_array_add(passage->frames, frame);
    scan->sentence->frames++;
}

static void
start_frame(Scan *scan, const Token *at)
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
    finish_frame(scan, at);
    const Frame *last = scan->frame;
    start_frame(scan, at);
    scan->frame->joined = scan->joined;
    if (otherwise && scan->joined && clause_has_subject(scan->chunks, at))
        scan->frame->otherwise = last->otherwise;
    if (at->marks & MARK_SEMICOLON)
        scan->governor = NULL;
}

/* Keeps what a later "it" may mean: the span's subject, and its last place. */
static void
remember(Scan *scan, Span span, gboolean subject)
{
    const Chunk *first = chunk_after(scan->chunks, span.at, TAGS_IDLE | TAG_BIT(CUE));
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    if (subject && first->tag == TAG_FORCE && first->at < span.end)
        scan_read_forces(scan, first, forces, NULL);
    if (forces->len > 0)
        set_forces(scan->passage->topic, forces);
    for (const Chunk *place; (place = clause_find(scan->chunks, span, TAG_BIT(PLACE))) != NULL; span.at = place->end)
        scan->passage->last = (Span){place->at, place->end};
}

/* The sentence that a rider in this one bears on. */
static Sentence *
ridden(const Scan *scan)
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
    if (words_find(NULL, "natural.restricts", remark.at, remark.end) != NULL && (after_order || remark.end == scan->chunks->end))
        sentence_doubt(ridden(scan), DOUBT_UNPLACED, remark);
    const Chunk *retraction = clause_find(scan->chunks, remark, TAG_BIT(RETRACT));
    if (!after_order)
        remember(scan, remark, scan->frame->who->len == 0);
    sentence_note(scan->sentence, remark);
    scan->at = retraction != NULL ? retraction->at : remark.end;
}

/* The frame so far was no order, but the start of a description. */
static void
describe(Scan *scan)
{
    Frame *frame = scan->frame;
    const Token *start = frame->words.at;
    Span remark = {start, clause_remark_end(scan->chunks, scan->at - 1)};
    if (frame->term_count > 0 || frame->follows || frame->otherwise) {
        if (scan->sentence->frames > 0 || frame->follows)
            sentence_doubt(ridden(scan), DOUBT_UNPLACED, remark);
        else if (scan_previous(scan) != NULL)
            sentence_doubt(scan_previous(scan)->sentence, DOUBT_UNPLACED, remark);
        scan->sentence->mood = MOOD_REMARK;
    }
    if (frame->who->len > 0 && scan->sentence->frames == 0)
        set_forces(scan->passage->topic, frame->who);
    start_frame(scan, remark.end);
    frame_free(frame);
    scan_skip_remark(scan, scan->before != NULL && scan->before->at >= start && !scan->parted ? scan->before->at : scan->at - 1);
    if (scan->sentence->frames == 0)
        remember(scan, remark, FALSE);
}

/* What follows is not meant as an order, as far as a "so". */
static void
read_musing(Scan *scan, const Chunk *chunk)
{
    if (scan->parted && frame_has_deed(scan->frame) && !frame_is_light(scan->frame)) {
        scan_skip_remark(scan, chunk->at);
        return;
    }
    Span rest = {scan->frame->words.at, scan->chunks->end};
    const Chunk *so = clause_find(scan->chunks, (Span){chunk->end, rest.end}, TAG_BIT(SO));
    if (so != NULL && clause_opens(scan->chunks, so->end))
        rest.end = so->at;
    const Chunk *retraction = clause_find(scan->chunks, rest, TAG_BIT(RETRACT));
    if (scan->sentence->frames > 0 && (frame_has_deed(scan->frame) || clause_find(scan->chunks, rest, TAG_BIT(PLACE)) != NULL))
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, rest);
    for (const Token *at = rest.at; at < rest.end; at = chunk_at(scan->chunks, at)->end) {
        if (chunk_at(scan->chunks, at)->tag == TAG_FORCE && clause_has_subject(scan->chunks, at))
            scan->sentence->mood = MOOD_REMARK;
    }
    frame_free(scan->frame);
    g_ptr_array_set_size(scan->passage->topic, 0);
    if (rest.end < scan->chunks->end)
        remember(scan, rest, TRUE);
    else
        scan->passage->muted = scan->sentence;
    start_frame(scan, rest.end);
    sentence_note(scan->sentence, rest);
    scan->at = retraction != NULL && scan->sentence->frames > 0 ? retraction->at : rest.end;
}

static void
read_retraction(Scan *scan, const Chunk *chunk)
{
    GPtrArray *frames = scan->passage->frames;
    scan_next_frame(scan, chunk->at);
    const Frame *last = scan_previous(scan);
    const Sentence *muted = scan->passage->muted;
    if (last != NULL && muted != NULL && muted->words.at > last->sentence->words.at && muted != scan->sentence)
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
        sentence_doubt(((Frame *)frames->pdata[i])->sentence, "\"%s\" may take this back.", (Span){chunk->at, chunk->end});
    scan->passage->doubted = frames->len;
    scan->governor = NULL;
    scan->sentence->frames = 0;
    scan->at = clause_remark_end(scan->chunks, chunk->at);
    if (scan->at < scan->chunks->end)
        sentence_doubt(scan->sentence, "\"%s\" may take this back.", (Span){chunk->at, chunk->end});
}

/* TRUE for "when it arrives", said of forces that are still to come. They become the topic. */
static gboolean
is_arrival(Scan *scan, Span words)
{
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    guint64 idle = TAGS_IDLE | TAG_BIT(CUE) | TAG_BIT(AND) | TAG_BIT(PRONOUN);
    const Chunk *chunk = chunk_after(scan->chunks, words.at, idle);
    for (; chunk->tag == TAG_FORCE; chunk = chunk_after(scan->chunks, chunk->end, idle))
        scan_read_forces(scan, chunk, forces, NULL);
    if (words_match(NULL, "natural.arrives", chunk->at, words.end) == 0 || clause_find(scan->chunks, words, TAG_BIT(PLACE)) != NULL)
        return FALSE;
    if (forces->len > 0 && !frame_has_deed(scan->frame))
        set_forces(scan->passage->topic, forces);
    return TRUE;
}

static void
read_condition(Scan *scan, const Chunk *chunk)
{
    ConditionCue cue = condition_cue(chunk->at, scan->chunks->end);
    gboolean open = !frame_has_deed(scan->frame);
    gboolean leads = open || scan->parted;
    Term term = {{chunk->at, clause_condition_end(scan->chunks, chunk->at, &leads)}, cue, .last = scan->passage->last};
    gboolean sequel = chunk_at(scan->chunks, term.words.end)->tag == TAG_THEN;
    /* "Until the 7th, when it marches" */
    if (!open && scan->parted && cue == CUE_WHEN && scan->before->tag == TAG_TIME && clause_has_subject(scan->chunks, chunk->end)) {
        scan_next_frame(scan, chunk->at);
        scan->frame->follows = TRUE;
        return;
    }
    gboolean bare_comma = !scan->joined && !token_is(chunk->at - !open, "but") && !(chunk->at->marks & MARK_SEMICOLON);
    term.leads = open || (scan->parted && leads && cue != CUE_UNTIL && cue != CUE_WHILE && !(sequel && bare_comma));
    if (term.leads)
        scan_next_frame(scan, chunk->at);
    scan->at = term.leads && sequel && token_is(term.words.end, "then") ? term.words.end + 1 : term.words.end;
    if (term.leads) {
        gboolean nobody = scan->frame->who->len == 0 && scan->sentence->frames == 0 && scan->passage->topic->len == 0;
        remember(scan, term.words, nobody || (scan->frame->who->len == 0 && chunk_after(scan->chunks, term.words.end, TAGS_IDLE)->tag == TAG_PRONOUN && scan->sentence->frames == 0 && cue == CUE_WHEN));
        const Chunk *victim = clause_find(scan->chunks, term.words, TAG_BIT(FORCE));
        if (nobody && victim != NULL)
            remember(scan, (Span){victim->at, victim->end}, TRUE);
        scan->frame->last = scan->passage->last;
    }
    term.arrival = cue == CUE_WHEN && is_arrival(scan, term.words);
    const Chunk *odds = clause_find(scan->chunks, term.words, TAG_BIT(ODDS));
    if (odds != NULL && !term.leads && (cue == CUE_IF || cue == CUE_WHILE) && scan->frame->deed >= DEED_ATTACK && scan->frame->deed != DEED_HOLD &&
        span_find(term.words.at, term.words.end, "outnumbered|worse|below|under|less|against|not") == NULL)
        scan->frame->odds = odds->odds;
    else
        add_term(scan->frame, term);
}

/* "At 0800" may be a hex. */
static gboolean
is_hex_here(Scan *scan, const Chunk *chunk)
{
    const Token *number = chunk->end - 1;
    const Board *board = scan->parser->view->board;
    if (!token_is_hex(number) || chunk->at + span_match(chunk->at, number, "at|by|on|in|from|through|up to|about|around") != number || number == chunk->at ||
        hex_parse(board->grid, number->word) == HEX_NONE)
        return FALSE;
    if (strchr(board->scenario_data->start, 'T') == NULL || number->number % 5 != 0 || token_is(chunk->at, "on|in|through|up") ||
        scan->cue == TAG_TO || (chunk->at->marks & MARK_OPEN) || (scan->before != NULL && scan->before->hostile))
        return TRUE;
    return frame_has_deed(scan->frame) && !scan->frame->goal.named && (scan->frame->deed != DEED_OWN || verb_first_param(scan->frame->verb->own[0], PARAM_TIME) == NULL) &&
           clause_find(scan->chunks, (Span){chunk->end, clause_phrase_end(scan->chunks, chunk->at)}, TAG_BIT(PLACE)) == NULL;
}

static void
read_time(Scan *scan, const Chunk *chunk)
{
    if (is_hex_here(scan, chunk)) {
        scan->cue = token_is(chunk->at, "by|through") ? TAG_VIA : token_is(chunk->at, "from") ? TAG_FROM : token_is(chunk->at, "up") || scan->cue == TAG_TO ? TAG_TO : TAG_AT;
        Chunk place = chunk_as_place(scan->chunks, chunk->end - 1);
        scan_place(scan, &place);
        scan->at = MAX(scan->at, place.end);
        return;
    }
    if (scan->parted && chunk->role == TIME_START && frame_has_deed(scan->frame) && (scan->joined || !(chunk->end->marks & MARKS_PAUSE) || (chunk->at->marks & MARK_SEMICOLON)) && clause_opens(scan->chunks, chunk->end))
        scan_next_frame(scan, chunk->at);
    add_term(scan->frame, (Term){{chunk->at, chunk->end}, CUE_NONE, chunk->role, .leads = !frame_has_deed(scan->frame) && scan->frame->who->len == 0});
}

static void
read_negation(Scan *scan, const Chunk *chunk)
{
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAGS_IDLE | TAG_BIT(AUX) | TAG_BIT(TO));
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    Frame *frame = scan->frame;
    if (next->tag == TAG_VERB && next->form != FORM_PAST && (!frame_has_deed(frame) || scan->parted || scan->before->tag == TAG_AUX)) {
        scan_next_frame(scan, chunk->at);
        scan->frame->negated = TRUE;
        scan->at = next->at;
    } else if (frame->goal.named && scan->parted && frame->deed <= DEED_WITHDRAW && clause_is_goal(scan->chunks, chunk_after(scan->chunks, chunk->end, TAG_BIT(BACK)))) {
        scan_skip_remark(scan, chunk->at);
    } else if ((next->tag == TAG_TIME || token_is(chunk->end, "today|now")) && (frame->term_count > 0)) {
        scan->at = MAX(next->tag == TAG_TIME ? next->end : chunk->end, chunk->end + 1);
    } else if (!frame_has_deed(frame) && (frame->who->len > 0 || clause_find(scan->chunks, phrase, TAG_BIT(PLACE) | TAG_BIT(FORCE)) != NULL)) {
        if (scan_previous(scan) != NULL && (frame->who->len == 0 || pieces_have(scan_previous(scan)->who, frame->who->pdata[0])))
            sentence_doubt(scan_previous(scan)->sentence, DOUBT_UNPLACED, phrase);
        scan->parted = FALSE;
        read_musing(scan, chunk);
        scan->sentence->mood = MOOD_FORBIDS;
    } else {
        if (clause_find(scan->chunks, phrase, TAG_BIT(PLACE) | TAG_BIT(FORCE) | TAG_BIT(TIME) | TAG_BIT(NUMBER)) != NULL || phrase.end == chunk->end ||
            (!scan->parted && frame_has_deed(frame) && !frame->goal.named))
            sentence_doubt(ridden(scan), DOUBT_UNPLACED, phrase);
        scan_skip_remark(scan, chunk->at);
    }
}

/* TRUE if an unknown word is a place's name, perhaps misspelt. */
static gboolean
read_unknown_place(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Token *at = chunk->at;
    gboolean cued = scan->cue == TAG_TO || scan->cue == TAG_VIA || scan->cue == TAG_AT;
    gboolean direct = frame->verb != NULL && frame->verb->end == at && frame->deed > DEED_SEND;
    if ((!cued && !direct) || (frame->goal.named && scan->cue != TAG_VIA) || (frame->who->len == 0 && frame->verb == NULL) ||
        (scan->cue != TAG_VIA && clause_find(scan->chunks, (Span){at, clause_phrase_end(scan->chunks, at)}, TAG_BIT(PLACE)) != NULL))
        return FALSE;
    const Token *end = at + 1;
    while (end < scan->chunks->end && !(end->marks & MARKS_PAUSE) && ((end->marks & MARK_HYPHEN) || (g_ascii_isupper(*end->start) && chunk_at(scan->chunks, end)->tag == TAG_WORD)))
        end++;
    g_autoptr(GString) notes = g_string_new(NULL);
    gboolean capital = token_is_hex(at) || (g_unichar_isupper(g_utf8_get_char(at->start)) && !token_is(at - 1, "the") && !token_is_possessive(at));
    if (!capital && (strlen(at->word) < MIN_SLIP || places_read(scan->parser->places, at, end, end, notes, NULL).hex == HEX_NONE))
        return FALSE;
    scan_place(scan, &(Chunk){.tag = TAG_PLACE, .at = at, .end = end, .named = TRUE});
    scan->at = end;
    return TRUE;
}

static void
read_word(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span word = {chunk->at, chunk->end};
    if (read_unknown_place(scan, chunk))
        return;
    if (!frame_has_deed(frame)) {
        const char *typed = chunk->at->word;
        if (frame->who->len > 0 && frame->unknown == 0 && g_str_has_suffix(typed, "ed") && !g_str_has_suffix(typed, "eed") && g_ascii_islower(*chunk->at->start) && !token_is(chunk->at - 1, "be")) {
            read_musing(scan, chunk);
            return;
        }
        frame->unknown += !g_str_has_suffix(typed, "ly") && !token_is(chunk->at, "be");
        sentence_note(scan->sentence, word);
        return;
    }
    gboolean purpose = scan->cue == TAG_TO && !frame_is_light(frame);
    if ((!scan->parted && !purpose) || frame_is_light(frame)) {
        sentence_note(scan->sentence, word);
        return;
    }
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    const Chunk *anchor = clause_find(scan->chunks, phrase, TAG_BIT(PLACE) | TAG_BIT(FORCE));
    const Chunk *to = clause_find(scan->chunks, phrase, TAG_BIT(TO) | TAG_BIT(PLACE));
    gboolean stated = clause_find(scan->chunks, phrase, TAG_BIT(BE) | TAG_BIT(MUSING) | TAG_BIT(AUX)) != NULL;
    if (!purpose && !stated && scan->joined && to != NULL && clause_is_goal(scan->chunks, to) && anchor != NULL) {
        scan_next_frame(scan, chunk->at);
        scan->frame->unknown++;
        sentence_note(scan->sentence, word);
        return;
    }
    if (!purpose && !stated && anchor != NULL && chunk_after(scan->chunks, chunk->at, TAG_BIT(WORD) | TAGS_IDLE)->tag != TAG_REASON)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, phrase);
    else if (clause_find(scan->chunks, phrase, TAG_BIT(CUE) | TAG_BIT(TIME) | TAG_BIT(ODDS)) != NULL && !purpose && !stated)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, phrase);
    scan_skip_remark(scan, chunk->at);
}

static void
read_be(Scan *scan, const Chunk *chunk)
{
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAG_BIT(FILLER) | TAG_BIT(PRONOUN));
    gboolean orders = (next->tag == TAG_VERB && (next->form == FORM_ING || token_is(next->at, "in"))) ||
                      chunk_is(next, TAG_BIT(TO) | TAG_BIT(PREPARED)) ||
                      (next->tag == TAG_NOT && chunk_at(scan->chunks, next->end)->tag == TAG_TO);
    if (orders && (scan->frame->who->len > 0 || (scan->before != NULL && scan->before->tag == TAG_PRONOUN)))
        return;
    if (frame_has_deed(scan->frame) && (scan->parted || (scan->frame->who->len > 0 && (scan->frame->verb != NULL || span_until(scan->frame->goal.words.at, chunk->at, MARKS_BREAK) < chunk->at) && (scan->frame->goal.named || scan->frame->deed == DEED_OWN))))
        scan_skip_remark(scan, chunk->at);
    else
        describe(scan);
}

static void
read_ditto(Scan *scan, const Chunk *chunk)
{
    const Frame *previous = scan_previous(scan);
    Frame *frame = scan->frame;
    if (previous == NULL || !(frame->verb == NULL || frame_is_light(frame))) {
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
read_everyone(Scan *scan)
{
    if (scan->parted)
        scan_next_frame(scan, scan->at);
    Frame *frame = scan->frame;
    if (frame->who->len > 0 || frame->goal.named || scan->cue != TAG_WORD || frame->deed > DEED_MARCH)
        return;
    if (scan->passage->heading->len > 0)
        set_forces(frame->who, scan->passage->heading);
    else
        subjects_add_all(scan->parser, frame->who);
    frame->sweeping = TRUE;
}

/* TRUE for a verb that tells of the past, or a gerund that is the subject of a thought. */
static gboolean
is_told(const Scan *scan, const Chunk *chunk)
{
    const Token *at = chunk->at;
    gboolean first = at == scan->chunks->first;
    if (chunk->form == FORM_PLAIN || chunk->form == FORM_ING || (!first && token_is(at - 1, "be")))
        return FALSE;
    return !frame_has_deed(scan->frame) && (first || !token_is(at - 1, "the|a|an|my|our"));
}

static void
read_chunk(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span words = {chunk->at, chunk->end};
    switch (chunk->tag) {
    case TAG_RETRACT:
        read_retraction(scan, chunk);
        break;
    case TAG_QUOTE:
        scan->sentence->mood = MOOD_REMARK;
        G_GNUC_FALLTHROUGH;
    case TAG_MUSING:
        read_musing(scan, chunk);
        break;
    case TAG_MAY:
        if (frame->term_count > 0 || scan->sentence->frames > 0 || chunk_after(scan->chunks, chunk->end, TAGS_IDLE)->tag == TAG_END)
            break;
        G_GNUC_FALLTHROUGH;
    case TAG_HEDGE:
    case TAG_LIMIT:
    case TAG_OR:
        if (token_is(chunk->at, "only") && scan->before != NULL && !scan->parted && chunk_is(scan->before, TAG_BIT(FORCE) | TAG_BIT(ODDS)) && clause_phrase_end(scan->chunks, chunk->at) == chunk->end)
            break;
        if (scan->parted && frame->goal.named && token_is(chunk->at, "half|part|some") &&
            clause_find(scan->chunks, (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)}, TAG_BIT(BE)) != NULL) {
            scan_skip_remark(scan, chunk->at);
            break;
        }
        if (frame->term_count > 0 && span_match(chunk->at, chunk->end, "not today|not now|not this turn") > 0)
            break;
        if (token_is(chunk->at, "only") && chunk_is(chunk_after(scan->chunks, chunk->end, TAG_BIT(AT) | TAG_BIT(WITH)), TAG_BIT(ODDS) | TAG_BIT(CUE) | TAG_BIT(TIME)))
            break;
        if (!frame_has_deed(frame) && scan->rider.at == NULL)
            scan->rider = (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
        else if (frame_has_deed(frame))
            sentence_doubt(scan->sentence, DOUBT_UNPLACED, (Span){chunk->at, clause_phrase_end(scan->chunks, chunk->at)});
        break;
    case TAG_PREPARED:
        scan_next_frame(scan, chunk->at);
        scan->frame->prepared = TRUE;
        break;
    case TAG_RESUME:
        if (frame_has_deed(frame) || scan->sentence->frames > 0)
            (frame_has_deed(frame) ? frame : scan_previous(scan))->resumes = TRUE;
        else
            scan->sentence->mood = MOOD_REMARK;
        break;
    case TAG_DITTO:
        read_ditto(scan, chunk);
        break;
    case TAG_THEN:
    case TAG_OTHERWISE:
        if (chunk->tag == TAG_THEN && frame_has_deed(frame) && frame_is_light(frame) && frame->deed != DEED_WITHDRAW)
            break;
        scan_next_frame(scan, chunk->at);
        scan->frame->follows = chunk->tag == TAG_THEN;
        scan->frame->otherwise = scan->frame->otherwise || chunk->tag == TAG_OTHERWISE;
        break;
    case TAG_MEANTIME:
        frame->meantime = frame->term_count == 0;
        break;
    case TAG_PUSHES: {
        Frame *pushing = frame_has_deed(frame) || scan_previous(scan) == NULL ? frame : scan_previous(scan);
        const Token *end = clause_phrase_end(scan->chunks, chunk->at);
        const Chunk *odds = clause_find(scan->chunks, (Span){chunk->end, end}, TAG_BIT(ODDS));
        pushing->pushes = TRUE;
        pushing->odds = odds != NULL ? odds->odds : pushing->odds;
        scan->at = end;
        break;
    }
    case TAG_LEAD:
    case TAG_MANNER:
        sentence_note(scan->sentence, words);
        break;
    case TAG_HERE:
        frame->here = TRUE;
        break;
    case TAG_REASON:
        if (frame->who->len > 0 && !frame_has_deed(frame) && token_is(chunk->at, "which|who"))
            break;
        if (*chunk->at->end == ':')
            break;
        if (token_is(chunk->at, "where") && scan->parted && frame->goal.named && chunk_at(scan->chunks, chunk->end)->tag == TAG_PRONOUN && clause_has_subject(scan->chunks, chunk->end)) {
            scan_next_frame(scan, chunk->end);
            scan->frame->follows = TRUE;
        } else if (frame_has_deed(frame) && clause_has_subject(scan->chunks, chunk->end) && token_is(chunk->at, "while|whilst") && chunk_after(scan->chunks, chunk->end, TAGS_IDLE)->tag == TAG_FORCE)
            scan_next_frame(scan, chunk->end);
        else if (token_is(chunk->at, "before") && chunk_at(scan->chunks, chunk->end)->form == FORM_ING && frame_has_deed(frame)) {
            scan_next_frame(scan, chunk->end);
            scan->frame->follows = TRUE;
        } else if (token_is(chunk->at, "without") && chunk_after(scan->chunks, chunk->end, TAG_BIT(ARTICLE))->tag == TAG_FORCE)
            scan->cue = TAG_LESS;
        else
            scan_skip_remark(scan, chunk->at);
        break;
    case TAG_SO:
        if (!frame->goal.named && clause_opens(scan->chunks, chunk->end) && frame->term_count == 0 && frame->deed <= DEED_MARCH) {
                frame->verb = NULL;
                frame->goal = (Site){0};
                frame->deed = DEED_NONE;
                frame->troops = frame->back = FALSE;
                frame->unknown = 0;
                break;
            }
        if (frame_has_deed(frame))
            scan_skip_remark(scan, chunk->at);
        break;
    case TAG_NOT:
        read_negation(scan, chunk);
        break;
    case TAG_BE:
        read_be(scan, chunk);
        break;
    case TAG_TROOPS:
        frame->troops = TRUE;
        frame->deed = frame->deed == DEED_TAKE && !frame->goal.named ? DEED_SEND : frame->deed;
        break;
    case TAG_STAFF:
        frame->staff = TRUE;
        break;
    case TAG_EVERYONE:
        read_everyone(scan);
        break;
    case TAG_PRONOUN:
    case TAG_THERE:
        scan_pronoun(scan, chunk);
        break;
    case TAG_SELF:
        if (chunk_after(scan->chunks, chunk->end, TAGS_IDLE | TAG_BIT(AUX) | TAG_BIT(BE))->tag == TAG_VERB && (scan->parted || !frame_has_deed(frame))) {
            scan_next_frame(scan, chunk->at);
            scan->frame->self = TRUE;
        } else if (clause_find(scan->chunks, (Span){chunk->end, clause_phrase_end(scan->chunks, chunk->at)}, TAG_BIT(MUSING) | TAG_BIT(NOT)) != NULL) {
            read_musing(scan, chunk);
        } else {
            scan_skip_remark(scan, chunk->at);
        }
        break;
    case TAG_BACK:
        if (scan->joined && frame->goal.named)
            scan_next_frame(scan, chunk->at);
        scan->frame->back = TRUE;
        break;
    case TAG_FORCE:
        scan_force(scan, chunk);
        break;
    case TAG_PLACE:
        if (scan->parted && frame->goal.named && scan->cue == TAG_WORD && chunk_is(chunk_at(scan->chunks, chunk->end), TAG_BIT(BE) | TAG_BIT(AUX) | TAG_BIT(MUSING)))
            scan_skip_remark(scan, chunk->at);
        else if (!frame_has_deed(frame) && frame->who->len == 0 && scan->cue == TAG_WORD && chunk_is(chunk_at(scan->chunks, chunk->end), TAG_BIT(VERB) | TAG_BIT(WORD) | TAG_BIT(AUX)) &&
                 !(chunk->end->marks & MARKS_PAUSE) && !clause_is_goal(scan->chunks, chunk) && !token_is(chunk_at(scan->chunks, chunk->end)->end, "be"))
            describe(scan);
        else
            scan_place(scan, chunk);
        break;
    case TAG_TIME:
        read_time(scan, chunk);
        break;
    case TAG_ODDS:
        (frame_has_deed(frame) || scan_previous(scan) == NULL ? frame : scan_previous(scan))->odds = chunk->odds;
        break;
    case TAG_NUMBER:
        if (token_is_hex(chunk->at) && read_unknown_place(scan, chunk))
            break;
        if (frame->number == NULL)
            frame->number = chunk->at;
        else
            sentence_doubt(scan->sentence, DOUBT_UNPLACED, words);
        break;
    case TAG_CUE:
        read_condition(scan, chunk);
        break;
    case TAG_VERB:
        if (is_told(scan, chunk))
            read_musing(scan, chunk);
        else
            scan_verb(scan, chunk);
        break;
    case TAG_WORD:
        read_word(scan, chunk);
        break;
    default:
        break;
    }
}

/* What is left at the end with no deed: a heading, or a rider on the order before. */
static void
finish_fragment(Scan *scan)
{
    Passage *passage = scan->passage;
    Frame *frame = scan->frame, *previous = scan_previous(scan);
    Sentence *sentence = scan->sentence;
    frame->words.end = scan->chunks->end;
    gboolean alone = sentence->frames == 0 && frame->words.at == scan->chunks->first;
    gboolean heads = alone && sentence->heads;
    if (frame->back && previous != NULL && sentence->frames > 0) {
        frame->deed = DEED_MARCH;
        finish_frame(scan, scan->chunks->end);
        return;
    }
    if (frame->who->len > 0 && alone) {
        set_forces(passage->topic, frame->who);
        if (heads)
            set_forces(passage->heading, frame->who);
        else if (previous != NULL && frame->unknown + frame->term_count > 0 && sentence->line == previous->sentence->line)
            sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
        if (!heads && (frame->unknown > 0 || frame->number != NULL || frame->term_count > 0))
            sentence->mood = MOOD_LACKING;
    } else if (frame->who->len > 0 && sentence->frames > 0 && !command_includes(previous->who, frame->who->pdata[0])) {
        sentence_doubt(sentence, DOUBT_UNPLACED, frame->words);
    } else if (frame->unknown > 0 && (frame->who->len > 0 || (frame->pronoun && clause_find(scan->chunks, frame->words, TAG_BIT(AUX)) != NULL)) && sentence->frames == 0) {
        sentence->mood = MOOD_LACKING;
    }
    if (frame->number != NULL && previous != NULL && !heads && (sentence->frames > 0 || sentence->listed) && frame->unknown > 0)
        sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
    if (heads && (frame->who->len > 0 || frame->verb != NULL || frame->term_count > 0 || (scan->chunks->end->marks & MARK_COLON))) {
        for (guint i = 0; i < frame->term_count; i++)
            frame->terms[i].leads = TRUE;
        frame_free(passage->preamble);
        passage->preamble = frame;
        return;
    }
    gboolean pure = frame->unknown == 0 && frame->who->len == 0 && previous != NULL && !frame->follows;
    for (guint i = 0; pure && i < frame->term_count; i++) {
        frame->terms[i].leads = FALSE;
        add_term(previous, frame->terms[i]);
        sentence->group = previous->sentence != sentence ? previous->sentence : sentence->group;
    }
    if (!pure && previous != NULL && (frame->term_count > 0 || ((frame->follows || frame->otherwise) && frame->unknown > 0)) && (sentence->line == previous->sentence->line || frame->follows || frame->terms[0].cue != CUE_NONE))
        sentence_doubt(previous->sentence, DOUBT_UNPLACED, frame->words);
    if (previous != NULL && frame->less->len > 0)
        g_ptr_array_extend(previous->less, frame->less, NULL, NULL);
    frame_free(frame);
}

static gboolean
is_question(const Sentence *sentence)
{
    Span words = sentence->words;
    if (token_is(words.at, "can|could|does|would") && chunk_after(sentence->chunks, words.at + 1, TAG_BIT(ARTICLE))->tag == TAG_FORCE)
        return TRUE;
    return (words.end->marks & MARK_QUESTION) && clause_find(sentence->chunks, words, TAG_BIT(REQUEST)) == NULL &&
           !((words.end[-1].marks & MARK_COMMA) && token_is(words.end - 1, "ok|okay|please|right|understood|clear"));
}

/* TRUE for a line such as "Fourth Army recon plan", whose verb is only for what is under it. */
static gboolean
is_heading(const Scan *scan)
{
    const Frame *frame = scan->frame;
    if (!scan->sentence->heads || scan->sentence->frames > 0)
        return FALSE;
    if (frame->verb == NULL)
        return !frame->goal.named;
    gboolean wants_place = frame->deed != DEED_HOLD && frame->deed != DEED_DIG_IN && frame->deed < DEED_REST;
    return frame->goal.words.at == NULL && frame->object == NULL && !frame->here && (wants_place || frame->who->len + scan->passage->topic->len == 0);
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
    start_frame(&scan, scan.at);
    while (scan.at < chunks->end) {
        const Chunk *chunk = chunk_at(chunks, scan.at);
        scan.parted = scan.parted || (scan.at > chunks->first && (scan.at->marks & MARKS_PAUSE));
        if ((scan.at->marks & (MARK_COMMA | MARK_SEMICOLON)) && !frame_has_deed(scan.frame))
            scan.frame->unknown = 0;
        Tag cue = scan.cue;
        if (!scan_option(&scan)) {
            scan.at = chunk->end;
            read_chunk(&scan, chunk);
        }
        if (scan.at == chunk->end && chunk_is(chunk, TAGS_IDLE | TAG_BIT(BACK)))
            continue;
        if (scan.at == chunk->end && chunk_is(chunk, TAG_BIT(AND) | TAG_BIT(BUT) | TAG_BIT(OR))) {
            scan.parted = TRUE;
            scan.joined = chunk->tag == TAG_AND;
            scan.cue = TAG_WORD;
        } else if (scan.at == chunk->end && ((chunk->tag >= TAG_TO && chunk->tag <= TAG_OF) || chunk->tag == TAG_LESS)) {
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
    else if (scan.rider.at != NULL && ridden(&scan) != sentence && !(chunks->end->marks & MARK_COLON))
        sentence_doubt(ridden(&scan), DOUBT_UNPLACED, scan.rider);
    else if (scan.rider.at != NULL)
        passage->warning = scan.rider;
    if (passage->warning.at != NULL && (orders || sentence->frames > 0))
        sentence_doubt(sentence, DOUBT_UNPLACED, passage->warning);
    if (orders)
        finish_frame(&scan, chunks->end);
    else
        finish_fragment(&scan);
}
