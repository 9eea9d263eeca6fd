/* The opening position, and the sequence of a turn. */
#include "rules/stprivat/world/steps.h"

void
privat_tell_all(Turn *turn, int event, const GPtrArray *units, json_t *args)
{
    if (units->len == 0) {
        json_decref(args);
        return;
    }
    Event *told = turn_tell(turn, event, ((const Entity *)units->pdata[0])->owner, args);
    EACH (const Entity, unit, units)
        event_about(told, unit->id);
}

void
privat_tell(Turn *turn, int event, const Entity *unit, json_t *args)
{
    event_about(turn_tell(turn, event, unit->owner, args), unit->id);
}

static void
load_unit(Entity *unit, Field field)
{
    if (unit->hex == HEX_NONE)
        return;
    if (entity_get(unit, UNIT_STANDS) == 0 && !privat_is(unit, ARM_LEADER))
        field_fault(field, "%s needs its stands", unit->name);
    const char *entry = entity_text(unit, UNIT_ENTRY);
    if (entry != NULL && !privat_in_squares(entry, unit->hex))
        field_fault(field, "the entry of %s must be squares that hold its hex, as A3-A6",
                    unit->name);
    entity_set(unit, UNIT_FULL, MAX(entity_get(unit, UNIT_FULL), entity_get(unit, UNIT_STANDS)));
    entity_set(unit, UNIT_WEAR, privat_wear(unit));
    entity_set(unit, UNIT_HOME, unit->hex);
    if (entity_get(unit, UNIT_ARRIVES) > 0 || entity_get(unit, UNIT_GROUP) != GROUP_NONE)
        board_set_presence(unit, PRESENCE_WAITING);
    else if (entity_get(unit, UNIT_TRENCH) && board_place_at(unit->board, unit->hex) == NULL)
        privat_dig(unit, "first");
    if (entity_get(unit, UNIT_GROUP) == GROUP_BRIGADE && privat_prussia(unit->board) != NULL)
        entity_set(privat_prussia(unit->board), SIDE_DIVERSION,
                   privat_tables(unit->board)->diversion);
}

static void
load(Board *board, Field scenario)
{
    if (board_all(board, ENTITY_SIDE)->len != 2 || privat_france(board) == NULL ||
        privat_prussia(board) == NULL)
        field_fault(field_get(scenario, "sides"), "must be two, with the ids french and prussians");
    EACH (Entity, unit, board_all(board, ENTITY_UNIT))
        load_unit(unit, field_get(scenario, "units"));
    EACH (const Entity, unit, board_all(board, ENTITY_UNIT)) {
        if (privat_on_table(unit) && !privat_is(unit, ARM_LEADER) &&
            privat_body_at(board, unit->hex) != unit)
            field_fault(field_get(scenario, "units"), "%s shares a hex, which only leaders may",
                        unit->name);
    }
    EACH (Entity, place, board_all(board, ENTITY_PLACE))
        entity_set(place, PLACE_OBJECTIVE,
                   entity_get(place, PLACE_FRENCH) + entity_get(place, PLACE_PRUSSIAN) > 0);
}

static void
dice_commanders(Turn *turn)
{
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (entity_get(unit, UNIT_QUALITY) != QUALITY_DICED)
            continue;
        gboolean gifted =
            privat_is_troops(unit) &&
            turn_roll(turn, DIE, "commander", "%s", unit->id) >= entity_get(unit, UNIT_GIFTED);
        entity_set(unit, UNIT_QUALITY, gifted ? QUALITY_EXCEPTIONAL : QUALITY_ORDINARY);
    }
}

static Entity *
side_of(const Board *board, int phase)
{
    return phase % 2 == 0 ? privat_prussia(board) : privat_france(board);
}

static void
open_turn(Turn *turn)
{
    const Board *board = turn->board;
    int phase = privat_first_phase(board, turn->number + 1), time = privat_phase_time(board, phase),
        next = privat_later(time, 1);
    const Entity *side = privat_tables(board)->alternate ? side_of(board, phase) : NULL;
    g_autofree char *date = setting_date(board->setting, 0);
    g_autofree char *label =
        side != NULL ? g_strdup_printf("%02d:%02d, %s", time / 100, time % 100, side->name)
                     : g_strdup_printf("%02d:%02d to %02d:%02d", time / 100, time % 100, next / 100,
                                       next % 100);
    turn_open(turn, date, label, side);
}

static gboolean
is_listed(const Order *order, const Entity *unit)
{
    const json_t *ids = json_object_get(order->progress, "units");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        if (g_strcmp0(json_string_value(json_array_get(ids, i)), unit->id) == 0)
            return TRUE;
    }
    return ids == NULL;
}

/* A fresh order beats an old one, and of two fresh ones the more particular wins. */
static gboolean
outranks(const Board *board, const Order *order, const Order *other)
{
    if (other == NULL)
        return TRUE;
    if ((order->progress == NULL) != (other->progress == NULL))
        return order->progress == NULL;
    return entity_is_under(board_find(board, order->subject), board_find(board, other->subject));
}

static GHashTable *
assign_duties(const Turn *turn)
{
    GHashTable *duties = g_hash_table_new(NULL, NULL);
    EACH (Order, order, turn->orders) {
        g_autoptr(GPtrArray) units =
            g_str_equal(order->verb->slot, "move") ? privat_addressed(turn->board, order) : NULL;
        EACH (Entity, unit, units) {
            if (is_listed(order, unit) &&
                outranks(turn->board, order, g_hash_table_lookup(duties, unit)))
                g_hash_table_insert(duties, unit, order);
        }
    }
    return duties;
}

static void
carry_duties(Turn *turn, GHashTable *duties)
{
    EACH (const Order, order, turn->orders) {
        json_auto_t *ids = json_array();
        g_autoptr(GPtrArray) units = privat_addressed(turn->board, order);
        EACH (const Entity, unit, units) {
            if (g_hash_table_lookup(duties, unit) == order)
                json_array_append_new(ids, json_string(unit->id));
        }
        if (json_array_size(ids) > 0 && !privat_says(order, DO_HOLD))
            turn_carry(turn, order, json_pack("{s:O}", "units", ids));
    }
}

static void
play_phase(Turn *turn, int number, GHashTable *duties)
{
    Board *board = turn->board;
    g_autoptr(GPtrArray) chargers = g_ptr_array_new();
    PrivatPhase phase = {turn,
                         board,
                         privat_tables(board),
                         side_of(board, number),
                         privat_phase_time(board, number),
                         chargers,
                         duties};
    privat_choose(&phase);
    if (number == 0)
        privat_posture(&phase, privat_france(board), DO_LIE);
    if (number % 2 == 1)
        privat_score_phase(&phase);
    privat_arrive(&phase);
    privat_manoeuvre(&phase);
    if (phase.tables->tabletop)
        return;
    privat_volley(&phase, side_of(board, number + 1));
    privat_volley(&phase, phase.side);
    privat_charges(&phase);
}

static void
adjudicate(Turn *turn)
{
    g_autoptr(GHashTable) duties = assign_duties(turn);
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT))
        entity_set(unit, UNIT_FIRED, FALSE);
    int end = privat_first_phase(turn->board, turn->number + 1);
    for (int phase = privat_first_phase(turn->board, turn->number);
         phase < end && turn->question == NULL; phase++)
        play_phase(turn, phase, duties);
    carry_duties(turn, duties);
}

/* Brings the books into line with what the umpire has entered. */
static void
upkeep(Turn *turn)
{
    EACH (Entity, unit, board_all(turn->board, ENTITY_UNIT)) {
        if (!privat_on_table(unit) || privat_is(unit, ARM_LEADER))
            continue;
        entity_set(unit, UNIT_FULL,
                   MAX(entity_get(unit, UNIT_FULL), entity_get(unit, UNIT_STANDS)));
        privat_hurt(turn, unit, 0);
        if (privat_on_table(unit))
            privat_occupy(turn, unit);
    }
}

const WorldRules privat_world_rules = {.load = load,
                                       .set_up = dice_commanders,
                                       .open = open_turn,
                                       .adjudicate = adjudicate,
                                       .upkeep = upkeep,
                                       .perceive = privat_perceive,
                                       .victory = privat_victory};
