#include "rules/normandy/duty.h"

struct Duties {
    GHashTable *by_id; /* a GSList of the orders given to an entity, or carried for a piece */
};

static json_t *
carried_pieces(const Order *order)
{
    return json_object_get(order->progress, "pieces");
}

static void
file_under(Duties *duties, const char *id, const Order *order)
{
    GSList *earlier = g_hash_table_lookup(duties->by_id, id);
    GSList *orders = g_slist_append(earlier, (gpointer)order);
    if (earlier == NULL)
        g_hash_table_insert(duties->by_id, (gpointer)id, orders);
}

void
duties_add(Duties *duties, const Order *order)
{
    const char *id = NULL;
    json_t *passed = NULL;
    json_object_foreach (carried_pieces(order), id, passed)
        file_under(duties, id, order);
    if (order->progress == NULL && order->subject != NULL)
        file_under(duties, order->subject, order);
}

Duties *
duties_new(const GPtrArray *queue)
{
    Duties *duties = g_new(Duties, 1);
    duties->by_id =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_slist_free);
    EACH (const Order, order, queue)
        duties_add(duties, order);
    return duties;
}

void
duties_free(Duties *duties)
{
    g_hash_table_unref(duties->by_id);
    g_free(duties);
}

Entity *
brigade_division(const Entity *piece)
{
    Entity *division =
        piece != NULL && piece->kind == ENTITY_UNIT ? entity_link(piece, ATTR_DIVISION) : NULL;
    return division != NULL && division->presence == PRESENCE_ACTIVE ? division : NULL;
}

gboolean
order_is_movement(const Order *order, const Board *board)
{
    if (verb_of(order) <= VERB_FLY || order->progress != NULL)
        return TRUE;
    return verb_of(order) == VERB_REJOIN &&
           brigade_division(board_find(board, order->subject)) != NULL;
}

gboolean
order_is_intent(const Order *order)
{
    return verb_of(order) == VERB_PUSH || verb_of(order) == VERB_LINE ||
           verb_of(order) == VERB_SUPPORT;
}

static const char *
slot_of(const Order *order, const Board *board)
{
    return order_is_movement(order, board) ? normandy_verbs[VERB_MARCH].slot : order->verb->slot;
}

/* An order that is only being checked has no id yet. */
static gboolean
came_after(const Order *a, const Order *b)
{
    return b->id != 0 && (a->id == 0 || a->id > b->id);
}

/* `rival` is given to the same piece as `best`, or to a formation higher up. */
static gboolean
prevails(const Order *rival, const Order *best)
{
    if (best == NULL || (best->progress == NULL) != (rival->progress == NULL))
        return best == NULL || rival->progress == NULL;
    gboolean equal = rival->progress != NULL || g_strcmp0(rival->subject, best->subject) == 0;
    return (equal || order_flag(rival, "all")) && came_after(rival, best);
}

static const Order *
duty_of(const Duties *duties, const Entity *piece, const char *slot)
{
    const Order *best = NULL;
    for (const Entity *at = piece; at != NULL;
         at = entity_get(piece, ATTR_DETACHED) ? NULL : at->parent) {
        for (GSList *link = g_hash_table_lookup(duties->by_id, at->id); link != NULL;
             link = link->next) {
            const Order *order = link->data;
            if (g_strcmp0(slot_of(order, piece->board), slot) == 0 && prevails(order, best))
                best = order;
        }
    }
    return best;
}

GPtrArray *
progress_pieces(const json_t *progress, const Board *board)
{
    GPtrArray *pieces = g_ptr_array_new();
    const char *id = NULL;
    json_t *passed = NULL;
    json_object_foreach (json_object_get(progress, "pieces"), id, passed) {
        Entity *piece = board_find(board, id);
        if (piece == NULL || piece->presence != PRESENCE_ACTIVE)
            continue;
        /* In the Board's order, since storage need not keep that of an object's keys. */
        guint at = pieces->len;
        while (at > 0 && ((const Entity *)pieces->pdata[at - 1])->serial > piece->serial)
            at--;
        g_ptr_array_insert(pieces, (gint)at, piece);
    }
    return pieces;
}

GPtrArray *
duties_pieces(const Duties *duties, const Board *board, const Order *order)
{
    const Entity *subject = board_find(board, order->subject);
    GPtrArray *pieces = order->progress == NULL && subject != NULL
                            ? board_units_under(subject)
                            : progress_pieces(order->progress, board);
    const char *slot = slot_of(order, board);
    gboolean moves = order_is_movement(order, board);
    for (guint i = pieces->len; i-- > 0;) {
        const Entity *piece = pieces->pdata[i];
        if (duty_of(duties, piece, slot) != order || (moves && piece->hex == HEX_NONE))
            g_ptr_array_remove_index(pieces, i);
    }
    return pieces;
}

json_t *
progress_new(void)
{
    return json_pack("{s:{}}", "pieces");
}

void
progress_keep(json_t *progress, const GPtrArray *pieces, guint passed)
{
    EACH (const Entity, piece, pieces)
        json_object_set_new(json_object_get(progress, "pieces"), piece->id, json_integer(passed));
}

guint
progress_passed(const Order *order, const Entity *piece)
{
    return (guint)json_integer_value(json_object_get(carried_pieces(order), piece->id));
}

static void
apply_standing(const Duties *duties, const Board *board, const Order *order)
{
    static const struct {
        int attribute, value;
    } effects[] = {
        [VERB_STAND] = {ATTR_STANCE, STANCE_STAND}, [VERB_YIELD] = {ATTR_STANCE, STANCE_WITHDRAW},
        [VERB_DELAY] = {ATTR_STANCE, STANCE_DELAY}, [VERB_GUNS] = {ATTR_GUNS, TRUE},
        [VERB_IGNORE_GUNS] = {ATTR_GUNS, FALSE},    [VERB_RESERVE] = {ATTR_RESERVE, TRUE},
        [VERB_COMMIT] = {ATTR_RESERVE, FALSE},      [VERB_COMMAND] = {ATTR_IN_COMMAND, TRUE},
    };
    NormandyVerb verb = verb_of(order);
    g_autoptr(GPtrArray) pieces = duties_pieces(duties, board, order);
    EACH (Entity, piece, pieces) {
        if (verb == VERB_COMMAND ? !entity_get(piece, ATTR_INSPIRING) : !piece_is_force(piece))
            continue;
        entity_set(piece, effects[verb].attribute, effects[verb].value);
        if (effects[verb].attribute == ATTR_STANCE)
            entity_set(piece, ATTR_STANCE_ODDS,
                       order_number(order, "odds", normandy_attributes[ATTR_STANCE_ODDS].initial));
    }
}

void
duties_apply(const Duties *duties, Board *board, const Order *order)
{
    NormandyVerb verb = verb_of(order);
    Entity *subject = verb > VERB_FLY ? board_find(board, order->subject) : NULL;
    if (subject == NULL)
        return;
    if (verb >= VERB_STAND && verb <= VERB_COMMAND)
        apply_standing(duties, board, order);
    Entity *formation = verb == VERB_ATTACH ? order_entity(order, board, "formation") : NULL;
    if (formation != NULL && formation->kind == ENTITY_FORMATION &&
        !entity_is_under(formation, subject))
        board_set_parent(subject, formation);
    if (subject->kind == ENTITY_UNIT &&
        (verb == VERB_ATTACH || verb == VERB_DETACH || verb == VERB_REJOIN))
        entity_set(subject, ATTR_DETACHED, verb == VERB_DETACH);
}

/* The first letter that none of its brigades in the field has. One that has gone is used again. */
static Entity *
make_brigade(const Entity *division)
{
    for (char letter = 'A';; letter++) {
        g_autofree char *id = g_strdup_printf("%s/%c", division->id, g_ascii_tolower(letter));
        Entity *brigade = board_find(division->board, id);
        if (brigade != NULL && brigade->presence != PRESENCE_GONE)
            continue;
        if (brigade != NULL)
            return brigade;
        g_autofree char *name = g_strdup_printf("Brigade %c of %s", letter, division->name);
        brigade = board_add(division->board, ENTITY_UNIT, id, name, division->owner);
        brigade->nationality = g_strdupv(division->nationality);
        return brigade;
    }
}

Entity *
division_split(Entity *division)
{
    Entity *brigade = make_brigade(division);
    for (int i = 0; i < NORMANDY_ATTRIBUTES; i++)
        entity_copy_attribute(brigade, i, division);
    const int own[] = {ATTR_BRIGADES_OUT, ATTR_PONTOONS, ATTR_SUPPORT, ATTR_RANGE, ATTR_ARRIVES};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        entity_copy_attribute(brigade, own[i], NULL);
    entity_set(brigade, ATTR_SIZE, ECHELON_BRIGADE);
    entity_set(brigade, ATTR_DETACHED, TRUE);
    entity_set_link(brigade, ATTR_DIVISION, division);
    board_set_parent(brigade, division->parent);
    board_set_presence(brigade, PRESENCE_ACTIVE);
    board_move(brigade, division->hex);
    entity_add(division, ATTR_BRIGADES_OUT, 1);
    return brigade;
}

void
division_merge(Entity *division, Entity *brigade)
{
    int weight = piece_weight(division) + piece_weight(brigade);
    entity_add(division, ATTR_BRIGADES_OUT, -1);
    entity_set(division, ATTR_STRENGTH, weight / piece_brigades(division));
    const int shared[] = {ATTR_FATIGUED, ATTR_EXHAUSTED, ATTR_MOVED};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        entity_set(division, shared[i],
                   MAX(entity_get(division, shared[i]), entity_get(brigade, shared[i])));
    board_set_presence(brigade, PRESENCE_GONE);
}
