"""The SorcerAI tab."""

from sandbox.games.sorcerai.bots import play
from sandbox.ui.tab import SelfTest, Tab


class SorcerAITab(Tab):
    def self_test(self) -> SelfTest:
        yield lambda: play("planner", "standard", 1).over


TAB = SorcerAITab
