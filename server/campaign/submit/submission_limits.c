/* submission_limits.c - what one text may not ask for: contradictory orders, or too much work,
 * since every campaign waits while a text is acted on. */
#include "campaign/submit/submission_lines.h"
#include "mail/read/known.h"

/* The orders of one text that replace one another. */
typedef struct {
    GPtrArray *lines;
    int seams; /* above the last of them */
    gboolean in_conflict;
} Rivals;

static void
rivals_free(gpointer data)
{
    Rivals *rivals = data;
    g_ptr_array_unref(rivals->lines);
    g_free(rivals);
}

static void
add_rival(GPtrArray *all, Line *line, int seams)
{
    EACH (Rivals, rivals, all) {
        const Line *last = rivals->lines->pdata[rivals->lines->len - 1];
        if (last->turn != line->turn || last->trial != line->trial ||
            !order_replaces(line->order, last->order))
            continue;
        rivals->in_conflict |= seams != rivals->seams && !order_same(line->order, last->order);
        rivals->seams = seams;
        g_ptr_array_add(rivals->lines, line);
        return;
    }
    Rivals rivals = {.lines = g_ptr_array_new(), .seams = seams};
    g_ptr_array_add(rivals.lines, line);
    g_ptr_array_add(all, g_memdup2(&rivals, sizeof rivals));
}

/* Refuses lines that give one force different orders on the two sides of a seam
 * (mail/read/known.h), since either may be quoted from an older mail. */
static void
refuse_conflicts(const char *text, GPtrArray *lines)
{
    if (strstr(text, KNOWN_SEAM) == NULL)
        return;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(rivals_free);
    int number = 1;
    int seams = 0;
    EACH (Line, line, lines) {
        for (; number < line->number && *text != '\0'; text++) {
            number += *text == '\n';
            seams += g_str_has_prefix(text, KNOWN_SEAM "\n");
        }
        if (line->status == LINE_ACCEPTED && !line->sweeping && order_slot(line->order) != NULL)
            add_rival(all, line, seams);
    }
    EACH (const Rivals, rivals, all) {
        for (guint i = 0; rivals->in_conflict && i < rivals->lines->len; i++) {
            Line *line = rivals->lines->pdata[i];
            g_clear_pointer(&line->order, order_free);
            g_free(line->message);
            line->status = LINE_REFUSED;
            line->message = g_strdup("Your mail gives these troops two different orders, and one "
                                     "may be quoted from an older mail. Which do you mean? Send "
                                     "that one again by itself.");
        }
    }
}

/* TRUE if the line asks for what an earlier one did. `asked` keeps those seen so far. */
static gboolean
asks_again(const Line *line, GHashTable *asked)
{
    const Directive *directive = &line->directive;
    return line->status == LINE_DIRECTIVE && directive_only_asks(directive->kind) &&
           !g_hash_table_add(asked, g_strdup_printf("%d %d %d %d", directive->kind, line->trial,
                                                    directive->number, directive->hex));
}

static gboolean
repeats_readiness(const Line *line, const Line **last)
{
    DirectiveKind kind = line->directive.kind;
    if (line->status != LINE_DIRECTIVE || line->trial ||
        (kind != DIRECTIVE_READY && kind != DIRECTIVE_NOT_READY && kind != DIRECTIVE_CARRY_ON))
        return FALSE;
    if (*last != NULL && (*last)->directive.kind == kind && kind != DIRECTIVE_CARRY_ON)
        return TRUE;
    *last = line;
    return FALSE;
}

static void
drop_repeats(GPtrArray *lines)
{
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Line *readiness = NULL;
    guint kept = 0;
    for (guint i = 0; i < lines->len; i++) {
        Line *line = lines->pdata[i];
        if (asks_again(line, asked) || repeats_readiness(line, &readiness))
            continue;
        lines->pdata[i] = lines->pdata[kept];
        lines->pdata[kept++] = line;
    }
    g_ptr_array_set_size(lines, (gint)kept);
}

static int
count_forces(const View *view)
{
    int count = 0;
    for (EntityKind kind = ENTITY_FORMATION; kind <= ENTITY_UNIT; kind++)
        EACH (const Entity, force, board_all(view->board, kind))
            count += force->owner == view->side;
    return count;
}

void
submission_limit(const View *view, const char *text, GPtrArray *lines)
{
    drop_repeats(lines);
    int orders = 0, requests = 0;
    gboolean trying = FALSE;
    EACH (const Line, line, lines) {
        DirectiveKind kind = line->directive.kind;
        if (line->status == LINE_ACCEPTED) {
            orders += !line->superseded;
            requests += line->trial && !trying; /* each run of checks copies the queue */
            trying = line->trial;
        } else if (line->status == LINE_DIRECTIVE) {
            requests += kind != DIRECTIVE_MESSAGE && kind != DIRECTIVE_TURN;
        }
    }
    int most = SUBMISSION_MAX_ORDERS + 2 * count_forces(view);
    g_autofree char *limit = NULL;
    if (orders > most)
        limit = g_strdup_printf("This text has over %d different orders", most);
    else if (requests > SUBMISSION_MAX_REQUESTS)
        limit = g_strdup_printf("This text has over %d cancellations, checks and other requests",
                                SUBMISSION_MAX_REQUESTS);
    if (limit != NULL)
        parse_refuse_all(view, lines, limit);
    refuse_conflicts(text, lines);
}
