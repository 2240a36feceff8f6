//! The time of each query, beside a peer's.

use super::Pair;
use super::box2d::{Box2d, at_game_scale};
use super::collider::{Collider, Meeting, Touch};
use super::parry::Parry;
use super::poses::{self, DEEP, MEETING_COUNT, SHALLOW, Touches};
use super::referee::{Pieces, Region, agree};
use crate::bench::Bench;
use crate::report::Table;
use crate::report::Unit::{Plain, Ratio};
use crate::timing::Entrant;
use parry2d::math::Vec2;
use std::fmt::Debug;

#[derive(Clone, Copy)]
enum Query {
    Raycast,
    Closest,
    /// With how far `b` goes past the first touch.
    Overlaps(f32),
    Sweep,
    /// With how far `b` starts from the touch.
    SweepFrom(f32),
    Contact(f32),
}

const QUERIES: [(Query, &str); 7] = [
    (Query::Raycast, "raycast"),
    (Query::Closest, "closest"),
    (Query::Overlaps(SHALLOW), "overlaps"),
    (Query::Overlaps(-SHALLOW), "near-miss"),
    (Query::Sweep, "sweep"),
    (Query::Contact(SHALLOW), "contact"),
    (Query::Contact(DEEP), "deep"),
];

const SHORT_SWEEP: (Query, &str) = (Query::SweepFrom(15.0), "short-sweep");

pub fn against_parry(bench: &mut Bench, pairs: &[Pair<Parry>]) {
    let columns = [("parry2d", Plain), ("polyhit", Plain), ("gain", Ratio)];
    for (query, name) in QUERIES.into_iter().chain([SHORT_SWEEP]) {
        let id = format!("pairs-{name}");
        let mut table = Table::new(&id, "Nanoseconds a query:", &columns).with_means();
        for pair in pairs {
            if bench.wants(&table, &pair.name) {
                table.row(&pair.name, &compare(bench, pair, query, name));
            }
        }
        let is_concave = |row: &str| {
            pairs
                .iter()
                .any(|pair| pair.name == row && pair.is_concave())
        };
        table.note_mean("the concave rows alone", "gain", is_concave);
        bench.report.add(table);
    }
}

pub fn against_box2d(bench: &mut Bench, pairs: &[Pair<Box2d>]) {
    let columns = [("Box2D", Plain), ("polyhit", Plain), ("gain", Ratio)];
    let mut table = Table::new("box2d", "Nanoseconds a query:", &columns).with_means();
    for pair in pairs {
        for (query, name) in QUERIES {
            let row = format!("{}: {name}", pair.name);
            if bench.wants(&table, &row) {
                table.row(&row, &compare(bench, pair, query, name));
            }
        }
    }
    bench.report.add(table);
}

/// The peer's time, polyhit's and the gain.
fn compare<Peer: Collider>(
    bench: &mut Bench,
    pair: &Pair<Peer>,
    query: Query,
    name: &str,
) -> [f64; 3] {
    let (shape, [a, b], [peer_a, peer_b]) = (&pair.shapes[0], &pair.polyhit, &pair.peer);
    let touches = || Touches::from_afar(pair, &pair.peer, MEETING_COUNT);
    let [pieces_a, pieces_b] = pair.shapes.each_ref().map(Pieces::new);
    let blocked = |meeting: &Meeting| pieces_a.blocked(&pieces_b, meeting, meeting.motion.length());
    let duel = Duel {
        bench,
        name: format!("{}: {name}", pair.name),
    };
    match query {
        Query::Raycast => duel.run(
            &poses::rays(shape, pair.turn),
            |ray| peer_a.raycast(ray),
            |ray| a.raycast(ray),
            |ray, length| Region::probed(shape, ray).allows_cast(ray.motion, length),
        ),
        Query::Closest => duel.run(
            &poses::points_outside(shape, pair.turn),
            |point| peer_a.closest(point),
            |point| a.closest(point),
            |point, gap| agree(gap, Some(Region::probed(shape, point).distance(Vec2::ZERO))),
        ),
        Query::Overlaps(depth) => duel.run(
            &touches().advanced(depth),
            |meeting| peer_a.overlaps(peer_b, meeting),
            |meeting| a.overlaps(b, meeting),
            |meeting, hit| blocked(meeting).allows_overlap(hit.is_some()),
        ),
        Query::Sweep | Query::SweepFrom(_) => duel.run(
            &match query {
                Query::SweepFrom(length) => touches().sweeps_from(length),
                _ => touches().sweeps(),
            },
            |meeting| peer_a.sweep(peer_b, meeting),
            |meeting| a.sweep(b, meeting),
            |meeting, length| blocked(meeting).allows_cast(meeting.motion, length),
        ),
        Query::Contact(depth) => {
            let meetings = touches().advanced(depth);
            if !pair.is_concave() {
                let is_wrong = |meeting: &&Meeting| {
                    let found = a.contact(b, meeting).distance().unwrap_or(0.0);
                    let right = blocked(meeting).distance(Vec2::ZERO).min(0.0);
                    !agree(Some(found), Some(right))
                };
                let wrong = duel.bench.sample(&meetings).iter().filter(is_wrong);
                let complaint = format!("{}: the depth is wrong", duel.name);
                duel.bench.report.expect_none(&complaint, wrong);
            }
            duel.run(
                &meetings,
                |meeting| peer_a.contact(peer_b, meeting).is_some_and(keep),
                |meeting| a.contact(b, meeting).is_some_and(keep),
                |meeting, hit| blocked(meeting).allows_overlap(hit.is_some()),
            )
        }
    }
}

/// A peer's push is often not the right one, so only the hit is compared with it. `pushes` judges
/// the depths of concave pairs. This keeps the compiler from skipping the work.
fn keep(touch: Touch) -> bool {
    std::hint::black_box(touch);
    true
}

trait Answer {
    /// `None` for a miss.
    fn distance(self) -> Option<f32>;
}

impl Answer for Option<Touch> {
    fn distance(self) -> Option<f32> {
        self.map(|touch| touch.distance)
    }
}

impl Answer for bool {
    fn distance(self) -> Option<f32> {
        self.then_some(0.0)
    }
}

struct Duel<'a> {
    bench: &'a mut Bench,
    name: String,
}

impl Duel<'_> {
    /// Where the two answers differ, the referee's `allows` must accept polyhit's.
    fn run<Input: Debug, A: Answer>(
        self,
        inputs: &[Input],
        peer: impl Fn(&Input) -> A,
        polyhit: impl Fn(&Input) -> A,
        allows: impl Fn(&Input, Option<f32>) -> bool,
    ) -> [f64; 3] {
        let Self { bench, name } = self;
        let differ = |input: &&Input| !agree(peer(input).distance(), polyhit(input).distance());
        let disputes: Vec<_> = inputs.iter().filter(differ).collect();
        // So many would mean that the peer was given another shape or another question.
        if disputes.len() > inputs.len() / 20 {
            bench
                .report
                .fail(format!("{name}: the peer differs {} times", disputes.len()));
        }
        let answers = disputes
            .iter()
            .map(|input| (input, polyhit(input).distance()));
        let wrong = answers.filter(|(input, answer)| !allows(input, *answer));
        bench
            .report
            .expect_none(&format!("{name}: polyhit is wrong"), wrong);

        let entrants = [Entrant::each(inputs, peer), Entrant::each(inputs, polyhit)];
        let [peer, polyhit] = at_game_scale(|| bench.pace.race(entrants));
        [peer, polyhit, peer / polyhit]
    }
}
