//! Walkers that are heaped on each other, on lifts and in the way of walls.

use super::level_for;
use crate::foot::Foot;
use crate::level::Level;
use crate::support::{between, edges::Edges, for_seeds, is_near, polygon, rectangle};
use fastrand::Rng;
use polyhit::{Body, FillRule, Polygon, Sides, Transform, YAxis};

/// Drops walkers of any shape from high up, one at a time, until each stands.
fn heap(level: &mut Level, rng: &mut Rng, count: u8) -> Vec<(Body, Foot)> {
    let (usual, reach) = (level.foot, 2.0 * f32::from(count));
    let drop = |index: u8| {
        level.foot = rng
            .choice([usual, usual, Foot::Ball, Foot::Capsule])
            .unwrap();
        let at = [between(rng, -reach, reach), 16.0 * f32::from(index) + 1.0];
        let walker = level.add_walker(at, 0.0);
        let mut falls = (0..8).map(|_| level.walk(walker, [0.0, -999.0]).footing);
        assert!(
            falls.any(|footing| footing.ground.is_some()),
            "from {at:?}: {level:?}"
        );
        (walker, level.foot)
    };
    (0..count).map(drop).collect()
}

/// Those that are not crushed are in neither the floor nor each other.
#[track_caller]
fn assert_apart(level: &Level, pile: &[(Body, Foot)]) {
    let is_free = |it: &&(Body, Foot)| !level.scene.footing(it.0).unwrap().unwrap().crushed;
    let place = |&(walker, foot): &(Body, Foot)| {
        let (at, (core, radius)) = (level.position(walker), foot.core(level.rounding()));
        (at, Edges::new(&polygon(&core), &Transform::at(at)), radius)
    };
    let places = Vec::from_iter(pile.iter().filter(is_free).map(place));
    for (index, (at, a, own)) in places.iter().enumerate() {
        assert!(
            at[1] > -level.rounding(),
            "in the floor at {at:?}: {level:?}"
        );
        for (other, b, radius) in &places[..index] {
            let is_sunk = a.overlaps(b, 0.0) || a.gap(b) < (own + radius).into();
            assert!(!is_sunk, "{at:?} is in {other:?}: {level:?}");
        }
    }
}

#[test]
fn a_pile_rides_a_lift_as_one() {
    for_seeds(56, |rng, seed| {
        let (mut level, count) = (level_for(seed), rng.choice([3, 7, 12, 40]).unwrap());
        let lift = level.add(&rectangle(-200.0, -8.0, 200.0, 0.0), [0.0; 2]);
        let pile = heap(&mut level, rng, count);
        let seats = Vec::from_iter(pile.iter().map(|&(walker, _)| level.position(walker)));
        for _ in 0..6 {
            let reach = rng.choice([0.5, 3.0, 50.0]).unwrap();
            let to = [(); 2].map(|()| between(rng, -reach, reach));
            let hits = level.scene.drive(lift, &level.at(to)).unwrap();
            assert!(
                hits.len() == pile.len() && hits.iter().all(|hit| hit.carried && !hit.crushed),
                "{} of {count}: {level:?}: {:?}",
                hits.len(),
                hits.iter().find(|hit| hit.crushed || !hit.carried)
            );
            for (&(walker, _), [x, y]) in pile.iter().zip(&seats) {
                let (at, seat) = (level.position(walker), [x + to[0], y + to[1]]);
                assert!(
                    is_near(at, seat, 2.0 * level.rounding()),
                    "at {at:?}, not {seat:?}: {level:?}"
                );
            }
        }
    });
}

#[test]
fn a_wall_sweeps_a_pile_over_open_ground_and_crushes_none() {
    for_seeds(56, |rng, seed| {
        let (mut level, count) = (level_for(seed), rng.u8(2..9));
        level.add_floor();
        let pile = heap(&mut level, rng, count);
        let wall = level.add(&rectangle(-1.0, 0.0, 0.0, 300.0), [-70.0, 0.0]);
        let (speed, mut x) = (rng.choice([1.0, 2.7, 9.0]).unwrap(), -70.0);
        while x < 40.0 {
            x += speed;
            let hits = level.scene.drive(wall, &level.at([x, 0.0])).unwrap();
            assert!(hits.iter().all(|hit| !hit.crushed), "at {x}: {level:?}");
            assert_apart(&level, &pile);
            for &(walker, _) in &pile {
                assert!(
                    level.position(walker)[0] > x + 4.0 - level.rounding(),
                    "at {x}: {level:?}"
                );
                level.walk(walker, [0.0, -1.0]);
            }
        }
    });
}

#[test]
fn a_pile_that_is_pressed_is_crushed_or_keeps_apart() {
    for_seeds(56, |rng, seed| {
        let (mut level, count) = (level_for(seed), rng.u8(2..9));
        level.add_floor();
        let pile = heap(&mut level, rng, count);
        let press = level.add(&rectangle(-200.0, 0.0, 200.0, 200.0), [0.0, 140.0]);
        let (speed, mut y) = (rng.choice([1.3, 4.0, 9.0]).unwrap(), 140.0);
        while y > 6.0 {
            y = f32::max(y - speed, 6.0);
            level.scene.drive(press, &level.at([0.0, y])).unwrap();
            assert_apart(&level, &pile);
            for &(walker, foot) in &pile {
                let is_under = level.position(walker)[1] + foot.height() < y + level.rounding();
                let is_crushed = level.scene.footing(walker).unwrap().unwrap().crushed;
                assert!(is_under || is_crushed, "at {y}: {level:?}");
            }
        }
    });
}

#[test]
fn sprites_on_one_spawn_point_come_apart() {
    for_seeds(28, |rng, seed| {
        let (mut level, teeth) = (level_for(seed), between(rng, 0.0, 2.5));
        let is_solid = |x: usize, y: usize| {
            let (x, y) = (x as f32 - 9.5, y as f32 - 9.5);
            x.hypot(y) < 10.0 - teeth * (3.0 * y.atan2(x)).sin().powi(2)
        };
        let mut sprite = Polygon::new(FillRule::NonZero, YAxis::Up).unwrap();
        sprite.add_sprite([20, 20], is_solid, 0.0).unwrap();
        level.add_floor();
        let twins = [0.0, rng.choice([0.0, 0.3, 1.0]).unwrap()].map(|x| {
            let twin = level.add(&sprite, [x, 0.0]);
            level
                .scene
                .set_gait(twin, Some(level.gait(0.0, 0.0)))
                .unwrap();
            twin
        });
        let mut frame = || twins.map(|twin| level.walk(twin, [0.0, -1.0]).footing);
        let last = (0..40).map(|_| frame()).last().unwrap();
        assert!(
            last.iter()
                .all(|it| it.sides == Sides::BOTTOM && !it.crushed),
            "{level:?}: {last:?}"
        );
        let [a, b] = twins.map(|twin| Edges::new(&sprite, &Transform::at(level.position(twin))));
        assert!(!a.overlaps(&b, level.rounding().into()), "{level:?}");
    });
}
