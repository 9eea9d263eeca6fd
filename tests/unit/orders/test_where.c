/* Places as people give them, and forces as people call them, in every game. */
#include "engine/model/pieces.h"
#include "engine/turn/turn.h"
#include "orders/general/subjects.h"
#include "orders/names/ambiguity.h"
#include "orders/names/where.h"
#include "rules/registry.h"
#include "tests/unit/orders/fixture.h"

/* `how` has a letter for each flag of a Standpoint: stands, attacks, retires, crosses. */
typedef struct {
    const char *how;
    const char *text;
    const char *expected;
} PlaceCase;

static void
append_fault(GString *got, const GError *error, const char *text)
{
    g_auto(GStrv) readings = ambiguity_reword(error, text);
    g_autofree char *choices = g_strjoinv("; ", readings);
    g_string_append_printf(got, "refused: %s", error->message);
    if (*choices != '\0')
        g_string_append_printf(got, " [%s]", choices);
}

static void
expect(const char *text, const GString *got, const char *expected)
{
    if (g_pattern_match_simple(expected, got->str))
        return;
    g_test_message("\"%s\"\n   gave %s\n   not  %s", text, got->str, expected);
    g_test_fail();
}

/* A reading is summed up as its kind, its hexes, any {note} and any <words left over>. */
static void
append_where(GString *got, const Standpoint *standpoint, const Where *where, const GString *notes)
{
    static const char *const kinds[] = {"", "", "line ", "route ", "enemy ", "friend "};
    g_string_append(got, kinds[where->kind]);
    Hex points[WHERE_MAX_HEXES];
    guint count = where->kind == WHERE_ROUTE
                      ? where_waypoints(standpoint, where, where->hex, points)
                      : where->count;
    for (guint i = 0; i <= count; i++) {
        const Hex *hexes = where->kind == WHERE_ROUTE ? points : where->hexes;
        g_autofree char *hex =
            board_describe_hex(standpoint->view->board, i < count ? hexes[i] : where->hex);
        g_string_append_printf(got, "%s%s", hex, i + 1 < count ? ", " : i < count ? ": " : "");
    }
    if (notes->len > 0)
        g_string_append_printf(got, " {%.*s}", (int)notes->len - 1, notes->str);
}

static GString *
read_place(const View *view, const char *name, const PlaceCase *one)
{
    g_autoptr(Parser) parser = parser_new(view, &chief);
    g_autoptr(GPtrArray) force = pieces_of_one(board_find(view->board, id_of(view, name)));
    Standpoint standpoint = {.view = view,
                             .names = parser->names,
                             .places = parser->places,
                             .force = force,
                             .stands = strchr(one->how, 's') != NULL,
                             .attacks = strchr(one->how, 'a') != NULL,
                             .retires = strchr(one->how, 'r') != NULL,
                             .crosses = strchr(one->how, 'c') != NULL};
    g_autoptr(Tokens) words = tokens_new(one->text);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    GString *got = g_string_new(NULL);
    guint length = where_match(&standpoint, words->first, words->end);
    Where where =
        where_read(&standpoint, words->first, words->first + 1, words->end, notes, &error);
    g_assert_true((error != NULL) == (where.kind == WHERE_NONE));
    g_string_append(got, length == 0 ? "unmatched " : "");
    if (error != NULL)
        append_fault(got, error, one->text);
    else
        append_where(got, &standpoint, &where, notes);
    g_autofree char *rest = span_text(where.end, words->end);
    if (error == NULL && *rest != '\0')
        g_string_append_printf(got, " <%s>", rest);
    return got;
}

/* As the side sees it when the game opens. */
static View *
opening_view(const char *scenario, const char *side)
{
    json_auto_t *json = scenario_load(scenario, NULL);
    g_autoptr(World) world = turn_start(scenario_board(json, NULL), "seed");
    return world_view(world, side);
}

static void
check_places(const char *scenario, const char *side, const char *force, const PlaceCase *cases)
{
    g_autoptr(View) view = opening_view(scenario, side);
    for (; cases->text != NULL; cases++) {
        g_autoptr(GString) got = read_place(view, force, cases);
        expect(cases->text, got, cases->expected);
    }
}

/* The forces are joined by " + ", and those left out follow " - ". */
static void
check_forces(const char *scenario, const char *side, const char *command, const Case *cases)
{
    g_autoptr(View) view = start_view(scenario, side);
    const char *ids[] = {command != NULL ? id_of(view, command) : NULL, NULL};
    Writer writer = {.command = ids};
    g_autoptr(Parser) parser = parser_new(view, &writer);
    for (; cases->text != NULL; cases++) {
        g_autoptr(Tokens) words = tokens_new(cases->text);
        g_autoptr(GPtrArray) forces = g_ptr_array_new();
        g_autoptr(GPtrArray) less = g_ptr_array_new();
        g_autoptr(GError) error = NULL;
        g_autoptr(GString) got = g_string_new(NULL);
        Stretch stretch = {words->first, words->first + 1, words->end, NULL};
        if (subjects_match(parser, words->first, words->end) > 0)
            stretch.at = subjects_read(parser, stretch, forces, &error);
        if (error == NULL && stretch.at < stretch.end)
            stretch.at = subjects_read_less(parser, stretch, forces, less, &error);
        for (guint i = 0; error == NULL && i < forces->len + less->len; i++) {
            g_autofree char *name =
                entity_full_name(i < forces->len ? forces->pdata[i] : less->pdata[i - forces->len]);
            g_string_append_printf(got, "%s%s",
                                   i == 0            ? ""
                                   : i < forces->len ? " + "
                                                     : " - ",
                                   name);
        }
        g_autofree char *rest = span_text(stretch.at, words->end);
        if (error != NULL)
            append_fault(got, error, cases->text);
        else if (*rest != '\0')
            g_string_append_printf(got, "<%s>", rest);
        expect(cases->text, got, cases->expected);
    }
}

static void
test_places_compass(void)
{
    static const PlaceCase cases[] = {
        {"", "two hexes south-east", "0706 {I read \"two hexes south-east\" as 0706.}"},
        {"", "2 hexes east", "0705 {*}"},
        {"", "east", "Saint-Hilaire-du-Harcouët (1305) {*}"},
        {"", "due south for three hexes", "0508 {*}"},
        {"", "SE 2 hexes", "0706 {*}"},
        {"", "east as far as you can get", "Saint-Hilaire-du-Harcouët (1305) {*}"},
        {"", "north of Avranches", "0904 {*}"},
        {"", "a position just north of Avranches", "0904 {*}"},
        {"", "two hexes west of Mortain", "1102 {*}"},
        {"", "east to Avranches", "Avranches (0905)"},
        {"", "west to Avranches",
         "refused: \"west to Avranches\" gives two ways: Avranches (0905) is not west of Coutances "
         "(0505). Write the place or the direction. [to Avranches; west]"},
        {"", "south toward Granville", "Granville (0509)"},
        {"", "east through Avranches to Mortain", "route Avranches (0905): Mortain (1302)"},
        {"", "two hexes towards Mortain", "0704 {*}"},
        {"", "back two hexes", "0306 {*}"},
        {"r", "two hexes", "unmatched 0306 {* as 0306.}"},
        {"", "two hexes", "unmatched refused: *which way*[two hexes forward; two hexes back]"},
        {"", "10 km east",
         "refused: \"10 km\" cannot be measured, since the map has no such scale. Give it in "
         "hexes."},
        {"", "east flank", "unmatched refused: There is no place called \"east\"*"},
        {"", "north of Avranchs",
         "0904 {I read \"Avranchs\" as Avranches. I read \"north of Avranchs\" as 0904.}"},
        {"", "north of Atlantis", "refused: There is no place called \"Atlantis\"*"},
        {"", "between Coutances and Avranches", "0705 {*}"},
        {"", "halfway to Mayenne", "1205 {*}"},
        {"", "near Granville", "Granville (0509)"},
        {"", "outside Avranches", "0805 {*}"},
        {"", "beyond Avranches", "1005 {*}"},
        {"", "behind Avranches", "0906 {*}"},
        {"", "the bridge at Avranches", "Avranches (0905)"},
        {"", "the Avranches crossroads", "Avranches (0905)"},
        {"", "across the Selune", "1202 {*}"},
        {"s", "the line of the Selune", "1102 {*}"},
        {"", "VII Corps", "friend Saint-Lô (0502) {* as VII Corps, now at Saint-Lô (0502).}"},
        {"", "behind 1st Infantry", "0402 {*}"},
        {"", "there", "unmatched refused: There is no place called \"there\"*"},
        {"", "at dawn", "unmatched refused: There is no place called \"at\"*"},
        {0},
    };
    check_places("crossroads", "allies", "4th Armored Division", cases);
}

static void
test_places_normandy(void)
{
    static const PlaceCase cases[] = {
        {"", "west into Brittany", "2245 {*}"},
        {"", "10 miles south", "3943 {*}"},
        {"", "the Coutances-Granville-Avranches road",
         "route Avranches (3940), Granville (3738): Coutances (3935)"},
        {"s", "the Avranches-Rennes road", "Pontaubault (3941) {*}"},
        {"s", "the road to Rennes", "3942 {*}"},
        {"", "the road at Mortain", "Mortain (4440)"},
        {"", "along the Rennes road to Bain", "route Rennes (3648): Bain (3651)"},
        {"", "the line Tinchebray - Flers", "line Tinchebray (4639), Flers (4839): 4739"},
        {"s", "the line Vire - Mortain - Domfront",
         "line Vire (4438), Mortain (4440), Domfront (4742): 4541"},
        {"s", "the Vire-Mortain line", "line Vire (4438), Mortain (4440): Sourdeval (4439)"},
        {"", "a crossing over the Mayenne at Laval", "Laval (4648)"},
        {"", "across the Mayenne at Laval", "route Laval (4648): 4749 {* as 4749.}"},
        {"", "Mayenne", "Mayenne (4746)"},
        {"", "the Mayenne", "4744 {*}"},
        {"c", "the Selune at Pontaubault", "route Avranches (3940) {* as Avranches (3940).}"},
        {"", "the high ground near Mortain", "Mortain (4440)"},
        {"", "the woods north of Alencon", "5442 {*}"},
        {"a", "the enemy at Percy", "enemy Percy (4137)"},
        {"a", "116 Pz",
         "enemy Percy (4137) {* as 116th Panzer Division, last seen at Percy (4137).}"},
        {"a", "the 116th",
         "enemy Percy (4137) {* as 116th Panzer Division, last seen at Percy (4137).}"},
        {"a", "2nd Panzer", "enemy 4337 {* as 2nd Panzer Division, last seen at 4337.}"},
        {"a", "the panzers", "enemy 4238 {* as contact C4, last seen at 4238.}"},
        {"a", "the enemy in front",
         "refused: \"the enemy in front\" could be the enemy at 4239, the enemy at 4240 or the "
         "enemy at Saint-Hilaire (4241).* [the enemy at 4239; the enemy at 4240; the enemy at "
         "Saint-Hilaire (4241)]"},
        {"a", "the Germans near Vire",
         "enemy Vire (4438) {* as contact C11, last seen at Vire (4438).}"},
        {"a", "the nearest enemy", "enemy 4239 {* as contact C5, last seen at 4239.}"},
        {"a", "the enemy at 0800",
         "refused: \"the enemy\" could be the enemy at 4239, the enemy at 4240 or the enemy at "
         "Saint-Hilaire (4241).* [the enemy at 4239 at 0800; the enemy at 4240 at 0800; the enemy "
         "at Saint-Hilaire (4241) at 0800]"},
        {"a", "east", "Saint-Hilaire (4241) {*}"},
        {"", "VIII Corps",
         "refused: \"VIII Corps\" could be US VIII Corps or British VIII Corps.* [US VIII Corps; "
         "British VIII Corps]"},
        {"", "the Americans", "unmatched refused: There is no place called \"Americans\"*"},
        {"", "Saint-Malo (3341)", "Saint-Malo (3341)"},
        {0},
    };
    check_places("normandy-1944", "allies", "US 4th Armored Division", cases);
}

static void
test_places_germans(void)
{
    static const PlaceCase cases[] = {
        {"r", "behind the Dives", "5334 {*}"},
        {"", "across the Dives", "5334 {*}"},
        {"s", "behind the Dives", "line 5334, 5432: 5333 {* as the line from 5334 to 5432.}"},
        {"", "the east bank of the Seine", "5730 {*}"},
        {"", "west of the Orne", "5032 {*}"},
        {"", "the Seine", "5730 {*}"},
        {"r", "back two hexes to the southeast", "5434 {*}"},
        {"a", "the Canadians",
         "enemy Bourguébus (5134) {* as 4th Armoured Division, last seen at Bourguébus (5134).}"},
        {0},
    };
    check_places("normandy-1944", "germans", "LXXXVI Corps", cases);
}

static void
test_places_waterloo(void)
{
    static const PlaceCase cases[] = {
        {"", "north towards the Sambre", "2320 {*}"},
        {"", "about 5 km south of Binche", "1221 {*}"},
        {"", "between Fleurus and Ligny", "2316 {*}"},
        {"c", "the Sambre at Chatelet", "route Châtelet (2219): 2218 {* as 2218.}"},
        {"", "up the north bank of the Sambre to Chatelet",
         "route 2319: Châtelet (2219) {* as Châtelet (2219).}"},
        {"", "along the north bank", "route 2319"},
        {"", "the Brussels road", "route Brussels (1703)"},
        {"", "the Brussels road to Quatre Bras", "route Quatre Bras (2013)"},
        {"", "the high road through Thuin to Charleroi", "route Thuin (1621): Charleroi (2019)"},
        {"", "the heights of Mont St Jean", "Mont-Saint-Jean (1909)"},
        {"", "Reille's corps", "friend Thuin (1621) {* as II Corps, now at Thuin (1621).}"},
        {"a", "the Prussians at Charleroi", "Charleroi (2019)"},
        {"a", "the Prussians",
         "enemy Fontaine-l'Évêque (1719) {* as contact C1, last seen at Fontaine-l'Évêque "
         "(1719).}"},
        {0},
    };
    check_places("waterloo-1815", "french", "IV Corps", cases);
}

static void
test_places_marne(void)
{
    static const PlaceCase cases[] = {
        {"r", "behind the Ourcq", "La Ferté-Milon (0803) {*}"},
        {"s", "the line of the Grand Morin", "0607 {*}"},
        {"", "the Saint-Gond marshes", "1408 {*}"},
        {"a", "the enemy in front of it",
         "refused: \"the enemy in front of it\" could be IV Corps at 0306 or Fifth Group at 0407.* "
         "[IV Corps at 0306; Fifth Group at 0407]"},
        {"a", "the British", "enemy 0609 {* as II Corps, last seen at 0609.}"},
        {"", "20 km north", "0602 {*}"},
        {0},
    };
    check_places("marne-1914", "germans", "IV Reserve Corps", cases);
}

static void
test_places_1914(void)
{
    static const PlaceCase cases[] = {
        {"", "across the Meuse at Liege", "Liège (2308) {*}"},
        {"", "30 km west", "Maastricht (2406) {*}"},
        {"", "the Ardennes", "2211 {*}"},
        {"a", "the Belgians", "refused: \"the Belgians\" fits no contact that you know of.*"},
        {0},
    };
    check_places("west-1914", "germans", "II Corps", cases);
}

static void
test_places_ravine(void)
{
    static const PlaceCase cases[] = {
        {"", "the Mance ravine", "1007 {*}"},
        {0},
    };
    check_places("gravelotte-south", "prussians", "VIII Corps", cases);
}

static void
test_places_marlborough(void)
{
    static const PlaceCase cases[] = {
        {"", "south along the Meuse to Venlo", "route 2407: Venlo (2509) {* as Venlo (2509).}"},
        {"", "across the Rhine", "2305 {*}"},
        {"", "north", "2301 {*}"},
        {"", "North", "North (4301)"},
        {"", "Coehoorn", "friend Breda (1707) {* as 2nd Dutch Detachment, now at Breda (1707).}"},
        {"a", "Boufflers",
         "enemy Brussels (1512) {I read 1st French Army as the hex where it was last seen.}"},
        {"a", "the French army",
         "enemy Brussels (1512) {* as 1st French Army, last seen at Brussels (1512).}"},
        {"", "the nearest fortress", "Nijmegen (2306) {*}"},
        {"a", "the Lines of Brabant", "1711 {*}"},
        {0},
    };
    check_places("marlborough-1702", "allies", "1st British Army", cases);
}

static void
test_places_st_privat(void)
{
    static const PlaceCase cases[] = {
        {"", "8 inches east", "0527 {*}"},
        {"", "12 inches short of St Privat", "1123 {*}"},
        {"", "the ridge", "1622 {*}"},
        {"", "the woods east of Roncourt", "2109 {*}"},
        {"", "north of Ste-Marie", "0515 {*}"},
        {"", "square B4", "0922 {I read square B4 as its middle, 0922.}"},
        {"", "2 km east",
         "refused: \"2 km\" cannot be measured, since the map has no such scale. Give it in "
         "hexes."},
        {"a", "the French guns",
         "refused: \"the French guns\" could be Levassor Battery at 1622, VI Corps Battery A at "
         "1625 or VI Corps Battery B at 1626.* [Levassor Battery at 1622; VI Corps Battery A at "
         "1625; VI Corps Battery B at 1626]"},
        {"a", "94th Ligne",
         "enemy Ste-Marie (0516) {* as 94th Ligne, last seen at Ste-Marie (0516).}"},
        {0},
    };
    check_places("st-privat-1870", "prussians", "1st Guard Division", cases);
}

static void
test_forces_french(void)
{
    static const Case cases[] = {
        {"Reille's corps", "II Corps"},
        {"General Vandamme, you are to", "III Corps<you are to>"},
        {"Marshal Ney", "Ney"},
        {"Ney's wing", "Left Wing"},
        {"Ney's troops", "Left Wing"},
        {"d'Erlon", "I Corps"},
        {"Count Erlon", "I Corps"},
        {"Pajol", "I Cavalry Corps"},
        {"Gerard's IV Corps", "IV Corps"},
        {"II Corps (Reille)", "II Corps"},
        {"my headquarters", "Napoleon"},
        {"the cavalry of II Corps", "2nd Cavalry Division"},
        {"Reille's cavalry", "2nd Cavalry Division"},
        {"II Corps cavalry", "2nd Cavalry Division"},
        {"the cavalry",
         "refused: \"the cavalry\" could be Cavalry Reserve, Guard Cavalry, 1st Cavalry Division, "
         "2nd Cavalry Division, 3rd Cavalry Division or 7th Cavalry Division. Write the one you "
         "mean, or \"all my cavalry\". [all my cavalry]"},
        {"all my cavalry", "Cavalry Reserve + Guard Cavalry + 1st Cavalry Division + 2nd Cavalry "
                           "Division + 3rd Cavalry Division + 7th Cavalry Division"},
        {"the whole army", "Left Wing + Right Wing + Imperial Guard + VI Corps + Napoleon"},
        {"the rest of II Corps", "II Corps"},
        {"II Corps less 7th Division and its cavalry",
         "II Corps - 7th Division - 2nd Cavalry Division"},
        {"II Corps (less 8th Division)",
         "refused: 8th Division is no part of that force, so it cannot be left out of it."},
        {"II Corps without delay", "II Corps<without delay>"},
        {"general retreat", "<general retreat>"},
        {0},
    };
    check_forces("waterloo-1815", "french", NULL, cases);
}

static void
test_forces_anglo_allies(void)
{
    static const Case cases[] = {
        {"Lord Hill", "II Corps"},
        {"hill", "<hill>"},
        {"Prince of Orange", "I Corps"},
        {"Orange's corps", "I Corps"},
        {"Picton and the Reserve", "Reserve"},
        {"Brunswickers", "Brunswick Contingent"},
        {"Duke of Wellington", "Wellington"},
        {0},
    };
    check_forces("waterloo-1815", "anglo-allied", NULL, cases);
}

static void
test_forces_third_army(void)
{
    static const Case cases[] = {
        {"Haislip", "XV Corps"},
        {"Patton's armor", "US 4th Armored Division + 6th Armored Division + 5th Armored Division "
                           "+ French 2nd Armoured Division"},
        {"all corps", "US VIII Corps + XV Corps + XX Corps"},
        {"the army", "Third Army"},
        {"both armored divisions of VIII Corps", "US 4th Armored Division + 6th Armored Division"},
        {"both armored divisions",
         "refused: You wrote \"both armored divisions\", but have 4. Name the ones you mean: US "
         "4th Armored Division, 6th Armored Division, 5th Armored Division or French 2nd Armoured "
         "Division."},
        {"the armored division of XV Corps", "5th Armored Division"},
        {"VIII Corps: the infantry", "8th Infantry Division"},
        {"90th Division", "90th Infantry Division"},
        {"80th", "80th Infantry Division"},
        {"Leclerc's division", "French 2nd Armoured Division"},
        {"my cavalry", "refused: You have nothing that \"my cavalry\" could be.*"},
        {"Collins's armor", "refused: VII Corps is not under your command.*"},
        {0},
    };
    check_forces("normandy-1944", "allies", "Third Army", cases);
}

static void
test_forces_allied_chief(void)
{
    static const Case cases[] = {
        {"the Canadians",
         "2nd Royal Artillery Group + Canadian 2nd Infantry Division + Canadian 3rd Infantry "
         "Division + Canadian 4th Armoured Division + 2nd Armoured Brigade"},
        {"Monty", "21st Army Group"},
        {"Gen. O'Connor", "British VIII Corps"},
        {"my headquarters", "Eisenhower"},
        {0},
    };
    check_forces("normandy-1944", "allies", NULL, cases);
}

static void
test_forces_kluck(void)
{
    static const Case cases[] = {
        {"von Kluck", "Kluck"},
        {"Kluck's army", "First Army"},
        {"Gronau's corps", "IV Reserve Corps"},
        {"my cavalry", "4th Cavalry Division + II Cavalry Corps"},
        {"myself", "Kluck"},
        {0},
    };
    check_forces("marne-1914", "germans", "First Army", cases);
}

static void
test_forces_west(void)
{
    static const Case cases[] = {
        {"Lanrezac", "Fifth Army"},
        {"Sir John French", "Expeditionary Force"},
        {"BEF", "Expeditionary Force"},
        {"the Belgians", "Field Army"},
        {"King Albert's army", "Field Army"},
        {"Lanrezac's cavalry",
         "1st Cavalry Division + 3rd Cavalry Division + 5th Cavalry Division"},
        {0},
    };
    check_forces("west-1914", "allies", NULL, cases);
}

static void
test_forces_duke(void)
{
    static const Case cases[] = {
        {"Duke of Marlborough", "1st British Army"},
        {"Marlborough's army", "1st British Army"},
        {"Tilly's corps", "1st Dutch Detachment"},
        {"the Dutch",
         "1st Dutch Army + 1st Dutch Train + 1st Dutch Detachment + 2nd Dutch Detachment"},
        {"all siege trains", "1st Dutch Train + 1st Austrian Train"},
        {0},
    };
    check_forces("marlborough-1702", "allies", NULL, cases);
}

static void
test_forces_canrobert(void)
{
    static const Case cases[] = {
        {"Canrobert's corps", "VI Corps"},
        {"Marshal Canrobert", "Canrobert"},
        {"Tixier's guns", "Tixier Battery"},
        {"all my artillery", "VI Corps Artillery + Tixier Battery + La Font Battery + Levassor "
                             "Battery + Barail Horse Battery"},
        {"my headquarters",
         "refused: \"my headquarters\" could be Canrobert or du Barail.* [Canrobert; du Barail]"},
        {0},
    };
    check_forces("st-privat-1870", "french", NULL, cases);
}

static void
test_forces_prussians(void)
{
    static const Case cases[] = {
        {"Prussian Guard", "Guard Corps"},
        {"Saxons", "XII Corps"},
        {"Pape's division", "1st Guard Division"},
        {0},
    };
    check_forces("st-privat-1870", "prussians", NULL, cases);
}

static void
check_orders(const char *scenario, const char *side, const Case *cases)
{
    g_autoptr(View) view = opening_view(scenario, side);
    check_cases(view, &chief, cases);
}

static void
test_orders(void)
{
    static const Case allies[] = {
        {"US 4th Armored and 83rd move two hexes south",
         "US 4th Armored Division march to 3943 {*} | 83rd Infantry Division march to 3937"},
        {"US 4th Armored advance two hexes", "refused: There is no place called*"},
        {"US 4th Armored withdraw two hexes north", "*withdraw to 3939 {*}"},
        {"US 4th Armored fall back two hexes", "*withdraw 2 hexes"},
        {"US 4th Armored to Rennes in the south", "*march to Rennes (3648)"},
        {"US 4th Inf to 4139, south of Percy", "4th Infantry Division march to 4139 {*}"},
        {"US 4th Inf attack contact C4 at 4238", "*attack 4238 {*}"},
        {"US 4th Inf attack Panzer Lehr", "refused: \"US 4th Inf attack Panzer*"},
        {"The troops at Pontaubault move to Rennes", "US 4th Armored Division march to Rennes*"},
        {"79th move west to Alencon", "refused: *is not west of Granville*"},
        {"90th move to the Avranches-Rennes road", "*march to Pontaubault (3941) {*}"},
        {"Attack the panzers at 4238 with 6th Armored", "6th Armored Division attack 4238"},
        {"Attack the infantry at St Hilaire", "refused: Say who is to do*"},
        {0},
    };
    static const Case french[] = {
        {"Ney will march to Thuin and then attack Charleroi", "Left Wing march to Thuin*attack*"},
        {"Ney march to Gosselies", "Ney march to Gosselies (2017) {*only Ney himself*}"},
        {"II Corps march to Quatre Bras along the Brussels road",
         "II Corps march to Quatre Bras (2013)"},
        {0},
    };
    check_orders("normandy-1944", "allies", allies);
    check_orders("waterloo-1815", "french", french);
    check_orders(
        "marne-1914", "germans",
        (Case[]){{"Gronau attack the French", "refused: \"Gronau attack the French\" names*"},
                 {"Gronau attack the enemy to the west", "IV Reserve Corps secure 0306 {*}"},
                 {"Kluck is to fall back behind the Ourcq", "First Army move to 0805 {*}"},
                 {0}});
    check_orders("waterloo-1815", "prussians",
                 (Case[]){{"I and II Corps march to Sombreffe", "I Corps march* | II Corps march*"},
                          {"All four corps march to Ligny", "I * | II * | III * | IV Corps march*"},
                          {"1st Brigade guard the Sambre crossings", "1st Brigade defend 1620 {*}"},
                          {0}});
    check_orders("west-1914", "allies",
                 (Case[]){{"Lanrezac hold the Meuse from Dinant to Namur",
                           "Fifth Army hold the line Dinant* to Namur*"},
                          {0}});
    check_orders(
        "marne-1914", "allies",
        (Case[]){{"Foch hold the marshes of Saint-Gond", "Ninth Army defend 1408 {*}"}, {0}});
    check_orders("st-privat-1870", "prussians",
                 (Case[]){{"1st Guard Division advance 8\" east", "*move to 0527 {*}"}, {0}});
    check_orders("marlborough-1702", "allies",
                 (Case[]){{"My army will besiege Venlo", "refused: *could be 1st British*"}, {0}});
    check_orders("st-privat-1870", "french",
                 (Case[]){{"94th Ligne face west", "94th Ligne face west"}, {0}});
}

/* The 9th Panzer Division is far to the south, and there is no 99th. */
static void
test_unseen_enemy(void)
{
    static const char *const texts[] = {"83rd attack the 9th Panzer",
                                        "83rd pursue 9th Panzer Division",
                                        "83rd move north of the 9th Panzer"};
    g_autoptr(View) view = opening_view("normandy-1944", "allies");
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) invented = g_string_new(texts[i]);
        g_string_replace(invented, "9th", "99th", 0);
        g_autofree char *real = summary(view, &chief, texts[i]);
        g_autofree char *reply = summary(view, &chief, invented->str);
        g_string_assign(invented, reply);
        g_string_replace(invented, "99th", "9th", 0);
        g_assert_true(g_str_has_prefix(real, "refused: "));
        g_assert_cmpstr(real, ==, invented->str);
    }
}

static void
test_named_road(void)
{
    json_auto_t *json = scenario_load("crossroads", NULL);
    json_array_append_new(json_object_get(json_object_get(json, "map"), "roads"),
                          json_pack("{s:s, s:s, s:[sss]}", "name", "Red Ball", "quality", "good",
                                    "hexes", "0707", "0708", "0709"));
    g_autoptr(World) world = world_new(scenario_board(json, NULL));
    g_autoptr(View) view = world_view(world, "allies");
    check_cases(view, &chief,
                (Case[]){{"8th Infantry block the Red Ball road", "*block 0708 {*}"},
                         {"8th Infantry march along the Red Ball", "*march to 0709 via 0707*"},
                         {0}});
}

/* Whatever the words, a reading takes some, and gives either a hex on the map or a reason. */
static void
test_any_words(void)
{
    g_auto(GStrv) words = g_strsplit(
        "the|north|of|east|to|towards|2 hexes|900 km|back|between|and|Vire|Rennes|St|Xanadu|0101|"
        "9999|-|,|(|road|line|along|across|behind|near|Orne|river|bank|bridge|at|woods|enemy|"
        "panzers|116th|79th|VIII Corps|C4|there|Brittany|within|left of|nearest|town|through|from",
        "|", -1);
    g_autoptr(View) view = opening_view("normandy-1944", "allies");
    g_autoptr(Parser) parser = parser_new(view, &chief);
    g_autoptr(GPtrArray) force = pieces_of_one(board_find(view->board, id_of(view, "XV Corps")));
    g_autoptr(GRand) rand = g_rand_new_with_seed(1944);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(rand, 1, 8); count > 0; count--)
            g_string_append_printf(text, "%s ", words[g_rand_int(rand) % g_strv_length(words)]);
        g_autoptr(Tokens) tokens = tokens_new(text->str);
        if (tokens->first == tokens->end)
            continue;
        Standpoint standpoint = {view,
                                 parser->names,
                                 parser->places,
                                 i % 5 > 0 ? force : NULL,
                                 .stands = i % 2,
                                 .attacks = i % 3 == 0,
                                 .retires = i % 7 == 0};
        g_autoptr(GError) error = NULL;
        Where where =
            where_read(&standpoint, tokens->first, tokens->first + 1, tokens->end, NULL, &error);
        gboolean sound = where.kind == WHERE_NONE
                             ? error != NULL
                             : error == NULL && grid_contains(view->board->grid, where.hex);
        if (!sound || where.end <= tokens->first || where.end > tokens->end ||
            where_match(&standpoint, tokens->first, tokens->end) > tokens->end - tokens->first)
            g_test_fail_printf("\"%s\" was misread", text->str);
    }
}

void
add_where_tests(void)
{
    g_test_add_func("/where/any-words", test_any_words);
    g_test_add_func("/where/orders", test_orders);
    g_test_add_func("/where/unseen-enemy", test_unseen_enemy);
    g_test_add_func("/where/named-road", test_named_road);
    g_test_add_func("/where/places/compass", test_places_compass);
    g_test_add_func("/where/places/normandy", test_places_normandy);
    g_test_add_func("/where/places/germans", test_places_germans);
    g_test_add_func("/where/places/waterloo", test_places_waterloo);
    g_test_add_func("/where/places/marne", test_places_marne);
    g_test_add_func("/where/places/1914", test_places_1914);
    g_test_add_func("/where/places/ravine", test_places_ravine);
    g_test_add_func("/where/places/marlborough", test_places_marlborough);
    g_test_add_func("/where/places/st-privat", test_places_st_privat);
    g_test_add_func("/where/forces/french", test_forces_french);
    g_test_add_func("/where/forces/anglo-allies", test_forces_anglo_allies);
    g_test_add_func("/where/forces/third-army", test_forces_third_army);
    g_test_add_func("/where/forces/allied-chief", test_forces_allied_chief);
    g_test_add_func("/where/forces/kluck", test_forces_kluck);
    g_test_add_func("/where/forces/west", test_forces_west);
    g_test_add_func("/where/forces/duke", test_forces_duke);
    g_test_add_func("/where/forces/canrobert", test_forces_canrobert);
    g_test_add_func("/where/forces/prussians", test_forces_prussians);
}
