/* Ranks the items of a brief, and shares them out over the report. */
#include "report/brief.h"

#include "report/brief_items.h"

/* Room is in half lines of a phone's screen. The first screen's is what the heading, the main
 * threat and the troops with no orders leave. */
enum {
    SCREEN_ROOM = 35,
    DECISION_ROOM = 12, /* of that */
    MESSAGES_ROOM = 3,
    CHIEF_OTHER_ROOM = 32,
    SUBORDINATE_OTHER_ROOM = 14,
    LINE_BYTES = 38,
    LABEL_BYTES = 10,
};

static int
compare_items(gconstpointer a, gconstpointer b)
{
    return ((const Item *)b)->weight - ((const Item *)a)->weight;
}

/* Sorts the items, so that a run of like events does not crowd out other news. */
static void
rank(GArray *items)
{
    g_array_sort(items, compare_items);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < items->len; i++) {
        Item *item = &g_array_index(items, Item, i);
        if (item->type != NULL && !brief_is_always_told(item->type) &&
            !g_hash_table_add(seen, (gpointer)item->type)) {
            item->aside |= item->weight < WEIGHT_WARNING;
            item->weight /= 2;
        }
    }
    g_array_sort(items, compare_items);
}

/* In half lines, by the length of its texts. */
static int
measure_item(const Item *item)
{
    const char *key = NULL;
    json_t *value = NULL;
    size_t bytes = 0;
    json_object_foreach (json_object_iter_value(json_object_iter(item->json)), key, value) {
        size_t length =
            json_string_length(json_is_object(value) ? json_object_get(value, "where") : value);
        bytes += length > 0 ? LABEL_BYTES + length : 0;
    }
    return 3 + 2 * (int)(bytes / LINE_BYTES);
}

/* Moves the decisions, or the other news, to a list of the first screen's while they fit. Returns
 * the room that they take. */
static int
fill_screen(json_t *context, GArray *items, gboolean decisions, int room)
{
    int used = 0;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (item->decision != decisions || item->aside)
            continue;
        if (used + measure_item(item) > room && !(decisions && used == 0)) {
            json_object_set_new(context, "crowded", json_true());
            continue;
        }
        used += measure_item(item);
        describe_append(context, decisions ? "decisions" : "headlines", item->json);
        g_array_remove_index(items, i--);
    }
    return used;
}

/* Takes the items' JSON. A note is never left to the full report. */
static void
share_out(json_t *context, const CommandView *his, GArray *items)
{
    int room = SCREEN_ROOM, untold = 0;
    room -= json_array_size(json_object_get(context, "messages")) > 0 ? MESSAGES_ROOM : 0;
    room -= his->view->calendar.over ? 0 : fill_screen(context, items, TRUE, DECISION_ROOM);
    fill_screen(context, items, FALSE, room);
    room = recipient_is_chief(his->reader) ? CHIEF_OTHER_ROOM : SUBORDINATE_OTHER_ROOM;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (room > 0 || item->weight >= WEIGHT_NOTE ||
            (item->type != NULL && brief_is_always_told(item->type))) {
            room -= measure_item(item);
            describe_append(context, "other_news", item->json);
        } else {
            untold++;
            json_decref(item->json);
        }
    }
    json_object_set_new(context, "untold", json_integer(untold));
}

void
brief_describe(json_t *context, const CommandView *his, json_t *stuck)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    Brief brief = {his, his->view->board, MAX(1, describe_weigh(his->units)), items, NULL};
    brief_add_news(&brief);
    for (size_t i = 0; i < json_array_size(stuck); i++)
        brief_add_item(&brief, "stuck_plan", json_incref(json_array_get(stuck, i)), WEIGHT_WARNING,
                       FALSE)
            ->decision = TRUE;
    json_object_set_new(context, "unordered",
                        his->view->calendar.over ? json_null() : brief_add_needs(&brief));
    rank(items);
    share_out(context, his, items);
    const char *winner = json_text_of(context, "winner");
    EACH (const Entity, side, board_all(brief.board, ENTITY_SIDE))
        if (g_strcmp0(side->name, winner) == 0 && !sides_are_friends(side, his->view->side))
            json_object_set_new(context, "defeated", json_true());
}
