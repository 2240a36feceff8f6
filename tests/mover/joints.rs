//! Walkers where two bodies join, and rounding leaves one a hair above the other.

use crate::foot::Foot;
use crate::level::{FAR_OUT, Level, feet, line};
use crate::support::{between, for_seeds, polygon};
use fastrand::Rng;
use polyhit::Sides;

fn any_of(rng: &mut Rng, levels: impl Iterator<Item = Level>) -> Level {
    let mut levels = Vec::from_iter(levels);
    levels.swap_remove(rng.usize(..levels.len())).displaced(rng)
}

fn add_one_way_lines(level: &mut Level, corners: &[[f32; 2]]) {
    for ends in corners.windows(2) {
        let end = [0, 1].map(|k| ends[1][k] - ends[0][k]);
        let body = level.add(&line(&[[0.0; 2], end]), ends[0]);
        level.set_sides(body, Sides::UPWARD);
    }
}

#[test]
fn a_round_foot_that_takes_no_steps_keeps_to_a_ramp_at_the_slope_limit() {
    for_seeds(200, |rng, _| {
        let mut level = any_of(rng, feet().filter(|level| level.foot.is_round()));
        level.add_box([0.0, 0.0, 16.0, 16.0]);
        level.add(
            &polygon(&[[0.0, 0.0], [16.0, 0.0], [0.0, 16.0]]),
            [16.0, 0.0],
        );
        let hero = level.stand([12.0, 16.0], 0.0);
        let frames = rng.choice([1_u8, 7, 40]).unwrap();
        for _ in 0..frames {
            level.stride(hero, [16.0 / f32::from(frames), 0.0]);
        }
    });
}

#[test]
fn a_walk_that_starts_just_short_of_a_one_way_crest_goes_over_it() {
    for_seeds(200, |rng, _| {
        let mut level = Level::new(FAR_OUT, between(rng, 0.0, 6.0)).displaced(rng);
        level.foot = Foot::Ball;
        let corners = [[-20.0, 3.0], [-8.0, 0.0], [0.0, 0.0], [12.0, -3.0]];
        add_one_way_lines(&mut level, &corners);
        let hero = level.stand([-2.0, 0.0], 0.0);
        for hairs in 0..20_u8 {
            level.put(hero, [f32::from(hairs) / 2000.0, 0.0]);
            level.stride(hero, [0.0, -1.0]);
            level.stride(hero, [-2.0, -1.0]);
        }
    });
}

/// Near the origin, the search for a seat forgives more than the walk that follows it.
#[test]
fn a_new_shape_in_a_one_way_dip_leaves_a_walker_above_both_slopes() {
    for_seeds(200, |rng, _| {
        let mut level = Level::new([between(rng, 20.0, 40.0), 0.0], between(rng, 0.0, 6.0));
        let slope = between(rng, 0.2, 0.8);
        add_one_way_lines(
            &mut level,
            &[-24.0, 0.0, 24.0].map(|x: f32| [x, x.abs() * slope]),
        );
        let [round, flat] = [Foot::Ball, Foot::Legs].map(|foot| level.shape(&foot.shape()));
        let hero = level.stand([8.0, 12.0 * slope], 5.0);
        for hairs in 0..20_u8 {
            level.scene.set_polygon(hero, &round).unwrap();
            level.stride(hero, [-8.0 + f32::from(hairs) / 200_000.0, 0.0]);
            level.scene.set_polygon(hero, &flat).unwrap();
            let way = rng.choice([-8.0, 8.0]).unwrap();
            for end in [way, 8.0] {
                let across = end - level.position(hero)[0];
                level.reach(hero, [across, 0.0], [end, 12.0 * slope], Sides::BOTTOM);
            }
        }
    });
}

/// On a diagonal, the buried top or bottom of a tile is as near as the wall.
#[test]
fn a_diagonal_from_a_seam_in_a_wall_meets_only_the_wall() {
    let slide = |mut level: Level, across: f32| {
        let (way, side) = match across > 0.0 {
            true => (1.0, Sides::RIGHT),
            false => (-1.0, Sides::LEFT),
        };
        for tile in -8..8_i8 {
            level.add_box([way * 8.0 - 4.0, f32::from(tile) * 8.0, 8.0, 8.0]);
        }
        let hero = level.add_walker([0.0; 2], 0.0);
        for rise in [[-2.0; 12], [2.0; 12]].concat() {
            let y = level.position(hero)[1];
            level.reach(hero, [across, rise], [0.0, y + rise], side);
        }
    };
    for across in [-2.0, 2.0] {
        feet().for_each(|level| slide(level, across));
    }
    for_seeds(200, |rng, _| {
        let across = between(rng, 1.5, 2.5) * rng.choice([-1.0, 1.0]).unwrap();
        slide(any_of(rng, feet()), across);
    });
}

#[test]
fn the_seams_of_the_far_wall_hold_no_walker_over_a_shaft_of_just_its_width() {
    for mut level in feet().filter(|level| level.foot == Foot::Box) {
        level.add_box([-20.0, -32.0, 16.0, 32.0]);
        for tile in -4..4_i8 {
            level.add_box([4.0, f32::from(tile) * 8.0, 8.0, 8.0]);
        }
        let hero = level.stand([-6.0, 0.0], 3.0);
        level.reach(hero, [12.0, -4.0], [0.0, -2.0], Sides::RIGHT);
    }
}
