use halfcart::prelude::*;

use super::model::*;

/// Each texel is different, and the 7 × 5 chips of 8 leave margins of 5.
fn numbered() -> Texture {
    texture(61, 45, |x, y| [x as u8, y as u8, 9, 255])
}

/// The glitch at full strength, from its definition.
fn scrambled(before: &Picture, mut state: u32, gaps: u32) -> Picture {
    let mut int = |n: u32| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        (f64::from(state) / 4_294_967_295.0 * f64::from(n)) as i32
    };
    let sources: Vec<_> =
        (0..35).map(|_| (gaps == 0 || int(gaps + 1) != 0).then(|| (int(7), int(5)))).collect();
    before.with(|x, y| {
        let (x, y) = (x - LEFT, y - TOP);
        let source =
            ((0..56).contains(&x) && (0..40).contains(&y)).then(|| sources[(y / 8 * 7 + x / 8) as usize]);
        source
            .flatten()
            .map_or(CLEAR, |(column, row)| before.at(LEFT + column * 8 + x % 8, TOP + row * 8 + y % 8))
    })
}

#[test]
fn at_full_amount_it_is_the_plain_glitch() {
    for (gaps, amount) in [(0, 1.0), (2, 1.0), (0, 5.0)] {
        let (before, after) =
            before_and_after(&numbered(), Glitch::new(8).seed(4321).gaps(gaps).amount(amount));
        after.assert_near(&scrambled(&before, 4321, gaps), 0.0);
    }
}

#[test]
fn each_step_of_amount_replaces_one_more_chip() {
    let picture = |amount| before_and_after(&numbered(), Glitch::new(8).seed(2024).gaps(3).amount(amount)).1;
    let (before, mut replaced) = (picture(0.0), Vec::new());
    let (full, mut last) = (scrambled(&before, 2024, 3), before.clone());
    // A margin goes with the chip beside it.
    let chip = |x: i32, y: i32| ((x - LEFT) / 8).min(6) + ((y - TOP) / 8).min(4) * 7;
    for step in 1..=35 {
        let next = picture(step as f32 / 35.0);
        replaced
            .extend(next.places().find(|&(x, y)| next.at(x, y) != last.at(x, y)).map(|(x, y)| chip(x, y)));
        next.assert_near(
            &before.with(|x, y| if replaced.contains(&chip(x, y)) { &full } else { &before }.at(x, y)),
            0.0,
        );
        last = next;
    }
    last.assert_near(&full, 0.0);
    assert!(!replaced.is_sorted(), "the order is random");
}

#[test]
fn a_texture_decays_as_a_node_does() {
    let (glitch, sheet) = (Glitch::new(8).seed(11).amount(0.4), numbered());
    let (before, as_hook) = before_and_after(&sheet, glitch);
    assert!(as_hook != before);
    let (mut scene, _) = stage(&sheet);
    sheet.glitch(glitch);
    Picture::of(&mut scene).assert_near(&as_hook, 0.0);
    sheet.glitch(glitch.amount(0.0));
    Picture::of(&mut scene).assert_near(&before, 0.0);
}
