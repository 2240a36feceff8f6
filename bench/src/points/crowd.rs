//! More polygons than the cache holds, and more than one thread.

use super::peers::{Peers, fastest};
use super::{POINT_COUNT, random_points};
use crate::bench::Bench;
use crate::random::Random;
use crate::report::Table;
use crate::report::Unit::{Plain, Ratio};
use crate::shapes::Shape;
use crate::timing::Entrant;
use std::hint::black_box;

const POLYGON_COUNT: usize = 10_000;

pub fn many_polygons(bench: &mut Bench) {
    let columns = [
        ("tg", Plain),
        ("GEOS", Plain),
        ("geo", Plain),
        ("polyhit", Plain),
        ("gain", Ratio),
    ];
    let caption = "Nanoseconds a point, each on a random one of 10,000 different indexed polygons:";
    let mut table = Table::new("points-many", caption, &columns).with_means();
    for vertices in [6, 24, 200] {
        let name = format!("{vertices} vertices each");
        if bench.wants(&table, &name) && (vertices < 100 || bench.wants_large()) {
            table.row(&name, &time_many(bench, vertices));
        }
    }
    bench.report.add(table);
}

fn time_many(bench: &mut Bench, vertices: usize) -> [f64; 5] {
    let mut random = Random::new(4);
    let shapes = random.many(POLYGON_COUNT, |random| {
        let (lobes, phase) = (2 + random.index(4), random.angle());
        Shape::radial("blob", vertices, |index| {
            let turns = (index * lobes) as f32 / vertices as f32;
            let swell = (turns * std::f32::consts::TAU + phase).sin();
            38.0 + 10.0 * swell + random.between(-2.0, 2.0)
        })
    });
    let warm_up = &random_points(&shapes[0])[..super::index::INDEXING_POINTS];
    let index = |shape| bench.polygons.build(shape).indexed_by(warm_up);
    let polygons: Vec<_> = shapes.iter().map(index).collect();
    let peers: Vec<_> = shapes
        .iter()
        .map(|shape| Peers::new(bench, shape))
        .collect();
    let queries = random.many(4 * POINT_COUNT, |random| {
        let index = random.index(POLYGON_COUNT);
        (index, random.point_in(&shapes[index].bounds, 1.1))
    });

    let disputes = bench.sample(&queries).iter().filter_map(|&(index, point)| {
        let peer = peers[index].dissenter(point, polygons[index].contains(None, point))?;
        Some((index, point, peer))
    });
    bench
        .report
        .expect_none("many polygons: a peer disagrees", disputes);

    let [tg, geos, geo] =
        Peers::entrants(bench, &queries, |&(index, point)| (&peers[index], point));
    let polyhit = Entrant::each(&queries, |&(index, point)| {
        polygons[index].contains(None, point)
    });
    let [tg, geos, geo, polyhit] = bench.pace.race([tg, geos, geo, polyhit]);
    [tg, geos, geo, polyhit, fastest([tg, geos, geo]) / polyhit]
}

pub fn two_threads(bench: &mut Bench, shapes: &[Shape]) {
    /// Enough work that starting a thread costs nothing beside it.
    const PASSES: usize = 32;
    let columns = [
        ("one thread", Plain),
        ("two threads", Plain),
        ("gain", Ratio),
    ];
    let caption = "Millions of single calls a second on one shared polygon:";
    let mut table = Table::new("points-threads", caption, &columns);
    for shape in shapes {
        if ["ship", "brazil"].contains(&shape.name.as_str()) && bench.wants(&table, &shape.name) {
            let points = random_points(shape);
            let polygon = bench.polygons.build(shape).indexed_by(&points);
            let work = || {
                for _ in 0..PASSES {
                    points
                        .iter()
                        .for_each(|&point| _ = black_box(polygon.contains(None, point)));
                }
            };
            let entrants = [1, 2].map(|threads| {
                Entrant::new(threads * PASSES * points.len(), move |laps| {
                    laps.time_threads(|| {
                        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)))
                    });
                })
            });
            let [one, two] = bench.pace.race(entrants).map(|time| 1000.0 / time);
            table.row(&shape.name, &[one, two, two / one]);
        }
    }
    bench.report.add(table);
}
