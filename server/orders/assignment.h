/* assignment.h - the words of the umpire's `set`: an entity, one of its attributes and a value. */
#pragma once
#include "engine/ruling.h"
#include "orders/desk.h"

/* Reads "4th Armored strength 60", or for the game "weather storm", into a RULING_SET's args. */
gboolean assignment_read(const Desk *desk, const Token *at, const Token *end, json_t *args,
                         GError **error);

char *assignment_describe(const Desk *desk, const Ruling *ruling);

/* Reads "ATTRIBUTE VALUE", for that kind of entity, into an object by attribute. */
gboolean assignment_read_value(const Desk *desk, EntityKind kind, const Token *at, const Token *end,
                               json_t *values, GError **error);
char *assignment_describe_value(const Desk *desk, EntityKind kind, const char *attribute,
                                const json_t *value);
