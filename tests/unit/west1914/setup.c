#include "tests/unit/west1914/setup.h"

#include "rules/west1914/pieces.h"

json_t *
game_scenario(const char *units, const char *changes)
{
    json_t *scenario = quoted_object(
        "'format':1,'title':'Test','rules':'1914','start':'1914-08-14','turns':9,'fog':'open',"
        "'sides':[{'id':'germans','name':'Germans','home':['0601']},{'id':'allies','name':'Allies',"
        "'home':['0611']}],"
        "'map':{'columns':11,'rows':11,'places':[{'name':'Town','hex':'0606','objective':5}]},'"
        "control':{'allies':['Town']},'units':[%.*s]",
        (int)strlen(units) - 1, units);
    quoted_overlay(scenario, changes);
    return scenario;
}

Game *
game_new(const char *units, const char *changes)
{
    return game_start(game_scenario(units, changes), "seed");
}

void
game_dice(Game *game, int white, int red, int green)
{
    const char *const colours[] = {"white", "red", "green"};
    const int values[] = {white, red, green};
    for (int i = 0; i < 3; i++) {
        g_autofree char *text = g_strdup_printf("die %s 0606/germans: %d", colours[i], values[i]);
        game_rule(game, text);
    }
}

void
germans_play(Game *game, const char *orders)
{
    game_order(game, "germans", orders);
    game_play(game, 1);
}

const char *
game_forts(const Game *game)
{
    return entity_text(board_place_at(game->world->board, hex_at(6, 6)), ATTR_FORTS);
}

char *
game_describe(const Game *game, const char *name)
{
    const Entity *unit = game_find(game, name);
    if (!piece_is_on_map(unit))
        return g_strdup("gone");
    return g_strdup_printf("%s %s %s", hex_name(unit->board->grid, unit->hex).text,
                           west_direction_names[west_facing(unit)],
                           entity_text(unit, ATTR_FACTORS));
}
