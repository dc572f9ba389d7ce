//! Tile maps: a frame while the camera moves, the memory of a layer, and the mover.

use divan::Bencher;
use halfcart::prelude::*;

/// Solid ground, and a layer of scattered tiles over it.
fn map(side: i32) -> Node<TileMap> {
    let texels: Vec<u8> =
        (0..128 * 128).flat_map(|index: u32| [index as u8, (index / 128) as u8, 90, 255]).collect();
    let tiles = Tileset::grid(&Texture::from_rgba(128, 128, &texels).unwrap(), 16, 16).unwrap();
    let cells = (0..side * side).map(|index| (index % side, index / side));
    let tile = |(x, y): (i32, i32)| ((x, y), Tile::new((x * 7 + y * 13) as u32 % 64));
    TileMap::new(&tiles.with_solidity(Solidity::Solid, 0..8).unwrap())
        .with_tiles("ground", cells.clone().map(tile))
        .with_tiles("things", cells.filter(|(x, y)| (x + y * 3) % 7 == 0).map(tile))
}

/// 1280 × 720 on one thread, with every pixel repainted.
#[divan::bench(args = [100, 1000], sample_count = 500)]
fn map_frame(bencher: Bencher, side: i32) {
    let mut scene = Scene::new(1280, 720);
    scene.set_threads(1);
    scene.add(map(side));
    let mut step = 0.0;
    bencher.bench_local(|| {
        step = (step + 1.0) % 128.0;
        scene.camera.position = Vec2::splat(side as f32 * 8.0) + step;
        scene.render();
    });
}

/// Also prints the growth of resident memory for each cell of a layer, where the system tells it.
#[divan::bench(sample_count = 1, sample_size = 1)]
fn fill_16_million_cells() -> TileGrid {
    let resident = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    let before = resident();
    let grid = (0..16_000_000).map(|index| ((index % 4000, index / 4000), Tile::new(1))).collect();
    if let Some((before, after)) = before.zip(resident()) {
        eprintln!("{:.2} bytes a tile", (after - before) * 1024.0 / 16e6);
    }
    grid
}

#[divan::bench]
fn sweep(bencher: Bencher) {
    let map = map(1000);
    bencher.bench_local(|| map.sweep(divan::black_box([8000.0, 8000.0, 12.0, 14.0]), (30.0, 40.0)));
}
