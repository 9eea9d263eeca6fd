#include "campaign/submit/answers.h"

#include "orders/general/parser.h"

enum {
    MAX_NUMBER = 999, /* more is a hex or a time */
};

static gboolean
is_number(const Token *token)
{
    return (token->numeral == NUMERAL_DIGITS || token_is_small_word(token)) && token->number > 0 &&
           token->number <= MAX_NUMBER;
}

/* The span's words that matter (of Directive): a yes or a no, or a number as a yes. NULL if it has
 * any that is no part of an answer. */
static GArray *
read_words(const Token *at, const Token *end)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Directive));
    for (guint length = 0; at < end; at += MAX(length, 1)) {
        const char *key = words_which(NULL, "answer", at, end, &length);
        gboolean no = g_strcmp0(key, "no") == 0;
        /* "No. 2" and "no, 2" may mean number 2. */
        if (key == NULL ? !is_number(at)
                        : words->len == 0 && token_is(at, "no") && is_number(at + 1))
            return NULL;
        Directive word = {no ? DIRECTIVE_NO : DIRECTIVE_YES,
                          .number = key == NULL ? at->number : 0};
        if (key == NULL || no || g_str_equal(key, "yes"))
            g_array_append_val(words, word);
    }
    return words->len > 0 && !(end->marks & MARK_QUESTION) ? g_steal_pointer(&words) : NULL;
}

/* The answers (of Directive) that are the whole span; NULL if it is anything else. Numbers go with
 * the yes or no before them, but in "1 yes, 2 no" with the one after. */
static GArray *
read_span(const Token *at, const Token *end)
{
    g_autoptr(GArray) words = read_words(at, end);
    if (words == NULL)
        return NULL;
    const Directive *first = &g_array_index(words, Directive, 0), *last = first + words->len - 1;
    gboolean rest = words_find(NULL, "answer.rest", at, end) != NULL;
    int step = first->number > 0 && last->number == 0 && !rest ? -1 : 1;
    g_autoptr(GArray) said = g_array_new(FALSE, FALSE, sizeof(Directive));
    DirectiveKind kind = DIRECTIVE_YES;
    for (int i = step > 0 ? 0 : (int)words->len - 1; i >= 0 && i < (int)words->len; i += step) {
        const Directive *next = first + i != (step > 0 ? last : first) ? first + i + step : NULL;
        kind = first[i].number == 0 ? first[i].kind : kind;
        if (first[i].number == 0 && next != NULL && (next->number > 0 || next->kind == kind))
            continue;
        /* A yes or no with no number stands alone, or is "yes, but not 2" or "no to the rest". */
        if (first[i].number == 0 && !rest && (next != NULL ? kind == DIRECTIVE_NO : said->len > 0))
            return NULL;
        g_array_insert_vals(said, step > 0 ? said->len : 0,
                            &(Directive){kind, .number = first[i].number}, 1);
    }
    return g_steal_pointer(&said);
}

/* Where a line stands. */
typedef enum {
    PLACED_FIRST, /* after nothing but a greeting and other answers */
    PLACED_APART,
    PLACED_WITHIN, /* a sentence may be running on into it */
} Placing;

gboolean
answer_is_plain(const Line *line)
{
    g_autoptr(Tokens) tokens = tokens_new(line->text);
    return line->directive.number > 0 || line->directive.kind == DIRECTIVE_NO ||
           words_find(NULL, "plain_yes", tokens->first, tokens->end) != NULL;
}

/* Adds the answers with which a line opens, and leaves it with the rest. A number before other
 * words is that of a list, and "no" below an order may take that back: neither is an answer. */
static void
take_answers(char *text, int number, Placing placing, GPtrArray *answers)
{
    if (strlen(text) > PARSE_MAX_LINE_LENGTH)
        return;
    g_autoptr(Tokens) tokens = tokens_new(text);
    const Token *first = tokens->first, *end = tokens->end;
    const Token *word = words_skip(NULL, "answer.courtesy", first, end);
    gboolean yes = words_match(NULL, "plain_yes", word, end) > 0;
    g_autoptr(GArray) said = yes || placing != PLACED_WITHIN ? read_span(first, end) : NULL;
    if (said == NULL && (yes || (placing == PLACED_FIRST && token_is(word, "no")))) {
        end = span_until(word, end, MARKS_END | MARK_DASH);
        said = read_span(first, end);
        if (said == NULL && (word[1].marks & MARK_COMMA))
            said = read_span(first, end = word + 1);
    }
    if (said == NULL ||
        (!yes && placing != PLACED_FIRST && g_array_index(said, Directive, 0).number == 0))
        return;
    g_autofree char *typed = span_text(first, end);
    for (guint i = 0; i < said->len; i++) {
        Line *line = parsed_add(answers, LINE_DIRECTIVE, typed, NULL);
        line->directive = g_array_index(said, Directive, i);
        line->number = number;
    }
    g_strlcpy(text, end->start, strlen(text) + 1);
}

/* TRUE if what else he wrote may limit a yes: it must be orders, requests or chat. */
static gboolean
is_limited(const Line *answer, const char *rest, const GPtrArray *lines)
{
    gboolean explained = *rest == '\0';
    EACH (const Line, line, lines) {
        gboolean unread = (line->status == LINE_PROSE && !line->noted) ||
                          (line->status == LINE_REFUSED && line->number == answer->number);
        if (line->takes_back ||
            (unread && (line->number == answer->number || line->number == answer->number + 1)))
            return TRUE;
        explained = explained || line->number == answer->number;
    }
    g_autoptr(Tokens) tokens = tokens_new(rest);
    return !explained || words_match(NULL, "reservation", tokens->first, tokens->end) > 0;
}

static gboolean
is_greeting(const char *text)
{
    g_autoptr(Tokens) tokens = tokens_new(text);
    return tokens->end - tokens->first <= 3 &&
           words_match(NULL, "salutation", tokens->first, tokens->end) > 0;
}

static gint
by_number(gconstpointer a, gconstpointer b)
{
    return (*(const Line *const *)a)->number - (*(const Line *const *)b)->number;
}

GPtrArray *
answers_parse(const View *view, const Writer *writer, const char *text)
{
    if (strnlen(text, PARSE_MAX_BYTES + 1) > PARSE_MAX_BYTES)
        return parse_orders(view, writer, text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) typed = g_strsplit(valid, "\n", -1);
    g_autoptr(GPtrArray) answers = parsed_new();
    Placing placing = PLACED_FIRST;
    for (int i = 0; typed[i] != NULL && answers->len < PARSE_MAX_ANSWERS; i++) {
        char *line = g_strstrip(typed[i]);
        size_t length = strlen(line);
        gboolean closed = length == 0 || strchr(".,!", line[length - 1]) != NULL;
        /* "1." alone, above a paragraph, is its number. */
        if (g_ascii_isdigit(*line) && length <= 3 && strchr(".)", line[length - 1]) != NULL &&
            typed[i + 1] != NULL && *g_strstrip(typed[i + 1]) != '\0')
            continue;
        take_answers(line, i + 1, placing, answers);
        if (placing != PLACED_FIRST || (*line != '\0' && !is_greeting(line)))
            placing = closed || *line == '\0' ? PLACED_APART : PLACED_WITHIN;
    }
    if (answers->len == 0)
        return parse_orders(view, writer, text);
    g_autofree char *rest = g_strjoinv("\n", typed);
    GPtrArray *lines = parse_orders(view, writer, rest);
    gboolean trial = FALSE, orders = FALSE;
    EACH (const Line, line, lines) {
        trial =
            trial || (line->status == LINE_DIRECTIVE && line->directive.kind == DIRECTIVE_CHECK);
        orders = orders || !line->noted;
    }
    /* "OK" is also how people begin new orders. */
    for (guint i = answers->len; orders && i-- > 0;)
        if (!answer_is_plain(answers->pdata[i]))
            g_ptr_array_remove_index(answers, i);
    EACH (Line, answer, answers) {
        answer->turn = view->calendar.played + 1;
        answer->trial = trial;
        if (answer->directive.kind == DIRECTIVE_YES &&
            is_limited(answer, typed[answer->number - 1], lines)) {
            answer->status = LINE_REFUSED;
            answer->message = g_strdup("I took nothing, since the words near it may limit it. "
                                       "Answer by itself, or write the whole order again.");
        }
    }
    g_ptr_array_extend_and_steal(answers, lines);
    g_ptr_array_sort(answers, by_number); /* GLib's sort is stable */
    return g_steal_pointer(&answers);
}
