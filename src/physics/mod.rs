//! Collision: which nodes overlap.

mod body;
mod broad;
mod convex;
mod overlap;
