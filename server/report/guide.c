#include "report/guide.h"

#include "report/describe.h"

static void
add_examples(json_t *context, const View *view, const Recipient *reader)
{
    const ViewRules *rules = view->board->rules->view;
    if (view->side == NULL || rules == NULL || rules->examples == NULL)
        return;
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    EACH (Entity, entity, reader->command)
        g_ptr_array_add(command, entity);
    for (EntityKind kind = ENTITY_FORMATION; recipient_is_chief(reader) && kind <= ENTITY_UNIT;
         kind++)
        EACH (Entity, entity, board_all(view->board, kind))
            if (entity->parent == NULL && entity->presence == PRESENCE_ACTIVE)
                g_ptr_array_add(command, entity);
    g_autoptr(GString) text = g_string_new(NULL);
    rules->examples(view, command, text);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        if (**line != '\0')
            describe_append(context, "examples", json_string(*line));
}

static void
add_verbs(json_t *context, const Ruleset *rules, const Recipient *reader)
{
    for (const Verb *verb = rules->verbs; verb < rules->verbs + rules->verb_count; verb++) {
        if (verb->subject == SUBJECT_CHIEF && !recipient_is_chief(reader))
            continue;
        g_autofree char *usage = describe_usage(verb);
        describe_append(context, "verbs",
                        json_pack("{s:s, s:s?}", "usage", usage, "help", verb->help));
    }
}

void
guide_describe(json_t *context, const View *view, const Recipient *reader)
{
    int aims = ruleset_attribute(view->board->rules, ENTITY_SIDE, "briefing");
    if (aims >= 0 && view->side != NULL && view_knows(view, view->side, aims))
        describe_put(context, "aims", g_strdup(entity_text(view->side, aims)));
    add_examples(context, view, reader);
    add_verbs(context, view->board->rules, reader);
}
