"""The rating models, their fitting and their backtest. Plain data in, plain data out."""

from ratings.skill.backtest import COIN, Tally, backtest, forecasts, score
from ratings.skill.elo import Elo
from ratings.skill.fitting import WINDOW
from ratings.skill.gaussian import Gaussian, seat_key
from ratings.skill.rater import Forecast, Model, Rater
from ratings.skill.results import (
    CENTRE,
    POINTS,
    Place,
    Result,
    Skill,
    Skills,
    deviation,
    higher_is_better,
    rating,
)

__all__ = [
    "CENTRE",
    "COIN",
    "POINTS",
    "WINDOW",
    "Elo",
    "Forecast",
    "Gaussian",
    "Model",
    "Place",
    "Rater",
    "Result",
    "Skill",
    "Skills",
    "Tally",
    "backtest",
    "deviation",
    "forecasts",
    "higher_is_better",
    "rating",
    "score",
    "seat_key",
]
