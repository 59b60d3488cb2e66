"""Test data, made through the product's own services."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from unittest import mock

from django.db import connection
from django.test import Client

from clubs import jobs
from clubs.access import Actor, Role
from clubs.models import Job, Link, Membership, User, new_id
from clubs.pages import SESSION_LINKS
from clubs.services import links
from clubs.services.clubs import create_club
from clubs.services.players import ensure_players
from games import thinker, thinking
from games.results import Result
from games.services.catalogue import add_game
from games.services.lineups import Lineup
from games.services.reports import report_casual


def make_club(slug="meeples", **fields):
    return create_club(slug, **{"name": slug.title(), "is_public": True, **fields})


def make_players(club, *names):
    return ensure_players(names, actor=Actor.system(club))


def make_game(club, name="Catan", scoring="highest"):
    """The club's game of that name, added if need be."""
    return add_game(name, scoring, actor=Actor.system(club))


def staff(club, role=Role.ORGANISER):
    user = User.objects.create(username=f"{role.name.lower()}-{new_id()}")
    Membership.objects.create(club=club, user=user, role=role)
    return Actor(club, role, user)


def as_player(player):
    return Actor(player.club, Role.PLAYER, player=player)


def scores(*values):
    return [Result(score=Decimal(str(value))) for value in values]


def places(*ranks):
    return [Result(rank) for rank in ranks]


def play(club, results, *, game="Catan", **options):
    """A confirmed casual match from `{"Ana": 10, "Ben": 7}`, in order of play."""
    lineup = Lineup(make_players(club, *results))
    entered = scores(*results.values())
    return report_casual(make_game(club, game), lineup, entered, actor=Actor.system(club), **options).match


def link_for(actor):
    """The path of a private link that signs a browser in as this actor."""
    if actor.user:
        return Link.objects.create(kind=Link.Kind.SIGN_IN, user=actor.user, club=actor.club).path
    return links.player_links([actor.player], actor=Actor.system(actor.club))[0].path


def client_for(actor):
    client = Client()
    if actor.user:
        client.force_login(actor.user)
    if actor.player:
        [link] = links.player_links([actor.player], actor=Actor.system(actor.club))
        session = client.session
        session[SESSION_LINKS] = {actor.club.pk: link.pk}
        session.save()
    return client


def run_jobs():
    """Do what a worker would, and wait for the jobs that a real one has taken. Every job must succeed."""
    left = Job.objects.exclude(state__in=[Job.State.DONE, Job.State.MERGED]).exclude(queue__in=jobs.APART)
    deadline = time.monotonic() + 60
    while True:
        while jobs.run_next():
            pass
        found = list(left.values_list("kind", "state", "error"))
        if not found or any(error for *_, error in found) or time.monotonic() > deadline:
            break
        time.sleep(0.05)
    assert not found


def send_notices():
    """Try each notice that is due, as the worker for notices would."""
    while jobs.run_next(jobs.NOTICES):
        pass
    assert not list(Job.objects.filter(queue=jobs.NOTICES).exclude(error="").values_list("error"))


def let_computer_think(most=None):
    """Do the thinking that is due, or `most` moves of it. The same position always gets the same move."""

    def briefly(question):
        return thinker.answer(question | {"seconds": None, "work": 60, "seed": ""})

    with mock.patch.object(thinking.thinker, "ask", briefly):
        for _ in itertools.islice(itertools.count(), most):
            if not jobs.run_next(jobs.THINKING):
                break
    assert not list(Job.objects.filter(queue=jobs.THINKING).exclude(error="").values_list("error"))


def at_once(*calls):
    """Run each call in a thread and connection of its own; return what each gave or raised.

    The test needs `transactional_db`.
    """
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
