//! Placing polygons for a query, with no outline built for one that is out of its reach.

use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Bounds, Transform, Vec2, max};
use crate::minkowski::Placed;
use crate::polygon::Polygon;
use crate::tolerance::BOX_MARGIN;

/// A polygon and where it is.
pub(super) type Subject<'a> = (&'a Polygon, Option<&'a Transform>);

/// How far a query looks from the thing that it moves: along a motion, and all round that.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub motion: Vec2,
    pub distance: f64,
}

impl Reach {
    #[inline(always)]
    pub fn within(distance: f64) -> Self {
        Self {
            motion: Vec2::ZERO,
            distance,
        }
    }

    fn covers(self, target: &Bounds, moving: &Bounds) -> bool {
        let rounding = BOX_MARGIN * (moving.magnitude() + self.motion.taxicab());
        let radius = max(self.distance, 0.0) * (1.0 + BOX_MARGIN) + rounding;
        let half_size = (target.size() + moving.size()) * 0.5 + Vec2::splat(radius);
        let offset = target.centre() - moving.centre() - self.motion * 0.5;
        let aside = self.motion.cross(offset).abs() - self.motion.right().abs().dot(half_size);
        let beyond = (offset.abs() - self.motion.abs() * 0.5 - half_size).largest();
        !(aside > 0.0 || beyond > 0.0)
    }
}

#[inline(always)]
fn checked(transform: Option<&Transform>) -> Result<&Transform> {
    let transform = transform.unwrap_or(&Transform::IDENTITY);
    transform.validate().and(Ok(transform))
}

/// `None` if there is nothing for a query from `point` to hit.
#[inline(always)]
pub(super) fn place(
    (polygon, at): Subject<'_>,
    point: Vec2,
    reach: Reach,
) -> Result<Option<Placed<'_>>> {
    let at = checked(at)?;
    if polygon.built_outline().is_none() && !reaches_point((polygon, at), point, reach)? {
        return Ok(None);
    }
    Placed::new(polygon, at)
}

/// `None` if the two cannot meet. Also gives the budget for a query on them.
#[inline(always)]
pub(super) fn place_pair<'a>(
    (a, a_at): Subject<'a>,
    (b, b_at): Subject<'a>,
    reach: Reach,
) -> Result<Option<(Placed<'a>, Placed<'a>, Budget)>> {
    let (a_at, b_at) = (checked(a_at)?, checked(b_at)?);
    let are_built = a.built_outline().is_some() && b.built_outline().is_some();
    if !are_built && !reaches_shape((a, a_at), (b, b_at), reach)? {
        return Ok(None);
    }
    let (Some(a), Some(b)) = (Placed::new(a, a_at)?, Placed::new(b, b_at)?) else {
        return Ok(None);
    };
    let budget = Budget::for_query(a.outline.faces.len() + b.outline.faces.len());
    Ok(Some((a, b, budget)))
}

#[cold]
fn reaches_point((polygon, at): (&Polygon, &Transform), point: Vec2, reach: Reach) -> Result<bool> {
    Ok(reach.covers(&polygon.loose_bounds(at)?, &Bounds::point(point)))
}

#[cold]
fn reaches_shape(
    a: (&Polygon, &Transform),
    b: (&Polygon, &Transform),
    reach: Reach,
) -> Result<bool> {
    Ok(reach.covers(&a.0.loose_bounds(a.1)?, &b.0.loose_bounds(b.1)?))
}
