"""The demo club: invented players, and records that the engines play, all entered through the services."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from random import Random

from django.db import transaction

from clubs import jobs
from clubs.access import Actor, Role
from clubs.models import Club, Link, Player, User
from clubs.services.clubs import create_club
from clubs.services.links import player_links
from clubs.services.players import ensure_players
from games import notation
from games.computer import Level
from games.distance import inviting, playing
from games.engines import get_engine
from games.models import Game, Match
from games.results import Result
from games.services.catalogue import add_game
from games.services.lineups import Lineup
from games.services.records import submit_record
from games.services.reports import report_casual, report_result
from ratings.starting import Brought, set_starting_rating
from tournaments.models import Event
from tournaments.services.dates import When, series, set_dates
from tournaments.services.divisions import set_divisions
from tournaments.services.entrants import enter_players, skip_round
from tournaments.services.events import create_event, finish_event
from tournaments.services.rounds import publish_round, request_draw
from tournaments.services.seasons import create_season

SLUG = "demo"

# How many moves each player looks at before choosing one.
_SKILLS = {
    "Ana Reyes": 6,
    "Ben Okafor": 2,
    "Chloé Martin": 8,
    "Dai Morgan": 1,
    "Esra Demir": 4,
    "Finn O’Hara": 2,
    "Greta Lund": 5,
    "Hiro Tanaka": 3,
    "Imani Njoroge": 7,
    "Jürgen Vogel": 1,
    "Kavya Rao": 4,
    "Luca Bianchi": 2,
    "Mei Chen": 5,
    "Noor Haddad": 3,
}
_WEEKS = 16
# The moves of the Opera game, of Réti against Tartakower, and of an old trap.
_CHESS_GAMES = [
    "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 "
    "10. Nxb5 {A knight for two pawns, while Black's king is at home.} cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 "
    "13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0",
    "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4 "
    "9. Qd8+ Kxd8 10. Bg5+ Kc7 11. Bd8# 1-0",
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1",
]
# Légal's mate, but for its last move: Nd5.
_CHESS_IN_PLAY = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7"


def prepare() -> tuple[Link, Link | None]:
    """Make the club unless it is there. Returns the links that sign in its organiser, and a player."""
    with transaction.atomic():
        club = Club.objects.filter(slug=SLUG).first() or _make_club()
    user = User.objects.get(is_operator=True)
    link, _new = Link.objects.get_or_create(kind=Link.Kind.SIGN_IN, club=club, user=user)
    players = player_links(list(club.players.filter(erased=False)[:1]), actor=Actor.system(club))
    return link, next(iter(players), None)


def _make_club() -> Club:
    user = User(username="organiser", is_operator=True)
    user.set_unusable_password()
    user.save()
    club = create_club(SLUG, name="The Thursday Table", is_public=True, owner=user)
    actor = Actor(club, Role.OWNER, user)
    _Autumn(actor, ensure_players(_SKILLS, actor=actor), Random(1966)).play()
    jobs.drain()
    return club


@dataclass
class _Autumn:
    actor: Actor
    players: list[Player]
    rng: Random

    def play(self) -> None:
        zoo, continuum, traders = (
            add_game(name, actor=self.actor) for name in ("Zodiac Zoo", "Continuum", "Harbour Traders")
        )
        for weeks_ago in range(_WEEKS, 0, -1):
            self.casual_night(weeks_ago, zoo, traders)
        jobs.drain()  # the knockout is seeded by rating

        season = create_season(actor=self.actor, name="Club championship", attendance_points="1", best_of=2)
        for name, game, preset, entrants, weeks_ago in [
            ("Harbour Traders Cup", traders, "rotation", 12, 9),
            ("Zodiac Zoo Knockout", zoo, "knockout", 8, 5),
            ("Continuum Classic", continuum, "swiss_final", 13, 1),
        ]:
            day = self.actor.club.today() - timedelta(weeks=weeks_ago)
            event = create_event(
                actor=self.actor, name=name, game=game, preset=preset, date=day, season=season
            )
            self.start(event, self.rng.sample(self.players, entrants))
            while matches := self.next_round(event):
                for match in matches:
                    self.finish(match)
            finish_event(event, actor=self.actor)

        if get_engine("Chess").record_format == "pgn":  # a plug-in may have taken the name
            chess = add_game("Chess", actor=self.actor)
            self.chess_event(chess)
            self.chess_at_a_distance(chess)
        first = self.players[0]
        inviting.invite(zoo, [first, None], actor=self.phone_of(first), variant="small", level=Level.EASY)

        self.league_in_mid_season(add_game("Hex", Game.Scoring.PLACES, actor=self.actor))

        tonight = create_event(
            actor=self.actor,
            name="Zodiac Zoo Night",
            game=zoo,
            planned_rounds=4,
            round_minutes=30,
            season=season,
        )
        self.start(tonight, self.players)
        for match in self.next_round(tonight):
            self.finish(match)
        self.leave_half_played(self.next_round(tonight))

    def chess_event(self, game: Game) -> None:
        """Round one has scoresheets, and round two a half-point bye."""
        day = self.actor.club.today() - timedelta(days=3)
        event = create_event(
            actor=self.actor,
            name="Chess Rapid",
            game=game,
            preset="chess",
            date=day,
            planned_rounds=3,
            first_colour="white",
        )
        players = self.players[-7:]
        for player in players:
            set_starting_rating(Brought(player, 1300 + 80 * _SKILLS[player.name]), game, actor=self.actor)
        self.start(event, players)
        for match, moves in zip(self.next_round(event), _CHESS_GAMES, strict=True):
            white, black = _players_of(match)
            submit_record(f'[White "{white}"]\n[Black "{black}"]\n\n{moves}\n', actor=self.actor, match=match)
        skip_round(event.entrants.get(player=players[0]), 2, half=True, actor=self.actor)
        request_draw(event, actor=self.actor)
        while matches := self.next_round(event):
            for match, ranks in zip(matches, [(1, 1), (2, 1), (1, 2)], strict=True):
                report_result(match, [*map(Result, ranks)], actor=self.actor)
        finish_event(event, actor=self.actor)

    def chess_at_a_distance(self, chess: Game) -> None:
        """It waits for the first player, who can win at once."""
        pair = self.players[:2]
        white, black = map(self.phone_of, pair)
        play = inviting.invite(chess, pair, actor=white, days_a_move=inviting.MOST_DAYS)
        inviting.accept(play, actor=black)
        for revision, move in enumerate(_CHESS_IN_PLAY.split()):
            playing.play_move(play, move, revision=revision, actor=black if revision % 2 else white)

    def league_in_mid_season(self, game: Game) -> None:
        """Three of its five weekly deadlines have passed, and the first player has missed one."""
        began = self.actor.club.today() - timedelta(days=24)
        league = create_event(
            actor=self.actor, name="Hex League", game=game, preset="divisions", date=began, up_and_down=1
        )
        best_first = sorted(self.players[:11], key=lambda player: -_SKILLS[player.name])
        entrants = enter_players(league, best_first, actor=self.actor)
        set_divisions(league, {each.pk: 1 + (n >= 5) for n, each in enumerate(entrants)}, actor=self.actor)
        deadlines = series(When(began + timedelta(weeks=1), is_deadline=True), range(1, 6))
        set_dates(league, deadlines, actor=self.actor)
        request_draw(league, actor=self.actor)
        self.next_round(league)
        due = Match.objects.filter(table__event=league, table__round__number__lte=3).with_seats()
        matches = list(due.select_related("table__round").order_by("table__round__number", "table__number"))
        matches.remove([match for match in matches if self.players[0] in _players_of(match)][-1])
        for match in matches:
            assert match.table.round
            day = deadlines[match.table.round.number].day - timedelta(days=self.rng.randrange(6))
            first, second = (_SKILLS[player.name] for player in _players_of(match))
            ranks = (1, 2) if self.rng.random() < first / (first + second) else (2, 1)
            report_result(match, [*map(Result, ranks)], actor=self.actor, day=day)

    def casual_night(self, weeks_ago: int, zoo: Game, traders: Game) -> None:
        day = self.actor.club.today() - timedelta(weeks=weeks_ago)
        present = self.rng.sample(self.players, 12)
        for table in (present[:4], present[4:8]):
            report_casual(traders, Lineup(table), self.trade(table), actor=self.actor, day=day)
        for pair in (present[8:10], present[10:]):
            submit_record(self.record(zoo, pair, tags={"Date": str(day)}), actor=self.actor)

    def start(self, event: Event, entrants: list[Player]) -> None:
        enter_players(event, entrants, actor=self.actor)
        request_draw(event, actor=self.actor)

    def next_round(self, event: Event) -> list[Match]:
        while jobs.run_next(jobs.DRAWS):
            pass
        if not (draft := event.rounds.drafts().first()):
            return []
        publish_round(draft, actor=self.actor)
        return list(Match.objects.filter(table__round=draft).with_seats())

    def finish(self, match: Match) -> None:
        if match.game.engine:
            submit_record(self.table_record(match), actor=self.actor, match=match)
        else:
            report_result(match, self.trade(_players_of(match)), actor=self.actor)

    def leave_half_played(self, matches: list[Match]) -> None:
        """Some results are in, one awaits a tablemate, one record has a slip, and the rest play on."""
        *done, reported, slipped = [match for match in matches if self.players[0] not in _players_of(match)][
            :5
        ]
        for match in done:
            self.finish(match)
        submit_record(self.table_record(reported), actor=self.phone_at(reported), match=reported)
        submit_record(_with_a_slip(self.table_record(slipped)), actor=self.phone_at(slipped), match=slipped)

    def phone_at(self, match: Match) -> Actor:
        return self.phone_of(_players_of(match)[0])

    def phone_of(self, player: Player) -> Actor:
        return Actor(self.actor.club, Role.PLAYER, player=player)

    def table_record(self, match: Match) -> str:
        return self.record(match.game, _players_of(match), deal=match.deal, tags={"Date": str(match.date)})

    def record(
        self, game: Game, players: list[Player], *, tags: dict[str, str], deal: dict[str, str] | None = None
    ) -> str:
        assert game.engine
        names = [player.name for player in players]
        skills = [_SKILLS[name] for name in names]
        seed = self.rng.getrandbits(32)
        return notation.random_record(game.engine, names, seed=seed, skills=skills, deal=deal, tags=tags)

    def trade(self, players: list[Player]) -> list[Result]:
        """Scores in a game without an engine: much luck, some skill, and an edge for the first seat."""
        means = [40 + 2 * _SKILLS[player.name] + 6 * (seat == 0) for seat, player in enumerate(players)]
        return [Result(score=Decimal(round(self.rng.gauss(mean, 8)))) for mean in means]


def _players_of(match: Match) -> list[Player]:
    return [seat.player for seat in match.seats.all() if seat.player]


def _with_a_slip(text: str) -> str:
    """The record with one move's rank miswritten, so that it is illegal."""
    moves = notation.read_record(text).moves[0][10:]
    slips = (
        notation.replace_move(text, 1, move.number, f"{move.text[:-2]}{rank}{move.text[-1]}")
        for move in moves
        for rank in "123"
    )
    return next(slip for slip in slips if notation.verify(slip).status is notation.Status.ILLEGAL)
