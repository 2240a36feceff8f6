//! A shape in the world, as a plain list of edges and a radius.

use crate::support::pieces::{Point, distance_to_segment, length, minus, place, scaled};
pub use crate::support::pieces::{cross, least};
use polyhit::{Motion, Polygon, Transform};
use std::fmt;

pub type Edge = [Point; 2];

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn times(a: Point, factor: f64) -> Point {
    a.map(|part| part * factor)
}

pub fn wide(point: [f32; 2]) -> Point {
    scaled(point, 1.0)
}

pub fn narrow(point: Point) -> [f32; 2] {
    point.map(|part| part as f32)
}

pub fn to_edge(point: Point, [a, b]: Edge) -> f64 {
    distance_to_segment(point, a, b)
}

/// Whether each edge has its ends more than `depth` to either side of the other.
pub fn crosses(a: Edge, b: Edge, depth: f64) -> bool {
    let straddles = |ends: Edge, [from, to]: Edge| {
        let along = minus(to, from);
        let [one, other] = ends.map(|end| cross(along, minus(end, from)));
        let margin = (depth + 1e-10) * length(along);
        one.min(other) < -margin && one.max(other) > margin
    };
    straddles(a, b) && straddles(b, a)
}

pub fn edge_gap(a: Edge, b: Edge) -> f64 {
    match crosses(a, b, 0.0) {
        true => 0.0,
        false => least([(a[0], b), (a[1], b), (b[0], a), (b[1], a)].map(|(p, e)| to_edge(p, e))),
    }
}

/// Every edge must be part of the core, so a hole must lie wholly inside one solid ring.
#[derive(Clone)]
pub struct Figure {
    pub polygon: Polygon,
    pub transform: Transform,
    /// By their first vertex. The one at a line's last vertex has no length.
    pub edges: Vec<Edge>,
    pub radius: f64,
    origin: Point,
}

impl Figure {
    pub fn new(polygon: Polygon, transform: Transform) -> Self {
        let vertex = |index| {
            let [x, y, _] = polygon.vertex(index).unwrap();
            place(&transform, [x.into(), y.into()])
        };
        let edges = polygon.rings().iter().flat_map(|ring| {
            let next = |i: usize| match ring.is_line {
                true => (i + 1).min(ring.count - 1),
                false => (i + 1) % ring.count,
            };
            (0..ring.count).map(move |i| [i, next(i)].map(|i| vertex(ring.first + i)))
        });
        let scale = length(wide(transform.x_axis)).max(length(wide(transform.y_axis)));
        Self {
            edges: edges.collect(),
            radius: f64::from(polygon.radius()) * scale,
            origin: wide(transform.origin),
            polygon,
            transform,
        }
    }

    pub fn at(polygon: &Polygon, origin: [f32; 2]) -> Self {
        Self::new(polygon.clone(), Transform::at(origin))
    }

    pub fn place(&self) -> Option<&Transform> {
        Some(&self.transform)
    }

    /// Moved as a caller would, in floats.
    pub fn placed_by(&self, shift: Point) -> Self {
        let origin = narrow(plus(self.origin, shift));
        let transform = Transform {
            origin,
            ..self.transform
        };
        Self::new(self.polygon.clone(), transform)
    }

    /// For the oracles alone: the library would still see it where it was.
    pub fn moved(&self, shift: Point) -> Self {
        self.mapped(|point| plus(point, shift))
    }

    /// The same, a share of the way through a motion.
    pub fn after(&self, motion: Motion, share: f64) -> Self {
        let (sin, cos) = (f64::from(motion.radians) * share).sin_cos();
        let origin = plus(self.origin, times(wide(motion.translation), share));
        self.mapped(|point| {
            let [x, y] = minus(point, self.origin);
            plus(origin, [x * cos - y * sin, x * sin + y * cos])
        })
    }

    fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            edges: self.edges.iter().map(|edge| edge.map(&map)).collect(),
            polygon: self.polygon.clone(),
            origin: map(self.origin),
            ..*self
        }
    }

    pub fn vertices(&self) -> impl Iterator<Item = Point> + Clone {
        self.edges.iter().map(|edge| edge[0])
    }

    /// How far its furthest vertex is from its origin.
    pub fn arm(&self) -> f64 {
        -least(self.vertices().map(|at| -length(minus(at, self.origin))))
    }

    /// A little more than a query on it may forgive, plus the rounding of the answer.
    pub fn rounding(&self) -> f64 {
        let largest = self.origin[0].abs().max(self.origin[1].abs());
        5.0 * f64::from(f32::EPSILON) * (largest + 1.5 * self.arm() + self.radius + 8.0)
    }

    pub fn fills(&self, point: Point) -> bool {
        let turn = |&[a, b]: &Edge| {
            let side = cross(minus(b, a), minus(point, a));
            match (a[0] > point[0], b[0] > point[0]) {
                (true, false) => i32::from(side > 0.0),
                (false, true) => -i32::from(side < 0.0),
                _ => 0,
            }
        };
        let rings = self.polygon.rings().iter().filter(|ring| !ring.is_line);
        let covers = rings.map(|ring| {
            let turns: i32 = self.edges[ring.first..][..ring.count]
                .iter()
                .map(turn)
                .sum();
            i32::from(turns != 0) * if ring.is_hole { -1 } else { 1 }
        });
        covers.sum::<i32>() > 0
    }

    /// To the nearest edge, buried or not.
    pub fn clearance(&self, point: Point) -> f64 {
        least(self.edges.iter().map(|&edge| to_edge(point, edge)))
    }

    pub fn to_core(&self, point: Point) -> f64 {
        match self.fills(point) {
            true => 0.0,
            false => self.clearance(point),
        }
    }

    /// Between the shapes. It is exact unless the cores meet.
    pub fn gap(&self, other: &Self) -> f64 {
        let holds = |a: &Self, b: &Self| b.vertices().any(|vertex| a.fills(vertex));
        let gaps = |&a: &Edge| other.edges.iter().map(move |&b| edge_gap(a, b));
        let between_cores = match holds(self, other) || holds(other, self) {
            true => 0.0,
            false => least(self.edges.iter().flat_map(gaps)),
        };
        between_cores - self.radius - other.radius
    }

    /// Whether they surely overlap by more than `depth`.
    pub fn is_sunk(&self, other: &Self, depth: f64) -> bool {
        if self.radius + other.radius > 1.5 * depth {
            return self.gap(other) < -depth;
        }
        let buries = |a: &Self, b: &Self| {
            let middles = b.edges.iter().map(|&[p, q]| times(plus(p, q), 0.5));
            (b.vertices().chain(middles)).any(|at| a.fills(at) && a.clearance(at) > depth)
        };
        let is_crossed = |&a: &Edge| other.edges.iter().any(|&b| crosses(a, b, depth));
        self.edges.iter().any(is_crossed) || buries(self, other) || buries(other, self)
    }

    /// Whether a point is on the rim of an edge, and no other part buries it.
    pub fn has_on_rim(&self, edge: u32, point: Point, rounding: f64) -> bool {
        let is_buried = match self.radius > 2.0 * rounding {
            true => self.to_core(point) < self.radius - rounding,
            false => self.fills(point) && self.clearance(point) > rounding,
        };
        !is_buried && (to_edge(point, self.edges[edge as usize]) - self.radius).abs() <= rounding
    }
}

/// Prints all that it takes to turn a failure into a test.
impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (polygon, at) = (&self.polygon, &self.transform);
        let axes = [at.x_axis, at.y_axis, at.origin];
        write!(f, "\n  radius {:?} at {axes:?}", polygon.radius())?;
        for ring in polygon.rings() {
            let vertex = |i| polygon.vertex(ring.first + i).map(|[x, y, _]| [x, y]);
            let points: Vec<_> = (0..ring.count).filter_map(vertex).collect();
            let kind = ["ring", "hole", "line"][ring.is_hole as usize + 2 * ring.is_line as usize];
            write!(f, "\n    {kind} {points:?}")?;
        }
        writeln!(f)
    }
}
