#include "orders/general/parse.h"

#include <string.h>

#include "orders/layout/headings.h"
#include "orders/layout/hedging.h"
#include "orders/layout/layout.h"
#include "orders/layout/passages.h"

void
parse_refuse_all(const View *view, GPtrArray *lines, const char *limit)
{
    g_ptr_array_set_size(lines, 0);
    Line *line = parsed_add_refusal(
        lines, "(the whole text)",
        "%s, so none of it was acted on. Send it in several shorter mails.", limit);
    line->number = 1;
    line->turn = view->calendar.played + 1;
}

static GPtrArray *
refuse_all(const View *view, const char *limit)
{
    GPtrArray *lines = parsed_new();
    parse_refuse_all(view, lines, limit);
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

/* Takes the message. */
static void
refuse_line(Line *line, char *message)
{
    g_clear_pointer(&line->order, order_free);
    g_free(line->message);
    line->status = LINE_REFUSED;
    line->message = message;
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
    int last = view->board->scenario_data->turns;
    if (dated && *turn != open && (*turn < open || *turn > last))
        refuse_line(line, g_strdup_printf("Turn %d %s. Turn %d is open, and the last is turn %d. "
                                          "Leave out \"turn %d:\" to give orders for now.",
                                          *turn, *turn < open ? "is past" : "will not come", open,
                                          last, *turn));
    if (line->order != NULL) {
        line->order->text = g_strdup(line->text);
        line->order->turn = *turn;
        line->order->ahead = *turn > open;
    }
}

/* A key that lines share if the order of one would replace the other's; NULL if there is none. */
static char *
slot_key(const Line *line)
{
    const Order *order = line->order;
    const char *slot = line->status == LINE_ACCEPTED ? order_slot(order) : NULL;
    if (slot == NULL)
        return NULL;
    const char *param = g_str_equal(slot, SLOT_MOVE) ? NULL : order->verb->slot_param;
    g_autofree char *value =
        json_dumps(param != NULL ? json_object_get(order->args, param) : NULL, JSON_ENCODE_ANY);
    return g_strdup_printf("%d %d %s %s %s", line->turn, line->trial, slot,
                           value != NULL ? value : "",
                           order->subject != NULL ? order->subject : "");
}

static gboolean
are_siblings(const Line *a, const Line *b)
{
    return a != NULL && b != NULL && a->sweeping && b->sweeping && a->number == b->number;
}

/* "All units hold", below other orders, is for the rest and must not undo them. */
static void
spare_named(GPtrArray *lines)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < lines->len; i++) {
        Line *line = lines->pdata[i];
        g_autofree char *key = slot_key(line);
        if (key != NULL && !line->sweeping) {
            g_hash_table_add(named, g_steal_pointer(&key));
        } else if (key != NULL && g_hash_table_contains(named, key)) {
            if (are_siblings(line, each_item(lines, i + 1)) ||
                (kept > 0 && are_siblings(line, lines->pdata[kept - 1])))
                continue;
            refuse_line(line, g_strdup("All that you command has its orders above, and they stand. "
                                       "To change one, name the unit."));
        }
        lines->pdata[i] = lines->pdata[kept];
        lines->pdata[kept++] = line;
    }
    g_ptr_array_set_size(lines, (gint)kept);
}

/* A line that is only checked is never superseded: he may be comparing the two. */
static void
mark_superseded(GPtrArray *lines)
{
    g_autoptr(GHashTable) later = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = lines->len; i-- > 0;) {
        Line *line = lines->pdata[i];
        char *key = line->trial || line->follows ? NULL : slot_key(line);
        line->superseded = key != NULL && !g_hash_table_add(later, key);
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
    headings_mark_background(parser, statements);
    passages_read(parser, statements);
    hedging_stop_orders(parser, statements);
    if (parser_is_spent(parser))
        return refuse_all(view, "This text is too long and involved");
    g_autoptr(GPtrArray) lines = gather_lines(view, statements);
    g_snprintf(limit, sizeof limit, "This text has over %d orders and remarks", PARSE_MAX_ORDERS);
    if (lines->len > PARSE_MAX_ORDERS)
        return refuse_all(view, limit);
    spare_named(lines);
    mark_superseded(lines);
    return g_steal_pointer(&lines);
}
