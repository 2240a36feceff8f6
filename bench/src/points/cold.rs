//! Polygons that never stay still long enough to pay for an index.

use super::loops::crossing_loop;
use super::{is_within_rounding, random_points};
use crate::api::Polygon;
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Plain, Ratio};
use crate::shapes::Shape;
use crate::timing::Entrant;
use parry2d::math::Vec2;

/// Few enough to still be in cache, as a shape that has just been made is. Shapes that are out of
/// cache have their own table.
fn copies_at_once(shape: &Shape) -> usize {
    (32_768 / shape.vertex_count()).clamp(1, 128)
}

pub fn run(bench: &mut Bench, shapes: &[Shape]) {
    let columns = [
        ("edited: loop", Plain),
        ("edited: polyhit", Plain),
        ("edited: gain", Ratio),
        ("once: loop", Plain),
        ("once: polyhit", Plain),
        ("once: gain", Ratio),
    ];
    let caption = "Nanoseconds a query, beside the crossing loop:";
    let mut table = Table::new("points-cold", caption, &columns).with_means();
    for shape in shapes {
        if bench.wants(&table, &shape.name) {
            let points = random_points(shape);
            let points = &points[..((1 << 18) / shape.vertex_count()).clamp(16, 1 << 14)];
            let times = [
                edited(bench, shape, points),
                queried_once(bench, shape, points),
            ];
            let figures = times.map(|[plain, polyhit]| [plain, polyhit, plain / polyhit]);
            table.row(&shape.name, figures.as_flattened());
        }
    }
    bench.report.add(table);
}

/// Before each query, the first vertex moves a little way toward the point.
fn edited(bench: &mut Bench, shape: &Shape, points: &[Vec2]) -> [f64; 2] {
    let home = shape.rings[0].vertices[0];
    let (mut copy, mut polygon) = (shape.clone(), bench.polygons.build(shape));
    let plain = |copy: &mut Shape, point| {
        copy.rings[0].vertices[0] = home.lerp(point, 1e-4);
        crossing_loop(&copy.rings, point)
    };
    let mut polyhit = |&point: &Vec2| {
        polygon.set_vertex(0, home.lerp(point, 1e-4));
        polygon.contains(None, point)
    };
    let wrong = points.iter().filter(|&point| {
        plain(&mut copy, *point) != polyhit(point) && !is_within_rounding(&copy, *point)
    });
    bench.report.expect_none(
        &format!("{}, edited: the loop disagrees", shape.name),
        wrong,
    );
    bench.pace.race([
        Entrant::each(points, |&point| plain(&mut copy, point)),
        Entrant::each(points, polyhit),
    ])
}

/// Each point gets a new copy of the shape, made off the clock.
fn queried_once(bench: &Bench, shape: &Shape, points: &[Vec2]) -> [f64; 2] {
    fn on_copies<'a, Copy>(
        points: &'a [Vec2],
        at_once: usize,
        copy: impl Fn() -> Copy + 'a,
        contains: impl Fn(&Copy, Vec2) -> bool + 'a,
    ) -> Entrant<'a> {
        Entrant::new(points.len(), move |laps| {
            for points in points.chunks(at_once) {
                let copies: Vec<_> = points.iter().map(|&point| (copy(), point)).collect();
                laps.time(|| {
                    copies
                        .iter()
                        .filter(|(copy, point)| contains(copy, *point))
                        .count()
                });
            }
        })
    }
    bench.pace.race([
        on_copies(
            points,
            copies_at_once(shape),
            || shape.rings.clone(),
            |rings, point| crossing_loop(rings, point),
        ),
        on_copies(
            points,
            copies_at_once(shape),
            || bench.polygons.build(shape),
            |polygon: &Polygon, point| polygon.contains(None, point),
        ),
    ])
}
