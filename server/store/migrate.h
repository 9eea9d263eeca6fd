/* migrate.h - the store's format. Format N is what the first N files of schema/ make. */
#pragma once
#include "store/store.h"

/* store_open() with a list (of Resource) of migrations in place of the program's own. They run in
 * one transaction, so one that fails leaves the file as it was. */
Store *store_open_with(const char *path, gboolean create, const GPtrArray *migrations,
                       GError **error);

/* The program's migrations (of Resource), in order. */
GPtrArray *store_migrations(void);
