//! Running and jumping over generated ground.

use super::level_for;
use super::terrain::{Cut, Terrain};
use crate::level::{Level, feet};
use crate::support::{between, for_seeds, is_near};
use fastrand::Rng;
use polyhit::Sides;

/// Where each frame ends and whether it stands, for a player who runs this `way` and often jumps.
fn play(terrain: &Terrain, mut level: Level, way: f32, seed: u64) -> Vec<([f32; 2], bool)> {
    terrain.build(&mut level, &mut Rng::with_seed(seed + terrain.cut as u64));
    let (rng, start) = (
        &mut Rng::with_seed(seed),
        terrain.span[usize::from(way < 0.0)],
    );
    let (hero, speed, mut rise) = (
        terrain.stand(&mut level, start),
        between(rng, 0.6, 1.4),
        0.0,
    );
    let frame = |_| {
        let sides = level.walk(hero, [speed * way, rise]).footing.sides;
        let ([x, y], stands) = (level.position(hero), sides.contains(Sides::BOTTOM));
        let [low, high] = terrain.heights(&level, x);
        assert!(
            y > low && (!stands || y < high),
            "at {x}, {y}, not {low}..{high}: {level:?}: {terrain:?}"
        );
        let (jumps, height) = (rng.u8(..4) == 0, between(rng, 0.3, 3.0));
        rise = match stands {
            true if jumps => height,
            true => 0.0,
            false => rise - 0.37,
        };
        ([x * way, y], stands)
    };
    (0..120).map(frame).collect()
}

#[test]
fn it_lands_on_its_path_and_never_under_it() {
    for_seeds(280, |rng, seed| {
        let frames = play(&Terrain::any(rng), level_for(seed), 1.0, seed);
        let landings = frames.windows(2).filter(|pair| pair[1].1 && !pair[0].1);
        assert!(landings.count() > 1 && frames[119].0[0] > 0.0, "{frames:?}");
    });
}

#[test]
fn a_mirrored_or_recut_level_plays_the_same() {
    for_seeds(140, |rng, seed| {
        // Far out, rounding soon decides a landing one way or the other.
        let near = || feet().filter(|it| !it.is_far_out());
        let level = || near().nth(seed as usize % near().count()).unwrap();
        let terrain = Terrain::new(rng, Cut::OnePolygon);
        let plain = play(&terrain, level(), 1.0, seed);
        let cut = rng.choice(Cut::SOLID).unwrap();
        for (other, way) in [
            (terrain.recut(cut), 1.0),
            (terrain.mirrored().recut(cut), -1.0),
        ] {
            for (frame, (a, b)) in plain
                .iter()
                .zip(play(&other, level(), way, seed))
                .enumerate()
            {
                let is_same = is_near(a.0, b.0, 0.05) && a.1 == b.1;
                assert!(
                    is_same,
                    "frame {frame}: {a:?}, {b:?}: {:?}: {other:?}",
                    level()
                );
            }
        }
    });
}
