/* When each turn is, and how the game ends; see rules/free/world/steps.h. */
#include "engine/turn.h"
#include "rules/free/house.h"
#include "rules/free/world/steps.h"

/* In minutes from the midnight before the start. */
static gint64
start_of_turn(const Setting *setting, int number)
{
    const House *house = setting->tables;
    const gint64 day = (gint64)24 * 60;
    const char *time = strchr(setting->start, 'T');
    gint64 minutes = time != NULL ? g_ascii_strtoll(time + 1, NULL, 10) * 60 +
                                        g_ascii_strtoll(time + 4, NULL, 10)
                                  : (gint64)house->dawn * 60;
    for (int turn = 1; turn < number; turn++) {
        minutes += (gint64)house->turn_hours * 60;
        if (minutes % day >= (gint64)house->dusk * 60)
            minutes += day - minutes % day;
        minutes = MAX(minutes, minutes - minutes % day + (gint64)house->dawn * 60);
    }
    return minutes;
}

void
house_open(Turn *turn)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    const Setting *setting = turn->board->setting;
    gint64 minutes = start_of_turn(setting, turn->number + 1);
    g_autofree char *date = setting_date(setting, (int)(minutes / 60 / 24));
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%d %s %d", (int)g_ascii_strtoll(date + 8, NULL, 10),
                    months[g_ascii_strtoll(date + 5, NULL, 10) - 1],
                    (int)g_ascii_strtoll(date, NULL, 10));
    if (house_of(turn->board)->turn_hours % 24 != 0)
        g_string_append_printf(label, ", %02d:%02d", (int)(minutes / 60 % 24), (int)(minutes % 60));
    turn_open(turn, date, label->str, NULL);
}

static gint64
points_of(const Entity *side)
{
    int rate = house_of(side->board)->loss_per_point;
    gint64 points =
        entity_get(side, HAS_POINTS) + (rate > 0 ? entity_get(side, HAS_DESTROYED) / rate : 0);
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE))
        points += place->owner == side ? entity_get(place, HAS_OBJECTIVE) : 0;
    return points;
}

/* A side and its allies. */
typedef struct {
    const Entity *leader; /* the one with the most points */
    gint64 points;
    gboolean has_troops;
} Standing;

static Standing
standing_of(const Entity *side)
{
    Standing standing = {0};
    EACH (const Entity, ally, board_all(side->board, ENTITY_SIDE)) {
        if (!sides_are_friends(ally, side))
            continue;
        standing.points += points_of(ally);
        if (standing.leader == NULL || points_of(ally) > points_of(standing.leader))
            standing.leader = ally;
    }
    EACH (const Entity, unit, board_all(side->board, ENTITY_UNIT))
        standing.has_troops = standing.has_troops || (unit->presence != PRESENCE_GONE &&
                                                      sides_are_friends(unit->owner, side));
    return standing;
}

static void
add_standing(GString *text, Standing standing)
{
    const char *joint = text->len > 0 ? "; " : "Points: ";
    EACH (const Entity, ally, board_all(standing.leader->board, ENTITY_SIDE)) {
        if (!sides_are_friends(ally, standing.leader))
            continue;
        g_string_append_printf(text, "%s%s", joint, ally->name);
        joint = " with ";
    }
    g_string_append_printf(text, " %" G_GINT64_FORMAT, standing.points);
}

void
house_victory(Turn *turn)
{
    g_autoptr(GString) reason = g_string_new(NULL);
    Standing best = {.points = -1};
    int alliances = 0;
    int afield = 0;
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        Standing standing = standing_of(side);
        if (standing.leader != side)
            continue;
        add_standing(reason, standing);
        alliances++;
        afield += standing.has_troops;
        if (standing.has_troops && standing.points >= best.points)
            best = standing.points > best.points ? standing : (Standing){.points = best.points};
    }
    gboolean swept = afield <= 1 && afield < alliances;
    g_string_append(reason, swept ? ". No enemy is left in the field." : ".");
    if (swept || turn->number >= turn->board->setting->turns)
        turn_end_game(turn, best.leader, reason->str);
}
