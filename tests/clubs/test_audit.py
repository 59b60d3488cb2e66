from clubs import audit
from tests.factories import make_club, make_game, make_players
from tournaments.services.events import create_event, delete_event, edit_event


def test_a_change_is_worded_with_the_fields_name_its_choices_and_the_rows_that_it_points_to(club, owner):
    event = create_event(actor=owner, name="Cup", game=make_game(club, "Go"), table_sizes=[2])
    [stranger] = make_players(make_club("other"), "Zed")
    edit_event(event, actor=owner, name=stranger.pk, game=make_game(club, "Chess"), format="round_robin")
    [line] = audit.word(club.audit_lines.filter(code="event.edited"))
    assert set(line.changes) >= {
        ("name", "Cup", stranger.pk),
        ("game", "Go", "Chess"),
        ("format", "Swiss", "Round robin"),
    }
    delete_event(event, actor=owner)
    [line] = audit.word(club.audit_lines.filter(code="event.deleted"))
    assert ("name", stranger.pk, "") in line.changes
