//! New shapes from old with no memory.

use crate::polygons::edit_survives;
use crate::support::{disc, polygon};
use crate::{survives, tangle, view};
use polyhit::{Operation, Polygon, Result, Transform, YAxis};

fn clean() -> Polygon {
    let mut shape = polygon(&disc(20, 9.0));
    shape.begin_hole();
    shape.add_box([-2.0, -2.0], [2.0, 2.0]).unwrap();
    shape.outline(None, 0.0, 0.0).unwrap()
}

fn rounded() -> Polygon {
    let mut shape = clean();
    shape.begin_line();
    shape.add_vertices([[0.0, 0.0], [11.0, 3.0]]).unwrap();
    shape.set_radius(0.5).unwrap();
    shape
}

#[test]
fn a_cut_is_whole_or_not_made() {
    let at = Transform::new([7.0, 1.0], 0.3, [1.0, -1.0]).unwrap();
    let ball = Polygon::circle([0.0; 2], 3.0, YAxis::Up).unwrap();
    edit_survives(|shape| shape.combine(&ball, Some(&at), Operation::Subtract, 0.1));
    let pair = || [clean(), polygon(&disc(5, 6.0))];
    for operation in [Operation::Union, Operation::Subtract, Operation::Intersect] {
        survives(
            pair,
            |pair| pair.each_ref().map(view),
            |[a, b]| a.combine(b, Some(&at), operation, 0.0),
        );
    }
}

#[test]
fn so_is_one_that_clips_lines_and_drops_specks() {
    let pair = || {
        let (mut roped, mut frame) = (rounded(), polygon(&disc(8, 6.0)));
        roped.set_radius(0.0).unwrap();
        frame.begin_hole();
        frame.add_vertices(disc(8, 5.9)).unwrap();
        frame.add_box([-2.0, -2.0], [1.9, 2.0]).unwrap();
        [roped, frame]
    };
    for operation in [Operation::Union, Operation::Subtract, Operation::Intersect] {
        survives(
            pair,
            |pair| pair.each_ref().map(view),
            |[a, b]| a.combine_dropping_specks(b, None, operation, 0.5),
        );
    }
}

#[test]
fn making_and_measuring_survive() {
    let at = Transform::new([1.0, 2.0], 0.3, [1.0, -1.0]).unwrap();
    let sizes = |made: Result<Polygon>| made.map(|made| (made.vertex_count(), made.vertex(5)));
    for make in [tangle, rounded] {
        survives(make, view, |shape| {
            sizes(shape.outline(Some(&at), -0.2, 0.1))
        });
        survives(make, view, |shape| sizes(shape.convex_pieces(8)));
        survives(make, view, |shape| sizes(shape.island(0)));
        survives(make, view, |shape| shape.measure(Some(&at)));
        survives(make, view, |shape| shape.deepest_point(0.1));
    }
}
