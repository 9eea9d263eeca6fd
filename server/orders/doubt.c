#include "orders/doubt.h"

#include "orders/prose.h"

enum {
    TITLE_WORDS = 3,
};

static void
put_in_doubt(Statement *statement, const Statement *cause)
{
    if (statement->tokens == NULL || statement->sense == SENSE_COURTESY ||
        statement->sense == SENSE_PROSE || statement->lines->len == 0)
        return;
    g_ptr_array_set_size(statement->lines, 0);
    g_autofree char *message = g_strdup_printf(
        "This seems to go with \"%s\", so it was not acted on. If it stands by itself, send it "
        "again in a paragraph of its own.",
        cause->text);
    parsed_add(statement->lines, LINE_PROSE, statement->text, message)->reason =
        cause->sense == SENSE_PROSE ? cause->reason : PROSE_NOT_AN_ORDER;
}

/* The index after the paragraph of statement `from`, and after any lists that go on from it. */
static guint
block_end(const GPtrArray *statements, guint from)
{
    guint i = from + 1;
    for (; i < statements->len; i++) {
        const Statement *before = statements->pdata[i - 1];
        const Statement *statement = statements->pdata[i];
        if (statement->position.paragraph != before->position.paragraph &&
            !statement->position.bullet && !(statement_ending(before) & MARK_COLON))
            break;
    }
    return i;
}

/* The index after the statements that follow `index` up to a full stop or the end of the line. */
static guint
sentence_end(const GPtrArray *statements, guint index)
{
    while (index + 1 < statements->len &&
           (statement_ending(statements->pdata[index]) & MARKS_END) == MARK_SEMICOLON &&
           !((const Statement *)statements->pdata[index + 1])->position.first)
        index++;
    return index + 1;
}

/* "Plan B" on a line above orders. "Day 2" is for orders/days.h to judge. */
static gboolean
is_title(const Statement *statement, const Statement *next)
{
    const Tokens *tokens = statement->tokens;
    return statement->sense == SENSE_PROSE && tokens->end - tokens->first <= TITLE_WORDS &&
           !(statement_ending(statement) & (MARKS_END | MARK_COLON)) &&
           !token_is_count(tokens->end - 1) &&
           prose_hedges(tokens->first, MIN(tokens->first + 2, tokens->end)) &&
           next->position.paragraph == statement->position.paragraph;
}

/* The index after the last statement that the one at `index` governs. */
static guint
forward_end(const GPtrArray *statements, guint index, Reach reach, gboolean has_before)
{
    const Statement *cause = statements->pdata[index];
    if (index + 1 == statements->len)
        return index + 1;
    const Statement *next = statements->pdata[index + 1];
    unsigned ending = statement_ending(cause);
    gboolean doubtful = cause->sense == SENSE_PROSE && cause->reason != PROSE_NOT_AN_ORDER;
    gboolean hedged = prose_hedges(cause->tokens->first, cause->tokens->end);
    gboolean introduces =
        (ending & MARK_COLON) || (next->position.bullet && !cause->position.bullet) ||
        span_find(cause->tokens->first, cause->tokens->end, "the following|below") != NULL;
    if (!has_before && is_title(cause, next))
        return block_end(statements, index);
    if (introduces && (doubtful || hedged))
        return block_end(statements, index + ((ending & MARK_COLON) || !next->position.bullet));
    if (reach.forward && next->position.paragraph == cause->position.paragraph) {
        if (!has_before)
            return block_end(statements, index);
        if (!(ending & MARKS_END) || !next->position.first)
            return sentence_end(statements, index + 1);
    }
    return cause->reason == PROSE_CONDITION ? sentence_end(statements, index) : index + 1;
}

/* The index of the first statement that the one at `index` takes back. */
static guint
backward_start(const GPtrArray *statements, guint index, Reach reach)
{
    const Statement *cause = statements->pdata[index];
    if (!reach.back || index == 0 || (statement_ending(cause) & MARK_COLON))
        return index;
    const Statement *before = statements->pdata[index - 1];
    if (before->position.paragraph != cause->position.paragraph && !reach.back_all)
        return index;
    guint start = index - 1;
    while (reach.back_all && start > 0 &&
           ((const Statement *)statements->pdata[start - 1])->position.paragraph ==
               before->position.paragraph)
        start--;
    return start;
}

void
doubt_spread(Parser *parser, GPtrArray *statements)
{
    guint governed = 0; /* all before this index that follow a cause are in doubt already */
    for (guint i = 0; i < statements->len && !parser_is_spent(parser); i++) {
        const Statement *cause = statements->pdata[i];
        gboolean refused = cause->sense == SENSE_REFUSED ||
                           (cause->sense == SENSE_DIRECTIVE &&
                            ((const Line *)cause->lines->pdata[0])->status == LINE_REFUSED);
        if (cause->tokens == NULL || (cause->sense != SENSE_PROSE && !refused))
            continue;
        Reach reach = prose_reach(parser, cause->tokens->first, cause->tokens->end);
        guint start = backward_start(statements, i, reach);
        gboolean has_before =
            start < i && ((const Statement *)statements->pdata[i - 1])->sense == SENSE_ORDERS;
        guint end = forward_end(statements, i, reach, has_before);
        parser->effort += end - start;
        for (guint j = start; j < i; j++)
            put_in_doubt(statements->pdata[j], cause);
        for (guint j = MAX(i + 1, governed); j < end; j++)
            put_in_doubt(statements->pdata[j], cause);
        governed = MAX(governed, end);
    }
}
