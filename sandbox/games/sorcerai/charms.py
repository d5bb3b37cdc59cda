"""Every Charm and Curse. Saves name them by key.

Charms change a Recipe in the order given here, and pay in the order in which they were bought. A stored run replays by
these figures, so a released one stays as it is, and a new Charm goes at the end.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from sandbox.games.sorcerai.gems import DRIFTED, Cauldron
from sandbox.games.sorcerai.recipe import CLASSIC, Recipe

COMMON, UNCOMMON, RARE = "common", "uncommon", "rare"
PRICES = {COMMON: 3, UNCOMMON: 5, RARE: 7}
MOST_WORN, MOST_STRUCK = 5, 4
STREAK_ERROR, LONGEST_STREAK = 1, 4
CHISEL = "chisel"
UPGRADE_PRICE = 8
_UPGRADED_PAY, _UPGRADED_SHARE = 1.5, 0.2


class CastFacts(NamedTuple):
    """What a scoring Charm looks at: numbers for one cast, or arrays for many that a bot imagines."""

    total: Any
    miss: Any  # the prediction less the total
    gems: Any
    covered: Any  # gems whose size and polish are in a held Cauldron
    streak: int  # Glasses in a row, before this one, with an error under STREAK_ERROR
    kinds: Any  # how many different pairs of size and polish it has
    # `payments` fills in the rest for each Charm in turn.
    so_far: Any = 0.0  # the score, with all that the Charms before it paid
    last_paid: Any = 0.0  # by the nearest Charm before it that can pay
    teachers: int = 0  # Charms before it that help the Spell to learn
    growth: float = 0.0  # what it has counted

    def within(self, error: float) -> Any:
        return abs(self.miss) < error


class Since(NamedTuple):
    """What has happened since a Charm was bought."""

    cauldrons: list[Cauldron]
    glass_errors: list[float]
    curses: int  # that were passed
    draughts: int


class Growth(NamedTuple):
    count: Callable[[Since], int]
    unit: str
    each_ante: float  # about how much a good player adds, by which the bots judge it


class Worn(NamedTuple):
    key: str
    upgraded: bool = False
    growth: float = 0


class Charm(NamedTuple):
    name: str
    kind: str
    rarity: str
    does: str
    but: str
    real_name: str
    change: Callable[[Recipe], Recipe] = lambda recipe: recipe
    pays: Callable[[CastFacts], Any] | None = None
    pays_on_glass: bool = True
    grows: Growth | None = None
    story: str = ""

    @property
    def upgrade_mark(self) -> str:
        return f"×{_UPGRADED_PAY}" if self.pays else f"+{_UPGRADED_SHARE:.0%}"

    @property
    def upgrade(self) -> str:
        if self.pays:
            return "It pays half as much again."
        return f"It also adds {_UPGRADED_SHARE:.0%} to a Glass with an error under 1."

    @property
    def price(self) -> int:
        return PRICES[self.rarity]


class Curse(NamedTuple):
    name: str
    does: str
    real_name: str
    change: Callable[[Recipe], Recipe]
    answers: tuple[str, ...]  # Charms that measurably cut its error
    omen: str
    coins: int  # for passing its Ante
    backfires: tuple[str, ...] = ()  # Charms that make its error far worse in practice casts


def _set(**fields: Any) -> Callable[[Recipe], Recipe]:
    return lambda recipe: recipe._replace(**fields)


def _add_term(term: str) -> Callable[[Recipe], Recipe]:
    return lambda recipe: recipe._replace(terms=(*recipe.terms, term))


# fmt: off
CHARMS = {
    "level": Charm(
        "Spirit Level", "training", UNCOMMON, "All the Spell's terms get one scale, so none drowns the rest.",
        "Useless terms count as much as good ones.", "standardised inputs",
        lambda r: r._replace(inputs="standardised", rate=20 * r.rate, start_scale=0.1)),
    "hourglass": Charm(
        "Hourglass", "training", UNCOMMON, "The Spell trains for five times as many cycles.",
        "It learns false totals better too.", "more epochs", lambda r: r._replace(cycles=5 * r.cycles)),
    "flywheel": Charm(
        "Flywheel", "training", COMMON, "Half of each training step carries into the next.",
        "Training can overshoot.", "momentum", _set(momentum=0.5)),
    "tether": Charm(
        "Tether", "training", COMMON, "Training pulls the Spell's weights towards zero.",
        "The Spell guesses a little low.", "weight decay", lambda r: r._replace(penalty=0.03 / r.rate)),
    "muzzle": Charm(
        "Muzzle", "training", COMMON, "No single error can pull the weights far.",
        "Large true errors are mended slowly too.", "gradient clipping", lambda r: r._replace(clip=0.5 / r.rate)),
    "feather": Charm(
        "Feather", "training", UNCOMMON, "The random starting weights are half the size.",
        "Luck still sways the Spell.", "small initialisation",
        lambda r: r._replace(start_scale=r.start_scale / 2)),
    "ember": Charm(
        "Ember", "training", UNCOMMON, "The Spell trains on from its last weights.",
        "Old mistakes and old formulas linger.", "warm start", _set(warm=True)),
    "ruler": Charm(
        "Straightedge", "training", RARE, "The Spell fits every held Cauldron exactly, in one stroke.",
        "One false total throws it far off.", "least squares", _set(least_squares=True)),
    "satchel": Charm(
        "Satchel", "data", COMMON, "The Spell holds two more Cauldrons.",
        "Outdated totals stay longer.", "more training data", lambda r: r._replace(slots=r.slots + 2)),
    "quill": Charm(
        "Fresh Ink", "data", COMMON, "New Cauldrons count far more than old ones, at four times the rate.",
        "Good old lessons fade too.", "recency weighting",
        lambda r: r._replace(fading=0.25, rate=4 * r.rate)),
    "sieve": Charm(
        "Sieve", "data", COMMON, "Of three or more totals, the Spell drops the worst fit and trains again.",
        "It drops one even when all are true.", "outlier rejection", _set(drops_worst=True)),
    "loupe": Charm(
        "Loupe", "data", UNCOMMON, "Each Stone also teaches the true values of its cheapest and richest gems.",
        "Cheap gems teach little about rich ones.", "finer labels", _set(teaches_extremes=True)),
    "rod": Charm(
        "Dowsing Rod", "data", UNCOMMON, "Marks the gem that would teach most. Each Stone also teaches its value.",
        "You may not need the marked gem.", "active learning", _set(teaches_marked=True)),
    "conch": Charm(
        "Conch", "data", COMMON, "The Spell measures each held total afresh, nine times over.",
        "It helps only with false totals, or under the Tide.",
        "repeated measurement", _set(hearings=9)),
    CHISEL: Charm(
        "Chisel", "model", UNCOMMON, f"Strike out up to {MOST_STRUCK} terms in any shop, but none that a Charm adds.",
        "Without a useful term, errors grow.", "feature selection"),
    "triplets": Charm(
        "Triplets", "model", UNCOMMON, "Three Spells train apart, and their guesses are averaged.",
        "A mistake that all three share stays.", "an ensemble", _set(spells=3)),
    "scales": Charm(
        "Brass Scales", "model", COMMON, "Adds a term, heft: half a gem's usual value, rounded.",
        "One more weight to learn.", "a proxy feature", _add_term("heft")),
    "prism": Charm(
        "Prism", "model", COMMON, "Adds a term, fire: size × polish², which no fog hides. Drops the Foghorn's term.",
        "Fire is large, and can drown the other terms.", "feature engineering",
        lambda r: r._replace(terms=tuple("fire" if term == "p^s" else term for term in r.terms))),
    "bullseye": Charm(
        "Bullseye", "scoring", RARE, "A Glass with an error under 0.6 pays half its total again.",
        "A near miss pays nothing.", "accuracy within a tolerance", pays=lambda c: 0.5 * c.total * c.within(0.6)),
    "needle": Charm(
        "Needle", "scoring", RARE, "A Glass with an error under 0.3 pays its total again.",
        "Any other Glass loses 3.", "a strict metric",
        pays=lambda c: (c.total + 3) * c.within(0.3) - 3),
    "metronome": Charm(
        "Metronome", "scoring", RARE,
        f"+3 for each Glass in a row with an error under {STREAK_ERROR}, up to +{3 * LONGEST_STREAK}.",
        "One larger error resets the count.", "reliability",
        pays=lambda c: 3.0 * min(c.streak + 1, LONGEST_STREAK) * c.within(STREAK_ERROR)),
    "compass": Charm(
        "Compass", "scoring", RARE, "+7 for each uncovered gem in a Glass with an error under 1.5.",
        "Uncovered gems are harder to guess.", "generalisation",
        pays=lambda c: 7.0 * (c.gems - c.covered) * c.within(1.5)),
    "mirror": Charm(
        "Mirror", "scoring", RARE, "+3 for each covered gem in a Glass with an error under 1.",
        "Covering rich gems uses some up in Stone.", "testing in distribution",
        pays=lambda c: 3.0 * c.covered * c.within(1)),
    "plumb": Charm(
        "Plumb Line", "scoring", RARE, "+18 for a Glass that the Spell guesses low, by less than 1.",
        "A high guess pays nothing.", "an asymmetric loss", pays=lambda c: 18.0 * (c.miss < 0) * c.within(1)),
    "slate": Charm(
        "Slate", "scoring", RARE, "A Stone with an error under 0.8 pays half its total.",
        "A Stone that it can guess teaches little.", "validation",
        pays=lambda c: 0.5 * c.total * c.within(0.8), pays_on_glass=False),
    "ladle": Charm(
        "Ladle", "scoring", RARE, "Glass takes a fifth gem.",
        "A Stone gets no extra gem to teach with.", "extrapolation", _set(glass_size=5)),
    "tally": Charm(
        "Tally Stick", "growing", UNCOMMON,
        "A Glass with an error under 1.5 pays 2 a notch. Each Glass under 0.5 cuts a notch.",
        "It starts with only three notches.", "a track record",
        pays=lambda c: 2.0 * c.growth * c.within(1.5), story="The keeper counted ships on it, and only safe ones.",
        grows=Growth(lambda since: 3 + sum(error < 0.5 for error in since.glass_errors), "notches", 1.0)),
    "atlas": Charm(
        "Atlas", "growing", UNCOMMON,
        "A Glass with an error under 1 pays 1 a page. Each new gem in a Stone fills a page.",
        "It stops growing once no gem is new.", "data coverage",
        pays=lambda c: c.growth * c.within(1), story="Most of its coasts are still blank.",
        grows=Growth(
            lambda since: 4 + len({gem for each in since.cauldrons if not each.glass for gem in each.gems}),
            "pages", 3.0)),
    "barnacle": Charm(
        "Barnacle", "growing", RARE,
        "Adds 15% a shell to a Glass with an error under 1.5. Each Curse passed grows a shell.",
        "Bought late, it stays small.", "robustness",
        pays=lambda c: 0.15 * c.growth * c.so_far * c.within(1.5), story="Every storm leaves it a little fatter.",
        grows=Growth(lambda since: 1 + since.curses, "shells", 0.5)),
    "alembic": Charm(
        "Alembic", "growing", RARE,
        "Adds 4% a drop to a Glass with an error under 1.5. Each Draught drunk leaves a drop.",
        "It grows only if you buy Draughts.", "data-centric learning",
        pays=lambda c: 0.04 * c.growth * c.so_far * c.within(1.5), story="It remembers every bottle.",
        grows=Growth(lambda since: 1 + since.draughts, "drops", 1.3)),
    "echo": Charm(
        "Echo", "combining", RARE, "Pays a Glass again what the last paying Charm before it paid.",
        "Worn first, it has nothing to repeat.", "replication",
        pays=lambda c: c.last_paid, story="What is true will bear saying twice."),
    "keystone": Charm(
        "Keystone", "combining", UNCOMMON,
        "Adds 25% to a Glass with an error under 1.5, for each training, data or model Charm before it.",
        "Charms that you buy later do not count.", "a pipeline",
        pays=lambda c: 0.25 * c.teachers * c.so_far * c.within(1.5), story="It goes in last, and takes the credit."),
    "pearls": Charm(
        "Pearls", "combining", UNCOMMON,
        "Adds 30% to a Glass with an error under 1, for each gem that repeats a size and polish.",
        "It needs a bag with many gems alike.", "specialisation",
        pays=lambda c: 0.3 * (c.gems - c.kinds) * c.so_far * c.within(1), story="One oyster, one idea, many years."),
    "kaleidoscope": Charm(
        "Kaleidoscope", "combining", RARE,
        "Adds 35% to a Glass with an error under 1 and four different pairs of size and polish.",
        "It needs a bag of varied gems.", "a diverse test set",
        pays=lambda c: 0.35 * (c.kinds >= 4) * c.so_far * c.within(1), story="It has never seen one thing twice."),
}

CURSES = {
    "tide": Curse(
        "The Turning Tide", f"A gem is worth {DRIFTED.words}. Held Cauldrons keep their old totals.", "concept drift",
        _set(formula=DRIFTED), ("quill", "loupe", "conch"), "The tide turns, and every price with it.", 6,
        ("ruler", CHISEL)),
    "whispers": Curse(
        "Whispers", "The Spell hears each total wrong, by about 2.5.", "label noise",
        _set(noise=2.5), ("conch", "triplets", "feather"), "The walls mutter numbers of their own.", 5,
        ("ruler",)),
    "liar": Curse(
        "The Liar", "The Spell hears its newest Glass wrong by 60.", "an outlier",
        _set(outlier=60.0), ("sieve", "muzzle", "conch"), "Someone has been at the ledger.", 4,
        ("level", "hourglass", "flywheel", "ruler")),
    "neck": Curse(
        "The Narrow Neck", "Stone takes only the smallest size of gem on the grid.", "distribution shift",
        _set(small_stones=True), ("hourglass", "flywheel", "ember"), "Salt has crusted the Stone almost shut.", 2),
    "fog": Curse(
        "Fog", "The Spell cannot see polish.", "a missing feature",
        _set(sees_polish=False), ("scales", "prism"), "Fog comes under the door, and nothing shines.", 5,
        ("level", "ruler")),
    "wisp": Curse(
        "The Wisp", "Some gems glow. It means nothing, but the Spell sees it.", "a spurious feature",
        _add_term("glow"), (CHISEL, "tether", "satchel"), "A marsh light drifts from gem to gem.", 3),
    "foghorn": Curse(
        "The Foghorn", "The Spell's term p^s (polish to the power of size) is ten times too large.", "bad scaling",
        _set(loud="p^s"), ("level", CHISEL, "ruler", "prism"), "The horn sounds, and drowns every other voice.", 4,
        ("muzzle",)),
    "leak": Curse(
        "The Leak", "The Spell holds only two Cauldrons, and Stone only one gem.", "too little data",
        _set(slots=2, stone_size=1), ("satchel", "ember", "feather"),
        "Water gets in, and memories get out.", 3, ("level",)),
    "drowse": Curse(
        "Drowse", "The Spell trains for only three cycles, in tiny steps.", "underfitting",
        _set(cycles=3, rate=0.0001), ("hourglass", "quill", "ruler"),
        "The air is warm, and the Spell keeps nodding off.", 2, ("level", "sieve", CHISEL)),
}
# fmt: on
TEACHERS = frozenset(key for key, charm in CHARMS.items() if charm.kind in ("training", "data", "model"))


def recipe_for(
    charms: Collection[str], curse: str = "", struck: Collection[str] = (), base: Recipe = CLASSIC
) -> Recipe:
    """The Curse strikes first, so that Charms can mend what it did."""
    recipe = CURSES[curse].change(base) if curse else base
    for key, charm in CHARMS.items():
        if key in charms:
            recipe = charm.change(recipe)
    if CHISEL in charms:
        recipe = recipe._replace(terms=tuple(term for term in recipe.terms if term not in struck))
    return recipe


def terms_to_strike(curse: str) -> tuple[str, ...]:
    """What the bots and the Lab do with the Chisel: these are loud, and say little about a gem's value."""
    return ("p^s", "s+p", "s+h", "glow" if curse == "wisp" else "s^h")


def payments(worn: Iterable[Worn], glass: bool, facts: CastFacts) -> dict[str, Any]:
    """What each Charm adds to a cast, in turn. A percentage is of the score so far, so the order matters."""
    paid: dict[str, Any] = {}
    so_far = glass * (facts.total - abs(facts.miss))
    last_paid: Any = 0 * so_far
    teachers = 0
    for key, upgraded, growth in worn:
        charm = CHARMS[key]
        if charm.pays and charm.pays_on_glass == glass:
            own = facts._replace(so_far=so_far, last_paid=last_paid, teachers=teachers, growth=growth)
            paid[key] = charm.pays(own) * (_UPGRADED_PAY if upgraded else 1)
        elif upgraded and glass and not charm.pays:
            paid[key] = _UPGRADED_SHARE * so_far * facts.within(1)
        if key in paid:
            last_paid = paid[key]
            so_far = so_far + last_paid
        teachers += key in TEACHERS
    return paid


def points_for(worn: Iterable[Worn], glass: bool, facts: CastFacts) -> Any:
    return glass * (facts.total - abs(facts.miss)) + sum(payments(worn, glass, facts).values())
