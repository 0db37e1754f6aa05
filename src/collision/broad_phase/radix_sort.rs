//! Sorting pairs of small numbers. It uses nothing else of the crate, so that the benchmark can give it to the peers too.

const MAX_DIGIT_BITS: u32 = 11;
/// Fewer pairs than this are sorted by comparing them.
const FEW: usize = 256;

/// Sorts pairs that have a number below `bound` in each half. What `spare` holds is lost.
///
/// It is a least-significant-digit radix sort, over only as many bits as those numbers have.
#[inline(never)]
pub fn sort(pairs: &mut Vec<u64>, spare: &mut Vec<u64>, bound: usize) {
    if pairs.len() < FEW {
        pairs.sort_unstable();
        return;
    }
    let half_bits = bound.next_power_of_two().ilog2().max(1);
    let passes = (2 * half_bits).div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2() - 1));
    let width = (2 * half_bits).div_ceil(passes);
    spare.resize(pairs.len(), 0);
    for pass in 0..passes {
        let (from, to) = (&pairs[..], &mut spare[..]);
        let digit = |pair: u64| {
            let packed = pair >> 32 << half_bits | pair & 0xFFFF_FFFF;
            // The second mask changes nothing, but lets the compiler drop the bounds checks.
            (packed >> (pass * width)) as usize & ((1 << width) - 1) & ((1 << MAX_DIGIT_BITS) - 1)
        };
        let mut starts = [0_u32; 1 << MAX_DIGIT_BITS];
        // Loads wait for the addresses of earlier stores, so eight go ahead at a time.
        let (eights, rest) = from.as_chunks::<8>();
        for &eight in eights {
            for pair in eight {
                starts[digit(pair)] += 1;
            }
        }
        for &pair in rest {
            starts[digit(pair)] += 1;
        }
        let mut total = 0;
        for start in &mut starts[..1 << width] {
            let count = *start;
            *start = total;
            total += count;
        }
        let mut place = |pair: u64| {
            let start = &mut starts[digit(pair)];
            *start += 1;
            *start as usize - 1
        };
        for &eight in eights {
            let mut places = [0; 8];
            for nth in 0..8 {
                places[nth] = place(eight[nth]);
            }
            for nth in 0..8 {
                to[places[nth]] = eight[nth];
            }
        }
        for &pair in rest {
            to[place(pair)] = pair;
        }
        std::mem::swap(pairs, spare);
    }
}
