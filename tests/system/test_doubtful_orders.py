"""No order replaces one that it was to follow, or runs against words that were not understood."""

from harness import BRADLEY

MARCH = "4th Armored Division march to Granville (0509)"


def test_then_never_replaces(game):
    [line] = game.order(BRADLEY, "4th Armored to Granville\nThen 4th Armored attack Vire")
    assert line["text"] == "4th Armored to Granville Then 4th Armored attack Vire"
    plan = MARCH + ", then attack Vire (0902)"
    assert game.queue() == [plan]

    later = game.order(BRADLEY, "Then 4th Armored hold\n\nVIII Corps will then march to Vire\n\n"
                                "Then VII Corps hold")
    assert [line["status"] for line in later] == ["accepted", "refused", "accepted"]
    assert plan in later[1]["message"] and '"turn 2:"' in later[1]["message"]
    assert game.queue() == [plan + ", then hold", "VII Corps hold"]


def test_a_contingency_adds_to_the_standing_order_and_keeps_its_progress(game):
    game.order(BRADLEY, "8th Infantry to Granville, then hold for 1 turn, then march to Coutances")
    for _ in range(4):
        game.play()
    assert game.unit("8th Infantry Division")["hex"] in ("0506", "0507")  # on its way back
    [before] = game.json("orders")["orders"]
    text = "If attacked, 8th Infantry falls back to Carentan"
    for _ in range(2):
        game.order(BRADLEY, text)
        [said] = game.queue()
        assert said.startswith(before["understood"] + ". If ") and said.count("Carentan") == 1
    game.play()
    assert game.unit("8th Infantry Division")["hex"] == "0505"


def test_a_part_keeps_the_order_of_its_formation_when_it_is_given_a_contingency(game):
    game.order(BRADLEY, "VIII Corps to Avranches")
    game.order(BRADLEY, "4th Armored be prepared to attack Vire")
    corps, part = game.queue()
    assert corps == "VIII Corps march to Avranches (0905)"
    assert part.startswith("4th Armored Division march to Avranches (0905). If ")
    assert part.endswith("attack Vire (0902)")


def test_a_condition_on_the_standing_order_itself_holds_it_back(game):
    game.order(BRADLEY, "VII Corps attack Vire")
    game.order(BRADLEY, "VII Corps attack Vire on my order")
    assert game.queue() == ["VII Corps attack Vire (0902) on my order"]


def test_he_is_told_what_was_not_run_and_why(game):
    answer = game.ask(BRADLEY, "Hi Tom, hope you are well.\n4th Armored to Granville\n\n"
                               "For discussion:\nVII Corps attack Vire")
    assert game.queue() == [MARCH]
    assert 'not acted on, since it may depend on "For discussion:"' in answer.words
    game.ask(BRADLEY, "yes", answer)
    assert game.queue() == [MARCH, "VII Corps attack Vire (0902)"]
