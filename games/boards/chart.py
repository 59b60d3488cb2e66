"""The chart of each player's score, move by move."""

from collections.abc import Sequence
from math import ceil, floor

from django.utils.translation import gettext as _

from games.boards import svg

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 344, 16, 136
_MOST_GRID_LINES = 6


def score_chart(totals: Sequence[Sequence[float]], leg_starts: Sequence[int]) -> str:
    """Each stop is a strip that links to it. A line has its player's dashes, and ends in their shape."""
    lowest, highest = floor(min(0, *map(min, totals))), ceil(max(1, *map(max, totals)))
    width = (_RIGHT - _LEFT) / max(1, len(totals) - 1)

    def x(at: float) -> float:
        return round(_LEFT + at * width, 1)

    def y(score: float) -> float:
        return round(_BOTTOM - (score - lowest) * (_BOTTOM - _TOP) / (highest - lowest), 1)

    parts = []
    step = _round_step(highest - lowest)
    for score in range(-(-lowest // step) * step, highest + 1, step):
        parts.append(svg.tag("path", "rule" if score else "rule zero", d=f"M{_LEFT} {y(score)}H{_RIGHT}"))
        parts.append(svg.text(str(score).replace("-", "−"), _LEFT - 17, y(score), "axis"))
    for number, at in enumerate(leg_starts if len(leg_starts) > 1 else (), 1):
        parts.append(svg.tag("path", "rule zero", d=f"M{x(at)} 0V{_BOTTOM}"))
        parts.append(svg.text(_("Leg %(number)d") % {"number": number}, x(at) + 19, 6, "axis"))
    for index, scores in enumerate(zip(*totals, strict=True)):
        points = " ".join(f"{x(at)},{y(score)}" for at, score in enumerate(scores))
        parts.append(svg.tag("polyline", f"score seat-{index % 4 + 1}", points=points))
        parts.append(svg.at(x(len(totals) - 1) + 6, y(scores[-1]), "", svg.seat_shape(index % 4 + 1, 4.5)))
    for at in range(len(totals)):  # for a finger or a mouse: the list of moves has the same links
        strip = svg.tag("rect", x=x(at - 0.5), y=0, width=round(width, 2), height=_BOTTOM + 4)
        parts.append(svg.tag("a", "", strip, href=f"?at={at}", data_at=at, tabindex=-1, aria_hidden="true"))
    return svg.svg(
        "drawing chart", (0, 0, 360, 144), *parts, role="group", aria_label=_("The scores over time")
    )


def _round_step(span: int) -> int:
    steps: list[int] = [first * 10**power for power in range(len(str(span)) + 1) for first in (1, 2, 5)]
    return next(step for step in steps if span / step < _MOST_GRID_LINES)
