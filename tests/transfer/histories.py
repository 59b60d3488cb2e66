"""A club in which everything has happened, and ways to compare databases."""

import gzip
import io
import json
from datetime import date, time

from django.apps import apps

from clubs.access import Actor
from clubs.models import Token, new_id
from clubs.notices import receivers
from clubs.services import links
from games.distance import inviting
from games.engines import get_engine
from games.notation import random_record
from games.results import Result
from games.services import recorder
from games.services.lineups import Lineup
from games.services.records import submit_record
from games.services.reports import object_to, report_casual
from ratings.selectors import Listing
from ratings.services import choose_system
from ratings.starting import Brought, set_starting_rating
from tests.factories import as_player, make_game, make_players, play, run_jobs
from tests.tournaments.entrants.pairs import PairsEvening
from tests.tournaments.evenings import Evening
from tournaments.selectors import divisions, overview
from tournaments.services import entrants, events, labels, presets, rounds, seasons
from tournaments.services.dates import When, set_dates
from tournaments.services.next_season import start_next_season
from tournaments.services.round_games import set_round_game
from tournaments.services.substitutes import substitute
from transfer.backup import tables
from transfer.backup.saving import save
from transfer.models import Meaning, Reading, RowKey, SourceId
from transfer.people.merging import merge_players


def record_of(*names, seed=1, **options):
    return random_record(get_engine("Zodiac Zoo"), names, seed=seed, **options)


def fill(actor):
    """Give the actor's club a row in each of a club's tables."""
    club = actor.club
    play(club, {"Jürgen": "10.25", "=1+1": -7, "李雷": 0}, day=date(2020, 2, 29))
    play(club, {"J. Smith": 3, "Jürgen": 4}, game="Azul")
    submit_record(record_of("Jürgen", "Jo Smith"), actor=actor)
    choose_system(make_game(club, "Azul"), "elo", actor=actor)
    season = seasons.create_season(name="Spring", actor=actor)
    evening = Evening(actor, "ABCD", table_sizes=[2], finalists=2, season=season)
    presets.save_preset(evening.event, "House rules", actor=actor)
    entrants.keep_apart(evening["A"], evening["B"], actor=actor)
    set_round_game(evening.event, 3, make_game(club, "Azul"), actor=actor)
    set_dates(evening.event, {3: When(evening.event.date, time(19, 30), is_deadline=True)}, actor=actor)
    evening.play()
    entrants.give_penalty(evening["C"], "1/3", "Late", actor=actor)
    object_to(evening.table_of("A").match, "Miscounted", actor=as_player(evening["A"].player))
    zoo = Evening(actor, "AB", "Zodiac Zoo")
    recording = recorder.start_recording(zoo.publish().tables[0].match, actor=actor)
    recorder.play_move(recording, "4@a2w", revision=0, actor=actor)
    rounds.take_back_round(zoo.state.current.round, actor=actor)
    invited = make_players(club, "A", "B")
    inviting.invite(make_game(club, "Continuum"), [*invited, None], actor=as_player(invited[0]))
    pairs = Lineup(make_players(club, *"ABCD"), sides=[1, 1, 2, 2])
    entered = [Result(1, role="Witches"), Result(), Result(role="Giants"), Result()]
    report_casual(make_game(club, "Tichu"), pairs, entered, actor=actor)
    in_pairs = PairsEvening(actor, "PQ RS")
    labels.label_entrant(in_pairs["P"], actor=actor, team="North", categories=["Junior"])
    in_pairs.play()
    substitute(in_pairs["Q"], in_pairs.player("Q"), in_pairs.player("T"), actor=actor)
    league = Evening(actor, "ABCD", preset="divisions").event
    events.finish_event(league, actor=actor)
    start_next_season(league, divisions.propose(overview(league), leaving=()).divisions, actor=actor)
    duplicate, jo = make_players(club, "J. Smith", "Jo Smith")
    set_starting_rating(Brought(duplicate, 1850, "24100234"), make_game(club, "Azul"), actor=actor)
    merge_players(duplicate, jo, actor=actor)
    SourceId.objects.create(player=jo, value=new_id())
    receivers.add(club, player=jo, channel="email", address="jo@example.org")
    batch = club.batches.create(published=True)
    Reading.objects.create(batch=batch, marks=[1, 2], choices={"game": "Azul"})
    RowKey.objects.create(batch=batch, match=club.matches.first(), key="0123#1")
    Meaning.objects.create(club=club, name="tiles", game=make_game(club, "Azul"))
    links.player_links([jo], actor=Actor.system(club))
    Token.objects.create(club=club, name="Scoreboard", digest=new_id() * 5, role=10, created_by=actor.user)
    run_jobs()
    return evening


def ratings_of(club):
    run_jobs()
    return {
        (game and game.name, entry.player.pk): (entry.rating, entry.deviation, entry.matches)
        for game in [None, *club.games.all()]
        for entry in Listing(club, game).entries()
    }


def contents(labels=(*tables.OF_A_CLUB, *tables.OF_THE_INSTALLATION), without=("clubs.job",)):
    """Rows as the ORM reads them, with no help from the backup's code."""
    return {
        label: list(apps.get_model(label)._base_manager.order_by("pk").values())
        for label in labels
        if label not in without
    }


def saved(club=None):
    save(file := io.BytesIO(), club and club.pk)
    return file.getvalue()


class Tampered:
    """A backup opened for editing: `header`, and `tables` with each row as a dict."""

    def __init__(self, data):
        self.header, *lines, _count = map(json.loads, gzip.decompress(data).splitlines())
        self.tables = {}
        for line in lines:
            if isinstance(line, dict):
                columns, rows = line["columns"], self.tables.setdefault(line["table"], [])
            else:
                rows.append(dict(zip(columns, line, strict=True)))

    def packed(self):
        lines = [self.header]
        for table, rows in self.tables.items():
            for row in rows:
                lines += [{"table": table, "columns": [*row]}, [*row.values()]]
        lines.append({"rows": sum(map(len, self.tables.values()))})
        return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())
