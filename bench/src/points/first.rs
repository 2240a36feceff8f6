//! A new shape and its first points: what the indexes cost, set against what they save.

use super::peers::fastest;
use super::random_points;
use super::tg::Tg;
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Count, Ratio};
use crate::shapes::{Shape, to_coord};
use crate::timing::Entrant;
use geo::Intersects;
use geo::indexed::IntervalTreeMultiPolygon;
use parry2d::math::Vec2;
use std::hint::black_box;

/// The numbers of points that are timed, as powers of two. By 2^16 every index has long been built.
const POWERS: [usize; 17] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 20];

/// Those that get a column.
const SHOWN: [(&str, usize); 6] = [
    ("1", 0),
    ("16", 4),
    ("256", 8),
    ("4,096", 12),
    ("65,536", 16),
    ("1,048,576", 20),
];

pub fn run(bench: &mut Bench, shapes: &[Shape]) {
    let mut columns = SHOWN.map(|(heading, _)| (heading, Ratio)).to_vec();
    columns.extend([("least gain", Ratio), ("at", Count)]);
    let caption = "Gain in making a shape and asking about this many points, one a call:";
    let mut table = Table::new("points-first", caption, &columns).with_means();
    let powers = &POWERS[..if bench.wants_large() { POWERS.len() } else { 5 }];
    for shape in shapes {
        if !bench.wants(&table, &shape.name) {
            continue;
        }
        let gains = gains(bench, shape, powers);
        let found = |power| gains.iter().find(|gain| gain.0 == power);
        let shown = SHOWN.map(|(_, power)| found(power).map_or(f64::NAN, |gain| gain.1));
        let least = gains.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let (power, least) = least.expect("there is a first point");
        let figures = [&shown[..], &[*least, f64::from(1 << power)]].concat();
        table.row(&shape.name, &figures);
    }
    bench.report.add(table);
}

/// Each power, and the gain over the peer that is quickest for that many points.
fn gains(bench: &Bench, shape: &Shape, powers: &[usize]) -> Vec<(usize, f64)> {
    let points = &random_points(shape);
    let gain = |power: usize| {
        let life = Life {
            points,
            count: 1 << power,
            copies: (4096 / (shape.vertex_count() + (1 << power))).max(1),
        };
        let geos = bench
            .geos
            .map(|geos| life.entrant(|| geos.prepare(shape), |geos, point| geos.contains(point)));
        let [tg, geos, geo, polyhit] = bench.pace.race([
            life.entrant(|| Tg::new(shape), Tg::contains),
            geos.unwrap_or_default(),
            life.entrant(
                || IntervalTreeMultiPolygon::new(&shape.geometry),
                |geo, point| geo.intersects(&to_coord(point)),
            ),
            life.entrant(
                || bench.polygons.build(shape),
                |polygon, point| polygon.contains(None, point),
            ),
        ]);
        fastest([tg, geos, geo]) / polyhit
    };
    powers.iter().map(|&power| (power, gain(power))).collect()
}

/// A shape is made, asked about `count` points, and freed.
#[derive(Clone, Copy)]
struct Life<'a> {
    points: &'a [Vec2],
    count: usize,
    /// How many lives fill a lap, so that reading the clock does not show.
    copies: usize,
}

impl<'a> Life<'a> {
    fn entrant<Made>(
        self,
        make: impl Fn() -> Made + 'a,
        contains: impl Fn(&Made, Vec2) -> bool + 'a,
    ) -> Entrant<'a> {
        // Each pass goes on through the points, so that no branch predictor learns a few of them.
        let mut points = self.points.iter().cycle();
        Entrant::once(move || {
            for _ in 0..self.copies {
                let made = make();
                for &point in points.by_ref().take(self.count) {
                    black_box(contains(&made, point));
                }
            }
        })
    }
}
