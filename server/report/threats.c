#include "report/threats.h"

#include "common/json/json_get.h"
#include "engine/model/pieces.h"

enum {
    SIGHTINGS_SHOWN = 3, /* new contacts that face him, at the head of a report */
    CHIEF_OPPONENTS = 9,
    SUBORDINATE_OPPONENTS = 6,
    CONTACTS_SHOWN = 2, /* of those in one hex */
    MASS_HEXES = 2,     /* enemies this near one another make one body */
};

typedef struct {
    const Entry *sighting;
    const Entity *unit; /* the reader's nearest */
    int distance;
    gint64 danger;
    gboolean stronger; /* than his troops in that unit's hex */
    Hex from;          /* where its first contact was at his last report, if it has moved */
    gboolean closing;
} Threat;

static int
compare_threats(gconstpointer a, gconstpointer b)
{
    return ((const Threat *)a)->distance - ((const Threat *)b)->distance;
}

static Threat
measure_threat(const Grid *grid, const Entry *sighting, const GPtrArray *units)
{
    Threat threat = {.sighting = sighting, .distance = G_MAXINT};
    EACH (const Entity, unit, units) {
        Hex hex = unit->hex;
        int distance = hex == HEX_NONE ? G_MAXINT : hex_distance(grid, hex, sighting->entity->hex);
        if (distance < threat.distance ||
            (distance == threat.distance && hex != HEX_NONE && describe_strength(threat.unit) == 0))
            threat = (Threat){.sighting = sighting, .unit = unit, .distance = distance};
    }
    return threat;
}

/* The columns and rows outside which no enemy faces any of some units. */
typedef struct {
    int left, right, top, bottom;
} Front;

static Front
front_of(const GPtrArray *units)
{
    Front front = {G_MAXINT, 0, G_MAXINT, 0};
    EACH (const Entity, unit, units) {
        Hex hex = unit->hex;
        if (hex != HEX_NONE)
            front = (Front){MIN(front.left, hex_column(hex) - FACING_HEXES),
                            MAX(front.right, hex_column(hex) + FACING_HEXES),
                            MIN(front.top, hex_row(hex) - FACING_HEXES),
                            MAX(front.bottom, hex_row(hex) + FACING_HEXES)};
    }
    return front;
}

static gboolean
front_contains(Front front, Hex hex)
{
    return hex_column(hex) >= front.left && hex_column(hex) <= front.right &&
           hex_row(hex) >= front.top && hex_row(hex) <= front.bottom;
}

/* A new list of the enemies within `range` of a contact who were seen as lately as it was. */
static GPtrArray *
seen_with(const View *view, const Entity *contact, int range)
{
    GPtrArray *seen = g_ptr_array_new();
    g_autoptr(GArray) area = hex_area(view->board->grid, contact->hex, range);
    for (guint i = 0; i < area->len; i++) {
        g_autoptr(GPtrArray) enemies =
            enemies_at(view->board, view->side, g_array_index(area, Hex, i));
        EACH (Entity, enemy, enemies)
            if (enemy->sighting.seen == contact->sighting.seen)
                g_ptr_array_add(seen, enemy);
    }
    return seen;
}

/* Danger grows with the enemy's strength and that of his neighbours, and falls with distance and
 * the age of the news. It is greater if he is closing, or outweighs the troops in his way. */
static void
assess(const CommandView *his, Threat *threat)
{
    const View *view = his->view;
    const Entity *contact = threat->sighting->entity, *before = command_view_before(his, contact);
    g_autoptr(GPtrArray) stack = seen_with(view, contact, 0);
    threat->from = before != NULL && before->hex != contact->hex ? before->hex : HEX_NONE;
    threat->danger = stack->len > 0 ? 0 : -1;
    gint64 strength = describe_weigh(stack);
    if (threat->unit == NULL || strength == 0)
        return;
    g_autoptr(GPtrArray) mass = seen_with(view, contact, MASS_HEXES);
    g_autoptr(GPtrArray) ours = pieces_at(view->board, view->side, threat->unit->hex);
    threat->stronger = strength > describe_weigh(ours);
    threat->closing =
        threat->from != HEX_NONE &&
        hex_distance(view->board->grid, threat->from, threat->unit->hex) > threat->distance;
    gint64 span = threat->distance + 1, age = view->calendar.played - contact->sighting.seen;
    threat->danger = 1 + 1000 * (3 * strength + describe_weigh(mass)) *
                             (2 + threat->closing + 2 * threat->stronger) /
                             (span * span * (age + 1));
}

static int
compare_dangers(gconstpointer left, gconstpointer right)
{
    const Threat *a = left, *b = right;
    return (a->danger < b->danger) - (a->danger > b->danger);
}

static json_t *
describe_opponent(const View *view, const Threat *threat)
{
    json_t *hex = threat->sighting->json;
    json_t *report = json_array_get(json_object_get(hex, "reports"), 0);
    json_t *contacts = json_copy(json_object_get(report, "contacts"));
    int more = 0;
    for (; json_array_size(contacts) > CONTACTS_SHOWN; more++)
        json_array_remove(contacts, CONTACTS_SHOWN);
    return json_pack(
        "{s:O, s:O, s:o, s:i, s:o?}", "at", hex, "best", json_object_get(report, "best"),
        "contacts", contacts, "more", more, "came_from",
        threat->from != HEX_NONE ? json_take_string(board_describe_hex(view->board, threat->from))
                                 : NULL);
}

static json_t *
describe_worst(const View *view, const Threat *threat)
{
    const Entity *contact = threat->sighting->entity;
    g_autoptr(GPtrArray) stack = seen_with(view, contact, 0);
    g_autoptr(GPtrArray) mass = seen_with(view, contact, MASS_HEXES);
    return json_pack("{s:O, s:o, s:i, s:o, s:i, s:b, s:b, s:b, s:b}", "at", threat->sighting->json,
                     "names", describe_strongest(view, stack, 1), "nearby", mass->len - stack->len,
                     "unit", own_name(threat->unit), "distance", threat->distance, "adjacent",
                     threat->distance <= 1, "stronger", threat->stronger, "closing",
                     threat->closing, "stale", contact->sighting.seen < view->calendar.played);
}

/* Sorts the threats by danger. Allies are left out. */
static void
add_opponents(json_t *context, const CommandView *his, GArray *threats)
{
    for (guint i = 0; i < threats->len; i++)
        assess(his, &g_array_index(threats, Threat, i));
    g_array_sort(threats, compare_dangers);
    guint room = recipient_is_chief(his->reader) ? CHIEF_OPPONENTS : SUBORDINATE_OPPONENTS;
    int more = 0;
    for (guint i = 0; i < threats->len && g_array_index(threats, Threat, i).danger >= 0; i++) {
        const Threat *threat = &g_array_index(threats, Threat, i);
        if (i == 0 && threat->danger > 0)
            json_object_set_new(context, "threat", describe_worst(his->view, threat));
        if (i < room)
            describe_append(context, "opponents", describe_opponent(his->view, threat));
        more += i >= room;
    }
    json_object_set_new(context, "more_opponents", json_integer(more));
}

void
threats_describe(json_t *context, const CommandView *his, gboolean confined)
{
    const TemplateData *data = his->data;
    const GPtrArray *units = his->units;
    g_autoptr(GArray) threats = g_array_new(FALSE, FALSE, sizeof(Threat));
    Front front = front_of(units);
    EACH (const Entry, sighting, data->sightings) {
        if (confined && !front_contains(front, sighting->entity->hex))
            continue;
        Threat threat = measure_threat(data->view->board->grid, sighting, units);
        if (threat.distance <= FACING_HEXES || !confined)
            g_array_append_val(threats, threat);
    }
    g_array_sort(threats, compare_threats);
    int unshown = 0;
    for (guint i = 0; i < threats->len; i++) {
        const Threat *threat = &g_array_index(threats, Threat, i);
        json_t *hex = threat->sighting->json;
        gboolean facing = threat->distance <= FACING_HEXES;
        describe_append(context, facing ? "facing" : "distant", json_incref(hex));
        if (json_object_get(hex, "new") == NULL)
            continue;
        if (facing && json_array_size(json_object_get(context, "sightings")) < SIGHTINGS_SHOWN)
            describe_append(context, "sightings",
                            json_pack("{s:O, s:o, s:i, s:b}", "at", hex, "unit",
                                      describe_entity(data->view, threat->unit), "distance",
                                      threat->distance, "adjacent", threat->distance <= 1));
        else
            unshown++;
    }
    json_object_set_new(context, "more_sightings", json_integer(unshown));
    if (his->view->side != NULL)
        add_opponents(context, his, threats);
}
