"""Several people do anything to a match, in any order, and the promises of `games.state` hold throughout."""

from collections import Counter
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import pytest

from clubs import live
from clubs.access import Role
from clubs.errors import Refusal
from clubs.models import AuditLine
from games.cards import Card
from games.loading import load
from games.models import Match, Objection, Report
from games.services import matches, reports
from games.services.lineups import Lineup
from tests.factories import as_player, make_game, make_players, places, scores, staff
from tests.games.possible import can_both_be_true
from tests.tournaments.evenings import Evening
from tournaments.services import rounds, tables

STEPS = 35
ALONE = [
    places(1, None, None, None),
    scores(9, 7, 5, 3),
    places(1, 2, 3, 4),
    scores(9, 3, 5, 7),
    places(2, 1, 3, 4),
]
PAIRS = [places(1, None, None, None), scores(9, 4, 9, 4), scores(9, 5, 9, 5), places(None, 1, None, None)]


class Facts(NamedTuple):
    """Read straight from the rows, and not through the code under test."""

    match: tuple
    result: list | None
    claims: dict  # by report: its author, and its results
    objections: dict  # by objection: its author
    rows: tuple
    audit_lines: int

    @classmethod
    def of(cls, match):
        match = Match.objects.get(pk=match.pk)
        loaded = load([match])[0]
        return cls(
            (match.state, match.disputed, match.unsettled, match.revision),
            [seat.result for seat in match.seats.all()] if match.state == "confirmed" else None,
            {
                each.pk: (each.player_id, loaded.imposed(each.results))
                for each in match.reports.filter(state="pending")
            },
            dict(match.objections.filter(state="open").values_list("pk", "player")),
            (match.reports.count(), match.objections.count()),
            AuditLine.objects.filter(subject_id=match.pk).count(),
        )

    def is_disputed(self, without=""):
        """`without` a player's own report and objection."""
        said = [results for author, results in self.claims.values() if author != without]
        said += [self.result] if self.result else []
        differ = not all(can_both_be_true(one, other) for one, other in combinations(said, 2))
        return differ or any(author != without for author in self.objections.values())


class Table:
    def __init__(self, organiser, kind, seed):
        self.rng, self.organiser, self.kind = Random(seed), organiser, kind
        self.evening, self.partner = None, {}
        if kind == "pairs":
            players = make_players(organiser.club, *"ABCD")
            lineup = Lineup(players, sides=[1, 2, 1, 2])
            [self.match] = matches.open_matches(make_game(organiser.club), [lineup], actor=organiser)
            self.partner = {player.pk: players[(index + 2) % 4].pk for index, player in enumerate(players)}
        else:
            self.evening = Evening(organiser, "ABCD", one_report_enough=kind == "one report")
            self.match = self.evening.publish("ABCD").tables[0].match
        self.players = [as_player(player) for player in make_players(organiser.club, *"ABCDE")]  # E looks on
        self.scorer = staff(organiser.club, Role.SCORER)

    def request(self):
        """Its name, who makes it, and the call. Old reports come up too, as from a stale page."""
        pick = self.rng.choice
        actor = self.scorer if self.rng.random() < 0.08 else pick(self.players + self.players[:2] * 3)
        match, entered = Match.objects.get(pk=self.match.pk), pick(PAIRS if self.partner else ALONE)
        options = [("report", actor, lambda: reports.report_result(match, entered, actor=actor))] * 5
        options.append(("object", actor, lambda: reports.object_to(match, "No", actor=actor)))
        if found := list(Report.objects.filter(match=match))[-3:]:
            self.report = report = pick(found + [each for each in found if each.state == "pending"] * 4)
            options += [("confirm", actor, lambda: reports.confirm_report(report, actor=actor))] * 9
            author = as_player(report.player) if report.player and self.rng.random() < 0.6 else actor
            options += [("withdraw", author, lambda: reports.withdraw_report(report, actor=author))] * 4
            options += [("dispute", actor, lambda: reports.dispute_report(report, "No", actor=actor))] * 2
        if found := list(Objection.objects.filter(match=match))[-2:]:
            objection = pick(found)
            who = as_player(objection.player) if objection.player and self.rng.random() < 0.6 else actor
            options += [("retract", who, lambda: reports.withdraw_objection(objection, actor=who))] * 6
        boss = self.organiser
        options.append(("uphold", actor, lambda: reports.uphold_result(match, actor=actor)))
        options.append(("void", boss, lambda: matches.void_match(match, actor=boss)))
        options += (
            [("restore", boss, lambda: matches.restore_match(match, actor=boss))]
            * 30
            * (match.state == "void")
        )
        if self.evening:
            entry = self.evening.entry("D")
            options.append(("leave", boss, lambda: tables.leave_match(entry, actor=boss, left=not left)))
            left = entry.left
            options += [("take back", boss, self.take_back)] * 2
        return pick(options)

    def take_back(self):
        round_ = self.evening.event.rounds.get(number=1)
        rounds.take_back_round(round_, actor=self.organiser)
        rounds.publish_round(round_, actor=self.organiser, even_if_stale=True)
        self.match = self.evening.state.current.tables[0].match


def attempt(call):
    try:
        call()
    except Refusal as refusal:
        return refusal.code
    return ""


def check_step(table, name, actor, before, after):
    state, disputed, unsettled, _revision = after.match
    assert disputed == after.is_disputed()  # so two claims that can both be true are no dispute
    assert unsettled == bool(after.claims or after.objections)
    assert state == "void" or state == ("confirmed" if after.result else "reported" if unsettled else "open")
    assert max(Counter(author for author, _ in after.claims.values()).values(), default=0) <= 1
    assert before.result == after.result or after.audit_lines > before.audit_lines
    if actor.is_scorer:
        return
    me = actor.player.pk
    assert after.match[1] or not before.is_disputed(without=me)  # only they could have ended it
    assert all(author == me for pk, author in before.objections.items() if pk not in after.objections)
    if before.result:
        assert can_both_be_true(before.result, after.result)
    if after.result != before.result and table.kind != "one report":
        backers = {author for author, _ in before.claims.values()} | (
            {me} if name in ("report", "confirm") else set()
        )
        assert any(other not in (one, table.partner.get(one)) for one, other in combinations(backers, 2))


@pytest.mark.slow
def test_any_order_of_requests_keeps_the_promises(organiser):
    done = Counter()
    for kind, seed in product(["alone", "pairs", "one report"], range(5)):
        table = Table(organiser, kind, f"{kind} {seed}")
        for _ in range(STEPS):
            (name, actor, call), match = table.request(), table.match
            before, stamp = Facts.of(match), live.stamp(match.club_id, match.pk)
            card = Card(load(Match.objects.filter(pk=match.pk))[0], actor)
            refusal = attempt(call)
            if name == "take back" and not refusal:
                assert not any([before.result, before.claims, before.objections])
                done[name] += 1
                continue
            after = Facts.of(match)
            if name == "confirm" and table.report.pk in before.claims:  # a page offers just what will work
                assert [each.may_confirm for each in card.claims if each.report == table.report] == [
                    not refusal
                ]
            if refusal:
                assert after == before
                continue
            check_step(table, name, actor, before, after)
            assert after == before or live.stamp(match.club_id, match.pk) != stamp
            attempt(call)  # nothing is filed twice
            assert Facts.of(match) == after, name
            done[name] += after != before
            done["dispute ended by a player"] += (
                before.match[1] and not after.match[1] and not actor.is_scorer
            )
    assert all(
        done[name] for name in ("report", "confirm", "withdraw", "dispute", "retract", "void", "take back")
    ), done
    assert done["dispute ended by a player"], done
