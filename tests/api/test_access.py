"""Walks every route and method of the API as each kind of caller."""

import pytest

from api.tokens.services import revoke_token
from clubs.access import Role
from clubs.services.links import revoke_player_link
from tests.api.calling import Api, error_of
from tests.factories import client_for, make_club, staff
from tests.test_access import body, fill, undone
from tests.world import MARK, World, routes

# Written out again here, so that neither a new operation nor a changed role can slip by.
STATED = {
    Role.VISITOR: """
        list_clubs get_club get_caller list_players get_player list_games get_game list_matches get_match
        list_reports get_report list_records get_record get_recording list_ratings get_rating_summary
        get_chances list_rating_history list_rating_changes list_rivals list_results_by_seat list_events
        get_event get_progress list_entrants get_entrant list_rounds get_round list_entries list_tables
        get_fairest_teams list_partners list_results_by_role get_playtests
        get_table list_standings list_season_standings list_seasons get_season export_results export_ratings
        export_records export_standings export_season_standings list_objections list_round_games
        list_round_dates list_fixtures
        export_trf export_pgn list_start_numbers get_practice
        list_plays get_play
        list_bracket get_divisions list_groups list_team_standings""",
    Role.PLAYER: """
        get_own_email give_own_email choose_own_notices remove_own_email
        report_casual_match report_result confirm_report dispute_report withdraw_report submit_record
        mend_record discard_record list_suggestions replace_move accept_scores record_match
        record_casual_match play_move end_game undo_move finish_recording join_event edit_entrant check_in
        start_practice play_on play_practice_move undo_practice_move ask_for_hint retry_practice
        invite_to_play invite_table_to_play accept_play decline_play move_in_play resign_play claim_play
        make_offer accept_offer decline_offer retry_computer_in_play
        get_calendar issue_calendar revoke_calendar
        withdraw_entrant start_table cancel_table object_to_result withdraw_objection""",
    Role.SCORER: """
        pair_up part_pair
        add_player add_game enter_players check_in_all check_out set_clock confirm_undisputed_reports
        extend_table forfeit undo_forfeit leave_match get_cut list_advice list_concerns
        preview_check_in preview_check_out preview_withdraw_entrant preview_report_result preview_forfeit
        preview_undo_forfeit preview_leave_match uphold_result""",
    Role.ORGANISER: """
        list_tokens revoke_token rename_player issue_link revoke_link erase_player list_merges merge_players
        redraw_round preview_give_penalty preview_lift_penalty preview_finish_event preview_void_match
        preview_restore_match preview_take_back_round preview_redraw_round preview_reseat_tables
        preview_adjudicate
        pair_by_hand
        set_round_dates update_fixtures settle_overdue settle_table
        preview_update_fixtures preview_settle_overdue preview_settle_table
        list_likely_mentions substitute preview_substitute
        list_starting_ratings set_starting_rating get_sides_effect
        get_notices merge_games part_alias
        list_presets save_preset delete_preset preview_edit
        undo_merge edit_game edit_match void_match restore_match create_event edit_event delete_event
        get_signup_link copy_event finish_event reopen_event open_check_in close_check_in remove_entrant
        get_wishes edit_wishes list_penalties give_penalty lift_penalty draw_round review_round swap_players
        publish_round take_back_round reseat_tables adjudicate create_season edit_season delete_season
        list_imports upload_file get_import change_choices discard_import start_import undo_import list_jobs
        get_job retry_job get_status list_audit_lines list_aliases set_round_game
        change_divisions propose_next_season make_next_season""",
    Role.OWNER: """
        allow_notices
        edit_club list_members change_role remove_member list_invitations invite revoke_invitation
        list_webhooks add_webhook get_webhook change_webhook remove_webhook replace_webhook_secret
        test_webhook list_webhook_deliveries
        export_club""",
}
VIEWS = {route: view for route, view in routes() if route.startswith("api/")}
OPEN = ["api/v1/", "api/v1/schema/", "api/v1/docs/", "api/v1/.*"]
OPERATIONS = [
    (route, op) for route in VIEWS if route not in OPEN for op in VIEWS[route].cls.operations.values()
]
IN_CLUB = [(route, operation) for route, operation in OPERATIONS if ":slug>" in route]

TURNED_AWAY = {"no-token", "bad-token", "not-allowed", "other-club", "not-found"}


def attempt(api, operation, path, data=None):
    """The status, the code of any error, the whole text and the writes, which are rolled back."""
    with undone() as writes:
        response = api.send(operation.method, path, data)
        text = body(response)
    code = error_of(response)[1] if response.status_code >= 400 else None
    assert response.status_code < 500, path
    return response.status_code, code, text, writes


def caller(world, who):
    match who:
        case "outsider":
            return Api(world.club), Role.VISITOR
        case "owner's browser session":
            api = Api(world.club)
            api.client = client_for(world.owner)
            return api, Role.VISITOR
        case "another club's owner":
            return Api.of(staff(make_club("other"), Role.OWNER)), Role.VISITOR
        case "read token":
            return Api.of(world.owner, may_write=False), Role.READER
        case "scorer":  # whom the page offers no token; a role is enforced whoever holds it
            api = Api.of(world.owner)
            world.club.tokens.filter(name="Tests").update(role=Role.SCORER)
            return api, Role.SCORER
    actor = getattr(world, who)
    return Api.of(actor), actor.role


def test_every_route_and_method_states_its_rule():
    assert len(VIEWS) == sum(route.startswith("api/") for route, _view in routes())
    assert [route for route, view in VIEWS.items() if view.access_rule == "open"] == OPEN
    assert sorted((operation.handler.__name__, operation.role) for _route, operation in OPERATIONS) == sorted(
        (name, role) for role, names in STATED.items() for name in names.split()
    )
    for route in VIEWS.keys() - OPEN:
        answered = {
            method
            for method in ("get", "post", "put", "patch", "delete")
            if hasattr(VIEWS[route].cls, method)
        }
        assert answered == VIEWS[route].access_rule.keys(), route


OUTSIDERS = ["outsider", "owner's browser session", "another club's owner"]
INSIDERS = ["read token", "player", "scorer", "organiser", "owner"]


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.slow
def test_an_operation_opens_to_its_role_and_to_no_lower_one(db, public):
    world = World(public=public)
    for who in [*OUTSIDERS, "read token"] if public else INSIDERS:
        api, role = caller(world, who)
        for route, operation in OPERATIONS:
            status, code, text, writes = attempt(api, operation, fill(route, world.arguments))
            if role < operation.role:
                assert (status, writes) == (403 if api.secret else 401, []), (who, route)
            else:
                assert code not in TURNED_AWAY, (who, route)
            if role < Role.ORGANISER:
                assert not any(secret in text for secret in world.secrets), (who, route)


def test_a_private_club_answers_as_one_that_does_not_exist(db):
    world = World(public=False)
    for who in OUTSIDERS:
        api, _role = caller(world, who)
        assert MARK not in str(api.get("/api/v1/clubs/"))
        for route, operation in IN_CLUB:
            answer = attempt(api, operation, fill(route, world.arguments))
            assert answer[0] in (401, 404), (who, route)
            assert answer == attempt(api, operation, fill(route, {**world.arguments, "slug": "none"})), route


def ids_in(shape, world):
    """A query or a body for each of its fields that takes an id."""
    for name, field in shape().fields.items():
        inner = getattr(field, "child", field)
        if model := getattr(inner, "model", None):
            pk = world[f"{model._meta.model_name}_id"]
            yield {name: pk if inner is field else [pk, pk]}


def test_another_clubs_ids_are_as_unknown_ones_in_paths_filters_and_bodies(db):
    own, foreign = World("own", public=False), World(public=True).arguments
    api, unknown, tried = Api.of(own.owner), dict.fromkeys(foreign, "nothing"), 0
    for route, operation in IN_CLUB:
        if "_id>" in route:
            status, _code, _text, writes = attempt(api, operation, fill(route, {**foreign, "slug": "own"}))
            assert (status, writes) == (404, []), route
        path = fill(route, own.arguments)
        for real, unreal in zip(
            ids_in(operation.takes, foreign), ids_in(operation.takes, unknown), strict=True
        ):
            answer = attempt(api, operation, path, real)
            assert (answer, answer[0]) == (attempt(api, operation, path, unreal), 400), (route, real)
            tried += 1
    assert tried > 40


@pytest.mark.slow
def test_below_organiser_every_answer_is_the_same_without_the_draft(db):
    world = World(public=True)
    arguments = world.draft_arguments
    requests = [
        (operation, fill(route, arguments), data)
        for route, operation in IN_CLUB
        if operation.role < Role.ORGANISER
        and (operation.method == "get" or any(f"{name}_id" in route for name in ("round", "table", "entry")))
        for data in (None, *ids_in(operation.takes, arguments))
    ]

    def seen(api):
        return [(path, data, attempt(api, operation, path, data)[:3]) for operation, path, data in requests]

    callers = [caller(world, who)[0] for who in ("outsider", "scorer", "organiser")]
    before = [seen(api) for api in callers]
    world.draft.delete()
    outsider, scorer, organiser = (seen(api) for api in callers)
    assert [outsider, scorer] == before[:2]
    assert organiser != before[2]


def test_a_write_without_a_token_is_refused_at_any_address(club):
    for path in ("/api/v1/", "/api/v1/clubs/", "/api/v1/nothing/", "players/", "ratings/"):
        for method in ("post", "put", "patch", "delete"):
            assert Api(club).refused(method, path) == (401, "no-token")


def test_a_revoked_token_or_link_stops_working(db):
    world = World(public=True)
    token, phone = Api.of(world.owner), Api.of(world.player)
    revoke_token(world.club.tokens.get(pk=token.get("me/")["token"]), actor=world.organiser)
    revoke_player_link(world.player.player, actor=world.organiser)
    invitation = Api(world.club, world.objects["link"].secret)
    for api in (token, phone, invitation):
        assert api.refused("get", "") == (401, "bad-token")
