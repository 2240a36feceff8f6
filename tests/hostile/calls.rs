//! Making a call: how long it took, and whether it may be refused.

use polyhit::{Error, Result};
use std::{env, fs};

pub const USUAL_SIZE: usize = 200;

pub fn size() -> usize {
    env::var("POLYHIT_HOSTILE_VERTICES").map_or(USUAL_SIZE, |count| count.parse().unwrap())
}

/// The thread's own time on a processor, which a busy machine does not stretch. Linux only.
fn seconds() -> Option<f64> {
    let text = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(text.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

pub fn timed<T>(shapes: &str, name: &str, query: impl FnOnce() -> Result<T>) -> Result<T> {
    let (start, answer) = (seconds(), query());
    let verdict = if answer.is_ok() {
        "answered"
    } else {
        "refused"
    };
    if let (Some(start), Some(end)) = (start, seconds()) {
        println!("\n{:.3} s: {name}, {shapes}: {verdict}", end - start);
    }
    answer
}

/// Gives `None` for `Error::Limit`, if that is allowed. No other error is.
#[track_caller]
pub fn answered<T>(shapes: &str, name: &str, may_refuse: bool, answer: Result<T>) -> Option<T> {
    match answer {
        Ok(answer) => Some(answer),
        Err(Error::Limit) if may_refuse && size() > USUAL_SIZE => None,
        Err(error) => panic!("{name}, {shapes}: {error:?}"),
    }
}

/// A call that is refused only for the crossings of a large scribble.
#[track_caller]
pub fn call<T>(shapes: &str, name: &str, query: impl FnOnce() -> Result<T>) -> Option<T> {
    answered(
        shapes,
        name,
        shapes.contains("scribble"),
        timed(shapes, name, query),
    )
}

/// A call that any large shapes may make too much work.
#[track_caller]
pub fn costly<T>(shapes: &str, name: &str, query: impl FnOnce() -> Result<T>) -> Option<T> {
    answered(shapes, name, true, timed(shapes, name, query))
}
