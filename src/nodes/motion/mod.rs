//! Nodes that move by themselves or repeat a texture.
