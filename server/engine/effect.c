#include "engine/effect.h"

#include "engine/value.h"

static void
free_effect(gpointer data)
{
    Effect *effect = data;
    g_free(effect->text);
    g_free(effect);
}

GPtrArray *
effects_new(const GPtrArray *rulings)
{
    GPtrArray *effects = g_ptr_array_new_with_free_func(free_effect);
    EACH (const Ruling, ruling, rulings) {
        Effect effect = {ruling->id, FALSE, g_strdup("The turn did not come to it.")};
        g_ptr_array_add(effects, g_memdup2(&effect, sizeof effect));
    }
    return effects;
}

G_GNUC_PRINTF(3, 4)
static void
record(Effect *effect, gboolean applied, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_free(effect->text);
    effect->text = g_strdup_vprintf(format, args);
    effect->applied = applied;
    va_end(args);
}

static void
tell_owner(Turn *turn, EngineEvent type, const Entity *entity, json_t *args)
{
    const char *side = entity->owner != NULL ? entity->owner->id : NULL;
    event_about(events_add(turn->world->events, &engine_events[type], side, args), entity->id);
}

static void
apply_strike(Turn *turn, const Ruling *ruling, Effect *effect)
{
    gint64 id = json_integer_value(json_object_get(ruling->args, "order"));
    for (guint i = 0; i < turn->orders->len; i++) {
        const Order *order = turn->orders->pdata[i];
        if (order->id != id)
            continue;
        g_autofree char *text = order_describe(order, turn->board);
        Event *event = events_add(turn->world->events, &engine_events[ENGINE_EVENT_STRUCK],
                                  order->side, json_pack("{s:s}", "text", text));
        event->order = id;
        if (order->subject != NULL)
            event_about(event, order->subject);
        record(effect, TRUE, "\"%s\" did not run.", text);
        g_ptr_array_remove_index(turn->orders, i);
        return;
    }
    record(effect, FALSE, "That order is no longer in the queue.");
}

/* The entity that a ruling names, if it is still in the game. */
static Entity *
find_target(const Turn *turn, const Ruling *ruling, Effect *effect)
{
    Entity *entity = board_find(turn->board, ruling_text(ruling, "entity"));
    if (entity != NULL && entity->presence != PRESENCE_GONE)
        return entity;
    g_autofree char *name = entity != NULL ? entity_full_name(entity) : g_strdup("That piece");
    record(effect, FALSE, "%s is no longer in the game.", name);
    return NULL;
}

/* The pieces that a ruling about a unit or formation moves or removes. */
static GPtrArray *
find_pieces(const Turn *turn, const Ruling *ruling, Effect *effect)
{
    Entity *entity = find_target(turn, ruling, effect);
    if (entity != NULL && entity->kind == ENTITY_FORMATION) {
        record(effect, FALSE, "%s has no units left.", entity->name);
        return board_units_under(entity);
    }
    GPtrArray *pieces = g_ptr_array_new();
    if (entity != NULL && (entity->kind == ENTITY_UNIT || entity->kind == ENTITY_MARKER))
        g_ptr_array_add(pieces, entity);
    else if (entity != NULL)
        record(effect, FALSE, "%s is not a piece.", entity->name);
    return pieces;
}

static gboolean
may_stand(const Board *board, const Entity *piece, Hex hex, Effect *effect)
{
    g_autofree char *where = board_describe_hex(board, hex);
    if (hex == HEX_NONE || map_terrain(board->map, hex) == TERRAIN_SEA) {
        record(effect, FALSE, "%s is not on land.", where);
        return FALSE;
    }
    EACH (const Entity, other, board_at(board, hex)) {
        if (other->kind == ENTITY_UNIT && other->owner != piece->owner) {
            record(effect, FALSE, "%s is held by the enemy's %s; place or remove that first.",
                   where, other->name);
            return FALSE;
        }
    }
    return TRUE;
}

static void
apply_place(Turn *turn, const Ruling *ruling, Effect *effect)
{
    g_autoptr(GPtrArray) pieces = find_pieces(turn, ruling, effect);
    Hex hex = hex_parse(turn->board->grid, ruling_text(ruling, "hex"));
    if (pieces->len == 0 || !may_stand(turn->board, pieces->pdata[0], hex, effect))
        return;
    g_autofree char *to = board_describe_hex(turn->board, hex);
    g_autoptr(GString) text = g_string_new(NULL);
    EACH (Entity, piece, pieces) {
        g_autofree char *name = entity_full_name(piece);
        g_autofree char *from = board_describe_hex(
            turn->board, piece->presence == PRESENCE_ACTIVE ? piece->hex : HEX_NONE);
        g_string_append_printf(text, "%s moves from %s to %s. ", name, from, to);
        g_clear_pointer(&piece->box, g_free);
        board_set_presence(piece, PRESENCE_ACTIVE);
        board_move(piece, hex);
        tell_owner(
            turn, ENGINE_EVENT_PLACED, piece,
            json_pack("{s:s, s:o}", "unit", name, "hex", hex_to_json(turn->board->grid, hex)));
    }
    record(effect, TRUE, "%s", g_strchomp(text->str));
}

static void
apply_remove(Turn *turn, const Ruling *ruling, Effect *effect)
{
    g_autoptr(GPtrArray) pieces = find_pieces(turn, ruling, effect);
    g_autoptr(GString) text = g_string_new(NULL);
    EACH (Entity, piece, pieces) {
        g_autofree char *name = entity_full_name(piece);
        g_string_append_printf(text, "%s leaves the game. ", name);
        board_set_presence(piece, PRESENCE_GONE);
        tell_owner(turn, ENGINE_EVENT_REMOVED, piece, json_pack("{s:s}", "unit", name));
    }
    if (pieces->len > 0)
        record(effect, TRUE, "%s", g_strchomp(text->str));
}

static void
apply_set(Turn *turn, const Ruling *ruling, Effect *effect)
{
    Entity *entity = find_target(turn, ruling, effect);
    if (entity == NULL)
        return;
    g_autofree char *name = entity_full_name(entity);
    const Ruleset *rules = turn->board->rules;
    int attribute = ruleset_attribute(rules, entity->kind, ruling_text(ruling, "attribute"));
    if (attribute < 0) {
        record(effect, FALSE, "%s has no such attribute.", name);
        return;
    }
    const Attribute *declared = &rules->attributes[attribute];
    g_autofree char *before = value_describe(entity, attribute);
    json_auto_t *old = value_to_json(entity, attribute);
    g_autoptr(Faults) faults = faults_new(declared->name);
    g_autoptr(GError) error = NULL;
    value_read(entity, attribute, field_get(field_root(faults, ruling->args), "value"));
    if (!faults_check(faults, &error)) {
        value_read(entity, attribute, field_root(faults, json_is_null(old) ? NULL : old));
        record(effect, FALSE, "%s.", error->message);
        return;
    }
    g_autofree char *after = value_describe(entity, attribute);
    record(effect, TRUE, "%s: %s was %s, and is now %s.", name, declared->name,
           *before != '\0' ? before : "not set", *after != '\0' ? after : "not set");
    /* A place's owner may not know that it holds it, or no longer does: it sees for itself. */
    if (declared->visibility != VISIBLE_UMPIRE && entity->kind != ENTITY_PLACE)
        tell_owner(turn, ENGINE_EVENT_ADJUSTED, entity,
                   json_pack("{s:s, s:s, s:s}", "unit", name, "attribute", declared->name, "value",
                             after));
}

static void
apply_note(Turn *turn, const Ruling *ruling, Effect *effect)
{
    const char *only = ruling_text(ruling, "side");
    EACH (const Entity, side, board_all(turn->board, ENTITY_SIDE)) {
        if (only != NULL && !g_str_equal(only, side->id))
            continue;
        events_add(turn->world->events, &engine_events[ENGINE_EVENT_NOTE], side->id,
                   json_pack("{s:s?}", "text", ruling_text(ruling, "text")));
        record(effect, TRUE, "The note goes to %s.", only != NULL ? side->name : "every side");
    }
}

/* A rolled attribute is set when it is rolled, so that it counts in the turn. */
static void
apply_set_once(Turn *turn, const Ruling *ruling, Effect *effect)
{
    if (!effect->applied)
        apply_set(turn, ruling, effect);
}

static const struct {
    Stage stage;
    void (*apply)(Turn *, const Ruling *, Effect *);
} kinds[RULING_KINDS] = {
    [RULING_STRIKE] = {STAGE_ORDERS, apply_strike},
    [RULING_PLACE] = {STAGE_WORLD, apply_place},
    [RULING_SET] = {STAGE_WORLD, apply_set_once},
    [RULING_REMOVE] = {STAGE_WORLD, apply_remove},
    [RULING_NOTE] = {STAGE_WORLD, apply_note},
    [RULING_ANSWER] = {STAGE_ASKED, NULL},
    [RULING_DIE] = {STAGE_ASKED, NULL},
    [RULING_BATTLE] = {STAGE_ASKED, NULL},
    [RULING_TABLE] = {STAGE_ASKED, NULL},
};

void
effects_apply(Turn *turn, Stage stage)
{
    for (guint i = 0; i < turn->effects->len; i++) {
        const Ruling *ruling = turn->rulings->pdata[i];
        if (kinds[ruling->kind].stage == stage)
            kinds[ruling->kind].apply(turn, ruling, turn->effects->pdata[i]);
    }
}

const char *
effects_answer(Turn *turn, const char *key)
{
    const char *answer = NULL;
    for (guint i = turn->effects->len; i-- > 0;) {
        const Ruling *ruling = turn->rulings->pdata[i];
        if (ruling->kind != RULING_ANSWER || g_strcmp0(ruling_text(ruling, "question"), key) != 0)
            continue;
        if (answer != NULL) {
            record(turn->effects->pdata[i], FALSE, "A later answer takes its place.");
            continue;
        }
        answer = ruling_text(ruling, "text");
        record(turn->effects->pdata[i], TRUE, "It answers the question \"%s\".", key);
    }
    return answer;
}

static gboolean
says(const Ruling *ruling, const char *key, const char *text)
{
    return g_strcmp0(ruling_text(ruling, key), text) == 0;
}

static int
number_or(const Ruling *ruling, const char *key, int fallback)
{
    const json_t *number = json_object_get(ruling->args, key);
    return json_is_integer(number) ? (int)json_integer_value(number) : fallback;
}

int
effects_die(Turn *turn, const char *purpose, const char *subject, int sides, int rolled)
{
    int value = rolled;
    for (guint i = 0; i < turn->effects->len; i++) {
        const Ruling *ruling = turn->rulings->pdata[i];
        if (ruling->kind != RULING_DIE || !says(ruling, "purpose", purpose) ||
            !says(ruling, "subject", subject))
            continue;
        int wanted = number_or(ruling, "value", 0);
        if (wanted < 1 || wanted > sides) {
            record(turn->effects->pdata[i], FALSE, "That die has %d sides.", sides);
            continue;
        }
        record(turn->effects->pdata[i], TRUE, "The die showed %d, and counts as %d.", rolled,
               wanted);
        value = wanted;
    }
    return value;
}

void
effects_rolled(Turn *turn, const Entity *entity, int attribute)
{
    for (guint i = 0; i < turn->effects->len; i++) {
        const Ruling *ruling = turn->rulings->pdata[i];
        if (ruling->kind == RULING_SET && says(ruling, "entity", entity->id) &&
            says(ruling, "attribute", turn->board->rules->attributes[attribute].name))
            apply_set(turn, ruling, turn->effects->pdata[i]);
    }
}

static void
read_battle(const Ruling *ruling, const Grid *grid, BattleRuling *ruled)
{
    for (Verdict verdict = VERDICT_DICE; verdict_names[verdict] != NULL; verdict++) {
        if (says(ruling, "verdict", verdict_names[verdict]))
            ruled->verdict = verdict;
    }
    ruled->attacker_loss = number_or(ruling, "attacker_loss", ruled->attacker_loss);
    ruled->defender_loss = number_or(ruling, "defender_loss", ruled->defender_loss);
    Hex retreat = hex_parse(grid, ruling_text(ruling, "retreat"));
    ruled->retreat = retreat != HEX_NONE ? retreat : ruled->retreat;
}

gboolean
effects_battle(Turn *turn, Hex hex, BattleRuling *ruled)
{
    gboolean on_table = FALSE;
    gboolean decided = FALSE;
    HexName name = hex_name(turn->board->grid, hex);
    for (guint i = 0; i < turn->effects->len; i++) {
        const Ruling *ruling = turn->rulings->pdata[i];
        if ((ruling->kind != RULING_BATTLE && ruling->kind != RULING_TABLE) ||
            !says(ruling, "hex", name.text))
            continue;
        g_autofree char *where = board_describe_hex(turn->board, hex);
        if (ruling->kind == RULING_TABLE) {
            on_table = TRUE;
            record(turn->effects->pdata[i], TRUE, "The battle at %s goes to the table.", where);
        } else {
            decided = TRUE;
            read_battle(ruling, turn->board->grid, ruled);
            record(turn->effects->pdata[i], TRUE, "The battle at %s goes as ruled.", where);
        }
    }
    return decided || !on_table;
}
