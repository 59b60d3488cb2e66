"""Games at a distance: each player moves from their own link. `docs/distance.md` has the rules.

    invited ──all accept──▶ playing ──the last move, a resignation, a claim or a draw──▶ finished
       │                      │ ▲
       ▼                      ▼ │ its match is voided, and restored
    cancelled                paused            playing ──▶ called off by all, or decided by a scorer

A `Play` that has begun has a match which is `on_screen`, and a record in the recorder. Its moves are saved
as the recorder's are, but only through `playing` and `offers`, which know whose turn it is.
"""
