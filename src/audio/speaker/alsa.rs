//! Output on Linux. libasound is loaded at run time, so that a game builds without its headers and
//! starts without the library. PipeWire and PulseAudio both serve ALSA's default device.

#![allow(unsafe_code, reason = "calls into a C library")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use kira::backend::Renderer;
use libloading::Library;

use crate::audio::playback::SAMPLE_RATE;
use crate::base::{Error, Result};

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_INTERLEAVED: c_int = 3;
const LATENCY: Duration = Duration::from_millis(40);
const BLOCK_SAMPLES: usize = 256;

/// Plays until the other end hangs up.
pub(super) fn play(mut renderer: Renderer, hang_up: &Receiver<()>) -> Result {
    let device = Device::open()?;
    let block_time = Duration::from_secs_f64(BLOCK_SAMPLES as f64 / f64::from(SAMPLE_RATE));
    let mut block = [[0.0; 2]; BLOCK_SAMPLES];
    while hang_up.try_recv() == Err(TryRecvError::Empty) {
        let started = Instant::now();
        renderer.on_start_processing();
        renderer.process(block.as_flattened_mut(), 2);
        device.write(&block.map(|pair| pair.map(|sample| ((sample * 32767.0).round() as i16).to_le())))?;
        // A real device sets the pace. One that never blocks, such as `null`, would have us spin.
        std::thread::sleep((block_time / 4).saturating_sub(started.elapsed()));
    }
    Ok(())
}

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// The functions that we call, with the signatures of `alsa/pcm.h` and `alsa/error.h`.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    set_thread_error_handler: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    _library: Library,
}

impl Alsa {
    /// The library stays loaded, because its plug-ins may leave threads behind.
    fn get() -> Result<&'static Self> {
        static ALSA: OnceLock<Result<Alsa>> = OnceLock::new();
        let load =
            || Self::load().map_err(|error| Error::new(format!("cannot load libasound.so.2: {error}")));
        ALSA.get_or_init(load).as_ref().map_err(Error::clone)
    }

    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: loading libasound has no preconditions, each field has its function's signature, and
        // the pointers live no longer than the library beside them.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                open: *library.get("snd_pcm_open")?,
                set_params: *library.get("snd_pcm_set_params")?,
                write: *library.get("snd_pcm_writei")?,
                recover: *library.get("snd_pcm_recover")?,
                close: *library.get("snd_pcm_close")?,
                describe: *library.get("snd_strerror")?,
                set_thread_error_handler: *library.get("snd_lib_error_set_local")?,
                _library: library,
            })
        }
    }

    fn check(&self, status: c_int, failure: &str) -> Result {
        if status >= 0 {
            return Ok(());
        }
        // SAFETY: `snd_strerror` returns a C string for any number.
        let cause = unsafe { CStr::from_ptr((self.describe)(status)) };
        Err(Error::new(format!("{failure} ({})", cause.to_string_lossy())))
    }
}

/// The default device, open for 16-bit stereo.
struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    fn open() -> Result<Self> {
        let alsa = Alsa::get()?;
        let mut pcm = ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, and `pcm` is used only once it is open.
        unsafe {
            // Otherwise ALSA prints eight lines of its own when there is no card.
            (alsa.set_thread_error_handler)(ignore);
            alsa.check(
                (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0),
                "no sound device opens",
            )?;
            let device = Self { alsa, pcm };
            let latency = LATENCY.as_micros() as c_uint;
            let status =
                (alsa.set_params)(pcm, FORMAT_S16_LE, ACCESS_INTERLEAVED, 2, SAMPLE_RATE, 1, latency);
            alsa.check(status, "the sound device cannot play 48 kHz stereo")?;
            Ok(device)
        }
    }

    fn write(&self, mut samples: &[[i16; 2]]) -> Result {
        while !samples.is_empty() {
            // SAFETY: the device is open, and reads as many pairs of `i16` as the slice has.
            let written =
                unsafe { (self.alsa.write)(self.pcm, samples.as_ptr().cast(), samples.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(count) => samples = &samples[count..],
                Err(_) => {
                    // SAFETY: the device is open. This restarts it after an underrun or a suspend.
                    let status = unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) };
                    self.alsa.check(status, "the sound device was lost")?;
                }
            }
        }
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
