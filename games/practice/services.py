"""Starting and playing a practice game.

Visitors call these, so none takes the club's lock or writes an audit line. A write is one update, which
takes effect only if the game is still as it was read.
"""

from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import jobs, receipts, speech
from clubs.access import Actor
from clubs.errors import Conflict, Refusal
from clubs.limits import Limit
from clubs.models import Job
from games import thinking
from games.computer import Level
from games.engines import Engine, IllegalMove, Setup, Unreadable
from games.models import Practice, Record
from games.notation.problems import quoted
from games.notation.words import read_word
from games.practice import guard
from games.practice.positions import legs_of, own_last_choice, playable_engine, recording_of
from games.recording import Recording

THINK_JOB = "practice.think"
MOST_EACH, MOST_IN_A_CLUB = 5, 500  # the latter for visitors, and as many again for members
KEPT_FOR = timedelta(days=2)
_IDLE_AFTER = timedelta(minutes=30)
_SAME_TAP_WITHIN = timedelta(minutes=1)
_STARTS, _ACTIONS = Limit("practice-start", 30), Limit("practice", 240)


@dataclass(frozen=True)
class Learner:
    """Whoever is asking. `browser` tells one visitor from another."""

    actor: Actor
    browser: str = ""

    @property
    def key(self) -> str:
        known = self.actor.token or self.actor.player or self.actor.user
        return receipts.digest([self.actor.club.pk, known.pk if known else self.browser])

    @property
    def games(self) -> QuerySet[Practice]:
        return self.actor.club.practices.filter(starter=self.key)


class WouldHelp(Conflict):
    def __init__(self) -> None:
        message = _("This position is from a rated game in progress. The computer waits for its result.")
        super().__init__("rated-game", message)


def start(
    engine: Engine,
    *,
    by: Learner,
    variant: str = "",
    players: int | None = None,
    seat: int = 1,
    level: str = Level.EASY,
) -> Practice:
    engine = playable_engine(engine.slug)
    variant, players = variant or engine.variants[0], players or min(engine.player_counts)
    if variant not in engine.variants:
        raise Refusal("bad-variant", _("Choose %(choices)s.") % {"choices": speech.one_of(engine.variants)})
    if players not in engine.player_counts:
        facts = {"game": engine.translated_name, "counts": speech.one_of(engine.player_counts)}
        raise Refusal("bad-seats", _("%(game)s is for %(counts)s players.") % facts)
    if not 1 <= seat <= players:
        raise Refusal("bad-seat", _("Choose a seat from 1 to %(last)d.") % {"last": players})
    setup = Setup(variant, players, engine.deal(variant, SystemRandom()), engine.editions[-1])
    practice = _draft(engine, setup, [[]], by, seat=seat, level=level)
    practice.origin = receipts.digest([engine.slug, variant, players, seat, level])
    return _open(practice, recording_of(practice), by)


def offers_help(record: Record) -> bool:
    """Whether it is the record of a finished game that the computer plays."""
    parsed, is_finished = record.replay.record, record.replay.scores is not None and not record.in_recorder
    return bool(parsed and parsed.engine.computer_plays and is_finished)


def play_on(
    record: Record, at: int, *, by: Learner, level: str = Level.MEDIUM, hint: bool = False
) -> Practice:
    """Take the seat that is on turn at a stop of a finished record's replay."""
    if parsed := record.replay.record:
        playable_engine(parsed.engine.slug)
    if not (parsed and offers_help(record)):
        raise Conflict("not-finished", _("The computer looks only at the record of a finished game."))
    positions = record.replay.positions
    if not 0 <= at < len(positions):
        message = _("This record's positions are 0 to %(last)d.") % {"last": len(positions) - 1}
        raise Refusal("bad-position", message)
    practice = _draft(parsed.engine, parsed.setup, legs_of(positions[: at + 1]), by, seat=1, level=level)
    recording = recording_of(practice)
    if recording.is_finished:
        raise Conflict("game-over", _("Nobody has a move left to choose. Step back to an earlier position."))
    if guard.would_help(recording):
        raise WouldHelp
    practice.seat, practice.given_moves = recording.state.turn, len(recording.steps)
    practice.origin = _origin(record, at, level, hint=hint)
    return _open(practice, recording, by, hint=hint)


def is_hint_for(practice: Practice, record: Record, at: int) -> bool:
    return not practice.actions and practice.origin == _origin(record, at, practice.level, hint=True)


def _origin(record: Record, at: int, level: str, *, hint: bool) -> str:
    return receipts.digest([record.pk, record.revision, at, level, hint])


def _draft(engine: Engine, setup: Setup, legs: list[list[str]], by: Learner, **choices: Any) -> Practice:
    owner = {"club": by.actor.club, "starter": by.key, "by_member": by.actor.can_submit}
    return Practice(engine_slug=engine.slug, legs=legs, **setup._asdict(), **owner, **choices)


def _open(practice: Practice, recording: Recording, by: Learner, *, hint: bool = False) -> Practice:
    practice.legs = legs_of(recording.positions)
    practice.awaits = Practice.Awaits.HINT if hint else _awaits(practice, recording)
    just_opened = by.games.filter(actions=0, acted_at__gt=timezone.now() - _SAME_TAP_WITHIN)
    with transaction.atomic():
        _STARTS.count(by.key)  # which also makes a double tap's second wait for the first
        if by.browser and (same := just_opened.filter(origin=practice.origin).first()):
            return same
        _make_room(practice, by)
        practice.save(force_insert=True)
        _ask_computer(practice)
    return practice


def _make_room(new: Practice, by: Learner) -> None:
    """Nobody is turned away: another game goes.

    Of one's own it is one without a move, such as a hint's, or else the oldest. Of a club's it is an idle
    one, or else the least played, so that a flood washes away itself.
    """
    own = by.games.annotate(is_begun=Q(actions__gt=0))
    _trim(own.order_by("is_begun", "acted_at"), MOST_EACH - 1)
    alike = new.club.practices.filter(by_member=new.by_member)
    alike = alike.annotate(in_use=Q(acted_at__gt=timezone.now() - _IDLE_AFTER))
    _trim(alike.order_by("in_use", "actions", "acted_at"), MOST_IN_A_CLUB - 1)


def _trim(games: QuerySet[Practice], most: int) -> None:
    if (surplus := games.count() - most) > 0:
        Practice.objects.filter(pk__in=list(games.values_list("pk", flat=True)[:surplus])).delete()


def clear_old(**signal_arguments: Any) -> None:
    Practice.objects.filter(acted_at__lt=timezone.now() - KEPT_FOR).delete()


def play_move(practice: Practice, move: str, *, revision: int, by: Learner) -> None:
    """Make the person's move, typed in any way that a record allows. Sent twice, it is made once."""
    move = move.strip()[:100]
    if (action := f"{revision} play {move}") == practice.last_action:
        return
    recording = _own_turn(practice, revision)
    try:
        recording.play(read_word(recording.engine, practice.variant, move))
    except Unreadable as error:
        message = _("%(move)s is no move. %(why)s") % {"move": quoted(move), "why": error}
        raise Refusal("bad-move", message) from error
    except IllegalMove as error:
        raise Refusal(error.rule, error.about(move)) from error
    _act(practice, action, recording, by)


def undo(practice: Practice, *, revision: int, by: Learner) -> None:
    """Take back the person's last move and all that followed, even moves that they have not yet seen."""
    if (action := f"{revision} undo") == practice.last_action:
        return
    if not practice.acted_revision <= revision <= practice.revision:
        raise _overtaken()
    recording = recording_of(practice)
    if not (index := own_last_choice(practice, recording)):
        raise Conflict("nothing-to-undo", _("You have made no move that could be taken back."))
    del recording.positions[index:]
    _act(practice, action, recording, by)


def ask_for_hint(practice: Practice, *, revision: int, by: Learner) -> None:
    recording = _own_turn(practice, revision)
    if practice.hint:
        return
    if guard.would_help(recording):
        raise WouldHelp
    with transaction.atomic():
        _ACTIONS.count(by.key)
        if _unchanged(practice).filter(hint="").update(awaits=Practice.Awaits.HINT, withheld=False):
            practice.refresh_from_db()
            _ask_computer(practice)


def retry(practice: Practice, *, by: Learner) -> None:
    """Ask the computer again for whatever the game awaits."""
    with transaction.atomic():
        _ACTIONS.count(by.key)
        if _unchanged(practice).update(withheld=False):
            practice.refresh_from_db()
            _ask_computer(practice)


def progress(practice: Practice) -> thinking.Progress | None:
    """None unless the computer is at work on it, or should be."""
    if not practice.awaits or practice.withheld:
        return None
    as_seen = _unchanged(practice).filter(awaits=practice.awaits, withheld=False)
    return thinking.progress(THINK_JOB, practice.pk, as_seen)


def _own_turn(practice: Practice, revision: int) -> Recording:
    if revision != practice.revision:
        raise _overtaken()
    recording = recording_of(practice)
    if recording.is_finished:
        raise Conflict("game-over", _("The game is over already."))
    if recording.state.turn != practice.seat:
        raise Conflict("not-your-turn", _("It is the computer's turn."))
    return recording


def _act(practice: Practice, action: str, recording: Recording, by: Learner) -> None:
    row = Practice.objects.filter(pk=practice.pk)
    with transaction.atomic():
        _ACTIONS.count(by.key)
        is_saved = row.filter(actions=practice.actions).update(
            **_moved_to(practice, recording),
            actions=practice.actions + 1,
            last_action=action,
            acted_revision=F("revision") + 1,
            acted_at=timezone.now(),
        )
        if not row.filter(last_action=action).exists():
            raise _overtaken()
        practice.refresh_from_db()
        if is_saved:
            _ask_computer(practice)


def _moved_to(practice: Practice, recording: Recording) -> dict[str, Any]:
    position = {"legs": legs_of(recording.positions), "awaits": _awaits(practice, recording)}
    return {**position, "revision": F("revision") + 1, "hint": "", "withheld": False}


def _awaits(practice: Practice, recording: Recording) -> str:
    return "" if recording.is_finished or recording.state.turn == practice.seat else Practice.Awaits.MOVE


def _unchanged(practice: Practice) -> QuerySet[Practice]:
    return Practice.objects.filter(pk=practice.pk, revision=practice.revision)


def _overtaken() -> Conflict:
    return Conflict("game-changed", _("The game has moved on meanwhile. This is how it now stands."))


def _ask_computer(practice: Practice) -> None:
    if practice.awaits:
        thinking.ask(
            THINK_JOB, practice.club_id, practice.pk, for_member=practice.by_member, game=practice.pk
        )


@jobs.handler(THINK_JOB, queue=jobs.THINKING)
def _think(job: Job) -> jobs.Again | None:
    practice = Practice.objects.filter(pk=job.payload["game"], withheld=False).exclude(awaits="").first()
    if not practice:
        return None
    recording, seed = recording_of(practice), f"{practice.pk} {practice.revision}"
    if guard.would_help(recording):
        _unchanged(practice).update(withheld=True)
    elif practice.awaits == Practice.Awaits.HINT:
        _unchanged(practice).update(hint=thinking.choose(recording, Level.HARD, seed=seed), awaits="")
    else:
        recording.play(thinking.choose(recording, Level(practice.level), seed=seed))
        if _unchanged(practice).update(**_moved_to(practice, recording)) and _awaits(practice, recording):
            return jobs.Again()
    return None
