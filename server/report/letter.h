/* letter.h - a mail's subject, plain text and HTML, all from one template.
 *
 * The letter NAME is templates/mail/NAME.txt: Mustache (common/template/template.h) that yields
 * this markup. Values are escaped, so whatever a user wrote stays text, and keeps its line breaks.
 *
 *     Subject: ...      the first line
 *     Preview: ...      optional: what an inbox shows after the subject
 *     = Title           the masthead; an indented line after it is its subtitle
 *     # Heading
 *     ## Subheading
 *     A paragraph, which runs on over the next lines until a blank one. *Bold* works anywhere.
 *     - A bullet
 *     + A bullet for what went well
 *     ! A bullet that needs the reader's attention
 *     | Name | figures  a row of a table
 *       An indented line is a quieter line of detail under a bullet or row.
 *     > Someone's own words
 *     $ An order, or other text to copy: never wrapped
 *     ~ Small print
 *     @ CID Words that stand for a picture
 *
 * A line that starts with no mark continues the one before. A backslash makes the next character
 * plain. mail/layout.html styles the blocks. */
#pragma once
#include "common/template/templates.h"

enum {
    /* Gmail clips HTML at about 102 KB. Past this, the HTML leaves out the ends of the longest
     * sections and says so; the plain text is always whole. */
    LETTER_MAX_HTML = 88 * 1000,
};

typedef struct {
    char *subject;
    char *text;
    char *html;
    char *full_text; /* to be attached, where the letter is a short report; otherwise NULL */
} Letter;

Letter *letter_render(const Templates *templates, const char *name, const json_t *context,
                      GError **error);
void letter_free(Letter *letter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Letter, letter_free)

/* The same, with NULL for its HTML. */
Letter *letter_render_plain(const Templates *templates, const char *name, const json_t *context,
                            GError **error);

/* The plain text alone, for a terminal. */
char *letter_render_text(const Templates *templates, const char *name, const json_t *context,
                         GError **error);
