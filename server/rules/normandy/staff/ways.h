/* ways.h - how long it takes to get about the staff's Survey, for its own troops and the enemy. */
#pragma once
#include "rules/normandy/staff/survey.h"

/* Where the troop can be tonight. Borrowed. */
const Reach *ways_today(const Survey *survey, Troop *troop);

/* The time to the nearest of some hexes from within so many days (or NEVER), for motor troops who
 * lose time in passing the enemy and more in fighting through him. */
Reach *ways_to(const Survey *survey, const Hex *goals, guint count, int days);

/* The same, as if there were no enemy. */
Reach *ways_unopposed(const Survey *survey, const GArray *goals);

/* The days that a troop needs for such a time; NEVER for PATH_BLOCKED. */
int ways_days(const Survey *survey, const Troop *troop, int time);

/* How soon the enemy in a hex could enter or attack others, past our troops as they stand. */
Reach *ways_of_enemy(const Survey *survey, Hex from, int days);

/* How soon the enemy in any of some hexes could enter others, past tonight's posts. */
Reach *ways_past_posts(const Survey *survey, const GArray *from, int days);

/* The first of the enemy's hexes on the way from a hex to a goal of ways_to(), or HEX_NONE. */
Hex ways_blocker(const Survey *survey, const Reach *ways, Hex from);

/* The best place for the troop tonight on its way to a goal of ways_to(): far along, but not where
 * it would be overwhelmed or crowded. */
Hex ways_step(const Survey *survey, Troop *troop, const Reach *ways);

/* The odds at which the enemy could attack the troop in that hex, with those posted there. */
int ways_danger(const Survey *survey, const Troop *troop, Hex hex);

/* A new GArray of the hexes in ways_today(). */
GArray *ways_choices(const Survey *survey, Troop *troop);
