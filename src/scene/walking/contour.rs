//! Following the boundary of the free translations, from edge to edge.
//!
//! The boundary belongs to no one body, so it is the same however the ground is cut up. The method
//! is our own. It replaces the extra casts that controllers usually make to step up and to snap
//! down.

use super::controller::Controller;
use crate::error::Result;
use crate::list::List;
use crate::math::Vec2;
use crate::scene::movement::{Edge, Source, Surroundings, Track};
use crate::tolerance::{GRAZING_SLOPE, NEARBY_NORMAL, NO_LENGTH};

/// A point on the boundary, and a direction along it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub edge: Edge,
    pub at: Vec2,
    pub sense: f64,
    /// The cursor came onto this edge by running into it.
    pub was_stopped: bool,
    /// Where the cursor was when its count of sections was last a power of two. Coming back there
    /// shows that it is going round a pocket. This is Brent's cycle detection:
    /// <https://rosettacode.org/wiki/Cycle_detection>.
    mark: Mark,
    sections: u32,
}

/// The middle of a section, and the way that the cursor went through it.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    at: Vec2,
    direction: Vec2,
    source: Source,
}

impl Mark {
    /// The direction counts, because a path down a slot and back up passes each place twice.
    fn is_near(&self, other: &Self, reach: f64) -> bool {
        (self.at - other.at).taxicab() < reach && self.direction.dot(other.direction) > 0.0
    }
}

/// A part of one edge that is all ground, all wall or all ceiling.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub track: Track,
    pub edge: Edge,
    /// The normal at its middle.
    pub normal: Vec2,
    /// The cursor ran into this edge, rather than coming to it round a convex corner.
    pub is_met: bool,
}

/// What a cursor comes to next.
#[expect(clippy::large_enum_variant, reason = "it is nearly always a section")]
pub(super) enum Onward {
    Section(Section),
    /// The end of a one-way surface.
    End,
    /// A place too tight to go on from.
    Jam,
}

impl Cursor {
    #[inline]
    pub fn new(edge: Edge, at: Vec2, sense: f64) -> Self {
        debug_assert_eq!(sense.abs(), 1.0);
        Self {
            edge,
            at,
            sense,
            was_stopped: false,
            mark: Mark {
                at,
                direction: Vec2::ZERO,
                source: edge.source,
            },
            sections: 0,
        }
    }

    /// The cursor at the start of a section that it is about to follow.
    pub fn on(self, section: &Section) -> Self {
        Self {
            edge: section.edge,
            at: section.track.from,
            was_stopped: false,
            ..self
        }
    }

    /// Goes on by one section, which `limit` may shorten. Where an edge ends, it goes on to one
    /// with a `wanted` normal if it can.
    #[inline]
    pub fn next(
        &mut self,
        around: &mut Surroundings,
        controller: &Controller,
        wanted: impl Fn(Vec2) -> bool,
        limit: impl Fn(&mut Track, Vec2),
    ) -> Result<Onward> {
        let (start, mut tried, mut is_barred) = (self.at, List::new(), false);
        let (was_stopped, mut has_retried) = (self.was_stopped, false);
        // The normal of the edge before, while the cursor's own is chosen but not yet followed.
        let mut behind = None;
        loop {
            let skin = around.skin();
            if self.edge.room(self.at, self.sense) <= skin * NO_LENGTH
                || tried.contains(&self.edge.source)
            {
                let is_new = |edge: &Edge| !tried.contains(&edge.source);
                let last = self.edge.normal(self.at);
                match self.choose(around, last, &wanted, is_new)? {
                    Some(edge) => (self.edge, behind) = (edge, Some(last)),
                    // The cursor has come to the end of what stopped it, so the way may be open now.
                    None if is_barred && !self.was_stopped && !has_retried => {
                        tried.clear();
                        has_retried = true;
                        continue;
                    }
                    None if is_barred => return Ok(Onward::Jam),
                    None => return Ok(Onward::End),
                }
            }
            let mut track = self.edge.track(self.at, self.sense, &controller.cuts());
            let normal = track.direction.right() * self.sense;
            if self.edge.is_arc()
                && !wanted(normal)
                && tried.is_empty()
                && let Some(ramp) = self.ramp_from_arc(around, &wanted)?
            {
                self.edge = ramp;
                continue;
            }
            // With this horizon, a roof that the cursor only touches at a crest does not stop it.
            track.horizon = track.length;
            limit(&mut track, normal);
            let stop = around.sweep(&mut track)?;
            // An edge that was buried from its start says nothing of where the boundary goes.
            if let Some(last) = behind.take()
                && stop.is_some()
                && track.length <= skin
                && around.surface_over(&self.edge, self.at)?.is_some()
            {
                tried.try_push(self.edge.source)?;
                let is_new = |edge: &Edge| !tried.contains(&edge.source);
                if let Some(edge) = self.choose(around, last, &wanted, is_new)? {
                    (self.edge, behind, is_barred) = (edge, Some(last), true);
                    continue;
                }
            }
            let section = Section {
                track,
                edge: self.edge,
                normal,
                is_met: was_stopped || is_barred,
            };
            (self.at, self.was_stopped) = (track.end(), stop.is_some());
            self.edge = stop.unwrap_or(self.edge);
            // A section counts if it is the first wanted choice and gets somewhere, if `limit` cut it
            // short, or once the cursor is clear of its start. Anything less may be a dead end in a
            // seam, so the edge is noted as tried and another is chosen.
            let is_first_choice = tried.is_empty() && wanted(normal);
            if stop.is_none() && (is_first_choice || track.length < track.horizon)
                || is_first_choice && track.length > skin / 4.0
                || (self.at - start).length() > around.tolerance.clearance()
            {
                let here = Mark {
                    at: track.point(track.length / 2.0),
                    direction: track.direction,
                    source: section.edge.source,
                };
                // Short sections crowd together at a seam, so only an exact repeat counts for them.
                if track.length > skin && here.is_near(&self.mark, skin / 4.0) || here == self.mark
                {
                    return Ok(Onward::Jam);
                }
                self.sections += 1;
                if self.sections.is_power_of_two() {
                    self.mark = here;
                }
                return Ok(Onward::Section(section));
            }
            is_barred |= stop.is_some();
            // An arc that is too vast for doubles has room, and yet its track has no length.
            if stop.is_some()
                || track.length == 0.0
                || self.edge.room(self.at, self.sense) <= skin * NO_LENGTH
            {
                tried.try_push(section.edge.source)?;
            }
            around.budget.spend(tried.len())?;
        }
    }

    /// An edge that leads on from here, after one whose normal was `before`. If it is buried in
    /// another, that one stops the cursor at once.
    fn choose(
        &self,
        around: &mut Surroundings,
        before: Vec2,
        wanted: impl Fn(Vec2) -> bool,
        is_allowed: impl Fn(&Edge) -> bool,
    ) -> Result<Option<Edge>> {
        let (skin, mut best) = (around.skin(), None);
        for (edge, normal) in around.contacts(self.at)? {
            // A negative turn is into the open, as toward a solid that the path may only touch.
            let (turn, straightness) = (before.cross(normal) * self.sense, before.dot(normal));
            // Rounding tilts the start of an arc by this much.
            let tilt = if edge.is_arc() {
                (8.0 * skin / edge.radius).sqrt()
            } else {
                0.0
            };
            let rank = match wanted(normal) {
                true => (2, -libm::atan2(turn, straightness) - tilt),
                false => (u8::from(turn + tilt >= -GRAZING_SLOPE), straightness - tilt),
            };
            if edge.room(self.at, self.sense) > skin
                && straightness > -NEARBY_NORMAL
                && is_allowed(edge)
                && best.is_none_or(|(other, _)| rank > other)
            {
                best = Some((rank, edge));
            }
        }
        Ok(best.map(|(_, edge)| *edge))
    }

    /// A `wanted` straight edge that leaves the cursor's arc as a tangent would. If rounding has put
    /// a ramp just under the corner of the next body, the two cross only far round that corner's
    /// arc, where it may be too steep for ground.
    #[inline(never)]
    fn ramp_from_arc(
        &self,
        around: &mut Surroundings,
        wanted: impl Fn(Vec2) -> bool,
    ) -> Result<Option<Edge>> {
        let own = self.edge.normal(self.at);
        self.choose(around, own, &wanted, |edge| {
            let normal = edge.normals[0];
            !edge.is_arc()
                && wanted(normal)
                && own.dot(normal) > NEARBY_NORMAL
                && own.cross(normal) * self.sense < 0.0
        })
    }
}
