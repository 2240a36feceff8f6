"""A scene's bodies, queries, events, mover and walkers."""

import copy
import math

import pytest
from polyhit import (
    ALL_LAYERS,
    Body,
    BodyHit,
    Footing,
    Gait,
    LimitError,
    Polygon,
    Scene,
    Side,
    StaleBodyError,
    Transform,
)
from pytest import approx

BLOCK = Polygon.box((0, 0), (2, 2))
FLOOR = Polygon.box((-50, -1), (50, 0))


def row(*xs: float) -> tuple[Scene, list[Body]]:
    scene = Scene()
    return scene, [scene.add(BLOCK, (x, 0)) for x in xs]


def struck(hits: list[BodyHit]) -> list[Body]:
    return [hit.body for hit in hits]


def test_a_scene_is_a_collection_of_bodies() -> None:
    scene, (a, b, c) = row(0, 5, 10)
    scene.remove(b)
    assert (len(scene), list(scene), repr(scene)) == (2, [a, c], "<Scene len=2>")
    assert a in scene and b not in scene and None not in scene
    with pytest.raises(StaleBodyError, match="not in the scene"):
        scene.remove(b)
    for body in scene:
        scene.remove(body)
    assert len(scene) == 0


def test_settings_are_read_back() -> None:
    scene, (body,) = row(3)
    assert (scene.transform(body), scene.filter(body)) == (
        Transform((3, 0)),
        (1, ALL_LAYERS),
    )
    scene.set_transform(body, Transform((1, 2), 3))
    scene.set_order(body, 1.5)
    scene.set_filter(body, 1 << 63, ~2)
    scene.set_solid_sides(body, Side.UPWARD | Side.LEFT)
    scene.set_user_data(body, 2**64 - 1)
    scene.set_polygon(body, FLOOR)
    scene.polygon(body).clear()
    assert scene.transform(body) == Transform((1, 2), 3)
    assert scene.order(body) == 1.5
    assert scene.filter(body) == (1 << 63, ALL_LAYERS - 2)
    assert scene.solid_sides(body) == Side.UPWARD | Side.LEFT
    assert scene.user_data(body) == 2**64 - 1
    assert scene.polygon(body).bounds() == (-50, -1, 50, 0)
    with pytest.raises(ValueError, match="64 layers"):
        scene.set_filter(body, 1 << 64)
    with pytest.raises(TypeError, match="polyhit.Side"):
        scene.set_solid_sides(body, 4)  # type: ignore[arg-type]


def test_set_transforms_is_all_or_nothing() -> None:
    scene, (a, b) = row(0, 5)
    scene.set_transforms(
        scene, (Transform((0, 1)) @ scene.transform(it) for it in scene)
    )
    with pytest.raises(StaleBodyError):
        scene.set_transforms([a, Body(0)], [(9, 9), (9, 9)])
    with pytest.raises(ValueError, match="as many"):
        scene.set_transforms([a, b], [(9, 9)])
    assert [scene.transform(it).origin for it in scene] == [(0, 1), (5, 1)]


def test_rollback() -> None:
    scene, (a, b) = row(0, 5)
    for saved in (scene.copy(), copy.copy(scene), copy.deepcopy(scene)):
        scene.remove(a)
        scene.copy_from(saved)
        scene.copy_from(scene)
        assert list(scene) == [a, b]


def test_picking() -> None:
    scene, (a, b, c) = row(0, 1, 6)
    scene.set_filter(b, 2)
    assert scene.pick((1.5, 1)) == [b, a]
    assert scene.pick((1.5, 1), mask=~2) == [a]
    assert scene.pick((5, 1), radius=1) == [c]
    assert scene.overlaps(BLOCK, (4, 0)) == [c]
    assert scene.overlaps(BLOCK, mask=2) == [b]
    for hit, body, distance in [
        (scene.closest((4, 1)), b, 1),
        (scene.closest((4.5, 1), ignore=b), c, 1.5),
        (scene.closest((9, 1), mask=2), b, 6),
    ]:
        assert hit and (hit.body, hit.other_body, hit.distance) == (
            body,
            None,
            distance,
        )
    assert scene.closest((4, 1), max_distance=0.5) is None


def test_casts() -> None:
    scene, (a, b, c) = row(0, 4, 8)
    scene.set_solid_sides(a, Side.NONE)
    scene.set_filter(c, 2)
    start, motion = (-4, 0.5), (16, 0)
    for hit, body, distance in [
        (scene.raycast(start, motion, radius=1), a, 3),
        (scene.raycast(start, motion, ignore=a), b, 8),
        (scene.raycast(start, motion, mask=2), c, 12),
        (scene.raycast_all(start, motion, radius=1)[0], a, 3),
        (scene.sweep(BLOCK, motion, start)[0], a, 2),
    ]:
        assert hit and (hit.body, hit.distance, hit.side) == (body, distance, Side.LEFT)
    assert scene.raycast(start, (1, 0)) is None
    assert struck(scene.raycast_all(start, motion, solid_only=True)) == [b, c]
    assert struck(scene.raycast_all(start, motion, first_only=True)) == [a]
    assert struck(scene.raycast_all(start, motion, mask=1, ignore=a)) == [b]
    assert struck(scene.sweep(BLOCK, motion, start, solid_only=True)) == [b, c]
    assert struck(scene.sweep(BLOCK, motion, start, first_only=True)) == [a]
    assert struck(scene.sweep(BLOCK, motion, start, mask=1, ignore=a)) == [b]


def test_contacts_and_events() -> None:
    scene, (a, b, c) = row(0, 1.5, 4.5)
    (hit,) = scene.contacts()
    assert (hit.body, hit.other_body, hit.push) == (a, b, (0.5, 0))
    assert repr(hit).startswith(f"<BodyHit body={a} side=Side.RIGHT")
    assert scene.contacts() == [hit] != scene.body_contacts(a)
    assert struck(scene.body_contacts(b, max_distance=1)) == [a, c]
    assert not hit.began and not hit.ended

    scene.update_events(max_distance=1)
    assert [(it.body, it.began, it.ended) for it in scene.events()] == [
        (a, True, False),
        (b, True, False),
    ]
    scene.update_events()
    assert [(it.body, it.began, it.ended) for it in scene.events()] == [
        (b, False, True)
    ]


def test_the_failing_pair_is_named() -> None:
    scene, (block,) = row(-12)
    lattice = Polygon()
    for bar in range(0, 2 * 354, 2):  # Their edges cross 4 * 354 * 354 times.
        lattice.add_box((-1, bar), (1000, bar + 1))
        lattice.add_box((bar, -1), (bar + 1, 1000))
    tangle = scene.add(lattice)
    with pytest.raises(LimitError):
        scene.update_events(max_distance=20)
    assert scene.find_failing_pair() is None
    assert scene.find_failing_pair(max_distance=20) == (block, tangle)
    assert lattice.overlaps(BLOCK)
    assert not lattice.overlaps(BLOCK, other_transform=(900, 900))


@pytest.mark.parametrize(("slide", "x"), [(True, 4), (False, 2)])
def test_a_mover_lands(slide: bool, x: float) -> None:
    scene = Scene()
    floor, mover = scene.add(FLOOR), scene.add(BLOCK, (0, 2))
    moved = scene.move(mover, (4, -4), slide=slide)
    assert (moved.sides, struck(moved.hits)) == (Side.BOTTOM, [floor])
    assert scene.transform(mover).origin == approx((x, 0), abs=1e-4)


def test_a_body_that_is_solid_but_for_its_top_is_fallen_into() -> None:
    assert ~Side.TOP == Side.LEFT | Side.RIGHT | Side.BOTTOM
    scene, (mover,) = row(0)
    scene.set_solid_sides(scene.add(FLOOR), ~Side.TOP)
    scene.move(mover, (0, -0.5))
    assert scene.transform(mover).origin == (0, -0.5)


@pytest.mark.parametrize("go", ["move", "walk"])
def test_triggers_and_one_way_platforms(go: str) -> None:
    scene, (mover, coin) = row(0, 4)
    scene.set_solid_sides(coin, Side.NONE)
    scene.set_solid_sides(scene.add(FLOOR), Side.TOP)
    step = getattr(scene, go)
    assert struck(
        [it for it in step(mover, (9, 0), triggers=True).hits if it.crossed]
    ) == [coin]
    assert coin not in struck(step(mover, (-9, 0)).hits)
    step(mover, (0, -1))
    assert scene.transform(mover).origin == approx((0, 0), abs=1e-4)
    step(mover, (0, -1), drop_through=True)
    assert scene.transform(mover).origin == approx((0, -1), abs=1e-4)


def test_gaits() -> None:
    scene, (hero,) = row(0)
    assert (scene.gait(hero), scene.footing(hero)) == (None, None)
    gait = Gait(up=(0, 2), max_slope=0.5, step_height=0.25, corner_nudge=0.125)
    scene.set_gait(hero, gait)
    with pytest.raises(ValueError, match="max_slope"):
        scene.set_gait(hero, Gait(max_slope=math.pi))
    assert scene.gait(hero) == gait
    scene.set_gait(hero, None)
    assert scene.gait(hero) is None


def test_a_walker_steps_up_rides_and_is_crushed() -> None:
    scene, (hero,) = row(0)
    scene.add(FLOOR)
    scene.add(FLOOR, (0, 11))
    lift = scene.add(Polygon.box((4, -1), (12, 0.25)))
    scene.set_gait(hero, Gait(step_height=0.5))
    walk = scene.walk(hero, (6, 0))
    assert walk.footing == scene.footing(hero)
    assert walk.footing == Footing(
        ground=lift, position=(6, 0.25), normal=(0, 1), sides=Side.BOTTOM, crushed=False
    )
    assert walk.hits[-1].body == lift

    (hit,) = scene.drive(lift, (0, 5))
    assert (hit.other_body, hit.carried, hit.crushed) == (hero, True, False)
    (hit,) = scene.drive(lift, (0, 9))
    footing = scene.footing(hero)
    assert hit.crushed and footing and footing.crushed


@pytest.mark.parametrize(("along_ground", "end"), [(False, (5, 3.75)), (True, (4, 3))])
def test_a_dry_run_up_a_slope(along_ground: bool, end: tuple[float, float]) -> None:
    scene = Scene()
    scene.add(Polygon([(-8, -6), (8, -6), (8, 6)]))
    hero = scene.add(Polygon.box((-1, 0), (0, 1)))
    walk = scene.walk(hero, (5, 0), along_ground=along_ground, dry_run=True)
    assert walk.footing.position == approx(end, abs=1e-4)
    assert scene.transform(hero) == Transform()


def test_a_walk_lists_its_ground_after_any_number_of_triggers() -> None:
    scene, (hero,) = row(0)
    coins = [scene.add(BLOCK, (3 + i / 100, 0)) for i in range(2000)]
    for coin in coins:
        scene.set_solid_sides(coin, Side.NONE)
    floor = scene.add(FLOOR)
    assert struck(scene.walk(hero, (30, -1), triggers=True).hits) == [*coins, floor]


@pytest.mark.parametrize(("nudge_across", "x"), [(False, 0), (True, 1)])
def test_a_nudge_across_enters_a_passage(nudge_across: bool, x: float) -> None:
    scene = Scene()
    scene.add(BLOCK, (2, -2))
    scene.add(BLOCK, (2, 2))
    hero = scene.add(BLOCK, (0, -0.25))
    scene.set_gait(hero, Gait(corner_nudge=0.5))
    walk = scene.walk(hero, (1, -0.01), nudge_across=nudge_across)
    assert walk.footing.position[0] == approx(x, abs=1e-3)
