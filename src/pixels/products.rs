//! Sixteen-bit products that x86 has an instruction for, which `fearless_simd` does not offer and the
//! compiler does not find. Each is defined once for a lane, and the instruction gives the same bits.

use fearless_simd::prelude::*;

macro_rules! product {
    (
        $(#[$doc:meta])*
        fn $name:ident($a:ident, $b:ident) $lane:block
        $($level:ident: $vector:ident, $instruction:ident;)*
    ) => {
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
            let simd = a.token();
            $(
                #[cfg(target_arch = "x86_64")]
                if let fearless_simd::Level::$level(token) = simd.level() {
                    use fearless_simd::$vector;
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn multiply(token: $level, a: &[u16], b: &[u16], product: &mut [u16]) {
                            let (a, b) = ($vector::from_slice(token, a), $vector::from_slice(token, b));
                            let result = std::arch::x86_64::$instruction(a.into(), b.into());
                            $vector::simd_from(token, result).store_slice(product);
                        }
                    );
                    let mut product = a;
                    multiply(token, a.as_slice(), b.as_slice(), product.as_mut_slice());
                    return product;
                }
            )*
            let lane = |$a: u16, $b: u16| $lane;
            S::u16s::from_fn(simd, |index| lane(a[index], b[index]))
        }
    };
}

product! {
    /// `a × b / 65536`, rounded down.
    fn high_product(a, b) { ((u32::from(a) * u32::from(b)) >> 16) as u16 }
    Avx512: u16x32, _mm512_mulhi_epu16;
    Avx2: u16x16, _mm256_mulhi_epu16;
    Sse4_2: u16x8, _mm_mulhi_epu16;
    Sse2: u16x8, _mm_mulhi_epu16;
}

product! {
    /// `a × b / 32768`, signed and rounded.
    fn rounded_product(a, b) { ((i32::from(a as i16) * i32::from(b as i16) + 0x4000) >> 15) as u16 }
    Avx512: u16x32, _mm512_mulhrs_epi16;
    Avx2: u16x16, _mm256_mulhrs_epi16;
    Sse4_2: u16x8, _mm_mulhrs_epi16;
}

product! {
    /// The two bytes of `a`, each times the signed byte of `b` in its place, added. The sum must fit.
    fn byte_products(a, b) {
        let (low, high) = (i16::from(b as i8), b as i16 >> 8);
        ((a & 0xff) as i16 * low + (a >> 8) as i16 * high) as u16
    }
    Avx512: u16x32, _mm512_maddubs_epi16;
    Avx2: u16x16, _mm256_maddubs_epi16;
    Sse4_2: u16x8, _mm_maddubs_epi16;
}
