#include "report/brief.h"

#include "common/json/json_get.h"
#include "engine/model/plan_rules.h"
#include "engine/model/value.h"
#include "report/phrase.h"

/* An item about troops weighs up to 100 more, by their share of the reader's strength. */
enum {
    WEIGHT_STAFF_FAILURE = 100,
    WEIGHT_GOOD = 200,
    WEIGHT_CONTACT_LOST = 240,
    WEIGHT_ARRIVAL = 280,
    WEIGHT_PLACE_WON = 340,
    WEIGHT_USUAL = 350,
    WEIGHT_LOSSES = 380,
    WEIGHT_PLACE_LOST = 420,
    WEIGHT_SETBACK = 440,
    WEIGHT_BATTLES = 470,
    WEIGHT_WARNING = 520,
    WEIGHT_NOTE = 650,
    WEIGHT_OBJECTIVE_WON = 690,
    WEIGHT_DEFEAT = 700,
    WEIGHT_DISASTER = 900,
    WEIGHT_OBJECTIVE_LOST = 1100,
    WEIGHT_PER_CENT_LOST = 60,
};

/* Room is in half lines of a phone's screen. The first screen's is what the heading, the main
 * threat and the troops with no orders leave. */
enum {
    SCREEN_ROOM = 35,
    DECISION_ROOM = 12, /* of that */
    MESSAGES_ROOM = 3,
    CHIEF_OTHER_ROOM = 32,
    SUBORDINATE_OTHER_ROOM = 14,
    LINE_BYTES = 38,
    LABEL_BYTES = 10,
    DESTROYED_SHOWN = 6,
    NAMES_SHOWN = 3,
    CONTACT_HEXES = 3,
    IN_FORCE_PER_CENT = 25, /* of his own strength */
};

typedef struct {
    json_t *json;
    int weight;
    const EventType *type; /* NULL unless it is one event */
    Hex hex;               /* of an event that is about no troops */
    gboolean decision;
    gboolean aside; /* it is not for the first screen */
} Item;

typedef struct {
    const CommandView *his;
    const Board *board;
    gint64 strength; /* of all his troops; at least 1 */
    GArray *items;
    GPtrArray *stricken; /* his troops that were destroyed or routed */
} Brief;

/* Takes json. */
static Item *
add_item(Brief *brief, const char *kind, json_t *json, int weight, gboolean good)
{
    Item item = {.json = json_pack("{s:o, s:b}", kind, json, "good", good),
                 .weight = weight,
                 .hex = HEX_NONE};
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

gboolean
brief_is_objective(const Entity *place)
{
    int worth =
        place != NULL ? ruleset_glyph(place->board->rules, ENTITY_PLACE, GLYPH_OBJECTIVE) : -1;
    return worth >= 0 && entity_get(place, worth) != 0;
}

gboolean
brief_is_held(const Entity *place, const Entity *side)
{
    return place != NULL && place->owner != NULL && sides_are_friends(place->owner, side);
}

/* 1 if the place has become ours since his last report, -1 if it has ceased to be, or else 0. */
static int
place_change(const Brief *brief, const Entity *place)
{
    const Entity *before = place != NULL ? command_view_before(brief->his, place) : NULL;
    const Entity *side = brief->his->view->side;
    return before != NULL ? brief_is_held(place, side) - brief_is_held(before, side) : 0;
}

static void
add_places(Brief *brief, int change, gboolean objectives, int weight)
{
    json_auto_t *names = json_array();
    EACH (const Entity, place, board_all(brief->board, ENTITY_PLACE)) {
        if (brief_is_objective(place) == objectives && place_change(brief, place) == change &&
            (objectives || is_near(brief, place->hex)))
            json_array_append_new(names,
                                  json_take_string(board_describe_hex(brief->board, place->hex)));
    }
    if (json_array_size(names) > 0)
        add_item(brief, "ground",
                 json_pack("{s:o, s:b, s:b}", "names", describe_some(names, NAMES_SHOWN),
                           "objective", objectives, "several", json_array_size(names) > 1),
                 weight, change > 0);
}

static gboolean
is_destruction(const Brief *brief, const Event *event)
{
    g_autoptr(GPtrArray) troops =
        event->type->news == NEWS_DISASTER ? event_troops(brief, event) : NULL;
    return troops != NULL && troops->len > 0 &&
           ((Entity *)troops->pdata[0])->presence == PRESENCE_GONE;
}

static gboolean
is_retreat(G_GNUC_UNUSED const Brief *brief, const Event *event)
{
    const EventType *type = event->type;
    return type->news == NEWS_SETBACK && json_array_size(event->about) > 0 &&
           (type->topic == TOPIC_BATTLE || type->topic == TOPIC_MOVEMENT);
}

gboolean
brief_is_fight(const Event *event)
{
    const EventType *type = event->type;
    return type->topic == TOPIC_BATTLE && type->news == NEWS_USUAL &&
           (event_arg(type, "attacking") != NULL || event_arg(type, "won") != NULL);
}

gboolean
brief_is_defeat(const Event *event)
{
    return event_arg(event->type, "lost") != NULL
               ? json_is_true(json_object_get(event->args, "lost"))
               : json_is_false(json_object_get(event->args, "won"));
}

/* A defeat is left out where the news of a rout tells of it. */
static void
add_fights(Brief *brief)
{
    static const char *const outcomes[] = {"lost_at", "failed_at", "won_at", "fought_at"};
    g_autoptr(GArray) routs = hexes_new();
    EACH (const Event, event, brief->his->events) {
        Hex hex = event_hex(brief, event);
        if (event->type->news == NEWS_DISASTER && !is_destruction(brief, event))
            g_array_append_val(routs, hex);
    }
    json_auto_t *fields = json_object();
    gboolean beaten = FALSE;
    EACH (const Event, event, brief->his->events) {
        Hex hex = event_hex(brief, event);
        gboolean lost = brief_is_defeat(event);
        if (!brief_is_fight(event) || hex == HEX_NONE || (lost && hexes_have(routs, hex)))
            continue;
        beaten |= lost;
        describe_append(fields,
                        outcomes[lost ? json_is_true(json_object_get(event->args, "attacking"))
                                      : 3 - json_is_true(json_object_get(event->args, "won"))],
                        json_take_string(board_describe_hex(brief->board, hex)));
    }
    if (json_object_size(fields) == 0)
        return;
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        json_object_set_new(json, outcomes[i],
                            describe_some(json_object_get(fields, outcomes[i]),
                                          json_object_size(fields) > 2 ? 1 : 2));
    add_item(brief, "fighting", json, beaten ? WEIGHT_DEFEAT : WEIGHT_BATTLES,
             !beaten && json_object_get(fields, "won_at") != NULL);
}

/* A new list of the units that these of his events are about, or at whose hex they happened. */
static GPtrArray *
troops_in(const Brief *brief, gboolean (*test)(const Brief *, const Event *))
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (const Event, event, brief->his->events) {
        if (!test(brief, event))
            continue;
        g_autoptr(GPtrArray) troops =
            json_array_size(event->about) > 0
                ? event_troops(brief, event)
                : pieces_at(brief->board, brief->his->view->side, event_hex(brief, event));
        EACH (Entity, unit, troops)
            if (recipient_commands(brief->his->reader, unit) && g_hash_table_add(seen, unit))
                g_ptr_array_add(found, unit);
    }
    return found;
}

static gboolean
is_harmful(G_GNUC_UNUSED const Brief *brief, const Event *event)
{
    const EventType *type = event->type;
    return type->topic == TOPIC_BATTLE || type->news == NEWS_CASUALTIES ||
           type->news == NEWS_DISASTER;
}

/* One item for the troops of all such events. Those that do not fight are no more than a setback.
 */
static void
add_troops(Brief *brief, const char *kind, gboolean (*test)(const Brief *, const Event *),
           int weight, size_t shown)
{
    g_autoptr(GPtrArray) troops = troops_in(brief, test);
    if (troops->len > 0)
        add_item(brief, kind,
                 json_pack("{s:o}", "names", describe_strongest(brief->his->view, troops, shown)),
                 describe_weigh(troops) > 0 ? weight + share_of(brief, troops) : WEIGHT_SETBACK,
                 FALSE);
}

static gboolean
is_disaster(G_GNUC_UNUSED const Brief *brief, const Event *event)
{
    return event->type->news == NEWS_DISASTER && json_array_size(event->about) > 0;
}

static gboolean
is_beating(const Brief *brief, const Event *event)
{
    return is_retreat(brief, event) || (brief_is_fight(event) && brief_is_defeat(event));
}

/* Objectives whose troops are down to a third of one unit. */
static void
add_weak_holds(Brief *brief)
{
    const PlanRules *rules = brief->board->rules->plans;
    EACH (const Entity, unit, rules != NULL ? brief->his->units : NULL) {
        if (!piece_is_on_map(unit) || !brief_is_objective(board_place_at(brief->board, unit->hex)))
            continue;
        g_autoptr(GPtrArray) stack = pieces_at(brief->board, unit->owner, unit->hex);
        if (describe_strength(unit) > 0 && 3 * describe_weigh(stack) <= rules->full_strength(unit))
            add_item(brief, "weak_hold",
                     json_pack("{s:o, s:o}", "names", own_name(unit), "at",
                               describe_location(brief->board, unit->hex)),
                     enemy_beside(brief->board, unit->owner, unit->hex) ? WEIGHT_DEFEAT
                                                                        : WEIGHT_USUAL,
                     FALSE);
    }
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

/* A number that cannot be taken for a hex: "1,600". */
static char *
spell_amount(gint64 amount)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT, amount);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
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
    g_autoptr(GPtrArray) hurt = troops_in(brief, is_harmful);
    g_autoptr(GArray) losses = g_array_new(FALSE, FALSE, sizeof(Loss));
    gint64 had = 1, total = 0;
    g_autoptr(GPtrArray) units = pieces_copy(his->units);
    g_ptr_array_extend_and_steal(units, troops_in(brief, is_destruction));
    EACH (const Entity, unit, units) {
        const Entity *before = command_view_before(his, unit);
        Loss loss = {unit, before != NULL ? entity_get(before, strength) : 0};
        had += loss.amount;
        loss.amount -= unit->presence == PRESENCE_GONE ? 0 : entity_get(unit, strength);
        if (loss.amount > 0 &&
            (pieces_have(hurt, unit) || json_array_size(his->reader->earlier) > 0)) {
            g_array_append_val(losses, loss);
            total += loss.amount;
        }
    }
    if (total == 0)
        return;
    g_array_sort(losses, compare_losses);
    const Attribute *measure = &brief->board->rules->attributes[strength];
    const char *label = measure->label != NULL ? measure->label : measure->name;
    g_autofree char *counted = g_strdup_printf(" %s", label);
    if (g_ascii_islower(label[1]))
        counted[1] = g_ascii_tolower(label[0]);
    json_auto_t *names = json_array();
    for (guint i = 0; i < losses->len; i++) {
        const Loss *loss = &g_array_index(losses, Loss, i);
        g_autofree char *name = entity_full_name(loss->unit);
        g_autofree char *amount = spell_amount(loss->amount);
        const char *suffix = measure->suffix != NULL ? measure->suffix
                             : loss->amount >= 100   ? counted
                                                     : "";
        if (loss->unit->presence != PRESENCE_GONE)
            json_array_append_new(names, json_sprintf("%s (%s%s)", name, amount, suffix));
    }
    if (json_array_size(names) == 0)
        return;
    g_autofree char *sum = measure->suffix == NULL && losses->len > 1 ? spell_amount(total) : NULL;
    add_item(
        brief, "casualties",
        json_pack("{s:s, s:s?, s:b, s:o}", "label", label, "total", sum, "with_destroyed",
                  json_array_size(names) < losses->len, "names", describe_some(names, 2)),
        (int)MIN(WEIGHT_LOSSES + 100 * WEIGHT_PER_CENT_LOST * total / had, WEIGHT_DISASTER - 1),
        FALSE);
}

/* Its words, with long lists of names cut short. Of a single unit it adds whose it is, if the
 * enemy has one of that name, and where it is if it has moved on since a disaster. */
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
    g_autofree char *text = phrase_event(brief->his->templates, brief->board, &cut);
    g_autoptr(GPtrArray) troops = event_troops(brief, event);
    const Entity *unit = troops->len == 1 ? troops->pdata[0] : NULL;
    json_t *json = json_pack("{s:s, s:b, s:b}", "text", text, "late", event->late, "our_namesake",
                             unit != NULL && g_str_has_prefix(text, unit->name) &&
                                 describe_has_namesake(unit));
    if (unit != NULL && event->type->news == NEWS_DISASTER && piece_is_on_map(unit) &&
        unit->hex != event_hex(brief, event))
        describe_put(json, "now_at", board_describe_hex(brief->board, unit->hex));
    return json;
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

int
brief_count_troubles(const Entity *unit)
{
    const Ruleset *rules = unit->board->rules;
    int count = 0;
    for (int i = 0; i < rules->attribute_count; i++)
        count += is_trouble(&rules->attributes[i]) && is_troubled(unit, i);
    return count;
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

/* Notes, and what he has sent a scout to find out. */
static gboolean
is_always_told(const EventType *type)
{
    return type->topic == TOPIC_NOTE || type == &engine_events[ENGINE_EVENT_SCOUTED];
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
    if (is_always_told(type))
        return WEIGHT_NOTE;
    gboolean fallen = place_change(brief, board_place_at(brief->board, hex)) != 0;
    if (brief_is_fight(event) || is_destruction(brief, event) || is_retreat(brief, event) ||
        (fallen && general && type->topic == TOPIC_BATTLE) ||
        (state >= 0 && is_trouble(&rules->attributes[state])) ||
        (general && hex != HEX_NONE && !is_near(brief, hex)) ||
        type == &engine_events[ENGINE_EVENT_GAME_OVER] ||
        json_is_true(json_object_get(event->args, "replaced")))
        return 0;
    switch (type->news) {
    case NEWS_MINOR:
    case NEWS_CASUALTIES:
        return 0;
    case NEWS_GROUND:
        return fallen ? 0 : WEIGHT_GOOD;
    case NEWS_GOOD:
        return WEIGHT_GOOD;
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

/* TRUE for a failed order whose troops have since met disaster, or been driven from where it left
 * them. */
static gboolean
is_overtaken(const Brief *brief, const Event *event, const GPtrArray *troops)
{
    if (event->type->topic != TOPIC_FAILURE || troops->len == 0)
        return FALSE;
    gboolean halt = event_arg(event->type, "path") != NULL;
    EACH (const Entity, unit, troops)
        if (!pieces_have(brief->stricken, unit) && (!halt || unit->hex == event_hex(brief, event)))
            return FALSE;
    return TRUE;
}

/* Like events at one place are one item, so that none is told without the rest. FALSE if this is
 * the first. */
static gboolean
join_event(Brief *brief, const Event *event, Hex hex)
{
    for (guint i = 0; hex != HEX_NONE && i < brief->items->len; i++) {
        const Item *item = &g_array_index(brief->items, Item, i);
        if (item->type != event->type || item->hex != hex)
            continue;
        json_t *told = json_object_get(item->json, "happened");
        json_auto_t *more = describe_briefly(brief, event);
        describe_put(told, "text",
                     g_strjoin(" ", json_text_of(told, "text"), json_text_of(more, "text"), NULL));
        return TRUE;
    }
    return FALSE;
}

static void
add_event(Brief *brief, const Event *event)
{
    const EventType *type = event->type;
    int weight = weigh_event(brief, event);
    if (weight == 0)
        return;
    g_autoptr(GPtrArray) troops = event_troops(brief, event);
    Hex hex = troops->len == 0 && !event->late ? event_hex(brief, event) : HEX_NONE;
    if (is_overtaken(brief, event, troops) || join_event(brief, event, hex))
        return;
    gboolean done = type == &engine_events[ENGINE_EVENT_PLAN_DONE];
    /* Such as a siege, or a fort destroyed. */
    const Entity *place = board_place_at(brief->board, event_hex(brief, event));
    gboolean harms_enemy = type->topic == TOPIC_BATTLE && troops->len == 0 && place != NULL &&
                           !brief_is_held(place, brief->his->view->side);
    Item *item = add_item(
        brief, "happened", describe_briefly(brief, event), weight + share_of(brief, troops),
        done || harms_enemy || type->news == NEWS_GOOD || type->topic == TOPIC_ARRIVAL);
    item->type = type;
    item->hex = hex;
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

/* A new list of the enemy's troops in sight in one View, of whom another has seen nothing since
 * that turn: not by label, by name or in the same hex. */
static GPtrArray *
seen_only_in(const View *view, const View *other, int since)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) hexes = g_hash_table_new(NULL, NULL);
    EACH (Entity, contact, board_all(other->board, ENTITY_CONTACT)) {
        if (contact->sighting.seen < since)
            continue;
        g_hash_table_add(names, contact->id);
        g_hash_table_add(names, contact->name != NULL ? contact->name : contact->id);
        g_hash_table_add(hexes, GINT_TO_POINTER(contact->hex));
    }
    GPtrArray *only = g_ptr_array_new();
    EACH (Entity, contact, board_all(view->board, ENTITY_CONTACT))
        if (contact->sighting.seen == view->calendar.played && piece_is_on_map(contact) &&
            !sides_are_friends(contact->owner, view->side) && describe_strength(contact) > 0 &&
            !g_hash_table_contains(names, contact->id) &&
            (contact->name == NULL || !g_hash_table_contains(names, contact->name)) &&
            !g_hash_table_contains(hexes, GINT_TO_POINTER(contact->hex)))
            g_ptr_array_add(only, contact);
    return only;
}

static void
add_contacts(Brief *brief, const char *kind, const View *view, GPtrArray *contacts, int weight)
{
    json_t *names = describe_strongest(view, contacts, 1);
    add_item(brief, kind,
             json_pack("{s:o, s:b, s:o}", "names", names, "several", contacts->len > 1, "at",
                       describe_location(brief->board, pieces_hex(contacts))),
             weight + share_of(brief, contacts), FALSE);
}

/* The enemy near him who has gone from sight since his last report, and any who has come in force.
 * Those who have gone may be those who have come.
 */
static void
add_contact_changes(Brief *brief)
{
    const View *view = brief->his->view, *previous = brief->his->reader->previous;
    if (previous == NULL)
        return;
    g_autoptr(GPtrArray) lost = seen_only_in(previous, view, previous->calendar.played + 1);
    for (guint i = lost->len; i-- > 0;) {
        const Entity *contact = lost->pdata[i];
        if (pieces_distance(brief->his->units, contact->hex) > FACING_HEXES ||
            (board_find(brief->board, contact->id) == NULL && is_accounted_for(brief, contact)))
            g_ptr_array_remove_index(lost, i);
    }
    if (lost->len > 0 && brief->board->scenario_data->fog != FOG_OPEN)
        add_contacts(brief, "vanished", previous, lost, WEIGHT_CONTACT_LOST);
    g_autoptr(GPtrArray) come = seen_only_in(view, previous, 0);
    for (guint i = come->len; i-- > 0;)
        if (!is_near(brief, ((const Entity *)come->pdata[i])->hex))
            g_ptr_array_remove_index(come, i);
    if (share_of(brief, come) - share_of(brief, lost) >= IN_FORCE_PER_CENT)
        add_contacts(brief, "appeared", view, come, WEIGHT_WARNING);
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

/* A unit that may need an order. The lower its rank, the sooner it is named. */
typedef struct {
    const Entity *entity;
    int rank;
    const char *plight; /* or NULL */
    gboolean attacking;
} Need;

static int
compare_needs(gconstpointer a, gconstpointer b)
{
    return ((const Need *)a)->rank - ((const Need *)b)->rank;
}

static const char *
plight_of(const Entity *unit, const GPtrArray *beaten)
{
    const PlanRules *rules = unit->board->rules->plans;
    if (pieces_have(beaten, unit))
        return "beaten";
    if (rules != NULL && 3 * rules->strength(unit) <= rules->full_strength(unit))
        return "spent";
    return rules != NULL && rules->is_unsupplied != NULL && rules->is_unsupplied(unit)
               ? "unsupplied"
               : NULL;
}

static void
add_hard_pressed(Brief *brief, GArray *needs)
{
    g_array_sort(needs, compare_needs);
    json_auto_t *names = json_array();
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        g_autofree char *name = entity_full_name(need->entity);
        json_array_append_new(names, json_sprintf("%s (%s%s)", name, need->plight,
                                                  need->attacking ? ", told to attack" : ""));
    }
    if (needs->len > 0)
        add_item(brief, "hard_pressed", json_pack("{s:o}", "names", describe_some(names, 2)),
                 WEIGHT_NOTE - 1, FALSE)
            ->decision = TRUE;
}

/* Whole formations come first, and of each kind those nearest the enemy. `busy` has the formations
 * that cannot stand for their units. */
static json_t *
describe_unordered(const Brief *brief, GArray *needs, GHashTable *busy)
{
    g_array_sort(needs, compare_needs);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    json_auto_t *formations = json_array();
    json_auto_t *units = json_array();
    for (guint i = 0; i < needs->len; i++) {
        const Entity *unit = g_array_index(needs, Need, i).entity;
        Entity *parent = unit->parent;
        if (parent == NULL || parent->kind != ENTITY_FORMATION ||
            g_hash_table_contains(busy, parent) || !recipient_commands(brief->his->reader, parent))
            json_array_append_new(units, own_name(unit));
        else if (g_hash_table_add(named, parent))
            json_array_append_new(formations, own_name(parent));
    }
    json_array_extend(formations, units);
    return needs->len > 0 ? json_pack("{s:o}", "names", describe_some(formations, 2)) : json_null();
}

/* Adds an item for the fighting troops that are in a plight and in contact, and returns the others
 * that have no order to move or hold. */
static json_t *
add_needs(Brief *brief)
{
    static const DutyRules usual = {0};
    const CommandView *his = brief->his;
    const PlanRules *rules = brief->board->rules->plans;
    g_autoptr(Duties) duties =
        duties_new(rules != NULL && rules->duty != NULL ? rules->duty : &usual, his->orders);
    g_autoptr(GPtrArray) beaten = troops_in(brief, is_beating);
    g_autoptr(GPtrArray) enemy = g_ptr_array_new();
    EACH (const Entry, sighting, his->data->sightings)
        if (sighting->entity->sighting.seen == his->view->calendar.played &&
            !sides_are_friends(sighting->entity->owner, his->view->side))
            g_ptr_array_add(enemy, (gpointer)sighting->entity);
    g_autoptr(GArray) pressed = g_array_new(FALSE, FALSE, sizeof(Need));
    g_autoptr(GArray) idle = g_array_new(FALSE, FALSE, sizeof(Need));
    g_autoptr(GHashTable) busy = g_hash_table_new(NULL, NULL);
    EACH (const Entity, unit, his->units) {
        if (!piece_is_on_map(unit) || describe_strength(unit) == 0 || accompanies(unit) ||
            (rules != NULL && rules->pace(unit) == 0))
            continue;
        const Order *order = duties_order(duties, unit, SLOT_MOVE);
        Need need = {unit, MIN(pieces_distance(enemy, unit->hex), G_MAXINT / 2),
                     plight_of(unit, beaten),
                     order != NULL && rules != NULL && order->verb == rules->attack};
        gboolean deaf = rules != NULL && rules->is_routed != NULL && rules->is_routed(unit);
        if (need.plight != NULL && need.rank <= CONTACT_HEXES && !deaf) {
            need.rank -= need.attacking ? CONTACT_HEXES + 1 : 0;
            g_array_append_val(pressed, need);
        } else if (order == NULL) {
            g_array_append_val(idle, need);
        }
        for (Entity *above = unit->parent; order != NULL && above != NULL; above = above->parent)
            g_hash_table_add(busy, above);
    }
    if (!his->view->calendar.over)
        add_hard_pressed(brief, pressed);
    return describe_unordered(brief, idle, busy);
}

/* Objectives near him that are not ours, and whose report bears the date of the coming turn. */
static void
add_deadlines(Brief *brief)
{
    const View *view = brief->his->view;
    EACH (const Entity, place, board_all(brief->board, ENTITY_PLACE)) {
        if (!brief_is_objective(place) || brief_is_held(place, view->side) ||
            !is_near(brief, place->hex))
            continue;
        json_auto_t *json = describe_entity(view, place);
        const char *date = json_text_of(json, "sort_date");
        if (date != NULL && g_str_has_prefix(view->calendar.next_date, date))
            add_item(brief, "due", json_pack("{s:O}", "names", json_object_get(json, "where")),
                     WEIGHT_OBJECTIVE_LOST, FALSE)
                ->decision = TRUE;
    }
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
        if (item->type != NULL && !is_always_told(item->type) &&
            !g_hash_table_add(seen, (gpointer)item->type)) {
            item->aside |= item->weight < WEIGHT_WARNING;
            item->weight /= 2;
        }
    }
    g_array_sort(items, compare_items);
}

/* In half lines, by the length of its texts. */
static int
measure_item(const Item *item)
{
    const char *key = NULL;
    json_t *value = NULL;
    size_t bytes = 0;
    json_object_foreach (json_object_iter_value(json_object_iter(item->json)), key, value) {
        size_t length =
            json_string_length(json_is_object(value) ? json_object_get(value, "where") : value);
        bytes += length > 0 ? LABEL_BYTES + length : 0;
    }
    return 3 + 2 * (int)(bytes / LINE_BYTES);
}

/* Moves the decisions, or the other news, to a list of the first screen's while they fit. Returns
 * the room that they take. */
static int
fill_screen(json_t *context, GArray *items, gboolean decisions, int room)
{
    int used = 0;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (item->decision != decisions || item->aside)
            continue;
        if (used + measure_item(item) > room && !(decisions && used == 0)) {
            json_object_set_new(context, "crowded", json_true());
            continue;
        }
        used += measure_item(item);
        describe_append(context, decisions ? "decisions" : "headlines", item->json);
        g_array_remove_index(items, i--);
    }
    return used;
}

/* Takes the items' JSON. A note is never left to the full report. */
static void
share_out(json_t *context, const CommandView *his, GArray *items)
{
    int room = SCREEN_ROOM, untold = 0;
    room -= json_array_size(json_object_get(context, "messages")) > 0 ? MESSAGES_ROOM : 0;
    room -= his->view->calendar.over ? 0 : fill_screen(context, items, TRUE, DECISION_ROOM);
    fill_screen(context, items, FALSE, room);
    room = recipient_is_chief(his->reader) ? CHIEF_OTHER_ROOM : SUBORDINATE_OTHER_ROOM;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (room > 0 || item->weight >= WEIGHT_NOTE ||
            (item->type != NULL && is_always_told(item->type))) {
            room -= measure_item(item);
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
    Brief brief = {his, his->view->board, MAX(1, describe_weigh(his->units)), items, NULL};
    g_autoptr(GPtrArray) stricken = brief.stricken = troops_in(&brief, is_disaster);
    const Ruleset *rules = brief.board->rules;
    add_places(&brief, -1, TRUE, WEIGHT_OBJECTIVE_LOST);
    add_places(&brief, 1, TRUE, WEIGHT_OBJECTIVE_WON);
    add_places(&brief, -1, FALSE, WEIGHT_PLACE_LOST);
    add_places(&brief, 1, FALSE, WEIGHT_PLACE_WON);
    add_fights(&brief);
    add_losses(&brief);
    add_troops(&brief, "destroyed", is_destruction, WEIGHT_DISASTER, DESTROYED_SHOWN);
    add_troops(&brief, "retreats", is_retreat, WEIGHT_SETBACK, NAMES_SHOWN - 1);
    add_weak_holds(&brief);
    add_contact_changes(&brief);
    for (int i = 0; i < rules->attribute_count; i++)
        if (is_trouble(&rules->attributes[i]))
            add_trouble(&brief, i);
    EACH (const Event, event, his->events)
        add_event(&brief, event);
    for (size_t i = 0; i < json_array_size(stuck); i++)
        add_item(&brief, "stuck_plan", json_incref(json_array_get(stuck, i)), WEIGHT_WARNING, FALSE)
            ->decision = TRUE;
    json_object_set_new(context, "unordered", add_needs(&brief));
    if (!his->view->calendar.over)
        add_deadlines(&brief);
    rank(items);
    share_out(context, his, items);
    const char *winner = json_text_of(context, "winner");
    EACH (const Entity, side, board_all(brief.board, ENTITY_SIDE))
        if (g_strcmp0(side->name, winner) == 0 && !sides_are_friends(side, his->view->side))
            json_object_set_new(context, "defeated", json_true());
}
