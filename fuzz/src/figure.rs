//! A polygon in the world, and brute-force geometry to judge the library's answers by.
//!
//! The oracles look for a witness, a point that is inside by more than rounding. They can miss a
//! wrong answer on a thin shape, but do not blame a right one.

use crate::polygon::{Fill, Polygon, turn};
use crate::sys::*;
use kurbo::{Affine, Line, ParamCurveNearest, Point, Rect, Vec2};
use std::{env, fmt, sync::LazyLock};

/// Shapes with more edges than this are too slow for the quadratic oracles.
pub const SMALL: usize = 48;

pub fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

pub fn vector(xy: [f32; 2]) -> Vec2 {
    point(xy).to_vec2()
}

fn line([a, b]: [[f64; 2]; 2]) -> Line {
    Line::new((a[0], a[1]), (b[0], b[1]))
}

pub fn distance(edge: &Line, to: Point) -> f64 {
    let nearest = match edge.p0 == edge.p1 {
        true => edge.p0.distance_squared(to),
        false => edge.nearest(to, 0.0).distance_sq,
    };
    nearest.sqrt()
}

/// How far along `a` it crosses `b`, from 0 to 1.
pub fn crossing(a: &Line, b: &Line) -> Option<f64> {
    let (u, v, w) = (a.p1 - a.p0, b.p1 - b.p0, b.p0 - a.p0);
    let [s, t] = [w.cross(v), w.cross(u)].map(|area| area / u.cross(v));
    ((0.0..=1.0).contains(&s) && (0.0..=1.0).contains(&t)).then_some(s)
}

fn edge_gap(a: &Line, b: &Line) -> f64 {
    let met = crossing(a, b).map(|s| (b, a.p0.lerp(a.p1, s)));
    let ends = [(a, b.p0), (a, b.p1), (b, a.p0), (b, a.p1)];
    least(
        ends.into_iter()
            .chain(met)
            .map(|(edge, to)| distance(edge, to)),
    )
}

pub fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

/// What rounding may account for among coordinates of this size: twice the deepest overlap that
/// a cast may call touching, and a little for the rounding of its answer.
pub fn slack(size: f64) -> f64 {
    8.0 * (size * f64::from(f32::EPSILON) + f64::from(f32::from_bits(1)))
}

pub struct Figure<'a> {
    pub polygon: &'a Polygon,
    pub transform: Option<Transform>,
    to_world: Affine,
    fill: Fill,
    pub edges: Vec<Line>,
    /// The largest term of any world coordinate.
    pub size: f64,
}

impl<'a> Figure<'a> {
    pub fn new(polygon: &'a Polygon, transform: Option<Transform>) -> Self {
        let to_world = Affine::new(transform.unwrap_or(IDENTITY).map(f64::from));
        Self::through(polygon, transform, to_world)
    }

    fn through(polygon: &'a Polygon, transform: Option<Transform>, to_world: Affine) -> Self {
        let mut fill = polygon.fill(|[x, y]| {
            let world = to_world * Point::new(x, y);
            [world.x, world.y]
        });
        if !to_world.is_finite() || to_world.determinant() == 0.0 {
            fill.rings.clear();
        }
        let widest = Affine::new(to_world.as_coeffs().map(f64::abs));
        let vertices = polygon.rings.iter().flat_map(|ring| &ring.vertices);
        let corners = vertices.map(|&[x, y, _]| widest * point([x.abs(), y.abs()]));
        Self {
            polygon,
            transform,
            to_world,
            edges: fill.edges().map(line).collect(),
            fill,
            size: corners.fold(0.0, |size, corner| corner.x.max(corner.y).max(size)),
        }
    }

    /// For the oracles alone: the library would still see it where it was.
    pub fn moved(&self, shift: Vec2) -> Self {
        Self::through(
            self.polygon,
            self.transform,
            self.to_world.then_translate(shift),
        )
    }

    pub fn handle(&self) -> Option<&ph_polygon> {
        self.polygon.handle()
    }

    pub fn place(&self) -> Option<&Transform> {
        self.transform.as_ref()
    }

    pub fn is_valid(&self) -> bool {
        self.polygon.exists() && self.to_world.is_finite()
    }

    /// Whether each vertex is exactly on each edge, or further from it than `length`.
    pub fn is_coarser_than(&self, length: f64) -> bool {
        let [xx, xy, yx, yy, ..] = self.to_world.as_coeffs();
        let least_scale = self.to_world.determinant().abs() / xx.hypot(xy).hypot(yx.hypot(yy));
        let local = self.polygon.fill(|point| point);
        let is_apart = |[a, b]: [[f64; 2]; 2], c: [f64; 2]| {
            let gap = distance(&line([a, b]), Point::new(c[0], c[1]));
            let is_on = c == a || c == b || gap == 0.0 && turn(a, b, c) == 0.0;
            is_on || gap * least_scale > length
        };
        local
            .edges()
            .all(|edge| local.edges().all(|[vertex, _]| is_apart(edge, vertex)))
    }

    /// Around the rings that can add fill, even if the transform flattens them.
    pub fn solid_bounds(&self) -> Option<Rect> {
        let rings = self.polygon.fill(|point| point).rings;
        let solids = rings
            .iter()
            .filter(|(_, is_hole)| !is_hole || self.fill.is_even_odd);
        let corners = solids
            .flat_map(|(ring, _)| ring)
            .map(|&[x, y]| self.to_world * Point::new(x, y));
        corners
            .map(|corner| Rect::from_points(corner, corner))
            .reduce(|a, b| a.union(b))
    }

    pub fn contains(&self, at: Point) -> bool {
        self.fill.locate([at.x, at.y]) != OUTSIDE
    }

    /// The distance to the nearest edge, buried or not.
    pub fn clearance(&self, at: Point) -> f64 {
        least(self.edges.iter().map(|edge| distance(edge, at)))
    }

    pub fn buries(&self, at: Point, depth: f64) -> bool {
        self.contains(at) && self.clearance(at) > depth
    }

    /// The edge that starts at a vertex.
    pub fn edge(&self, index: u32) -> Line {
        let mut index = index as usize;
        for ring in self.polygon.rings.iter().map(|ring| &ring.vertices) {
            if index < ring.len() {
                let end = |i: usize| self.to_world * point([ring[i][0], ring[i][1]]);
                return Line::new(end(index), end((index + 1) % ring.len()));
            }
            index -= ring.len();
        }
        panic!("a hit names an edge that is not there")
    }

    pub fn edge_gap(&self, other: &Self) -> f64 {
        let gaps = |a| other.edges.iter().map(move |b| edge_gap(a, b));
        least(self.edges.iter().flat_map(gaps))
    }

    /// A point that is more than `depth` inside both. Any overlap has a corner where two edges
    /// meet, so it looks beside those.
    pub fn shared_point(&self, other: &Self, depth: f64) -> Option<Point> {
        let edges = [&self.edges[..], &other.edges].concat();
        if edges.len() > SMALL {
            return None;
        }
        let pairs = (0..edges.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let corners = pairs.filter_map(|(i, j)| {
            let (a, b) = (edges[i], edges[j]);
            let corner = a.p0.lerp(a.p1, crossing(&a, &b)?);
            let (u, v) = ((a.p1 - a.p0).normalize(), (b.p1 - b.p0).normalize());
            let step = 1.25 * depth / u.cross(v);
            Some([u + v, u - v, v - u, -u - v].map(|way| corner + way * step))
        });
        corners.flatten().find(|&at| {
            at.is_finite()
                && other.contains(at)
                && self.buries(at, depth)
                && other.buries(at, depth)
        })
    }
}

/// Prints all that it takes to turn a failure into a test.
impl fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\n  flags {} at {:?}",
            self.polygon.flags, self.transform
        )?;
        for ring in &self.polygon.rings {
            let points: Vec<_> = ring.vertices.iter().map(|&[x, y, _]| [x, y]).collect();
            let kind = if ring.is_hole { "hole" } else { "ring" };
            write!(f, "\n    {kind} {points:?}")?;
        }
        Ok(())
    }
}

/// An assertion that names a promise and prints the listed values.
macro_rules! promise {
    ($holds:expr, $what:literal $(, $value:expr)*) => {
        assert!($holds, concat!($what $(, "\n", stringify!($value), ": {:?}")*) $(, $value)*)
    };
}
pub(crate) use promise;

/// With `POLYHIT_TRACE` set, prints a query before it runs. A hang leaves no other clue.
pub fn trace(query: &str, arguments: impl fmt::Debug) {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| env::var_os("POLYHIT_TRACE").is_some());
    if *IS_ON {
        eprintln!("{query}{arguments:?}");
    }
}
