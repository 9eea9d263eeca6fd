/* body.h - the text of a person's mail, from its MIME tree. */
#pragma once
#include "mail/reading.h"

#include <gmime/gmime.h>

/* Fills in text, quoted, dropped and unread, or fails with a problem (problem.h). The caller has
 * bounded the tree's depth. */
gboolean body_read(GMimeObject *root, Reading *reading, GError **error);
