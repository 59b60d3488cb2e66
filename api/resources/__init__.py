"""The API's operations, a module for each section. Each is a thin call to a service or a selector."""

from api.resources import clubs, games, jobs, matches, players, recorder, records

SECTIONS = [module.routes for module in (clubs, players, games, matches, records, recorder, jobs)]
