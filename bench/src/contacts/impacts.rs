//! The first touch of two shapes that move and turn, beside Box2D's time of impact and parry2d's
//! nonlinear cast.

use super::Pair;
use super::box2d::{Box2d, at_game_scale, to_box2d};
use super::collider::{Meeting, Place, Polyhit};
use super::parry::Parry;
use super::poses::{MEETING_COUNT, Touches, Turn};
use super::referee::TOLERANCE;
use super::round::{BOX, CAPSULE, CIRCLE, Primitive};
use crate::bench::Bench;
use crate::random::Random;
use crate::report::Table;
use crate::report::Unit::{Plain, Ratio};
use crate::timing::Entrant;
use anyhow::Result;
use boxdd_sys::ffi::*;
use parry2d::math::{Pose, Vec2};
use parry2d::query::{NonlinearRigidMotion, cast_shapes_nonlinear};

/// The most that either shape turns, in radians. Box2D turns unevenly, and cannot turn far.
const MOST_TURN: f32 = 0.5;

/// A sweep in which both shapes also turn.
#[derive(Clone, Copy, Debug)]
struct Flight {
    start: Meeting,
    radians: [f32; 2],
    /// The same, ready for Box2D.
    sweeps: [b2Sweep; 2],
}

impl Flight {
    fn new(start: Meeting, radians: [f32; 2]) -> Self {
        let rotation = |pose: Pose| b2Rot {
            c: pose.rotation.cos(),
            s: pose.rotation.sin(),
        };
        let sweep = |from: Place, to: Place| b2Sweep {
            localCenter: to_box2d(Vec2::ZERO),
            c1: to_box2d(from.pose.translation),
            c2: to_box2d(to.pose.translation),
            q1: rotation(from.pose),
            q2: rotation(to.pose),
        };
        let end = Self::posed(&start, radians, 1.0);
        Self {
            start,
            radians,
            sweeps: [sweep(start.a, end.a), sweep(start.b, end.b)],
        }
    }

    fn posed(start: &Meeting, radians: [f32; 2], share: f32) -> Meeting {
        let turned = |place: Place, radians: f32| {
            Place::new(
                place.pose.translation,
                place.pose.rotation.angle() + radians * share,
            )
        };
        Meeting {
            a: turned(start.a, radians[0]),
            b: turned(start.b, radians[1]).moved(start.motion * share),
            ..*start
        }
    }

    fn by_box2d(&self, [a, b]: &[b2ShapeProxy; 2]) -> Option<f32> {
        let input = b2TOIInput {
            proxyA: *a,
            proxyB: *b,
            sweepA: self.sweeps[0],
            sweepB: self.sweeps[1],
            maxFraction: 1.0,
        };
        // SAFETY: the pointer comes from a reference.
        let output = unsafe { b2TimeOfImpact(&input) };
        (output.state != b2TOIState_b2_toiStateSeparated).then_some(output.fraction)
    }

    fn by_parry(&self, [a, b]: &[Parry; 2]) -> Option<f32> {
        let motion = |place: Place, velocity, radians| {
            NonlinearRigidMotion::new(place.pose, Vec2::ZERO, velocity, radians)
        };
        let own = motion(self.start.a, Vec2::ZERO, self.radians[0]);
        let other = motion(self.start.b, self.start.motion, self.radians[1]);
        let hit = cast_shapes_nonlinear(&own, &*a.0, &other, &*b.0, 0.0, 1.0, true);
        hit.expect("parry2d casts compounds")
            .map(|hit| hit.time_of_impact)
    }
}

pub fn run(bench: &mut Bench, convex: &[Pair<Box2d>], concave: &[Pair<Parry>]) -> Result<()> {
    let columns = [("Box2D", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("impact-box2d", "Nanoseconds an impact:", &columns).with_means();
    for pair in convex
        .iter()
        .filter(|pair| matches!(pair.turn, Turn::Random))
    {
        let (touches, proxies) = (
            || Touches::from_afar(pair, &pair.peer, MEETING_COUNT),
            pair.peer.each_ref().map(|peer| peer.proxy),
        );
        row(
            bench,
            &mut table,
            &pair.name,
            touches,
            &pair.polyhit,
            |flight| flight.by_box2d(&proxies),
        );
    }
    for (name, shapes) in [
        ("box, circle", [BOX, CIRCLE]),
        ("capsule, capsule", [CAPSULE; 2]),
    ] {
        let (ours, proxies) = (
            [shapes[0].polyhit(bench)?, shapes[1].polyhit(bench)?],
            shapes.map(proxy),
        );
        let touches = || {
            Touches::between(
                &shapes.map(Primitive::bounds),
                Turn::Random,
                &ours,
                MEETING_COUNT,
            )
        };
        row(bench, &mut table, name, touches, &ours, |flight| {
            flight.by_box2d(&proxies)
        });
    }
    bench.report.add(table);

    let columns = [("parry2d", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("impact-parry", "Nanoseconds an impact:", &columns).with_means();
    for pair in concave.iter().filter(|pair| pair.is_concave()) {
        let touches = || Touches::from_afar(pair, &pair.peer, MEETING_COUNT / 16);
        row(
            bench,
            &mut table,
            &pair.name,
            touches,
            &pair.polyhit,
            |flight| flight.by_parry(&pair.peer),
        );
    }
    bench.report.add(table);
    Ok(())
}

fn proxy(shape: Primitive) -> b2ShapeProxy {
    if let Primitive::Box(..) = shape {
        return Box2d::new(&shape.bounds()).proxy;
    }
    let b2Capsule {
        center1,
        center2,
        radius,
    } = shape.capsule();
    let count = if center1.y == center2.y { 1 } else { 2 };
    // SAFETY: it reads no more points than it is given.
    unsafe { b2MakeProxy([center1, center2].as_ptr(), count, radius) }
}

fn row(
    bench: &mut Bench,
    table: &mut Table,
    name: &str,
    touches: impl Fn() -> Touches,
    [a, b]: &[Polyhit; 2],
    peer: impl Fn(&Flight) -> Option<f32>,
) {
    if !bench.wants(table, name) {
        return;
    }
    let mut random = Random::new(9);
    let turning = |start| {
        Flight::new(
            start,
            [(); 2].map(|()| random.between(-MOST_TURN, MOST_TURN)),
        )
    };
    let flights: Vec<_> = touches().sweeps().into_iter().map(turning).collect();
    let polyhit = |flight: &Flight| a.impact(b, &flight.start, flight.radians);

    // The peers are approximate, so the judge is the gap, which the other tables have checked.
    let is_wrong = |flight: &&Flight| {
        let gap_at = |share: f32| {
            a.gap(b, &Flight::posed(&flight.start, flight.radians, share))
                .unwrap_or(f32::NAN)
        };
        let found = polyhit(flight);
        let mut earlier = (0..16)
            .map(|step| step as f32 / 15.0)
            .chain(peer(flight))
            .filter(|&share| share < found.unwrap_or(1.0));
        !(found.is_none_or(|share| gap_at(share).abs() <= TOLERANCE)
            && earlier.all(|share| gap_at(share) >= -TOLERANCE))
    };
    let wrong = bench.sample(&flights).iter().filter(is_wrong);
    bench
        .report
        .expect_none(&format!("{name}: the impact is wrong"), wrong);
    let disputes = flights
        .iter()
        .filter(|flight| peer(flight).is_some() != polyhit(flight).is_some())
        .count();
    if disputes > flights.len() / 20 {
        bench
            .report
            .fail(format!("{name}: the peer differs {disputes} times"));
    }
    let [peer, polyhit] = at_game_scale(|| {
        bench.pace.race([
            Entrant::each(&flights, &peer),
            Entrant::each(&flights, polyhit),
        ])
    });
    table.row(name, &[peer, polyhit, peer / polyhit]);
}
