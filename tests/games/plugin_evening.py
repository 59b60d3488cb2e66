"""Run as a process of its own, with the example game installed: one casual match, from taps to ratings,
and the first move of a game at a distance.
"""

import json
import re

import django


def main():
    django.setup()
    from django.core.management import call_command

    from clubs import jobs
    from games.models import Record, Report
    from games.services.reports import confirm_report
    from tests.factories import as_player, client_for, make_club, make_players

    club = make_club()
    ana, ben = map(as_player, make_players(club, "Ana", "Ben"))
    phone = client_for(ana)
    assert "Whoever closes a box" in phone.get("/rules/dots-and-boxes/").text
    assert "Dots and Boxes" in phone.get("/c/meeples/recorder/").text
    start = "/c/meeples/recorder/?game=dots-and-boxes&variant=standard"
    recorder = phone.post(start, {"player1": "Ana", "player2": "Ben"}).url

    # Twelve level lines and the left edge close nothing. Ben then closes all nine boxes.
    level = [f"{a}{rank}-{b}{rank}" for rank in "1234" for a, b in ("ab", "bc", "cd")]
    upright = [f"{file}{rank}-{file}{rank + 1}" for file in "abcd" for rank in (1, 2, 3)]
    for revision, move in enumerate(level + upright):
        page = phone.get(recorder).text
        assert json.loads(re.search('id="taps"[^>]*>(.*?)<', page)[1])[move] == [move]
        assert f'<g data-tap="{move}"' in page
        phone.post(f"{recorder}act/", {"action": "play", "move": move, "revision": revision})
    phone.post(f"{recorder}act/", {"action": "finish", "revision": 24})

    assert 'fill="ivory"' in phone.get(Record.objects.get().get_absolute_url()).text
    confirm_report(Report.objects.get(), actor=ben)
    invitation = {"opponent1": "Ben", "order": "last", "days_a_move": 3, "computers": 0, "level": "easy"}
    play = phone.post("/c/meeples/plays/new/?game=dots-and-boxes", invitation).url
    for sent in {"action": "accept"}, {"tapped": level[0], "revision": 0}:
        client_for(ben).post(f"{play}act/", sent)
    assert f'"{level[1]}": ["{level[1]}"]' in phone.get(play).text
    jobs.drain()
    call_command("ratings", club="meeples", game="Dots and Boxes", json=True)


if __name__ == "__main__":
    main()
