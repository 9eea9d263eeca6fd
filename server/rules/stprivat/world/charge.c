/* Charges, each of which the umpire may rule on or send to a table. */
#include "engine/path.h"
#include "rules/stprivat/combat.h"
#include "rules/stprivat/world/steps.h"

static int
flight_cost(G_GNUC_UNUSED Hex from, G_GNUC_UNUSED Direction direction, Hex to, gconstpointer data)
{
    const Entity *unit = data;
    return privat_enemy_at(unit, to) != NULL || map_terrain(unit->board->map, to) == TERRAIN_SEA
               ? PATH_BLOCKED
               : HEX_INCHES;
}

/* The free hex within its fall-back that is farthest from the victor; HEX_NONE if it is trapped. */
static Hex
refuge(const PrivatPhase *phase, const Entity *unit, Hex victor)
{
    const Board *board = phase->board;
    g_autoptr(Reach) reach =
        reach_new(board->grid, &unit->hex, 1, phase->tables->fall_back, flight_cost, unit);
    g_autoptr(GArray) area =
        hex_area(board->grid, unit->hex, phase->tables->fall_back / HEX_INCHES);
    Hex best = HEX_NONE;
    int most = 0;
    for (guint i = 0; i < area->len; i++) {
        Hex hex = g_array_index(area, Hex, i);
        if (reach_cost(reach, hex) == PATH_BLOCKED || privat_body_at(board, hex) != NULL)
            continue;
        int safety = privat_inches(board, hex, victor) +
                     MIN(privat_enemy_range(unit, hex), phase->tables->fall_back);
        if (safety > most) {
            most = safety;
            best = hex;
        }
    }
    return best;
}

static void
fall_back(const PrivatPhase *phase, Entity *unit, Hex victor, Hex ruled)
{
    if (!privat_on_table(unit))
        return;
    gboolean open = ruled != HEX_NONE && privat_body_at(phase->board, ruled) == NULL &&
                    map_terrain(phase->board->map, ruled) != TERRAIN_SEA;
    Hex hex = open ? ruled : refuge(phase, unit, victor);
    if (hex == HEX_NONE) {
        privat_hurt(phase->turn, unit, entity_get(unit, UNIT_STANDS));
        return;
    }
    board_move(unit, hex);
    entity_set(unit, UNIT_FORM, privat_is(unit, ARM_ARTILLERY) ? FORM_LIMBERED : FORM_LINE);
    entity_set(unit, UNIT_FACING, (int)privat_bearing(phase->board, hex, victor));
    privat_tell(phase->turn, TOLD_FELL_BACK, unit, privat_unit_args(unit, hex));
    privat_occupy(phase->turn, unit);
}

/* Tells one side how it went, and takes its loss from its units in turn. `shared` is borrowed. */
static void
suffer(Turn *turn, const GPtrArray *units, json_t *shared, gboolean attacking, gboolean won,
       int loss)
{
    int stands = 0;
    EACH (const Entity, unit, units)
        stands += entity_get(unit, UNIT_STANDS);
    json_t *args = privat_with(privat_args(units, HEX_NONE), json_incref(shared));
    privat_tell_all(turn, TOLD_CHARGE, units,
                    privat_with(args, json_pack("{s:b, s:b, s:i}", "attacking", attacking, "won",
                                                won, "lost", MIN(loss, stands))));
    EACH (Entity, unit, units) {
        int share = MIN(loss, entity_get(unit, UNIT_STANDS));
        privat_hurt(turn, unit, share);
        loss -= share;
    }
}

static void
fight(const PrivatPhase *phase, const GPtrArray *attackers, Entity *defender)
{
    Turn *turn = phase->turn;
    Entity *lead = attackers->pdata[0];
    Hex hex = defender->hex, from = lead->hex;
    g_autoptr(GPtrArray) defenders = board_units_under(defender);
    BattleRuling ruled;
    if (!turn_battle(turn, hex, attackers, defenders, &ruled))
        return;
    HexName name = hex_name(phase->board->grid, hex);
    int attack = privat_attack(attackers, defender) +
                 turn_roll(turn, DIE, "charge", "%d/%s/attacker", phase->time, name.text);
    int defence = privat_defence(defender, from) +
                  turn_roll(turn, DIE, "charge", "%d/%s/defender", phase->time, name.text);
    gboolean diced = ruled.verdict == VERDICT_DICE;
    gboolean won = diced ? attack > defence : ruled.verdict == VERDICT_ATTACKER;
    gboolean held = diced ? !won : ruled.verdict == VERDICT_DEFENDER;
    int loss = diced ? MAX(1, ABS(attack - defence) / phase->tables->margin_a_stand) : 1;
    json_auto_t *shared = json_pack("{s:s, s:b, s:i, s:i}", "hex", name.text, "ruled", !diced,
                                    "attack", attack, "defence", defence);
    suffer(turn, attackers, shared, TRUE, won,
           ruled.attacker_loss >= 0 ? ruled.attacker_loss : held * loss);
    suffer(turn, defenders, shared, FALSE, !won,
           ruled.defender_loss >= 0 ? ruled.defender_loss : won * loss);
    if (won)
        fall_back(phase, defender, from, ruled.retreat);
    EACH (Entity, unit, attackers) {
        if (held)
            fall_back(phase, unit, hex, ruled.retreat);
        else if (privat_on_table(unit) && privat_body_at(phase->board, hex) == NULL) {
            board_move(unit, hex);
            privat_occupy(turn, unit);
        }
    }
}

static Entity *
quarry_of(const PrivatPhase *phase, const Entity *unit)
{
    const Order *order = g_hash_table_lookup(phase->duties, unit);
    return privat_on_table(unit) ? privat_quarry(unit, privat_march_for(unit, order).goal) : NULL;
}

void
privat_charges(const PrivatPhase *phase)
{
    while (phase->chargers->len > 0 && phase->turn->question == NULL) {
        Entity *first = g_ptr_array_steal_index(phase->chargers, 0),
               *defender = quarry_of(phase, first);
        if (defender == NULL)
            continue;
        g_autoptr(GPtrArray) attackers = g_ptr_array_new();
        g_ptr_array_add(attackers, first);
        EACH (Entity, unit, phase->chargers) {
            if (quarry_of(phase, unit) == defender)
                g_ptr_array_add(attackers, unit);
        }
        EACH (Entity, unit, attackers)
            g_ptr_array_remove(phase->chargers, unit);
        phase->turn->cause = g_hash_table_lookup(phase->duties, first);
        fight(phase, attackers, defender);
    }
    phase->turn->cause = NULL;
}
