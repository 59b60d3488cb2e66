"""The computer: one search that plays any engine, for any number of players and legs.

`legs` holds the state of each leg so far, the one in play last. The search stops after `seconds`, or after
`work` moves tried in thought, whichever comes first. With `work` alone, the same seed gives the same move.

>>> from games.engines import Setup, get_engine
>>> engine = get_engine("Continuum")
>>> state = engine.start(Setup("standard", players=3))
>>> choose_move(engine, [state], level=Level.EASY, work=500, seed=1) in state.legal_moves()
True
"""

from games.computer.choosing import Level, NoMove, choose_move

__all__ = ["Level", "NoMove", "choose_move"]
