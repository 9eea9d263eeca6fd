#include "rules/normandy/world/tell.h"

json_t *
args_at(const Turn *turn, Hex hex)
{
    return json_pack("{s:o}", "hex", turn_hex(turn, hex));
}

void
tell_about(Turn *turn, NormandyEvent type, const GPtrArray *pieces, json_t *args)
{
    if (pieces->len == 0) {
        json_decref(args);
        return;
    }
    Event *event = turn_tell(turn, type, ((const Entity *)pieces->pdata[0])->owner, args);
    EACH (const Entity, piece, pieces)
        event_about(event, piece->id);
}

void
tell_pieces(Turn *turn, NormandyEvent type, const GPtrArray *pieces, json_t *args)
{
    const Entity *subject =
        turn->cause != NULL ? board_find(turn->board, turn->cause->subject) : NULL;
    json_object_set_new(args, "units", pieces_names(pieces, subject));
    tell_about(turn, type, pieces, args);
}

void
tell_author(Turn *turn, NormandyEvent type, json_t *args)
{
    Event *event = turn_tell(turn, type, board_find(turn->board, turn->cause->side), args);
    if (turn->cause->subject != NULL)
        event_about(event, turn->cause->subject);
}

void
tell_failure(Turn *turn, const char *reason)
{
    tell_author(turn, EV_FAILED,
                json_pack("{s:o, s:s}", "order", order_words(turn), "reason", reason));
}

json_t *
order_words(const Turn *turn)
{
    g_autofree char *words = order_describe(turn->cause, turn->board);
    return json_string(words);
}

json_t *
own_name(const Entity *entity)
{
    g_autofree char *name = entity_full_name(entity);
    return json_string(name);
}

json_t *
names_for_enemy(const GPtrArray *pieces)
{
    json_t *names = json_array();
    EACH (const Entity, piece, pieces)
        json_array_append_new(names, json_string(piece->name));
    return names;
}
