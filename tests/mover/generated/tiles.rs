//! Pixel games: tiles and motions in whole numbers, so that meetings at seams are exact ties.

use crate::level::Level;
use crate::support::{corners, for_seeds, is_near, rectangle, rings};
use fastrand::Rng;
use polyhit::{Body, Sides};

const SIDE: u8 = 8;
const START: [f32; 2] = [24.0, 24.0];

/// The corners of each tile of a walled room, which has a space to start in.
fn room(rng: &mut Rng) -> Vec<[[f32; 2]; 4]> {
    let mut tiles = Vec::new();
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let is_border = [x, y].iter().any(|&at| at == 0 || at == SIDE - 1);
        if is_border || rng.u8(..4) == 0 && !matches!((x, y), (3, 3 | 4)) {
            let [x, y] = [x, y].map(|at| 8.0 * f32::from(at));
            tiles.push(corners(x, y, x + 8.0, y + 8.0));
        }
    }
    rng.shuffle(&mut tiles);
    tiles
}

/// Plays the same motions among a body for each tile, and in one polygon with no seams.
fn compare(frame: fn(&mut Level, Body, [f32; 2]) -> Sides) {
    for_seeds(200, |rng, _| {
        let tiles = room(rng);
        let [mut cut, mut whole] = [(); 2].map(|()| Level::new([0.0; 2], 0.0));
        tiles.iter().for_each(|tile| _ = cut.add_ring(tile));
        whole.add(&rings(&tiles, &[]), [0.0; 2]);
        let shape = rectangle(0.0, 0.0, 6.0, rng.choice([6.0, 12.0, 16.0]).unwrap());
        let gait = cut.gait(rng.choice([0.0, 3.0]).unwrap(), 0.0);
        let mut players = [cut, whole].map(|mut level| {
            let hero = level.add(&shape, START);
            level.scene.set_gait(hero, Some(gait)).unwrap();
            (level, hero)
        });
        let mut motion = [0.0; 2];
        for _ in 0..200 {
            if rng.u8(..4) == 0 {
                let speed = rng.choice([1.0, 2.0, 4.0]).unwrap();
                motion = [(); 2].map(|()| speed * f32::from(rng.i8(-2..=2)));
            }
            let [a, b] = (players.each_mut())
                .map(|(level, hero)| (frame(level, *hero, motion), level.position(*hero)));
            let is_same = a.0 == b.0 && is_near(a.1, b.1, 0.001);
            assert!(is_same, "by {motion:?}: {a:?}, not {b:?}: {tiles:?}");
            // The two round differently, which would decide the next tie.
            let snapped = a.1.map(|part| (part * 64.0).round() / 64.0);
            if a.1 != snapped || b.1 != snapped {
                (players.iter_mut()).for_each(|(level, hero)| level.put(*hero, snapped));
            }
        }
    });
}

#[test]
fn a_walker_cannot_tell_tiles_from_one_polygon() {
    compare(|level, hero, motion| level.walk(hero, motion).footing.sides);
}

#[test]
fn a_mover_cannot_tell_tiles_from_one_polygon() {
    compare(|level, hero, motion| level.go(hero, motion).sides);
}
