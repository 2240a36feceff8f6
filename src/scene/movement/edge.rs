//! A segment or arc that bounds the mover's free translations.
//!
//! The mover travels on these edges, but is only stopped by their *inner* edges, which are the same
//! edges moved into the solid by the skin. So it is never stopped by a seam, by a ledge that
//! rounding made, or by a gap of its exact size.
//!
//! This is our own cure for ghost collisions, and needs no links between bodies. Box2D's cure is to
//! give each edge its neighbours: <https://box2d.org/posts/2020/06/ghost-collisions/>.

use super::track::{Track, tangent};
use crate::math::{Segment, Vec2, max, min};
use crate::minkowski::{Touch, Translation};
use crate::scene::Body;
use crate::tolerance::{GRAZING_SLOPE, NO_LENGTH, PARALLEL, SAME_DIRECTION, SEAM};

/// The trim of an end that is buried in more solid.
pub(super) const CONCAVE: f32 = -2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::scene) enum Kind {
    Solid,
    /// The edge of a one-way body, with the number of the face that makes it solid.
    OneWay(u32),
    Trigger,
}

/// What touches along an edge. Faces and corners are numbered as in their outlines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::scene) struct Source {
    pub body: Body,
    /// The obstacle's face or corner, and then the mover's.
    pub parts: [u32; 2],
    pub feature: FeatureKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::scene) enum FeatureKind {
    /// A corner of the mover on a face of the obstacle.
    OnFace,
    /// A face of the mover on a corner of the obstacle.
    OnCorner,
    /// Two corners, which a radius makes an arc.
    Corners,
}

/// An edge runs with the solid on its left. A *sense* of 1 follows it, and -1 goes back along it.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Edge {
    pub ends: [Vec2; 2],
    /// The outward normal at each end.
    pub normals: [Vec2; 2],
    /// The corner that touches: the obstacle's for [`FeatureKind::OnCorner`], or else the mover's.
    pub corner: Vec2,
    /// Of an arc, or 0.
    pub radius: f64,
    /// How much shorter the inner edge is at each end, in skins. It is negative where more solid
    /// carries on from the end.
    pub trims: [f32; 2],
    pub source: Source,
    pub kind: Kind,
}

/// How a track goes into an edge, if the track is carried on past its end.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The place on the track where it meets the edge's line or circle.
    pub touch: f64,
    /// How far that point is inside the nearer end of the edge. It is negative beyond the end.
    pub margin: f64,
    pub normal: Vec2,
    pub slope: f64,
    /// The place on the track where it meets the inner edge, or infinity.
    pub sink: f64,
}

impl Crossing {
    /// Where the track meets the edge: its touch, unless that is beyond an end.
    #[inline]
    pub fn place(&self, skin: f64) -> f64 {
        if self.margin >= -skin {
            self.touch
        } else {
            self.sink
        }
    }
}

impl Edge {
    #[inline]
    pub fn is_arc(&self) -> bool {
        self.radius > 0.0
    }

    #[inline]
    pub fn trim(&self, end: usize) -> f64 {
        self.trims[end].into()
    }

    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.ends[0] - self.normals[0] * self.radius
    }

    /// How far a point is in front of its line or circle.
    #[inline]
    pub fn height(&self, point: Vec2) -> f64 {
        match self.is_arc() {
            true => (point - self.centre()).length() - self.radius,
            false => (point - self.ends[0]).dot(self.normals[0]),
        }
    }

    #[inline]
    pub fn normal(&self, point: Vec2) -> Vec2 {
        let spoke = self.is_arc().then(|| point - self.centre());
        (spoke.and_then(Translation::new)).map_or(self.normals[0], |spoke| spoke.direction)
    }

    /// The nearest point on its line or circle.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point - self.normal(point) * self.height(point)
    }

    /// How far inside each of its ends a point is.
    #[inline]
    pub fn margins(&self, point: Vec2) -> [f64; 2] {
        let [first, last] = self.normals;
        // The lines square to the ends of a short arc meet again beyond its centre.
        if self.is_arc() && (point - self.centre()).dot(first + last) < 0.0 {
            return [-self.radius; 2];
        }
        [
            (point - self.ends[0]).dot(tangent(first)),
            (self.ends[1] - point).dot(tangent(last)),
        ]
    }

    /// How far inside its nearer end a point is.
    #[inline]
    pub fn margin(&self, point: Vec2) -> f64 {
        let [first, last] = self.margins(point);
        min(first, last)
    }

    /// How far the edge goes on from a point.
    #[inline]
    pub fn room(&self, point: Vec2, sense: f64) -> f64 {
        self.margins(point)[usize::from(sense > 0.0)]
    }

    #[inline]
    pub fn is_within(&self, point: Vec2, reach: f64) -> bool {
        self.height(point).abs() <= reach && self.margin(point) >= -reach
    }

    /// How far any part of this edge stands in front of a `flat` edge's line.
    pub fn height_over(&self, flat: &Self) -> f64 {
        debug_assert!(!flat.is_arc());
        match self.is_arc() {
            true => flat.height(self.centre()) + self.radius,
            false => max(flat.height(self.ends[0]), flat.height(self.ends[1])),
        }
    }

    /// Whether another edge, which meets this one at a point, lies inside this one's obstacle. That
    /// is not so at a convex end, round which a passage of just the mover's size may lead.
    pub fn buries(&self, other: &Self, point: Vec2, reach: f64) -> bool {
        let turns_away =
            |end: usize| self.trim(end) > GRAZING_SLOPE && self.margins(point)[end] <= reach;
        !self.is_arc()
            && !other.is_arc()
            && other.height_over(self) <= reach
            && other.ends.iter().any(|&end| self.height(end) < -reach)
            && !(0..2).any(turns_away)
    }

    /// The inner edge, for an edge that is not an arc.
    pub fn inner(&self, skin: f64) -> Segment {
        debug_assert!(!self.is_arc());
        let (inward, along) = (self.normals[0] * -skin, tangent(self.normals[0]));
        Segment {
            start: self.ends[0] + inward + along * (self.trim(0) * skin),
            end: self.ends[1] + inward - along * (self.trim(1) * skin),
            direction: along,
        }
    }

    /// Whether a point is at an end, past which the surface no longer faces `up` at all.
    pub fn is_brink(&self, point: Vec2, up: Vec2, skin: f64) -> bool {
        let (normal, margins) = (self.normals[0], self.margins(point));
        [(0, -2.0), (1, 2.0)].into_iter().any(|(end, sense)| {
            // A trim is the tangent of half the turn to the next edge.
            let trim = self.trim(end);
            let next = normal * (1.0 - trim * trim) + tangent(normal) * (sense * trim);
            trim > 0.0 && margins[end] < trim * skin && next.dot(up) <= GRAZING_SLOPE
        })
    }

    /// The track along the rest of the edge from a point. An arc also ends where its normal is
    /// square to one of the `cuts`.
    #[inline]
    pub fn track(&self, point: Vec2, sense: f64, cuts: &[Vec2]) -> Track {
        debug_assert_eq!(sense.abs(), 1.0);
        let (first, room) = (self.normal(point), self.room(point, sense));
        if !self.is_arc() || room <= 0.0 {
            let motion = Translation {
                direction: tangent(first) * sense,
                length: max(room, 0.0),
            };
            return Track::straight(self.nearest(point), motion);
        }
        let last = self.normals[usize::from(sense > 0.0)];
        let last = first_cut([first, last], sense, cuts.iter().copied());
        Track::arc(self.centre(), self.radius, [first, last], sense)
    }

    /// `None` if the track never goes in through the edge's line or circle.
    #[inline]
    pub(super) fn crossing(&self, track: &Track, skin: f64) -> Option<Crossing> {
        let height = self.height(track.from);
        // A mover that is any deeper is inside another part of the obstacle, or across a one-way face.
        let lowest = -skin * if self.kind == Kind::Solid { SEAM } else { 2.0 };
        let is_near = height >= lowest;
        let entry = |depth: f64| {
            let place = match self.is_arc() {
                true => track.entering_circle(self.centre(), self.radius - depth),
                false => track.entering_line(self.normals[0], height + depth),
            };
            place.filter(|&place| track.is_straight() || self.height(track.point(place)) >= lowest)
        };
        let at = |touch: f64| {
            let point = track.point(touch);
            let normal = self.normal(point);
            let (margins, slope) = (self.margins(point), -track.heading(point).dot(normal));
            let crossing = Crossing {
                touch,
                margin: min(margins[0], margins[1]),
                normal,
                slope,
                sink: f64::INFINITY,
            };
            (crossing, margins)
        };
        let slack = skin * NO_LENGTH;
        if is_near && height < -skin {
            let (crossing, margins) = at(0.0);
            let is_inside = |end: usize| margins[end] >= self.trim(end) * -height - slack;
            if crossing.slope > -PARALLEL && is_inside(0) && is_inside(1) {
                return Some(Crossing {
                    sink: 0.0,
                    ..crossing
                });
            }
        }
        let (crossing, margins) = at(match entry(0.0) {
            Some(touch) if touch >= 0.0 => touch,
            None if track.is_straight() => return None,
            _ if is_near && height <= slack => 0.0,
            _ => return None,
        });
        let sink = entry(skin).filter(|&sink| {
            let inner = self.margins(track.point(sink));
            // Beside a concave corner, any way in through the edge leads deeper.
            let is_inside = |end: usize| match self.trims[end] {
                CONCAVE => max(inner[end], margins[end]) >= self.trim(end) * skin,
                // Without this, rounding could let a shallow track pass under the next inner edge.
                trim if trim < 0.0 && margins[end] > 2.0 * skin => true,
                _ => inner[end] >= self.trim(end) * skin - slack,
            };
            sink >= 0.0 && is_inside(0) && is_inside(1)
        });
        Some(Crossing {
            sink: sink.unwrap_or(f64::INFINITY),
            ..crossing
        })
    }

    /// This edge as a touch, from which the kernel names the point, the sides and the edges of a
    /// hit.
    pub(super) fn touch(&self, normal: Vec2, distance: f64) -> Touch {
        let Source { parts, feature, .. } = self.source;
        Touch::resting(parts, feature == FeatureKind::OnFace, normal, distance)
    }
}

/// The first normal after the start of an arc that is square to one of the `cuts`, or else its last.
pub(super) fn first_cut(
    [first, last]: [Vec2; 2],
    sense: f64,
    cuts: impl Iterator<Item = Vec2>,
) -> Vec2 {
    cuts.fold(last, |last, cut| {
        let (before, after) = (first.dot(cut), last.dot(cut));
        match before * after < 0.0 && before.abs() > SAME_DIRECTION * cut.taxicab() {
            true => (tangent(cut) * (sense * before)).unit(),
            false => last,
        }
    })
}
