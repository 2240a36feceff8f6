//! An ordered list with quick search and quick edits, for the edges that the sweep line is on.
//!
//! The standard `BTreeSet` will not do: it aborts when out of memory, and needs a fixed order.

use crate::error::Result;
use crate::memory;
use std::cmp::Ordering;

const BLOCK: usize = 64;

/// Items in blocks. No block is empty, unless it is the only one.
pub(crate) struct ActiveList<T> {
    blocks: Vec<Vec<T>>,
}

/// Where items were taken out. It must be filled, if only with nothing, before the next search.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    block: usize,
    index: usize,
}

impl<T: Copy> ActiveList<T> {
    pub fn new() -> Result<Self> {
        Ok(Self {
            blocks: memory::filled(Vec::new(), 1)?,
        })
    }

    /// Moves the run of items that the target is `Equal` to into `taken`. The target must be
    /// `Greater` than the items before them.
    pub fn take(&mut self, target: impl Fn(&T) -> Ordering, taken: &mut Vec<T>) -> Result<Gap> {
        let is_before = |item: &T| target(item).is_gt();
        let all_but_last = &self.blocks[..self.blocks.len() - 1];
        let block = all_but_last.partition_point(|items| items.last().is_some_and(is_before));
        let index = self.blocks[block].partition_point(is_before);

        let (mut current, mut from) = (block, index);
        taken.clear();
        while let Some(items) = self.blocks.get_mut(current) {
            let count = items[from..]
                .iter()
                .take_while(|item| target(item).is_eq())
                .count();
            taken.try_reserve(count)?;
            taken.extend(items.drain(from..from + count));
            if from < items.len() {
                break;
            }
            (current, from) = (current + 1, 0);
        }
        self.blocks.drain(block + 1..current.max(block + 1));
        Ok(Gap { block, index })
    }

    pub fn before(&self, gap: Gap) -> Option<T> {
        match gap.index {
            0 => self.blocks[..gap.block].last()?.last().copied(),
            _ => Some(self.blocks[gap.block][gap.index - 1]),
        }
    }

    pub fn after(&self, gap: Gap) -> Option<T> {
        let in_next_block = || self.blocks.get(gap.block + 1)?.first();
        self.blocks[gap.block]
            .get(gap.index)
            .or_else(in_next_block)
            .copied()
    }

    pub fn fill(&mut self, Gap { block, index }: Gap, new_items: &[T]) -> Result<()> {
        let items = &mut self.blocks[block];
        items.try_reserve(new_items.len())?;
        items.splice(index..index, new_items.iter().copied());
        if items.is_empty() && self.blocks.len() > 1 {
            self.blocks.remove(block);
            return Ok(());
        }
        while self.blocks[block].len() > 2 * BLOCK {
            let keep = self.blocks[block].len() - BLOCK;
            let tail = memory::copied(&self.blocks[block][keep..])?;
            self.blocks.try_reserve(1)?;
            self.blocks[block].truncate(keep);
            self.blocks.insert(block + 1, tail);
        }
        Ok(())
    }
}
