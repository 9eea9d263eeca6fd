#include "rules/marlborough/combat.h"
#include "rules/marlborough/permits.h"
#include "rules/marlborough/view/view_rules.h"

enum {
    LEAST_BESIEGER = 8, /* SP */
    HORIZON = 16,       /* MP within which a force looks for a fortress */
};

typedef struct {
    const View *view;
    GPtrArray *claimed; /* of Entity: the places that other forces have been given */
    guint32 variant;
    GString *text;
} Staff;

static void
say(GString *text, const Entity *unit, const char *verb, Hex hex)
{
    g_autofree char *name = entity_full_name(unit);
    g_autofree char *where = hex != HEX_NONE ? board_describe_hex(unit->board, hex) : NULL;
    g_string_append_printf(text, "%s %s%s%s\n", name, verb, where != NULL ? " " : "",
                           where != NULL ? where : "");
}

/* The staff's own die, since it may not roll the game's. */
static int
whim(const Staff *staff, const Entity *entity)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(staff->variant + g_str_hash(entity->id) +
                                                 977U * (guint32)staff->view->calendar.played);
    return g_rand_int_range(dice, 1, 7);
}

/* The nearest enemy in reach against whom the die makes the rout number. */
static Hex
choose_battle(const Staff *staff, const GPtrArray *force, const Reach *reach)
{
    const Entity *unit = force->pdata[0];
    Hex best = HEX_NONE;
    int least = marl_allowance(force, staff->view->calendar.played + 1);
    EACH (const Entity, contact, board_all(unit->board, ENTITY_CONTACT)) {
        if (contact->sighting.seen < staff->view->calendar.played || contact->hex == HEX_NONE ||
            marl_is_train(contact))
            continue;
        g_autoptr(GArray) way = reach_path(reach, contact->hex);
        if (way == NULL || way->len < 2 || reach_cost(reach, contact->hex) >= least)
            continue;
        MarlBattle battle = marl_battle(force, g_array_index(way, Hex, way->len - 2), contact->hex);
        int needs = marl_rout_number(marl_tables(unit->board), battle.sp[0], battle.sp[1]) +
                    battle.modifier[1] - battle.modifier[0];
        if (!battle.quartered && whim(staff, unit) >= needs + 1 &&
            battle.sp[0] * 5 >= battle.sp[1] * 4) {
            best = contact->hex;
            least = reach_cost(reach, best);
        }
    }
    return best;
}

/* The richest and nearest enemy place within range of a magazine. */
static Entity *
choose_prize(const Staff *staff, const Entity *unit, const Reach *reach)
{
    const GArray *depots = entity_hexes(unit->owner, ML_DEPOTS);
    g_autoptr(Reach) range =
        reach_new(unit->board->grid, (const Hex *)(gconstpointer)depots->data, depots->len,
                  marl_tables(unit->board)->supply_mp, marl_ground_cost, unit->owner);
    Entity *best = NULL;
    int most = G_MININT;
    EACH (Entity, place, board_all(unit->board, ENTITY_PLACE)) {
        int mp = reach_cost(reach, place->hex);
        if (place->owner == unit->owner || mp == PATH_BLOCKED ||
            reach_cost(range, place->hex) == PATH_BLOCKED ||
            marl_is_barred(unit->owner, place->hex) ||
            g_ptr_array_find(staff->claimed, place, NULL) ||
            (mp == 0 && entity_get(unit, ML_UNSUPPLIED)))
            continue;
        int merit = marl_worth(unit->owner, place) - 2 * mp - 2 * entity_get(place, ML_WALLS) +
                    (mp == 0 ? 100 : 0);
        if (merit > most) {
            best = place;
            most = merit;
        }
    }
    return best;
}

static void
go_to_quarters(const Staff *staff, const Entity *unit)
{
    const Entity *best = NULL;
    const GArray *depots = entity_hexes(unit->owner, ML_DEPOTS);
    const Grid *grid = unit->board->grid;
    for (guint i = 0; i < depots->len; i++) {
        const Entity *place = board_place_at(unit->board, g_array_index(depots, Hex, i));
        if (place != NULL && (best == NULL || hex_distance(grid, unit->hex, place->hex) <
                                                  hex_distance(grid, unit->hex, best->hex)))
            best = place;
    }
    if (best == NULL || best->hex == unit->hex ||
        (marl_fortress(unit->owner, unit->hex) != NULL && !entity_get(unit, ML_UNSUPPLIED)))
        say(staff->text, unit, "hold", HEX_NONE);
    else
        say(staff->text, unit, "march to", best->hex);
}

/* Opens a magazine where the army stands, and in January spends a share of the treasury. */
static void
provide(const Staff *staff, const Entity *unit, int turn)
{
    const Entity *here = marl_fortress(unit->owner, unit->hex);
    if (here == NULL || marl_is_train(unit) || entity_get(unit, ML_SIZE) != MARL_ARMY)
        return;
    if (marl_magazine_refusal(unit, here) == NULL)
        say(staff->text, unit, "open magazine at", unit->hex);
    const MarlTables *tables = marl_tables(unit->board);
    int sp = MIN(entity_get(unit->owner, ML_TREASURY) / MAX(4 * tables->sp_cost, 1),
                 MIN(tables->stacking / 2, marl_attributes[ML_SP].max) - entity_get(unit, ML_SP));
    if (sp > 0 && marl_date(unit->board, turn).month <= G_DATE_MARCH) {
        g_autofree char *verb = g_strdup_printf("raise %d SP", sp);
        say(staff->text, unit, verb, HEX_NONE);
    }
}

static void
direct(Staff *staff, Entity *unit)
{
    int turn = staff->view->calendar.played + 1;
    g_autoptr(GPtrArray) force = marl_force(unit);
    provide(staff, unit, turn);
    if (marl_is_train(unit) || marl_strength(force) < LEAST_BESIEGER ||
        marl_any(force, ML_DEMORALISED) || marl_is_winter(unit->board, turn)) {
        go_to_quarters(staff, unit);
        return;
    }
    g_autoptr(Reach) reach =
        reach_new(unit->board->grid, &unit->hex, 1, HORIZON, marl_ground_cost, unit->owner);
    Entity *prize = choose_prize(staff, unit, reach);
    Hex battle =
        prize != NULL && prize->hex == unit->hex ? HEX_NONE : choose_battle(staff, force, reach);
    if (battle != HEX_NONE) {
        say(staff->text, unit, "attack", battle);
    } else if (prize != NULL) {
        g_ptr_array_add(staff->claimed, prize);
        say(staff->text, unit,
            marl_fortress(marl_enemy(unit->owner), prize->hex) != NULL ? "besiege" : "march to",
            prize->hex);
    } else {
        go_to_quarters(staff, unit);
    }
}

void
marl_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text)
{
    g_autoptr(GPtrArray) claimed = g_ptr_array_new();
    Staff staff = {view, claimed, variant, text};
    EACH (Entity, unit, units) {
        if (!marl_in_play(unit))
            continue;
        const Entity *chief = marl_chief(unit);
        if (chief == NULL)
            direct(&staff, unit);
        else
            provide(&staff, unit, view->calendar.played + 1);
    }
}

void
marl_examples(const View *view, const GPtrArray *command, GString *text)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    EACH (const Entity, part, command)
        g_ptr_array_extend_and_steal(units, board_units_under(part));
    g_ptr_array_set_size(units, (int)MIN(units->len, 5));
    marl_staff(view, units, 0, text);
    const Entity *commander = marl_commander(units);
    if (marl_in_play(commander))
        say(text, commander, "stance bold", HEX_NONE);
}
