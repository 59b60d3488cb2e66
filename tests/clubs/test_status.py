from clubs import jobs, sweeper
from clubs.models import Job
from tests.factories import client_for, make_club


def failed_job(club):
    return Job.objects.create(
        club=club, kind=f"job-of-{club.slug}", queue=jobs.DEFAULT, state="failed", error="No."
    )


def test_the_page_says_whether_a_worker_is_alive(organiser):
    browser = client_for(organiser)
    assert "No worker is alive" in browser.get("/c/meeples/status/").text
    sweeper.sweep()
    assert "A worker is alive" in browser.get("/c/meeples/status/").text


def test_an_organiser_sees_and_retries_only_their_own_clubs_jobs(club, organiser):
    ours, theirs = failed_job(club), failed_job(make_club("other"))
    browser = client_for(organiser)
    assert browser.get("/c/meeples/status/").context["page"] == [ours]
    assert browser.post("/c/meeples/status/", {"retry": theirs.pk}).status_code == 404
    browser.post("/c/meeples/status/", {"retry": ours.pk})
    assert list(jobs.due()) == [ours]
