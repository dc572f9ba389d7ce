//! Records a running game. Frames are encoded on a thread of their own, so a live run keeps its pace.

use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use tiny_skia::Pixmap;

use crate::base::Result;
use crate::game::picture::opaque;
use crate::game::{Player, Recorder, TICKS_PER_SECOND};

/// The game waits when this many are not yet encoded, which keeps memory flat.
const MAX_WAITING_FRAMES: usize = 4;

pub(super) struct Recording {
    fps: f64,
    frames: u64,
    is_animation: bool,
    encoder: Option<(SyncSender<Pixmap>, JoinHandle<Result<Recorder>>)>,
}

impl Recording {
    pub fn start(path: &Path, fps: f64) -> Result<Self> {
        let mut recorder = Recorder::create(path, fps)?;
        let is_animation = recorder.is_animation();
        let (sender, pictures) = sync_channel(MAX_WAITING_FRAMES);
        let encode =
            move || pictures.iter().try_for_each(|picture| recorder.add(&picture)).map(|()| recorder);
        Ok(Self {
            fps,
            frames: 0,
            is_animation,
            encoder: Some((sender, thread::Builder::new().spawn(encode)?)),
        })
    }

    /// Takes the frame that falls in the tick just run, if one does.
    pub fn follow(&mut self, player: &mut Player) -> Result {
        let is_due = self.frames as f64 * f64::from(TICKS_PER_SECOND) < player.tick() as f64 * self.fps;
        if self.is_animation && is_due { self.add(player) } else { Ok(()) }
    }

    pub fn finish(mut self, player: &mut Player) -> Result {
        if self.frames == 0 {
            self.add(player)?;
        }
        self.stop()?.map_or(Ok(()), Recorder::finish)
    }

    fn add(&mut self, player: &mut Player) -> Result {
        self.frames += 1;
        match &self.encoder {
            Some((sender, _)) if sender.send(opaque(player.render())).is_ok() => Ok(()),
            // The thread hangs up only when it has failed.
            _ => self.stop().map(drop),
        }
    }

    fn stop(&mut self) -> Result<Option<Recorder>> {
        let Some((sender, thread)) = self.encoder.take() else { return Ok(None) };
        drop(sender);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(Some)
    }
}

/// Waits for the thread, so that an unfinished file is gone before the process ends.
impl Drop for Recording {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
