from levels.bundled import bundled_level
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import solve
from sandbox.sound.effects import Sound
from sandbox.tabs.gde.sounds import cues_of


def test_a_run_sounds_each_jump_and_its_end():
    level = bundled_level("First Jump")
    path = solve(level).path
    assert cues_of(path) == [
        *((tick / 60, Sound.JUMP) for tick in path.jumps),
        ((path.ticks - 1) / 60, Sound.WIN),
    ]
    assert [sound for _, sound in cues_of(follow(level, ()))] == [Sound.DEATH]
