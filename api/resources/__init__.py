"""The API's operations, a module for each section. Each is a thin call to a service or a selector."""

from importlib import import_module

SECTIONS = [
    import_module(f"{__name__}.{name}").routes
    for name in (
        *("clubs", "players", "games", "matches", "records", "recorder", "ratings"),
        *("events", "entrants", "rounds", "tables", "standings", "seasons", "imports", "exports", "jobs"),
    )
]
