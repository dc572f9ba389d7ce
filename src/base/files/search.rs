//! Where a relative path leads: into the executable, or to the first of a few folders that has the file.

use std::collections::BTreeMap;
use std::env;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use crate::base::error::{Error, Result};

/// What a game's asset folder is called, unless it embeds another.
const USUAL_NAME: &str = "assets";

static EMBEDDED: RwLock<Vec<Arc<Embedded>>> = RwLock::new(Vec::new());

/// A folder that was compiled into the executable.
pub(crate) struct Embedded {
    /// The project's folder on the machine that built it.
    pub project: PathBuf,
    /// Where the folder is within the project.
    pub name: PathBuf,
    pub files: BTreeMap<PathBuf, &'static [u8]>,
    /// Whether the folder on disk is read in its place, so that changes to it show.
    pub prefers_disk: bool,
}

impl Embedded {
    pub fn install(self) {
        let mut all = EMBEDDED.write().unwrap_or_else(PoisonError::into_inner);
        all.retain(|other| other.source() != self.source());
        all.push(Arc::new(self));
    }

    fn source(&self) -> PathBuf {
        self.project.join(&self.name)
    }

    /// A path may start with the folder's name, or within the folder.
    fn key(&self, path: &Path) -> PathBuf {
        let path = tidy(path);
        match path.strip_prefix(&self.name) {
            Ok(inner) if !self.files.contains_key(&path) => inner.to_owned(),
            _ => path,
        }
    }

    pub(super) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let key = self.key(path);
        let missing = if key.starts_with("..") {
            "the file is outside the embedded folder; move it in"
        } else if self.source().join(&key).is_file() {
            "the file was not embedded under this name; check its case, or if it is new, save the source \
             file that calls `embed_assets!` and build again"
        } else {
            "there is no such file in the embedded folder"
        };
        self.files.get(&key).map(|bytes| bytes.to_vec()).ok_or_else(|| Error::new(missing))
    }

    /// It also claims what its source has and it lacks, so that a stale build fails on the machine
    /// that made it, and not only on a player's.
    fn root_for(self: &Arc<Self>, path: &Path) -> Option<Root> {
        let on_disk = [self.source(), self.project.clone()].into_iter().find(|root| {
            tidy(&root.join(path)).starts_with(tidy(&self.source())) && root.join(path).is_file()
        });
        match on_disk {
            Some(root) if self.prefers_disk => Some(Root::Disk(root)),
            None if !self.files.contains_key(&self.key(path)) => None,
            _ => Some(Root::Embedded(self.clone())),
        }
    }
}

/// What relative paths start from.
#[derive(Clone)]
pub(super) enum Root {
    Embedded(Arc<Embedded>),
    Disk(PathBuf),
}

impl Root {
    /// The first place that has the file, or else the working directory.
    pub fn holding(path: &Path) -> Self {
        let search = || {
            let embedded = EMBEDDED.read().unwrap_or_else(PoisonError::into_inner);
            let on_disk = || folders().find(|folder| folder.join(path).exists()).map(Self::Disk);
            embedded.iter().find_map(|folder| folder.root_for(path)).or_else(on_disk)
        };
        path.is_relative().then(search).flatten().unwrap_or(Self::Disk(PathBuf::new()))
    }
}

/// The working directory, cargo's project and the executable's own places, each before its asset folder.
fn folders() -> impl Iterator<Item = PathBuf> {
    let beside_executable = std::iter::once_with(|| {
        let folder = env::current_exe().ok()?.parent()?.to_owned();
        let project = folder.ancestors().find(|above| above.join("Cargo.toml").is_file()).map(Path::to_owned);
        let bundle = folder.ends_with("Contents/MacOS").then(|| folder.with_file_name("Resources"));
        Some([Some(folder), bundle, project])
    });
    [Some(PathBuf::new()), env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)]
        .into_iter()
        .chain(beside_executable.flatten().flatten())
        .flatten()
        .flat_map(|folder| [folder.clone(), folder.join(USUAL_NAME)])
}

/// The path without `.`, and without `..` where it can be worked out from the text.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}
