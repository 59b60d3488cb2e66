"""Decides which mentions of a name mean the person who is being erased, and takes those out."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from django.utils.translation import gettext as _

from clubs.models import Player
from games.models import Record
from transfer.people.mentions import Mention, Mentions, folded, forms_of, has_escapes
from transfer.people.prose import Cell, Search

_CONTEXT = 40  # characters on each side of a mention
_MOST_EXCERPTS = 3
_MOST_PEOPLE = 6


class Meaning(Enum):
    THEM = auto()
    PERHAPS = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Passage:
    """A text that mentions the name, wherever it stands. Its id changes if the text does."""

    id: str
    where: str
    people: list[str]  # whose penalty or match it is, say, if they are few
    excerpts: list[tuple[str, str, str]]  # what comes before a mention, the mention, and what follows


def names_of(player: Player) -> set[str]:
    """With those of their aliases."""
    return _spellings([player, *Player.all_objects.filter(merged_into=player)])


def search_for(own: set[str], club_id: str) -> Search:
    mentions = Mentions(own)
    return Search(club_id, lambda text: mentions.find(text) or has_escapes(text))


class Redactor:
    """It holds the names, and so still works once the player's row is blank."""

    def __init__(self, player: Player, own: set[str]) -> None:
        self._player_id = player.pk
        # The id keeps two who were erased from one record apart.
        self._label = f"{_('Former player')} {player.pk[:4]}"
        others: dict[str, set[str]] = defaultdict(set)
        self._players = Player.all_objects.filter(club=player.club_id, erased=False).in_bulk()
        for row in self._players.values():
            others[row.merged_into_id or row.pk] |= _spellings([row])
        others.pop(player.pk, None)
        their_names = {name for spellings in others.values() for name in spellings}
        self._mentions = Mentions(own, {*their_names, _("Former player")})
        self._whole_names_of_others = folded(their_names)
        self._others_called: dict[str, set[str]] = defaultdict(set)
        for pk, spellings in others.items():
            for form in forms_of(spellings):
                self._others_called[form].add(pk)

    def passages(self, cells: Iterable[Cell], meaning: Meaning) -> list[Passage]:
        found: dict[str, Passage] = {}
        for cell in cells:
            for text in cell.prose.texts_in(cell.value):
                mentions = self._mentions.find(text)
                is_named = any(mention.is_exact for mention in mentions)
                if meant := [each for each in mentions if self._meaning(each, cell, is_named) is meaning]:
                    excerpts = [self._excerpt(text, mention) for mention in meant[:_MOST_EXCERPTS]]
                    where = cell.prose.where
                    found.setdefault(_id_of(text), Passage(_id_of(text), where, self._whose(cell), excerpts))
        return list(found.values())

    def _excerpt(self, text: str, mention: Mention) -> tuple[str, str, str]:
        before, after = self._with_names(text[: mention.start]), self._with_names(text[mention.end :])
        return (
            before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}",
            text[mention.start : mention.end],
            after if len(after) <= _CONTEXT else f"{after[:_CONTEXT]}…",
        )

    def _with_names(self, text: str) -> str:
        """The audit log keeps players by their ids."""
        return re.sub(r"\w+", lambda word: str(self._players.get(word[0], word[0])), text)

    def _whose(self, cell: Cell) -> list[str]:
        closest = next(filter(None, cell.circles), set())
        if len(closest) > _MOST_PEOPLE:
            return []
        return [str(row) for pk, row in self._players.items() if pk in closest]

    def rewrite(self, cells: Iterable[Cell], also: Collection[str]) -> bool:
        """`also` has the ids of passages that perhaps mean them, and do. Returns whether anything changed."""
        changed = False
        for cell in cells:
            value = cell.prose.with_texts(cell.value, partial(self._redacted, cell, also))
            if value != cell.value:
                longest = cell.prose.field.max_length
                cell.prose.rows.filter(pk=cell.pk).update(
                    **{cell.prose.column: value[:longest] if longest else value}
                )
                changed = True
        return changed

    def _redacted(self, cell: Cell, also: Collection[str], text: str) -> str:
        going = {Meaning.THEM, Meaning.PERHAPS} if _id_of(text) in also else {Meaning.THEM}
        is_named = any(mention.is_exact for mention in self._mentions.find(text))
        replace = self._mentions.replace_in_record if cell.prose.model is Record else self._mentions.replace
        return replace(text, self._label, lambda mention: self._meaning(mention, cell, is_named) in going)

    def _meaning(self, mention: Mention, cell: Cell, is_named: bool) -> Meaning:
        """`is_named` says that the same text has their whole name."""
        others = self._others_called[mention.form]
        concerns_them = any(self._player_id in circle for circle in cell.circles)
        # Those most closely concerned among whom someone goes by this name.
        nearest = next((each for each in cell.circles if self._player_id in each or each & others), None)
        if nearest is None:
            if mention.is_exact:
                return Meaning.THEM
            if mention.is_lower_case and not (mention.is_whole or is_named):
                return Meaning.OTHER
            return Meaning.THEM if is_named and not (others or mention.is_lower_case) else Meaning.PERHAPS
        if self._player_id not in nearest:
            # Every record of a namesake names them, and would bury the real doubts.
            return Meaning.OTHER if cell.prose.model is Record and not concerns_them else Meaning.PERHAPS
        if mention.is_whole:
            return Meaning.THEM
        is_shared = nearest & others or mention.form in self._whole_names_of_others
        return Meaning.PERHAPS if is_shared or mention.is_lower_case else Meaning.THEM


def _spellings(rows: Iterable[Player]) -> set[str]:
    return {name for row in rows if not row.erased for name in (row.name, str(row))}


def _id_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
