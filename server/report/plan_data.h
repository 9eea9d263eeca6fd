/* plan_data.h - a plan as values for a template, or for outside programs.
 *
 * Its steps are numbered from 1 in the order written, and those of its contingencies follow. Every
 * key is present, so that a template does not find another's value in its place. */
#pragma once
#include "engine/model/plan.h"

/* NULL unless the order has more than one step or a contingency. Otherwise:
 *
 *     force          its name, and any units that it leaves out
 *     steps          [{"number", "text"}]
 *     contingencies  [{"when", "steps", "resumes", "otherwise"}], with lists as above */
json_t *plan_data_outline(const Board *board, const Order *order);

/* NULL unless the order has a plan that has run. Otherwise:
 *
 *     unit     its force's name
 *     status   one of plan_status_names
 *     step     the number of the step that it is at, or null
 *     steps    how many it has, apart from its contingencies'
 *     doing    that step's order in words, or null
 *     after    the condition whose coming true led to that step, or null
 *     until    what the step waits for, in order to begin or to end; or null
 *     why      it is stuck, or null */
json_t *plan_data_standing(const Board *board, const Order *order);

/* The same for templates/mail/_stands.txt, with the flags "waiting", "stuck", "watching", and
 * "counted" where the step is one of several of the plan's own. It is JSON's null for NULL. */
json_t *plan_data_stands(const Board *board, const Order *order);
