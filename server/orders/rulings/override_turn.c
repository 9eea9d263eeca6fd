/* Rulings on how the turn came out: pieces, battles and dice, and notes and answers. */
#include <string.h>

#include "orders/rulings/override_forms.h"

gboolean
read_place(const RulingWords *words, json_t *args, GError **error)
{
    const Token *name_end =
        words->at + names_match(words->all_names.names, words->at, words->end).length;
    const Token *cue = span_find(name_end, words->end, "at|in|on|to");
    if (cue == NULL || cue + 1 == words->end)
        return words_refuse(words, error);
    return words_piece(words, words->at, cue, args, error) &&
           words_land(words, cue + 1, words->end, args, error);
}

char *
describe_place(const RulingWords *words, const Ruling *ruling)
{
    g_autofree char *piece = describe_piece(words, ruling);
    g_autofree char *hex = describe_hex(words, ruling, "hex");
    return g_strdup_printf("%s at %s", piece, hex);
}

gboolean
read_remove(const RulingWords *words, json_t *args, GError **error)
{
    return words_piece(words, words->at, words->end, args, error);
}

gboolean
read_note(const RulingWords *words, json_t *args, GError **error)
{
    g_autofree char *head = words_split(words, args, FALSE);
    if (head == NULL || *head == '\0')
        return words_refuse(words, error);
    g_autoptr(Tokens) name = tokens_new(head);
    const Token *at = span_skip(name->first, name->end, "to|for|the");
    if (at < name->end && span_skip(at, name->end, "all|everyone|both|sides") == name->end)
        return TRUE;
    const Entity *side = all_names_find_side(&words->all_names, at, name->end);
    if (side != NULL)
        return json_object_set_new(args, "side", json_string(side->id)) == 0;
    if (at == name->end)
        return words_refuse(words, error);
    return json_object_set_new(args, "general", json_string(at->start)) == 0;
}

char *
describe_note(G_GNUC_UNUSED const RulingWords *words, const Ruling *ruling)
{
    const char *general = ruling_text(ruling, "general");
    const char *side = general != NULL ? general : ruling_text(ruling, "side");
    return g_strdup_printf("%s: %s", side != NULL ? side : "all", ruling_text(ruling, "text"));
}

gboolean
read_answer(const RulingWords *words, json_t *args, GError **error)
{
    g_autofree char *key = words_split(words, args, TRUE);
    if (key == NULL || *key == '\0' || strpbrk(key, " \t\n") != NULL)
        return words_refuse(words, error);
    json_object_set_new(args, "question", json_string(key));
    return TRUE;
}

char *
describe_answer(G_GNUC_UNUSED const RulingWords *words, const Ruling *ruling)
{
    return g_strdup_printf("%s: %s", ruling_text(ruling, "question"), ruling_text(ruling, "text"));
}

/* The purpose and subject are taken as typed, since they are the die's key. */
gboolean
read_die(const RulingWords *words, json_t *args, GError **error)
{
    const Token *value = words->end - 1;
    if (words->end - words->at < 3 || value->numeral != NUMERAL_DIGITS || value->number < 1 ||
        !strchr(" :=", value->start[-1]))
        return words_refuse(words, error);
    const char *start = words->at[-1].end;
    g_autofree char *key = g_strndup(start, (gsize)(value->start - start));
    g_strstrip(g_strdelimit(key, ":=", ' '));
    char *gap = strrchr(key, ' ');
    if (gap == NULL)
        return words_refuse(words, error);
    *gap = '\0';
    json_object_update_new(args, json_pack("{s:s, s:s, s:i}", "purpose", g_strchomp(key), "subject",
                                           gap + 1, "value", value->number));
    return TRUE;
}

char *
describe_die(G_GNUC_UNUSED const RulingWords *words, const Ruling *ruling)
{
    return g_strdup_printf("%s %s: %d", ruling_text(ruling, "purpose"),
                           ruling_text(ruling, "subject"),
                           (int)json_integer_value(json_object_get(ruling->args, "value")));
}

gboolean
read_table(const RulingWords *words, json_t *args, GError **error)
{
    return words_hex(words, words->at, words->end, args, error) != HEX_NONE;
}

char *
describe_table(const RulingWords *words, const Ruling *ruling)
{
    return describe_hex(words, ruling, "hex");
}
