#include "engine/plan/judge.h"

#include "common/json/json_get.h"
#include "engine/model/task_verbs.h"
#include "engine/model/value.h"

enum {
    LEAST_ALARM = 3, /* in hexes: how near an enemy must be to count as approaching */
    MOST_ALARM = 6,
    BATTLE_REACH = 2, /* attackers are sought this near the battle, since they may have recoiled */
    FAR = 10000,
};

static Truth
truth_of(gboolean so)
{
    return so ? TRUTH_YES : TRUTH_NO;
}

static Hex
place_of(const Situation *now, const Condition *condition)
{
    return hex_parse(now->view->board->grid, condition->place);
}

/* A new list of the hexes that the condition means by "there". */
static GArray *
find_there(const Situation *now, const Condition *condition)
{
    GArray *hexes = hexes_new();
    Hex place = place_of(now, condition);
    g_autoptr(GPtrArray) units = place == HEX_NONE ? situation_force(now, condition->force) : NULL;
    if (place != HEX_NONE)
        g_array_append_val(hexes, place);
    EACH (const Entity, unit, units)
        g_array_append_val(hexes, unit->hex);
    return hexes;
}

static GPtrArray *
enemies_near(const Situation *now, const GArray *hexes, int range, gboolean fresh)
{
    GPtrArray *near = g_ptr_array_new();
    g_autoptr(GPtrArray) all =
        situation_enemies(now, hexes->len > 0 ? hexes_at(hexes, 0) : HEX_NONE, FAR, fresh);
    EACH (Entity, enemy, all) {
        if (hexes_distance(now->view->board->grid, hexes, enemy->hex) <= range)
            g_ptr_array_add(near, enemy);
    }
    return near;
}

static Truth
is_of_arm(const View *view, const Entity *contact, const char *wanted)
{
    const Ruleset *rules = view->board->rules;
    int attribute = ruleset_glyph(rules, ENTITY_CONTACT, GLYPH_ARM);
    if (wanted == NULL)
        return TRUTH_YES;
    if (attribute < 0 || !view_knows(view, contact, attribute))
        return TRUTH_UNKNOWN;
    const char *arm = rules->attributes[attribute].choices[entity_get(contact, attribute)];
    gboolean on_foot = g_str_equal(arm, "mechanized") || g_str_equal(arm, "airborne");
    return truth_of(g_str_equal(arm, wanted) || g_str_equal(arm, "mixed") ||
                    (on_foot && g_str_equal(wanted, "infantry")));
}

/* Whether the enemies (of Entity) are such as the condition asks for. */
static Truth
weigh(const Situation *now, const Condition *condition, const GPtrArray *enemies, GString *seen)
{
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    gboolean doubt = FALSE;
    EACH (Entity, enemy, enemies) {
        Truth fits = is_of_arm(now->view, enemy, condition->arm);
        doubt = doubt || fits == TRUTH_UNKNOWN;
        if (fits == TRUTH_YES)
            g_ptr_array_add(fitting, enemy);
    }
    /* A force that is strung out meets him with only those who are near. */
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    EACH (Entity, unit, condition->place == NULL && condition->force == NULL ? now->troops : NULL) {
        if (pieces_distance(fitting, unit->hex) <= MAX(condition->range, 2))
            g_ptr_array_add(near, unit);
    }
    if ((int)fitting->len < MAX(condition->units, 1) ||
        100 * situation_strength(now, fitting) <
            condition->number * situation_strength(now, near->len > 0 ? near : now->troops))
        return doubt ? TRUTH_UNKNOWN : TRUTH_NO;
    const Entity *first = fitting->pdata[0];
    g_autofree char *where = board_describe_hex(first->board, first->hex);
    if (seen != NULL && seen->len == 0)
        g_string_printf(seen, "%s%s seen at %s", first->name != NULL ? first->name : "enemy troops",
                        fitting->len > 1 ? " and others" : "", where);
    return TRUTH_YES;
}

/* TRUE if works keep that side, which may be NULL, out of a place even when it has troops there. */
static gboolean
holds_out(const Situation *now, Hex hex, Entity *against)
{
    View his = *now->view;
    his.side = against;
    return against != NULL && now->rules->is_fortified != NULL &&
           now->rules->is_fortified(&his, hex);
}

/* A named place is held for as long as the map shows it so, by troops or by its works alone. Round
 * troops, only news counts. */
static Truth
test_enemy(const Situation *now, const Condition *condition, GString *seen)
{
    g_autoptr(GArray) there = find_there(now, condition);
    Hex place = place_of(now, condition);
    int range = MAX(condition->range, place == HEX_NONE);
    g_autoptr(GPtrArray) enemies = enemies_near(now, there, range, range > 0);
    gboolean any = condition->arm == NULL && condition->units <= 1 && condition->number == 0;
    if (enemies->len == 0 && range == 0 && any && holds_out(now, place, now->view->side))
        return TRUTH_YES;
    if (enemies->len == 0 && place != HEX_NONE && !situation_sees(now, place))
        return TRUTH_UNKNOWN;
    return weigh(now, condition, enemies, seen);
}

static int
alarm_range(const Situation *now)
{
    int pace = now->troops->len > 0 ? now->rules->pace(now->troops->pdata[0]) : 0;
    return CLAMP(pace, LEAST_ALARM, MOST_ALARM);
}

/* Facts about a condition's "there" go by this name. */
static const char *
key_of(const Condition *condition)
{
    return condition->place != NULL   ? condition->place
           : condition->force != NULL ? condition->force
                                      : "";
}

static void
note_distance(const Situation *now, const Condition *condition)
{
    GHashTable *facts = now->state->facts;
    const char *key = key_of(condition);
    g_autoptr(GArray) there = find_there(now, condition);
    g_autoptr(GPtrArray) enemies = enemies_near(now, there, alarm_range(now), TRUE);
    int distance = FAR;
    EACH (const Entity, enemy, enemies)
        distance = MIN(distance, hexes_distance(enemy->board->grid, there, enemy->hex));
    int noted = fact_get(facts, "measured %s", key);
    if (noted != situation_turn(now))
        fact_set(facts, noted == 0 ? distance : fact_get(facts, "distance %s", key),
                 "distance before %s", key);
    fact_set(facts, situation_turn(now), "measured %s", key);
    fact_set(facts, distance, "distance %s", key);
}

static Truth
test_approaching(const Situation *now, const Condition *condition, GString *seen)
{
    GHashTable *facts = now->state->facts;
    if (fact_get(facts, "distance %s", key_of(condition)) >=
        fact_get(facts, "distance before %s", key_of(condition)))
        return TRUTH_NO;
    g_autoptr(GArray) there = find_there(now, condition);
    g_autoptr(GPtrArray) enemies = enemies_near(now, there, alarm_range(now), TRUE);
    return weigh(now, condition, enemies, seen);
}

static gboolean
is_about(const Event *event, const GPtrArray *units)
{
    for (size_t i = 0; i < json_array_size(event->about); i++) {
        EACH (const Entity, unit, units) {
            if (g_strcmp0(json_string_value(json_array_get(event->about, i)), unit->id) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

static Truth
test_attacked(const Situation *now, const Condition *condition, GString *seen)
{
    Hex place = place_of(now, condition);
    g_autoptr(GPtrArray) units = situation_force(now, condition->force);
    g_autoptr(GArray) battles = hexes_new();
    EACH (const Event, event, now->view->events) {
        Hex hex = event->type == &engine_events[ENGINE_EVENT_ATTACKED]
                      ? hex_from_json(now->view->board->grid, json_object_get(event->args, "hex"))
                      : HEX_NONE;
        if (hex != HEX_NONE && (place != HEX_NONE ? hex == place : is_about(event, units)))
            g_array_append_val(battles, hex);
    }
    if (battles->len == 0 ||
        (condition->arm == NULL && condition->units == 0 && condition->number == 0))
        return truth_of(battles->len > 0);
    g_autoptr(GPtrArray) enemies = enemies_near(now, battles, 1, TRUE);
    g_autoptr(GPtrArray) further = enemies_near(now, battles, BATTLE_REACH, TRUE);
    return weigh(now, condition, enemies->len > 0 ? enemies : further, seen);
}

/* A fortress does not change hands by being invested. */
static Truth
test_held(const Situation *now, const Condition *condition, gboolean by_us)
{
    const View *view = now->view;
    Hex hex = place_of(now, condition);
    g_autoptr(GPtrArray) enemies = situation_enemies(now, hex, 0, FALSE);
    if (piece_in(view->board, view->side, hex) && !holds_out(now, hex, view->side))
        return truth_of(by_us);
    if (enemies->len > 0 && !holds_out(now, hex, pieces_side(enemies)))
        return truth_of(!by_us);
    const Entity *place = board_place_at(view->board, hex);
    return truth_of(place != NULL && place->owner != NULL &&
                    sides_are_friends(place->owner, view->side) == by_us);
}

static Truth
test_odds(const Situation *now, const Condition *condition)
{
    g_autoptr(GArray) there = find_there(now, condition);
    Hex place = place_of(now, condition);
    g_autoptr(GPtrArray) enemies =
        enemies_near(now, there, place != HEX_NONE ? 0 : alarm_range(now), place == HEX_NONE);
    Hex target = HEX_NONE;
    EACH (const Entity, enemy, enemies)
        target = hex_nearer(enemy->board->grid, situation_main_body(now, now->troops), target,
                            enemy->hex);
    if (target == HEX_NONE || now->troops->len == 0)
        return place != HEX_NONE && situation_sees(now, place) ? TRUTH_YES : TRUTH_UNKNOWN;
    return truth_of(now->rules->odds(now->view, now->troops, target) >= condition->number);
}

/* A unit that has been destroyed counts as wholly lost. */
static Truth
test_losses(const Situation *now, const Condition *condition)
{
    const Board *board = now->view->board;
    const Entity *force =
        board_find(board, condition->force != NULL ? condition->force : now->order->subject);
    gint64 before = 0;
    gint64 left = 0;
    EACH (const Entity, unit, force != NULL ? board_all(board, ENTITY_UNIT) : NULL) {
        int first = fact_get(now->state->facts, "strength %s", unit->id);
        if (first == 0 || !entity_is_under(unit, force) ||
            (condition->force == NULL && !plan_has_unit(now->order, unit)))
            continue;
        before += first;
        left += unit->presence != PRESENCE_GONE ? now->rules->strength(unit) : 0;
    }
    return truth_of(left < before && 100 * (before - left) >= condition->number * before);
}

static Truth
test_fitness(const Situation *now, const Condition *condition)
{
    g_autoptr(GPtrArray) units = situation_force(now, condition->force);
    gint64 full = 0;
    gboolean cut_off = FALSE;
    EACH (const Entity, unit, units) {
        full += MAX(now->rules->full_strength(unit),
                    fact_get(now->state->facts, "strength %s", unit->id));
        cut_off = cut_off || (now->rules->is_unsupplied != NULL && now->rules->is_unsupplied(unit));
    }
    return truth_of(condition->test == TEST_UNSUPPLIED
                        ? cut_off
                        : 100 * situation_strength(now, units) < condition->number * full);
}

/* TRUE if the order, or a step of its plan, sends troops to take the place of one of our units. */
static gboolean
is_relief(const Situation *now, const Order *order, const Entity *unit, const Entity *friend)
{
    g_autoptr(GPtrArray) steps = order->plan != NULL ? plan_all_steps(order->plan) : NULL;
    EACH (const Step, step, steps) {
        const Entity *force = order_entity(step->order, unit->board, "force");
        if (step->order->verb == &task_verbs[TASK_RELIEVE] && force != NULL &&
            entity_is_under(unit, force))
            return TRUE;
    }
    return order_hex(order, now->view->board->grid, "to") == unit->hex &&
           fact_get(now->state->facts, "beside %s", friend->id) == 0;
}

static Truth
test_relieved(const Situation *now, const Condition *condition)
{
    const Grid *grid = now->view->board->grid;
    g_autoptr(GPtrArray) named =
        condition->force != NULL ? situation_force(now, condition->force) : NULL;
    EACH (const Entity, unit, now->troops) {
        EACH (const Entity, friend, named) {
            if (friend->hex == unit->hex &&
                fact_get(now->state->facts, "beside %s", friend->id) == 0)
                return TRUTH_YES;
        }
        EACH (const Order, order, now->queue) {
            gboolean other = order->subject != NULL && order->id != now->order->id &&
                             g_str_equal(order->side, now->order->side);
            g_autoptr(GPtrArray) friends = other ? situation_force(now, order->subject) : NULL;
            EACH (const Entity, friend, friends) {
                if (hex_distance(grid, friend->hex, unit->hex) <= 1 &&
                    !pieces_have(now->troops, friend) && now->rules->strength(friend) > 0 &&
                    (named == NULL || pieces_have(named, friend)) &&
                    is_relief(now, order, unit, friend))
                    return TRUTH_YES;
            }
        }
    }
    return TRUTH_NO;
}

gboolean
judge_has_come(const Situation *now, const GPtrArray *units, Hex hex)
{
    EACH (const Event, event, now->view->events) {
        g_autoptr(GArray) path =
            hexes_from_json(now->view->board->grid, json_object_get(event->args, "path"));
        if (hexes_have(path, hex) && is_about(event, units))
            return TRUE;
    }
    return hex != HEX_NONE && pieces_distance(units, hex) == 0;
}

/* A friend arrives where he was sent. If he was sent nowhere, it is beside the plan's troops. */
static gboolean
has_arrived(const Situation *now, const char *id, const GPtrArray *units)
{
    gboolean sent = FALSE;
    EACH (const Order, order, now->queue) {
        Hex goal = g_strcmp0(order->subject, id) == 0
                       ? order_hex(order, now->view->board->grid, "to")
                       : HEX_NONE;
        if (goal != HEX_NONE && judge_has_come(now, units, goal))
            return TRUE;
        sent = sent || (goal != HEX_NONE && pieces_distance(now->troops, goal) > 1);
    }
    EACH (const Entity, unit, sent ? NULL : now->troops) {
        if (pieces_distance(units, unit->hex) <= 1)
            return TRUE;
    }
    return FALSE;
}

static void
observe(const Situation *now, const Condition *test, gboolean first)
{
    GHashTable *facts = now->state->facts;
    g_autoptr(GPtrArray) units = situation_force(now, test->force);
    if (test->test == TEST_APPROACHING)
        note_distance(now, test);
    if ((test->test == TEST_REACHED || test->test == TEST_TAKEN) &&
        (test->place != NULL ? judge_has_come(now, units, place_of(now, test))
                             : has_arrived(now, test->force, units)))
        fact_set(facts, TRUE, "reached %s %s", key_of(test),
                 test->force != NULL ? test->force : "");
    EACH (const Entity, unit,
          test->test == TEST_LOSSES || test->test == TEST_WEAKENED ? units : NULL) {
        if (fact_get(facts, "strength %s", unit->id) == 0)
            fact_set(facts, now->rules->strength(unit), "strength %s", unit->id);
    }
    /* Friends who were in its hex from the start have not come to relieve it. */
    EACH (const Entity, unit, test->test == TEST_RELIEVED && first ? now->troops : NULL) {
        g_autoptr(GPtrArray) friends = pieces_at(unit->board, unit->owner, unit->hex);
        EACH (const Entity, friend, friends)
            fact_set(facts, TRUE, "beside %s", friend->id);
    }
}

void
judge_observe(const Situation *now)
{
    g_autoptr(GPtrArray) tests = plan_all_tests(now->order->plan);
    EACH (const Condition, test, tests)
        observe(now, test, now->state->since == 0);
}

static Truth
test_reached(const Situation *now, const Condition *condition)
{
    return truth_of(fact_get(now->state->facts, "reached %s %s", key_of(condition),
                             condition->force != NULL ? condition->force : ""));
}

static Truth
judge_parts(const Situation *now, const Condition *condition, GString *seen)
{
    Truth truth = condition->test == TEST_ANY ? TRUTH_NO : TRUTH_YES;
    EACH (const Condition, part, condition->parts) {
        Truth next = judge(now, part, seen);
        truth = condition->test == TEST_ANY ? MAX(truth, next) : MIN(truth, next);
    }
    return condition->test == TEST_NOT ? (Truth)(TRUTH_YES - truth) : truth;
}

Truth
judge(const Situation *now, const Condition *condition, GString *seen)
{
    switch (condition->test) {
    case TEST_ENEMY:
        return test_enemy(now, condition, seen);
    case TEST_APPROACHING:
        return test_approaching(now, condition, seen);
    case TEST_ATTACKED:
        return test_attacked(now, condition, seen);
    case TEST_TAKEN:
        return condition->force != NULL &&
                       !holds_out(now, place_of(now, condition), now->view->side)
                   ? test_reached(now, condition)
                   : test_held(now, condition, TRUE);
    case TEST_LOST:
        return test_held(now, condition, FALSE);
    case TEST_ODDS:
        return test_odds(now, condition);
    case TEST_LOSSES:
        return test_losses(now, condition);
    case TEST_WEAKENED:
    case TEST_UNSUPPLIED:
        return test_fitness(now, condition);
    case TEST_REACHED:
        return test_reached(now, condition);
    case TEST_RELIEVED:
        return test_relieved(now, condition);
    case TEST_TURN:
        return truth_of(situation_turn(now) >= condition->number);
    case TEST_LASTED:
        return truth_of(situation_turn(now) - now->state->since >= condition->number);
    case TEST_SIGNAL:
        return truth_of(now->state->signalled);
    case TEST_UMPIRE:
        return now->ask != NULL && now->ask(now->asker, condition->text) ? TRUTH_YES
                                                                         : TRUTH_UNKNOWN;
    default:
        return judge_parts(now, condition, seen);
    }
}

char *
condition_report(const Condition *condition, const Board *board)
{
    g_autoptr(Condition) signal = condition_new(TEST_SIGNAL);
    g_autofree char *own_words = condition_describe(signal, board);
    g_autofree char *words = condition_describe(condition, board);
    GString *text = g_string_new(words);
    g_string_replace(text, own_words, "the word \"execute\" is given", 0);
    return g_string_free(text, FALSE);
}
