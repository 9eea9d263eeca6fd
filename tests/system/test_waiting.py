"""Orders that wait for a date, or for a friend, start in the turn that was meant."""

from harness import BRADLEY


def test_a_date_and_a_friends_arrival_start_a_march(game):
    waiting = ["82nd Airborne Division", "1st Infantry Division"]
    lines = game.order(BRADLEY, "82nd Airborne march to Coutances on 2 August\n"
                                "4th Armored march to Granville\n"
                                "When 4th Armored arrives, 1st Infantry march to Carentan")
    assert [line["status"] for line in lines] == ["accepted"] * 3
    before = [game.unit(name)["hex"] for name in waiting]
    game.play()
    assert game.unit(waiting[0])["hex"] == before[0]
    game.play()
    assert all(game.unit(name)["hex"] != hex for name, hex in zip(waiting, before))
    [late] = game.order(BRADLEY, "82nd Airborne march to Carentan on 2 August")
    assert "is past. This is turn 3 (3 August)" in late["message"]
