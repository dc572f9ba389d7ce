//! Hints that memory is about to be used, so that fetching it overlaps other work.

/// Starts to load the cache line that holds `value`. Only x86-64 has a safe way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(token: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
