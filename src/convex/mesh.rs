//! Polygons that tile a fill, as half-edges, and the two ways of making them fatter.

use crate::error::Result;
use crate::math::{Vec2, orientation};
use crate::memory::{self, TryPush};
use crate::outline::Outline;

pub(super) const NONE: u32 = u32::MAX;

/// Flips only improve the pieces, so they stop at this many for each triangle rather than become
/// quadratic.
const FLIPS_EACH: usize = 3;

/// A flip must gain about this angle, so that corners on a circle are left alone.
const LEAST_GAIN: f64 = 0.01;

/// One side of a polygon, with the polygon on its left.
#[derive(Clone, Copy)]
struct HalfEdge {
    /// Where it starts.
    corner: u32,
    previous: u32,
    /// [`NONE`] once it has been removed.
    next: u32,
    /// The same diagonal from the other side, or [`NONE`] for a face of the outline.
    twin: u32,
}

pub(super) struct Mesh {
    edges: Vec<HalfEdge>,
    /// One half-edge of each diagonal.
    diagonals: Vec<u32>,
}

impl Mesh {
    pub fn with_room(triangles: usize) -> Result<Self> {
        Ok(Self {
            edges: memory::with_capacity(3 * triangles)?,
            diagonals: memory::with_capacity(2 * triangles)?,
        })
    }

    pub fn new_diagonal(&mut self) -> Result<u32> {
        self.diagonals.try_push(NONE)?;
        Ok(self.diagonals.len() as u32 - 1)
    }

    /// Takes each corner with the diagonal that leaves it, or [`NONE`].
    pub fn add_triangle(&mut self, sides: [(u32, u32); 3]) -> Result<()> {
        let first = self.edges.len() as u32;
        for ((corner, diagonal), side) in sides.into_iter().zip(0..) {
            let seen = self.diagonals.get_mut(diagonal as usize);
            let twin = seen.map_or(NONE, |seen| std::mem::replace(seen, first + side));
            self.edges.try_push(HalfEdge {
                corner,
                previous: first + (side + 2) % 3,
                next: first + (side + 1) % 3,
                twin,
            })?;
            if let Some(twin) = self.edges.get_mut(twin as usize) {
                twin.twin = first + side;
            }
        }
        Ok(())
    }

    fn edge(&self, edge: u32) -> HalfEdge {
        self.edges[edge as usize]
    }

    fn join(&mut self, edge: u32, next: u32) {
        self.edges[edge as usize].next = next;
        self.edges[next as usize].previous = edge;
    }

    /// The corners of the polygon that an edge is a side of, from that edge on.
    fn corners(&self, edge: u32) -> impl Iterator<Item = (u32, HalfEdge)> {
        let following = move |(_, side): &(u32, HalfEdge)| {
            (side.next != edge).then(|| (side.next, self.edge(side.next)))
        };
        std::iter::successors(Some((edge, self.edge(edge))), following)
    }

    /// Flips diagonals toward the Delaunay triangulation.
    pub fn fatten(&mut self, outline: &Outline) -> Result<()> {
        let mut doubtful = memory::copied(&self.diagonals)?;
        let mut flips_left = FLIPS_EACH * self.edges.len() / 3;
        while let Some(edge) = doubtful.pop().filter(|_| flips_left > 0) {
            let near = self.edge(edge);
            if near.twin == NONE {
                continue;
            }
            let far = self.edge(near.twin);
            let quad = [edge, far.previous, near.twin, near.previous].map(|e| self.edge(e).corner);
            if is_better_flipped(quad.map(|corner| outline.corner(corner))) {
                self.edges[edge as usize].corner = quad[1];
                self.edges[near.twin as usize].corner = quad[3];
                for [a, b, c] in [
                    [edge, near.previous, far.next],
                    [near.twin, far.previous, near.next],
                ] {
                    self.join(a, b);
                    self.join(b, c);
                    self.join(c, a);
                    doubtful.try_push(b)?;
                    doubtful.try_push(c)?;
                }
                flips_left -= 1;
            }
        }
        Ok(())
    }

    /// Removes diagonals, the longest first, wherever that leaves a convex polygon of at most
    /// `most_corners`.
    pub fn merge(&mut self, outline: &Outline, most_corners: usize) -> Result<()> {
        let at = |mesh: &Self, edge: u32| outline.corner(mesh.edge(edge).corner);
        let mut order = memory::with_capacity(self.diagonals.len())?;
        order.extend(self.diagonals.iter().map(|&edge| {
            let span = at(self, edge) - at(self, self.edge(edge).twin);
            (span.length_squared().to_bits(), edge)
        }));
        order.sort_unstable();
        for &(_, edge) in order.iter().rev() {
            let (near, far) = (self.edge(edge), self.edge(self.edge(edge).twin));
            let stays_convex = |one: HalfEdge, other: HalfEdge| {
                let beyond = at(self, self.edge(other.next).next);
                orientation(at(self, one.previous), outline.corner(one.corner), beyond) >= 0.0
            };
            if stays_convex(near, far)
                && stays_convex(far, near)
                && self.corners(edge).count() + self.corners(near.twin).count() - 2 <= most_corners
            {
                self.join(near.previous, far.next);
                self.join(far.previous, near.next);
                self.edges[edge as usize].next = NONE;
                self.edges[near.twin as usize].next = NONE;
            }
        }
        Ok(())
    }

    /// The corners of each polygon, in order.
    pub fn polygons(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let edges = 0..self.edges.len() as u32;
        let is_first = |&edge: &u32| {
            self.edge(edge).next != NONE && self.corners(edge).all(|(other, _)| other >= edge)
        };
        let corners = |edge| self.corners(edge).map(|(_, side)| side.corner);
        edges.filter(is_first).map(corners)
    }
}

/// Whether the diagonal from `b` to `d` makes fatter triangles than that from `a` to `c`.
fn is_better_flipped([a, b, c, d]: [Vec2; 4]) -> bool {
    let (u, v, w, z) = (c - b, a - b, a - d, c - d);
    // The sine of the sum of the angles at b and d, times the four lengths.
    let sine = u.cross(v) * w.dot(z) + u.dot(v) * w.cross(z);
    sine < -LEAST_GAIN * (u.taxicab() * v.taxicab()) * (w.taxicab() * z.taxicab())
        && orientation(b, d, a) > 0.0
        && orientation(d, b, c) > 0.0
}
