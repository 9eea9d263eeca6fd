/* door.c - the pages themselves, and signing in and out. */
#include "campaign/admission.h"
#include "common/resource.h"
#include "mail/address.h"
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
door_front(Visit *visit, GError **error)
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
door_file(Visit *visit, GError **error)
{
    const char *name = visit->path + strlen("/static/");
    g_autofree char *path = g_strconcat("templates/web/", name, NULL);
    if (resource_text(path) == NULL || g_str_has_suffix(name, ".html"))
        return visit_refuse(visit, HTTP_NOT_FOUND, "There is no such page.", error);
    return visit_send_page(visit, name, json_object(), error);
}

static gboolean
show_sign_in(Visit *visit, unsigned status, const char *news, GError **error)
{
    visit->response->status = status;
    return visit_send_page(visit, "sign-in.html", json_pack("{s:b}", news, TRUE), error);
}

gboolean
door_ask(Visit *visit, GError **error)
{
    g_autofree char *address = address_normalise(visit_field(visit, "address"), NULL);
    if (address == NULL)
        return show_sign_in(visit, HTTP_REFUSED, "malformed", error);
    if (!admission_count_ask(visit->home))
        return show_sign_in(visit, HTTP_TOO_MANY, "busy", error);
    g_autoptr(GError) cause = NULL;
    if (!admission_mail_links(visit->home, address, &cause))
        g_warning("A sign-in link could not be written. %s", cause->message);
    return show_sign_in(visit, HTTP_OK, "asked", error);
}

/* Mail scanners open links, so it takes a press of this page's button to use one. */
gboolean
door_offer(Visit *visit, GError **error)
{
    const char *token = visit_field(visit, "t");
    if (admission_of_link(visit->home, token).campaign == 0)
        return show_sign_in(visit, HTTP_GONE, "expired", error);
    return visit_send_page(visit, "enter.html", json_pack("{s:s}", "token", token), error);
}

/* Ends the session that the browser had, and sends it to the front page with this one. */
static gboolean
replace_session(Visit *visit, const char *token, int seconds)
{
    const Config *config = visit->home->config;
    g_autofree char *name = web_cookie_name(config);
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", name, token, seconds,
                        web_is_secure(config) ? "; Secure" : "");
    admission_leave(visit->home, visit->session);
    visit_header(visit, "Set-Cookie", cookie);
    visit_header(visit, "Location", "/");
    visit->response->status = HTTP_SEE_OTHER;
    return TRUE;
}

gboolean
door_enter(Visit *visit, GError **error)
{
    g_autofree char *session = admission_enter(visit->home, visit_field(visit, "t"));
    return session != NULL ? replace_session(visit, session, ADMISSION_SESSION_SECONDS)
                           : show_sign_in(visit, HTTP_GONE, "expired", error);
}

gboolean
door_leave(Visit *visit, GError **error G_GNUC_UNUSED)
{
    return replace_session(visit, "", 0);
}
