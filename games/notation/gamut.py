"""`.gamut`, the record format of any game that has none of its own."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

from clubs.speech import gettext as _
from clubs.speech import ngettext
from games.engines import Engine, Setup, Unreadable
from games.notation.problems import UnreadableRecord, quoted
from games.notation.records import Concession, Record, WrittenMove
from games.notation.scanning import QUOTES, without_comments
from games.notation.tags import read_claim, read_engine, read_players, read_setup
from games.notation.words import NO_MOVE, lexicon, read_word, without_number

_LEG_LINE = re.compile(r"\n[^\S\n]*(?i:leg|round)[^\S\n]*([0-9]{1,6})[.:]?(?!\S)")
_WORD = re.compile(r"\S+")
_NEEDS_BACKSLASH = re.compile(rf'["\\]|[{QUOTES}](?=\s*\])')
_NEEDS_CODE = re.compile("[\x01-\x1f\x7f-\x9f\u2028\u2029\ufeff\u200b]|^\\s|\\s$")
_MOVES_PER_LINE = 10


class GamutRecord(Record):
    format = "gamut"
    media_type = "text/plain"

    def _read_tags(self) -> None:
        self.engine = read_engine(self._values)
        self.players = read_players(self._values, self.engine)
        self.setup = read_setup(self._values, self.engine, len(self.players))
        self.claimed = read_claim(self._values, self.engine, len(self.players))
        said = " ".join(self.tag("Termination").lower().split())
        possible = map(Concession._make, product(range(1, len(self.players) + 1), (False, True)))
        self.concession = (
            next((each for each in possible if each.tag_value.lower() == said), None) if said else None
        )

    def _read_moves(self) -> None:
        self._sections = self._split_legs(without_comments(self._outline), self._outline.moves_start - 1)
        read = lexicon(self.engine, self.setup.variant).__getitem__
        self.legs = [list(filter(None, map(read, section.split()))) for _, section in self._sections]

    def _split_legs(self, moves: str, offset: int) -> list[tuple[int, str]]:
        """Each leg's text, with the offset where it starts."""
        legs = self.engine.legs(self.setup.players)
        lines = list(_LEG_LINE.finditer(moves))
        if not lines and legs == 1:
            return [(offset, moves)]
        ends = [line.start() for line in lines] + [len(moves)]
        if stray := _WORD.search(moves, 0, ends[0]):
            cause = _("%(stray)s comes before the line “Leg 1”, which opens the first leg.") % {
                "stray": quoted(stray[0])
            }
            raise UnreadableRecord("bad-leg", cause, offset + stray.start())
        for due, line in enumerate(lines, 1):
            if due > legs:
                cause = ngettext(
                    "this match has only %(count)d leg.", "this match has only %(count)d legs.", legs
                ) % {"count": legs}
                raise UnreadableRecord("bad-leg", cause, offset + line.start(1))
            if int(line[1]) != due:
                cause = _("leg %(leg)s is out of order: leg %(due)s comes next.") % {
                    "leg": line[1],
                    "due": due,
                }
                raise UnreadableRecord("bad-leg", cause, offset + line.start(1))
        sections = [(offset + line.end(), moves[line.end() : ends[leg]]) for leg, line in enumerate(lines, 1)]
        return sections or [(offset, "")]

    @cached_property
    def moves(self) -> list[list[WrittenMove]]:
        legs = []
        for leg, ((offset, section), moves) in enumerate(zip(self._sections, self.legs, strict=True), 1):
            words = [(without_number(word[0]), offset + word.end()) for word in _WORD.finditer(section)]
            words = [word for word in words if word[0]]
            limits = [end for _, end in words] + [offset + len(section)]
            written = []
            for number, ((text, end), move) in enumerate(zip(words, moves, strict=True), 1):
                comment = self._comments(end, limits[number])
                readable = None if move == NO_MOVE else move
                notes = comment and "{" + comment.replace("}", ")") + "}"
                start = end - len(text)
                written.append(WrittenMove(leg, number, text, readable, start, end, comment, notes=notes))
            legs.append(written)
        return legs

    @cached_property
    def opening_comment(self) -> str:
        return self._comments(0, self.moves[0][0].start if self.moves[0] else len(self.text))

    def _comments(self, start: int, end: int) -> str:
        spans = self._outline.comments
        inside = spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]
        texts = [self.text[first + 1 : last - (self.text[first] == "{")] for first, last in inside]
        return " ".join(" ".join(texts).split())

    def place_of(self, written: WrittenMove) -> str:
        if self.engine.legs(len(self.players)) > 1:
            return _("leg %(leg)s, move %(number)s") % {"leg": written.leg, "number": written.number}
        return _("move %(number)s") % {"number": written.number}

    def why_no_move(self, written: WrittenMove) -> str:
        try:
            read_word(self.engine, self.variant, written.text)
        except Unreadable as error:
            return str(error)
        return ""

    def score_text(self, scores: Sequence[float]) -> str:
        return _score_text(scores)

    @staticmethod
    def player_tag(number: int) -> str:
        return f"Player{number}"

    @staticmethod
    def escape(value: str) -> str:
        value = _NEEDS_BACKSLASH.sub(r"\\\g<0>", value.replace("\0", ""))
        return _NEEDS_CODE.sub(lambda match: f"\\u{ord(match[0]):04x}", value)

    @classmethod
    def write(
        cls,
        engine: Engine,
        setup: Setup,
        players: Sequence[str],
        legs: Sequence[Sequence[str]],
        result: Sequence[float] | None,
        tags: Mapping[str, str],
    ) -> str:
        header = {"Game": engine.name, "Variant": setup.variant, "Rules": str(setup.edition), **tags}
        header |= {f"Player{number}": name for number, name in enumerate(players, 1)}
        header |= setup.deal
        if result is not None:
            header["Result"] = _score_text(result)
        lines = [f'[{name} "{cls.escape(value)}"]' for name, value in header.items()]
        size = setup.players
        for leg, moves in enumerate(legs, 1):
            lines += ["", f"Leg {leg}"] if engine.legs(size) > 1 else [""]
            rounds = [
                f"{at // size + 1}. {' '.join(moves[at : at + size])}" for at in range(0, len(moves), size)
            ]
            per_line = _MOVES_PER_LINE // size if size <= 2 else 1
            lines += [" ".join(rounds[at : at + per_line]) for at in range(0, len(rounds), per_line)]
        return "\n".join(lines) + "\n"

    def with_move(self, written: WrittenMove, new: str) -> str:
        if not re.fullmatch(r"[^\s,;{}\[\]]+", new):
            raise ValueError(_("A move is a single word."))
        return self.text[: written.start] + new + self.text[written.end :]


def _score_text(scores: Sequence[float]) -> str:
    return " ".join(map(str, scores))
