/* Lines as wargamers type them on a phone, for the Allied commander-in-chief in Normandy.
 * The lines and their readings are model-labelled. */
#include "tests/unit/orders/fixture.h"

static const Case cases[] = {
    {"US VIII corps head for rennes asap", "US VIII Corps march to Rennes (*)"},
    {"6th armd push on to Brest, flat out", "6th Armored Division push to Brest (0644)"},
    {"Send the 79th down to Avranches", "79th Infantry Division march to Avranches (*)"},
    {"xv corps to fougeres via st hilaire", "XV Corps march to Fougères (*) via Saint-Hilaire (*)"},
    {"4 ad -> rennes, 6 ad -> dinan",
     "refused: *US 4th Armored Division or Canadian 4th Armoured Division*"},
    {"Big red one take Mortain", "1st Infantry Division attack Mortain (*)"},
    {"30th inf dig in at Tessy", "30th Infantry Division hold at Tessy (*)"},
    {"29th and 30th attack Vire",
     "29th Infantry Division attack Vire (4438) | 30th Infantry Division attack Vire (4438)"},
    {"XXX Corps attack Aunay with everything", "XXX Corps attack Aunay (*) with all units"},
    {"Guards armoured advance to vire", "Guards Armoured Division march to Vire (*)"},
    {"11th armd to conde, forced", "11th Armoured Division force march to Condé (*)"},
    {"2nd cdn corps attack bretteville", "II Corps attack Bretteville (*)"},
    {"II Cdn Corps attack towards Falaise", "II Corps attack Falaise (*)"},
    {"Poles to Caen", "refused: *\"Poles\"*"},
    {"French 2nd armored move up to Avranches",
     "French 2nd Armoured Division march to Avranches (*)"},
    {"Ike fly to Bayeux", "Eisenhower fly to Bayeux (*)"},
    {"82nd and 101st drop on Chartres",
     "82nd Airborne Division drop on Chartres* | 101st Airborne Division drop on Chartres*"},
    {"Drop the 101st at Le Mans", "101st Airborne Division drop on Le Mans (*)"},
    {"Air recon over Mortain pls", "sweep over Mortain (*)"},
    {"Bomb Alençon from Caen", "bomb Alençon (*) from Caen (*)"},
    {"Fighter sweeps over Vire and Mortain", "sweep over Vire (*) | sweep over Mortain (*)"},
    {"Bomb Rennes and Laval", "bomb Rennes (*) | bomb Laval (*)"},
    {"V corps hold the line Torigni - Caumont", "V Corps hold the line Torigni (*) to Caumont (*)"},
    {"XIX corps hold line between Tessy and Percy",
     "XIX Corps hold the line Tessy (*) to Percy (*)"},
    {"3rd armored in reserve", "3rd Armored Division stay in reserve"},
    {"7 corps march to the sound of the guns", "VII Corps march to the guns"},
    {"9th inf fall back 2 hexes", "9th Infantry Division withdraw 2 hexes"},
    {"5th inf retreat to St lo if attacked",
     "5th Infantry Division stand by. If it is attacked, withdraw to Saint-L* (*)"},
    {"Attach 5th Armored to XX corps", "5th Armored Division attach to XX Corps"},
    {"Put 83rd under XX Corps", "83rd Infantry Division attach to XX Corps"},
    {"90th follow 5th armored", "90th Infantry Division support 5th Armored Division"},
    {"XII corps stay put", "refused: *US XII Corps or British XII Corps*"},
    {"Everyone else hold",
     "12th Army Group hold | 21st Army Group hold | * hold | Eisenhower hold"},
    {"Rest of VII corps hold", "VII Corps hold"},
    {"Same as yesterday", "prose"},
    {"No change for V Corps", "negation"},
    {"Third army push to Le Mans at 3:1 or better", "Third Army push to Le Mans (*) at 3:1"},
    {"3rd army go for Laval then Le Mans", "Third Army march to Le Mans (*) via Laval (*) {*}"},
    {"8th inf to Pontorson and hold there",
     "8th Infantry Division march to Pontorson (*), then hold at Pontorson (*)"},
    {"Desert rats attack Villers bocage",
     "British 7th Armoured Division attack Villers-Bocage (*)"},
    {"43rd wessex to Caumont. 50th to Tilly. 59th hold.",
     "43rd*march to Caumont (*) | 50th*march to Tilly (*) | 59th Infantry Division hold"},
    {"15th Scottish march to Beny bocage", "15th Infantry Division march to Le Bény-Bocage (*)"},
    {"51st highland attack troan",
     "51st Infantry Division attack Troarn (*) {I read \"troan\" as Troarn.}"},
    {"79th to avranche via granvile",
     "79th*march to Avranches (*) via Granville (*) {*Avranches.*Granville.}"},
    {"28th to Percy (attack if occupied)",
     "28th Infantry Division march to Percy (*). If the enemy is at Percy (*), attack Percy (*)"},
    {"35th inf recon toward Vire", "35th Infantry Division scout Vire (*)"},
    {"Can 4th armored reach Rennes today", "question"},
    {"Lets have XV corps move to Mayenne", "XV Corps march to Mayenne (*)"},
    {"I'd like 83rd to go to Coutances please", "83rd Infantry Division march to Coutances (*)"},
    {"Ok so VII corps attacks Sourdeval", "VII Corps attack Sourdeval (*)"},
    {"Cancel the 79th's move", "cancel_order march"},
    {"Scrap all orders for 6th armored", "cancel_unit 6th Armored Division"},
    {"thats all, ready", "ready"},
    {"Tell Patton to slow down", "message p <to slow down>"},
    {"@Hodges: watch your left", "message h <watch your left>"},
    {"Msg to all - truce offer coming", "message side <truce offer coming>"},
    {"offer truce 2 days", "offer a truce for 2 days"},
    {"VII corps: 1st inf attack Mortain, 9th inf hold",
     "1st Infantry Division attack Mortain (*) | 9th Infantry Division hold"},
    {"104th ship to Cherbourg", "104th Infantry Division ship to Cherbourg (*)"},
    {"XIX corps attack Vire from Tessy", "XIX Corps attack Vire (*)"},
    {"move 4th armd div south to rennes", "refused: *US 4th Armored Division or Canadian*"},
    {"VII Corps build pontoon at 4638", "VII Corps build a bridge to 4638"},
    {"us 2nd inf + 5th inf attack vire",
     "US 2nd Infantry Division attack Vire (*) | 5th Infantry Division attack Vire (*)"},
    {"Continue march to Brest with 6th armored", "6th Armored Division march to Brest (*)"},
    {"turn 2 - XV corps to Laval", "@2 turn 2 | @2 XV Corps march to Laval (*)"},
    {0},
};

static void
test_phone(void)
{
    g_autoptr(View) view = start_view("normandy-1944", "allies");
    check_cases(view, &chief, cases);
}

static const Case careless[] = {
    {"#1 VII Corps attack Vire\n#2 4 AD hold\n# 3 AD hold",
     "VII Corps attack Vire (*) | 4th Armored Division hold"},
    {"#4 Armored hold", "4th Armored Division hold"},
    {"Bonsoir,\nVII Corps attack Vire", "prose | VII Corps attack Vire (*)"},
    {"Sorry for the delay,\nVII Corps attack Vire", "prose | VII Corps attack Vire (*)"},
    {"Here are my orders for this turn and sorry that they come so late in the day\n"
     "VII Corps attack Vire\nVIII Corps hold",
     "prose | VII Corps attack Vire (*) | VIII Corps hold"},
    {"On Friday,\nVII Corps attack Vire", "VII Corps attack Vire (*) in turn 4 {*}"},
    {"Plan B\nVII Corps attack Vire\n\nVIII Corps hold", "prose | prose* | VIII Corps hold"},
    {"Old orders\nVII Corps attack Vire", "prose | prose*"},
    {"Day 1\nVII Corps attack Vire", "VII Corps attack Vire (*)"},
    {"VII Corps attack Vire. On turn 3.\nVIII Corps hold", "refused: *turn 3:* | VIII Corps hold"},
    {"VII Corps attack Vire\non turn 3\nVIII Corps hold", "refused: *turn 3:* | VIII Corps hold"},
    {"VII Corps attack Vire\nTurn 3", "refused: *turn 3:*"},
    {"VII Corps hold\nTurn 3\nVIII Corps hold", "VII Corps hold | @3 turn 3 | @3 VIII Corps hold"},
    {"PS 82nd hold", "82nd Airborne Division hold"},
    {"VIII Corps from Coutances to Avranches", "VIII Corps march to Avranches (*)"},
    {"VIII Corps withdraw from Coutances", "VIII Corps withdraw"},
    {"VII Corps attack Vire from St Lo", "VII Corps attack Vire (*)"},
    {"VIII Corps from Granville to Avranches", "refused: The force is not at*"},
    {"First Army withdraw from Coutances", "refused: *not at Coutances*"},
    {"4th Armored Division (at Coutances 0505): Avranches",
     "4th Armored Division march to Avranches (*)"},
    {"VII Corps attack Vire, everyone else hold", "VII Corps attack Vire (*) | First Army hold"},
    {0},
};

static void
test_all_units_spares_those_named(void)
{
    g_autoptr(View) view = start_view("crossroads", "allies");
    const char *const corps[] = {id_of(view, "VII Corps"), id_of(view, "VIII Corps"), NULL};
    Writer writer = chief;
    writer.command = corps;
    const Case lines[] = {
        {"VII Corps attack Vire\nall units hold", "VII Corps attack Vire (*) | VIII Corps hold"},
        {"VIII Corps to Vire. Everyone else hold", "VIII Corps march to Vire (*) | VII Corps hold"},
        {"VII and VIII Corps to Vire\nall others hold",
         "VII Corps march to * | VIII Corps march to * | refused: All that you command*"},
        {"VII Corps attack Vire\nturn 2: all units hold",
         "VII Corps attack * | @2 turn 2 | @2 VII Corps hold | @2 VIII Corps hold"},
        {0},
    };
    check_cases(view, &writer, lines);
}

void
add_phone_tests(void)
{
    g_test_add_data_func("/phone/careless", careless, check_crossroads);
    g_test_add_func("/phone/all-units-spares-those-named", test_all_units_spares_those_named);
    g_test_add_func("/phone/lines", test_phone);
}
