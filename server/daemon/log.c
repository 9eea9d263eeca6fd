#include "daemon/log.h"

#include <stdio.h>
#include <syslog.h>
#include <unistd.h>

#include "common/clock.h"

#define TROUBLE (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)

/* A message may quote a stranger, who must not be able to forge a line. */
static char *
one_line(const char *message)
{
    char *line = g_strdup(message);
    for (char *at = line; *at != '\0'; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return line;
}

static void
write_brief(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
            gpointer data G_GNUC_UNUSED)
{
    g_autofree char *line = one_line(message);
    if ((level & (TROUBLE | G_LOG_LEVEL_MESSAGE)) != 0)
        fprintf(stderr, "umpire: %s\n", line);
}

static void
write_line(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
           gpointer data G_GNUC_UNUSED)
{
    if ((level & G_LOG_LEVEL_DEBUG) != 0)
        return;
    g_autofree char *line = one_line(message);
    gboolean trouble = (level & TROUBLE) != 0;
    if (g_log_writer_is_journald(STDERR_FILENO)) {
        fprintf(stderr, "<%d>%s\n", trouble ? LOG_WARNING : LOG_INFO, line);
    } else {
        g_autofree char *time = clock_iso(clock_now());
        fprintf(stderr, "%s %s%s\n", time, trouble ? "Warning: " : "", line);
    }
}

void
log_start(void)
{
    g_log_set_default_handler(write_line, NULL);
}

void
log_start_brief(void)
{
    g_log_set_default_handler(write_brief, NULL);
}
