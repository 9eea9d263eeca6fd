/* doubts.h - readings that are too often wrong to be taken without asking.
 *
 * These checks change no reading. They only give its sentence a doubt. */
#pragma once
#include "engine/model/condition.h"
#include "orders/natural/frames.h"

/* Doubts each frame that may be a remark, or whose condition may belong to another. */
void doubts_check_frames(const Passage *passage);

/* `condition` (may be NULL) is what the term was read as. Words that are left to the umpire have
 * not been understood, so they must have the shape of one whole clause. */
void doubts_check_condition(const Frame *frame, const Term *term, const Condition *condition);
