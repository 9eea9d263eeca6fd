/* What comes next: a half-month, or after December the interphase. */
#include "rules/marlborough/leaders.h"
#include "rules/marlborough/world/forms.h"

static gboolean
is_due(const Entity *entity)
{
    const char *date = entity_text(entity, ATTR_NEUTRAL);
    return date != NULL && entity->owner != NULL && marl_half_of(date) <= marl_now(entity->board);
}

static void
end_neutrality(Turn *turn, Entity *side)
{
    json_auto_t *names = json_array();
    EACH (Entity, place, board_all(turn->board, ENTITY_PLACE)) {
        if (place->owner == side && is_due(place)) {
            entity_set_text(place, ATTR_NEUTRAL, NULL);
            json_array_append_new(names, json_string(place->name));
        }
    }
    gboolean any = json_array_size(names) > 0;
    if (any)
        turn_tell(turn, EV_JOINED_WAR, NULL,
                  json_pack("{s:s, s:O}", "side", side->name, "places", names));
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (unit->owner != side || !is_due(unit) || enemy_in(turn->board, side, unit->hex))
            continue;
        entity_set_text(unit, ATTR_NEUTRAL, NULL);
        if (unit->presence == PRESENCE_WAITING)
            board_set_presence(unit, PRESENCE_ACTIVE);
        any = TRUE;
    }
    if (any)
        marl_trace_supply(side);
}

void
marl_advance(Turn *turn)
{
    entity_add(board_game(turn->board), ATTR_HALF, 1);
    EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        end_neutrality(turn, side);
        if (marl_now(turn->board) % MARL_HALVES == MARL_EARLY_APRIL)
            entity_set(side, ATTR_QUARTERS, FALSE);
    }
}

static void
retire_leaders(Turn *turn, Entity *side)
{
    entity_set_text(side, ATTR_RELIEVED, NULL);
    EACH (const MarlLeader, leader, tables_of(turn->board)->leaders) {
        Entity *unit =
            leader->until < marl_year(turn->board) ? marl_leader_post(side, leader) : NULL;
        if (unit == NULL)
            continue;
        emit(turn, EV_LEADER_LOST, unit, HEX_NONE,
             json_pack("{s:o, s:s, s:s}", "hex", turn_hex(turn, unit->hex), "leader", leader->name,
                       "fate", "retired"));
        marl_dismiss(unit);
    }
}

static int
income_of(Turn *turn, const Entity *side)
{
    const Entity *vienna = marl_is_french(side) ? NULL : marl_capital_held(side, MARL_AUSTRIAN);
    int pips = vienna != NULL ? marl_die(turn, 6, "revenue", HEX_NONE, vienna) - 1 : 0;
    return marl_total_worth(side) + pips * tables_of(turn->board)->vienna_per_pip;
}

static void
begin_year(Entity *side)
{
    const int counts[] = {ATTR_CAPTURES, ATTR_ROUTS, ATTR_SCORE, ATTR_LOST, ATTR_PRISONERS};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        entity_set(side, counts[i], 0);
    entity_set(side, ATTR_OPENING, marl_total_worth(side));
    g_autoptr(GPtrArray) units = pieces_on_map(side);
    EACH (Entity, unit, units) {
        entity_set(unit, ATTR_LOST, 0);
        entity_set(unit, ATTR_PRISONERS, 0);
    }
}

static void
open_interphase(Turn *turn)
{
    const MarlTables *tables = tables_of(turn->board);
    entity_set(board_game(turn->board), ATTR_INTERPHASE, TRUE);
    turn_tell(turn, EV_INTERPHASE, NULL,
              json_pack("{s:i, s:i, s:i}", "year", marl_year(turn->board), "sp_cost",
                        tables->sp_cost, "train_cost", tables->train_cost));
    EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        retire_leaders(turn, side);
        int income = income_of(turn, side);
        entity_add(side, ATTR_TREASURY, income);
        marl_file_estimate(turn, side, income);
        marl_file_strengths(turn, side);
        begin_year(side);
    }
}

static void
move_on(Turn *turn)
{
    gboolean settled = marl_is_interphase(turn->board);
    if (settled)
        entity_set(board_game(turn->board), ATTR_INTERPHASE, FALSE);
    else
        marl_advance(turn);
    int half = marl_now(turn->board) % MARL_HALVES;
    if (!settled && half == 0) {
        open_interphase(turn);
        return;
    }
    if (half == MARL_EARLY_NOVEMBER - 1)
        turn_tell(turn, EV_WINTER_NEARS, NULL,
                  json_pack("{s:i}", "percent", tables_of(turn->board)->winter_percent));
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE))
        marl_file_strengths(turn, side);
}

void
marl_open(Turn *turn)
{
    if (turn->number > 0)
        move_on(turn);
    int year = marl_year(turn->board);
    g_autofree char *date = marl_iso_date(marl_now(turn->board));
    g_autofree char *label = marl_is_interphase(turn->board)
                                 ? g_strdup_printf("Interphase, %d-%d", year - 1, year)
                                 : marl_date_words(marl_now(turn->board));
    turn_open(turn, date, label, NULL);
}
