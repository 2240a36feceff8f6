//! The walk down two trees at once, to the pairs of leaves that matter.

use super::{Pair, Placed};
use crate::error::Result;
use crate::math::blocks::{Block, Blocks};
use crate::math::boxes::{self, Boxes, FloatBox, Heading, Lanes, Metric, Visits, WIDTH};
use crate::math::strips::{FloatMap, Strip};
use crate::math::{Affine, Bounds, Vec2};
use crate::outline::Node;
use crate::tolerance::PARALLEL;
use std::ops::ControlFlow;

/// Whether a walk should go on.
pub(super) type Flow = Result<ControlFlow<()>>;
pub(super) const GO_ON: Flow = Ok(ControlFlow::Continue(()));
pub(super) const STOP: Flow = Ok(ControlFlow::Break(()));

#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// Boxes are grown by this much.
    margin: f64,
    /// For a walk that takes nearer nodes first, how far it goes at most.
    limit: f64,
    /// Leave out nodes with no corner that could rest on a face of the other.
    only_fitting: bool,
}

impl Scope {
    pub fn of_faces(margin: f64) -> Self {
        Self {
            margin,
            limit: 0.0,
            only_fitting: false,
        }
    }

    pub fn of_edges(margin: f64, limit: f64) -> Self {
        Self {
            margin,
            limit,
            only_fitting: true,
        }
    }
}

/// Up to eight faces of each shape.
pub(super) struct Leaves<'a> {
    pub blocks: Blocks<'a>,
    /// The first face of each.
    pub firsts: [u32; 2],
}

/// A node whose children are to be chosen among.
pub(super) struct Opening<'a> {
    /// 0 if it is `a`'s, and 1 if it is `b`'s.
    shape: usize,
    boxes: &'a Boxes,
    /// The other shape's node in this one's space, grown by the margin.
    other: Bounds,
    view: &'a View,
    /// The other node's faces, if it is a leaf and the larger of the two.
    long_faces: Option<&'a Strip>,
}

/// Picks the children to visit, and their order.
pub(super) trait Chooser {
    fn choose(&self, opening: &Opening) -> impl Visits + use<Self>;
}

/// Nearer ones first. There is a metric for each shape.
pub(super) struct ByDistance(pub [Metric; 2]);

/// In the order that they are met. There is a heading for each shape.
pub(super) struct ByArrival(pub [Heading; 2]);

/// Those within the margin, in no order.
pub(super) struct Touching;

impl Chooser for ByDistance {
    #[inline(always)]
    fn choose(&self, opening: &Opening) -> impl Visits + use<> {
        opening
            .boxes
            .by_distance(opening.other.to_floats(), &self.0[opening.shape])
    }
}

impl Chooser for ByArrival {
    #[inline(always)]
    fn choose(&self, opening: &Opening) -> impl Visits + use<> {
        opening
            .boxes
            .by_arrival(opening.other.to_floats(), &self.0[opening.shape])
    }
}

impl Chooser for Touching {
    #[inline(always)]
    fn choose(&self, opening: &Opening) -> impl Visits + use<> {
        let (lanes, view) = (opening.boxes.touching(&opening.other), opening.view);
        match opening.long_faces {
            // The box around a few long faces is mostly empty, so ask the faces themselves.
            Some(faces) if lanes.0.count_ones() > 1 => Lanes(
                lanes.0
                    & faces
                        .touching(&view.from_other, view.margin, opening.boxes)
                        .0,
            ),
            _ => lanes,
        }
    }
}

/// How one shape sees the other.
struct View {
    from_other: Affine,
    margin: Vec2,
    /// Roughly how long its axes are in the world.
    scale: Vec2,
}

impl View {
    #[inline(always)]
    fn new(shape: &Placed, to_local: &Affine, other: &Placed, margin: f64) -> Self {
        let Affine { x_axis, y_axis, .. } = shape.to_world;
        Self {
            from_other: to_local.after(&other.to_world),
            margin: to_local.reach(Vec2::splat(margin)),
            scale: Vec2::new(x_axis.taxicab(), y_axis.taxicab()),
        }
    }
}

impl<'a> Pair<'a> {
    /// Both shapes' maps to a frame whose origin is `b`'s.
    #[inline(always)]
    pub(super) fn maps(&self) -> [FloatMap; 2] {
        [
            self.a.seen_from(self.b.origin()),
            self.b.seen_from(self.b.origin()),
        ]
    }

    /// Takes a node of height 1 from each shape, and its largest coordinate.
    #[inline(always)]
    pub(super) fn leaves<'m>(&self, maps: &'m [FloatMap; 2], [a, b]: [(Node, f32); 2]) -> Leaves<'m>
    where
        'a: 'm,
    {
        Leaves {
            blocks: Blocks::new(block(self.a, &maps[0], a), block(self.b, &maps[1], b)),
            firsts: [a.0.index * WIDTH as u32, b.0.index * WIDTH as u32],
        }
    }

    /// Visits pairs of leaves until `visit` stops, or has lowered the limit past all that are left.
    ///
    /// `chooser` is given each shape's map from the world, and makes the test that picks and orders
    /// a node's children.
    #[inline(always)]
    pub(super) fn traverse<C: Chooser>(
        &self,
        mut scope: Scope,
        chooser: impl FnOnce(&[Affine; 2]) -> C,
        mut visit: impl FnMut(&Leaves, &mut f64) -> Flow,
    ) -> Flow {
        let (maps, (a, b)) = (self.maps(), (self.a.outline, self.b.outline));
        if a.tree.root.height + b.tree.root.height == 2 {
            let roots = [(a.tree.root, a.magnitude), (b.tree.root, b.magnitude)];
            return visit(&self.leaves(&maps, roots), &mut scope.limit);
        }
        let to_local = [self.a.to_local(), self.b.to_local()];
        let margin = scope.margin + self.tolerance.hair();
        let mut walk = Walk {
            pair: self,
            maps,
            views: [
                View::new(self.a, &to_local[0], self.b, margin),
                View::new(self.b, &to_local[1], self.a, margin),
            ],
            scope,
            chooser: chooser(&to_local),
            visit,
        };
        walk.descend(
            [a.tree.root, b.tree.root],
            [a.tree.float_bounds, b.tree.float_bounds],
        )
    }

    /// Whether a face below one node may be opposite a face or corner below the other.
    fn may_fit(&self, nodes: [Node; 2]) -> bool {
        let in_world = |shape: &Placed, node: Node, sign: f64| {
            let [first, last] = shape
                .outline
                .cone(node)?
                .sides()
                .map(|side| shape.to_world.turn(side) * sign);
            Some(if shape.is_mirrored {
                [-last, -first]
            } else {
                [first, last]
            })
        };
        let Some((a, b)) = in_world(self.a, nodes[0], 1.0).zip(in_world(self.b, nodes[1], -1.0))
        else {
            return true;
        };
        let turns_left =
            |u: Vec2, v: Vec2| u.cross(v) >= -2.0 * PARALLEL * u.taxicab() * v.taxicab();
        let holds =
            |[first, last]: [Vec2; 2], one: Vec2| turns_left(first, one) && turns_left(one, last);
        holds(a, b[0]) || holds(b, a[0])
    }
}

#[inline(always)]
fn block<'a>(shape: &Placed<'a>, map: &'a FloatMap, (leaf, magnitude): (Node, f32)) -> Block<'a> {
    Block {
        strip: shape.outline.strip(leaf),
        corners: shape.outline.corners(leaf),
        count: WIDTH.min(shape.outline.faces.len() - leaf.index as usize * WIDTH),
        magnitude,
        map,
    }
}

struct Walk<'a, C, F> {
    pair: &'a Pair<'a>,
    maps: [FloatMap; 2],
    views: [View; 2],
    scope: Scope,
    chooser: C,
    visit: F,
}

impl<C: Chooser, F> Walk<'_, C, F>
where
    F: FnMut(&Leaves, &mut f64) -> Flow,
{
    /// Opens the larger node. They must not both be leaves.
    fn descend(&mut self, nodes: [Node; 2], bounds: [FloatBox; 2]) -> Flow {
        let (pair, wide) = (
            self.pair,
            [Bounds::from(bounds[0]), Bounds::from(bounds[1])],
        );
        pair.budget.spend(1)?;
        let sizes = [
            wide[0].size().dot(self.views[0].scale),
            wide[1].size().dot(self.views[1].scale),
        ];
        let is_larger = (nodes[0].height == 1) | (sizes[1] > sizes[0]);
        let opened = usize::from(is_larger & (nodes[1].height > 1));
        let (view, other) = (&self.views[opened], 1 - opened);
        let boxes = pair.shapes()[opened].outline.tree.children(nodes[opened]);
        let has_long_faces = nodes[other].height == 1 && sizes[other] > sizes[opened];
        let mut lanes = self.chooser.choose(&Opening {
            shape: opened,
            boxes,
            other: view.from_other.enclose(&wide[other]).padded(view.margin),
            view,
            long_faces: has_long_faces.then(|| pair.shapes()[other].outline.strip(nodes[other])),
        });
        let has_cones = pair.a.outline.has_cones() && pair.b.outline.has_cones();
        while let Some(lane) = lanes.next_within(self.scope.limit) {
            let (mut nodes, mut bounds) = (nodes, bounds);
            (nodes[opened], bounds[opened]) = (nodes[opened].child(lane), boxes.get(lane));
            if has_cones && self.scope.only_fitting && !pair.may_fit(nodes) {
                continue;
            }
            let flow = if nodes[0].height + nodes[1].height == 2 {
                let leaves = [
                    (nodes[0], boxes::magnitude(bounds[0])),
                    (nodes[1], boxes::magnitude(bounds[1])),
                ];
                (self.visit)(&pair.leaves(&self.maps, leaves), &mut self.scope.limit)?
            } else {
                self.descend(nodes, bounds)?
            };
            if flow.is_break() {
                return STOP;
            }
        }
        GO_ON
    }
}
