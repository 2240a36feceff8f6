//! Eight boxes or segments by their middles, and the separating-axis tests between them.
//!
//! Each test errs only toward passing a lane, and a lane that has overflowed passes them all.

use super::Affine;
use super::blocks::Pairs;
use super::boxes::{Boxes, FloatBox, Lanes, WIDTH, load};
use super::strips::{ERROR, Strip};
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// Above this, a product that is compared with it may have overflowed.
const LARGEST_SOUND: f32 = 1e30;

/// An affine map in floats, with a bound on its error that includes a margin.
pub(crate) struct LooseMap {
    parts: [f32; 6],
    error_per_unit: f32,
    fixed_error: f32,
}

impl LooseMap {
    #[inline(always)]
    pub fn new(map: &Affine, margin: f64) -> Self {
        let (gain, offset) = (map.gain() as f32, map.origin.abs().largest() as f32);
        Self {
            parts: map.to_f32(),
            error_per_unit: gain * ERROR + 4.0 * f32::MIN_POSITIVE,
            fixed_error: (margin as f32) * (1.0 + ERROR)
                + offset * ERROR
                + (gain + 4.0) * f32::MIN_POSITIVE,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Spans<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    /// From the middle to a corner or an end.
    half_x: f32x8<S>,
    half_y: f32x8<S>,
}

/// The segments of a leaf, with how far each may really be from where it seems.
pub(crate) struct LooseSegments<S: Simd>(Spans<S>, f32x8<S>);

impl<S: Simd> Spans<S> {
    #[inline(always)]
    fn between([x0, y0, x1, y1]: [f32x8<S>; 4]) -> Self {
        let [x0, y0, x1, y1] = [x0 * 0.5, y0 * 0.5, x1 * 0.5, y1 * 0.5];
        Self {
            x: x0 + x1,
            y: y0 + y1,
            half_x: x1 - x0,
            half_y: y1 - y0,
        }
    }

    #[inline(always)]
    pub fn of_boxes(simd: S, boxes: &Boxes) -> Self {
        Self::between(load(simd, &boxes.0))
    }

    #[inline(always)]
    pub fn of_box(simd: S, [x0, y0, x1, y1]: FloatBox) -> Self {
        Self::between([
            f32x8::splat(simd, x0),
            f32x8::splat(simd, y0),
            f32x8::splat(simd, x1),
            f32x8::splat(simd, y1),
        ])
    }

    #[inline(always)]
    pub fn of_strip(simd: S, strip: &Strip) -> Self {
        Self::between(load(simd, &strip.0))
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.x.simd
    }

    /// One lane, in all of them.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Self {
        Self {
            x: splat_lane(&self.x, lane),
            y: splat_lane(&self.y, lane),
            half_x: splat_lane(&self.half_x, lane),
            half_y: splat_lane(&self.half_y, lane),
        }
    }

    #[inline(always)]
    fn size(&self) -> f32x8<S> {
        self.half_x.abs() + self.half_y.abs()
    }

    #[inline(always)]
    fn magnitude(&self) -> f32x8<S> {
        self.x.abs() + self.y.abs() + self.size()
    }

    #[inline(always)]
    pub fn mapped_segments(&self, map: &LooseMap) -> LooseSegments<S> {
        let [xx, xy, yx, yy, x, y] = map.parts;
        let mapped = Self {
            x: self.x * xx + self.y * yx + x,
            y: self.x * xy + self.y * yy + y,
            half_x: self.half_x * xx + self.half_y * yx,
            half_y: self.half_x * xy + self.half_y * yy,
        };
        LooseSegments(
            mapped,
            self.magnitude() * map.error_per_unit + map.fixed_error,
        )
    }

    /// Boxes around the mapped boxes.
    #[inline(always)]
    pub fn mapped_boxes(&self, map: &LooseMap) -> Self {
        let (LooseSegments(mapped, error), [xx, xy, yx, yy, ..]) =
            (self.mapped_segments(map), map.parts);
        Self {
            half_x: self.half_x * xx.abs() + self.half_y * yx.abs() + error,
            half_y: self.half_x * xy.abs() + self.half_y * yy.abs() + error,
            ..mapped
        }
    }

    #[inline(always)]
    fn is_apart(&self, [min_x, min_y, max_x, max_y]: [f32x8<S>; 4]) -> mask32x8<S> {
        let across = (self.x - self.half_x).simd_gt(max_x) | (self.x + self.half_x).simd_lt(min_x);
        across | (self.y - self.half_y).simd_gt(max_y) | (self.y + self.half_y).simd_lt(min_y)
    }

    /// The boxes that may touch `bounds`.
    #[inline(always)]
    pub fn reaching(&self, [x0, y0, x1, y1]: FloatBox) -> Lanes {
        let simd = self.simd();
        let bounds = [
            f32x8::splat(simd, x0),
            f32x8::splat(simd, y0),
            f32x8::splat(simd, x1),
            f32x8::splat(simd, y1),
        ];
        Lanes(!self.is_apart(bounds).to_bitmask() as u32)
    }

    /// The `boxes` that this one may touch.
    #[inline(always)]
    pub fn touched(&self, boxes: &Boxes) -> Lanes {
        let is_apart = self.is_apart(load(self.simd(), &boxes.0));
        Lanes(!is_apart.to_bitmask() as u32 & boxes.used(self.simd()).0)
    }

    /// The segments whose lines may pass through a box.
    #[inline(always)]
    pub fn crossing_box(&self, bounds: &Self) -> Lanes {
        let aside = (bounds.x - self.x) * self.half_y - (bounds.y - self.y) * self.half_x;
        let error = self.magnitude() * ERROR;
        let reach = (bounds.half_x + error) * self.half_y.abs()
            + (bounds.half_y + error) * self.half_x.abs();
        Lanes(!is_beyond(aside, reach).to_bitmask() as u32)
    }

    /// Which of the segments in `rows` may meet which of the first `count` of the `others`.
    #[inline(always)]
    pub fn meeting(
        &self,
        rows: Lanes,
        LooseSegments(others, error): &LooseSegments<S>,
        count: usize,
    ) -> Pairs {
        let (sizes, errors, other_size) = (self.size(), self.magnitude() * ERROR, others.size());
        let mut bits = 0;
        for row in rows {
            let (one, size, error) = (
                self.lane(row),
                splat_lane(&sizes, row),
                splat_lane(&errors, row) + *error,
            );
            let (x, y) = (others.x - one.x, others.y - one.y);
            let spread = (one.half_x * others.half_y - one.half_y * others.half_x).abs();
            let is_apart = is_beyond(x * one.half_y - y * one.half_x, spread + size * error)
                | is_beyond(
                    x * others.half_y - y * others.half_x,
                    spread + other_size * error,
                )
                | (x.abs() + y.abs() - error).simd_gt(size + other_size + error);
            bits |= (!is_apart.to_bitmask() & ((1 << count) - 1)) << (row * WIDTH);
        }
        Pairs(bits)
    }
}

#[inline(always)]
fn splat_lane<S: Simd>(values: &f32x8<S>, lane: usize) -> f32x8<S> {
    f32x8::splat(values.simd, values.as_slice()[lane % WIDTH])
}

#[inline(always)]
fn is_beyond<S: Simd>(product: f32x8<S>, reach: f32x8<S>) -> mask32x8<S> {
    product.abs().simd_gt(reach + f32::MIN_POSITIVE) & reach.simd_lt(LARGEST_SOUND)
}
