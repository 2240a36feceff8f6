//! Casting a point or a circle.

use super::Hit;
use super::closest::Closest;
use super::landing::{Flight, fraction};
use super::placing::{Reach, place};
use crate::budget::Budget;
use crate::error::{Error, Result, ensure, ensure_finite};
use crate::math::simd::with_simd;
use crate::math::{Bounds, Transform, Vec2, max, min};
use crate::minkowski::{Grown, Impact, Motion, Placed, Point, cast};
use crate::polygon::Polygon;
use crate::tolerance::Tolerance;
use fearless_simd::Simd;

impl Polygon {
    /// Moves a point, or a circle if `radius` is above 0, from `start` by `motion`, and gives its
    /// first hit.
    ///
    /// One that starts touching hits at once only if it moves inward. One that starts deeper hits
    /// with [`Hit::started_inside`]. A point that grazes a corner hits it; a circle does not.
    #[inline]
    pub fn raycast(
        &self,
        transform: Option<&Transform>,
        start: [f32; 2],
        motion: [f32; 2],
        radius: f32,
    ) -> Result<Option<Hit>> {
        with_simd!(|simd| {
            let cast = Cast::new(start, motion, radius)?;
            let reach = Reach {
                motion: motion.into(),
                distance: cast.radius,
            };
            let Some(shape) = place((self, transform), cast.start(), reach)? else {
                return Ok(None);
            };
            let Some((mut hit, travel)) = cast.first_hit(simd, &shape)? else {
                return Ok(None);
            };
            let origin = shape.origin().abs().largest();
            cast.land(&mut hit, travel, origin, move |at| {
                cast.is_clear(&shape, at)
            })?;
            Ok(Some(hit))
        })
    }
}

/// A point or circle, and its motion.
#[derive(Clone, Copy)]
pub(crate) struct Cast {
    flight: Flight,
    pub motion: Option<Motion>,
    pub radius: f64,
}

impl Cast {
    #[inline(always)]
    pub fn new(start: [f32; 2], motion: [f32; 2], radius: f32) -> Result<Self> {
        ensure_finite(&[start[0], start[1], motion[0], motion[1], radius])?;
        ensure(radius >= 0.0, Error::Argument)?;
        Ok(Self {
            flight: Flight { start, motion },
            motion: Motion::new(motion.into()),
            radius: radius.into(),
        })
    }

    #[inline(always)]
    pub fn start(&self) -> Vec2 {
        self.flight.start.into()
    }

    #[inline(always)]
    pub fn length(&self) -> f64 {
        self.motion.map_or(0.0, |motion| motion.length)
    }

    /// The hit and the length travelled, which is for [`Cast::land`].
    pub fn against(&self, shape: &Placed) -> Result<Option<(Hit, f64)>> {
        with_simd!(|simd| self.first_hit(simd, shape))
    }

    /// Makes sure that a cast can start where `hit` ends. `origin` is the least coordinate that
    /// the origin of any shape there has.
    #[inline(always)]
    pub fn land(
        &self,
        hit: &mut Hit,
        travel: f64,
        origin: f64,
        is_clear: impl Fn([f32; 2]) -> Result<bool>,
    ) -> Result<()> {
        let Some(motion) = self.motion else {
            return Ok(());
        };
        let end = self.start() + motion.direction * travel;
        let size = max(end.abs().largest() + self.radius, origin);
        self.flight.land(hit, (motion, travel), size, is_clear)
    }

    /// Whether no cast of this radius from `start` would start inside a shape.
    pub fn is_clear(&self, shape: &Placed, start: [f32; 2]) -> Result<bool> {
        let tolerance = Tolerance::for_circle(shape.footprint(), start.into(), self.radius, 0.0);
        let near = shape.closest_to(start.into(), self.radius)?;
        Ok(!near.is_some_and(|near| self.is_sunk(&near, tolerance)))
    }

    fn is_sunk(&self, near: &Closest, tolerance: Tolerance) -> bool {
        near.distance - self.radius < -tolerance.resting()
    }

    #[inline(always)]
    fn first_hit<S: Simd>(&self, simd: S, shape: &Placed) -> Result<Option<(Hit, f64)>> {
        let (start, radius) = (self.start(), self.radius);
        let tolerance = Tolerance::for_circle(shape.footprint(), start, radius, self.length());
        let reach = radius + tolerance.resting();
        let is_near = shape
            .bounds
            .padded(Vec2::splat(reach))
            .overlaps(&Bounds::point(start))
            && shape
                .local_box(start, reach)
                .overlaps(&shape.outline.tree.bounds);
        let near = if is_near {
            shape.closest_to(start, reach)?
        } else {
            None
        };
        if near.is_some() || radius > 0.0 {
            return { *self }.touching_or_round(*shape, near, tolerance);
        }
        let Some(motion) = self.motion else {
            return Ok(None);
        };
        match cast(&Point::new(simd, shape, start), motion, tolerance, |_| true)? {
            Some(impact) => arrive(shape, &impact, motion, tolerance).map(Some),
            None => Ok(None),
        }
    }

    /// Every case but a point that starts clear.
    #[inline(never)]
    fn touching_or_round(
        self,
        shape: Placed,
        near: Option<Closest>,
        tolerance: Tolerance,
    ) -> Result<Option<(Hit, f64)>> {
        let (shape, start, radius) = (&shape, self.start(), self.radius);
        if let Some(near) = near.filter(|near| self.is_sunk(near, tolerance)) {
            return Ok(Some((self.way_out(shape, &near, tolerance)?, 0.0)));
        }
        let Some(motion) = self.motion else {
            return Ok(None);
        };
        let impact = match near {
            Some(near) if radius == 0.0 || near.distance <= 0.0 => {
                shape.leave_surface(start, motion, &near, tolerance)?
            }
            _ => with_simd!(|simd| {
                let circle = Grown {
                    core: Point::new(simd, shape, start),
                    radius,
                    room: near.map_or(radius, |near| min(radius, near.distance)),
                    tolerance,
                    budget: &Budget::for_query(0),
                };
                cast(&circle, motion, tolerance, |impact| {
                    impact.stops(motion, tolerance)
                })
            })?,
        };
        impact
            .map(|impact| arrive(shape, &impact, motion, tolerance))
            .transpose()
    }

    /// The hit of a cast that starts in the fill.
    fn way_out(&self, shape: &Placed, near: &Closest, tolerance: Tolerance) -> Result<Hit> {
        let (start, radius, depth) = (self.start(), self.radius, self.radius - near.distance);
        let push = match radius > 0.0 {
            true => with_simd!(|simd| {
                let circle = Grown {
                    core: Point::new(simd, shape, start),
                    radius,
                    room: radius,
                    tolerance,
                    budget: &Budget::for_query(0),
                };
                circle.way_round(near.normal, depth)
            })?,
            false => None,
        };
        let hit = match push {
            None => shape.hit(near.face, near.point, near.normal, -depth)?,
            Some(push) => {
                let freed = shape
                    .closest_to(start + push.shift, f64::INFINITY)?
                    .unwrap_or(*near);
                Hit {
                    not_shortest: !push.is_shortest(),
                    ..shape.hit(freed.face, freed.point, push.normal, -push.length)?
                }
            }
        };
        Ok(Hit {
            started_inside: true,
            ..hit
        })
    }
}

#[inline(always)]
fn arrive(
    shape: &Placed,
    impact: &Impact<u32>,
    motion: Motion,
    tolerance: Tolerance,
) -> Result<(Hit, f64)> {
    let travel = min(max(impact.travel, 0.0), motion.length);
    let hit = Hit {
        fraction: fraction(motion, travel, tolerance),
        ..shape.hit(impact.feature, impact.point, impact.normal, travel)?
    };
    Ok((hit, travel))
}
