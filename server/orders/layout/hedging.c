#include "orders/layout/hedging.h"

#include "engine/model/plan.h"
#include "orders/layout/message.h"
#include "orders/layout/remark.h"
#include "orders/exact/prose.h"

typedef struct {
    Parser *parser;
    const GPtrArray *statements;
    int count;
    Remark *remarks;          /* by statement; harmless where it was understood */
    const Statement **causes; /* by statement: the first remark that stops it, or NULL */
    GHashTable *restricted;   /* an Entity or Verb to the remark that restricts its own orders */
    GHashTable *excluded;     /* the same, for the orders of a force's parts too */
} Hedging;

static const Statement *
at(const Hedging *hedging, int index)
{
    return each_item(hedging->statements, (guint)index);
}

static gboolean
share_paragraph(const Hedging *hedging, int a, int b)
{
    return at(hedging, a) != NULL && at(hedging, b) != NULL &&
           at(hedging, a)->position.paragraph == at(hedging, b)->position.paragraph;
}

static gboolean
gives_orders(const Hedging *hedging, int index)
{
    return at(hedging, index)->sense == SENSE_ORDERS ||
           hedging->remarks[index].kind == REMARK_ORDER;
}

/* Stops the statements from `first` to `last`, in either order. */
static void
stop(Hedging *hedging, int first, int last, int cause)
{
    for (int i = MIN(first, last); i <= MAX(first, last); i++) {
        hedging->parser->effort++;
        if (i != cause && hedging->causes[i] == NULL)
            hedging->causes[i] = at(hedging, cause);
    }
}

/* The last statement of the line that `index` is on, or with a step of -1 the first. */
static int
line_edge(const Hedging *hedging, int index, int step)
{
    while (at(hedging, index + step) != NULL &&
           !at(hedging, MAX(index, index + step))->position.first)
        index += step;
    return index;
}

/* The last statement of its paragraph, and of any lists that go on from it. */
static int
block_edge(const Hedging *hedging, int index, int step)
{
    for (; at(hedging, index + step) != NULL; index += step) {
        int later = MAX(index, index + step);
        if (!share_paragraph(hedging, later - 1, later) && !at(hedging, later)->position.bullet &&
            !(statement_ending(at(hedging, later - 1)) & MARK_COLON))
            break;
    }
    return index;
}

/* Where a blank line follows a heading, blank lines cannot show where its orders end. */
static int
heading_end(const Hedging *hedging, int heading)
{
    int last = block_edge(hedging, heading + 1, 1);
    if (share_paragraph(hedging, heading, heading + 1) || at(hedging, heading + 1)->position.bullet)
        return last;
    for (const Statement *next; (next = at(hedging, last + 1)) != NULL; last++) {
        if (next->sense != SENSE_SUBJECT && (statement_ending(next) & MARK_COLON))
            break;
    }
    return last;
}

/* The nearest order in that direction, going no further than `edge`; or -1. An unclear remark is
 * not taken to reach past a greeting or sign-off. */
static int
nearest_order(Hedging *hedging, int cause, int edge)
{
    int step = edge < cause ? -1 : 1;
    for (int i = cause; i != edge;) {
        i += step;
        hedging->parser->effort++;
        if (gives_orders(hedging, i))
            return i;
        if (at(hedging, i)->sense == SENSE_COURTESY &&
            at(hedging, i)->heading.kind == HEADING_NONE &&
            hedging->remarks[cause].kind == REMARK_UNCLEAR)
            break;
    }
    return -1;
}

static int
paragraph_edge(Hedging *hedging, int index, int step)
{
    for (; share_paragraph(hedging, index, index + step); index += step)
        hedging->parser->effort++;
    return index;
}

/* TRUE if the statement gives an order of a kind that the remark names, or to a force that it does.
 */
static gboolean
is_named(Hedging *hedging, const Statement *statement, const Remark *remark, gboolean by_force)
{
    EACH (const Line, line, statement->sense == SENSE_ORDERS ? statement->lines : NULL) {
        if (line->order == NULL)
            continue;
        hedging->parser->effort++;
        if (g_ptr_array_find(remark->kinds, line->order->verb, NULL))
            return TRUE;
        const Entity *subject = board_find(hedging->parser->view->board, line->order->subject);
        EACH (const Entity, force, by_force && subject != NULL ? remark->forces : NULL) {
            if (entity_is_under(subject, force) || entity_is_under(force, subject))
                return TRUE;
        }
    }
    return FALSE;
}

/* Stops the orders that the remark names. FALSE if there are none. */
static gboolean
stop_named(Hedging *hedging, int cause, gboolean by_force)
{
    const Remark *remark = &hedging->remarks[cause];
    gboolean found = FALSE;
    for (int i = 0; i < hedging->count && remark->kinds->len + remark->forces->len > 0; i++) {
        if (i != cause && is_named(hedging, at(hedging, i), remark, by_force)) {
            stop(hedging, i, i, cause);
            found = TRUE;
        }
    }
    return found;
}

/* Stops the nearest orders from `first` to `last`, or with `all` every one. FALSE if there is none.
 */
static gboolean
stop_within(Hedging *hedging, int cause, int first, int last, gboolean all)
{
    const Remark *remark = &hedging->remarks[cause];
    int before = nearest_order(hedging, cause, first);
    int after = remark->kind < REMARK_CONTINUES ? nearest_order(hedging, cause, last) : -1;
    if (before >= 0)
        stop(hedging, all ? first : line_edge(hedging, before, -1), cause, cause);
    if (after >= 0) {
        gboolean leads = before < 0 && remark->kind != REMARK_UNCLEAR;
        int edge = leads ? block_edge(hedging, after, 1) : line_edge(hedging, after, 1);
        stop(hedging, cause, all ? MAX(last, edge) : edge, cause);
    }
    return before >= 0 || after >= 0;
}

/* A remark belongs with the orders of its own line, or failing that of its paragraph. One that
 * plainly restricts, and stands apart or points further, stops every order that it could mean. */
static void
stop_neighbours(Hedging *hedging, int cause)
{
    const Remark *remark = &hedging->remarks[cause];
    gboolean plain = remark->kind != REMARK_UNCLEAR;
    /* A question about something else stops only the orders beside it. */
    gboolean asks = (statement_ending(at(hedging, cause)) & MARK_QUESTION) && !remark->points &&
                    !remark->plural && !remark->cancels;
    gboolean near = !plain || !remark->far || (asks && !stop_named(hedging, cause, FALSE));
    int first = paragraph_edge(hedging, cause, -1);
    int last = paragraph_edge(hedging, cause, 1);
    gboolean on_line = !remark->plural && stop_within(hedging, cause, line_edge(hedging, cause, -1),
                                                      line_edge(hedging, cause, 1), FALSE);
    if (on_line && near)
        return;
    if (plain && stop_named(hedging, cause, remark->narrow) && remark->narrow) {
        /* The force may be named as the reason for limiting the order beside it. */
        if (remark->kinds->len == 0 && !stop_within(hedging, cause, first, last, FALSE))
            stop_within(hedging, cause, 0, hedging->count - 1, FALSE);
        return;
    }
    /* "No, scratch that", directly under an order, means that one. */
    gboolean last_only = remark->kind == REMARK_RETRACTS && remark->points && !remark->plural &&
                         cause > 0 && gives_orders(hedging, cause - 1);
    if ((near && stop_within(hedging, cause, first, last, plain && !last_only && !asks)) || !plain)
        return;
    /* Where there is no order, there may be a "cancel" or "ready". */
    if (!stop_within(hedging, cause, 0, hedging->count - 1, TRUE))
        stop(hedging, MAX(cause - 1, first), remark->kind != REMARK_RETRACTS ? last : cause, cause);
}

/* Stops the orders from `first` to `last` that the remark forbids. FALSE if there is no order. */
static gboolean
stop_forbidden(Hedging *hedging, int cause, int first, int last)
{
    Remark *remark = &hedging->remarks[cause];
    gboolean found = FALSE;
    for (int i = first; i <= last && !parser_is_spent(hedging->parser); i++) {
        const Statement *statement =
            at(hedging, i)->whole != NULL && at(hedging, i)->lines->len == 0 ? at(hedging, i)->whole
                                                                             : at(hedging, i);
        hedging->parser->effort++;
        if (i == cause || statement->sense != SENSE_ORDERS ||
            (remark->forces->len > 0 && !is_named(hedging, statement, remark, TRUE)))
            continue;
        found = TRUE;
        EACH (const Line, line, statement->lines) {
            if (line->order != NULL && remark_forbids(hedging->parser, remark, line->order)) {
                stop(hedging, i, i, cause);
                remark->noted = FALSE;
            }
        }
    }
    return found;
}

/* "Do not attack" is for the orders of its line, if it has any and names nothing. */
static void
apply_prohibition(Hedging *hedging, int cause)
{
    const Remark *remark = &hedging->remarks[cause];
    if (remark->forces->len > 0 || remark->place != HEX_NONE || remark->plural ||
        !stop_forbidden(hedging, cause, line_edge(hedging, cause, -1), cause))
        stop_forbidden(hedging, cause, 0, hedging->count - 1);
}

/* A condition lasts to the end of its sentence, past any semicolon. */
static void
stop_rest_of_sentence(Hedging *hedging, int cause)
{
    int last = cause;
    while ((statement_ending(at(hedging, last)) & MARKS_END) == MARK_SEMICOLON &&
           at(hedging, last + 1) != NULL && !at(hedging, last + 1)->position.first)
        last++;
    stop(hedging, cause, last, cause);
}

static void
note_targets(Hedging *hedging, const Remark *remark, gpointer cause)
{
    EACH (Entity, force, remark->restricts ? remark->forces : NULL) {
        g_hash_table_insert(hedging->restricted, force, cause);
        if (!remark->excludes)
            continue;
        g_hash_table_insert(hedging->excluded, force, cause);
        for (Entity *whole = force->parent; whole != NULL; whole = whole->parent)
            g_hash_table_insert(hedging->restricted, whole, cause);
    }
    if (remark->excludes && remark->verb != NULL)
        g_hash_table_insert(hedging->restricted, (gpointer)remark->verb, cause);
}

/* The remark, anywhere in the text, that restricts a force which the statement orders; or NULL. */
static const Statement *
find_restriction(const Hedging *hedging, const Statement *statement)
{
    const Statement *cause = NULL;
    EACH (const Line, line, statement->sense == SENSE_ORDERS ? statement->lines : NULL) {
        if (line->order == NULL || statement_is_for_umpire(statement) || cause != NULL)
            continue;
        const Entity *force = board_find(hedging->parser->view->board, line->order->subject);
        cause = g_hash_table_lookup(hedging->restricted,
                                    force != NULL ? (gconstpointer)force : line->order->verb);
        for (; force != NULL && cause == NULL; force = force->parent)
            cause = g_hash_table_lookup(hedging->excluded, force);
    }
    return cause;
}

static char *
explain(const Statement *cause, gboolean letter, gboolean directive)
{
    g_autofree char *quoted = parser_excerpt(cause->text);
    if (letter)
        return g_strdup_printf("This was not acted on, since \"%s\" reads as a letter to a "
                               "colleague. To send one, begin with \"to\", his name and a colon.",
                               quoted);
    if (cause->whole != NULL && cause->lines->len == 0)
        return g_strdup_printf("I cannot tell whether \"%s\" is for this force alone.", quoted);
    if (cause->heading.kind == HEADING_PHASE && !directive)
        return g_strdup_printf(
            "I cannot tell when \"%s\" begins for this force, which has no order "
            "above it.",
            quoted);
    return g_strdup_printf("This was not acted on, since it may depend on \"%s\"%s", quoted,
                           directive ? ". To have it done, send it again without those words."
                           : cause->heading.kind != HEADING_NONE ? "."
                                                                 : ", which I cannot follow.");
}

static void
propose_on_signal(Line *line, const GPtrArray *orders)
{
    GPtrArray *reading = NULL;
    EACH (const Order, order, orders) {
        g_autoptr(Plan) plan = order_to_plan(order);
        Step *first = each_item(plan->steps, 0);
        if (order->subject == NULL || first == NULL || first->start != NULL)
            continue;
        first->start = condition_new(TEST_SIGNAL);
        Order *ready = order_copy(order);
        order_set_plan(ready, g_steal_pointer(&plan));
        reading = reading != NULL ? reading : line_add_reading(line);
        g_ptr_array_add(reading, ready);
    }
}

/* The statement's orders become one question, and a directive prose. */
static void
withhold(Statement *statement, const Statement *cause, gboolean letter)
{
    const Line *first = each_item(statement->lines, 0);
    gboolean directive = first != NULL && first->status == LINE_DIRECTIVE;
    if (statement->tokens == NULL || (statement->sense != SENSE_ORDERS && !directive) ||
        (directive && directive_only_asks(first->directive.kind)))
        return;
    g_autoptr(GPtrArray) orders = orders_new();
    for (guint i = 0; i < statement->lines->len;) {
        Line *line = statement->lines->pdata[i];
        if (line->status == LINE_ACCEPTED)
            g_ptr_array_add(orders, g_steal_pointer(&line->order));
        if (line->status == LINE_REFUSED)
            i++;
        else
            g_ptr_array_remove_index(statement->lines, i);
    }
    if (!directive && orders->len == 0)
        return;
    g_autofree char *message = explain(cause, letter, directive);
    Line *line = parsed_add(statement->lines, directive ? LINE_PROSE : LINE_REFUSED,
                            statement->text, message);
    line->reason = cause->sense == SENSE_PROSE ? cause->reason : PROSE_NOT_AN_ORDER;
    line->withheld = TRUE;
    if (directive)
        return;
    if (cause->heading.kind == HEADING_PHASE)
        propose_on_signal(line, orders);
    g_ptr_array_extend_and_steal(line_add_reading(line), g_steal_pointer(&orders));
}

/* An order that the rules pass on to the umpire is no better understood than a remark. */
static gboolean
is_remark(const Statement *statement)
{
    const Line *line = each_item(statement->lines, 0);
    return statement->tokens != NULL &&
           (statement->sense == SENSE_PROSE || statement->sense == SENSE_REFUSED ||
            statement_is_for_umpire(statement) ||
            (line != NULL && line->status == LINE_REFUSED &&
             (statement->sense == SENSE_DIRECTIVE ||
              (statement->sense == SENSE_ORDERS && statement->lines->len == 1 &&
               words_match(NULL, "doubtful", statement->tokens->first, statement->tokens->end) >
                   0))));
}

static void
spread_from(Hedging *hedging, int cause)
{
    const Remark *remark = &hedging->remarks[cause];
    const Statement *statement = at(hedging, cause);
    gboolean colon = (statement_ending(statement) & MARK_COLON) != 0;
    if (remark->heads && remark->kind == REMARK_ORDER && !colon)
        stop(hedging, cause, block_edge(hedging, cause, 1), cause);
    else if (remark->heads)
        stop(hedging, cause, heading_end(hedging, cause), cause);
    if (colon && cause + 1 < hedging->count)
        return;
    int before = remark->kind == REMARK_CONTINUES ? nearest_order(hedging, cause, 0) : -1;
    if (before >= 0)
        stop(hedging, before, before, cause);
    else if (remark->kind == REMARK_FORBIDS)
        apply_prohibition(hedging, cause);
    else if (remark->kind >= REMARK_UNCLEAR)
        stop_neighbours(hedging, cause);
    else if (statement->reason == PROSE_CONDITION && remark->kind == REMARK_ORDER)
        stop_rest_of_sentence(hedging, cause);
    note_targets(hedging, remark, (gpointer)statement);
}

/* The words above the first order that speak to a colleague by name, or NULL. */
static const Statement *
find_salutation(const Hedging *hedging)
{
    for (int i = 0; i < hedging->count && at(hedging, i)->sense != SENSE_ORDERS; i++) {
        const Statement *statement = at(hedging, i);
        if (statement->tokens == NULL)
            break;
        if (message_greets(hedging->parser, statement->tokens, NULL))
            return statement;
    }
    return NULL;
}

/* Marks the prose that is only chat, and the prose that may be meant to cancel an earlier mail's
 * order. */
static void
mark_prose(const Hedging *hedging, int first_order)
{
    gboolean directed = FALSE;
    EACH (const Statement, statement, hedging->statements)
        directed |= statement_directs(statement, DIRECTIVE_CANCEL_ALL, DIRECTIVE_CANCEL_ORDER);
    for (int i = 0; i < hedging->count; i++) {
        const Remark *remark = &hedging->remarks[i];
        Line *line = each_item(at(hedging, i)->lines, 0);
        if (line != NULL && remark->kind >= REMARK_QUALIFIES && first_order < hedging->count)
            g_clear_pointer(&line->readings, g_ptr_array_unref); /* it is no order of its own */
        /* Words that only looked like a faulty order may be a report, or agree with the orders. */
        if (line == NULL || remark->forces == NULL || line->order != NULL ||
            (line->status != LINE_PROSE &&
             (!remark->informs || at(hedging, i)->sense != SENSE_REFUSED)))
            continue;
        gboolean specific = remark->points || remark->forces->len + remark->kinds->len > 0;
        line->takes_back =
            !directed && i < first_order &&
            (first_order == hedging->count ? remark->cancels || (remark->excludes && specific)
                                           : remark->cancels && specific);
        if (remark->kind == REMARK_FORBIDS && first_order == hedging->count)
            line->takes_back = !directed;
        line->noted = remark->noted && !(remark->wishes && first_order == hedging->count);
        if (line->noted) {
            g_free(line->message);
            line->message = g_strdup(PROSE_NOTED);
            line->reason = line->status == LINE_PROSE ? line->reason : PROSE_NOT_AN_ORDER;
            line->status = LINE_PROSE;
            g_clear_pointer(&line->readings, g_ptr_array_unref);
        }
    }
}

/* A turn must not close early on a general whose orders have just been stopped. */
static void
refuse_readiness(GPtrArray *statements)
{
    gboolean stopped = FALSE;
    EACH (const Statement, statement, statements) {
        EACH (const Line, line, statement->lines)
            stopped = stopped || line->withheld;
    }
    EACH (Statement, statement, stopped ? statements : NULL) {
        if (!statement_directs(statement, DIRECTIVE_READY, DIRECTIVE_READY) &&
            !statement_directs(statement, DIRECTIVE_CARRY_ON, DIRECTIVE_CARRY_ON))
            continue;
        g_ptr_array_set_size(statement->lines, 0);
        parsed_add_refusal(statement->lines, statement->text,
                           "You are not counted as ready, since some of your orders were stopped. "
                           "Write it again when they stand as you want them.");
    }
}

void
hedging_stop_orders(Parser *parser, GPtrArray *statements)
{
    int count = (int)statements->len;
    g_autofree Remark *remarks = g_new0(Remark, count);
    g_autofree const Statement **causes = g_new0(const Statement *, count);
    g_autoptr(GHashTable) restricted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) excluded = g_hash_table_new(NULL, NULL);
    Hedging hedging = {parser, statements, count, remarks, causes, restricted, excluded};
    int first_order = 0;
    while (first_order < count && at(&hedging, first_order)->sense != SENSE_ORDERS)
        first_order++;
    for (int i = 0; i < count && !parser_is_spent(parser); i++) {
        if (is_remark(at(&hedging, i)))
            remarks[i] = remark_read(parser, at(&hedging, i), at(&hedging, i + 1), i > first_order);
    }
    const Statement *salutation = find_salutation(&hedging);
    for (int i = 0; i < count && !parser_is_spent(parser); i++) {
        if (is_remark(at(&hedging, i)))
            spread_from(&hedging, i);
    }
    mark_prose(&hedging, first_order);

    /* What stops one sentence of a plan stops them all. */
    for (int i = count; i-- > 0;) {
        Statement *statement = statements->pdata[i];
        if (statement->doubt == NULL)
            statement->doubt =
                causes[i] != NULL ? causes[i] : find_restriction(&hedging, statement);
        if (statement->whole != NULL && statement->whole->doubt == NULL)
            statement->whole->doubt = statement->doubt;
    }
    for (int i = 0; i < count; i++) {
        Statement *statement = statements->pdata[i];
        if (statement->doubt == NULL && statement->whole != NULL)
            statement->doubt = statement->whole->doubt;
        const Statement *cause = statement->doubt;
        if (cause != NULL || salutation != NULL)
            withhold(statement, cause != NULL ? cause : salutation, cause == NULL);
        remark_clear(&remarks[i]);
    }
    refuse_readiness(statements);
}
