/* A side's moves: by its orders as they came, and then what its units do unasked. */
#include "rules/stprivat/world/steps.h"

enum {
    NEAR_ENOUGH = 6
}; /* inches from its goal, for a unit that can get no nearer */

static void
displace(Turn *turn, Entity *leader)
{
    const Entity *best = NULL;
    EACH (const Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (unit->owner == leader->owner && privat_on_table(unit) && !privat_is(unit, ARM_LEADER) &&
            (best == NULL || privat_inches(turn->board, leader->hex, unit->hex) <
                                 privat_inches(turn->board, leader->hex, best->hex)))
            best = unit;
    }
    if (best == NULL) {
        privat_hurt(turn, leader, entity_get(leader, UNIT_STANDS));
        return;
    }
    board_move(leader, best->hex);
    privat_tell(turn, TOLD_FELL_BACK, leader, privat_unit_args(leader, leader->hex));
}

void
privat_occupy(Turn *turn, const Entity *unit)
{
    EACH (Entity, other, board_all(turn->board, ENTITY_UNIT)) {
        if (other->hex == unit->hex && other->owner != unit->owner && privat_on_table(other) &&
            privat_is(other, ARM_LEADER))
            displace(turn, other);
    }
    Entity *place = board_place_at(turn->board, unit->hex);
    if (place == NULL || place->owner == unit->owner || !privat_is_troops(unit))
        return;
    json_auto_t *args = json_pack("{s:o}", "hex", hex_to_json(turn->board->grid, unit->hex));
    if (place->owner != NULL)
        turn_tell(turn, TOLD_LOST, place->owner, json_copy(args));
    place->owner = unit->owner;
    privat_tell(turn, TOLD_TOOK, unit, json_copy(args));
}

void
privat_dig(Entity *unit, const char *which)
{
    g_autofree char *id = g_strdup_printf("%s-%s-trench", unit->id, which);
    Entity *trench = board_find(unit->board, id);
    if (trench == NULL)
        trench = board_add(unit->board, ENTITY_MARKER, id, "Entrenchment", unit->owner);
    entity_set(trench, UNIT_FACING, entity_get(unit, UNIT_FACING));
    board_move(trench, unit->hex);
}

static void
entrench(const PrivatPhase *phase, Entity *unit)
{
    if (!entity_get(unit, UNIT_TRENCH) || !privat_on_table(unit))
        return;
    if (map_terrain(phase->board->map, unit->hex) != TERRAIN_HILLS ||
        privat_inches(phase->board, unit->hex, entity_get(unit, UNIT_HOME)) >
            phase->tables->trench_range) {
        privat_tell(phase->turn, TOLD_LAPSED, unit,
                    privat_with(privat_unit_args(unit, HEX_NONE),
                                json_pack("{s:s}", "why",
                                          "an entrenchment must be on a hill near its first")));
        return;
    }
    privat_dig(unit, "second");
    entity_set(unit, UNIT_TRENCH, FALSE);
    privat_tell(phase->turn, TOLD_ENTRENCHED, unit, privat_unit_args(unit, unit->hex));
}

static void
obey(const PrivatPhase *phase, const Order *order, Entity *unit)
{
    Hex to = order_hex(order, phase->board->grid, "to");
    if (privat_says(order, DO_FIRE))
        entity_set(unit, UNIT_TARGET, to);
    else if (privat_says(order, DO_FALL_BACK))
        entity_set(unit, UNIT_REFUGE, to);
    else if (privat_says(order, DO_FACE))
        entity_set(unit, UNIT_FACING, (int)privat_bearing(phase->board, unit->hex, to));
    else if (privat_says(order, DO_LIE) && privat_is(unit, ARM_INFANTRY))
        entity_set(unit, UNIT_FORM, FORM_LYING);
    else if (privat_says(order, DO_FORM) && privat_is_troops(unit))
        entity_set(unit, UNIT_FORM,
                   g_str_equal(order_text(order, "how"), "column") ? FORM_COLUMN : FORM_LINE);
    else if (privat_says(order, DO_ENTRENCH))
        entrench(phase, unit);
    else if (privat_says(order, DO_ENTER) && unit->presence == PRESENCE_WAITING &&
             privat_in_squares(entity_text(unit, UNIT_ENTRY), to))
        board_move(unit, to);
}

void
privat_posture(const PrivatPhase *phase, const Entity *side, int verb)
{
    EACH (const Order, order, phase->turn->orders) {
        if (!privat_says(order, verb) || !g_str_equal(order->side, side->id))
            continue;
        g_autoptr(GPtrArray) units = privat_addressed(phase->board, order);
        EACH (Entity, unit, units)
            obey(phase, order, unit);
    }
}

static gboolean
is_willing(const PrivatPhase *phase, const Entity *unit)
{
    if (phase->tables->tabletop || privat_needs(unit) <= 1 ||
        turn_roll(phase->turn, DIE, "manoeuvre", "%s", unit->id) >= privat_needs(unit))
        return TRUE;
    privat_tell(phase->turn, TOLD_HESITATED, unit, privat_unit_args(unit, HEX_NONE));
    return FALSE;
}

/* FALSE if it failed its roll. */
static gboolean
advance(const PrivatPhase *phase, Entity *unit, March march)
{
    g_autoptr(GArray) path = privat_route(unit, march);
    if (path->len < 2 && !(march.charging && privat_quarry(unit, march.goal) != NULL))
        return TRUE;
    if (!is_willing(phase, unit))
        return FALSE;
    if (path->len < 2)
        return TRUE;
    privat_walk(unit, path);
    privat_tell(phase->turn, TOLD_MOVED, unit,
                privat_with(privat_unit_args(unit, unit->hex),
                            json_pack("{s:o}", "path", hexes_to_json(phase->board->grid, path))));
    privat_occupy(phase->turn, unit);
    return TRUE;
}

static void
leave(const PrivatPhase *phase, Entity *unit)
{
    privat_tell(phase->turn, TOLD_LEFT, unit, privat_unit_args(unit, HEX_NONE));
    board_set_presence(unit, PRESENCE_WAITING);
    board_move(unit, hex_at(MIN(2 * SQUARE_HEXES, phase->board->grid->columns), 1));
    entity_set_text(unit, UNIT_ENTRY, "B1-C1");
    entity_set(unit, UNIT_ARRIVES, phase->tables->party_returns);
    entity_set(unit, UNIT_FORM, privat_is_troops(unit) ? FORM_COLUMN : entity_get(unit, UNIT_FORM));
}

/* TRUE once the unit has done what the order asks. */
static gboolean
follow(const PrivatPhase *phase, Entity *unit, const Order *order)
{
    gboolean leaving = privat_says(order, DO_EXIT);
    if (privat_says(order, DO_HOLD) || (leaving && (entity_get(unit, UNIT_GROUP) != GROUP_PARTY ||
                                                    phase->time >= phase->tables->party_returns)))
        return TRUE;
    March march = privat_march_for(unit, order);
    Hex from = unit->hex;
    const Entity *holder = privat_body_at(phase->board, march.goal);
    if (march.charging && holder != NULL && holder->owner == unit->owner &&
        privat_inches(phase->board, from, march.goal) <= NEAR_ENOUGH)
        return TRUE;
    if (order_number(order, "time", 0) > phase->time || !advance(phase, unit, march))
        return FALSE;
    if (leaving && hex_column(unit->hex) == 1) {
        leave(phase, unit);
        return TRUE;
    }
    if (march.charging && privat_quarry(unit, march.goal) != NULL) {
        g_ptr_array_add(phase->chargers, unit);
        return FALSE;
    }
    int left = privat_inches(phase->board, unit->hex, march.goal);
    return left <= march.halt ||
           (!march.charging && !leaving && unit->hex == from && left <= march.halt + NEAR_ENOUGH);
}

static gboolean
is_short_of_shot(const Entity *battery)
{
    EACH (const Entity, unit, board_all(battery->board, ENTITY_UNIT)) {
        if (entity_get(unit, UNIT_GROUP) == GROUP_RESERVE_4 && unit->presence != PRESENCE_WAITING)
            return FALSE;
    }
    return entity_get(battery, UNIT_NEEDS_WAGON);
}

static Entity *
nearest_wagon(const Entity *battery)
{
    Entity *best = NULL;
    EACH (Entity, unit, board_all(battery->board, ENTITY_UNIT)) {
        if (unit->owner == battery->owner && privat_is(unit, ARM_WAGON) && privat_on_table(unit) &&
            (best == NULL || privat_inches(unit->board, battery->hex, unit->hex) <
                                 privat_inches(unit->board, battery->hex, best->hex)))
            best = unit;
    }
    return best;
}

/* FALSE if there is no ammunition to be had. */
static gboolean
resupply(const PrivatPhase *phase, Entity *battery)
{
    gboolean short_of_shot = is_short_of_shot(battery);
    if (short_of_shot) {
        Entity *wagon = nearest_wagon(battery);
        if (wagon == NULL)
            return FALSE;
        if (entity_get(battery, UNIT_GUN_POST) == HEX_NONE)
            entity_set(battery, UNIT_GUN_POST, battery->hex);
        advance(phase, battery, (March){.goal = wagon->hex, .halt = HEX_INCHES});
        if (privat_inches(phase->board, battery->hex, wagon->hex) > HEX_INCHES)
            return TRUE;
        board_set_presence(wagon, PRESENCE_GONE);
    }
    entity_set(battery, UNIT_FORM, FORM_LIMBERED);
    entity_set(battery, UNIT_EMPTY, FALSE);
    privat_tell(phase->turn, TOLD_REFILLED, battery,
                privat_with(privat_unit_args(battery, HEX_NONE),
                            json_pack("{s:b}", "wagon", short_of_shot)));
    return TRUE;
}

/* Moves towards the hex in that attribute, and forgets it on getting as near as it can. */
static void
make_for(const PrivatPhase *phase, Entity *unit, int attribute)
{
    Hex from = unit->hex, goal = entity_get(unit, attribute);
    if (advance(phase, unit, (March){.goal = goal}) && (unit->hex == from || unit->hex == goal))
        entity_set(unit, attribute, HEX_NONE);
}

/* TRUE if the unit spends the phase on its own needs. */
static gboolean
fend(const PrivatPhase *phase, Entity *unit)
{
    if (entity_get(unit, UNIT_EMPTY) && resupply(phase, unit))
        return TRUE;
    if (entity_get(unit, UNIT_REFUGE) != HEX_NONE && privat_wear(unit) != WEAR_FRESH) {
        g_hash_table_remove(phase->duties, unit);
        make_for(phase, unit, UNIT_REFUGE);
        return TRUE;
    }
    if (g_hash_table_contains(phase->duties, unit))
        entity_set(unit, UNIT_GUN_POST, HEX_NONE);
    if (entity_get(unit, UNIT_GUN_POST) != HEX_NONE)
        make_for(phase, unit, UNIT_GUN_POST);
    return FALSE;
}

void
privat_manoeuvre(const PrivatPhase *phase)
{
    privat_posture(phase, phase->side, DO_FIRE);
    privat_posture(phase, phase->side, DO_FALL_BACK);
    privat_posture(phase, phase->side, DO_FORM);
    g_autoptr(GPtrArray) units = board_units_under(phase->side);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    EACH (Entity, unit, units) {
        if (entity_get(unit, UNIT_FORM) == FORM_LIMBERED)
            entity_set(unit, UNIT_FORM, FORM_LINE);
        if (privat_on_table(unit) && !fend(phase, unit))
            g_ptr_array_add(ready, unit);
    }
    EACH (const Order, order, phase->turn->orders) {
        phase->turn->cause = order;
        EACH (Entity, unit, ready) {
            if (privat_on_table(unit) && g_hash_table_lookup(phase->duties, unit) == order &&
                follow(phase, unit, order))
                g_hash_table_remove(phase->duties, unit);
        }
    }
    phase->turn->cause = NULL;
    privat_posture(phase, phase->side, DO_FACE);
    privat_posture(phase, phase->side, DO_LIE);
    privat_posture(phase, phase->side, DO_ENTRENCH);
}
