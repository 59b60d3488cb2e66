from random import Random

from clubs.access import Actor, Role
from games import notation
from games.engines import Setup, get_engine
from games.practice import services
from games.practice.positions import recording_of
from games.recording import Recording
from games.services.records import submit_record

ZOO, CONTINUUM = get_engine("Zodiac Zoo"), get_engine("Continuum")
NAMES = ["Ana", "Ben", "Cy"]


def visitor(club, browser="phone"):
    return services.Learner(Actor(club, Role.VISITOR), browser)


def position(practice):
    practice.refresh_from_db()
    return recording_of(practice)


def move(practice, by):
    """Make the first legal move, and return it."""
    chosen = position(practice).legal_moves()[0]
    services.play_move(practice, chosen, revision=practice.revision, by=by)
    return chosen


def finished_record(club, engine=ZOO, **options):
    text = notation.random_record(engine, NAMES[: min(engine.player_counts)], seed=1, **options)
    return submit_record(text, actor=Actor.system(club))


def continuum_after(legs):
    text = notation.write_record(CONTINUUM, Setup("standard", 3), NAMES, legs)
    return Recording(notation.verify(text))


def played_out(recording, seed=0):
    rng = Random(seed)
    while not recording.is_finished:
        recording.play(rng.choice(recording.legal_moves()))
    return recording.text()
