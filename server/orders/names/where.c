#include "orders/names/where.h"

Where
where_read(const Standpoint *standpoint, const Token *at, const Token *stop, const Token *end,
           GString *notes, GError **error)
{
    if (standpoint->last != HEX_NONE && token_is(at, "there|it"))
        return (Where){.kind = WHERE_HEX, .end = at + 1, .hex = standpoint->last};
    PlaceMatch match = places_read(standpoint->places, at, stop, end, notes, error);
    return (Where){
        .kind = match.hex != HEX_NONE ? WHERE_HEX : WHERE_NONE, .end = match.end, .hex = match.hex};
}

guint
where_match(const Standpoint *standpoint, const Token *at, const Token *end)
{
    if (at < end && standpoint->last != HEX_NONE && token_is(at, "there|it"))
        return 1;
    return places_match(standpoint->places, at, end);
}
