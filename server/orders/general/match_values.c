/* The values of a verb's parameters; see orders/general/matching.h. */
#include "common/error.h"
#include "orders/general/matching.h"

/* The first cue of another parameter after `at`, or the end. */
static const Token *
end_of_name(const VerbMatch *match, const Param *name, const Token *at)
{
    const Token *end = match_limit(match, at);
    const Param *other = NULL;
    for (at++; at < end; at++) {
        if ((match_cue_length(match, at, FALSE, &other) > 0 && other != name) ||
            ((at->marks & MARKS_BREAK) && match_phrase(match, "join", at) > 0))
            return at;
    }
    return end;
}

/* The first cue with a number after it, as in "1025 fort 10"; or the end. */
static const Token *
end_of_place(const VerbMatch *match, const Token *at)
{
    const Token *end = match_limit(match, at);
    const Param *number = verb_first_param(match->clause->verb, PARAM_NUMBER);
    for (at++; number != NULL && at < end; at++) {
        const Token *value = at + match_cue_of(match, number, at);
        if (value > at && value < end && token_is_count(value))
            return at;
    }
    return end;
}

gboolean
match_may_be_time(const VerbMatch *match, const Param *param, const Token *at, const Token *after)
{
    int time = 0;
    if ((param->type != PARAM_PLACE && param->type != PARAM_PLACES) || at == match->first ||
        match_phrase(match, "word.before_time", at - 1) == 0 ||
        time_match(at, match->end, &time) == 0 || (param->type == PARAM_PLACE && after > at + 1) ||
        (at - match->first > 1 &&
         (token_is(at - 2, "enemy") ||
          (match->colour_end == at && match_phrase(match, "word.target", at - 2) > 0))) ||
        (match->guess.at != NULL && at == match->guess.at + match->guess.phrase &&
         !token_is(at - 1, "at")))
        return FALSE;
    g_autofree char *own = g_strdup_printf(" %s {%s}", at[-1].word, param->name);
    return strstr(match->clause->verb->form, own) == NULL &&
           !(match->parser->by_day && match_is_open(match, match->goal) == (match->goal != NULL) &&
             match->standpoint.stands);
}

/* Keeps what a goal says besides its hex: the way there, or the other end of a line. */
static void
keep_goal(VerbMatch *match, Where where)
{
    Clause *clause = match->clause;
    clause->where = where;
    /* "Face west" gives a direction, where the game has a verb that takes one. */
    clause->guesses +=
        where.kind == WHERE_FRIEND || (where.steps > 0 && verb_has_word(clause->verb, "face"));

    clause->guesses += where.kind == WHERE_ROUTE && match->standpoint.attacks;
    if (verb_has_word(clause->verb, "hold the line") && where.count > 1) {
        clause->where.kind = WHERE_LINE;
        match->tried |= match_bit(match, verb_param(clause->verb, "to"));
    }
}

const Token *
match_take_value(VerbMatch *match, const Param *param, const Token *at, gboolean insist)
{
    Clause *clause = match->clause;
    json_auto_t *value = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) notes = g_string_new(NULL);
    Stretch words = match_stretch(match, at);
    if (param->is_name)
        words.end = end_of_name(match, param, at);
    else if (param->type == PARAM_PLACE)
        words.end = end_of_place(match, at);
    words.stop = MIN(words.stop, words.end);
    Where where = {0};
    const Token *after = NULL;
    if (param->type == PARAM_PLACE) {
        Standpoint standpoint = match->standpoint;
        standpoint.reaches = at > match->first && match_phrase(match, "where.reaches", at - 1) > 0;
        where = where_read(&standpoint, at, words.stop, words.end, notes, &error);
        value = where.kind != WHERE_NONE ? match_hex_value(match, where.hex) : NULL;
        after = where.end;
    } else if (param->type == PARAM_PLACES) {
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Where));
        after =
            argument_read_places(match->parser, &match->standpoint, words, places, notes, &error);
        value = json_array();
        for (guint i = 0; i < places->len; i++)
            json_array_append_new(value,
                                  match_hex_value(match, g_array_index(places, Where, i).hex));
        if (error == NULL && g_str_equal(param->name, "via"))
            g_array_append_vals(match->route, places->data, places->len);
    } else {
        after = argument_read(match->parser, param, words, &value, &error);
    }
    if (where.kind == WHERE_FRIEND && match->standpoint.attacks)
        refuse(&error, "%s is on your own side. Name a place or an enemy.", where.entity->name);
    /* To hold towards the west is not to march there. */
    const Token *bearing = words_skip(match->parser->words, "where.towards", at, words.end);
    if (error == NULL && where.kind != WHERE_NONE && match->standpoint.stands &&
        bearing + match_phrase(match, "compass", bearing) == after && bearing < after)
        refuse(&error, "A direction is no place to hold. Name a place, or leave it out.");
    if (error != NULL && !insist)
        return NULL;
    if (match_may_be_time(match, param, at, after)) {
        g_autofree char *typed = span_text(at - 1, at + 1);
        g_clear_error(&error);
        refuse(&error,
               "\"%s\" could be a time or a hex. If you mean the hex, write \"hex\" before the "
               "number.",
               typed);
    }
    if (error == NULL)
        json_object_set(clause->args, param->name, value);
    /* One joins a formation for good, but a unit only on the ground. */
    if (error == NULL && param->type == PARAM_UNIT &&
        g_strcmp0(clause->verb->slot, SLOT_MOVE) != 0 && match_verb_is(match, "verb.reinforce"))
        clause->guesses +=
            board_find(match->parser->view->board, json_string_value(value))->kind == ENTITY_UNIT &&
            verb_param(clause->verb, "with") == NULL;
    if (error == NULL && param == match->goal)
        keep_goal(match, where);
    g_string_append(clause->notes, notes->str);
    match_record(match, g_steal_pointer(&error), after - at);
    match->tried |= match_bit(match, param);
    match->counted = match->counted || param->type == PARAM_NUMBER;
    clause->has_text = clause->has_text || (param->type == PARAM_TEXT && after == match->end);
    return span_skip(after, words.end, param->trailers);
}

gboolean
match_value_starts(VerbMatch *match, const Param *param, const Token *at)
{
    return argument_starts(match->parser, &match->standpoint, param, at, match_limit(match, at));
}

const Token *
match_take_cued(VerbMatch *match, const Token *at, gboolean insist)
{
    const Param *chosen = NULL;
    const Token *end = match_limit(match, at);
    guint length = match_cue_length(match, at, FALSE, &chosen);
    const Token *value = at + length;
    if (length == 0 || value == end || (chosen->type == PARAM_TEXT && end != match->end))
        return NULL;
    if (chosen->type != PARAM_TEXT && !match_value_starts(match, chosen, value)) {
        const Token *bare = words_skip(match->parser->words, "word.before_name", value, end);
        value = bare < end ? bare : value;
    }
    /* "By rail" is no slip for a place, if he gives his names capitals. */
    if (chosen->type == PARAM_PLACES && g_ascii_islower(*value->start) && at > match->first &&
        g_ascii_isupper(*at[-1].start) && !token_is(at, "via"))
        insist = FALSE;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        if (match_is_open(match, param) && match_cue_of(match, param, at) == length &&
            match_value_starts(match, param, value)) {
            chosen = param;
            insist = TRUE;
            break;
        }
    }
    /* In "march to Vire and withdraw", the place is the march's. */
    gboolean on_the_way =
        match_verb_is(match, match->guess.form == FORM_ING ? "word.on_the_way" : "word.pushes");
    if (match->guess.at != NULL && match_before_verb(match, at) && chosen->type == PARAM_PLACE &&
        !on_the_way &&
        (match->in_motion || (match->named && !match->clause->verb->implied) ||
         (match->may_borrow && !match->named)))
        return NULL;
    const Token *after = match_take_value(match, chosen, value, insist);
    match->cued = match->cued || after != NULL;
    return after;
}

/* TRUE if the parameter's value may stand at `at` with no cue. */
static gboolean
needs_no_cue(VerbMatch *match, const Param *param, const Token *at)
{
    const Token *end = match_limit(match, at);
    if (match->guess.at == NULL) {
        gboolean headed =
            at == match->first
                ? match->context.subjects == match->context.heading && match->may_borrow
                : match->named && (at->marks & (MARK_COLON | MARK_DASH));
        const Token *after = at + where_match(&match->standpoint, at, end);
        return param == match->goal && subjects_match(match->parser, at, end) < after - at &&
               (headed || words_find(match->parser->words, "cue.to", at + 1, after) != NULL ||
                (words_find(match->parser->words, "per_hex", at, after) != NULL && after == end));
    }
    if (at < match->guess.at)
        return match->guess.form == FORM_PARTICIPLE && !match->guess.subject_after && param->direct;
    /* "Two hexes north" is a place, and not a number of hexes and then another. */
    if (param->type == PARAM_NUMBER && match_is_open(match, match->goal) &&
        where_match(&match->standpoint, at, end) > 0 &&
        words_find(match->parser->words, "cue.to", at, end) == NULL)
        return FALSE;
    /* A dash stands for the cue in "Vire - Mortain". */
    if (param->direct ||
        (param->required && param->type == PARAM_PLACE && (at->marks & (MARK_DASH | MARK_HYPHEN))))
        return TRUE;
    if (param->type == PARAM_CHOICE)
        return span_match(at + span_match(at, end, param->choices), end, param->trailers) > 0;
    /* In "withdraw 5 hexes to Vire" the number is the verb's. */
    const Param *number = verb_first_param(match->clause->verb, PARAM_NUMBER);
    const Token *cue = number != NULL && number->direct && token_is_count(at) ? at + 1 : NULL;
    if (cue != NULL && (cue = span_skip(cue, end, number->trailers)) < end &&
        match_cue_of(match, param, cue) > 0 &&
        places_match(match->parser->places, cue + match_cue_of(match, param, cue), end) > 0)
        return FALSE;
    /* A place may bring its own preposition: "withdraw behind the Orne". */
    return param == match->goal && (!match->standpoint.stands || param->required) &&
           places_match(match->parser->places, at, end) == 0 &&
           subjects_match(match->parser, at, end) < where_match(&match->standpoint, at, end);
}

const Token *
match_take_direct(VerbMatch *match, const Token *at, gboolean guess)
{
    if (at > match->first && token_is(at - 1, "and"))
        return NULL;
    for (const Param *param = match->clause->verb->params; param->name != NULL; param++) {
        if (param->type == PARAM_FLAG || !match_is_open(match, param) ||
            !needs_no_cue(match, param, at))
            continue;
        gboolean insist =
            !guess || (param->required && span_find(at, match->end, param->cues) == NULL);
        const Token *after = NULL;
        if (guess ? !match_before_verb(match, at) : match_value_starts(match, param, at))
            after = match_take_value(match, param, at, insist);
        match->cued = match->cued || after != NULL;
        if (after != NULL)
            return after;
    }
    return NULL;
}

gboolean
match_awaits_text(const VerbMatch *match)
{
    const Param *param = match->clause->verb->params;
    while (param->name != NULL && (!param->direct || !match_is_open(match, param)))
        param++;
    return param->name != NULL && param->type == PARAM_TEXT;
}
