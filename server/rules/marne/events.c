#include "rules/marne/events.h"

#include "common/json/json_get.h"
#include "engine/load/table.h"
#include "rules/kit/common_events.h"
#include "rules/marne/tables.h"

#define WHO NAMES(units), HEX(hex)
#define MARCH                                                                                      \
    WHO, HEX(to), HEXES(path), FLAG(arrived), FLAG(halted), FLAG(forced), FLAG(through),           \
        FLAG(stacked)

static void
conclude_battle(json_t *args)
{
    int gain = table_index(marne_result_names, json_text_of(args, "result")) - RESULT_NR;
    gain = json_is_true(json_object_get(args, "attacking")) ? gain : -gain;
    json_object_update_new(args, json_pack("{s:b, s:b}", "won", gain > 0, "lost", gain < 0));
}

const EventType marne_events[MARNE_EVENTS] = {
    [EV_MOVED] = {.name = "moved", .args = {MARCH}},
    [EV_LAPSED] = LAPSED_EVENT,
    [EV_PONTOON] = {.name = "built_pontoon", .args = {WHO}},
    [EV_LIFTED] = {.name = "lifted_pontoon", .args = {WHO}},
    [EV_BLEW] = {.name = "blew_bridge", .args = {WHO, HEX(to)}},
    [EV_TRANSFERRED] = {.name = "transferred", .args = {WHO, TEXT(army)}, .topic = TOPIC_CONDITION},
    [EV_DIVIDED] = {.name = "divided", .args = {WHO, NAMES(into)}, .topic = TOPIC_CONDITION},
    [EV_COMBINED] = {.name = "combined", .args = {WHO}, .topic = TOPIC_CONDITION},
    [EV_DEPLOYED] = {.name = "deployed", .args = {WHO}},
    [EV_SPILLED] = {.name = "spilled", .args = {WHO}},
    [EV_REACTED] = {.name = "reacted", .args = {WHO, HEXES(path)}},
    [EV_SCOUTED] = {.name = "scouted",
                    .args = {WHO, NUMBER(roll), FLAG(gained)},
                    .topic = TOPIC_INTELLIGENCE},
    [EV_AIR] = {.name = "observed", .args = {NUMBER(roll), FLAG(gained)}, .topic = TOPIC_AIR},
    [EV_BATTLE] = {.name = "battle",
                   .args = {WHO, NAMES(enemy), FLAG(attacking), NUMBER(attack), NUMBER(defence),
                            FLAG(reserves), NUMBER(attacker_guns), NUMBER(defender_guns),
                            NUMBER(roll), NUMBER(row), TEXT(result), TEXT(meaning), FLAG(ruled),
                            FLAG(won), FLAG(lost)},
                   .conclude = conclude_battle,
                   .topic = TOPIC_BATTLE},
    [EV_OVERRAN] = {.name = "overran",
                    .args = {WHO, NAMES(enemy)},
                    .topic = TOPIC_BATTLE,
                    .news = NEWS_GOOD},
    [EV_RETREATED] = {.name = "retreated",
                      .args = {NAMES(units), HEX(to), HEXES(path)},
                      .topic = TOPIC_BATTLE,
                      .news = NEWS_SETBACK},
    [EV_ADVANCED] = {.name = "advanced",
                     .args = {WHO, HEX(to), HEXES(path)},
                     .topic = TOPIC_BATTLE,
                     .news = NEWS_MINOR},
    [EV_BROKEN] = {.name = "broken",
                   .args = {WHO, FLAG(trapped)},
                   .topic = TOPIC_BATTLE,
                   .news = NEWS_DISASTER,
                   .urgent = TRUE},
    [EV_ENEMY_BROKEN] = {.name = "enemy_broken",
                         .args = {NAMES(enemy), HEX(hex)},
                         .topic = TOPIC_BATTLE,
                         .news = NEWS_GOOD},
    [EV_HEADQUARTERS_LOST] = {.name = "headquarters_lost",
                              .args = {WHO},
                              .topic = TOPIC_BATTLE,
                              .news = NEWS_DISASTER,
                              .urgent = TRUE},
    [EV_RALLY] = {.name = "rally",
                  .args = {WHO, NUMBER(roll), NUMBER(needed)},
                  .topic = TOPIC_CONDITION},
    [EV_REDUCED] = {.name = "reduced", .args = {WHO, NAMES(into)}, .topic = TOPIC_CONDITION},
    [EV_INCOME] = {.name = "income", .args = {NUMBER(points)}, .topic = TOPIC_CONDITION},
    [EV_DAY_EVENT] = {.name = "day_event",
                      .args = {NUMBER(roll), FLAG(cautious), TEXT(side), NUMBER(gain),
                               NUMBER(loss)},
                      .topic = TOPIC_CONDITION,
                      .public = TRUE},
    [EV_ARRIVED] = ARRIVED_EVENT,
    [EV_BLOCKED] = {.name = "arrival_blocked", .args = {WHO}, .topic = TOPIC_ARRIVAL},
    [EV_WILL_MOVE] = {.name = "will_move", .args = {MARCH}},
    [EV_WILL_LAPSE] = {.name = "will_lapse",
                       .args = {TEXT(order), TEXT(why)},
                       .topic = TOPIC_FAILURE},
    [EV_WILL_SPEND] = {.name = "will_spend", .args = {NUMBER(points), NUMBER(left)}},
    [EV_WILL_FIGHT] = {.name = "will_fight",
                       .args = {WHO, NUMBER(attack), NUMBER(defence), FLAG(guessed), FLAG(overrun),
                                NUMBER(win), NUMBER(rout), NUMBER(draw), NUMBER(lose),
                                NUMBER(ruin)},
                       .topic = TOPIC_BATTLE},
};
