//! Convex pieces of a fill, for users and as stand-ins that make the shortest push quick to find.
//!
//! Stand-ins only ever speed a search up. An outline that has none still gets every answer.

mod ears;
mod hull;
mod mesh;
mod pieces;
#[cfg(test)]
mod tests;
mod treap;
mod triangulate;

pub(crate) use ears::Ears;
pub(crate) use mesh::{Aim, Mesh};
pub(crate) use pieces::{MOST_CORNERS, Piece, Pieces};

use crate::error::Result;
use crate::outline::{Face, Outline};
use triomphe::Arc;

/// Convex polygons of up to `most_corners` that tile a fill. `None` in the rare case that rounding
/// its crossings to doubles has tangled the faces.
fn decompose(faces: &[Face], most_corners: u32, aim: Aim) -> Result<Option<Mesh>> {
    let ears = Ears::cut_from_faces(faces)?;
    (ears.map(|ears| Mesh::merged(&ears, most_corners, aim))).transpose()
}

pub(crate) struct ConvexParts {
    pub pieces: Pieces,
    /// For an outline that only rounding has dented, the same without its dents.
    pub hull: Option<Arc<Outline>>,
}

impl ConvexParts {
    pub fn build(outline: &Outline) -> Result<Self> {
        Ok(Self {
            pieces: Pieces::build(outline)?,
            hull: hull::if_barely_dented(outline)?,
        })
    }
}
