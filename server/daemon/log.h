/* log.h - the daemon's log, on standard error: a line for each GLib message from `info` up. */
#pragma once

/* Lines start with the time or, where journald reads them, with their priority. */
void log_start(void);
