/* One side's fire. All that falls on one target is added up, and has one die. */
#include "rules/stprivat/combat.h"
#include "rules/stprivat/world/steps.h"

enum {
    DIVERSION_TURNS = 3,
    WAGON_RANK = 10000
};

typedef struct {
    Entity *target;
    GPtrArray *firers;
    int fire;
    gboolean off_table;
} Volley;

static void
volley_free(gpointer data)
{
    Volley *volley = data;
    g_ptr_array_unref(volley->firers);
    g_free(volley);
}

void
privat_hurt(Turn *turn, Entity *unit, int stands)
{
    entity_set(unit, UNIT_STANDS, entity_get(unit, UNIT_STANDS) - stands);
    entity_set(unit, UNIT_WEAR, privat_wear(unit));
    if (entity_get(unit, UNIT_STANDS) > 0)
        return;
    privat_tell(turn, TOLD_DESTROYED, unit, privat_unit_args(unit, unit->hex));
    board_set_presence(unit, PRESENCE_GONE);
}

static gboolean
is_exposed(const PrivatPhase *phase, const Entity *target, int inches)
{
    return (phase->time < phase->tables->dusk || inches <= phase->tables->dusk_sight) &&
           (phase->board->setting->fog == FOG_OPEN || inches <= phase->tables->cover_sight ||
            entity_get(target, UNIT_FIRED) || !privat_is_close(phase->board, target->hex));
}

/* A charger, then the ordered target, then the nearest; a wagon last. With no firer, it is for fire
 * from off the table. */
static Volley *
aim(const PrivatPhase *phase, const GPtrArray *volleys, const Entity *firer, Hex from)
{
    Volley *best = NULL;
    int least = G_MAXINT;
    EACH (Volley, volley, volleys) {
        const Entity *target = volley->target;
        int inches = privat_inches(phase->board, from, target->hex), rank = inches;
        if (privat_is(target, ARM_WAGON))
            rank += WAGON_RANK;
        else if (inches == HEX_INCHES && g_ptr_array_find(phase->chargers, target, NULL))
            rank = 0;
        else if (firer != NULL && entity_get(firer, UNIT_TARGET) == target->hex)
            rank = 1;
        if (rank < least && is_exposed(phase, target, inches) &&
            (firer != NULL ? privat_fire(firer, target->hex) > 0
                           : privat_can_see(phase->board, from, target->hex))) {
            least = rank;
            best = volley;
        }
    }
    return best;
}

static void
fire_from_off_table(const PrivatPhase *phase, const GPtrArray *volleys)
{
    const PrivatTables *tables = phase->tables;
    Hex post = entity_get(board_game(phase->board), GAME_POST);
    int diversion = entity_get(privat_prussia(phase->board), SIDE_DIVERSION);
    if (post == HEX_NONE || (diversion > 0 && phase->time >= diversion &&
                             phase->time < privat_later(diversion, DIVERSION_TURNS)))
        return;
    Volley *volley = aim(phase, volleys, NULL, post);
    if (volley == NULL)
        return;
    int inches = privat_inches(phase->board, post, volley->target->hex), fire = 0;
    if (inches <= tables->rifle_range)
        fire += POINT * (turn_roll(phase->turn, DIE, "off-table-rifles", "%d", phase->time) +
                         tables->rifle_bonus);
    if (turn_roll(phase->turn, DIE, "off-table-battery", "%d", phase->time) >=
        tables->battery_needs)
        fire += privat_gun_fire(tables, tables->french_guns, inches + tables->added_range);
    volley->fire += privat_fire_effect(fire, post, volley->target);
    volley->off_table = fire > 0;
}

static void
resolve(const PrivatPhase *phase, const Entity *side, const Volley *volley)
{
    Turn *turn = phase->turn;
    Entity *target = volley->target;
    int roll = turn_roll(turn, DIE, "fire", "%d/%s", phase->time,
                         hex_name(phase->board->grid, target->hex).text);
    int stands = entity_get(target, UNIT_STANDS),
        lost = MIN(stands, volley->fire * roll / (POINT * phase->tables->divisor));
    Event *told = turn_tell(turn, TOLD_FIRED, side,
                            json_pack("{s:o, s:i, s:i, s:i, s:b}", "to",
                                      hex_to_json(phase->board->grid, target->hex), "points",
                                      volley->fire / POINT, "roll", roll, "lost", lost, "off_table",
                                      volley->off_table));
    g_autoptr(GPtrArray) emptied = g_ptr_array_new();
    EACH (Entity, firer, volley->firers) {
        event_about(told, firer->id);
        entity_set(firer, UNIT_FIRED, TRUE);
        if (roll == 1 && privat_is(firer, ARM_ARTILLERY) && !entity_get(firer, UNIT_EMPTY)) {
            entity_set(firer, UNIT_EMPTY, TRUE);
            g_ptr_array_add(emptied, firer);
        }
    }
    privat_tell_all(turn, TOLD_EMPTY, emptied, privat_args(emptied, HEX_NONE));
    if (lost == 0)
        return;
    privat_tell(turn, TOLD_HIT, target,
                privat_with(privat_unit_args(target, target->hex),
                            json_pack("{s:i, s:i}", "lost", lost, "stands", stands - lost)));
    privat_hurt(turn, target, lost);
}

void
privat_volley(const PrivatPhase *phase, const Entity *side)
{
    g_autoptr(GPtrArray) volleys = g_ptr_array_new_with_free_func(volley_free);
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (unit->owner == side || !privat_on_table(unit) || privat_is(unit, ARM_LEADER))
            continue;
        Volley volley = {.target = unit, .firers = g_ptr_array_new()};
        g_ptr_array_add(volleys, g_memdup2(&volley, sizeof volley));
    }
    g_autoptr(GPtrArray) units = board_units_under(side);
    EACH (Entity, unit, units) {
        Volley *volley = privat_on_table(unit) ? aim(phase, volleys, unit, unit->hex) : NULL;
        if (volley == NULL)
            continue;
        volley->fire +=
            privat_fire_effect(privat_fire(unit, volley->target->hex), unit->hex, volley->target);
        g_ptr_array_add(volley->firers, unit);
    }
    if (privat_is_french(side))
        fire_from_off_table(phase, volleys);
    EACH (const Volley, volley, volleys) {
        if (volley->fire > 0)
            resolve(phase, side, volley);
    }
}
