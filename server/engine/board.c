#include "engine/board.h"

Board *
board_new(Setting *setting)
{
    Board *board = g_new0(Board, 1);
    board->setting = setting_ref(setting);
    board->rules = setting->rules;
    board->map = setting->map;
    board->grid = &setting->map->grid;
    for (int kind = 0; kind < ENTITY_KINDS; kind++)
        board->entities[kind] = g_ptr_array_new();
    board->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    board->by_hex = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    board->nothing = g_ptr_array_new();
    board->no_hexes = g_array_new(FALSE, FALSE, sizeof(Hex));
    return board;
}

Board *
board_copy(const Board *board)
{
    Board *copy = board_new(board->setting);
    for (int kind = 0; kind < ENTITY_KINDS; kind++) {
        EACH (const Entity, entity, board->entities[kind])
            board_add_copy(copy, entity);
    }
    board_copy_parents(copy, board);
    return copy;
}

void
board_copy_parents(Board *board, const Board *original)
{
    EACH (Entity, formation, board->entities[ENTITY_FORMATION]) {
        const Entity *source = board_find(original, formation->id);
        if (source != NULL && source->parent != NULL)
            formation->parent = board_find(board, source->parent->id);
    }
}

static void
free_entity(Entity *entity)
{
    if (entity->objects != NULL) {
        for (int i = 0; i < entity->board->rules->attribute_count; i++)
            entity_copy_attribute(entity, i, NULL);
    }
    g_free(entity->objects);
    g_free(entity->numbers);
    g_free(entity->id);
    g_free(entity->name);
    g_strfreev(entity->nicknames);
    g_strfreev(entity->nationality);
    g_free(entity->box);
    g_free(entity->sighting.source);
    g_free(entity);
}

void
board_free(Board *board)
{
    if (board == NULL)
        return;
    for (int kind = 0; kind < ENTITY_KINDS; kind++) {
        EACH (Entity, entity, board->entities[kind])
            free_entity(entity);
        g_ptr_array_unref(board->entities[kind]);
    }
    g_hash_table_unref(board->by_id);
    g_hash_table_unref(board->by_hex);
    g_clear_pointer(&board->name_counts, g_hash_table_unref);
    g_ptr_array_unref(board->nothing);
    g_array_unref(board->no_hexes);
    setting_unref(board->setting);
    g_free(board);
}

Entity *
board_add(Board *board, EntityKind kind, const char *id, const char *name, Entity *owner)
{
    g_assert(!g_hash_table_contains(board->by_id, id));
    Entity *entity = g_new0(Entity, 1);
    entity->board = board;
    entity->kind = kind;
    entity->id = g_strdup(id);
    entity->name = g_strdup(name);
    entity->owner = kind == ENTITY_SIDE ? entity : owner;
    entity->serial = board->next_serial++;
    entity->numbers = g_new(int, board->rules->attribute_count);
    for (int i = 0; i < board->rules->attribute_count; i++)
        entity->numbers[i] = board->rules->attributes[i].initial;
    g_ptr_array_add(board->entities[kind], entity);
    g_hash_table_insert(board->by_id, entity->id, entity);
    g_clear_pointer(&board->name_counts, g_hash_table_unref);
    return entity;
}

static Entity *
counterpart(const Board *board, const Entity *entity)
{
    return entity != NULL ? board_find(board, entity->id) : NULL;
}

Entity *
board_add_copy(Board *board, const Entity *original)
{
    Entity *entity = board_add(board, original->kind, original->id, original->name,
                               counterpart(board, original->owner));
    entity->parent = counterpart(board, original->parent);
    entity->nicknames = g_strdupv(original->nicknames);
    entity->nationality = g_strdupv(original->nationality);
    entity->presence = original->presence;
    entity->edge = original->edge;
    entity->box = g_strdup(original->box);
    entity->sighting = original->sighting;
    entity->sighting.source = g_strdup(original->sighting.source);
    for (int i = 0; i < board->rules->attribute_count; i++) {
        entity->numbers[i] = original->numbers[i];
        if (original->objects != NULL && original->objects[i] != NULL)
            entity_copy_attribute(entity, i, original);
    }
    board_move(entity, original->hex);
    return entity;
}

static gboolean
is_on_map(const Entity *entity)
{
    return entity->presence == PRESENCE_ACTIVE && entity->hex != HEX_NONE;
}

static void
lift(Entity *entity)
{
    if (is_on_map(entity))
        g_ptr_array_remove(g_hash_table_lookup(entity->board->by_hex, GINT_TO_POINTER(entity->hex)),
                           entity);
}

/* A stack is kept by kind and then by age, so that it is the same after the Board is stored. */
static void
put_down(Entity *entity)
{
    if (!is_on_map(entity))
        return;
    GPtrArray *stack = g_hash_table_lookup(entity->board->by_hex, GINT_TO_POINTER(entity->hex));
    if (stack == NULL) {
        stack = g_ptr_array_new();
        g_hash_table_insert(entity->board->by_hex, GINT_TO_POINTER(entity->hex), stack);
    }
    guint at = stack->len;
    for (; at > 0; at--) {
        const Entity *other = stack->pdata[at - 1];
        if (other->kind < entity->kind ||
            (other->kind == entity->kind && other->serial < entity->serial))
            break;
    }
    g_ptr_array_insert(stack, (gint)at, entity);
}

void
board_remove(Entity *entity)
{
    Board *board = entity->board;
    lift(entity);
    g_hash_table_remove(board->by_id, entity->id);
    g_ptr_array_remove(board->entities[entity->kind], entity);
    g_clear_pointer(&board->name_counts, g_hash_table_unref);
    free_entity(entity);
}

void
board_move(Entity *entity, Hex hex)
{
    g_assert(hex == HEX_NONE || grid_contains(entity->board->grid, hex));
    lift(entity);
    entity->hex = hex;
    put_down(entity);
}

void
board_set_presence(Entity *entity, Presence presence)
{
    lift(entity);
    entity->presence = presence;
    put_down(entity);
}

Entity *
board_find(const Board *board, const char *id)
{
    return id != NULL ? g_hash_table_lookup(board->by_id, id) : NULL;
}

Entity *
board_game(const Board *board)
{
    return each_item(board->entities[ENTITY_GAME], 0);
}

const GPtrArray *
board_all(const Board *board, EntityKind kind)
{
    return board->entities[kind];
}

const GPtrArray *
board_at(const Board *board, Hex hex)
{
    const GPtrArray *stack = g_hash_table_lookup(board->by_hex, GINT_TO_POINTER(hex));
    return stack != NULL ? stack : board->nothing;
}

Entity *
board_place_at(const Board *board, Hex hex)
{
    const GPtrArray *stack = board_at(board, hex);
    EACH (Entity, entity, stack) {
        if (entity->kind == ENTITY_PLACE)
            return entity;
    }
    return NULL;
}

static Entity *
hexside_of(const Board *board, Hex hex, Direction edge)
{
    const GPtrArray *stack = board_at(board, hex);
    EACH (Entity, entity, stack) {
        if (entity->kind == ENTITY_HEXSIDE && entity->edge == edge)
            return entity;
    }
    return NULL;
}

Entity *
board_hexside(const Board *board, Hex hex, Direction edge)
{
    if (board->entities[ENTITY_HEXSIDE]->len == 0)
        return NULL;
    Entity *near = hexside_of(board, hex, edge);
    if (near != NULL)
        return near;
    return hexside_of(board, hex_neighbour(board->grid, hex, edge), direction_opposite(edge));
}

GPtrArray *
board_units_under(const Entity *entity)
{
    GPtrArray *units = g_ptr_array_new();
    if (entity->kind == ENTITY_UNIT) {
        if (entity->presence == PRESENCE_ACTIVE)
            g_ptr_array_add(units, board_find(entity->board, entity->id));
        return units;
    }
    EACH (Entity, unit, entity->board->entities[ENTITY_UNIT]) {
        if (unit->presence == PRESENCE_ACTIVE && entity_is_under(unit, entity))
            g_ptr_array_add(units, unit);
    }
    return units;
}

char *
board_describe_hex(const Board *board, Hex hex)
{
    if (hex == HEX_NONE)
        return g_strdup("off the map");
    const Entity *place = board_place_at(board, hex);
    if (place == NULL)
        return g_strdup(hex_name(board->grid, hex).text);
    return g_strdup_printf("%s (%s)", place->name, hex_name(board->grid, hex).text);
}
