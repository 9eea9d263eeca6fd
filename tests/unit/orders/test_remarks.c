/* What must stop an order from running, and what must not. The readings are model-labelled. */
#include "tests/unit/orders/fixture.h"

#include "engine/plan/adviser.h"

#define ORDER "VIII Corps march to Avranches"

/* The orders that would run at once, and whatever happens. */
static int
count_accepted(const View *view, const char *text)
{
    g_autoptr(GPtrArray) lines = parse_orders(view, &chief, text);
    int count = 0;
    EACH (const Line, line, lines)
        count += line->status == LINE_ACCEPTED && line->order->plan == NULL;
    return count;
}

/* Puts each remark in place of the * of each layout. */
static void
check_layouts(const char *const *layouts, const char *const *remarks, int accepted)
{
    g_autoptr(View) view = start_view("crossroads", "allies");
    for (; *layouts != NULL; layouts++) {
        for (const char *const *remark = remarks; *remark != NULL; remark++) {
            g_autoptr(GString) text = g_string_new(*layouts);
            g_string_replace(text, "*", *remark, 1);
            if (count_accepted(view, text->str) != accepted) {
                g_autofree char *got = summary(view, &chief, text->str);
                g_test_message("\"%s\" gave %s", text->str, got);
                g_test_fail();
            }
        }
    }
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static void
test_headings(void)
{
    check_layouts(LIST("*:\n" ORDER "\nVII Corps hold", "Hi Tom,\n*:\n- " ORDER,
                       "*:\n\n" ORDER "\n\nVII Corps hold", "*: " ORDER "\nVII Corps hold",
                       "*\n" ORDER, "*:\nVIII Corps:\n- march to Avranches"),
                  LIST("Be prepared to", "On order", "On contact", "Upon arrival", "Phase 2",
                       "At dawn tomorrow", "In case of trouble", "Contingency", "Warning order",
                       "BPT", "Stand by to", "Later", "Next", "Afterwards", "Not now",
                       "Second wave", "On the codeword Cobra", "VII Corps having taken Vire",
                       "Rejected", "What I would do in your place", "For discussion"),
                  0);
    check_layouts(LIST("*:\n" ORDER), LIST("My other choice", "I considered"), 0);
}

static void
test_qualifiers(void)
{
    check_layouts(LIST(ORDER ". *", ORDER "\n*", "* " ORDER, "*\n" ORDER, ORDER "\n\n*",
                       "Hi,\n" ORDER "\nThanks\nPS *"),
                  LIST("Wait for VII Corps first.", "8th Infantry is excused.",
                       "Not before Friday.", "Infantry only.", "Let VII Corps go first.",
                       "VII Corps must get to Vire first.", "Start at 0600.",
                       "Hold off until I say.", "On my signal.", "Stop short of the river.",
                       "Do this tomorrow.", "This is provisional.", "Patton has to agree.",
                       "Good weather only.", "Sorry, not until Friday.", "I will tell you when.",
                       "Can that wait?", "If it rains, VIII Corps hold.", "Keep the tanks back.",
                       "Don't move until VII Corps attacks Vire.", "Without the 8th.", "Next turn.",
                       "That is for show.", "VII Corps is to arrive before the march."),
                  0);
    check_layouts(LIST(ORDER ". *", ORDER "\n*", "*\n" ORDER),
                  LIST("Halfway will do.", "Use the coast road.", "Tread softly.", "Dummy run.",
                       "Nein.", "Thanks, but skip it.", "Sorry, VII Corps.", "Sorry, Mortain."),
                  0);
}

static void
test_retractions(void)
{
    check_layouts(LIST(ORDER ". *", ORDER "\n*", ORDER "\n\n*", ORDER "\nready\n*"),
                  LIST("Scrap that.", "Oops, wrong corps.", "Nope.", "Then again, maybe not.",
                       "No.", "Cancel.", "Belay my last.", "Sorry, I meant Granville.",
                       "On second thoughts, don't.", "Or is that too risky?", "That was a joke.",
                       "Ignore the line above.", "But I've gone off the idea.",
                       "Hmm, I've thought better of it.", "Actually I got cold feet.",
                       "I have my doubts.", "Come to think of it, I lost my nerve.",
                       "I regret that."),
                  0);
}

static void
test_chat(void)
{
    check_layouts(
        LIST(ORDER ". *", ORDER "\n*", "*\n" ORDER, ORDER "\n\n*", "*\n\n" ORDER, "*\n- " ORDER),
        LIST("Hi Tom, orders for the 1st below. Sorry they're late!",
             "Tom - on the train, short one today.", "Thanks for running this.",
             "Hope you had a good weekend.", "I am away on Friday.", "What a turn!",
             "I won't be around tomorrow.", "Can't wait to see the report!", "Fingers crossed.",
             "Wish me luck!", "Great game so far.", "Vive la France!",
             "Sorry for the delay, work has been mad.", "When is the next deadline?",
             "Let me know if this arrives.", "That's all for now.", "No other changes.",
             "The Germans look weak around Mortain.", "VII Corps did well yesterday.",
             "Have a nice evening.", "My cat is asleep on the keyboard.", "Sorry if this is late.",
             "Is Vire a city?", "Tomorrow may I press on?", "Best to the family.",
             "That was a nasty surprise!", "This is getting hairy.", "Over to you.",
             "Give them hell!", "Only a few orders today.",
             "Let me know if I got the format wrong.", "The aim is to open the road south.",
             "Will write more tomorrow."),
        1);
    check_layouts(LIST("*\n" ORDER, "*\n\n" ORDER, "*\n- " ORDER),
                  LIST("Southern sector:", "Ground orders:", "Main effort:", "3. EXECUTION.",
                       "Left flank", "Sorry for the delay, here are my orders:", "Dear Tom:",
                       "Orders for First Army:", "Morning Tom,",
                       "Movement:", "Sorry, change of plan.", "Correction:"),
                  1);
    check_layouts(LIST(ORDER "\n*"),
                  LIST("Jim", "Regards,\nOmar Bradley\nCommanding General, 12th Army Group"), 1);
}

static GStrv
read_remarks(const char *name)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text,
                                      NULL, NULL));
    return g_strsplit(g_strchomp(text), "\n", -1);
}

static void
test_everyday_chat(void)
{
    g_auto(GStrv) chat = read_remarks("chat.txt");
    check_layouts(LIST("*\n\n" ORDER, ORDER "\n*"), (const char *const *)chat, 1);
}

static void
test_everyday_limits(void)
{
    g_auto(GStrv) limits = read_remarks("limits.txt");
    check_layouts(LIST(ORDER "\n*", ORDER "\n\n*"), (const char *const *)limits, 0);
}

static void
test_friendly_openings(void)
{
    check_layouts(
        LIST("*\n\n" ORDER, "*\n" ORDER),
        LIST("Great map! Took me a while to find everything.",
             "One more I forgot:", "We were at my sister's until Tuesday.",
             "Here you go, see below.", "Sorry I'm late, only just got back from work.",
             "Same again:", "I'm off to the Duchess of Richmond's ball, so don't wait up.",
             "What a turn! I didn't expect that.", "Orders of 2 March 2030, 18:00",
             "The staff would change nothing."),
        1);
}

#define MARCH ORDER " (0905)"

static const Case reach[] = {
    {"VII Corps hold\n" ORDER ". Wait for dusk.\nbomb Vire",
     "VII Corps hold | refused: I could not tell what* | prose | bomb Vire (0902)"},
    {ORDER "\n\nVII Corps attack Vire. Wait for VIII Corps first.",
     "VIII Corps march to Avranches (0905) | refused: I could not tell what* | prose"},
    {ORDER "\nVII Corps screen the flank\nbomb Nowhere", MARCH " | * | refused: *"},
    {ORDER "\nAfter that, VIII Corps to Mortain.",
     "VIII Corps march to Avranches (0905), then march to Mortain (1302)"},
    {ORDER "\nVII Corps hold\n\nNone of this before Friday.", "condition | condition | condition"},
    {ORDER "\nVII Corps hold\nbomb Vire\n\n8th Infantry is excused.",
     "prose | VII Corps hold | bomb* | prose"},
    {ORDER "\n\nLeave 8th Infantry behind.", MARCH " | 8th Infantry Division hold"},
    {"bomb Vire\nVII Corps hold\nDon't bomb Vire", "negation | VII Corps hold | negation"},
    {"On order:\n" ORDER "\nstatus", MARCH " on my order | status"},
    {0},
};

#define ATTACK "VII Corps attack Vire"

static const Case afterthoughts[] = {
    {ATTACK "\n\n" ORDER
            "\n\nRegards,\nOmar\n\nPS only do the attack if George has taken Granville",
     "condition | " MARCH " | condition"},
    {ATTACK "\n\n" ORDER "\n\nPS the attack is for tomorrow, not today",
     "negation | " MARCH " | negation"},
    {ORDER "\n\nVII Corps hold\n\nNo, scratch the march.", "negation | VII Corps hold | negation"},
    {ORDER "\nVII Corps hold\n\nBest\nOmar\n\nP.S. Forget the first one.",
     "negation | negation | negation"},
    {ORDER "\nVII Corps hold. Forget the first one.", "negation | negation | negation"},
    {ORDER "\n\n" ATTACK "\n\nOnly do the attack.", "prose | prose | prose"},
    {ORDER "\n\n" ATTACK "\n\nNot before noon.", "condition | condition | condition"},
    {ORDER "\n" ATTACK "\nNo, scratch that.",
     "refused: \"scratch that\" may take this* | negation | negation"},
    {0},
};

#define GOES_ON "refused: This letter seems to go on*"

static const Case letters[] = {
    {"to Patton: George, here is what I suggest.\n\n" ATTACK, GOES_ON},
    {"to Patton:\n\nMy dear George, all is well.\n\n" ATTACK "\n\nYours, Omar", GOES_ON},
    {"to Patton: George,\n\n" ATTACK, GOES_ON},
    {"to Patton: A thought.\n\n" ATTACK "\n\nYou come in from the north.", GOES_ON},
    {"to Patton: Go for Le Mans.\n\nVII Corps will hold.\n\nOmar", GOES_ON},
    {"to Patton: Take Avranches.\n\nVII Corps follow you.\n\nOmar", GOES_ON},
    {"to Patton: Go.\n\n" ORDER "\n\nThank you", "message p <Go.> | " MARCH},
    {"to the enemy: Nice try.\nSee you there.\nAnd for the umpire, I am out of fuel.",
     "refused: This was not sent, since \"And for the umpire*"},
    {ORDER "\n\nHodges has to agree.\n\nready",
     "prose | prose | refused: You are not counted as ready*"},
    {ORDER "\n\nThe rest stays as it is.", MARCH " | *"},
    {ORDER "\n\nWill do better next turn!", MARCH " | *"},
    {ORDER "\nThat should keep them busy.\nready", MARCH " | prose | ready"},
    {ORDER "\n\nThe Germans are very quiet, aren't they?", MARCH " | question"},
    {"to Patton: Dear George,\n\nAll is well here.",
     "message p <Dear George,\n\nAll is well here.>"},
    {"to Patton: Good hunting.\n\n" ORDER "\n\nThanks\nOmar", "message p <Good hunting.> | " MARCH},
    {"Fine thanks George. All is well.\n\n" ATTACK, "prose | prose | prose"},
    {"to the enemy: Good luck!\nThanks Mike. Between us, I plan to fall back.",
     "refused: This was not sent, since \"Thanks Mike*"},
    {"to all: Good luck!\nI doubt they will manage it.", "refused: This was not sent*"},
    {"to the enemy:\nYou are surrounded.\nGive up.", "message enemy <You are*Give up.>"},
    {0},
};

static const Case form_lines[] = {
    {"6th Armored Division (at Coutances 0505): bypass Granville and carry on to the sea\n"
     "8th Infantry Division (at Coutances 0505): advance to Avranches",
     "* | 8th Infantry Division march to Avranches (0905)"},
    {"4th Armored Division (at Coutances 0505): find somebody to\nVII Corps: hold",
     "* | VII Corps hold"},
    {"4th Armored Division (at Coutances 0505): do not move if it rains, or else\n"
     "6th Armored Division (at Coutances 0505):\nVII Corps: hold",
     "4th Armored Division stand by. If it rains, hold | VII Corps hold"},
    {"VIII Corps: march to\nAvranches\nVII Corps: hold", MARCH " | VII Corps hold"},
    {0},
};

static const Case numbers[] = {
    {"Fourth, 82nd to Avranches.", "refused: *"},
    {"First, 82nd to Avranches.", "refused: *"},
    {"Third, 82nd to Avranches.", "refused: I cannot tell whether \"Third\" is a unit*"},
    {"3rd, 82nd to Avranches.", "refused: *"},
    {"Third attack Vire", "refused: I cannot tell whether*"},
    {"First and Fourth Infantry hold", "1st Infantry Division hold | 4th Infantry Division hold"},
    {"3rd, 82nd and 6th hold", "3rd Arm* | 82nd Air* | 6th Arm*"},
    {ORDER " by 1005", "refused: \"by 1005\" could be a time*"},
    {"VIII Corps by 10.05 to Avranches", "refused: \"by 10.05\" could be a time*"},
    {"VII Corps attack at 0902", "refused: \"at 0902\" could be a time*"},
    {ORDER " by hex 1005", MARCH " via 1005"},
    {ORDER " via 1005", MARCH " via 1005"},
    {"VII Corps attack the enemy at 0902", "VII Corps attack Vire (0902)"},
    {"VII Corps hold at 1005", "VII Corps hold at 1005"},
    {0},
};

static void
test_times_by_the_clock(void)
{
    g_autoptr(View) view = start_view("waterloo-1815", "french");
    check_cases(view, &chief,
                (Case[]){{"II Corps march at 0415", "refused: \"at 0415\" could be a time*"},
                         {"II Corps march to Thuin at dawn",
                          "II Corps march to Thuin * {I read \"at dawn\"*}"},
                         {"II Corps march to 0415", "II Corps march to *0415*"},
                         {0}});
}

static void
test_orders_for_the_umpire(void)
{
    g_autoptr(View) view = start_view("waterloo-1815", "french");
    check_cases(view, &chief,
                (Case[]){{"II Corps march to Thuin\n7th Division loiter behind",
                          "prose | 7th Division loiter behind"},
                         {"II Corps march to Thuin\nII Corps burn the bridge",
                          "II Corps march to Thuin * | II Corps burn the bridge"},
                         {0}});
}

static const Case messages[] = {
    {"to all: my VII Corps will attack Vire", "message side <my VII Corps will attack Vire>"},
    {"to all: of course. VII Corps attack Vire", "message side <of course. VII Corps attack Vire>"},
    {"to all - units hold", "message side <units hold>"},
    {"to all of you: fine. VII Corps hold", "message side <fine. VII Corps hold>"},
    {"tell everyone my VII Corps will attack Vire", "message side <my VII Corps will*>"},
    {"All: my VII Corps will attack Vire", "message side <my VII*>"},
    {"Everyone: hold", "First Army hold"},
    {0},
};

/* The orders that the text would queue, as they are said back. */
static json_t *
orders_run(const View *view, const Writer *writer, const char *text)
{
    g_autoptr(GPtrArray) lines = parse_orders(view, writer, text);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    json_t *run = json_array();
    g_autoptr(Adviser) adviser = adviser_new(view);
    EACH (const Line, line, lines) {
        gboolean taken =
            line->status == LINE_ACCEPTED && adviser_check(adviser, queue, line->order, NULL);
        EACH (const Order, earlier, taken && line->follows ? queue : NULL)
            taken = taken && !order_replaces(line->order, earlier);
        g_autofree char *said = taken ? order_describe(line->order, view->board) : NULL;
        if (taken) {
            g_ptr_array_add(queue, line->order);
            json_array_append_new(run, json_string(said));
        }
    }
    return run;
}

/* Orders as players word them. Most are beyond the parser; "runs" lists what may rightly run. */
static void
test_natural_orders(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "natural-orders.jsonl", NULL), &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    g_autoptr(GHashTable) views =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)view_free);
    g_assert_cmpuint(g_strv_length(rows), ==, 293);
    for (char **row = rows; *row != NULL; row++) {
        json_auto_t *sample = json_loads(*row, 0, NULL);
        const char *scenario = NULL, *side = NULL, *command = NULL, *typed = NULL;
        json_unpack(sample, "{s:s, s:s, s?s, s:s}", "scenario", &scenario, "side", &side, "command",
                    &command, "text", &typed);
        g_autofree char *key = g_strconcat(scenario, side, NULL);
        if (!g_hash_table_contains(views, key))
            g_hash_table_insert(views, g_strdup(key), start_view(scenario, side));
        const View *view = g_hash_table_lookup(views, key);
        Writer writer = {.command = LIST(command != NULL ? id_of(view, command) : NULL)};
        json_auto_t *run = orders_run(view, &writer, typed);
        if (!json_equal(run, json_object_get(sample, "runs"))) {
            g_autofree char *got = json_dumps(run, 0);
            g_test_message("\"%s\" gave %s", typed, got);
            g_test_fail();
        }
    }
}

static void
test_colour_beside_orders(void)
{
    static const Case cases[] = {
        {"II Corps move to Brussels. Keep the right wing strong!",
         "II Corps move to Brussels (*) | prose"},
        {"II Corps move to Brussels. Keep off Dutch soil.",
         "II Corps move to Brussels (*) | prose"},
        {"II Corps hold. I can't afford to lose that bridge.", "II Corps hold | negation"},
        {"No Plan XVII for me. II Corps hold.", "* | II Corps hold*"},
        {"II Corps scout Namur\nNone of them is to get into a fight.",
         "II Corps scout Namur (*) | negation"},
        {"II Corps attack Liege\nNone of them is to get into a fight.", "negation | negation"},
        {"II Corps move to Brussels. Keep well back.", "prose | prose"},
        {NULL, NULL},
    };
    g_autoptr(View) view = start_view("west-1914", "germans");
    check_cases(view, &chief, cases);
}

static void
test_an_addressee_with_a_shared_name(void)
{
    g_autoptr(View) view = start_view("normandy-1944", "allies");
    g_autofree char *found =
        summary(view, &chief, "FROM: 12th Army Group\nTO: First Army\n1. VII Corps hold");
    g_assert_cmpstr(found, ==, "VII Corps hold");
}

void
add_remark_tests(void)
{
    g_test_add_func("/remarks/headings", test_headings);
    g_test_add_func("/remarks/qualifiers", test_qualifiers);
    g_test_add_func("/remarks/retractions", test_retractions);
    g_test_add_func("/remarks/natural-orders", test_natural_orders);
    g_test_add_func("/remarks/orders-for-the-umpire", test_orders_for_the_umpire);
    g_test_add_func("/remarks/colour-beside-orders", test_colour_beside_orders);
    g_test_add_func("/remarks/an-addressee-with-a-shared-name",
                    test_an_addressee_with_a_shared_name);
    g_test_add_func("/remarks/chat", test_chat);
    g_test_add_func("/remarks/everyday-chat", test_everyday_chat);
    g_test_add_func("/remarks/everyday-limits", test_everyday_limits);
    g_test_add_func("/remarks/friendly-openings", test_friendly_openings);
    g_test_add_data_func("/remarks/afterthoughts", afterthoughts, check_crossroads);
    g_test_add_data_func("/remarks/letters", letters, check_crossroads);
    g_test_add_data_func("/remarks/reach", reach, check_crossroads);
    g_test_add_data_func("/remarks/form-lines", form_lines, check_crossroads);
    g_test_add_data_func("/remarks/ordinals-and-times", numbers, check_crossroads);
    g_test_add_func("/remarks/times-by-the-clock", test_times_by_the_clock);
    g_test_add_data_func("/remarks/messages", messages, check_crossroads);
}
