//! The frame codec: any bytes are decoded or refused, and any values and tables survive the round trip.

use shindig_core::{EntityTable, Frame, Millis};
use shindig_protocol::{FrameDecoder, FrameEncoder};

pub fn check(data: &[u8]) {
    let messages = || data.split(|&byte| byte == b'\n');
    let mut decoder = FrameDecoder::default();
    let mut frame = Frame::default();
    let mut relay = Relay::default();
    let mut has_failed = true;
    for bytes in messages() {
        let before = frame.clone();
        let is_read = decoder.decode(bytes, &mut frame).is_ok();
        if is_read {
            assert!(!has_failed || bytes[0] >= 0x80, "a delta was read with nothing to follow");
            assert!(frame.values.len() < 8 * bytes.len(), "a value takes at least a bit");
            relay.carry(&frame);
        } else {
            assert_eq!(frame, before, "a refused frame was shown");
        }
        has_failed = !is_read;
    }
    for bytes in messages() {
        let mut values = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word));
        let at = Millis((values.next().unwrap_or_default() as u32).into());
        relay.carry(&Frame { at, values: values.collect(), ..Frame::default() });
    }
    for bytes in messages() {
        relay.carry(&Frame { tables: vec![table(bytes)], ..Frame::default() });
    }
}

/// Each three bytes are an id and two values. Ids may repeat and come in any order.
fn table(bytes: &[u8]) -> EntityTable {
    let rows = bytes.as_chunks().0.iter();
    let values = |&[_, small, large]: &[u8; 3]| [i32::from(small) - 9, i32::from(large) << 24];
    EntityTable {
        width: 2,
        ids: rows.clone().map(|row| row[0].into()).collect(),
        values: rows.flat_map(values).collect(),
        ..EntityTable::default()
    }
}

/// A decoder gives ids of its own.
fn picture(frame: &Frame) -> impl PartialEq + std::fmt::Debug {
    let tables = frame.tables.iter().map(|table| (table.width, table.ids.len(), &table.values));
    (frame.at, &frame.values, Vec::from_iter(tables))
}

#[derive(Default)]
struct Relay {
    encoder: FrameEncoder,
    veteran: FrameDecoder,
    /// It joined at the frame before.
    newcomer: Option<FrameDecoder>,
}

impl Relay {
    fn carry(&mut self, sent: &Frame) {
        let mut next = Vec::new();
        let mut key = Vec::new();
        let mut newcomer = FrameDecoder::default();
        self.encoder.encode(sent, &mut next);
        self.encoder.key_frame(&mut key);
        let followers = self.newcomer.iter_mut().map(|decoder| (decoder, &next));
        for (decoder, bytes) in followers.chain([(&mut self.veteran, &next), (&mut newcomer, &key)])
        {
            let mut got = Frame::default();
            decoder.decode(bytes, &mut got).unwrap();
            assert_eq!(picture(&got), picture(sent));
        }
        self.newcomer = Some(newcomer);
    }
}
