#include "rules/normandy/world/battle.h"

#include "rules/normandy/world/fight.h"
#include "rules/normandy/world/retreat.h"
#include "rules/normandy/world/sight.h"

void
battle_free(Battle *battle)
{
    g_ptr_array_unref(battle->attackers);
    g_free(battle);
}

static Battle *
find_battle(const Day *day, const Entity *side, Hex hex)
{
    EACH (Battle, battle, day->battles) {
        if (battle->side == side && battle->hex == hex)
            return battle;
    }
    return NULL;
}

/* Those that have since been destroyed, or driven off, are out of it. */
GPtrArray *
battle_attackers(Day *day, const Entity *side, Hex hex)
{
    const Battle *battle = find_battle(day, side, hex);
    GPtrArray *attackers = g_ptr_array_new();
    EACH (Entity, piece, battle != NULL ? battle->attackers : NULL) {
        if (piece->presence == PRESENCE_ACTIVE && day_unit(day, piece)->attacking == hex)
            g_ptr_array_add(attackers, piece);
    }
    return attackers;
}

static void
enlist(Day *day, const GPtrArray *pieces, Hex hex)
{
    Entity *side = pieces_side(pieces);
    Battle *battle = find_battle(day, side, hex);
    if (battle == NULL) {
        battle = g_new(Battle, 1);
        *battle = (Battle){hex, side, g_ptr_array_new(), day->turn->cause};
        g_ptr_array_add(day->battles, battle);
    }
    EACH (Entity, piece, pieces) {
        g_ptr_array_add(battle->attackers, piece);
        day_unit(day, piece)->attacking = hex;
    }
}

static void
walk_in(Day *day, const GPtrArray *attackers, Hex hex)
{
    emit_all(day->turn, EV_ENEMY_GAVE_WAY, attackers, hex, NULL);
    combat_advance(day, attackers, hex);
}

/* Entering the hex costs its step, and a fight for it one hex more. */
static void
charge(Day *day, const GPtrArray *pieces, Hex hex, gboolean fought)
{
    Pace pace = pace_of(pieces);
    EACH (const Entity, piece, pieces) {
        UnitTurnState *state = day_unit(day, piece);
        int step = DAY_LENGTH;
        if (piece->hex != HEX_NONE)
            step = route_step(day_truth(day, piece->owner), &pace, piece->hex,
                              hex_direction(day->board->grid, piece->hex, hex));
        state->spent = MIN(state->spent + step + (fought ? pace.hex[ROAD_GOOD] : 0), DAY_LENGTH);
    }
}

static int
true_odds(const Day *day, const GPtrArray *attackers, Hex hex)
{
    g_autoptr(GPtrArray) held_back = day_held_back(day, side_enemy(pieces_side(attackers)), hex);
    return odds_with_reserves(attackers, hex, held_back);
}

gboolean
battle_join(Day *day, const GPtrArray *pieces, Hex hex)
{
    const NormandyTables *tables = tables_of(day->board);
    const Entity *side = pieces_side(pieces);
    const Entity *enemy = side_enemy(side);
    g_autoptr(GPtrArray) all = battle_attackers(day, side, hex);
    g_ptr_array_extend(all, (GPtrArray *)pieces, NULL, NULL);
    if (true_odds(day, all, hex) < tables->battle.repulse_below) {
        combat_fight(day, hex, pieces, FIGHT_REPULSE);
        return FALSE;
    }
    g_autoptr(GPtrArray) attacked = pieces_at(day->board, enemy, hex);
    turn_attacked(day->turn, attacked);
    retreat_by_stance(day, enemy, hex, true_odds(day, all, hex));
    g_autoptr(GPtrArray) defenders = pieces_at(day->board, enemy, hex);
    gboolean stands = pieces_brigades(defenders) > 0;
    EACH (const Entity, piece, defenders)
        day_unit(day, piece)->pinned = stands;
    if (stands && true_odds(day, all, hex) < tables->battle.overrun_from) {
        enlist(day, pieces, hex);
        return FALSE;
    }
    charge(day, pieces, hex, stands);
    g_ptr_array_remove(day->battles, find_battle(day, side, hex));
    if (stands)
        combat_fight(day, hex, all, FIGHT_OVERRUN);
    else
        walk_in(day, all, hex);
    return day->turn->question == NULL && !ground_is(day_truth(day, side), hex, MARK_ENEMY);
}

void
battles_fight(Day *day)
{
    while (day->battles->len > 0 && day->turn->question == NULL) {
        const Battle *battle = day->battles->pdata[0];
        Hex hex = battle->hex;
        day->turn->cause = battle->cause;
        g_autoptr(GPtrArray) attackers = battle_attackers(day, battle->side, hex);
        g_autoptr(GPtrArray) absent = g_ptr_array_new();
        EACH (Entity, piece, battle->attackers) {
            if (piece_is_on_map(piece) &&
                (!pieces_have(attackers, piece) || pieces_brigades(attackers) == 0))
                g_ptr_array_add(absent, piece);
        }
        emit_all(day->turn, EV_CALLED_OFF, absent, hex, NULL);
        if (pieces_brigades(attackers) > 0 &&
            ground_is(day_truth(day, battle->side), hex, MARK_ENEMY))
            combat_fight(day, hex, attackers, FIGHT_PITCHED);
        else if (pieces_brigades(attackers) > 0)
            walk_in(day, attackers, hex);
        g_ptr_array_remove_index(day->battles, 0);
    }
    day->turn->cause = NULL;
}
