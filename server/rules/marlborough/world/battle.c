#include "engine/value.h"
#include "rules/marlborough/world/steps.h"

void
marl_tell(Turn *turn, int event, const Entity *unit, Hex hex, json_t *more)
{
    json_t *args = marl_args(unit, hex);
    if (more != NULL)
        json_object_update_new(args, more);
    event_about(turn_tell(turn, event, unit->owner, args), unit->id);
}

void
marl_lapse(Turn *turn, const Entity *unit, const char *why)
{
    event_about(turn_tell(turn, ML_TELL_LAPSED, unit->owner,
                          json_pack("{s:s, s:s}", "unit", unit->name, "why", why)),
                unit->id);
}

int
marl_two_dice(Turn *turn, const char *purpose, const Entity *unit)
{
    int first = turn_roll(turn, 6, purpose, "%s/1", unit->id);
    return first + turn_roll(turn, 6, purpose, "%s/2", unit->id);
}

void
marl_destroy(Turn *turn, Entity *unit)
{
    marl_tell(turn, ML_TELL_DESTROYED, unit, unit->hex, NULL);
    board_set_presence(unit, PRESENCE_GONE);
}

int
marl_lose(Turn *turn, const GPtrArray *force, int sp)
{
    int strength = marl_strength(force);
    int lost = MIN(sp, strength);
    int left = lost;
    EACH (Entity, unit, force) {
        if (!marl_in_play(unit) || marl_is_train(unit) || left == 0)
            continue;
        int own = entity_get(unit, ML_SP);
        int share = (2 * left * own + strength) / (2 * strength);
        strength -= own;
        left -= share;
        marl_add(unit, ML_SP, -share);
        marl_add(unit->owner, ML_LOST, share);
        if (share == own)
            marl_destroy(turn, unit);
    }
    return lost;
}

void
marl_take_place(Turn *turn, Entity *place, Entity *side, gboolean honours)
{
    place->owner = side;
    entity_set(place, ML_SIEGE, 0);
    entity_set(place, ML_GARRISON, 0);
    entity_set(place, ML_MAGAZINE, MARL_NO_MAGAZINE);
    entity_set(place, ML_STORES, 0);
    turn_tell(turn, ML_TELL_FELL, NULL,
              json_pack("{s:o, s:s, s:b}", "hex", hex_to_json(turn->board->grid, place->hex),
                        "side", side->name, "honours", honours));
}

void
marl_enter(Turn *turn, const GPtrArray *force, Hex hex)
{
    Entity *side = ((Entity *)force->pdata[0])->owner;
    g_autoptr(GPtrArray) trains = marl_stack(marl_enemy(side), hex);
    EACH (Entity, train, trains)
        marl_destroy(turn, train);
    EACH (Entity, unit, force) {
        if (marl_in_play(unit))
            board_move(unit, hex);
    }
    Entity *place = board_place_at(turn->board, hex);
    if (place != NULL && place->owner != side && marl_strength(force) > 0 &&
        marl_fortress(marl_enemy(side), hex) == NULL)
        marl_take_place(turn, place, side, FALSE);
}

static const Entity *
survivor(const GPtrArray *force)
{
    EACH (const Entity, unit, force) {
        if (marl_in_play(unit))
            return unit;
    }
    return NULL;
}

static void
retire_to(Turn *turn, const GPtrArray *force, Hex hex)
{
    marl_enter(turn, force, hex);
    EACH (const Entity, unit, force) {
        if (marl_in_play(unit) && marl_chief(unit) == NULL)
            marl_tell(turn, ML_TELL_WITHDREW, unit, hex, NULL);
    }
}

int
marl_fall_back(Turn *turn, const GPtrArray *force, int mp)
{
    const Entity *unit = survivor(force);
    g_autoptr(GArray) way = unit != NULL ? marl_way_back(unit->owner, unit->hex) : NULL;
    if (way == NULL)
        return -1;
    int spent = 0;
    guint steps = marl_steps_within(unit->owner, way, mp, &spent);
    retire_to(turn, force, g_array_index(way, Hex, MAX(steps, 1)));
    return steps > 0 ? spent : mp;
}

static void
rout(MarlPlay *play, const GPtrArray *force, Entity *victor, Hex field, Hex refuge)
{
    Turn *turn = play->turn;
    const MarlTables *tables = marl_tables(turn->board);
    if (force->len == 0)
        return;
    marl_add(victor, ML_POINTS, tables->rout_points);
    int die = turn_roll(turn, 6, "pursuit", "%s", ((Entity *)force->pdata[0])->id);
    int taken =
        marl_lose(turn, force, marl_round(marl_strength(force) * die * tables->pursuit_percent));
    EACH (Entity, unit, force) {
        g_ptr_array_add(play->beaten, unit);
        if (marl_in_play(unit) && marl_is_train(unit))
            marl_destroy(turn, unit);
        entity_set(unit, ML_DEMORALISED, TRUE);
    }
    marl_tell(turn, ML_TELL_ROUTED, force->pdata[0], field, json_pack("{s:i}", "sp", taken));
    if (refuge != HEX_NONE && refuge != field &&
        map_terrain(turn->board->map, refuge) != TERRAIN_SEA &&
        !marl_is_barred(marl_enemy(victor), refuge))
        retire_to(turn, force, refuge);
    else if (marl_fall_back(turn, force, tables->rout_mp) < 0)
        taken += marl_lose(turn, force, marl_strength(force));
    marl_add(victor, ML_PRISONERS, taken);
}

static void
risk_leaders(Turn *turn, const GPtrArray *force, gboolean routed)
{
    static const char *const fates[] = {"killed", "captured", "relieved", "relieved"};
    EACH (Entity, unit, force) {
        const char *leader = entity_text(unit, ML_LEADER);
        if (leader == NULL || !marl_in_play(unit))
            continue;
        int roll = marl_two_dice(turn, "leader", unit);
        if (roll > (routed ? 5 : 2))
            continue;
        event_about(turn_tell(turn, ML_TELL_LEADER_LOST, unit->owner,
                              json_pack("{s:s, s:s, s:s}", "unit", unit->name, "leader", leader,
                                        "fate", fates[roll - 2])),
                    unit->id);
        entity_set_text(unit, ML_LEADER, NULL);
        entity_set(unit, ML_VALUE, MARL_LEADERLESS_VALUE);
        entity_set(unit, ML_SKILL, MARL_LEADERLESS_SKILL);
    }
}

static void
obey(const MarlTables *tables, const MarlBattle *battle, const BattleRuling *ruled,
     MarlResult *result)
{
    if (ruled->attacker_loss >= 0)
        result->harm[0] = 100 * MIN(ruled->attacker_loss, battle->sp[0]);
    if (ruled->defender_loss >= 0)
        result->harm[1] = 100 * MIN(ruled->defender_loss, battle->sp[1]);
    const int routed[] = {[VERDICT_DICE] = marl_routed(tables, battle, result->harm),
                          [VERDICT_ATTACKER] = 1,
                          [VERDICT_DRAW] = -1,
                          [VERDICT_DEFENDER] = 0};
    result->routed = routed[ruled->verdict];
}

/* A battle takes the name of the nearest place. */
static const char *
field_name(const Board *board, Hex hex)
{
    const Entity *nearest = NULL;
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        if (nearest == NULL || hex_distance(board->grid, hex, place->hex) <
                                   hex_distance(board->grid, hex, nearest->hex))
            nearest = place;
    }
    return nearest != NULL ? nearest->name : "the open field";
}

static MarlResult
resolve(MarlPlay *play, const GPtrArray *force, Hex hex, const BattleRuling *ruled)
{
    Turn *turn = play->turn;
    const MarlTables *tables = marl_tables(turn->board);
    const Entity *unit = force->pdata[0];
    const Entity *sides[] = {unit->owner, marl_enemy(unit->owner)};
    MarlBattle battle = marl_battle(force, unit->hex, hex);
    HexName name = hex_name(turn->board->grid, hex);
    int dice[2];
    for (int i = 0; i < 2; i++) {
        dice[i] = turn_roll(turn, 6, i == 0 ? "attack" : "defence", "%s/%s", name.text, unit->id);
        if (tables->solitaire && !entity_get(sides[i], ML_CROWN))
            battle.modifier[i] -= turn_roll(turn, 6, "penalty", "%s/%s", name.text, unit->id) <= 2;
    }
    MarlResult result = marl_result(tables, &battle, dice[0], dice[1]);
    obey(tables, &battle, ruled, &result);
    json_auto_t *args = marl_battle_args(turn->board, &battle, hex);
    json_object_update_new(
        args, json_pack("{s:s, s:s, s:i, s:i, s:i, s:i, s:b, s:b, s:b}", "field",
                        field_name(turn->board, hex), "attacker", sides[0]->name, "attack_die",
                        dice[0], "defence_die", dice[1], "attacker_loss",
                        MIN(marl_round(result.harm[0]), battle.sp[0]), "defender_loss",
                        MIN(marl_round(result.harm[1]), battle.sp[1]), "attacker_routs",
                        result.routed == 0, "defender_routs", result.routed == 1, "ruled",
                        ruled->verdict != VERDICT_DICE || ruled->attacker_loss >= 0 ||
                            ruled->defender_loss >= 0));
    for (int i = 0; i < 2; i++) {
        Event *event = turn_tell(turn, ML_TELL_BATTLE, sides[i], json_copy(args));
        g_autoptr(GPtrArray) present = marl_stack(sides[i], i == 0 ? unit->hex : hex);
        EACH (const Entity, own, present)
            event_about(event, own->id);
    }
    return result;
}

gboolean
marl_fight(MarlPlay *play, const GPtrArray *force, Hex hex)
{
    Turn *turn = play->turn;
    Entity *side = ((Entity *)force->pdata[0])->owner;
    Entity *enemy = marl_enemy(side);
    g_autoptr(GPtrArray) defenders = marl_stack(enemy, hex);
    BattleRuling ruled;
    if (!turn_battle(turn, hex, force, defenders, &ruled))
        return FALSE;
    MarlResult result = resolve(play, force, hex, &ruled);
    marl_lose(turn, force, marl_round(result.harm[0]));
    int lost = marl_lose(turn, defenders, marl_round(result.harm[1]));
    risk_leaders(turn, force, result.routed == 0);
    risk_leaders(turn, defenders, result.routed == 1);
    if (result.routed == 0) {
        rout(play, force, enemy, hex, ruled.retreat);
        return FALSE;
    }
    if (marl_has_work(enemy, ML_LINES, hex) && lost == 0 && marl_strength(defenders) > 0)
        marl_add(marl_commander(defenders), ML_SP, 1);
    marl_set_work(enemy, ML_LINES, hex, FALSE);
    if (result.routed == 1) {
        marl_set_work(enemy, ML_STRONGPOINTS, hex, FALSE);
        rout(play, defenders, side, hex, ruled.retreat);
    }
    if (marl_is_barred(side, hex) || marl_strength(force) == 0)
        return FALSE;
    marl_enter(turn, force, hex);
    return TRUE;
}
