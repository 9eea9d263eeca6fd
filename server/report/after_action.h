/* after_action.h - one turn for the after-action report: the truth beside what each side believed.
 */
#pragma once
#include "common/template/templates.h"
#include "engine/fog/view.h"

/* From the umpire's View of a turn and each side's (of View), for templates/mail/after-action.txt.
 * `fought` is the turn's battles as a draft stores them; if it is NULL, each side tells its own.
 *
 *     number, day
 *     battles  in words, with their workings
 *     fights   the same without those, each with its text, hex and the side that tells it
 *     news     likewise the places won and lost, casualties and disasters
 *     sides    each with its name as "side", and:
 *     hexes    every hex in which it had a contact or an enemy stood: where, believed, truth
 *     found, missed, phantoms  how many held an enemy that it knew of, one that it did not, or none
 */
json_t *after_action_turn(const Templates *templates, const View *truth, const GPtrArray *beliefs,
                          const json_t *fought);
