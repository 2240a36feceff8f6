//! Hostile shapes as ground and as platforms, and walkers in hostile numbers.

use crate::calls::{USUAL_SIZE, costly, size};
use crate::pairs::rounding;
use crate::support::{edges::Edges, hostile, on_a_small_stack, rectangle};
use crate::{ROUNDING, has_area};
use polyhit::{Body, Gait, Polygon, Scene, Transform, WalkFlags};

fn add_walker(scene: &mut Scene, shape: &Polygon, at: [f32; 2]) -> Body {
    let walker = scene.add(shape, &Transform::at(at)).unwrap();
    let gait = Gait::default().with_step_height(3.0).with_corner_nudge(2.0);
    scene.set_gait(walker, Some(gait)).unwrap();
    walker
}

#[test]
fn a_walker_stays_out_of_each_hostile_shape() {
    on_a_small_stack(|| {
        let square = rectangle(-5.0, -5.0, 5.0, 5.0);
        for (name, shape) in hostile::all(size()) {
            let mut scene = Scene::new();
            let ground = scene.add(&shape, &Transform::IDENTITY).unwrap();
            let walker = add_walker(&mut scene, &square, [8.0, 400.0]);
            let places =
                |scene: &Scene| [ground, walker].map(|body| scene.transform(body).unwrap());
            let judge = |scene: &Scene, before, is_answered: bool| {
                let [below, above] = places(scene);
                assert!(is_answered || [below, above] == before, "{name}");
                let is_sunk = has_area(name)
                    && Edges::new(&shape, &below).overlaps(&Edges::new(&square, &above), ROUNDING);
                assert!(!is_sunk, "{name}");
            };
            for motion in [[0.0, -900.0], [20.0, -1.0], [-30.0, 2.0], [0.0, -9.0]] {
                let before = places(&scene);
                let walk = costly(name, "walk", || scene.walk(walker, motion, WalkFlags::NONE));
                judge(&scene, before, walk.is_some());
            }
            for (origin, turn) in [([3.0, 40.0], 0.0), ([3.0, 45.0], 0.1)] {
                let (before, to) = (
                    places(&scene),
                    Transform::new(origin, turn, [1.0; 2]).unwrap(),
                );
                let hits = costly(name, "drive", || scene.drive(ground, &to));
                judge(&scene, before, hits.is_some());
            }
        }
    });
}

#[test]
fn each_hostile_shape_walks_on_a_floor() {
    on_a_small_stack(|| {
        for (name, shape) in hostile::all(size()) {
            let mut scene = Scene::new();
            let slab = rectangle(-900.0, -600.0, 900.0, -500.0);
            let floor = scene.add(&slab, &Transform::IDENTITY).unwrap();
            let walker = add_walker(&mut scene, &shape, [0.0; 2]);
            let walk = costly(name, "walk as", || {
                scene.walk(walker, [90.0, -900.0], WalkFlags::NONE)
            });
            if let Some(walk) = walk.filter(|_| has_area(name)) {
                let lowest = shape.bounds(None).unwrap().unwrap()[1];
                let [x, y] = walk.footing.position;
                assert_eq!(walk.footing.ground, Some(floor), "{name}");
                assert!(
                    (x - 90.0).hypot(y + lowest + 500.0)
                        < 0.01_f32.max(rounding(&shape, &shape) as f32),
                    "{name}: {x}, {y}"
                );
            }
        }
    });
}

#[test]
fn a_push_is_passed_along_a_row_of_any_length() {
    on_a_small_stack(|| {
        for count in [33, size()] {
            let (mut scene, square) = (Scene::new(), rectangle(0.0, 0.0, 1.0, 1.0));
            let door = scene.add(&square, &Transform::at([-1.0, 0.0])).unwrap();
            let row: Vec<_> = (0..count)
                .map(|index| add_walker(&mut scene, &square, [index as f32, 0.0]))
                .collect();
            let hits = costly("a row", "drive", || {
                scene.drive(door, &Transform::at([-0.5, 0.0]))
            });
            let hits = hits.unwrap();
            assert!(hits.len() == count && hits.iter().all(|hit| !hit.crushed));
            for (index, walker) in row.into_iter().enumerate() {
                let [x, _] = scene.transform(walker).unwrap().origin;
                assert!((x - index as f32 - 0.5).abs() < 1e-3, "{index} of {count}");
            }
        }
    });
}

#[test]
fn a_heap_of_walkers_rides_or_is_refused() {
    on_a_small_stack(|| {
        // On one spot, and then in courses like bricks, where each stands on two.
        let (count, square) = (size() / 8, rectangle(0.0, 0.0, 1.0, 1.0));
        let wide = count.isqrt();
        let brick = |i: usize| {
            [
                (i % wide) as f32 + (i / wide % 2) as f32 / 2.0,
                (i / wide) as f32,
            ]
        };
        for (name, spread) in [("one spot", 0.0), ("bricks", 1.0)] {
            let (mut scene, slab) = (Scene::new(), rectangle(-9.0, -1.0, 900.0, 0.0));
            let lift = scene.add(&slab, &Transform::IDENTITY).unwrap();
            let heap: Vec<_> = (0..count)
                .map(|i| add_walker(&mut scene, &square, brick(i).map(|part| part * spread)))
                .collect();
            for &walker in heap.iter().take(USUAL_SIZE / 8) {
                costly(name, "settle", || {
                    scene.walk(walker, [0.0; 2], WalkFlags::NONE)
                });
            }
            let to = Transform::at([0.0, 0.25]);
            let hits = costly(name, "drive", || scene.drive(lift, &to));
            assert_eq!(scene.transform(lift) == Ok(to), hits.is_some(), "{name}");
            for &walker in heap.iter().filter(|_| hits.is_some()) {
                let footing = scene.footing(walker).unwrap().unwrap();
                assert!(
                    footing.crushed || footing.position[1] > 0.249,
                    "{name}: {footing:?}"
                );
            }
        }
    });
}
