//! A brute-force judge for shapes too large to cut into pieces: every edge against every other.
//!
//! Each edge must have fill on a side, and no ring may be a hole. Past a few million pairs it takes
//! an even sample, which can miss a wrong answer but does not blame a right one.

use super::pieces::{Point, cross, distance_to_segment, dot, least, length, minus, place, scaled};
use polyhit::{Hit, Polygon, Transform};

const MOST_PAIRS: usize = 2_000_000;

type Edge = [Point; 2];

/// In the world, by the index of their first vertex.
pub struct Edges(Vec<Edge>);

/// With the end that is nearer to `point` first, so that a vast edge loses no precision.
fn seen_from(point: Point, [a, b]: Edge) -> Edge {
    let remoteness = |end| dot(minus(end, point), minus(end, point));
    if remoteness(a) <= remoteness(b) {
        [a, b]
    } else {
        [b, a]
    }
}

fn distance(point: Point, edge: Edge) -> f64 {
    let [near, far] = seen_from(point, edge);
    distance_to_segment(point, near, far)
}

/// How far left of an edge's line a point is.
fn height(point: Point, edge: Edge) -> f64 {
    let along = minus(edge[1], edge[0]);
    cross(along, minus(point, seen_from(point, edge)[0])) / length(along)
}

/// How far a circle goes along a unit `direction` before it meets an edge or that edge's start.
fn travel(from: Point, direction: Point, radius: f64, edge: Edge) -> f64 {
    let to_start = minus(edge[0], from);
    let half_chord = (radius.powi(2) - cross(direction, to_start).powi(2)).sqrt();
    let to_corner = dot(direction, to_start) - half_chord;

    let [near, far] = seen_from(from, edge);
    let span = length(minus(far, near));
    let (along, offset) = (minus(far, near).map(|part| part / span), minus(from, near));
    let height = cross(along, offset);
    let to_face = (radius.copysign(height) - height) / cross(along, direction);
    let is_on_face = (0.0..=span).contains(&(dot(along, offset) + dot(along, direction) * to_face));
    let travels = [Some(to_corner), is_on_face.then_some(to_face)];
    least(
        travels
            .into_iter()
            .flatten()
            .filter(|&travel| travel >= 0.0),
    )
}

pub fn unit(motion: [f32; 2]) -> Point {
    let motion = scaled(motion, 1.0);
    motion.map(|part| part / length(motion))
}

impl Edges {
    pub fn new(polygon: &Polygon, transform: &Transform) -> Self {
        let vertex = |index| {
            let [x, y, _] = polygon.vertex(index).unwrap();
            place(transform, [x.into(), y.into()])
        };
        let edges = polygon.rings().iter().flat_map(|ring| {
            assert!(!ring.is_hole);
            (0..ring.count).map(|i| [i, (i + 1) % ring.count].map(|i| vertex(ring.first + i)))
        });
        Self(edges.collect())
    }

    pub fn moved(&self, [x, y]: Point) -> Self {
        let moved = |edge: &Edge| edge.map(|end| [end[0] + x, end[1] + y]);
        Self(self.0.iter().map(moved).collect())
    }

    /// The edges to try against each of `other`'s.
    fn sample(&self, other: &Self) -> impl Iterator<Item = Edge> {
        let stride = self.0.len().div_ceil(MOST_PAIRS.div_ceil(other.0.len()));
        self.0.iter().copied().step_by(stride)
    }

    /// Whether [`Self::gap`] and [`Self::sweep`] are exact, and not just upper bounds.
    pub fn sees_all_of(&self, other: &Self) -> bool {
        self.0.len() * other.0.len() <= MOST_PAIRS
    }

    /// To the nearest edge, buried or not.
    pub fn distance(&self, point: Point) -> f64 {
        least(self.0.iter().map(|&edge| distance(point, edge)))
    }

    pub fn distance_to_edge(&self, index: u32, point: Point) -> f64 {
        distance(point, self.0[index as usize])
    }

    /// Whether a point is inside, and more than `depth` from every edge.
    pub fn buries(&self, point: Point, depth: f64) -> bool {
        let turn = |&edge @ [a, b]: &Edge| match (a[0] > point[0], b[0] > point[0]) {
            (true, false) => i32::from(height(point, edge) > 0.0),
            (false, true) => -i32::from(height(point, edge) < 0.0),
            _ => 0,
        };
        self.0.iter().map(turn).sum::<i32>() != 0 && self.distance(point) > depth
    }

    /// Whether edges cross, or a vertex is inside the other shape, by more than `depth`.
    pub fn overlaps(&self, other: &Self, depth: f64) -> bool {
        let straddles = |ends: Edge, line: Edge| {
            let [a, b] = ends.map(|end| height(end, line));
            a.min(b) < -depth && a.max(b) > depth
        };
        let crosses = |a| other.0.iter().any(|&b| straddles(a, b) && straddles(b, a));
        let sinks = |a: &Self, b: &Self| a.sample(b).any(|[corner, _]| b.buries(corner, depth));
        self.sample(other).any(crosses) || sinks(self, other) || sinks(other, self)
    }

    /// For shapes that do not overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let one_way = |a: &Self, b: &Self| least(a.sample(b).map(|[corner, _]| b.distance(corner)));
        one_way(self, other).min(one_way(other, self))
    }

    /// How far a circle that starts clear can go along a unit direction.
    pub fn cast(&self, from: Point, direction: Point, radius: f64) -> f64 {
        least(
            self.0
                .iter()
                .map(|&edge| travel(from, direction, radius, edge)),
        )
    }

    /// The same for another shape.
    pub fn sweep(&self, other: &Self, direction: Point) -> f64 {
        let one_way = |a: &Self, b: &Self, direction| {
            least(
                b.sample(a)
                    .map(|[corner, _]| a.cast(corner, direction, 0.0)),
            )
        };
        one_way(self, other, direction).min(one_way(other, self, direction.map(|part| -part)))
    }

    /// Whether a hit's point is on the edge that it names of each shape.
    pub fn meets(&self, other: &Self, hit: &Hit, rounding: f64) -> bool {
        let point = scaled(hit.point, 1.0);
        self.distance_to_edge(hit.edge, point) <= rounding
            && other.distance_to_edge(hit.other_edge, point) <= rounding
    }

    /// The push must leave `other` touching and free. Unless it says that it may not be the
    /// shortest, the ways that are a little shorter must all fail.
    #[track_caller]
    pub fn assert_push(&self, other: &Self, push: &Hit, rounding: f64, case: &str) {
        let pushed = other.moved(scaled(push.normal, -push.distance));
        assert!(push.distance <= 0.0, "{case}: {push:?} is no overlap");
        assert!(
            !self.overlaps(&pushed, rounding),
            "{case}: {push:?} does not free it"
        );
        if push.not_shortest {
            return;
        }
        assert!(
            self.meets(&pushed, push, rounding),
            "{case}: {push:?} does not end touching"
        );
        let shorter = f64::from(-push.distance) * 0.99 - rounding;
        if self.sees_all_of(other) && shorter > 0.0 {
            for step in 0..64 {
                let (sin, cos) = (f64::from(step) / 64.0 * std::f64::consts::TAU).sin_cos();
                let shift = [cos * shorter, sin * shorter];
                let is_blocked = self.overlaps(&other.moved(shift), 0.0);
                assert!(is_blocked, "{case}: {shift:?} is shorter than {push:?}");
            }
        }
    }
}
