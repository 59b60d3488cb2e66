"""E-mail, through the server that EMAIL_URL names. It is plain text, so a name can be nothing but a name."""

import smtplib
from contextlib import suppress
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import languages
from clubs.models import Notice, Receiver
from clubs.notices.channels import (
    TIMEOUT_SECONDS,
    Channel,
    Deferred,
    Gone,
    Rejected,
    Undelivered,
    full_address,
    register,
)
from clubs.notices.kinds import Message

_SENT, _CLOSING, _SIGN_IN_FIRST = 250, 421, 530
_NO_SUCH_MAILBOX = b"5.1.1 "  # RFC 3463. A bare 550 may as well mean that the server relays nothing for us.


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


@register
class Mail(Channel):
    code = "email"
    is_one_way_for_all = True

    @property
    def is_available(self) -> bool:
        return is_set_up()

    def send(self, notice: Notice, message: Message) -> int:
        with notice.receiver.addressed():
            mail = _compose(notice, message)
        connection = get_connection(timeout=TIMEOUT_SECONDS)
        try:
            connection.open()
            connection.send_messages([mail])
        except OSError as error:  # which SMTP's own errors are too
            raise _as_failure(error) from error
        finally:
            with suppress(OSError):  # or a mail that has been taken would be sent again
                connection.close()
        return _SENT


def _compose(notice: Notice, message: Message) -> EmailMessage:
    """No link in it signs anyone in, since mail is forwarded, scanned and kept."""
    receiver, club = notice.receiver, notice.receiver.club
    stop = full_address(club, reverse("clubs:mail_stop", args=[receiver.secret]))
    paragraphs = ["\n".join(map(_one_line, message.lines)), full_address(club, message.path)]
    if receiver.player_id and receiver.state == Receiver.State.ACTIVE:
        paragraphs.append(_("Open this on the phone or computer where you have used your private link."))
    paragraphs.append("-- \n" + _("To stop all mail from %(club)s:") % {"club": club} + f"\n{stop}\n")
    headers = {
        "Message-ID": f"<{notice.pk}@{parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition('@')[2]}>",
        "Content-Language": languages.current(),
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
    }
    # A reader would decode a name that looks like an encoded word.
    subject = _one_line(f"[{club}] {message.subject}").replace("=?", "= ?")
    return EmailMessage(subject, "\n\n".join(paragraphs), to=[receiver.address], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _as_failure(error: OSError) -> Undelivered:
    """The server's own words are left out, since they often repeat the address."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(status, words)] = error.recipients.values()
        if words.startswith(_NO_SUCH_MAILBOX):
            return Gone(_("There is no such mailbox."), status=status)
        if status not in (_CLOSING, _SIGN_IN_FIRST):
            failure = Rejected if status >= 500 else Deferred
            return failure(_("The mail server did not take the address."), status=status)
        return Undelivered(_("The mail server takes no mail from this server."), status=status)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return Undelivered(_("The mail server refused the user name or password."), status=error.smtp_code)
    if isinstance(error, smtplib.SMTPSenderRefused):
        return Undelivered(_("The mail server refused the sender."), status=error.smtp_code)
    if isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500:
        return Rejected(_("The mail server refused the message."), status=error.smtp_code)
    if isinstance(error, smtplib.SMTPResponseException):
        return Undelivered(_("The mail server takes no mail at present."), status=error.smtp_code)
    return Undelivered(_("The mail server cannot be reached: %(cause)s") % {"cause": error.strerror or error})
