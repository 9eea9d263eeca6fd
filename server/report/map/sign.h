/* sign.h - the conventional signs: all the small pictures that are not forces. */
#pragma once
#include "report/map/pen.h"

typedef enum {
    SIGN_TOWN,
    SIGN_CITY,
    SIGN_FORTRESS,
    SIGN_OBJECTIVE,
    SIGN_PORT,
    SIGN_AIRFIELD,
    SIGN_DEPOT,
    SIGN_MARKER,
    SIGN_BATTLE,
    SIGNS,
} Sign;

/* How far a sign reaches from its centre, where `size` is the reach of a port's anchor. */
double sign_radius(Sign sign, double size);

/* `holder` colours settlements, depots and markers, and may be NULL. */
void sign_draw(cairo_t *cr, Sign sign, Point centre, double size, const Livery *holder);
