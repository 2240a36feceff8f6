//! What ten times the vertices costs, for each call that makes or measures geometry.

use super::rings::{area, expect_area, wound};
use super::uncached;
use crate::api::{Geometry, Operation, Polygon};
use crate::bench::Bench;
use crate::random::Random;
use crate::report::Unit::{Ratio, Time};
use crate::report::{Column, Table};
use crate::shapes::Shape;
use crate::timing::Entrant;
use parry2d::math::{Pose, Vec2};

const COLUMNS: [Column; 4] = [
    ("1,000", Time),
    ("10,000", Time),
    ("100,000", Time),
    ("worst step", Ratio),
];

/// Is given the polygon, and a second one to write to or to combine it with.
type Call = fn(&Geometry, &mut Polygon, &mut Polygon);

const CALLS: [(&str, Call); 9] = [
    ("outline", |api, polygon, out| {
        api.outline(polygon, 0.0, 0.0, out)
    }),
    ("outline, offset", |api, polygon, out| {
        api.outline(polygon, 3.0, 0.1, out)
    }),
    ("outline, simplified", |api, polygon, out| {
        api.outline(polygon, 0.0, 1.0, out)
    }),
    ("combine", |api, polygon, copy| {
        api.combine(polygon, copy, None, Operation::Union)
    }),
    ("triangles", |api, polygon, out| {
        api.convex_pieces(polygon, 3, out)
    }),
    ("convex pieces", |api, polygon, out| {
        api.convex_pieces(polygon, 0, out)
    }),
    ("islands", |api, polygon, out| {
        (0..api.count_islands(polygon)).for_each(|index| api.get_island(polygon, index, out));
    }),
    ("measure", |api, polygon, _| _ = api.measured_area(polygon)),
    ("deepest point", |api, polygon, _| {
        _ = api.deepest_point(polygon, 1.0)
    }),
];

pub fn run(bench: &mut Bench, geometry: &Geometry) {
    for make in [Shape::island, archipelago] {
        let table = measure(bench, geometry, make);
        bench.report.add(table);
    }
}

/// A square field of unequal islets, of 50 vertices each.
fn archipelago(count: usize) -> Shape {
    let (islets, mut random) = (count / 50, Random::new(1));
    let parts = (0..islets).flat_map(|index| {
        let cell = Vec2::new(
            (index % islets.isqrt()) as f32,
            (index / islets.isqrt()) as f32,
        );
        let pose = Pose::new(100.0 * cell + 8.0 * random.direction(), random.angle());
        let radius = random.between(20.0, 35.0);
        let islet = Shape::radial("islet", 50, |_| radius + random.between(-2.0, 2.0));
        islet.moved(pose).geometry
    });
    Shape::new("archipelago", parts.collect())
}

fn measure(bench: &mut Bench, geometry: &Geometry, make: fn(usize) -> Shape) -> Table {
    let shapes = [1_000, 10_000, 100_000].map(|count| {
        let shape = make(count);
        let copy = shape.moved(Pose::new(Vec2::new(13.0, 7.0), 0.0));
        [shape, copy]
    });
    let (polygons, checked) = (bench.polygons, &shapes[1][0]);
    let caption = format!("Time for an {} of this many vertices:", checked.name);
    let mut table = Table::new(&format!("tenfold-{}", checked.name), &caption, &COLUMNS);
    for (name, call) in CALLS {
        if !bench.wants(&table, name) {
            continue;
        }
        let entrants = shapes.each_ref().map(|pair| {
            if pair[0].vertex_count() > 10_000 && !bench.wants_large() {
                return Entrant::default();
            }
            let build = move || pair.each_ref().map(|shape| polygons.build(shape));
            uncached::entrant(&pair[0], build, move |[a, b]| call(geometry, a, b))
        });
        let [small, medium, large] = bench.pace.race(entrants);
        let worst_step = (medium / small).max(large / medium);
        table.row(name, &[small, medium, large, worst_step]);
    }
    if !table.is_empty() {
        check_areas(bench, geometry, checked);
    }
    if bench.wants(&table, "deepest point") {
        check_deepest_point(bench, geometry, checked);
    }
    table
}

fn check_areas(bench: &mut Bench, geometry: &Geometry, shape: &Shape) {
    let (polygon, mut out) = (bench.polygons.build(shape), bench.polygons.empty());
    geometry.outline(&polygon, 0.0, 0.0, &mut out);
    let outline = area(&geometry.rings(&out));
    let [triangles, pieces] = [3, 0].map(|most| {
        geometry.convex_pieces(&polygon, most, &mut out);
        area(&geometry.rings(&out))
    });
    let islands = (0..geometry.count_islands(&polygon)).map(|index| {
        geometry.get_island(&polygon, index, &mut out);
        area(&geometry.rings(&out))
    });
    let (name, expected) = (&shape.name, area(&wound(shape)));
    for (call, found) in [
        ("outline", outline),
        ("triangles", triangles),
        ("convex pieces", pieces),
        ("islands", islands.sum()),
        ("measure", geometry.measured_area(&polygon).into()),
    ] {
        expect_area(
            &mut bench.report,
            &format!("{name}, {call}"),
            found,
            expected,
        );
    }
}

fn check_deepest_point(bench: &mut Bench, geometry: &Geometry, shape: &Shape) {
    let (name, polygon) = (&shape.name, bench.polygons.build(shape));
    let deepest = geometry.deepest_point(&polygon, 1.0);
    let outside = (!polygon.contains(None, deepest)).then_some(deepest);
    let complaint = format!("{name}: the deepest point is outside");
    bench.report.expect_none(&complaint, outside);
}
