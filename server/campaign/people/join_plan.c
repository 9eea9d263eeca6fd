#include "campaign/people/join_plan.h"

#include "campaign/people/seat_proposals.h"
#include "common/error.h"
#include "common/text.h"

static gboolean
is_called(const Entity *entity, const char *folded)
{
    g_autofree char *full = entity_full_name(entity);
    g_autofree char *by_name = text_fold(full);
    gboolean found = g_str_equal(by_name, folded);
    for (char **nickname = entity->nicknames; !found && nickname != NULL && *nickname != NULL;
         nickname++) {
        g_autofree char *by_nickname = text_fold(*nickname);
        found = g_str_equal(by_nickname, folded);
    }
    return found;
}

static const Entity *
find_force(const View *view, const char *name, GError **error)
{
    g_autofree char *folded = text_fold(name);
    g_autoptr(GPtrArray) formations = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (EntityKind kind = ENTITY_FORMATION; kind <= ENTITY_UNIT; kind++)
        EACH (const Entity, entity, board_all(view->board, kind)) {
            if (entity->owner != view->side)
                continue;
            if (is_called(entity, folded))
                return entity;
            if (kind == ENTITY_FORMATION)
                g_ptr_array_add(formations, entity_full_name(entity));
        }
    g_autofree char *list = text_list((const char *const *)formations->pdata, "and");
    refuse(error, "The side %s has no formation or unit \"%s\".%s%s", view->side->id, name,
           formations->len > 0 ? " Its formations: " : "", list);
    return NULL;
}

static gboolean
find_command(Campaign *campaign, const GPtrArray *names, Seat *seat, GError **error)
{
    const View *view = campaign_view(campaign, campaign_published(campaign), seat->side, error);
    if (view == NULL)
        return FALSE;
    EACH (const char, name, names) {
        const Entity *force = find_force(view, name, error);
        if (force == NULL)
            return FALSE;
        g_ptr_array_add(seat->command, g_strdup(force->id));
    }
    return TRUE;
}

/* A general who has left still names his seat, while it is vacant. */
static Seat *
find_principal(Campaign *campaign, const char *who, gboolean vacant_too, GError **error)
{
    g_autofree char *wanted = text_fold(who);
    const Seat *found = seat_find_general(campaign, who, NULL);
    const GPtrArray *people = store_people(campaign->store, campaign->row->id);
    EACH (const Seat, seat, people) {
        g_autofree char *name = text_fold(seat->name);
        if (found == NULL && vacant_too && seat->vacant &&
            (g_str_equal(name, wanted) || g_ascii_strcasecmp(seat->address, who) == 0))
            found = seat;
    }
    found = found != NULL ? found : seat_find_general(campaign, who, error);
    return found != NULL ? store_seat(campaign->store, found->id) : NULL;
}

static void
share_seat(JoinPlan *plan, Seat *principal)
{
    plan->principal = principal;
    plan->seat.id = principal->id;
    plan->seat.side = principal->side;
    g_ptr_array_set_size(plan->seat.command, 0);
    EACH (const char, id, principal->command)
        g_ptr_array_add(plan->seat.command, g_strdup(id));
}

static gboolean
find_split(Campaign *campaign, const Joining *joining, JoinPlan *plan, GError **error)
{
    const Seat *from = plan->principal;
    plan->seat.side = from->side;
    if (each_item(joining->command, 0) == NULL)
        return refuse(error, "Say which formations %s gives up.", from->name);
    const View *view = campaign_view(campaign, campaign_published(campaign), from->side, error);
    if (view == NULL || !find_command(campaign, joining->command, &plan->seat, error))
        return FALSE;
    g_autoptr(GPtrArray) given = seat_command(&plan->seat, view->board);
    g_autoptr(GPtrArray) his = seat_command(from, view->board);
    EACH (const Entity, force, given) {
        gboolean under = his == NULL;
        EACH (const Entity, own, his)
            under = under || entity_is_under(force, own);
        if (!under)
            return refuse(error, "%s is not under %s.", force->name, from->name);
    }
    plan->kept = g_ptr_array_new_with_free_func(g_free);
    EACH (const Entity, own, his)
        if (!g_ptr_array_find(given, own, NULL))
            g_ptr_array_add(plan->kept, g_strdup(own->id));
    return his == NULL || plan->kept->len > 0 ||
           refuse(error, "That would leave %s nothing. To hand all of it over, use \"replace\".",
                  from->name);
}

static gboolean
find_beside_general(Campaign *campaign, const Joining *joining, const char *who, JoinPlan *plan,
                    GError **error)
{
    plan->principal = find_principal(campaign, who, joining->replaces != NULL, error);
    if (plan->principal == NULL)
        return FALSE;
    if (joining->split_from != NULL)
        return find_split(campaign, joining, plan, error);
    share_seat(plan, plan->principal);
    plan->seat.role = joining->deputy_of != NULL ? ROLE_DEPUTY : ROLE_GENERAL;
    return TRUE;
}

gboolean
join_plan_find(Campaign *campaign, const Joining *joining, JoinPlan *plan, GError **error)
{
    Seat *seat = &plan->seat;
    *seat = (Seat){.campaign = campaign->row->id,
                   .command = g_ptr_array_new_with_free_func(g_free),
                   .delay = joining->delay};
    const char *who = joining->replaces != NULL ? joining->replaces : joining->deputy_of;
    who = who != NULL ? who : joining->split_from;
    if (who != NULL)
        return find_beside_general(campaign, joining, who, plan, error);
    if (joining->side != NULL &&
        (seat->side = campaign_side(campaign, joining->side, error)) == NULL)
        return FALSE;
    if (joining->observer) {
        seat->role = ROLE_OBSERVER;
        return seat->side != NULL || seat->delay > 0 ||
               refuse(error,
                      "An observer follows one side, or reads everything at least a turn late.");
    }
    if (joining->side == NULL && joining->seat == NULL) {
        seat->role = ROLE_UMPIRE;
        return TRUE;
    }
    if (!(joining->seat != NULL ? seat_proposals_choose(campaign, joining->seat, seat, error)
                                : find_command(campaign, joining->command, seat, error)))
        return FALSE;
    Seat *same = seat_proposals_find_same(campaign, seat);
    if (same != NULL && same->vacant)
        share_seat(plan, same);
    return TRUE;
}

void
join_plan_clear(JoinPlan *plan)
{
    g_clear_pointer(&plan->seat.command, g_ptr_array_unref);
    g_clear_pointer(&plan->kept, g_ptr_array_unref);
}
