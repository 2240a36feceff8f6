//! What a walker can stand on.

use super::Footing;
use super::contour::Cursor;
use super::stretch::Slope;
use super::walkers::Walker;
use crate::error::Result;
use crate::math::Vec2;
use crate::scene::Body;
use crate::scene::bodies::Record;
use crate::scene::movement::{Crush, Edge, FeatureKind, Surroundings, tangent};
use crate::side::Sides;
use crate::tolerance::GRAZING_SLOPE;

/// A [`Gait`](super::Gait), in the terms that the geometry needs.
#[derive(Clone, Copy)]
pub(super) struct Controller {
    pub up: Vec2,
    pub right: Vec2,
    /// The parts along up and across of the normal of the steepest ground.
    steepest: [f64; 2],
    pub step_height: f64,
    pub corner_nudge: f64,
}

/// How a walker stands.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub edge: Edge,
    /// Part of the way up a step, or in a V, the level that the next step is measured from: first
    /// against the edge's direction, and then with it. So many short walks cannot climb a tall slope.
    pub levels: Option<[f64; 2]>,
}

impl Stance {
    pub fn on(edge: Edge) -> Self {
        Self { edge, levels: None }
    }
}

impl Controller {
    #[inline]
    pub fn new(walker: &Walker, record: &Record) -> Self {
        let [up, right] = walker.gait.axes(record.polygon.y_axis());
        debug_assert!(up.is_unit());
        Self {
            up,
            right,
            steepest: walker.steepest,
            step_height: walker.gait.step_height.into(),
            corner_nudge: walker.gait.corner_nudge.into(),
        }
    }

    #[inline]
    pub fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.steepest[0]
    }

    #[inline]
    pub fn is_wall(&self, normal: Vec2) -> bool {
        normal.dot(self.up).abs() < self.steepest[0]
    }

    #[inline]
    pub fn faces_up(&self, normal: Vec2) -> bool {
        normal.dot(self.up) > GRAZING_SLOPE
    }

    /// The directions at which to cut an arc into sections. Where its normal is square to one of
    /// these, the arc changes between wall and ground or ceiling, or reverses in height or across.
    #[inline]
    pub fn cuts(&self) -> [Vec2; 4] {
        let (run, rise) = (self.right * self.steepest[0], self.up * self.steepest[1]);
        [self.up, self.right, run + rise, run - rise]
    }

    /// The height of the point where the walker touches an edge. Steps are measured between such
    /// levels, and not by the walker's origin, so that a round foot gets the same heights as a flat one.
    pub fn level(&self, around: &Surroundings, edge: &Edge, at: Vec2) -> Result<f64> {
        Ok(around.contact_point(edge, at)?.dot(self.up))
    }

    pub fn is_step(&self, around: &Surroundings, rise: f64) -> bool {
        rise.abs() <= self.step_height + around.tolerance.resting()
    }

    /// The best of the edges that the walker touches from above. It prefers ground, then the body
    /// that the walker `was_on`, then a straight edge, then the highest. The very brink of an edge
    /// counts only on the body that it was on.
    #[inline]
    pub fn seat(
        &self,
        around: &mut Surroundings,
        at: Vec2,
        was_on: Option<Body>,
    ) -> Result<Option<Edge>> {
        let (skin, mut best) = (around.skin(), None);
        for (edge, normal) in around.contacts(at)? {
            let is_old = Some(edge.source.body) == was_on;
            if self.faces_up(normal) && (is_old || !edge.is_brink(at, self.up, skin)) {
                let rank = (
                    self.is_ground(normal),
                    is_old,
                    !edge.is_arc(),
                    -edge.height(at),
                );
                if best.is_none_or(|(other, _)| rank > other) {
                    best = Some((rank, edge));
                }
            }
        }
        Ok(best.map(|(_, edge)| *edge))
    }

    /// How the walker stands at a translation, if it does.
    #[inline]
    pub fn stance(
        &self,
        around: &mut Surroundings,
        at: Vec2,
        was_on: Option<Body>,
    ) -> Result<Option<Stance>> {
        let Some(edge) = self.seat(around, at, was_on)? else {
            return Ok(None);
        };
        // Where two steep bodies join, the tip of a buried flat edge may touch the walker. So an edge is
        // ground only if the walker is clear of its ends, or already stood on that body.
        let (is_old, clearance) = (
            Some(edge.source.body) == was_on,
            around.tolerance.clearance(),
        );
        let is_open = is_old || edge.margin(at) > clearance;
        // Rounding must not tip the walker off an arc that it stood on.
        let tilt = if is_old && edge.is_arc() {
            clearance / edge.radius
        } else {
            0.0
        };
        match self.is_ground(edge.normal(at) + self.up * tilt) && is_open {
            true => Ok(Some(Stance::on(edge))),
            false => self.hold(around, &edge, at, was_on.is_some()),
        }
    }

    /// The walker's stance on an edge that may be too steep for ground. Such an edge still holds it
    /// at the bottom of a V, or on a step. `has_stood` says that the walker stood before this walk.
    #[inline(never)]
    pub fn hold(
        &self,
        around: &mut Surroundings,
        edge: &Edge,
        at: Vec2,
        has_stood: bool,
    ) -> Result<Option<Stance>> {
        let level = self.level(around, edge, at)?;
        let downhill = -tangent(edge.normal(at)).dot(self.up).signum();
        let mut stretch_toward =
            |sense| self.stretch(around, Cursor::new(*edge, at, sense), level, None);
        let first = stretch_toward(downhill)?;
        match (first.slope, &first.end) {
            (Slope::Ground, Some(end)) => return Ok(Some(Stance::on(end.cursor.edge))),
            (Slope::Down, None) => return Ok(None),
            _ => {}
        }
        let second = stretch_toward(-downhill)?;
        let [a, b] = [&first, &second].map(|stretch| stretch.end.as_ref().map(|end| end.level));
        // Going one way, the foothold behind is the one that lies the other way.
        let between = |a: f64, b: f64| if downhill > 0.0 { [a, b] } else { [b, a] };
        let levels = match (first.slope, second.slope, a.zip(b), &second.end) {
            (_, Slope::Ground, _, Some(end)) => return Ok(Some(Stance::on(end.cursor.edge))),
            (Slope::Up, Slope::Up, ..) => Some([first.level.min(second.level); 2]),
            (one, other, Some((a, b)), _) if one != other && self.is_step(around, a - b) => {
                Some(between(a, b))
            }
            // The walker stays on a step when another body comes and hides the step's top.
            (Slope::Down, ..) => a
                .filter(|a| {
                    has_stood
                        && self.is_step(around, (level - a - around.tolerance.clearance()).max(0.0))
                })
                .map(|a| between(a, level)),
            _ => None,
        };
        Ok(levels.map(|levels| Stance {
            edge: *edge,
            levels: Some(levels),
        }))
    }

    /// The limits on freeing a crushed walker, which may slip out by a quarter of its width.
    pub fn crush(&self, around: &Surroundings, way: Vec2) -> Result<Crush> {
        let lowest = |axis| around.mover.lowest(axis, around.budget);
        let most_slip = -(lowest(self.right)? + lowest(-self.right)?) / 4.0;
        Ok(Crush { most_slip, way })
    }

    /// A bound on how far ground can rise over a `distance` across: the length of the steepest ground.
    pub fn rise_within(&self, distance: f64) -> f64 {
        distance / self.steepest[0]
    }

    /// The footing of a walker that stands on an edge, or is in the air. The caller fills in its
    /// position.
    #[inline]
    pub fn footing(
        &self,
        around: &mut Surroundings,
        ground: Option<&Edge>,
        at: Vec2,
    ) -> Result<Footing> {
        let Some(edge) = ground else {
            return Ok(Footing::default());
        };
        Ok(Footing {
            ground: Some(edge.source.body),
            // Adding zero turns -0 into 0.
            normal: self
                .ground_normal(around, edge, at)?
                .to_f32()
                .map(|part| part + 0.0),
            sides: Sides::BOTTOM,
            ..Footing::default()
        })
    }

    /// The normal that a footing reports. A round foot on a step's corner reports that of the
    /// step's top.
    #[inline]
    fn ground_normal(&self, around: &mut Surroundings, edge: &Edge, at: Vec2) -> Result<Vec2> {
        let own = edge.normal(at);
        let plain = if self.is_ground(own) { own } else { self.up };
        if edge.source.feature != FeatureKind::Corners || self.step_height == 0.0 {
            return Ok(plain);
        }
        // Several bodies may share the corner. Clamp the normal between those of their ground
        // faces.
        let (scene, skin, mut range) = (around.scene, around.skin(), None::<[Vec2; 2]>);
        let is_less = |a: Vec2, b: Vec2| a.dot(self.right) < b.dot(self.right);
        for (other, _) in around.contacts(at)? {
            if other.is_arc()
                && (other.centre() - edge.centre()).taxicab() <= 2.0 * skin
                && let Some(shape) = scene.bodies.get(other.source.body)?.placed()?
            {
                let faces = [shape.before(other.source.parts[0]), other.source.parts[0]];
                let faces = faces
                    .into_iter()
                    .filter(|&face| !shape.outline.is_cap(face));
                for normal in faces.map(|face| shape.face(face).normal()) {
                    if self.is_ground(normal) {
                        let [least, most] = range.get_or_insert([normal; 2]);
                        *least = if is_less(normal, *least) {
                            normal
                        } else {
                            *least
                        };
                        *most = if is_less(*most, normal) {
                            normal
                        } else {
                            *most
                        };
                    }
                }
            }
        }
        Ok(match range {
            Some([least, _]) if is_less(own, least) => least,
            Some([_, most]) if is_less(most, own) => most,
            _ => plain,
        })
    }
}
