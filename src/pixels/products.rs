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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::base::Xorshift32;

    /// Each product of each pair. Negative weights that add up to at most 128 keep the bytes' sum in range.
    #[inline(always)]
    fn products<S: Simd>(simd: S, pairs: &[[u16; 2]]) -> Vec<[u16; 3]> {
        let each = |&[a, b]: &[u16; 2]| {
            let weights =
                u16::from_le_bytes([b % 129, 128 - b % 129].map(|weight| (weight as u8).wrapping_neg()));
            let [a, b, weights] = [a, b, weights].map(|value| S::u16s::splat(simd, value));
            [high_product::<S>(a, b)[0], rounded_product::<S>(a, b)[0], byte_products::<S>(a, weights)[0]]
        };
        pairs.iter().map(each).collect()
    }

    #[test]
    fn every_level_of_this_processor_gives_the_bits_of_the_definition() {
        let mut random = Xorshift32::new(1);
        let ends = [0, 1, 128, 0x7fff, 0x8000, 0xffff];
        let mut pairs: Vec<[u16; 2]> = ends.iter().flat_map(|&a| ends.map(|b| [a, b])).collect();
        pairs.extend((0..10_000).map(|_| [(); 2].map(|()| random.below(1 << 16) as u16)));
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lower = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lower = [None];
        let expected = dispatch!(Level::fallback(), simd => products(simd, &pairs));
        for level in lower.into_iter().flatten().chain([best]) {
            assert!(dispatch!(level, simd => products(simd, &pairs)) == expected, "{level:?}");
        }
    }
}
