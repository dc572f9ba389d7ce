use serde::Serialize;
use serde::de::DeserializeOwned;

use super::parts::Frame;
use crate::base::Result;

/// Saves. See [`Saves`](crate::Saves).
impl Frame {
    /// Keeps a value for later runs.
    ///
    /// # Errors
    /// As [`Saves::save`](crate::Saves::save).
    pub fn save<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result {
        self.saves.save(name, value)
    }

    /// The value saved under `name`, or `None` if there is none.
    ///
    /// # Errors
    /// As [`Saves::load`](crate::Saves::load).
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.saves.load(name)
    }

    /// The value saved under `name`, or the default. A save that cannot be loaded is reported on
    /// standard error, and does not stop the game.
    pub fn load_or_default<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        self.load(name).inspect_err(|error| eprintln!("halfcart: {error}")).ok().flatten().unwrap_or_default()
    }
}
