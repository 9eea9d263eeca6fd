/* papers.c - maps and reports. */
#include "campaign/preview.h"
#include "common/error.h"
#include "engine/value.h"
#include "report/map/chart.h"
#include "report/state.h"
#include "web/routes.h"

/* A report is styled inline, as mail must be. In return it may run, load and send nothing. */
#define REPORT_POLICY                                                                              \
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "     \
    "form-action 'none'; frame-ancestors 'self'"

static const ChartRequest poster = {.poster = TRUE};

static json_t *
list_facts(const View *view, const Entity *entity)
{
    const Ruleset *rules = view->board->rules;
    json_t *facts = json_array();
    for (int i = 0; i < rules->attribute_count; i++) {
        const Attribute *attribute = &rules->attributes[i];
        if (!view_knows(view, entity, i) || (attribute->flags & ATTRIBUTE_INTERNAL) != 0)
            continue;
        g_autofree char *value = value_describe(entity, i);
        gboolean shown = (attribute->flags & ATTRIBUTE_COLUMN) != 0 ||
                         ((attribute->flags & ATTRIBUTE_STATUS) != 0 && entity_get(entity, i) != 0);
        if (shown)
            json_array_append_new(
                facts,
                json_pack("[s, s]", attribute->label != NULL ? attribute->label : attribute->name,
                          value));
    }
    return facts;
}

static json_t *
describe_piece(const View *view, const Entity *entity)
{
    g_autofree char *name = entity->name != NULL ? entity_full_name(entity) : NULL;
    json_t *piece =
        json_pack("{s:s, s:s?, s:s?, s:o, s:o}", "kind", entity_kind_names[entity->kind], "name",
                  name, "side", entity->owner != NULL ? entity->owner->name : NULL, "hex",
                  hex_to_json(view->board->grid, entity->hex), "facts", list_facts(view, entity));
    if (entity->kind == ENTITY_CONTACT)
        json_object_update_new(
            piece, json_pack("{s:s, s:i}", "label", entity->id, "seen", entity->sighting.seen));
    return piece;
}

static json_t *
list_pieces(const View *view)
{
    static const EntityKind kinds[] = {ENTITY_UNIT, ENTITY_CONTACT, ENTITY_MARKER, ENTITY_PLACE};
    json_t *pieces = json_array();
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        EACH (const Entity, entity, board_all(view->board, kinds[i]))
            if (entity->presence == PRESENCE_ACTIVE && entity->hex != HEX_NONE)
                json_array_append_new(pieces, describe_piece(view, entity));
    }
    return pieces;
}

/* Names a View's picture, so that a browser asks for none twice. A stored View holds its orders'
 * ids, which count both sides' mail, so a general's stamp is of only the data that he is mailed. */
static char *
stamp_of(const Visit *visit, const View *view)
{
    json_auto_t *json = visit_is_umpire(visit)
                            ? view_to_json(view)
                            : state_to_json(view, phase_names[PHASE_OPEN], FALSE);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static gboolean
send_map(Visit *visit, const View *view)
{
    if (view == NULL)
        return FALSE;
    const Grid *grid = view->board->grid;
    ChartGeometry chart = chart_geometry(view, &poster);
    g_autofree char *stamp = stamp_of(visit, view);
    return visit_send_json(
        visit,
        json_pack("{s:s, s:i, s:i, s:[f, f], s:[f, f], s:i, s:i, s:b, s:o}", "stamp", stamp,
                  "width", chart.width, "height", chart.height, "origin", chart.origin.x,
                  chart.origin.y, "scale", chart.scale.x, chart.scale.y, "columns", grid->columns,
                  "rows", grid->rows, "odd_low", grid->odd_low, "pieces", list_pieces(view)));
}

static gboolean
send_picture(Visit *visit, const View *view, GError **error)
{
    if (view == NULL)
        return FALSE;
    g_autofree char *stamp = stamp_of(visit, view);
    if (!g_str_equal(stamp, visit_field(visit, "stamp")))
        return visit_refuse(visit, HTTP_CONFLICT, "That map has changed.", error);
    visit_header(visit, "Cache-Control", "private, max-age=86400");
    visit_header(visit, "Vary", "Cookie");
    return visit_send(visit, "image/png", chart_paint(view, &poster));
}

/* Takes the report, as campaign/preview.h gives it. */
static gboolean
send_report(Visit *visit, json_t *report)
{
    json_auto_t *taken = report;
    if (taken == NULL)
        return FALSE;
    GString *html = g_string_new(json_string_value(json_object_get(taken, "html")));
    size_t i = 0;
    json_t *map = NULL;
    json_array_foreach (json_object_get(taken, "maps"), i, map) {
        g_autofree char *link =
            g_strconcat("src=\"cid:", json_string_value(json_object_get(map, "cid")), NULL);
        g_autofree char *data = g_strconcat("src=\"data:image/png;base64,",
                                            json_string_value(json_object_get(map, "png")), NULL);
        g_string_replace(html, link, data, 1);
    }
    visit_header(visit, "Content-Security-Policy", REPORT_POLICY);
    return visit_send(visit, "text/html; charset=utf-8", g_string_free_to_bytes(html));
}

static gboolean
read_turn(const Visit *visit, int *turn, GError **error)
{
    int last = visit_last_turn(visit);
    return last >= 0 ? visit_number(visit, "turn", last, turn, error)
                     : refuse(error, "There is nothing for you to see yet.");
}

static const View *
own_view(const Visit *visit, GError **error)
{
    int turn = 0;
    return read_turn(visit, &turn, error) ? seat_view(visit->campaign, visit->seat, turn, error)
                                          : NULL;
}

/* With no "side", the truth. */
static const View *
any_view(const Visit *visit, GError **error)
{
    const char *name = visit_field(visit, "side");
    const char *side = NULL;
    int turn = 0;
    if (!read_turn(visit, &turn, error) ||
        (*name != '\0' && (side = campaign_side(visit->campaign, name, error)) == NULL))
        return NULL;
    return campaign_view(visit->campaign, turn, side, error);
}

gboolean
papers_own_map(Visit *visit, GError **error)
{
    return send_map(visit, own_view(visit, error));
}

gboolean
papers_any_map(Visit *visit, GError **error)
{
    return send_map(visit, any_view(visit, error));
}

gboolean
papers_own_picture(Visit *visit, GError **error)
{
    return send_picture(visit, own_view(visit, error), error);
}

gboolean
papers_any_picture(Visit *visit, GError **error)
{
    return send_picture(visit, any_view(visit, error), error);
}

gboolean
papers_own_report(Visit *visit, GError **error)
{
    int turn = 0;
    return read_turn(visit, &turn, error) &&
           send_report(visit, preview_sent_report(visit->campaign, visit->seat, turn, error));
}

/* With no "turn", the one that is to come. */
gboolean
papers_any_report(Visit *visit, GError **error)
{
    Campaign *campaign = visit->campaign;
    const char *general = visit_field(visit, "general");
    if (*visit_field(visit, "turn") == '\0')
        return send_report(visit, preview_report(campaign, general, error));
    const Seat *seat = seat_find_general(campaign, general, error);
    int turn = 0;
    return seat != NULL &&
           visit_number(visit, "turn", campaign_published(campaign), &turn, error) &&
           send_report(visit, preview_sent_report(campaign, seat, turn, error));
}
