//! Assets: finding, embedding, reading and reloading them.
