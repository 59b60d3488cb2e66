"""One of everything in a club, for tests that walk every route. Each name in it contains `MARK`."""

from django.urls import get_resolver

from clubs.access import Role
from clubs.models import Token
from clubs.services import links
from clubs.webhooks import services as webhooks
from games import notation
from games.distance import inviting
from games.practice import services as practice
from games.services.records import submit_record
from games.services.reports import dispute_report, report_result
from ratings.starting import Brought, set_starting_rating
from tests.factories import as_player, make_club, make_game, make_players, places, play, run_jobs, staff
from tournaments.services import entrants, events, presets, rounds, seasons
from transfer.imports.services import upload
from transfer.people.merging import merge_players

MARK = "Quokka"


class World:
    """A Zodiac Zoo event in its first round, and `drafted`, another whose first round is only a draft."""

    def __init__(self, slug="meeples", *, public):
        club = self.club = make_club(slug, name=f"{MARK} club", is_public=public)
        owner = self.owner = staff(club, Role.OWNER)
        self.organiser, self.scorer = staff(club), staff(club, Role.SCORER)
        players = make_players(club, *(f"{MARK} {letter}" for letter in "ABCDEF"))
        play(club, {players[0].name: 2, players[1].name: 1}, game=f"{MARK} game")
        zoo = make_game(club, "Zodiac Zoo")
        season = seasons.create_season(actor=owner, name=f"{MARK} season")
        self.event, self.drafted = (
            events.create_event(actor=owner, name=f"{MARK} {name}", game=zoo, season=season, signup_open=True)
            for name in ("night", "later")
        )
        for event in (self.event, self.drafted):
            entrants.enter_players(event, players, actor=owner)
            rounds.request_draw(event, actor=owner)
        run_jobs()
        round_, self.draft = self.event.rounds.get(), self.drafted.rounds.get()
        rounds.publish_round(round_, actor=owner)

        table = round_.tables.first()
        match, entry = table.match, table.entries.first()
        seated = [seat.player for seat in match.seats.all()]
        self.player = as_player(seated[0])
        report = report_result(match, places(1, 2), actor=as_player(seated[1]))
        text = notation.random_record(zoo.engine, [player.name for player in seated], seed=1, deal=match.deal)
        record = submit_record(f"{text} 1@a1n", actor=self.player, match=match)
        invitation = links.invite(Role.SCORER, actor=owner)
        sheet = f"Date,Winner,Loser\n2025-01-05,{MARK} A,{MARK} New\n".encode()

        distant = inviting.invite(zoo, seated, actor=self.player)
        inviting.accept(distant, actor=as_player(seated[1]))

        self.secrets = [self.event.signup_secret, self.drafted.signup_secret, invitation.secret]
        self.secrets += [link.secret for link in links.player_links(players, actor=owner)]
        self.secrets.append("24100234-FIDE")
        set_starting_rating(Brought(players[0], 1850, self.secrets[-1]), zoo, actor=owner)
        webhook = webhooks.add("https://receiver.invalid/private-path", actor=owner)
        webhooks.change(webhook, is_active=False, actor=owner)  # so that no test sends to it
        self.secrets.append("private-path")
        self.objects = {
            "entrant": entry.entrant,
            "entry": entry,
            "event": self.event,
            "game": zoo,
            "import": upload(f"{MARK}.csv", sheet, actor=owner),
            "job": club.jobs.first(),
            "link": invitation,
            "match": match,
            "membership": club.memberships.get(user=self.scorer.user),
            "merge": merge_players(*make_players(club, f"{MARK} twin", f"{MARK} double"), actor=owner),
            "objection": dispute_report(report, f"{MARK} miscounted", actor=self.player),
            "penalty": entrants.give_penalty(entry.entrant, 1, f"{MARK} was late", actor=owner),
            "play": distant,
            "player": seated[0],
            "practice": practice.start(zoo.engine, by=practice.Learner(self.player)),
            "record": record,
            "report": report,
            "round": round_,
            "savedpreset": presets.save_preset(self.event, f"{MARK} rules", actor=owner),
            "season": season,
            "table": table,
            "token": Token.objects.create(club=club, name=f"{MARK} bot", digest=slug, role=Role.READER),
            "webhook": webhook,
        }
        run_jobs()

    @property
    def arguments(self):
        """A value for each name that a route's pattern can have."""
        ids = {f"{name}_id": row.pk for name, row in self.objects.items()}
        return {**ids, "slug": self.club.slug, "engine_slug": "continuum", "secret": "wrong"}

    @property
    def draft_arguments(self):
        table = self.draft.tables.first()
        entry = table.entries.first()
        rows = {
            "event": self.drafted,
            "round": self.draft,
            "table": table,
            "entry": entry,
            "entrant": entry.entrant,
        }
        return {**self.arguments, **{f"{name}_id": row.pk for name, row in rows.items()}}


def routes(patterns=None, prefix=""):
    """Every route of the site, as its whole pattern and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback
