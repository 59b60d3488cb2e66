"""What the first release stored, brought through this app's migrations."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.models import Link, Player, Role
from games.models import Game
from transfer.backup.databases import create_tables, migrate_forward, scratch_database

pytestmark = pytest.mark.slow


@pytest.fixture
def create(transactional_db):
    """Makes a row of the first release's models."""
    with scratch_database():
        then = create_tables(["clubs.0001_initial", "games.0001_initial"])
        yield lambda label, **fields: then.get_model(label)._base_manager.create(**fields)


def test_stored_names_gain_their_plain_form_and_keep_their_keys(create):
    club = create("clubs.Club", slug="meeples")
    for name in "Zoe", "Émile":
        for label in "clubs.Player", "games.Game":
            create(label, club=club, name=name, name_key=name.lower())
    migrate_forward()
    for model in Player, Game:
        assert list(model.objects.values_list("plain_name", "name_key")) == [
            ("emile", "émile"),
            ("zoe", "zoe"),
        ]


def test_stored_invitations_learn_their_maker_and_end_if_the_maker_is_no_owner(create):
    club = create("clubs.Club", slug="meeples")
    users = {name: create("clubs.User", username=name) for name in ("owner", "demoted", "removed")}
    users["operator"] = create("clubs.User", username="operator", is_operator=True)
    create("clubs.Membership", club=club, user=users["owner"], role=Role.OWNER)
    create("clubs.Membership", club=club, user=users["demoted"], role=Role.ORGANISER)
    makers = {name: {"user": user} for name, user in users.items()} | {"command": {}}
    for name, revoked_at in ("token", None), ("revoked", timezone.now()):
        token = create(
            "clubs.Token",
            club=club,
            name=name,
            digest=name,
            role=Role.OWNER,
            created_by=users["owner"],
            revoked_at=revoked_at,
        )
        makers[name] = {"token": token}
    for name, maker in makers.items():
        expires_at = timezone.now() + timedelta(days=14)
        create(
            "clubs.Link", secret=name, kind="invitation", club=club, role=Role.OWNER, expires_at=expires_at
        )
        create("clubs.AuditLine", club=club, code="invitation.created", **maker)
    migrate_forward()
    assert set(Link.objects.values_list("secret", "created_by__username", "created_with__name")) == {
        ("owner", "owner", None),
        ("operator", "operator", None),
        ("command", None, None),
        ("token", "owner", "token"),
    }
