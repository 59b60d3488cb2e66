"""What the first release stored of teams and disputes, brought through this app's migrations."""

from datetime import date

import pytest

from games.models import Game, Match, Objection, Report
from transfer.backup.databases import create_tables, migrate_forward, scratch_database

pytestmark = pytest.mark.slow


@pytest.fixture
def old(transactional_db):
    """`old.match(teams, ranks)` and `old(label, ...)` make rows of the first release's models."""
    with scratch_database():
        then = create_tables(["clubs.0001_initial", "games.0001_initial"])

        def create(label, **fields):
            return then.get_model(label)._base_manager.create(**fields)

        def match(teams, ranks, **fields):
            fields = {"state": "confirmed", "date": date(2025, 1, 1), "sequence": 1, **fields}
            row = create("games.Match", club=create.club, game=game, **fields)
            for position, (team, rank) in enumerate(zip(teams, ranks, strict=True)):
                create("games.Seat", match=row, position=position, team=team.strip(), rank=rank)
            return row

        create.club, create.match = create("clubs.Club", slug="meeples"), match
        game = create("games.Game", club=create.club, name="Go", name_key="go")
        yield create


def test_teams_become_sides_only_where_they_share_a_rank(old):
    expected = {
        old.match("abAb", [1, 3, 1, 3], unrated="teams").pk: [1, 2, 1, 2],
        old.match(" aa", [1, 2, 2], unrated="teams").pk: [1, 2, 2],
        old.match("aabb", [1, 4, 2, 2]).pk: [None] * 4,
        old.match("ab", [1, 2]).pk: [None] * 2,
        old.match("  ", [1, 1], unrated="cooperative").pk: [1, 1],
    }
    migrate_forward()
    assert {match.pk: [seat.side for seat in match.seats.all()] for match in Match.objects.all()} == expected


def test_a_disputed_report_gains_a_signed_objection_and_goes_on_counting_if_it_did(old):
    ben = old("clubs.Player", club=old.club, name="Ben", name_key="ben")
    counted = old.match("  ", [1, 2], disputed=True)
    waiting = old.match("  ", [None, None], disputed=True, state="reported")
    for match in counted, waiting:
        disputed = {"state": "disputed", "was_disputed": True, "objection": "I won"}
        old("games.Report", match=match, claim=[[1, None], [2, None]], **disputed)
        old("clubs.AuditLine", club=old.club, code="report.disputed", subject_id=match.pk, player=ben)
    migrate_forward()
    assert dict(Report.objects.values_list("match", "state")) == {
        counted.pk: "confirmed",
        waiting.pk: "pending",
    }
    assert list(Objection.objects.values_list("player", "text", "state")) == [(ben.pk, "I won", "open")] * 2
    assert Match.objects.needing_attention().count() == 2


def test_an_objection_that_several_made_is_no_one_players_to_withdraw(old):
    match = old.match("   ", [None] * 3, disputed=True, state="reported")
    old("games.Report", match=match, claim=[[1, None]] * 3, state="disputed", was_disputed=True)
    for name in "ben", "cy":
        player = old("clubs.Player", club=old.club, name=name, name_key=name)
        old("clubs.AuditLine", club=old.club, code="report.disputed", subject_id=match.pk, player=player)
    migrate_forward()
    assert list(Objection.objects.values_list("player", "state")) == [(None, "open")]


def test_a_clubs_chess_gains_its_engine_and_keeps_all_else(old):
    old("games.Game", club=old.club, name="CHESS", name_key="chess", scoring="places")
    old("games.Game", club=old.club, name="Chess960", name_key="chess960")
    migrate_forward()
    assert set(Game.objects.values_list("name", "scoring", "engine_slug")) == {
        ("CHESS", "places", "chess"),
        ("Chess960", "highest", ""),
        ("Go", "highest", ""),
    }
