"""Making, editing and reading a polygon, and new geometry."""

import copy
import math
import pickle
from collections.abc import Callable

import polyhit
import pytest
from polyhit import (
    LimitError,
    Location,
    Operation,
    Polygon,
    Ring,
    SvgPathError,
    Transform,
)
from pytest import approx

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
HOLE = [(1, 1), (3, 1), (3, 3), (1, 3)]


def area(polygon: Polygon) -> float:
    measures = polygon.measure()
    assert measures
    return measures.area


def test_holes_and_locations() -> None:
    frame = Polygon(SQUARE, holes=[HOLE])
    assert frame.contains((0.5, 2)) is True
    assert frame.contains((2, 2)) is False
    assert frame.contains((math.nan, 2)) is False
    assert frame.locate((0.5, 2)) is Location.INSIDE
    assert frame.locate((1, 2)) is Location.BOUNDARY
    assert frame.locate((2, 2)) is Location.OUTSIDE
    assert not Location.OUTSIDE
    assert frame.contains((10.5, 2), (10, 0))
    assert (
        frame.locate((-8, 2), Transform(radians=math.pi / 2, scale=2))
        is Location.BOUNDARY
    )


@pytest.mark.parametrize("even_odd", [False, True])
def test_the_fill_rule_decides_an_overlap(even_odd: bool) -> None:
    polygon = Polygon(SQUARE, even_odd=even_odd)
    polygon.begin_ring()
    polygon.add_vertices(HOLE)
    polygon.prepare()
    assert polygon.even_odd is even_odd
    assert polygon.contains((2, 2)) is not even_odd


def test_editing_and_reading_back() -> None:
    polygon = Polygon(iter(SQUARE[:3]))
    polygon.add_vertex((0, 5, 7))
    polygon.begin_hole()
    polygon.add_box((1, 1), (3, 3))
    polygon.begin_line()
    polygon.add_vertices([(8, 0), [9, 0]])
    assert polygon.vertex(3) == (0, 5, 7)
    polygon.set_vertex(-7, (0, 4, 6))
    assert (polygon.vertex_count, polygon.ring_count) == (10, 3)
    assert polygon.vertex(-1) == (9, 0, 0)
    assert polygon.vertices() == [*SQUARE, *HOLE, (8, 0), (9, 0)]
    assert polygon.vertices_3d()[3] == (0, 4, 6)
    assert polygon.rings() == [
        Ring([*SQUARE], first=0, is_hole=False, is_line=False),
        Ring([*HOLE], first=4, is_hole=True, is_line=False),
        Ring([(8, 0), (9, 0)], first=8, is_hole=False, is_line=True),
    ]
    polygon.radius = 1
    assert polygon.bounds((0, 10)) == (-1, 9, 10, 15)
    assert repr(polygon) == "<Polygon vertex_count=10 ring_count=3 radius=1.0>"
    polygon.clear()
    assert (polygon.vertex_count, polygon.radius, polygon.bounds()) == (0, 0, None)


def test_a_generator_may_read_the_polygon_that_it_feeds() -> None:
    polygon = Polygon(SQUARE)
    polygon.add_vertices(polygon.vertex(index) for index in (2, 1))
    assert polygon.vertices()[4:] == [(4, 4), (4, 0)]


def test_round_shapes() -> None:
    assert Polygon.circle((1, 1), 5).locate((4, 5)) is Location.BOUNDARY
    assert Polygon.capsule((0, 0), (6, 0), 1).bounds() == (-1, -1, 7, 1)
    assert Polygon(SQUARE, radius=5).locate((7, 8)) is Location.BOUNDARY
    diamond = Polygon()
    diamond.add_ellipse((1, 0), (4, 2), 4)
    assert diamond.vertices() == [(5, 0), (1, 2), (-3, 0), (1, -2)]


def test_each_constructor_takes_y_down() -> None:
    for y_down in (False, True):
        assert Polygon(y_down=y_down).y_down is y_down
        assert Polygon.box((0, 0), (1, 1), y_down=y_down).y_down is y_down
        assert Polygon.circle((0, 0), 1, y_down=y_down).y_down is y_down
        assert Polygon.capsule((0, 0), (1, 1), 1, y_down=y_down).y_down is y_down


@pytest.mark.parametrize(
    "duplicate",
    [Polygon.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_copies_are_whole_and_independent(
    duplicate: Callable[[Polygon], Polygon],
) -> None:
    polygon = Polygon(SQUARE, holes=[HOLE], radius=0.25, y_down=True)
    polygon.begin_line()
    polygon.add_vertex((9, 9, 9))
    twin = duplicate(polygon)
    assert (twin.rings(), twin.vertex(8)) == (polygon.rings(), (9, 9, 9))
    assert (twin.radius, twin.y_down, twin.even_odd) == (0.25, True, False)
    polygon.clear()
    assert twin.contains((0.5, 0.5))


def test_svg_paths() -> None:
    twice = "M0 0H4V4H0Z M1 1H3V3H1Z"
    assert area(Polygon.from_svg_path(twice)) == 16
    assert area(Polygon.from_svg_path(twice, even_odd=True)) == 12
    disc = Polygon.from_svg_path("M0 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0", tolerance=1e-4)
    assert disc.y_down
    assert area(disc) == approx(math.pi, rel=1e-3)


@pytest.mark.parametrize(
    ("text", "offset", "words"),
    [
        ("M0 0 L\N{MINUS SIGN}5 3", 6, "^index 6 is a minus sign"),
        # A byte order mark is one character, and three bytes of UTF-8.
        ("\N{BYTE ORDER MARK}0,0;4,2", 4, "^index 4 is a semicolon"),
        ("\N{BYTE ORDER MARK}M0 0 L1", 8, "stops short at index 8:"),
    ],
)
def test_bad_text_names_its_character(text: str, offset: int, words: str) -> None:
    with pytest.raises(SvgPathError, match=words) as caught:
        Polygon().add_svg_path(text)
    assert caught.value.offset == offset
    assert pickle.loads(pickle.dumps(caught.value)).offset == offset


@pytest.mark.parametrize(
    ("operation", "left"),
    [(Operation.UNION, 28), (Operation.SUBTRACT, 12), (Operation.INTERSECT, 4)],
)
def test_combine(operation: Operation, left: float) -> None:
    square = Polygon(SQUARE)
    square.combine(square, operation, other_transform=(2, 2))
    assert area(square) == left


@pytest.mark.parametrize(("drop_specks", "left"), [(False, 9), (True, 8)])
def test_a_cut_drops_its_specks_only_when_asked(drop_specks: bool, left: float) -> None:
    wall, cutter = Polygon(SQUARE), Polygon.box((2, -1), (3.75, 5))
    wall.combine(cutter, Operation.SUBTRACT, tolerance=0.5, drop_specks=drop_specks)
    assert area(wall) == left


def test_a_cut_makes_islands() -> None:
    plank = Polygon.box((0, 0), (10, 2))
    plank.combine(Polygon.box((3, -1), (4, 3)), Operation.SUBTRACT)
    assert plank.island_count() == 2
    assert [island.bounds() for island in plank.islands()] == [
        (4, 0, 10, 2),
        (0, 0, 3, 2),
    ]


def test_outline_pieces_and_measures() -> None:
    square = Polygon(SQUARE)
    assert square.outline((10, 0), offset=-1).bounds() == (11, 1, 13, 3)
    assert area(square.outline(offset=1, tolerance=1e-3)) == approx(
        32 + math.pi, abs=0.03
    )
    assert (square.convex_pieces().ring_count, square.convex_pieces(3).ring_count) == (
        1,
        2,
    )
    measures, deepest = (
        square.measure(Transform(scale=(3, 1))),
        square.deepest_point(0.01),
    )
    assert measures == polyhit.Measures(
        area=48, perimeter=32, centroid=(6, 2), moment=640
    )
    assert deepest
    assert (*deepest.point, deepest.depth) == approx((2, 2, 2), abs=0.01)
    assert (Polygon().measure(), Polygon().deepest_point(1)) == (None, None)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "NaN", lambda it: it.add_vertices([(1, 1), (math.nan, 0)])),
        (ValueError, "infinite", lambda it: it.add_vertex((1e39, 0))),
        (ValueError, "NaN", lambda it: it.locate((math.nan, 0))),
        (ValueError, "NaN", lambda it: it.contains((0, 0), (math.nan, 0))),
        (
            ValueError,
            "numbers, not 4",
            lambda it: it.add_vertices([(1, 1), (1, 2, 3, 4)]),
        ),
        (TypeError, "expected a point", lambda it: it.add_vertices([1, 2])),
        (TypeError, "number", lambda it: it.contains(("1", "2"))),
        (TypeError, "Polygon", lambda it: it.overlaps(SQUARE)),
        (TypeError, "polyhit.Operation", lambda it: it.combine(it, 1)),
        (IndexError, "range", lambda it: it.vertex(4)),
        (IndexError, "range", lambda it: it.set_vertex(-5, (0, 0))),
        (ValueError, "radius", lambda it: setattr(it, "radius", -1)),
        (ValueError, "radius", lambda it: it.raycast((0, 0), (1, 0), radius=-1)),
        (ValueError, "above max", lambda it: it.add_box((1, 0), (0, 1))),
        (ValueError, "segments", lambda it: it.add_ellipse((0, 0), (1, 1), 2)),
        (ValueError, "max_vertices", lambda it: it.convex_pieces(2)),
        (ValueError, "tolerance", lambda it: it.outline(tolerance=-1)),
        (ValueError, "tolerance", lambda it: it.deepest_point(0)),
        (LimitError, "tolerance above 0", lambda it: it.add_svg_path("M0 0Q5 5 9 0")),
        (
            LimitError,
            "tolerance above 0",
            lambda it: it.combine(Polygon.circle((0, 0), 1), Operation.UNION),
        ),
        (LimitError, "limits$", lambda it: it.add_ellipse((0, 0), (1, 1), 2**24)),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(
    error: type[Exception], words: str, call: Callable[[Polygon], object]
) -> None:
    square = Polygon(SQUARE)
    with pytest.raises(error, match=words):
        call(square)
    assert (square.vertices(), square.radius) == (SQUARE, 0)


def test_everything_public_has_a_docstring() -> None:
    for owner in (Polygon, Transform, polyhit.Scene, polyhit.Hit, polyhit.BodyHit):
        members = [it for name, it in vars(owner).items() if not name.startswith("_")]
        assert members
        assert [it for it in [owner, *members] if not it.__doc__] == []
