/* each.h - a typed loop over a GPtrArray that holds no NULLs:
 *
 *     EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) { ... }
 *
 * `break` and `continue` work as usual. The array expression is evaluated at every step, so it must
 * be cheap and must not make a new array. Items appended during the loop are visited too. */
#pragma once
#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot be bracketed. */
#define EACH(Type, item, array)                                                                    \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (Type *item = NULL; (item = each_item((array), item##_index)) != NULL; item##_index++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline gpointer
each_item(const GPtrArray *array, guint index)
{
    return array != NULL && index < array->len ? array->pdata[index] : NULL;
}
