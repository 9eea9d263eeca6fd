/* arguments.h - reading an order's subjects, and the value of one of its parameters. */
#pragma once
#include "orders/parser.h"

/* Where to read, which is never empty. A name that is not known is taken to run to `stop`. */
typedef struct {
    const Token *at;
    const Token *stop;
    const Token *end;
    const GPtrArray
        *heading; /* of Entity: being under one settles an ambiguous name; may be NULL */
} Stretch;

/* Each returns the token after those it took, or after those at fault, with *error set. */

/* Appends to subjects (of Entity) one or several units: "4th and 6th Armored". */
const Token *subjects_read(Parser *parser, Stretch words, GPtrArray *subjects, GError **error);

/* Sets *value as Order.args holds it. Slips are mended, and said in `notes`. Not for flags. */
const Token *argument_read(Parser *parser, const Param *param, Stretch words, json_t **value,
                           GString *notes, GError **error);

/* Appends the highest formations and units of the writer's command. */
void subjects_add_all(const Parser *parser, GPtrArray *subjects);

/* The length of the first subject's name at `at`, or 0. */
guint subjects_match(Parser *parser, const Token *at, const Token *end);

/* TRUE if a value of that parameter plainly starts at `at`. */
gboolean argument_starts(Parser *parser, const Param *param, const Token *at, const Token *end);

/* How the verb is written, with its needed parts: "UNIT march to PLACE". */
char *verb_pattern(const Verb *verb);

/* The length of "1630", "16:30", "16.30" or "4:30 pm" at `at`, or 0. Sets *time to 1630. */
guint time_match(const Token *at, const Token *end, int *time);
