#include "tests/unit/marlborough/war.h"

#define IS(name, attribute, value) g_assert_cmpint(war_get(war, name, attribute), ==, value)
#define AT(name, column, row) g_assert_cmpint(war_find(war, name)->hex, ==, hex_at(column, row))
#define FED "'tables':{'supply_mp':40}"

static void
test_year_accounts_and_next_year(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "'start':'1702-12-16'");
    war_rule(war, "set Allies points 1");
    g_assert_false(war_accepts(war, "Duke raise 5 SP"));
    war_play(war, "");
    IS("Allies", ML_YEARS, 1);
    IS("Allies", ML_TREASURY, 30);
    g_assert_cmpstr(war->world->calendar.next_label, ==, "Early January 1703");
    g_assert_false(war_accepts(war, "Duke raise 16 SP"));
    war_play(war, "Duke raise 5 SP\nDuke buy siege train");
    IS("Duke", ML_SP, 25);
    IS("Allies", ML_TREASURY, 10);
    IS("Duke Train 2", ML_ARM, MARL_TRAIN);
}

static void
test_magazines_rise_a_grade_a_turn(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0301", 20, ""), "'control':{'allies':['Home','Fort'],'french':['Base']}");
    war_play(war, "Duke open magazine at Fort");
    IS("Fort", ML_MAGAZINE, MARL_SECONDARY);
    war_play(war, "Duke open magazine at Fort");
    IS("Fort", ML_MAGAZINE, MARL_PRIMARY);
}

static void
test_no_magazine_under_blockade(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, "") MARSHAL("0505", 10, ""),
                                 "'control':{'allies':['Home','Fort'],'french':['Base']}");
    g_assert_false(war_accepts(war, "Duke open magazine at Fort"));
}

static void
test_battle_rout_pursuit_and_leaders(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0310", 40, "") MARSHAL("0311", 30, ""), "'tables':{'supply_mp':40}");
    war_battle(war, "0311", "Duke", 5, 2);
    war_die(war, "pursuit", "", "Marshal", 3);
    war_dice(war, "leader", "Marshal", 2);
    war_dice(war, "recovery", "Marshal", 6);
    war_play(war, "Duke attack 0311");
    IS("Duke", ML_SP, 38);
    IS("Marshal", ML_SP, 20);
    IS("Allies", ML_PRISONERS, 2);
    IS("Allies", ML_POINTS, 2);
    IS("Marshal", ML_DEMORALISED, TRUE);
    IS("Marshal", ML_SKILL, -2);
    AT("Duke", 3, 11);
    g_assert_cmpint(hex_row(war_find(war, "Marshal")->hex), !=, 11);
}

static void
test_the_umpire_rules_a_battle(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0310", 40, "") MARSHAL("0311", 30, ""), "'tables':{'supply_mp':40}");
    g_ptr_array_add(
        war->rulings,
        ruling_new(RULING_BATTLE, json_pack("{s:s, s:s, s:i, s:i}", "hex", "0311", "verdict",
                                            "draw", "attacker_loss", 9, "defender_loss", 1)));
    war_play(war, "Duke attack 0311");
    IS("Duke", ML_SP, 31);
    IS("Marshal", ML_SP, 29);
    AT("Duke", 3, 10);
}

static void
test_siege_and_honours(void)
{
    g_autoptr(War) war = war_new(DUKE("0504", 20, "") TRAIN("0504"), "'tables':{'supply_mp':40}");
    war_play(war, "Duke march to Fort");
    war_rule(war, "die siege 0505: 1");
    war_play(war, "Duke besiege Fort");
    IS("Fort", ML_SIEGE, 1);
    IS("Duke", ML_SP, 19);
    war_rule(war, "die siege 0505: 4");
    war_play(war, "");
    g_assert_cmpstr(war_find(war, "Fort")->owner->id, ==, "allies");
    IS("Duke", ML_SP, 17);
    IS("Allies", ML_PRISONERS, 0);
}

static void
test_surrender(void)
{
    g_autoptr(War) war = war_new(DUKE("0504", 20, ""), "'tables':{'supply_mp':40}");
    war_rule(war, "die siege 0505: 6");
    war_play(war, "Duke besiege Fort without honours");
    war_rule(war, "die siege 0505: 6");
    war_play(war, "");
    IS("Allies", ML_PRISONERS, 2);
}

static void
test_activation_and_withdrawal(void)
{
    g_autoptr(War) war = war_new(DUKE("0304", 20, ",'value':7"), "");
    war_dice(war, "activation", "Duke", 4);
    war_play(war, "Duke march to 0310");
    AT("Duke", 3, 4);
    war_dice(war, "activation", "Duke", 4);
    war_play(war, "Duke march to 0310 or withdraw");
    AT("Duke", 3, 1);
}

static void
test_allowances(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, "") TRAIN("0301"), "");
    war_play(war, "Duke march to 0319");
    AT("Guns", 3, 7);
    war_play(war, "Guns hold");
    AT("Duke", 3, 15);
}

static void
test_costs(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "");
    war_play(war, "Duke dismantle");
    IS("Duke", ML_SP, 20 + 3 - 1); /* the magazine goes with the walls, so it hungers */
    war_play(war, "Duke repair");
    IS("Duke", ML_SP, 22 - 3 - 1);
    g_assert_cmpint(marl_step(war_find(war, "Allies"), hex_at(5, 5), hex_at(5, 6)), ==, 2);
    war_play(war, "Duke besiege Fort");
    AT("Duke", 5, 5);
    IS("Fort", ML_SIEGE, 0);
}

static void
test_recovery(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ",'value':7,'demoralised':true"), "");
    war_dice(war, "recovery", "Duke", 3);
    war_play(war, "");
    IS("Duke", ML_DEMORALISED, TRUE);
    war_dice(war, "recovery", "Duke", 2);
    war_play(war, "");
    IS("Duke", ML_DEMORALISED, FALSE);
}

static void
test_a_line_is_breached(void)
{
    g_autoptr(War) war = war_new(DUKE("0303", 5, "") MARSHAL("0304", 10, ""), FED
                                 ",'sides':[{'id':'allies','name':'Allies'},"
                                 "{'id':'french','name':'French','french':true,'lines':['0304']}]");
    war_battle(war, "0304", "Duke", 1, 1);
    war_play(war, "Duke attack 0304");
    IS("Marshal", ML_SP, 11);
    g_assert_false(marl_has_work(war_find(war, "French"), ML_LINES, hex_at(3, 4)));
}

static void
test_penetration(void)
{
    g_autoptr(War) war = war_new(DUKE("0303", 20, ",'value':7"),
                                 "'sides':[{'id':'allies','name':'Allies'},"
                                 "{'id':'french','name':'French','french':true,'lines':['0304']}]");
    war_dice(war, "activation", "Duke", 1);
    war_dice(war, "penetration", "Duke", 6);
    war_play(war, "Duke march to 0304");
    AT("Duke", 3, 3);
    war_dice(war, "activation", "Duke", 1);
    war_dice(war, "penetration", "Duke", 1);
    war_play(war, "");
    AT("Duke", 3, 4);
}

static void
test_free_activation(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ",'value':0"),
                                 "'sides':[{'id':'allies','name':'Allies','lines':['0304']},"
                                 "{'id':'french','name':'French','french':true}]");
    war_play(war, "Duke march to 0304");
    AT("Duke", 3, 4);
}

static void
test_strongpoints(void)
{
    g_autoptr(War) war = war_new(DUKE("0302", 20, ""), "");
    war_play(war, "Duke build strongpoint");
    IS("Duke", ML_SP, 19);
    war_play(war, "Duke march to 0303");
    g_assert_false(war_accepts(war, "Duke build strongpoint"));
    war_play(war, "Duke build line");
    IS("Duke", ML_SP, 18);
}

static void
test_retreat_before_combat(void)
{
    g_autoptr(War) war = war_new(DUKE("0315", 40, "") MARSHAL("0316", 10, ",'stance':'usual'"),
                                 "'tables':{'supply_mp':40}");
    war_play(war, "Duke attack 0316");
    AT("Marshal", 3, 20);
    IS("Marshal", ML_OWED, 4);
    IS("Marshal", ML_SP, 10);
}

static void
test_interception(void)
{
    g_autoptr(War) war = war_new(DUKE("0311", 10, "") MARSHAL("0315", 30, ",'stance':'usual'"),
                                 "'tables':{'supply_mp':40}");
    war_battle(war, "0312", "Marshal", 1, 1);
    war_play(war, "Duke march to 0312");
    AT("Marshal", 3, 13);
    IS("Marshal", ML_OWED, 4);
    IS("Duke", ML_SP, 9);
}

static void
test_no_interception_into_a_line(void)
{
    g_autoptr(War) war = war_new(DUKE("0311", 10, "") MARSHAL("0315", 30, ",'stance':'usual'"),
                                 "'sides':[{'id':'allies','name':'Allies','lines':['0312']},"
                                 "{'id':'french','name':'French','french':true}]");
    war_play(war, "Duke march to 0312");
    AT("Marshal", 3, 15);
}

static void
test_a_joint_force_shares_losses(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0310", 30, "") "," FORCE("Earl", "allies", "British", "0310", 10,
                                               ",'value':4") MARSHAL("0311", 20, ""),
                "'tables':{'supply_mp':40}");
    war_battle(war, "0311", "Duke", 1, 5);
    war_play(war, "Earl join Duke\nDuke attack 0311");
    IS("Duke", ML_SP, 27);
    IS("Earl", ML_SP, 9);
}

static void
test_detachments(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 40, ""), "");
    g_assert_false(war_accepts(war, "Duke detach 16 SP"));
    war_play(war, "Duke detach 15 SP");
    IS("Duke Detachment 1", ML_SP, 15);
    g_assert_false(war_accepts(war, "Duke detach 13 SP"));
    war_play(war, "Duke Detachment 1 hold");
}

static void
test_garrisons(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "");
    war_play(war, "Duke garrison 6 SP");
    IS("Home", ML_GARRISON, 6);
    g_assert_false(war_accepts(war, "Duke garrison 1 SP"));
}

static void
test_stacking(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 65, "") TRAIN("0301"), "");
    war_play(war, "");
    IS("Duke", ML_SP, 60);
}

static void
test_a_british_magazine_needs_a_port(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0301", 20, ""), "'towns':{'Home':{'magazine_nation':'British'}}");
    IS("Duke", ML_UNSUPPLIED, TRUE);
    war_rule(war, "set Home port yes");
    war_play(war, "");
    IS("Duke", ML_UNSUPPLIED, FALSE);
}

static void
test_supply_range(void)
{
    g_autoptr(War) war = war_new(DUKE("0306", 20, ""), "");
    IS("Duke", ML_UNSUPPLIED, FALSE);
    war_play(war, "Duke march to 0307");
    IS("Duke", ML_UNSUPPLIED, TRUE);
    IS("Duke", ML_SP, 19);
}

static void
test_a_besieger_must_be_supplied(void)
{
    g_autoptr(War) war = war_new(DUKE("0504", 20, ""), "'tables':{'supply_mp':2}");
    war_rule(war, "die siege 0505: 6");
    war_play(war, "Duke besiege Fort");
    IS("Fort", ML_SIEGE, 0);
}

static void
test_winter(void)
{
    g_autoptr(War) war = war_new(DUKE("0302", 40, ""), "'start':'1702-11-01'");
    g_assert_false(war_accepts(war, "Duke build line"));
    war_play(war, "");
    IS("Duke", ML_SP, 31);
}

static void
test_the_british_army(void)
{
    g_autoptr(War) war = war_new(FORCE("Duke", "allies", "British", "0301", 24, ""), "");
    g_assert_false(war_accepts(war, "Duke detach 5 SP"));
    war_play(war, "Duke detach 4 SP");
}

static void
test_a_covering_force_bars_a_fortress(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0504", 20, "") MARSHAL("0505", 20, ""), "'tables':{'supply_mp':40}");
    war_play(war, "Duke besiege Fort");
    AT("Duke", 5, 4);
    IS("Fort", ML_SIEGE, 0);
}

static void
test_the_french_capital(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0319", 20, ""), "'towns':{'Base':{'walls':0,'capital':'French'}}");
    war_play(war, "Duke march to Base");
    g_assert_cmpstr(war->world->calendar.winner, ==, "allies");
}

static void
test_a_nation_is_knocked_out(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "'towns':{'Fort':{'capital':'Dutch'}}");
    war_play(war, "");
    g_assert_false(marl_in_play(war_find(war, "Duke")));
}

static void
test_counters_run_out(void)
{
    g_autoptr(War) war =
        war_new(DUKE("0302", 20, ""), "'tables':{'detachments':[9,2,0,6],'most_lines':0}");
    g_assert_false(war_accepts(war, "Duke detach 5 SP"));
    g_assert_false(war_accepts(war, "Duke build line"));
}

static void
test_modifiers(void)
{
    g_autoptr(War) war = war_new(
        DUKE("0310", 40, ",'modifier':2,'demoralised':true"),
        "'sides':[{'id':'allies','name':'Allies'},"
        "{'id':'french','name':'French','french':true,'lines':['0311'],'strongpoints':['0311']}]");
    g_autoptr(GPtrArray) force = marl_force(war_find(war, "Duke"));
    MarlBattle battle = marl_battle(force, hex_at(3, 10), hex_at(3, 11));
    g_assert_cmpint(battle.modifier[0], ==, 2 - 1 - 1 - 1 - 3);
    g_assert_cmpint(battle.sp[1], ==, 2);
    battle = (MarlBattle){.sp = {40, 40}, .quartered = TRUE};
    g_assert_cmpint(marl_result(marl_tables(war->world->board), &battle, 5, 1).harm[1], ==, 200);
}

static void
test_rout_number(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "");
    g_assert_cmpint(marl_rout_number(marl_tables(war->world->board), 40, 30), ==, 3);
    g_assert_cmpint(marl_rout_number(marl_tables(war->world->board), 10, 30), >, 6);
}

static void
test_solitaire_delay(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 20, ""), "'tables':{'solitaire':true}");
    war_die(war, "delay", "", "Duke", 2);
    war_play(war, "Duke march to 0319");
    AT("Duke", 3, 7);
}

static void
test_solitaire_penalty(void)
{
    g_autoptr(War) war = war_new(DUKE("0310", 25, "") MARSHAL("0311", 30, ""),
                                 "'tables':{'solitaire':true,'supply_mp':40}");
    war_battle(war, "0311", "Duke", 3, 1);
    war_die(war, "penalty", "0311/", "Duke", 2);
    war_play(war, "Duke attack 0311");
    IS("Marshal", ML_SP, 28);
}

static void
test_concession(void)
{
    g_autoptr(War) war = war_new(DUKE("0301", 40, "") MARSHAL("0320", 20, ""),
                                 "'start':'1702-12-16','tables':{'solitaire':true},"
                                 "'towns':{'Home':{'gateway':true}}");
    war_rule(war, "set Allies points 1");
    war_die(war, "concession", "", "French", 4);
    war_play(war, "");
    g_assert_cmpstr(war->world->calendar.winner, ==, "allies");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/C1-C2-year-accounts-and-next-year", test_year_accounts_and_next_year);
    g_test_add_func("/C3-C26-magazines-rise-a-grade-a-turn", test_magazines_rise_a_grade_a_turn);
    g_test_add_func("/C26-no-magazine-under-blockade", test_no_magazine_under_blockade);
    g_test_add_func("/C4-battle-rout-pursuit-and-leaders", test_battle_rout_pursuit_and_leaders);
    g_test_add_func("/C2-the-umpire-rules-a-battle", test_the_umpire_rules_a_battle);
    g_test_add_func("/C5-siege-and-honours", test_siege_and_honours);
    g_test_add_func("/C5-surrender", test_surrender);
    g_test_add_func("/C6-C7-activation-and-withdrawal", test_activation_and_withdrawal);
    g_test_add_func("/C8-allowances", test_allowances);
    g_test_add_func("/C9-costs", test_costs);
    g_test_add_func("/C10-recovery", test_recovery);
    g_test_add_func("/C11-a-line-is-breached", test_a_line_is_breached);
    g_test_add_func("/C12-penetration", test_penetration);
    g_test_add_func("/C12-free-activation", test_free_activation);
    g_test_add_func("/C13-strongpoints", test_strongpoints);
    g_test_add_func("/C14-retreat-before-combat", test_retreat_before_combat);
    g_test_add_func("/C15-interception", test_interception);
    g_test_add_func("/C16-no-interception-into-a-line", test_no_interception_into_a_line);
    g_test_add_func("/C17-C38-a-joint-force-shares-losses", test_a_joint_force_shares_losses);
    g_test_add_func("/C18-detachments", test_detachments);
    g_test_add_func("/C19-garrisons", test_garrisons);
    g_test_add_func("/C20-stacking", test_stacking);
    g_test_add_func("/C21-a-British-magazine-needs-a-port", test_a_british_magazine_needs_a_port);
    g_test_add_func("/C22-supply-range", test_supply_range);
    g_test_add_func("/C22-a-besieger-must-be-supplied", test_a_besieger_must_be_supplied);
    g_test_add_func("/C23-winter", test_winter);
    g_test_add_func("/C24-the-British-army", test_the_british_army);
    g_test_add_func("/C25-C26-a-covering-force-bars-a-fortress",
                    test_a_covering_force_bars_a_fortress);
    g_test_add_func("/C28-the-French-capital", test_the_french_capital);
    g_test_add_func("/C29-a-nation-is-knocked-out", test_a_nation_is_knocked_out);
    g_test_add_func("/C30-counters-run-out", test_counters_run_out);
    g_test_add_func("/C31-modifiers", test_modifiers);
    g_test_add_func("/C35-rout-number", test_rout_number);
    g_test_add_func("/C37-solitaire-delay", test_solitaire_delay);
    g_test_add_func("/C38-solitaire-penalty", test_solitaire_penalty);
    g_test_add_func("/C40-concession", test_concession);
    return g_test_run();
}
