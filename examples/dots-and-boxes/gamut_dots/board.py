from games.boards import Board, Scene

from .engine import DOTS, LINES, Grid


def point(x: float, y: float) -> tuple[float, float]:
    return 100 * x, 300 - 100 * y


class DotsBoard(Board[Grid]):
    def draw(self, scene: Scene[Grid]) -> str:
        parts = ['<rect x="-30" y="-30" width="360" height="360" rx="10" fill="ivory"/>']
        for (x, y), player in scene.state.owners.items():
            left, top = point(x + 0.38, y + 0.36)
            parts.append(
                f'<text x="{left}" y="{top}" class="seat-{player}" fill="currentColor" font-size="40">'
                f"{player}</text>"
            )
        for move in LINES:
            (x1, y1), (x2, y2) = (point(*DOTS[dot]) for dot in move.split("-"))
            colour = "black" if move in scene.state.drawn else "gainsboro"
            colour = "orange" if move == scene.last_move else "red" if move in scene.bad_places else colour
            parts.append(
                f'<g data-tap="{move}" aria-label="{move}">'
                f'<circle cx="{(x1 + x2) / 2}" cy="{(y1 + y2) / 2}" r="34" fill="transparent"/>'
                f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="8"/></g>'
            )
        parts += ['<circle cx="{}" cy="{}" r="8"/>'.format(*point(*dot)) for dot in DOTS.values()]
        return f'<svg viewBox="-30 -30 360 360">{"".join(parts)}</svg>'
