//! How much memory things take.

use crate::support::heap::growth;
use crate::support::{between, blob, hostile, polygon};
use crate::{probes, tangle};
use fastrand::Rng;
use polyhit::{Scene, Transform};

#[test]
fn the_point_index_stays_under_8_kib_and_512_bytes_a_vertex() {
    for count in [4, 8, 30, 200, 5000] {
        let round = polygon(&blob(&mut Rng::with_seed(4), count, 60.0, 100.0));
        for (name, shape) in hostile::all(count).into_iter().chain([("blob", round)]) {
            // A large batch builds this index alone, where `prepare` builds the outline too.
            let (points, mut out) = (probes(8192), [false; 8192]);
            let bytes = growth(|| shape.contains_many(None, &points, &mut out).unwrap());
            let most = 8192 + 512 * shape.vertex_count() as isize;
            assert!(
                (1..most).contains(&bytes),
                "{name} of {count}: {bytes} bytes"
            );
        }
    }
}

#[test]
fn the_point_index_of_any_hexagon_takes_at_most_1_kib() {
    let (rng, points, mut out) = (&mut Rng::with_seed(6), probes(2000), [false; 2000]);
    for _ in 0..500 {
        let reach = [(); 2].map(|()| [0.0, 1e-40, 1.0, 1e4, 1e38][rng.usize(..5)]);
        let ring = [(); 6].map(|()| reach.map(|reach| between(rng, -reach, reach)));
        let shape = polygon(&ring);
        let bytes = growth(|| shape.contains_many(None, &points, &mut out).unwrap());
        assert!((1..=1024).contains(&bytes), "{ring:?}: {bytes} bytes");
    }
}

#[test]
fn a_body_takes_at_most_256_bytes() {
    let (shape, rng) = (tangle(), &mut Rng::with_seed(5));
    let (mut scene, mut bytes) = (Scene::new(), 0);
    for count in 1..=20_000 {
        let place = Transform::at([(); 2].map(|()| between(rng, 0.0, 3000.0)));
        bytes += growth(|| _ = scene.add(&shape, &place).unwrap());
        assert!(
            count < 100 || bytes <= 256 * count,
            "{bytes} bytes for {count}"
        );
    }
}
