/* pages.c - the front page, and the files that it loads. */
#include "common/resource.h"
#include "web/routes.h"

/* The turns that he may look at, newest first. Not even the phase is told to a general, since an
 * early close would show that the enemy was ready. */
static json_t *
list_turns(const Visit *visit)
{
    json_t *turns = json_array();
    for (int turn = visit_last_turn(visit); turn >= 0; turn--)
        json_array_append_new(turns, json_pack("{s:i}", "turn", turn));
    return turns;
}

gboolean
pages_front(Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    if (campaign == NULL)
        return visit_send_page(visit, "sign-in.html", json_object(), error);
    g_autofree char *guard = visit_guard(visit);
    json_t *context = json_pack("{s:s, s:s, s:s, s:s, s:o}", "campaign", campaign->row->name,
                                "title", campaign->setting->title, "name",
                                visit->seat != NULL ? visit->seat->name : "Organiser", "guard",
                                guard, "turns", list_turns(visit));
    return visit_send_page(visit, visit_is_umpire(visit) ? "desk.html" : "general.html", context,
                           error);
}

gboolean
pages_file(Visit *visit, GError **error)
{
    const char *name = visit->path + strlen("/static/");
    g_autofree char *path = g_strconcat("templates/web/", name, NULL);
    if (resource_text(path) == NULL || g_str_has_suffix(name, ".html"))
        return visit_refuse(visit, HTTP_NOT_FOUND, "There is no such page.", error);
    return visit_send_page(visit, name, json_object(), error);
}
