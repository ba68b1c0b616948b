//! The frame codec, which serves every game.
//!
//! Both ends expect each value to change as much as it did last time, and a delta frame holds
//! only the surprises. A key frame holds each value and its last change. The first value is
//! the frame's time. Any tables come last, and name their rows by place, so no id travels.

mod bits;
mod decode_table;
mod encode_table;
mod track;

use shindig_core::{EntityTable, Frame, Millis};

use self::bits::{BitReader, BitWriter};
use self::decode_table::TableDecoder;
use self::encode_table::TableEncoder;
use self::track::Track;
use crate::WireError;

/// Encodes the frames of one group in one match, once for all its viewers.
#[derive(Clone, Debug, Default)]
pub struct FrameEncoder {
    tracks: Vec<Track>,
    tables: Vec<TableEncoder>,
}

impl FrameEncoder {
    /// Appends `frame`, for decoders that have had the one before.
    ///
    /// # Panics
    /// If no decoder would take it. A frame from a match has [been checked](Frame::assert_within_limits).
    pub fn encode(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let time = frame.at.0 as i32;
        let mut writer = BitWriter::new(out);
        if self.tracks.len() == frame.values.len() + 1 {
            writer.bit(false);
            writer.signed(self.tracks[0].follow(time));
            for (track, &value) in self.tracks[1..].iter_mut().zip(&frame.values) {
                writer.signed(track.follow(value));
            }
        } else {
            frame.assert_within_limits();
            let values = [time].into_iter().chain(frame.values.iter().copied());
            self.tracks = values.map(Track::still).collect();
            writer = self.write_whole_values(writer);
        }
        if !frame.tables.is_empty() || !self.tables.is_empty() {
            writer = self.write_tables(frame, writer);
        }
        writer.finish();
    }

    /// Appends the latest frame in a form that any decoder can start from.
    pub fn key_frame(&self, out: &mut Vec<u8>) {
        let mut writer = self.write_whole_values(BitWriter::new(out));
        self.write_whole_tables(&mut writer);
        writer.finish();
    }

    /// Whether no frame has been encoded yet.
    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }

    // The writer is passed by value, so that `encode` can keep it in registers.
    fn write_whole_values<'a>(&self, mut writer: BitWriter<'a>) -> BitWriter<'a> {
        writer.bit(true);
        writer.signed(self.tracks.len() as i32);
        for track in &self.tracks {
            writer.signed(track.value);
            writer.signed(track.slope);
        }
        writer
    }

    #[inline(never)]
    fn write_tables<'a>(&mut self, frame: &Frame, mut writer: BitWriter<'a>) -> BitWriter<'a> {
        frame.assert_within_limits();
        let columns = frame.tables.iter().map(|table| table.width);
        if !columns.eq(self.tables.iter().map(TableEncoder::columns)) {
            self.tables = frame.tables.iter().map(TableEncoder::new).collect();
            self.write_whole_tables(&mut writer);
            return writer;
        }
        writer.bit(true);
        writer.bit(false);
        for (encoder, table) in self.tables.iter_mut().zip(&frame.tables) {
            encoder.write_changes(table, &mut writer);
        }
        writer
    }

    fn write_whole_tables(&self, writer: &mut BitWriter) {
        if self.tables.is_empty() {
            return;
        }
        writer.bit(true);
        writer.bit(true);
        writer.unsigned(self.tables.len() as u32);
        self.tables.iter().for_each(|table| table.write_whole(writer));
    }
}

/// Decodes what a [`FrameEncoder`] wrote.
#[derive(Clone, Debug, Default)]
pub struct FrameDecoder {
    tracks: Vec<Track>,
    tables: Vec<TableDecoder>,
    /// Whether `tables` are those of the last frame. They are kept if not, to count their ids on.
    has_tables: bool,
}

impl FrameDecoder {
    /// Reads one frame's time, values and tables into `frame`. It numbers each table's rows itself,
    /// from 0, and gives them all new ids when they come whole.
    ///
    /// # Errors
    /// If `bytes` is not a frame that can follow the last. Only a key frame is then accepted.
    pub fn decode(&mut self, bytes: &[u8], frame: &mut Frame) -> Result<(), WireError> {
        if self.read(&mut BitReader::new(bytes)).is_none() {
            self.tracks.clear();
            self.has_tables = false;
        }
        let (time, values) = self.tracks.split_first().ok_or(WireError::Frame)?;
        frame.at = Millis((time.value as u32).into());
        frame.values.clear();
        frame.values.extend(values.iter().map(|track| track.value));
        let tables = if self.has_tables { &*self.tables } else { &[] };
        frame.tables.resize_with(tables.len(), EntityTable::default);
        tables.iter().zip(&mut frame.tables).for_each(|(decoder, table)| decoder.show(table));
        Ok(())
    }

    fn read(&mut self, reader: &mut BitReader) -> Option<()> {
        self.read_values(reader)?;
        self.tracks.first()?;
        let had_tables = std::mem::replace(&mut self.has_tables, reader.bit() == Some(true));
        if self.has_tables { self.read_tables(reader, had_tables) } else { Some(()) }
    }

    fn read_values(&mut self, reader: &mut BitReader) -> Option<()> {
        if reader.bit()? {
            let count = usize::try_from(reader.signed()?).ok();
            let count = count.filter(|&count| count <= 1 + Frame::MAX_VALUES)?;
            let track = |_| Some(Track { value: reader.signed()?, slope: reader.signed()? });
            self.tracks = (0..count).map(track).collect::<Option<_>>()?;
            return Some(());
        }
        self.tracks.iter_mut().try_for_each(|track| reader.signed().map(|by| track.step(by)))
    }

    #[inline(never)]
    fn read_tables(&mut self, reader: &mut BitReader, had_tables: bool) -> Option<()> {
        let room = &mut { Frame::MAX_TABLE_VALUES };
        if reader.bit()? {
            self.tables.resize_with(reader.count(Frame::MAX_TABLES)?, TableDecoder::default);
            return self.tables.iter_mut().try_for_each(|table| table.read_whole(reader, room));
        }
        had_tables.then_some(())?;
        self.tables.iter_mut().try_for_each(|table| table.read_changes(reader, room))
    }
}
