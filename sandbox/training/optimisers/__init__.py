"""Ways to improve a set of weights, one to a file. None knows a game.

`strategy`, `genetic` and `averaging` need only a fitness, and share the ask and tell of `optimiser`. `breeding` and
`selection` hold their common parts. `descent` follows an exact gradient, and fits a linear model to examples.
"""
