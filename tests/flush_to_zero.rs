//! Many engines flush subnormals to zero. Nothing may crash or hang then, and shapes of ordinary
//! size keep their answers.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![allow(unsafe_code)]

mod support;

use fastrand::Rng;
use polyhit::{
    Error, FillRule, Motion, OnHit, Operation, Polygon, Result, Scene, Transform, WalkFlags, YAxis,
};
use std::{arch::asm, fmt::Debug, hint::black_box, thread};
use support::{cases, lattice::Lattice};

/// Runs `task` on a thread that reads and writes subnormals as zero.
fn flushing<T: Send>(task: impl FnOnce() -> T + Send) -> T {
    let run = || {
        // SAFETY: this sets the flush bits alone, on a thread of its own. Rust assumes that they
        // are clear, and what comes of a host that sets them anyway is what is being tested.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("ldmxcsr [{}]", in(reg) &0x9fc0_u32);
            #[cfg(target_arch = "aarch64")]
            asm!("msr fpcr, {}", in(reg) 1_u64 << 24);
        }
        assert_eq!((black_box(f32::MIN_POSITIVE) / black_box(2.0)).to_bits(), 0);
        task()
    };
    thread::scope(|scope| scope.spawn(run).join().unwrap())
}

/// Kept as values, because formatting a float relies on the default mode.
#[derive(Default)]
struct Answers(Vec<Box<dyn Debug + Send>>);

impl Answers {
    #[track_caller]
    fn note<T: Debug + Send + 'static>(&mut self, answer: Result<T>) {
        assert!(matches!(answer, Ok(_) | Err(Error::Limit)));
        self.0.push(Box::new(answer));
    }

    /// A polygon's `Debug` leaves its vertices out.
    #[track_caller]
    fn note_shape(&mut self, made: Result<Polygon>) {
        let vertices = |shape: Polygon| -> Vec<_> {
            (0..shape.vertex_count()).map(|i| shape.vertex(i)).collect()
        };
        self.note(made.map(vertices));
    }
}

/// Every kind of query, on coordinates from `numbers` and under a transform of this `scale`.
fn exercise(seed: u64, numbers: &[f32; 9], scale: f32) -> Answers {
    let (rng, mut answers) = (&mut Rng::with_seed(seed), Answers::default());
    let [a, mut b] =
        [(); 2].map(|()| Lattice::tangle(rng, 8, 3, 6).polygon(|i| numbers[i as usize]));
    let mut point = || [(); 2].map(|()| numbers[rng.usize(..9)]);
    let turned = Transform::new(point(), 0.5, [scale, 1.0]).unwrap();
    let (radius, mut scene) = (numbers[5].abs(), Scene::new());
    if seed % 2 == 1 {
        b.begin_line();
        b.add_vertices([point(), point()]).unwrap();
        b.set_radius(radius).unwrap();
    }

    for place in [Transform::at(point()), turned] {
        let (from, motion, at) = (point(), point(), Some(&place));
        let (points, mut out) = ([from, motion].repeat(8), vec![false; 16]);
        answers.note(a.locate(at, from));
        answers.note(a.contains_many(at, &points, &mut out).map(|()| out));
        answers.note(a.prepare());
        answers.note(a.bounds(at));
        answers.note(a.closest(at, from, f32::INFINITY));
        answers.note(a.raycast(at, from, motion, 0.0));
        answers.note(a.raycast(at, from, motion, radius));
        answers.note(a.overlaps(None, &b, at));
        answers.note(a.contact(None, &b, at, f32::INFINITY));
        answers.note(a.sweep(None, &b, at, motion));
        answers.note(a.covers(None, &b, at));
        answers.note(a.contact_points(None, &b, at, radius));
        answers.note(a.impact(None, Motion::STILL, &b, at, Motion::new(motion, 0.5)));

        let (mut rest, tolerance) = (a.clone(), numbers[8].abs() / 64.0);
        let cut = rest.combine(&b, at, Operation::Subtract, tolerance);
        answers.note_shape(cut.map(|()| rest));
        answers.note_shape(a.outline(at, radius, tolerance));
        answers.note_shape(a.convex_pieces(0));
        answers.note(b.measure(at));

        let ground = scene.add(&a, &Transform::IDENTITY).unwrap();
        let mover = scene.add(&b, &place).unwrap();
        answers.note(scene.pick(from, radius, 1));
        answers.note(scene.raycast(from, motion, radius, 1, None));
        answers.note(scene.contacts());
        answers.note(scene.move_body(mover, motion, OnHit::Slide));
        answers.note(scene.walk(mover, from, WalkFlags::default()));
        answers.note(scene.drive(ground, &Transform::at(motion)));
    }
    answers
}

fn steps(unit: f32) -> [f32; 9] {
    std::array::from_fn(|index| (index as f32 - 4.0) * unit)
}

#[test]
fn ordinary_shapes_keep_their_answers() {
    let numbers = steps(0.7);
    for seed in 0..cases(40) {
        let run = || exercise(seed, &numbers, 1.5);
        assert_eq!(format!("{:?}", flushing(run).0), format!("{:?}", run().0));
    }
}

#[test]
fn subnormal_shapes_are_answered() {
    let mixed = [-1.0, -2e-38, -1e-40, -0.0, 0.0, 1e-45, 1e-39, 1.2e-38, 3e38];
    for numbers in [
        steps(1e-45),
        steps(5e-39),
        steps(1.3e-38),
        steps(1e-30),
        mixed,
    ] {
        flushing(|| {
            for seed in 0..cases(60) {
                exercise(seed, &numbers, [1.0, 1e-40, 1e-20][seed as usize % 3]);
            }
        });
    }
}

#[test]
fn subnormal_art_is_imported_or_refused() {
    flushing(|| {
        let mut answers = Answers::default();
        let mut art = Polygon::new(FillRule::NonZero, YAxis::Down).unwrap();
        let path = "M0 0Q1e-40 3e-39 2e-38 0A1e-41 2e-38 9 1 1 0 1e-44zM0 0h1e-42v1e-42z";
        for tolerance in [1e-45, 1e-39, 2e-38] {
            answers.note(art.add_svg_path(path, tolerance));
            answers.note(art.add_ellipse([0.0; 2], [tolerance, 2e-38], 9));
            answers.note(art.add_sprite([5, 5], |x, y| x > y, tolerance));
            answers.note(art.prepare());
        }
        assert!(art.contains(None, [4.5, 0.5]));
    });
}
