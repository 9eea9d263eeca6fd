#include "campaign/shelf.h"

enum {
    ROOM = 4,
};

/* Known by the campaign's random salt, since an id is used again if its transaction is undone. */
typedef struct {
    char *salt;
    Setting *setting;
} Place;

struct Shelf {
    Place places[ROOM];
    guint next;
};

static void
clear_place(Place *place)
{
    g_clear_pointer(&place->salt, g_free);
    g_clear_pointer(&place->setting, setting_unref);
}

Shelf *
shelf_new(void)
{
    return g_new0(Shelf, 1);
}

void
shelf_free(Shelf *shelf)
{
    for (int i = 0; i < ROOM; i++)
        clear_place(&shelf->places[i]);
    g_free(shelf);
}

Setting *
shelf_find(Shelf *shelf, const CampaignRow *row)
{
    for (int i = 0; i < ROOM; i++)
        if (g_strcmp0(shelf->places[i].salt, row->salt) == 0)
            return setting_ref(shelf->places[i].setting);
    return NULL;
}

void
shelf_keep(Shelf *shelf, const CampaignRow *row, Setting *setting)
{
    Place *place = &shelf->places[shelf->next++ % ROOM];
    clear_place(place);
    *place = (Place){g_strdup(row->salt), setting_ref(setting)};
}
