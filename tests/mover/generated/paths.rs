//! A standing walker keeps to the one path that the ground gives it.

use super::level_for;
use super::terrain::{STEP_HEIGHT, Terrain};
use crate::foot::Foot;
use crate::level::Level;
use crate::support::{for_seeds, rectangle};
use fastrand::Rng;
use polyhit::Body;

/// Whole numbers end walks just at corners, where ties are.
const SPEEDS: [f32; 7] = [0.5, 0.83, 1.0, 2.0, 3.0, 7.7, 40.0];

/// Walks to the far end and back, and calls `frame` before each walk.
fn cross(
    terrain: &Terrain,
    level: &mut Level,
    rng: &mut Rng,
    mut frame: impl FnMut(&mut Level, Body, &mut Rng),
) {
    let hero = terrain.stand(level, terrain.span[0]);
    for (way, end) in [(1.0, terrain.span[1]), (-1.0, terrain.span[0])] {
        let (step, fall) = (
            rng.choice(SPEEDS).unwrap() * way,
            rng.choice([0.0, 0.3, 9.0]).unwrap(),
        );
        while let [x, _] = level.position(hero)
            && (end - x) * way > 0.0
        {
            frame(level, hero, rng);
            level.walk(hero, [step, -fall]);
            terrain.assert_on_path(level, hero, x + step);
        }
    }
}

#[test]
fn the_path_is_the_same_however_the_ground_is_cut() {
    for_seeds(280, |rng, seed| {
        let (terrain, mut level) = (Terrain::any(rng), level_for(seed));
        terrain.build(&mut level, rng);
        cross(&terrain, &mut level, rng, |_, _, _| {});
    });
}

#[test]
fn a_roof_that_the_path_only_touches_changes_nothing() {
    for_seeds(140, |rng, seed| {
        let (terrain, mut level) = (Terrain::any(rng), level_for(seed));
        terrain.build(&mut level, rng);
        for _ in 0..4 {
            let left = f32::from(rng.u8(..terrain.span[1].min(255.0) as u8));
            // The path is highest at an end, or where a corner is under the foot's middle or side.
            let under = (-16..=48_i8).map(|quarters| left + f32::from(quarters) / 4.0);
            let top = under.fold(f32::MIN, |top, x| top.max(terrain.path(level.foot, x)));
            let spare = rng.choice([0.0, 0.0, 0.125]).unwrap();
            level.add_box([left, top + level.foot.height() + spare, 8.0, 8.0]);
        }
        cross(&terrain, &mut level, rng, |_, _, _| {});
    });
}

#[test]
fn a_new_shape_or_a_flip_moves_it_only_along_up() {
    for_seeds(112, |rng, seed| {
        let (mut terrain, mut level) = (Terrain::any(rng), level_for(seed));
        terrain.step_height = STEP_HEIGHT;
        terrain.build(&mut level, rng);
        cross(&terrain, &mut level, rng, |level, hero, rng| {
            if rng.bool() {
                level.foot = rng.choice(Foot::ALL).unwrap();
                let shape = level.shape(&level.foot.shape());
                level.scene.set_polygon(hero, &shape).unwrap();
            } else {
                let mut flipped = level.scene.transform(hero).unwrap();
                flipped.x_axis = flipped.x_axis.map(|part| -part);
                level.scene.set_transform(hero, &flipped).unwrap();
            }
        });
    });
}

#[test]
fn a_pushed_row_goes_as_it_would_walk() {
    for_seeds(84, |rng, seed| {
        let (terrain, mut level) = (Terrain::any(rng), level_for(seed));
        // Round walkers on a slope touch at a slant, and so close up.
        let count = if level.foot.is_round() {
            1
        } else {
            rng.u8(1..=4)
        };
        terrain.build(&mut level, rng);
        let place = |wall: f32, index: u8| wall + 4.0 + 8.0 * f32::from(index);
        let row = Vec::from_iter((0..count).map(|i| terrain.stand(&mut level, place(-48.0, i))));
        let wall = level.add(&rectangle(-1.0, -200.0, 0.0, 200.0), [-48.0, 0.0]);
        let (speed, mut x) = (rng.choice(SPEEDS).unwrap().min(STEP_HEIGHT), -48.0);
        while x < terrain.span[1] {
            x += speed;
            level.scene.drive(wall, &level.at([x, 0.0])).unwrap();
            for (index, &walker) in (0..).zip(&row) {
                terrain.assert_on_path(&level, walker, place(x, index));
            }
        }
    });
}
