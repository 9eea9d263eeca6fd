/* markup.h - a letter's markup (see letter.h), read into blocks and set as text or HTML. */
#pragma once
#include <glib.h>

typedef enum {
    BLOCK_PARAGRAPH,
    BLOCK_SUBJECT,
    BLOCK_PREVIEW,
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_SUBHEADING,
    BLOCK_BULLET,
    BLOCK_GOOD,
    BLOCK_ALERT,
    BLOCK_ROW,
    BLOCK_QUOTE,
    BLOCK_LITERAL,
    BLOCK_SMALL,
    BLOCK_PICTURE,
    BLOCK_KINDS,
} BlockKind;

/* Its strings are still markup, with their escapes and stars. */
typedef struct {
    BlockKind kind;
    char *text;
    char *aside;        /* a row's figures or a picture's content id; otherwise NULL */
    GPtrArray *details; /* of char; NULL for none */
} Block;

/* A TemplateEscape. A short value, such as a name, is also kept from being wrapped. */
void markup_escape(GString *out, const char *text);

/* A new list of Block. Any text is valid markup. */
GPtrArray *markup_parse(const char *markup);

/* The kind's name in mail/layout.html. */
const char *block_kind_name(BlockKind kind);

/* A block's string as HTML, and as one line of plain text. */
char *markup_to_html(const char *markup);
char *markup_to_line(const char *markup);

/* The blocks (of Block) as wrapped plain text, without the subject, preview and pictures. */
char *blocks_to_text(const GPtrArray *blocks);
