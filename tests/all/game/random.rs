use halfcart::Random;
use halfcart::rand::seq::IndexedRandom;

#[test]
fn the_numbers_of_a_seed_never_change() {
    let mut rng = Random::new(0);
    // The first outputs of xoshiro256++ seeded through SplitMix64 are 0x53175d61490b23df and 0x61da6f3dc380d507.
    assert_eq!(rng.range(0..1_u64 << 32), 0x5317_5d61);
    assert_eq!(rng.range(0.0..=4_294_967_296.0), 0x61da_6f3d_u32 as f32);
}

#[test]
fn ranges_are_even_and_keep_their_ends() {
    let (mut rng, mut counts) = (Random::new(1), [0; 6]);
    for _ in 0..60_000 {
        counts[(rng.range(-2..=3_i32) + 2) as usize] += 1;
        assert_eq!(rng.range(1.0..1.0_f32.next_up()), 1.0);
    }
    assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    assert!((2_300..2_700).contains(&(0..10_000).filter(|_| rng.chance(0.25)).count()));
}

#[test]
fn empty_and_absurd_ranges_do_not_panic() {
    let mut rng = Random::new(2);
    let (five, two) = (5, 2);
    assert_eq!((rng.range(five..five), rng.range(five..two), rng.range(5.0..2.0)), (5, 5, 5.0));
    assert_eq!((rng.range(0.0..f32::NAN), rng.range(0.0..=f32::INFINITY)), (0.0, 0.0));
    assert!(rng.range(f32::MIN..f32::MAX).is_finite());
    assert_ne!(rng.range(0..=u64::MAX), rng.range(0..=u64::MAX));
    assert_eq!((rng.pick::<u8>(&[]), rng.chance(f32::NAN), rng.chance(1.0)), (None, false, true));
}

#[test]
fn a_shuffle_reaches_every_order_and_rand_can_use_the_generator() {
    let mut rng = Random::new(3);
    let orders = (0..200).map(|_| {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        items
    });
    assert_eq!(orders.collect::<std::collections::BTreeSet<_>>().len(), 6);
    assert_eq!([7].choose(&mut rng), Some(&7));
    assert!(rng.direction().is_normalized());
}
