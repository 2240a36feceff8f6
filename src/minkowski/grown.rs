//! The source for a core with a radius. Its boundary lies on the core's edges, each moved out by
//! the radius, and on true arcs round the convex corners between them.

use super::cast::{Ahead, Shrinking};
use super::nearest::Nearest;
use super::way_out::{Blocker, Disc, EdgeWalk, Push, Region, Search, Solid};
use super::{Difference, Impact, Translation, Upright};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Segment, Vec2, max};
use crate::tolerance::{NEARBY_NORMAL, PARALLEL, Tolerance};

/// A source that can be grown. Its edges are relative to `b`, as it is before any shift.
pub(crate) trait Core: Ahead {
    /// Visits at least the edges that come within `radius`, in no order.
    fn edges_in(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(Segment, Self::Feature) -> Result<()>,
    ) -> Result<()>;

    /// The way that the boundary goes on from the end of an edge, if it turns left there.
    fn turn_after(&self, feature: Self::Feature) -> Option<Vec2>;

    /// What a shift is in, or else the nearest edge if that is within `radius`.
    fn probe(
        &self,
        shift: Vec2,
        direction: Vec2,
        radius: f64,
        within: Within,
        region: &mut Region,
    ) -> Result<Probe<Self::Feature>>;
}

/// What a probe may spend and forgive.
pub(crate) type Within<'a> = (&'a Budget, Tolerance);

pub(crate) enum Probe<F> {
    Inside(Blocker),
    Near(Nearest<F>),
    Clear,
}

#[derive(Clone, Copy)]
pub(crate) struct Grown<C> {
    pub core: C,
    pub radius: f64,
    /// The radius once `b` is shrunk to tell an overlap from a touch.
    pub shrunk: f64,
    pub tolerance: Tolerance,
}

impl<C: Core> Grown<C> {
    #[inline(always)]
    pub fn new(core: C, radius: f64, tolerance: Tolerance) -> Self {
        Self {
            core,
            radius,
            shrunk: tolerance.shrunk(radius),
            tolerance,
        }
    }

    /// The shortest way out, given a `straight` one that is no longer but may be blocked, and a
    /// `parting` one that is sure to work.
    pub fn way_out(
        &self,
        straight: Push<C::Feature>,
        parting: Push<C::Feature>,
        is_exhaustive: bool,
        budget: &Budget,
    ) -> Result<Push<C::Feature>> {
        if self.is_freed_by(&straight, budget)? {
            return Ok(straight);
        }
        let search = Search {
            first_radius: self.first_radius(&straight),
            reach: parting.length + self.tolerance.skin,
            is_exhaustive,
            tolerance: self.tolerance,
            budget,
        };
        Ok(search.run(self)?.found().unwrap_or(parting))
    }

    /// Of the circle to search first, when a `straight` push is not enough.
    pub(super) fn first_radius(&self, straight: &Push<C::Feature>) -> f64 {
        max(1.5 * straight.length, self.radius / 16.0)
    }

    /// Whether a push that is no longer than the shortest is enough.
    pub(super) fn is_freed_by(&self, push: &Push<C::Feature>, budget: &Budget) -> Result<bool> {
        Ok(push.is_shortest() && self.is_free(push.shift, push.normal, budget)?)
    }

    /// Visits an edge of the core, moved out, and any arc that follows it.
    pub(super) fn walks_beside(
        &self,
        edge: Segment,
        feature: C::Feature,
        visit: &mut dyn FnMut(EdgeWalk, C::Feature) -> Result<()>,
    ) -> Result<()> {
        let normal = edge.normal();
        visit(EdgeWalk::along(&edge.moved(normal * self.radius)), feature)?;
        let turn = self
            .core
            .turn_after(feature)
            .map(|next| next.right().unit());
        let Some(next) =
            turn.filter(|&next| normal.cross(next) > PARALLEL || normal.dot(next) < 0.0)
        else {
            return Ok(());
        };
        let (centre, radius) = (edge.end, self.radius);
        // From its centre all of an arc is as near, and the top wins.
        let inward = if centre.taxicab() > self.tolerance.tie() {
            -centre
        } else {
            self.upright().up
        };
        let walks = EdgeWalk::around(Disc { centre, radius }, [normal, next], inward.unit());
        walks
            .into_iter()
            .flatten()
            .try_for_each(|walk| visit(walk, feature))
    }

    /// A motion that ends barely sunk in one surface may first touch the arc of the next, which is
    /// buried there. This gives the surface that it is really on.
    pub fn unbury(
        &self,
        impact: Impact<C::Feature>,
        motion: Translation,
        budget: &Budget,
    ) -> Result<Impact<C::Feature>> {
        if impact.normal == impact.edge.normal() {
            return Ok(impact);
        }
        let shift = motion.direction * impact.travel;
        let distance = (self.position() + shift - impact.point).length() - self.tolerance.tie();
        let probe = self.core.probe(
            shift,
            motion.direction,
            distance,
            (budget, self.tolerance),
            &mut { Region::UNBOUNDED },
        )?;
        let Probe::Near(near) = probe else {
            return Ok(impact);
        };
        let normal = near.outward(shift, self.tolerance.tie());
        let is_same_surface =
            normal.dot(impact.normal) > NEARBY_NORMAL && normal.dot(motion.direction) < 0.0;
        Ok(match near.distance < distance && is_same_surface {
            true => Impact {
                feature: near.feature,
                edge: near.edge.moved(self.position()),
                point: near.point + self.position(),
                normal,
                ..impact
            },
            false => impact,
        })
    }
}

impl<C: Difference> Difference for Grown<C> {
    type Feature = C::Feature;

    #[inline(always)]
    fn position(&self) -> Vec2 {
        self.core.position()
    }

    #[inline(always)]
    fn upright(&self) -> Upright {
        self.core.upright()
    }
}

impl<C: Ahead> Ahead for Grown<C> {
    #[inline(always)]
    fn shrinking(&self) -> Shrinking {
        Shrinking::Radii(self.radius, self.shrunk)
    }

    #[inline(always)]
    fn edges_along(
        &self,
        motion: Translation,
        margin: f64,
        visit: impl FnMut(Segment, Self::Feature, &mut f64),
    ) -> Result<()> {
        self.core.edges_along(motion, margin, visit)
    }
}

impl<C: Core> Solid for Grown<C> {
    const NAMES_SQUAREST: bool = true;

    fn walks_within(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(EdgeWalk, Self::Feature) -> Result<()>,
    ) -> Result<()> {
        self.core
            .edges_in(radius + self.radius, &mut |edge, feature| {
                self.walks_beside(edge, feature, visit)
            })
    }

    fn blocker(
        &self,
        shift: Vec2,
        direction: Vec2,
        budget: &Budget,
        region: &mut Region,
    ) -> Result<Option<Blocker>> {
        let radius = self.radius;
        let disc = |centre: Vec2| Blocker::Disc(Disc { centre, radius });
        Ok(
            match self.core.probe(
                shift,
                direction,
                self.shrunk,
                (budget, self.tolerance),
                region,
            )? {
                Probe::Inside(Blocker::Ahead(distance)) if distance > radius => {
                    let run = Segment::between(
                        shift - direction * self.tolerance.hair(),
                        shift + direction * distance,
                    );
                    Some(Blocker::writing(region, || Region::beside(&run, radius)))
                }
                Probe::Inside(Blocker::Ahead(_)) => Some(disc(shift)),
                Probe::Inside(blocker) => Some(blocker),
                Probe::Near(near) if near.distance >= self.shrunk => None,
                // A capsule is a rectangle and two discs.
                Probe::Near(near) => Some(match near.is_at_end(self.tolerance.hair()) {
                    true => disc(near.point),
                    false => Blocker::writing(region, || Region::beside(&near.edge, radius)),
                }),
                Probe::Clear => None,
            },
        )
    }
}
