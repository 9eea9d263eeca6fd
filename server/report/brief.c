#include "report/brief.h"

#include "common/json/json_get.h"
#include "engine/model/plan_rules.h"
#include "engine/model/value.h"
#include "report/phrase.h"

/* An item about troops weighs up to 100 more, by their share of the reader's strength. */
enum {
    WEIGHT_STAFF_FAILURE = 100,
    WEIGHT_PLACE_WON = 200,
    WEIGHT_CONTACT_LOST = 300,
    WEIGHT_USUAL = 350,
    WEIGHT_LOSSES = 380,
    WEIGHT_PLACE_LOST = 420,
    WEIGHT_SETBACK = 440,
    WEIGHT_BATTLES = 470,
    WEIGHT_ARRIVAL = 500,
    WEIGHT_WARNING = 520,
    WEIGHT_OBJECTIVE_WON = 560,
    WEIGHT_NOTE = 650,
    WEIGHT_DEFEAT = 700,
    WEIGHT_OBJECTIVE_LOST = 850,
    WEIGHT_DISASTER = 900,
    WEIGHT_PER_CENT_LOST = 60,
};

enum {
    HEADLINE_ROOM = 5, /* in items; a long one counts as several */
    DECISION_ROOM = 2,
    CHIEF_OTHER_ROOM = 7,
    SUBORDINATE_OTHER_ROOM = 3,
    ITEM_BYTES = 130,
    NAMES_SHOWN = 3,
};

typedef struct {
    json_t *json;
    int weight;
    const EventType *type; /* NULL unless it is one event */
    gboolean decision;
    gboolean aside; /* it is not for the first screen */
} Item;

typedef struct {
    const CommandView *his;
    const Board *board;
    gint64 strength; /* of all his troops; at least 1 */
    GArray *items;
} Brief;

/* Takes json. */
static Item *
add_item(Brief *brief, const char *kind, json_t *json, int weight, gboolean good)
{
    Item item = {.json = json_pack("{s:o, s:b}", kind, json, "good", good), .weight = weight};
    g_array_append_val(brief->items, item);
    return &g_array_index(brief->items, Item, brief->items->len - 1);
}

static int
share_of(const Brief *brief, const GPtrArray *units)
{
    return (int)MIN(100, 100 * describe_weigh(units) / brief->strength);
}

static Hex
event_hex(const Brief *brief, const Event *event)
{
    return hex_from_json(brief->board->grid, json_object_get(event->args, "hex"));
}

/* A new list of the reader's units that the event is about, with any that are gone. */
static GPtrArray *
event_troops(const Brief *brief, const Event *event)
{
    GPtrArray *troops = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(event->about); i++) {
        Entity *about =
            board_find(brief->board, json_string_value(json_array_get(event->about, i)));
        if (about != NULL && about->kind == ENTITY_FORMATION)
            g_ptr_array_extend_and_steal(troops, board_units_under(about));
        else if (about != NULL && about->kind == ENTITY_UNIT &&
                 recipient_commands(brief->his->reader, about))
            g_ptr_array_add(troops, about);
    }
    return troops;
}

static gboolean
is_near(const Brief *brief, Hex hex)
{
    return recipient_is_chief(brief->his->reader) ||
           pieces_distance(brief->his->units, hex) <= FACING_HEXES;
}

/* 1 if the place has become ours since his last report, -1 if it has ceased to be, or else 0. */
static int
place_change(const Brief *brief, const Entity *place)
{
    const Entity *before = place != NULL ? command_view_before(brief->his, place) : NULL;
    const Entity *side = brief->his->view->side;
    if (before == NULL)
        return 0;
    return (place->owner != NULL && sides_are_friends(place->owner, side)) -
           (before->owner != NULL && sides_are_friends(before->owner, side));
}

static void
add_places(Brief *brief, int change, gboolean objectives, int weight)
{
    int worth = ruleset_glyph(brief->board->rules, ENTITY_PLACE, GLYPH_OBJECTIVE);
    json_auto_t *names = json_array();
    EACH (const Entity, place, board_all(brief->board, ENTITY_PLACE)) {
        if ((worth >= 0 && entity_get(place, worth) != 0) == objectives &&
            place_change(brief, place) == change && (objectives || is_near(brief, place->hex)))
            json_array_append_new(names,
                                  json_take_string(board_describe_hex(brief->board, place->hex)));
    }
    if (json_array_size(names) > 0)
        add_item(brief, "ground",
                 json_pack("{s:o, s:b, s:b}", "names", describe_some(names, NAMES_SHOWN),
                           "objective", objectives, "several", json_array_size(names) > 1),
                 weight, change > 0);
}

gboolean
brief_is_fight(const Event *event)
{
    const EventType *type = event->type;
    return type->topic == TOPIC_BATTLE && type->news == NEWS_USUAL &&
           (event_arg(type, "attacking") != NULL || event_arg(type, "won") != NULL);
}

static void
add_fights(Brief *brief)
{
    static const char *const outcomes[] = {"lost_at", "won_at", "fought_at"};
    json_auto_t *fields = json_object();
    EACH (const Event, event, brief->his->events) {
        if (!brief_is_fight(event) || event_hex(brief, event) == HEX_NONE)
            continue;
        const char *outcome = outcomes[json_is_true(json_object_get(event->args, "lost"))  ? 0
                                       : json_is_true(json_object_get(event->args, "won")) ? 1
                                                                                           : 2];
        describe_append(
            fields, outcome,
            json_take_string(board_describe_hex(brief->board, event_hex(brief, event))));
    }
    if (json_object_size(fields) == 0)
        return;
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        json_object_set_new(json, outcomes[i],
                            describe_some(json_object_get(fields, outcomes[i]), 2));
    add_item(brief, "fighting", json,
             json_object_get(fields, "lost_at") != NULL ? WEIGHT_DEFEAT : WEIGHT_BATTLES,
             json_object_size(fields) == 1 && json_object_get(fields, "won_at") != NULL);
}

/* A new set of the units that these of his events are about, or at whose hex they happened. */
static GHashTable *
troops_in(const Brief *brief, gboolean (*test)(const EventType *))
{
    GHashTable *found = g_hash_table_new(NULL, NULL);
    EACH (const Event, event, brief->his->events) {
        if (!test(event->type))
            continue;
        g_autoptr(GPtrArray) troops = event_troops(brief, event);
        if (json_array_size(event->about) == 0)
            g_ptr_array_extend(troops, (GPtrArray *)board_at(brief->board, event_hex(brief, event)),
                               NULL, NULL);
        EACH (Entity, unit, troops)
            g_hash_table_add(found, unit);
    }
    return found;
}

static gboolean
is_harmful(const EventType *type)
{
    return type->topic == TOPIC_BATTLE || type->news == NEWS_CASUALTIES ||
           type->news == NEWS_DISASTER;
}

typedef struct {
    const Entity *unit;
    int amount;
} Loss;

static int
compare_losses(gconstpointer a, gconstpointer b)
{
    return ((const Loss *)b)->amount - ((const Loss *)a)->amount;
}

/* Troops that are detached or merged lose strength too, so a loss counts only beside news of harm.
 * The turns through which he carried on have none of that left to go by. */
static void
add_losses(Brief *brief)
{
    const CommandView *his = brief->his;
    int strength = ruleset_glyph(brief->board->rules, ENTITY_UNIT, GLYPH_STRENGTH);
    if (strength < 0)
        return;
    g_autoptr(GHashTable) hurt = troops_in(brief, is_harmful);
    g_autoptr(GArray) losses = g_array_new(FALSE, FALSE, sizeof(Loss));
    gint64 had = 1, total = 0;
    g_autoptr(GPtrArray) units = pieces_copy(his->units);
    EACH (const Event, event, his->events) {
        g_autoptr(GPtrArray) struck =
            event->type->news == NEWS_DISASTER ? event_troops(brief, event) : NULL;
        EACH (Entity, unit, struck)
            if (unit->presence == PRESENCE_GONE && !pieces_have(units, unit))
                g_ptr_array_add(units, unit);
    }
    EACH (const Entity, unit, units) {
        const Entity *before = command_view_before(his, unit);
        Loss loss = {unit, before != NULL ? entity_get(before, strength) : 0};
        had += loss.amount;
        loss.amount -= unit->presence == PRESENCE_GONE ? 0 : entity_get(unit, strength);
        if (loss.amount > 0 &&
            (g_hash_table_contains(hurt, unit) || json_array_size(his->reader->earlier) > 0)) {
            g_array_append_val(losses, loss);
            total += loss.amount;
        }
    }
    if (total == 0)
        return;
    g_array_sort(losses, compare_losses);
    const Attribute *measure = &brief->board->rules->attributes[strength];
    json_auto_t *names = json_array();
    for (guint i = 0; i < losses->len; i++) {
        const Loss *loss = &g_array_index(losses, Loss, i);
        g_autofree char *name = entity_full_name(loss->unit);
        json_array_append_new(names, json_sprintf("%s (%d%s)", name, loss->amount,
                                                  measure->suffix != NULL ? measure->suffix : ""));
    }
    add_item(brief, "casualties",
             json_pack("{s:s, s:I, s:o}", "label",
                       measure->label != NULL ? measure->label : measure->name, "total",
                       (json_int_t)(measure->suffix == NULL && losses->len > 1 ? total : 0),
                       "names", describe_some(names, 2)),
             (int)MIN(WEIGHT_LOSSES + 100 * WEIGHT_PER_CENT_LOST * total / had,
                      WEIGHT_OBJECTIVE_LOST - 1),
             FALSE);
}

/* Its words, with long lists of names cut short. */
static json_t *
describe_briefly(const Brief *brief, const Event *event)
{
    Event cut = *event;
    json_auto_t *args = cut.args = json_copy(event->args);
    for (const EventArg *arg = event->type->args; arg->name != NULL; arg++) {
        json_t *names = json_object_get(args, arg->name);
        if (arg->type == ARG_NAMES && json_array_size(names) > NAMES_SHOWN)
            json_object_set_new(args, arg->name, describe_cut(names, NAMES_SHOWN - 1));
    }
    return json_pack("{s:o, s:b}", "text",
                     json_take_string(phrase_event(brief->his->templates, brief->board, &cut)),
                     "late", event->late);
}

static gboolean
is_troubled(const Entity *unit, int attribute)
{
    if (unit == NULL || !piece_is_on_map(unit))
        return FALSE;
    if ((unit->board->rules->attributes[attribute].flags & ATTRIBUTE_NEEDED) != 0)
        return value_is_initial(unit, attribute) && describe_strength(unit) > 0;
    return entity_get(unit, attribute) != 0;
}

static gboolean
is_trouble(const Attribute *attribute)
{
    return attribute_is_on(attribute, ENTITY_UNIT) &&
           (attribute->glyph == GLYPH_WARNING ||
            (attribute->flags & (ATTRIBUTE_TROUBLE | ATTRIBUTE_NEEDED)) != 0);
}

/* An event that bears the trouble's name says why. It is told instead if it is about them all. */
static void
add_trouble(Brief *brief, int attribute)
{
    const Attribute *declared = &brief->board->rules->attributes[attribute];
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    gboolean still = TRUE;
    EACH (Entity, unit, brief->his->units) {
        if (is_troubled(unit, attribute)) {
            g_ptr_array_add(units, unit);
            still = still && is_troubled(command_view_before(brief->his, unit), attribute);
        }
    }
    if (units->len == 0)
        return;
    gboolean lacking = (declared->flags & ATTRIBUTE_NEEDED) != 0;
    int weight = (declared->glyph == GLYPH_WARNING ? WEIGHT_WARNING : WEIGHT_USUAL) +
                 3 * share_of(brief, units);
    EACH (const Event, event, brief->his->events) {
        if (g_str_equal(event->type->name, declared->name) &&
            json_array_size(event->about) >= units->len) {
            add_item(brief, "happened", describe_briefly(brief, event), weight, FALSE);
            return;
        }
    }
    add_item(brief, "trouble",
             json_pack("{s:s, s:b, s:b, s:o}", "label",
                       lacking || declared->label == NULL ? declared->name : declared->label,
                       "lacking", lacking, "still", still, "names",
                       describe_strongest(brief->his->view, units, NAMES_SHOWN - 1)),
             weight, FALSE);
}

/* 0 for an event that is routine, or is told with others of its kind. */
static int
weigh_event(const Brief *brief, const Event *event)
{
    const EventType *type = event->type;
    const Ruleset *rules = brief->board->rules;
    int state = ruleset_attribute(rules, ENTITY_UNIT, type->name);
    Hex hex = event_hex(brief, event);
    gboolean general = json_array_size(event->about) == 0;
    if (type->topic == TOPIC_NOTE)
        return WEIGHT_NOTE;
    if (brief_is_fight(event) || (state >= 0 && is_trouble(&rules->attributes[state])) ||
        (general && hex != HEX_NONE && !is_near(brief, hex)) ||
        type == &engine_events[ENGINE_EVENT_GAME_OVER] ||
        json_is_true(json_object_get(event->args, "replaced")))
        return 0;
    switch (type->news) {
    case NEWS_MINOR:
    case NEWS_CASUALTIES:
        return 0;
    case NEWS_GROUND:
        return place_change(brief, board_place_at(brief->board, hex)) == 0 ? WEIGHT_PLACE_WON : 0;
    case NEWS_GOOD:
        return WEIGHT_USUAL;
    case NEWS_SETBACK:
        return WEIGHT_SETBACK;
    case NEWS_DISASTER:
        return WEIGHT_DISASTER;
    case NEWS_DECISION:
        return WEIGHT_NOTE;
    case NEWS_USUAL:
        break;
    }
    if (type->topic == TOPIC_FAILURE)
        return event_arg(type, "reader") != NULL ? WEIGHT_NOTE
               : general                         ? WEIGHT_STAFF_FAILURE
                                                 : WEIGHT_USUAL;
    if (type->topic == TOPIC_ARRIVAL)
        return WEIGHT_ARRIVAL;
    return type->urgent || type->topic == TOPIC_BATTLE ? WEIGHT_USUAL : 0;
}

static void
add_event(Brief *brief, const Event *event)
{
    const EventType *type = event->type;
    int weight = weigh_event(brief, event);
    if (weight == 0)
        return;
    g_autoptr(GPtrArray) troops = event_troops(brief, event);
    gboolean done = type == &engine_events[ENGINE_EVENT_PLAN_DONE];
    Item *item = add_item(brief, "happened", describe_briefly(brief, event),
                          weight + share_of(brief, troops),
                          done || type->news == NEWS_GOOD || type->topic == TOPIC_ARRIVAL);
    item->type = type;
    item->aside =
        weight == WEIGHT_STAFF_FAILURE ||
        (type->topic == TOPIC_FAILURE && troops->len > 0 && !piece_is_on_map(troops->pdata[0]));
    item->decision =
        done || type->news == NEWS_DECISION || (type->topic == TOPIC_FAILURE && !item->aside);
}

/* TRUE if the turn's news accounts for a contact that has left the map. */
static gboolean
is_accounted_for(const Brief *brief, const Entity *contact)
{
    EACH (const Event, event, brief->his->view->events) {
        json_t *enemy = json_object_get(event->args, "enemy");
        if (event->type->topic != TOPIC_BATTLE && event->type->news != NEWS_GOOD)
            continue;
        if (event_hex(brief, event) == contact->hex)
            return TRUE;
        for (size_t i = 0; contact->name != NULL && i < json_array_size(enemy); i++)
            if (g_strcmp0(json_string_value(json_array_get(enemy, i)), contact->name) == 0)
                return TRUE;
    }
    return FALSE;
}

/* The enemy who was in sight near him at his last report, and is not now. */
static void
add_lost_contacts(Brief *brief)
{
    const View *view = brief->his->view, *previous = brief->his->reader->previous;
    if (previous == NULL || brief->board->scenario_data->fog == FOG_OPEN)
        return;
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    EACH (Entity, contact, board_all(previous->board, ENTITY_CONTACT)) {
        const Entity *now = board_find(brief->board, contact->id);
        if (contact->sighting.seen == previous->calendar.played &&
            (now == NULL || now->sighting.seen == contact->sighting.seen) &&
            !sides_are_friends(contact->owner, view->side) && describe_strength(contact) > 0 &&
            pieces_distance(brief->his->units, contact->hex) <= FACING_HEXES &&
            (now != NULL || !is_accounted_for(brief, contact)))
            g_ptr_array_add(lost, contact);
    }
    if (lost->len == 0)
        return;
    json_t *names = describe_strongest(previous, lost, 2);
    add_item(brief, "vanished",
             json_pack("{s:o, s:b, s:o}", "names", names, "several", lost->len > 1, "at",
                       describe_location(brief->board, pieces_hex(lost))),
             WEIGHT_CONTACT_LOST + share_of(brief, lost), FALSE);
}

static gboolean
is_activity(const EventType *type)
{
    return type->topic == TOPIC_BATTLE || type->topic == TOPIC_CONDITION ||
           type->topic == TOPIC_ARRIVAL;
}

/* TRUE if a column of its report names a force that it goes with. */
static gboolean
accompanies(const Entity *unit)
{
    const Ruleset *rules = unit->board->rules;
    for (int i = 0; i < rules->attribute_count; i++) {
        if (rules->attributes[i].type == ATTRIBUTE_ENTITY &&
            (rules->attributes[i].flags & ATTRIBUTE_COLUMN) != 0 && !value_is_initial(unit, i))
            return TRUE;
    }
    return FALSE;
}

/* Of the fighting troops with no order to move or hold, those are idle that did nothing in the turn
 * and have no enemy beside them. */
static json_t *
describe_unordered(const Brief *brief)
{
    static const DutyRules usual = {0};
    const CommandView *his = brief->his;
    const PlanRules *rules = brief->board->rules->plans;
    g_autoptr(Duties) duties =
        duties_new(rules != NULL && rules->duty != NULL ? rules->duty : &usual, his->orders);
    g_autoptr(GHashTable) busy = troops_in(brief, is_activity);
    g_autoptr(GPtrArray) idle = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    EACH (Entity, unit, his->units) {
        if (!piece_is_on_map(unit) || describe_strength(unit) == 0 || accompanies(unit) ||
            (rules != NULL && rules->pace(unit) == 0) ||
            duties_order(duties, unit, SLOT_MOVE) != NULL)
            continue;
        const Entity *before = command_view_before(his, unit);
        gboolean stood = before != NULL && before->hex == unit->hex &&
                         !g_hash_table_contains(busy, unit) &&
                         !enemy_beside(brief->board, unit->owner, unit->hex);
        g_ptr_array_add(stood ? idle : others, unit);
    }
    if (idle->len + others->len == 0)
        return json_null();
    return json_pack("{s:o, s:b, s:i}", "names",
                     describe_strongest(his->view, idle->len > 0 ? idle : others, 2), "idle",
                     idle->len > 0, "rest", idle->len > 0 ? (int)others->len : 0);
}

static int
compare_items(gconstpointer a, gconstpointer b)
{
    return ((const Item *)b)->weight - ((const Item *)a)->weight;
}

/* Sorts the items, so that a run of like events does not crowd out other news. */
static void
rank(GArray *items)
{
    g_array_sort(items, compare_items);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < items->len; i++) {
        Item *item = &g_array_index(items, Item, i);
        if (item->type != NULL && item->type->topic != TOPIC_NOTE &&
            !g_hash_table_add(seen, (gpointer)item->type)) {
            item->aside |= item->weight < WEIGHT_ARRIVAL;
            item->weight /= 2;
        }
    }
    g_array_sort(items, compare_items);
}

/* Takes the items' JSON. A note is never left to the full report. */
static void
share_out(json_t *context, const GArray *items, int others)
{
    int headlines = HEADLINE_ROOM, decisions = DECISION_ROOM, untold = 0;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        json_t *text = json_object_get(json_object_get(item->json, "happened"), "text");
        int size = 1 + (int)(json_string_length(text) / ITEM_BYTES);
        int *room = item->decision ? &decisions : &headlines;
        if (*room > 0 && !item->aside) {
            *room -= size;
            describe_append(context, item->decision ? "decisions" : "headlines", item->json);
        } else if (others > 0 || item->weight >= WEIGHT_NOTE ||
                   (item->type != NULL && item->type->topic == TOPIC_NOTE)) {
            others -= size;
            describe_append(context, "other_news", item->json);
        } else {
            untold++;
            json_decref(item->json);
        }
    }
    json_object_set_new(context, "untold", json_integer(untold));
}

void
brief_describe(json_t *context, const CommandView *his, json_t *stuck)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    Brief brief = {his, his->view->board, MAX(1, describe_weigh(his->units)), items};
    const Ruleset *rules = brief.board->rules;
    add_places(&brief, -1, TRUE, WEIGHT_OBJECTIVE_LOST);
    add_places(&brief, 1, TRUE, WEIGHT_OBJECTIVE_WON);
    add_places(&brief, -1, FALSE, WEIGHT_PLACE_LOST);
    add_places(&brief, 1, FALSE, WEIGHT_PLACE_WON);
    add_fights(&brief);
    add_losses(&brief);
    add_lost_contacts(&brief);
    for (int i = 0; i < rules->attribute_count; i++)
        if (is_trouble(&rules->attributes[i]))
            add_trouble(&brief, i);
    EACH (const Event, event, his->events)
        add_event(&brief, event);
    for (size_t i = 0; i < json_array_size(stuck); i++)
        add_item(&brief, "stuck_plan", json_incref(json_array_get(stuck, i)), WEIGHT_WARNING, FALSE)
            ->decision = TRUE;
    rank(items);
    share_out(context, items,
              recipient_is_chief(his->reader) ? CHIEF_OTHER_ROOM : SUBORDINATE_OTHER_ROOM);
    json_object_set_new(context, "unordered", describe_unordered(&brief));
}
