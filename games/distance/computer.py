"""The computer's turns in a game at a distance. See `games.thinking`."""

from contextlib import suppress

from clubs import jobs
from clubs.access import Actor
from clubs.models import Job
from games import thinking
from games.computer import Level
from games.distance import holding, playing
from games.distance.holding import COMPUTER_JOB
from games.models import Play
from games.services.changing import MatchGone


def progress(play: Play) -> thinking.Progress | None:
    """None unless it is the computer's turn."""
    if not play.waits_for_computer:
        return None
    unchanged = Play.objects.filter(pk=play.pk, state=Play.State.PLAYING, record__revision=play.revision or 0)
    return thinking.progress(COMPUTER_JOB, play.pk, unchanged)


def ask_again(play: Play, *, actor: Actor) -> None:
    with holding.taking_part(play, actor):
        if play.waits_for_computer:
            holding.begin_turn(play, actor)


@jobs.handler(COMPUTER_JOB, queue=jobs.THINKING)
def _move(job: Job) -> None:
    """One move. Saving it asks for the next, if that is the computer's too."""
    play = Play.objects.whole().filter(pk=job.payload["play"]).first()
    if not play or not play.waits_for_computer:
        return
    revision, server = play.revision, Actor.system(play.club)
    move = thinking.choose(holding.require_going(play), Level(play.level), seed=f"{play.pk} {revision}")
    with suppress(MatchGone), holding.holding(play, server):
        if play.revision == revision and (computer := play.on_turn):
            playing.make_move(play, holding.require_going(play), move, computer, server)
