//! Benchmarks of effects.
