//! The polygon handle: rings, and the indexes that are built over them on demand.

use crate::convex::ConvexParts;
use crate::error::{Error, Result, ensure, ensure_finite};
use crate::lazy::Lazy;
use crate::locate::{BATCH, Batch, Location, Locator};
use crate::math::{Affine, Bounds, Extent, ToLocal, Transform};
use crate::memory;
use crate::outline::Outline;
use crate::rings::{FillRule, Ring, Rings, Target};
use crate::side::YAxis;
use crate::tolerance::BOX_MARGIN;
use std::fmt;
use triomphe::Arc;

/// A shape as drawn: any number of rings, concave or self-crossing, wound either way.
///
/// Queries take the shape's place in the world as an optional [`Transform`]. Clones share their
/// storage and indexes until one of them is edited.
#[derive(Clone)]
pub struct Polygon {
    shape: Arc<Shape>,
    y_axis: YAxis,
    target: Target,
}

/// In this order, so that point-inside reads few cache lines. They come last because a C handle is
/// allocated next, and so is often right beside them.
#[derive(Default)]
#[repr(C)]
struct Shape {
    /// `None` remembers that there are too many crossings, so that the refusal is quick next time.
    outline: Lazy<Option<Arc<Outline>>>,
    convex_parts: Lazy<Arc<ConvexParts>>,
    extent: Lazy<Extent>,
    rings: Rings,
    locator: Locator,
}

impl Shape {
    fn share(rings: Rings) -> Result<Arc<Self>> {
        memory::shared(Self {
            rings,
            ..Self::default()
        })
    }
}

/// Building and reading back.
impl Polygon {
    /// An empty polygon.
    pub fn new(rule: FillRule, y_axis: YAxis) -> Result<Self> {
        Ok(Self {
            shape: Shape::share(Rings::new(rule))?,
            y_axis,
            target: Target::NewSolid,
        })
    }

    /// Appends vertices to the current ring. The first vertex of a polygon opens a solid ring.
    pub fn add_vertices(&mut self, vertices: impl AsRef<[[f32; 2]]>) -> Result<()> {
        self.append(vertices.as_ref().iter().map(|&[x, y]| [x, y, 0.0]))
    }

    /// [`Polygon::add_vertices`] with a z for each vertex, which is kept but never queried.
    pub fn add_vertices_3d(&mut self, vertices: impl AsRef<[[f32; 3]]>) -> Result<()> {
        self.append(vertices.as_ref().iter().copied())
    }

    pub(crate) fn append(
        &mut self,
        vertices: impl ExactSizeIterator<Item = [f32; 3]> + Clone,
    ) -> Result<()> {
        if vertices.len() > 0 {
            let target = self.target;
            self.edit(|rings| rings.append(target, vertices))?;
            self.target = Target::LastRing;
        }
        Ok(())
    }

    /// Appends whole rings, or nothing. A vertex added afterwards opens a new solid ring.
    pub(crate) fn append_rings(&mut self, more: &Rings) -> Result<()> {
        self.edit(|rings| rings.append_rings(more))?;
        self.target = Target::NewSolid;
        Ok(())
    }

    pub(crate) fn ensure_room(&self, vertices: usize) -> Result<()> {
        self.shape.rings.ensure_room(vertices)
    }

    /// Where the next vertex would go.
    pub(crate) fn target(&self) -> Target {
        self.target
    }

    /// Makes later vertices form a new solid ring.
    pub fn begin_ring(&mut self) {
        self.target = Target::NewSolid;
    }

    /// Makes later vertices form a hole, which cancels one solid ring.
    pub fn begin_hole(&mut self) {
        self.target = Target::NewHole;
    }

    /// Moves one vertex.
    #[inline]
    pub fn set_vertex(&mut self, index: usize, vertex: [f32; 3]) -> Result<()> {
        ensure(index < self.vertex_count(), Error::Index)?;
        ensure_finite(&vertex)?;
        self.edit(|rings| {
            rings.set_vertex(index, vertex);
            Ok(())
        })
    }

    /// Removes every ring.
    pub fn clear(&mut self) -> Result<()> {
        if !self.shape.is_unique() {
            self.shape = Shape::share(Rings::new(self.fill_rule()))?;
        }
        self.target = Target::NewSolid;
        self.edit(|rings| {
            rings.clear();
            Ok(())
        })
    }

    /// Changes this handle's rings alone. `change` must leave them as they were if it fails.
    #[inline]
    fn edit(&mut self, change: impl FnOnce(&mut Rings) -> Result<()>) -> Result<()> {
        if let Some(shape) = Arc::get_mut(&mut self.shape) {
            change(&mut shape.rings)?;
            shape.locator.reset();
            shape.outline.clear();
            shape.convex_parts.clear();
            shape.extent.clear();
        } else {
            let mut rings = self.shape.rings.try_clone()?;
            change(&mut rings)?;
            self.shape = Shape::share(rings)?;
        }
        Ok(())
    }

    /// The rule given to [`Polygon::new`].
    pub fn fill_rule(&self) -> FillRule {
        self.shape.rings.rule
    }

    /// The direction given to [`Polygon::new`].
    pub fn y_axis(&self) -> YAxis {
        self.y_axis
    }

    /// How many vertices all the rings have together.
    pub fn vertex_count(&self) -> usize {
        self.shape.rings.vertex_count()
    }

    /// The x, y and z of a vertex.
    pub fn vertex(&self, index: usize) -> Option<[f32; 3]> {
        self.shape.rings.vertex(index)
    }

    /// The rings, in the order they were added. Queries ignore any with fewer than 3 vertices.
    pub fn rings(&self) -> &[Ring] {
        self.shape.rings.all()
    }

    /// The tight world bounds as min x, min y, max x, max y, or `None` with no solid ring to query.
    /// Holes neither widen nor narrow them.
    pub fn bounds(&self, transform: Option<&Transform>) -> Result<Option<[f32; 4]>> {
        let transform = transform.unwrap_or(&Transform::IDENTITY);
        transform.validate()?;
        let (points, to_world) = (self.shape.rings.solid_points(), Affine::from(transform));
        let bounds = Bounds::around(points.map(|point| to_world.apply(point)));
        Ok((!bounds.is_empty()).then(|| bounds.rounded_out()))
    }

    /// Builds the indexes now rather than in a later frame. No query needs this.
    ///
    /// [`Error::Limit`] means that the edges cross too often for contact queries. Point-inside is
    /// ready even then.
    pub fn prepare(&self) -> Result<()> {
        self.shape.locator.prepare(&self.shape.rings)?;
        self.convex_parts().map(drop)
    }

    /// A box around the shape in the world, with room for any query's tolerance. It takes constant
    /// time after the first call.
    #[inline]
    pub(crate) fn loose_bounds(&self, transform: &Transform) -> Result<Bounds> {
        let measure = || Ok(Extent::of(|| self.shape.rings.solid_points()));
        Ok(self
            .shape
            .extent
            .get_or_build(measure)?
            .in_world(&transform.into(), BOX_MARGIN))
    }

    /// The outline, if that takes no work.
    #[inline(always)]
    pub(crate) fn built_outline(&self) -> Option<&Outline> {
        self.shape.outline.get()?.as_deref()
    }

    #[inline]
    pub(crate) fn convex_parts(&self) -> Result<&ConvexParts> {
        let build = || memory::shared(ConvexParts::build(self.outline()?)?);
        Ok(self.shape.convex_parts.get_or_build(build)?)
    }

    #[inline]
    pub(crate) fn outline(&self) -> Result<&Outline> {
        let build = || match Outline::build(&self.shape.rings) {
            Err(Error::Limit) => Ok(None),
            other => memory::shared(other?).map(Some),
        };
        self.shape
            .outline
            .get_or_build(build)?
            .as_deref()
            .ok_or(Error::Limit)
    }
}

/// Point-inside.
impl Polygon {
    /// Whether the point is inside or on the boundary. Numbers that are not finite give `false`.
    #[inline]
    pub fn contains(&self, transform: Option<&Transform>, point: [f32; 2]) -> bool {
        self.contains_by_cell(transform, point)
            .unwrap_or_else(|local| self.contains_by_edges(local))
    }

    /// Where the point is, exactly.
    #[inline]
    pub fn locate(&self, transform: Option<&Transform>, point: [f32; 2]) -> Result<Location> {
        ensure_finite(&point)?;
        transform.map_or(Ok(()), Transform::validate)?;
        let (Shape { locator, rings, .. }, [x, y]) = (&*self.shape, to_local(transform, point));
        Ok(locator
            .settled([x, y])
            .unwrap_or_else(|| locator.locate_by_edges(rings, x, y)))
    }

    /// [`Polygon::contains`] for each point, several times faster. The slices must be equally long.
    pub fn contains_many(
        &self,
        transform: Option<&Transform>,
        points: &[[f32; 2]],
        out: &mut [bool],
    ) -> Result<()> {
        ensure(points.len() == out.len(), Error::Argument)?;
        let mut batch = self.batch(transform, points.len())?;
        for (points, out) in points.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
            for (out, &answer) in out.iter_mut().zip(batch.contains(points)) {
                *out = answer != 0;
            }
        }
        Ok(())
    }

    /// The quick half of [`Polygon::contains`], which cannot panic. With no answer, it gives the
    /// point for [`Polygon::contains_by_edges`].
    #[inline(always)]
    pub(crate) fn contains_by_cell(
        &self,
        transform: Option<&Transform>,
        point: [f32; 2],
    ) -> std::result::Result<bool, [f32; 2]> {
        let local = to_local(transform, point);
        self.shape
            .locator
            .settled(local)
            .map(|at| at != Location::Outside)
            .ok_or(local)
    }

    #[inline(always)]
    pub(crate) fn contains_by_edges(&self, [x, y]: [f32; 2]) -> bool {
        self.shape.locator.locate_by_edges(&self.shape.rings, x, y) != Location::Outside
    }

    /// Gets ready to answer for `count` points.
    pub(crate) fn batch(&self, transform: Option<&Transform>, count: usize) -> Result<Batch<'_>> {
        transform.map_or(Ok(()), Transform::validate)?;
        let Shape { locator, rings, .. } = &*self.shape;
        Ok(locator.batch(rings, transform.map(ToLocal::new), count))
    }
}

#[inline(always)]
fn to_local(transform: Option<&Transform>, point: [f32; 2]) -> [f32; 2] {
    match transform {
        None => point,
        Some(transform) => ToLocal::new(transform).apply(point),
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Polygon")
            .field("fill_rule", &self.fill_rule())
            .field("y_axis", &self.y_axis)
            .field("rings", &self.rings())
            .finish_non_exhaustive()
    }
}
