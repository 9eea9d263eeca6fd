#include "campaign/own_view.h"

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
view_from_command(Campaign *campaign, const Seat *seat, const World *before, const World *world)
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

static gboolean
is_fog_personal(const Campaign *campaign)
{
    return campaign->setting->fog == FOG_COMMANDER;
}

/* NULL if he knows just what his side does. `before` is needed only where the fog is personal. */
static View *
make_view(Campaign *campaign, const Seat *seat, const World *before, const World *world)
{
    g_autofree char *reader = g_strdup_printf("%" G_GINT64_FORMAT, seat->id);
    g_autoptr(GPtrArray) letters = world_letters(world, reader);
    if (!is_fog_personal(campaign) && letters->len == 0)
        return NULL;
    View *view = is_fog_personal(campaign) ? view_from_command(campaign, seat, before, world)
                                           : world_view(world, seat->side);
    EACH (const Event, letter, letters) {
        json_t *args = json_copy(letter->args);
        json_object_del(args, "reader"); /* seats are numbered across both sides */
        events_add(view->events, letter->type, seat->side, args);
    }
    return view;
}

/* No side's id has a space. */
static char *
viewer_name(const Seat *seat)
{
    return g_strdup_printf("seat %" G_GINT64_FORMAT, seat->id);
}

/* Sets *view, or leaves it NULL if he has none of his own. */
static gboolean
read_view(Campaign *campaign, const Seat *seat, int turn, View **view, GError **error)
{
    g_autofree char *viewer = viewer_name(seat);
    if (position_stored_view(campaign, turn, viewer, view, error))
        return *view != NULL;
    if (!is_fog_personal(campaign) && turn <= campaign_published(campaign))
        return TRUE;
    g_autoptr(World) world = position_load(campaign, turn, error);
    g_autoptr(World) before =
        world != NULL && turn > 0 ? position_load(campaign, turn - 1, error) : NULL;
    if (world == NULL || (turn > 0 && before == NULL))
        return FALSE;
    *view = make_view(campaign, seat, before, world);
    return TRUE;
}

static gboolean
may_differ_by_seat(const Campaign *campaign)
{
    return is_fog_personal(campaign) ||
           ruleset_role(campaign->setting->rules, VERB_COURIER) != NULL;
}

const View *
own_view_of(Campaign *campaign, const Seat *seat, int turn, GError **error)
{
    if (!may_differ_by_seat(campaign))
        return campaign_view(campaign, turn, seat->side, error);
    g_autofree char *viewer = viewer_name(seat);
    g_autofree char *key = campaign_view_key(turn, viewer);
    View *view = g_hash_table_lookup(campaign->views, key);
    if (view != NULL)
        return view;
    if (!read_view(campaign, seat, turn, &view, error))
        return NULL;
    if (view == NULL)
        return campaign_view(campaign, turn, seat->side, error);
    g_hash_table_insert(campaign->views, g_steal_pointer(&key), view);
    return view;
}

void
own_view_store_all(Campaign *campaign, const World *world, gint64 publication)
{
    int turn = world->calendar.played;
    if (!may_differ_by_seat(campaign) || turn == 0)
        return;
    g_autoptr(World) before =
        is_fog_personal(campaign) ? position_load(campaign, turn - 1, NULL) : NULL;
    if (is_fog_personal(campaign) && before == NULL)
        return;
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats) {
        g_autofree char *viewer = viewer_name(seat);
        View *view = seat->side != NULL ? make_view(campaign, seat, before, world) : NULL;
        if (view != NULL)
            position_keep_view(campaign, publication, viewer, view);
    }
}
