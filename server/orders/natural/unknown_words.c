/* A word that is not known is a misspelt place, the verb of a march, or colour. */
#include "orders/natural/scan.h"

enum {
    MIN_SLIP = 5, /* letters of a place that is mended though it has no capital */
};

gboolean
scan_unknown_place(Scan *scan, const Chunk *chunk)
{
    const Frame *frame = scan->frame;
    const Token *at = chunk->at;
    gboolean cued = scan->cue == TAG_TO || scan->cue == TAG_VIA || scan->cue == TAG_AT;
    gboolean direct = frame->verb != NULL && frame->verb->end == at && frame->deed > DEED_SEND;
    if ((!cued && !direct) || (frame->goal.named && scan->cue != TAG_VIA) ||
        (frame->inherited && frame->joined) ||
        (frame->who->len == 0 && frame->joined && frame->last.at != NULL &&
         frame->deed != DEED_MARCH) ||
        (frame->who->len == 0 && frame->verb == NULL) ||
        (scan->cue != TAG_VIA &&
         clause_find(scan->chunks, (Span){at, clause_phrase_end(scan->chunks, at)},
                     TAG_BIT(PLACE)) != NULL) ||
        ((chunk->end->marks & MARK_OPEN) && chunk_at(scan->chunks, chunk->end)->tag == TAG_PLACE))
        return FALSE;
    const Token *end = at + 1;
    while (end < scan->chunks->end && !(end->marks & MARKS_PAUSE) &&
           ((end->marks & MARK_HYPHEN) ||
            (g_ascii_isupper(*end->start) && chunk_at(scan->chunks, end)->tag == TAG_WORD)))
        end++;
    g_autoptr(GString) notes = g_string_new(NULL);
    gboolean capital =
        token_is_hex(at) || (g_unichar_isupper(g_utf8_get_char(at->start)) &&
                             !word_before(scan->chunks, at, "the") && !token_is_possessive(at));
    if (!capital && (strlen(at->word) < MIN_SLIP ||
                     places_read(scan->parser->places, at, end, end, notes, NULL).hex == HEX_NONE))
        return FALSE;
    scan_place(scan, &(Chunk){.tag = TAG_PLACE, .at = at, .end = end, .named = TRUE});
    scan->at = end;
    return TRUE;
}

void
scan_word(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Span word = {chunk->at, chunk->end};
    if (scan_unknown_place(scan, chunk))
        return;
    if (!frame_has_deed(frame)) {
        const char *typed = chunk->at->word;
        if (frame->who->len > 0 && frame->unknown == 0 && g_str_has_suffix(typed, "ed") &&
            !g_str_has_suffix(typed, "eed") && g_ascii_islower(*chunk->at->start) &&
            !word_before(scan->chunks, chunk->at, "be")) {
            scan_musing(scan, chunk);
            return;
        }
        frame->unknown += !g_str_has_suffix(typed, "ly") && !token_is(chunk->at, "be");
        sentence_note(scan->sentence, word);
        return;
    }
    if (scan->cue == TAG_TO && word_before(scan->chunks, chunk->at, "the|its|their|his|our|your"))
        frame->lost = word;
    gboolean purpose = scan->cue == TAG_TO && !frame_is_light(frame) &&
                       (frame->deed != DEED_ATTACK || frame->goal.words.at != NULL);
    if (frame->deed == DEED_SEND && frame->who->len > 0 && scan->before == frame->verb &&
        frame->verb->at > frame->words.at && !frame->troops &&
        g_str_has_suffix(chunk->at->word, "s") && g_ascii_islower(*chunk->at->start))
        frame->unknown = MAX_UNKNOWN + 1;
    if ((!scan->parted && !purpose) || frame_is_light(frame)) {
        sentence_note(scan->sentence, word);
        return;
    }
    Span phrase = {chunk->at, clause_phrase_end(scan->chunks, chunk->at)};
    const Chunk *anchor = clause_find(scan->chunks, phrase, TAG_BIT(PLACE) | TAG_BIT(FORCE));
    const Chunk *to = clause_find(scan->chunks, phrase, TAG_BIT(TO) | TAG_BIT(PLACE));
    gboolean stated =
        clause_find(scan->chunks, phrase, TAG_BIT(BE) | TAG_BIT(MUSING) | TAG_BIT(AUX)) != NULL;
    if (!purpose && !stated && scan->joined && to != NULL && clause_is_goal(scan->chunks, to) &&
        anchor != NULL) {
        scan_next_frame(scan, chunk->at);
        scan->frame->unknown++;
        sentence_note(scan->sentence, word);
        return;
    }
    if (!purpose && !stated && anchor != NULL &&
        chunk_after(scan->chunks, chunk->at, TAG_BIT(WORD) | TAGS_IDLE)->tag != TAG_REASON)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, phrase);
    else if (clause_find(scan->chunks, phrase, TAG_BIT(CUE) | TAG_BIT(TIME) | TAG_BIT(ODDS)) !=
                 NULL &&
             !purpose && !stated)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, phrase);
    scan_skip_remark(scan, chunk->at);
}
