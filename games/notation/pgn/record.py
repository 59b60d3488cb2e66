"""One game in PGN."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from clubs.speech import gettext as _
from games.engines import Engine, IllegalMove, Setup, State, Unreadable, get_engine
from games.engines._chess import Chess, ChessState
from games.engines._chess.fen import OPENING
from games.notation.pgn import editing, writing
from games.notation.pgn.languages import ENGLISH, FRENCH, LANGUAGES, Language, language_of
from games.notation.pgn.movetext import Glyph, Line, main_words, parse_movetext
from games.notation.pgn.results import MARKERS, NO_RESULT, read_result
from games.notation.problems import UnreadableRecord, quoted
from games.notation.records import Record, WrittenMove, check_length, first_word
from games.notation.scanning import outline, plain
from games.notation.tags import BadTag
from games.notation.words import NO_MOVE

_COLOURS = ("White", "Black")
_UNKNOWN_PLAYER = "?"
_STANDARD_VARIANTS = ("", "standard", "chess", "normal", "classical", "from position")
# With one of these, the text would be read as `.gamut`.
_GAMUT_TAGS = ("game", "player1")
_MOVES = re.compile(r"[^\s,;(){}\[\]]+(?: [^\s,;(){}\[\]]+)*")


class PgnRecord(Record):
    """A game of chess. Only its main line is read as moves: `legs[0]`, in which a move is a half-move."""

    format = "pgn"
    media_type = "application/vnd.chess-pgn"
    escape = staticmethod(writing.escape)

    language: Language

    @staticmethod
    def player_tag(number: int) -> str:
        return _COLOURS[number - 1]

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
        header = _without(tags, *_GAMUT_TAGS, "fen", "setup")
        header |= dict(zip(_COLOURS, players, strict=True)) | dict(setup.deal)
        marker = MARKERS[None if result is None else tuple(result)]
        moves = " ".join(move for leg in legs for move in leg)
        text = f"{writing.write_tags({**header, 'Result': marker})}\n{moves} {marker}\n"
        return cls._of(text).exported({})

    @classmethod
    def _of(cls, text: str) -> Self:
        return cls(text, 1, outline(plain(text)))

    def _read_tags(self) -> None:
        self.engine = get_engine("chess")
        if not isinstance(self.engine, Chess):
            cause = _("PGN cannot be read here, because a plug-in has taken the place of the built-in chess.")
            raise BadTag("unknown-game", cause, "white")
        self.players = tuple([self.tag(colour) or _UNKNOWN_PLAYER for colour in _COLOURS])
        if (variant := self.tag("Variant")).lower() not in _STANDARD_VARIANTS:
            cause = _("this is a game of %(variant)s. Only standard chess can be verified.") % {
                "variant": quoted(variant)
            }
            raise BadTag("unknown-variant", cause, "variant")
        self.setup = Setup(self.engine.variants[0], 2, self._read_start())

    def _read_start(self) -> dict[str, str]:
        if not (written := self.tag("FEN")):
            return {}
        try:
            fen = self.engine.read_deal("FEN", written, self.engine.variants[0])
        except Unreadable as error:
            raise BadTag.of_deal(error, "FEN") from None
        return {} if fen == OPENING else {"FEN": fen}

    def _read_moves(self) -> None:
        moves, self._marker = self._read_plainly() or self._read_with_notes()
        self.legs = [moves]
        self.claimed = read_result(self.tag("Result")) or read_result(self._marker)
        if not self._values and moves[:1] in ([], [NO_MOVE]):
            cause = _(
                'the Game tag is missing, and this is no PGN. A record starts with tags, such as [Game "…"].'
            )
            raise UnreadableRecord("missing-tag", cause, first_word(self.text))
        if self.language is ENGLISH and not any(move[0] in "NBQK" for move in moves):
            self._try_kings_for_rooks()

    def _read_plainly(self) -> tuple[list[str], str] | None:
        """The usual case, read faster: moves in one language, their numbers, and then the result."""
        words, marker = main_words(self._outline), NO_RESULT
        if words and words[-1] in MARKERS.values():
            marker = words.pop()
        elif words and words[-1] == self.tag("Result"):
            return None
        for language in LANGUAGES:
            if NO_MOVE not in map(language.__getitem__, words):
                self.language = language
                return list(filter(None, map(language.__getitem__, words))), marker
        return None

    def _read_with_notes(self) -> tuple[list[str], str]:
        words = [entry.word for entry in self.line.entries]
        check_length(len(words), self.text)
        self.language = language_of(words)
        marker = self.text[slice(*self.line.result)] if self.line.result else NO_RESULT
        return [self.language[word] or NO_MOVE for word in words], marker

    def _try_kings_for_rooks(self) -> None:
        """Where R is the only letter, the board has to tell whether it is a rook or a king."""
        if any(move[0] == "R" for move in self.legs[0]):
            as_kings = [FRENCH[entry.word] or NO_MOVE for entry in self.line.entries]
            if self._playable(as_kings) > self._playable(self.legs[0]):
                self.language, self.legs = FRENCH, [as_kings]

    def _playable(self, moves: list[str]) -> int:
        state = self.start()
        for count, move in enumerate(moves):
            try:
                state.play(move)
            except IllegalMove:
                return count
        return len(moves)

    def start(self) -> ChessState:
        state = self.engine.start(self.setup)
        assert isinstance(state, ChessState)
        return state

    @cached_property
    def line(self) -> Line:
        return parse_movetext(self._outline, self.tag("Result"))

    @cached_property
    def _first_half_move(self) -> int:
        state = self.start()
        return 2 * state.move_number + state.turn - 1

    @cached_property
    def moves(self) -> list[list[WrittenMove]]:
        writer, written = writing.LineWriter(self.language), []
        varies = any(isinstance(note, Line) for entry in self.line.entries for note in entry.notes)
        replay = writer.moves(self.line, self.start() if varies else None)
        for index, (entry, move, (_after, before)) in enumerate(
            zip(self.line.entries, self.legs[0], replay, strict=True)
        ):
            notes = [(note, writer.note(note, before, self._first_half_move + index)) for note in entry.notes]
            written.append(
                WrittenMove(
                    leg=1,
                    number=index + 1,
                    text=entry.word,
                    move=None if move == NO_MOVE else move,
                    start=entry.start,
                    end=entry.start + len(entry.word),
                    comment=" ".join(note for note in entry.notes if isinstance(note, str)),
                    glyphs=tuple(note.sign for note in entry.notes if isinstance(note, Glyph)),
                    variations=tuple(text[1:-1] for note, text in notes if isinstance(note, Line)),
                    notes=" ".join(text for _, text in notes),
                )
            )
        return [written]

    @cached_property
    def opening_comment(self) -> str:
        return " ".join(self.line.opening)

    def label_of(self, number: int) -> str:
        move_number, is_black = divmod(self._first_half_move + number - 1, 2)
        return f"{move_number}..." if is_black else f"{move_number}."

    def place_of(self, written: WrittenMove) -> str:
        move_number, is_black = divmod(self._first_half_move + written.number - 1, 2)
        return (
            _("Black’s move %(move_number)s") % {"move_number": move_number}
            if is_black
            else _("White’s move %(move_number)s") % {"move_number": move_number}
        )

    def why_no_move(self, written: WrittenMove) -> str:
        if not written.text.strip("?"):
            return _("It stands for %(place)s, which is not known.") % {"place": self.place_of(written)}
        if other := next((each for each in LANGUAGES if each.read(written.text) != NO_MOVE), None):
            return _("It is %(language)s, and the other moves are in %(usual)s.") % {
                "language": _(other.name),
                "usual": _(self.language.name),
            }
        return self.language.spell_within(_("A move is written like e4, Nf3, exd5, O-O or e8=Q."))

    def why_illegal(self, written: WrittenMove, refusal: IllegalMove) -> str:
        return IllegalMove(refusal.rule, self.language.spell_within(refusal.reason)).about(written.text)

    @property
    def remark(self) -> str:
        tag = self.tag("Result")
        if self.claimed is None and tag not in ("", "?", NO_RESULT):
            return _("The Result tag says %(tag)s, which is none of 1-0, 0-1 and 1/2-1/2.") % {
                "tag": quoted(tag)
            }
        if read_result(self._marker) not in (None, self.claimed):
            return _("The moves end with %(marker)s, but it is the Result tag that counts.") % {
                "marker": self._marker
            }
        return ""

    def score_text(self, scores: Sequence[float]) -> str:
        return MARKERS[tuple(scores)]

    def same_however_written(self, played: list[str], state: State) -> list[str]:
        assert isinstance(state, ChessState)
        return list(map(str, state.history))

    def about(self, states: Sequence[State]) -> dict[str, Any]:
        return {"position": str(states[-1])}

    def exported(self, tags: Mapping[str, str]) -> str:
        given = [value for name, value in tags.items() if name.lower() == "result"]
        marker = MARKERS[read_result(given[0]) if given else self.claimed]
        header = _without({**self.tags, **tags}, *_GAMUT_TAGS, "result") | {"Result": marker}
        if self.deal:
            header |= {"SetUp": "1", **self.deal}
        moves = writing.LineWriter(self.language).line(self.line, self.start())
        return f"{writing.write_tags(header)}\n{writing.wrap(f'{moves} {marker}'.strip())}\n"

    def spell(self, moves: str) -> str:
        return self.language.spell(moves)

    def with_move(self, written: WrittenMove, new: str) -> str:
        entries = self.line.entries[written.number - 1 : written.number + 1]
        if not new:
            if len(entries) < 2:
                raise ValueError(_("The record has no pair of moves there."))
            text = editing.without(self.text, entries)
        elif _MOVES.fullmatch(new):
            text = editing.with_word(self.text, entries[0], self.spell(new))
        else:
            raise ValueError(_("Write whole moves, with a space between them."))
        if len(new.split()) == 1:
            return text
        edited = self._of(text)
        return editing.renumbered(text, edited.line.entries, edited.label_of)

    def with_result(self, scores: Sequence[float]) -> str:
        marker, text = self.score_text(scores), self.text
        if self.line.result:
            start, end = self.line.result
            text = text[:start] + marker + text[end:]
        return self.with_tags(text, {"Result": marker})


def _without(tags: Mapping[str, str], *names: str) -> dict[str, str]:
    return {name: value for name, value in tags.items() if name.lower() not in names}
