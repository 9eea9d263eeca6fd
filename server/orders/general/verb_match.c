#include "orders/general/verb_match.h"

#include "common/error.h"
#include "engine/model/task_verbs.h"
#include "orders/general/comment.h"
#include "orders/general/matching.h"

/* Reads one part of the order, and returns the token after it. */
static const Token *
take_part(VerbMatch *match, const Token *at)
{
    const Token *end = match_limit(match, at);
    gboolean wanted = match->clause->verb->subject == SUBJECT_FORCE && !match->named;
    gboolean passive = match->guess.form == FORM_PARTICIPLE && !match->guess.subject_after;
    gboolean subject_here =
        wanted && !passive &&
        (match_before_verb(match, at) || (match->guess.subject_after && match->tried == 0));
    guint keyword = match_keyword_length(match, at);
    const Token *after = wanted ? match_take_who(match, at, subject_here, keyword) : NULL;
    gboolean tolerant = match->context.tolerant != NULL && at->start < match->context.tolerant;
    if (after == NULL && tolerant)
        after = match_take_again(match, at);
    if (after == NULL && tolerant)
        after = match_take_approach(match, at);
    after = after != NULL ? after : match_skip_bearings(match, at);
    if (after == NULL && match->named && !match->sent && match_verb_is(match, "word.sends") &&
        match->clause->verb->implied)
        after = match_take_parts(match, at);
    if (after != NULL)
        return after;

    const Param *flag = NULL;
    const Param *other = NULL;
    guint flag_length = match_cue_length(match, at, TRUE, &flag);
    guint plain = MAX(flag_length, match_filler_length(match, at));
    guint cue = match_cue_length(match, at, FALSE, &other);
    if (!match_awaits_text(match) && (cue == 0 || !match_value_starts(match, other, at + cue)))
        after = match_take_manner(match, at, MAX(plain, cue));
    if (after == NULL && cue > 0 && cue >= plain &&
        (other->type != PARAM_PLACE || odds_match(at + cue, end, &(int){0}) == 0 ||
         verb_first_param(match->clause->verb, PARAM_ODDS) != NULL))
        after = match_take_cued(
            match, at, !tolerant && (plain == 0 || (match->guess.at == NULL && flag_length == 0)));
    /* "There" says nothing where the force will be there anyway. */
    gboolean needed = match->context.last != match->context.from ||
                      (match->goal != NULL && match->goal->required);
    if (after == NULL &&
        (plain == 0 ||
         where_match(&match->standpoint, at, end) + (needed && token_is(at, "there")) > plain))
        after = match_take_direct(match, at, FALSE);
    if (after == NULL && flag_length == 0 && match_awaits_text(match))
        after = match_take_direct(match, at, TRUE);
    after = after != NULL || flag_length > 0 ? after : match_take_parts(match, at);
    after = after != NULL || flag_length > 0 ? after : match_take_extra(match, at);
    const Token *idle = after == NULL && flag_length == 0 ? match_take_idle_words(match, at) : NULL;
    if (after != NULL || (idle != NULL && idle > at + plain))
        return after != NULL ? after : idle;
    if (plain > 0) {
        match->clause->follows = match->clause->follows || match_phrase(match, "join.then", at) > 0;
        if (flag_length == plain)
            json_object_set_new(match->clause->args, flag->name, json_true());
        return at + plain;
    }
    if (tolerant) {
        after = match_take_colour(match, at);
        return after != NULL ? after : match_take_strays(match, at);
    }
    if (subject_here && keyword == 0 &&
        (match_looks_like_unit(match_stretch(match, at)) ||
         (match_before_verb(match, at) &&
          words_skip(match->parser->words, "word.opener", match_stretch(match, at).stop, end) ==
              end &&
          g_unichar_isupper(g_utf8_get_char(at->start)) >= (at > match->first))))
        return match_take_subjects(match, at);
    after = keyword == 0 ? match_take_direct(match, at, TRUE) : NULL;
    return after != NULL ? after : match_take_strays(match, at);
}

/* Supplies a required parameter from what went before. FALSE if nothing did. */
static gboolean
supply(VerbMatch *match, const Param *param)
{
    Clause *clause = match->clause;
    const Verb *verb = clause->verb;
    GArray *route = match->route;
    json_t *value = NULL;
    if (match->guess.at == NULL || match->context.partial)
        return FALSE;
    if (param->type == PARAM_UNIT && match_friend_meant(match) != NULL &&
        g_strcmp0(verb->slot, SLOT_MOVE) == 0) {
        value = json_string(match_friend_meant(match)->id);
    } else if (param == match->goal && verb->implied && route->len > 0) {
        clause->where = g_array_index(route, Where, route->len - 1);
        value = match_hex_value(match, clause->where.hex);
        g_array_set_size(route, route->len - 1);
    } else if (param == match->goal &&
               (match->standpoint.attacks ||
                (verb->implied && match->context.conditional &&
                 token_is(match->guess.at + match->guess.phrase - 1, "in")) ||
                verb->role == VERB_TASK || verb_has_word(verb, "bombard") ||
                match_verb_is(match, "word.pushes")) &&
               match->context.target != HEX_NONE && !(match->sent && clause->own)) {
        value = match_hex_value(match, match->context.target);
    } else if (param == match->goal && match->context.conditional &&
               verb_has_word(verb, "attack") && json_object_size(clause->args) == 0 &&
               !match->sent) {
        clause->verb = &task_verbs[TASK_PURSUE];
    } else {
        return FALSE;
    }
    if (value != NULL)
        json_object_set_new(clause->args, param->name, value);
    clause->guesses++;
    return TRUE;
}

/* Settles the points on the way, now that it is known where it leads. */
static void
settle_route(VerbMatch *match)
{
    Clause *clause = match->clause;
    json_t *points = clause->way;
    if (clause->where.kind == WHERE_ROUTE)
        g_array_append_val(match->route, clause->where);
    if (match->route->len > 0 && verb_param(clause->verb, "via") != NULL)
        json_object_set_new(clause->args, "via", points = json_array());
    else if (match->route->len == 0)
        json_object_del(clause->args, "via");
    for (guint i = 0; i < match->route->len; i++) {
        Hex hexes[WHERE_MAX_HEXES];
        guint count = where_waypoints(&match->standpoint, &g_array_index(match->route, Where, i),
                                      clause->where.hex, hexes);
        for (guint j = 0; j < count; j++)
            json_array_append_new(points, match_hex_value(match, hexes[j]));
    }
}

/* "I will ride with the Guard" is an order to his own headquarters, if he has one. */
static void
take_writer(VerbMatch *match)
{
    if (!token_is(match->first, "i") || match->guess.at == NULL ||
        !match_verb_is(match, "word.in_person") ||
        words_skip(match->parser->words, "word.future", match->first + 1, match->end) !=
            match->guess.at)
        return;
    g_autoptr(Tokens) self = tokens_new("myself");
    subjects_read(match->parser, (Stretch){self->first, self->end, self->end, NULL},
                  match->clause->subjects, NULL);
    match->named = match->clause->subjects->len > 0;
}

static void
require_parts(VerbMatch *match)
{
    static const char *const missing[] = {
        [PARAM_PLACE] = "a place",   [PARAM_PLACES] = "a place",  [PARAM_UNIT] = "a second unit",
        [PARAM_FLAG] = "a word",     [PARAM_NUMBER] = "a number", [PARAM_ODDS] = "the odds",
        [PARAM_CHOICE] = "a choice", [PARAM_TEXT] = "its text",   [PARAM_TIME] = "a time"};
    Clause *clause = match->clause;
    const char *lack = NULL;
    if (clause->verb->subject == SUBJECT_FORCE && !match->named)
        take_writer(match);
    /* "Take" with no force after it is a march only by a road. */
    if (clause->verb->implied && !clause->own && !match->guess.subject_after && !match->again &&
        match->guess.form != FORM_PARTICIPLE && match->guess.phrase == 1 &&
        match_verb_is(match, "word.takes_road") && clause->where.kind != WHERE_ROUTE &&
        match->route->len == 0)
        lack = missing[PARAM_PLACE];
    if (clause->verb->subject == SUBJECT_FORCE && !match->named) {
        clause->inherited = match->may_borrow;
        if (clause->inherited)
            g_ptr_array_extend(clause->subjects, (GPtrArray *)match->context.subjects, NULL, NULL);
        else
            lack = "the unit that is to carry it out";
    }
    clause->guesses += clause->verb->subject != SUBJECT_FORCE && match->may_borrow && !clause->own;
    for (const Param *param = clause->verb->params; param->name != NULL && lack == NULL; param++) {
        if (param->required && param->type != PARAM_FLAG &&
            !(match->tried & (1U << (param - match->guess.wording->verb->params))) &&
            !supply(match, param))
            lack = missing[param->type];
    }
    if (lack == NULL || match->context.partial)
        return;
    g_autofree char *pattern = verb_pattern(clause->verb);
    GError *error = NULL;
    refuse(&error, "This order lacks %s. Write \"%s\".", lack, pattern);
    match_record(match, error, 0);
}

Clause *
verb_match_read(Parser *parser, const Token *at, const Token *end, VerbGuess guess,
                ClauseContext context)
{
    const Verb *verb = guess.wording->verb;
    Clause *clause = clause_new(verb);
    gboolean may_borrow = context.subjects != NULL && context.subjects->len > 0;
    g_autoptr(GArray) route = g_array_new(FALSE, FALSE, sizeof(Where));
    VerbMatch match = {
        .parser = parser,
        .clause = clause,
        .first = at,
        .end = end,
        .guess = guess,
        .context = context,
        .standpoint = {.view = parser->view,
                       .names = parser->names,
                       .places = parser->places,
                       .force = may_borrow ? context.subjects : NULL,
                       .from = context.from,
                       .last = context.last,
                       .stands = verb_has_word(verb, "hold") || verb == &task_verbs[TASK_BLOCK] ||
                                 verb == &task_verbs[TASK_SCREEN],
                       .attacks = verb_has_word(verb, "attack") || verb_has_word(verb, "capture") ||
                                  verb == &task_verbs[TASK_PURSUE]},
        .goal = verb_first_param(verb, PARAM_PLACE),
        .route = route,
        .may_borrow = may_borrow};
    clause->phrase = guess.phrase;
    /* The games' own "retreat" and "rest" are standing orders, which no step of a plan means. */
    gboolean bare = guess.phrase == 1 && token_is(guess.at, "rest") && guess.at + 1 == end &&
                    *end->word == '\0' && !may_borrow;
    clause->guesses = guess.phrase == 1 &&
                      ((context.conditional && verb_has_word(verb, "retreat before battle")) ||
                       (!bare && verb_has_word(verb, "stay broken")));
    clause->own = guess.own;
    match.standpoint.retires = match_verb_is(&match, "word.retires");
    match.standpoint.advances = match_verb_is(&match, "where.advances");
    match.standpoint.crosses = match_verb_is(&match, "word.crosses");
    clause->needs_troops =
        match.standpoint.attacks || match.standpoint.retires || match_verb_is(&match, "who.leads");
    clause->crosses = match.standpoint.crosses;
    clause->stops = match_verb_is(&match, "word.stops");
    clause->sited = match_verb_is(&match, "word.sited");
    clause->alongside = guess.form == FORM_ING && guess.at == at;
    while (at < end && !(context.hasty && clause->fault != NULL)) {
        parser->effort++;
        gboolean named = match.named;
        at = at == guess.at ? at + guess.phrase : take_part(&match, at);
        if (match.colour_at != NULL && at > match.colour_end &&
            (at >= end || at > match.colour_end + 1 || comment_is_name(parser, at - 1, end)))
            match_end_colour(&match);
        match.standpoint.from = match.named && !named ? HEX_NONE : match.standpoint.from;
    }
    match_check_colour(&match);
    require_parts(&match);
    settle_route(&match);
    if (guess.phrase == 0 && !match.cued)
        g_clear_pointer(&clause, clause_free);
    return clause;
}
