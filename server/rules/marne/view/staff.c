/* Where the staff sends its troops. The Allies make for the objectives, and the Germans guard them,
 * try to take back those that they lose, and otherwise follow the day's solitaire plan. */
#include "rules/marne/view/view_rules.h"

#include "rules/marne/combat.h"
#include "rules/marne/solitaire.h"
#include "rules/marne/view/errands.h"

enum {
    COVER_RANGE = 3,

    RAID_RANGE = 4, /* from which the enemy could ride down a lone headquarters */
};

/* The nearest objective that the side does not stand on. */
static Hex
open_objective(const MarneStaff *staff, const Entity *unit)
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
from_objective(const MarneStaff *staff, Hex hex)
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
good_ground(const MarneStaff *staff, const Entity *unit)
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
        int worth = marne_is_objective(board, hex) ? 40
                    : cover                        ? 20
                    : marne_by_river(board, hex)   ? 15
                                                   : 0;
        worth -= 3 * hex_distance(board->grid, unit->hex, hex) + 12 * from_objective(staff, hex);
        if (worth > most) {
            most = worth;
            best = hex;
        }
    }
    return best;
}

/* Where a German unit attacks: as the day's plan has it, until the Allies lack only one objective;
 * and otherwise at the nearest objective, if they have taken it. HEX_NONE if it is to hold. */
static Hex
german_goal(const MarneStaff *staff, const Entity *unit)
{
    Hex nearest = HEX_NONE;
    int left = 0;
    EACH (const Entity, place, board_all(staff->board, ENTITY_PLACE)) {
        if (!entity_get(place, ATTR_OBJECTIVE))
            continue;
        left += !enemy_in(staff->board, staff->side, place->hex);
        nearest = hex_nearer(staff->board->grid, unit->hex, nearest, place->hex);
    }
    Hex planned = marne_plan_goal(unit, (SolitairePlan)entity_get(staff->side, ATTR_PLAN));
    if (planned != HEX_NONE && (left > 1 || nearest == HEX_NONE))
        return planned;
    return enemy_in(staff->board, staff->side, nearest) ? nearest : HEX_NONE;
}

static void
move_troops(MarneStaff *staff, Entity *unit)
{
    gboolean allied = staff->side == marne_allies(staff->board);
    Hex goal = allied ? open_objective(staff, unit) : german_goal(staff, unit);
    if (entity_get(unit, ATTR_GARRISON) || marne_is_objective(staff->board, unit->hex)) {
        errand_send(staff, unit, unit->hex);
        return;
    }
    if (goal != HEX_NONE)
        errand_press(staff, unit, goal);
    else
        errand_send(staff, unit, errand_end(unit, good_ground(staff, unit)));
    /* Of those that hold ground, only the ones near an objective strike out from it. */
    if (goal != HEX_NONE || from_objective(staff, unit->hex) <= 2)
        g_ptr_array_add(staff->attackers, unit);
}

/* The unit of that arm that gets nearest the hex this turn, and of those by the fewest steps. */
static Entity *
nearest_of(const GPtrArray *units, int arm, Hex hex)
{
    Entity *best = NULL;
    int least = G_MAXINT;
    EACH (Entity, unit, units) {
        if (!marne_is(unit, arm) ||
            (unit->hex != hex && marne_is_objective(unit->board, unit->hex)))
            continue;
        const Grid *grid = unit->board->grid;
        g_autoptr(GArray) path = errand_way(unit, hex);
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
relieve(MarneStaff *staff, GPtrArray *idle, Entity *cavalry, const Entity *infantry)
{
    Hex post = cavalry->hex;
    board_move(cavalry, HEX_NONE);
    gboolean arrives = errand_end(infantry, post) == post;
    board_move(cavalry, post);
    if (arrives) {
        errand_send(staff, cavalry,
                    errand_end(cavalry, hex_at(hex_column(post), MAX(1, hex_row(post) - 1))));
        g_ptr_array_remove(idle, cavalry);
    }
}

/* A second corps joins the guard of an objective that the enemy is near. */
static void
reinforce(MarneStaff *staff, GPtrArray *idle, Hex post)
{
    EACH (Entity, unit, errand_is_threatened(staff, post) ? idle : NULL) {
        if (marne_is(unit, ARM_INFANTRY) && !marne_is_objective(staff->board, unit->hex) &&
            errand_stack(staff, unit, post)) {
            g_ptr_array_remove(idle, unit);
            return;
        }
    }
}

/* Takes from `idle` the infantry that is to hold an objective, and cavalry to hold it till then. */
static void
guard(MarneStaff *staff, GPtrArray *idle, Hex post)
{
    Entity *infantry = nearest_of(idle, ARM_INFANTRY, post);
    Entity *cavalry = nearest_of(idle, ARM_CAVALRY, post);
    if (infantry != NULL && cavalry != NULL && cavalry->hex == post &&
        !marne_has_room(infantry, post, FALSE))
        relieve(staff, idle, cavalry, infantry);
    if (infantry != NULL) {
        errand_press(staff, infantry, post);
        g_ptr_array_remove(idle, infantry);
        if (infantry->hex == post) {
            staff_say(staff->text, infantry, "defend using reserves");
            reinforce(staff, idle, post);
            errand_demolish(staff, infantry);
            return;
        }
        g_ptr_array_add(staff->attackers, infantry);
    }
    if (cavalry != NULL && !enemy_in(staff->board, staff->side, post) &&
        g_ptr_array_remove(idle, cavalry)) {
        errand_send(staff, cavalry, errand_end(cavalry, post));
        staff_say(staff->text, cavalry, "screen");
    }
}

/* How well a headquarters would stand in a hex: near its infantry, and out of harm's way. */
static int
post_worth(const MarneStaff *staff, const Entity *headquarters, Hex hex)
{
    const Board *board = staff->board;
    int worth = marne_in_zone(board, hex, staff->side) ? -15 : 0;
    if (!marne_holds(board, hex, staff->side) &&
        pieces_distance(board_all(board, ENTITY_CONTACT), hex) <= RAID_RANGE)
        worth -= 60;
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (piece_is_on_map(unit) && marne_is(unit, ARM_INFANTRY) &&
            unit->parent == headquarters->parent && !entity_get(unit, ATTR_GARRISON))
            worth += (marne_is_objective(board, unit->hex) ? 60 : 20) *
                         marne_reaches(headquarters, hex, unit->hex) -
                     hex_distance(board->grid, hex, unit->hex);
    }
    return worth;
}

static void
move_headquarters(MarneStaff *staff, Entity *headquarters)
{
    Hex best = headquarters->hex;
    int most = post_worth(staff, headquarters, best);
    g_autoptr(GArray) area = hex_area(staff->board->grid, best, marne_allowance(headquarters));
    for (guint i = 0; i < area->len; i++) {
        Hex hex = hexes_at(area, i);
        int worth = post_worth(staff, headquarters, hex);
        if (worth > most && errand_end(headquarters, hex) == hex) {
            most = worth;
            best = hex;
        }
    }
    errand_send(staff, headquarters, best);
}

void
marne_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text)
{
    g_autoptr(Board) board = board_copy(view->board);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) attackers = g_ptr_array_new();
    MarneStaff staff = {board, board_find(board, view->side->id), variant, attackers, text};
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
    errand_attack(&staff);
}
