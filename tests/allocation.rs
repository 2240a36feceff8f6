//! Running out of memory gives an error or the right answer, and ordinary frames need none.

mod support;

use fastrand::Rng;
use polyhit::{Body, Error, FillRule, OnHit, Polygon, Result, Scene, Sides, Transform, YAxis};
use std::{ffi::c_void, fmt::Debug, hint::black_box};
use support::heap::{Heap, growth, refusing, requests};
use support::{between, blob, corners, hostile, polygon, rectangle};

#[global_allocator]
static HEAP: Heap = Heap;

const ALL: u64 = u64::MAX;

/// Fails each allocation of `call` in turn: that one alone, and then with all that follow it.
/// `look` must show everything that the call could change.
#[track_caller]
fn survives<S, T: PartialEq + Debug, L: PartialEq + Debug>(
    make: impl Fn() -> S,
    look: impl Fn(&S) -> L,
    call: impl Fn(&mut S) -> Result<T>,
) {
    let (before, mut subject) = (look(&make()), make());
    let (answer, count) = refusing(0..0, || call(&mut subject));
    let after = look(&subject);
    assert!(
        answer.is_ok() && count > 0,
        "{answer:?} after {count} allocations"
    );

    for refused in (0..count).flat_map(|nth| [nth..nth + 1, nth..usize::MAX]) {
        let leaked = growth(|| {
            let mut subject = make();
            let (mut got, _) = refusing(refused.clone(), || call(&mut subject));
            if got == Err(Error::Memory) {
                assert_eq!(look(&subject), before, "refusing {refused:?} changed it");
                got = call(&mut subject);
            }
            assert_eq!(got, answer, "refusing {refused:?}");
            assert_eq!(look(&subject), after, "refusing {refused:?}");
        });
        assert_eq!(leaked, 0, "refusing {refused:?}");
    }
}

fn probes(count: usize) -> Vec<[f32; 2]> {
    let rng = &mut Rng::with_seed(1);
    let point = |_| [(); 2].map(|()| between(rng, -12.0, 12.0));
    (0..count).map(point).collect()
}

/// Concave and self-crossing, with a hole and a seam.
fn tangle() -> Polygon {
    let mut shape = polygon(&blob(&mut Rng::with_seed(2), 40, 5.0, 10.0));
    shape.begin_ring();
    shape.add_vertices(probes(9)).unwrap();
    shape.begin_hole();
    shape.add_box([-2.0, -2.0], [2.0, 2.0]).unwrap();
    shape.add_box([10.0, 0.0], [11.0, 1.0]).unwrap();
    shape.add_box([11.0, 0.0], [12.0, 1.0]).unwrap();
    shape
}

fn view(shape: &Polygon) -> impl PartialEq + Debug + use<> {
    let vertices: Vec<_> = (0..shape.vertex_count()).map(|i| shape.vertex(i)).collect();
    let answer = |point| {
        (
            shape.locate(None, point),
            shape.closest(None, point, f32::INFINITY),
        )
    };
    let answers: Vec<_> = probes(8).into_iter().map(answer).collect();
    // A vertex added next shows which ring is open.
    let mut longer = shape.clone();
    longer.add_vertices([[0.0, 0.0]]).unwrap();
    (vertices, longer.rings().to_vec(), answers)
}

/// Tries an edit on a polygon that has its storage to itself, and on one that shares it.
#[track_caller]
fn edit_survives(edit: impl Fn(&mut Polygon) -> Result<()>) {
    survives(tangle, view, &edit);
    shared_edit_survives(edit);
}

#[track_caller]
fn shared_edit_survives(edit: impl Fn(&mut Polygon) -> Result<()>) {
    let twins = || {
        let shape = tangle();
        [shape.clone(), shape]
    };
    survives(
        twins,
        |twins| twins.each_ref().map(view),
        |[shape, _]| edit(shape),
    );
}

#[test]
fn building_survives() {
    let new = |_: &mut ()| Polygon::new(FillRule::EvenOdd, YAxis::Down).map(|new| new.fill_rule());
    survives(|| (), |()| (), new);
    let more = probes(30);
    edit_survives(|shape| shape.add_vertices(&more));
    edit_survives(|shape| shape.add_vertices_3d([[1.0, 2.0, 3.0]; 30]));
    shared_edit_survives(|shape| shape.set_vertex(3, [1.0, 2.0, 3.0]));
    shared_edit_survives(Polygon::clear);
}

#[test]
fn importing_survives() {
    edit_survives(|shape| shape.add_box([0.0, 0.0], [20.0, 1.0]));
    edit_survives(|shape| shape.add_ellipse([1.0, 2.0], [3.0, 4.0], 30));
    let rings = |x: usize, y: usize| (x.abs_diff(12).pow(2) + y.abs_diff(11).pow(2)) / 40 % 2 == 1;
    for tolerance in [0.0, 1.5] {
        edit_survives(|shape| shape.add_sprite([24, 24], rings, tolerance));
    }
    let islands: String = (1..12).map(|x| format!("M{x} 1h.5v1z")).collect();
    let path = format!("M-9-9H19V9C0 20 0 0-9 9Z M-1 0A2 2 0 1 0-3 0Q-2-1-1 0 {islands}");
    for text in [&path, "0,0 9,1 4,7"] {
        edit_survives(|shape| shape.add_svg_path(text, 0.1));
    }
}

#[test]
fn indexing_and_contact_queries_survive() {
    survives(tangle, view, |shape| shape.prepare());
    survives(tangle, view, |shape| shape.closest(None, [1.0, 1.0], 5.0));
    survives(tangle, view, |shape| {
        shape.raycast(None, [-20.0, 1.0], [40.0, 0.0], 0.5)
    });

    let pair = || [tangle(), rectangle(0.0, 0.0, 3.0, 3.0)];
    let look = |pair: &[Polygon; 2]| pair.each_ref().map(view);
    let above = Transform::at([0.0, 30.0]);
    survives(pair, look, |[a, b]| a.overlaps(None, b, None));
    survives(pair, look, |[a, b]| a.contact(None, b, None, 0.0));
    survives(pair, look, |[a, b]| {
        a.sweep(None, b, Some(&above), [0.0, -40.0])
    });
}

#[test]
fn the_scan_answers_when_there_is_no_room_for_the_index() {
    const COUNT: usize = 1000;
    let (points, indexed) = (probes(COUNT), tangle());
    indexed.prepare().unwrap();
    let expected: [bool; COUNT] = std::array::from_fn(|i| indexed.contains(None, points[i]));
    assert!(expected.contains(&true) && expected.contains(&false));

    let one_by_one = |shape: &Polygon| std::array::from_fn(|i| shape.contains(None, points[i]));
    let together = |shape: &Polygon| {
        let mut out = [false; COUNT];
        shape.contains_many(None, &points, &mut out).unwrap();
        out
    };
    for ask in [&one_by_one as &dyn Fn(&Polygon) -> [bool; COUNT], &together] {
        survives(tangle, view, |shape| Ok(ask(shape) == expected));
        let shape = tangle();
        let (answers, tries) = refusing(0..usize::MAX, || ask(&shape));
        assert!(answers == expected && tries > 0);
    }
}

struct World {
    scene: Scene,
    bodies: Vec<Body>,
    spare: Polygon,
}

/// A pile of bodies, with no index built. More than 16 of them cover the origin.
fn pile(count: usize) -> World {
    let (mut scene, shapes) = (
        Scene::new(),
        [(); 3].map(|()| rectangle(-9.0, -9.0, 9.0, 9.0)),
    );
    let add = |(i, at): (usize, [f32; 2])| {
        let place = Transform::at(at.map(|side| side / 2.0));
        scene.add(&shapes[i % 3], &place).unwrap()
    };
    let bodies = probes(count).into_iter().enumerate().map(add).collect();
    let spare = polygon(&corners(0.0, 0.0, 30.0, 1.0));
    World {
        scene,
        bodies,
        spare,
    }
}

fn survey(World { scene, bodies, .. }: &World) -> impl PartialEq + Debug + use<> {
    let places: Vec<_> = bodies.iter().map(|&body| scene.transform(body)).collect();
    let points = probes(4).into_iter().chain([[500.0, 0.0], [25.0, 0.5]]);
    let picks: Vec<_> = points.map(|point| scene.pick(point, 0.0, ALL)).collect();
    (scene.body_count(), places, picks)
}

#[test]
fn adding_a_body_survives_at_every_size() {
    for count in 0..140 {
        survives(
            || pile(count),
            survey,
            |world| {
                let mut shape = Polygon::new(FillRule::NonZero, YAxis::Up)?;
                shape.add_box([0.0, 0.0], [30.0, 1.0])?;
                world.scene.add(&shape, &Transform::IDENTITY)
            },
        );
    }
}

#[test]
fn moving_bodies_far_survives() {
    let places: Vec<_> = (0..64)
        .map(|i| Transform::at([500.0 + i as f32, 0.0]))
        .collect();
    survives(
        || pile(64),
        survey,
        |world| world.scene.set_transforms(&world.bodies, &places),
    );
}

#[test]
fn removing_and_reshaping_bodies_work_with_no_memory() {
    let change = |world: &mut World| {
        for pair in world.bodies.chunks(2) {
            world.scene.remove(pair[0]).unwrap();
            world.scene.set_polygon(pair[1], &world.spare).unwrap();
        }
    };
    let (mut starved, mut fed) = (pile(64), pile(64));
    refusing(0..usize::MAX, || change(&mut starved));
    change(&mut fed);
    assert_eq!(survey(&starved), survey(&fed));
}

#[test]
fn scene_queries_survive() {
    let pile = || pile(20);
    survives(pile, survey, |world| world.scene.pick([0.0, 0.0], 0.0, ALL));
    survives(pile, survey, |world| world.scene.pick([0.0, 0.0], 1.0, ALL));
    survives(pile, survey, |world| {
        world.scene.overlaps(&world.spare, None, ALL)
    });
    survives(pile, survey, |world| {
        world
            .scene
            .raycast([-40.0, 0.0], [80.0, 0.0], 1.0, ALL, None)
    });
    survives(pile, survey, |world| world.scene.contacts());
    for sides in [Sides::ALL, Sides::TOP] {
        let trap = || {
            let mut world = pile();
            for &body in &world.bodies {
                world.scene.set_solid_sides(body, sides).unwrap();
            }
            world
        };
        survives(trap, survey, |world| {
            world
                .scene
                .move_body(world.bodies[0], [1.0, -9.0], OnHit::Slide)
        });
    }
}

#[test]
#[allow(unsafe_code)]
fn the_c_constructors_give_null() {
    unsafe extern "C" {
        fn ph_polygon_new(flags: u32) -> *mut c_void;
        fn ph_polygon_clone(polygon: *const c_void) -> *mut c_void;
        fn ph_polygon_free(polygon: *mut c_void);
        fn ph_scene_new() -> *mut c_void;
        fn ph_scene_free(scene: *mut c_void);
    }
    // SAFETY: each handle is NULL or fresh, and is freed once.
    let make_all = |_: &mut ()| unsafe {
        let (polygon, scene) = (ph_polygon_new(0), ph_scene_new());
        let clone = ph_polygon_clone(polygon);
        let failed = [polygon, scene, clone]
            .iter()
            .any(|handle| handle.is_null());
        ph_polygon_free(polygon);
        ph_polygon_free(clone);
        ph_scene_free(scene);
        if failed { Err(Error::Memory) } else { Ok(()) }
    };
    survives(|| (), |()| (), make_all);
}

#[test]
fn queries_on_prepared_polygons_allocate_nothing() {
    let (a, b) = (
        tangle(),
        polygon(&blob(&mut Rng::with_seed(3), 12, 1.0, 3.0)),
    );
    a.prepare().and(b.prepare()).unwrap();
    let (points, mut out, mut hits) = (probes(500), [false; 500], 0);
    let count = requests(|| {
        a.contains_many(None, &points, &mut out).unwrap();
        for &point in &points {
            let place = Transform::new(point, point[0], [1.0, -1.5]).unwrap();
            let (place, motion) = (Some(&place), [point[1], -point[0]]);
            black_box((a.contains(None, point), a.contains(place, motion)));
            black_box(a.overlaps(None, &b, place).unwrap());
            let answers = [
                a.closest(None, point, 1.0),
                a.raycast(None, point, motion, 0.0),
                a.raycast(None, point, motion, 0.5),
                a.contact(None, &b, place, 1.0),
                a.sweep(None, &b, place, motion),
            ];
            hits += answers.map(Result::unwrap).iter().flatten().count();
        }
    });
    assert_eq!(count, 0);
    assert!(hits > 1000);
}

#[test]
fn a_frame_of_a_game_allocates_only_to_reshape_the_broad_phase() {
    let (tile, hero) = (rectangle(0.0, 0.0, 1.0, 1.0), rectangle(0.0, 0.0, 0.8, 1.8));
    tile.prepare().and(hero.prepare()).unwrap();
    // The second scene is only told where the player went, which is the broad phase's share.
    let [(mut scene, player), (mut told, double)] = [(); 2].map(|()| {
        let mut scene = Scene::new();
        for x in 0..200 {
            scene.add(&tile, &Transform::at([x as f32, -1.0])).unwrap();
        }
        let player = scene.add(&hero, &Transform::at([0.0, -0.2])).unwrap();
        (scene, player)
    });
    let mut upkeep = 0;
    for _ in 0..600 {
        let moving = requests(|| {
            let movement = scene.move_body(player, [0.3, -0.1], OnHit::Slide).unwrap();
            assert_eq!(movement.sides, Sides::BOTTOM);
        });
        let place = scene.transform(player).unwrap();
        assert_eq!(
            moving,
            requests(|| told.set_transform(double, &place).unwrap())
        );
        upkeep += moving;

        let eye = [place.origin[0] + 0.4, 1.0];
        let looking = requests(|| {
            assert_eq!(*scene.pick(eye, 0.0, ALL).unwrap(), [player]);
            assert!(scene.pick(eye, 2.0, ALL).unwrap().len() > 1);
            assert!(!scene.overlaps(&hero, Some(&place), ALL).unwrap().is_empty());
            assert!(
                scene
                    .raycast(eye, [1.0, -5.0], 0.0, ALL, Some(player))
                    .unwrap()
                    .is_some()
            );
        });
        assert_eq!(looking, 0);
    }
    assert!(upkeep <= 6, "{upkeep} allocations in 600 moves");
}

#[test]
fn the_point_index_stays_under_8_kib_and_512_bytes_a_vertex() {
    for count in [4, 8, 30, 200, 5000] {
        let round = polygon(&blob(&mut Rng::with_seed(4), count, 60.0, 100.0));
        for (name, shape) in hostile::all(count).into_iter().chain([("blob", round)]) {
            // A large batch builds this index alone, where `prepare` builds the outline too.
            let (points, mut out) = (probes(2000), [false; 2000]);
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
    let (rng, points, mut out) = (&mut Rng::with_seed(6), probes(500), [false; 500]);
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
