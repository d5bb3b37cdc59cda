from pathlib import Path

from docs import example_game


def test_the_example_trains_saves_and_resumes_to_a_win(capsys):
    example_game.main()
    assert capsys.readouterr().out.startswith("Bullseye in generation")
    assert len(Path(example_game.__file__).read_text().splitlines()) < 100
