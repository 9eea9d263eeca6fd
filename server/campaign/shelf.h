/* shelf.h - the Settings that a home last read, each known by its packed scenario. One never
 * changes, and reading a large map again would be most of the cost of answering a mail. */
#pragma once
#include "engine/setting.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);

/* A new reference, or NULL. */
Setting *shelf_find(Shelf *shelf, GBytes *scenario);

/* Keeps a reference to both, perhaps in place of the oldest. */
void shelf_keep(Shelf *shelf, GBytes *scenario, Setting *setting);
