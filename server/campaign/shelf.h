/* shelf.h - the Settings of the campaigns that a home last opened. One never changes, and reading a
 * large map again would be most of the cost of answering a mail. */
#pragma once
#include "engine/setting.h"
#include "store/campaigns.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);

/* A new reference, or NULL. */
Setting *shelf_find(Shelf *shelf, const CampaignRow *row);

/* Keeps a reference, perhaps in place of the oldest. */
void shelf_keep(Shelf *shelf, const CampaignRow *row, Setting *setting);
