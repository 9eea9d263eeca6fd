/* log.h - GLib's messages, as a line each on standard error. */
#pragma once

/* For the daemon: from `info` up. Lines start with the time or, where journald reads them, with
 * their priority. */
void log_start(void);

/* For a command that ends by itself: from `message` up, in the form of its errors. */
void log_start_brief(void);

/* Why the program is about to exit. */
void log_failure(const char *message);
