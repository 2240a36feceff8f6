//! polyhit's characters, which either walk or make plain moves.

use super::level::{Character, Controller, HALF, Level, PIXEL, SPRITE_PIXELS, STEP_HEIGHT, Tile};
use crate::api::{Art, Geometry, Polygon, Polygons, Scene, Scenes, Transform, Walkers};
use crate::shapes::Shape;
use anyhow::Result;
use libloading::Library;
use parry2d::math::{Pose, Vec2};

const PH_SIDE_BOTTOM: u32 = 8;

pub fn at(origin: Vec2) -> Transform {
    Pose::from_translation(origin).into()
}

/// The functions of one build of polyhit.
#[derive(Clone, Copy)]
pub struct Api {
    pub polygons: &'static Polygons,
    pub scenes: &'static Scenes,
    pub walkers: &'static Walkers,
    art: &'static Art,
    geometry: &'static Geometry,
}

impl Api {
    pub fn bind(library: &'static Library) -> Result<Self> {
        Ok(Self {
            polygons: Polygons::bind(library)?,
            scenes: Scenes::bind(library)?,
            walkers: Walkers::bind(library)?,
            art: Art::bind(library)?,
            geometry: Geometry::bind(library)?,
        })
    }

    /// The outline of a square image, with every stair.
    pub fn trace(self, solid: &[bool]) -> Polygon {
        let pixels = Vec::from_iter(solid.iter().map(|&solid| [u8::from(solid); 4]));
        let mut polygon = self.polygons.empty();
        self.art.trace(&mut polygon, &pixels, 1, 0.0);
        polygon
    }

    fn character(self, character: Character) -> Polygon {
        let shape = match character {
            Character::Box => Shape::rectangle(2.0 * HALF.x, 2.0 * HALF.y),
            Character::Capsule => return self.polygons.capsule(HALF.y - HALF.x, HALF.x),
            Character::Sprite => {
                let side = SPRITE_PIXELS as f32;
                let offsets = (0..SPRITE_PIXELS).map(|index| index as f32 + 0.5 - side / 2.0);
                let row = |y: f32| offsets.clone().map(move |x| x.hypot(y) < side / 2.0);
                let disc = self.trace(&Vec::from_iter(offsets.clone().flat_map(row)));
                let ring = self.geometry.rings(&disc).remove(0);
                Shape::from_ring("disc", ring.into_iter().map(Vec2::from)).fitted(side * PIXEL)
            }
        };
        self.polygons.build(&shape)
    }
}

/// How a level is cut into bodies.
#[derive(Clone, Copy)]
pub enum Ground {
    Tiles,
    Polygon,
}

pub struct Polyhit {
    scene: Scene,
    runners: Vec<u64>,
    /// Without these, the characters make plain moves.
    walkers: Option<&'static Walkers>,
}

impl Polyhit {
    pub fn new(api: Api, level: &Level, ground: Ground, character: Character) -> Self {
        let mut scene = Scene::new(api.scenes);
        match ground {
            Ground::Tiles => {
                let tiles = Tile::ALL.map(|tile| api.polygons.build(&tile.shape()));
                for (tile, origin) in level.tiles() {
                    scene.add(&tiles[tile as usize], &at(origin));
                }
            }
            Ground::Polygon => {
                _ = scene.add(&api.polygons.build(&level.outline()), &at(Vec2::ZERO))
            }
        }
        let shape = api.character(character);
        let add = |start| scene.add_ghost(&shape, &at(start));
        Self {
            runners: level.starts().into_iter().map(add).collect(),
            scene,
            walkers: None,
        }
    }

    pub fn walking(mut self, walkers: &'static Walkers) -> Self {
        for &body in &self.runners {
            walkers.set_step_height(&mut self.scene, body, STEP_HEIGHT);
        }
        self.walkers = Some(walkers);
        self
    }
}

impl Controller for Polyhit {
    fn restart(&mut self, starts: &[Vec2]) {
        let places: Vec<_> = starts.iter().copied().map(at).collect();
        self.scene.set_transforms(&self.runners, &places);
    }

    fn advance(&mut self, runner: usize, motion: Vec2) -> bool {
        let body = self.runners[runner];
        match self.walkers {
            Some(walkers) => walkers.walk(&mut self.scene, body, motion).ground != 0,
            None => self.scene.move_body(body, motion) & PH_SIDE_BOTTOM != 0,
        }
    }

    fn position(&self, runner: usize) -> Vec2 {
        self.scene.position(self.runners[runner])
    }
}
