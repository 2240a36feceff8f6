//! Point-inside against exact integers and against the angle sum.

mod support;

use fastrand::Rng;
use polyhit::FillRule::{EvenOdd, NonZero};
use polyhit::{Error, Location, Polygon, Transform};
use support::{between, blob, cases, lattice::Lattice, polygon};

/// Checks the scan, both indexes and the batch. `build` must give a polygon that shares no index.
fn assert_all_paths(
    build: impl Fn() -> Polygon,
    points: &[[f32; 2]],
    want: &[Location],
    context: &str,
) {
    let indexed = build();
    let mut batch = vec![false; points.len()];
    // Enough points to have the index built, with no help from `prepare`.
    indexed
        .contains_many(None, &[[0.0; 2]; 8192], &mut [false; 8192])
        .unwrap();
    // And enough for a large shape's light index alone.
    let warm = build();
    warm.contains_many(None, &[[0.0; 2]; 64], &mut [false; 64])
        .unwrap();
    indexed.contains_many(None, points, &mut batch).unwrap();
    let mut scanned = build();
    for ((&point, &want), in_batch) in points.iter().zip(want).zip(batch) {
        scanned.set_vertex(0, scanned.vertex(0).unwrap()).unwrap();
        assert_eq!(
            scanned.locate(None, point),
            Ok(want),
            "scan at {point:?}: {context}"
        );
        assert_eq!(
            indexed.locate(None, point),
            Ok(want),
            "index at {point:?}: {context}"
        );
        assert_eq!(
            warm.locate(None, point),
            Ok(want),
            "runs at {point:?}: {context}"
        );
        assert_eq!(
            in_batch,
            want != Location::Outside,
            "batch at {point:?}: {context}"
        );
    }
}

#[test]
fn tangles_match_integer_arithmetic_at_every_scale() {
    let mut rng = Rng::with_seed(1);
    let halves: Vec<_> = (-1..18)
        .flat_map(|x| (-1..18).map(move |y| [x, y]))
        .collect();
    let placements = [
        (1.0, 0.0),
        (2_f64.powi(-148), 0.0),
        (2_f64.powi(125), -4.0),
        (1.0, 4_194_304.0),
    ];
    for case in 0..120 {
        let shape = Lattice::tangle(&mut rng, 8, 4, if case % 8 == 0 { 90 } else { 9 });
        let want: Vec<_> = halves.iter().map(|&point| shape.locate(point, 2)).collect();
        for (scale, shift) in placements {
            let place = |half: i64| ((half as f64 / 2.0 + shift) * scale) as f32;
            let points: Vec<_> = halves.iter().map(|point| point.map(place)).collect();
            let context = format!("{shape:?} * {scale} + {shift}");
            assert_all_paths(
                || shape.polygon(|whole| place(2 * whole)),
                &points,
                &want,
                &context,
            );
        }
    }
}

#[test]
fn points_one_float_from_an_edge_match_integer_arithmetic() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let mut shape = Lattice::tangle(&mut rng, 1 << 23, 3, 30);
        // A long walk of short steps too, so that tiles hold chains of edges.
        let (mut at, step) = ([1 << 22; 2], 1 << rng.u32(8..18));
        let walk = (0..400).map(|_| {
            at = at.map(|part: i64| part + rng.i64(-step..=step));
            at
        });
        shape.rings.push((walk.collect(), false));
        let near_edges: Vec<_> = (0..600)
            .map(|_| {
                let ring = &shape.rings[rng.usize(..shape.rings.len())].0;
                let (i, share) = (rng.usize(..ring.len()), rng.i64(0..=64));
                let (a, b) = (ring[i], ring[(i + 1) % ring.len()]);
                [0, 1].map(|k| a[k] + (b[k] - a[k]) * share / 64 + rng.i64(-1..=1))
            })
            .collect();
        let want: Vec<_> = near_edges
            .iter()
            .map(|&point| shape.locate(point, 1))
            .collect();
        let points: Vec<_> = near_edges
            .iter()
            .map(|point| point.map(|n| n as f32))
            .collect();
        assert_all_paths(
            || shape.polygon(|n| n as f32),
            &points,
            &want,
            "a fine tangle",
        );
    }
}

#[test]
fn lone_rings_of_every_small_size_match_integer_arithmetic() {
    let mut rng = Rng::with_seed(5);
    // The small lattices are full of repeated vertices, and of points in line with an edge.
    for (count, size) in (3..=26).flat_map(|count| [0, 2, 12, 1 << 23].map(|size| (count, size))) {
        for (rule, is_hole) in [(NonZero, false), (NonZero, true), (EvenOdd, false)] {
            let mut anywhere = || [(); 2].map(|()| rng.i64(0..=size));
            let ring: Vec<_> = (0..count).map(|_| anywhere()).collect();
            let mut spots: Vec<_> = (0..cases(100)).map(|_| anywhere()).collect();
            for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                for (share, miss) in [(0, 0), (0, 1), (3, 1), (4, 0), (5, 500)] {
                    let on_edge = [0, 1].map(|k| a[k] + (b[k] - a[k]) * share / 8);
                    spots.push(
                        on_edge.map(|n| n + rng.i64(-miss..=miss).clamp(-size - 1, size + 1)),
                    );
                }
            }
            let rings = vec![(ring, is_hole)];
            let shape = Lattice { rule, rings };
            let want: Vec<_> = spots.iter().map(|&spot| shape.locate(spot, 1)).collect();
            for scale in [-149, -75, 0, 50, 103].map(|power| 2_f64.powi(power)) {
                let place = |n: i64| (n as f64 * scale) as f32;
                let points: Vec<_> = spots.iter().map(|spot| spot.map(place)).collect();
                let context = format!("{shape:?} * {scale}");
                assert_all_paths(|| shape.polygon(place), &points, &want, &context);
            }
        }
    }
}

#[test]
fn long_wandering_rings_match_integer_arithmetic() {
    let mut rng = Rng::with_seed(6);
    // About the ends of a run of 63 edges, and of a word of 64 runs.
    for count in [25, 62, 63, 64, 126, 127, 253, 315, 316, 4032, 4033, 4500] {
        for (rule, stride) in [(NonZero, 1), (NonZero, 999), (EvenOdd, 9)] {
            // Short strides give many points that share a coordinate with a vertex.
            let mut wander = |count: usize| -> Vec<[i64; 2]> {
                let step = |at: &[i64; 2]| Some(at.map(|n| n + rng.i64(-stride..=stride)));
                std::iter::successors(Some([0, 0]), step)
                    .take(count)
                    .collect()
            };
            let rings = vec![
                (wander(count), false),
                (wander(2), false),
                (wander(70), true),
            ];
            let spots: Vec<_> = (0..cases(200))
                .map(|_| rings[0].0[rng.usize(..count)].map(|n| 2 * n + rng.i64(-3..=3)))
                .collect();
            let shape = Lattice { rule, rings };
            let want: Vec<_> = spots.iter().map(|&spot| shape.locate(spot, 2)).collect();
            // Each sign of zero in the shape meets each in the points.
            for (scale, zero) in [(1.0, 0.0), (-1.0, 0.0), (-1.0, -0.0), (1.0, -0.0)] {
                let place = |n: i64| if n == 0 { zero } else { n as f32 * scale / 2.0 };
                let points: Vec<_> = spots.iter().map(|spot| spot.map(place)).collect();
                let build = || shape.polygon(|n| n as f32 * scale);
                assert_all_paths(
                    build,
                    &points,
                    &want,
                    &format!("{count} by {stride} * {scale}"),
                );
            }
        }
    }
}

#[test]
fn points_far_away_or_not_finite_are_outside_any_grid() {
    let far = [
        f32::NAN,
        -f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN,
        1e6,
        -1e6,
    ];
    let points: Vec<_> = far
        .iter()
        .flat_map(|&n| [[n, 0.0], [0.0, n], [n, n]])
        .collect();
    for count in [6, 24, 200] {
        let shape = polygon(&blob(&mut Rng::with_seed(6), count, 4.0, 9.0));
        shape.prepare().unwrap();
        let mut batch = vec![true; points.len()];
        shape.contains_many(None, &points, &mut batch).unwrap();
        assert!(!batch.contains(&true));
        assert!(!points.iter().any(|&point| shape.contains(None, point)));
    }
}

fn angle_sum(ring: &[[f64; 2]], [x, y]: [f32; 2]) -> f64 {
    let to = |i: usize| {
        [
            ring[i % ring.len()][0] - f64::from(x),
            ring[i % ring.len()][1] - f64::from(y),
        ]
    };
    (0..ring.len())
        .map(|i| (to(i), to(i + 1)))
        .map(|(a, b)| f64::atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]))
        .sum()
}

#[test]
fn any_ring_under_any_transform_matches_the_angle_sum() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..60 {
        let mut pair = |reach: f32| [(); 2].map(|()| between(&mut rng, -reach, reach));
        let (x_axis, y_axis, origin) = (pair(2.0), pair(2.0), pair(3.0));
        let transform = Transform {
            x_axis,
            y_axis,
            origin,
        };
        let ring: Vec<_> = (0..23).map(|_| pair(9.0)).collect();
        let points: Vec<_> = (0..600).map(|_| pair(15.0)).collect();
        let world: Vec<_> = ring
            .iter()
            .map(|v| v.map(f64::from))
            .map(|[x, y]| {
                [0, 1].map(|k| {
                    x * f64::from(x_axis[k]) + y * f64::from(y_axis[k]) + f64::from(origin[k])
                })
            })
            .collect();
        let want: Vec<_> = points
            .iter()
            .map(|&p| angle_sum(&world, p).abs() > 3.0)
            .collect();

        let shape = polygon(&ring);
        let singles: Vec<_> = points
            .iter()
            .map(|&p| shape.contains(Some(&transform), p))
            .collect();
        let mut batch = vec![false; points.len()];
        shape
            .contains_many(Some(&transform), &points, &mut batch)
            .unwrap();
        assert_eq!(singles, want);
        assert_eq!(batch, want);
    }
}

#[test]
fn readers_on_many_threads_race_to_build_the_index() {
    let mut rng = Rng::with_seed(4);
    let ring = blob(&mut rng, 300, 4.0, 9.0);
    let exact: Vec<_> = ring.iter().map(|v| v.map(f64::from)).collect();
    let points: Vec<_> = (0..1500)
        .map(|_| [(); 2].map(|()| between(&mut rng, -9.0, 9.0)))
        .collect();
    let want: Vec<_> = points
        .iter()
        .map(|&p| angle_sum(&exact, p).abs() > 3.0)
        .collect();
    for _ in 0..10 {
        let (shape, start) = (polygon(&ring), std::sync::Barrier::new(8));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    start.wait();
                    let got: Vec<_> = points.iter().map(|&p| shape.contains(None, p)).collect();
                    assert_eq!(got, want);
                });
            }
        });
    }
}

#[test]
fn a_batch_needs_one_output_a_point() {
    let result = support::rectangle(0.0, 0.0, 1.0, 1.0).contains_many(None, &[[0.0; 2]], &mut []);
    assert_eq!(result, Err(Error::Argument));
}

#[test]
fn inputs_that_other_libraries_got_wrong() {
    let check = |ring: &[[i16; 2]], point, want, fault| {
        let ring: Vec<_> = ring.iter().map(|v| v.map(f32::from)).collect();
        assert_all_paths(|| polygon(&ring), &[point], &[want], fault);
    };
    let steps = [
        [-32, -20],
        [14, -20],
        [14, -2],
        [44, 24],
        [90, 24],
        [92, 86],
        [32, 86],
        [32, 40],
        [14, 26],
        [-32, 26],
    ];
    check(
        &steps,
        [-9.9518, 3.0021],
        Location::Inside,
        "inside a concave shape",
    );
    for n in [41, 42, 98] {
        let square = [[-n, -n], [n, -n], [n, n], [-n, n]];
        check(
            &square,
            [(-n).into(), 0.0],
            Location::Boundary,
            "on an edge, at any size",
        );
    }
    let square = [[50, 0], [100, 0], [100, 50], [50, 50]];
    check(
        &square,
        [40.0, 25.0],
        Location::Outside,
        "left of the shape",
    );
    let hexagon = [[2, 1], [2, 2], [1, 3], [0, 2], [0, 1], [1, 0]];
    check(
        &hexagon,
        [1.0, 1.1],
        Location::Inside,
        "a point is not a box",
    );
    check(
        &[[1, 1], [2, 1], [2, 2]],
        [1.0, 2.0],
        Location::Outside,
        "level with vertices",
    );
    check(
        &[[1, 1], [1, 2], [2, 3], [2, 2]],
        [1.0, 3.0],
        Location::Outside,
        "in line with an edge",
    );
    check(
        &[[0, 0]; 3],
        [0.0, 1.23456],
        Location::Outside,
        "a collapsed triangle",
    );
    check(
        &[[0, 0], [1, 0], [0, 1], [0, 0]],
        [0.95, 0.05],
        Location::Inside,
        "just beside an edge",
    );
}
