/* error.h - the one error domain for "this input or request is refused, and here is why". */
#pragma once
#include <glib.h>

#define REFUSAL (refusal_quark())
GQuark refusal_quark(void);

/* Sets *error to a sentence fit to show to whoever asked, and returns FALSE. */
gboolean refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
