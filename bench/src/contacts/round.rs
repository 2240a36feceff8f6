//! Circles, capsules and contact points, beside Box2D's routine for each pair and parry2d's ball.

use super::Pair;
use super::box2d::{Box2d, at_game_scale, deepest, relative, to_box2d};
use super::collider::{Collider, Meeting, Polyhit, Touch};
use super::parry::Parry;
use super::poses::{MEETING_COUNT, SHALLOW, Touches, Turn};
use super::referee::{Region, TOLERANCE, agree};
use crate::api::{Contacts, Hit};
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Plain, Ratio};
use crate::shapes::{SPRITE_SIZE, Shape};
use crate::timing::Entrant;
use anyhow::Result;
use boxdd_sys::ffi::*;
use parry2d::math::Vec2;
use parry2d::shape::SharedShape;

/// Box2D also lists points that are this far apart.
const SPECULATIVE: f32 = 0.02 * SPRITE_SIZE;

/// A shape that Box2D has routines of its own for.
#[derive(Clone, Copy)]
pub enum Primitive {
    Circle(f32),
    /// Half of the line between its centres, and its radius.
    Capsule(f32, f32),
    Box(f32, f32),
}

impl Primitive {
    pub fn polyhit(self, bench: &Bench) -> Result<Polyhit> {
        let polygon = match self {
            Self::Circle(radius) => bench.polygons.capsule(0.0, radius),
            Self::Capsule(half, radius) => bench.polygons.capsule(half, radius),
            Self::Box(..) => bench.polygons.build(&self.bounds()),
        };
        Ok(Polyhit::new(Contacts::bind(bench.library)?, polygon))
    }

    pub fn bounds(self) -> Shape {
        match self {
            Self::Circle(radius) => Shape::rectangle(2.0 * radius, 2.0 * radius),
            Self::Capsule(half, radius) => Shape::rectangle(2.0 * radius, 2.0 * (half + radius)),
            Self::Box(width, height) => Shape::rectangle(width, height),
        }
    }

    fn circle(self) -> b2Circle {
        let (center, radius) = (to_box2d(Vec2::ZERO), self.capsule().radius);
        b2Circle { center, radius }
    }

    pub fn capsule(self) -> b2Capsule {
        let (half, radius) = match self {
            Self::Circle(radius) => (0.0, radius),
            Self::Capsule(half, radius) => (half, radius),
            Self::Box(..) => unreachable!("a box is not round"),
        };
        let [center1, center2] = [-half, half].map(|y| to_box2d(Vec2::new(0.0, y)));
        b2Capsule {
            center1,
            center2,
            radius,
        }
    }
}

pub const CIRCLE: Primitive = Primitive::Circle(25.0);
pub const CAPSULE: Primitive = Primitive::Capsule(30.0, 20.0);
pub const BOX: Primitive = Primitive::Box(100.0, 40.0);

pub fn run(bench: &mut Bench, boxes: &[Pair<Box2d>]) -> Result<()> {
    against_box2d(bench)?;
    against_parry(bench)?;
    contact_points(bench, boxes);
    Ok(())
}

fn against_box2d(bench: &mut Bench) -> Result<()> {
    let columns = [("Box2D", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("round-box2d", "Nanoseconds a contact:", &columns).with_means();
    let (circle, capsule, polygon) = (
        CIRCLE.circle(),
        CAPSULE.capsule(),
        Box2d::new(&BOX.bounds()).polygon,
    );
    // SAFETY: every pointer comes from a reference.
    unsafe {
        let table = &mut table;
        round_row(bench, table, "circle, circle", [CIRCLE; 2], |at| {
            b2CollideCircles(&circle, &circle, at)
        })?;
        round_row(bench, table, "box, circle", [BOX, CIRCLE], |at| {
            b2CollidePolygonAndCircle(&polygon, &circle, at)
        })?;
        round_row(bench, table, "capsule, capsule", [CAPSULE; 2], |at| {
            b2CollideCapsules(&capsule, &capsule, at)
        })?;
        round_row(bench, table, "box, capsule", [BOX, CAPSULE], |at| {
            b2CollidePolygonAndCapsule(&polygon, &capsule, at)
        })?;
    }
    bench.report.add(table);
    Ok(())
}

fn round_row(
    bench: &mut Bench,
    table: &mut Table,
    name: &str,
    shapes: [Primitive; 2],
    collide: impl Fn(b2Transform) -> b2LocalManifold,
) -> Result<()> {
    if !bench.wants(table, name) {
        return Ok(());
    }
    let ours = [shapes[0].polyhit(bench)?, shapes[1].polyhit(bench)?];
    let meetings = Touches::between(
        &shapes.map(Primitive::bounds),
        Turn::Random,
        &ours,
        MEETING_COUNT,
    )
    .advanced(SHALLOW);
    let peer =
        |meeting: &Meeting| deepest(&meeting.a, &collide(relative(&meeting.a, &meeting.b.pose)));
    let polyhit = |meeting: &Meeting| ours[0].contact_hit(&ours[1], meeting).map(Touch::from);
    let depth = |touch: Option<Touch>| touch.map_or(0.0, |touch| touch.distance.min(0.0));
    // Box2D takes a face's normal for an arc's where the two are close, and is then a little out.
    let differs = |meeting: &&Meeting| {
        (depth(peer(meeting)) - depth(polyhit(meeting))).abs() > 10.0 * TOLERANCE
    };
    bench.report.expect_none(
        &format!("{name}: the depths differ"),
        meetings.iter().filter(differs),
    );
    let [peer, polyhit] = at_game_scale(|| {
        bench.pace.race([
            Entrant::each(&meetings, peer),
            Entrant::each(&meetings, polyhit),
        ])
    });
    table.row(name, &[peer, polyhit, peer / polyhit]);
    Ok(())
}

fn against_parry(bench: &mut Bench) -> Result<()> {
    let columns = [("parry2d", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("round-parry", "Nanoseconds a contact:", &columns).with_means();
    for sprite in ["ship", "robot", "key", "star"] {
        for radius in [SPRITE_SIZE / 20.0, SPRITE_SIZE / 4.0] {
            let (name, shape, ball) = (
                format!("{sprite}, circle of radius {radius}"),
                Shape::sprite(sprite)?,
                Primitive::Circle(radius),
            );
            if !bench.wants(&table, &name) {
                continue;
            }
            let ours = [
                Polyhit::new(Contacts::bind(bench.library)?, bench.polygons.build(&shape)),
                ball.polyhit(bench)?,
            ];
            let theirs = [Parry::new(&shape), Parry(SharedShape::ball(radius))];
            let meetings = Touches::between(
                &[shape.clone(), ball.bounds()],
                Turn::Random,
                &theirs,
                MEETING_COUNT,
            )
            .advanced(SHALLOW);
            let peer = |meeting: &Meeting| theirs[0].contact(&theirs[1], meeting);
            let polyhit = |meeting: &Meeting| ours[0].contact(&ours[1], meeting);
            let is_wrong = |meeting: &&Meeting| {
                let (region, touch) = (
                    Region::placed(&shape, &meeting.a, meeting.b.pose.translation),
                    polyhit(meeting),
                );
                let gap = region.distance(Touch::push(touch)) - radius;
                !agree(
                    Some(if touch.is_some() { gap } else { gap.min(0.0) }),
                    Some(0.0),
                )
            };
            let wrong = bench.sample(&meetings).iter().filter(is_wrong);
            bench
                .report
                .expect_none(&format!("{name}: the push does not end in a touch"), wrong);
            let [peer, polyhit] = bench.pace.race([
                Entrant::each(&meetings, peer),
                Entrant::each(&meetings, polyhit),
            ]);
            table.row(&name, &[peer, polyhit, peer / polyhit]);
        }
    }
    bench.report.add(table);
    Ok(())
}

fn contact_points(bench: &mut Bench, pairs: &[Pair<Box2d>]) {
    let columns = [("Box2D", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("contact-points", "Nanoseconds a manifold:", &columns).with_means();
    for pair in pairs {
        if !bench.wants(&table, &pair.name) {
            continue;
        }
        let meetings = Touches::from_afar(pair, &pair.peer, MEETING_COUNT).advanced(SHALLOW);
        let peer = |meeting: &Meeting| pair.peer[0].manifold(&pair.peer[1], meeting);
        let mut hits = [Hit::default(); 4];
        let mut polyhit = |meeting: &Meeting| {
            let count =
                pair.polyhit[0].contact_points(&pair.polyhit[1], meeting, SPECULATIVE, &mut hits);
            (count > 0).then_some(hits[0].distance)
        };
        let differs = |meeting: &&Meeting| {
            let deepest = peer(meeting)
                .into_iter()
                .flatten()
                .map(|(_, touch)| touch.distance)
                .fold(0.0, f32::min);
            !agree(
                Some(deepest),
                Some(polyhit(meeting).map_or(0.0, |distance| distance.min(0.0))),
            )
        };
        // Box2D clips a corner that is past the end of a face, and so finds it less deep.
        let disputes = meetings.iter().filter(differs).count();
        if disputes > meetings.len() / 20 {
            bench.report.fail(format!(
                "{}: the deepest points differ {disputes} times",
                pair.name
            ));
        }
        let [peer, polyhit] = at_game_scale(|| {
            bench.pace.race([
                Entrant::each(&meetings, peer),
                Entrant::each(&meetings, polyhit),
            ])
        });
        table.row(&pair.name, &[peer, polyhit, peer / polyhit]);
    }
    bench.report.add(table);
}
