//! Offsets that are far wider than a shape's edges are long.

use crate::support::clean::{area, assert_clean};
use crate::support::{between, disc, for_seeds, polygon, rings};
use crate::{atoll, clearance, edges, wide};
use polyhit::{Error, Polygon, Transform};
use std::f64::consts::PI;

/// Judges the result's boundary, and points all over, by their distance from the shape's edges.
fn assert_offset(shape: &Polygon, offset: f32, tolerance: f32) {
    let made = shape.outline(None, offset, tolerance).unwrap();
    assert_clean(&made, offset);
    let [left, bottom, right, top] = shape.bounds(None).unwrap().unwrap();
    let (boundary, reach) = (edges(shape, &Transform::IDENTITY), offset.max(0.0));
    let margin = f64::from(tolerance + 2e-6 * (right - left + offset.abs()));
    let beyond = |point: [f32; 2]| {
        let sign = if shape.contains(None, point) {
            -1.0
        } else {
            1.0
        };
        sign * clearance(&boundary, wide(point)) - f64::from(offset)
    };
    for [a, b] in edges(&made, &Transform::IDENTITY) {
        for point in [a, [0, 1].map(|i| a[i].midpoint(b[i]))] {
            let error = beyond(point.map(|part| part as f32));
            assert!(error.abs() <= margin, "{offset}: {point:?} by {error}");
        }
    }
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let point = [[left, right], [bottom, top]].map(|[a, b]| between(rng, a - reach, b + reach));
        let is_right = made.contains(None, point) == (beyond(point) < 0.0);
        assert!(is_right || beyond(point).abs() <= margin, "{point:?}");
    }
}

#[test]
fn a_wide_offset_is_within_its_tolerance_of_the_true_one() {
    for_seeds(24, |rng, seed| {
        let mut shape = atoll(rng, 400);
        if seed % 2 == 0 {
            shape = polygon(&disc(600, 10.0));
            shape.begin_hole();
            shape.add_ellipse([6.0, 0.0], [2.0, 3.0], 300).unwrap();
        }
        let offset = rng.choice([-20.0, -6.5, -2.0, 2.5, 9.0, 200.0]).unwrap();
        assert_offset(&shape, offset, rng.choice([1e-3, 0.02]).unwrap());
    });
}

#[test]
fn a_fine_disc_shrinks_to_nothing() {
    for (count, tolerance) in [(500, 0.0), (2000, 0.0), (2000, 0.25)] {
        let fine = polygon(&disc(count, 10_000.0));
        let gone = fine.outline(None, -10_500.0, tolerance).unwrap();
        assert_eq!(gone.vertex_count(), 0);
    }
}

#[test]
fn a_convex_shape_shrinks_past_its_fine_corners_with_no_tolerance() {
    let corner = |[x, y]: [f32; 2]| [x + 100_f32.copysign(x), y + 100_f32.copysign(y)];
    let tile: Vec<_> = disc(1001, 20.0).into_iter().map(corner).collect();
    let core = polygon(&tile).outline(None, -100.0, 0.0).unwrap();
    assert!((area(&core) - 1600.0).abs() < 1.0, "{}", area(&core));
    assert_offset(&polygon(&tile), -100.0, 0.0);
}

#[test]
fn a_traced_disc_shrinks_almost_to_its_centre() {
    let is_solid = |x, y| (x as f32 - 255.5).hypot(y as f32 - 255.5) < 256.0;
    let mut sprite = rings(&[], &[]);
    sprite.add_sprite([512; 2], is_solid, 0.0).unwrap();
    assert_offset(&sprite, -250.0, 0.25);
}

#[test]
fn a_long_stroke_with_a_wide_brush_has_an_area() {
    // It goes round a square of side 20, and then scribbles inside that.
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut path = vec![
        [0.0, 0.0],
        [20.0, 0.0],
        [20.0, 20.0],
        [0.0, 20.0],
        [0.0, 0.0],
    ];
    path.extend((0..800).map(|_| [(); 2].map(|()| between(rng, 0.0, 20.0))));
    let mut stroke = rings(&[], &[]);
    stroke.begin_line();
    stroke.add_vertices(path).unwrap();
    assert_offset(&stroke, 200.0, 0.1);
    stroke.set_radius(200.0).unwrap();
    let found = f64::from(stroke.measure(None).unwrap().unwrap().area);
    assert!((found / (400.0 + 80.0 * 200.0 + PI * 40_000.0) - 1.0).abs() < 1e-3);
    assert_eq!(stroke.outline(None, 0.0, 0.0).err(), Some(Error::Limit));
}
