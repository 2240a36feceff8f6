//! Whether two shapes share a point.

use super::traversal::{Flow, GO_ON, STOP, Scope, Touching};
use super::{Pair, Placed};
use crate::error::Result;
use crate::math::{Bounds, Segment, Vec2, max, min};

/// Proof that two shapes share a point.
#[derive(Clone, Copy)]
pub(crate) enum Witness {
    /// A face of `a` and a face of `b` that meet.
    Faces([u32; 2]),
    /// A point in both.
    Point(Vec2),
}

impl Pair<'_> {
    #[inline(never)]
    pub fn overlap(&self) -> Result<Option<Witness>> {
        let (a, b, noise, mut found) = (self.a, self.b, self.tolerance.noise, None);
        if !self.may_be_within(noise) {
            return Ok(None);
        }
        _ = self.faces_within(
            noise,
            #[inline(always)]
            |faces| {
                let (a, b) = (a.face(faces[0]), b.face(faces[1]));
                let meet = (straddle(&a, &b) >= -noise) & (straddle(&b, &a) >= -noise);
                if meet & boxes_meet(&a, &b, noise) {
                    found = Some(Witness::Faces(faces));
                    return STOP;
                }
                GO_ON
            },
        )?;
        // Outlines that never meet leave each loop wholly in the other shape or wholly out of it.
        for (shape, other) in [(b, a), (a, b)] {
            if found.is_none() {
                let corner =
                    |face| Some(shape.corner(face)).filter(|&corner| other.encloses(corner));
                found = self
                    .buried_corner(shape, other, corner)?
                    .map(Witness::Point);
            }
        }
        Ok(found)
    }

    #[inline(always)]
    pub(super) fn may_be_within(&self, margin: f64) -> bool {
        let margin = Vec2::splat(margin + self.tolerance.hair());
        self.a.bounds.padded(margin).overlaps(&self.b.bounds)
    }

    /// Visits each face of `a` and face of `b` that may be within `margin` of each other.
    #[inline(always)]
    pub(super) fn faces_within(
        &self,
        margin: f64,
        mut visit: impl FnMut([u32; 2]) -> Flow,
    ) -> Flow {
        self.traverse(
            Scope::of_faces(margin),
            |_| Touching,
            |leaves, _| {
                let mut pairs = leaves.blocks.meeting(margin + self.tolerance.hair());
                self.budget.spend(3 + pairs.count())?;
                while let Some([i, j]) = pairs.pop() {
                    if visit([leaves.firsts[0] + i, leaves.firsts[1] + j])?.is_break() {
                        return STOP;
                    }
                }
                GO_ON
            },
        )
    }

    /// The first point that `test` gives, when it is asked about one corner of each loop of `shape`
    /// that may lie in `other`. A corner is named by the face that starts there.
    #[inline(always)]
    pub(super) fn buried_corner(
        &self,
        shape: &Placed,
        other: &Placed,
        test: impl Fn(u32) -> Option<Vec2>,
    ) -> Result<Option<Vec2>> {
        let (outline, to_other, mut found) = (shape.outline, other.to_local(), Ok(None));
        // Shrinking moves a loop's corner a little, so look a little further.
        let margin = Vec2::splat(self.tolerance.resting());
        let around = other.outline.tree.bounds.padded(to_other.reach(margin));
        let may_be_in = |face: u32| {
            let corner = to_other.apply(shape.to_world.apply(outline.corner(face)));
            Bounds::point(corner).overlaps(&around)
        };
        let mut try_loop = |first: u32| {
            let opposite = first.midpoint(outline.faces[first as usize].previous + 1);
            if matches!(found, Ok(None)) && may_be_in(first) & may_be_in(opposite) {
                found = self
                    .budget
                    .spend(4)
                    .map(|()| test(shape.local_corner(first)));
            }
        };
        if outline.loops.len() <= 4 {
            outline.loops.iter().copied().for_each(try_loop);
        } else {
            let within = shape.to_local().enclose(&other.bounds.padded(margin));
            outline.loop_tree.search(
                0.0,
                |boxes| boxes.touching(&within),
                |index, _| try_loop(outline.loops[index as usize]),
            );
        }
        found
    }
}

/// Roughly how far both ends of `other` are on opposite sides of a face's line, and never further
/// from zero than that. It is negative if they are on the same side.
#[inline(always)]
pub(super) fn straddle(face: &Segment, other: &Segment) -> f64 {
    let (start, end) = (face.height(other.start), face.height(other.end));
    min(max(start, end), -min(start, end)) / face.direction.taxicab()
}

#[inline(always)]
pub(super) fn boxes_meet(a: &Segment, b: &Segment, margin: f64) -> bool {
    a.bounds().padded(Vec2::splat(margin)).overlaps(&b.bounds())
}
