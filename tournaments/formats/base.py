"""What a format is asked. `docs/extending.md` walks through writing one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from django.utils.translation import gettext, gettext_lazy

from clubs.errors import Refusal
from tournaments import pairing
from tournaments.models import Entrant, Round, Stage
from tournaments.options.fixtures import ANY_ORDER
from tournaments.options.kinds import Option, Words
from tournaments.options.seating import HALF_BYES, TABLE_SIZES
from tournaments.pairing import Seating
from tournaments.scoring import Outcome, RankedRow, Run
from tournaments.scoring.divisions import Movement

if TYPE_CHECKING:
    from tournaments.selectors import RoundView, Standing, TableView

T = TypeVar("T")

#: A stage's published rounds.
Rounds = Sequence["RoundView"]
#: For each entrant, an outcome for each of a stage's rounds.
Cards = Mapping[str, Sequence[Outcome]]
#: It ranks some entrants by a stage's own points and tie-breaks.
Ranker = Callable[[Collection[str]], list[RankedRow]]

FORMATS: dict[str, type["Format"]] = {}


@dataclass(frozen=True)
class Field:
    """Whom a round is drawn from."""

    #: Those who can be seated.
    entrants: list[pairing.Entrant]
    #: The stage's seeds so far, best first. A later stage starts with its qualifiers, the first with none.
    seeds: Sequence[str]
    wishes: pairing.Wishes
    #: The event's, for anything random.
    seed: int
    #: The round's, in the whole event.
    number: int
    #: The event's standings, best first.
    order: Sequence[str] = ()
    #: For a first stage: everyone who has been or can be seated, by starting number.
    starting_order: Sequence[str] = ()

    def seeded(self) -> list[str]:
        """The entrants by lot or by rating, for a first stage that needs seeds."""
        entrants = list(self.entrants)
        Random(self.seed).shuffle(entrants)
        if self.wishes.first_round == "rating":
            entrants.sort(key=lambda entrant: (entrant.rating is None, -(entrant.rating or 0)))
        return [entrant.id for entrant in entrants]


@dataclass(frozen=True)
class Draw:
    """A round's seating, and the fields of its `Round`."""

    seating: Seating
    kind: str = Round.Kind.MAIN
    #: For each table, or for none: a code that `Format.part_name` puts into words.
    parts: Sequence[str] = ()
    seeds: Sequence[str] = ()
    plan: list[dict[str, Any]] = field(default_factory=list)
    plan_key: str = ""
    replanned: bool = False


class Advice(NamedTuple):
    message: str
    warning: bool = False


class Format:
    """A way to run a stage, with that stage's options. Any subclass that has a `code` is offered."""

    code: ClassVar[str]
    label: ClassVar[Words]
    options: ClassVar[tuple[Option[Any], ...]] = ()

    #: Otherwise those present start tables when they like, each with its own game.
    has_rounds: ClassVar[bool] = True
    #: Losers leave, so nobody joins once it has begun, and no stage follows it.
    eliminates: ClassVar[bool] = False
    #: Everyone owes everyone a match. So a bye is worth nothing, and a forfeit counts as a meeting.
    all_play_all: ClassVar[bool] = False
    #: Whether `has_next` looks at the tables. A player's page then has to load them all.
    ends_by_play: ClassVar[bool] = False
    #: Some of a published round's tables can be drawn again, by `reseat`.
    can_reseat: ClassVar[bool] = True
    #: Its rounds are on different days. Each is for those who check in for it, so none is drawn unasked,
    #: and those who stay away are still in the standings.
    takes_roll_calls: ClassVar[bool] = False
    #: `priced` and `points_terms` take the place of the points rule.
    has_own_points: ClassVar[bool] = False
    #: Its `groups` are divisions, in which the organiser places the entrants.
    has_divisions: ClassVar[bool] = False
    #: It can be a later stage.
    can_follow: ClassVar[bool] = True
    #: The one size of table that it allows, if it has no `TABLE_SIZES` among its options.
    only_size: ClassVar[int | None] = None
    meetings_allowed: int = 1
    #: The options that cannot change once it has a published round.
    fixed_once_begun: ClassVar[tuple[Option[Any], ...]] = ()

    #: It pairs by `Field.starting_order`, which its rounds keep as their seeds.
    has_start_numbers: ClassVar[bool] = False
    #: As FIDE has it, tie-breaks count a result as the points that it earned, and not as 1, ½ or 0.
    weighs_by_points: ClassVar[bool] = False
    #: What line 192 of a TRF file calls it, if FIDE has a code for it.
    trf_type: ClassVar[str] = ""

    #: For the rules of an event with teams.
    about_teammates: ClassVar[Words] = gettext_lazy("Teammates are kept at different tables.")

    # Why one row of the standings is above the next, where `runs` has decided it.
    why_qualified: ClassVar[Words] = gettext_lazy("Qualified for the next stage.")
    why_further: ClassVar[Words] = ""
    why_placed: ClassVar[Words] = gettext_lazy("Placed higher in their last stage.")

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            FORMATS[cls.code] = cls

    def __init__(self, stage: Stage, settings: Mapping[str, Any]) -> None:
        self.stage, self.settings = stage, settings

    def __str__(self) -> str:
        return str(self.label)

    @cached_property
    def entrants(self) -> Mapping[str, Entrant]:
        """The event's, by id. An `Overview` lends its own, so that they cost no query."""
        return Entrant.objects.filter(event__stages=self.stage.pk).in_bulk()

    # Its settings

    def option(self, option: Option[T]) -> T:
        value: T = self.settings.get(option.name, option.default)
        return value

    @property
    def is_first(self) -> bool:
        return self.stage.number == 1

    @property
    def in_any_order(self) -> bool:
        """Whether its rounds are all published together. A `Planned` format can offer that."""
        return ANY_ORDER in self.options and self.option(ANY_ORDER)

    @property
    def can_lead_on(self) -> bool:
        return self.has_rounds and not self.eliminates

    @property
    def has_plain_byes(self) -> bool:
        """Whether a bye only earns points, so that someone who has gone can lose it."""
        return not self.eliminates and not self.all_play_all

    @property
    def byes_are_free(self) -> bool:
        """Whether a bye only means waiting for a match, and so earns nothing."""
        return self.all_play_all

    @property
    def knows_half_byes(self) -> bool:
        return HALF_BYES in self.options and self.is_first

    @property
    def half_byes_allowed(self) -> int:
        """How many a player may ask for."""
        return self.option(HALF_BYES) if self.knows_half_byes else 0

    @property
    def first_colour(self) -> str:
        """For a TRF file: the top seed's in round one, where that was chosen."""
        return ""

    @property
    def can_pair_by_hand(self) -> bool:
        """Whether any seating can be its next round."""
        is_fixed = self.eliminates or self.all_play_all or self.in_any_order or self.has_divisions
        return self.has_rounds and not is_fixed

    @property
    def table_sizes(self) -> list[int]:
        return [self.only_size] if self.only_size else self.option(TABLE_SIZES)

    @property
    def sizes_needed(self) -> list[int]:
        """The tables that the game must be able to seat."""
        return self.table_sizes

    def check(self) -> None:
        """Raise a `Refusal` or a `PairingError` for options that cannot be run together."""
        if self.only_size and self.stage.options.get(TABLE_SIZES.name, self.table_sizes) != self.table_sizes:
            message = gettext("%(format)s is for tables of %(size)d. For other sizes, use a rotation.")
            raise Refusal("bad-table-sizes", message % {"format": self.label, "size": self.only_size})

    # Its rounds

    def total_rounds(self, rounds: Rounds) -> int | None:
        """None until that is known. Here `rounds` may end with a draft."""
        raise NotImplementedError

    def has_next(self, rounds: Rounds, contenders: Collection[str]) -> bool:
        """Whether a round follows these, of which there is at least one."""
        return len(rounds) < (self.total_rounds(rounds) or 0)

    def draw(self, field: Field, rounds: Rounds) -> Draw:
        raise NotImplementedError

    def by_hand(self, field: Field, seating: Seating) -> Draw:
        """The round that an organiser has seated."""
        return Draw(seating)

    def reseat(self, field: Field, rounds: Rounds, seating: Seating, numbers: Collection[int]) -> Seating:
        """`seating`, which follows `rounds`, with the tables of these numbers drawn again."""
        return pairing.reseat(
            seating,
            numbers,
            field.entrants,
            table_sizes=self.table_sizes,
            history=self.history(rounds),
            wishes=field.wishes,
            seed=field.seed,
        )

    def history(self, rounds: Rounds) -> list[Seating]:
        return [each.seating(with_forfeits=self.all_play_all) for each in rounds]

    def review(self, round_: "RoundView", rounds: Rounds, wishes: pairing.Wishes) -> Sequence[pairing.Reason]:
        """Every repeat, bye, uneven table and unmet wish of a round that follows `rounds`."""
        return pairing.explain(
            round_.seating(),
            table_sizes=self.table_sizes,
            history=self.history(rounds),
            wishes=wishes,
            meetings_allowed=self.meetings_allowed,
        )

    def seeds_after_swap(self, draft: "RoundView", rounds: Rounds, one: str, other: str) -> Sequence[str]:
        """The seeds of a draft in which two entrants change places. It may refuse them."""
        return list(draft.round.seeds)

    def wrongly_seated(self, rounds: Rounds) -> list[str]:
        """Who is in the last of `rounds` only by a result since corrected. A redraw mends it."""
        return []

    # Its shape

    def bracket(self, seeds: Sequence[str], rounds: Rounds) -> pairing.Bracket:
        """Every heat, played or to come, if it has a bracket."""
        return ()

    def groups(self, seeds: Sequence[str]) -> dict[str, list[str]]:
        """The entrants of each part that has standings of its own."""
        return {}

    def parts(self, seeds: Sequence[str], tables: Sequence[Sequence[str]]) -> list[str]:
        """The group that each table is in, if it has groups."""
        group_of = {pk: part for part, group in self.groups(seeds).items() for pk in group}
        return [group_of[table[0]] for table in tables] if group_of else []

    # Its tables

    def can_play(self, entrants: int) -> bool:
        """Whether so many can play on, after a no-show. If not, they win by forfeit."""
        return entrants >= 2

    def sides(self, entrants: int) -> Sequence[int]:
        """Each seat's side at such a table. Empty where every entrant plays for themselves."""
        return ()

    def part_name(self, part: str) -> str:
        return part

    # Its points

    def priced(self, cards: Cards, ratings: Mapping[str, Fraction]) -> tuple[Cards, Mapping[str, int]]:
        """The cards, which come in order of entry, with its own points; and what each has besides."""
        return cards, {}

    def points_terms(self) -> list[str]:
        return []

    def caveat_in_play(self) -> str:
        """What a reader of the standings must know while tables are out."""
        return ""

    # Who goes on

    def left_out(self, rounds: Rounds, cards: Cards, withdrawn: Collection[str]) -> Collection[str]:
        """Those of the withdrawn who are out of its standings, and whose matches count for nobody."""
        return ()

    def runs(self, rounds: Rounds, cards: Cards, rank: Ranker) -> dict[str, Run]:
        """How far each got, where that outranks the first stage's points and tie-breaks."""
        if self.is_first:
            return {}
        return {row.player: Run(1, row.rank, row.points) for row in rank(rounds[-1].round.seeds)}

    def movements(self, part: str, rows: Sequence[RankedRow]) -> Mapping[str, Movement]:
        """Who of one of its `groups`, whose rows these are, goes up or down as things stand."""
        return {}

    def ahead_by_seed(self, round_: "RoundView", table: "TableView") -> list[str]:
        """Those who win at this table, or go on from it, only as the better seeds in a tie."""
        return []

    def qualifying_order(self, rounds: Rounds, rows: list["Standing"]) -> list["Standing"]:
        """The order in which these rows, which come best first, take the places in the next stage."""
        return rows

    def seed_next(self, rounds: Rounds, qualifiers: list[str], following: "Format") -> list[str]:
        """The seeds of the next stage."""
        return qualifiers

    # In words

    def describe(self) -> str:
        """One sentence for the event's rules."""
        raise NotImplementedError

    def terms(self) -> list[str]:
        """What else players should know before it begins."""
        return [text for option in self.options if (text := option.in_words(self.option(option)))]

    def unusual_terms(self) -> list[str]:
        """Those of the terms that come from an option which is not at its default."""
        changed = [option for option in self.options if self.option(option) != option.default]
        return [text for option in changed if (text := option.in_words(self.option(option)))]

    def advice(self, players: int, team_sizes: Sequence[int]) -> list[Advice]:
        """How it suits this many players, some of them in teams. It may raise a `PairingError`."""
        return []
