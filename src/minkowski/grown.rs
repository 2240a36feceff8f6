//! The source for a core with a radius: the core's own edges, each grown into a capsule.

use super::cast::{Ahead, Shrinking, arrival};
use super::way_out::{Blocker, Push, Search, Solid};
use super::{Difference, Motion, Point, Upright, nearest};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Bounds, Segment, Vec2};
use crate::tolerance::Tolerance;

/// Half of a corner's arc is replaced by this many tangents when looking for a way out.
const TANGENTS: u32 = 16;

pub(crate) struct Grown<Core> {
    pub core: Core,
    pub radius: f64,
    /// How far the core starts from the boundary, if that is less than the radius.
    pub room: f64,
    pub tolerance: Tolerance,
}

impl<Core: Difference> Difference for Grown<Core> {
    type Feature = Core::Feature;

    #[inline(always)]
    fn position(&self) -> Vec2 {
        self.core.position()
    }

    #[inline(always)]
    fn upright(&self) -> Upright {
        self.core.upright()
    }
}

impl<Core: Ahead> Ahead for Grown<Core> {
    #[inline(always)]
    fn shrinking(&self) -> Shrinking {
        Shrinking::Radii(self.radius, self.tolerance.shrunk(self.room))
    }

    #[inline(always)]
    fn edges_along(
        &self,
        motion: Motion,
        margin: f64,
        visit: impl FnMut(Segment, Self::Feature, &mut f64),
    ) -> Result<()> {
        self.core.edges_along(motion, margin, visit)
    }
}

impl Grown<Point<'_>> {
    /// The shortest way out for a circle that is at least `depth` deep, or `None` if that is to go
    /// just so far along `outward`.
    pub fn way_round(
        &self,
        outward: Vec2,
        depth: f64,
        budget: &Budget,
    ) -> Result<Option<Push<u32>>> {
        if self.blocker(outward * depth, outward, budget)?.is_none() {
            return Ok(None);
        }
        let circle = Bounds::point(self.position()).padded(Vec2::splat(self.radius));
        let parting = Push::parting(&self.core.shape.bounds, &circle);
        let search = Search {
            first_radius: 2.0 * depth,
            reach: parting.length + 0.01 * self.radius,
            is_exhaustive: false,
            tolerance: self.tolerance,
            budget,
        };
        Ok(Some(search.run(self, None)?.unwrap_or(parting)))
    }

    /// The edges that the centre follows as the circle rolls round the corner before a face and
    /// along it.
    fn edges_of(
        &self,
        face: u32,
        visit: &mut impl FnMut(Segment, u32) -> Result<()>,
    ) -> Result<()> {
        let shape = self.core.shape;
        let edge = shape.face(face).moved(-self.position());
        visit(edge.moved(edge.normal() * self.radius), face)?;
        if !shape.starts_convex(face) {
            return Ok(());
        }
        let before = shape.direction(shape.before(face)).right().unit();
        let middle = shape.bisector(face).0;
        let mitre = |a: Vec2, b: Vec2| edge.start + (a + b) / (1.0 + a.dot(b)) * self.radius;
        for (from, to) in [(before, middle), (middle, edge.normal())] {
            let normal =
                |step: u32| (from + (to - from) * (f64::from(step) / f64::from(TANGENTS))).unit();
            for step in 0..=TANGENTS {
                let here = normal(step);
                let tangent = Segment {
                    start: mitre(normal(step.saturating_sub(1)), here),
                    end: mitre(here, normal(TANGENTS.min(step + 1))),
                    direction: -here.right(),
                };
                visit(tangent, face)?;
            }
        }
        Ok(())
    }
}

impl Solid for Grown<Point<'_>> {
    fn edges_within(
        &self,
        radius: f64,
        visit: &mut impl FnMut(Segment, u32) -> Result<()>,
    ) -> Result<()> {
        let shape = self.core.shape;
        let near = shape.local_box(self.position(), radius + 1.01 * self.radius);
        let mut result = Ok(());
        shape.outline.tree.search(
            0.0,
            |boxes| boxes.touching(&near),
            |face, _| result = result.and_then(|()| self.edges_of(face, visit)),
        );
        result
    }

    fn blocker(&self, shift: Vec2, direction: Vec2, budget: &Budget) -> Result<Option<Blocker>> {
        let (shape, centre) = (self.core.shape, self.position() + shift);
        // From inside a round hollow, nearly every face is about the nearest.
        budget.spend(32 + shape.outline.faces.len() / 16)?;
        if shape.encloses(centre) {
            let distance = shape.distance_out(centre, direction, self.tolerance)?;
            return Ok(Some(Blocker::Ahead(distance)));
        }
        let radius = self.tolerance.shrunk(self.radius);
        let near = nearest(&Point::new(shape, centre), radius)?;
        Ok(near.map(|near| {
            // It is clear of this face where it would meet it coming back from beyond.
            let beyond = (near.edge.end - near.edge.start).length() + 3.0 * self.radius;
            let back = arrival(
                &near.edge,
                centre + direction * beyond,
                -direction,
                self.radius,
            );
            Blocker::Ahead(beyond - back.unwrap_or(beyond))
        }))
    }
}
