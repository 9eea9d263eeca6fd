/* The roles of forces, places and verbs, by where they stand and the prepositions before them. */
#include "engine/model/pieces.h"
#include "orders/general/groups.h"
#include "orders/natural/scan.h"

enum {
    MAX_MENTIONED = 8,
};

static gboolean
takes_friend(const Frame *frame)
{
    if (frame->deed == DEED_OWN)
        return verb_first_param(frame->verb->own[0], PARAM_UNIT) != NULL;
    return (frame->deed >= DEED_SCREEN && frame->deed <= DEED_RELIEVE) || frame->deed == DEED_WAIT;
}

static gboolean
takes_enemy(const Frame *frame)
{
    return frame->deed == DEED_ATTACK || frame->deed == DEED_PURSUE || frame->deed == DEED_MASK;
}

/* The ways in which a name that could be several is settled, the surest first. */
typedef enum {
    KIN_TYPED,  /* its name starts just as he wrote it: "100th", and not "Wagon C" */
    KIN_POSTED, /* "the Landwehr at Metz" */
    KIN_NAMED,  /* it was named just now, or its superior was */
    KIN_NATION, /* "Belgian I and II Corps" */
    KIN_KIND,   /* "2nd Foot Guards follow the 1st" */
    KIN_BESIDE, /* it stands with a force that was named */
    KINS,
} Kin;

static gboolean
is_kin(const Scan *scan, const Chunk *chunk, Kin kin, const Entity *one, const Entity *known)
{
    const Token *post = chunk->end + 1;
    switch (kin) {
    case KIN_TYPED:
        return chunk->end == chunk->at + 1 && chunk->at->numeral == NUMERAL_ORDINAL && g_str_has_prefix(one->name, chunk->at->word);
    case KIN_POSTED:
        return token_is(chunk->end, "at|in") && places_match(scan->parser->places, post, scan->chunks->end) > 0 &&
               one->hex == places_read(scan->parser->places, post, post + 1, scan->chunks->end, NULL, NULL).hex;
    case KIN_NAMED:
        return known != NULL && entity_is_under(one, subjects_led_by(scan->parser, known) != NULL ? known->parent : known) &&
               !(pieces_have(scan->frame->who, one) && !scan->parted) && !(scan->joined && frame_has_deed(scan->frame) && pieces_have(scan->frame->who, known) && clause_has_subject(scan->chunks, chunk->at));
    case KIN_NATION:
        return known != NULL && one != known && one->nationality != NULL && known->nationality != NULL && g_str_equal(one->nationality[0], known->nationality[0]);
    case KIN_KIND:
        return known != NULL && one != known && g_strcmp0(strchr(one->name, ' '), strchr(known->name, ' ')) == 0;
    default:
        return known != NULL && one != known && one->hex != HEX_NONE && one->hex == known->hex;
    }
}

/* Appends what a name that could be several means here. FALSE if that cannot be told. */
static gboolean
settle_name(const Scan *scan, const Chunk *chunk, GPtrArray *forces)
{
    NameMatch match = parser_match_unit(scan->parser, chunk->at, chunk->end);
    const GPtrArray *mentioned = scan->passage->mentioned;
    const Chunk *next = chunk_after(scan->chunks, chunk->end, TAG_BIT(AND) | TAG_BIT(OF) | TAG_BIT(ARTICLE));
    if (match.length == 0 || chunk->at + match.length != chunk->end || match.found->len < 2 ||
        (next->tag == TAG_FORCE && (token_is(chunk->end, "of") || (match.length == 1 && next->at->numeral != NUMERAL_NONE && next->end > next->at + 1))))
        return FALSE;
    if (chunk->at > scan->chunks->first && token_is(chunk->at - 1, "both") && match.found->len == 2) {
        g_ptr_array_extend(forces, (GPtrArray *)match.found, NULL, NULL);
        return TRUE;
    }
    for (Kin kin = 0; kin < KINS; kin++) {
        for (guint i = kin < KIN_NAMED ? 1 : mentioned->len; i-- > 0;) {
            const Entity *found = NULL;
            guint count = 0;
            EACH (const Entity, one, match.found) {
                gboolean fits = is_kin(scan, chunk, kin, one, each_item(mentioned, i));
                found = fits ? one : found;
                count += fits;
            }
            if (count == 1) {
                g_ptr_array_add(forces, (gpointer)found);
                return TRUE;
            }
        }
    }
    return FALSE;
}

const Token *
scan_read_forces(Scan *scan, const Chunk *chunk, GPtrArray *forces, GError **error)
{
    Passage *passage = scan->passage;
    const GPtrArray *scope = scan->frame->who->len > 0 && !scan->parted ? scan->frame->who : passage->heading;
    if (scope->len > 0 && subjects_led_by(scan->parser, scope->pdata[0]) == NULL &&
        ((const Entity *)scope->pdata[0])->kind == ENTITY_UNIT)
        scope = NULL;
    Stretch words = {chunk->at, chunk->end, scan->chunks->end, scope != NULL && scope->len > 0 ? scope : NULL};
    if (token_is_possessive(chunk->end - 1))
        words.end = chunk->end;
    g_autoptr(GPtrArray) led = NULL;
    if (words.heading != NULL && subjects_led_by(scan->parser, scope->pdata[0]) != NULL)
        words.heading = led = pieces_of_one(subjects_led_by(scan->parser, scope->pdata[0]));
    const Entity *force = NULL;
    guint count = forces->len;
    if (settle_name(scan, chunk, forces))
        words.at = chunk->end;
    else if (groups_match(scan->parser, chunk->at, words.end) > 0)
        groups_read_beside(scan->parser, &words, each_item(scan->frame->who, 0), forces, error);
    else
        force = subjects_read_one(scan->parser, &words, error);
    if (force != NULL)
        g_ptr_array_add(forces, (gpointer)force);
    if (forces->len > count)
        g_ptr_array_add(passage->mentioned, forces->pdata[count]);
    if (passage->mentioned->len > MAX_MENTIONED)
        g_ptr_array_remove_index(passage->mentioned, 0);
    return MAX(words.at, chunk->end);
}

/* TRUE if the force is part of one of those, or of the command of a leader among them. */
static gboolean
is_part_of(const Scan *scan, const Entity *force, const GPtrArray *wholes)
{
    EACH (const Entity, whole, wholes) {
        const Entity *led = subjects_led_by(scan->parser, whole);
        if (entity_is_under(force, led != NULL ? led : whole))
            return TRUE;
    }
    return FALSE;
}

static void
add_who(Frame *frame, const GPtrArray *forces, gboolean instead)
{
    if (instead)
        g_ptr_array_set_size(frame->who, 0);
    EACH (Entity, force, forces) {
        if (!pieces_have(frame->who, force))
            g_ptr_array_add(frame->who, force);
    }
    frame->inherited = frame->self = FALSE;
}

/* Starts the frame of a second force, which may act for the first. */
static void
open_second(Scan *scan, const Chunk *chunk, const GPtrArray *forces)
{
    scan_next_frame(scan, chunk->at);
    add_who(scan->frame, forces, TRUE);
}

static void
place_force(Scan *scan, const Chunk *chunk, const GPtrArray *forces)
{
    Frame *frame = scan->frame;
    const Entity *first = forces->pdata[0];
    const Chunk *next = chunk_after(scan->chunks, scan->at, TAG_BIT(FILLER));
    gboolean listed = scan->parted && scan->before != NULL && scan->before->tag == TAG_FORCE;
    gboolean part = is_part_of(scan, first, frame->who);
    gboolean acts = next->tag == TAG_VERB && !(next->at->marks & MARKS_PAUSE) &&
                    (next->deed == DEED_SUPPORT || next->deed == DEED_RESERVE || next->deed == DEED_FOLLOW ||
                     next->deed == DEED_SCREEN || next->deed == DEED_HOLD);
    gboolean subject = frame->who->len > 0 || frame->pronoun;
    gboolean direct = frame->verb != NULL && !scan->parted && (scan->before == frame->verb || scan->before->tag != TAG_PLACE) && frame->unknown == 0;
    const Param *friend = frame->deed == DEED_OWN ? verb_first_param(frame->verb->own[0], PARAM_UNIT) : NULL;
    if (scan->cue == TAG_LESS || (listed && scan->role == TAG_LESS)) {
        g_ptr_array_extend(frame->less, (GPtrArray *)forces, NULL, NULL);
        scan->role = TAG_LESS;
    } else if ((chunk->at->marks & MARK_OPEN) && scan->before != NULL && scan->before->tag == TAG_FORCE && frame->object == NULL && !frame->goal.named) {
        add_who(frame, forces, TRUE);
    } else if (frame->goal.named && scan->parted && words_match(NULL, "natural.too", scan->at, scan->chunks->end) > 0 && !clause_has_subject(scan->chunks, chunk->at)) {
        add_who(frame, forces, FALSE);
    } else if (!frame_has_deed(frame) && scan->cue == TAG_WITH && frame->unknown > 0 && subject) {
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, (Span){chunk->at, scan->at});
    } else if (subject && (token_is(chunk->at - 1, "behind") || token_is(chunk->at - 2, "behind")) && frame->goal.words.at == NULL && frame->object == NULL && (frame->deed <= DEED_MARCH || frame->deed == DEED_HOLD) && frame->verb != NULL) {
        frame->deed = DEED_FOLLOW;
        frame->object = first;
    } else if (subject && frame->deed == DEED_HOLD && direct && !part && words_match_verb(NULL, "natural.covers", frame->verb->at, frame->verb->end, FORMS_ALL) > 0) {
        frame->deed = DEED_SCREEN;
        frame->object = first;
    } else if (scan->cue == TAG_FROM && subject && (frame->deed == DEED_RELIEVE ? frame->object != NULL : friend != NULL && !token_is(chunk->at - 1, friend->cues) && frame->verb->end != chunk->at && !token_is(chunk->at - 2, friend->cues))) {
        sentence_note(scan->sentence, (Span){chunk->at, scan->at});
    } else if (!frame_has_deed(frame)) {
        /* "Zieten's 1st Brigade" and "VII Corps: 4th Infantry" name one force, and so does "the Tigers of the 503rd". */
        gboolean whole = frame->who->len > 0 && is_part_of(scan, frame->who->pdata[0], forces) && !scan->joined;
        if (!whole || part)
            add_who(frame, forces, !scan->joined && scan->cue != TAG_WITH && (part || frame->inherited || scan->cue == TAG_OF || scan->cue == TAG_TO));
        frame->unknown = 0;
    } else if (next->tag == TAG_LEAD && (part || frame->who->len == 0)) {
        frame->leader = first;
    } else if (listed && scan->role == TAG_FORCE && !(frame->goal.named && clause_has_subject(scan->chunks, chunk->at))) {
        add_who(frame, forces, FALSE);
    } else if ((scan->parted && clause_has_subject(scan->chunks, chunk->at)) || (acts && !frame_is_light(frame) && (scan->parted || scan->cue == TAG_WITH))) {
        open_second(scan, chunk, forces);
    } else if (takes_friend(frame) && frame->object == NULL && frame->verb != NULL && frame->verb->form >= FORM_PAST && scan->cue == TAG_VIA && frame->who->len == 1) {
        frame->object = frame->who->pdata[0]; /* "is to be relieved by" */
        add_who(frame, forces, TRUE);
    } else if (takes_friend(frame) && frame->object == NULL &&
               (subject || scan->cue != TAG_WORD || frame->deed != DEED_OWN)) {
        frame->object = first;
        if (forces->len > 1)
            sentence_doubt(scan->sentence, "\"%s\" is several forces, and I took the first.", (Span){chunk->at, chunk->end});
    } else if (scan->cue == TAG_WITH || (scan->cue == TAG_VIA && frame->who->len == 0)) {
        if (frame_is_light(frame) && frame->deed != DEED_SEND && !part && frame->who->len > 0 && clause_find(scan->chunks, (Span){scan->at, scan->chunks->end}, TAG_BIT(PLACE)) == NULL) {
            frame->deed = DEED_FOLLOW;
            frame->object = first;
            return;
        }
        add_who(frame, forces, part || frame->inherited);
        scan->role = TAG_FORCE;
    } else if ((scan->cue == TAG_WORD || scan->cue == TAG_OF || (frame->deed == DEED_OWN && frame->who->len == 0)) && !frame->goal.named && frame->object == NULL && (direct || frame->deed <= DEED_MARCH || frame->deed == DEED_OWN) &&
               (frame->who->len == 0 || frame->inherited || part || frame->deed <= DEED_MARCH || frame->deed == DEED_TAKE)) {
        /* It is the object of "send", "take", "pull" and the like. */
        gboolean along = frame->who->len > 0 && !frame->inherited && !part && !entity_is_leader(frame->who->pdata[0]);
        add_who(frame, forces, !along);
        frame->left_behind = frame->deed == DEED_LEAVE;
        frame->deed = frame->deed == DEED_TAKE || frame->deed == DEED_PUSH ? DEED_SEND : frame->left_behind ? DEED_HOLD : frame->deed;
        frame->unknown = 0;
        scan->role = TAG_FORCE;
    } else if (frame->goal.words.at == NULL && (scan->cue == TAG_TO || scan->cue == TAG_AT)) {
        scan_place(scan, &(Chunk){.tag = TAG_PLACE, .at = chunk->at, .end = scan->at, .named = TRUE});
    } else if (chunk->named && !part && first != frame->object) {
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, (Span){chunk->at, scan->at});
    }
}

void
scan_force(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    gboolean target = frame_has_deed(frame) && !scan->parted && scan->cue != TAG_WITH && !frame->goal.named &&
                      (takes_enemy(frame) || (frame->deed == DEED_OWN && !takes_friend(frame) && frame->who->len > 0 && scan->cue != TAG_OF));
    if (target) {
        Chunk enemy = chunk_as_place(scan->chunks, chunk->at);
        const Chunk *post = chunk_at(scan->chunks, chunk->end);
        /* An enemy who is not known by name is wherever he is said to be. */
        if (enemy.end < chunk->end && (post->tag == TAG_AT || post->tag == TAG_TIME || post->tag == TAG_FROM)) {
            sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
            return;
        }
        if (enemy.end < chunk->end && token_is(chunk->end - 2, "at|in"))
            enemy = chunk_as_place(scan->chunks, chunk->end - 1);
        enemy.tag = TAG_PLACE;
        enemy.named = enemy.named || chunk->named;
        enemy.end = scan->at = MAX(enemy.end, chunk->end);
        scan_place(scan, &enemy);
        return;
    }
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    scan->at = scan_read_forces(scan, chunk, forces, &error);
    gboolean needed = chunk->named || (frame->who->len == 0 && !frame->goal.named) ||
                      (scan->parted && clause_has_subject(scan->chunks, chunk->at)) ||
                      (scan->joined && !frame_has_deed(frame));
    if (forces->len > 0 && (needed || !frame->goal.named || scan->cue == TAG_WITH)) {
        place_force(scan, chunk, forces);
    } else if (needed && error != NULL) {
        if (scan->parted && clause_has_subject(scan->chunks, chunk->at))
            scan_next_frame(scan, chunk->at);
        g_propagate_error(sentence_error(scan->sentence), g_steal_pointer(&error));
    } else {
        sentence_note(scan->sentence, (Span){chunk->at, scan->at});
    }
}

static void
set_echo(Scan *scan)
{
    Frame *frame = scan->frame;
    if (frame->goal.words.at == NULL && scan->passage->last.at != NULL && scan->cue != TAG_FROM &&
        frame->deed != DEED_LEAVE && frame->deed != DEED_WITHDRAW)
        frame->goal = (Site){scan->passage->last, scan->cue, .echo = TRUE};
}

void
scan_pronoun(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    const Frame *previous = scan_previous(scan);
    if (chunk->tag == TAG_THERE) {
        set_echo(scan);
        if (frame->goal.echo && frame->deed == DEED_ATTACK && scan->passage->target.at != NULL && span_find(chunk->at, chunk->end, "same") != NULL)
            frame->goal.words = scan->passage->target;
    } else if (scan->parted && frame_has_deed(frame)) {
        if (clause_has_subject(scan->chunks, chunk->at)) {
            scan_next_frame(scan, chunk->at);
            scan->frame->pronoun = TRUE;
        } else if (!token_is(chunk->at, "all|both|each"))
            scan_skip_remark(scan, chunk->at);
    } else if (frame->verb == NULL) {
        frame->unknown = frame->who->len > 0 ? frame->unknown : 0;
        frame->pronoun = TRUE;
    } else if (takes_friend(frame)) {
        if (frame->object == NULL && previous != NULL)
            frame->object = previous->object;
    } else if (frame->deed == DEED_TAKE && clause_is_goal(scan->chunks, chunk_after(scan->chunks, chunk->end, TAGS_IDLE | TAG_BIT(BACK)))) {
        frame->deed = DEED_SEND;
    } else if (frame->deed != DEED_SEND && scan->cue != TAG_WITH && (frame->deed != DEED_BLOCK || token_is(chunk->at, "it"))) {
        set_echo(scan);
    }
}

static void
add_via(Scan *scan, Site site)
{
    Frame *frame = scan->frame;
    if (frame->via_count == FRAME_MAX_PLACES)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, site.words);
    else
        frame->via[frame->via_count++] = site;
}

/* A second place, where the frame has a goal with a name. */
static void
add_further(Scan *scan, Site site)
{
    Frame *frame = scan->frame;
    gboolean dashed = (site.words.at->marks & (MARK_DASH | MARK_HYPHEN)) != 0;
    gboolean listed = scan->parted && scan->before->tag == TAG_PLACE && places_match(scan->parser->places, span_skip(site.words.at, site.words.end, "the"), site.words.end) > 0;
    gboolean stands = frame->deed == DEED_HOLD || frame->deed == DEED_DIG_IN || frame->deed == DEED_LINE || frame->deed == DEED_SCREEN;
    if (!stands && site.cue != TAG_TO && token_is(site.words.end - 1, "road") && !scan->joined) {
        add_via(scan, site);
    } else if (site.cue == TAG_TO && scan->joined && frame->goal.cue == TAG_TO) {
        scan_next_frame(scan, site.words.at);
        scan->frame->follows = TRUE;
        scan->frame->goal = site;
    } else if (stands && (site.cue == TAG_TO || dashed || scan->joined) && frame->origin.words.at == NULL) {
        frame->origin = frame->goal;
        frame->goal = site;
    } else if (site.cue == TAG_TO || dashed || (frame->verb != NULL && frame->goal.cue == TAG_WORD && token_is(frame->verb->end - 1, "through")) ||
               (frame->deed <= DEED_MARCH && site.cue == TAG_WORD && listed && token_is_hex(site.words.at) && token_is_hex(frame->goal.words.at))) {
        if (frame->goal.cue == TAG_AT)
            frame->origin = frame->goal;
        else
            add_via(scan, frame->goal);
        frame->goal = site;
    } else if (site.cue == TAG_WORD && listed &&
               (scan->joined || !token_is_hex(site.words.end - 1))) {
        if (frame->deed != DEED_SCOUT && frame->deed != DEED_OWN && frame->deed != DEED_TAKE && chunk_at(scan->chunks, site.words.end)->tag != TAG_THEN && !token_is(site.words.end, "last") &&
            clause_find(scan->chunks, (Span){site.words.end, scan->chunks->end}, TAG_BIT(VERB)) == NULL)
            sentence_doubt(scan->sentence, "A force goes to one place at a time, so I put \"%s\" second.", site.words);
        scan_next_frame(scan, site.words.at);
        scan->frame->goal = site;
        scan->frame->follows = TRUE;
    } else if (frame->gloss.words.at == NULL) {
        frame->gloss = site;
    } else {
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, site.words);
    }
}

void
scan_place(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    Site site = {{chunk->at, chunk->end}, scan->cue, chunk->named, chunk->hostile, FALSE};
    gboolean listed = scan->cue == TAG_WORD && scan->before != NULL && scan->before->tag == TAG_PLACE;
    if (clause_is_goal(scan->chunks, chunk) && site.cue != TAG_VIA)
        site.cue = TAG_TO;
    else if (span_find(chunk->at, chunk->end, "through|via") != NULL)
        site.cue = TAG_VIA;
    else if (listed && (scan->role == TAG_VIA || scan->role == TAG_OF))
        site.cue = scan->role;
    if (listed && scan->role == TAG_FROM && scan->joined && frame->deed == DEED_OWN)
        sentence_doubt(scan->sentence, DOUBT_UNPLACED, site.words);
    scan->role = site.cue;
    if (!frame_has_deed(frame) && frame->who->len > 0 && site.cue == TAG_AT && frame->unknown == 0 &&
        chunk_at(scan->chunks, chunk->end)->tag != TAG_END)
        site.cue = scan->role = TAG_OF;
    gboolean leaves = (frame->deed == DEED_LEAVE || (frame->deed == DEED_WITHDRAW && words_match_verb(NULL, "natural.gives_up", frame->verb->at, frame->verb->end, FORMS_ALL) > 0)) &&
                      site.cue == TAG_WORD;
    if (site.named)
        scan->passage->last = site.words;
    if (site.cue == TAG_OF && !frame_has_deed(frame)) {
        /* It only says where the force is. */
    } else if (site.cue == TAG_VIA) {
        add_via(scan, site);
    } else if ((site.cue == TAG_FROM || leaves) && frame->origin.words.at == NULL) {
        frame->origin = site;
    } else if (frame->goal.words.at == NULL || (!frame->goal.named && (site.named || site.cue == TAG_TO))) {
        if (frame->goal.words.at != NULL && !frame->goal.echo)
            sentence_note(scan->sentence, frame->goal.words);
        frame->goal = site;
    } else if (site.named) {
        add_further(scan, site);
    } else {
        sentence_note(scan->sentence, site.words);
    }
}

static void
set_verb(Scan *scan, const Chunk *chunk)
{
    Frame *frame = scan->frame;
    if (frame->deed == DEED_LEAVE || frame->deed == DEED_WITHDRAW)
        frame->back = frame->deed == DEED_WITHDRAW;
    if (frame->goal.words.at != NULL && frame->verb != NULL && !frame->goal.named && !frame->goal.echo)
        frame->goal = (Site){0};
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
    if (!frame_has_deed(frame) && place == NULL && scan_previous(scan) != NULL)
        frame = scan_previous(scan);
    if (frame->deed <= DEED_MARCH || frame->deed == DEED_PUSH) {
        Frame *first = scan_previous(scan);
        if (frame->follows && frame->verb == NULL && first != NULL && first != frame && first->deed <= DEED_MARCH && token_is(frame->words.at - 1, "and"))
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
    const Chunk *anchor = clause_find(scan->chunks, (Span){chunk->end, phrase.end}, TAG_BIT(PLACE) | TAG_BIT(FORCE));
    gboolean purpose = scan->cue == TAG_TO && !scan->parted;
    gboolean alongside = chunk->form == FORM_ING;
    gboolean way = anchor != NULL && anchor->tag == TAG_PLACE && frame->deed <= DEED_WITHDRAW && frame->goal.named && !purpose &&
                   (chunk->deed == DEED_CROSS ? !scan->joined : words_match_verb(NULL, "natural.uses", chunk->at, chunk->end, FORMS_ALL) > 0 && token_is(anchor->end - 1, "road|bridge|route|crossing|ford"));
    if (way) {
        add_via(scan, (Site){{anchor->at, anchor->end}, TAG_VIA, .named = TRUE});
        scan->at = anchor->end;
    } else if (alongside && (chunk->deed == DEED_TAKE || chunk->deed == DEED_SEND) && anchor != NULL &&
               anchor->tag == TAG_FORCE && clause_find(scan->chunks, phrase, TAG_BIT(PLACE)) == NULL) {
        scan->cue = TAG_WITH;
        scan->at = anchor->at;
    } else if ((purpose || alongside || !scan->parted) && anchor == NULL && chunk->deed != DEED_OWN &&
               !(purpose && (chunk->deed == DEED_SCOUT || chunk->deed == DEED_REST || chunk->deed == DEED_BESIEGE || chunk->deed == DEED_ATTACK || chunk->deed == DEED_DIG_IN)) &&
               chunk->deed != DEED_RESERVE && chunk->deed != DEED_DELAY &&
               !(alongside && scan->parted && chunk->deed == DEED_WITHDRAW && frame->deed != DEED_SCOUT && frame->deed != DEED_SCREEN)) {
        if (scan->parted || purpose)
            scan_skip_remark(scan, chunk->at);
        else
            sentence_note(scan->sentence, (Span){chunk->at, chunk->end});
    } else if (purpose && chunk->deed != DEED_OWN && (chunk->deed <= DEED_MARCH || chunk->deed == DEED_BLOCK || chunk->deed == DEED_BYPASS ||
                           (anchor != NULL && anchor->tag == TAG_FORCE && chunk->deed == DEED_HOLD) || frame->deed > DEED_WITHDRAW || frame->number != NULL)) {
        scan_skip_remark(scan, chunk->at);
    } else {
        scan_next_frame(scan, chunk->at);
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
    gboolean passive = at > scan->chunks->first && token_is(at - 1, "be");
    gboolean noun = at > scan->chunks->first && !(at->marks & MARKS_PAUSE) && !token_is(at - 1, "let") &&
                    (token_is(at - 1, "the|a|an|my|our|his|their|its|any|this") || (token_is_possessive(at - 1) && chunk->deed != DEED_OWN));
    gboolean subjectless = chunk->deed == DEED_OWN && chunk->own[0]->subject != SUBJECT_FORCE;
    if (read_helper(scan, chunk))
        return;
    if (chunk->form > FORM_ING && !passive) {
        if (scan->parted)
            scan_skip_remark(scan, at);
        else
            sentence_note(scan->sentence, (Span){at, chunk->end});
    } else if (subjectless && frame->who->len > 0 && frame->verb == NULL && token_is(chunk->end, "out|from") && clause_find(scan->chunks, (Span){at, scan->chunks->end}, TAG_BIT(AND)) != NULL) {
        set_verb(scan, chunk);
        frame->deed = DEED_LEAVE;
    } else if (chunk->deed == DEED_LOOK && frame->negated) {
        frame->negated = FALSE;
        scan_skip_remark(scan, at);
    } else if (chunk->deed == DEED_LOOK) {
        read_look(scan, chunk);
    } else if (frame->verb != NULL && frame_is_light(frame)) {
        if (noun ? chunk->deed >= DEED_WITHDRAW && chunk->deed != DEED_HOLD : chunk->deed > DEED_MARCH || frame->deed != DEED_WITHDRAW)
            set_verb(scan, chunk);
    } else if (noun && !subjectless) {
        frame->unknown += !frame_has_deed(frame);
        sentence_note(scan->sentence, (Span){at, chunk->end});
    } else if (frame->verb == NULL && (!frame_has_deed(frame) || (!scan->parted && frame->goal.cue != TAG_TO) || frame->who->len == 0)) {
        if (frame->unknown > 0 && scan->cue == TAG_TO)
            sentence_doubt(scan->sentence, "I am not sure that \"%s\" is an order.", (Span){frame->words.at, chunk->end});
        if (frame->unknown > 0 && frame->who->len == 0 && !subjectless && !scan->parted && !frame->self && chunk->deed > DEED_MARCH)
            frame->orphan = TRUE;
        set_verb(scan, chunk);
    } else {
        read_further_verb(scan, chunk);
    }
}
