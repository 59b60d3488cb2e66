"""Reads what a record's tags say about the match."""

import re
from typing import Self

from clubs.speech import gettext as _
from clubs.speech import in_a_row, in_a_sentence, one_of
from games.engines import Engine, Setup, UnknownGame, Unreadable, all_engines, get_engine
from games.notation.problems import UnreadableRecord, quoted

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_SCORES = re.compile(r"[+-]?[0-9]{1,9}(?:[\s,:]+[+-]?[0-9]{1,9})*")
_DASHED_SCORES = re.compile(r"[0-9]{1,9}(?:\s*-\s*[0-9]{1,9})+")
_HALF = re.compile(r"(?<![0-9])([0-9]*)½")
_FRACTION = re.compile(r"(?<=[0-9])\.[0-9]{1,9}(?![0-9.])")

Tags = dict[str, str]
"""Values by lower-case name."""


class BadTag(UnreadableRecord):
    """A tag that is missing or wrong. Whoever knows where the tag stands sets the offset."""

    def __init__(self, code: str, cause: str, name: str) -> None:
        super().__init__(code, cause)
        self.name = name.lower()

    @classmethod
    def of_deal(cls, error: Unreadable, name: str) -> Self:
        return cls("bad-deal", in_a_sentence(str(error)), name)


def _missing(tags: Tags, name: str) -> BadTag:
    cause = (
        _("the %(name)s tag is empty.") % {"name": name}
        if name.lower() in tags
        else _("the %(name)s tag is missing.") % {"name": name}
    )
    return BadTag("missing-tag", cause, name)


def read_engine(tags: Tags) -> Engine:
    if not (name := tags.get("game")):
        raise _missing(tags, "Game")
    try:
        engine = get_engine(name if name.isascii() else name.translate(DASHES))
    except UnknownGame:
        known = in_a_row(engine.name for engine in all_engines())
        cause = _("the game %(name)s is unknown. Records can be verified for: %(known)s.") % {
            "name": quoted(name),
            "known": known,
        }
        raise BadTag("unknown-game", cause, "game") from None
    if engine.record_format != Engine.record_format:
        cause = _(
            "%(game)s is recorded as PGN: name White and Black, and leave out the Game and Player tags."
        ) % {"game": engine.name}
        raise BadTag("unknown-game", cause, "game")
    return engine


def read_players(tags: Tags, engine: Engine) -> tuple[str, ...]:
    names = [name for name in tags if name[:6] == "player" and name[6:].isdecimal()]
    players = []
    for number in range(1, len(names) + 1):
        if not (player := tags.get(f"player{number}")):
            raise _missing(tags, f"Player{number}")
        players.append(player)
    if len(players) not in engine.player_counts:
        counts = one_of(engine.player_counts)
        cause = _("%(game)s is for %(counts)s players, and the Player tags name %(count)s.") % {
            "game": engine.name,
            "counts": counts,
            "count": len(players),
        }
        raise BadTag("wrong-player-count", cause, names[-1] if names else "game")
    return tuple(players)


def read_setup(tags: Tags, engine: Engine, players: int) -> Setup:
    variant = tags.get("variant") or engine.variants[0]
    if variant not in engine.variants:
        variant = _variant_as_typed(variant, engine)
    edition = _edition(tags.get("rules") or "1", engine)
    deal = {}
    for name in engine.deal_tags:
        if not (text := tags.get(name.lower())):
            raise _missing(tags, name)
        try:
            deal[name] = engine.read_deal(name, text, variant)
        except Unreadable as error:
            raise BadTag.of_deal(error, name) from None
    return Setup(variant, players, deal, edition)


def _variant_as_typed(written: str, engine: Engine) -> str:
    for variant in engine.variants:
        if variant.lower() == "-".join(written.lower().translate(DASHES).split()):
            return variant
    cause = _("%(game)s has no variant %(written)s. It has: %(variants)s.") % {
        "game": engine.name,
        "written": quoted(written),
        "variants": in_a_row(engine.variants),
    }
    raise BadTag("unknown-variant", cause, "variant")


def _edition(written: str, engine: Engine) -> int:
    for edition in engine.editions:
        if written == str(edition):
            return edition
    known = in_a_row(engine.editions)
    cause = _("%(game)s has no edition %(written)s of its rules. It has: %(known)s.") % {
        "game": engine.name,
        "written": quoted(written),
        "known": known,
    }
    raise BadTag("unknown-edition", cause, "rules")


def read_claim(tags: Tags, engine: Engine, players: int) -> tuple[float, ...] | None:
    written = tags.get("result", "")
    if written in ("", "*"):  # The asterisk is PGN's "no result".
        return None
    text = written if written.isascii() else written.translate(DASHES)
    if engine.fractional_scores:
        text = _HALF.sub(lambda half: f"{half[1] or 0}.5", text)
    whole = _FRACTION.sub("", text) if engine.fractional_scores else text
    if _SCORES.fullmatch(whole):
        scores = text.replace(",", " ").replace(":", " ").split()
    elif _DASHED_SCORES.fullmatch(whole):
        scores = text.replace("-", " ").split()
    else:
        raise BadTag(
            "bad-result",
            _("the result %(written)s is not a list of scores.") % {"written": quoted(written)},
            "result",
        )
    if len(scores) != players:
        cause = _("the result needs %(players)s scores, one for each player, and has %(count)s.") % {
            "players": players,
            "count": len(scores),
        }
        raise BadTag("bad-result", cause, "result")
    return tuple([float(score) if "." in score else int(score) for score in scores])
