/* Words to conditions and times. */
#include "tests/unit/orders/fixture.h"

#include "orders/conditions/condition_words.h"
#include "orders/conditions/time_words.h"

/* Where the cases are read: the plan's force, and the place last named, which may be NULL. */
typedef struct {
    const char *scenario, *side, *force, *place;
    const Case *cases;
} Setting;

static Condition *
read_condition(Parser *parser, ConditionContext context, const char *text, GError **error)
{
    g_autoptr(Tokens) tokens = tokens_new(text);
    g_autoptr(GString) notes = g_string_new(NULL);
    Condition *condition = NULL;
    if (condition_cue(tokens->first, tokens->end) == CUE_NONE)
        g_set_error_literal(error, G_FILE_ERROR, 0, "no cue");
    else
        condition_read(parser, tokens->first, tokens->end, context, &condition, notes, error);
    return condition;
}

/* What is said back must be read as the same after any cue, whatever place was named before. */
static void
check_read_back(Parser *parser, ConditionContext context, const Condition *condition,
                const char *words)
{
    json_auto_t *wanted = condition_to_json(condition, NULL);
    for (const char *const *cue = (const char *const[]){"if", "when", "until", NULL}; *cue; cue++) {
        g_autofree char *text = g_strjoin(" ", *cue, words, NULL);
        if (condition->test != TEST_UMPIRE)
            context.place = **cue == 'w' ? HEX_NONE : hex_at(2, 2);
        g_autoptr(Condition) again = read_condition(parser, context, text, NULL);
        json_auto_t *found = condition_to_json(again, NULL);
        if (!json_equal(found, wanted)) {
            g_test_message("\"%s\" is not read back", text);
            g_test_fail();
        }
    }
}

static void
check_result(const Case *one, const char *found)
{
    if (g_pattern_match_simple(one->expected, found))
        return;
    g_test_message("\"%s\" gives \"%s\", not \"%s\"", one->text, found, one->expected);
    g_test_fail();
}

/* A case expects the words said back, which for the umpire's follow "?"; or "nothing". */
static void
check_conditions(gconstpointer data)
{
    const Setting *setting = data;
    g_autoptr(View) view = start_view(setting->scenario, setting->side);
    g_autoptr(Parser) parser = parser_new(view, &chief);
    g_autoptr(Tokens) place = tokens_new(setting->place != NULL ? setting->place : "0000");
    ConditionContext context = {
        board_find(view->board, id_of(view, setting->force)),
        places_read(parser->places, place->first, place->end, place->end, NULL, NULL).hex};
    for (const Case *one = setting->cases; one->text != NULL; one++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Condition) condition = read_condition(parser, context, one->text, &error);
        g_autofree char *words =
            condition != NULL ? condition_describe(condition, view->board) : NULL;
        g_autofree char *found =
            error != NULL ? g_strconcat("refused: ", error->message, NULL)
            : condition == NULL
                ? g_strdup("nothing")
                : g_strconcat(condition->test == TEST_UMPIRE ? "umpire: " : "", words, NULL);
        check_result(one, found);
        if (condition != NULL)
            check_read_back(parser, context, condition, words);
    }
}

static const Case on_the_march[] = {
    {"if Rennes is held", "the enemy is at Rennes (*)"},
    {"if it is occupied", "the enemy is at Rennes (*)"},
    {"if held", "the enemy is at Rennes (*)"},
    {"if it's defended by armour", "enemy armor is at Rennes (*)"},
    {"if the Germans hold the town", "the enemy is at Rennes (*)"},
    {"if you find it strongly held", "the enemy is at Rennes (*) in strength"},
    {"if Rennes is held in strength", "the enemy is at Rennes (*) in strength"},
    {"if Rennes proves to be only lightly defended", "the enemy is not at Rennes (*) in strength"},
    {"if Rennes is clear of the enemy", "the enemy is not at Rennes (*)"},
    {"if Rennes isn't held", "the enemy is not at Rennes (*)"},
    {"if there is no enemy there", "the enemy is not at Rennes (*)"},
    {"if there are enemy tanks in Laval", "enemy armor is at Laval (*)"},
    {"if Renes is empty", "the enemy is not at Rennes (*)"},
    {"if Rennes or Laval is held", "the enemy is at Rennes (*) or the enemy is at Laval (*)"},
    {"if the enemy is not in Rennes or Laval", "*not at Rennes (*) and *not at Laval (*)"},
    {"if the enemy abandons Rennes", "the enemy is not at Rennes (*)"},
    {"if it meets serious opposition", "the enemy is next to it in strength"},
    {"if you run into enemy armour", "enemy armor is next to it"},
    {"if it meets the enemy in strength", "the enemy is next to it in strength"},
    {"if it meets only light resistance", "*is next to it and *not next to it in strength"},
    {"if resistance is heavy", "the enemy is at or next to Rennes (*) in strength"},
    {"on contact", "the enemy is next to it"},
    {"on meeting the enemy", "the enemy is next to it"},
    {"if opposed", "the enemy is next to it"},
    {"if held up", "the enemy is next to it"},
    {"if the way is blocked", "the enemy is next to it"},
    {"if the enemy is sighted", "the enemy is * it"},
    {"if the enemy is within 3 hexes", "the enemy is within 3 hexes of it"},
    {"if enemy armour is reported near Laval", "enemy armor is within 2 hexes of Laval (*)"},
    {"should the enemy appear at Laval", "the enemy is at or next to Laval (*)"},
    {"should Laval be held", "the enemy is at Laval (*)"},
    {"if the Germans advance on Avranches", "the enemy is approaching Avranches (*)"},
    {"in the event of a German advance on Avranches", "the enemy is approaching Avranches (*)"},
    {"if the enemy is seen moving towards Avranches", "the enemy is approaching Avranches (*)"},
    {"if Avranches is threatened", "the enemy is approaching Avranches (*)"},
    {"if pressed", "it is attacked"},
    {"if hard pressed", "it is attacked in strength"},
    {"in case of attack", "it is attacked"},
    {"if they attack", "it is attacked"},
    {"if it comes under attack", "it is attacked"},
    {"if attacked by armour", "it is attacked by armor"},
    {"if attacked by tanks or artillery", "it is attacked by armor or it is attacked by artillery"},
    {"if attacked by superior forces", "it is attacked in superior strength"},
    {"if attacked by more than two divisions", "it is attacked with 3 or more units"},
    {"if VII Corps is attacked", "VII Corps is attacked"},
    {"if the enemy attacks Avranches", "Avranches (*) is attacked"},
    {"if outnumbered", "the enemy is next to it in superior strength"},
    {"if outnumbered 2 to 1", "the enemy is next to it in a strength of 2:1 or more"},
    {"if it's attacked at 3:1 or worse", "it is attacked in a strength of 3:1 or more"},
    {"if the odds against are 3 to 1 or worse", "*next to it in a strength of 3:1 or more"},
    {"if the odds against it are 3:1 or worse", "*next to it in a strength of 3:1 or more"},
    {"if the odds are 3 to 1 against", "*next to it in a strength of 3:1 or more"},
    {"if its losses are 20% or worse", "it has lost 20%"},
    {"if it runs into anything solid", "the enemy is next to it in strength"},
    {"if they are held", "the enemy is at Rennes (*)"},
    {"if there's infantry there", "enemy infantry is at Rennes (*)"},
    {"if the Germans come within three hexes of him", "the enemy is within 3 hexes of it"},
    {"if the odds are good", "the odds at Rennes (*) are 2:1 or better"},
    {"if the odds are less than 3:2", "the odds at Rennes (*) are not 3:2 or better"},
    {"if you have 3 to 1", "the odds at Rennes (*) are 3:1 or better"},
    {"if you outnumber them", "the odds against the nearest enemy are 1:1 or better"},
    {"until it falls", "Rennes (*) is ours"},
    {"until it falls or you lose 20%", "Rennes (*) is ours or it has lost 20%"},
    {"until losses exceed a third", "it has lost 33%"},
    {"if it takes heavy casualties", "it has lost 25%"},
    {"if it loses half its strength", "it has lost 50%"},
    {"if reduced to half strength", "it is below 50% strength"},
    {"if its strength falls below 60 per cent", "it is below 60% strength"},
    {"if cut off", "it is out of supply"},
    {"once resupplied", "it is in supply"},
    {"as long as it is in supply", "it is out of supply"},
    {"once Vire is taken", "Vire (*) is ours"},
    {"after Avranches has been secured", "Avranches (*) is ours"},
    {"when VII Corps has cleared Vire", "Vire (*) is held by VII Corps"},
    {"if contact is made", "the enemy is next to it"},
    {"if Avranches comes under threat", "the enemy is approaching Avranches (*)"},
    {"if the enemy is in sight", "the enemy is * it"},
    {"after Vire falls", "Vire (*) is ours"},
    {"after taking Vire", "Vire (*) is ours"},
    {"on the capture of Vire", "Vire (*) is ours"},
    {"when VII Corps has taken Vire", "Vire (*) is held by VII Corps"},
    {"once Vire and Mortain are secure", "Vire (*) is ours and Mortain (*) is ours"},
    {"if Saint-Lo falls", "Saint-L* is lost"},
    {"if the enemy takes Avranches", "Avranches (*) is lost"},
    {"when VII Corps reaches Mortain", "VII Corps has reached Mortain (*)"},
    {"when VII Corps is at Mortain", "VII Corps has reached Mortain (*)"},
    {"when VII Corps comes up", "VII Corps has arrived"},
    {"when VII Corps arrives", "VII Corps has arrived"},
    {"once VII Corps has passed through Vire", "VII Corps has reached Vire (*)"},
    {"until relieved", "it is relieved"},
    {"until VII Corps relieves it", "it is relieved by VII Corps"},
    {"until relieved or 3 August, whichever comes first", "it is relieved or turn 3 has come"},
    {"if not relieved by 3 August", "it is not relieved and turn 3 has come"},
    {"when two days have passed", "2 turns have passed"},
    {"if attacked and outnumbered", "it is attacked and the enemy is next to it in superior *"},
    {"if Rennes or Laval is held and it is cut off", "either * or * and it is out of supply"},
    {"on my order", "I give the order"},
    {"when I give the word", "I give the order"},
    {"until further orders", "nothing"},
    {"once there", "nothing"},
    {"on arrival", "nothing"},
    {"until 20 July", "refused: \"20 July\" is past. This is turn 1 (1 August)."},
    {"if 2nd is attacked", "refused: *could be*"},
    {NULL, NULL},
};

static const Case beyond_the_engine[] = {
    {"if it looks promising", "umpire: it looks promising"},
    {"if attacked from the north", "umpire: attacked from the north"},
    {"if Rennes is held by SS troops", "umpire: *"},
    {"if attacked or it rains", "umpire: attacked or it rains"},
    {"if attacked twice", "umpire: *"},
    {"if attacked at night", "umpire: *"},
    {"if the enemy is attacked", "umpire: *"},
    {"if VII Corps attacks Vire", "umpire: *"},
    {"if you attack", "umpire: *"},
    {"if you are spotted", "umpire: *"},
    {"if the tanks attack", "umpire: *"},
    {"when the artillery arrives", "umpire: *"},
    {"if the British reach Vire", "umpire: *"},
    {"if 116th Panzer moves on Avranches", "umpire: *"},
    {"if the enemy loses 20%", "umpire: the enemy loses 20%"},
    {"if the enemy is cut off", "umpire: *"},
    {"if Vire does not fall", "umpire: *"},
    {"if it is held", "umpire: *"},
    {"if they break", "umpire: *"},
    {"if necessary", "umpire: necessary"},
    {"if attacked and cut off or outnumbered", "umpire: *"},
    {"until you are relieved and take Vire", "umpire: *"},
    {"as long as the weather holds", "it is not so that the weather holds"},
    {"when VII Corps arrives", "VII Corps has arrived"},
    {"should attack Vire", "refused: no cue"},
    {"on Rennes", "refused: no cue"},
    {"after that", "refused: no cue"},
    {"after VII Corps", "refused: no cue"},
    {"while VII Corps attacks Vire", "refused: no cue"},
    {"as long as possible", "refused: no cue"},
    {NULL, NULL},
};

static const Case in_defence[] = {
    {"until it falls", "Vire (*) is lost"},
    {"if Vire is taken", "Vire (*) is lost"},
    {"until driven out", "Vire (*) is lost"},
    {"if Vire is still held", "Vire (*) is ours"},
    {"as long as Vire holds", "Vire (*) is lost"},
    {"should the Americans reach Mortain", "the enemy is at or next to Mortain (*)"},
    {"if the odds are good", "the odds against the nearest enemy are 2:1 or better"},
    {NULL, NULL},
};

static const Case near_the_sambre[] = {
    {"if Thuin is held", "the enemy is at Thuin (*)"},
    {"if Thuin is held by us", "Thuin (*) is ours"},
    {"if Blucher comes within three hexes of him", "the enemy is within 3 hexes of it"},
    {"if Wellington is near Thuin", "the enemy is within 2 hexes of Thuin (*)"},
    {"if Wellington is not near Thuin", "umpire: *"},
    {"if Wellington attacks", "umpire: *"},
    {"IF NOBODY IS NEAR Thuin", "umpire: *"},
    {NULL, NULL},
};

static const Case at_the_crossroads[] = {
    {"until Picton's 5th Division relieves it", "it is relieved by 5th Division"},
    {"if Blucher is near Ligny", "umpire: *"},
    {NULL, NULL},
};

static void
test_where_a_condition_ends(void)
{
    static const Case cases[] = {
        {"if Rennes is held bypass it", "if Rennes is held"},
        {"if attacked fall back on Avranches", "if attacked"},
        {"if Rennes is held 4th Armored bypass it", "if Rennes is held"},
        {"until relieved and attack Vire", "until relieved"},
        {"until further orders", "until further orders"},
        {"if attacked from the north fall back", ""},
        {"if attacked tomorrow fall back", ""},
        {"if it rains stop", ""},
    };
    g_autoptr(View) view = start_view("normandy-1944", "allies");
    g_autoptr(Parser) parser = parser_new(view, &chief);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Tokens) tokens = tokens_new(cases[i].text);
        ConditionContext context = {NULL, HEX_NONE};
        g_autofree char *found =
            span_text(tokens->first, condition_extent(parser, tokens->first, tokens->end, context));
        check_result(&cases[i], found);
    }
}

/* A case expects the role and the number, then any words that are left. */
static void
check_times(gconstpointer data)
{
    static const char *const roles[] = {"none", "start", "end", "deadline"};
    const Setting *setting = data;
    g_autoptr(View) view = start_view(setting->scenario, setting->side);
    g_autoptr(Parser) parser = parser_new(view, &chief);
    for (const Case *one = setting->cases; one->text != NULL; one++) {
        g_autoptr(Tokens) tokens = tokens_new(one->text);
        g_autoptr(GError) error = NULL;
        TimePhrase time = time_read(parser, tokens->first, tokens->end, NULL, &error);
        g_autofree char *rest = span_text(time.end, tokens->end);
        g_autofree char *found =
            error != NULL ? g_strdup(error->message)
            : time.role == TIME_NONE
                ? g_strdup("none")
                : g_strdup_printf("%s %s%d %s", roles[time.role],
                                  time.test == TEST_LASTED ? "+" : "", time.number, rest);
        check_result(one, g_strchomp(found));
    }
}

static const Case days[] = {
    {"at dawn", "start 0"},
    {"tonight", "start 0"},
    {"at 0800", "start 0"},
    {"today", "start 0"},
    {"tomorrow", "start 2"},
    {"tomorrow at first light", "start 2"},
    {"at 0600 tomorrow", "start 2"},
    {"next turn", "start 2"},
    {"on turn 4", "start 4"},
    {"on 3 August", "start 3"},
    {"on the 3rd of August 1944", "start 3"},
    {"at 030600Z Aug", "start 3"},
    {"on Aug 3", "start 3"},
    {"on Thursday 3 August", "start 3"},
    {"on Friday", "start 4"},
    {"on 3 August 4th Armored moves", "start 3 4th Armored moves"},
    {"tomorrow, 0905", "start 2 0905"},
    {"D+2", "start 3"},
    {"on day 3", "start 3"},
    {"in two days", "start 3"},
    {"after two days", "start +2"},
    {"not before 5 August", "start 5"},
    {"after 5 August", "start 6"},
    {"in September", "start 32"},
    {"for two days", "end +2"},
    {"for 6 hours", "end +1"},
    {"for a week", "end +7"},
    {"for today", "end 2"},
    {"until dawn", "end 2"},
    {"until 3 August", "end 3"},
    {"until the end of turn 3", "end 4"},
    {"by 3 August", "deadline 3"},
    {"NLT 3 Aug", "deadline 3"},
    {"within three days", "deadline 4"},
    {"on 30 July", "\"on 30 July\" is past. This is turn 1 (1 August)."},
    {"in October", "\"in October\" is after the end of the game*turn 42 (11 September)."},
    {"on 31 September", "none"},
    {"by night", "none"},
    {"5th march to Laval", "none"},
    {"on the 3rd Armored", "none"},
    {"0905", "none"},
    {"for Rennes", "none"},
    {"turn 2 hexes south", "none"},
    {NULL, NULL},
};

static const Case six_hours[] = {
    {"at dawn", "start 0"},
    {"at 0800", "start 2"},
    {"not before 0800", "start 2"},
    {"at noon", "start 3"},
    {"at 3 pm", "start 3"},
    {"at 3 p.m.", "start 3"},
    {"at 9", "start 2"},
    {"at half past nine", "start 3"},
    {"at 3 to 1", "none"},
    {"in 3 columns", "none"},
    {"at 4 tomorrow morning", "start 5"},
    {"at four o'clock", "start 4"},
    {"this evening", "start 3"},
    {"tomorrow", "start 4"},
    {"at 0200", "start 4"},
    {"at 0200 today", "*is past*"},
    {"until dawn", "end 4"},
    {"for twelve hours", "end +2"},
    {"for the night", "end 4"},
    {"arriving no later than noon", "deadline 2"},
    {NULL, NULL},
};

static const Case thirds_of_a_day[] = {
    {"this morning", "start 0"},  {"this afternoon", "start 2"}, {"tonight", "start 3"},
    {"tomorrow", "start 4"},      {"on 7 September", "start 7"}, {"for a day", "end +3"},
    {"until nightfall", "end 3"}, {"tomorrow night", "start 6"}, {NULL, NULL},
};

static const Case half_hours[] = {
    {"at 14:00", "start 2"},       {"at 4:30 pm", "start 7"},
    {"at 1645", "start 8"},        {"for an hour", "end +3"},
    {"at 1300", "*is past*"},      {"tomorrow", "*after the end of the game*"},
    {"until nightfall", "end 14"}, {NULL, NULL},
};

static const Case half_months[] = {
    {"in May", "start 0"},         {"in June", "start 3"},    {"in late June", "start 4"},
    {"on 20 July", "start 6"},     {"next month", "start 3"}, {"for two months", "end +4"},
    {"until the autumn", "end 9"}, {"in April", "*is past*"}, {NULL, NULL},
};

static const Case two_days[] = {{"on 16 August", "start 2"},
                                {"on 17 August", "start 2"},
                                {"tomorrow", "start 0"},
                                {NULL, NULL}};

void
add_condition_tests(void)
{
    static const struct {
        const char *name;
        GTestDataFunc check;
        Setting setting;
    } tests[] = {
        {"on-the-march",
         check_conditions,
         {"normandy-1944", "allies", "6th Armored Division", "Rennes", on_the_march}},
        {"half-understood-is-the-umpires",
         check_conditions,
         {"normandy-1944", "allies", "6th Armored Division", NULL, beyond_the_engine}},
        {"in-defence",
         check_conditions,
         {"crossroads", "germans", "353rd Infantry Division", "Vire", in_defence}},
        {"named-enemies",
         check_conditions,
         {"waterloo-1815", "french", "II Corps", NULL, near_the_sambre}},
        {"a-friend-named-twice",
         check_conditions,
         {"waterloo-1815", "anglo-allied", "2nd Netherlands Division", NULL, at_the_crossroads}},
        {"days", check_times, {"normandy-1944", "allies", .cases = days}},
        {"six-hours", check_times, {"waterloo-1815", "french", .cases = six_hours}},
        {"thirds-of-a-day", check_times, {"marne-1914", "allies", .cases = thirds_of_a_day}},
        {"half-hours", check_times, {"st-privat-1870", "french", .cases = half_hours}},
        {"half-months", check_times, {"marlborough-1702", "french", .cases = half_months}},
        {"two-days", check_times, {"west-1914", "germans", .cases = two_days}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
        g_autofree char *path = g_strconcat("/conditions/", tests[i].name, NULL);
        g_test_add_data_func(path, &tests[i].setting, tests[i].check);
    }
    g_test_add_func("/conditions/where-one-ends", test_where_a_condition_ends);
}
