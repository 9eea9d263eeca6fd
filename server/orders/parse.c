#include "orders/parse.h"

#include <string.h>

#include "orders/days.h"
#include "orders/doubt.h"
#include "orders/layout.h"

static GPtrArray *
refuse_all(const View *view, const char *limit)
{
    GPtrArray *lines = parsed_new();
    Line *line =
        parsed_add_refusal(lines, "(the whole text)",
                           "%s, so none of it was read. Send it in several shorter mails.", limit);
    line->number = 1;
    line->turn = view->calendar.played + 1;
    return lines;
}

/* Trimmed lines of valid UTF-8, whatever ended them. */
static char **
split_lines(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *to = valid;
    for (const char *from = valid; *from != '\0'; from++) {
        if (g_str_has_prefix(from, "\xef\xbb\xbf"))
            from += 2;
        else if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    char **lines = g_strsplit(g_strchomp(valid), "\n", PARSE_MAX_LINES + 1);
    for (char **line = lines; *line != NULL; line++)
        g_strstrip(*line);
    return lines;
}

static gboolean
is_directive(const Line *line, DirectiveKind kind)
{
    return line->status == LINE_DIRECTIVE && line->directive.kind == kind;
}

static void
refuse_turn(const View *view, Line *line)
{
    int open = view->calendar.played + 1;
    g_clear_pointer(&line->order, order_free);
    g_free(line->message);
    line->status = LINE_REFUSED;
    line->message = g_strdup_printf(
        "Turn %d %s. Turn %d is open, and the last is turn %d. Leave out \"turn %d:\" to give "
        "orders for now.",
        line->turn, line->turn < open ? "is past" : "will not come", open,
        view->board->setting->turns, line->turn);
}

/* Gives the line its turn, which a "turn N:" changes for all that follow. */
static void
date_line(const View *view, Line *line, int *turn)
{
    int open = view->calendar.played + 1;
    if (is_directive(line, DIRECTIVE_TURN))
        *turn = line->directive.number;
    line->turn = *turn;
    gboolean dated = line->order != NULL || is_directive(line, DIRECTIVE_TURN) ||
                     is_directive(line, DIRECTIVE_CANCEL_ALL) ||
                     is_directive(line, DIRECTIVE_CANCEL_UNIT);
    if (dated && *turn != open && (*turn < open || *turn > view->board->setting->turns))
        refuse_turn(view, line);
    if (line->order != NULL) {
        line->order->text = g_strdup(line->text);
        line->order->turn = *turn;
        line->order->ahead = *turn > open;
    }
}

static gboolean
would_replace_named(const GPtrArray *lines, guint index)
{
    const Line *line = lines->pdata[index];
    for (guint i = 0; i < index && line->sweeping && line->order != NULL; i++) {
        const Line *other = lines->pdata[i];
        if (other->order != NULL && !other->sweeping && other->turn == line->turn &&
            other->trial == line->trial && order_replaces(line->order, other->order))
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_sibling(const GPtrArray *lines, guint index)
{
    const Line *line = lines->pdata[index];
    for (guint i = MAX(index, 1) - 1; i <= index + 1 && i < lines->len; i++) {
        const Line *other = lines->pdata[i];
        if (i != index && other->sweeping && other->number == line->number)
            return TRUE;
    }
    return FALSE;
}

/* "All units hold", below other orders, is for the rest and must not undo them. */
static void
spare_named(GPtrArray *lines)
{
    for (guint i = lines->len; i-- > 0;) {
        if (!would_replace_named(lines, i))
            continue;
        if (has_sibling(lines, i)) {
            g_ptr_array_remove_index(lines, i);
            continue;
        }
        Line *line = lines->pdata[i];
        g_clear_pointer(&line->order, order_free);
        g_free(line->message);
        line->status = LINE_REFUSED;
        line->message = g_strdup("All that you command has its orders above, and they stand. To "
                                 "change one, name the unit.");
    }
}

static GPtrArray *
gather_lines(const View *view, const GPtrArray *statements)
{
    GPtrArray *lines = parsed_new();
    int turn = view->calendar.played + 1;
    gboolean all_trial = FALSE;
    EACH (Statement, statement, statements) {
        EACH (Line, line, statement->lines) {
            line->number = statement->position.number;
            line->trial = statement->position.trial;
            all_trial = all_trial || is_directive(line, DIRECTIVE_CHECK);
            date_line(view, line, &turn);
        }
        g_ptr_array_extend_and_steal(lines, statement->lines);
        statement->lines = parsed_new();
    }
    EACH (Line, line, lines)
        line->trial = line->trial || all_trial;
    return lines;
}

GPtrArray *
parse_orders(const View *view, const Writer *writer, const char *text)
{
    char limit[80];
    g_snprintf(limit, sizeof limit, "This text is over the limit of %d KB or %d lines",
               PARSE_MAX_BYTES >> 10, PARSE_MAX_LINES);
    if (strnlen(text, PARSE_MAX_BYTES + 1) > PARSE_MAX_BYTES)
        return refuse_all(view, limit);
    g_auto(GStrv) typed = split_lines(text);
    if (g_strv_length(typed) > PARSE_MAX_LINES)
        return refuse_all(view, limit);

    g_autoptr(Parser) parser = parser_new(view, writer);
    g_autoptr(GPtrArray) statements = layout_read(parser, typed);
    days_refuse_later(parser, statements);
    doubt_spread(parser, statements);
    if (parser_is_spent(parser))
        return refuse_all(view, "This text is too long and involved");
    g_autoptr(GPtrArray) lines = gather_lines(view, statements);
    g_snprintf(limit, sizeof limit, "This text has over %d orders and remarks", PARSE_MAX_ORDERS);
    if (lines->len > PARSE_MAX_ORDERS)
        return refuse_all(view, limit);
    spare_named(lines);
    return g_steal_pointer(&lines);
}
