/* edits.h - an input that stands for a large JSON document: a few edits to a sound one. Such an
 * input always gets past the JSON parser, can be read at a glance, and keeps up with the document.
 *
 *     crossroads                  the document's name
 *     /units/0/strength = -1      sets a value; one past a list's end is added to it
 *     /map/places/2               removes one */
#pragma once
#include "fuzz.h"

/* The edited copy. NULL if there is no such document, or no line applies to it. */
json_t *edits_apply(const Target *target, const char *input);

/* The input with a new edit and some of its own; NULL if it names no document. `words` (of char)
 * are keys and texts to try. */
char *edits_mutate(const Target *target, const char *input, const GPtrArray *words, GRand *random);
