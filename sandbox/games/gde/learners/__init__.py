"""How GDE's creatures learn. A creature is a genome, which is its brain, and the marks that it earned by playing.

There are three learners, and `GdeSettings.learner_kinds` chooses between them. Start at the file that is named here.

    networks/genetic_algorithm.py      evolves small networks of gates
    rule_lists/memetic_algorithm.py    evolves lists of rules, and repairs each child where its parent died
    imitation/behavioural_cloning.py   fits a list of rules to the choices of a solver

All three keep a population: `records.py` has its arrays, `population.py` their base class, and `selection.py` decides
who leads, who survives and when to restart. A learner plays its creatures through the fast `engines`.
"""
