//! Dropping specks, against flood fills on a grid.
//!
//! A disc that is from 1.5 to 2 cells across fits in some cells just if four of them make a square.

use crate::booleans::{OPERATIONS, keeps};
use crate::support::clean::{area, assert_clean};
use crate::support::{for_seeds, polygon, rectangle, rings};
use crate::vertices;
use fastrand::Rng;
use polyhit::Operation::{Subtract, Union};
use polyhit::{Polygon, YAxis};
use std::collections::BTreeSet;

const SIDE: i32 = 12;

type Cells = BTreeSet<[i32; 2]>;

fn cells(low: [i32; 2], high: [i32; 2]) -> Cells {
    let column = |x| (low[1]..high[1]).map(move |y| [x, y]);
    (low[0]..high[0]).flat_map(column).collect()
}

/// Boxes, frames and lone cells, each of which flips what it covers.
fn pattern(rng: &mut Rng, count: usize) -> Cells {
    (0..count).fold(Cells::new(), |all, _| {
        let low = [(); 2].map(|()| rng.i32(0..SIDE - 4));
        let high = low.map(|low| low + 1 + rng.i32(0..SIDE - low) * rng.i32(0..4).min(1));
        let inner = cells(low.map(|low| low + 1), high.map(|high| high - 1));
        let all = &all ^ &cells(low, high);
        if rng.bool() { &all ^ &inner } else { all }
    })
}

fn shape_of(cells: &Cells) -> Polygon {
    let mut shape = rings(&[], &[]);
    for cell in cells {
        let low = cell.map(|part| part as f32);
        shape.add_box(low, low.map(|part| part + 1.0)).unwrap();
    }
    shape
}

/// The sets of cells that are joined by their sides.
fn islands(mut rest: Cells) -> Vec<Cells> {
    let mut found = Vec::new();
    while let Some(first) = rest.pop_first() {
        let (mut island, mut front) = (Cells::new(), vec![first]);
        while let Some([x, y]) = front.pop() {
            island.insert([x, y]);
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            front.extend(around.into_iter().filter(|cell| rest.remove(cell)));
        }
        found.push(island);
    }
    found
}

/// The empty cells of each hole, less any that an island in it encloses.
fn holes(solid: &Cells) -> Vec<Cells> {
    let enclosed = |island| islands(&cells([-1; 2], [SIDE + 1; 2]) - &island).split_off(1);
    let all: Vec<_> = islands(solid.clone())
        .into_iter()
        .flat_map(enclosed)
        .collect();
    let own = |hole: &Cells| {
        let inner = all
            .iter()
            .filter(|other| *other != hole && other.is_subset(hole));
        inner.fold(hole - solid, |rest, other| &rest - other)
    };
    all.iter().map(own).collect()
}

fn specks(new: Vec<Cells>, old: &[Cells]) -> Cells {
    let is_thick =
        |part: &Cells| (part.iter()).any(|&[x, y]| cells([x, y], [x + 2, y + 2]).is_subset(part));
    let is_speck = |part: &Cells| !is_thick(part) && !old.contains(part);
    new.into_iter().filter(is_speck).flatten().collect()
}

#[test]
fn only_new_islands_and_holes_that_hold_no_disc_go() {
    let counts = std::sync::Mutex::new([0; 2]);
    for_seeds(1100, |rng, seed| {
        let (a, b) = (pattern(rng, 5), pattern(rng, 1 + seed as usize % 3));
        let operation = rng.choice(OPERATIONS).unwrap();
        let mut solid = cells([0; 2], [SIDE; 2]);
        solid.retain(|cell| keeps(operation, a.contains(cell), b.contains(cell)));
        let removed = specks(islands(solid.clone()), &islands(a.clone()));
        solid = &solid - &removed;
        let filled = specks(holes(&solid), &holes(&a));
        solid = &solid | &filled;

        let drawn = shape_of(&a);
        for mut made in [drawn.outline(None, 0.0, 0.0).unwrap(), drawn] {
            let tolerance = rng.choice([1.5, 2.0]).unwrap();
            (made.combine_dropping_specks(&shape_of(&b), None, operation, tolerance)).unwrap();
            assert_clean(&made, seed);
            let mut found = cells([0; 2], [SIDE; 2]);
            found.retain(|cell| made.contains(None, cell.map(|part| part as f32 + 0.5)));
            assert_eq!((area(&made), &found), (solid.len() as f64, &solid));
        }
        let mut counts = counts.lock().unwrap();
        counts[0] += usize::from(!removed.is_empty());
        counts[1] += usize::from(!filled.is_empty());
    });
    let counts = counts.into_inner().unwrap();
    assert!(counts[0] > 10 && counts[1] > 5, "{counts:?}");
}

#[test]
fn a_slanting_splinter_goes_by_its_width_and_not_by_its_bounds() {
    // Its inscribed circle has a radius of 1.
    let corner = polygon(&[[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]);
    for (tolerance, is_left) in [(0.0, true), (1.99, true), (2.01, false)] {
        let mut made = rings(&[], &[]);
        (made.combine_dropping_specks(&corner, None, Union, tolerance)).unwrap();
        assert_eq!(made.vertex_count() > 0, is_left, "{tolerance}");
    }
}

#[test]
fn blasts_leave_nothing_too_small_to_see() {
    let (rng, start) = (&mut Rng::with_seed(1), rectangle(0.0, 0.0, 200.0, 200.0));
    let [mut plain, mut tidy] = [start.clone(), start];
    for _ in 0..300 {
        let blast = Polygon::circle([(); 2].map(|()| 200.0 * rng.f32()), 9.0, YAxis::Up).unwrap();
        plain.combine(&blast, None, Subtract, 0.5).unwrap();
        (tidy.combine_dropping_specks(&blast, None, Subtract, 0.5)).unwrap();
    }
    let least_depth = |shape: &Polygon| {
        let depth = |index| shape.island(index).unwrap().deepest_point(0.001).unwrap();
        let depths = (0..shape.island_count().unwrap()).map(depth);
        depths.fold(f32::MAX, |least, found| least.min(found.unwrap().depth))
    };
    assert!(least_depth(&plain) < 0.2 && least_depth(&tidy) > 0.248);
    let all = vertices(&plain);
    assert!(vertices(&tidy).iter().all(|vertex| all.contains(vertex)));
}
