#include "campaign/outlook.h"

#include "campaign/position.h"
#include "engine/command_view.h"

/* The nearest of an entity's superiors, or itself, that any general commands; else its side. */
static const Entity *
commanded_through(const Entity *entity, GHashTable *commands)
{
    const Entity *origin = entity_detached_from(entity);
    if (origin != NULL && g_hash_table_contains(commands, origin->id) &&
        !g_hash_table_contains(commands, entity->id))
        return origin;
    for (const Entity *above = entity; above != NULL; above = above->parent) {
        if (g_hash_table_contains(commands, above->id))
            return above;
    }
    return entity->owner;
}

static void
add_command(GHashTable *ids, const Seat *seat)
{
    for (size_t i = 0; i < json_array_size(seat->command); i++)
        g_hash_table_add(ids, (gpointer)json_string_value(json_array_get(seat->command, i)));
    if (seat_is_chief(seat))
        g_hash_table_add(ids, (gpointer)seat->side);
}

static View *
make_view(Campaign *campaign, const Seat *seat, const World *before, const World *world)
{
    g_autoptr(GHashTable) all = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) his = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) troops = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, other, seats)
        if (other->relieved == 0 || other->id == seat->id)
            add_command(all, other);
    add_command(his, seat);
    gboolean whole_side = TRUE;
    for (EntityKind kind = ENTITY_FORMATION; kind <= ENTITY_UNIT; kind++) {
        EACH (Entity, force, board_all(world->board, kind)) {
            if (g_hash_table_contains(his, commanded_through(force, all)->id))
                g_hash_table_add(troops, force->id);
            else if (g_str_equal(force->owner->id, seat->side))
                whole_side = FALSE;
        }
    }
    return whole_side ? world_view(world, seat->side)
                      : command_view(before, world, seat->side, troops, campaign->row->seed);
}

/* No side's id has a space. */
static char *
viewer_name(const Seat *seat)
{
    return g_strdup_printf("seat %" G_GINT64_FORMAT, seat->id);
}

static View *
read_view(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    g_autofree char *viewer = viewer_name(seat);
    View *stored = NULL;
    if (position_stored_view(campaign, turn, viewer, &stored, error))
        return stored;
    g_autoptr(World) world = position_load(campaign, turn, error);
    g_autoptr(World) before =
        world != NULL && turn > 0 ? position_load(campaign, turn - 1, error) : NULL;
    return world != NULL && (turn == 0 || before != NULL) ? make_view(campaign, seat, before, world)
                                                          : NULL;
}

const View *
outlook_view(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    g_autofree char *viewer = viewer_name(seat);
    g_autofree char *key = campaign_view_key(turn, viewer);
    View *view = g_hash_table_lookup(campaign->views, key);
    if (view == NULL && (view = read_view(campaign, seat, turn, error)) != NULL)
        g_hash_table_insert(campaign->views, g_steal_pointer(&key), view);
    return view;
}

void
outlook_store(Campaign *campaign, const World *world, gint64 publication)
{
    int turn = world->calendar.played;
    if (campaign->setting->fog != FOG_COMMANDER || turn == 0)
        return;
    g_autoptr(World) before = position_load(campaign, turn - 1, NULL);
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats) {
        if (seat->side == NULL || before == NULL)
            continue;
        g_autofree char *viewer = viewer_name(seat);
        position_keep_view(campaign, publication, viewer, make_view(campaign, seat, before, world));
    }
}
