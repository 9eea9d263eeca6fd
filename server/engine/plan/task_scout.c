/* Ground scouting. A scout learns only what its side's ordinary sight shows. */
#include "common/text.h"
#include "engine/plan/task_run.h"

enum {
    REPORT_RANGE = 2, /* a report covers the hexes so near to the place */
    REPORT_HEXES = 4, /* and lists so many of them */
    RIDER_TURNS = 2,  /* horsemen go rather than others who would be less than this much sooner */
};

/* The less, the better a scout: soon there, far-sighted, fast and least missed. */
static gint64
unfitness(const TaskRun *run, const Entity *unit, Hex hex)
{
    const char *arm = task_word(run->now->view, unit, GLYPH_ARM);
    int pace = CLAMP(run->rules->pace(unit), 1, 99), sight = CLAMP(run->rules->sight(unit), 0, 99);
    int turns = (MAX(hex_distance(run->grid, unit->hex, hex) - sight, 0) + pace - 1) / pace;
    gint64 rank = 2 * turns + (g_str_equal(arm, "cavalry") ? 0 : 2 * RIDER_TURNS - 1);
    rank += g_str_equal(arm, "artillery") ? G_MAXINT16 : 0;
    return ((rank * 100 - sight) * 100 - pace) * G_MAXINT + run->rules->strength(unit);
}

/* It sends another only if it loses that one. */
const Entity *
task_detach(TaskRun *run, Hex hex, const char *duty)
{
    const Entity *best = run->units->pdata[0];
    EACH (const Entity, unit, run->units) {
        if (fact_get(run->facts, "scout %s", unit->id))
            return unit;
        best = unfitness(run, unit, hex) < unfitness(run, best, hex) ? unit : best;
    }
    fact_set(run->facts, TRUE, "scout %s", best->id);
    g_autofree char *name = entity_full_name(best);
    if (run->units->len > 1)
        task_note(run, "sends %s to %s.", name, duty);
    return best;
}

/* "91st Division", "an infantry corps", "2 cavalry divisions", "cavalry" or "enemy troops". */
static char *
describe_contacts(const View *view, const Entity *contact, guint count)
{
    const char *arm = task_word(view, contact, GLYPH_ARM);
    const char *size = task_word(view, contact, GLYPH_SIZE);
    if (contact->name != NULL || *size == '\0')
        return g_strdup(contact->name != NULL ? contact->name
                        : *arm != '\0'        ? arm
                                              : "enemy troops");
    g_autofree char *kind = g_str_equal(arm, "commander")
                                ? g_strdup(arm)
                                : g_strstrip(g_strconcat(arm, " ", size, NULL));
    if (count == 1)
        return g_strconcat(strchr("aeiou", *kind) != NULL ? "an " : "a ", kind, NULL);
    if (g_str_has_suffix(kind, "y"))
        return g_strdup_printf("%u %.*sies", count, (int)strlen(kind) - 1, kind);
    return g_strdup_printf("%u %s%s", count, kind, g_str_has_suffix(kind, "s") ? "" : "s");
}

/* Those that look alike are counted together. */
static json_t *
describe_stack(const TaskRun *run, const GPtrArray *stack, Hex looked_at)
{
    g_autoptr(GPtrArray) singly = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    EACH (const Entity, contact, stack)
        g_ptr_array_add(singly, describe_contacts(run->now->view, contact, 1));
    EACH (const char, text, singly) {
        guint first = 0, count = 0;
        g_ptr_array_find_with_equal_func(singly, text, g_str_equal, &first);
        EACH (const char, other, first == text_index ? singly : NULL)
            count += g_str_equal(text, other);
        if (count > 0)
            g_ptr_array_add(kinds, describe_contacts(run->now->view, stack->pdata[first], count));
    }
    g_autofree char *list = text_list((const char *const *)kinds->pdata, "and");
    return pieces_hex(stack) == looked_at
               ? json_sprintf("%s there", list)
               : json_sprintf("%s at %s", list, task_place(run, pieces_hex(stack)));
}

/* Tells what is in and round the hex, the nearest first, unless that is what it last told. */
static void
report(TaskRun *run, Hex hex)
{
    g_autoptr(GPtrArray) enemies = situation_enemies(run->now, hex, REPORT_RANGE, TRUE);
    g_autoptr(GPtrArray) stacks = pieces_by_hex(enemies);
    json_auto_t *found = json_array();
    guint digest = 0;
    for (int range = 0; range <= REPORT_RANGE; range++) {
        EACH (const GPtrArray, stack, stacks) {
            if (hex_distance(run->grid, hex, pieces_hex(stack)) != range)
                continue;
            if (json_array_size(found) < REPORT_HEXES)
                json_array_append_new(found, describe_stack(run, stack, hex));
            digest += (guint)pieces_hex(stack) * (guint)pieces_hex(stack) * stack->len;
        }
    }
    if (stacks->len > REPORT_HEXES)
        json_array_append_new(found, json_string("more nearby"));
    int picture = (int)(digest % (G_MAXINT / 2)) + 1;
    if (fact_get(run->facts, "reported %d", hex) == picture)
        return;
    fact_set(run->facts, picture, "reported %d", hex);
    situation_tell(run->now, ENGINE_EVENT_SCOUTED,
                   json_pack("{s:s, s:O}", "hex", hex_name(run->grid, hex).text, "enemy", found));
}

static int
sure_range(const TaskRun *run, const Entity *scout, Hex hex)
{
    const PlanRules *rules = run->rules;
    return MAX(rules->sight_into != NULL ? rules->sight_into(scout, hex) : rules->sight(scout), 1);
}

/* TRUE if the side knows what is in the hex now, and the scout is near enough to have looked. */
static gboolean
has_in_sight(const TaskRun *run, const Entity *scout, Hex hex)
{
    int distance = hex_distance(run->grid, scout->hex, hex);
    int sure = sure_range(run, scout, hex);
    g_autoptr(GPtrArray) seen = situation_enemies(run->now, hex, 0, TRUE);
    if (seen->len > 0)
        return distance <= MAX(sure, run->rules->sight(scout));
    return distance <= sure && situation_sees(run->now, hex) &&
           !enemy_in(run->board, run->side, hex);
}

/* Where a march to the hex would end in this turn. */
static Hex
end_of_ride(const TaskRun *run, const Entity *scout, Hex hex)
{
    g_autoptr(GPtrArray) alone = pieces_of_one(scout);
    g_autoptr(GArray) ends = task_rehearse(run, run->rules->march, alone, hex);
    return hexes_at(ends, 0);
}

/* In a game with fire, it rides to the halt that is least under fire, and then most nearly within
 * that range of the hex. FALSE if that is where it stands. */
static gboolean
creep(TaskRun *run, const Entity *scout, Hex hex, int range)
{
    g_autoptr(GArray) area = hex_area(run->grid, scout->hex, run->rules->pace(scout));
    Hex best = scout->hex;
    gint64 least = G_MAXINT64;
    g_array_prepend_val(area, best);
    for (guint i = 0; i < area->len; i++) {
        Hex halt = hexes_at(area, i);
        gint64 rank = (gint64)G_MAXINT16 * (task_fire_on(run, scout, halt) +
                                            enemy_beside(run->board, run->side, halt)) +
                      MAX(hex_distance(run->grid, halt, hex), range);
        if (rank < least && (i == 0 || end_of_ride(run, scout, halt) == halt)) {
            best = halt;
            least = rank;
        }
    }
    task_march(run, scout, best, NULL, POSTURE_EVADE);
    return best != scout->hex;
}

/* Reports the enemy who is in its way instead. */
static TaskProgress
kept_off(TaskRun *run, Hex enemy, Hex hex)
{
    if (enemy == HEX_NONE)
        return task_stuck(run, "it finds no way to %s.", task_place(run, hex));
    g_autoptr(GPtrArray) seen = situation_enemies(run->now, enemy, 0, TRUE);
    if (seen->len > 0)
        report(run, enemy);
    return task_stuck(run, "the enemy at %s keeps it from seeing %s.", task_place(run, enemy),
                      task_place(run, hex));
}

/* Goes out of contact to within that range. FALSE if there is no such way. */
static gboolean
approach(TaskRun *run, const Entity *scout, Hex hex, int range, WayKind kind)
{
    g_autoptr(GArray) way = task_way(run, scout, scout->hex, hex, range, kind);
    if (way != NULL)
        task_take_way(run, scout, way, POSTURE_EVADE);
    return way != NULL;
}

/* With the enemy all across its way, it goes up to him and reports him instead. */
static TaskProgress
feel_forward(TaskRun *run, const Entity *scout, Hex hex)
{
    g_autoptr(GArray) way = task_way(run, scout, scout->hex, hex, 0, WAY_DIRECT);
    guint clear = 1;
    while (way != NULL && clear < way->len &&
           !enemy_beside(run->board, run->side, hexes_at(way, clear)) &&
           !enemy_in(run->board, run->side, hexes_at(way, clear)))
        clear++;
    task_march(run, scout, way != NULL ? hexes_at(way, clear - 1) : scout->hex, NULL,
               POSTURE_EVADE);
    if (clear > 1)
        return TASK_IS_UNDER_WAY;
    return kept_off(
        run, way != NULL ? task_threat(run, hexes_at(way, MIN(1, way->len - 1))) : HEX_NONE, hex);
}

/* From as far off as it sees, and nearer for as long as that shows nothing. Only an old report of
 * the enemy in the hex itself is worth going into contact for. */
static TaskProgress
go_and_look(TaskRun *run, const Entity *scout, Hex hex)
{
    int distance = hex_distance(run->grid, scout->hex, hex);
    int sure = sure_range(run, scout, hex);
    int range = distance > sure ? sure : MAX(distance / 2, 1);
    if (run->rules->fire_on != NULL)
        return creep(run, scout, hex, range) ? TASK_IS_UNDER_WAY
                                             : kept_off(run, task_threat(run, scout->hex), hex);
    for (int most = MIN(MAX(sure, run->rules->sight(scout)), distance - 1); range <= most;
         range++) {
        if (approach(run, scout, hex, range, WAY_CLEAR))
            return TASK_IS_UNDER_WAY;
    }
    g_autoptr(GPtrArray) seen = situation_enemies(run->now, hex, 1, TRUE);
    if (seen->len == 0 && enemy_in(run->board, run->side, hex) &&
        approach(run, scout, hex, 1, WAY_ROUND))
        return TASK_IS_UNDER_WAY;
    return feel_forward(run, scout, hex);
}

static gboolean
is_safe(const TaskRun *run, const Entity *scout, Hex hex)
{
    return !task_is_held(run, hex) && !enemy_beside(run->board, run->side, hex) &&
           task_fire_on(run, scout, hex) == 0;
}

/* It rides through each waypoint, or past one that the enemy is at, and reports on each. Returns
 * FALSE once they are all behind it. */
static gboolean
follow_waypoints(TaskRun *run, const Entity *scout, TaskProgress *progress)
{
    g_autoptr(GArray) via = order_hexes(run->order, run->grid, "via");
    Leg leg = task_leg(run, scout, 0);
    while (!leg.is_last && has_in_sight(run, scout, leg.next) && !is_safe(run, scout, leg.next)) {
        fact_set(run->facts, (int)leg.passed + 1, "passed %s", scout->id);
        leg = task_leg(run, scout, 0);
    }
    for (guint i = 0; i < leg.passed; i++) {
        if (!fact_get(run->facts, "reported %d", hexes_at(via, i)))
            report(run, hexes_at(via, i));
    }
    if (leg.is_last)
        return FALSE;
    gboolean rides_in =
        is_safe(run, scout, leg.next) &&
        (run->rules->fire_on == NULL || end_of_ride(run, scout, leg.next) == leg.next);
    *progress = rides_in && approach(run, scout, leg.next, 0, WAY_CLEAR)
                    ? TASK_IS_UNDER_WAY
                    : go_and_look(run, scout, leg.next);
    return TRUE;
}

TaskProgress
task_scout(TaskRun *run)
{
    g_autofree char *duty = g_strconcat("scout ", task_place(run, run->to), NULL);
    const Entity *scout = task_detach(run, run->to, duty);
    g_ptr_array_set_size(run->units, 0);
    g_ptr_array_add(run->units, (gpointer)scout);
    TaskProgress progress = TASK_IS_UNDER_WAY;
    /* What it sees from where it has just come is known only when the turn ends. */
    if (run->task->moved || follow_waypoints(run, scout, &progress))
        return progress;
    gboolean watches = order_flag(run->order, "watch");
    if (!has_in_sight(run, scout, run->to)) {
        progress = go_and_look(run, scout, run->to);
        g_autoptr(GPtrArray) seen = situation_enemies(run->now, run->to, 0, TRUE);
        if (progress != TASK_IS_STUCK || (seen->len == 0 && !situation_sees(run->now, run->to)))
            return progress;
        g_clear_pointer(&run->task->why, g_free);
    } else if (run->rules->fire_on != NULL) {
        creep(run, scout, run->to,
              MAX(sure_range(run, scout, run->to), hex_distance(run->grid, scout->hex, run->to)));
    } else if (!enemy_beside(run->board, run->side, scout->hex) ||
               !approach(run, scout, run->to, MAX(run->rules->sight(scout), 2), WAY_CLEAR)) {
        task_stand(run, scout, POSTURE_EVADE);
    }
    if (situation_turn(run->now) == run->now->state->since)
        return TASK_IS_UNDER_WAY;
    report(run, run->to);
    return watches ? TASK_IS_IN_POSITION : TASK_IS_DONE;
}
