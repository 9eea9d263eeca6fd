#include "orders/layout/directives.h"

#include "orders/exact/clause.h"
#include "orders/general/arguments.h"

#define OPENING_WORDS                                                                              \
    POLITE_WORDS "|and|also|then|now|actually|that all|thats all|that is all|that it"
#define CANCEL_WORDS "cancel|countermand|rescind|revoke|delete|scrap|belay"
#define ORDER_WORDS "order|orders|standing order|standing orders"
#define OWNING_WORDS "the|my|all|of|previous|last|earlier|current|its"

const char *const directive_kind_names[] = {
    "check",        "turn",         "orders",        "cancel_all", "cancel_unit", "cancel_number",
    "cancel_order", "ready",        "not_ready",     "resend",     "help",        "advice",
    "map",          "confirm",      "message",       "status",     "carry_on",    "yes",
    "no",           "full_reports", "short_reports", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(directive_kind_names) == DIRECTIVE_KINDS + 1);

/* A directive whose opening words have been matched; the span holds the rest. */
typedef struct {
    Parser *parser;
    DirectiveKind kind;
    const Token *at;
    const Token *end;
    const char *text;
    const GPtrArray *subjects;
    GPtrArray *lines;
} Request;

static gboolean
read_nothing(const Request *request)
{
    if (span_skip(request->at, request->end, "now|again|for this turn") != request->end)
        return FALSE;
    parsed_add_directive(request->lines, request->kind, request->text);
    return TRUE;
}

static gboolean
read_resend(const Request *request)
{
    const Token *at = span_skip(request->at, request->end,
                                "me|the|my|last|latest|report|briefing|mail|for|of|turn|again");
    gboolean numbered = at < request->end && token_is_count(at);
    if (span_skip(at + numbered, request->end, "report|again") != request->end)
        return FALSE;
    parsed_add_directive(request->lines, request->kind, request->text)->directive.number =
        numbered ? at->number : 0;
    return TRUE;
}

/* "until 1630", "until turn 8", "for 4 turns", "until needed". */
static gboolean
read_carry_on(const Request *request)
{
    const Token *end = request->end;
    const Token *at = span_skip(request->at, end, "until|till|to|up to|for|the next|another");
    Directive directive = {.kind = request->kind};
    guint time = time_match(at, end, &directive.number);
    if (end - at == 2 && token_is(at, "turn") && token_is_count(at + 1))
        directive = (Directive){request->kind, UNTIL_TURN, .number = at[1].number};
    else if (at < end && token_is_count(at) && at + 1 < end &&
             span_skip(at + 1, end, "more|turn|turns") == end)
        directive = (Directive){request->kind, UNTIL_PLAYED, .number = at->number};
    else if (time > 0 && at + time == end)
        directive.until = UNTIL_TIME;
    else if (at == end || span_skip(at, end,
                                    "needed|i am needed|i m needed|im needed|you need me|"
                                    "something happens|further notice") != end)
        return FALSE;
    parsed_add_directive(request->lines, request->kind, request->text)->directive = directive;
    return TRUE;
}

static gboolean
read_map(const Request *request)
{
    Parser *parser = request->parser;
    const Token *end = request->end;
    const Token *at = span_skip(request->at, end, "around|round|of|near|at|about|for|the area");
    if (request->at == end ||
        (at != end && span_skip(at, end, "the|whole|theatre|theater") == end)) {
        parsed_add(request->lines, LINE_DIRECTIVE, request->text, "")->directive =
            (Directive){.kind = request->kind, .hex = HEX_NONE};
        return TRUE;
    }
    if (at == end) {
        parsed_add_refusal(request->lines, request->text,
                           "Say which part of the map you want: \"map around PLACE\".");
        return TRUE;
    }
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    NameMatch unit = parser_match_unit(parser, at, end);
    PlaceMatch place = places_read(parser->places, at, end, end, notes, &error);
    if (unit.length == end - at && unit.found->len == 1 && place.hex == HEX_NONE) {
        g_autoptr(GPtrArray) units = board_units_under(unit.found->pdata[0]);
        place.hex = units->len > 0 ? ((const Entity *)units->pdata[0])->hex : HEX_NONE;
    }
    if (place.end != end || (place.hex == HEX_NONE && at == request->at))
        return FALSE;
    if (place.hex == HEX_NONE) {
        parsed_add(request->lines, LINE_REFUSED, request->text, error->message);
        return TRUE;
    }
    Line *line = parsed_add(request->lines, LINE_DIRECTIVE, request->text, notes->str);
    line->directive = (Directive){.kind = request->kind, .hex = place.hex};
    return TRUE;
}

static gboolean
cancel_numbers(const Request *request, const Token *first)
{
    static const char between[] = "and|no|nos|number|numbers|" ORDER_WORDS;
    const Token *end = request->end;
    first = span_skip(first, end, between);
    for (const Token *at = first; at < end; at = span_skip(at + 1, end, between)) {
        /* "2-5" could be a range, or two numbers. */
        if (at->numeral != NUMERAL_DIGITS ||
            (at > first && (at->marks & (MARK_HYPHEN | MARK_DASH))))
            return FALSE;
    }
    for (const Token *at = first; at < end; at = span_skip(at + 1, end, between))
        parsed_add_directive(request->lines, DIRECTIVE_CANCEL_NUMBER, request->text)
            ->directive.number = at->number;
    return first < end;
}

/* Cancels the clause's order for each subject, or with no clause all their orders. */
static void
cancel_subjects(const Request *request, const GPtrArray *subjects, const Clause *clause)
{
    EACH (const Entity, subject, subjects) {
        g_autoptr(GError) error = NULL;
        if (!parser_may_order(request->parser, subject, &error))
            parsed_add(request->lines, LINE_REFUSED, request->text, error->message);
        else if (clause != NULL)
            parsed_add_directive(request->lines, DIRECTIVE_CANCEL_ORDER, request->text)->order =
                clause_order(request->parser, clause, subject);
        else
            parsed_add_directive(request->lines, DIRECTIVE_CANCEL_UNIT, request->text)
                ->directive.unit = g_strdup(subject->id);
    }
}

static gboolean
read_cancel(const Request *request)
{
    Parser *parser = request->parser;
    const Token *end = request->end;
    const Token *at = span_skip(request->at, end, OWNING_WORDS "|everything|" ORDER_WORDS);
    gboolean headed = request->subjects != NULL && request->subjects->len > 0;
    if (at == end && headed) {
        cancel_subjects(request, request->subjects, NULL);
        return TRUE;
    }
    if (at == end && span_find(request->at, end, "all|everything|my orders") != NULL) {
        parsed_add_directive(request->lines, DIRECTIVE_CANCEL_ALL, request->text);
        return TRUE;
    }
    if (cancel_numbers(request, at))
        return TRUE;
    at = span_skip(at, end, "for|to|of|the");
    if (token_is(at, "that|this|it|these|those") && at < end)
        return FALSE;

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    if (at < end && (at->numeral != NUMERAL_NONE || subjects_match(parser, at, end) > 0)) {
        const Token *after = subjects_read(parser, (Stretch){at, end, end, NULL}, subjects, &error);
        if (error == NULL && span_skip(after, end, ORDER_WORDS) == end) {
            cancel_subjects(request, subjects, NULL);
            return TRUE;
        }
    }
    g_autoptr(Clause) clause =
        clause_read(parser, at, end, (ClauseContext){request->subjects, .partial = TRUE});
    const GError *fault = clause != NULL ? clause->fault : error;
    if (!clause_is_sound(clause))
        parsed_add_refusal(request->lines, request->text,
                           "%s%sNothing was cancelled. Write \"cancel\" and a unit's name, an "
                           "order's number from your list, or \"all\".",
                           fault != NULL ? fault->message : "", fault != NULL ? " " : "");
    else if (clause->subjects->len > 0)
        cancel_subjects(request, clause->subjects, clause);
    else
        parsed_add_directive(request->lines, DIRECTIVE_CANCEL_ORDER, request->text)->order =
            clause_order(parser, clause, NULL);
    return TRUE;
}

static const struct {
    const char *words;
    gboolean (*read)(const Request *request); /* FALSE if the rest shows that it is no directive */
    DirectiveKind kind;
    gboolean harmless; /* changes nothing, so it may end in a question mark */
} directives[] = {
    {"orders|my orders|list orders|list my orders|show orders|show my orders|show me my orders|"
     "standing orders|what are my orders",
     read_nothing, DIRECTIVE_ORDERS, TRUE},
    {"status|who is missing|who is ready", read_nothing, DIRECTIVE_STATUS, TRUE},
    {CANCEL_WORDS, read_cancel, DIRECTIVE_CANCEL_ALL, FALSE},
    {"ready|i am ready|i m ready|im ready|we are ready|we re ready|orders complete|done",
     read_nothing, DIRECTIVE_READY, FALSE},
    {"not ready|not ready yet|unready|i am not ready|i m not ready|im not ready|i am not ready "
     "yet|i m not ready yet|we are not ready|cancel ready",
     read_nothing, DIRECTIVE_NOT_READY, FALSE},
    {"carry on|play on|run on|run", read_carry_on, DIRECTIVE_CARRY_ON, FALSE},
    {"stop carrying on|cancel carry on", read_nothing, DIRECTIVE_NOT_READY, FALSE},
    {"resend|re send", read_resend, DIRECTIVE_RESEND, TRUE},
    {"full reports|long reports|send full reports|send me full reports", read_nothing,
     DIRECTIVE_FULL_REPORTS, FALSE},
    {"short reports|brief reports|send short reports|send me short reports", read_nothing,
     DIRECTIVE_SHORT_REPORTS, FALSE},
    {"help|help me|commands", read_nothing, DIRECTIVE_HELP, TRUE},
    {"advice|advise|advise me|any advice|staff advice", read_nothing, DIRECTIVE_ADVICE, TRUE},
    {"map|send map|send a map|send me a map|send me the map|show map|show me the map", read_map,
     DIRECTIVE_MAP, TRUE},
    {"confirm|confirmed|i confirm|yes confirm", read_nothing, DIRECTIVE_CONFIRM, FALSE},
};

gboolean
directive_only_asks(DirectiveKind kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (directives[i].kind == kind)
            return directives[i].harmless;
    }
    return FALSE;
}

/* "VII Corps: cancel", as on the order form. */
static gboolean
read_form_cancel(Request request)
{
    const Token *word = span_find(request.at, request.end, CANCEL_WORDS);
    if (word == NULL || word == request.at || (request.end->marks & MARK_QUESTION))
        return FALSE;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    if (subjects_read(request.parser, (Stretch){request.at, word, word, NULL}, subjects, &error) !=
            word ||
        error != NULL)
        return FALSE;
    request.subjects = subjects;
    request.at = word + 1;
    return read_cancel(&request);
}

gboolean
directive_read(Parser *parser, const Token *at, const Token *end, const char *text,
               const GPtrArray *subjects, GPtrArray *lines)
{
    gboolean asked = (end->marks & MARK_QUESTION) != 0;
    at = span_skip(at, end, OPENING_WORDS);
    for (const Token *last = at; last < end; last++) {
        if (span_skip(last, end, POLITE_WORDS) == end)
            end = last;
    }
    Request request = {parser, DIRECTIVE_CANCEL_UNIT, at, end, text, subjects, lines};
    gsize chosen = 0;
    guint longest = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(directives); i++) {
        guint length = span_match(at, end, directives[i].words);
        if (length > longest) {
            longest = length;
            chosen = i;
        }
    }
    if (longest == 0)
        return !asked && read_form_cancel(request);
    request.kind = directives[chosen].kind;
    request.at += longest;
    return (!asked || directives[chosen].harmless) && directives[chosen].read(&request);
}

const Token *
directive_skip_check(const Token *at, const Token *end)
{
    const Token *word = span_skip(at, end, POLITE_WORDS "|just");
    if (word == end || !token_is(word, "check|odds"))
        return at;
    if (token_is(word, "odds") && word + 1 < end && token_is(word + 1, "for|of|on"))
        word++;
    const Token *rest = span_skip(word + 1, end,
                                  "only|this|these|my|the following|orders|order|them|for me|"
                                  "the above|" POLITE_WORDS);
    return rest == end || (rest->marks & MARK_COLON) ? rest : word + 1;
}

const Token *
directive_skip_turn(const Token *at, const Token *end, int *turn)
{
    const Token *word = span_skip(at, end, "and|then|my|orders|for|on|in");
    const Token *number = word + 1;
    if (end - word < 2 || !token_is(word, "turn|t") || !token_is_count(number))
        return at;
    const Token *rest = span_skip(number + 1, end, "orders");
    if (rest == end ? (end->marks & MARK_QUESTION) : !(rest->marks & (MARK_COLON | MARK_DASH)))
        return at;
    *turn = number->number;
    return rest;
}

gboolean
parse_cancels(const View *view, const Line *line, const Order *standing)
{
    const Order *wanted = line->order;
    const char *id = wanted != NULL ? wanted->subject : line->directive.unit;
    const Entity *named = board_find(view->board, id);
    const Entity *subject = board_find(view->board, standing->subject);
    gboolean covered = named != NULL && subject != NULL && entity_is_under(subject, named);
    if (wanted == NULL)
        return covered;
    if (wanted->verb != standing->verb || (id != NULL && !covered))
        return FALSE;
    for (const Param *param = wanted->verb->params; param->name != NULL; param++) {
        json_t *value = json_object_get(wanted->args, param->name);
        gboolean given = value != NULL && !json_is_false(value) &&
                         !(json_is_array(value) && json_array_size(value) == 0);
        if (given && !json_equal(value, json_object_get(standing->args, param->name)))
            return FALSE;
    }
    return TRUE;
}
