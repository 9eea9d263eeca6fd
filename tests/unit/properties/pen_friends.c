#include "tests/unit/properties/pen_friends.h"

#define PLAIN_LETTER "All is quiet here"
#define CHANGED_LETTER "We march at dawn"

/* The writer and the reader of a letter, among the viewer's colleagues and among the enemy. */
static const char *const pen_friends[2][2] = {{"anne@friend.test", "bert@friend.test"},
                                              {"carl@enemy.test", "dora@enemy.test"}};

void
pen_friends_seat(Twin *twin, const char *viewer, const char *enemy)
{
    for (int side = 0; side < 2; side++) {
        const char *id = side == 0 ? viewer : enemy;
        for (int i = 0; i < 2; i++) {
            Campaign *campaign = twin_open(twin);
            const Board *truth =
                campaign_view(campaign, campaign_published(campaign), NULL, NULL)->board;
            g_autoptr(GPtrArray) units = board_units_under(board_find(truth, id));
            g_autofree char *command = entity_full_name(units->pdata[i]);
            twin_commit(campaign);
            twin_join(twin, pen_friends[side][i], id, command);
        }
    }
}

void
pen_friends_write(Twin *twin, gboolean changed, gboolean captured)
{
    for (int side = 0; side < 2; side++) {
        gboolean secret = side == 0 || !captured;
        const char *reader = pen_friends[side][1];
        g_autofree char *text = g_strdup_printf("to %.*s: %s", (int)strcspn(reader, "@"), reader,
                                                changed && secret ? CHANGED_LETTER : PLAIN_LETTER);
        twin_mail(twin, pen_friends[side][0], text);
    }
}

gboolean
pen_friends_follow(Twin *twin, int turn, const char *viewer, gboolean *captured)
{
    gboolean arrived = FALSE;
    Campaign *campaign = twin_open(twin);
    EACH (const Event, event, campaign_view(campaign, turn, NULL, NULL)->events) {
        const char *from = json_string_value(json_object_get(event->args, "from"));
        if (g_strcmp0(from, "Carl") == 0 && g_str_equal(event->type->name, "intercepted"))
            *captured = *captured || g_strcmp0(event->side, viewer) == 0;
        if (g_strcmp0(from, "Anne") == 0 && event->type == &engine_events[ENGINE_EVENT_LETTER])
            arrived = TRUE;
    }
    twin_commit(campaign);
    return arrived;
}
