/* replay.h - one HTML file that replays an ended campaign on its map: the truth beside each side's
 * belief. It needs no other file. The ground is one picture, and the pieces are data, each given
 * once for as many turns as it stays the same. */
#pragma once
#include "common/template/templates.h"
#include "engine/fog/view.h"

typedef struct ReplayPage ReplayPage;

ReplayPage *replay_new(void);
void replay_free(ReplayPage *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplayPage, replay_free)

/* Adds each turn in order, from 0: the umpire's View and then each side's (of View). */
void replay_add_turn(ReplayPage *replay, const GPtrArray *views);

/* The "sides", and the "panes" of pieces; see templates/web/replay.js. */
json_t *replay_positions(const ReplayPage *replay);

/* templates/web/replay.html, for those positions with the "title", "campaign", "result" and
 * "turns" added. */
char *replay_page(const ReplayPage *replay, const Templates *templates, const json_t *story,
                  GError **error);
