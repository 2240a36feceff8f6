//! Casts, overlaps and pushes, beside parry2d on convex pieces and Box2D on convex shapes.

pub mod box2d;
pub mod collider;
mod impacts;
mod large;
pub mod parry;
pub mod poses;
mod pushes;
pub mod referee;
mod round;
mod slow_corners;
mod speed;
mod traced;

use crate::api::Contacts;
use crate::bench::Bench;
use crate::shapes::{SPRITE_SIZE, Shape};
use anyhow::Result;
use box2d::Box2d;
use collider::Polyhit;
use parry::Parry;
use poses::Turn;

/// Two shapes, `a` and `b`, as polyhit and a peer hold them.
struct Pair<Peer> {
    name: String,
    shapes: [Shape; 2],
    turn: Turn,
    polyhit: [Polyhit; 2],
    peer: [Peer; 2],
}

impl<Peer> Pair<Peer> {
    fn new(bench: &Bench, shapes: [Shape; 2], peer: fn(&Shape) -> Peer) -> Result<Self> {
        let api = Contacts::bind(bench.library)?;
        let polyhit = |shape| Polyhit::new(api, bench.polygons.build(shape));
        Ok(Self {
            name: format!("{}, {}", shapes[0].name, shapes[1].name),
            polyhit: shapes.each_ref().map(polyhit),
            peer: shapes.each_ref().map(peer),
            shapes,
            turn: Turn::Random,
        })
    }

    /// With neither shape turned, so that boxes meet face to face.
    fn upright(self) -> Self {
        Self {
            name: format!("upright {}", self.name),
            turn: Turn::Upright,
            ..self
        }
    }

    fn is_concave(&self) -> bool {
        !self.shapes.iter().all(Shape::is_convex)
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let sprite = Shape::sprite;
    let terrain = Shape::read("switzerland")?.fitted(20.0 * SPRITE_SIZE);
    let concave = [
        Pair::new(bench, [sprite("ship")?, sprite("ship")?], Parry::new)?,
        Pair::new(bench, [sprite("robot")?, sprite("ship")?], Parry::new)?,
        Pair::new(bench, [sprite("key")?, sprite("star")?], Parry::new)?,
        Pair::new(bench, [sprite("hexagon")?, sprite("hexagon")?], Parry::new)?,
        Pair::new(bench, [terrain, sprite("hexagon")?], Parry::new)?,
    ];
    speed::against_parry(bench, &concave);
    pushes::run(bench, &concave);

    let boxes = [Shape::rectangle(100.0, 40.0), Shape::rectangle(60.0, 100.0)];
    let regular = |name, corners| Shape::radial(name, corners, |_| 1.0).fitted(SPRITE_SIZE);
    let (triangle, octagon) = (regular("triangle", 3), regular("octagon", 8));
    let convex = [
        Pair::new(bench, [triangle.clone(), triangle.clone()], Box2d::new)?,
        Pair::new(bench, boxes.clone(), Box2d::new)?,
        Pair::new(bench, boxes, Box2d::new)?.upright(),
        Pair::new(bench, [sprite("hexagon")?, sprite("hexagon")?], Box2d::new)?,
        Pair::new(bench, [octagon.clone(), octagon], Box2d::new)?,
        Pair::new(bench, [regular("heptagon", 7), triangle], Box2d::new)?,
    ];
    speed::against_box2d(bench, &convex);
    round::run(bench, &convex[1..3])?;
    impacts::run(bench, &convex, &concave)?;
    traced::run(bench)?;
    large::run(bench)?;
    slow_corners::run(bench)
}
