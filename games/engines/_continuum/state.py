"""Continuum's play and score."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Self

from clubs.speech import gettext as _
from games.engines._continuum import view
from games.engines._continuum.board import (
    BLOCK_NAMES,
    BLOCKS_SHOWING,
    BODIES,
    HEADS,
    OFF_BOARD,
    PICTURES,
    RED_AND_BLACK,
    SIDES,
    SIZE,
    SPACE_NAMES,
    Piece,
    Site,
    head_sites,
    members,
    ways_to_show,
)
from games.engines._continuum.moves import CAPTURE, PLACE, SWAP, parse_move, write_step
from games.engines._continuum.view import Animal, Block, Space
from games.engines._errors import IllegalMove
from games.engines._interface import PASS, ScoreItem, Seat, State

POINTS_PER_OWN_PIECE = 10
POINTS_PER_CAPTURE = 5
POINTS_PER_PIECE_IN_HAND = -10


class ContinuumState(State):
    """A leg in play. `seating`, `spaces`, `blocks`, `hand`, `captures` and `animals` describe it."""

    def __init__(self, variant: str, seating: Sequence[Seat]) -> None:
        self.seating = tuple(seating)
        self.turn = seating[0].player
        self._variant = variant
        self._red, self._black = RED_AND_BLACK[variant]
        self._sides = {player: SIDES.index(place) for player, place in sorted(seating)}
        self._hands = dict.fromkeys(self._sides, HEADS | BODIES)
        self._captures = dict.fromkeys(self._sides, 0)
        self._heads: dict[int, Piece] = {}  # by space
        self._bodies: dict[int, Piece] = {}
        self._owners: dict[int, int] = {}
        self._filled = 1 << OFF_BOARD
        self._swapped = 0  # a bit for each player who has swapped since the last placement or capture
        self._players = self._passes_to_end = len(seating)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._hands = self._hands.copy()
        twin._captures = self._captures.copy()
        twin._heads = self._heads.copy()
        twin._bodies = self._bodies.copy()
        twin._owners = self._owners.copy()
        return twin

    @property
    def is_over(self) -> bool:
        return not self._passes_to_end

    def legal_moves(self) -> list[str]:
        if self.is_over:
            return []
        player = self.turn
        side = self._sides[player]
        moves = []
        for space, picture in self._head_openings():
            moves += self._steps(HEADS, PLACE, space, picture)
        for space, picture, head in self._body_openings():
            bodies = self._steps(BODIES, PLACE, space, picture)
            moves += bodies
            if self._owners[head] != player:
                captures = self._steps(HEADS, CAPTURE, head, picture)
                moves += [f"{body}+{capture}" for body in bodies for capture in captures]
        if not moves:
            moves.append(PASS)
        for head, body, picture, blockers in self._line_ups(side):
            if blockers:
                continue
            if self._owners[body] == player != self._owners[head]:
                moves += self._steps(HEADS, CAPTURE, head, picture)
            for kind, space in ((HEADS, head), (BODIES, body)):
                if self._owners[space] == player and not self._swapped >> player & 1:
                    moves += self._steps(kind, SWAP, space, picture)
        return moves

    def playout_move(self, rng: Random) -> str:
        """As players do, it completes an animal where it can, and captures the head if that is another's."""
        hand = self._hands[self.turn]
        if hand & BODIES and (openings := list(self._body_openings())):
            space, picture, head = rng.choice(openings)
            move = self._any_step(BODIES, PLACE, space, picture, rng)
            if self._owners[head] != self.turn and hand & HEADS & BLOCKS_SHOWING[picture]:
                return f"{move}+{self._any_step(HEADS, CAPTURE, head, picture, rng)}"
            return move
        if not hand & HEADS:
            return PASS
        filled = self._filled
        sites = [site for site in head_sites(self._variant, self._sides[self.turn]) if not site[3] & filled]
        if sites and (heads := list(self._head_openings([rng.choice(sites)]))):
            return self._any_step(HEADS, PLACE, *rng.choice(heads), rng)
        return rng.choice(self.legal_moves())

    def _any_step(self, kind: int, sign: str, space: int, picture: int, rng: Random) -> str:
        block, corner = rng.choice(
            ways_to_show(picture, self._sides[self.turn], self._hands[self.turn] & kind)
        )
        return write_step(block, sign, space, corner)

    def _steps(self, kind: int, sign: str, space: int, picture: int) -> list[str]:
        ways = ways_to_show(picture, self._sides[self.turn], self._hands[self.turn] & kind)
        return [write_step(block, sign, space, corner) for block, corner in ways]

    def _head_openings(self, sites: Sequence[Site] = ()) -> Iterator[tuple[int, int]]:
        """Each space where the mover can place a head, with the picture that it would show them."""
        heads, side = self._hands[self.turn] & HEADS, self._sides[self.turn]
        filled = self._filled
        for space, direction, body_space, lane in sites or head_sites(self._variant, side):
            if lane & filled:
                continue
            body = self._bodies.get(body_space)
            for picture in PICTURES[direction::2]:
                if heads & BLOCKS_SHOWING[picture] and (not body or body.pictures[side] == picture):
                    yield space, picture

    def _body_openings(self) -> Iterator[tuple[int, int, int]]:
        """Each space where the mover can place a body, with its picture and the space of its head."""
        bodies, side = self._hands[self.turn] & BODIES, self._sides[self.turn]
        for head in self._heads.values():
            picture, space, lane = head.views[side]
            if bodies & BLOCKS_SHOWING[picture] and space not in self._bodies and not lane & self._filled:
                yield space, picture, head.space

    def _line_ups(self, side: int) -> Iterator[tuple[int, int, int, int]]:
        """Each head and body that match for a side, with their picture and the pieces that block them."""
        bodies = self._bodies
        for head in self._heads.values():
            picture, space, lane = head.views[side]
            if space in bodies and bodies[space].pictures[side] == picture:
                yield head.space, space, picture, lane & self._filled

    def play(self, move: str) -> None:
        if not self._passes_to_end:
            # A leg ends when no one can place, but a capture or a swap may have been meant to come first.
            raise IllegalMove(
                "game-over", _("comes after the end of the leg"), fit=1 if PLACE in move else -1
            )
        if move == PASS:
            self._check_pass()
            self._passes_to_end -= 1
        else:
            sign, piece, new_head = parse_move(move)
            self._check_block(piece)
            if sign == PLACE:
                self._place(piece, new_head)
            elif sign == SWAP:
                self._swap(piece)
            else:
                self._capture(piece)
            self._passes_to_end = self._players
        self.turn = self.turn % self._players + 1

    def _check_pass(self) -> None:
        hand = self._hands[self.turn]
        opening = (hand & BODIES and next(self._body_openings(), None)) or (
            hand & HEADS and next(self._head_openings(), None)
        )
        if opening:
            name = SPACE_NAMES[opening[0]]
            raise IllegalMove(
                "pass-not-allowed",
                _("is not allowed, as a piece can go on %(name)s") % {"name": name},
                (name,),
            )

    def _check_block(self, piece: Piece) -> None:
        if not self._hands[self.turn] >> piece.block & 1:
            raise self._refusal(
                "not-in-hand",
                _("needs %(block)s, which they lack") % {"block": BLOCK_NAMES[piece.block]},
                piece,
            )
        if piece.space not in (self._red if piece.is_head else self._black):
            reason = _("puts a head off red") if piece.is_head else _("puts a body off black")
            raise self._refusal("wrong-space", reason, piece)

    def _place(self, piece: Piece, new_head: Piece | None) -> None:
        side = self._sides[self.turn]
        picture, partner, lane = piece.views[side]
        if piece.space in self._owners:
            raise self._refusal("occupied", _("goes on a space that is already filled"), piece)
        if piece.is_head:
            if partner == OFF_BOARD:
                raise self._refusal("no-room-for-body", _("would have its body off the board"), piece)
            if lane & self._filled:
                raise self._refusal("no-room-for-body", _("would have its body blocked"), piece, lane)
            if partner in self._bodies and self._bodies[partner].pictures[side] != picture:
                reason = _("does not match the body on %(space)s") % {"space": SPACE_NAMES[partner]}
                raise self._refusal("no-room-for-body", reason, piece, 1 << partner)
        elif partner not in self._heads or self._heads[partner].pictures[side] != picture:
            reason = _("shows them a %(animal)s facing %(facing)s, and has no such head to complete")
            reason %= view.face(picture).in_words()
            raise self._refusal("no-matching-head", reason, piece, 1 << partner)
        elif lane & self._filled:
            raise self._refusal("blocked", _("puts a body where it is blocked"), piece, lane)
        if new_head:
            if new_head.space != partner:
                reason = _("can capture only the head that it completes, on %(space)s") % {
                    "space": SPACE_NAMES[partner]
                }
                raise self._refusal("bad-capture", reason, new_head, 1 << partner, fit=4)
            self._take_head(new_head)
        self._stand(piece)
        self._filled |= 1 << piece.space
        self._swapped = 0

    def _capture(self, piece: Piece) -> None:
        if not piece.is_head:
            raise self._refusal("bad-capture", _("captures a body; only heads are captured"), piece)
        body = self._other_half(piece.space)
        if body is None or self._owners[body] != self.turn:
            reason = _("captures outside an unblocked animal that faces them and has their body")
            raise self._refusal("bad-capture", reason, piece)
        self._take_head(piece)
        self._swapped = 0

    def _take_head(self, piece: Piece) -> None:
        if not piece.is_head:
            raise self._refusal("bad-capture", _("captures with a body; only a head can"), piece, fit=4)
        self._check_block(piece)
        if self._owners[piece.space] == self.turn:
            raise self._refusal("bad-capture", _("captures their own head"), piece, fit=4)
        self._check_same_picture("bad-capture", self._heads[piece.space], piece)
        self._captures[self.turn] += 1
        self._stand(piece)

    def _swap(self, piece: Piece) -> None:
        player = self.turn
        if self._owners.get(piece.space) != player:
            raise self._refusal("bad-swap", _("swaps where they have no piece"), piece)
        if self._other_half(piece.space) is None:
            reason = _("swaps a piece that is in no unblocked animal facing them")
            raise self._refusal("bad-swap", reason, piece, fit=2)
        old = (self._heads if piece.is_head else self._bodies)[piece.space]
        self._check_same_picture("bad-swap", old, piece)
        if self._swapped >> player & 1:
            reason = _("is their second swap with no placement or capture in between")
            raise self._refusal("second-swap", reason, piece, fit=4)
        self._hands[player] |= 1 << old.block
        self._stand(piece)
        self._swapped |= 1 << player

    def _other_half(self, space: int) -> int | None:
        """Where the piece on this space has its other half, if they make an animal facing the mover."""
        piece = self._heads.get(space) or self._bodies.get(space)
        if piece is None:
            return None
        side = self._sides[self.turn]
        picture, partner, lane = piece.views[side]
        other = (self._bodies if piece.is_head else self._heads).get(partner)
        return partner if other and other.pictures[side] == picture and not lane & self._filled else None

    def _check_same_picture(self, rule: str, old: Piece, new: Piece) -> None:
        side = self._sides[self.turn]
        if old.pictures[side] != new.pictures[side]:
            reason = _("does not show them the same %(animal)s facing %(facing)s")
            raise self._refusal(rule, reason % view.face(old.pictures[side]).in_words(), new, fit=4)

    def _stand(self, piece: Piece) -> None:
        (self._heads if piece.is_head else self._bodies)[piece.space] = piece
        self._owners[piece.space] = self.turn
        self._hands[self.turn] ^= 1 << piece.block

    def _refusal(self, rule: str, reason: str, piece: Piece, culprits: int = 0, fit: int = 0) -> IllegalMove:
        """A move fits the player who holds its block, and the better the nearer it came to being legal."""
        at = (SPACE_NAMES[piece.space], *_names(culprits & self._filled & ~(1 << OFF_BOARD)))
        return IllegalMove(rule, reason, at, fit + (self._hands[self.turn] >> piece.block & 1))

    def scores(self) -> tuple[int, ...]:
        return tuple([self._score(player) for player in self._sides])

    def _score(self, player: int) -> int:
        score = POINTS_PER_CAPTURE * self._captures[player]
        score += POINTS_PER_PIECE_IN_HAND * self._hands[player].bit_count()
        for head, body, _partner, blockers in self._line_ups(self._sides[player]):
            if not blockers:
                score += self._points(player, head, body)
        return score

    def _points(self, player: int, head: int, body: int) -> int:
        return POINTS_PER_OWN_PIECE * ((self._owners[head] == player) + (self._owners[body] == player))

    def score_items(self) -> list[ScoreItem]:
        items = []
        for player in self._sides:
            lines = [
                (
                    _("%(animal)s on %(head)s and %(body)s")
                    % {"animal": _(a.animal).title(), "head": a.head, "body": a.body},
                    a.points,
                )
                for a in self.animals(player)
            ]
            captures, held = self.captures(player), len(self.hand(player))
            lines.append(
                (_("Heads captured: %(captures)s") % {"captures": captures}, POINTS_PER_CAPTURE * captures)
            )
            lines.append((_("Pieces in hand: %(held)s") % {"held": held}, POINTS_PER_PIECE_IN_HAND * held))
            items += [ScoreItem(player, label, points) for label, points in lines if points]
        return items

    def spaces(self) -> list[Space]:
        """All 121 spaces, from a1 to k11."""
        colours = dict.fromkeys(self._red, "red") | dict.fromkeys(self._black, "black")
        return [
            Space(name, at % SIZE, at // SIZE, colours.get(at, "")) for at, name in enumerate(SPACE_NAMES)
        ]

    def blocks(self) -> dict[str, Block]:
        """The blocks on the board, by space."""
        pieces = self._heads | self._bodies
        return {SPACE_NAMES[at]: view.block(piece, self._owners[at]) for at, piece in pieces.items()}

    def blocks_of(self, move: str) -> list[Block]:
        """The blocks that a move by the player on turn would stand on the board."""
        pieces = () if move == PASS else parse_move(move)[1:]
        return [view.block(piece, self.turn) for piece in pieces if piece]

    def hand(self, player: int) -> list[str]:
        """The blocks that a player holds, such as "Hlz"."""
        return [BLOCK_NAMES[block] for block in members(self._hands[player])]

    def captures(self, player: int) -> int:
        """How many heads a player has captured."""
        return self._captures[player]

    def animals(self, player: int) -> list[Animal]:
        """The animals that face a player, blocked ones included."""
        return [
            Animal(
                *view.face(picture),
                head=SPACE_NAMES[head],
                body=SPACE_NAMES[body],
                blocked_by=_names(blockers),
                points=0 if blockers else self._points(player, head, body),
            )
            for head, body, picture, blockers in self._line_ups(self._sides[player])
        ]


def _names(spaces: int) -> tuple[str, ...]:
    return tuple([SPACE_NAMES[space] for space in members(spaces)])
