import pytest

from clubs.access import Role
from clubs.services import links
from tests.web import PASSWORD

pytestmark = pytest.mark.slow


def test_a_page_at_a_private_link_names_it_in_no_referrer_and_its_form_works(browse, owner):
    link = links.invite(Role.SCORER, actor=owner)
    page, sent = browse(), []
    page.on("request", lambda request: sent.append(request))
    page.goto(f"/sign-in/?next={link.path}")
    page.goto(link.path)
    for name, value in {"username": "sam", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Accept").click()
    page.wait_for_url("/c/meeples/")

    referrers = [request.headers["referer"] for request in sent if "referer" in request.headers]
    assert referrers
    assert [referrer for referrer in referrers if link.secret in referrer] == []
    assert owner.club.memberships.get(user__username="sam").role == Role.SCORER
