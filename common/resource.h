/* resource.h - the text files compiled into the program: migrations, templates, scenarios and the
 * rulesets' tables. Each is named by its path in the source tree, such as "schema/001-start.sql".
 */
#pragma once
#include <glib.h>

typedef struct {
    const char *path;
    const char *text;
} Resource;

/* Sorted by path, and ended by a NULL path. */
extern const Resource resource_table[];

/* NULL if there is no such file. */
const char *resource_text(const char *path);

/* The resources (borrowed) whose paths start with prefix, sorted by path. */
GPtrArray *resource_list(const char *prefix);
