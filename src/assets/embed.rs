use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, DirEntry};

use crate::base::files::search::{Embedded, tidy};

/// Compiles the game's `assets` folder into the executable. Put it on the first line of `main`.
///
/// Loaders then find its files by the same paths as before, with or without `assets/` in front. A debug
/// build, or any build that cargo starts, reads the folder itself while it is there, so live reload works.
///
/// ```ignore
/// halfcart::embed_assets!();
/// ```
///
/// Another folder of the project is named like this:
///
/// ```
/// halfcart::embed_assets!("$CARGO_MANIFEST_DIR/examples/assets/platformer");
/// let level = halfcart::TileMap::load("level.tmx")?;
/// # Ok::<(), halfcart::Error>(())
/// ```
///
/// Cargo builds again when an embedded file changes, but cannot see that one was added. Loading such a
/// file is an error that says so, on the machine that built the game too.
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::embedding::include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::embedding::install(&FOLDER, env!("CARGO_MANIFEST_DIR"), $folder, cfg!(debug_assertions));
    }};
}

/// What [`embed_assets`] expands to.
#[doc(hidden)]
pub mod embedding {
    pub use include_dir;

    pub use super::install;
}

#[doc(hidden)]
pub fn install(folder: &'static Dir<'static>, project: &str, name: &str, is_debug: bool) {
    let (mut files, mut pending) = (BTreeMap::new(), Vec::from_iter(folder.entries()));
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(inner) => pending.extend(inner.entries()),
            DirEntry::File(file) => drop(files.insert(file.path().to_owned(), file.contents())),
        }
    }
    let name = tidy(Path::new(&name.replace("$CARGO_MANIFEST_DIR", ".")));
    let is_from_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|running| running == project);
    Embedded { project: project.into(), name, files, prefers_disk: is_debug || is_from_cargo }.install();
}
