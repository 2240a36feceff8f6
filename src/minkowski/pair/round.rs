//! A pair whose shapes have radii. It is the pair of their cores, grown by the sum of the two.

use super::Feature;
use crate::error::Result;
use crate::math::{Segment, Vec2};
use crate::minkowski::grown::{Core, Probe, Within};
use crate::minkowski::way_out::{Blocker, EdgeWalk, Push, Solid};
use crate::minkowski::{Grown, Impact, Pair, Translation, Witness, cast};
use crate::tolerance::LEAST_FLOAT;

impl Pair<'_> {
    #[inline(always)]
    pub fn radius(&self) -> f64 {
        self.a.radius + self.b.radius
    }

    /// `None` if the radius is lost in rounding, so that it is the cores that rest on each other.
    #[inline(always)]
    pub(in crate::minkowski) fn grown(&self) -> Option<Grown<Self>> {
        (self.radius() > self.tolerance.skin / 2.0)
            .then(|| Grown::new(*self, self.radius(), self.tolerance))
    }

    /// Whether the shapes share a point.
    pub fn meet(&self) -> Result<bool> {
        // A contact cannot report a gap that is too small for any float, so that counts as none.
        let rims_meet = || {
            Ok(self
                .gap(LEAST_FLOAT)?
                .is_some_and(|gap| gap.distance as f32 <= 0.0))
        };
        match self.overlap()? {
            None if self.radius() > 0.0 && self.may_be_within(LEAST_FLOAT) => rims_meet(),
            witness => Ok(witness.is_some()),
        }
    }

    /// Whether the shapes overlap by more than the skin.
    #[inline]
    pub fn is_sunk(&self) -> Result<bool> {
        match self.grown() {
            None => Ok(self.obstruction()?.is_some()),
            Some(grown) => self.is_within(grown.shrunk),
        }
    }

    fn is_within(&self, radius: f64) -> Result<bool> {
        let is_near = || -> Result<bool> {
            Ok(self
                .nearest_apart(radius)?
                .is_some_and(|near| near.distance < radius))
        };
        Ok(self.a.bounds.overlaps(&self.b.bounds) && (is_near()? || self.overlap()?.is_some()))
    }

    /// The shortest push, for shapes that touch or overlap. A `witness` is for their cores.
    #[inline]
    pub fn push(&self, witness: Option<Witness>) -> Result<Push> {
        if self.radius() == 0.0 {
            return self.core_push(witness);
        }
        let Some(witness) = witness.map_or_else(|| self.overlap(), |witness| Ok(Some(witness)))?
        else {
            return self.push_rims_apart(self.gap(f64::INFINITY)?.map(Push::closing));
        };
        let core = self.core_push(Some(witness))?;
        self.push_rims_apart(Some(Push {
            shift: core.shift + core.normal * self.radius(),
            length: core.length + self.radius(),
            outward: core.normal,
            ..core
        }))
    }

    /// The same, given a `straight` push that is no longer than it and may not be enough.
    #[inline(never)]
    pub fn push_rims_apart(&self, straight: Option<Push>) -> Result<Push> {
        let parting = Push::parting(&self.a.bounds, &self.b.bounds);
        let straight = straight.unwrap_or(parting);
        match self.grown().filter(|_| !self.is_convex()) {
            Some(grown) => grown.way_out(straight, parting, self.is_promised(), self.budget),
            None => Ok(straight),
        }
    }

    /// Visits at least the edges and arcs of the boundary that come within `radius`.
    pub(in crate::minkowski) fn surfaces_within(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(EdgeWalk, Feature) -> Result<()>,
    ) -> Result<()> {
        match self.grown() {
            Some(grown) => grown.walks_within(radius, visit),
            None => self.walks_within(radius, visit),
        }
    }

    /// The first `wanted` impact of `b`. It may lie a little past the end of the motion.
    #[inline(never)]
    pub fn first_impact(
        &self,
        motion: Translation,
        wanted: &dyn Fn(&Impact) -> bool,
    ) -> Result<Option<Impact>> {
        match self.grown() {
            Some(grown) => grown.first_impact(motion, wanted),
            None if self.b.outline.has_lines() => self.first_impact_of_line(motion, wanted),
            None => cast(self, motion, self.tolerance, wanted),
        }
    }
}

impl Grown<Pair<'_>> {
    #[inline(never)]
    fn first_impact(
        &self,
        motion: Translation,
        wanted: &dyn Fn(&Impact) -> bool,
    ) -> Result<Option<Impact>> {
        // As with a flat surface, one that `b` is leaving or is well behind stops nothing.
        let is_met = |impact: &Impact| {
            let depth = self.radius - impact.point.length();
            impact.normal.dot(motion.direction) < 0.0
                && (impact.travel > 0.0 || depth <= self.tolerance.resting())
        };
        let first = cast(self, motion, self.tolerance, |impact| {
            is_met(impact) && wanted(impact)
        })?;
        let Some(first) = first else {
            return Ok(None);
        };
        let unburied = match self.core.is_convex() {
            true => first,
            false => self.unbury(first, motion, self.core.budget)?,
        };
        Ok(Some(if wanted(&unburied) { unburied } else { first }))
    }
}

impl Core for Pair<'_> {
    fn edges_in(
        &self,
        radius: f64,
        visit: &mut dyn FnMut(Segment, Feature) -> Result<()>,
    ) -> Result<()> {
        self.convolution_within(radius, visit)
    }

    fn turn_after(
        &self,
        Feature {
            pointed,
            corner,
            face,
        }: Feature,
    ) -> Option<Vec2> {
        let (shape, flat, sign) = (
            self.shapes()[pointed],
            self.shapes()[1 - pointed],
            [-1.0, 1.0][pointed],
        );
        let next = Some(flat.after(face)).filter(|&next| flat.starts_convex(next))?;
        // Of the faces that leave the two corners, the one that turns less is the next to lie flat.
        let (own, other) = (flat.direction(next) * sign, shape.direction(corner) * -sign);
        Some(if own.cross(other) > 0.0 { own } else { other })
    }

    fn probe(
        &self,
        shift: Vec2,
        direction: Vec2,
        radius: f64,
        (budget, _): Within,
    ) -> Result<Probe<Feature>> {
        let moved = Pair {
            b: &self.b.moved(shift),
            ..*self
        };
        budget.spend(8)?;
        let Some(witness) = moved.overlap()? else {
            let near = moved.nearest_apart(radius)?;
            return Ok(near.map_or(Probe::Clear, |near| Probe::Near(near.moved(shift))));
        };
        Ok(Probe::Inside(
            match self.region_around(Some(witness), shift)? {
                Some(region) => Blocker::Region(region),
                None => self
                    .blocker(shift, direction, budget)?
                    .unwrap_or(Blocker::Ahead(0.0)),
            },
        ))
    }
}
