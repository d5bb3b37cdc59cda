from tests.snake_kit import winner


def test_captions_tell_of_the_records_alone():
    run = winner()
    history, caption = run.history, run.game.description.caption
    told = {row: text for row in range(1, len(history)) if (text := caption(run, row))}
    assert len(told) > 3 and set(told) <= set(history.record_rows)
    assert all(f"{history['score'][row]:.1f} apples" in text or "Fills" in text for row, text in told.items())
    assert any(text.startswith("Fills the whole board") for text in told.values())
    assert "engineered" in run.game.description.champion_caption(run)


def test_a_record_with_fewer_apples_says_why():
    run = winner()
    told = [run.game.description.caption(run, row) for row in run.history.record_rows]
    fewer = [text for text in told if "apples, down from" in text or "a game, down from" in text]
    assert fewer and all("games that pick the champion" in text for text in fewer)
