"""Words that many of GDE's sentences share."""

VEHICLES = "cube", "ship", "ball", "UFO", "wave", "robot", "spider", "swing"
"""The name of each vehicle, by a body's `mode`."""

NEEDS_EVERY_TICK = (
    "The solver could win only by deciding on every tick. People and creatures decide 60 times a second, "
    "which may not be enough."
)


def counted(count: int, thing: str) -> str:
    plural = "memories" if thing == "memory" else f"{thing}s"
    return f"{count:,} {thing if count == 1 else plural}"


def listed(phrases: list[str]) -> str:
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)
