/* The staff plays its moves out on a copy of what the side knows, and then picks its attacks. The
 * Allies make for the objectives, and the Germans guard them and otherwise follow the day's
 * solitaire plan. */
#include "rules/marne/view/view_rules.h"

#include "engine/advice.h"
#include "rules/marne/combat.h"
#include "rules/marne/route.h"
#include "rules/marne/solitaire.h"

enum {
    COVER_RANGE = 3,
    LEAST_MARGIN = 1,
    SAFE_MARGIN = 5
};

typedef struct {
    Board *board;
    Entity *side;
    guint32 variant;
    GPtrArray *attackers; /* those that may still be sent to attack */
    GString *text;
} Staff;

static gboolean
is_objective(const Board *board, Hex hex)
{
    const Entity *place = board_place_at(board, hex);
    return place != NULL && entity_get(place, ATTR_OBJECTIVE);
}

static Hex
route_end(const Entity *unit, Hex goal)
{
    unsigned buys = 0;
    g_autoptr(GArray) path = marne_route(unit, unit->board, goal, &buys, 0);
    return hexes_last(path);
}

/* The nearest objective that the side does not stand on. */
static Hex
open_objective(const Staff *staff, const Entity *unit)
{
    Hex best = unit->hex;
    int least = G_MAXINT;
    EACH (const Entity, place, board_all(staff->board, ENTITY_PLACE)) {
        int distance = hex_distance(staff->board->grid, unit->hex, place->hex);
        if (entity_get(place, ATTR_OBJECTIVE) &&
            !marne_holds(staff->board, place->hex, staff->side) && distance < least) {
            least = distance;
            best = place->hex;
        }
    }
    return best;
}

/* How far a hex is from the nearest objective that the side holds. */
static int
from_objective(const Staff *staff, Hex hex)
{
    int least = G_MAXINT8;
    EACH (const Entity, place, board_all(staff->board, ENTITY_PLACE)) {
        if (entity_get(place, ATTR_OBJECTIVE) && marne_holds(staff->board, place->hex, staff->side))
            least = MIN(least, hex_distance(staff->board->grid, hex, place->hex));
    }
    return least;
}

/* Near ground that helps a defender, by its cover or its river, and shields an objective. */
static Hex
good_ground(const Staff *staff, const Entity *unit)
{
    const Board *board = staff->board;
    g_autoptr(GArray) area = hex_area(board->grid, unit->hex,
                                      marne_is(unit, ARM_CAVALRY) ? 2 * COVER_RANGE : COVER_RANGE);
    Hex best = unit->hex;
    int most = G_MININT;
    for (guint i = 0; i < area->len; i++) {
        Hex hex = g_array_index(area, Hex, (i + staff->variant) % area->len);
        if (enemy_in(board, staff->side, hex) || !marne_has_room(unit, hex, FALSE))
            continue;
        gboolean cover =
            marne_has_cover(board, hex) || map_terrain(board->map, hex) == TERRAIN_HILLS;
        int worth = is_objective(board, hex)     ? 40
                    : cover                      ? 20
                    : marne_by_river(board, hex) ? 15
                                                 : 0;
        worth -= 3 * hex_distance(board->grid, unit->hex, hex) + 12 * from_objective(staff, hex);
        if (worth > most) {
            most = worth;
            best = hex;
        }
    }
    return best;
}

static void
send_to(Staff *staff, Entity *unit, Hex end)
{
    if (end == unit->hex)
        advice_say(staff->text, unit, "hold");
    else
        advice_say(staff->text, unit, "move to %s", hex_name(staff->board->grid, end).text);
    board_move(unit, end);
}

static void
move_troops(Staff *staff, Entity *unit)
{
    gboolean allied = staff->side == marne_allies(staff->board);
    Hex goal = allied ? open_objective(staff, unit)
                      : marne_plan_goal(unit, (Plan)entity_get(staff->side, ATTR_PLAN));
    if (entity_get(unit, ATTR_GARRISON) ||
        (is_objective(staff->board, unit->hex) && (allied || goal == HEX_NONE))) {
        send_to(staff, unit, unit->hex);
        return;
    }
    if (goal != HEX_NONE)
        g_ptr_array_add(staff->attackers, unit);
    send_to(staff, unit, route_end(unit, goal != HEX_NONE ? goal : good_ground(staff, unit)));
}

/* The unit of that arm that gets nearest the hex this turn, and of those by the fewest steps. */
static Entity *
nearest_of(const GPtrArray *units, int arm, Hex hex)
{
    Entity *best = NULL;
    int least = G_MAXINT;
    EACH (Entity, unit, units) {
        if (!marne_is(unit, arm) || (unit->hex != hex && is_objective(unit->board, unit->hex)))
            continue;
        const Grid *grid = unit->board->grid;
        unsigned buys = 0;
        g_autoptr(GArray) path = marne_route(unit, unit->board, hex, &buys, 0);
        int cost = 100 * hex_distance(grid, hexes_last(path), hex) + (int)path->len;
        if (cost < least) {
            least = cost;
            best = unit;
        }
    }
    return best;
}

/* Cavalry on an objective makes way for infantry that can take its place. */
static void
relieve(Staff *staff, GPtrArray *idle, Entity *cavalry, const Entity *infantry)
{
    Hex post = cavalry->hex;
    board_move(cavalry, HEX_NONE);
    gboolean arrives = route_end(infantry, post) == post;
    board_move(cavalry, post);
    if (arrives) {
        send_to(staff, cavalry,
                route_end(cavalry, hex_at(hex_column(post), MAX(1, hex_row(post) - 1))));
        g_ptr_array_remove(idle, cavalry);
    }
}

/* Takes from `idle` the infantry that is to hold an objective, and cavalry to hold it till then. */
static void
guard(Staff *staff, GPtrArray *idle, Hex post)
{
    Entity *infantry = nearest_of(idle, ARM_INFANTRY, post);
    Entity *cavalry = nearest_of(idle, ARM_CAVALRY, post);
    if (infantry != NULL && cavalry != NULL && cavalry->hex == post &&
        !marne_has_room(infantry, post, FALSE))
        relieve(staff, idle, cavalry, infantry);
    if (infantry != NULL) {
        send_to(staff, infantry, route_end(infantry, post));
        g_ptr_array_remove(idle, infantry);
        if (infantry->hex == post) {
            advice_say(staff->text, infantry, "defend using reserves");
            return;
        }
        g_ptr_array_add(staff->attackers, infantry);
    }
    if (cavalry != NULL && !enemy_in(staff->board, staff->side, post) &&
        g_ptr_array_remove(idle, cavalry)) {
        send_to(staff, cavalry, route_end(cavalry, post));
        advice_say(staff->text, cavalry, "screen");
    }
}

/* How well a headquarters would stand in a hex: near its infantry, and out of harm's way. */
static int
post_worth(const Staff *staff, const Entity *headquarters, Hex hex)
{
    const Board *board = staff->board;
    int worth = marne_in_zone(board, hex, staff->side) ? -15 : 0;
    EACH (const Entity, contact, board_all(board, ENTITY_CONTACT)) {
        if (hex_distance(board->grid, hex, contact->hex) <= 2 &&
            !marne_holds(board, hex, staff->side))
            worth -= 25;
    }
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (piece_is_on_map(unit) && marne_is(unit, ARM_INFANTRY) &&
            unit->parent == headquarters->parent && !entity_get(unit, ATTR_GARRISON))
            worth += 20 * marne_reaches(headquarters, hex, unit->hex) -
                     hex_distance(board->grid, hex, unit->hex);
    }
    return worth;
}

static void
move_headquarters(Staff *staff, Entity *headquarters)
{
    Hex best = headquarters->hex;
    int most = post_worth(staff, headquarters, best);
    g_autoptr(GArray) area = hex_area(staff->board->grid, best, marne_allowance(headquarters));
    for (guint i = 0; i < area->len; i++) {
        Hex hex = hexes_at(area, i);
        int worth = post_worth(staff, headquarters, hex);
        if (worth > most && route_end(headquarters, hex) == hex) {
            most = worth;
            best = hex;
        }
    }
    send_to(staff, headquarters, best);
}

static Assault
gather(const Staff *staff, Hex hex)
{
    Assault assault = {
        .hex = hex, .units = g_ptr_array_new(), .reserves = TRUE, .least = LEAST_MARGIN};
    EACH (Entity, unit, staff->attackers) {
        if (marne_can_attack(unit, hex))
            g_ptr_array_add(assault.units, unit);
    }
    return assault;
}

/* Orders the most promising attack that is left. FALSE if there is none. */
static gboolean
attack_once(Staff *staff)
{
    Hex best = HEX_NONE;
    int most = G_MININT;
    gboolean safe = FALSE;
    EACH (const Entity, contact, board_all(staff->board, ENTITY_CONTACT)) {
        g_auto(Assault) assault = gather(staff, contact->hex);
        Balance balance;
        if (marne_weigh(&assault, NULL, &balance) != NULL)
            continue;
        int margin = balance.attack - balance.defence;
        int worth =
            margin + 2 * balance.modifier + (is_objective(staff->board, contact->hex) ? 10 : 0);
        if (worth > most) {
            most = worth;
            best = contact->hex;
            safe = balance.overrun || margin >= SAFE_MARGIN;
        }
    }
    if (best == HEX_NONE)
        return FALSE;
    gboolean reserves = !safe && entity_get(staff->side, ATTR_POINTS) > 0;
    g_auto(Assault) chosen = gather(staff, best);
    marne_gain(staff->side, -reserves, FALSE);
    EACH (Entity, unit, chosen.units) {
        advice_say(staff->text, unit, "attack %s%s needing 0",
                   hex_name(staff->board->grid, best).text, reserves ? " using reserves" : "");
        g_ptr_array_remove(staff->attackers, unit);
    }
    return TRUE;
}

void
marne_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text)
{
    g_autoptr(Board) board = board_copy(view->board);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) attackers = g_ptr_array_new();
    Staff staff = {board, board_find(board, view->side->id), variant, attackers, text};
    for (guint i = 0; i < units->len; i++) {
        Entity *unit =
            board_find(board, ((const Entity *)units->pdata[(i + variant) % units->len])->id);
        if (unit->kind == ENTITY_UNIT && piece_is_on_map(unit))
            g_ptr_array_add(own, unit);
    }
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        if (staff.side == marne_germans(board) && entity_get(place, ATTR_OBJECTIVE))
            guard(&staff, own, place->hex);
    }
    EACH (Entity, unit, own) {
        if (!marne_is(unit, ARM_HEADQUARTERS))
            move_troops(&staff, unit);
    }
    EACH (Entity, unit, own) {
        if (marne_is(unit, ARM_HEADQUARTERS))
            move_headquarters(&staff, unit);
    }
    while (attack_once(&staff))
        continue;
}
