/* map.c - `umpire map`: paints any turn, as any side or the umpire knew it. `umpire scenario map`
 * paints a scenario. */
#include <string.h>

#include "commands/position.h"
#include "common/error.h"
#include "offline/scenario_tools.h"
#include "orders/names/places.h"
#include "report/map/chart.h"

static gboolean
choose_format(Call *call, ChartFormat *format, GError **error)
{
    const char *path = call_text(call, "file");
    static const char *const endings[] = {
        [CHART_PNG] = ".png", [CHART_SVG] = ".svg", [CHART_PDF] = ".pdf"};
    const char *ending = strrchr(path, '.');
    for (gsize i = 0; ending != NULL && i < G_N_ELEMENTS(endings); i++) {
        if (g_ascii_strcasecmp(ending, endings[i]) == 0) {
            *format = (ChartFormat)i;
            return TRUE;
        }
    }
    call_misused(call, error, "%s: the file's name must end in .png, .svg or .pdf.", path);
    return FALSE;
}

/* Reads a place as an order would, and leaves a note if it corrected the spelling. */
static Hex
read_place(Call *call, const Board *board, const char *text, GError **error)
{
    g_autoptr(Tokens) tokens = tokens_new(text);
    g_autoptr(Places) places = places_new(board);
    g_autoptr(GString) notes = g_string_new(NULL);
    PlaceMatch match = {0};
    if (tokens->first != tokens->end) {
        match = places_read(places, tokens->first, tokens->end, tokens->end, notes, error);
        if (match.hex == HEX_NONE)
            return HEX_NONE;
    }
    if (match.end != tokens->end) {
        refuse(error, "\"%s\" is not one place or hex.", text);
        return HEX_NONE;
    }
    if (notes->len > 0)
        call->note = g_strdup(g_strstrip(notes->str));
    return match.hex;
}

static json_t *
paint(Call *call, const View *view, ChartRequest request, GError **error)
{
    const char *around = call_text(call, "around");
    if (around != NULL &&
        (request.around = read_place(call, view->board, around, error)) == HEX_NONE)
        return NULL;
    call->file = chart_paint(view, &request);
    return json_pack("{s:s}", "file", call_text(call, "file"));
}

static json_t *
run_map(Call *call, GError **error)
{
    ChartRequest request = {.poster = call_has(call, "poster")};
    if (call_has(call, "around") && request.poster)
        return call_misused(call, error, "Give --around or --poster, not both.");
    const View *view = choose_format(call, &request.format, error) ? call_view(call, error) : NULL;
    return view != NULL ? paint(call, view, request, error) : NULL;
}

const Command command_map = {
    .name = "map",
    .arguments = {{"file", "FILE", .type = TYPE_OUTPUT, .required = TRUE}},
    .summary = "Paint the map as PNG, SVG or PDF",
    .details = "FILE's ending chooses the format. With no options you get the whole theatre after\n"
               "the last published turn, with every side's forces on it.",
    .options = {{"side", "SIDE", "show only what that side knows"},
                {"turn", "N", "after that turn; 0 is the opening position", TYPE_NUMBER},
                {"draft", NULL, "after the turn under review"},
                {"around", "PLACE", "a close view round a place or hex"},
                {"poster", NULL, "the theatre large enough to number every hex"}},
    .scope = SCOPE_CAMPAIGN,
    .needs = NEEDS_CAMPAIGN,
    .json = TRUE,
    .page = "Wrote {{file}}.\n",
    .run = run_map,
    .mail.details =
        "The picture comes attached. For another format, write \"map map.pdf\" or \"map map.svg\".",
};

static json_t *
run_scenario_map(Call *call, GError **error)
{
    ChartRequest request = {.poster = !call_has(call, "around")};
    g_autoptr(View) view = choose_format(call, &request.format, error)
                               ? scenario_tools_view(call_text(call, "scenario"), error)
                               : NULL;
    return view != NULL ? paint(call, view, request, error) : NULL;
}

const Command command_scenario_map = {
    .name = "scenario map",
    .arguments = {{"scenario", "SCENARIO", .type = TYPE_FILE, .required = TRUE},
                  {"file", "FILE", .type = TYPE_OUTPUT, .required = TRUE}},
    .summary = "Paint a scenario's opening position",
    .details =
        "FILE's ending chooses PNG, SVG or PDF. Every hex is numbered, and every side's forces\n"
        "are shown, so keep it from the generals.",
    .options = {{"around", "PLACE", "a close view round a place or hex"}},
    .scope = SCOPE_FILES,
    .json = TRUE,
    .page = "Wrote {{file}}.\n",
    .run = run_scenario_map,
};
