//! The source for a core with a radius, which is the Minkowski sum of the core and a disc. Its
//! boundary lies on the core's edges, each moved out by the radius, and on true arcs round the
//! convex corners between them.

use super::cast::{CastSource, Shrinking};
use super::mtv::{Blocker, Disc, EdgeWalk, Effort, Mtv, Obstacle, Region, Search};
use super::nearest::Nearest;
use super::pair::Feature;
use super::{Impact, TieBreak, Translation};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Segment, Vec2, max};
use crate::tolerance::{NEARBY_NORMAL, PARALLEL, Tolerance};

/// A source that can be inflated by a radius. Its edges are relative to `b`'s present position.
pub(crate) trait CoreSource: CastSource<Feature: Into<Feature>> {
    /// Visits at least the edges that come within `radius`, in no order.
    fn edges_in(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(Segment, Self::Feature) -> Result<()>,
    ) -> Result<()>;

    /// The direction of the boundary after the end of an edge, if the corner there is convex.
    fn turn_after(&self, feature: Self::Feature) -> Option<Vec2>;

    /// Tests one shift against the core. Gives what blocks the shift if it is inside, or else the
    /// nearest edge if that is within `radius`. It may write to `region` in any case.
    fn probe(
        &self,
        shift: Vec2,
        direction: Vec2,
        radius: f64,
        within: Within,
        region: &mut Region,
    ) -> Result<Probe<Self::Feature>>;
}

/// The budget that a probe spends, and its tolerance.
pub(crate) type Within<'a> = (&'a Budget, Tolerance);

pub(crate) enum Probe<F> {
    Inside(Blocker),
    Near(Nearest<F>),
    Clear,
}

#[derive(Clone, Copy)]
pub(crate) struct Inflated<C> {
    pub core: C,
    pub radius: f64,
    /// The radius once `b` is shrunk to tell an overlap from a touch.
    pub shrunk: f64,
    pub tolerance: Tolerance,
}

impl<C: CoreSource> Inflated<C> {
    #[inline]
    pub fn new(core: C, radius: f64, tolerance: Tolerance) -> Self {
        Self {
            core,
            radius,
            shrunk: tolerance.shrunk(radius),
            tolerance,
        }
    }

    /// The first `wanted` impact. It may lie a little past the end of the motion.
    #[inline]
    pub fn cast(
        &self,
        motion: Translation,
        wanted: &dyn Fn(&Impact<C::Feature>) -> bool,
    ) -> Result<Option<Impact<C::Feature>>> {
        debug_assert!((0.0..=self.radius).contains(&self.shrunk));
        let radii = Shrinking::Radii(self.radius, self.shrunk);
        self.core
            .first_crossing(radii, motion, self.tolerance, wanted)
    }

    /// The minimum translation vector. `straight` is a push that is no longer than the answer but
    /// may be blocked, and `parting` is one that is sure to be free.
    pub fn mtv(&self, straight: Mtv, parting: Mtv, effort: Effort, budget: &Budget) -> Result<Mtv> {
        if self.is_freed_by(&straight, budget)? {
            return Ok(straight);
        }
        let search = Search {
            first_radius: self.first_radius(&straight),
            reach: parting.length + self.tolerance.skin,
            effort,
            tolerance: self.tolerance,
            budget,
        };
        Ok(search.run(self)?.found().unwrap_or(parting))
    }

    /// The radius of the first circle to search, when a `straight` push is blocked.
    pub(super) fn first_radius(&self, straight: &Mtv) -> f64 {
        max(1.5 * straight.length, self.radius / 16.0)
    }

    /// Whether a push that is known to be no longer than the answer is free, and so is the answer.
    pub(super) fn is_freed_by(&self, push: &Mtv, budget: &Budget) -> Result<bool> {
        Ok(push.is_shortest() && self.is_free(push.shift, push.normal, budget)?)
    }

    /// Visits an edge of the core, moved out, and any arc that follows it.
    pub(super) fn walks_beside(
        &self,
        edge: Segment,
        feature: C::Feature,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()> {
        let normal = edge.normal();
        visit(
            EdgeWalk::along(&edge.moved(normal * self.radius)),
            feature.into(),
        )?;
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
            self.tie_break().up
        };
        let walks = EdgeWalk::around(Disc { centre, radius }, [normal, next], inward.unit());
        walks
            .into_iter()
            .flatten()
            .try_for_each(|walk| visit(walk, feature.into()))
    }

    /// A motion that ends barely sunk in one surface may first touch the arc of the next surface,
    /// at a point that is buried in the first. This replaces such an impact with one on the first
    /// surface.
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
        let distance =
            (self.core.position() + shift - impact.point).length() - self.tolerance.tie();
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
                edge: near.edge.moved(self.core.position()),
                point: near.point + self.core.position(),
                normal,
                ..impact
            },
            false => impact,
        })
    }
}

impl<C: CoreSource> Obstacle for Inflated<C> {
    fn tie_break(&self) -> TieBreak {
        self.core.tie_break()
    }

    fn names_squarest(&self) -> bool {
        true
    }

    fn walks_within(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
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
