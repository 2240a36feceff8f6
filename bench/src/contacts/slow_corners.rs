//! Inputs that defeat the usual ways of pruning a contact query.

use super::Pair;
use super::collider::{Collider, Meeting, Place};
use super::large::{measure, piled};
use crate::bench::Bench;
use crate::random::Random;
use crate::report::Table;
use crate::report::Unit::{Count, Time};
use crate::shapes::{SPRITE_SIZE, Shape};
use crate::timing::median_and_worst;
use anyhow::Result;
use parry2d::math::Vec2;
use std::f64::consts::{PI, TAU};

const POSE_COUNT: usize = 32;

pub fn run(bench: &mut Bench) -> Result<()> {
    let columns = [("vertices", Count), ("median", Time), ("worst", Time)];
    let caption = format!("polyhit's time for one query, over {POSE_COUNT} poses:");
    let mut table = Table::new("slow-corners", &caption, &columns);
    type Timer = fn(&mut Bench, usize, &str) -> Result<[f64; 2]>;
    let rows: [(&str, usize, bool, Timer); 5] = [
        ("contact of thin stars", 70, false, thin_stars),
        ("gap in a round hole", 1_000, false, round_hole),
        ("gap in a round hole", 10_000, true, round_hole),
        ("gap in a round hole", 100_000, true, round_hole),
        ("edit, then a far query", 10_000, false, edit_then_far_query),
    ];
    for (name, vertices, is_large, time) in rows {
        if bench.wants(&table, name) && (!is_large || bench.wants_large()) {
            let [median, worst] = time(bench, vertices, name)?;
            table.row(name, &[vertices as f64, median, worst]);
        }
    }
    bench.report.add(table);
    Ok(())
}

/// Nearly concentric, so that every spike crosses many of the other's.
fn thin_stars(bench: &mut Bench, vertices: usize, name: &str) -> Result<[f64; 2]> {
    let star = Shape::radial("star", vertices, |index| {
        [1.0, 0.05][index % 2] * SPRITE_SIZE
    });
    let pair = Pair::new(bench, [star.clone(), star], |_| ())?;
    let meetings = piled(POSE_COUNT);
    let [median, worst, _] = measure(bench, &pair, bench.sample(&meetings), name);
    Ok([median, worst])
}

/// Centred, so that every edge is nearly the nearest.
fn round_hole(bench: &mut Bench, vertices: usize, name: &str) -> Result<[f64; 2]> {
    let (inner, outer) = (SPRITE_SIZE, 1.01 * SPRITE_SIZE);
    let disc = |radius| Shape::radial("disc", vertices, |_| radius);
    let plate = Shape::rectangle(4.0 * outer, 4.0 * outer).pierced(&disc(outer));
    let pair = Pair::new(bench, [plate, disc(inner)], |_| ())?;
    let angles = Random::new(11).many(POSE_COUNT, Random::angle);
    let [plate, peg] = &pair.polyhit;
    let angles = bench.sample(&angles);
    let meetings: Vec<_> = angles
        .iter()
        .map(|&angle| meeting(Vec2::ZERO, angle))
        .collect();
    let timed = bench
        .pace
        .itemize(&meetings, |meeting| plate.gap(peg, meeting));

    // From a corner of the peg to the side of the hole that most nearly faces it.
    let half_step = PI / vertices as f64;
    let wrong = angles.iter().zip(&timed).filter(|(angle, (gap, _))| {
        let aside = f64::from(**angle).rem_euclid(TAU / vertices as f64) - half_step;
        let expected = f64::from(outer) * half_step.cos() - f64::from(inner) * aside.cos();
        gap.is_none_or(|gap| (f64::from(gap) - expected).abs() > 1e-4)
    });
    bench
        .report
        .expect_none(&format!("{name}: the gap is wrong"), wrong);
    Ok(median_and_worst(&timed))
}

/// The query's bounds are nowhere near the polygon, so it needs no outline.
fn edit_then_far_query(bench: &mut Bench, vertices: usize, name: &str) -> Result<[f64; 2]> {
    let island = Shape::island(vertices);
    let (first, size) = (island.rings[0].vertices[0], island.size());
    let [mut edited, other] =
        Pair::new(bench, [island, Shape::sprite("hexagon")?], |_| ())?.polyhit;
    let edits = Random::new(12).many(POSE_COUNT, |random| {
        let far = meeting(random.direction() * 3.0 * size, random.angle());
        (first + random.direction(), far)
    });
    let timed = bench.pace.itemize(bench.sample(&edits), |(vertex, far)| {
        edited.polygon.set_vertex(0, *vertex);
        edited.contact(&other, far)
    });
    let hits = timed.iter().filter_map(|(hit, _)| *hit);
    bench.report.expect_none(&format!("{name}: it hits"), hits);
    Ok(median_and_worst(&timed))
}

fn meeting(position: Vec2, angle: f32) -> Meeting {
    Meeting {
        a: Place::new(Vec2::ZERO, 0.0),
        b: Place::new(position, angle),
        motion: Vec2::ZERO,
    }
}
