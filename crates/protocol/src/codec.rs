//! The frame codec, which serves every game.
//!
//! Both ends expect each value to change as much as it did last time, and a delta frame holds
//! only the surprises. A key frame holds each value and its last change. The first value is
//! the frame's time.

use shindig_core::{Frame, Millis};

use crate::WireError;
use crate::bits::{BitReader, BitWriter};

/// Far more values than a game of 62 seats needs.
const MAX_VALUES: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
struct Track {
    value: i32,
    slope: i32,
}

impl Track {
    /// Moves on to `value`, and returns the surprise.
    fn follow(&mut self, value: i32) -> i32 {
        let surprise = value.wrapping_sub(self.value).wrapping_sub(self.slope);
        self.step(surprise);
        surprise
    }

    fn step(&mut self, surprise: i32) {
        self.slope = self.slope.wrapping_add(surprise);
        self.value = self.value.wrapping_add(self.slope);
    }
}

/// Encodes one match's frames, once for all who watch it.
#[derive(Clone, Debug, Default)]
pub struct FrameEncoder {
    tracks: Vec<Track>,
}

impl FrameEncoder {
    /// Appends `frame`, for decoders that have had the one before.
    pub fn encode(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let time = frame.at.0 as i32;
        if self.tracks.len() != frame.values.len() + 1 {
            let values = [time].into_iter().chain(frame.values.iter().copied());
            self.tracks = values.map(|value| Track { value, slope: 0 }).collect();
            return self.key_frame(out);
        }
        let mut writer = BitWriter::new(out);
        writer.bits(0, 1);
        writer.signed(self.tracks[0].follow(time));
        for (track, &value) in self.tracks[1..].iter_mut().zip(&frame.values) {
            writer.signed(track.follow(value));
        }
        writer.finish();
    }

    /// Appends the latest frame in a form that any decoder can start from.
    pub fn key_frame(&self, out: &mut Vec<u8>) {
        let mut writer = BitWriter::new(out);
        writer.bits(1, 1);
        writer.signed(self.tracks.len() as i32);
        for track in &self.tracks {
            writer.signed(track.value);
            writer.signed(track.slope);
        }
        writer.finish();
    }

    /// Whether no frame has been encoded yet.
    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }
}

/// Decodes what a [`FrameEncoder`] wrote.
#[derive(Clone, Debug, Default)]
pub struct FrameDecoder {
    tracks: Vec<Track>,
}

impl FrameDecoder {
    /// Reads one frame's time and values into `frame`.
    ///
    /// # Errors
    /// If `bytes` is not a frame that can follow the last. Only a key frame is then accepted.
    pub fn decode(&mut self, bytes: &[u8], frame: &mut Frame) -> Result<(), WireError> {
        if self.read(&mut BitReader::new(bytes)).is_none() {
            self.tracks.clear();
        }
        let (time, values) = self.tracks.split_first().ok_or(WireError::Frame)?;
        frame.at = Millis((time.value as u32).into());
        frame.values.clear();
        frame.values.extend(values.iter().map(|track| track.value));
        Ok(())
    }

    fn read(&mut self, reader: &mut BitReader) -> Option<()> {
        if reader.bit()? {
            let count = usize::try_from(reader.signed()?).ok().filter(|&n| n <= MAX_VALUES)?;
            let track = |_| Some(Track { value: reader.signed()?, slope: reader.signed()? });
            self.tracks = (0..count).map(track).collect::<Option<_>>()?;
            return Some(());
        }
        self.tracks.iter_mut().try_for_each(|track| reader.signed().map(|by| track.step(by)))
    }
}
