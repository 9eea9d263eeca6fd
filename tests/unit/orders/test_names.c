/* Names in real armies, which repeat them. */
#include "tests/unit/orders/fixture.h"

static void
test_allied_chief(void)
{
    static const Case cases[] = {
        {"VIII Corps hold", "refused: *could be US VIII Corps or British VIII Corps.*"},
        {"British 8 Corps hold", "British VIII Corps hold"},
        {"VIII Corps (U.S.) hold", "US VIII Corps hold"},
        {"2nd Armoured hold", "refused: *US 2nd Armored Division*French*2nd Armoured Brigade*"},
        {"2 Cdn Armd Bde hold", "*2nd Armoured Brigade hold"},
        {"French 2 AD hold", "French 2nd Armoured Division hold"},
        {"the Big Red One hold", "*1st Infantry Division hold"},
        {"Hell on Wheels to Vire", "US 2nd Armored Division march to Vire*"},
        {"Blue and Gray and Old Hickory hold", "29th Infantry* | 30th Infantry*"},
        {"51st Highland Div hold", "51st Infantry Division hold"},
        {"Guards Armd hold", "Guards Armoured Division hold"},
        {"Polish Armoured hold", "*1st Armoured Division hold"},
        {"I Corps hold", "I Corps hold"},
        {"I attack Vire", "refused: This order lacks the unit*"},
        {"4th Armored, US VIII Corps hold", "US 4th Armored Division hold"},
        {"2nd Armoured of Third Army to Vire", "French 2nd Armoured Division march to Vire*"},
        {"VIII Corps (Second Army) hold", "British VIII Corps hold"},
        {"2 Cdn Armd Bde, US 4th Armored hold",
         "refused: You have no \"2 Cdn Armd Bde\" that is part of \"US 4th Armored\".*"},
        {"2 Cdn Armd Bde and US 4th Armored hold", "*Brigade hold | US 4th Armored Division hold"},
        {"2 Cdn Armd Bde, V Corps and XXX hold", "*Brigade hold | V Corps hold | XXX Corps hold"},
        {"XXX hold", "XXX Corps hold"},
        {"Third Army to Mans via Ste Mere Eglise, Laigle and Pont l'Eveque",
         "Third Army march to Le Mans*via Sainte-Mère-Église*L'Aigle*Pont-l'Évêque*"},
        {"V Corps to Conde-sur-Vire", "refused: *Did you mean Condé*"},
        {0},
    };
    g_autoptr(View) view = start_view("normandy-1944", "allies");
    check_cases(view, &chief, cases);
}

static void
test_own_command(void)
{
    static const Case cases[] = {
        {"VIII Corps hold", "US VIII Corps hold"},
        {"2nd Armored hold", "French 2nd Armoured Division hold"},
        {"4th hold", "US 4th Armored Division hold"},
        {"British VIII Corps hold", "refused: British VIII Corps is not under your command*"},
        {"12th Army Group hold", "refused: *not under your command*"},
        {"cancel VII Corps", "refused: *not under your command*"},
        {"XV Corps and VII Corps hold", "XV Corps hold | refused: *not under your command*"},
        {"XV Corps support VII Corps", "XV Corps support VII Corps"},
        {"attach 9th Infantry to XV Corps", "refused: *not under your command*"},
        {"accept the truce", "refused: Only your commander-in-chief*"},
        {"everyone hold", "Third Army hold"},
        {0},
    };
    g_autoptr(View) view = start_view("normandy-1944", "allies");
    const char *command[] = {id_of(view, "Third Army"), NULL};
    check_cases(view, &(Writer){.name = "Patton", .command = command}, cases);

    const char *vanished[] = {"no/such", NULL};
    check_cases(view, &(Writer){.command = vanished},
                (Case[]){{"V Corps hold", "refused: *not under your command*"}, {0}});
}

static void
test_german(void)
{
    static const Case cases[] = {
        {"2 Pz hold", "2nd Panzer Division hold"},
        {"2. SS-Pz.Div. hold", "2nd SS Panzer Division hold"},
        {"II SS hold", "II SS Panzer Corps hold"},
        {"II SS Pz Korps hold", "II SS Panzer Corps hold"},
        {"2. Panzer Lehr hold", "Panzer Lehr Division hold"},
        {"1. 21. Panzer hold", "21st Panzer Division hold"},
        {"17 SS PzGren hold", "17th SS Panzergrenadier Division hold"},
        {"7. Armee hold", "Seventh Army hold"},
        {"47 Pz Corps hold", "XLVII Panzer Corps hold"},
        {"St Malo garrison hold", "Saint-Malo Garrison hold"},
        {"hold Saint-Malo", "refused: This order lacks the unit*"},
        {"move west to Vire", "refused: *"},
        {0},
    };
    g_autoptr(View) view = start_view("normandy-1944", "germans");
    check_cases(view, &chief, cases);

    const char *command[] = {id_of(view, "2nd SS Panzer Division"), NULL};
    check_cases(view, &(Writer){.command = command},
                (Case[]){{"2nd Panzer hold", "refused: 2nd Panzer Division is not under*"}, {0}});
}

static void
test_enemy_names(void)
{
    static const char *const texts[] = {
        "2nd Panzer Division march to Mortain", "VII Corps attack 2nd Panzer Division",
        "VII Corps support 2nd Panzer Division", "cancel 2nd Panzer Division"};
    g_autoptr(View) view = start_view("crossroads", "allies");
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GString) invented = g_string_new(texts[i]);
        g_string_replace(invented, "2nd", "9th", 0);
        g_autofree char *real = summary(view, &chief, texts[i]);
        g_autofree char *reply = summary(view, &chief, invented->str);
        g_string_assign(invented, reply);
        g_string_replace(invented, "9th", "2nd", 0);
        g_assert_true(g_str_has_prefix(real, "refused: "));
        g_assert_cmpstr(real, ==, invented->str);
    }
}

static void
test_contacts_and_losses(void)
{
    g_autoptr(View) view = start_view("crossroads", "allies");
    board_move(board_add(view->board, ENTITY_CONTACT, "C77", NULL, NULL), hex_at(7, 2));
    board_set_presence(board_find(view->board, id_of(view, "6th Armored Division")), PRESENCE_GONE);
    check_cases(view, &chief,
                (Case[]){{"VII Corps attack C77", "VII Corps attack 0702 {*last seen.}"},
                         {"VII Corps attack C78", "refused: *"},
                         {"6th Armored hold", "refused: *no longer in the game*"},
                         {0}});
}

void
add_name_tests(void)
{
    g_test_add_func("/names/allied-chief", test_allied_chief);
    g_test_add_func("/names/own-command", test_own_command);
    g_test_add_func("/names/german", test_german);
    g_test_add_func("/names/enemy", test_enemy_names);
    g_test_add_func("/names/contacts-and-losses", test_contacts_and_losses);
}
