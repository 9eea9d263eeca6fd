#include "orders/general/sentence.h"

#include "orders/general/comment.h"

#include "engine/model/task_verbs.h"
#include "orders/general/subjects.h"

enum {
    LENDING_WORDS = 8, /* of a condition, within which its force is named */
    MAX_VERBS = 4,     /* phrases of verbs that one order may hold, as synonyms or within cues */
};

/* The state of reading a row of words from left to right. */
typedef struct {
    Parser *parser;
    Sentence *sentence;
    const Token *first, *at, *end;
    ClauseContext context;
    guint aside;          /* the index of the first that has no part yet */
    Part next;            /* what is known of the next part */
    gboolean follows;     /* it comes after "then" */
    Part *main;           /* the last part that was not about a second force on the side */
    const char *tolerant; /* as in ClauseContext */
    gboolean astray;      /* an aside does not fit the order that it fell to */
    Part *decider;        /* the last part with an "if" or "unless" */
} Reading;

static guint
phrase(const Reading *reading, const char *class, const Token *at)
{
    return words_match(reading->parser->words, class, at, reading->end);
}

static const Aside *
aside_at(const Reading *reading, guint index)
{
    const Asides *asides = reading->sentence->asides;
    return asides != NULL && index < asides->list->len ? &g_array_index(asides->list, Aside, index)
                                                       : NULL;
}

static Part *
last_part(const Sentence *sentence)
{
    return sentence->parts->len > 0 ? sentence->parts->pdata[sentence->parts->len - 1] : NULL;
}

static void
doubt(Sentence *sentence, const char *why)
{
    if (sentence->doubt == NULL)
        sentence->doubt = g_strdup(why);
}

static gboolean
may_divide(const Reading *reading, const Token *at)
{
    return at == reading->end || (at->marks & (MARKS_END | MARK_COMMA | MARK_DOT | MARK_DASH)) ||
           ((at->marks & MARK_OPEN) && !token_is_hex(at)) || phrase(reading, "join", at) > 0 ||
           phrase(reading, "word.divides", at) > 0 ||
           (token_is(at, "to") && !g_ascii_isalpha(*at->start)) ||
           (token_is(at, "to") && at + 1 < reading->end && g_ascii_islower(*at[1].start) &&
            (clause_match_verb(reading->parser, at + 1, reading->end) > 0 ||
             phrase(reading, "word.purpose", at + 1) > 0));
}

/* The longest sound clause that starts at reading->at and ends by `end`; moves past it. */
static Clause *
read_longest(Reading *reading, const Token *end)
{
    Parser *parser = reading->parser;
    const Token *furthest = reading->at;
    for (int verbs = 0; furthest < end && verbs <= MAX_VERBS;) {
        guint length = clause_match_verb(parser, furthest, end);
        verbs += length > 0;
        furthest += MAX(length, 1);
    }
    for (const Token *cut = end; cut > reading->at && !parser_is_spent(parser);
         cut = MIN(cut - 1, furthest)) {
        if (cut < end && (!may_divide(reading, cut) || token_is(cut - 1, "and")))
            continue;
        g_autoptr(Clause) clause = clause_read(parser, reading->at, cut, reading->context);
        gboolean named = clause != NULL && verb_first_param(clause->verb, PARAM_TEXT) != NULL &&
                         verb_first_param(clause->verb, PARAM_TEXT)->is_name;
        if (clause_is_sound(clause) &&
            (!clause->has_text || named ||
             (cut == reading->end && reading->sentence->asides == NULL))) {
            reading->at = cut;
            return g_steal_pointer(&clause);
        }
    }
    return NULL;
}

/* The last place that the span names, or `otherwise`. */
static Hex
last_place(const Reading *reading, const Aside *aside, Hex otherwise)
{
    Places *places = reading->parser->places;
    for (const Token *at = aside->at; at < aside->end;) {
        const Token *after = at + places_match(places, at, aside->end);
        Hex hex = after > at && !aside->timed
                      ? places_read(places, at, after, after, NULL, NULL).hex
                      : HEX_NONE;
        otherwise = hex != HEX_NONE ? hex : otherwise;
        at = MAX(after, at + 1);
    }
    return otherwise;
}

/* "If IX Corps is forced back, it retreats" */
static void
lend_subject(Reading *reading, const Aside *aside)
{
    Parser *parser = reading->parser;
    const Token *end = MIN(aside->end, aside->at + LENDING_WORDS);
    GPtrArray *lent = reading->sentence->lent;
    if (reading->context.subjects != NULL || aside->timed ||
        (words_find(parser->words, "word.sent", reading->at, MIN(reading->end, reading->at + 3)) ==
             NULL &&
         phrase(reading, "word.pronoun", reading->at) == 0))
        return;
    const Token *at = aside->at;
    while (at < end && (subjects_match(parser, at, aside->end) == 0 ||
                        (!subjects_open(parser, at, aside->end) &&
                         words_match(parser->words, "nationality", at, end) == 0)))
        at++;
    g_autoptr(GError) error = NULL;

    if (at == end || (at > aside->at && token_is(at - 1, "enemy|their|his")))
        return;
    subjects_read(parser, (Stretch){at, at + 1, aside->end, NULL}, lent, &error);
    reading->context.subjects = error == NULL ? lent : NULL;
}

/* A clause does not run on past a condition that opens another. */
static Clause *
read_clause(Reading *reading)
{
    ClauseContext *context = &reading->context;
    for (guint i = reading->aside;; i++) {
        const Aside *aside = aside_at(reading, i);
        const Token *cut = aside != NULL ? reading->first + aside->index : reading->end;
        if (aside != NULL && !aside->leads)
            continue;
        Clause *clause = cut > reading->at ? read_longest(reading, cut) : NULL;
        if (clause != NULL || aside == NULL)
            return clause;
        context->conditional = context->conditional || (!aside->timed && aside->cue != CUE_NONE);
        lend_subject(reading, aside);
        context->last = last_place(reading, aside, context->last);
        context->target = last_place(reading, aside, context->target);
    }
}

/* A place alone repeats the clause before it: "bomb Vire and Caen", "to Vire, then Caen". So does
 * "back", for the place where the force stands. NULL where it could mean anything else. */
static Clause *
read_repeat(Reading *reading, const Clause *before)
{
    Parser *parser = reading->parser;
    const Token *at = reading->at;
    const Verb *verb = before->verb;
    const Param *goal = verb_first_param(verb, PARAM_PLACE);
    const Token *after = at + places_match(parser->places, at, reading->end);
    Hex hex = after > at ? places_read(parser->places, at, after, after, NULL, NULL).hex : HEX_NONE;
    gboolean back =
        after == at && before->subjects->len == 1 && phrase(reading, "word.back", at) > 0;
    if (back) {
        g_autoptr(GPtrArray) units = board_units_under(before->subjects->pdata[0]);
        hex = units->len > 0 ? ((const Entity *)units->pdata[0])->hex : HEX_NONE;
        after = at + phrase(reading, "word.back", at);
        verb = lexicon_find(parser->lexicon, "march");
        goal = verb != NULL ? verb_first_param(verb, PARAM_PLACE) : NULL;
    }
    while (after < reading->end && !may_divide(reading, after) &&
           phrase(reading, "word.filler", after) > 0)
        after += phrase(reading, "word.filler", after);
    after += after < reading->end && token_is(after, "last|next");
    if (goal == NULL || hex == HEX_NONE || !may_divide(reading, after) ||
        (!back && json_object_get(before->args, goal->name) == NULL))
        return NULL;
    gboolean target =
        verb->subject != SUBJECT_FORCE && g_strcmp0(verb->slot_param, goal->name) == 0;
    gboolean listed =
        reading->follows || reading->next.joined || (at->marks & (MARK_DASH | MARK_COMMA));
    if (target ? json_object_size(before->args) != 1
               : !listed ||
                     (g_strcmp0(verb->slot, SLOT_MOVE) != 0 && !verb_has_word(verb, "attack")) ||
                     verb_has_word(verb, "hold the line"))
        return NULL;
    Clause *clause = clause_new(verb);
    g_ptr_array_extend(clause->subjects, before->subjects, NULL, NULL);
    clause->inherited = TRUE;
    clause->sweeping = before->sweeping;
    clause->where = (Where){.kind = WHERE_HEX, .hex = hex};
    json_object_set_new(clause->args, goal->name,
                        json_string(hex_name(parser->view->board->grid, hex).text));
    if (!target && !reading->follows && verb_has_word(verb, "hold"))
        doubt(reading->sentence, "A force can hold one place, or the line between two.");
    if (!target && !reading->follows && before->subjects->len > 1)
        doubt(reading->sentence, "I cannot tell whether each force is to go to both places.");
    reading->at = after;
    return clause;
}

/* "Hold A and B" is the line between them. */
static gboolean
extend_line(Reading *reading, Clause *before, Clause *repeat)
{
    Where *where = &before->where;
    if (reading->follows || !verb_has_word(before->verb, "hold") ||
        where->count >= WHERE_MAX_HEXES || where->kind == WHERE_NONE)
        return FALSE;
    if (where->kind != WHERE_LINE)
        *where = (Where){.kind = WHERE_LINE, .hex = where->hex, .hexes = {where->hex}, .count = 1};
    where->hexes[where->count++] = repeat->where.hex;
    if (((const Entity *)before->subjects->pdata[0])->kind == ENTITY_FORMATION)
        g_clear_pointer(&reading->sentence->doubt, g_free);
    clause_free(repeat);
    return TRUE;
}

/* Reads the words between two clauses. FALSE for an "otherwise" that answers nothing. */
static gboolean
read_joins(Reading *reading)
{
    Part *next = &reading->next;
    unsigned marks = 0;
    gboolean otherwise = FALSE;
    for (guint length = 0; reading->at < reading->end; reading->at += length) {
        marks |= reading->at->marks;
        const char *join =
            words_which(reading->parser->words, "join", reading->at, reading->end, &length);
        if (join == NULL)
            break;
        reading->follows = reading->follows || g_str_equal(join, "then");
        next->joined = next->joined || g_str_equal(join, "and");
        next->contrasts = next->contrasts || g_str_equal(join, "but");
        otherwise = otherwise || g_str_equal(join, "otherwise");
    }
    if (otherwise) {
        next->head = reading->decider;
        next->otherwise = TRUE;
        if (reading->decider != NULL)
            reading->decider->has_otherwise = TRUE;
        /* "unless Nivelles is attacked, in which case it marches there" */
        EACH (const Aside, aside, reading->decider != NULL ? reading->decider->asides : NULL)
            reading->context.last = aside->cue == CUE_UNLESS
                                        ? last_place(reading, aside, reading->context.last)
                                        : reading->context.last;
        reading->context.conditional = TRUE;
        return reading->decider != NULL;
    }
    if ((marks & MARK_STOP) || ((marks & MARK_SEMICOLON) && !reading->follows)) {
        if (next->head != NULL && !(marks & MARK_STOP) && reading->at < reading->end &&
            aside_at(reading, reading->aside) == NULL)
            doubt(reading->sentence, "I cannot tell whether the condition holds for all of this.");
        next->period++;
        next->head = NULL;
        next->otherwise = reading->context.conditional = FALSE;
    }
    return TRUE;
}

/* Gives the part the asides that stand within it, or just after it and look back. */
static void
take_asides(Reading *reading, Part *part)
{
    const Aside *aside = NULL;
    while ((aside = aside_at(reading, reading->aside)) != NULL &&
           aside->index + aside->leads <= reading->at - reading->first) {
        g_ptr_array_add(part->asides, (gpointer)aside);
        reading->aside++;
        if (aside->cue == CUE_IF || aside->cue == CUE_UNLESS)
            reading->decider = part;
        if (aside->leads && aside->cue != CUE_NONE &&
            (part->head == NULL || (aside->cue == CUE_IF && !part->clause->follows))) {
            if (part->otherwise)
                doubt(reading->sentence, "This has a condition within a condition.");
            part->head = part;
            part->otherwise = FALSE;
        }
        if (aside->cue == CUE_NONE && !aside->timed &&
            verb_has_word(part->clause->verb, "attack") &&
            words_match(reading->parser->words, "colour.refusal", aside->at, aside->end) > 0)
            reading->astray = TRUE;
        if (aside->timed && aside->cue == CUE_UNTIL && part->clause->verb->implied &&
            aside->end == aside->at + 2 && token_is_hex(aside->at + 1) &&
            places_match(reading->parser->places, aside->at + 1, aside->end) > 0 &&
            part->clause->where.kind == WHERE_ROUTE)
            doubt(reading->sentence, "I cannot tell whether the number is a time or a hex.");
        const Token *but =
            aside->cue == CUE_IF ? span_find(aside->at + 1, aside->end, "but") : NULL;
        if (but != NULL && condition_extent(reading->parser, aside->at, aside->end,
                                            (ConditionContext){each_item(part->clause->subjects, 0),
                                                               hex_at(1, 1)}) != aside->end)
            doubt(reading->sentence, "I cannot tell where the condition ends.");
        /* "does not leave before noon" is no deadline. */
        if (aside->timed && aside->cue == CUE_NONE && token_is(aside->at, "before") &&
            verb_has_word(part->clause->verb, "hold") &&
            span_find(reading->first, reading->at, "not|t") != NULL)
            reading->astray = TRUE;
        /* A condition that opens a sentence is not for the one before it. */
        if (!aside->leads && aside->cue == CUE_IF && (aside->at->marks & MARK_STOP) &&
            !(aside->end->marks & MARKS_END) && *aside->end->word != '\0')
            reading->astray = TRUE;
        if (aside->doubtful)
            doubt(reading->sentence, "I cannot tell whether your reason limits the order.");
    }
}

static void
part_free(gpointer data)
{
    Part *part = data;
    clause_free(part->clause);
    g_ptr_array_unref(part->asides);
    g_free(part);
}

static Part *
add_part(Sentence *sentence, Part model, Clause *clause)
{
    Part *part = g_memdup2(&model, sizeof model);
    part->clause = clause;
    part->asides = g_ptr_array_new();
    g_ptr_array_add(sentence->parts, part);
    return part;
}

static void
settle_goal(const Reading *reading, const Part *before, Clause *clause)
{
    const Grid *grid = reading->parser->view->board->grid;
    const ClauseContext *context = &reading->context;
    /* "If he besieges Landau, attack him" */
    if (clause->verb == &task_verbs[TASK_PURSUE] && !clause->own && context->conditional &&
        context->target != HEX_NONE && json_object_size(clause->args) == 0)
        json_object_set_new(clause->args, "to", json_string(hex_name(grid, context->target).text));
    /* "Go down the Charleroi road and attack Frasnes" does not go to Charleroi. */
    Clause *march = before != NULL ? before->clause : NULL;
    if (march != NULL && march->verb->implied && march->where.kind == WHERE_ROUTE &&
        march->where.loose &&
        words_find(reading->parser->words, "where.road", reading->first, reading->at) != NULL &&
        !clause->verb->implied && clause->inherited && !clause->follows &&
        clause->where.kind != WHERE_NONE) {
        json_object_set_new(march->args, "to", json_string(hex_name(grid, clause->where.hex).text));
        json_array_clear(json_object_get(march->args, "via"));
    }
}

/* "To St Ail in column" is two orders, where the game has formations. */
static void
add_formation(Reading *reading, const Token *start)
{
    const Token *word = words_find(reading->parser->words, "word.formation", start, reading->at);
    const Verb *form = word != NULL ? lexicon_find(reading->parser->lexicon, "form") : NULL;
    const Param *choice = form != NULL ? verb_first_param(form, PARAM_CHOICE) : NULL;
    Part *march = last_part(reading->sentence);
    if (choice == NULL || march->clause->verb == form || !token_is(word + 1, choice->choices))
        return;
    Clause *clause = clause_new(form);
    g_ptr_array_extend(clause->subjects, march->clause->subjects, NULL, NULL);
    json_object_set_new(clause->args, choice->name, json_string(word[1].word));
    clause->inherited = TRUE;
    add_part(reading->sentence, *march, clause);
}

/* Takes the clause, which started at `start`, and makes it what the next may refer to. */
static void
keep_clause(Reading *reading, Clause *clause, const Token *start)
{
    const Part *before = last_part(reading->sentence);
    ClauseContext *context = &reading->context;
    Part *part = add_part(reading->sentence, reading->next, clause);
    part->start = start->start;
    part->end = reading->at[-1].end;
    part->last = before != NULL && before->clause->where.kind != WHERE_NONE
                     ? before->clause->where.hex
                 : before != NULL ? before->last
                                  : HEX_NONE;
    part->left_behind = before != NULL && phrase(reading, "word.leaving", start) > 0;
    clause->follows = clause->follows || reading->follows;
    clause->sweeping = clause->sweeping || (clause->inherited && reading->main != NULL &&
                                            reading->main->clause->sweeping &&
                                            context->subjects == reading->main->clause->subjects);
    take_asides(reading, part);
    reading->next =
        (Part){.period = part->period, .head = part->head, .otherwise = part->otherwise};
    reading->follows = FALSE;
    if (before != NULL && !clause->inherited && phrase(reading, "word.second_force", start) > 0)
        return;
    reading->main = part;
    settle_goal(reading, before, clause);
    gboolean placed = clause->where.kind != WHERE_NONE;
    gboolean moves = g_strcmp0(clause->verb->slot, SLOT_MOVE) == 0;
    context->subjects = clause->subjects;
    context->friend = each_item(clause->subjects, 0);
    const Param *object = verb_first_param(clause->verb, PARAM_UNIT);
    const char *id =
        object != NULL ? json_string_value(json_object_get(clause->args, object->name)) : NULL;
    context->object = id != NULL ? board_find(reading->parser->view->board, id) : NULL;
    context->last = placed ? clause->where.hex : context->last;
    context->from = placed && moves     ? clause->where.hex
                    : clause->inherited ? context->from
                                        : HEX_NONE;
    context->target = placed && !verb_has_word(clause->verb, "hold") ? clause->where.hex
                      : part->head != NULL                           ? context->target
                                                                     : HEX_NONE;
}

/* The end of what was probably meant as one clause. */
static const Token *
clause_end(Reading *reading)
{
    gboolean verb = last_part(reading->sentence) != NULL;
    const Token *at = reading->at;
    for (; at < reading->end; at++) {
        const Token *next = words_skip(reading->parser->words, "join", at, reading->end);
        if (verb && at > reading->at && may_divide(reading, at) && !token_is(at, "to") &&
            (clause_match_verb(reading->parser, next, reading->end) > 0 ||
             (at->marks & MARKS_END) ||
             ((at->marks & MARK_COMMA) && subjects_match(reading->parser, next, reading->end) > 0)))
            break;
        verb = verb || clause_match_verb(reading->parser, at, reading->end) > 0;
    }
    return at;
}

/* "To" and a verb, after an order, is a further step only if it is to stay or to act where the
 * force has gone. Otherwise it says why. */
static gboolean
read_purpose(Reading *reading, Clause **clause, const Token *start)
{
    Part *before = last_part(reading->sentence);
    if (before == NULL || !token_is(start, "to") || reading->follows || reading->next.joined ||
        !may_divide(reading, start) ||
        places_match(reading->parser->places, start + 1, reading->end) > 0 ||
        !g_ascii_islower(*start[1].start) || (start->marks & MARKS_END))
        return FALSE;
    if (*clause != NULL && (*clause)->inherited &&
        g_strcmp0(before->clause->verb->slot, SLOT_MOVE) != 0 &&
        !verb_has_word(before->clause->verb, "attack"))
        doubt(reading->sentence,
              "I cannot tell whether the words after \"to\" are an order to the whole force.");
    if (*clause != NULL &&
        (!(*clause)->inherited || (*clause)->where.kind == WHERE_NONE ||
         (*clause)->where.hex == reading->context.last || reading->context.last == HEX_NONE) &&
        (verb_first_param((*clause)->verb, PARAM_UNIT) == NULL ||
         reading->context.last == HEX_NONE))
        return FALSE;
    const Token *end = *clause != NULL ? reading->at : start + 1;
    while (end < reading->end && !(end->marks & MARKS_PAUSE) && !token_is(end, "then") &&
           !(token_is(end, "and") && subjects_match(reading->parser, end + 1, reading->end) > 0))
        end++;
    if (*clause == NULL && clause_match_verb(reading->parser, start + 1, end) == 0 &&
        phrase(reading, "word.purpose", start + 1) == 0)
        return FALSE;
    g_clear_pointer(clause, clause_free);
    if (words_find(reading->parser->words, "word.restricts", start, end) != NULL ||
        (reading->sentence->asides == NULL &&
         words_find(reading->parser->words, "word.conditional", start, end) != NULL)) {
        reading->at = start;
        return FALSE;
    }
    notes_add_colour(before->clause->notes, start, end);
    reading->at = end;
    take_asides(reading, before);
    return TRUE;
}

/* Reads words that only add to the part before them. */
static gboolean
read_rider(Reading *reading, Part *before)
{
    const Token *at = words_skip(reading->parser->words, "word.pronoun", reading->at, reading->end);
    const Token *after =
        at + words_match_verb(reading->parser->words, "word.resume", at, reading->end, FORM_PLAIN);
    if (after > at && may_divide(reading, after) && !token_is(after, "to") &&
        !reading->next.contrasts &&
        (reading->decider != NULL || before->clause->verb == &task_verbs[TASK_BYPASS])) {
        const Aside *aside = aside_at(reading, reading->aside);
        if (aside != NULL && aside->leads && aside->index <= at - reading->first)
            return FALSE;
        /* "Otherwise carry on" is what would happen anyway. */
        if (reading->next.otherwise && !before->otherwise)
            reading->decider->has_otherwise = FALSE;
        else
            before->resumes = TRUE;
    } else if ((after = at + phrase(reading, "manner", at)) > at &&
               phrase(reading, "word.no_manner", at) == 0 && may_divide(reading, after) &&
               !(phrase(reading, "manner.peaceful", at) > 0 &&
                 verb_has_word(before->clause->verb, "attack"))) {
        notes_add_colour(before->clause->notes, at, after);
    } else {
        return FALSE;
    }
    reading->at = after;
    reading->follows = reading->next.joined = reading->next.contrasts = FALSE;
    /* In "if it is held, do not attack, come back" the condition is for what follows. */
    const Aside *pending = aside_at(reading, reading->aside);
    if (pending == NULL || !pending->leads || pending->cue == CUE_NONE)
        take_asides(reading, before);
    return TRUE;
}

static void
explain_failure(Reading *reading)
{
    Sentence *sentence = reading->sentence;
    const Token *end = clause_end(reading);
    reading->context.hasty = FALSE;
    sentence->rest = reading->follows ? NULL : reading->at->start;
    sentence->failure = clause_read(reading->parser, reading->at, end, reading->context);
    Clause *failure = sentence->failure;
    if (last_part(sentence) == NULL && clause_is_sound(failure)) {
        clause_free(failure);
        sentence->failure =
            clause_read(reading->parser, reading->at, reading->end, reading->context);
    } else if (last_part(sentence) == NULL && failure != NULL && failure->strays > 0) {
        failure->strays += (guint)(reading->end - end);
    } else if (last_part(sentence) != NULL && reading->at < end &&
               (failure == NULL || failure->fault == NULL ||
                (failure->inherited && !failure->own && failure->strays > 0))) {
        clause_free(failure);
        sentence->failure = clause_new(sentence_last(sentence)->verb);
        clause_add_strays(sentence->failure, reading->at, end);
        sentence->failure->strays = (guint)(end - reading->at);
    }
}

static gboolean
read_part(Reading *reading)
{
    Part *before = last_part(reading->sentence);
    if (before != NULL && !read_joins(reading))
        return FALSE;
    const Token *start = reading->at;
    if (before != NULL && (start == reading->end ? !reading->follows && !reading->next.contrasts &&
                                                       reading->next.otherwise == before->otherwise
                                                 : read_rider(reading, before)))
        return TRUE;
    /* "All hold except V Corps, which attacks" */
    if (before != NULL && before->clause->less->len > 0 && phrase(reading, "word.which", start) > 0)
        reading->context.subjects = before->clause->less;
    Clause *clause = read_clause(reading);
    if (read_purpose(reading, &clause, start))
        return TRUE;
    if (clause == NULL && before != NULL) {
        clause = read_repeat(reading, before->clause);
        if (clause != NULL && extend_line(reading, before->clause, clause)) {
            take_asides(reading, before);
            return TRUE;
        }
    }
    if (clause != NULL) {
        keep_clause(reading, clause, start);
        add_formation(reading, start);
    }
    return clause != NULL;
}

static Sentence *
sentence_new(void)
{
    Sentence *sentence = g_new0(Sentence, 1);
    sentence->parts = g_ptr_array_new_with_free_func(part_free);
    sentence->lent = g_ptr_array_new();
    return sentence;
}

/* Makes "is not to attack until dawn" an attack at dawn. FALSE if there is no "until". */
static gboolean
is_put_off(const Part *part)
{
    Aside *aside = part->asides->len == 1 ? part->asides->pdata[0] : NULL;
    if (aside == NULL || aside->cue != CUE_UNTIL || aside->timed ||
        verb_has_word(part->clause->verb, "hold"))
        return FALSE;
    aside->cue = CUE_WHEN;
    return TRUE;
}

/* Takes the asides, which may be NULL. */
static Sentence *
read_row(Reading *reading, const GPtrArray *subjects, Asides *asides)
{
    Sentence *sentence = reading->sentence = sentence_new();
    sentence->asides = asides;
    reading->at = reading->first;
    reading->context = (ClauseContext){
        .subjects = subjects, .heading = subjects, .hasty = TRUE, .tolerant = reading->tolerant};
    sentence->sound = reading->at < reading->end;
    while (sentence->sound && reading->at < reading->end)
        sentence->sound = read_part(reading);
    /* An order to no force cannot be part of a plan. */
    EACH (const Part, part, sentence->parts) {
        gboolean conditional = part->head != NULL || part->clause->prepared;
        EACH (const Aside, aside, part->asides)
            conditional = conditional || aside->cue != CUE_NONE;
        sentence->sound = sentence->sound && !(conditional && part->clause->subjects->len == 0) &&
                          (!part->clause->forbidden || is_put_off(part));
    }
    sentence->sound =
        sentence->sound && !reading->astray && aside_at(reading, reading->aside) == NULL;
    return sentence;
}

/* A march that is made in order to look is a reconnaissance. */
static Sentence *
settle_purpose(Parser *parser, Sentence *sentence, const Token *at, const Token *end)
{
    const Part *last = last_part(sentence);
    Clause *clause = last->clause;
    const Token *look = words_find(parser->words, "word.to_look", at, end);
    if (look == NULL || look->start < last->start || !clause->verb->implied)
        return sentence;
    if (json_object_size(clause->args) == 1U + (json_object_get(clause->args, "via") != NULL))
        clause->verb = &task_verbs[TASK_SCOUT];
    return sentence;
}

Sentence *
sentence_read(Parser *parser, const Token *at, const Token *end, const GPtrArray *subjects)
{
    /* A game's own words may hold an "if" or a time, so they are tried first as they stand. */
    Reading whole = {.parser = parser, .first = at, .end = end};
    g_autoptr(Sentence) plain = read_row(&whole, subjects, NULL);
    if (plain->sound)
        return settle_purpose(parser, g_steal_pointer(&plain), at, end);
    Asides *asides = asides_new(parser, at, end, each_item(subjects, 0), NULL);
    Reading rest = {.parser = parser,
                    .first = asides->first,
                    .end = asides->list->len > 0 ? asides->end : asides->first};
    g_autoptr(Sentence) parted = read_row(&rest, subjects, asides);
    if (parted->sound)
        return settle_purpose(parser, g_steal_pointer(&parted), at, end);
    if (subjects != NULL || parser_finds_name(parser, at, end)) {
        const char *limit =
            parser->joined_at > 0 ? MIN(at + parser->joined_at, end)->start : end->end;
        Asides *comments = asides_new(parser, at, end, each_item(subjects, 0), limit);
        Reading gist = {
            .parser = parser, .first = comments->first, .end = comments->end, .tolerant = limit};
        g_autoptr(Sentence) tolerated = read_row(&gist, subjects, comments);
        if (tolerated->sound)
            return settle_purpose(parser, g_steal_pointer(&tolerated), at, end);
    }
    explain_failure(&whole);
    explain_failure(&rest);

    /* "Attack at 0902" has more wrong with it than that it lacks a place. */
    gboolean better =
        parted->failure != NULL && (parted->failure->unread + parted->failure->strays > 0 ||
                                    plain->failure == NULL || plain->failure->strays > 0);
    return better ? g_steal_pointer(&parted) : g_steal_pointer(&plain);
}

Sentence *
sentence_add(Sentence *sentence, Clause *clause, const Token *at, const Token *end)
{
    sentence = sentence != NULL ? sentence : sentence_new();
    sentence->sound = TRUE;
    add_part(sentence, (Part){.start = at->start, .end = end[-1].end}, clause);
    return sentence;
}

void
sentence_free(Sentence *sentence)
{
    if (sentence == NULL)
        return;
    g_ptr_array_unref(sentence->parts);
    asides_free(sentence->asides);
    g_ptr_array_unref(sentence->lent);
    clause_free(sentence->failure);
    g_free(sentence->doubt);
    g_free(sentence);
}

const Clause *
sentence_first(const Sentence *sentence)
{
    return ((const Part *)sentence->parts->pdata[0])->clause;
}

const Clause *
sentence_last(const Sentence *sentence)
{
    return last_part(sentence)->clause;
}
