//! Jumping and falling.

use super::contour::{Onward, Tracer};
use super::legs::Stance;
use super::stride::Stride;
use crate::error::Result;
use crate::math::{Vec2, min};
use crate::minkowski::Translation;
use crate::scene::movement::{Edge, Reaction, Steering, Track, Trail, slide, tangent};
use crate::side::Sides;
use crate::tolerance::{GRAZING_SLOPE, NEARBY_NORMAL};
use std::f64::consts::FRAC_1_SQRT_2;

impl Steering for Stride {
    fn wish(&self) -> Vec2 {
        self.forward * self.across + self.legs.up * self.rise
    }

    fn cuts(&self) -> [Vec2; 4] {
        self.legs.cuts()
    }

    fn react(&mut self, trail: &mut Trail, edge: &Edge, normal: Vec2) -> Result<Reaction> {
        let legs = self.legs;
        if legs.faces_up(normal) && self.may_land(trail) {
            self.landing = match legs.is_ground(normal) {
                true => Some(Stance::on(*edge)),
                // A slope that was no step does not become one further down.
                false if normal.dot(self.slipped_on) > NEARBY_NORMAL => None,
                false => legs.hold(trail.around, edge, trail.at, false)?,
            };
            self.slipped_on = if self.landing.is_none() {
                normal
            } else {
                Vec2::ZERO
            };
            if self.landing.is_some() {
                return Ok(Reaction::Stop);
            }
        }
        // Walls keep the rise, and ground and ceilings keep the way across.
        if legs.is_wall(normal) {
            let is_past = self.nudges_across
                && self.opposes(normal)
                && self.slip_past(trail, edge, self.forward)?;
            return Ok(if is_past {
                Reaction::Retry
            } else {
                Reaction::Follow(legs.right)
            });
        } else if legs.is_ground(normal) || self.rise <= 0.0 {
            return Ok(Reaction::Follow(legs.up));
        } else if !self.slip_past(trail, edge, legs.up)? {
            trail.report_new(edge)?;
            (self.sides, self.rise) = (self.sides | Sides::TOP, 0.0);
        }
        Ok(Reaction::Retry)
    }

    fn slid(&mut self, normal: Vec2) {
        if self.legs.is_wall(normal) && self.opposes(normal) {
            self.block_across();
        }
    }

    fn held(&mut self, normal: Vec2) {
        if self.opposes(normal) {
            self.block_across();
        }
        if self.rise > 0.0 && self.legs.faces_up(-normal) {
            self.sides |= Sides::TOP;
        }
    }
}

impl Stride {
    /// Goes through the air until the motion is used up, or it has a landing.
    pub(super) fn fly(&mut self, trail: &mut Trail) -> Result<()> {
        slide(trail, self).map(drop)
    }

    fn opposes(&self, normal: Vec2) -> bool {
        self.across > 0.0 && normal.dot(self.forward) < -GRAZING_SLOPE
    }

    /// Nudges the walker aside, the shorter way, if it only clips what bars its `heading`.
    fn slip_past(&mut self, trail: &mut Trail, edge: &Edge, heading: Vec2) -> Result<bool> {
        if self.legs.corner_nudge == 0.0 || self.nudged.is_some_and(|way| way != heading) {
            return Ok(false);
        }
        let (aside, clearance) = (heading.right(), trail.around.tolerance.clearance());
        let mut best = None::<(f64, f64)>;
        for sense in [1.0, -1.0] {
            let Some(corner) =
                self.way_round(trail, Tracer::new(*edge, trail.at, sense), heading)?
            else {
                continue;
            };
            let (shift, depth) = (corner.dot(aside), corner.dot(heading).max(0.0) + clearance);
            let mut is_clear = |from: Vec2, way: Vec2| -> Result<bool> {
                let stop = Translation::new(way).map(|way| trail.around.cast(from, way));
                Ok(stop.transpose()?.flatten().is_none())
            };
            if best.is_none_or(|(other, _)| shift.abs() < other.abs())
                && is_clear(trail.at, aside * shift)?
                && is_clear(trail.at + aside * shift, heading * depth)?
            {
                best = Some((shift, depth));
            }
        }
        let Some((shift, depth)) = best else {
            return Ok(false);
        };
        self.nudged = Some(heading);
        // Straight on at first, or the rest of the motion would take it back behind the corner.
        let speed = self.wish().dot(heading);
        let depth = min(depth, speed * trail.left);
        for (way, share) in [(aside * shift, 0.0), (heading * depth, depth / speed)] {
            if let Some(way) = Translation::new(way) {
                trail.advance(&Track::straight(trail.at, way), share)?;
            }
        }
        Ok(true)
    }

    /// The shift to where the boundary first leads on along the `heading`, if that is within a nudge.
    fn way_round(
        &self,
        trail: &mut Trail,
        mut tracer: Tracer,
        heading: Vec2,
    ) -> Result<Option<Vec2>> {
        let (legs, clearance) = (&self.legs, trail.around.tolerance.clearance());
        let (reach, sense) = (legs.corner_nudge + clearance / 2.0, tracer.sense);
        let leads_on = |normal: Vec2| tangent(normal).dot(heading) * sense > FRAC_1_SQRT_2;
        let limit = |track: &mut Track, _| track.length = min(track.length, reach + clearance);
        loop {
            let shift = tracer.at - trail.at;
            if shift.cross(heading).abs() > reach {
                return Ok(None);
            }
            let piece = match tracer.next(trail.around, legs, leads_on, limit)? {
                Onward::Piece(piece) if piece.track.length >= 0.75 * clearance => piece,
                Onward::Piece(_) => continue,
                Onward::End => return Ok(Some(shift)),
                Onward::Jam => return Ok(None),
            };
            // A round walker must be wholly past. For any other, the next face need only be no bar.
            let is_past = match piece.edge.is_arc() {
                true => piece.normal.dot(heading) >= -GRAZING_SLOPE,
                false => legs.is_wall(piece.normal) == (heading == legs.up),
            };
            if is_past {
                let is_onward = piece.track.direction.dot(heading) > 0.0;
                return Ok(is_onward.then(|| piece.track.from - trail.at));
            }
        }
    }
}
