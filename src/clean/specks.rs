//! Dropping the islands and holes that a combination leaves too thin to see.
//!
//! A ring's *region* is the fill that an outer ring bounds, or the empty space that a hole bounds.
//! A disc fits in a region if anything is left once the region is shrunk by the disc's radius.

use super::draft::{Corner, Draft, DraftRing, edges};
use super::{offset, settle, wound};
use crate::error::Result;
use crate::math::boxes::Boxes;
use crate::math::{Bounds, Vec2, min, orientation};
use crate::memory::{self, TryPush};
use crate::outline::Tree;
use crate::rings::{Cleanness, Rings};
use crate::sort;
use crate::tolerance::DISC_FIT;
use std::f64::consts::PI;

/// Removes each island, and then fills each hole, in which no disc of this `radius` fits. An island
/// or hole that the `old` fill also had stays. The fill has changed only in `zone`.
pub(crate) fn drop_specks(
    rings: Rings,
    old: impl Fn() -> Result<Draft>,
    zone: &Bounds,
    radius: f64,
) -> Result<Rings> {
    let (mut before, mut after, mut is_changed) =
        (None, IndexedRings::of(Draft::of(&rings)?)?, false);
    for is_hole in [false, true] {
        let mut specks = Vec::new();
        let mut suspects = after.rings_where(zone, |span, _| span.is_hole == is_hole)?;
        // A pocket between islands that touch becomes a hole when they are joined, however far away.
        if is_hole && rings.cleanness == Cleanness::Touching {
            let is_far =
                |span: &DraftRing, size: &Size| span.is_hole && !size.bounds.overlaps(zone);
            for ring in after.rings_where(&Bounds::around(rings.points()), is_far)? {
                let before = index_once(&mut before, &old)?;
                if before.alike(&after.sizes[ring].bounds, true)?.is_empty() {
                    suspects.try_push(ring)?;
                }
            }
        }
        for ring in suspects {
            let Some(region) = after.region_if_thin(ring, radius)? else {
                continue;
            };
            let before = index_once(&mut before, &old)?;
            if !before.has(&region, &after.sizes[ring].bounds, is_hole)? {
                specks.try_push((after.draft.spans[ring].island, region))?;
            }
        }
        if specks.is_empty() {
            continue;
        }
        let mut draft = after.draft;
        if !is_hole {
            sort::by_key(&mut specks, |speck| speck.0);
            let find =
                |span: &DraftRing| specks.binary_search_by_key(&span.island, |speck| speck.0);
            draft.spans.retain(|span| find(span).is_err());
        } else {
            // Filling a hole that surrounds an island joins two islands, which takes a sweep.
            for (island, region) in &specks {
                for span in &region.spans {
                    draft.push(region.ring(span).iter().copied(), *island, true)?;
                }
            }
            draft.needs_sweep = true;
            return settle(draft)?.finish();
        }
        (after, is_changed) = (IndexedRings::of(draft)?, true);
    }
    if !is_changed {
        return Ok(rings);
    }
    let mut kept = after.draft.to_rings()?;
    kept.cleanness = rings.cleanness;
    Ok(kept)
}

fn index_once(
    index: &mut Option<IndexedRings>,
    draft: impl Fn() -> Result<Draft>,
) -> Result<&IndexedRings> {
    Ok(match index {
        Some(index) => index,
        None => index.insert(IndexedRings::of(draft()?)?),
    })
}

struct Size {
    bounds: Bounds,
    area: f64,
    /// An upper bound on the ring's perimeter.
    length: f64,
}

impl Size {
    fn of(ring: &[Corner]) -> Self {
        let (first, mut twice_area, mut length) = (ring[0].point(), 0.0, 0.0);
        for [a, b] in edges(ring) {
            let step = b.point() - a.point();
            twice_area += (a.point() - first).cross(step);
            length += step.taxicab();
        }
        Self {
            bounds: Bounds::around(ring.iter().map(Corner::point)),
            area: f64::abs(twice_area) / 2.0,
            length,
        }
    }
}

/// Clean rings, with the size of each and a tree over their bounds.
struct IndexedRings {
    draft: Draft,
    sizes: Vec<Size>,
    tree: Tree,
}

impl IndexedRings {
    fn of(draft: Draft) -> Result<Self> {
        let mut sizes = memory::with_capacity(draft.spans.len())?;
        sizes.extend(draft.spans.iter().map(|span| Size::of(draft.ring(span))));
        let tree = Tree::build(&mut sizes.iter().map(|size| size.bounds))?;
        Ok(Self { draft, sizes, tree })
    }

    /// The numbers of the wanted rings among those whose bounds touch `zone`.
    fn rings_where(
        &self,
        zone: &Bounds,
        is_wanted: impl Fn(&DraftRing, &Size) -> bool,
    ) -> Result<Vec<usize>> {
        let (mut found, mut result) = (Vec::new(), Ok(()));
        let probe = |boxes: &Boxes| boxes.touching(zone);
        self.tree.search(0.0, probe, |ring, _| {
            if is_wanted(&self.draft.spans[ring as usize], &self.sizes[ring as usize]) {
                result = result.and(found.try_push(ring as usize));
            }
        });
        result.and(Ok(found))
    }

    /// Every hole inside an outer ring, or every outer ring inside a hole. Some that are only
    /// nearby may be listed too.
    fn inner_rings(&self, ring: usize) -> Result<Vec<usize>> {
        let (own, Size { bounds, area, .. }) = (&self.draft.spans[ring], &self.sizes[ring]);
        self.rings_where(bounds, |span, size| {
            let is_within = bounds.holds(size.bounds.min) && bounds.holds(size.bounds.max);
            let may_bound =
                span.is_hole != own.is_hole && (own.is_hole || span.island == own.island);
            may_bound && is_within && size.area <= *area
        })
    }

    /// The region of a ring, given its `inner` rings, as a fill of its own.
    fn region(&self, ring: usize, inner: &[usize]) -> Result<Draft> {
        let (mut parts, is_hole) = (Draft::default(), self.draft.spans[ring].is_hole);
        for &part in inner.iter().chain([&ring]) {
            let corners = self.draft.ring(&self.draft.spans[part]).iter().copied();
            match is_hole {
                true => parts.push(corners.rev(), 0, false)?,
                false => parts.push(corners, 0, false)?,
            }
        }
        wound(&parts.to_rings()?)
    }

    fn region_if_thin(&self, ring: usize, radius: f64) -> Result<Option<Draft>> {
        let (own, inner) = (&self.sizes[ring], self.inner_rings(ring)?);
        // A disc surely fits if the region has more area than can lie within the radius of its
        // rings. Most regions do.
        let rim = |size: &Size| (size.length + PI * radius) * radius;
        let taken = (inner.iter()).map(|&ring| self.sizes[ring].area + rim(&self.sizes[ring]));
        if own.area > rim(own) + taken.sum::<f64>() {
            return Ok(None);
        }
        let region = self.region(ring, &inner)?;
        let Vec2 { x, y } = own.bounds.size();
        let is_thin = min(x, y) < 2.0 * radius * (1.0 - DISC_FIT)
            || (offset(&region, None, radius * (DISC_FIT - 1.0), radius * DISC_FIT)?.spans)
                .is_empty();
        Ok(is_thin.then_some(region))
    }

    /// The holes, or the outer rings, that have these bounds.
    fn alike(&self, bounds: &Bounds, is_hole: bool) -> Result<Vec<usize>> {
        self.rings_where(bounds, |span, size| {
            span.is_hole == is_hole && size.bounds == *bounds
        })
    }

    /// Whether one of the rings has these bounds and exactly this region.
    fn has(&self, region: &Draft, bounds: &Bounds, is_hole: bool) -> Result<bool> {
        for ring in self.alike(bounds, is_hole)? {
            if faces(&self.region(ring, &self.inner_rings(ring)?)?)? == faces(region)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The bits of the ends of each straight run, sorted so that equal regions give equal lists.
fn faces(region: &Draft) -> Result<Vec<[[u32; 2]; 2]>> {
    let mut faces = memory::with_capacity(region.corners.len())?;
    let mut turns = memory::with_capacity(region.corners.len())?;
    for ring in region.spans.iter().map(|span| region.ring(span)) {
        let point = |index: usize| ring[index % ring.len()].point();
        let is_turn = |&at: &usize| orientation(point(at - 1), point(at), point(at + 1)) != 0.0;
        let bits = |at: usize| point(at).to_f32().map(|part| (part + 0.0).to_bits());
        turns.clear();
        turns.extend((1..=ring.len()).filter(is_turn).map(bits));
        faces.extend(edges(&turns).map(|[a, b]| [*a, *b]));
    }
    sort::by(&mut faces, Ord::cmp);
    Ok(faces)
}
