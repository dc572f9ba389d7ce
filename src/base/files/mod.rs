//! The one place that reads and replaces files.

pub(crate) mod live;
mod reading;
pub(crate) mod search;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

pub(crate) use reading::load;
use tempfile::NamedTempFile;

use super::error::{Error, Result};

/// The file that `file` means by `relative`. Either slash separates folders, whatever the platform.
pub(crate) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(relative.replace('\\', "/"))
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::new("the text is not UTF-8; save it as UTF-8")),
    }
}

/// A file being written beside its final place. Until [`NewFile::commit`], whatever is at that place
/// stays as it is, and dropping leaves nothing behind.
#[derive(Debug)]
pub(crate) struct NewFile {
    writer: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl NewFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new()
            .prefix(".halfcart-")
            .make_in(folder, |temporary| File::create_new(temporary))
            .map_err(|error| Error::new(format!("cannot write here: {}", error.kind())).in_file(path))?;
        Ok(Self { writer: BufWriter::new(file), path: path.to_owned() })
    }

    /// Puts the file in place in one step.
    pub(crate) fn commit(self) -> Result {
        let finish = || -> std::io::Result<()> {
            let file = self.writer.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        finish().map_err(|error| Error::new(error).in_file(&self.path))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.writer.flush()
    }
}

/// Replaces a file atomically.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result {
    let mut file = NewFile::create(path)?;
    file.write_all(bytes).map_err(|error| Error::new(error).in_file(path))?;
    file.commit()
}
