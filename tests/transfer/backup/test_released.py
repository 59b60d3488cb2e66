"""Files that release 1 wrote, of an invented club. Every later release must load them: never remake them.

The club is that of `histories.fill`. It also imported `SHEET` and `PLAYS`, and then corrected both matches by
hand, so that only their keys tie them to those files.
"""

import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client

from api.tokens.services import find_token
from clubs.access import Actor
from clubs.models import Club
from games import notation
from tests.transfer.histories import ratings_of
from tests.transfer.imports.helpers import preview, results
from tournaments import selectors
from transfer.backup.databases import known_migrations
from transfer.backup.file import Reader
from transfer.imports.services import undo
from transfer.models import Merge
from transfer.people.merging import undo_merge

pytestmark = pytest.mark.django_db(transaction=True)

INSTALLATION = Path(__file__).parent / "released" / "installation-1.backup"
CLUB = INSTALLATION.with_name("club-1.backup")
SHEET = "Date,Zoë,Ben\n2021-03-07,10.5,7\n"
PLAYS = json.dumps(
    {
        "players": [{"id": 1, "uuid": "player-uuid-1", "name": "Zoë"}, {"id": 2, "name": "Ben"}],
        "games": [{"id": 1, "name": "Azul"}],
        "plays": [
            {
                "uuid": "play-uuid-1",
                "gameRefId": 1,
                "playDate": "2021-03-14 19:00:00",
                "playerScores": [{"playerRefId": 1, "winner": True}, {"playerRefId": 2}],
            }
        ],
    }
)


def restored(file):
    call_command("restore", file, stdout=io.StringIO())
    return Club.objects.get(slug="meeples")


@pytest.mark.parametrize("file", [INSTALLATION, CLUB], ids=["installation", "club"])
def test_the_club_is_as_it_was(file):
    club = restored(file)
    assert results(club)[:3] == ["Jürgen 李雷 =1+1", "Ben Zoë", "Ben Zoë"]
    assert len(results(club)) == 7
    assert notation.verify(club.records.get().text).status is notation.Status.VERIFIED
    standings = selectors.event_standings(selectors.overview(club.events.get()))
    assert sorted(str(row.entrant) for row in standings) == [*"ABCD"]
    assert {game for game, _player in ratings_of(club)} == {None, "Azul", "Catan", "Zodiac Zoo"}

    for imported in SHEET, PLAYS:
        counts = preview(club, imported)["counts"]
        assert (counts["matches"], counts["known"], counts["changed"]) == (0, 1, 0)

    assert "Jürgen Jo Smith" in results(club)
    undo_merge(Merge.objects.get(), actor=Actor.system(club))
    assert "Jürgen J. Smith" in results(club)


def test_credentials_work_and_imports_can_be_undone():
    club = restored(INSTALLATION)
    assert Client().login(username="owner", password="a long password")
    assert "Jo Smith" in Client().get(f"/l/{'1' * 32}", follow=True).text
    assert find_token(f"gamut_{'2' * 40}").club == club
    for import_ in club.imports.all():
        undo(import_, actor=Actor.system(club))
    assert "Ben Zoë" not in results(club)


def test_the_released_migrations_still_give_the_file_s_columns():
    """Changing a model takes a new migration. An edit to a released one reaches nobody's database."""
    with INSTALLATION.open("rb") as file:
        backup = Reader(file)
        loader, steps = known_migrations(backup.migrations)
        models_then = loader.project_state(steps).apps
        for heading, _rows in backup.chunks():
            fields = models_then.get_model(heading.table)._meta.concrete_fields
            assert set(heading.columns) == {field.attname for field in fields}, heading.table
