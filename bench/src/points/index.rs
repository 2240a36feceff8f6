//! What the indexes cost to build and to keep.

use super::random_points;
use super::tg::Tg;
use crate::bench::Bench;
use crate::heap::bytes_kept;
use crate::report::Table;
use crate::report::Unit::{Bytes, Count, Share, Time};
use crate::shapes::{HARD_CASES, Shape};
use crate::timing::Entrant;
use geo::indexed::IntervalTreeMultiPolygon;
use parry2d::math::Vec2;

/// A batch large enough to make polyhit build its point index. [`memory`] checks that it is.
pub const INDEXING_POINTS: usize = 8192;

pub fn build_time(bench: &mut Bench, shapes: &[Shape]) {
    let columns = ["tg", "GEOS", "geo", "polyhit", "polyhit, prepared"].map(|name| (name, Time));
    let caption = "Time from an array of vertices to an indexed shape:";
    let mut table = Table::new("points-build", caption, &columns);
    for shape in shapes {
        if bench.wants(&table, &shape.name) {
            let points = &random_points(shape)[..INDEXING_POINTS];
            let build = || bench.polygons.build(shape);
            let (warm, mut out) = (build().indexed_by(points), vec![0; points.len()]);
            let [tg, geos, geo, with_batch, batch, prepared] = bench.pace.race([
                Entrant::once(|| Tg::new(shape)),
                (bench.geos.map(|geos| Entrant::once(|| geos.prepare(shape)))).unwrap_or_default(),
                Entrant::once(|| IntervalTreeMultiPolygon::new(&shape.geometry)),
                Entrant::once(|| build().indexed_by(points)),
                Entrant::once(|| warm.contains_many(None, points, &mut out)),
                Entrant::once(|| build().prepared()),
            ]);
            table.row(&shape.name, &[tg, geos, geo, with_batch - batch, prepared]);
        }
    }
    bench.report.add(table);
}

pub fn memory(bench: &mut Bench, shapes: &[Shape]) {
    let columns = [
        ("tg", Bytes),
        ("GEOS", Bytes),
        ("geo", Bytes),
        ("polyhit", Bytes),
        ("its point index", Bytes),
        ("share of cap", Share),
        ("polyhit, prepared", Bytes),
    ];
    let caption = "Memory of an indexed shape, vertices included:";
    let mut table = Table::new("points-memory", caption, &columns);
    for shape in shapes {
        if bench.wants(&table, &shape.name) {
            let copies = ((1 << 15) / shape.vertex_count()).clamp(1, 256);
            let build = || bench.polygons.build(shape);
            let points = random_points(shape);
            let bare = bytes_kept(copies, build);
            let indexed = bytes_kept(copies, || build().indexed_by(&points[..INDEXING_POINTS]));
            let is_hard = HARD_CASES.contains(&shape.name.as_str());
            let figures = [
                bytes_kept(copies, || Tg::new(shape)),
                bench
                    .geos
                    .map_or(f64::NAN, |geos| bytes_kept(copies, || geos.prepare(shape))),
                bytes_kept(copies, || IntervalTreeMultiPolygon::new(&shape.geometry)),
                indexed,
                indexed - bare,
                (indexed - bare) / cap(shape, is_hard),
                bytes_kept(copies, || build().prepared()),
            ];
            table.row(&shape.name, &figures);
            if indexed < bare * 1.1 {
                let name = &shape.name;
                bench.report.fail(format!(
                    "{name}: INDEXING_POINTS is too few to build an index"
                ));
            }
        }
    }
    bench.report.add(table);
}

pub fn hostile(bench: &mut Bench) {
    let columns = [
        ("vertices", Count),
        ("build", Time),
        ("query", Time),
        ("point index", Bytes),
        ("share of cap", Share),
    ];
    let caption = "polyhit on shapes made to defeat a grid:";
    let mut table = Table::new("points-hostile", caption, &columns);
    let counts = [2_000, 200_000].into_iter();
    for count in counts.take(if bench.wants_large() { 2 } else { 1 }) {
        let triangle = [Vec2::ZERO, Vec2::new(100.0, 30.0), Vec2::new(40.0, 100.0)];
        let retraced = Shape::from_ring(
            "retraced triangle",
            triangle.into_iter().cycle().take(count),
        );
        for shape in [Shape::comb(count), Shape::scribble(count), retraced] {
            if bench.wants(&table, &shape.name) {
                table.row(&shape.name, &measure_hostile(bench, &shape));
            }
        }
    }
    bench.report.add(table);
}

fn measure_hostile(bench: &mut Bench, shape: &Shape) -> [f64; 5] {
    // Points far outside the bounds bring on the index but add next to nothing to its time.
    let outside = [shape.bounds.maxs + shape.size(); INDEXING_POINTS];
    let build = || bench.polygons.build(shape);
    let index = bytes_kept(1, || build().indexed_by(&outside)) - bytes_kept(1, build);
    let (polygon, points) = (build().indexed_by(&outside), random_points(shape));
    let scan = |point| build().contains(None, point);
    let wrong = points[..32]
        .iter()
        .filter(|&&point| polygon.contains(None, point) != scan(point));
    bench.report.expect_none(
        &format!("{}: the index and the scan differ", shape.name),
        wrong,
    );
    let [build, query] = bench.pace.race([
        Entrant::once(|| build().indexed_by(&outside)),
        Entrant::each(&points[..1024], |&point| polygon.contains(None, point)),
    ]);
    [
        shape.vertex_count() as f64,
        build,
        query,
        index,
        index / cap(shape, true),
    ]
}

/// The most that a point index may take.
fn cap(shape: &Shape, is_hard: bool) -> f64 {
    let per_vertex = if is_hard { 512 } else { 64 };
    (8192 + per_vertex * shape.vertex_count()) as f64
}
