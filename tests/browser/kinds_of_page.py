"""Finds one page of each kind, without a browser and without a list of pages."""

import html
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from clubs.models import Audience
from clubs.notices.mailboxes import give_address
from games.distance import inviting, playing
from games.notation import random_record
from games.practice import services as practice
from games.services.recorder import start_recording
from games.services.records import submit_record
from tests.factories import as_player, client_for, run_jobs
from tests.test_access import body, fill, undone
from tests.tournaments.evenings import Evening
from tests.world import World, routes
from tournaments.services.events import finish_event

ROUTES = [route for route, _ in routes() if not route.startswith("api/v1/") or route.endswith("docs/")]
LONG_NAMES = [f"{name} Featherstonehaugh-Cholmondeley" for name in ("Ana", "Ben", "Cy", "Dai", "Eve")]


@dataclass(frozen=True)
class Page:
    path: str
    route: str
    client: Client
    status: int


def further_arguments(world):
    """What the world's two events do not show: other formats, later stages and the other boards."""
    owner, names = world.owner, [world.player.player.name, *LONG_NAMES]
    knockout = Evening(owner, names, seed=1, preset="knockout", table_sizes=[2])
    league = Evening(owner, names, game="Go", seed=1, preset="divisions", up_and_down=1)
    finished = Evening(owner, names, seed=1)
    chess = Evening(owner, names, game="Chess", seed=1, format="dutch")
    continuum = Evening(owner, names, game="Continuum", seed=1)
    for evening in (knockout, finished):
        evening.play()
    for evening in (knockout, league, chess, continuum):
        evening.publish()
    finish_event(finished.event, actor=owner)
    for evening in (knockout, league, finished, Evening(owner, names, format="open")):
        yield {"event_id": evening.event.pk}
    for evening in (chess, continuum):
        recorded, played, *_ = (table.match for table in evening.state.tables)
        seated = [seat.player.name for seat in played.seats.all()]
        text = random_record(played.game.engine, seated, seed=1, deal=played.deal)
        yield {"event_id": evening.event.pk, "record_id": start_recording(recorded, actor=owner).pk}
        yield {"match_id": played.pk, "record_id": submit_record(text, actor=owner, match=played).pk}
    yield from games_on_the_screen(world, chess.event.game, continuum.event.game)
    for slug in ("chess", "zodiac-zoo"):
        yield {"engine_slug": slug}
    mailbox = give_address("ana@example.org", Audience.PLAYERS, actor=world.player)
    for secret in (world.event.signup_secret, world.objects["link"].secret, mailbox.secret):
        yield {"secret": secret}


def games_on_the_screen(world, chess, continuum):
    """Practice games, going and over. Games at a distance: proposed, going and over."""
    player, learner = world.player, practice.Learner(world.player)
    yield {"practice_id": practice.start(continuum.engine, by=learner).pk}
    lost = practice.start(world.event.game.engine, by=learner, variant="small")
    practice.play_move(lost, "resign", revision=lost.revision, by=learner)
    yield {"practice_id": lost.pk}

    proposed, going, over = (
        inviting.invite(chess, [player.player, other], actor=as_player(other))
        for other in world.club.players.filter(name__in=LONG_NAMES[:3]).order_by("name")
    )
    for play in (going, over):
        inviting.accept(play, actor=player)
    playing.resign(over, actor=player)
    yield from ({"play_id": play.pk} for play in (proposed, going, over))


def starting_points(world):
    yield from (fill(route, world.arguments) for route in ROUTES)
    drafted = {name: pk for name, pk in world.draft_arguments.items() if pk != world.arguments[name]}
    for other in [drafted, *further_arguments(world)]:
        changed = [route for route in ROUTES if any(f"{name}>" in route for name in other)]
        yield from (fill(route, {**world.arguments, **other}) for route in changed)


def variant(path):
    """A route, with what its query asks for: the names of the parameters, and which sheet to print."""
    parts = urlsplit(path)
    asked = {(name, name == "sheet" and value) for name, value in parse_qsl(parts.query)}
    return resolve(parts.path).route, frozenset(asked)


def parts_of(response, text):
    classes = " ".join(re.findall(r' class="([^"]*)"', text)).split()
    return {*(template.name for template in response.templates), *(re.sub(r"\d", "", c) for c in classes)}


def kinds_of_page():
    """A page is of a new kind if it has a route, a template, a CSS class or a route's board that is new."""
    world = World(public=True)
    world.owner.user.is_operator = True
    world.owner.user.save()
    paths = list(starting_points(world))
    run_jobs()
    clients = [client_for(world.owner), client_for(world.player), Client()]
    tried, barren, seen, pages = set(map(variant, paths)), set(), set(), []
    for path in paths:  # which grows
        route = variant(path)[0]
        for client in (each for each in clients if (route, each) not in barren):
            with undone():
                response = client.get(path)
                text = body(response)
            client.cookies.pop("messages", None)
            is_page = text.lstrip().lower().startswith("<!doctype html>")
            if response.status_code in (403, 405) or (response.status_code == 200 and not is_page):
                barren.add((route, client))
            if not is_page:
                continue
            parts = parts_of(response, text) | ({route} if response.status_code == 200 else set())
            parts |= {(route, game) for game in re.findall(r'class="\w+ game-([\w-]+)', text)}
            if not parts <= seen:
                seen |= parts
                pages.append(Page(path, route, client, response.status_code))
            for link in re.findall(r'<a [^>]*href="([^"#:]*\?[^"#]*)', text):
                link = urljoin(path, html.unescape(link))
                if variant(link) not in tried:
                    tried.add(variant(link))
                    paths.append(link)
    return pages
