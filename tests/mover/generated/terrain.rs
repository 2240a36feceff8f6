//! Ground that can be walked from end to end, and the path that a foot takes over it.

use crate::foot::Foot;
use crate::level::{Level, line};
use crate::support::polygon;
use fastrand::Rng;
use polyhit::{Body, Sides};

pub const STEP_HEIGHT: f32 = 5.0;

/// How the ground is cut into bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    OnePolygon,
    Columns,
    OneLine,
    Lines,
    OneWayLines,
    OneWayPlanks,
    /// Each piece is any of the kinds that come in pieces.
    Mixed,
}

impl Cut {
    pub const SOLID: [Self; 4] = [Self::OnePolygon, Self::Columns, Self::OneLine, Self::Lines];
    const PIECES: [Self; 4] = [
        Self::Columns,
        Self::Lines,
        Self::OneWayLines,
        Self::OneWayPlanks,
    ];
}

#[derive(Clone, Debug)]
pub struct Terrain {
    /// Left to right. It is level for a long way beyond `span`.
    corners: Vec<[f32; 2]>,
    pub span: [f32; 2],
    pub cut: Cut,
    /// Of those who walk on it.
    pub step_height: f32,
}

impl Terrain {
    /// Slopes of up to 45°. Solid ground has steps and low spikes too, unless it is for walkers with
    /// the default gait, who take no steps.
    pub fn new(rng: &mut Rng, cut: Cut) -> Self {
        let step_height = rng.choice([0.0, STEP_HEIGHT, STEP_HEIGHT]).unwrap();
        let has_steps = Cut::SOLID.contains(&cut) && step_height > 0.0;
        let mut corners = vec![[-100.0, 0.0], [0.0, 0.0]];
        let mut go = |run: f32, rise: f32| {
            let [x, y] = corners[corners.len() - 1];
            corners.push([x + run, y + rise]);
        };
        for _ in 0..9 {
            let (sign, size) = (rng.choice([1.0, -1.0]).unwrap(), f32::from(rng.u8(1..=4)));
            match rng.u8(..if has_steps { 6 } else { 4 }) {
                0 => go(12.0, 0.0),
                1..4 => go(12.0, 3.0 * size * sign),
                4 => [(10.0, 0.0), (0.0, size * sign), (10.0, 0.0)]
                    .into_iter()
                    .for_each(|(x, y)| go(x, y)),
                _ => {
                    go(10.0, 0.0);
                    for tip in [size, f32::from(rng.u8(1..=4))] {
                        go(0.75, tip);
                        go(0.75, -tip);
                    }
                    go(10.0, 0.0);
                }
            }
        }
        go(100.0, 0.0);
        let span = [-12.0, corners[corners.len() - 2][0] + 12.0];
        Self {
            corners,
            span,
            cut,
            step_height,
        }
    }

    pub fn any(rng: &mut Rng) -> Self {
        let cuts = [&Cut::SOLID[..], &Cut::PIECES[2..], &[Cut::Mixed]].concat();
        let cut = rng.choice(cuts).unwrap();
        Self::new(rng, cut)
    }

    pub fn mirrored(&self) -> Self {
        Self {
            corners: self.corners.iter().rev().map(|&[x, y]| [-x, y]).collect(),
            span: [-self.span[1], -self.span[0]],
            ..*self
        }
    }

    pub fn recut(&self, cut: Cut) -> Self {
        Self {
            cut,
            ..self.clone()
        }
    }

    /// Each body has its own origin, so that rounding leaves cracks between them.
    pub fn build(&self, level: &mut Level, rng: &mut Rng) {
        let mut corners = vec![self.corners[0]];
        for ends in self.corners.windows(2) {
            if let Some(share) = rng.choice([None, None, Some(0.25), Some(0.5)]).unwrap() {
                corners.push([0, 1].map(|k| ends[0][k] + (ends[1][k] - ends[0][k]) * share));
            }
            corners.push(ends[1]);
        }
        let bottom = corners.iter().fold(0.0, |low, corner| corner[1].min(low)) - 20.0;
        let is_whole = matches!(self.cut, Cut::OnePolygon | Cut::OneLine);
        for top in corners.windows(if is_whole { corners.len() } else { 2 }) {
            let cut = match self.cut {
                Cut::Mixed => rng.choice(Cut::PIECES).unwrap(),
                cut => cut,
            };
            let (first, last) = (top[0], top[top.len() - 1]);
            let base = match cut {
                Cut::OnePolygon | Cut::Columns => vec![[last[0], bottom], [first[0], bottom]],
                Cut::OneWayPlanks => [last, first].map(|[x, y]| [x, y - 1.5]).to_vec(),
                _ => vec![],
            };
            let vertices = top
                .iter()
                .chain(&base)
                .map(|[x, y]| [x - first[0], y - first[1]]);
            let shape = match Vec::from_iter(vertices) {
                vertices if base.is_empty() => line(&vertices),
                _ if first[0] == last[0] => continue,
                vertices => polygon(&vertices),
            };
            let body = level.add(&shape, first);
            if matches!(cut, Cut::OneWayLines | Cut::OneWayPlanks) {
                level.set_sides(body, Sides::UPWARD);
            }
        }
    }

    /// The lowest height at which a foot is clear of the ground.
    pub fn path(&self, foot: Foot, x: f32) -> f32 {
        let soles: &[[f32; 2]] = match foot {
            Foot::Legs => &[[-4.0, -2.0], [2.0, 4.0]],
            _ => &[[-4.0, 4.0]],
        };
        let mut height = f32::NEG_INFINITY;
        for (sole, ends) in soles
            .iter()
            .flat_map(|sole| self.corners.windows(2).map(move |it| (sole, it)))
        {
            let ([ax, ay], [bx, by]) = (ends[0], ends[1]);
            let (left, right) = ((ax - x).max(sole[0]), (bx - x).min(sole[1]));
            if left <= right && ax < bx {
                let slope = (by - ay) / (bx - ax);
                let (best, radius) = match foot.is_round() {
                    true => (4.0 * slope / slope.hypot(1.0), 4.0),
                    false => (4.0_f32.copysign(slope), 0.0),
                };
                let offset = best.clamp(left, right);
                let curve = radius - (radius * radius - offset * offset).max(0.0).sqrt();
                height = height.max(ay + slope * (x - ax + offset) - curve);
            }
        }
        height
    }

    /// The least and most that the path is within rounding of `x`.
    pub fn heights(&self, level: &Level, x: f32) -> [f32; 2] {
        let slack = level.rounding();
        let near = [x - slack, x, x + slack].map(|x| self.path(level.foot, x));
        [
            near[0].min(near[1]).min(near[2]) - slack,
            near[0].max(near[1]).max(near[2]) + slack,
        ]
    }

    pub fn stand(&self, level: &mut Level, x: f32) -> Body {
        level.stand([x, self.path(level.foot, x)], self.step_height)
    }

    /// A walker must stand on its path at `x`, with nothing in its way.
    #[track_caller]
    pub fn assert_on_path(&self, level: &Level, walker: Body, x: f32) {
        let (at, footing) = (
            level.position(walker),
            level.scene.footing(walker).unwrap().unwrap(),
        );
        let [low, high] = self.heights(level, at[0]);
        assert!(
            (at[0] - x).abs() < level.rounding()
                && (low..high).contains(&at[1])
                && footing.sides == Sides::BOTTOM
                && !footing.crushed,
            "at {at:?}, not {x}, {low}..{high}: {level:?}: {footing:?}: {self:?}"
        );
    }
}
