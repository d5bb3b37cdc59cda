"""The ways in which snakes learn. `kinds` is their table.

Begin with `neuroevolution`, the generation that they all share. `strategy` and `breeding` then say how one population
leads to the next, and `leader_test` how a champion is chosen.
"""
