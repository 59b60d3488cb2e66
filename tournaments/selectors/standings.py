"""From an event's confirmed results to its standings, and from those to a season's."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import zip_longest

from django.utils.translation import gettext

from clubs.models import Player
from tournaments import earnings, scoring, wording
from tournaments.formats import Format
from tournaments.formats.base import Ranker
from tournaments.models import Entrant, Event, Season
from tournaments.options.scoring import ranking_rules, uses_scores
from tournaments.scoring import Cards, Kind, Outcome, Run
from tournaments.scoring.divisions import Movement
from tournaments.scoring.outcomes import ZERO
from tournaments.scoring.season import Placings
from tournaments.selectors.cards import event_cards
from tournaments.selectors.overview import Overview, StageView, overviews


@dataclass(frozen=True)
class StandingsLine:
    """A row of any standings, be it an entrant's or a team's."""

    row: scoring.RankedRow

    @property
    def entrants(self) -> list[Entrant]:
        raise NotImplementedError

    @property
    def players(self) -> list[Player]:
        return [player for each in self.entrants for player in each.members]

    @property
    def rank(self) -> int:
        return self.row.rank

    @property
    def points(self) -> Fraction:
        return self.row.points

    @property
    def tiebreaks(self) -> Mapping[str, Fraction | None]:
        """By code, in the event's order. None where one did not apply."""
        return self.row.tiebreaks

    @property
    def workings(self) -> list[tuple[str, Fraction | None, str]]:
        return wording.workings(self.row)

    @property
    def separation(self) -> scoring.Separation | None:
        return self.row.why

    @property
    def why(self) -> str:
        """Why this row stands above the next; empty if it does not."""
        return wording.separation(self.separation) if self.separation else ""


@dataclass(frozen=True)
class Standing(StandingsLine):
    entrant: Entrant
    penalty: Fraction
    #: For the cross-table: one for each published round, or for each table joined on an open night.
    #: The opponents in their meetings are entrant ids.
    outcomes: Sequence[Outcome]
    #: The format of the last stage that they reached, and whether the next row got less far than that.
    last_stage: Format
    outlasts_next: bool = False
    #: The name of the group among whom this row is ranked, if it is not ranked among everyone.
    group: str = ""
    #: Whether they go up or down from that group, as things stand.
    movement: Movement | None = None
    #: The matches that `points` come from, with those won or lost by forfeit.
    played: int = 0
    #: On a ladder, the value of their place, which is part of their points.
    own_value: int | None = None
    #: The event's entrants by id, to name opponents.
    everyone: Mapping[str, Entrant] = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return str(self.entrant)

    @property
    def entrants(self) -> list[Entrant]:
        return [self.entrant]

    @property
    def earnings(self) -> str:
        if self.own_value is not None:
            return earnings.on_a_ladder(self.row, self.penalty, self.own_value, self.everyone)
        return earnings.in_words(self.row, self.penalty, with_scores=uses_scores(self.last_stage))

    @property
    def is_finalist(self) -> bool:
        return not self.last_stage.is_first

    @property
    def why(self) -> str:
        match self.separation and self.separation.criterion:
            case "reached":
                return str(
                    self.last_stage.why_qualified if self.outlasts_next else self.last_stage.why_further
                )
            case "place":
                return str(self.last_stage.why_placed)
            case "seed":
                return gettext("Level at their last table, and the better seed.")
        return super().why


@dataclass(frozen=True)
class SeasonStanding:
    player: Player
    rank: int
    points: Fraction
    attendance: Fraction
    results: Sequence[scoring.SeasonResult | None]


def event_standings(state: Overview) -> list[Standing]:
    """Everyone who is present or has been in a round, less any left out, best first. It makes no query."""
    first = state.stages[0]
    cards: Cards = event_cards(state)
    if left_out := _left_out(state, first, _cards_in(first, cards)):
        cards = scoring.without(cards, left_out)
    cards, values = first.format.priced(cards, _ratings(state)) if first.rounds else (cards, {})
    penalties: dict[str, Fraction] = defaultdict(Fraction)
    for penalty in state.penalties:
        penalties[penalty.entrant_id] += Fraction(penalty.points)
    counted = _cards_in(first, cards)
    runs, last_stages = _runs(state, cards, penalties)
    carry = state.event.carry_points and state.is_past_the_cut
    rules = replace(ranking_rules(first.format, counted), carry_points=carry)
    rows = scoring.standings(
        counted, rules, penalties=penalties, runs=runs, ratings=_ratings(state), own_values=values
    )
    return among_themselves(
        [
            Standing(
                row,
                state.entrants[row.player],
                penalties[row.player],
                cards[row.player],
                last_stages.get(row.player, first.format),
                played=_played(cards[row.player] if carry else counted[row.player]),
                own_value=values.get(row.player),
                everyone=state.entrants,
            )
            for row in rows
        ]
    )


def among_themselves(standings: Sequence[Standing]) -> list[Standing]:
    """Any of an event's standings, in its order, with ranks and reasons that pass over the others."""
    rows = scoring.numbered([each.row for each in standings])
    stages_below = [each.last_stage for each in standings[1:]]
    return [
        replace(each, row=row, outlasts_next=each.last_stage is not below)
        for each, row, below in zip_longest(standings, rows, stages_below)
    ]


def group_standings(
    state: Overview, stage: StageView, everyone: Sequence[Standing]
) -> dict[str, list[Standing]]:
    """By its part: each of `stage.ranked_apart`, ranked by that stage alone."""
    groups, format_ = stage.ranked_apart, stage.format
    if not groups:
        return {}
    own = {each.entrant.pk: each for each in sorted(everyone, key=lambda each: each.entrant.player.sort_key)}
    cards = _cards_in(stage, {pk: each.outcomes for pk, each in own.items()})
    penalties = {pk: each.penalty if format_.is_first else ZERO for pk, each in own.items()}
    rank = _ranker(state, stage, cards, penalties)

    def table(part: str) -> list[Standing]:
        rows = rank(groups[part])
        moving = format_.movements(part, rows)
        # Among level rows, one that goes up comes first, and one that goes down last.
        order = {Movement.UP: 0, None: 1, Movement.DOWN: 2}
        rows.sort(key=lambda row: (row.rank, order[moving.get(row.player)]))
        return [
            replace(
                own[row.player],
                row=row,
                penalty=penalties[row.player],
                group=stage.name_of(part),
                movement=moving.get(row.player),
                played=_played(cards[row.player]),
            )
            for row in scoring.numbered(rows)
        ]

    return {part: table(part) for part in groups}


def _played(card: Sequence[Outcome]) -> int:
    return sum(outcome.kind in (Kind.PLAYED, Kind.FORFEIT_WIN, Kind.FORFEIT_LOSS) for outcome in card)


def _left_out(state: Overview, stage: StageView, cards: Cards) -> Collection[str]:
    """Nobody who went on to a later stage has left this one."""
    later = state.stages[stage.format.stage.number :]
    went_on = {pk for each in later for round_ in each.rounds for pk in round_.round.seeds}
    withdrawn = {entrant.pk for entrant in state.with_status(Entrant.Status.WITHDRAWN)} - went_on
    return stage.format.left_out(stage.rounds, cards, withdrawn)


def _ratings(state: Overview) -> dict[str, Fraction]:
    return {
        pk: Fraction(round(each.rating)) for pk, each in state.entrants.items() if each.rating is not None
    }


def _cards_in(stage: StageView, cards: Cards) -> Cards:
    if not stage.rounds:
        return cards
    return {pk: card[stage.rounds[0].number - 1 : stage.rounds[-1].number] for pk, card in cards.items()}


def season_standings(season: Season) -> tuple[list[Event], list[SeasonStanding]]:
    """The season's finished events, oldest first, and its table, with one result for each of them."""
    events = list(
        season.events.exclude(finished_at=None).select_related("game").order_by("date", "created_at")
    )
    players: dict[str, Player] = {}
    placings: list[Placings] = []
    for state in overviews(events):
        rows = [
            row for row in event_standings(state) if any(not outcome.voluntary for outcome in row.outcomes)
        ]
        players |= {member.pk: member for row in rows for member in row.entrant.members}
        places: dict[int, int] = {}  # closed up over those who never played
        placings.append(
            {tuple(row.entrant.member_ids): places.setdefault(row.rank, n) for n, row in enumerate(rows, 1)}
        )
    table = scoring.season_table(
        placings,
        [*map(Fraction, season.points_by_placing)],
        attendance=Fraction(season.attendance_points),
        best=season.best_of,
    )
    return events, [
        SeasonStanding(players[row.player], row.rank, row.points, row.attendance, row.results)
        for row in table
    ]


def _runs(
    state: Overview, cards: Cards, penalties: Mapping[str, Fraction]
) -> tuple[dict[str, Run], dict[str, Format]]:
    """How far each got, counted on from stage to stage, and the format of the last that they reached."""
    runs: dict[str, Run] = {}
    last_stages: dict[str, Format] = {}
    for stage in state.stages:
        if not stage.rounds:
            break
        furthest = max((run.reached for run in runs.values()), default=0)
        for pk, run in _runs_in(state, stage, _cards_in(stage, cards), penalties).items():
            points = ZERO if stage.format.is_first else run.points + runs.get(pk, Run(0)).points
            runs[pk] = run._replace(reached=furthest + run.reached, points=points)
            last_stages[pk] = stage.format
    return runs, last_stages


def _runs_in(
    state: Overview, stage: StageView, cards: Cards, penalties: Mapping[str, Fraction]
) -> dict[str, Run]:
    return stage.format.runs(stage.rounds, cards, _ranker(state, stage, cards, penalties))


def _ranker(state: Overview, stage: StageView, cards: Cards, penalties: Mapping[str, Fraction]) -> Ranker:
    if not stage.format.is_first:  # whoever is left out of it still has their place from the stage before
        cards = scoring.without(cards, _left_out(state, stage, cards))

    def rank(entrants: Collection[str]) -> list[scoring.RankedRow]:
        theirs = {pk: card for pk, card in cards.items() if pk in entrants}
        return scoring.standings(
            theirs,
            ranking_rules(stage.format, theirs),
            penalties=penalties if stage.format.is_first else None,
            ratings=_ratings(state),
        )

    return rank
