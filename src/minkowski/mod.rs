//! The contact kernel. It works in the space of `b`'s translations, where `b` is a point and `a` is
//! an obstacle: the Minkowski difference of the two. Motion planning calls this a
//! configuration-space obstacle. See LaValle, *Planning Algorithms*, section 4.3.2:
//! <https://lavalle.pl/planning/node161.html>.
//!
//! A *source* gives edges that include that obstacle's boundary, each with the overlap on its left:
//!
//! | Source | `a` | `b` | `nearest` | `cast` | [`Search`] for an [`Mtv`] |
//! |---|---|---|---|---|---|
//! | [`Point`] | an outline | a point | yes | yes | `nearest` is enough |
//! | [`Pair`] | an outline | an outline | yes | yes | yes |
//! | [`Inflated`] | either of those, with a radius | | its core's | yes | yes |
//! | [`Union`] | several bodies | a shape | | | yes |
//!
//! Each of the three algorithms is written once, against a trait that its sources implement.
//! All of it is in world space and double precision.
//!
//! The glossary in `docs/architecture.md` explains words such as *face*, *core*, *shift* and
//! *skin*.

mod cast;
mod inflated;
mod mtv;
mod nearest;
mod pair;
mod placed;
mod point;
mod union;

pub(crate) use cast::{Impact, Translation};
pub(crate) use inflated::Inflated;
#[cfg(doc)]
use mtv::Search;
pub(crate) use mtv::{Effort, Mtv};
pub(crate) use pair::{Feature, ManifoldPoint, Pair, Touch, Witness};
pub(crate) use placed::PlacedShape;
pub(crate) use point::Point;
pub(crate) use union::{Barrier, Union};

use crate::math::Vec2;
use crate::tolerance::SAME_DIRECTION;
use std::cmp::Ordering;

/// A Minkowski difference. Every source implements this.
pub(crate) trait Difference {
    /// Says which parts of the shapes touch along an edge. Its order settles the last ties.
    type Feature: Copy + Ord;

    /// Where `b` is now.
    fn position(&self) -> Vec2;

    fn tie_break(&self) -> TieBreak;
}

/// The directions of `a`'s own top and right, at any length. They settle ties, so that no answer
/// depends on the order in which a source gives its edges.
#[derive(Clone, Copy)]
pub(crate) struct TieBreak {
    up: Vec2,
    right: Vec2,
}

impl TieBreak {
    /// `Greater` if the direction `one` points more toward the top or, failing that, to the right.
    #[inline]
    fn cmp(&self, one: Vec2, other: Vec2) -> Ordering {
        let along = |axis: Vec2| beyond((one - other).dot(axis), SAME_DIRECTION * axis.taxicab());
        along(self.up).then_with(|| along(self.right))
    }
}

/// The sign of `lead`, unless it is within `slack` of zero.
#[inline]
fn beyond(lead: f64, slack: f64) -> Ordering {
    match lead {
        _ if lead > slack => Ordering::Greater,
        _ if lead < -slack => Ordering::Less,
        _ => Ordering::Equal,
    }
}

/// The length and direction of a shift to an edge. The edge's `normal` must point the same way. It
/// is more precise than the shift, so it is the direction wherever the two agree to within `tie`.
#[inline]
fn measure(shift: Vec2, normal: Vec2, tie: f64) -> (f64, Vec2) {
    let length = shift.length();
    match () {
        () if length <= tie => (0.0, normal),
        () if (shift - normal * length).taxicab() <= tie => (length, normal),
        () => (length, shift / length),
    }
}
