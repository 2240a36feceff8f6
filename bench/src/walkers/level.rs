//! The levels and the characters that every entrant gets. A tile is 1 unit wide.

use crate::random::Random;
use crate::shapes::Shape;
use parry2d::math::Vec2;

pub const COLUMNS: usize = 1024;
pub const TILES_A_COLUMN: usize = 10;
pub const RUNNERS: usize = 128;
/// Half of a character's width and height.
pub const HALF: Vec2 = Vec2::new(0.375, 0.75);
/// The highest step that a character takes.
pub const STEP_HEIGHT: f32 = 0.3;
pub const PIXEL: f32 = 1.0 / 16.0;
/// A disc this many pixels across has 44 vertices.
pub const SPRITE_PIXELS: usize = 20;
const STAIR: f32 = 0.25;
const RAMP: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Character {
    Box,
    Capsule,
    /// A disc traced with every stair.
    Sprite,
}

impl Character {
    /// The middle of its underside, from its origin.
    pub fn feet(self) -> Vec2 {
        Vec2::NEG_Y
            * match self {
                Self::Box | Self::Capsule => HALF.y,
                Self::Sprite => SPRITE_PIXELS as f32 * PIXEL / 2.0,
            }
    }
}

#[derive(Clone, Copy)]
pub enum Tile {
    Block,
    Rising,
    Falling,
}

impl Tile {
    pub const ALL: [Self; 3] = [Self::Block, Self::Rising, Self::Falling];

    /// A ramp's corners, about the middle of its base. A block is a unit square about its centre.
    pub fn ramp(self) -> Option<[Vec2; 3]> {
        let peak = match self {
            Self::Block => return None,
            Self::Rising => 0.5,
            Self::Falling => -0.5,
        };
        Some([(-0.5, 0.0), (0.5, 0.0), (peak, RAMP)].map(Vec2::from))
    }

    pub fn shape(self) -> Shape {
        match self.ramp() {
            Some(corners) => Shape::from_ring("ramp", corners),
            None => Shape::rectangle(1.0, 1.0),
        }
    }
}

/// One library's characters on the level.
pub trait Controller {
    fn restart(&mut self, starts: &[Vec2]);
    /// Returns whether the character ends on the ground.
    fn advance(&mut self, runner: usize, motion: Vec2) -> bool;
    fn position(&self, runner: usize) -> Vec2;
}

pub struct Level {
    /// The ground's height at the left and right of each column.
    ground: Vec<[f32; 2]>,
    column_width: f32,
}

impl Level {
    /// Stretches of four columns: half are flat, a quarter slopes and a quarter stairs.
    pub fn stairs_and_slopes() -> Self {
        let (mut random, mut ground, mut height) = (Random::new(16), Vec::new(), 0.0);
        while ground.len() < COLUMNS {
            let (kind, way) = (random.index(4), [-1.0, 1.0][random.index(2)]);
            let (step, slope) = [(0.0, 0.0), (0.0, 0.0), (0.0, RAMP), (STAIR, 0.0)][kind];
            for _ in 0..4 {
                let left = height + way * step;
                height = left + way * slope;
                ground.push([left, height]);
            }
        }
        Self {
            ground,
            column_width: 1.0,
        }
    }

    /// Rolling hills, with four edges to a tile.
    pub fn hills() -> Self {
        Self::sampled(0.25, |left, right| [hill(left), hill(right)])
    }

    /// The same hills as pixel art, with every stair.
    pub fn pixels() -> Self {
        Self::sampled(PIXEL, |left, _| [(hill(left) / PIXEL).round() * PIXEL; 2])
    }

    fn sampled(column_width: f32, heights: impl Fn(f32, f32) -> [f32; 2]) -> Self {
        let x = |column: usize| column as f32 * column_width;
        let columns = 0..(COLUMNS as f32 / column_width) as usize;
        Self {
            ground: Vec::from_iter(columns.map(|column| heights(x(column), x(column + 1)))),
            column_width,
        }
    }

    /// All of the ground as one ring, with no vertex in a straight run.
    pub fn outline(&self) -> Shape {
        let floor = self
            .ground
            .as_flattened()
            .iter()
            .fold(0.0, |a, &b| b.min(a))
            - 10.0;
        let surface = self.ground.as_flattened().iter().enumerate();
        let surface =
            surface.map(|(end, &y)| Vec2::new(end.div_ceil(2) as f32 * self.column_width, y));
        let mut ring = vec![Vec2::new(COLUMNS as f32, floor), Vec2::new(0.0, floor)];
        for next in surface {
            if matches!(ring[..], [.., a, b] if (b - a).perp_dot(next - b) == 0.0) {
                ring.pop();
            }
            ring.push(next);
        }
        Shape::from_ring("ground", ring)
    }

    pub fn tiles(&self) -> Vec<(Tile, Vec2)> {
        assert_eq!(self.column_width, 1.0, "a tile is a column wide");
        let mut tiles = Vec::new();
        for (column, &[left, right]) in self.ground.iter().enumerate() {
            let base = Vec2::new(column as f32 + 0.5, left.min(right));
            let ramp = (left != right).then_some(match left < right {
                true => (Tile::Rising, base),
                false => (Tile::Falling, base),
            });
            let blocks = (0..).map(|row| (Tile::Block, base - Vec2::Y * (row as f32 + 0.5)));
            tiles.extend(ramp.into_iter().chain(blocks).take(TILES_A_COLUMN));
        }
        tiles
    }

    /// A little above the ground, and too far from the ends to run off them.
    pub fn starts(&self) -> Vec<Vec2> {
        let start = |index: usize| {
            let x = (32 + index * (COLUMNS - 64) / RUNNERS) as f32 + 0.5;
            let under = [-0.49, 0.49].map(|aside| self.height(x + aside));
            Vec2::new(x, under[0].max(under[1]) + HALF.y + 0.1)
        };
        (0..RUNNERS).map(start).collect()
    }

    pub fn buries(&self, point: Vec2) -> bool {
        point.y < self.height(point.x) - 0.01
    }

    fn height(&self, x: f32) -> f32 {
        let column = x / self.column_width;
        let [left, right] = self.ground[column as usize];
        left + (right - left) * column.fract()
    }
}

/// No steeper than 35°.
fn hill(x: f32) -> f32 {
    3.0 * (x / 7.0).sin() + 0.4 * (x / 1.5).sin()
}
