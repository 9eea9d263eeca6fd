#include "rules/normandy/world/tell.h"

void
tell_pieces(Turn *turn, NormandyEvent type, const GPtrArray *pieces, json_t *args)
{
    const Entity *subject = turn->cause != NULL && pieces->len > 1
                                ? board_find(turn->board, turn->cause->subject)
                                : NULL;
    json_object_set_new(args, "units", pieces_names(pieces, subject));
    tell_about(turn, type, pieces, args);
}

void
tell_failure(Turn *turn, const char *reason)
{
    tell_author(turn, EV_FAILED,
                json_pack("{s:o, s:s}", "order", order_words(turn), "reason", reason));
}
