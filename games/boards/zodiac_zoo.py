"""Zodiac Zoo's board. Cards are upright squares, and a chip lies across the edge of each that it touches."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.boards import svg
from games.boards.interface import Board, Scene
from games.engines._zodiac_zoo import Card, Spot, ZooState

PITCH = 64  # from one card to the next
CARD = 30  # from a card's centre to its edge
CHIP = 11
_TOWARDS_SPOTS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # in the order of `Card.spots`
_PLAYERS = (1, 2)


class ZooBoard(Board[ZooState]):
    turns_round = True

    def draw(self, scene: Scene[ZooState]) -> str:
        grid = Grid(scene.state, upside_down=scene.viewer == 2)
        turn = scene.state.turn
        last = scene.last_move.partition("@")[2]
        open_cards = {card.name for card in grid.cards if not card.surrounded}
        parts = [grid.table()]
        parts += [svg.at(*grid.places[card.name], "", _card_in_play(card, turn)) for card in grid.cards]
        culprits = [card.name for card in grid.cards if card.name in scene.bad_places]
        parts += [svg.at(*grid.places[name], "", svg.square("fault", CARD, 6)) for name in culprits]
        for name, spot in scene.state.spots().items():
            halo = svg.tag("circle", "last", r=CHIP + 3) if name == last else ""
            is_settled = name != last and open_cards.isdisjoint(spot.cards)
            shown = _spot(spot, turn, grid.outwards(name), is_settled=is_settled)
            parts.append(svg.at(*grid.places[name], "", halo, shown))
            if scene.recording:
                parts.append(_target(name, *grid.places[name]))
        parts += _bad_chip(scene, grid)
        if "@" in scene.hint:
            face, place = scene.hint.split("@")
            parts.append(svg.at(*grid.places[place], "", svg.suggested(CHIP + 6, chip(turn, int(face)))))
        return svg.svg("drawing zoo", grid.box, *parts, role="group", aria_label=_("The board"))

    def draw_hands(self, scene: Scene[ZooState]) -> str:
        state = scene.state
        if scene.recording:
            return _hand(state, state.turn, "tray", tappable=True)
        if scene.waiting:
            return _hand(state, scene.waiting, "tray")
        return "".join(_hand(state, player, "hand") for player in _PLAYERS)

    def taps(self, state: ZooState, move: str) -> Sequence[str]:
        return move.split("@")

    def meant(self, state: ZooState, taps: Sequence[str]) -> Sequence[str]:
        spots = state.spots()
        if taps[-1] not in spots:
            return [f"{taps[-1]}@{name}" for name, spot in spots.items() if not spot.chip][:1]
        held = [str(face) for face, count in state.hand(state.turn).items() if count]
        return [f"{face}@{taps[-1]}" for face in (taps[:-1] or held)[:1]]

    def legend(self) -> Sequence[str]:
        return [
            _("A light card is still open. It has the colour of whoever leads on it, and shows by how much."),
            _("A dark card is settled. It has its winner’s shape, or = if it is tied."),
            _("A white spot is empty. One with a cross is barred to the player on turn."),
            _("A chip on an outer spot is worth one more than its face."),
        ]

    def describe(self, before: ZooState, move: str, after: ZooState, names: Sequence[str]) -> str:
        face, place = move.split("@")
        earlier = {card.name: card for card in before.cards()}
        cards = [card for card in after.cards() if place in card.spots]
        facts = {"name": names[before.turn - 1], "face": face, "place": place}
        facts |= {"animal": _(cards[0].animal), "other": _(cards[-1].animal)}
        if len(cards) == 1:
            said = [_("%(name)s put a %(face)s on %(place)s, by the %(animal)s.") % facts]
        elif cards[0].animal == cards[1].animal:
            said = [_("%(name)s put a %(face)s on %(place)s, between the two %(animal)s cards.") % facts]
        else:
            said = [
                _("%(name)s put a %(face)s on %(place)s, between the %(animal)s and the %(other)s.") % facts
            ]
        changed = [card for card in cards if card.surrounded or _leader(card) != _leader(earlier[card.name])]
        if len(changed) > 1 and all(_leader(card) == before.turn and not card.surrounded for card in changed):
            return " ".join([*said, _("%(name)s now leads on both.") % facts])
        said += [_change_on(card, names) for card in changed]
        won = [(card.animal, card.winner) for card in after.cards() if card.winner]
        for animal, winner in dict.fromkeys((card.animal, card.winner) for card in cards):
            if winner and won.count((animal, winner)) > 1:
                pair = {"name": names[winner - 1], "animal": _(animal)}
                said.append(_("%(name)s has both %(animal)s cards.") % pair)
        return " ".join(said)


def _leader(card: Card) -> int | None:
    first, second = card.totals
    return None if first == second else 1 if first > second else 2


def _change_on(card: Card, names: Sequence[str]) -> str:
    facts: dict[str, object] = {"animal": _(card.animal), "high": max(card.totals), "low": min(card.totals)}
    if leader := _leader(card):
        facts["name"] = names[leader - 1]
    if card.winner:
        return _("%(name)s wins the %(animal)s, %(high)d to %(low)d.") % facts
    if card.surrounded:
        return _("The %(animal)s is tied, and goes to no one.") % facts
    if leader:
        return _("%(name)s now leads on the %(animal)s.") % facts
    return _("They are level on the %(animal)s.") % facts


class Grid:
    """Where each card and spot is drawn, round the centre of the table."""

    def __init__(self, state: ZooState, *, upside_down: bool = False) -> None:
        self.cards = state.cards()
        self.reach = state.size * PITCH / 2
        self.box = (-self.reach - 29, -self.reach - 17, 2 * self.reach + 46, 2 * self.reach + 46)
        self.places: dict[str, tuple[float, float]] = {}
        step, middle = -PITCH if upside_down else PITCH, (state.size - 1) / 2
        for card in self.cards:
            x, y = self.places[card.name] = (card.file - middle) * step, (middle - card.rank) * step
            for name, (right, down) in zip(card.spots, _TOWARDS_SPOTS, strict=True):
                self.places[name] = x + right * step / 2, y + down * step / 2

    def outwards(self, spot: str) -> tuple[int, int]:
        """The direction from an outer spot to the table's edge."""
        x, y = self.places[spot]
        return int(x / self.reach), int(y / self.reach)

    def table(self) -> str:
        x, y, width, height = self.box
        files = {card.name[0]: self.places[card.name][0] for card in self.cards}
        ranks = {card.name[1:]: self.places[card.name][1] for card in self.cards}
        return svg.tag(
            "g",
            "",
            svg.tag("rect", "felt", x=x, y=y, width=width, height=height, rx=10),
            *(svg.text(name, at, self.reach + 20, "coordinate", 11) for name, at in files.items()),
            *(svg.text(name, -self.reach - 21, at, "coordinate", 11) for name, at in ranks.items()),
            aria_hidden="true",
        )


def card_face(card: Card) -> str:
    """What is printed on a card."""
    animal = _(card.animal)
    name = svg.text(animal, 0, 14.5, "animal-name", 8 if len(animal) < 8 else 6)
    return (
        svg.square("card-face", CARD, 6)
        + svg.picture(slugify(card.animal), 0, -4.5, 29)
        + f"{name} {_value(card)}"  # the space makes two words of them for a screen reader
    )


def _value(card: Card) -> str:
    """A panda has a letter until chips give it a value."""
    value = str(card.value or card.symbol).replace("-", "−")
    return svg.text(value, -19.5, -19.5, "value", (16, 13.5, 10.5)[len(value) - 1])


@cache
def chip(player: int, face: int) -> str:
    return svg.seat_shape(player, CHIP, "chip") + svg.text(face, classes="on-solid", size=15)


def empty_spot(*, outer: bool) -> str:
    return svg.tag("circle", "spot", r=8) + (svg.text("+1", classes="bonus", size=8) if outer else "")


def marker(player: int | None) -> str:
    """The sign on a card that a player has won, or that was tied."""
    if not player:
        return svg.tag("circle", "neutral", r=7.5) + svg.text("=", 0, -0.5, "on-solid", 13)
    return svg.seat_shape(player, 7.5) + svg.tag("path", "tick", d="M-3.6 0l2.6 3l4.6-6")


def _card_in_play(card: Card, turn: int) -> str:
    """An open card is light, and a settled one dark. The leader's shape is in a corner of their own."""
    words = _("%(place)s: %(animal)s, worth %(value)d. Chips: %(first)d against %(second)d.")
    facts = {"place": card.name, "animal": _(card.animal), "value": card.value}
    label = words % {**facts, "first": card.totals[0], "second": card.totals[1]}
    picture, leader = svg.picture(slugify(card.animal), 0, 0, 32), _leader(card)
    if card.winner:
        label += " " + _("Won by player %(number)d.") % {"number": card.winner}
        look, signs = f"won seat-{card.winner}", [svg.seat_shape(card.winner, 20, "trophy"), picture]
    elif card.surrounded:
        label += " " + _("Tied.")
        look, signs = "tied", [svg.text("=", 0, -1, "level", 34)]
    elif leader:
        margin = f"+{max(card.totals) - min(card.totals)}"
        figure = svg.text(margin, classes="total", size=12 if len(margin) < 3 else 9.5)
        badge = svg.at(-19.5 if leader == 1 else 19.5, 19.5, "", svg.seat_shape(leader, 10, "hollow"), figure)
        look, signs = f"led seat-{leader}", [picture, badge]
    else:
        look, signs = "open", [picture]
    if turn in card.barred_for and not card.surrounded:
        label += " " + _("Barred.")
        sign = svg.tag("circle", "no-entry", r=5.5) + svg.tag("path", "no-entry", d="M-4 4L4-4")
        signs.append(svg.at(20.5, -20.5, "", sign))
    return svg.title(label) + svg.tag("g", look, svg.square("card-face", CARD, 6), *signs, _value(card))


def _spot(spot: Spot, turn: int, outwards: tuple[int, int], *, is_settled: bool) -> str:
    """A chip whose cards are settled no longer matters, and is drawn small."""
    outer = len(spot.cards) == 1
    if spot.chip:
        words = _("%(place)s: player %(number)d's %(face)d")
        label = svg.title(words % {"place": spot.name, "number": spot.chip.player, "face": spot.chip.face})
        face = chip(spot.chip.player, spot.chip.face)
        if is_settled:
            return label + svg.tag("g", "settled", face, transform="scale(.55)")
        right, down = outwards
        beside = (8 * right, 16) if right else (17, 7 * down)
        bonus = svg.text("+1", *beside, "bonus", 9) if outer else ""
        return label + svg.tag("g", "", face, transform="scale(.8)") + bonus
    if turn in spot.barred_for:
        label = svg.title(_("%(place)s: barred") % {"place": spot.name})
        return label + svg.tag("circle", "barred", r=8) + svg.cross("barred-cross", 3.6)
    return empty_spot(outer=outer)


@cache
def _target(name: str, x: float, y: float) -> str:
    """The spots' targets are diamonds that fill the table, so a tap goes to the nearest."""
    reach = svg.tag("path", "reach", d=f"M0 {-PITCH / 2}l32 32l-32 32l-32-32z")
    return svg.at(x, y, "target", reach, svg.tag("circle", "hint", r=10), data_tap=name, aria_label=name)


def _bad_chip(scene: Scene[ZooState], grid: Grid) -> Iterator[str]:
    face, _sign, wanted = scene.bad_move.partition("@")
    spots = scene.state.spots()
    if wanted in spots and not spots[wanted].chip:
        yield svg.at(*grid.places[wanted], "", chip(scene.state.turn, int(face)))
    yield from (
        svg.at(*grid.places[name], "", svg.fault(CHIP + 5)) for name in scene.bad_places if name in spots
    )


def _hand(state: ZooState, player: int, look: str, *, tappable: bool = False) -> str:
    piles = [
        svg.tag(
            "button" if tappable else "span",
            "piece" if count else "piece spent",
            svg.svg("drawing", (-13, -13, 26, 26), chip(player, face), aria_hidden="true"),
            svg.tag("small", "", f"×{count}"),
            type="button" if tappable else None,
            role=None if tappable else "img",
            data_tap=face if tappable else None,
            aria_label=_("Chip %(face)d, %(count)d left") % {"face": face, "count": count},
        )
        for face, count in state.hand(player).items()
    ]
    label = _("Player %(number)d's hand") % {"number": player}
    return svg.tag("div", f"{look} chips", *piles, role="group", aria_label=label)
