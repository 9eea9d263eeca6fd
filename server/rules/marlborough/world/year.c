#include "engine/value.h"
#include "rules/marlborough/world/steps.h"

static int
worth(const Entity *side)
{
    int total = 0;
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE))
        total += place->owner == side ? marl_worth(side, place) : 0;
    return total;
}

static int
army_size(const Entity *side)
{
    g_autoptr(GPtrArray) units = board_units_under(side);
    return marl_strength(units);
}

/* "towns" gives places their attributes by name, so that one map serves any year. */
static void
read_towns(Board *board, Field towns)
{
    if (!field_is_object(towns))
        return;
    const char *name = NULL;
    json_t *town = NULL;
    json_object_foreach (towns.json, name, town) {
        Field field = field_get(towns, name);
        Entity *place = NULL;
        EACH (Entity, other, board_all(board, ENTITY_PLACE))
            place = g_str_equal(other->name, name) ? other : place;
        if (place == NULL)
            field_fault(field, "the map has no place of that name");
        if (place == NULL || !field_is_object(field))
            continue;
        for (void *at = json_object_iter(town); at != NULL; at = json_object_iter_next(town, at)) {
            const char *key = json_object_iter_key(at);
            int attribute = ruleset_attribute(board->rules, ENTITY_PLACE, key);
            if (attribute < 0)
                field_fault(field_get(field, key), "a place has no such attribute");
            else
                value_read(place, attribute, field_get(field, key));
        }
    }
}

void
marl_load(Board *board, Field scenario)
{
    read_towns(board, field_get(scenario, "towns"));
    const GPtrArray *sides = board_all(board, ENTITY_SIDE);
    if (sides->len != 2 ||
        entity_get(sides->pdata[0], ML_CROWN) == entity_get(sides->pdata[1], ML_CROWN)) {
        field_fault(field_get(scenario, "sides"),
                    "give two sides, one of them with \"french\": true");
        return;
    }
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (unit->hex == HEX_NONE || marl_is_train(unit) != (entity_get(unit, ML_SP) == 0))
            field_fault(field_get(scenario, "units"),
                        "%s needs a \"hex\", and \"sp\" unless it is a train, which has none",
                        unit->name);
    }
    if (faults_count(scenario.faults) > 0)
        return;
    EACH (Entity, side, sides)
        entity_set(side, ML_OPENING, worth(side));
    marl_trace_supply(board);
}

void
marl_open(Turn *turn)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    MarlDate next = marl_date(turn->board, turn->number + 1);
    g_autofree char *date =
        g_strdup_printf("%04d-%02d-%02d", next.year, next.month, next.late ? 16 : 1);
    g_autofree char *label = g_strdup_printf("%s %s %d", next.late ? "Late" : "Early",
                                             months[next.month - 1], next.year);
    turn_open(turn, date, label, NULL);
}

static void
settle_accounts(Turn *turn, Entity *side)
{
    int income = worth(side);
    EACH (const Entity, place, board_all(turn->board, ENTITY_PLACE)) {
        if (place->owner == side && !entity_get(side, ML_CROWN) &&
            entity_get(place, ML_CAPITAL) == 1 + MARL_AUSTRIAN)
            income += 6 * (turn_roll(turn, 6, "revenue", "%s", place->id) - 1);
    }
    int cost = marl_tables(turn->board)->upkeep_cost;
    int funds = income + entity_get(side, ML_TREASURY);
    int sp = army_size(side);
    int kept = cost > 0 ? MIN(sp, funds / cost) : sp;
    g_autoptr(GPtrArray) units = board_units_under(side);
    marl_lose(turn, units, sp - kept);
    entity_set(side, ML_TREASURY, funds - kept * cost);
    turn_tell(turn, ML_TELL_ACCOUNTS, side,
              json_pack("{s:i, s:i, s:i, s:i}", "income", income, "upkeep", kept * cost,
                        "disbanded", sp - kept, "treasury", entity_get(side, ML_TREASURY)));
}

static int
score(const Entity *side)
{
    return worth(side) - entity_get(side, ML_OPENING) + entity_get(side, ML_POINTS);
}

static void
close_year(Turn *turn)
{
    EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        gboolean won = score(side) > score(marl_enemy(side));
        marl_add(side, ML_YEARS, won);
        turn_tell(turn, ML_TELL_YEAR, NULL,
                  json_pack("{s:s, s:i, s:i, s:i, s:i, s:b}", "side", side->name, "year",
                            marl_date(turn->board, turn->number).year, "gained",
                            worth(side) - entity_get(side, ML_OPENING), "points",
                            entity_get(side, ML_POINTS), "total", score(side), "won", won));
    }
    EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        entity_set(side, ML_POINTS, 0);
        entity_set(side, ML_OPENING, worth(side));
        settle_accounts(turn, side);
    }
}

static gboolean
holds(const Entity *side, int attribute, int value)
{
    EACH (const Entity, place, board_all(side->board, ENTITY_PLACE)) {
        if (place->owner == side && entity_get(place, attribute) == value)
            return TRUE;
    }
    return FALSE;
}

static gboolean
concedes(Turn *turn, const Entity *france, const Entity *allies)
{
    if (!marl_tables(turn->board)->solitaire || !holds(allies, ML_GATEWAY, TRUE))
        return FALSE;
    int french = army_size(france);
    int allied = army_size(allies);
    int odds = (3 * french <= 2 * allied) + (2 * french <= allied) + (3 * french <= allied);
    return turn_roll(turn, 6, "concession", "%s", france->id) + odds -
               holds(france, ML_CAPITAL, 1 + MARL_AUSTRIAN) -
               2 * holds(france, ML_CAPITAL, 1 + MARL_DUTCH) + entity_get(allies, ML_YEARS) -
               entity_get(france, ML_YEARS) >=
           7;
}

void
marl_victory(Turn *turn)
{
    Entity *first = board_all(turn->board, ENTITY_SIDE)->pdata[0];
    Entity *france = entity_get(first, ML_CROWN) ? first : marl_enemy(first);
    Entity *allies = marl_enemy(france);
    if (holds(allies, ML_CAPITAL, 1 + MARL_FRENCH)) {
        turn_end_game(turn, allies, "The French capital has fallen.");
        return;
    }
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (marl_in_play(unit) && unit->owner == allies &&
            holds(france, ML_CAPITAL, 1 + entity_get(unit, ML_NATION)))
            marl_destroy(turn, unit);
    }
    MarlDate date = marl_date(turn->board, turn->number);
    gboolean last = turn->number >= turn->board->setting->turns;
    if (!last && !(date.month == G_DATE_DECEMBER && date.late))
        return;
    close_year(turn);
    int lead = entity_get(allies, ML_YEARS) - entity_get(france, ML_YEARS);
    g_autofree char *reason =
        g_strdup_printf("Years won: %s %d, %s %d.", allies->name, entity_get(allies, ML_YEARS),
                        france->name, entity_get(france, ML_YEARS));
    const Entity *leader = lead > 0 ? allies : france;
    if (concedes(turn, france, allies))
        turn_end_game(turn, allies, "France concedes a partial victory.");
    else if (last)
        turn_end_game(turn, lead != 0 ? leader : NULL, reason);
}
