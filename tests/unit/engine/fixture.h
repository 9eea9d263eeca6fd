/* fixture.h - the duel, ready to play. */
#pragma once
#include "engine/turn/queue.h"
#include "engine/turn/turn.h"
#include "tests/duel/duel.h"

json_t *duel_scenario(void);
World *duel_start(void);

/* An order with that id, for a unit such as "red/pikes". */
Order *duel_order(gint64 id, int verb, const char *unit, const char *to);

/* Adds duel_order() to a queue. */
QueueResult duel_queue(GPtrArray *queue, gint64 id, int verb, const char *unit, const char *to);

/* Plays a turn of the carried orders and at most one more, and replaces the World. */
void duel_play(World **world, int verb, const char *unit, const char *to);

/* Adds a ruling, whose args are JSON with single quotes. */
void duel_rule(GPtrArray *rulings, RulingKind kind, const char *args);

/* Takes the JSON. */
char *dumped(json_t *json);

void add_fog_tests(void);
void add_hex_tests(void);
void add_job_tests(void);
void add_json_tests(void);
void add_mechanics_tests(void);
void add_order_loop_tests(void);
void add_queue_tests(void);
void add_ruling_tests(void);
void add_scenario_tests(void);
void add_text_tests(void);
void add_turn_tests(void);
