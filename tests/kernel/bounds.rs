//! What a shape's bounds hold, and what queries make of them.

use crate::support::lattice::Lattice;
use crate::support::{cases, corners, crossed_bars, disc, heap, polygon, rectangle, rings};
use fastrand::Rng;
use polyhit::{Error, FillRule, Location, Polygon, Scene, Transform, YAxis};

const ALL: u64 = u64::MAX;

#[test]
fn bounds_are_those_of_the_solid_rings() {
    let at = Transform::new([3.0, 5.0], std::f32::consts::FRAC_PI_2, [2.0, 1.0]).unwrap();
    for seed in 0..cases(2000) {
        let shape = Lattice::tangle(&mut Rng::with_seed(seed), 12, 4, 6);
        let solids = shape.rings.iter().filter(|(ring, is_hole)| {
            ring.len() >= 3 && (!is_hole || shape.rule == FillRule::EvenOdd)
        });
        let placed = solids
            .flat_map(|(ring, _)| ring)
            .map(|&[x, y]| [3 - y, 5 + 2 * x]);
        let expected = placed.map(|[x, y]| [x, y, x, y]).reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        });
        let bounds = shape.polygon(|part| part as f32).bounds(Some(&at));
        assert_eq!(
            bounds,
            Ok(expected.map(|sides| sides.map(|side| side as f32))),
            "{shape:?}"
        );
    }
}

#[test]
fn a_hole_neither_widens_nor_narrows_the_bounds() {
    let (solid, hole) = (
        corners(0.0, 0.0, 10.0, 10.0),
        corners(5.0, -50.0, 90.0, 50.0),
    );
    assert_eq!(
        rings(&[solid], &[hole]).bounds(None),
        Ok(Some([0.0, 0.0, 10.0, 10.0]))
    );
    assert_eq!(rings(&[], &[hole]).bounds(None), Ok(None));
}

#[test]
fn a_hole_does_not_widen_a_body() {
    // A body's box shows only in the work that it saves: this one's outline would be refused.
    let grid = rings(&crossed_bars(354), &[corners(2e3, 0.0, 9e3, 1e3)]);
    let (square, in_hole) = (rectangle(0.0, 0.0, 1.0, 1.0), Transform::at([5e3, 500.0]));
    let mut scene = Scene::new();
    scene.add(&grid, &Transform::IDENTITY).unwrap();
    let other = scene.add(&square, &in_hole).unwrap();
    assert_eq!(scene.pick([3.5, 3.5], 1.0, ALL).err(), Some(Error::Limit));

    assert_eq!(scene.pick(in_hole.origin, 1.0, ALL).unwrap()[..], [other]);
    assert_eq!(
        scene.overlaps(&square, Some(&in_hole), ALL).unwrap()[..],
        [other]
    );
    assert_eq!(
        scene.raycast([4e3, 9.0], [99.0, 0.0], 1.0, ALL, None),
        Ok(None)
    );
    assert_eq!(scene.contacts().unwrap().len(), 0);
}

#[test]
fn a_pick_with_a_radius_finds_a_whisker() {
    let mut whiskered = Polygon::new(FillRule::NonZero, YAxis::Down).unwrap();
    whiskered
        .add_svg_path("M0 0H10V10L20 20 10 10H0z", 0.1)
        .unwrap();
    let mut scene = Scene::new();
    let body = scene.add(&whiskered, &Transform::IDENTITY).unwrap();
    for radius in [0.0, 1e-30, 0.5, 7.0, 8.0] {
        assert_eq!(
            scene.pick([15.0, 15.0], radius, ALL).unwrap()[..],
            [body],
            "{radius}"
        );
    }
}

#[test]
fn a_wider_pick_never_finds_less() {
    for seed in 0..cases(100) {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let shapes = [(); 4].map(|()| Lattice::tangle(rng, 6, 3, 5));
        let bodies = shapes.each_ref().map(|shape| {
            scene
                .add(&shape.polygon(|part| part as f32), &Transform::IDENTITY)
                .unwrap()
        });
        for halves in (0..15 * 15).map(|index| [index % 15 - 1, index / 15 - 1]) {
            let holders = bodies
                .iter()
                .zip(&shapes)
                .filter(|(_, shape)| shape.locate(halves, 2) != Location::Outside);
            let mut found: Vec<_> = holders.map(|(body, _)| *body).collect();
            for radius in [0.0, 1e-6, 0.5, 1.0, 3.0] {
                let wider = scene
                    .pick(halves.map(|half| half as f32 / 2.0), radius, ALL)
                    .unwrap();
                let keeps_all = found.iter().all(|body| wider.contains(body));
                assert!(keeps_all, "{halves:?} / 2, radius {radius}: {shapes:?}");
                found = wider.to_vec();
            }
        }
    }
}

#[test]
fn only_a_query_that_comes_near_an_edited_polygon_builds_its_outline() {
    /// Asks from `[x, 0]`, reaching 20 to the left, and gives how far away the hit is.
    type Query = fn(&Polygon, &Polygon, f32) -> Option<f32>;
    fn at(x: f32) -> Transform {
        Transform::at([x, 0.0])
    }
    let queries: [(&str, Query); 7] = [
        ("closest", |a, _, x| {
            Some(a.closest(None, [x, 0.0], 20.0).unwrap()?.distance)
        }),
        ("ray", |a, _, x| {
            Some(
                a.raycast(None, [x, 0.0], [-20.0, 0.0], 0.0)
                    .unwrap()?
                    .distance,
            )
        }),
        ("circle", |a, _, x| {
            Some(
                a.raycast(None, [x, 0.0], [-18.0, 0.0], 2.0)
                    .unwrap()?
                    .distance
                    + 2.0,
            )
        }),
        ("contact", |a, b, x| {
            Some(a.contact(None, b, Some(&at(x)), 20.0).unwrap()?.distance)
        }),
        ("swapped contact", |a, b, x| {
            Some(b.contact(Some(&at(x)), a, None, 20.0).unwrap()?.distance)
        }),
        ("sweep", |a, b, x| {
            Some(
                a.sweep(None, b, Some(&at(x)), [-20.0, 0.0])
                    .unwrap()?
                    .distance,
            )
        }),
        ("overlaps", |a, b, x| {
            a.overlaps(None, b, Some(&at(x - 20.0)))
                .unwrap()
                .then_some(20.0)
        }),
    ];
    let (mut shape, square) = (polygon(&disc(1000, 100.0)), rectangle(0.0, -1.0, 2.0, 1.0));
    square.prepare().unwrap();
    for (tip, (name, query)) in (130_u8..).step_by(10).map(f32::from).zip(queries) {
        shape.prepare().unwrap();
        shape.set_vertex(0, [tip, 0.0, 0.0]).unwrap();
        for x in [tip + 21.0, 1e4, -1e4] {
            let requests = heap::requests(|| assert_eq!(query(&shape, &square, x), None, "{name}"));
            assert_eq!(requests, 0, "{name} from {x}");
        }
        // It only just reaches the vertex that has moved.
        let near = || assert_eq!(query(&shape, &square, tip + 20.0), Some(20.0), "{name}");
        assert!(heap::requests(near) > 0, "{name}");
    }
}
