//! Whether two shapes share a point.

use super::placing::{Reach, place_pair};
use crate::error::Result;
use crate::math::Transform;
use crate::math::simd::with_simd;
use crate::minkowski::{ConvexPair, Pair};
use crate::polygon::Polygon;

impl Polygon {
    /// Whether the two filled areas share a point: touching, or one inside the other.
    #[inline]
    pub fn overlaps(
        &self,
        transform: Option<&Transform>,
        other: &Self,
        other_transform: Option<&Transform>,
    ) -> Result<bool> {
        with_simd!(|simd| {
            let subjects = ((self, transform), (other, other_transform));
            let Some((a, b, budget)) = place_pair(subjects.0, subjects.1, Reach::within(0.0))?
            else {
                return Ok(false);
            };
            let pair = Pair::new(&a, &b, &budget);
            if pair.are_small_and_convex() {
                let convex = ConvexPair::new(simd, pair);
                if convex.is_overlapping() | convex.is_further_than(0.0) {
                    return Ok(convex.is_overlapping());
                }
            }
            Ok(pair.overlap()?.is_some())
        })
    }
}
