//! The calls that are searched, and how each is made from a case.

use super::Calls;
use super::families::{self, MEMBERS, Member, Sheet};
use super::search::{Case, clock};
use crate::api::{Hit, Operation, Polygon, Scene, Transform};
use crate::random::Random;
use parry2d::math::{Pose, Vec2};
use std::cell::Cell;

/// A name, and what times one call.
pub type Row = (&'static str, fn(&Stock, &Case) -> f64);

/// For arcs, in pixels.
const TOLERANCE: f32 = 0.25;
const PILE: usize = 20;

#[rustfmt::skip] // One call to a line.
pub const PAIRS: &[Row] = &[
    ("overlaps", |it, case| it.pair(case, |a, b| it.calls.contacts.overlaps(a, b))),
    ("covers", |it, case| it.pair(case, |a, b| it.calls.contacts.covers(a, b))),
    ("contact", |it, case| it.pair(case, |a, b| it.contact(a, b, case.length))),
    ("contact points", contact_points),
    ("sweep", |it, case| it.pair(case, |a, b| it.calls.contacts.sweep(a, b, case.motion))),
    ("impact", impact),
    ("combine", combine),
];

#[rustfmt::skip] // One call to a line.
pub const SINGLE: &[Row] = &[
    ("contains, from new", contains),
    ("closest", |it, case| it.one(case, |shape| it.calls.contacts.closest(shape, case.offset))),
    ("ray", |it, case| it.one(case, |shape| it.calls.contacts.raycast(shape, case.offset, case.motion))),
    ("circle cast", circle_cast),
    ("contact of a capsule", |it, case| capsule(it, case, &it.member(case.shapes[0]).prepared)),
    ("the same, from new", |it, case| capsule(it, case, &it.fresh(case))),
    ("prepare", |it, case| { let shape = it.fresh(case); clock(|| shape.prepared()) }),
    ("grow", |it, case| it.make(case, |shape, out| it.calls.geometry.outline(shape, case.length, TOLERANCE, out))),
    ("shrink", |it, case| it.make(case, |shape, out| it.calls.geometry.outline(shape, -case.length, TOLERANCE, out))),
    ("convex pieces", |it, case| it.make(case, |shape, out| it.calls.geometry.convex_pieces(shape, 8, out))),
    ("islands", |it, case| it.make(case, |shape, _| _ = it.calls.geometry.count_islands(shape))),
    ("measure", |it, case| it.make(case, |shape, _| _ = it.calls.geometry.measured_area(shape))),
    ("deepest point", |it, case| it.make(case, |shape, _| _ = it.calls.geometry.deepest_point(shape, TOLERANCE))),
];

#[rustfmt::skip] // One call to a line.
pub const SCENES: &[Row] = &[
    ("crowd: first pick", |it, case| { let (scene, _) = it.crowd(case); clock(|| scene.pick(case.offset, &mut [0; 64]).len()) }),
    ("crowd: ray", |it, case| among(it.crowd(case), |scene, _, _| _ = scene.raycast(case.offset, 100.0 * case.motion))),
    ("crowd: move", |it, case| among(it.crowd(case), |scene, body, _| _ = scene.move_body(body, case.motion))),
    ("crowd: all contacts", |it, case| among(it.crowd(case), |scene, _, hits| _ = scene.contacts(hits))),
    ("pile: all contacts", |it, case| among(it.pile(case), |scene, _, hits| _ = scene.contacts(hits))),
    ("pile: events", |it, case| among(it.pile(case), |scene, _, hits| _ = scene.updated_events(hits))),
    ("pile: move", |it, case| among(it.pile(case), |scene, body, _| _ = scene.move_body(body, case.motion))),
    ("pile: walk", |it, case| among(it.pile(case), |scene, body, _| _ = it.calls.walkers.walk(scene, body, case.motion))),
];

type Placed<'a> = (&'a Polygon, &'a Transform);

/// The shapes that cases name.
pub struct Stock {
    calls: Calls,
    sheet: Sheet,
    families: Vec<Vec<Member>>,
    /// How many bodies make one.
    crowd: usize,
    /// Set by any contact whose push is not the shortest.
    pub was_cut_short: Cell<bool>,
}

impl Stock {
    pub fn new(sheet: Sheet, crowd: usize) -> Self {
        Self {
            calls: sheet.calls,
            sheet,
            families: families::all(sheet),
            crowd,
            was_cut_short: Cell::new(false),
        }
    }

    fn member(&self, (family, member): (usize, usize)) -> &Member {
        &self.families[family][member]
    }

    fn fresh(&self, case: &Case) -> Polygon {
        (self.member(case.shapes[0]).fresh)()
    }

    /// Puts a shape's centre at a point.
    fn pose(&self, centre: Vec2, angle: f32) -> Pose {
        Pose::new(centre, angle) * Pose::from_translation(-self.sheet.centre())
    }

    fn one<R>(&self, case: &Case, call: impl FnOnce(Placed) -> R) -> f64 {
        let at = self.pose(Vec2::ZERO, case.angle).into();
        clock(|| call((&self.member(case.shapes[0]).prepared, &at)))
    }

    fn pair<R>(&self, case: &Case, call: impl FnOnce(Placed, Placed) -> R) -> f64 {
        let [a, b] = case.shapes.map(|shape| &self.member(shape).prepared);
        let a_at = self.pose(case.offset, case.angle).into();
        let b_at = self.pose(Vec2::ZERO, 0.0).into();
        clock(|| call((a, &a_at), (b, &b_at)))
    }

    fn contact(&self, a: Placed, b: Placed, reach: f32) {
        let hit = self.calls.contacts.contact(a, b, reach);
        if hit.is_some_and(|hit| !hit.is_shortest()) {
            self.was_cut_short.set(true);
        }
    }

    fn make(&self, case: &Case, call: impl FnOnce(&Polygon, &mut Polygon)) -> f64 {
        let (shape, mut out) = (self.fresh(case), self.calls.polygons.empty());
        clock(|| call(&shape, &mut out))
    }

    /// Rows of bodies that graze their neighbours, and the one in the middle.
    fn crowd(&self, case: &Case) -> (Scene, u64) {
        let (side, size) = (self.crowd.isqrt(), self.sheet.size);
        let middle = Vec2::splat((side / 2) as f32);
        let cell = |index| Vec2::new((index % side) as f32, (index / side) as f32) - middle;
        let places = (0..side * side).map(|index| cell(index) * size);
        let (scene, bodies) = self.scene(case, places, size / 10.0);
        (scene, bodies[side / 2 * (side + 1)])
    }

    /// Bodies that were dropped on one spot, and the last of them.
    fn pile(&self, case: &Case) -> (Scene, u64) {
        let places = std::iter::repeat_n(Vec2::ZERO, PILE);
        let (scene, bodies) = self.scene(case, places, case.offset.length());
        (scene, bodies[PILE - 1])
    }

    /// Each body strays from its place by whole pixels, and turns by up to the case's angle.
    fn scene(
        &self,
        case: &Case,
        places: impl Iterator<Item = Vec2>,
        stray: f32,
    ) -> (Scene, Vec<u64>) {
        let (mut scene, mut random) = (Scene::new(self.calls.scenes), Random::new(15));
        let [(family, member), other] = case.shapes;
        let members = if other == (family, member) {
            1
        } else {
            MEMBERS
        };
        let bodies = places.enumerate().map(|(index, place)| {
            let shape = self.member((family, (member + index % members) % MEMBERS));
            let centre = place + (random.direction() * random.between(0.0, stray)).round();
            let at = self.pose(centre, random.between(0.0, case.angle));
            scene.add(&shape.prepared, &at.into())
        });
        let bodies = bodies.collect();
        (scene, bodies)
    }
}

fn contact_points(stock: &Stock, case: &Case) -> f64 {
    let (contacts, hits) = (stock.calls.contacts, &mut [Hit::default(); 16]);
    // A solver asks for a small margin.
    let reach = case.length.min(2.0);
    stock.pair(case, |a, b| contacts.contact_points(a, b, reach, hits))
}

fn impact(stock: &Stock, case: &Case) -> f64 {
    let motions = [[case.motion.x, case.motion.y, case.turn], [0.0; 3]];
    stock.pair(case, |a, b| stock.calls.contacts.impact(a, b, &motions))
}

fn combine(stock: &Stock, case: &Case) -> f64 {
    let [mut a, b] = case.shapes.map(|shape| (stock.member(shape).fresh)());
    let at = stock.pose(stock.sheet.centre() + case.offset, case.angle);
    let (geometry, cut) = (stock.calls.geometry, Operation::Subtract);
    clock(|| geometry.combine_within(&mut a, &b, Some(&at.into()), cut, TOLERANCE))
}

/// The slowest of enough calls to build every index.
fn contains(stock: &Stock, case: &Case) -> f64 {
    let (shape, centre) = (stock.fresh(case), stock.sheet.centre());
    let calls = (0..10_000).map(|step| {
        let point = centre + case.offset + case.motion * (step as f32 / 1e4);
        clock(|| shape.contains(None, point))
    });
    calls.fold(0.0, f64::max)
}

fn circle_cast(stock: &Stock, case: &Case) -> f64 {
    let (contacts, from) = (stock.calls.contacts, case.offset);
    stock.one(case, |it| contacts.cast(it, from, case.motion, case.length))
}

fn capsule(stock: &Stock, case: &Case, shape: &Polygon) -> f64 {
    let capsule = stock.calls.polygons.capsule(case.length, case.length);
    let at = Pose::new(case.offset, case.angle).into();
    let shape_at = stock.pose(Vec2::ZERO, 0.0).into();
    clock(|| stock.contact((&capsule, &at), (shape, &shape_at), 0.0))
}

/// Times a call on a scene whose tree is built, given one of its bodies and room for all hits.
fn among((mut scene, body): (Scene, u64), call: impl FnOnce(&mut Scene, u64, &mut [Hit])) -> f64 {
    let mut hits = vec![Hit::default(); 1 << 16];
    scene.raycast(Vec2::ZERO, Vec2::X);
    clock(|| call(&mut scene, body, &mut hits))
}
