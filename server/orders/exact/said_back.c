#include "orders/exact/said_back.h"

#include "engine/model/plan.h"
#include "engine/model/task_verbs.h"
#include "orders/conditions/condition_words.h"
#include "orders/conditions/time_words.h"
#include "orders/exact/clause.h"
#include "orders/general/subjects.h"

#define START_CUES "when|in turn|after|on my order"
#define END_CUES "until|for"

typedef struct {
    Parser *parser;
    GPtrArray *force; /* of one Entity */
} Reading;

/* NULL if the span is no time or condition. */
static Condition *
read_term(const Reading *reading, const Token *at, const Token *end)
{
    TimePhrase time = time_read(reading->parser, at, end, NULL, NULL);
    if (time.role != TIME_NONE && time.end == end)
        return time_condition(time);
    Condition *condition = NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    if (condition_cue(at, end) != CUE_NONE)
        condition_read(reading->parser, at, end,
                       (ConditionContext){reading->force->pdata[0], HEX_NONE}, &condition, notes,
                       NULL);
    return condition;
}

static const Token *
find_or_end(const Token *at, const Token *end, const char *phrases)
{
    const Token *found = span_find(at, end, phrases);
    return found != NULL ? found : end;
}

/* An order, then its start, then its end. The order may have such words of its own. */
static gboolean
read_step(const Reading *reading, const Token *at, const Token *end, GPtrArray *steps)
{
    for (const Token *cut = end; cut > at; cut--) {
        if (cut < end && span_match(cut, end, START_CUES "|" END_CUES) == 0)
            continue;
        g_autoptr(Clause) clause =
            clause_read(reading->parser, at, cut, (ClauseContext){.subjects = reading->force});
        if (!clause_is_sound(clause) || !clause->inherited)
            continue;
        Order *order = clause_order(reading->parser, clause, reading->force->pdata[0]);
        g_clear_pointer(&order->plan, plan_unref);
        Step *step = steps_add(steps, order);
        const Token *until = find_or_end(cut, end, END_CUES);
        step->start = cut < until ? read_term(reading, cut, until) : NULL;
        step->until = until < end ? read_term(reading, until, end) : NULL;
        return TRUE;
    }
    return FALSE;
}

/* Sets *resumes if the last is "resume". */
static gboolean
read_steps(const Reading *reading, const Token *at, const Token *end, GPtrArray *steps,
           gboolean *resumes)
{
    for (const Token *stop; at < end; at = stop + 1) {
        stop = find_or_end(at, end, "then");
        if (stop == at + 1 && token_is(at, "resume"))
            *resumes = TRUE;
        else if (steps->len == PLAN_MAX_STEPS || !read_step(reading, at, stop, steps))
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_contingency(const Reading *reading, const Token *at, const Token *end, Plan *plan)
{
    const Token *comma = span_until(at, end, MARK_COMMA);
    const Token *otherwise = find_or_end(comma, end, "otherwise");
    Condition *when = token_is(at, "if") ? read_term(reading, at, comma) : NULL;
    if (when == NULL)
        return FALSE;
    Contingency *added = plan_add_contingency(plan, when);
    return read_steps(reading, comma, otherwise, added->steps, &added->resumes) &&
           read_steps(reading, otherwise + 1, end, added->otherwise, &added->resumes) &&
           added->steps->len > 0;
}

static gboolean
is_said_as(const Parser *parser, const Order *order, const Token *at, const Token *end)
{
    g_autofree char *text = order_describe(order, parser->view->board);
    g_autoptr(Tokens) said = tokens_new(text);
    const Token *word = said->first;
    while (at < end && word < said->end && g_str_equal(at->word, word->word)) {
        at++;
        word++;
    }
    return at == end && word == said->end;
}

Order *
said_back_read(Parser *parser, const Token *at, const Token *end)
{
    if (subjects_match(parser, at, end) == 0 || (end->marks & MARK_QUESTION))
        return NULL;
    g_autoptr(GPtrArray) force = g_ptr_array_new();
    g_autoptr(GPtrArray) less = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    const Token *next = subjects_read(parser, (Stretch){at, at + 1, end, NULL}, force, &error);
    if (error == NULL && next < end)
        next =
            subjects_read_less(parser, (Stretch){next, next + 1, end, NULL}, force, less, &error);
    if (error != NULL || force->len != 1 || !parser_may_order(parser, force->pdata[0], NULL) ||
        subjects_led_by(parser, force->pdata[0]) != NULL)
        return NULL;
    Reading reading = {parser, force};
    g_autoptr(Plan) plan = plan_new();
    EACH (const Entity, left, less)
        g_ptr_array_add(plan->less, g_strdup(left->id));
    const Token *stop = span_until(next, end, MARK_STOP);
    gboolean sound = (stop < end && next + span_match(next, stop, "stand by") == stop) ||
                     read_steps(&reading, next, stop, plan->steps, &(gboolean){FALSE});
    while (sound && (next = stop) < end) {
        stop = span_until(next, end, MARK_STOP);
        sound = read_contingency(&reading, next, stop, plan);
    }
    if (!sound || plan->steps->len + plan->contingencies->len == 0 ||
        !plan_check_limits(plan, NULL))
        return NULL;
    g_autoptr(Order) order = order_new(&task_verbs[TASK_WAIT], parser->view->side->id,
                                       ((const Entity *)force->pdata[0])->id);
    order_set_plan(order, g_steal_pointer(&plan));
    return is_said_as(parser, order, at, end) ? g_steal_pointer(&order) : NULL;
}
