#include "common/text.h"

#include <string.h>

/* Letters that Unicode does not decompose, as they are typed on a keyboard that lacks them. */
static const char *
plain_letter(gunichar letter)
{
    static const struct {
        gunichar letter;
        const char *plain;
    } letters[] = {{0x153, "oe"}, {0xe6, "ae"}, {0xdf, "ss"}, {0xf8, "o"},
                   {0x142, "l"},  {0x111, "d"}, {0x131, "i"}};
    for (gsize i = 0; i < G_N_ELEMENTS(letters); i++) {
        if (letters[i].letter == letter)
            return letters[i].plain;
    }
    return NULL;
}

char *
text_fold(const char *text)
{
    g_autofree char *decomposed = NULL;
    if (!g_str_is_ascii(text)) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        text = decomposed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    }
    GString *folded = g_string_sized_new(strlen(text));
    gboolean gap = FALSE;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
        if (!g_unichar_isalnum(letter)) {
            gap = gap || !g_unichar_iszerowidth(letter);
            continue;
        }
        if (gap && folded->len > 0)
            g_string_append_c(folded, ' ');
        gap = FALSE;
        const char *plain = letter < 0x80 ? NULL : plain_letter(letter);
        if (plain != NULL)
            g_string_append(folded, plain);
        else
            g_string_append_unichar(folded, letter);
    }
    return g_string_free(folded, FALSE);
}

char *
text_slug(const char *text)
{
    return g_strdelimit(text_fold(text), " ", '-');
}

int
text_distance(const char *a, const char *b)
{
    glong rows = 0;
    glong columns = 0;
    g_autofree gunichar *left = g_utf8_to_ucs4_fast(a, -1, &rows);
    g_autofree gunichar *right = g_utf8_to_ucs4_fast(b, -1, &columns);
    glong width = columns + 1;
    g_autofree int *cells = g_new0(int, 3 * width);
    int *before = cells;
    int *last = cells + width;
    int *row = cells + 2 * width;
    for (glong j = 0; j <= columns; j++)
        last[j] = (int)j;
    for (glong i = 1; i <= rows; i++) {
        row[0] = (int)i;
        for (glong j = 1; j <= columns; j++) {
            int change = last[j - 1] + (left[i - 1] != right[j - 1]);
            int gap = MIN(last[j], row[j - 1]) + 1;
            row[j] = MIN(change, gap);
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                row[j] = MIN(row[j], before[j - 2] + 1);
        }
        int *spare = before;
        before = last;
        last = row;
        row = spare;
    }
    return last[columns];
}

const char *
text_nearest(const char *word, const char *const *choices)
{
    g_autofree char *folded = text_fold(word);
    int length = (int)strlen(folded);
    int best = length < 5 ? 2 : 3;
    const char *nearest = NULL;
    for (; *choices != NULL; choices++) {
        g_autofree char *choice = text_fold(*choices);
        if (ABS((int)strlen(choice) - length) >= best)
            continue;
        int distance = text_distance(folded, choice);
        if (distance < best) {
            best = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

char *
text_list(const char *const *items, const char *conjunction)
{
    GString *list = g_string_new(NULL);
    for (gsize i = 0; items[i] != NULL; i++) {
        if (i > 0 && items[i + 1] == NULL)
            g_string_append_printf(list, " %s ", conjunction);
        else if (i > 0)
            g_string_append(list, ", ");
        g_string_append(list, items[i]);
    }
    return g_string_free(list, FALSE);
}
