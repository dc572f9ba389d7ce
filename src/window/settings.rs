//! What an `App` is told, by its game and by the environment.

use std::env;
use std::path::PathBuf;
use std::str::FromStr;

use crate::base::limits::MAX_RUN_SECONDS;
use crate::base::{Error, Result};

#[derive(Debug)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub(super) struct WindowSettings {
    pub title: String,
    pub scale: Option<u32>,
    pub debug: bool,
    pub live_reload: bool,
}

/// The environment variables.
#[derive(Debug)]
pub(super) struct Settings {
    pub record: Option<PathBuf>,
    pub seconds: Option<f32>,
    pub fps: Option<f64>,
    pub replay: Option<PathBuf>,
    pub save_replay: Option<PathBuf>,
    pub window: Option<bool>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub debug: Option<bool>,
}

impl Settings {
    pub fn from_environment() -> Result<Self> {
        Ok(Self {
            record: path("HALFCART_RECORD"),
            seconds: number("HALFCART_SECONDS", &format!("above 0 and at most {MAX_RUN_SECONDS}"), |&s| {
                s > 0.0 && s <= MAX_RUN_SECONDS
            })?,
            fps: number("HALFCART_FPS", "from 1 to 60", |fps| (1.0..=60.0).contains(fps))?,
            replay: path("HALFCART_REPLAY"),
            save_replay: path("HALFCART_SAVE_REPLAY"),
            window: switch("HALFCART_WINDOW")?,
            seed: number("HALFCART_SEED", "a whole number from 0 up", |_| true)?,
            threads: number("HALFCART_THREADS", "a whole number from 1 up", |&threads| threads > 0)?,
            debug: switch("HALFCART_DEBUG")?,
        })
    }

    pub fn wants_window(&self) -> bool {
        self.window.unwrap_or(self.record.is_none())
    }
}

fn path(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn number<T: FromStr>(name: &str, expected: &str, is_valid: impl Fn(&T) -> bool) -> Result<Option<T>> {
    let Some(value) = path(name) else { return Ok(None) };
    let number = value.to_str().and_then(|text| text.trim().parse().ok()).filter(is_valid);
    number.map(Some).ok_or_else(|| Error::new(format!("{name} is {value:?}, and must be {expected}")))
}

fn switch(name: &str) -> Result<Option<bool>> {
    Ok(number(name, "0 or 1", |&value: &u8| value <= 1)?.map(|value| value == 1))
}
