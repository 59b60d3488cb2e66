"""The built-in engines' check of what `start` is given."""

from games.engines._interface import Engine, Setup


def check_setup(engine: Engine, setup: Setup, leg: int) -> None:
    if setup.variant not in engine.variants:
        raise ValueError(f"{engine.name} has no variant {setup.variant!r}.")
    if setup.players not in engine.player_counts:
        raise ValueError(f"{engine.name} is not for {setup.players} players.")
    if setup.edition not in engine.editions:
        raise ValueError(f"{engine.name} has no edition {setup.edition}.")
    if not 1 <= leg <= engine.legs(setup.players):
        raise ValueError(f"This match of {engine.name} has no leg {leg}.")
