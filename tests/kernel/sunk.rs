//! Shapes on a grid of pixels, deep in each other, where nearly everything ties.

use crate::support::{for_seeds, polygon};
use fastrand::Rng;
use polyhit::{OnHit, Polygon, Scene, Transform};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

struct Sprite {
    rows: Vec<u64>,
    polygon: Polygon,
}

impl Sprite {
    /// A disc with lumps, and perhaps holes.
    fn random(rng: &mut Rng) -> Self {
        let (side, lumps) = (rng.u32(16..48), f64::from(rng.u8(0..3)) / 10.0);
        let (half, waves) = (f64::from(side) / 2.0, f64::from(rng.u8(2..8)));
        let row = |y: u32| {
            let is_solid = |&x: &u32| {
                let [x, y] = [x, y].map(|part| f64::from(part) + 0.5 - half);
                x.hypot(y) < half * (1.0 - lumps + lumps * (waves * y.atan2(x)).sin())
            };
            (0..side).filter(is_solid).map(|x| 1_u64 << x).sum()
        };
        let mut rows: Vec<u64> = (0..side).map(row).collect();
        for _ in 0..rng.u8(..3) * 4 {
            rows[rng.usize(..side as usize)] &= !(7 << rng.u32(..side));
        }
        let mut polygon = polygon(&[]);
        for (y, row) in rows.iter().enumerate() {
            for x in (0..side).filter(|x| row >> x & 1 == 1) {
                let [x, y] = [x as f32, y as f32];
                polygon.add_box([x, y], [x + 1.0, y + 1.0]).unwrap();
            }
        }
        Self { rows, polygon }
    }

    fn shares_a_pixel(&self, other: &Self, [x, y]: [i32; 2]) -> bool {
        other.rows.iter().zip(y..).any(|(&row, y)| {
            let own = usize::try_from(y).ok().and_then(|y| self.rows.get(y));
            let (own, row) = (u128::from(*own.unwrap_or(&0)), u128::from(row));
            (own << (-x).max(0)) & (row << x.max(0)) != 0
        })
    }

    /// From a whole offset, the shortest push is a whole number of pixels each way.
    fn shortest_push(&self, other: &Self, at: [i32; 2]) -> f32 {
        let shifts = (-60..=60).flat_map(|x| (-60..=60).map(move |y| [x, y]));
        let free = shifts.filter(|[x, y]| !self.shares_a_pixel(other, [at[0] + x, at[1] + y]));
        (free.map(|[x, y]| x * x + y * y).min().unwrap() as f32).sqrt()
    }
}

#[test]
fn pixel_art_gets_the_shortest_push_and_way_out() {
    let freed = AtomicU32::new(0);
    for_seeds(40, |rng, _| {
        let (a, other) = (Sprite::random(rng), Sprite::random(rng));
        let b = if rng.bool() { &a } else { &other };
        let spread = rng.i32(0..8);
        let offset = [(); 2].map(|()| rng.i32(-spread..=spread));
        let (right, start) = (a.shortest_push(b, offset), offset.map(|part| part as f32));
        let at = Transform::at(start);

        let hit = a.polygon.contact(None, &b.polygon, Some(&at), 99.0);
        let hit = hit.unwrap().unwrap();
        let is_right = (hit.distance.min(0.0) + right).abs() < 1e-4;
        assert!(is_right && !hit.not_shortest, "{hit:?}, {right}");

        let mut scene = Scene::new();
        scene.add(&a.polygon, &Transform::IDENTITY).unwrap();
        let mover = scene.add(&b.polygon, &at).unwrap();
        let movement = scene.move_body(mover, [0.0; 2], OnHit::Slide).unwrap();
        // A mover that is squeezed between two lumps stays there.
        if !movement.hits.iter().any(|hit| hit.hit.started_inside) {
            let [x, y] = scene.transform(mover).unwrap().origin;
            let moved = (x - start[0]).hypot(y - start[1]);
            assert!((moved - right).abs() < 1e-3, "{moved}, {right}");
            freed.fetch_add(1, Relaxed);
        }
    });
    assert!(freed.into_inner() >= 5);
}

#[test]
fn a_jittery_line_leaves_its_own_copy_with_steps_to_spare() {
    for_seeds(6, |rng, _| {
        let mut at = [0.0; 2];
        let mut line = polygon(&[]);
        line.begin_line();
        for _ in 0..100 {
            at = at.map(|part| part + f32::from(rng.i8(-1..=1)));
            line.add_vertices([at]).unwrap();
        }
        let hit = line.contact(None, &line, None, 0.0).unwrap().unwrap();
        assert!(!hit.not_shortest, "{hit:?}");
        let freed = Transform::at(hit.normal.map(|part| part * -hit.distance));
        let stuck = line.sweep(None, &line, Some(&freed), [0.0; 2]);
        assert_eq!(stuck, Ok(None), "{hit:?}");
    });
}
