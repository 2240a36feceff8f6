//! The source for two convex shapes of up to eight corners.
//!
//! Separating axes, in SIMD and in floats, pick the one or two edges of the convolution that can be
//! the nearest. Those are the general source's own edges, so the answers are the same, ties too.

use super::nearest::Nearby;
use super::pair::Feature;
use super::{Difference, Pair, Touch, Upright, measure, nearest};
use crate::error::Result;
use crate::math::blocks::Separation;
use crate::math::boxes::{Lanes, WIDTH};
use crate::math::{Segment, Vec2};
use fearless_simd::Simd;

pub(crate) struct ConvexPair<'a, S: Simd> {
    pair: Pair<'a>,
    separation: Separation<S>,
}

impl<'a, S: Simd> ConvexPair<'a, S> {
    /// Both shapes must be [small and convex](Pair::are_small_and_convex).
    #[inline(always)]
    pub fn new(simd: S, pair: Pair<'a>) -> Self {
        let (a, b, maps) = (pair.a.outline, pair.b.outline, pair.maps());
        let roots = [(a.tree.root, a.magnitude), (b.tree.root, b.magnitude)];
        let separation = pair.leaves(simd, &maps, roots).blocks.separation();
        Self { pair, separation }
    }

    /// Whether the gap is surely over `distance`.
    #[inline(always)]
    pub fn is_further_than(&self, distance: f64) -> bool {
        self.separation
            .is_over(distance + self.pair.tolerance.tie())
    }

    /// Whether they surely overlap.
    #[inline(always)]
    pub fn is_overlapping(&self) -> bool {
        self.separation.is_negative()
    }

    /// The gap or the shortest push, unless rounding hides which of the two it is.
    #[inline(always)]
    pub fn touch(&self) -> Result<Option<Touch>> {
        let Some(near) = nearest(self, f64::INFINITY)? else {
            return Ok(None);
        };
        let (outward, tie) = (near.edge.normal(), self.pair.tolerance.tie());
        let (depth, normal) = measure(near.point, outward, tie);
        let touch = |normal, distance| Touch {
            feature: near.feature,
            shift: near.point,
            normal,
            distance,
        };
        // From inside, the way to the nearest edge is always square to it.
        Ok(if normal == outward {
            Some(touch(normal, -depth))
        } else if near.point.dot(outward) < -tie {
            Some(touch(measure(-near.point, outward, tie).1, near.distance))
        } else {
            None
        })
    }
}

impl<S: Simd> Difference for ConvexPair<'_, S> {
    type Feature = Feature;

    #[inline(always)]
    fn position(&self) -> Vec2 {
        Vec2::ZERO
    }

    #[inline(always)]
    fn upright(&self) -> Upright {
        self.pair.upright()
    }
}

impl<S: Simd> Nearby for ConvexPair<'_, S> {
    #[inline(always)]
    fn tie(&self, _distance: f64) -> f64 {
        self.pair.tolerance.tie()
    }

    /// Inside or out, the nearest point is on the edge of a face with the greatest separation.
    #[inline(always)]
    fn edges_near(
        &self,
        mut radius: f64,
        mut visit: impl FnMut(Segment, Feature, &mut f64),
    ) -> Result<()> {
        let mut faces = self.separation.greatest(self.tie(radius));
        while faces != 0 {
            let bit = faces.trailing_zeros() as usize;
            let (flat, face) = (bit / WIDTH % 2, bit % WIDTH);
            faces &= faces - 1;
            for corner in Lanes(self.separation.supports(flat, face)) {
                if let Some((edge, feature)) = self.pair.edge(1 - flat, corner as u32, face as u32)
                {
                    visit(edge, feature, &mut radius);
                }
            }
        }
        Ok(())
    }
}
