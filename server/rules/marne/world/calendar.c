/* What comes with time: each turn's weather and aircraft, reinforcements, and the game's end. */
#include "rules/marne/solitaire.h"
#include "rules/marne/world/steps.h"

gboolean
marne_ends_turn(const Board *board, int round)
{
    return !marne_tables(board)->alternate || round % 2 == 0;
}

gboolean
marne_is_night(const Board *board, int round)
{
    return marne_game_turn(board, round) % TURNS_A_DAY == 0;
}

Entity *
marne_player(const Board *board, gboolean second)
{
    gboolean germans_first = entity_link(board_game(board), GAME_FIRST) == marne_germans(board);
    return germans_first != second ? marne_germans(board) : marne_allies(board);
}

static gboolean
germans_hold_capital(const Board *board)
{
    Hex capital = marne_capital(board);
    return capital != HEX_NONE && marne_holds(board, capital, marne_germans(board));
}

static void
roll_sky(Turn *turn, gboolean morning)
{
    const MarneTables *tables = marne_tables(turn->board);
    Entity *game = board_game(turn->board);
    int weather = entity_get(game, GAME_WEATHER);
    if (morning || !tables->weather_each_day)
        weather = tables->weather[turn_roll(turn, FACES, "weather", "next") - 1];
    turn_set_rolled(turn, game, GAME_WEATHER, weather);
    EACH (Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        entity_set(side, SIDE_ALOFT, FALSE);
        if (entity_get(game, GAME_WEATHER) != SKY_CLEAR)
            continue;
        int roll = turn_roll(turn, FACES, "air", "%s", side->id);
        gboolean gained = roll >= tables->air_roll;
        entity_set(side, SIDE_ALOFT, gained);
        marne_gain(side, gained, TRUE);
        turn_tell(turn, TOLD_AIR, side, json_pack("{s:i, s:b}", "roll", roll, "gained", gained));
    }
}

static void
begin_game_turn(Turn *turn, gboolean morning)
{
    Board *board = turn->board;
    if (marne_tables(board)->initiative_each_turn && !morning)
        marne_take_initiative(board);
    roll_sky(turn, morning);
    entity_set(board_game(board), GAME_CAPITAL_HELD,
               marne_is_night(board, turn->number + 1) && germans_hold_capital(board));
    EACH (Entity, unit, board_all(board, ENTITY_UNIT))
        entity_set(unit, UNIT_ADRIFT, marne_on_map(unit) && !marne_in_command(unit));
    Entity *germans = marne_germans(board);
    int plan = entity_get(germans, SIDE_PLAN);
    if (morning) {
        g_autoptr(View) view = world_view(turn->world, germans->id);
        plan = (int)marne_solitaire(view->board,
                                    turn_roll(turn, FACES, "solitaire", "%s", germans->id));
    }
    turn_set_rolled(turn, germans, SIDE_PLAN, plan);
}

void
marne_open_turn(Turn *turn)
{
    static const char *const times[TURNS_A_DAY] = {"morning", "afternoon", "night"};
    const Board *board = turn->board;
    int past = marne_game_turn(board, turn->number + 1) - 1;
    gboolean second = !marne_ends_turn(board, turn->number);
    if (!second)
        begin_game_turn(turn, past % TURNS_A_DAY == 0);
    const Entity *side = marne_tables(board)->alternate ? marne_player(board, second) : NULL;
    g_autofree char *date = setting_date(board->setting, past / TURNS_A_DAY);
    g_autofree char *midnight = g_strconcat(date, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(midnight, NULL);
    g_autofree char *day = g_date_time_format(moment, "%-d %B %Y");
    g_autofree char *label =
        g_strdup_printf("%s, %s%s%s", day, times[past % TURNS_A_DAY], side != NULL ? ", " : "",
                        side != NULL ? side->name : "");
    turn_open(turn, date, label, side);
}

static int
distance_to_enemy(const Board *known, Hex hex, const Entity *side)
{
    int least = G_MAXINT16;
    for (EntityKind kind = ENTITY_UNIT; kind <= ENTITY_CONTACT; kind++) {
        EACH (const Entity, piece, board_all(known, kind)) {
            if (marne_is_piece(piece) && marne_on_map(piece) &&
                !g_str_equal(piece->owner->id, side->id))
                least = MIN(least, hex_distance(known->grid, hex, piece->hex));
        }
    }
    return least;
}

/* Its own hex; or in the Camp, where it was told to deploy, or else nearest the enemy. */
static Hex
entry_hex(const MarnePhase *phase, const Entity *unit)
{
    const Board *board = phase->board;
    g_autoptr(GArray) own = hex_area(board->grid, unit->hex, 0);
    const GArray *hexes =
        marne_in_camp(board, unit->hex) ? entity_hexes(board_game(board), GAME_CAMP) : own;
    const Order *order = marne_order_for(phase->orders, unit, DO_DEPLOY);
    Hex best = HEX_NONE;
    int least = G_MAXINT;
    for (guint i = 0; i < hexes->len; i++) {
        Hex hex = g_array_index(hexes, Hex, i);
        int cost = order != NULL
                       ? hex_distance(board->grid, hex, order_hex(order, board->grid, "to"))
                       : distance_to_enemy(phase->known, hex, unit->owner);
        if (cost < least && !marne_enemy_in(board, hex, unit->owner) &&
            marne_has_room(unit, hex, FALSE)) {
            least = cost;
            best = hex;
        }
    }
    return best;
}

static gboolean
is_due(Turn *turn, const Entity *unit, int game_turn)
{
    if (entity_get(unit, UNIT_DUE))
        return TRUE;
    if (marne_tables(turn->board)->arrivals_by_die && entity_get(unit, UNIT_UNCERTAIN))
        return turn_roll(turn, FACES, "arrival", "%s", unit->id) == FACES;
    return game_turn >= entity_get(unit, UNIT_ARRIVES);
}

void
marne_arrivals(Turn *turn, MarnePhase *phase)
{
    EACH (Entity, unit, board_all(phase->board, ENTITY_UNIT)) {
        if (unit->owner != phase->side || unit->presence != PRESENCE_WAITING ||
            unit->hex == HEX_NONE || !is_due(turn, unit, phase->game_turn))
            continue;
        Hex hex = entry_hex(phase, unit);
        entity_set(unit, UNIT_DUE, hex == HEX_NONE);
        if (hex != HEX_NONE) {
            marne_place(unit, hex);
            entity_set(unit, UNIT_ARRIVES, 0);
            entity_set(unit, UNIT_ADRIFT, !marne_in_command(unit));
        }
        marne_tell_of(phase, hex != HEX_NONE ? TOLD_ARRIVED : TOLD_BLOCKED, unit, unit->hex, NULL);
    }
}

void
marne_victory(Turn *turn)
{
    const Board *board = turn->board;
    if (!marne_ends_turn(board, turn->number))
        return;
    int objectives = 0, held = 0;
    EACH (const Entity, place, board_all(board, ENTITY_PLACE)) {
        objectives += entity_get(place, PLACE_OBJECTIVE);
        held += entity_get(place, PLACE_OBJECTIVE) &&
                marne_holds(board, place->hex, marne_allies(board));
    }
    if (entity_get(board_game(board), GAME_CAPITAL_HELD) && germans_hold_capital(board))
        turn_end_game(turn, marne_germans(board),
                      "The capital has been held through a night, and France asks for peace.");
    else if (objectives > 0 && held == objectives)
        turn_end_game(turn, marne_allies(board), "The Allies stand on every objective.");
    else if (turn->number >= board->setting->turns)
        turn_end_game(turn, marne_germans(board),
                      "Time has run out, and the Allies do not stand on every objective.");
}
