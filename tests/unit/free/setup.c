#include "tests/unit/free/setup.h"

json_t *
game_scenario(const char *units, const char *changes)
{
    json_t *scenario =
        quoted_object("'format':1,'title':'Test','rules':'free','start':'1815-06-15','turns':9,"
                      "'sides':[{'id':'red','name':'Reds','alliance':'League','depots':['0201']},"
                      "{'id':'blue','name':'Blues','depots':['1209']},"
                      "{'id':'pink','name':'Pinks','alliance':'League','depots':['0101']}],"
                      "'map':{'columns':12,'rows':9,'places':[{'name':'Mill','hex':'0605'}],"
                      "'roads':[{'quality':'good','hexes':['0201','0202','0203','0204','0205','"
                      "0206','0207','0208']}]},"
                      "'formations':[{'name':'Vanguard','side':'red'}],'units':[%s]",
                      units);
    quoted_overlay(scenario, changes);
    return scenario;
}

Game *
game_new(const char *units, const char *changes)
{
    return game_start(game_scenario(units, changes), "seed");
}

int
game_number(const Game *game, const char *unit, const char *attribute)
{
    return game_get(game, unit,
                    ruleset_attribute(game->world->board->rules, ENTITY_UNIT, attribute));
}
