"""The markup and the marks that the built-in drawings share. Their colours are in `games/board.css`."""

from collections.abc import Iterable
from functools import cache
from html import escape

from django.templatetags.static import static

# Each player has a shape as well as a colour: a circle, a square, a triangle and a diamond of radius 10.
_SEAT_SHAPES = (
    "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z",
    "M-7-9h14q2 0 2 2v14q0 2-2 2h-14q-2 0-2-2v-14q0-2 2-2z",
    "M0-12L12 9h-24z",
    "M0-12L12 0L0 12L-12 0z",
)


def tag(name: str, classes: str = "", *children: str, **attributes: object) -> str:
    """An element whose children are markup already. Underscores in attributes' names become hyphens."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(f"{value:g}" if isinstance(value, float) else str(value))}"'
        for key, value in {"class": classes or None, **attributes}.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def svg(classes: str, box: Iterable[float], *children: str, **attributes: object) -> str:
    return tag("svg", classes, *children, viewBox=" ".join(f"{side:g}" for side in box), **attributes)


def at(x: float, y: float, classes: str, *children: str, turned: int = 0, **attributes: object) -> str:
    """A group with its origin here, after so many quarter turns clockwise."""
    turn = f" rotate({90 * turned})" if turned % 4 else ""
    return tag("g", classes, *children, transform=f"translate({x:g} {y:g}){turn}", **attributes)


def square(classes: str, half: float, rounding: float = 0) -> str:
    return tag("rect", classes, x=-half, y=-half, width=2 * half, height=2 * half, rx=rounding or None)


def text(words: object, x: float = 0, y: float = 0, classes: str = "", size: float = 10) -> str:
    """Words centred on a point."""
    return tag("text", classes, escape(str(words)), x=x, y=round(y + size * 0.35, 1), font_size=size)


def title(words: str) -> str:
    return tag("title", "", escape(words))


@cache
def seat_shape(player: int, radius: float, classes: str = "solid") -> str:
    shape = _SEAT_SHAPES[player - 1]
    return tag("path", f"seat-{player} {classes}", d=shape, transform=f"scale({radius / 10:g})")


def cross(classes: str, half: float) -> str:
    return tag("path", classes, d=f"M{-half} {-half}L{half} {half}M{-half} {half}L{half} {-half}")


def picture(name: str, x: float, y: float, size: float, *, mirrored: bool = False) -> str:
    """One of the animals, centred on a point."""
    across = -size if mirrored else size
    place = f"matrix({across / 100:g} 0 0 {size / 100:g} {x - across / 2:g} {y - size / 2:g})"
    return tag("use", href=f"{_pictures()}#{name}", transform=place)


def fault(radius: float) -> str:
    """A ring round something that shows why a move is illegal."""
    ring = tag("circle", "fault-casing", r=radius) + tag("circle", "fault", r=radius)
    return ring + at(radius * 0.72, radius * -0.72, "fault-sign", tag("circle", r=6.5), text("!", size=10.5))


def suggested(radius: float, piece: str = "") -> str:
    """A dashed ring round the place of a hinted move, with the piece that would go there."""
    return tag("g", "suggested", tag("circle", "casing", r=radius), tag("circle", "dashes", r=radius), piece)


@cache
def _pictures() -> str:
    return static("games/animals.svg")
