//! The gap between two shapes, or the shortest push that parts them.

use super::Hit;
use super::hit::search_radius;
use super::placing::{Reach, place_pair};
use crate::error::Result;
use crate::math::simd::with_simd;
use crate::math::{Transform, max};
use crate::minkowski::{ConvexPair, Pair, Witness};
use crate::polygon::Polygon;

impl Polygon {
    /// The contact with `other`, if the gap is at most `max_distance`, which may be infinite.
    ///
    /// For an overlap, `normal * -distance` is the shortest translation that frees the whole of
    /// `other`. Among equal ones, the nearest to this polygon's top wins, and then to its right.
    #[inline]
    pub fn contact(
        &self,
        transform: Option<&Transform>,
        other: &Self,
        other_transform: Option<&Transform>,
        max_distance: f32,
    ) -> Result<Option<Hit>> {
        with_simd!(|simd| {
            let radius = search_radius(max_distance)?;
            let subjects = ((self, transform), (other, other_transform));
            let Some((a, b, budget)) = place_pair(subjects.0, subjects.1, Reach::within(radius))?
            else {
                return Ok(None);
            };
            let pair = Pair::new(&a, &b, &budget);
            if pair.are_small_and_convex() {
                let convex = ConvexPair::new(simd, pair);
                if convex.is_further_than(max(radius, 0.0)) {
                    return Ok(None);
                }
                if let Some(touch) = convex.touch()? {
                    return match touch.distance as f32 <= max_distance {
                        true => pair.hit(&touch).map(Some),
                        false => Ok(None),
                    };
                }
            }
            pair.contact(max_distance, radius)
        })
    }
}

impl Pair<'_> {
    #[inline(never)]
    fn contact(&self, max_distance: f32, radius: f64) -> Result<Option<Hit>> {
        let hit = match self.overlap()? {
            Some(witness) => Some(self.shortest_push(Some(witness))?),
            None if max_distance > 0.0 => {
                self.gap(radius)?.map(|gap| self.hit(&gap)).transpose()?
            }
            None => None,
        };
        Ok(hit.filter(|hit| hit.distance <= max_distance))
    }

    /// The shapes must touch or overlap.
    pub(crate) fn shortest_push(&self, witness: Option<Witness>) -> Result<Hit> {
        let hulls = self.undented()?;
        let pair = hulls
            .as_ref()
            .map_or(*self, |[a, b]| Pair { a, b, ..*self });
        pair.push_hit(&pair.push(witness)?)
    }
}
