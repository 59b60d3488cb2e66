"""Finds the engines: the built-in ones here, the others by entry point."""

import logging
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from games.engines._chess import Chess
from games.engines._continuum import Continuum
from games.engines._errors import UnknownGame
from games.engines._interface import Engine
from games.engines._zodiac_zoo import ZodiacZoo

logger = logging.getLogger(__name__)

CHESS = Chess()
BUILT_IN = (ZodiacZoo(), Continuum(), CHESS)
ENTRY_POINT_GROUP = "gamut.engines"


def all_engines() -> tuple[Engine, ...]:
    """Every engine, the built-in ones first."""
    return tuple(dict.fromkeys(_engines_by_key().values()))


def get_engine(slug_or_name: str) -> Engine:
    """The engine of that slug or name, in any letter case, or `UnknownGame`."""
    try:
        return _engines_by_key()[_key(slug_or_name)]
    except KeyError:
        raise UnknownGame(f"No engine plays “{slug_or_name}”.") from None


def is_built_in(engine: Engine) -> bool:
    return type(engine) in (ZodiacZoo, Continuum, Chess)


@lru_cache
def _key(name: str) -> str:
    return "".join(name.casefold().replace("-", "").replace("_", "").split())


def _keys(engine: Engine) -> dict[str, Engine]:
    return {_key(engine.slug): engine, _key(engine.name): engine}


@cache
def _engines_by_key() -> dict[str, Engine]:
    engines: dict[str, Engine] = {}
    for engine in BUILT_IN:
        engines |= _keys(engine)
    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        try:
            keys = _keys(_load(entry_point))
        except Exception as error:  # Another package's fault must not stop the other games.
            logger.error("The game plug-in %s is left out: %r", entry_point.value, error)
            continue
        # Release 1.0.0 left chess's name free, so a plug-in that took it keeps it.
        if any(engines.get(key, CHESS) is not CHESS for key in keys):
            logger.error("The game plug-in %s is left out: its name is taken.", entry_point.value)
        else:
            engines |= keys
    return engines


def _load(entry_point: EntryPoint) -> Engine:
    target = entry_point.load()
    engine = target() if isinstance(target, type) else target
    if not isinstance(engine, Engine):
        raise TypeError("it is not an Engine")
    if not (engine.player_counts and engine.variants and engine.editions):
        raise TypeError("it needs player counts, variants and editions")
    if engine.record_format != Engine.record_format:
        raise TypeError("PGN is for chess alone")
    return engine
