//! Choosing a SIMD level once for a whole routine.

/// Like `fearless_simd::dispatch!`, but on x86-64 it compiles the body for AVX2 and SSE2 alone. The
/// bodies are whole queries, and the other levels would add much code and no speed.
///
/// Whatever the body calls with `simd` must be `#[inline(always)]`, closures too, or it is compiled
/// for the baseline and each vector operation becomes a call.
macro_rules! with_simd {
    (|$simd:ident| $body:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        let result = match level.as_avx2() {
            Some($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            None => $crate::math::simd::with_sse2(#[inline(always)] |$simd| $body),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(crate) use with_simd;

/// Kept out of line, so that the caller needs no stack frame for it.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub(crate) fn with_sse2<T>(body: impl FnOnce(fearless_simd::Sse2) -> T) -> T {
    let simd = fearless_simd::Level::baseline().as_sse2();
    body(simd.expect("every x86-64 processor has SSE2"))
}
