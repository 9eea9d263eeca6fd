#include "common/error.h"

G_DEFINE_QUARK(umpire_refusal, refusal)

gboolean
refuse(GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(REFUSAL, 0, format, args));
    va_end(args);
    return FALSE;
}
