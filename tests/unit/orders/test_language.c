/* Orders as people write them, at the crossroads. The expected readings are model-labelled. */
#include "tests/unit/orders/fixture.h"

#include "engine/plan/adviser.h"

#define HOLD "VII Corps hold"
#define ATTACK "VII Corps attack Vire (0902)"
#define MARCH "VIII Corps march to Avranches (0905)"
#define ARMOR(rest) "4th Armored Division " rest

static void
check_example(const View *view, const json_t *example)
{
    const char *text = json_string_value(json_object_get(example, "text"));
    const json_t *expected = json_object_get(example, "orders");
    g_autoptr(GPtrArray) lines = parse_orders(view, &chief, text);
    g_autoptr(GPtrArray) queue = orders_new();
    size_t count = 0;
    g_test_message("%s", text);
    g_assert_cmpuint(lines->len, >, 0);
    g_autoptr(Adviser) adviser = adviser_new(view);
    EACH (const Line, line, lines) {
        if (line->status != LINE_ACCEPTED || !adviser_check(adviser, queue, line->order, NULL))
            continue;
        json_auto_t *got = order_to_public_json(line->order, view->board);
        json_auto_t *merged = json_deep_copy(got);
        json_object_update(merged, json_array_get(expected, count++));
        g_assert_true(json_equal(got, merged));
    }
    g_assert_cmpuint(count, ==, json_array_size(expected));
}

static void
test_examples(void)
{
    g_autoptr(View) view = start_view("crossroads", "allies");
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "orders.jsonl", NULL), &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **row = rows; *row != NULL; row++) {
        json_auto_t *example = json_loads(*row, 0, NULL);
        check_example(view, example);
    }
}

static const Case wording[] = {
    {"Attack Vire with VII Corps", ATTACK},
    {"attack vire w/ 7 corps pls", ATTACK},
    {"With the Seventh Corps, attack Vire.", ATTACK},
    {"I want VII Corps to attack Vire", ATTACK},
    {"I attack Vire with VII Corps", ATTACK},
    {"tell VII Corps to attack Vire", ATTACK},
    {"To VII Corps: attack Vire", ATTACK},
    {"VII Corps attacks Vire at once, thanks", ATTACK},
    {"**VII Corps** attack _Vire_ 👍", ATTACK},
    {"Hi John, VII Corps attack Vire", ATTACK},
    {"\xef\xbb\xbfVII\xc2\xa0"
     "Corps\tattack  Vire\r\n",
     ATTACK},
    {"4AD>Granville", ARMOR("march to Granville (0509)")},
    {"4th Armd. Div. → St.Lo", ARMOR("march to Saint-Lô (0502)")},
    {"4 AD to Saint-Lo\xcc\x82", ARMOR("march to Saint-Lô (0502)")},
    {"Eighty-second Airborne hold", "82nd Airborne Division hold"},
    {"VIII Corps to Avranches (0905)", MARCH},
    {"VIII Corps to 0905 Avranches", MARCH},
    {"VIII Corps: 4th Armored to Granville", ARMOR("march to Granville (0509)")},
    {"4th Armored Division (at Coutances 0505): march to Granville",
     ARMOR("march to Granville (0509)")},
    {"4th Armored Division (at Coutances 0505):\n6th Armored Division:\nVII Corps: hold", HOLD},
    {"VII Corps withdraw if outnumbered 3 to 2", "VII Corps withdraw if outnumbered by 3:2"},
    {"all units hold", "First Army hold"},
    {"Dear umpire,\n\nMy orders:\n# the north\nVII Corps hold\n\nBest regards,\nOmar", HOLD},
    {"VII Corps hold\n\nCheers\nJim\nSent from my iPhone", HOLD},
    {0},
};

static const Case lists[] = {
    {"VII Corps attack Vire, VIII Corps to Avranches", ATTACK " | " MARCH},
    {"VII Corps hold and VIII Corps march to Avranches", HOLD " | " MARCH},
    {"VII Corps attack Vire, then VIII Corps march to Avranches", ATTACK " | " MARCH},
    {"VII and VIII Corps hold", HOLD " | VIII Corps hold"},
    {"1st, 4th & 8th Infantry Divisions hold",
     "1st Infantry Division hold | 4th Infantry Division hold | 8th Infantry Division hold"},
    {"attack Vire with 1 ID and 3 AD", "1st Infantry Division attack* | 3rd Armored Division att*"},
    {"a) VII Corps hold\n(2) VIII Corps to Avranches", HOLD " | " MARCH},
    {"VII Corps:\n- attack Vire\n- march to the guns\n\nVIII Corps\n\n* to Avranches",
     ATTACK " | VII Corps march to the guns | " MARCH},
    {"VII Corps:\n- 4th hold\n4th hold", "4th Infantry Division hold | prose"},
    {"VII Corps hold and 4th march to Vire", "refused: *could be*"},
    {"VII Corps:\n- all units attack Vire", ATTACK " with all units"},
    {"VII Corps:\n- 3rd Armored hold\n- attack Vire", "3rd Armored Division hold | " ATTACK},
    {"VII Corps:\n\nattack Vire", "refused: This order lacks the unit*"},
    {"VII Corps:\nIX Corps:\n- attack Vire", "refused: You have no unit* | refused: *lacks*"},
    {"VII Corps:\n4th Armored withdraw\nto Granville", ARMOR("withdraw to Granville (0509)")},
    {"4th Armored to Granville then to St Malo. Then march to Fougeres",
     "4th Armored Division march to Granville (0509), then march to Saint-Malo (0909), then march "
     "to Fougères (1309)"},
    {"VIII Corps march to Avranches and then attack Mortain", MARCH ", then attack Mortain (1302)"},
    {"VII Corps hold and march to the guns", HOLD " | VII Corps march to the guns"},
    {"VII Corps hold, IX Corps attack Vire", "refused: *\"IX Corps\"*No part of this*"},
    {"4th Armored and 9th Armored hold", "refused: You have no unit called \"9th Armored\"*"},
    {0},
};

static const Case wrapping[] = {
    {"VIII Corps\nmarch to Avranches", MARCH},
    {"VIII\nCorps march to\nAvranches", MARCH},
    {"VIII Corps march to Saint-Hilaire-du-\nHarcouët", "VIII Corps march to Saint-Hilaire*"},
    {"VIII Corps march to St.\nMalo", "VIII Corps march to Saint-Malo (0909)"},
    {"4th Armored,\n6th Armored hold", ARMOR("hold") " | 6th Armored Division hold"},
    {"VIII Corps march to Avranches\n(forced march)", "VIII Corps force march to*"},
    {"VII Corps withdraw\nif attacked", "VII Corps withdraw if attacked"},
    {"VIII Corps march to\n\nAvranches", "refused: * | prose"},
    {"VIII Corps march to Avranches\nvia Grenoble", "refused: *\"Grenoble\"*"},
    {"VII Corps hold\nVIII Corps march to Avranches", HOLD " | " MARCH},
    {"Nice move last turn\nVII Corps hold", "prose | " HOLD},
    {"VII Corps attack\nVIII Corps march to Avranches", "refused: *lacks a place* | " MARCH},
    {0},
};

static const Case doubts[] = {
    {"Don't attack Vire with VII Corps", "negation"},
    {"Do not\nattack Vire with VII Corps", "negation"},
    {"Do not under any circumstances let\nVII Corps attack Vire", "negation"},
    {"Don't bomb Vire\nVII Corps hold", "negation | " HOLD},
    {"VII Corps (except 3rd Armored): attack Vire",
     "VII Corps less 3rd Armored Division attack Vire (0902)"},
    {"VII Corps attack Vire. But not the 3rd Armored.", "negation | negation"},
    {"VII Corps attack Vire. No, wait.", "negation | negation"},
    {"VII Corps attack Vire\nActually scratch that\nVII Corps hold", "negation | negation | " HOLD},
    {"VII Corps attack Vire?", "question"},
    {"should VII Corps attack Vire", "question"},
    {"Should\nVII Corps attack Vire", "question"},
    {"VII Corps attack Vire\n?", "question"},
    {"VII Corps attack Vire\nor Mortain?", "question"},
    {"VII Corps hold. Is Vire a city?", HOLD " | question"},
    {"What about these?\n- VII Corps hold\n- bomb Vire", "question | question | question"},
    {"VII Corps attack Vire. Only if it is weakly held.",
     "VII Corps stand by. If the enemy is not at Vire (0902) in strength, attack Vire (0902)"},
    {"VII Corps attack Vire\nweather permitting", "refused: I could not tell what* | condition"},
    {"VII Corps attack Vire if\nVIII Corps holds",
     "VII Corps stand by. If VIII Corps holds, attack Vire (0902)"},
    {"If it is clear,\nbomb Vire", "condition"},
    {"If it is clear\nbomb Vire\nsweep Mortain", "refused: This order cannot wait for* | prose"},
    {"If it is clear, bomb Vire; VII Corps attack Vire", "condition"},
    {"If it is clear, bomb Vire\nand VII Corps attack Vire",
     "refused: This order cannot wait for*"},
    {"If it is clear, bomb Vire. Then VII Corps attack Vire.", "condition | condition"},
    {"If it is clear, bomb Vire. Otherwise VII Corps hold.", "condition"},
    {"VII Corps hold\nIf it is clear, bomb Vire\nVIII Corps to Avranches",
     HOLD " | condition | " MARCH},
    {"If Vire is empty:\n\n1. VII Corps to Vire\n\n2. ready\n\nVIII Corps to Avranches",
     "VII Corps stand by. If the enemy is not at Vire (0902), march to Vire (0902) | condition | "
     "VIII Corps march to Avranches (0905)"},
    {"Do NOT do the following.\nVII Corps attack Vire", "negation | negation"},
    {"Ideas for later:\nVII Corps attack Vire\n\nVII Corps hold", "prose | prose | " HOLD},
    {"VII Corps hold\nbomb Vire\nAll this only if it is clear",
     "condition | refused: This order cannot wait for*"},
    {"VII Corps hold\nLet me know if this arrives", HOLD " | condition"},
    {"Northern sector:\nVII Corps hold", "prose | " HOLD},
    {"I have been wondering for most of this week whether it is wise to see\nVII Corps attack Vire",
     "prose"},
    {"Great attack yesterday", "prose"},
    {"VII Corps did well", "prose"},
    {0},
};

static const Case refusals[] = {
    {"VII Corps attack Vire cautiously", ATTACK " {Noted: \"cautiously\"*}"},
    {"VII Corps attack Vire from the north", ATTACK " {Noted: \"from the north\"*}"},
    {"VII Corps attack Vire tomorrow", ATTACK " in turn 2 {*}"},
    {"VII Corps (less 3rd Armored): attack Vire",
     "VII Corps less 3rd Armored Division attack Vire (0902)"},
    {"❌ VII Corps attack Vire", "refused: *❌*"},
    {"> VII Corps attack Vire", "refused: *"},
    {"bomb Vire from Carentan and Mortain", "refused: *Mortain*"},
    {"VIII Corps to Avranches and Granville", "refused: A force goes to one*"},
    {"VII Corps attack Vire and Mortain", "refused: A force goes to one*"},
    {"VII Corps atack Vire", "refused: *Did you mean \"UNIT attack PLACE\"?"},
    {"VII Corps", "refused: This names a unit but gives it no order*"},
    {"4th march to Granville", "refused: *could be 4th Infantry Division or 4th Armored Division*"},
    {"VIII Corps march to Saint", "refused: *Saint-Lô (0502), Saint-Hilaire*or Saint-Malo*"},
    {"VIII Corps march to Avranche", MARCH " {I read \"Avranche\" as Avranches.}"},
    {"VIII Corps march to St Mallo", "*Saint-Malo (0909) {I read*"},
    {"VIII Corps march to St Mlo", "refused: *Did you mean Saint-Lô (0502) or Saint-Malo (0909)?"},
    {"VIII Corps march to Avranches N", "VIII Corps march to Avranches (0905)"},
    {"VII Corps attack fire", "refused: \"VII Corps attack fire\" names*"},
    {"VIII Corps march to the Selune", "VIII Corps march to 1102 {I read*}"},
    {"VIII Corps march to Avranches (0906)", "refused: *disagree*"},
    {"VIII Corps march to 905", "refused: There is no hex 905. The map runs from 0101 to 2410*"},
    {"VIIII Corps hold", "refused: You have no unit called \"VIIII Corps\"*"},
    {"5th Armored hold", "refused: You have no unit called \"5th Armored\"*"},
    {"VII Corps withdraw 40 hexes", "refused: *from 1 to 16."},
    {0},
};

void
add_language_tests(void)
{
    g_test_add_func("/language/examples", test_examples);
    g_test_add_data_func("/language/wording", wording, check_crossroads);
    g_test_add_data_func("/language/lists", lists, check_crossroads);
    g_test_add_data_func("/language/wrapping", wrapping, check_crossroads);
    g_test_add_data_func("/language/doubts", doubts, check_crossroads);
    g_test_add_data_func("/language/refusals", refusals, check_crossroads);
}
