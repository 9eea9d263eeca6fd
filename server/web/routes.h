/* routes.h - what the table in router.c leads to. Each trusts the table to have checked the role.
 */
#pragma once
#include "web/visit.h"

/* door.c: the pages themselves, and signing in and out. */
Handler door_front, door_file, door_ask, door_offer, door_enter, door_leave;

/* papers.c: maps and reports. A general's take only a "turn": his map is made from
 * seat_view(), and his report is the one that he was mailed. */
Handler papers_own_map, papers_own_picture, papers_own_report;
Handler papers_any_map, papers_any_picture, papers_any_report;

/* desk.c: the umpire's commands. */
Handler desk_review, desk_preview, desk_pulse, desk_close, desk_override, desk_withdraw,
    desk_accept, desk_publish, desk_admit, desk_discard, desk_pass, desk_stop;
