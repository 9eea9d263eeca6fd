/* message.h - the opening of a message to another person: "to Patton:", "tell the umpire". */
#pragma once
#include "orders/general/parser.h"

typedef struct {
    const Token *body; /* the first token after the opening; NULL if no message starts here */
    Audience audience;
    const Correspondent *seat; /* for AUDIENCE_SEAT; NULL where the name finds none, or several */
    const Token *name;
    const Token *name_end;
    gboolean formal; /* the name ends in a colon */
} MessageHead;

MessageHead message_head(Parser *parser, const Token *at, const Token *end);

/* TRUE if the words speak to that colleague by name, or with NULL to any: "Fine thanks Brad." */
gboolean message_greets(const Parser *parser, const Tokens *tokens, const Correspondent *seat);

/* Adds the message, or its refusal. `text` is all of it as typed; `order` is a line of its body
 * that reads as an order, or NULL. */
void message_add_line(const Parser *parser, MessageHead head, const char *text, const char *body,
                      const char *order, GPtrArray *lines);
