/* staff.h - the computer opponent; see ViewRules. */
#pragma once
#include "engine/view.h"

void marne_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text);
