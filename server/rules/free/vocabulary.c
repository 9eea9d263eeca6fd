#include "rules/free/vocabulary.h"

const Verb house_verbs[HOUSE_VERBS] = {
    [DO_MARCH] =
        {.name = "march",
         .words =
             "march|move|advance|go|ride|proceed|retreat|withdraw|retire|fall back|concentrate",
         .slot = "move",
         .form = "{unit} march to {to}[ via {via}]",
         .help = "Marches by the quickest way until it arrives or meets the enemy.",
         .params = {{.name = "to",
                     .cues = "to|towards|toward|on|into|at",
                     .type = PARAM_PLACE,
                     .required = TRUE,
                     .direct = TRUE},
                    {.name = "via", .cues = "via|through|by way of", .type = PARAM_PLACES}},
         .implied = TRUE},
    [DO_ATTACK] =
        {.name = "attack",
         .words = "attack|assault|storm|charge|take|capture|seize",
         .slot = "move",
         .form = "{unit} attack {to}[ via {via}]",
         .help = "Marches up to the hex and attacks whoever is there, with all others who do so in "
                 "that turn.",
         .params = {{.name = "to",
                     .cues = "at|enemy at|enemy in|towards",
                     .type = PARAM_PLACE,
                     .required = TRUE,
                     .direct = TRUE},
                    {.name = "via", .cues = "via|through|by way of", .type = PARAM_PLACES}}},
    [DO_HOLD] = {.name = "hold",
                 .words = "hold|halt|stop|stay|stand|rest|defend|wait|hold position|stand fast",
                 .slot = "move",
                 .form = "{unit} hold",
                 .help = "Stays where it is, and rests."},
    [DO_OTHER] = {.name = "other",
                  .words = "",
                  .form = "{unit} {text}",
                  .help = "Any other order goes to the umpire, who answers in your report.",
                  .params = {{.name = "text", .type = PARAM_TEXT}},
                  .role = VERB_CATCH_ALL},
    [DO_COURIER] = {.name = "courier",
                    .words = "",
                    .form = "Courier to {to}",
                    .help = "Sent for you when you write \"to NAME:\" and a message. He may be "
                            "slow, or be captured.",
                    .params = {{.name = "to", .type = PARAM_TEXT}},
                    .subject = SUBJECT_NONE,
                    .role = VERB_COURIER},
};

const EventType house_events[HOUSE_EVENTS] = {
    [NEWS_MARCHED] = {.name = "marched",
                      .args = {{.name = "units", .type = ARG_NAMES},
                               {.name = "path", .type = ARG_HEXES},
                               {.name = "hex", .type = ARG_HEX},
                               {.name = "to", .type = ARG_HEX},
                               {.name = "arrived", .type = ARG_BOOL},
                               {.name = "enemy", .type = ARG_HEX},
                               {.name = "crowded", .type = ARG_BOOL}},
                      .topic = TOPIC_MOVEMENT},
    [NEWS_NO_ROUTE] = {.name = "no_route",
                       .args = {{.name = "units", .type = ARG_NAMES},
                                {.name = "to", .type = ARG_HEX}},
                       .topic = TOPIC_FAILURE,
                       .urgent = TRUE},
    [NEWS_HELD] = {.name = "held",
                   .args = {{.name = "units", .type = ARG_NAMES}},
                   .topic = TOPIC_MOVEMENT},
    [NEWS_TOOK] = {.name = "took",
                   .args = {{.name = "units", .type = ARG_NAMES}, {.name = "hex", .type = ARG_HEX}},
                   .topic = TOPIC_MOVEMENT},
    [NEWS_SUPERSEDED] = {.name = "superseded", .args = {{.name = "order"}}, .topic = TOPIC_FAILURE},
    [NEWS_UMPIRED] = {.name = "umpired",
                      .args = {{.name = "order"}, {.name = "answer"}},
                      .topic = TOPIC_NOTE,
                      .urgent = TRUE},
    [NEWS_BATTLE] = {.name = "battle",
                     .args = {{.name = "units", .type = ARG_NAMES},
                              {.name = "enemy", .type = ARG_NAMES},
                              {.name = "allies", .type = ARG_NAMES},
                              {.name = "hex", .type = ARG_HEX},
                              {.name = "attacking", .type = ARG_BOOL},
                              {.name = "odds"},
                              {.name = "roll", .type = ARG_INT},
                              {.name = "won", .type = ARG_BOOL},
                              {.name = "lost", .type = ARG_BOOL},
                              {.name = "loss", .type = ARG_INT},
                              {.name = "enemy_loss", .type = ARG_INT}},
                     .topic = TOPIC_BATTLE,
                     .urgent = TRUE},
    [NEWS_CALLED_OFF] = {.name = "called_off",
                         .args = {{.name = "units", .type = ARG_NAMES},
                                  {.name = "hex", .type = ARG_HEX}},
                         .topic = TOPIC_FAILURE},
    [NEWS_RETREATED] = {.name = "retreated",
                        .args = {{.name = "units", .type = ARG_NAMES},
                                 {.name = "to", .type = ARG_HEX}},
                        .topic = TOPIC_BATTLE},
    [NEWS_ADVANCED] = {.name = "advanced",
                       .args = {{.name = "units", .type = ARG_NAMES},
                                {.name = "hex", .type = ARG_HEX}},
                       .topic = TOPIC_MOVEMENT},
    [NEWS_DESTROYED] = {.name = "destroyed",
                        .args = {{.name = "units", .type = ARG_NAMES},
                                 {.name = "hex", .type = ARG_HEX},
                                 {.name = "surrendered", .type = ARG_BOOL}},
                        .topic = TOPIC_CONDITION,
                        .urgent = TRUE},
    [NEWS_ENEMY_DESTROYED] = {.name = "enemy_destroyed",
                              .args = {{.name = "units", .type = ARG_NAMES},
                                       {.name = "enemy", .type = ARG_NAMES},
                                       {.name = "hex", .type = ARG_HEX},
                                       {.name = "surrendered", .type = ARG_BOOL}},
                              .topic = TOPIC_BATTLE},
    [NEWS_UNSUPPLIED] = {.name = "unsupplied",
                         .args = {{.name = "units", .type = ARG_NAMES},
                                  {.name = "loss", .type = ARG_INT}},
                         .topic = TOPIC_SUPPLY,
                         .urgent = TRUE},
    [NEWS_ARRIVED] = {.name = "arrived",
                      .args = {{.name = "units", .type = ARG_NAMES},
                               {.name = "hex", .type = ARG_HEX}},
                      .topic = TOPIC_ARRIVAL},
    [NEWS_INTERCEPTED] = {.name = "intercepted",
                          .args = {{.name = "units", .type = ARG_NAMES},
                                   {.name = "hex", .type = ARG_HEX},
                                   {.name = "from"},
                                   {.name = "to"},
                                   {.name = "sent"},
                                   {.name = "text"}},
                          .topic = TOPIC_INTELLIGENCE,
                          .urgent = TRUE},
    [NEWS_COURIER_LOST] = {.name = "courier_lost",
                           .args = {{.name = "from"},
                                    {.name = "to"},
                                    {.name = "hex", .type = ARG_HEX},
                                    {.name = "captor"}},
                           .topic = TOPIC_NOTE},
    [NEWS_WILL_MARCH] = {.name = "will_march",
                         .args = {{.name = "units", .type = ARG_NAMES},
                                  {.name = "hex", .type = ARG_HEX},
                                  {.name = "to", .type = ARG_HEX},
                                  {.name = "arrived", .type = ARG_BOOL},
                                  {.name = "enemy", .type = ARG_HEX},
                                  {.name = "crowded", .type = ARG_BOOL}},
                         .topic = TOPIC_MOVEMENT},
    [NEWS_NO_WAY] = {.name = "no_way",
                     .args = {{.name = "units", .type = ARG_NAMES},
                              {.name = "to", .type = ARG_HEX}},
                     .topic = TOPIC_FAILURE},
    [NEWS_WILL_FIGHT] = {.name = "will_fight",
                         .args = {{.name = "hex", .type = ARG_HEX},
                                  {.name = "odds"},
                                  {.name = "win", .type = ARG_INT},
                                  {.name = "lose", .type = ARG_INT},
                                  {.name = "umpire", .type = ARG_BOOL}},
                         .topic = TOPIC_BATTLE},
    [NEWS_WILL_ASK] = {.name = "will_ask", .topic = TOPIC_NOTE},
    [NEWS_WILL_RIDE] = {.name = "will_ride",
                        .args = {{.name = "speed", .type = ARG_INT}},
                        .topic = TOPIC_NOTE},
    [NEWS_OVERTAKEN] = {.name = "overtaken", .topic = TOPIC_FAILURE},
};

static gboolean
says_the_same(const Event *event, json_t *args)
{
    json_auto_t *rest = json_copy(event->args);
    json_object_del(rest, "units");
    return json_equal(rest, args);
}

Event *
house_news(GPtrArray *events, guint since, int type, const Entity *unit, json_t *args)
{
    json_auto_t *taken = args != NULL ? args : json_object();
    Event *event = NULL;
    for (guint i = since; i < events->len && event == NULL; i++) {
        Event *earlier = events->pdata[i];
        if (earlier->type == &house_events[type] &&
            g_strcmp0(earlier->side, unit->owner->id) == 0 && says_the_same(earlier, taken))
            event = earlier;
    }
    if (event == NULL) {
        json_object_set_new(taken, "units", json_array());
        event = events_add(events, &house_events[type], unit->owner->id, json_incref(taken));
    }
    g_autofree char *name = entity_full_name(unit);
    json_array_append_new(json_object_get(event->args, "units"), json_string(name));
    event_about(event, unit->id);
    return event;
}
