//! Point-inside, beside tg, geo, GEOS and two loops that use no index.

mod calls;
mod cold;
mod crowd;
mod first;
pub mod geos;
pub mod index;
mod loops;
mod peers;
mod tg;

use crate::bench::Bench;
use crate::random::Random;
use crate::shapes::{COUNTRIES, HARD_CASES, SPRITES, Shape};
use anyhow::Result;
use parry2d::math::Vec2;

/// Too many outcomes for a branch predictor to learn.
const POINT_COUNT: usize = 1 << 16;

pub fn run(bench: &mut Bench) -> Result<()> {
    let shapes = Shape::read_all(&[&SPRITES[..], &COUNTRIES, &HARD_CASES].concat())?;
    calls::random(bench, &shapes);
    calls::near_outline(bench, &shapes);
    calls::transformed(bench, &shapes);
    cold::run(bench, &shapes);
    first::run(bench, &shapes);
    crowd::many_polygons(bench);
    crowd::two_threads(bench, &shapes);
    index::build_time(bench, &shapes);
    index::memory(bench, &shapes);
    index::hostile(bench);
    Ok(())
}

/// Points spread evenly over the bounds plus a tenth.
pub fn random_points(shape: &Shape) -> Vec<Vec2> {
    Random::new(2).many(POINT_COUNT, |random| random.point_in(&shape.bounds, 1.1))
}

/// Whether an inexact method may put the point on either side of the outline.
fn is_within_rounding(shape: &Shape, point: Vec2) -> bool {
    use parry2d::{query::PointQuery, shape::Segment};
    let reach = shape.bounds.mins.abs().max(shape.bounds.maxs.abs());
    let rounding = 8.0 * f32::EPSILON * reach.max_element();
    let distance = |(from, to)| Segment::new(from, to).distance_to_local_point(point, true);
    shape.edges().any(|edge| distance(edge) <= rounding)
}
