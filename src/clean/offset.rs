//! Growing and shrinking.
//!
//! Each ring becomes a raw one that winds round the fill, a band along each edge and a sector at
//! each corner. The bands and sectors count against the fill if it is shrunk. A sweep then keeps
//! what is wound round forward.

use super::draft::Draft;
use crate::error::{Error, Result, ensure, ensure_finite};
use crate::math::{Affine, Vec2, max, min, orientation};
use crate::memory::TryPush;
use crate::rings::{Rings, Target};
use crate::tolerance::SKIN;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Arcs that need more vertices than this in all are refused.
const MAX_ARC_VERTICES: usize = 1 << 21;

/// A fill grown by `distance`, with the lines of some `rings` under a `map`. Arcs are flattened to
/// within `tolerance`.
pub(crate) fn offset(
    fill: &Draft,
    lines: Option<(&Rings, &Affine)>,
    distance: f64,
    tolerance: f64,
) -> Result<Draft> {
    let mut pen = Pen::new(distance, tolerance);
    let mut points = Vec::new();
    for span in &fill.spans {
        points.clear();
        (fill.ring(span).iter()).try_for_each(|corner| points.try_push(corner.point()))?;
        pen.go_round(&points)?;
    }
    if let Some((rings, map)) = lines.filter(|_| distance > 0.0) {
        for (line, slot) in rings.lines() {
            points.clear();
            // There and back, as a ring with no area.
            for step in (0..line.count).chain((0..line.count).rev()) {
                let point = map.apply(rings.point(slot + step).into());
                if points.last() != Some(&point) {
                    points.try_push(point)?;
                }
            }
            pen.go_round(&points[..(points.len() - 1).max(1)])?;
        }
    }
    super::wound(&pen.rings)
}

struct Pen {
    /// To the right of each edge.
    distance: f64,
    /// The widest angle that one edge of an arc may span, and that one corner may stand for.
    chord_angle: f64,
    corner_angle: f64,
    arc_vertices: usize,
    ring: Vec<[f32; 3]>,
    rings: Rings,
}

impl Pen {
    fn new(distance: f64, tolerance: f64) -> Self {
        // Floats could not show a finer arc.
        let share = match tolerance > 0.0 {
            true => min(max(tolerance / distance.abs(), SKIN), 1.0),
            false => 0.0,
        };
        Self {
            distance,
            chord_angle: min(2.0 * libm::acos(1.0 - share), FRAC_PI_2),
            corner_angle: min(2.0 * libm::acos(1.0 / (1.0 + share)), FRAC_PI_2 / 2.0),
            arc_vertices: 0,
            ring: Vec::new(),
            rings: Rings::default(),
        }
    }

    fn go_round(&mut self, points: &[Vec2]) -> Result<()> {
        self.ring.clear();
        if let [centre] = *points {
            self.arc(centre, Vec2::new(1.0, 0.0), TAU)?;
        } else {
            let count = points.len();
            for index in 0..count {
                self.corner([count - 1, 0, 1].map(|step| points[(index + step) % count]))?;
            }
        }
        self.rings
            .append(Target::NewSolid, self.ring.iter().copied())
    }

    fn corner(&mut self, [before, at, after]: [Vec2; 3]) -> Result<()> {
        let (into, out_of) = (at - before, after - at);
        let (from, to) = (into.unit().right(), out_of.unit().right());
        let (sine, cosine) = (from.cross(to).abs(), from.dot(to));
        let turn = orientation(before, at, after) * self.distance.signum();
        let mitre = || at + (from + to) * (self.distance / (1.0 + cosine));
        let swing = self.distance.abs() * sine;
        if turn >= 0.0 {
            let rounding = SKIN * (at.abs().largest() + self.distance.abs());
            if cosine > 0.0 && sine < 1e-3 && swing <= rounding {
                return self.push(mitre());
            }
            let angle = if turn == 0.0 {
                PI
            } else {
                libm::atan2(sine, cosine)
            };
            if angle <= self.corner_angle {
                return self.push(mitre());
            }
            self.arc(at, from, angle)?;
        } else if cosine >= 0.0 && 2.0 * swing <= min(into.length(), out_of.length()) {
            // This cuts off only what both bands cover. On shorter edges it would turn a band inside
            // out, however slight the corner.
            return self.push(mitre());
        } else {
            self.push(at + from * self.distance)?;
            self.push(at)?;
        }
        self.push(at + to * self.distance)
    }

    /// All but the last vertex of an arc that starts at the normal `from`.
    fn arc(&mut self, centre: Vec2, from: Vec2, angle: f64) -> Result<()> {
        let count = libm::ceil(angle / self.chord_angle) as usize;
        self.arc_vertices = self.arc_vertices.saturating_add(count);
        ensure(self.arc_vertices <= MAX_ARC_VERTICES, Error::Limit)?;
        let step = (angle / count as f64).copysign(self.distance);
        (0..count).try_for_each(|index| {
            let (sin, cos) = libm::sincos(step * index as f64);
            self.push(centre + (from * cos - from.right() * sin) * self.distance)
        })
    }

    fn push(&mut self, point: Vec2) -> Result<()> {
        let [x, y] = point.to_f32();
        ensure_finite(&[x, y]).or(Err(Error::Limit))?;
        self.ring.try_push([x, y, 0.0])
    }
}
