//! Each reader on seeded damage to valid files. What it accepts must also be safe to use.

use std::io::Read;

use halfcart::{Replay, Saves};

use super::*;
use crate::game::stored::{FIRST_RELEASE, Progress, game};
use crate::replay::packed;
use crate::support::Dice;

const NUMBERS: &[&str] =
    &["0", "-1", "0.5", "1e-30", "1e9", "-1e9", "65535", "4294967296", "1e39", "NaN", "null"];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(FIRST_RELEASE).join(name)).unwrap()
}

fn mutate(dice: &mut Dice, bytes: &mut Vec<u8>) {
    let start = dice.below(bytes.len() as u32) as usize;
    let end = (start + 1 + dice.below(12) as usize).min(bytes.len());
    let digit = (start..bytes.len()).find(|&at| bytes[at].is_ascii_digit());
    match (dice.below(6), digit) {
        (0, _) => drop(bytes.drain(start..end)),
        (1, _) => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        (2, _) => bytes[start] ^= 1 << dice.below(8),
        (3, _) | (_, None) => bytes[start] = dice.pick(&[0, 1, 2, 0x7f, 0x80, 0xff]),
        (_, Some(digit)) => {
            let length = bytes[digit..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(digit..digit + length, dice.pick(NUMBERS).bytes());
        }
    }
}

/// Fails on a panic, or unless some damage is accepted and some refused.
fn survives<T>(valid: &[u8], rounds: u32, mut read: impl FnMut(&[u8]) -> Result<T>) {
    read(valid).unwrap();
    let accepted = (0..rounds).filter(|&seed| {
        let (mut dice, mut bytes) = (Dice::new(seed), valid.to_vec());
        (0..=seed % 2).for_each(|_| mutate(&mut dice, &mut bytes));
        read(&bytes).is_ok()
    });
    assert!((1..rounds as usize).contains(&accepted.count()));
}

fn play(sheet: Sheet) -> Result {
    sheet.animations().iter().try_for_each(|name| {
        let mut sprite = AnimatedSprite::new(&sheet).playing(name)?;
        sprite.seek(0.35);
        picture_of(sprite.at(16.0, 16.0));
        Ok(())
    })
}

#[test]
fn scene_files() {
    survives(&sample("scene.json"), 150, |bytes| {
        let mut scene = Scene::from_json(&String::from_utf8_lossy(bytes), FIRST_RELEASE)?;
        scene.advance_to(0.5);
        Ok(picture(&mut scene))
    });
}

#[test]
fn json_sheets() {
    let json =
        br#"{"frames": {"a": {"frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "rotated": true, "duration": 100,
        "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 6, "h": 6}, "pivot": {"x": 0, "y": 1}},
        "b": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}, "animations": {"go": ["b", "a"]},
        "meta": {"frameTags": [{"name": "t", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}]}}"#;
    let art = texture(8, 8, texel);
    survives(json, 1000, |bytes| Sheet::from_json(&String::from_utf8_lossy(bytes), &art).and_then(play));
}

#[test]
fn aseprite_files() {
    survives(&super::aseprite::tiled(&[1, 0xa000_0001]), 1000, |bytes| {
        Sheet::from_aseprite(bytes).and_then(play)
    });
}

#[test]
fn maps() {
    let art = sample("art.png");
    survives(&sample("map.tmx"), 1000, |bytes| {
        TileMap::from_bytes(bytes, |_| Ok(art.clone())).map(picture_of)
    });
}

#[test]
fn bitmap_fonts() {
    let art = texture(8, 8, texel);
    survives(&sample("blocks.fnt"), 1000, |bytes| {
        let font = Font::from_bmfont(bytes, |_| Ok(art.clone()))?;
        Ok(picture_of(Label::new("AA A").font(&font).size(8.0).stroke(Color::RED, 2.0).at(16.0, 16.0)))
    });
}

#[test]
fn replays() {
    let run = |bytes: &[u8]| Player::replaying(Replay::from_bytes(bytes)?, game)?.run(60.0);
    survives(&sample("killed.replay"), 500, run);
    // Damage within the gzip stream gets no further than its checksum, so it is done before packing.
    let mut body = Vec::new();
    flate2::read::GzDecoder::new(&sample("ended.replay")[17..]).read_to_end(&mut body).unwrap();
    survives(&body, 500, |body| run(&packed(body)));
}

#[test]
fn saves() {
    let folder = Folder::new();
    survives(&sample("progress.ron"), 1000, |bytes| {
        folder.save("a.ron", bytes);
        Saves::in_folder(folder.path("")).with_version(2).load::<Progress>("a")
    });
}
