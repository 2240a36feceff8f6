//! The gap between two shapes, or the shortest push that parts them.

use super::hit::{check_distance, search_radius};
use super::placing::{Reach, Subject};
use super::{Hit, shortcuts};
use crate::error::Result;
use crate::math::Transform;
use crate::minkowski::{Pair, Witness};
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
        check_distance(max_distance)?;
        let (a, b) = (
            Subject::new(self, transform),
            Subject::new(other, other_transform),
        );
        let Some(outlines) = a.outlines_near(b, Reach::within(max_distance))? else {
            return Ok(None);
        };
        if let (Some(a), Some(b)) = (a.small(outlines[0]), b.small(outlines[1]))
            && let Some(hit) = shortcuts::contact(a, b, max_distance)
        {
            return Ok(hit.filter(|hit| hit.distance <= max_distance));
        }
        contact(a, b, max_distance)
    }
}

#[inline(never)]
fn contact(a: Subject, b: Subject, max_distance: f32) -> Result<Option<Hit>> {
    let hit = a.paired(b, |pair| match pair.overlap()? {
        Some(witness) => pair.shortest_push(Some(witness)).map(Some),
        None if max_distance > 0.0 => {
            let gap = pair.gap(search_radius(max_distance))?;
            gap.map(|gap| pair.hit(&gap)).transpose()
        }
        None => Ok(None),
    })?;
    Ok(hit.filter(|hit| hit.distance <= max_distance))
}

impl Pair<'_> {
    /// The shapes must touch or overlap.
    pub(crate) fn shortest_push(&self, witness: Option<Witness>) -> Result<Hit> {
        let hulls = self.undented()?;
        let pair = hulls
            .as_ref()
            .map_or(*self, |[a, b]| Pair { a, b, ..*self });
        pair.push_hit(&pair.push(witness)?)
    }
}
