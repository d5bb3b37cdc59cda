"""An Ante's bonus criterion."""

from typing import NamedTuple

from sandbox.games.sorcerai.gems import GEMS, TRAITS, Gems, Trait
from sandbox.training.streams import Stream, below

IN_GLASS, IN_STONE, PURE = range(3)

_PER_GEM = {"size": 2, "shape": 3, "polish": 4}
_PER_CAULDRON = {"size": 6, "shape": 8, "polish": 10}


class Bonus(NamedTuple):
    kind: int
    trait: Trait

    @property
    def points(self) -> int:
        return (_PER_CAULDRON if self.kind == PURE else _PER_GEM)[self.trait.property]

    @property
    def text(self) -> str:
        if self.kind == PURE:
            return f"+{self.points} per Cauldron of only {self.trait.name} gems"
        return f"+{self.points} per {self.trait.name} gem in {'Glass' if self.kind == IN_GLASS else 'Stone'}"

    def matches(self, gem: int) -> bool:
        return self.trait in GEMS[gem]

    def counts_in(self, glass: bool) -> bool:
        return self.kind == PURE or glass == (self.kind == IN_GLASS)

    def pays(self, gems: Gems, glass: bool) -> int:
        matching = sum(map(self.matches, gems))
        if self.kind == PURE:
            return self.points if 0 < matching == len(gems) else 0
        return self.points * matching if self.counts_in(glass) else 0


def draw_bonus(stream: Stream) -> Bonus:
    return Bonus(below(stream, 3), TRAITS[below(stream, len(TRAITS))])
