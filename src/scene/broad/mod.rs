//! The broad phase: a tree of boxes, eight to a node, with every leaf at the same depth.
//!
//! A body that moves a little only stretches its leaf. One that moves far is put in again. The
//! whole tree is rebuilt once such changes add up to a share of its size, which keeps it good at
//! a constant cost per change.

mod edit;
mod rebuild;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod validate;

use crate::error::Result;
use crate::math::boxes::{Boxes, FloatBox, Visits, WIDTH};

/// A lane of a node, as `node * WIDTH + lane`.
type Place = u32;

const NOWHERE: Place = u32::MAX;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Node {
    boxes: Boxes,
    /// Nodes or, at height 1, the slots of bodies. Only the first `count` are in use.
    children: [u32; WIDTH],
    /// Every layer that a body below is on.
    layers: u64,
    /// The girth that a leaf may stretch to.
    allowance: f64,
    /// Its place in its parent. A free node has the next free one here.
    place: Place,
    count: u8,
    height: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    layers: u64,
}

/// The root is node 0, if there is any.
#[derive(Default)]
pub(super) struct BroadPhase {
    nodes: Vec<Node>,
    first_free: Option<u32>,
    /// By slot.
    entries: Vec<Entry>,
    count: usize,
    /// How much the tree has been disturbed since it was built.
    wear: usize,
}

impl Node {
    fn new(height: u8) -> Self {
        Self {
            boxes: Boxes::EMPTY,
            children: [0; WIDTH],
            layers: 0,
            allowance: 0.0,
            place: NOWHERE,
            count: 0,
            height,
        }
    }

    fn lanes(&self) -> impl Iterator<Item = (u32, FloatBox)> {
        (0..self.count.into()).map(|lane| (self.children[lane], self.boxes.get(lane)))
    }
}

fn node_and_lane(place: Place) -> (usize, usize) {
    (place as usize / WIDTH, place as usize % WIDTH)
}

/// Half the perimeter.
fn girth(bounds: FloatBox) -> f64 {
    let [min_x, min_y, max_x, max_y] = bounds.map(f64::from);
    (max_x - min_x) + (max_y - min_y)
}

impl BroadPhase {
    /// The slot and box of every body, with neighbours together.
    pub fn bodies(&self) -> impl Iterator<Item = (u32, FloatBox)> {
        self.nodes
            .iter()
            .filter(|node| node.height == 1)
            .flat_map(Node::lanes)
    }

    /// Visits the slots in the lanes that `probe` picks, while they are within `limit`, which
    /// `visit` may lower. It leaves out most, not all, of the bodies that are on no layer in `mask`.
    #[inline]
    pub fn search<V: Visits>(
        &self,
        mask: Option<u64>,
        mut limit: f64,
        probe: impl Fn(&Boxes) -> V,
        mut visit: impl FnMut(u32, &mut f64) -> Result<()>,
    ) -> Result<()> {
        let root = self.nodes.first();
        root.map_or(Ok(()), |root| {
            self.search_below(root, mask, &mut limit, &probe, &mut visit)
        })
    }

    fn search_below<V: Visits>(
        &self,
        node: &Node,
        mask: Option<u64>,
        limit: &mut f64,
        probe: &impl Fn(&Boxes) -> V,
        visit: &mut impl FnMut(u32, &mut f64) -> Result<()>,
    ) -> Result<()> {
        if mask.is_none_or(|mask| node.layers & mask != 0) {
            let mut lanes = probe(&node.boxes);
            while let Some(lane) = lanes.next_within(*limit) {
                let child = node.children[lane];
                if node.height == 1 {
                    visit(child, limit)?;
                } else {
                    self.search_below(&self.nodes[child as usize], mask, limit, probe, visit)?;
                }
            }
        }
        Ok(())
    }
}
