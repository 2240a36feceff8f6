//! Tracing against the pixels, and simplifying against exact integer geometry.

mod support;

use fastrand::Rng;
use polyhit::{Error, FillRule, MAX_IMAGE_SIZE, Polygon, YAxis};

type Point = [i64; 2];

struct Ring {
    corners: Vec<Point>,
    is_hole: bool,
}

impl Ring {
    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&a, &b)| [a, b])
    }

    fn twice_area(&self) -> i64 {
        self.edges().map(|[a, b]| cross([0, 0], a, b)).sum()
    }

    /// `None` if the point is on the ring.
    fn surrounds(&self, point: Point) -> Option<bool> {
        self.edges().try_fold(false, |inside, [a, b]| {
            let spans = (a[0] > point[0]) != (b[0] > point[0]);
            let crosses = spans && (cross(a, b, point) > 0) == (a[0] > point[0]);
            (!lies_on([a, b], point)).then_some(inside ^ crosses)
        })
    }

    /// The farthest that this ring gets from the other, sampled along each edge.
    fn strays_from(&self, other: &Self) -> f64 {
        let floats = |edge: [Point; 2]| edge.map(|point| point.map(|n| n as f64));
        let along = |[a, b]: [[f64; 2]; 2], t: f64| [0, 1].map(|i| a[i] + (b[i] - a[i]) * t);
        let distance = |edge @ [a, b]: [[f64; 2]; 2], p: [f64; 2]| {
            let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
            let t = ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy);
            let [x, y] = along(edge, t.clamp(0.0, 1.0));
            ((x - p[0]).powi(2) + (y - p[1]).powi(2)).sqrt()
        };
        let samples = (self.edges().map(floats))
            .flat_map(|edge| (0..8).map(move |i| along(edge, f64::from(i) / 8.0)));
        let nearest = |p| {
            other
                .edges()
                .map(|e| distance(floats(e), p))
                .fold(f64::MAX, f64::min)
        };
        samples.map(nearest).fold(0.0, f64::max)
    }
}

fn cross(a: Point, b: Point, p: Point) -> i64 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn lies_on([a, b]: [Point; 2], p: Point) -> bool {
    cross(a, b, p) == 0 && (0..2).all(|i| (a[i] - p[i]) * (b[i] - p[i]) <= 0)
}

fn trace(
    size: [usize; 2],
    is_solid: impl Fn(usize, usize) -> bool,
    tolerance: f32,
) -> polyhit::Result<Polygon> {
    let mut polygon = Polygon::new(FillRule::NonZero, YAxis::Down)?;
    polygon.add_sprite(size.map(|side| side as u32), is_solid, tolerance)?;
    Ok(polygon)
}

fn rings(polygon: &Polygon) -> Vec<Ring> {
    let corner = |index| polygon.vertex(index).map(|[x, y, _]| [x as i64, y as i64]);
    let rings = polygon.rings().iter().map(|ring| Ring {
        corners: (ring.first..ring.first + ring.count)
            .flat_map(corner)
            .collect(),
        is_hole: ring.is_hole,
    });
    rings.collect()
}

struct Image(Vec<Vec<bool>>);

impl Image {
    fn drawn(rows: &[&str]) -> Self {
        Self(
            rows.iter()
                .map(|row| row.chars().map(|c| c == '#').collect())
                .collect(),
        )
    }

    /// Waves that range from blobs to thin stripes, under anything from no noise to nothing else.
    fn random(rng: &mut Rng, [width, height]: [usize; 2]) -> Self {
        let pitch = rng.f64() * 2.0;
        let waves = [(); 3].map(|()| [pitch, pitch, 7.0].map(|size| (rng.f64() - 0.5) * size));
        let (noise, density) = ([0.0, 0.03, 0.2, 1.0][rng.usize(..4)], rng.f64());
        let mut pixel = |x: usize, y: usize| {
            let wave = |&[a, b, c]: &[f64; 3]| (a * x as f64 + b * y as f64 + c).sin();
            match rng.f64() < noise {
                true => rng.f64() < density,
                false => waves.iter().map(wave).sum::<f64>() > 0.0,
            }
        };
        Self(
            (0..height)
                .map(|y| (0..width).map(|x| pixel(x, y)).collect())
                .collect(),
        )
    }

    fn trace(&self, tolerance: f32) -> Polygon {
        trace(
            [self.0[0].len(), self.0.len()],
            |x, y| self.0[y][x],
            tolerance,
        )
        .unwrap()
    }

    /// By flood fill, through the pixels' sides.
    fn islands(&self) -> usize {
        let (mut left, mut count) = (self.0.clone(), 0);
        while let Some(y) = left.iter().position(|row| row.contains(&true)) {
            count += 1;
            let mut flood = vec![(left[y].iter().position(|&solid| solid).unwrap(), y)];
            while let Some((x, y)) = flood.pop() {
                if let Some(pixel @ true) = left.get_mut(y).and_then(|row| row.get_mut(x)) {
                    *pixel = false;
                    flood.extend([(x + 1, y), (x, y + 1)]);
                    flood.extend([(x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]);
                }
            }
        }
        count
    }
}

/// No ring repeats a corner, and edges meet only at their ends.
fn assert_untangled(rings: &[Ring]) {
    for ring in rings {
        let distinct: std::collections::HashSet<_> = ring.corners.iter().collect();
        assert_eq!(distinct.len(), ring.corners.len());
        assert_eq!(
            ring.twice_area().signum(),
            if ring.is_hole { -1 } else { 1 }
        );
    }
    let edges: Vec<_> = rings.iter().flat_map(Ring::edges).collect();
    let splits = |[a, b]: [Point; 2], [c, d]: [Point; 2]| cross(a, b, c) * cross(a, b, d) < 0;
    let ends_in = |e: [Point; 2], f: [Point; 2]| e.iter().any(|p| !f.contains(p) && lies_on(f, *p));
    for (index, &e) in edges.iter().enumerate() {
        for &f in &edges[..index] {
            let is_same = e.iter().all(|end| f.contains(end));
            let meets = is_same || ends_in(e, f) || ends_in(f, e) || splits(e, f) && splits(f, e);
            assert!(!meets, "{e:?} meets {f:?}");
        }
    }
}

fn assert_simplifies_faithfully(image: &Image, tolerance: f32) {
    let (exact, simple) = (rings(&image.trace(0.0)), rings(&image.trace(tolerance)));
    assert_eq!(exact.len(), simple.len());
    assert_untangled(&simple);
    for (before, after) in exact.iter().zip(&simple) {
        assert_eq!(before.is_hole, after.is_hole);
        let hausdorff = before.strays_from(after).max(after.strays_from(before));
        assert!(hausdorff <= f64::from(tolerance) + 1e-9, "{hausdorff}");
        // Every other ring is still inside this one, outside it or touching it, as it was.
        for (other, kept) in exact
            .iter()
            .zip(&simple)
            .filter(|o| o.0.corners != before.corners)
        {
            for &corner in &kept.corners {
                assert_eq!(before.surrounds(corner), after.surrounds(corner));
            }
            for corner in other.corners.iter().filter(|c| before.corners.contains(c)) {
                assert!(after.corners.contains(corner) && kept.corners.contains(corner));
            }
        }
    }
}

#[test]
fn the_exact_outline_covers_the_solid_pixels_and_no_more() {
    let rng = &mut Rng::with_seed(1);
    for width in (1..40).chain([63, 64, 65, 127, 128, 129]) {
        let size = [width, rng.usize(1..20)];
        let image = Image::random(rng, size);
        let (polygon, mut solid_pixels) = (image.trace(0.0), 0);
        for (y, row) in image.0.iter().enumerate() {
            for (x, &solid) in row.iter().enumerate() {
                assert_eq!(
                    polygon.contains(None, [x as f32 + 0.5, y as f32 + 0.5]),
                    solid
                );
                solid_pixels += i64::from(solid);
            }
        }
        let rings = rings(&polygon);
        assert_untangled(&rings);
        assert_eq!(
            rings.iter().map(Ring::twice_area).sum::<i64>(),
            2 * solid_pixels
        );
        assert_eq!(
            rings.iter().filter(|ring| !ring.is_hole).count(),
            image.islands()
        );
        assert!(rings.is_sorted_by_key(|ring| ring.is_hole));
    }
}

#[test]
fn simplifying_keeps_the_tolerance_and_the_topology() {
    let rng = &mut Rng::with_seed(2);
    for tolerance in [0.5, 0.75, 1.0, 1.5, 3.0, 8.0, f32::MAX].repeat(40) {
        let size = [rng.usize(4..80), rng.usize(4..24)];
        assert_simplifies_faithfully(&Image::random(rng, size), tolerance);
    }
}

#[test]
fn a_shortcut_neither_swallows_a_ring_nor_jumps_over_one() {
    #[rustfmt::skip]
    let island_in_a_bay_and_hole_in_a_cape = Image::drawn(&[
        "##########.....##########",
        "##########..#..##########",
        "##########.....##########",
        "#########################",
        "#########################",
        "#########################",
        "#########################",
        "#########################",
        "..........#####..........",
        "..........##.##..........",
        "..........#####..........",
    ]);
    #[rustfmt::skip]
    let rings_that_touch_twice = Image::drawn(&[
        "..####..",
        ".##..##.",
        "#......#",
        "###..###",
        "########",
    ]);
    for tolerance in [1.0, 2.0, 3.0, 4.0, 100.0] {
        assert_simplifies_faithfully(&island_in_a_bay_and_hole_in_a_cape, tolerance);
        assert_simplifies_faithfully(&rings_that_touch_twice, tolerance);
    }
}

#[test]
fn a_typical_sprite_comes_out_at_a_few_dozen_vertices() {
    for (lobes, depth) in [(0.0, 0.0), (3.0, 12.0), (5.0, 16.0)] {
        let is_solid = |x, y| {
            let (x, y) = (x as f64 - 63.5, y as f64 - 63.5);
            x.hypot(y) < 46.0 + depth * (lobes * y.atan2(x)).sin()
        };
        let count = trace([128, 128], is_solid, 1.0).unwrap().vertex_count();
        assert!((12..=72).contains(&count), "{count}");
    }
}

#[test]
fn the_widest_image_reaches_its_last_corner() {
    let side = MAX_IMAGE_SIZE as usize;
    for size in [[side, 2], [2, side]] {
        let bounds = trace(size, |_, _| true, 5.0).unwrap().bounds(None);
        assert_eq!(bounds, Ok(Some([0.0, 0.0, size[0] as f32, size[1] as f32])));
    }
    assert_eq!(
        trace([side + 1, 1], |_, _| true, 0.0).err(),
        Some(Error::Limit)
    );
}

#[test]
fn hostile_images_are_answered_or_refused_on_a_small_stack() {
    support::on_a_small_stack(|| {
        let checkerboard = trace([4096, 4096], |x, y| (x + y) % 2 == 0, 1.0);
        assert_eq!(checkerboard.err(), Some(Error::Limit));
        // One ring, whose every corner is as far from a shortcut as the next.
        let saws = |x, y| x == 0 || y % 4 == 0 || y % 4 == 1 && x % 2 == 0;
        for tolerance in [0.5, 1.0, 1e9] {
            assert_eq!(
                trace([2048, 256], saws, tolerance).unwrap().rings().len(),
                1
            );
        }
    });
}
