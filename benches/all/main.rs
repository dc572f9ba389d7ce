//! Benchmarks through the public API: `cargo bench`, or `cargo bench -- FILTER`.

mod assets;
mod effects;
mod game;
mod physics;
mod render;
mod text;

fn main() {
    divan::main();
}
