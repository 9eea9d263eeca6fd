/* log.h - GLib's messages, as a line each on standard error. */
#pragma once

/* For the daemon: from `info` up. Lines start with the time or, where journald reads them, with
 * their priority. */
void log_start(void);

/* For a command that ends by itself: from `message` up, in the form of its errors. */
void log_start_brief(void);
