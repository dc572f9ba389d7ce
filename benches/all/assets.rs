//! Benchmarks of assets.
