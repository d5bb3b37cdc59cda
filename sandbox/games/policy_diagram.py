"""What a general learner has learnt, in the network view's terms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from editors.network.graph import TOP, Decision, Graph, Node, NodeKind, Wire
from sandbox.training.environments import Observations
from sandbox.training.learners.policy import Flags, Policy, Wiring

_MOST_INPUTS, _MOST_UNITS, _MOST_OUTPUTS = 21, 12, 12  # in a column


class PolicyDiagram:
    """A large network is cut down to the nodes with the strongest wires, and the headings say so."""

    def __init__(self, policy: Policy, most_inputs: int = _MOST_INPUTS) -> None:
        self._policy = policy
        task, wiring = policy.task, policy.network.wiring(policy.genomes[0])
        last = int(wiring.columns[-1])
        first_output = len(wiring.columns) - task.outputs
        names = task.input_names
        outputs = ("score",) if task.senses_each_action else task.actions
        titles = ("one move", "its score") if task.senses_each_action else ("senses", "actions")

        nodes: list[Node] = []
        headings: list[str] = []
        for column in range(last + 1):
            members = np.flatnonzero(wiring.columns == column)
            if column == last:
                shown, title = members[:_MOST_OUTPUTS].tolist(), titles[1]
                nodes += [Node(each, NodeKind.OUTPUT, column, *[outputs[each - first_output]] * 2) for each in shown]
            elif column:
                shown, title = _strongest(wiring, members, _MOST_UNITS), "hidden"
                nodes += [Node(each, NodeKind.UNIT, column, "", "A hidden unit") for each in shown]
            else:
                shown, title = _strongest(wiring, members, most_inputs), titles[0]
                nodes += [Node(each, NodeKind.INPUT, column, names[each], names[each]) for each in shown]
            headings.append(title if len(shown) == len(members) else f"{len(shown)} of {len(members)}")
        if last > 3:  # many columns leave no room for their headings
            headings[1:-1] = [""] * (last - 1)

        self.node_count = len(wiring.columns)
        self._shown = np.array([node.id for node in nodes])
        is_shown = np.isin(wiring.sources, self._shown) & np.isin(wiring.targets, self._shown)
        ends = (each[is_shown].tolist() for each in (wiring.sources, wiring.targets, wiring.weights))
        wires = (Wire(source, target, TOP, weight) for source, target, weight in zip(*ends, strict=True) if weight)
        self.graph = Graph(tuple(nodes), tuple(wires), tuple(headings), weighted=True)

    def values(self, observation: Observations, action: int) -> NDArray[np.float32]:
        """Returns the value of each node that is shown. A scorer's are those with which it rates `action`."""
        values: NDArray[np.float32] = self._policy.activations(observation, action)[self._shown]
        return values

    def activity(
        self, observation: Observations | None, action: int | None = None, is_possible: Flags | None = None
    ) -> tuple[NDArray[np.float32] | None, Decision | None]:
        """Returns the value of each node that is shown, and the action: by default, the one that it rates highest."""
        if observation is None:
            return None, None
        task = self._policy.task
        ratings = self._policy.rate(observation[None], np.zeros(1, bool))[0]
        action = int(ratings.argmax()) if action is None else action
        values = self.values(observation, action)
        if task.is_continuous:
            return values, None
        if not task.senses_each_action:
            return values, Decision(action, task.actions[action])
        others = [each for each in range(len(ratings)) if each != action and (is_possible is None or is_possible[each])]
        rejected = [f"{task.actions[each]} {ratings[each]:+.2f}" for each in others]
        return values, Decision(0, task.actions[action], "\n".join(["rejected:", *rejected]) if rejected else "")


def _strongest(wiring: Wiring, members: NDArray[Any], count: int) -> list[int]:
    """A unit is as strong as what leads into it times what leads out, and an input as what leads out."""
    leaving, entering = (
        np.bincount(ends, wiring.weights**2, len(wiring.columns))[members] for ends in (wiring.sources, wiring.targets)
    )
    strengths = leaving * entering if entering.any() else leaving
    return sorted(members[np.argsort(-strengths, kind="stable")[:count]].tolist())
