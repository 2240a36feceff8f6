//! Ranges of directions.

use super::{Vec2, max, min};

/// Room for storing a cone in floats, as a slope.
const SLACK: f64 = 1e-6;

/// The directions from `first`, turning left, to `last`: less than half a turn.
#[derive(Clone, Copy)]
pub(crate) struct Cone([[f32; 2]; 2]);

impl Cone {
    /// A cone that holds all of the directions, unless they spread too widely for one.
    pub fn around(directions: impl Iterator<Item = Vec2> + Clone) -> Option<Self> {
        let axis = directions.clone().fold(Vec2::ZERO, |sum, one| sum + one);
        let (mut least, mut most) = (0.0, 0.0);
        for direction in directions {
            let (ahead, aside) = (axis.dot(direction), axis.cross(direction));
            if ahead <= aside.abs() / 16.0 {
                return None;
            }
            (least, most) = (min(least, aside / ahead), max(most, aside / ahead));
        }
        let side = |slope: f64, sign: f64| {
            let slope = slope + sign * SLACK * (1.0 + slope * slope);
            (axis - axis.right() * slope).unit().to_f32()
        };
        Some(Self([side(least, -1.0), side(most, 1.0)]))
    }

    pub fn sides(&self) -> [Vec2; 2] {
        self.0.map(Vec2::from)
    }
}
