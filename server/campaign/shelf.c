#include "campaign/shelf.h"

enum {
    ROOM = 4,
};

typedef struct {
    GBytes *scenario;
    Setting *setting;
} Place;

struct Shelf {
    Place places[ROOM];
    guint next;
};

static void
clear_place(Place *place)
{
    g_clear_pointer(&place->scenario, g_bytes_unref);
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
shelf_find(Shelf *shelf, GBytes *scenario)
{
    for (int i = 0; i < ROOM; i++)
        if (shelf->places[i].scenario != NULL && g_bytes_equal(shelf->places[i].scenario, scenario))
            return setting_ref(shelf->places[i].setting);
    return NULL;
}

void
shelf_keep(Shelf *shelf, GBytes *scenario, Setting *setting)
{
    Place *place = &shelf->places[shelf->next++ % ROOM];
    clear_place(place);
    *place = (Place){g_bytes_ref(scenario), setting_ref(setting)};
}
