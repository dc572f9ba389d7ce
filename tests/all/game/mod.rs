//! Tests of the game layer.
