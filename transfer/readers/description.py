"""The words that say what each column of a sheet holds, as in `--columns date,player:1,score:1`.

A word is a role, and perhaps the number of the side that the column is about. A player who plays alone is a
side too. Names with one number are partners, and a score, a rank or a `role` with that number is theirs:

    date,player:1,player:1,player:2,player:2,score:1,score:2    doubles
    date,place:1,place:1,place:2,place:2                        two winners, then two losers
    date,role:1,role:2,own_score:1,own_score:2                  a faction and a score under each name
    id,date,player:1,player:1,score:1                           a row for each side
    date,player_as,player_as,winner                             names under their roles: `Corp, Runner`
    year,month,day,versus,margin                                `2025, 3, 14, Ana vs Ben, -4`

A side with as many such columns as members gives one to each, from the left. Where the numbers are left out,
each name is a side, and the columns of each role go to the sides from the left.
"""

from enum import StrEnum
from typing import NamedTuple

from clubs.speech import gettext as _
from clubs.speech import gettext_noop, in_a_row, pgettext

from .history import UnreadableFile
from .limits import MAX_COLUMNS
from .text import quote


class Role(StrEnum):
    IGNORE = "ignore"
    ID = "id"
    GROUP = "group"
    DATE = "date"
    TIME = "time"
    GAME = "game"
    VARIANT = "variant"
    UNRATED = "unrated"
    RATED = "rated"
    #: Says yes, or a word such as "cancelled", for a match that is to be left out.
    CANCELLED = "cancelled"
    PLAYER = "player"
    #: Names players as `PLAYER` does, and its heading is their role.
    PLAYER_AS = "player_as"
    PLAYER_ID = "player_id"
    SEAT = "seat"
    TEAM = "team"
    ROLE = "role"
    START_RATING = "start_rating"
    SCORE = "score"
    RANK = "rank"
    WINNER = "winner"
    RESULT = "result"
    SET = "set"
    DRAW = "draw"
    PLACE = "place"
    OWN_SCORE = "own_score"
    #: Names the one who lost, among players whom other columns name.
    LOSER = "loser"
    #: What was paid in, which is taken off the score.
    STAKE = "stake"
    #: Names the lines of a score pad, which add up to one match.
    CATEGORY = "category"
    #: The rest of a name whose first part stands in another column.
    SURNAME = "surname"
    #: The parts of a date. A year may also complete a `DATE` that has none.
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    #: All sides in one cell, as in `Ana & Ben v Cy & Dai`. They are numbered from the left.
    VERSUS = "versus"
    #: By how much a duel's first side won, or the side with its number. Only the sign counts.
    MARGIN = "margin"

    @property
    def noun(self) -> str:
        """For the roles that a sentence may name."""
        nouns = {
            Role.DATE: pgettext("what a column holds", "date"),
            Role.GAME: pgettext("what a column holds", "game"),
            Role.VARIANT: pgettext("what a column holds", "variant"),
            Role.UNRATED: pgettext("what a column holds", "unrated"),
            Role.PLAYER: pgettext("what a column holds", "player"),
            Role.SCORE: pgettext("what a column holds", "score"),
            Role.RANK: pgettext("what a column holds", "rank"),
        }
        return nouns.get(self, self.value)


#: Each of these columns brings a player: by the names in its cells, or by its heading.
NAMING = (Role.PLAYER, Role.PLAYER_AS, Role.PLACE, Role.OWN_SCORE)
#: The roles that may have a side's number.
OF_A_SIDE = (
    *NAMING,
    *(Role.SCORE, Role.STAKE, Role.RANK, Role.RESULT, Role.SET, Role.MARGIN),
    *(Role.SURNAME, Role.TEAM, Role.ROLE, Role.SEAT, Role.PLAYER_ID, Role.START_RATING),
)


class Label(NamedTuple):
    """One word of a description. `str` writes it, and `parse` reads it."""

    role: Role
    #: From 1, or 0 for none.
    side: int = 0

    def __str__(self) -> str:
        return f"{self.role}:{self.side}" if self.side else self.role.value

    @classmethod
    def parse(cls, word: str) -> "Label":
        """Raises `UnreadableFile` for a word that is none."""
        role, colon, side = (part.strip() for part in word.lower().partition(":"))
        if role not in set(Role):
            raise UnreadableFile(
                _("%(word)s is not one of %(role)s.") % {"word": quote(word), "role": in_a_row(Role)},
                option="columns",
            )
        if not colon:
            return cls(Role(role))
        if role not in OF_A_SIDE:
            raise UnreadableFile(
                _("%(word)s is about the whole match: drop its number.") % {"word": quote(word)},
                option="columns",
            )
        if not (side.isdecimal() and len(side) < 5 and 0 < int(side) <= MAX_COLUMNS):
            raise UnreadableFile(
                _("%(word)s needs a side's number, as in %(role)s:1.") % {"word": quote(word), "role": role},
                option="columns",
            )
        return cls(Role(role), int(side))


class Doubt(StrEnum):
    """Why a column may have been misread. `DOUBTS` has each in words, for the reader's own messages."""

    NAMES = "names"
    #: Left out, and most likely rightly, so it never stops a file.
    ASIDE = "aside"
    UNLIKE = "unlike"
    LIKE_A_PLAYER = "like_a_player"
    SIDE = "side"
    GUESSED = "guessed"


DOUBTS = {
    Doubt.NAMES: gettext_noop("holds names, but has no part in this reading"),
    Doubt.ASIDE: gettext_noop("may name people, who were not taken for players"),
    Doubt.UNLIKE: gettext_noop("is unlike the other players' columns"),
    Doubt.LIKE_A_PLAYER: gettext_noop("may be a player's, though its heading means something else"),
    Doubt.SIDE: gettext_noop("does not say whose side it is on"),
    Doubt.GUESSED: gettext_noop("can be read in more than one way"),
}
