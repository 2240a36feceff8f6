//! The nearest point of an outline that is one run of faces.

use super::{Pose, doubt, inverse_length, is_moderate, minus, taxicab};
use crate::math::{Transform, Vec2, min};
use crate::outline::Outline;
use crate::query::Hit;
use crate::side::YAxis;
use std::hint::select_unpredictable;

#[inline(always)]
pub(in crate::query) fn closest(
    (outline, transform, y_axis): (&Outline, &Transform, YAxis),
    point: [f32; 2],
) -> Option<Hit> {
    let (pose, offset) = (Pose::new(transform, y_axis), minus(transform.origin, point));
    let magnitude = outline.magnitude * pose.gain + taxicab(offset);
    let least = doubt(magnitude, taxicab(point));
    if !(pose.is_tame() & is_moderate(magnitude) & is_moderate(pose.gain)) {
        return None;
    }
    let [[xx, xy], [yx, yy]] = [transform.x_axis, transform.y_axis];
    let index = outline
        .as_run()?
        .only_nearest(&[xx, xy, yx, yy, offset[0], offset[1]], magnitude)?;

    let (face, to_world) = (outline.faces.get(index as usize)?, pose.to_world());
    let (end, along) = (
        to_world.apply(face.segment.end),
        to_world.turn(face.segment.direction),
    );
    let from_end = Vec2::from(point) - end;
    let beyond = from_end.dot(along);
    let is_at_corner = beyond > 0.0;
    // A point is outside if its nearest corner is convex.
    let corner_sense = if outline.faces[face.next as usize].starts_convex {
        1.0
    } else {
        -1.0
    };
    let outward = select_unpredictable(
        is_at_corner,
        from_end * corner_sense,
        along.right() * pose.sense().into(),
    );
    let normal = outward * inverse_length(outward);
    let distance = from_end.dot(normal);
    if distance.abs() <= least.into() {
        return None;
    }
    let foot = end + along * (min(beyond, 0.0) / along.length_squared());
    Some(Hit {
        side: pose.side(outward),
        edge: outline.only_edge(index)?,
        ..Hit::rounded(foot, normal, distance)
    })
}
