//! Convex stand-ins for an outline, which make the shortest push quick to find.
//!
//! They only ever speed a search up. An outline that has none still gets every answer.

mod hull;
mod mesh;
mod pieces;
mod triangulate;

pub(crate) use pieces::{MOST_CORNERS, Piece, Pieces};

use crate::error::Result;
use crate::outline::Outline;

pub(crate) struct ConvexParts {
    pub pieces: Pieces,
    /// For an outline that only rounding has dented, the same without its dents.
    pub hull: Option<Outline>,
}

impl ConvexParts {
    pub fn build(outline: &Outline) -> Result<Self> {
        Ok(Self {
            pieces: Pieces::build(outline)?,
            hull: hull::if_barely_dented(outline)?,
        })
    }
}
