//! A ray against a small convex shape.

use super::{Pose, cross, doubt, is_moderate, minus, taxicab};
use crate::math::simd::with_baseline;
use crate::math::{Transform, Vec2};
use crate::outline::SmallConvex;
use crate::query::Hit;
use crate::side::YAxis;
use fearless_simd::{f32x8, prelude::*};

/// The hit and the length travelled.
#[inline(always)]
pub(in crate::query) fn raycast(
    (shape, transform, y_axis): (&SmallConvex, &Transform, YAxis),
    start: [f32; 2],
    motion: [f32; 2],
) -> Option<Option<(Hit, f64)>> {
    let (pose, offset) = (Pose::new(transform, y_axis), minus(transform.origin, start));
    let doubt = doubt(
        shape.magnitude * pose.gain + taxicab(offset),
        taxicab(start),
    );

    // Which corners are to the left of the ray's line, and whether each is surely off it.
    let (x, y) = (
        cross(motion, transform.x_axis),
        cross(motion, transform.y_axis),
    );
    let (left, sure) = with_baseline!(|simd| {
        let [xs, ys] = &shape.corners;
        let (xs, ys) = (
            f32x8::from_slice(simd, &xs[..8]),
            f32x8::from_slice(simd, &ys[..8]),
        );
        let asides = xs * x + ys * y + cross(motion, offset);
        let sure = asides.abs().simd_gt(doubt * taxicab(motion));
        (asides.simd_gt(0.0).to_bitmask() as u32, sure.all_true())
    });
    if !(sure & pose.is_tame() & is_moderate(doubt) & is_moderate(taxicab(motion))) {
        return None;
    }
    let left = if pose.determinant < 0.0 {
        !left & 0xff
    } else {
        left
    };
    let entered = left & !(left >> 1 | (left & 1) << (shape.count - 1)) & shape.lanes();
    if entered == 0 {
        return Some(None);
    }

    let (face, to_world) = (shape.face(entered.trailing_zeros()), pose.to_world());
    let (corner, along) = (
        to_world.apply(face.start),
        to_world.turn(face.direction) * pose.sense(),
    );
    let (motion, from_corner) = (Vec2::from(motion), Vec2::from(start) - corner);
    let (height, approach) = (from_corner.cross(along), along.cross(motion));
    let least = f64::from(doubt * pose.gain);
    if !((height > least) & ((approach - height).abs() > least)) {
        return None;
    }
    if approach < height {
        return Some(None);
    }
    let shares = Vec2::new(height, from_corner.cross(motion)) / approach;
    let (travel, normal) = (shares.x * motion.length(), along.right().unit());
    let hit = Hit {
        fraction: shares.x as f32,
        ..pose.hit(face.edge, corner + along * shares.y, normal, travel)
    };
    Some(Some((hit, travel)))
}
