#include "rules/free/picture.h"

gboolean
picture_shows(Picture picture, const Entity *entity)
{
    return entity->kind == ENTITY_UNIT ||
           (entity->kind == ENTITY_CONTACT && entity->sighting.seen >= picture.since);
}

Entity *
picture_enemy(Picture picture, Hex hex, const Entity *side)
{
    EACH (Entity, other, board_at(picture.board, hex)) {
        if (picture_shows(picture, other) && !sides_are_friends(other->owner, side))
            return other;
    }
    return NULL;
}

Entity *
picture_threat(Picture picture, Hex hex, const Entity *side)
{
    for (Direction direction = DIRECTION_N; direction < DIRECTIONS; direction++) {
        Hex next = hex_neighbour(picture.board->grid, hex, direction);
        EACH (Entity, other, next != HEX_NONE ? board_at(picture.board, next) : NULL) {
            if (picture_shows(picture, other) && house_can_attack(other) &&
                !sides_are_friends(other->owner, side))
                return other;
        }
    }
    return NULL;
}

gboolean
picture_has_room(Picture picture, Hex hex, const Entity *unit)
{
    int stacked = 0;
    EACH (const Entity, other, board_at(picture.board, hex)) {
        if (!picture_shows(picture, other) || g_str_equal(other->id, unit->id))
            continue;
        if (!g_str_equal(other->owner->id, unit->owner->id))
            return FALSE;
        stacked += house_can_attack(other);
    }
    int limit = tables_of(picture.board)->stacking;
    return limit == 0 || stacked < limit || !house_can_attack(unit);
}
