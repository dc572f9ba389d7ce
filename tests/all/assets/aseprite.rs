//! Aseprite's own files.

use std::io::Read;

use super::sheets::frames_played;
use super::*;

fn words(words: &[u16]) -> Vec<u8> {
    Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()))
}

fn longs(longs: &[u32]) -> Vec<u8> {
    Vec::from_iter(longs.iter().flat_map(|long| long.to_le_bytes()))
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as u32 + 6]), words(&[kind]), parts.concat()].concat()
}

fn layer_chunk([flags, kind, depth]: [u16; 3], blend: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, blend, 255, 0, 0, 0, 0])])
}

/// An opaque cel at the origin.
fn cel_chunk(layer: u16, kind: u8, content: &[Vec<u8>]) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255, kind], vec![0; 8], content.concat()])
}

/// A file of 4 pixels by `height`, with the chunks of each frame.
fn file(height: u16, bits: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, 4, height, bits, 1]);
    bytes.resize(128, 0);
    for chunks in frames {
        bytes.extend(longs(&[chunks.concat().len() as u32 + 16]));
        bytes.extend([words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat());
    }
    bytes
}

/// A frame of 4 × 1. Each layer is its flags, type and depth, and each cel its layer, x, opacity, z-index and red.
fn aseprite(layers: &[[u16; 3]], cels: &[(u16, u16, u8, u8, u8)]) -> Vec<u8> {
    let cels = cels.iter().map(|&(layer, x, opacity, z, red)| {
        let parts =
            [words(&[layer, x, 0]), vec![opacity, 0, 0, z], words(&[0, 0, 0, 1, 1]), vec![red, 0, 0, 255]];
        chunk(0x2005, &parts)
    });
    file(1, 32, &[&Vec::from_iter(layers.iter().map(|&layer| layer_chunk(layer, 0)).chain(cels))])
}

/// Two grey cells of 2 × 2, and a second frame that is linked to the first. Tile 1 has the levels 1 to 4.
pub(super) fn tiled(cells: &[u32; 2]) -> Vec<u8> {
    let art = deflated(&[[0; 8], [1, 255, 2, 255, 3, 255, 4, 255]].concat());
    let tileset = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 16], longs(&[art.len() as u32]), art];
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let cel = cel_chunk(0, 3, &[words(&[2, 1, 32]), masks, vec![0; 10], deflated(&longs(cells))]);
    file(
        2,
        16,
        &[&[chunk(0x2023, &tileset), layer_chunk([1, 2, 0], 0), cel], &[cel_chunk(0, 1, &[words(&[0])])]],
    )
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    Sheet::from_aseprite(bytes).unwrap().texture().to_pixmap().data().as_chunks().0.to_vec()
}

#[test]
fn a_tilemap_layer_shows_its_tiles_in_every_orientation() {
    let orders = [
        [1, 2, 3, 4],
        [1, 3, 2, 4],
        [3, 4, 1, 2],
        [2, 4, 1, 3],
        [2, 1, 4, 3],
        [3, 1, 4, 2],
        [4, 3, 2, 1],
        [4, 2, 3, 1],
    ];
    for (flags, [a, b, c, d]) in (0..).zip(orders) {
        let empty = if flags % 2 == 0 { 0 } else { u32::MAX };
        let levels = Vec::from_iter(pixels(&tiled(&[empty, flags << 29 | 1])).iter().map(|pixel| pixel[0]));
        assert_eq!(levels, [0, 0, a, b, 0, 0, a, b, 0, 0, c, d, 0, 0, c, d], "{flags:03b}");
    }
}

#[test]
fn each_blend_mode_mixes_with_what_is_below_and_is_plain_over_nothing() {
    // Worked out from each mode's formula.
    let modes = [
        ("normal", [40, 160, 220]),
        ("multiply", [31, 63, 43]),
        ("screen", [209, 197, 227]),
        ("overlay", [162, 125, 86]),
        ("darken", [40, 100, 50]),
        ("lighten", [200, 160, 220]),
        ("dodge", [237, 255, 255]),
        ("burn", [0, 8, 17]),
        ("hard light", [63, 140, 199]),
        ("soft light", [170, 115, 96]),
        ("difference", [160, 60, 170]),
        ("exclusion", [177, 135, 184]),
        ("hue", [49, 149, 199]),
        ("saturation", [215, 95, 35]),
        ("colour", [34, 154, 214]),
        ("luminosity", [206, 106, 56]),
        ("addition", [240, 255, 255]),
        ("subtract", [160, 0, 0]),
        ("divide", [255, 159, 58]),
    ];
    let below = cel_chunk(0, 0, &[words(&[1, 1]), vec![200, 100, 50, 255]]);
    let above = cel_chunk(1, 0, &[words(&[5, 2]), [40, 160, 220, 255].repeat(10)]);
    for (mode, (name, expected)) in (0..).zip(modes) {
        let layers = [layer_chunk([1, 0, 0], 0), layer_chunk([1, 0, 0], mode)];
        let shown = pixels(&file(1, 32, &[&[&layers[..], &[below.clone(), above.clone()]].concat()]));
        assert!(shown[0].iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{name}: {shown:?}");
        assert_eq!(shown[1], [40, 160, 220, 255], "{name}");
    }
}

#[test]
fn the_transparent_index_is_a_colour_on_the_background_layer() {
    let palette = chunk(0x0004, &[words(&[1]), vec![0, 2, 10, 0, 0, 20, 0, 0]]);
    let cel = cel_chunk(0, 2, &[words(&[2, 1]), deflated(&[0, 1])]);
    let with = |flags| pixels(&file(1, 8, &[&[palette.clone(), layer_chunk([flags, 0, 0], 0), cel.clone()]]));
    assert_eq!(with(1)[..2], [[0; 4], [20, 0, 0, 255]]);
    assert_eq!(with(9)[..2], [[10, 0, 0, 255], [20, 0, 0, 255]]);
}

#[test]
fn a_long_palette_does_not_matter_to_a_picture_in_full_colour() {
    let palette = chunk(0x2019, &[longs(&[300, 0, 299, 0, 0]), vec![0; 6 * 300]]);
    let cel = cel_chunk(0, 0, &[words(&[1, 1]), vec![7, 8, 9, 255]]);
    assert_eq!(pixels(&file(1, 32, &[&[palette, layer_chunk([1, 0, 0], 0), cel]]))[0], [7, 8, 9, 255]);
}

#[test]
fn a_cel_must_hold_the_pixels_that_it_declares_and_be_within_the_limits() {
    let load = |size: [u16; 2]| {
        let cel = cel_chunk(0, 2, &[words(&size), deflated(&[255; 8])]);
        Sheet::from_aseprite(&file(1, 32, &[&[layer_chunk([1, 0, 0], 0), cel]]))
    };
    assert!(load([2, 1]).is_ok());
    assert_fails(load([1, 1]), &["damaged"]);
    assert_fails(load([3, 1]), &["damaged"]);
    assert_fails(load([60_000, 60_000]), &["a cel", "limit"]);
}

#[test]
fn aseprite_layers_are_flattened_as_aseprite_shows_them() {
    let [plain, hidden_group, member, reference] = [[1, 0, 0], [0, 1, 0], [1, 0, 1], [65, 0, 0]];
    let cels =
        [(0, 0, 255, 9, 10), (4, 0, 255, 0, 20), (2, 1, 255, 0, 30), (3, 2, 255, 0, 40), (5, 3, 51, 0, 255)];
    let sheet =
        Sheet::from_aseprite(&aseprite(&[plain, hidden_group, member, reference, plain, plain], &cels))
            .unwrap();
    assert_eq!(
        sheet.texture().to_pixmap().data(),
        [[10, 0, 0, 255], [0; 4], [0; 4], [51, 0, 0, 51]].as_flattened()
    );
    assert_fails(Sheet::from_aseprite(&aseprite(&[plain], &[(1, 0, 255, 0, 0)])), &["damaged"]);
}

#[test]
fn an_aseprite_file_gives_its_tags_and_glitches_like_any_texture() {
    let sheet = Sheet::load(project_file("examples/assets/platformer/fox.aseprite")).unwrap();
    assert_eq!(sheet.animations(), ["all", "fall", "idle", "jump", "run"]);
    assert_eq!(frames_played(&sheet, "idle", 6), [0, 0, 0, 0, 0, 1]);
    let show = || picture_of(AnimatedSprite::new(&sheet).at(16.0, 16.0));
    let untouched = show();
    sheet.texture().glitch(Glitch::new(4).seed(3));
    assert!(show() != untouched);
    sheet.texture().restore();
    assert!(show() == untouched);
}

#[test]
fn a_cut_aseprite_file_is_an_error_and_a_damaged_one_never_panics() {
    let whole = aseprite(&[[1, 0, 0], [1, 0, 0]], &[(0, 0, 255, 0, 10), (1, 0, 99, 0, 20)]);
    for place in 0..whole.len() {
        assert!(Sheet::from_aseprite(&whole[..place]).is_err(), "cut at {place}");
        for byte in [0, 1, 2, 3, 8, 16, 255] {
            let mut damaged = whole.clone();
            damaged[place] = byte;
            drop(Sheet::from_aseprite(&damaged));
        }
    }
}
