use crate::base::limits::MAX_UNPACKED_PIXELS;
use crate::base::{Error, Result};

/// Counts the pixels that one file unpacks to, since a small file can name a large picture many times.
#[derive(Default)]
pub(crate) struct PixelBudget {
    spent: u64,
}

impl PixelBudget {
    pub fn spend(&mut self, pixels: u64) -> Result {
        self.spent = self.spent.saturating_add(pixels);
        if self.spent > MAX_UNPACKED_PIXELS {
            return Err(Error::new(format!(
                "its pictures unpack past the limit of {MAX_UNPACKED_PIXELS} pixels"
            )));
        }
        Ok(())
    }
}
