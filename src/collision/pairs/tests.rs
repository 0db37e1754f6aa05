//! A comparison gives what two sets do.

use std::collections::BTreeSet;

use fearless_simd::Level;

use super::{PairDiff, PairKey, Presence};

#[test]
fn comparing_gives_what_two_sets_do_with_every_instruction_set() {
    for level in [Level::new(), Level::baseline()] {
        comparing_gives_what_two_sets_do(level);
    }
}

fn comparing_gives_what_two_sets_do(level: Level) {
    let mut random = fastrand::Rng::with_seed(2);
    let mut diff = PairDiff::default();
    diff.level = Some(level);
    for (count, numbers) in
        [(0, 0..1), (40, 0..5), (300, 0..20), (900, 0..700), (900, 9_000..9_300), (2_000, 0..1 << 22)]
    {
        let mut previous: Vec<PairKey> = Vec::new();
        // Of each hundred, so many go on.
        for share in [0, 95, 100, 80, 10, 0, 90, 90] {
            let mut pairs = previous.clone();
            pairs.retain(|_| random.u8(..100) < share);
            pairs.resize_with(count, || PairKey::new(random.u32(numbers.clone()), random.u32(numbers.clone())));
            pairs.extend_from_within(..count / 20);
            random.shuffle(&mut pairs);

            let now = BTreeSet::from_iter(pairs.iter().copied().filter(|pair| pair.from() != pair.to()));
            let before = BTreeSet::from_iter(previous.iter().copied());
            let presence = |pair| match (before.contains(pair), now.contains(pair)) {
                (true, true) => Presence::Both,
                (true, false) => Presence::Before,
                (false, _) => Presence::Now,
            };
            let mut seen = Vec::new();
            diff.compare(&mut pairs, &previous, |pairs, presences| {
                seen.extend(pairs.iter().copied().zip(presences.to_vec()))
            });
            assert_eq!(seen, Vec::from_iter(now.union(&before).map(|pair| (*pair, presence(pair)))));
            assert_eq!(pairs, Vec::from_iter(now));
            previous = pairs;
        }
    }
}
