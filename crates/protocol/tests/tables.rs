//! Tables of entities give back what was put in, to a decoder that joins at any frame.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use shindig_core::{EntityTable, Frame, Millis};
use shindig_protocol::{FrameDecoder, FrameEncoder};

fn table<const N: usize>(rows: impl IntoIterator<Item = (u32, [i32; N])>) -> EntityTable {
    let (ids, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    EntityTable { width: N, ids, values: rows.concat(), ..EntityTable::default() }
}

fn frame(tables: impl Into<Vec<EntityTable>>) -> Frame {
    Frame { tables: tables.into(), ..Frame::default() }
}

fn encode(encoder: &mut FrameEncoder, frame: &Frame) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.encode(frame, &mut bytes);
    bytes
}

fn decode(decoder: &mut FrameDecoder, bytes: &[u8]) -> Option<Frame> {
    let mut frame = Frame::default();
    decoder.decode(bytes, &mut frame).ok().map(|()| frame)
}

/// A decoder gives ids of its own.
fn without_ids(mut frame: Frame) -> Frame {
    frame.tables.iter_mut().for_each(|table| table.ids.fill(0));
    frame
}

fn any_frame() -> impl Strategy<Value = Frame> {
    let value = prop_oneof![8 => -1..2, 2 => -3000..3000, 1 => any::<i32>()];
    let rows = prop::collection::vec((0..12_u32, prop::array::uniform2(value)), 0..10);
    // The first table is in the order of its ids, as a feed's is. The second is in any order.
    let tables = (rows.clone(), rows).prop_map(|(mut first, second)| {
        first.sort_by_key(|&(id, _)| id);
        first.dedup_by_key(|&mut (id, _)| id);
        vec![table(first), table(second)]
    });
    let table_count = prop_oneof![12 => Just(2), 1 => 0..2_usize];
    let value_count = prop_oneof![6 => Just(1), 1 => 0..3_usize];
    (tables, table_count, value_count).prop_map(|(tables, table_count, value_count)| Frame {
        values: vec![5; value_count],
        ..frame(&tables[..table_count])
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_decoder_that_joins_at_any_frame_has_the_same_picture(frames in prop::collection::vec(any_frame(), 1..16)) {
        let mut encoder = FrameEncoder::default();
        let mut decoders = vec![FrameDecoder::default()];
        let mut stalled = FrameDecoder::default();
        for (index, sent) in frames.into_iter().enumerate() {
            let delta = encode(&mut encoder, &sent);
            let wanted = Some(without_ids(sent));
            for decoder in &mut decoders {
                prop_assert_eq!(&decode(decoder, &delta).map(without_ids), &wanted);
            }
            let mut key = Vec::new();
            encoder.key_frame(&mut key);
            let mut newcomer = FrameDecoder::default();
            prop_assert_eq!(&decode(&mut newcomer, &key).map(without_ids), &wanted);
            decoders.push(newcomer);
            if index % 3 == 0 {
                prop_assert_eq!(&decode(&mut stalled, &key).map(without_ids), &wanted);
            }
        }
    }

    #[test]
    fn a_decoder_keeps_an_id_for_as_long_as_the_encoder_does(
        steps in prop::collection::vec((prop::collection::vec(any::<bool>(), 12), 0..4_u32), 1..16),
    ) {
        let mut encoder = FrameEncoder::default();
        let mut decoder = FrameDecoder::default();
        let mut ids = BTreeSet::new();
        let mut next = 0;
        for (stays, arrivals) in steps {
            ids.retain(|&id| stays[id as usize % 12]);
            ids.extend(next..next + arrivals);
            next += arrivals;
            let sent = frame([table(ids.iter().map(|&id| (id, [0])))]);
            prop_assert_eq!(decode(&mut decoder, &encode(&mut encoder, &sent)), Some(sent));
        }
    }

    #[test]
    fn a_frame_that_is_cut_short_or_damaged_never_panics(frames in prop::collection::vec(any_frame(), 2), at: prop::sample::Index, flip: u8) {
        let mut encoder = FrameEncoder::default();
        let mut decoder = FrameDecoder::default();
        decode(&mut decoder, &encode(&mut encoder, &frames[0])).unwrap();
        let mut delta = encode(&mut encoder, &frames[1]);
        let at = at.index(delta.len());
        decode(&mut decoder.clone(), &delta[..at]);
        delta[at] ^= flip;
        decode(&mut decoder, &delta);
        let mut key = Vec::new();
        encoder.key_frame(&mut key);
        prop_assert_eq!(decode(&mut decoder, &key).map(without_ids), Some(without_ids(frames[1].clone())));
    }
}

#[test]
fn steady_entities_cost_nothing() {
    let mut encoder = FrameEncoder::default();
    let mut at_step = |step| {
        let rows = (0..1000).map(|id| (id as u32, [id + 3 * step, 900 - id * step, 1]));
        encode(&mut encoder, &frame([table(rows)])).len()
    };
    assert!(at_step(0) > 1000 && at_step(1) > 1000);
    assert_eq!([2, 3].map(at_step), [1, 1]);
}

#[test]
fn the_largest_frame_is_decoded_and_a_larger_one_is_refused() {
    let rows = |ids: std::ops::Range<u32>| table(ids.map(|id| (id, [0; 32])));
    let largest = frame([rows(0..2000), rows(0..48)]);
    let mut decoder = FrameDecoder::default();
    let whole = encode(&mut FrameEncoder::default(), &largest);
    assert_eq!(decode(&mut decoder, &whole), Some(largest));

    // One more row, from an encoder that had fewer.
    let mut encoder = FrameEncoder::default();
    encode(&mut encoder, &frame([rows(0..0), rows(0..0)]));
    let one_more = encode(&mut encoder, &frame([rows(0..1), rows(0..0)]));
    assert_eq!(decode(&mut decoder, &one_more), None);
}

#[test]
#[should_panic(expected = "the limit is 65,536")]
fn the_encoder_writes_nothing_that_a_decoder_would_refuse() {
    encode(&mut FrameEncoder::default(), &frame([table((0..65_537).map(|id| (id, [0])))]));
}

#[test]
fn changes_with_no_whole_tables_before_them_are_refused() {
    let mut encoder = FrameEncoder::default();
    encode(&mut encoder, &frame([table([(0, [1])])]));
    let new_values = encode(&mut encoder, &Frame { values: vec![1], ..frame([table([(0, [1])])]) });
    assert_eq!(decode(&mut FrameDecoder::default(), &new_values), None);
}

/// The page's decoder is tested on the same file.
#[test]
fn the_recorded_streams_have_the_recorded_bytes() {
    #[derive(Deserialize)]
    struct Recorded {
        hex: String,
        at: Millis,
        values: Vec<i32>,
        tables: Vec<RecordedTable>,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct RecordedTable {
        ids: Vec<u32>,
        values: Vec<i32>,
    }
    let streams: Vec<Vec<Recorded>> = serde_json::from_str(include_str!("frames.json")).unwrap();
    for (number, stream) in streams.into_iter().enumerate() {
        let mut encoder = FrameEncoder::default();
        let mut decoder = FrameDecoder::default();
        for Recorded { hex, at, values, tables } in stream {
            let bytes = hex::decode(hex).unwrap();
            let frame = decode(&mut decoder, &bytes).unwrap();
            // The later streams have key frames for one who comes late or has stalled.
            if number < 2 {
                assert_eq!(encode(&mut encoder, &frame), bytes);
            }
            let got = frame
                .tables
                .into_iter()
                .map(|one| RecordedTable { ids: one.ids, values: one.values });
            assert_eq!((frame.at, frame.values, Vec::from_iter(got)), (at, values, tables));
        }
    }
}
