#include "engine/value.h"
#include "rules/marlborough/world/steps.h"

/* Adds the unit to a list of those that have tried something. FALSE if it was there already. */
static gboolean
first_try(GPtrArray *tried, Entity *unit)
{
    if (g_ptr_array_find(tried, unit, NULL))
        return FALSE;
    g_ptr_array_add(tried, unit);
    return TRUE;
}

static void
owe(MarlPlay *play, const GPtrArray *force, int mp)
{
    EACH (Entity, unit, force)
        g_hash_table_insert(
            play->debts, unit,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(play->debts, unit)) + mp));
}

/* A force needs no roll to go to a line of its own that is near. */
static gboolean
is_near_line(const Entity *unit, Hex to)
{
    if (!marl_has_work(unit->owner, ML_LINES, to))
        return FALSE;
    g_autoptr(Reach) near =
        reach_new(unit->board->grid, &unit->hex, 1, marl_tables(unit->board)->reaction_mp,
                  marl_march_cost, unit->owner);
    return reach_cost(near, to) != PATH_BLOCKED;
}

/* What the other side makes of a force's strength. */
static int
estimate(const GPtrArray *force)
{
    return MAX((marl_strength(force) + 5) / 10 * 10, 3);
}

static void
try_retreat(MarlPlay *play, const GPtrArray *attackers, Hex hex)
{
    const Entity *enemy = marl_enemy(((Entity *)attackers->pdata[0])->owner);
    g_autoptr(GPtrArray) force = marl_stack(enemy, hex);
    Entity *commander = marl_commander(force);
    if (commander == NULL)
        return;
    int stance = entity_get(commander, ML_STANCE);
    gboolean outmatched =
        2 * estimate(attackers) >= 3 * marl_strength(force) || marl_any(force, ML_DEMORALISED);
    if (!(stance == MARL_WARY || (stance == MARL_USUAL && outmatched)) ||
        !first_try(play->tried_retreat, commander) ||
        marl_two_dice(play->turn, "retreat", commander) > marl_activation(force))
        return;
    int spent = marl_fall_back(play->turn, force, marl_tables(enemy->board)->reaction_mp);
    if (spent >= 0) {
        owe(play, force, spent);
        g_ptr_array_extend(play->beaten, force, NULL, NULL);
    }
}

typedef struct {
    Entity *unit;
    Hex from; /* where it attacks from */
    int mp;
    int sp;
} Interception;

/* Its `unit` is NULL if the force will not or cannot intercept. */
static Interception
plan_interception(Entity *unit, const GPtrArray *quarry, Hex hex)
{
    Interception plan = {0};
    const Grid *grid = unit->board->grid;
    int range = marl_tables(unit->board)->reaction_mp;
    g_autoptr(GPtrArray) force = marl_force(unit);
    int stance = entity_get(unit, ML_STANCE);
    int sp = marl_strength(force);
    if (hex_distance(grid, unit->hex, hex) > range || stance == MARL_FIRM || stance == MARL_WARY ||
        marl_any(force, ML_DEMORALISED) ||
        2 * sp < (stance == MARL_BOLD ? 2 : 3) * estimate(quarry))
        return plan;
    g_autoptr(Reach) reach =
        reach_new(grid, &unit->hex, 1, range, marl_intercept_cost, unit->owner);
    for (Direction way = 0; way < DIRECTIONS; way++) {
        Hex from = hex_neighbour(grid, hex, way);
        if (from == HEX_NONE || reach_cost(reach, from) == PATH_BLOCKED)
            continue;
        int mp = reach_cost(reach, from) + marl_step(unit->owner, from, hex);
        if (mp <= range && (plan.unit == NULL || mp < plan.mp))
            plan = (Interception){unit, from, mp, sp};
    }
    return plan;
}

/* The nearest enemy tries first, then the largest. TRUE if there was a battle. */
static gboolean
intercept(MarlPlay *play, const Entity *mover)
{
    Turn *turn = play->turn;
    Hex hex = mover->hex;
    g_autoptr(GPtrArray) quarry = marl_stack(mover->owner, hex);
    while (!marl_is_shelter(mover->owner, hex)) {
        Interception best = {0};
        EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
            if (!marl_in_play(unit) || unit->owner == mover->owner || marl_chief(unit) != NULL ||
                marl_fortress(mover->owner, unit->hex) != NULL ||
                g_ptr_array_find(play->tried_interception, unit, NULL))
                continue;
            Interception plan = plan_interception(unit, quarry, hex);
            if (plan.unit != NULL && (best.unit == NULL || plan.mp < best.mp ||
                                      (plan.mp == best.mp && plan.sp > best.sp)))
                best = plan;
        }
        if (best.unit == NULL)
            break;
        g_ptr_array_add(play->tried_interception, best.unit);
        g_autoptr(GPtrArray) force = marl_force(best.unit);
        if (marl_two_dice(turn, "intercept", best.unit) > marl_activation(force))
            continue;
        marl_tell(turn, ML_TELL_INTERCEPTED, best.unit, hex, NULL);
        marl_enter(turn, force, best.from);
        owe(play, force, best.mp + 1);
        if (marl_strength(quarry) > 0)
            marl_fight(play, force, hex);
        else
            marl_enter(turn, force, hex);
        return TRUE;
    }
    return FALSE;
}

static gboolean
activate(Turn *turn, const Order *order, const GPtrArray *force, int mp)
{
    const Entity *unit = force->pdata[0];
    if (marl_commander(force) == NULL ||
        is_near_line(unit, order_hex(order, turn->board->grid, "to")))
        return TRUE;
    int roll = marl_two_dice(turn, "activation", unit);
    int needs = marl_activation(force);
    if (roll <= needs)
        return TRUE;
    event_about(
        turn_tell(turn, ML_TELL_IDLE, unit->owner,
                  json_pack("{s:s, s:i, s:i}", "unit", unit->name, "roll", roll, "needs", needs)),
        unit->id);
    if (marl_is_shelter(unit->owner, unit->hex) ||
        !(order_flag(order, "withdraw") || marl_any(force, ML_UNSUPPLIED) ||
          marl_any(force, ML_DEMORALISED)))
        return FALSE;
    g_autoptr(GArray) way = marl_way_back(unit->owner, unit->hex);
    int spent = 0;
    if (way != NULL && marl_steps_within(unit->owner, way, mp, &spent) + 1 == way->len)
        marl_fall_back(turn, force, mp);
    return FALSE;
}

typedef struct {
    MarlPlay *play;
    const Order *order;
    GPtrArray *force;
    Entity *unit;
    int mp;
    GArray *trail; /* of Hex: what it has marched and not yet reported */
    gboolean fought;
} March;

static void
report_trail(March *march)
{
    const Grid *grid = march->unit->board->grid;
    if (march->trail->len < 2)
        return;
    Hex end = g_array_index(march->trail, Hex, march->trail->len - 1);
    Hex to = order_hex(march->order, grid, "to");
    json_t *more = json_pack("{s:o}", "path", hexes_to_json(grid, march->trail));
    if (end != to)
        json_object_set_new(more, "to", hex_to_json(grid, to));
    marl_tell(march->play->turn, ML_TELL_MARCHED, march->unit, end, more);
    g_array_remove_range(march->trail, 0, march->trail->len - 1);
}

/* Deals with a barred hex. TRUE if the force may then walk into it. */
static gboolean
force_way(March *march, Hex hex, int cost)
{
    Turn *turn = march->play->turn;
    Entity *unit = march->unit;
    const Entity *enemy = marl_enemy(unit->owner);
    report_trail(march);
    if (marl_strength(march->force) > 0 && !marl_has_troops(enemy, hex) &&
        !marl_has_work(enemy, ML_STRONGPOINTS, hex) &&
        marl_two_dice(turn, "penetration", unit) <= marl_activation(march->force)) {
        marl_tell(turn, ML_TELL_PIERCED, unit, hex, NULL);
        return TRUE;
    }
    g_autoptr(GPtrArray) defenders = marl_stack(enemy, hex);
    if (marl_verb(march->order) != ML_DO_ATTACK || march->mp <= cost ||
        100 * marl_strength(march->force) <
            order_number(march->order, "odds", 0) * estimate(defenders)) {
        marl_tell(turn, ML_TELL_BARRED, unit, hex, NULL);
        return FALSE;
    }
    try_retreat(march->play, march->force, hex);
    if (!marl_is_barred(unit->owner, hex))
        return TRUE;
    march->fought = TRUE;
    marl_fight(march->play, march->force, hex);
    return FALSE;
}

/* Returns how many of the order's "via" lie behind it afterwards. */
static guint
walk(March *march, const GArray *way, guint passed)
{
    Turn *turn = march->play->turn;
    Entity *unit = march->unit;
    g_autoptr(GArray) via = order_hexes(march->order, turn->board->grid, "via");
    for (guint i = 0; i < way->len; i++) {
        Hex hex = g_array_index(way, Hex, i);
        if (i > 0) {
            int cost = marl_step(unit->owner, unit->hex, hex);
            if (cost > march->mp ||
                (marl_is_barred(unit->owner, hex) && !force_way(march, hex, cost)))
                break;
            march->mp -= cost;
            /* Troops in an enemy line have made it useless. */
            marl_set_work(marl_enemy(unit->owner), ML_LINES, hex, FALSE);
            marl_enter(turn, march->force, hex);
            g_array_append_val(march->trail, hex);
        }
        while (passed < via->len && g_array_index(via, Hex, passed) == hex)
            passed++;
        if (i > 0 && intercept(march->play, unit)) {
            march->mp = 0;
            break;
        }
    }
    report_trail(march);
    return passed;
}

static int
solitaire_delay(Turn *turn, const Entity *unit)
{
    if (!marl_tables(turn->board)->solitaire || entity_get(unit->owner, ML_CROWN))
        return 0;
    int die = turn_roll(turn, 6, "delay", "%s", unit->id);
    return die <= 2 ? die : 0;
}

gboolean
marl_march(MarlPlay *play, const Order *order, Entity *unit)
{
    Turn *turn = play->turn;
    guint passed = (guint)json_integer_value(json_object_get(order->progress, "passed"));
    g_autoptr(GArray) way = marl_route(unit, order, passed);
    if (way == NULL || g_ptr_array_find(play->beaten, unit, NULL)) {
        marl_lapse(turn, unit, way == NULL ? "There is no way there." : "The enemy drove it back.");
        return FALSE;
    }
    g_autoptr(GPtrArray) force = marl_force(unit);
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(Hex));
    g_array_append_val(trail, unit->hex);
    March march = {play, order, force, unit, marl_allowance(force, turn->number), trail, FALSE};
    if (way->len > 1 && activate(turn, order, force, march.mp)) {
        march.mp -= solitaire_delay(turn, unit);
        passed = walk(&march, way, passed);
    }
    if (!marl_in_play(unit) || march.fought || g_ptr_array_find(play->beaten, unit, NULL))
        return FALSE;
    gboolean arrived = unit->hex == order_hex(order, turn->board->grid, "to");
    gboolean besieging = marl_verb(order) == ML_DO_BESIEGE;
    if (arrived && besieging && march.mp >= marl_tables(turn->board)->siege_mp)
        return TRUE;
    if (!arrived || besieging)
        turn_carry(turn, order, json_pack("{s:i}", "passed", (int)passed));
    return FALSE;
}
