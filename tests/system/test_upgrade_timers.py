"""What the first release kept in a campaign's settings for its timers survives the upgrade."""

import json

from frozen import HOMES, thaw


def test_released_timer_state_moves_into_columns(tmp_path):
    home, _ = thaw(HOMES / "format-1/marne.tar.xz", tmp_path / "old")
    notes = {"since": 11, "deadline": 12, "told": 13, "closed": 14, "waits": 1,
             "versions-1": 2, "versions-10": 5}
    settings = json.dumps({"close": "ready", "practice": True, "timetable": notes})
    home.sql(f"UPDATE campaign SET settings = '{settings}'")
    home.run("status")
    assert home.sql("SELECT schedule_since, last_deadline, deadline_told, closed, wait_told, "
                    "stopped, practice, settings FROM campaign") == [
                        (11, 12, 13, 14, 1, 0, 1, '{"close":"ready","private_messages":true}')]
    assert home.sql("SELECT turn, versions FROM deadline ORDER BY turn") == [(1, 2), (10, 5)]
