/* The umpire's `battle`: "Vire: attacker wins, defender loses 20, retreat to Mortain". */

#include "common/error.h"
#include "orders/rulings/assignment.h"

#define RETREATS "retreat to|retreats to|loser retreats to|retreating to"

/* By Verdict. The first phrase is the one said back. */
static const char *const verdicts[] = {
    "dice decide|dice|roll",
    "attacker wins|attackers win|attacker won|attacker",
    "draw|drawn|a draw",
    "defender wins|defenders win|defender won|defender holds|defender",
};

static const struct {
    const char *key;
    const char *words;
} losses[] = {
    {"attacker_loss", "attacker loses|attackers lose|attacker lost|attacker loss|attacker losses"},
    {"defender_loss", "defender loses|defenders lose|defender lost|defender loss|defender losses"},
};

/* Takes the value. Returns `after`, or NULL if that was decided already. */
static const Token *
decide(json_t *args, const char *key, json_t *value, const Token *after, GError **error)
{
    gboolean twice = json_object_get(args, key) != NULL;
    json_object_set_new(args, key, value);
    if (twice)
        refuse(error, "This decides the same thing twice. Say each once.");
    return twice ? NULL : after;
}

/* Returns the token after a loss. NULL if it cannot be in the rules' measure: a percentage of
 * steps, say, or more than 100 per cent. */
static const Token *
read_loss(const Ruleset *rules, const Token *number, const Token *end, GError **error)
{
    const char *measure = rules->loss_measure != NULL ? rules->loss_measure : "whole numbers";
    gboolean percent = FALSE;
    const Token *after = assignment_skip_percent(number, end, &percent);
    if (g_str_has_prefix(measure, "per cent") ? number->number <= 100 : !percent)
        return after;
    refuse(error, "These rules cannot take a loss of %d%s. Write it as: %s.", number->number,
           percent ? "%" : "", measure);
    return NULL;
}

/* Returns the token after one decision, or NULL on a fault. */
static const Token *
read_decision(const AllNames *all_names, const Token *at, const Token *end, json_t *args,
              GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(losses); i++) {
        const Token *number = at + span_match(at, end, losses[i].words);
        if (number == at || number == end || !token_is_count(number) ||
            (number->marks & MARK_MINUS))
            continue;
        const Token *after = read_loss(all_names->board->rules, number, end, error);
        return after != NULL
                   ? decide(args, losses[i].key, json_integer(number->number), after, error)
                   : NULL;
    }
    const Token *place = at + span_match(at, end, RETREATS);
    if (place > at && place < end) {
        const Token *stop = span_until(place, end, MARKS_BREAK);
        Hex hex = all_names_read_hex(all_names, place, stop, error);
        if (hex == HEX_NONE)
            return NULL;
        return decide(args, "retreat", json_string(hex_name(all_names->board->grid, hex).text),
                      stop, error);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        const Token *after = at + span_match(at, end, verdicts[i]);
        if (after > at && (after == end || after - at > 1 || (after->marks & MARKS_BREAK)))
            return decide(args, "verdict", json_string(verdict_names[i]), after, error);
    }
    g_autofree char *typed = span_text(at, span_until(at, end, MARKS_BREAK));
    refuse(error,
           "I did not understand \"%s\". Write any of: attacker wins, defender wins, draw, dice "
           "decide, attacker loses N, defender loses N, retreat to PLACE.",
           typed);
    return NULL;
}

gboolean
read_battle(const RulingWords *words, json_t *args, GError **error)
{
    const Token *at = words->at;
    const Token *end = words->end;
    if (at == end)
        return words_refuse(words, error);
    const Token *decisions = span_until(at, end, MARKS_BREAK);
    const Token *first = span_find(at + 1, decisions, "attacker|defender|draw|dice|retreat");
    decisions = first != NULL ? first : decisions;
    if (decisions == end)
        return refuse(error, "Say how it goes, as in \"battle at PLACE: attacker wins\".");
    if (words_hex(words, at, decisions, args, error) == HEX_NONE)
        return FALSE;
    for (at = decisions; at != NULL && at < end;)
        at = read_decision(&words->all_names, span_skip(at, end - 1, "and|the"), end, args, error);
    return at != NULL;
}

static void
append_first(GString *text, const char *phrases)
{
    g_string_append(text, text->len > 0 ? ", " : "");
    for (; *phrases != '|'; phrases++)
        g_string_append_c(text, *phrases);
}

char *
describe_battle(const RulingWords *words, const Ruling *ruling)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        if (g_strcmp0(ruling_text(ruling, "verdict"), verdict_names[i]) == 0)
            append_first(text, verdicts[i]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(losses); i++) {
        const json_t *loss = json_object_get(ruling->args, losses[i].key);
        if (loss != NULL) {
            append_first(text, losses[i].words);
            g_string_append_printf(text, " %d", (int)json_integer_value(loss));
        }
    }
    if (ruling_text(ruling, "retreat") != NULL) {
        g_autofree char *retreat = describe_hex(words, ruling, "retreat");
        append_first(text, RETREATS);
        g_string_append_printf(text, " %s", retreat);
    }
    g_autofree char *place = describe_hex(words, ruling, "hex");
    return g_strdup_printf("at %s: %s", place, text->len > 0 ? text->str : "dice decide");
}
