//! A frame of boxes and circles, beside Box2D's dynamic tree with its contact routines.

use super::box2d::FatTree;
use super::crowd::{Crowd, FRAMES, Layout};
use super::polyhit::PolyhitWorld;
use super::world::{Job, World, frames};
use crate::api::Scenes;
use crate::bench::Bench;
use crate::contacts::box2d::{Box2d, at_game_scale, to_box2d};
use crate::report::Table;
use crate::report::Unit::{Count, Ratio, Time};
use crate::shapes::{SPRITE_SIZE, SPRITES, Shape};
use boxdd_sys::ffi::*;
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vec2};

const RADIUS: f32 = 0.45 * SPRITE_SIZE;
const HALF_BOX: Vec2 = Vec2::new(0.45 * SPRITE_SIZE, 0.3 * SPRITE_SIZE);

fn is_box(kind: usize) -> bool {
    kind.is_multiple_of(2)
}

pub fn run(bench: &mut Bench, scenes: &'static Scenes) {
    let columns = [
        ("contacts", Count),
        ("Box2D", Time),
        ("polyhit", Time),
        ("gain", Ratio),
    ];
    let mut table = Table::new(
        "scene-primitives",
        "Time to move every box and circle and list all the contacts:",
        &columns,
    )
    .with_means();
    let rectangle = Shape::rectangle(2.0 * HALF_BOX.x, 2.0 * HALF_BOX.y);
    let shape = |kind| {
        if is_box(kind) {
            bench.polygons.build(&rectangle)
        } else {
            bench.polygons.capsule(0.0, RADIUS)
        }
        .prepared()
    };
    let shapes: Vec<_> = (0..SPRITES.len()).map(shape).collect();
    for (name, layout) in [
        ("10,000 jostling", Layout::Jostling),
        ("10,000 scattered", Layout::Scattered),
    ] {
        if !bench.wants(&table, name) {
            continue;
        }
        let crowd = Crowd::new(layout, 10_000);
        let (mut peer, mut ours) = (
            Peer::new(&crowd, &rectangle),
            PolyhitWorld::new(scenes, &shapes, &crowd),
        );
        // Pairs that only graze may go either way.
        let differs = |&frame: &usize| peer.step(frame).abs_diff(ours.step(frame)) > 3;
        bench.report.expect_none(
            &format!("{name}: the contacts differ"),
            (0..FRAMES).filter(differs),
        );
        let contacts = ours.step(0) as f64;
        let [peer, polyhit] = at_game_scale(|| {
            bench.pace.race([
                frames(|frame| peer.step(frame)),
                Job::Frame.entrant(&mut ours),
            ])
        });
        table.row(name, &[contacts, peer, polyhit, peer / polyhit]);
    }
    bench.report.add(table);
}

struct Peer<'a> {
    crowd: &'a Crowd,
    tree: FatTree,
    polygon: b2Polygon,
    contacts: Vec<([usize; 2], b2LocalManifold)>,
}

impl<'a> Peer<'a> {
    fn new(crowd: &'a Crowd, rectangle: &Shape) -> Self {
        Self {
            crowd,
            tree: FatTree::new(boxes(crowd, 0)),
            polygon: Box2d::new(rectangle).polygon,
            contacts: Vec::new(),
        }
    }

    fn step(&mut self, frame: usize) -> usize {
        let (kinds, poses, polygon) = (&self.crowd.kinds, &self.crowd.poses[frame], &self.polygon);
        let circle = &b2Circle {
            center: to_box2d(Vec2::ZERO),
            radius: RADIUS,
        };
        self.tree.update(boxes(self.crowd, frame));
        self.contacts.clear();
        self.tree.pairs(|a, b| {
            let pair = if is_box(kinds[a]) { [a, b] } else { [b, a] };
            let local = poses[pair[0]].inv_mul(&poses[pair[1]]);
            let at = b2Transform {
                p: to_box2d(local.translation),
                q: b2Rot {
                    c: local.rotation.cos(),
                    s: local.rotation.sin(),
                },
            };
            // SAFETY: every pointer comes from a reference.
            let manifold = unsafe {
                match pair.map(|index| is_box(kinds[index])) {
                    [_, true] => b2CollidePolygons(polygon, polygon, at),
                    [true, _] => b2CollidePolygonAndCircle(polygon, circle, at),
                    _ => b2CollideCircles(circle, circle, at),
                }
            };
            if manifold.points[..manifold.pointCount as usize]
                .iter()
                .any(|point| point.separation <= 0.0)
            {
                self.contacts.push((pair, manifold));
            }
        });
        self.contacts.len()
    }
}

fn boxes(crowd: &Crowd, frame: usize) -> impl Iterator<Item = Aabb> {
    let bounds = |(&kind, pose): (&usize, &Pose)| match is_box(kind) {
        true => Aabb::new(-HALF_BOX, HALF_BOX).transform_by(pose),
        false => Aabb::from_half_extents(pose.translation, Vec2::splat(RADIUS)),
    };
    crowd.kinds.iter().zip(&crowd.poses[frame]).map(bounds)
}
