//! Output on Windows and macOS, through cpal.

use std::sync::mpsc::Receiver;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::Renderer;

use crate::base::{Error, Result};

/// Plays until the other end hangs up.
pub(super) fn play(mut renderer: Renderer, hang_up: &Receiver<()>) -> Result {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or_else(|| Error::new("there is no sound device"))?;
    let config = device.default_output_config().map_err(Error::new)?.config();
    let channels = config.channels;
    renderer.on_change_sample_rate(config.sample_rate);
    let mix = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        renderer.on_start_processing();
        renderer.process(samples, channels);
    };
    // An underrun passes by itself, and a device that is unplugged leaves the game silent.
    let stream = device.build_output_stream(config, mix, |_| {}, None).map_err(Error::new)?;
    stream.play().map_err(Error::new)?;
    hang_up.recv().ok();
    Ok(())
}
