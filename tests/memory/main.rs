//! Tests that count the heap, which is why they are a program of their own and run one at a time.
//!
//! `cargo test --release --test memory -- --ignored --nocapture` plays the full hours.

mod heap;
mod soak;
mod surfaces;
