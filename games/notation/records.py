"""What a record is, in any format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from clubs.speech import gettext as _
from clubs.speech import grouped
from games.engines import Engine, IllegalMove, Setup, State
from games.notation.problems import MAX_MOVES, TOO_MANY_MOVES, UnreadableRecord
from games.notation.scanning import Outline, outline, plain, unescape
from games.notation.tags import BadTag


class WrittenMove(NamedTuple):
    leg: int
    number: int  # among the leg's written moves, from 1
    text: str  # as typed
    move: str | None  # as the engine read it; none if the word is no move
    start: int  # `record.text[start:end]` is `text`
    end: int
    comment: str  # what follows it in braces or after a semicolon
    glyphs: tuple[str, ...] = ()  # an annotator's signs, such as "!?" or "±"
    variations: tuple[str, ...] = ()  # lines that might have been played instead, as text
    notes: str = ""  # all three, as `write_record` takes them after the move and a space


class Concession(NamedTuple):
    """A player has given the match up, where no move could say so."""

    player: int
    on_time: bool = False

    @property
    def tag_value(self) -> str:
        return f"Player{self.player} {'lost on time' if self.on_time else 'resigned'}"


class Record(ABC):
    """A record whose tags and legs can be read. Single words of it may still be no moves.

    `legs` holds each written leg's moves as the engine read them, and `moves` the same with their places.
    A subclass is a record format: it reads, writes and edits its own text.
    """

    format: ClassVar[str]
    """As in `Engine.record_format`."""
    media_type: ClassVar[str]

    engine: Engine
    players: tuple[str, ...]
    setup: Setup
    claimed: tuple[float, ...] | None
    legs: list[list[str]]
    concession: Concession | None = None

    def __init__(self, text: str, first_line: int, found: Outline) -> None:
        self.text = text
        self.first_line = first_line
        self._outline = found
        self._values = {name: unescape(match[2]) for name, match in found.tags.items()}
        try:
            self._read_tags()
        except BadTag as error:
            error.offset = (found.tags.get(error.name) or next(iter(found.tags.values()))).start(1)
            raise
        self._read_moves()
        check_length(sum(map(len, self.legs)), text)

    @abstractmethod
    def _read_tags(self) -> None: ...

    @abstractmethod
    def _read_moves(self) -> None: ...

    @cached_property
    @abstractmethod
    def moves(self) -> list[list[WrittenMove]]: ...

    @cached_property
    @abstractmethod
    def opening_comment(self) -> str:
        """The comments that come before the first move."""

    @property
    def variant(self) -> str:
        return self.setup.variant

    @property
    def edition(self) -> int:
        return self.setup.edition

    @property
    def deal(self) -> Mapping[str, str]:
        """The tags that set the match up, in canonical form."""
        return self.setup.deal

    @cached_property
    def tags(self) -> dict[str, str]:
        """Every tag, under its name as typed."""
        return {match[1]: self._values[name] for name, match in self._outline.tags.items()}

    def tag(self, name: str) -> str:
        """A tag's value, whatever the letter case of its name; empty if it is absent."""
        return self._values.get(name.lower(), "")

    def label_of(self, number: int) -> str:
        """What stands before a leg's written move in a list: "23.", or in chess "12." and "12..."."""
        return f"{number}."

    @abstractmethod
    def place_of(self, written: WrittenMove) -> str:
        """Where a move stands, for a sentence."""

    @abstractmethod
    def why_no_move(self, written: WrittenMove) -> str:
        """A sentence on a word that is no move."""

    def why_illegal(self, written: WrittenMove, refusal: IllegalMove) -> str:
        return refusal.about(written.text)

    @abstractmethod
    def score_text(self, scores: Sequence[float]) -> str:
        """Scores as the `Result` tag has them."""

    @property
    def remark(self) -> str:
        """A sentence on something doubtful that does not change the verdict, if there is any."""
        return ""

    def same_however_written(self, played: list[str], state: State) -> list[str]:
        """The moves that led to this state, in a form that does not depend on how they were typed."""
        return played

    def about(self, states: Sequence[State]) -> dict[str, Any]:
        """What the format adds to a verdict's JSON."""
        return {}

    @staticmethod
    @abstractmethod
    def player_tag(number: int) -> str:
        """The name of the tag that names a player."""

    @staticmethod
    @abstractmethod
    def escape(value: str) -> str:
        """A tag's value as it is written."""

    @classmethod
    @abstractmethod
    def write(
        cls,
        engine: Engine,
        setup: Setup,
        players: Sequence[str],
        legs: Sequence[Sequence[str]],
        result: Sequence[float] | None,
        tags: Mapping[str, str],
    ) -> str:
        """See `write_record`."""

    def exported(self, tags: Mapping[str, str]) -> str:
        """See `export_record`."""
        return self.with_tags(self.text, tags)

    def spell(self, moves: str) -> str:
        """A suggestion's moves, as this record writes them."""
        return moves

    @abstractmethod
    def with_move(self, written: WrittenMove, new: str) -> str:
        """See `replace_move`."""

    def with_result(self, scores: Sequence[float]) -> str:
        return self.with_tags(self.text, {"Result": self.score_text(scores)})

    @classmethod
    def with_tags(cls, text: str, values: Mapping[str, str]) -> str:
        """The text with these tags changed in place, or added after the others."""
        for name, value in values.items():
            tags = outline(plain(text)).tags
            if tag := tags.get(name.lower()):
                text = text[: tag.start(2)] + cls.escape(value) + text[tag.end(2) :]
            elif tags:
                end = max(tag.end() for tag in tags.values())
                text = f'{text[:end]}\n[{name} "{cls.escape(value)}"]{text[end:]}'
            else:
                text = f'[{name} "{cls.escape(value)}"]\n\n{text}'
        return text

    def line_of(self, move: WrittenMove) -> int:
        return line_at(self.text, move.start, self.first_line)


def check_length(moves: int, text: str) -> None:
    if moves > MAX_MOVES:
        cause = _("the record has more than %(limit)s moves, which is the limit.") % {
            "limit": grouped(MAX_MOVES)
        }
        raise UnreadableRecord(TOO_MANY_MOVES, cause, first_word(text))


def line_at(text: str, offset: int, first_line: int) -> int:
    return first_line + plain(text[: offset + 1]).count("\n", 0, offset)


def first_word(text: str) -> int:
    return len(text) - len(text.lstrip())
