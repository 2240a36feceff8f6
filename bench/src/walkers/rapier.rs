//! rapier2d's kinematic character controller, over fixed colliders.

use super::level::{Character, Controller, HALF, Level, STEP_HEIGHT, Tile};
use parry2d::math::{Pose, Vec2};
use parry2d::shape::SharedShape;
use rapier2d::control::CharacterLength::Absolute;
use rapier2d::control::{CharacterAutostep, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld};

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: SharedShape,
    positions: Vec<Vec2>,
}

impl Rapier {
    pub fn new(level: &Level, character: Character) -> Self {
        let mut world = PhysicsWorld::new();
        let tiles = Tile::ALL.map(|tile| match tile.ramp() {
            Some([a, b, c]) => SharedShape::triangle(a, b, c),
            None => SharedShape::cuboid(0.5, 0.5),
        });
        for (tile, origin) in level.tiles() {
            let collider = ColliderBuilder::new(tiles[tile as usize].clone()).translation(origin);
            world.insert_collider(collider, None);
        }
        // A step builds the tree that queries use.
        world.step();
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: Absolute(STEP_HEIGHT),
                min_width: Absolute(HALF.x / 2.0),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(Absolute(STEP_HEIGHT)),
            ..KinematicCharacterController::default()
        };
        let shape = match character {
            Character::Box => SharedShape::cuboid(HALF.x, HALF.y),
            Character::Capsule => SharedShape::capsule_y(HALF.y - HALF.x, HALF.x),
            Character::Sprite => unreachable!("rapier2d runs only convex characters"),
        };
        Self {
            world,
            controller,
            shape,
            positions: Vec::new(),
        }
    }
}

impl Controller for Rapier {
    fn restart(&mut self, starts: &[Vec2]) {
        self.positions = starts.to_vec();
    }

    fn advance(&mut self, runner: usize, motion: Vec2) -> bool {
        let moved = self.controller.move_shape(
            self.world.integration_parameters.dt,
            &self.world.query_pipeline(),
            &*self.shape,
            &Pose::from_translation(self.positions[runner]),
            motion,
            drop,
        );
        self.positions[runner] += moved.translation;
        moved.grounded
    }

    fn position(&self, runner: usize) -> Vec2 {
        self.positions[runner]
    }
}
