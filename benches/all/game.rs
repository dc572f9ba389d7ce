//! Benchmarks of game.
