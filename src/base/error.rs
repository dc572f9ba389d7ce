use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in halfcart that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What went wrong, and in which file.
///
/// ```
/// let error = halfcart::Error::new("the level has no exit").in_file("level.tmx");
/// assert_eq!(error.to_string(), "level.tmx: the level has no exit");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    cause: String,
}

impl Error {
    /// An error with this cause.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, cause: cause.to_string() }
    }

    /// Names the file at fault. If the error already names another, such as an image that a map
    /// refers to, the message shows both, outermost first.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        let file = file.as_ref();
        if self.file() == Some(file) {
            return self;
        }
        Self { file: Some(file.to_owned()), cause: self.to_string() }
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", file.display(), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

// `main` prints a returned error with `Debug`, so that has to be the readable message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}
