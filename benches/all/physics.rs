//! Benchmarks of physics.
