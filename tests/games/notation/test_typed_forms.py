"""However a record was typed or saved, it reads the same."""

import io
import re

import pytest

from games.notation import Status, decode, verify, verify_file
from tests.games.notation.samples import CONTINUUM, CONTINUUM_SCORES, ZOO, ZOO_SCORES, changed


def curly(text):
    return re.sub(r'"(.*)"', r"“\1”", text)


FORMS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "slug": lambda text: text.replace("Zodiac Zoo", "zodiac-zoo"),
    "curly quotes": curly,
    "commas": lambda text: re.sub(r"(?<=[nesw]) (?=[0-9HB])", ",", text),
    "numbers run in": lambda text: text.replace(". ", "."),
    "no numbers": lambda text: re.sub(r"\d+\. ", "", text),
    "no at sign": lambda text: text.replace("@", ""),
    "no at sign, numbers run in": lambda text: text.replace("@", "").replace(". ", "."),
    "times sign": lambda text: text.replace("x", "×"),
    "unicode minus": lambda text: text.replace("-25", "−25").replace("pass", "−"),
    "dash for a pass": lambda text: text.replace("pass", "-"),
    "two dashes for a pass": lambda text: text.replace("pass", "--"),
    "passes left out": lambda text: text.replace("pass", ""),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "blank and indented lines": lambda text: text.replace("\n", " \n\n  "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", " ; note\r"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "rounds": lambda text: text.replace("Leg ", "Round "),
    "tags on one line": lambda text: text.replace("]\n[", "] ["),
    "comments everywhere": lambda text: text.replace("\n", '{a;\n[Game "Go"]\nLeg 9} ; {b\n'),
    "comment for a space": lambda text: text.replace("w 3", "w{!}3"),
    "edition": lambda text: '[Rules "1"]\n' + text,
}
BOTH = pytest.mark.parametrize(
    ("text", "scores"), [(ZOO, ZOO_SCORES), (CONTINUUM, CONTINUUM_SCORES)], ids=["zoo", "continuum"]
)


@BOTH
@pytest.mark.parametrize("form", FORMS)
def test_typed_form(form, text, scores):
    typed = FORMS[form](text)
    verdicts = [verify(typed), *verify_file(io.BytesIO((typed * 2).encode()))]
    expected = (Status.VERIFIED, scores, verify(text).fingerprint)
    assert [(v.status, v.claimed, v.fingerprint) for v in verdicts] == [expected] * 3
    assert all(typed[m.start : m.end] == m.text for moves in verdicts[0].record.moves for m in moves)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encoding(encoding):
    # In Windows-1252, Ë and a closing quote happen to make one valid character of UTF-8.
    text = curly(changed(CONTINUUM, "Zoë", "ZOË")).replace("x", "×").replace("\n[", "\n\xa0[")
    data = text.encode(encoding)
    assert decode(data) == text
    verdicts = list(verify_file(io.BytesIO(data * 2)))
    assert [(v.status, v.record.players[2]) for v in verdicts] == [(Status.VERIFIED, "ZOË")] * 2


@pytest.mark.parametrize("result", ["86,114", "86, 114", "86:114", "86-114", "86 - 114", "86–114", "+86 114"])
def test_result(result):
    assert verify(changed(ZOO, "86 114", result)).claimed == (86, 114)


def test_a_dash_that_starts_a_number_is_a_minus():
    verdict = verify(changed(ZOO, "86 114", "86 -114"))
    assert (verdict.status, verdict.claimed, verdict.scores) == (Status.MISMATCH, (86, -114), ZOO_SCORES)


def test_the_variant_is_standard_if_absent():
    assert verify(changed(ZOO, '[Variant "standard"]\n', "")).status is Status.VERIFIED


def test_quotes_inside_a_name_need_no_escaping():
    assert verify(changed(ZOO, "Ana", 'Ana "Ace" O\'Neil')).record.players[0] == 'Ana "Ace" O\'Neil'


def test_tags_and_comments_are_kept():
    text = changed(ZOO, "1. 4@b5e", '[Event "Spring"]\n{Before.} 1. 4@b5e {A bold\nstart.} ; Too bold.\n')
    record = verify(text).record
    assert (record.tags["Event"], record.tag("EVENT"), record.tag("Table")) == ("Spring", "Spring", "")
    assert record.opening_comment == "Before."
    assert [move.comment for move in record.moves[0][:2]] == ["A bold start. Too bold.", ""]
