"""Notices from real workers: inside `serve` or, where the tests have Redis, in `worker`."""

import pytest

from clubs.models import Job, Notice
from tests.api.calling import Api
from tests.clubs.notices.mail_server import MailServer, listen, skip_the_wait
from tests.factories import make_club, make_players, staff
from tests.processes import gamut, shared_environment, wait_until, workers
from tests.tournaments.evenings import Evening


@pytest.mark.slow
def test_a_stalled_mail_server_holds_up_nothing_and_a_crash_loses_no_notice(transactional_db, settings):
    organiser = staff(make_club())
    listen(*make_players(organiser.club, *"ABCD"))
    with MailServer() as smtp:
        settings.EMAIL_HOST, smtp.is_stalling = "127.0.0.1", True
        environment = {**shared_environment(), "EMAIL_URL": smtp.url, "GAMUT_JOB_LEASE": "2"}
        played, awaited = (Evening(organiser, "ABCD", table_sizes=[2]) for _ in range(2))
        awaited.publish()

        with workers(environment):
            wait_until(smtp.has_stalled.is_set, "the first mail")
            Api.of(organiser).post(f"events/{played.event.pk}/draw/")
            wait_until(played.event.rounds.exists, "a draw")
            assert gamut("export_results", "--club", "meeples", env=environment).returncode == 0
        assert (smtp.mails, Notice.objects.filter(state="waiting").count()) == ([], 4)

        smtp.is_stalling = False
        skip_the_wait()
        with workers(environment):
            wait_until(lambda: Notice.objects.filter(state="sent").count() == 4, "the mails")
    assert {mail["To"] for mail in smtp.mails} == {f"{name}@example.org" for name in "ABCD"}
    assert not Job.objects.filter(state="failed").exists()
