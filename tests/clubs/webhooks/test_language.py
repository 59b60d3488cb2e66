from django.utils import translation

from clubs.services.clubs import edit_club
from clubs.webhooks import services as webhooks
from tests.factories import send_notices
from tests.pseudo import disguised


def test_a_webhook_speaks_its_clubs_language_whoever_sets_it_off(owner, far_end, pseudo_language):
    webhook = webhooks.add(far_end.url, actor=owner, channel="slack")
    for clubs, owners in ("en-gb", pseudo_language), (pseudo_language, "en-gb"):
        edit_club(actor=owner, language=clubs)
        with translation.override(owners):
            webhooks.send_test(webhook, actor=owner)
        send_notices()
    english, other = (each.json["text"].split()[0] for each in far_end.got)
    assert english.isascii()
    assert other == disguised(english)
