/* subjects.h - reading the units and formations that an order names. */
#pragma once
#include "orders/general/parser.h"

/* Where to read, which is never empty. A name that is not known is taken to run to `stop`. */
typedef struct {
    const Token *at;
    const Token *stop;
    const Token *end;
    const GPtrArray *heading; /* of Entity, or NULL: an ambiguous name means the one under these */
} Stretch;

/* Appends to subjects (of Entity) one or several units: "4th and 6th Armored", "Reille's corps",
 * "the rest of VII Corps", or a group such as "my cavalry". Returns the token after those it took,
 * or after those at fault, with *error set. */
const Token *subjects_read(Parser *parser, Stretch words, GPtrArray *subjects, GError **error);

/* Reads "less 5th Armored and 90th" after the subjects, and appends those (of Entity), each of
 * which must be under one of them. It returns as subjects_read() does, or words.at if they are not
 * there. */
const Token *subjects_read_less(Parser *parser, Stretch words, const GPtrArray *subjects,
                                GPtrArray *less, GError **error);

/* Reads just one, and moves words->at likewise. */
const Entity *subjects_read_one(Parser *parser, Stretch *words, GError **error);

/* The formation that a leader's piece commands, if the writer may order it; otherwise NULL. */
const Entity *subjects_led_by(const Parser *parser, const Entity *leader);

/* Appends the highest formations and units of the writer's command. */
void subjects_add_all(const Parser *parser, GPtrArray *subjects);

/* The length of the first subject's name at `at`, or 0. */
guint subjects_match(Parser *parser, const Token *at, const Token *end);

/* TRUE if the span opens with a force's name, or with what looks like one: "IX Corps". */
gboolean subjects_open(Parser *parser, const Token *at, const Token *end);
