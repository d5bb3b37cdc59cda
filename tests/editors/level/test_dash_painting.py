import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize

from editors.level.marks import Marks
from editors.level.minimap import Minimap
from editors.level.painting import dash_overview, dash_renderer, tiles
from editors.level.painting.dash_looks import LOOKS
from editors.level.painting.dash_pieces import paint_piece, piece_picture
from editors.level.painting.figures import Form, paint_cube, paint_ghosts
from editors.level.painting.renderer import StripPlace
from editors.level.painting.scenery import Scenery, thumbnail
from editors.level.viewport import Viewport
from levels.dash.gmd import new_dash_level
from levels.dash.objects import rows_for
from levels.dash.pieces import PALETTE, PX_A_UNIT
from levels.files import read_level
from sandbox.tabs.gde.colours import level_colours
from sandbox.ui.pictures import painted

SIZE = QSize(600, 400)
VIEW = Viewport(0, 0, 1.2, 600, 400)  # two pixels for each unit


@pytest.fixture
def colours(qapp):
    return level_colours()


def level_of(*records, header=""):
    return new_dash_level("", [*records, "1,1,2,9000,3,15"], header=header)


def picture(level, view=VIEW, scenery=None, ratio=1):
    return painted(SIZE, lambda painter: (scenery or Scenery(level_colours())).paint(painter, view, level), ratio)


def at(image, x, y, view=VIEW):
    point = view.point(x * PX_A_UNIT, y * PX_A_UNIT) * image.devicePixelRatio()
    return image.pixelColor(int(point.x()), int(point.y()))


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).copy()


def is_red(colour):
    return colour.red() > colour.blue() + 10


def is_lit(colour):
    return colour.green() > 150


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("scale", [0.07, 0.2, 0.63, 3])
@pytest.mark.parametrize("object_id", [8, 9])
def test_a_hazard_is_painted_where_it_is(colours, object_id, scale, ratio):
    view = Viewport(0, 0, scale, 600, 400).centred_on(1025, 125)
    image = picture(level_of(f"1,{object_id},2,615,3,75"), view, ratio=ratio)
    assert is_red(at(image, 615, 75, view)) and not is_red(at(image, 665, 75, view))


@pytest.mark.parametrize(
    ("keys", "base"), [("", (0, -1)), (",5,1", (0, 1)), (",6,90", (-1, 0)), (",6,-90", (1, 0)), (",6,90,5,1", (1, 0))]
)
@pytest.mark.parametrize("scale", [1, 2, 5])
def test_a_spike_turns_flips_and_grows(colours, keys, base, scale):
    image, (dx, dy) = picture(level_of(f"1,8,2,150,3,100,32,{scale}{keys}")), base
    near_base, beside_tip = (
        at(image, 150 + scale * (way * dx + 11 * dy), 100 + scale * (way * dy + 11 * dx)) for way in (10, -10)
    )
    assert near_base.red() > beside_tip.red() + 20


def test_blocks_of_different_sizes_share_one_outline(colours):
    alone, joined = picture(level_of("1,1,2,105,3,105")), picture(level_of("1,1,2,105,3,105", "1,40,2,135,3,113"))
    assert is_lit(at(alone, 119.7, 112)) and not is_lit(at(joined, 119.7, 112))
    assert is_lit(at(joined, 119.7, 98)) and is_lit(at(joined, 135, 119.8))


@pytest.mark.parametrize(("keys", "is_outlined"), [("", False), (",6,180", True), (",5,1", True), (",4,1", False)])
def test_a_block_is_outlined_against_filler_only_on_its_outer_side(colours, keys, is_outlined):
    image = picture(level_of(f"1,2,2,105,3,105{keys}", "1,5,2,105,3,75"))
    assert is_lit(at(image, 105, 90.3)) == is_outlined
    assert at(image, 105, 75) != at(picture(level_of()), 105, 75)


def test_a_wall_has_no_seam_between_tiles(colours):
    image = picture(level_of(*(f"1,1,2,{15 + 30 * i},3,{15 + 30 * j}" for i in range(11) for j in range(8))))
    assert pixels(image)[10:-10, 40:, 1].max() < 100


def test_filler_hides_no_hazard(colours):
    assert is_red(at(picture(level_of("1,9,2,105,3,105", "1,5,2,105,3,105")), 105, 107))


def test_the_palettes_pieces_differ_without_colour(colours):
    def shape(object_id):
        grey = pixels(piece_picture(object_id, 64, colours))[..., :3].max(axis=2)
        return grey > 0.6 * grey.max()

    shapes = [shape(piece.object_id) for piece in PALETTE]
    assert min((one != other).sum() for index, one in enumerate(shapes) for other in shapes[:index]) > 25


def test_every_look_has_a_picture_and_a_trigger_has_none(colours):
    assert all(pixels(piece_picture(object_id, 32, colours)).any() for object_id in LOOKS)
    assert picture(level_of("1,22,2,105,3,105")) == picture(level_of())


@pytest.mark.parametrize("keys", ["32,0", "32,1000000", "32,-2", "128,0.00001", "6,9999999", "128,900,129,0.01"])
def test_odd_sizes_are_painted(colours, keys):
    level = level_of(*(f"1,{object_id},2,150,3,100,{keys}" for object_id in (1, 5, 8, 13, 41, 88)))
    assert picture(level) == picture(level) != picture(level, Viewport(0, 0, 0.05, 600, 400))


def test_an_edit_repaints_only_its_tiles_and_looks_like_a_fresh_picture(colours, monkeypatch):
    level, scenery = level_of(*(f"1,1,2,{15 + 30 * i},3,15" for i in range(11))), Scenery(colours)
    picture(level, scenery=scenery)
    edited = level.with_obstacles(np.vstack([level.obstacles, rows_for(level, ["1,1,2,15,3,45"])]))
    fresh, calls, paint = picture(edited), [], dash_renderer.painted_objects
    monkeypatch.setattr(dash_renderer, "painted_objects", lambda *arguments: calls.append(1) or paint(*arguments))
    assert picture(edited, scenery=scenery) == fresh
    assert 1 <= len(calls) <= 2


def test_steady_panning_paints_one_tile_a_frame(colours, monkeypatch):
    level = level_of(*(f"1,1,2,{15 + 60 * i},3,{15 + 60 * j}" for i in range(20) for j in range(4)))
    scenery, calls, paint = Scenery(colours), [], dash_renderer.painted_objects
    picture(level, scenery=scenery)
    monkeypatch.setattr(dash_renderer, "painted_objects", lambda *arguments: calls.append(frame) or paint(*arguments))
    for frame in range(1, 60):
        last = picture(level, VIEW.moved(10 * frame, 0), scenery)
    assert len(set(calls)) == len(calls) > 4
    assert last == picture(level, VIEW.moved(590, 0))


def test_another_level_with_the_same_rows_is_painted_afresh(colours):
    scenery, large = Scenery(colours), level_of("1,8,2,150,3,100,32,2")
    picture(level_of("1,8,2,150,3,100"), scenery=scenery)
    assert picture(large, scenery=scenery) == picture(large)


def test_the_minimap_after_edits_is_as_a_fresh_one(colours, qtbot):
    chance, kinds = np.random.default_rng(1), [1, 5, 8, 13, 36, 88]
    level, kept = level_of("1,1,2,15,3,400"), Minimap(colours)
    qtbot.addWidget(kept)
    for _ in range(20):
        records = [f"1,{chance.choice(kinds)},2,{chance.integers(8000)},3,{chance.integers(300)}" for _ in range(3)]
        rest = np.delete(level.obstacles, len(level.obstacles) // 2, 0) if len(level.obstacles) > 4 else level.obstacles
        level, fresh = level.with_obstacles(np.vstack([rest, rows_for(level, records)])), Minimap(colours)
        qtbot.addWidget(fresh)
        for minimap in (kept, fresh):
            minimap.set_level(level)
        assert kept.grab().toImage() == fresh.grab().toImage()


@pytest.mark.parametrize("rgb", ["1_255_2_255_3_255", "1_0_2_255_3_0", "1_255_2_0_3_0"])
def test_the_sky_takes_the_levels_colour_and_stays_dark(colours, rgb):
    image = picture(level_of(header=f"kS38,{rgb}_6_1000|"))
    assert at(image, 150, 80) != at(picture(level_of()), 150, 80)
    assert np.percentile(pixels(image)[..., :3].max(axis=2), 95) < 110


def test_the_overlay_shows_a_spikes_small_hitbox(colours):
    image = painted(SIZE, lambda painter: Marks(painter, VIEW, colours).hitboxes(level_of("1,8,2,150,3,100")))
    assert is_red(at(image, 152, 105)) and not is_red(at(image, 156, 100))


def test_the_preview_is_where_the_piece_will_be(colours):
    level, view = level_of(), Viewport(40, 30, 1.2, 600, 400)
    row = rows_for(level, ["1,8,2,150,3,100"])[0]
    image = painted(SIZE, lambda painter: paint_piece(painter, view, level, row, colours), 2)
    assert is_red(at(image, 150, 100, view)) and not is_red(at(image, 190, 100, view))


@pytest.mark.parametrize("paint", [paint_cube, paint_ghosts])
def test_each_vehicle_has_its_own_picture(colours, paint):
    forms = [*(Form(mode) for mode in range(5)), Form(0, 30), Form(1, 50, True)]
    images = [painted(SIZE, lambda p, form=form: paint(p, VIEW, 200, 100, colours.ink, 0, form)) for form in forms]
    assert len({pixels(image).tobytes() for image in images}) == len(forms)


def test_real_levels_are_painted_at_any_zoom(colours, shared):
    for path in (shared / "dash" / "levels").glob("*.gmd"):
        level = read_level(path)
        whole = Viewport.fitting(level, SIZE)
        images = picture(level, whole), picture(level, whole.zoomed(0.17, QPointF(300, 280)))
        for image in (*images, thumbnail(level, QSize(170, 56), colours)):
            blue, _, red, _ = pixels(image).astype(int).transpose(2, 0, 1)
            assert ((red > 140) & (red > blue)).any(), path.name


@pytest.mark.parametrize("ratio", [1, 1.5])
def test_without_time_it_shows_stand_ins_and_asks_for_frames_until_the_picture_is_whole(qapp, monkeypatch, ratio):
    monkeypatch.setattr(tiles, "_SECONDS_A_FRAME", 1e-9)
    level, asked = level_of(*(f"1,1,2,{15 + 30 * i},3,{15 + 30 * j}" for i in range(40) for j in (1, 5))), []
    scenery, empty = Scenery(level_colours(), lambda: asked.append(True)), level.with_obstacles(level.obstacles[-1:])

    def frame(scenery, view, shown=level):
        return painted(SIZE, lambda painter: scenery.paint(painter, view, shown), ratio)

    for scale in (0.6, 0.7):  # a sketch stands in for the first, and the first for the second
        view = Viewport(100, -50, scale, SIZE.width(), SIZE.height())
        first, block = frame(scenery, view), (view.point(view.right - 60, 75) * ratio).toPoint()
        assert asked and not scenery.is_whole
        assert first.pixel(block) != frame(Scenery(level_colours()), view, empty).pixel(block)
        for _ in range(20):
            asked.clear()
            last = frame(scenery, view)
        assert scenery.is_whole and not asked and last == frame(Scenery(level_colours()), view)


def test_a_large_levels_overview_comes_in_parts_that_add_up_though_it_is_edited_meanwhile(qapp, monkeypatch):
    level = level_of(*(f"1,{1 + 7 * (i % 2)},2,{15 + 30 * i},3,{15 + 30 * (i % 5)}" for i in range(300)))
    edited, grid, size = level.with_obstacles(level.obstacles[9:]), StripPlace(0.03, 0.06, 0, -30), QSize(460, 40)
    whole = dash_renderer.DashRenderer().overview(level_colours()).picture(edited, grid, size)
    monkeypatch.setattr(dash_overview, "_MOST_AT_ONCE", 50)
    overview = dash_renderer.DashRenderer().overview(level_colours())
    assert overview.picture(level, grid, size) != whole and not overview.is_whole
    for _ in range(30):
        picture = overview.picture(edited, grid, size)
    assert overview.is_whole and picture == whole


def test_a_block_takes_the_colour_that_its_channel_has_when_a_body_gets_there(colours):
    blocks, scenery = ("1,1,2,45,3,105,21,1", "1,1,2,225,3,105,21,1"), Scenery(colours)
    level = level_of(*blocks, header="kS38,2_255_6_1|")
    assert [at(picture(level, scenery=scenery), x, 119.7).hue() for x in (45, 225)] == pytest.approx([120] * 2, abs=20)
    edited = level.with_obstacles(np.vstack([level.obstacles, rows_for(level, ["1,899,2,90,7,255,9,255,23,1"])]))
    image = picture(edited, scenery=scenery)
    assert [at(image, x, 119.7).hue() for x in (45, 225)] == pytest.approx([120, 300], abs=20)


@pytest.mark.parametrize("unseen", ["135,1", "21,1"])
def test_what_is_made_invisible_stays_in_sight_only_if_it_acts(colours, unseen):
    def change(record):
        level, empty = (level_of(*each, header="kS38,6_1_7_0|") for each in ([f"{record},2,150,3,100"], []))
        return np.abs(pixels(picture(level)).astype(int) - pixels(picture(empty))).max()

    for piece in ("1,1", "1,8", "1,36"):
        assert change(piece) > change(f"{piece},{unseen}") > 80
    assert change("1,18") and change("1,503") and not change(f"1,18,{unseen}") and not change(f"1,503,{unseen}")


def test_a_linked_teleport_shows_its_exit(colours):
    level = level_of("1,747,2,150,3,-600,54,700")
    assert at(picture(level), 150, 100) != at(picture(level_of()), 150, 100)


def test_no_tile_is_begun_while_the_zoom_runs_ahead_of_the_picture(qapp, monkeypatch):
    monkeypatch.setattr(tiles, "_SECONDS_A_FRAME", 1e-9)
    level, zooms = level_of(*(f"1,1,2,{15 + 30 * i},3,{15 + 30 * j}" for i in range(40) for j in range(30))), []
    tile = dash_renderer.DashRenderer.tile
    monkeypatch.setattr(dash_renderer.DashRenderer, "tile", lambda *given: zooms.append(given[-1].zoom) or tile(*given))
    scenery = Scenery(level_colours(), lambda: None)
    for scale in (0.6, 0.7, 0.8, 0.8):
        view = Viewport(100, 50, scale, SIZE.width(), SIZE.height())
        painted(SIZE, lambda painter, view=view: scenery.paint(painter, view, level))
    assert zooms == [0.6, 0.8]
