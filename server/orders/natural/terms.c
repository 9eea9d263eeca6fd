/* Conditions and times, and which frame each belongs to. */
#include "orders/natural/scan.h"

/* TRUE for "when it arrives", said of forces that are still to come. They become the topic. */
static gboolean
is_arrival(Scan *scan, Span words)
{
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    guint64 idle = TAGS_IDLE | TAG_BIT(CUE) | TAG_BIT(AND) | TAG_BIT(PRONOUN);
    const Chunk *chunk = chunk_after(scan->chunks, words.at, idle);
    for (; chunk->tag == TAG_FORCE; chunk = chunk_after(scan->chunks, chunk->end, idle))
        scan_read_forces(scan, chunk, forces, NULL);
    if (words_match(NULL, "natural.arrives", chunk->at, words.end) == 0 ||
        clause_find(scan->chunks, words, TAG_BIT(PLACE)) != NULL)
        return FALSE;
    if (forces->len > 0 && !frame_has_deed(scan->frame))
        forces_set(scan->passage->topic, forces);
    return TRUE;
}

void
scan_condition(Scan *scan, const Chunk *chunk)
{
    ConditionCue cue = condition_cue(chunk->at, scan->chunks->end);
    gboolean open = !frame_has_deed(scan->frame);
    gboolean leads = open || scan->parted;
    Term term = {{chunk->at, clause_condition_end(scan->chunks, chunk->at, &leads)},
                 cue,
                 .last = scan->passage->last};
    gboolean sequel = chunk_at(scan->chunks, term.words.end)->tag == TAG_THEN;
    /* "Until the 7th, when it marches" */
    if (!open && scan->parted && cue == CUE_WHEN && scan->before->tag == TAG_TIME &&
        clause_has_subject(scan->chunks, chunk->end)) {
        scan_next_frame(scan, chunk->at);
        scan->frame->follows = TRUE;
        return;
    }
    /* After a semicolon or "but", one that has words after its comma is theirs. */
    leads =
        leads ||
        (((chunk->at->marks & MARK_SEMICOLON) || word_before(scan->chunks, chunk->at, "but|and")) &&
         term.words.end < scan->chunks->end && (term.words.end->marks & MARK_COMMA) && !sequel);
    /* "Scout Mons, in case he comes that way" is a precaution, and waits for nothing. */
    if (!open && term.words.end == scan->chunks->end &&
        span_match(chunk->at, chunk->end, "in case") == chunk->end - chunk->at &&
        scan->frame->deed != DEED_WITHDRAW) {
        if (scan->frame->deed <= DEED_TAKE)
            sentence_doubt(scan->sentence, "I took \"%s\" for a reason, and no condition.",
                           term.words);
        sentence_note(scan->sentence, term.words);
        scan->at = term.words.end;
        return;
    }
    gboolean bare_comma = !scan->joined && !word_before(scan->chunks, chunk->at, "but") &&
                          !(chunk->at->marks & MARK_SEMICOLON);
    term.leads = open || (scan->parted && leads && cue != CUE_UNTIL && cue != CUE_WHILE &&
                          !(sequel && bare_comma));
    if (term.leads)
        scan_next_frame(scan, chunk->at);
    scan->at = term.leads && sequel && token_is(term.words.end, "then") ? term.words.end + 1
                                                                        : term.words.end;
    if (term.leads) {
        gboolean nobody = scan->frame->who->len == 0 && scan->sentence->frames == 0 &&
                          scan->passage->topic->len == 0;
        scan_remember(
            scan, term.words,
            nobody || (scan->frame->who->len == 0 &&
                       chunk_after(scan->chunks, term.words.end, TAGS_IDLE)->tag == TAG_PRONOUN &&
                       scan->sentence->frames == 0 && cue == CUE_WHEN));
        const Chunk *victim = clause_find(scan->chunks, term.words, TAG_BIT(FORCE));
        if (nobody && victim != NULL)
            scan_remember(scan, (Span){victim->at, victim->end}, TRUE);
        scan->frame->nowhere =
            clause_find(scan->chunks, term.words, TAG_BIT(PLACE) | TAG_BIT(THERE)) == NULL &&
            scan->passage->last.at < term.words.at;
        scan->frame->meets =
            scan->frame->nowhere &&
            words_find(NULL, "natural.meets", term.words.at, term.words.end) != NULL;
        scan->frame->last = scan->frame->meets ? (Span){0} : scan->passage->last;
    }
    if (!term.leads)
        scan_remember(scan, term.words, FALSE);
    if (!clause_is_whole(scan->chunks, term.words))
        sentence_doubt(scan->sentence, "I am not sure where the condition \"%s\" ends.",
                       term.words);
    term.arrival = cue == CUE_WHEN && is_arrival(scan, term.words);
    const Chunk *odds = clause_find(scan->chunks, term.words, TAG_BIT(ODDS));
    if (odds != NULL && !term.leads && (cue == CUE_IF || cue == CUE_WHILE) &&
        scan->frame->deed >= DEED_ATTACK && scan->frame->deed != DEED_HOLD &&
        span_find(term.words.at, term.words.end,
                  "outnumbered|worse|below|under|less|against|not") == NULL)
        scan->frame->odds = odds->odds;
    else
        frame_add_term(scan->frame, term);
}

/* "At 0800" may be a hex. */
static gboolean
is_hex_here(Scan *scan, const Chunk *chunk)
{
    const Token *number = chunk->end - 1;
    const Board *board = scan->parser->view->board;
    if (!token_is_hex(number) ||
        chunk->at + span_match(chunk->at, number,
                               "at|by|on|in|from|through|up to|about|around|until") !=
            number ||
        number == chunk->at ||
        places_read(scan->parser->places, number, number + 1, number + 1, NULL, NULL).hex ==
            HEX_NONE)
        return FALSE;
    if (token_is(chunk->at, "until"))
        return scan->frame->deed <= DEED_MARCH && number->number % 5 != 0;
    if (strchr(board->scenario_data->start, 'T') == NULL || number->number % 5 != 0 ||
        token_is(chunk->at, "on|in|through|up") || scan->cue == TAG_TO ||
        (chunk->at->marks & MARK_OPEN) || (scan->before != NULL && scan->before->hostile))
        return TRUE;
    return frame_has_deed(scan->frame) && !scan->frame->goal.named &&
           (scan->frame->deed != DEED_OWN ||
            verb_first_param(scan->frame->verb->own[0], PARAM_TIME) == NULL) &&
           clause_find(scan->chunks, (Span){chunk->end, clause_phrase_end(scan->chunks, chunk->at)},
                       TAG_BIT(PLACE)) == NULL;
}

/* "The 8th" may be a unit. TRUE if it can only be that. */
static gboolean
is_unit_here(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Token *number = chunk->end - 1;
    if (number->numeral != NUMERAL_ORDINAL || number != chunk->at + 2 ||
        !token_is(number - 1, "the") ||
        parser_match_unit(scan->parser, number, chunk->end).length == 0)
        return FALSE;
    gboolean befriends =
        frame->object == NULL && frame->deed >= DEED_FOLLOW && frame->deed <= DEED_RELIEVE;
    if (befriends && frame->deed == DEED_RELIEVE && token_is(chunk->at, "from"))
        return TRUE;
    gboolean aimless = frame->deed >= DEED_MARCH && frame->deed <= DEED_ATTACK && !frame->negated &&
                       clause_find(scan->chunks, scan->sentence->words, TAG_BIT(PLACE)) == NULL;
    if (befriends || aimless || !token_is(chunk->at, "on|by|until|till|before"))
        sentence_doubt(scan->sentence, "I took \"%s\" for a date, but it may be a unit.",
                       (Span){chunk->at, chunk->end});
    return FALSE;
}

void
scan_time(Scan *scan, const Chunk *chunk)
{
    if (is_unit_here(scan, chunk)) {
        scan_force(
            scan,
            &(Chunk){.tag = TAG_FORCE, .at = chunk->end - 1, .end = chunk->end, .named = TRUE});
        return;
    }
    if (is_hex_here(scan, chunk)) {
        scan->cue = token_is(chunk->at, "by|through")                        ? TAG_VIA
                    : token_is(chunk->at, "from")                            ? TAG_FROM
                    : token_is(chunk->at, "up|until") || scan->cue == TAG_TO ? TAG_TO
                                                                             : TAG_AT;
        Chunk place = chunk_as_place(scan->chunks, chunk->end - 1);
        scan_place(scan, &place);
        scan->at = MAX(scan->at, place.end);
        return;
    }
    /* One who is to camp somewhere tonight sets off now. */
    if (scan->frame->verb != NULL && token_is(chunk->at, "tonight") &&
        words_match_verb(NULL, "natural.camps", scan->frame->verb->at, scan->frame->verb->end,
                         FORM_PLAIN) > 0) {
        sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
        return;
    }
    if (scan->parted && chunk->role == TIME_START && frame_has_deed(scan->frame) &&
        (scan->joined || !(chunk->end->marks & MARKS_PAUSE) ||
         (chunk->at->marks & MARK_SEMICOLON)) &&
        clause_opens(scan->chunks, chunk->end))
        scan_next_frame(scan, chunk->at);
    frame_add_term(scan->frame,
                   (Term){{chunk->at, chunk->end},
                          CUE_NONE,
                          chunk->role,
                          .leads = !frame_has_deed(scan->frame) && scan->frame->who->len == 0});
}
