//! There is no unit of length.

use crate::casts::sweep;
use crate::figure::Figure;
use crate::for_seeds;
use crate::impacts::impact;
use crate::pairs::{contact, contact_points, covers};
use crate::shapes::{World, rounded};
use polyhit::{Hit, Motion, OnHit, Scene, Transform};

/// By its vertices, or else by its axes.
fn scaled(figure: &Figure, factor: f32, by_vertices: bool) -> Figure {
    let (own, axes) = if by_vertices {
        (factor, 1.0)
    } else {
        (1.0, factor)
    };
    let mut polygon = rounded(figure.polygon.clone(), figure.polygon.radius() * own);
    for index in 0..polygon.vertex_count() {
        let vertex = polygon.vertex(index).unwrap().map(|part| part * own);
        polygon.set_vertex(index, vertex).unwrap();
    }
    let transform = Transform {
        x_axis: figure.transform.x_axis.map(|part| part * axes),
        y_axis: figure.transform.y_axis.map(|part| part * axes),
        origin: figure.transform.origin.map(|part| part * factor),
    };
    Figure::new(polygon, transform)
}

#[test]
fn a_scaled_world_gives_the_same_answers_scaled() {
    for_seeds(600, |rng, _| {
        let mut world = World::new(rng);
        let (pair, point, motion) = (world.pair(6.0), world.point(4.0), world.vector(9.0));
        let (radius, turns, by_vertices) = (world.radius(), world.vector(2.0), world.rng.bool());
        let answers = |factor: f32| {
            let [a, b] = &pair
                .each_ref()
                .map(|figure| scaled(figure, factor, by_vertices));
            let [point, motion] = [point, motion].map(|xy| xy.map(|part| part * factor));
            let mut hits = vec![
                a.polygon.closest(a.place(), point, f32::INFINITY).unwrap(),
                (a.polygon)
                    .raycast(a.place(), point, motion, radius * factor)
                    .unwrap(),
                contact(a, b, factor),
                sweep(a, b, motion),
                impact(
                    a,
                    b,
                    [
                        Motion::new([0.0; 2], turns[0]),
                        Motion::new(motion, turns[1]),
                    ],
                ),
            ];
            hits.extend(contact_points(a, b, factor).into_iter().map(Some));
            let mut scene = Scene::new();
            let [_, mover] = [a, b].map(|body| scene.add(&body.polygon, &body.transform).unwrap());
            let moved = scene.move_body(mover, motion, OnHit::Slide).unwrap();
            hits.extend(moved.hits.iter().map(|found| Some(found.hit)));
            for Hit {
                point, distance, ..
            } in hits.iter_mut().flatten()
            {
                (*point, *distance) = (point.map(|part| part / factor), *distance / factor);
            }
            (hits, covers(a, b), a.polygon.locate(a.place(), point))
        };
        for factor in [1024.0, 1.0 / 1024.0] {
            assert_eq!(
                answers(factor),
                answers(1.0),
                "{pair:?} {point:?} {motion:?} times {factor}"
            );
        }
    });
}
