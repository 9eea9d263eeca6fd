/* demo.c - plays a scripted campaign by mail, the way the daemon would, in a home of its own.
 *
 * The script is scenarios/demo/script.txt, which describes its own form. */
#include "campaign/core/mailer.h"
#include "campaign/people/roster.h"
#include "campaign/turn/play.h"
#include "cli/shell.h"
#include "common/error.h"
#include "common/json/json_get.h"
#include "common/resource.h"
#include "common/text.h"
#include "intake/drain.h"
#include "mail/dropbox.h"
#include "post/outbox.h"
#include "post/post.h"
#include "report/phrase.h"

#define SCRIPT "scenarios/demo/script.txt"
#define CAMPAIGN "demo"

typedef struct {
    Home *home;
    json_t *story;
    json_t *turn; /* the last of the story's */
    int mails;
} Demo;

/* A step's fields are what follows its word, cut at each "|". */
typedef gboolean (*Step)(Demo *demo, Campaign *campaign, char **fields, GError **error);

static gboolean
join(Demo *demo, Campaign *campaign, char **fields, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    for (char **field = fields + 3; *field != NULL; field++)
        g_ptr_array_add(command, *field);
    Joining joining = {
        .name = fields[0], .address = fields[1], .side = fields[2], .command = command};
    return json_array_append_new(json_object_get(demo->story, "generals"),
                                 roster_join(campaign, &joining, error)) == 0;
}

static gboolean
begin_turn(Demo *demo, json_t *summary)
{
    if (summary == NULL)
        return FALSE;
    json_object_update_new(summary, json_pack("{s:[], s:[]}", "mails", "rulings"));
    json_decref(demo->turn);
    demo->turn = summary;
    return TRUE;
}

static gboolean
start(Demo *demo, Campaign *campaign, G_GNUC_UNUSED char **fields, GError **error)
{
    return begin_turn(demo, play_start(campaign, error));
}

static const Seat *
find_general(Campaign *campaign, const char *name, GError **error)
{
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats)
        if (g_str_equal(seat->name, name))
            return seat;
    refuse(error, "There is no general %s.", name);
    return NULL;
}

/* Replies to his last report, as a mail client would. */
static gboolean
mail(Demo *demo, Campaign *campaign, char **fields, GError **error)
{
    const Seat *seat = find_general(campaign, fields[0], error);
    if (seat == NULL)
        return FALSE;
    const OutboxRow *report = store_last_letter(campaign->store, seat->person, KIND_REPORT);
    if (report == NULL)
        return refuse(error, "%s has had no report to reply to.", seat->name);
    g_autofree char *orders = g_strjoinv("\n", fields + 1);
    char *text = g_strdup_printf("From: %s\nTo: %s\nSubject: Re: %s\nIn-Reply-To: <%s>\n"
                                 "Message-ID: <%d@demo.example>\n"
                                 "Content-Type: text/plain; charset=utf-8\n\n%s\n",
                                 seat->address, demo->home->config->address, report->subject,
                                 report->message_id, ++demo->mails, orders);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    json_t *lines = json_array();
    for (char **line = fields + 1; *line != NULL; line++)
        json_array_append_new(lines, json_string(*line));
    json_array_append_new(
        json_object_get(demo->turn, "mails"),
        json_pack("{s:s, s:s, s:o}", "name", seat->name, "side", seat->side, "lines", lines));
    return dropbox_put(demo->home->config->home, DROPBOX_IN, bytes, error);
}

static gboolean
show_answer(Demo *demo, Campaign *campaign, char **fields, GError **error)
{
    const Seat *seat = find_general(campaign, fields[0], error);
    if (seat == NULL)
        return FALSE;
    const OutboxRow *answer = store_last_letter(campaign->store, seat->person, KIND_ANSWER);
    json_auto_t *content =
        answer != NULL ? store_letter_content(campaign->store, answer->id) : NULL;
    if (content == NULL)
        return refuse(error, "%s has had no answer.", seat->name);
    g_autofree char *text = g_strchomp(g_strdup(json_text_of(content, "text")));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_t *shown = json_array();
    for (char **line = lines; *line != NULL; line++)
        json_array_append_new(shown, json_string(*line));
    json_object_set_new(demo->turn, "answer",
                        json_pack("{s:s, s:o}", "name", seat->name, "lines", shown));
    return TRUE;
}

static gboolean
close_turn(G_GNUC_UNUSED Demo *demo, Campaign *campaign, G_GNUC_UNUSED char **fields,
           GError **error)
{
    return json_succeeded(play_close(campaign, error));
}

static gboolean
override(Demo *demo, Campaign *campaign, char **fields, GError **error)
{
    json_t *ruling = play_override(campaign, fields[0], fields[1], error);
    if (ruling != NULL)
        json_object_set_new(ruling, "reason", json_string(fields[1]));
    return json_array_append_new(json_object_get(demo->turn, "rulings"), ruling) == 0;
}

static int
count_active(const Board *board, EntityKind kind, const char *side, gboolean own)
{
    int count = 0;
    EACH (const Entity, entity, board_all(board, kind))
        if (entity->presence == PRESENCE_ACTIVE && entity->hex != HEX_NONE &&
            (entity->owner != NULL && g_str_equal(entity->owner->id, side)) == own)
            count++;
    return count;
}

/* The turn's first battle as a side was told of it, and how much of the enemy it knows. */
static json_t *
describe_side(Campaign *campaign, const View *truth, const Entity *side, GError **error)
{
    const View *view = campaign_view(campaign, truth->calendar.played, side->id, error);
    if (view == NULL)
        return NULL;
    g_autofree char *battle = NULL;
    EACH (const Event, event, view->events)
        if (battle == NULL && event->type->topic == TOPIC_BATTLE)
            battle = phrase_event(campaign->home->templates, view->board, event);
    int named = 0;
    EACH (const Entity, contact, board_all(view->board, ENTITY_CONTACT))
        named += contact->name != NULL ? 1 : 0;
    return json_pack("{s:s, s:s?, s:i, s:i, s:i}", "name", side->name, "battle", battle, "contacts",
                     count_active(view->board, ENTITY_CONTACT, side->id, FALSE), "named", named,
                     "enemies", count_active(truth->board, ENTITY_UNIT, side->id, FALSE));
}

static gboolean
publish(Demo *demo, Campaign *campaign, G_GNUC_UNUSED char **fields, GError **error)
{
    json_array_append(json_object_get(demo->story, "turns"), demo->turn);
    if (!begin_turn(demo, play_publish(campaign, error)))
        return FALSE;
    const View *truth = campaign_view(campaign, campaign_published(campaign), NULL, error);
    if (truth == NULL)
        return FALSE;
    json_t *sides = json_array();
    json_t *pages = json_array();
    json_object_update_new(demo->story, json_pack("{s:o, s:o}", "sides", sides, "pages", pages));
    EACH (const Entity, side, board_all(truth->board, ENTITY_SIDE))
        if (json_array_append_new(sides, describe_side(campaign, truth, side, error)) != 0)
            return FALSE;
    g_autofree char *folder = g_build_filename(demo->home->config->home, "reports", NULL);
    const GPtrArray *seats = store_seats(campaign->store, campaign->row->id);
    EACH (const Seat, seat, seats) {
        const OutboxRow *report = store_last_letter(campaign->store, seat->person, KIND_REPORT);
        g_autofree char *slug = text_slug(seat->name);
        g_autofree char *name = g_strdup_printf("turn-%d-%s", truth->calendar.played, slug);
        if (report != NULL && !outbox_save_files(campaign->store, report, folder, name, error))
            return FALSE;
        json_array_append_new(pages, json_pack("{s:s, s:s}", "file", name, "side", seat->side));
    }
    return TRUE;
}

static gboolean
run_step(Demo *demo, const char *word, char **fields, GError **error)
{
    static const struct {
        const char *word;
        guint fields;
        Step run;
    } steps[] = {{"general", 3, join},       {"start", 0, start},      {"mail", 2, mail},
                 {"answer", 1, show_answer}, {"close", 0, close_turn}, {"override", 2, override},
                 {"publish", 0, publish}};
    guint count = g_strv_length(fields);
    if (g_str_equal(word, "new") && count == 2) {
        json_t *summary = play_new(demo->home, CAMPAIGN, fields[0], fields[1], NULL, error);
        return summary != NULL && json_object_update_new(demo->story, summary) == 0;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (!g_str_equal(word, steps[i].word) || count < steps[i].fields)
            continue;
        Campaign *campaign = campaign_open(demo->home, CAMPAIGN, ACCESS_WRITE, error);
        return campaign != NULL &&
               campaign_finish(campaign, steps[i].run(demo, campaign, fields, error), error) &&
               drain_mailbox(demo->home, error) && post_send(demo->home, error);
    }
    return refuse(error, "\"%s\" is no step, or lacks a field.", word);
}

static gboolean
run_script(Demo *demo, GError **error)
{
    g_autoptr(GRegex) indent = g_regex_new("\\n +", 0, 0, NULL);
    g_autofree char *script =
        g_regex_replace_literal(indent, resource_text(SCRIPT), -1, 0, "|", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (**line == '\0' || **line == '#')
            continue;
        g_autofree char *word = g_strndup(*line, strcspn(*line, " "));
        g_auto(GStrv) fields = g_strsplit(*line + strlen(word), "|", -1);
        for (char **field = fields; *field != NULL; field++)
            g_strstrip(*field);
        if (!run_step(demo, word, fields, error)) {
            g_prefix_error(error, SCRIPT ", at \"%s\": ", *line);
            return FALSE;
        }
    }
    return TRUE;
}

/* Makes the home and plays. Returns the "turns" with their mails and rulings, and how things look
 * at the end to each of the "sides". Every report is saved as a page under reports/ in the home. */
static json_t *
demo_play(const char *directory, GError **error)
{
    g_autoptr(Home) home = home_create(directory, NULL, error) ? home_open(directory, error) : NULL;
    if (home == NULL)
        return NULL;
    g_autofree char *shown = g_filename_display_name(directory);
    json_auto_t *story = json_pack("{s:s, s:[], s:[]}", "home", shown, "generals", "turns");
    Demo demo = {.home = home, .story = story};
    gboolean played = run_script(&demo, error);
    json_decref(demo.turn);
    return played ? g_steal_pointer(&story) : NULL;
}

json_t *
shell_demo(Call *call, GError **error)
{
    const char *given = call_text(call, "directory");
    g_autofree char *directory = given != NULL ? g_canonicalize_filename(given, NULL)
                                               : g_dir_make_tmp("umpire-demo-XXXXXX", error);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *shown = g_filename_display_name(program != NULL ? program : "umpire");
    json_t *played = directory != NULL ? demo_play(directory, error) : NULL;
    json_object_set_new(played, "program", json_string(shown));
    return played;
}
