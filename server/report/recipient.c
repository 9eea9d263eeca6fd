#include "report/recipient.h"

#include "common/text.h"

gboolean
recipient_is_chief(const Recipient *reader)
{
    return reader->command == NULL || reader->command->len == 0;
}

gboolean
recipient_commands(const Recipient *reader, const Entity *entity)
{
    EACH (const Entity, formation, reader->command)
        if (entity_answers_to(entity, formation))
            return TRUE;
    return recipient_is_chief(reader);
}

gboolean
recipient_is_concerned(const Recipient *reader, const Entity *entity)
{
    if (entity == NULL)
        return TRUE;
    EACH (const Entity, formation, reader->command)
        if (entity_is_under(formation, entity))
            return TRUE;
    return recipient_commands(reader, entity);
}

char *
recipient_describe_command(const Recipient *reader)
{
    if (recipient_is_chief(reader))
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    EACH (const Entity, formation, reader->command) {
        if (formation->kind == ENTITY_SIDE)
            return NULL;
        g_ptr_array_add(names, entity_full_name(formation));
    }
    return text_list((const char *const *)names->pdata, "and");
}
