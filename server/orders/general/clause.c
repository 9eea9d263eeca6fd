#include "orders/general/clause.h"

#include "common/error.h"
#include "orders/general/arguments.h"
#include "orders/general/verb_match.h"
#include "orders/text/vocabulary.h"

/* Negative if `a` is the better reading. */
static int
compare(const Clause *a, const Clause *b)
{
    int by[] = {(int)(a->faults + a->unread + a->strays) - (int)(b->faults + b->unread + b->strays),
                (int)a->guesses - (int)b->guesses, b->own - a->own,
                (int)b->phrase - (int)a->phrase};
    gsize i = 0;
    while (by[i] == 0 && i + 1 < G_N_ELEMENTS(by))
        i++;
    return by[i];
}

/* Keeps the better in *best and frees the other. */
static void
keep_better(Clause **best, Clause *clause)
{
    if (clause != NULL && (*best == NULL || compare(clause, *best) < 0)) {
        clause_free(*best);
        *best = clause;
    } else {
        clause_free(clause);
    }
}

guint
clause_match_verb(Parser *parser, const Token *at, const Token *end)
{
    return words_match_verb(parser->lexicon->words, LEXICON_VERBS, at, end, FORM_PLAIN | FORM_ING);
}

/* The form that a verb would have if it started at `word`. */
static Form
find_form(Parser *parser, const Token *first, const Token *word, const Token *end)
{
    const Words *words = parser->lexicon->words;
    if (word > first && words_match(words, "word.passive", word - 1, word) > 0 &&
        words_match_verb(words, LEXICON_VERBS, word, end, FORM_PARTICIPLE) > 0)
        return FORM_PARTICIPLE;
    return g_str_has_suffix(word->word, "ing") &&
                   words_match_verb(words, LEXICON_VERBS, word, end, FORM_PLAIN) == 0
               ? FORM_ING
               : FORM_PLAIN;
}

/* Reads the span with a verb whose phrase is at guess.at, in each way that its parts could lie. */
static void
try_guess(Parser *parser, const Token *at, const Token *end, VerbGuess guess, ClauseContext context,
          Clause **best)
{
    const Words *words = parser->lexicon->words;
    const Verb *verb = guess.wording->verb;
    const Token *after = guess.at + guess.phrase;
    guess.own = verb->role == VERB_PLAIN && words_match_verb(words, guess.wording->own, guess.at,
                                                             after, guess.form) == guess.phrase;
    /* To destroy a bridge is not to attack it. */
    if (!guess.own &&
        words_match_verb(words, "word.lacking", guess.at, end, guess.form) > guess.phrase)
        return;
    /* "Guard" and "Mans" are also names. */
    if (!guess.own && ((g_ascii_isupper(*guess.at->start) &&
                        parser_match_unit(parser, guess.at, end).length >= guess.phrase) ||
                       places_match(parser->places, guess.at, end) >= guess.phrase))
        return;
    gboolean passive = guess.form == FORM_PARTICIPLE;
    gboolean sends =
        words_match_verb(words, "word.sends", guess.at, after, guess.form) == guess.phrase;
    gboolean moves =
        words_match_verb(words, "word.moves", guess.at, after, guess.form) == guess.phrase;
    const Token *object = words_skip(words, "word.article", after, end);
    gboolean has_object =
        passive || words_match(words, "word.object", after, end) > 0 ||
        (!guess.own && (sends || moves) && subjects_match(parser, object, end) > 0);
    /* To leave a force is to have it hold, but to leave a place is not. */
    if (!has_object && guess.phrase == 1 && verb_has_word(verb, "hold") &&
        words_match_verb(words, "word.leaving", guess.at, after, guess.form) > 0)
        return;
    gboolean takes = sends && (verb_has_word(verb, "attack") || verb_has_word(verb, "capture"));
    gboolean subject_after =
        !takes && (guess.own ? !passive || sends || moves : (sends || moves) && has_object);
    const Param *unit = verb_first_param(verb, PARAM_UNIT);
    if (passive || (subject_after ? unit != NULL && unit->direct && !token_is(after - 1, "by|keep")
                                  : !(sends && verb->implied) || context.tolerant != NULL ||
                                        words_find(words, "where.road", after, end) != NULL))
        keep_better(best, verb_match_read(parser, at, end, guess, context));
    guess.subject_after = TRUE;
    if (subject_after)
        keep_better(best, verb_match_read(parser, at, end, guess, context));
}

Clause *
clause_read(Parser *parser, const Token *at, const Token *end, ClauseContext context)
{
    const Words *words = parser->lexicon->words;
    Clause *best = NULL;
    const Token *name_end = at;
    parser->effort += (guint64)(end - at);
    for (const Token *word = at; word < end && !parser_is_spent(parser); word++) {
        /* There is no verb in "a go at", "the rest", "2nd Parachute" or "5th Artillery Group". */
        gboolean in_name = word < name_end && token_is_military(word);
        if (word >= name_end && word->numeral != NUMERAL_NONE)
            name_end = word + parser_match_unit(parser, word, end).length;
        if (in_name || (word > at && span_match(word - 1, end, "a go") > 0) ||
            (word > at && token_is(word - 1, "the") && token_is(word, "rest")))
            continue;
        Form form = find_form(parser, at, word, end);
        EACH (const Wording, wording, lexicon_match(parser->lexicon, word, end, form)) {
            /* A long phrase may have taken a word that is also a cue: "advance on" and "on". */
            for (const Token *stop = end; stop > word;) {
                guint phrase = words_match_verb(words, wording->all, word, stop, form);
                if (phrase == 0 || (stop < end && clause_is_sound(best) && best->own))
                    break;
                try_guess(parser, at, end, (VerbGuess){wording, word, phrase, form, FALSE, FALSE},
                          context, &best);
                stop = word + phrase - 1;
            }
        }
    }
    if (clause_is_sound(best) || parser_is_spent(parser))
        return best;

    /* The implied verb fits almost anything, so its faults are shown only if no other verb fits. */
    EACH (const Wording, wording, parser->lexicon->wordings) {
        if (!wording->verb->implied)
            continue;
        Clause *unspoken =
            verb_match_read(parser, at, end, (VerbGuess){.wording = wording}, context);
        if (best == NULL || !best->own || clause_is_sound(unspoken))
            keep_better(&best, unspoken);
        else
            clause_free(unspoken);
    }
    return best;
}

Clause *
clause_new(const Verb *verb)
{
    Clause *clause = g_new0(Clause, 1);
    clause->verb = verb;
    clause->subjects = g_ptr_array_new();
    clause->less = g_ptr_array_new();
    clause->args = json_object();
    clause->way = json_array();
    clause->notes = g_string_new(NULL);
    return clause;
}

void
clause_free(Clause *clause)
{
    if (clause == NULL)
        return;
    g_ptr_array_unref(clause->subjects);
    g_ptr_array_unref(clause->less);
    json_decref(clause->args);
    json_decref(clause->way);
    g_string_free(clause->notes, TRUE);
    g_clear_error(&clause->fault);
    g_free(clause);
}

void
clause_add_strays(Clause *clause, const Token *at, const Token *end)
{
    if (clause->fault != NULL)
        return;
    g_autofree char *typed = span_text(at, end);
    g_autofree char *pattern = verb_pattern(clause->verb);
    refuse(&clause->fault,
           "I did not understand \"%s\", and will not guess. Leave it out, or put it after a # as "
           "a comment. The plain form is \"%s\".",
           typed, pattern);
    clause->stray_start = at->start;
    clause->stray_end = end[-1].end;
}

void
notes_add_colour(GString *notes, const Token *at, const Token *end)
{
    g_autofree char *typed = span_text(at, end);
    g_string_append_printf(notes, "I noted \"%s\", which does not change the order. ", typed);
}

Order *
clause_order(const Parser *parser, const Clause *clause, const Entity *subject)
{
    Order *order =
        order_new(clause->verb, parser->view->side->id, subject != NULL ? subject->id : NULL);
    json_object_update_new(order->args, json_deep_copy(clause->args));
    return order;
}
