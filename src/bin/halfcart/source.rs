use std::num::NonZeroUsize;
use std::path::PathBuf;

use halfcart::{Result, Scene};

/// The arguments that say which scene to draw, and how.
#[derive(Clone, clap::Args)]
pub struct Source {
    /// A scene file
    #[arg(value_name = "SCENE")]
    pub path: PathBuf,
    /// How many threads may paint, counting the main one [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Source {
    pub fn load(&self) -> Result<Scene> {
        let mut scene = Scene::load(&self.path)?;
        if let Some(threads) = self.threads {
            scene.set_threads(threads.get());
        }
        Ok(scene)
    }
}
