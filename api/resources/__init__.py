"""The API's operations, a module for each section. Each is a thin call to a service or a selector."""

from api.resources import (
    brackets,
    calendars,
    chances,
    clubs,
    divisions,
    entrants,
    events,
    exports,
    fixtures,
    games,
    imports,
    jobs,
    matches,
    members,
    notices,
    outlook,
    players,
    plays,
    playtests,
    practice,
    presets,
    rating_choices,
    ratings,
    recorder,
    records,
    reports,
    round_games,
    rounds,
    seasons,
    standings,
    tables,
    webhooks,
)

SECTIONS = [
    module.routes
    for module in (
        *(clubs, players, games, matches, reports, records, recorder, ratings, chances, rating_choices),
        plays,
        *(events, presets, entrants, members),
        *(rounds, round_games, fixtures, tables, brackets, divisions, standings, seasons),
        *(outlook, imports, exports, jobs),
        *(playtests, practice),
        *(notices, webhooks, calendars),
    )
]
