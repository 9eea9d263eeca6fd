#include "rules/marlborough/combat.h"

#include "engine/value.h"

static int
modifier(const GPtrArray *force)
{
    const Entity *commander = marl_commander(force);
    return (commander != NULL ? entity_get(commander, ML_SKILL) : MARL_LEADERLESS_SKILL) -
           marl_any(force, ML_UNSUPPLIED) - marl_any(force, ML_DEMORALISED);
}

MarlBattle
marl_battle(const GPtrArray *force, Hex from, Hex to)
{
    const Entity *enemy = marl_enemy(((const Entity *)force->pdata[0])->owner);
    const Board *board = enemy->board;
    g_autoptr(GPtrArray) defenders = marl_stack(enemy, to);
    const char *river = map_river(board->map, from, hex_direction(board->grid, from, to));
    gboolean major = marl_is_major_river(board, river);
    int line = marl_has_work(enemy, ML_LINES, to);
    int strongpoint = marl_has_work(enemy, ML_STRONGPOINTS, to);
    return (MarlBattle){
        .sp = {marl_strength(force), marl_strength(defenders) + line + strongpoint},
        .modifier = {modifier(force) - (river != NULL && !major) - line - 3 * strongpoint,
                     modifier(defenders)},
        .quartered = major};
}

int
marl_routed(const MarlTables *tables, const MarlBattle *battle, const int *harm)
{
    gboolean attacker = harm[0] >= tables->rout_percent * battle->sp[0];
    gboolean defender = harm[1] >= tables->rout_percent * battle->sp[1];
    if (attacker && defender)
        return (gint64)harm[1] * battle->sp[0] > (gint64)harm[0] * battle->sp[1];
    if (attacker)
        return 0;
    return defender ? 1 : -1;
}

MarlResult
marl_result(const MarlTables *tables, const MarlBattle *battle, int attack_die, int defence_die)
{
    const int dice[] = {attack_die, defence_die};
    MarlResult result;
    for (int i = 0; i < 2; i++)
        result.harm[1 - i] = battle->sp[i] * tables->percent_per_pip *
                             CLAMP(dice[i] + battle->modifier[i], 0, tables->most_pips);
    if (battle->quartered)
        result.harm[1] /= 4;
    result.routed = marl_routed(tables, battle, result.harm);
    return result;
}

int
marl_rout_number(const MarlTables *tables, int own, int enemy)
{
    int percent = (2 * enemy * tables->rout_percent + own) / MAX(2 * own, 1);
    int die = 1;
    while (die <= 6 && die * tables->percent_per_pip < percent)
        die++;
    return die;
}

json_t *
marl_battle_args(const Board *board, const MarlBattle *battle, Hex hex)
{
    return json_pack("{s:o, s:i, s:i, s:i, s:i, s:b}", "hex", hex_to_json(board->grid, hex),
                     "attack", battle->sp[0], "defence", battle->sp[1], "attack_modifier",
                     battle->modifier[0], "defence_modifier", battle->modifier[1], "quartered",
                     battle->quartered);
}
