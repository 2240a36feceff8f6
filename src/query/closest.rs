//! The nearest point of a shape's boundary.

use super::hit::{check_distance, search_radius};
use super::placing::{Reach, Subject};
use super::{Hit, shortcuts};
use crate::budget::Budget;
use crate::error::{Result, ensure_finite};
use crate::math::{Bounds, Segment, Transform, Vec2, max, min};
use crate::minkowski::{Effort, Inflated, Mtv, PlacedShape, Point};
use crate::polygon::Polygon;
use crate::side::Sides;
use crate::tolerance::{POINT_NOISE, SQUARE_SLOPE, Tolerance};
use std::hint::select_unpredictable;

impl Polygon {
    /// The nearest point of the boundary, if the signed distance to it is at most `max_distance`,
    /// which may be infinite. The distance is negative inside. A rim or line that is buried in
    /// another part of the shape is no boundary.
    #[inline]
    pub fn closest(
        &self,
        transform: Option<&Transform>,
        point: [f32; 2],
        max_distance: f32,
    ) -> Result<Option<Hit>> {
        ensure_finite(&point)?;
        check_distance(max_distance)?;
        let subject = Subject::new(self, transform);
        let Some(outline) = subject.outline_near(point, Reach::within(max_distance))? else {
            return Ok(None);
        };
        if !self.is_plain() {
            return closest(subject, point, max_distance);
        }
        match shortcuts::closest(subject.with(outline), point) {
            Some(hit) => Ok((hit.distance <= max_distance).then_some(hit)),
            None => closest(subject, point, max_distance),
        }
    }

    /// The side at the outline's nearest point, for callers with a contact point and no normal.
    /// It is [`Sides::NONE`] where [`Polygon::closest`] fails or finds nothing.
    pub fn hit_side(&self, transform: Option<&Transform>, point: [f32; 2]) -> Sides {
        self.nearest_side(transform, point).unwrap_or(Sides::NONE)
    }

    /// Inlined, this may test for a miss before an error, which valgrind reports to our users.
    #[inline(never)]
    fn nearest_side(&self, transform: Option<&Transform>, point: [f32; 2]) -> Result<Sides> {
        let hit = self.closest(transform, point, f32::INFINITY)?;
        Ok(hit.map_or(Sides::NONE, |hit| hit.side))
    }
}

#[inline(never)]
fn closest(subject: Subject, point: [f32; 2], max_distance: f32) -> Result<Option<Hit>> {
    let Some(shape) = &subject.placed()? else {
        return Ok(None);
    };
    let reach = max(search_radius(max_distance), 0.0) + shape.radius;
    let Some(near) = shape.closest(point.into(), reach)? else {
        return Ok(None);
    };
    let hit = if shape.radius > 0.0 && near.distance < shape.radius {
        let tolerance = Tolerance::for_circle(shape.footprint(), point.into(), shape.radius, 0.0);
        shape.mtv(point.into(), shape.radius, &near, tolerance.strict())?
    } else {
        shape.hit(
            near.face,
            near.point,
            near.normal,
            near.distance - shape.radius,
        )?
    };
    Ok((hit.distance <= max_distance).then_some(hit))
}

/// Up to this many faces, the search for a circle's shortest push is not cut short.
const ALWAYS_SHORTEST: usize = 4096;

/// The nearest point of a core.
#[derive(Clone, Copy)]
pub(super) struct Closest {
    pub face: u32,
    pub point: Vec2,
    pub normal: Vec2,
    /// Negative inside.
    pub distance: f64,
}

impl PlacedShape<'_> {
    /// `None` if the point is outside and further than `radius`.
    pub(super) fn closest(&self, point: Vec2, radius: f64) -> Result<Option<Closest>> {
        if self.outline.has_lines()
            && let Some(fill) = self.fill().filter(|fill| fill.encloses(point))
        {
            return fill.closest(point, f64::INFINITY);
        }
        let Some(near) = Point::new(self, point).nearest(max(radius, 0.0))? else {
            return match radius < f64::INFINITY && self.encloses(point) {
                true => self.closest(point, f64::INFINITY),
                false => Ok(None),
            };
        };
        let (face, edge) = (near.feature, &near.edge);
        // The nearest face or corner tells inside from outside, unless another is as near.
        let is_inside = if self.outline.has_lines() {
            false
        } else if near.is_tied {
            self.encloses(point)
        } else {
            let is_at_end = near.point == edge.end;
            let corner = select_unpredictable(is_at_end, self.after(face), face);
            let is_at_corner = is_at_end | (near.point == edge.start);
            select_unpredictable(
                is_at_corner,
                !self.starts_convex(corner),
                edge.height(point) < 0.0,
            )
        };
        // Rounding confuses the two sides of a vast sliver, but no point is deeper than it is
        // thick.
        let distance = if is_inside && near.distance <= self.thickness() {
            -near.distance
        } else {
            near.distance
        };
        Ok(Some(self.describe(
            (face, edge),
            near.point,
            point - near.point,
            distance,
        )))
    }

    /// The hit of a point that is nearer to the core than `radius`, with the shortest push that
    /// frees it.
    #[cold]
    pub(super) fn mtv(
        &self,
        at: Vec2,
        radius: f64,
        near: &Closest,
        tolerance: Tolerance,
    ) -> Result<Hit> {
        let straight = Mtv {
            feature: Some(near.face.into()),
            ..Mtv::along(near.normal, radius - near.distance)
        };
        // A radius that is lost in noise has no arcs to search along.
        if radius <= tolerance.hair() || self.outline.is_convex {
            return self.hit(near.face, near.point, near.normal, -straight.length);
        }
        let circle = Bounds::point(at).padded(Vec2::splat(radius - self.radius));
        let (faces, inflated) = (
            self.outline.faces.len(),
            Inflated::new(Point::new(self, at), radius, tolerance),
        );
        let parting = Mtv::parting(&self.bounds, &circle);
        let push = inflated.mtv(
            straight,
            parting,
            Effort::exhaustive_if(faces <= ALWAYS_SHORTEST),
            &Budget::for_query(faces),
        )?;
        let freed = match push.shift == straight.shift {
            true => *near,
            false => self
                .closest(at + push.shift, f64::INFINITY)?
                .unwrap_or(*near),
        };
        Ok(Hit {
            not_shortest: !push.is_shortest(),
            ..self.hit_aslant(
                freed.face,
                freed.point,
                [freed.normal, push.normal],
                -push.length,
            )?
        })
    }

    #[inline]
    fn describe(
        &self,
        (face, edge): (u32, &Segment),
        point: Vec2,
        offset: Vec2,
        distance: f64,
    ) -> Closest {
        let nearer_end = min(edge.start.taxicab(), edge.end.taxicab());
        let noise =
            POINT_NOISE * ((point + offset).taxicab() + self.origin().taxicab() + nearer_end);
        let (normal, distance) = if offset.taxicab() <= noise {
            (self.normal_near(face, point, noise), 0.0)
        } else {
            // If the offset is square to the face, the face's own normal is the more precise.
            let (along, out) = (
                offset.dot(edge.direction).abs(),
                offset.cross(edge.direction) * distance.signum(),
            );
            let is_square =
                (along <= noise * edge.direction.taxicab()) & (along <= SQUARE_SLOPE * out);
            let own = (edge.direction.right(), edge.direction.length());
            let (outward, length) = select_unpredictable(is_square, own, (offset, distance));
            (outward / length, distance)
        };
        Closest {
            face,
            point,
            normal,
            distance,
        }
    }

    /// The normal at a point on a face, which is the bisector within `margin` of a corner of a fill.
    pub(super) fn normal_near(&self, face: u32, on_face: Vec2, margin: f64) -> Vec2 {
        let segment = self.face(face);
        if self.outline.is_line(face) {
            segment.normal()
        } else if (on_face - segment.start).length() <= margin {
            self.bisector(face).0
        } else if (on_face - segment.end).length() <= margin {
            self.bisector(self.after(face)).0
        } else {
            segment.normal()
        }
    }
}
