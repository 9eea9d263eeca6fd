/* Tasks that stand between the enemy and something else, and give ground rather than fight. */
#include "engine/plan/task_run.h"

enum {
    LEAST_OUT = 2, /* hexes between a screen and what it covers */
    MOST_OUT = 3,
    SPACING = 2,      /* hexes between a screen's units */
    RETREAT_ROOM = 6, /* how far a rearguard with nothing to cover looks behind it */
};

/* The force named; or, if the order names no place either, the rest of its own formation. */
static Friend
covered_force(const TaskRun *run)
{
    const char *id = order_text(run->order, "force");
    const Entity *subject = board_find(run->board, run->now->order->subject);
    if (id == NULL && run->to == HEX_NONE && subject != NULL && subject->parent != NULL)
        id = subject->parent->id;
    return task_friend(run, id);
}

static Heading
left_of(Heading heading)
{
    return (Heading){heading.south, -heading.east};
}

static Heading
reverse(Heading heading)
{
    return (Heading){-heading.east, -heading.south};
}

/* The way that the force is bound; or else that it was last bound, or else towards the enemy. */
static Heading
facing(TaskRun *run, const Friend *force, Hex centre, Hex threat)
{
    if (force->goal != HEX_NONE && hex_distance(run->grid, centre, force->goal) > 1) {
        Heading heading = task_heading(run->grid, centre, force->goal);
        fact_set(run->facts, heading.east, "east");
        fact_set(run->facts, heading.south, "south");
    }
    Heading heading = {fact_get(run->facts, "east"), fact_get(run->facts, "south")};
    if (heading.east != 0 || heading.south != 0)
        return heading;
    return threat != HEX_NONE ? task_heading(run->grid, centre, threat) : (Heading){0, -1};
}

/* How exposed a hex is: the further from the side's other troops and the nearer the enemy. */
static int
exposure(const TaskRun *run, const Friend *force, Hex hex)
{
    g_autoptr(GPtrArray) others = pieces_on_map(run->side);
    g_autoptr(GPtrArray) enemies = situation_enemies(run->now, hex, G_MAXINT, FALSE);
    EACH (Entity, unit, force->units)
        g_ptr_array_remove(others, unit);
    EACH (Entity, unit, run->now->troops)
        g_ptr_array_remove(others, unit);
    return MIN(pieces_distance(others, hex), HEX_MAX_COORDINATE) -
           2 * MIN(pieces_distance(enemies, hex), HEX_MAX_COORDINATE);
}

static Heading
flank_heading(TaskRun *run, const char *flank, const Friend *force, Hex centre, Heading ahead)
{
    static const char *const points[] = {"north", "east", "south", "west"};
    Heading heading = {0, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++, heading = reverse(left_of(heading))) {
        if (g_str_equal(flank, points[i]))
            return heading;
    }
    Heading left = left_of(ahead);
    if (!g_str_equal(flank, "open"))
        return g_str_equal(flank, "left") ? left : reverse(left);
    if (fact_get(run->facts, "open") == 0) {
        gboolean is_left = exposure(run, force, task_offset(run, centre, left, MOST_OUT)) >=
                           exposure(run, force, task_offset(run, centre, reverse(left), MOST_OUT));
        fact_set(run->facts, is_left ? 1 : -1, "open");
        task_note(run, "takes the %s flank to be the open one.", is_left ? "left" : "right");
    }
    return fact_get(run->facts, "open") > 0 ? left : reverse(left);
}

/* A line turns only when the enemy is 45 degrees or more from its front, and then forms afresh. */
static Heading
steady_front(TaskRun *run, Heading wanted)
{
    Heading front = {fact_get(run->facts, "front east"), fact_get(run->facts, "front south")};
    gint64 along = (gint64)front.east * wanted.east + (gint64)front.south * wanted.south;
    gint64 aside = (gint64)front.east * wanted.south - (gint64)front.south * wanted.east;
    if (along > ABS(aside))
        return front;
    if (front.east != wanted.east || front.south != wanted.south)
        fact_set(run->facts, 0, "ranks");
    fact_set(run->facts, wanted.east, "front east");
    fact_set(run->facts, wanted.south, "front south");
    return wanted;
}

/* A line of posts through a hex, across the way that they face. */
static gboolean
form_line(TaskRun *run, Hex middle, Heading outward, int slack)
{
    outward = steady_front(run, outward);
    int half = MIN(((int)run->units->len - 1) * SPACING / 2,
                   SPACING * MOST_OUT + task_footprint(run, run->units, middle));
    g_autoptr(GArray) line =
        hexes_over_land(run->board->map, task_offset(run, middle, left_of(outward), half),
                        task_offset(run, middle, reverse(left_of(outward)), half));
    return task_spread(run, line, (Posts){.most = slack, .posture = POSTURE_EVADE, .apart = TRUE});
}

/* Covers a force, which may have no units, or else run->to. `flank` may be NULL. */
static TaskProgress
screen(TaskRun *run, const Friend *whole, const char *flank)
{
    g_auto(Friend) force = task_vanguard(run, whole);
    if (force.hex == HEX_NONE && run->to != HEX_NONE && task_is_held(run, run->to)) {
        Posts ring = {.centre = run->to,
                      .least = LEAST_OUT,
                      .most = LEAST_OUT,
                      .posture = POSTURE_EVADE,
                      .apart = TRUE};
        return task_standing(task_post(run, run->units, ring));
    }
    gboolean at_place = run->to != HEX_NONE && force.hex != HEX_NONE;
    Hex centre = force.hex != HEX_NONE ? force.next
                 : run->to != HEX_NONE ? run->to
                                       : task_first_hex(run, "centre", run->body);
    Hex threat = order_hex(run->order, run->grid, "from");
    threat = threat != HEX_NONE ? threat : task_threat(run, centre);
    int out = CLAMP(run->rules->pace(run->units->pdata[0]) / 2, LEAST_OUT, MOST_OUT) +
              (force.units->len > 0 ? task_footprint(run, force.units, centre) : 0);
    Heading outward = facing(run, whole, centre, threat);
    if (flank != NULL) {
        outward = flank_heading(run, flank, whole, centre, outward);
    } else if (threat != HEX_NONE) {
        outward = task_heading(run->grid, centre, threat);
        out = CLAMP((hex_distance(run->grid, centre, threat) - 1) / 2, 0, out);
    } else if (force.goal == HEX_NONE) {
        out = 0;
    }
    Hex middle = at_place ? run->to : task_offset(run, centre, outward, out);
    /* One that is left behind catches up by the force's own road, and not across the enemy's. */
    if (force.hex != HEX_NONE && !at_place &&
        hex_distance(run->grid, run->body, middle) > run->rules->pace(run->units->pdata[0]) + out &&
        pieces_distance(force.units, run->body) > out) {
        EACH (const Entity, unit, run->units)
            task_march(run, unit, centre, NULL, POSTURE_EVADE);
        return TASK_IS_UNDER_WAY;
    }
    gboolean moving = force.next != force.hex && !at_place;
    gboolean in_place = form_line(run, middle, outward, out > 1 && run->rules->off_road > 0);
    return task_standing(in_place && !moving);
}

TaskProgress
task_screen(TaskRun *run)
{
    g_auto(Friend) force = covered_force(run);
    return screen(run, &force, order_text(run->order, "flank"));
}

void
task_guard_flank(TaskRun *run, const Entity *guard, const char *flank)
{
    g_auto(Friend) force = task_friend_of(run, pieces_copy(run->units));
    g_autoptr(GPtrArray) alone = pieces_of_one(guard);
    TaskRun own = *run;
    force.goal = run->to;
    own.units = alone;
    own.body = guard->hex;
    own.to = HEX_NONE;
    screen(&own, &force, flank);
}

/* The first hex on the unit's way back that is out of contact, has room, and is no further from
 * `back` than `most`. */
static Hex
next_stand(const TaskRun *run, const Entity *unit, Hex back, int most)
{
    g_autoptr(GArray) way = task_way(run, unit, unit->hex, back, 0, WAY_ROUND);
    for (guint i = 1; way != NULL && i < way->len; i++) {
        Hex hex = hexes_at(way, i);
        if (hex_distance(run->grid, hex, back) <= most && task_has_room(run, unit, hex) &&
            !enemy_beside(run->board, run->side, hex))
            return hex;
    }
    return back;
}

/* It stands until the enemy comes up to it or is getting behind it, or until the force that it
 * covers is more than a march away. It never goes towards the enemy. */
static void
give_ground(TaskRun *run, const Entity *unit, Hex back)
{
    const Grid *grid = run->grid;
    Hex enemy = task_threat(run, unit->hex);
    int gap = enemy != HEX_NONE ? hex_distance(grid, unit->hex, enemy) : G_MAXINT;
    gboolean pressed = enemy_beside(run->board, run->side, unit->hex);
    if (enemy != HEX_NONE && (back == HEX_NONE || task_is_held(run, back)))
        back = task_offset(run, unit->hex, task_heading(grid, enemy, unit->hex), RETREAT_ROOM);
    int left = back != HEX_NONE ? hex_distance(grid, unit->hex, back) : 0, most = left;
    if (gap <= MOST_OUT && hex_distance(grid, enemy, back) < left)
        most = hex_distance(grid, enemy, back) - 1;
    if (run->friend.hex != HEX_NONE &&
        (enemy == HEX_NONE || hex_distance(grid, back, enemy) >= gap))
        most = MIN(most, MAX(run->rules->pace(unit), MOST_OUT));
    g_autoptr(GPtrArray) alone = pieces_of_one(unit);
    if (pressed || most < left)
        task_post(run, alone,
                  (Posts){.centre = next_stand(run, unit, back, most), .posture = POSTURE_EVADE});
    else
        task_stand(run, unit, POSTURE_EVADE);
}

TaskProgress
task_delay(TaskRun *run)
{
    Hex last = run->to != HEX_NONE || run->friend.hex != HEX_NONE ? run->to : run->task->goal;
    Hex back = last != HEX_NONE ? last : run->friend.next;
    if (back == HEX_NONE) {
        g_auto(Friend) rest = covered_force(run);
        back = rest.next != run->body ? rest.next : HEX_NONE;
    }
    run->is_busy = TRUE;
    Hex start = task_first_hex(run, "start", run->body);
    int footprint = last != HEX_NONE ? task_footprint(run, run->units, last) : 0;
    g_autoptr(GPtrArray) home = g_ptr_array_new();
    EACH (Entity, unit, run->units) {
        int left = last != HEX_NONE ? hex_distance(run->grid, unit->hex, last) : G_MAXINT;
        if (left <= footprint ||
            (left <= footprint + 1 && enemy_beside(run->board, run->side, unit->hex)))
            g_ptr_array_add(home, unit);
        else
            give_ground(run, unit, back);
    }
    if (last == HEX_NONE)
        return TASK_IS_IN_POSITION;
    if (!task_post(run, home, (Posts){.centre = last}) || 2 * home->len < run->units->len)
        return TASK_IS_UNDER_WAY;
    if (start != last)
        task_note(run, "has fallen back to %s, and gives no more ground.", task_place(run, last));
    return TASK_IS_IN_POSITION;
}
