//! Point-inside: taking a point to where the shape can be asked about it.

use crate::error::{Error, Result, ensure, ensure_finite};
use crate::locate::{BATCH, Batch, Location};
use crate::math::{ToLocal, Transform, Vec2};
use crate::minkowski::{PlacedShape, Point, nearest};
use crate::polygon::Polygon;

/// Point-inside.
impl Polygon {
    /// Whether the point is inside or on the boundary. It is `false` if a number is not finite.
    #[inline]
    pub fn contains(&self, transform: Option<&Transform>, point: [f32; 2]) -> bool {
        self.contains_by_cell(transform, point)
            .unwrap_or_else(|local| match self.is_plain() {
                true => self.contains_by_edges(local),
                false => self.round_contains(transform, point),
            })
    }

    /// Where the point is, exactly. With a radius and a transform, it is to within rounding.
    ///
    /// It fails only if a number is not finite. Past the limit on crossings or out of memory, a
    /// polygon with a radius or lines is slower.
    #[inline]
    pub fn locate(&self, transform: Option<&Transform>, point: [f32; 2]) -> Result<Location> {
        ensure_finite(&point)?;
        transform.map_or(Ok(()), Transform::validate)?;
        if !self.is_plain() {
            return Ok(self.round_locate(transform, point));
        }
        Ok(self
            .locator()
            .locate(self.storage(), to_local(transform, point)))
    }

    /// [`Polygon::contains`] for each point, several times faster. The slices must be equally long.
    pub fn contains_many(
        &self,
        transform: Option<&Transform>,
        points: &[[f32; 2]],
        out: &mut [bool],
    ) -> Result<()> {
        ensure(points.len() == out.len(), Error::Argument)?;
        self.with_batch(transform, points.len(), |batch| {
            for (points, out) in points.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
                for (out, &answer) in out.iter_mut().zip(batch.contains(points)) {
                    *out = answer != 0;
                }
            }
        })
    }

    /// The quick half of [`Polygon::contains`], which cannot panic. With no answer, it gives the
    /// point for [`Polygon::contains_by_edges`]. It never answers for a polygon that is not plain.
    #[inline(always)]
    pub(crate) fn contains_by_cell(
        &self,
        transform: Option<&Transform>,
        point: [f32; 2],
    ) -> std::result::Result<bool, [f32; 2]> {
        let local = to_local(transform, point);
        self.locator()
            .settled(local)
            .map(|at| at != Location::Outside)
            .ok_or(local)
    }

    #[inline(always)]
    pub(crate) fn contains_by_edges(&self, [x, y]: [f32; 2]) -> bool {
        self.locator().locate_by_edges(self.storage(), x, y) != Location::Outside
    }

    #[inline(never)]
    pub(crate) fn round_contains(&self, transform: Option<&Transform>, point: [f32; 2]) -> bool {
        self.locate(transform, point)
            .is_ok_and(|at| at != Location::Outside)
    }

    /// Gives `ask` a batch that is ready for `count` points.
    #[inline(always)]
    pub(crate) fn with_batch(
        &self,
        transform: Option<&Transform>,
        count: usize,
        ask: impl FnOnce(&mut Batch),
    ) -> Result<()> {
        transform.map_or(Ok(()), Transform::validate)?;
        let to_local = transform.map(ToLocal::new);
        let one_by_one = |point| self.round_locate(transform, point);
        ask(&mut if self.is_plain() {
            self.locator().batch(self.storage(), to_local, count)
        } else if let (None, Ok(round)) = (self.stretch(transform), self.round()) {
            Batch::round(round, to_local, count)
        } else {
            Batch::one_by_one(&one_by_one)
        });
        Ok(())
    }

    /// The transform must be finite. A point that is not is outside.
    #[inline(never)]
    fn round_locate(&self, transform: Option<&Transform>, point: [f32; 2]) -> Location {
        let indexed = match self.stretch(transform) {
            Some(transform) => PlacedShape::new(self, transform)
                .map(|shape| shape.map_or(Location::Outside, |shape| shape.locate(point))),
            None => (self.round()).map(|round| round.locate(to_local(transform, point))),
        };
        indexed.unwrap_or_else(|_| {
            (self.locate_unindexed(transform, point)).unwrap_or(Location::Outside)
        })
    }

    #[cold]
    fn locate_unindexed(&self, transform: Option<&Transform>, point: [f32; 2]) -> Option<Location> {
        let finite = |point: [f32; 2]| ensure_finite(&point).ok().map(|()| point);
        Some(match self.stretch(transform) {
            Some(transform) => self.unindexed(transform)?.locate(finite(point)?),
            None => (self.unindexed(&Transform::IDENTITY)?)
                .locate_in_place(finite(to_local(transform, point))?),
        })
    }

    /// The transform, if the shape's rim in the world is not what that would make of its own.
    #[inline(always)]
    fn stretch<'t>(&self, transform: Option<&'t Transform>) -> Option<&'t Transform> {
        transform.filter(|transform| self.radius() > 0.0 && !transform.keeps_angles())
    }
}

impl PlacedShape<'_> {
    fn locate(&self, point: [f32; 2]) -> Location {
        let at = Vec2::from(point);
        if !self.bounds.holds(at) {
            return Location::Outside;
        }
        match nearest(&Point::new(self, at), self.radius) {
            Ok(Some(near)) if near.distance < self.radius => Location::Inside,
            _ if self.encloses(at) => Location::Inside,
            Ok(Some(near)) if near.distance == self.radius => Location::Boundary,
            _ => Location::Outside,
        }
    }
}

#[inline(always)]
fn to_local(transform: Option<&Transform>, point: [f32; 2]) -> [f32; 2] {
    match transform {
        None => point,
        Some(transform) => ToLocal::new(transform).apply(point),
    }
}
