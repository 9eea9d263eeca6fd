/* parse.h - raw bytes to a Reading, in this process.
 *
 * A hostile mail can crash GMime, so only the worker's child and tests call this. */
#pragma once
#include "mail/reading.h"

/* Given a refusal, reads the headers alone and makes that sentence the problem. */
Reading *mail_parse(const char *raw, gsize size, const char *refusal);
