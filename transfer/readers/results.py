"""From what a sheet says about a match (ranks, scores, winners) to one finishing order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from clubs.speech import gettext as _
from games.results import LOST, UNORDERED

from .drafts import Draft
from .history import BadRow, FileSeat, NotAMatch, Options, Scoring, UnreadableFile, competition_ranks
from .numbers import are_placings
from .sides import settle_sides
from .text import fold, quote


class _Upset(NamedTuple):
    """A match whose stated result goes against its scores."""

    row: int
    has_winners: bool
    has_own_scores: bool
    places: int


@dataclass
class Judge:
    """Decides the matches of one game in one sheet, having weighed the columns against each other."""

    scoring: Scoring
    notes: list[str]
    reads_places: bool = False
    forgets_ranks: bool = False
    forgets_winners: bool = False

    @classmethod
    def study(
        cls,
        drafts: Sequence[Draft],
        options: Options,
        *,
        known_lowest: bool,
        may_be_places: bool,
        may_be_seats: bool,
        is_export: bool,
    ) -> "Judge":
        """`may_be_places`: no heading calls the numbers scores. `may_be_seats`: no column has the seats."""
        judge = cls(options.scoring or ("lowest" if known_lowest else "highest"), [])
        if options.scoring == "places" or (may_be_places and not options.scoring and _all_placings(drafts)):
            if not options.scoring:
                judge.notes.append(
                    _("The numbers run 1, 2, 3… in every match, so they were read as places: 1 wins.")
                )
            judge.reads_places = True
        judge.forgets_ranks = options.result_from == "scores"
        judge.forgets_winners = options.result_from == "ranks"
        if judge.reads_places or not any(judge._scored(drafts)):
            judge.scoring = "places"
            return judge
        if not options.result_from:
            judge._weigh_ranks_against_winners(drafts)
        told, upsets = judge._upsets(drafts)
        if not (known_lowest or options.scoring) and _lowest_wins(upsets, is_export=is_export):
            judge.scoring = "lowest"
            judge.notes.append(_("The winners have the lowest scores, so the lowest score wins."))
        against = upsets[-1 if judge.scoring == "lowest" else 1]
        judge._weigh_scores(told, against, may_be_seats=may_be_seats and not options.result_from)
        return judge

    def amended(self, draft: Draft) -> Draft:
        """Change a draft as the study of them all has shown to be right."""
        for seat in draft.seats if self.reads_places else ():
            seat.rank, seat.score = seat.rank or int(seat.score or 0), None
        for seat in draft.seats if self.forgets_ranks and _is_scored(draft) else ():
            seat.rank = 0
        if self.forgets_winners and all(seat.rank for seat in draft.seats):
            draft.winners = None
        return draft

    def _scored(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        return filter(_is_scored, map(self.amended, drafts))

    def _weigh_ranks_against_winners(self, drafts: Iterable[Draft]) -> None:
        both, wrong, following = 0, [], {1: 0, -1: 0}
        for draft in self._scored(drafts):
            if draft.winners and all(seat.rank for seat in draft.seats):
                both += 1
                if not _ranks_fit_winners(draft):
                    wrong.append(draft.row)
                    for sign in following:
                        following[sign] += _follows_scores(draft, sign, by_rank=False)
        if len(wrong) > both / 4 and max(following.values()) >= 0.8 * len(wrong):
            self.forgets_ranks = True
            self.notes.append(
                _(
                    "The rank column contradicts the winner and the scores in %(count)s of %(both)s "
                    "matches, first in row %(wrong)s. It was ignored, and the results go by the scores."
                )
                % {"count": len(wrong), "both": both, "wrong": wrong[0]}
            )

    def _upsets(self, drafts: Iterable[Draft]) -> tuple[int, dict[int, list[_Upset]]]:
        """How many have scores and a result, and the upsets if the highest wins (1) or the lowest (-1)."""
        told, upsets = 0, {1: list[_Upset](), -1: []}
        for draft in self._scored(drafts):
            if draft.winners or all(seat.rank for seat in draft.seats):
                told += 1
                places = len({seat.rank for seat in draft.seats})
                upset = _Upset(draft.row, bool(draft.winners), _has_own_scores(draft), places)
                for sign, found in upsets.items():
                    if not _follows_scores(draft, sign):
                        found.append(upset)
        return told, upsets

    def _weigh_scores(self, told: int, upsets: Sequence[_Upset], *, may_be_seats: bool) -> None:
        against = [upset for upset in upsets if not upset.has_own_scores]
        doubted = [upset for upset in against if not upset.has_winners]
        if may_be_seats and len(doubted) > max(1, told / 3):
            raise UnreadableFile(
                _(
                    "The rank column contradicts the scores in %(count)s of %(told)s matches, first in "
                    "row %(row)s. It may hold the seats and not the result."
                )
                % {"count": len(doubted), "told": told, "row": doubted[0].row},
                option="result_from",
            )
        if against:
            self.notes.append(
                _(
                    "The stated result goes against the scores in %(count)s of %(told)s matches, first in "
                    "row %(row)s. The stated result counts."
                )
                % {"count": len(against), "told": told, "row": against[0].row}
            )

    def decide(self, draft: Draft, *, together: bool, needs_result: bool) -> None:
        """Give each seat of an amended draft its final rank, its side and its outcome."""
        seats = draft.seats
        if not (needs_result or draft.winners or any(seat.rank or seat.score is not None for seat in seats)):
            for seat in seats:
                seat.rank, seat.outcome = 1, UNORDERED
        if together and draft.outcome and all(seat.rank for seat in seats):
            draft.winners = None  # They all won, whoever did best.
        for index, (seat, rank) in enumerate(zip(seats, self._ranks(draft), strict=True)):
            if not seat.rank and seat.score is None and index not in (draft.winners or ()):
                seat.outcome = UNORDERED
            seat.rank = rank
        settle_sides(seats, together=together, outcome=draft.outcome)

    def _ranks(self, draft: Draft) -> list[int]:
        seats = draft.seats
        stated = [seat.rank for seat in seats]
        if all(stated):
            if draft.winners and not _ranks_fit_winners(draft):
                raise BadRow(
                    _("the winner %(name)s does not have the best rank")
                    % {"name": quote(seats[min(draft.winners)].name)}
                )
            return competition_ranks(stated)
        if len(seats) == 1:
            return [1]
        sign = 1 if self.scoring == "lowest" else -1
        winners = draft.winners or set()
        if any(stated):
            given = sorted(filter(None, stated))
            is_cut_short = any(seat.score is not None for seat in seats) and any(
                seat.score is None and not seat.rank for seat in seats
            )
            if given == competition_ranks(given) and not is_cut_short:  # Only the first few were placed.
                scores = [sign * (seat.score or 0) if _all_scored(seats) else 0 for seat in seats]
                last_placed = max(score for score, rank in zip(scores, stated, strict=True) if rank)
                if all(rank or score >= last_placed for score, rank in zip(scores, stated, strict=True)):
                    return competition_ranks(
                        (rank, 0) if rank else (len(seats), score)
                        for score, rank in zip(scores, stated, strict=True)
                    )
            raise BadRow(_("%(name)s has no rank") % {"name": quote(seats[stated.index(0)].name)})
        unscored = [seat for index, seat in enumerate(seats) if seat.score is None and index not in winners]
        if len(unscored) == len(seats):
            raise NotAMatch(_("it has no result"))
        if 0 < len(unscored) < len(seats) - len(winners):
            raise BadRow(_("%(name)s has no score") % {"name": quote(unscored[0].name)})
        return competition_ranks(
            (0, 0) if index in winners else (1, sign * score)
            for index, score in enumerate(_deciding_scores(seats, winners))
        )


def _deciding_scores(seats: Sequence[FileSeat], winners: set[int]) -> list[Decimal]:
    """If a team has won as one, the others have lost as teams, whatever each member scored."""
    scores = [seat.score or Decimal(0) for seat in seats]
    if len(winners) < 2:
        return scores
    teams = defaultdict(list)
    for index, seat in enumerate(seats):
        teams[fold(seat.team) or index].append(index)
    if sorted(winners) in teams.values():
        are_shared = all(len({scores[index] for index in members}) == 1 for members in teams.values())
        for members in teams.values():
            own = [scores[index] for index in members]
            for index in members:
                scores[index] = own[0] if are_shared else sum(own, Decimal(0))
    return scores


def plays_together(draft: Draft, unrated: str) -> bool:
    """Whether the match is won or lost as one. That everyone won is not enough: it may be a draw."""
    seats = draft.seats
    if unrated == "cooperative" or len(seats) == 1 or (unrated and draft.outcome == LOST):
        return True
    if not (draft.outcome and seats[0].team) or len({fold(seat.team) for seat in seats}) > 1:
        return False
    # One team, unless its members are ranked apart, and so rated against each other.
    is_by_score = draft.outcome == LOST and not seats[0].rank
    return len({seat.score if is_by_score else seat.rank for seat in seats}) == 1


def _all_scored(seats: Sequence[FileSeat]) -> bool:
    return all(seat.score is not None for seat in seats)


def _is_scored(draft: Draft) -> bool:
    return len(draft.seats) > 1 and _all_scored(draft.seats)


def _has_own_scores(draft: Draft) -> bool:
    """A side can win though one of its members has the worst score."""
    members = [
        (fold(seat.team), seat.rank or index in (draft.winners or ()), seat.score)
        for index, seat in enumerate(draft.seats)
        if seat.team and (seat.rank or len(draft.winners or ()) > 1)
    ]
    return len({member[:2] for member in members}) < len(set(members))


def _lowest_wins(upsets: dict[int, list[_Upset]], *, is_export: bool) -> bool:
    against, against_lowest = upsets[1], len(upsets[-1])
    if not against:
        return False
    if is_export:  # Its ranks were worked out from the scores, so a bare majority tells.
        return against_lowest < len(against)
    # One duel won against the scores is a resignation. A whole table in reverse order is a rule.
    is_telling = len(against) > 1 or against[0].places > 2
    return is_telling and against_lowest < len(against) / 2


def _all_placings(drafts: Sequence[Draft]) -> bool:
    """Whether nearly every match's numbers are a finishing order, with or without ties."""
    contests = seats = placings = 0
    for draft in drafts:
        if len(draft.seats) > 1:
            contests, seats = contests + 1, seats + len(draft.seats)
            placings += are_placings([seat.score for seat in draft.seats])
    return seats >= 5 and contests > 1 and placings >= 0.8 * contests


def _ranks_fit_winners(draft: Draft) -> bool:
    best = min(seat.rank for seat in draft.seats)
    return all(draft.seats[index].rank == best for index in draft.winners or ())


def _follows_scores(draft: Draft, sign: int, *, by_rank: bool = True) -> bool:
    """Whether nobody finished ahead of a better score. `sign` is -1 if the lowest wins, else 1."""
    ranked = by_rank and all(seat.rank for seat in draft.seats)
    winners = draft.winners or set()
    order = sorted(
        (seat.rank if ranked else index not in winners, -sign * (seat.score or 0))
        for index, seat in enumerate(draft.seats)
    )
    return all(a[1] <= b[1] for a, b in pairwise(order))
