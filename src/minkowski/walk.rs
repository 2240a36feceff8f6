//! A walk along an edge, away from its nearest point.

use crate::math::{Segment, Vec2, max};
use crate::tolerance::Tolerance;

#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    foot: Vec2,
    pub direction: Vec2,
    /// The edge's normal.
    pub outward: Vec2,
    walked: f64,
    room: f64,
    /// The same the other way, until that has become a walk of its own.
    room_behind: f64,
    least_step: f64,
}

impl Walk {
    /// Takes how far the edge goes on from `foot`, with the overlap on the left and then on the right.
    #[inline(always)]
    pub fn new(foot: Vec2, outward: Vec2, [ahead, behind]: [f64; 2]) -> Self {
        // The longer way first, since the other is often no way at all.
        let (sign, room, room_behind) = if ahead >= behind {
            (-1.0, ahead, behind)
        } else {
            (1.0, behind, ahead)
        };
        Self {
            foot,
            direction: outward.right() * sign,
            outward,
            room,
            room_behind,
            ..Self::default()
        }
    }

    pub fn along(edge: &Segment) -> Self {
        let (foot, along) = (edge.nearest(Vec2::ZERO), edge.direction.unit());
        let room = [(edge.end - foot).dot(along), (foot - edge.start).dot(along)];
        Self::new(foot, along.right(), room)
    }

    #[inline(always)]
    pub fn shift(&self) -> Vec2 {
        self.foot + self.direction * self.walked
    }

    /// Splits off the walk the other way, once the foot has turned out to be blocked.
    #[inline(always)]
    pub fn turn_back(&mut self) -> Option<Self> {
        (self.walked > 0.0 && self.room_behind > 0.0).then(|| Self {
            foot: self.foot,
            direction: -self.direction,
            outward: self.outward,
            room: std::mem::take(&mut self.room_behind),
            ..Self::default()
        })
    }

    /// Jumps a blocked stretch, and gives whether that is still on the edge.
    #[inline(always)]
    pub fn advance(&mut self, distance: f64, tolerance: Tolerance) -> bool {
        let least_step = max(self.least_step, tolerance.hair());
        self.walked += max(distance, least_step);
        // Where rounding hides how far an overlap goes, gallop rather than creep.
        let is_creeping = distance < 4.0 * tolerance.resting();
        self.least_step = if is_creeping { 2.0 * least_step } else { 0.0 };
        self.walked <= self.room + tolerance.hair()
    }
}
