#include "tests/unit/marlborough/war.h"

#include "campaign/staff.h"
#include "engine/queue.h"
#include "engine/scenario.h"
#include "orders/override.h"
#include "rules/marlborough/marlborough.h"

static const char base[] =
    "{'format':1,'title':'Test','rules':'marlborough','start':'1702-06-01','turns':30,"
    "'sides':[{'id':'allies','name':'Allies'},{'id':'french','name':'French','french':true}],"
    "'map':{'columns':5,'rows':20,'places':[{'name':'Home','hex':'0301'},"
    "{'name':'Fort','hex':'0505'},{'name':'Base','hex':'0320'}]},"
    "'control':{'allies':['Home'],'french':['Fort','Base']},'towns':{'Fort':{'walls':2},"
    "'Home':{'walls':3,'worth_to_allies':50,'magazine':'primary','magazine_nation':'Dutch'},"
    "'Base':{'walls':3,'worth_to_france':50,'magazine':'primary'}},";

War *
war_new(const char *units, const char *changes)
{
    g_autofree char *text = g_strdup_printf("[%s'units':[%s]},{%s}]", base, units, changes);
    json_auto_t *layers = json_loads(g_strdelimit(text, "'", '"'), 0, NULL);
    g_assert_nonnull(layers);
    json_object_update_recursive(json_array_get(layers, 0), json_array_get(layers, 1));
    g_autoptr(Faults) faults = faults_new("test");
    Field root = field_root(faults, json_array_get(layers, 0));
    scenario_complete(&marlborough_rules, root);
    Board *board = scenario_read(&marlborough_rules, root);
    g_autoptr(GError) error = NULL;
    faults_check(faults, &error);
    g_assert_no_error(error);
    return g_memdup2(&(War){turn_start(board, "seed"), orders_new(), rulings_new(), 0},
                     sizeof(War));
}

void
war_free(War *war)
{
    world_free(war->world);
    g_ptr_array_unref(war->queue);
    g_ptr_array_unref(war->rulings);
    g_free(war);
}

Entity *
war_find(const War *war, const char *name)
{
    for (EntityKind kind = ENTITY_SIDE; kind <= ENTITY_PLACE; kind++) {
        EACH (Entity, entity, board_all(war->world->board, kind)) {
            if (g_str_equal(entity->name, name))
                return entity;
        }
    }
    g_error("there is no %s", name);
}

int
war_get(const War *war, const char *name, int attribute)
{
    return entity_get(war_find(war, name), attribute);
}

void
war_rule(War *war, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(View) view = world_view(war->world, NULL);
    Ruling *ruling = override_parse(view, war->queue, text, &error);
    g_assert_no_error(error);
    g_ptr_array_add(war->rulings, ruling);
}

void
war_dice(War *war, const char *purpose, const char *unit, int each)
{
    for (int i = 1; i <= 2; i++) {
        g_autofree char *text =
            g_strdup_printf("die %s %s/%d: %d", purpose, war_find(war, unit)->id, i, each);
        war_rule(war, text);
    }
}

void
war_die(War *war, const char *purpose, const char *prefix, const char *name, int value)
{
    g_autofree char *text =
        g_strdup_printf("die %s %s%s: %d", purpose, prefix, war_find(war, name)->id, value);
    war_rule(war, text);
}

void
war_battle(War *war, const char *hex, const char *attacker, int attack, int defence)
{
    g_autofree char *prefix = g_strconcat(hex, "/", NULL);
    war_die(war, "attack", prefix, attacker, attack);
    war_die(war, "defence", prefix, attacker, defence);
    war_dice(war, "leader", "Duke", 6);
}

gboolean
war_accepts(War *war, const char *orders)
{
    g_autoptr(View) view = world_view(war->world, "allies");
    g_autoptr(GString) rejects = g_string_new(NULL);
    staff_queue(view, orders, war->queue, &war->last_order, rejects);
    g_test_message("%s", rejects->str);
    return rejects->len == 0;
}

void
war_play(War *war, const char *orders)
{
    g_assert_true(war_accepts(war, orders));
    World *next = turn_finish(turn_play(war->world, war->queue, war->rulings, "seed"));
    g_ptr_array_set_size(war->rulings, 0);
    g_ptr_array_unref(war->queue);
    world_free(war->world);
    war->world = next;
    war->queue = queue_new(next->carried);
}
