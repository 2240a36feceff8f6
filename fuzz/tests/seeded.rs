//! The targets on seeded random bytes, which needs no fuzzer and suits AddressSanitizer in CI.

use fastrand::Rng;
use std::ops::Range;

fn bytes(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(..300)).map(|_| rng.u8(..)).collect()
}

fn path(rng: &mut Rng) -> Vec<u8> {
    let words: Vec<_> = include_str!("../svg.dict")
        .lines()
        .map(|word| word.trim_matches('"'))
        .collect();
    let mut text = vec![0, 0, rng.u8(..), rng.u8(..)];
    text.extend(b"M0 0");
    for _ in 0..rng.usize(..8) {
        let (command, count) = rng
            .choice(b"MmLlHVCcSQqTAaz".iter().zip(b"222211664442770"))
            .unwrap();
        text.push(*command);
        for _ in b'0'..*count {
            let word = match rng.u8(..40) {
                0 => rng.choice(&words).unwrap().to_string(),
                _ if command.eq_ignore_ascii_case(&b'a') => rng.u8(..2).to_string(),
                _ => rng.i8(-9..=9).to_string(),
            };
            text.extend(word.bytes().chain(*b" "));
        }
    }
    text
}

fn drive(usual: Range<u64>, input: fn(&mut Rng) -> Vec<u8>, target: fn(&[u8])) {
    let number = |text: &str| text.parse::<u64>().unwrap();
    let wanted = std::env::var("POLYHIT_SEEDS").unwrap_or(format!("{usual:?}"));
    let seeds = match wanted.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => 0..number(&wanted),
    };
    let fails = |&seed: &u64| {
        let data = input(&mut Rng::with_seed(seed));
        std::panic::catch_unwind(|| target(&data)).is_err()
    };
    let failed: Vec<_> = seeds.filter(fails).take(30).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

#[test]
fn abi() {
    // About one seed in 500 uses a search's whole budget, which takes CI's unoptimised build many
    // minutes. None of these does.
    drive(600..1100, bytes, polyhit_fuzz::abi::run);
}

#[test]
fn svg() {
    drive(0..300, path, polyhit_fuzz::svg::run);
}

#[test]
fn sprite() {
    drive(0..200, bytes, polyhit_fuzz::sprite::run);
}

#[test]
fn geometry() {
    drive(0..500, bytes, polyhit_fuzz::geometry::run);
}

#[test]
fn worlds() {
    drive(0..200, bytes, polyhit_fuzz::abi::worlds::run);
}

#[test]
fn a_mover_with_no_motion_left_stops_sliding() {
    polyhit_fuzz::abi::worlds::run(&bytes(&mut Rng::with_seed(3_005_556)));
}

#[test]
fn load() {
    drive(0..200, bytes, polyhit_fuzz::load::run);
}
