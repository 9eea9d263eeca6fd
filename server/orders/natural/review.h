/* review.h - takes out of a passage the frames that order nothing, before plans are made. */
#pragma once
#include "orders/natural/frames.h"

/* A negation becomes a hold or a wait, or is colour if it agrees with the force's other orders.
 * What is left has a force, or a verb that needs none. The rest sets its sentence's mood or fault.
 */
void review_frames(Passage *passage);
