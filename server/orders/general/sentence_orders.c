#include "orders/general/sentence_orders.h"

#include "common/error.h"
#include "engine/model/task_verbs.h"
#include "orders/general/steps.h"
#include "orders/general/subjects.h"
#include "orders/general/time_words.h"
#include "orders/names/ambiguity.h"

/* One force's plan, as far as the sentence has given it. */
typedef struct {
    const Entity *force;
    Line *line;
    Plan *plan;
    GString *notes;
    GError *fault;
    const Part *first, *last;
    Contingency *open;   /* the last, if the next step may be one of its own */
    GPtrArray *steps;    /* the list that the last step joined */
    const Part *decider; /* the part that gave `open` its condition */
    gboolean unless;     /* it has only a step that stands in for what he has yet to say */
} Draft;

typedef struct {
    Parser *parser;
    const Sentence *sentence;
    const char *text;
    GPtrArray *lines;
    GPtrArray *drafts; /* of Draft */
    GHashTable *by_force;
    const char *doubt;
} Drafting;

/* What a part says of when it is to be done. */
typedef struct {
    Condition *when, *unless, *start, *until;
    gboolean start_leads;
} Terms;

static void
draft_free(gpointer data)
{
    Draft *draft = data;
    plan_unref(draft->plan);
    g_string_free(draft->notes, TRUE);
    g_clear_error(&draft->fault);
    g_free(draft);
}

/* Takes both, either of which may be NULL. */
static Condition *
join(Test test, Condition *a, Condition *b)
{
    return a == NULL ? b : b == NULL ? a : condition_join(test, a, b);
}

static Condition *
negate(Condition *condition)
{
    return condition != NULL ? condition_join(TEST_NOT, condition, NULL) : NULL;
}

/* Reads the part's conditions; for another part that it governs, only those that do. */
static void
read_terms(Drafting *drafting, Draft *draft, const Part *part, const Part *governed, Terms *terms)
{
    const Where *where = &part->clause->where;
    Hex own = where->kind != WHERE_NONE ? where->hex : HEX_NONE;
    EACH (const Aside, aside, part->asides) {
        gboolean decides = aside->cue == CUE_IF || aside->cue == CUE_UNLESS;
        if (aside->cue == CUE_NONE ||
            (governed != NULL && !(governed->otherwise ? decides : aside->leads)))
            continue;
        Hex place = (aside->leads && part->last != HEX_NONE) || own == HEX_NONE ? part->last : own;
        Condition *condition = NULL;
        GError **error = draft->fault == NULL ? &draft->fault : NULL;
        if (aside->timed && aside->cue == CUE_UNTIL &&
            (token_is_count(aside->at) || token_is(aside->at, "a|an")))
            condition = time_condition(time_read_as(drafting->parser, TIME_END, aside->at,
                                                    aside->end, draft->notes, error));
        else if (aside->timed)
            condition = time_condition(
                time_read(drafting->parser, aside->at, aside->end, draft->notes, error));
        else
            condition_read(drafting->parser, aside->at, aside->end,
                           (ConditionContext){draft->force, place}, &condition, draft->notes,
                           error);
        if (governed != NULL && governed->otherwise)
            terms->when =
                join(TEST_ANY, terms->when, aside->cue == CUE_IF ? negate(condition) : condition);
        else if (aside->cue == CUE_IF)
            terms->when = join(TEST_ALL, terms->when, condition);
        else if (aside->cue == CUE_UNLESS)
            terms->unless = join(TEST_ANY, terms->unless, condition);
        else if (aside->cue == CUE_WHEN)
            terms->start = join(TEST_ALL, terms->start, condition);
        else
            terms->until = join(TEST_ANY, terms->until, condition);
        terms->start_leads = terms->start_leads || (aside->cue == CUE_WHEN && aside->leads);
    }
}

static gboolean
watches_enemy(const Condition *condition)
{
    return condition != NULL && condition->test >= TEST_ENEMY && condition->test <= TEST_ATTACKED;
}

static const Step *
last_step(const GPtrArray *steps)
{
    return steps->len > 0 ? steps->pdata[steps->len - 1] : NULL;
}

/* Settles which of the conditions make a contingency, and which only hold back a step. */
static void
settle_terms(const Draft *draft, const Part *part, Terms *terms)
{
    const Clause *clause = part->clause;
    gboolean later = draft->steps->len > 0;
    if (clause->odds > 0) {
        Condition *odds = condition_new(TEST_ODDS);
        odds->number = clause->odds;
        odds->place = g_strdup(json_string_value(json_object_get(clause->args, "to")));
        terms->start = join(TEST_ALL, terms->start, odds);
    }
    if (clause->awaited != NULL) {
        Condition *arrival = condition_new(TEST_REACHED);
        arrival->force = g_strdup(clause->awaited->id);
        terms->until = join(TEST_ANY, terms->until, arrival);
    }
    if (clause->prepared && terms->when == NULL && terms->start == NULL)
        terms->start = condition_new(TEST_SIGNAL);
    if (later && !clause->follows && terms->when == NULL &&
        (clause->prepared || (terms->start_leads && watches_enemy(terms->start))))
        terms->when = g_steal_pointer(&terms->start);
    else if (later && clause->follows && !part->has_otherwise)
        terms->start = join(TEST_ALL, g_steal_pointer(&terms->when), terms->start);
    if ((later || terms->when != NULL) && !part->has_otherwise)
        terms->until = join(TEST_ANY, terms->until, g_steal_pointer(&terms->unless));
}

/* Chooses the list that a part joins, if it has no condition of its own. TRUE if it is to go at
 * the end of both lists of the open contingency. */
static gboolean
choose_list(Draft *draft, const Part *part)
{
    if (draft->open == NULL)
        return FALSE;
    if (part->otherwise && part->head == draft->decider) {
        if (draft->unless && draft->steps != draft->open->steps)
            g_ptr_array_set_size(draft->open->steps, 0);
        draft->steps = draft->unless ? draft->open->steps : draft->open->otherwise;
        return FALSE;
    }
    if (part->period == draft->last->period || draft->steps == draft->plan->steps)
        return FALSE;
    if (draft->open->otherwise->len > 0 && part->clause->follows)
        return TRUE;
    const Step *own = last_step(draft->plan->steps);
    gboolean endless =
        own == NULL || (own->until == NULL && verb_has_word(own->order->verb, "hold"));
    if (!part->clause->follows || !endless)
        draft->steps = draft->plan->steps;
    return FALSE;
}

static void
open_contingency(Draft *draft, const Part *part, Condition *when, gboolean unless)
{
    draft->open = plan_add_contingency(draft->plan, when);
    draft->decider = part;
    draft->unless = unless;
    if (unless)
        steps_add(draft->open->steps,
                  order_new(&task_verbs[TASK_WAIT], draft->force->owner->id, draft->force->id));
    else
        draft->steps = draft->open->steps;
}

static void
add_to_draft(Drafting *drafting, Draft *draft, const Part *part)
{
    const Clause *clause = part->clause;
    const Part *last = draft->last;
    Terms terms = {0};
    gboolean governed =
        part->head != NULL && part->head != part && part->head != draft->decider &&
        (last == NULL || last->head != part->head || last->otherwise != part->otherwise);
    if (governed)
        read_terms(drafting, draft, part->head, part, &terms);
    read_terms(drafting, draft, part, NULL, &terms);
    gboolean plain = terms.when == NULL && terms.unless == NULL && terms.start == NULL &&
                     !clause->prepared && !part->otherwise;
    gboolean both = choose_list(draft, part);
    settle_terms(draft, part, &terms);
    guint count = draft->steps->len;
    if (terms.when != NULL) {
        open_contingency(draft, governed ? part->head : part, terms.when, FALSE);
        both = FALSE;
    }
    for (int i = 0; i <= both; i++) {
        GPtrArray *steps = !both    ? draft->steps
                           : i == 0 ? draft->open->steps
                                    : draft->open->otherwise;
        Step *step = steps_add_part(drafting->parser, steps, part, draft->force,
                                    condition_copy(terms.start), draft->notes);
        step->until = condition_copy(terms.until);
    }
    if (plain && count > 0 && draft->steps->len > count && !clause->follows &&
        verb_is_move(clause->verb)) {
        if (clause->alongside && !last->clause->alongside)
            drafting->doubt = "A force does one thing at a time, so I would take these in turn.";
        else if (part->contrasts || (!clause->inherited && !part->joined))
            drafting->doubt = "This gives one force two orders, so I would take them in turn.";
    }
    if (terms.unless != NULL)
        open_contingency(draft, part, terms.unless, TRUE);
    condition_free(terms.start);
    condition_free(terms.until);
    if (part->resumes && draft->open != NULL)
        draft->open->resumes = TRUE;
    EACH (const Entity, left, clause->less) {
        if (entity_is_under(left, draft->force))
            g_ptr_array_add(draft->plan->less, g_strdup(left->id));
    }
    draft->last = part;
}

/* A contingency that only deals with what is in the way, or moves nobody, lets the plan go on. */
static gboolean
is_interlude(const Contingency *contingency)
{
    EACH (const Step, step, contingency->steps) {
        const Order *order = step->order;
        gboolean passing =
            order->verb == &task_verbs[TASK_BYPASS] || order->verb == &task_verbs[TASK_PURSUE];
        if (verb_is_move(order->verb) && !(passing && json_object_get(order->args, "to") == NULL))
            return FALSE;
    }
    return TRUE;
}

/* The words of those parts, or the whole text where they cannot be told from the rest. */
static char *
text_of(const Drafting *drafting, const Part *first, const Part *last)
{
    const GPtrArray *parts = drafting->sentence->parts;
    if (drafting->sentence->asides != NULL ||
        (first == parts->pdata[0] && last == parts->pdata[parts->len - 1]))
        return g_strdup(drafting->text);
    return g_strndup(first->start, (gsize)(last->end - first->start));
}

static void
finish_draft(Drafting *drafting, Draft *draft)
{
    Line *line = draft->line;
    EACH (Contingency, contingency, draft->plan->contingencies)
        contingency->resumes = contingency->resumes || is_interlude(contingency);
    /* "Stand by. If ..." is how a plan with no steps is said back. */
    const Step *only = draft->plan->steps->len == 1 ? last_step(draft->plan->steps) : NULL;
    if (only != NULL && only->order->verb == &task_verbs[TASK_WAIT] && only->start == NULL &&
        only->until == NULL && draft->plan->contingencies->len > 0)
        g_ptr_array_set_size(draft->plan->steps, 0);
    g_free(line->text);
    line->text = text_of(drafting, draft->first, draft->last);
    if (draft->fault != NULL || !plan_check_limits(draft->plan, &draft->fault)) {
        line->status = LINE_REFUSED;
        line->message = g_strdup(draft->fault->message);
        return;
    }
    line->message = draft->notes->len > 0 ? g_strchomp(g_strdup(draft->notes->str)) : NULL;
    line->order =
        order_new(&task_verbs[TASK_WAIT], drafting->parser->view->side->id, draft->force->id);
    order_set_plan(line->order, g_steal_pointer(&draft->plan));
}

/* TRUE if the part is a step of the force's plan, and not a standing order beside it. */
static gboolean
is_step(const Part *part, const Draft *draft)
{
    const Clause *clause = part->clause;
    gboolean conditional = part->head != NULL || clause->prepared;
    EACH (const Aside, aside, part->asides)
        conditional = conditional || aside->cue != CUE_NONE;
    if (clause->verb->role == VERB_SIGNAL || clause->subjects->len == 0)
        return FALSE;
    return conditional || verb_is_move(clause->verb) || clause->less->len > 0 ||
           json_array_size(clause->way) > 0 ||
           (draft != NULL &&
            (clause->follows || (clause->sited && clause->where.kind == WHERE_NONE) ||
             verb_has_word(clause->verb, "face") ||
             (draft->steps != draft->plan->steps && draft->last->period == part->period)));
}

static void
add_order(Drafting *drafting, const Part *part, const Entity *force)
{
    const Parser *parser = drafting->parser;
    const Clause *clause = part->clause;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_of(drafting, part, part);
    if (force != NULL)
        parser_may_order(parser, force, &error);
    else if (clause->verb->subject == SUBJECT_CHIEF && parser->command->len > 0)
        refuse(&error, "Only your commander-in-chief may give this order. Ask him in a message, "
                       "such as \"to all: ...\".");
    Draft *draft = g_hash_table_lookup(drafting->by_force, force);
    if (error != NULL) {
        if (!clause->inherited || part == drafting->sentence->parts->pdata[0])
            parsed_add(drafting->lines, LINE_REFUSED, text, error->message);
        return;
    }
    g_autoptr(GString) notes = g_string_new(clause->notes->str);
    EACH (const Aside, aside, part->asides) {
        if (aside->cue == CUE_NONE && aside->timed)
            time_read(drafting->parser, aside->at, aside->end, notes, NULL);
        else if (aside->cue == CUE_NONE)
            notes_add_colour(notes, aside->at, aside->end);
    }
    const Entity *command = force != NULL ? subjects_led_by(parser, force) : NULL;
    if (command != NULL && draft == NULL && clause->verb->implied && clause->subjects->len == 1 &&
        clause->subjects->pdata[0] == force)
        g_string_append_printf(notes, "This moves only %s himself, and not %s. ", force->name,
                               command->name);
    gboolean step = is_step(part, draft);
    if (!step || draft == NULL) {
        Line *line = parsed_add(drafting->lines, LINE_ACCEPTED, text, step ? NULL : notes->str);
        line->sweeping = clause->sweeping;
        line->follows = clause->follows && part == drafting->sentence->parts->pdata[0];
        if (!step) {
            line->order = clause_order(parser, clause, force);
            return;
        }
        draft = g_new(Draft, 1);
        *draft = (Draft){.force = force,
                         .line = line,
                         .plan = plan_new(),
                         .notes = g_string_new(NULL),
                         .first = part};
        draft->steps = draft->plan->steps;
        g_ptr_array_add(drafting->drafts, draft);
        g_hash_table_insert(drafting->by_force, (gpointer)force, draft);
    }
    g_string_append(draft->notes, notes->str);
    add_to_draft(drafting, draft, part);
}

/* A new list of those who take an order that is addressed to the subject. */
static GPtrArray *
list_recipients(const Parser *parser, const Entity *subject)
{
    gboolean (*acts_alone)(const Entity *) =
        parser->rules->view != NULL ? parser->rules->view->acts_alone : NULL;
    gboolean shared = acts_alone != NULL && subject->kind == ENTITY_FORMATION &&
                      parser_may_order(parser, subject, NULL);
    g_autoptr(GPtrArray) under = shared ? board_units_under(subject) : g_ptr_array_new();
    GPtrArray *recipients = g_ptr_array_new();
    EACH (Entity, unit, under) {
        if (shared && acts_alone(unit))
            g_ptr_array_add(recipients, unit);
    }
    if (recipients->len == 0)
        g_ptr_array_add(recipients, (gpointer)subject);
    return recipients;
}

/* The force that is meant by a subject. A commander who is told to fight or to hold ground anywhere
 * in the sentence stands for his troops. */
static const Entity *
force_meant(const Drafting *drafting, const Entity *subject)
{
    const Entity *command = subjects_led_by(drafting->parser, subject);
    EACH (const Part, part, command != NULL ? drafting->sentence->parts : NULL) {
        const Clause *clause = part->clause;
        gboolean task =
            clause->verb->role == VERB_TASK && clause->verb != &task_verbs[TASK_FOLLOW] &&
            clause->verb != &task_verbs[TASK_REINFORCE] && clause->verb != &task_verbs[TASK_WAIT];
        if ((task || clause->needs_troops) && g_ptr_array_find(clause->subjects, subject, NULL))
            return command;
    }
    return subject;
}

static void
add_part_orders(Drafting *drafting, const Part *part)
{
    const Clause *clause = part->clause;
    if (clause->subjects->len == 0)
        add_order(drafting, part, NULL);
    EACH (const Entity, named, clause->subjects) {
        const Entity *subject = force_meant(drafting, named);
        EACH (Draft, draft, part->left_behind ? drafting->drafts : NULL) {
            if (subject != draft->force && entity_is_under(subject, draft->force))
                g_ptr_array_add(draft->plan->less, g_strdup(subject->id));
        }
        g_autoptr(GPtrArray) recipients = list_recipients(drafting->parser, subject);
        EACH (const Entity, recipient, recipients) {
            gboolean left_out = FALSE;
            EACH (const Part, earlier, drafting->sentence->parts) {
                const Clause *naming = earlier->clause;
                if (naming == clause || (clause->inherited && naming->subjects->len > 0 &&
                                         naming->subjects->pdata[0] == clause->subjects->pdata[0]))
                    left_out = left_out ||
                               (naming->less->len > 0 && command_includes(naming->less, recipient));
            }
            if (!left_out)
                add_order(drafting, part, recipient);
        }
    }
}

/* A new list of Line. Sets *doubt if he must be asked, and *fault to the first that a plan has. */
static GPtrArray *
draft_lines(Parser *parser, const Sentence *sentence, const char *text, const char **doubt,
            GError **fault)
{
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(draft_free);
    g_autoptr(GHashTable) by_force = g_hash_table_new(NULL, NULL);
    Drafting drafting = {parser, sentence, text, parsed_new(), drafts, by_force, sentence->doubt};
    EACH (const Part, part, sentence->parts)
        add_part_orders(&drafting, part);
    EACH (Draft, draft, drafts) {
        finish_draft(&drafting, draft);
        if (fault != NULL && *fault == NULL)
            *fault = g_steal_pointer(&draft->fault);
    }
    *doubt = drafting.doubt;
    return drafting.lines;
}

static gboolean
are_accepted(const GPtrArray *lines)
{
    EACH (const Line, line, lines) {
        if (line->status != LINE_ACCEPTED)
            return FALSE;
    }
    return lines->len > 0;
}

/* Takes the lines' orders. */
static void
add_reading(Line *asked, GPtrArray *lines)
{
    GPtrArray *reading = line_add_reading(asked);
    EACH (Line, line, lines)
        g_ptr_array_add(reading, g_steal_pointer(&line->order));
}

/* A name in one of the sentence's conditions could be several: `choices` has the text for each. */
static void
add_choices(Parser *parser, const Sentence *sentence, char **choices, Line *line)
{
    const Clause *first = ((const Part *)sentence->parts->pdata[0])->clause;
    for (; *choices != NULL; choices++) {
        g_autoptr(Tokens) tokens = tokens_new(*choices);
        g_autoptr(Sentence) changed = sentence_read(parser, tokens->first, tokens->end,
                                                    first->inherited ? first->subjects : NULL);
        if (changed->sound)
            sentence_add_reading(parser, changed, line);
    }
}

void
sentence_add_lines(Parser *parser, const Sentence *sentence, const char *text, GPtrArray *lines)
{
    const char *doubt = NULL;
    g_autoptr(GError) fault = NULL;
    g_autoptr(GPtrArray) own = draft_lines(parser, sentence, text, &doubt, &fault);
    g_auto(GStrv) choices = ambiguity_reword(fault, text);
    if (own->len == 0)
        parsed_add_refusal(lines, text,
                           "This leaves out the whole force, so nobody would obey it.");
    else if (*choices != NULL)
        add_choices(parser, sentence, choices,
                    parsed_add(lines, LINE_REFUSED, text, fault->message));
    else if (doubt != NULL && are_accepted(own))
        add_reading(parsed_add(lines, LINE_REFUSED, text, doubt), own);
    else
        g_ptr_array_extend_and_steal(lines, g_steal_pointer(&own));
}

gboolean
sentence_add_reading(Parser *parser, const Sentence *sentence, Line *line)
{
    const char *doubt = NULL;
    g_autoptr(GPtrArray) own = draft_lines(parser, sentence, line->text, &doubt, NULL);
    gboolean accepted = are_accepted(own);
    if (accepted)
        add_reading(line, own);
    return accepted;
}
