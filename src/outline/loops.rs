//! From the sweep's pieces to loops of faces.

use super::site::Line;
use super::sweep::Piece;
use super::tree::sort_by_nearness;
use super::{Face, Outline, Source};
use crate::error::Result;
use crate::math::Segment;
use crate::memory::{self, TryPush};
use crate::rings::Rings;
use std::cmp::Ordering;

pub(super) struct Loops {
    pub faces: Vec<Face>,
    pub sources: Vec<Source>,
    /// The first face of each loop.
    pub firsts: Vec<u32>,
}

impl Loops {
    pub fn link(rings: &Rings, pieces: &[Piece]) -> Result<Self> {
        let starts = loop_starts(pieces)?;
        let mut loops = Self {
            faces: memory::with_capacity(pieces.len())?,
            sources: memory::with_capacity(pieces.len())?,
            firsts: memory::with_capacity(starts.len())?,
        };
        for start in starts {
            loops.add_loop(rings, pieces, start);
        }
        Ok(loops)
    }

    /// One convex loop that goes straight between some `corners` of an outline's only loop. They
    /// run from 0 to the number of faces, which stands for 0 again.
    pub fn through(outline: &Outline, corners: &[u32]) -> Result<Self> {
        let count = corners.len() as u32 - 1;
        let mut loops = Self {
            faces: memory::with_capacity(count as usize)?,
            sources: memory::with_capacity(outline.sources.len())?,
            firsts: memory::filled(0, 1)?,
        };
        for (ends, face) in corners.windows(2).zip(0..) {
            let (start, end) = (
                outline.corner(ends[0]),
                outline.faces[ends[1] as usize - 1].segment.end,
            );
            let direction = (end - start).unit();
            loops.faces.push(Face {
                segment: Segment {
                    start,
                    end,
                    direction,
                },
                previous: (face + count - 1) % count,
                next: (face + 1) % count,
                first_in_loop: 0,
                first_source: loops.sources.len() as u32,
                starts_convex: true,
            });
            for part in ends[0]..ends[1] {
                let before = (outline.corner(part) - start).dot(direction);
                let moved = |source: &Source| Source {
                    along: before + source.along,
                    edge: source.edge,
                };
                loops
                    .sources
                    .extend(outline.sources(part).iter().map(moved));
            }
        }
        Ok(loops)
    }

    /// Pieces in a straight line become one face.
    fn add_loop(&mut self, rings: &Rings, pieces: &[Piece], start: u32) {
        let first = self.faces.len() as u32;
        self.firsts.push(first);
        let (mut index, mut turned) = (start, Ordering::Less);
        loop {
            let piece = &pieces[index as usize];
            let segment = directed(rings, piece);
            if turned.is_ne() {
                let face = self.faces.len() as u32;
                self.faces.push(Face {
                    segment,
                    previous: face.wrapping_sub(1),
                    next: face + 1,
                    first_in_loop: first,
                    first_source: self.sources.len() as u32,
                    starts_convex: turned.is_lt(),
                });
            }
            let last = self.faces.len() - 1;
            self.faces[last].segment.end = segment.end;
            self.sources.push(Source {
                along: (segment.start - self.faces[last].segment.start).dot(segment.direction),
                edge: rings.vertex_in(piece.slot as usize) as u32,
            });
            index = piece.next;
            turned = turn(rings, piece, &pieces[index as usize]);
            if index == start {
                self.faces[last].next = first;
                let first = &mut self.faces[first as usize];
                (first.previous, first.starts_convex) = (last as u32, turned.is_lt());
                return;
            }
        }
    }
}

/// The piece with the fill on its left.
fn directed(rings: &Rings, piece: &Piece) -> Segment {
    let direction = Line::of_edge(rings, piece.slot).direction().unit();
    let (left, right) = (piece.left.at, piece.right.at);
    let (start, end, direction) = match piece.fill_above {
        true => (left, right, direction),
        false => (right, left, -direction),
    };
    Segment {
        start,
        end,
        direction,
    }
}

/// `Less` for a turn to the left, toward the fill.
fn turn(rings: &Rings, from: &Piece, to: &Piece) -> Ordering {
    let slopes = Line::of_edge(rings, from.slot).cmp_slope(&Line::of_edge(rings, to.slot));
    if from.fill_above == to.fill_above {
        slopes
    } else {
        slopes.reverse()
    }
}

/// The piece that leaves each loop's leftmost corner, with nearby loops listed together so that
/// runs of faces make tight boxes.
fn loop_starts(pieces: &[Piece]) -> Result<Vec<u32>> {
    let mut seen = memory::filled(false, pieces.len())?;
    let mut starts = Vec::new();
    // The sweep made the pieces from left to right, so a loop is first met at its leftmost corner.
    for (index, piece) in pieces.iter().enumerate() {
        if !seen[index] {
            starts.try_push(if piece.fill_above {
                index as u32
            } else {
                piece.next
            })?;
        }
        let mut next = index;
        while !std::mem::replace(&mut seen[next], true) {
            next = pieces[next].next as usize;
        }
    }
    sort_by_nearness(&starts, |&start| pieces[start as usize].left.at)
}
