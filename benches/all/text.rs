//! Benchmarks of text.
