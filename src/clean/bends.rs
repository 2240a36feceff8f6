//! Whether the edges that rounding has bent are well clear of all others.

use super::draft::{Draft, edges};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::boxes::{Boxes, Heading};
use crate::math::{Bounds, Segment, Vec2};
use crate::memory::TryPush;
use crate::outline::Tree;
use crate::tolerance::{LEAST_FLOAT, SKIN};

/// Looking at more pairs than this for each corner costs more than a sweep.
const LOOKS_EACH: usize = 24;

struct Edge {
    segment: Segment,
    /// The numbers of its two corners.
    ends: [usize; 2],
}

/// If so, rounding has changed nothing but the places of some corners.
pub(super) fn are_harmless(draft: &Draft) -> Result<bool> {
    let bent = edges_where(draft, |is_bent, _| is_bent)?;
    if bent.is_empty() {
        return Ok(true);
    }
    let zone = Bounds::around(
        bent.iter()
            .flat_map(|edge| [edge.segment.start, edge.segment.end]),
    );
    let [left, bottom, right, top] = zone.padded(Vec2::splat(reach(&zone))).rounded_out();
    let near = edges_where(draft, |_, [a, b]| {
        let is_apart = |axis: usize, low: f32, high: f32| {
            (a[axis] < low) & (b[axis] < low) | (a[axis] > high) & (b[axis] > high)
        };
        !(is_apart(0, left, right) | is_apart(1, bottom, top))
    })?;
    let tree = Tree::build(near.iter().map(|edge| edge.segment.bounds()))?;
    let budget = Budget::of(LOOKS_EACH * draft.corners.len() + 64);
    Ok(bent
        .iter()
        .all(|edge| is_clear(edge, &near, &tree, &budget) == Ok(true)))
}

fn edges_where(draft: &Draft, wanted: impl Fn(bool, [[f32; 2]; 2]) -> bool) -> Result<Vec<Edge>> {
    let mut found = Vec::new();
    for span in &draft.spans {
        for ([a, b], index) in edges(draft.ring(span)).zip(span.corners.start..) {
            if wanted(a.starts_bent, [a.at, b.at]) {
                let is_last = index + 1 == span.corners.end;
                found.try_push(Edge {
                    segment: Segment::between(a.point(), b.point()),
                    ends: [
                        index,
                        if is_last {
                            span.corners.start
                        } else {
                            index + 1
                        },
                    ],
                })?;
            }
        }
    }
    Ok(found)
}

/// Further than rounding and tidying move an edge.
fn reach(bounds: &Bounds) -> f64 {
    3.0 * SKIN * bounds.magnitude() + 4.0 * LEAST_FLOAT
}

fn is_clear(bent: &Edge, near: &[Edge], tree: &Tree, budget: &Budget) -> Result<bool> {
    let (own, mut result) = (&bent.segment, Ok(true));
    let (reach, length) = (reach(&own.bounds()), own.direction.length());
    if length <= reach {
        return Ok(false);
    }
    let from = Bounds::point(own.start)
        .padded(Vec2::splat(reach))
        .to_floats();
    let heading = Heading::new(own.direction / length);
    let probe = |boxes: &Boxes| boxes.by_arrival(from, &heading);
    tree.search(length, probe, |other, limit| {
        let is_clear = !are_near(bent, &near[other as usize], reach);
        if result == Ok(true) {
            result = budget.spend(1).and(Ok(is_clear));
        } else {
            *limit = 0.0;
        }
    });
    result
}

/// Apart from a corner that the two share.
fn are_near(one: &Edge, other: &Edge, reach: f64) -> bool {
    let ends = |edge: &Edge| [edge.segment.start, edge.segment.end];
    let has_end_near = |edge: &Edge, to: &Edge| {
        let is_far = |end: Vec2| (to.segment.nearest(end) - end).length_squared() > reach * reach;
        (0..2).any(|end| !to.ends.contains(&edge.ends[end]) && !is_far(ends(edge)[end]))
    };
    let straddles = |edge: &Edge, line: &Edge| {
        let [start, end] = ends(edge).map(|end| line.segment.height(end));
        (start > 0.0) != (end > 0.0)
    };
    let share_an_end = one.ends.iter().any(|end| other.ends.contains(end));
    has_end_near(one, other)
        || has_end_near(other, one)
        || !share_an_end && straddles(one, other) && straddles(other, one)
}
