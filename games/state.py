"""What state a match is in, and who may do what. Pure: the services, the pages and the API all ask here.

    open ──a report──▶ reported ──another side, or a scorer──▶ confirmed        any of them ──▶ void

Besides, a match is *disputed* while an objection is open, or two of its claims cannot both be true. A result
that already counts goes on counting meanwhile. A dispute ends when a scorer decides it, or when an objection
or a differing report is taken back by the one who made it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from games.results import Result, Sides, agree, combined
from games.sums import WrongSum, wrong_sum

OPEN, REPORTED, CONFIRMED, VOID = "open", "reported", "confirmed", "void"


class Person(NamedTuple):
    player: str | None
    is_scorer: bool = False


class Claim(NamedTuple):
    """A report that waits for an answer."""

    id: str
    author: str | None
    results: Sequence[Result]
    from_record: bool = False


@dataclass(frozen=True)
class MatchState:
    """Each `why_not_` gives the code of a refusal, or "" where the person may do it."""

    players: Sequence[str | None]  # by position; None is a guest
    sides: Sides
    result: Sequence[Result] | None = None  # what counts, or would if the match were not void
    claims: Sequence[Claim] = ()
    objectors: Sequence[str | None] = ()  # one for each open objection; None is a scorer
    verified: bool = False
    is_void: bool = False
    one_report_enough: bool = False
    on_screen: bool = False  # it is played at a distance, and gets its result from the moves
    required_sum: Decimal | None = None

    @property
    def phase(self) -> str:
        if self.is_void:
            return VOID
        if self.result:
            return CONFIRMED
        return REPORTED if self.claims or self.objectors else OPEN

    @property
    def disputed(self) -> bool:
        return bool(self.objectors) or self._differ(self.claims)

    @property
    def unsettled(self) -> bool:
        """Whether it waits for a tablemate or a scorer."""
        return bool(self.claims or self.objectors)

    @property
    def agreed(self) -> bool:
        """Whether the claims count now, with no confirmation."""
        if self.disputed or not self.claims or self.wrong_sum(self.fullest):
            return False
        camps = {self._camp(claim.author) for claim in self.claims}
        return self.one_report_enough or self._is_proved() or len(camps) > 1

    @property
    def fullest(self) -> list[Result]:
        """All that the result and the claims say between them. Ask only if the match is not disputed."""
        return list(reduce(combined, self._versions(self.claims)))

    def if_confirmed(self, person: Person, claim: Claim) -> list[Result]:
        """What would then count. A scorer who decides a dispute takes the claim alone."""
        if not self.disputed:
            return self.fullest
        if person.is_scorer:
            return list(claim.results)
        return combined(self.result or claim.results, claim.results)

    def wrong_sum(self, results: Sequence[Result]) -> WrongSum | None:
        """Only a scorer's reason lets such scores count. Those that count already need no second one."""
        if self.result and [each.score for each in results] == [each.score for each in self.result]:
            return None
        return wrong_sum(results, self.sides, self.required_sum)

    def adds_nothing(self, claim: Claim) -> bool:
        if not self.result or not agree(self.result, claim.results):
            return False
        return combined(self.result, claim.results) == self.result and (
            self.verified or not claim.from_record
        )

    def why_not_report(self, person: Person) -> str:
        """Or object, or record the game."""
        if not person.is_scorer and not (person.player and person.player in self.players):
            return "not-seated"
        if self.is_void:
            return "void"
        return "on-screen" if self.on_screen and not self.result and not person.is_scorer else ""

    def why_not_confirm(self, person: Person, claim: Claim) -> str:
        """A player who confirms takes back their own objection and their own report."""
        if (refusal := self.why_not_report(person)) or person.is_scorer:
            return refusal
        if claim.author == person.player:
            return "own-report"
        if self._camp(claim.author) == self._camp(person.player):
            return "own-side"
        others = [other for other in self.claims if other.author != person.player]
        if self._differ(others) or any(objector != person.player for objector in self.objectors):
            return "disputed"
        return "wrong-sum" if self.wrong_sum(self.if_confirmed(person, claim)) else ""

    def why_not_withdraw(self, person: Person, author: str | None) -> str:
        """A report, or an objection."""
        return "" if person.is_scorer or (author and author == person.player) else "not-yours"

    def _is_proved(self) -> bool:
        """A record shows that its moves are legal, not that they were played, so it must move no place."""
        if not self.result or not any(claim.from_record for claim in self.claims):
            return False
        return [each.rank for each in self.fullest] == [each.rank for each in self.result]

    def _versions(self, claims: Sequence[Claim]) -> list[Sequence[Result]]:
        return ([self.result] if self.result else []) + [claim.results for claim in claims]

    def _differ(self, claims: Sequence[Claim]) -> bool:
        return not all(agree(one, other) for one, other in combinations(self._versions(claims), 2))

    def _camp(self, player: str | None) -> object:
        """Partners are one camp, and cannot vouch for each other. With no opponents, each is their own."""
        if player and player in self.players and len(self.sides) > 1:
            return next(
                number for number, side in enumerate(self.sides) if self.players.index(player) in side
            )
        return player
