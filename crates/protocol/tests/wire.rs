//! Patches and frames give back what was put in, and garbage never panics.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use shindig_core::{Document, Feed, Frame, Match, Millis, Seat, Setup, To, Viewer};
use shindig_protocol::{
    FrameDecoder, FrameEncoder, Mirror, Shortening, apply_patch, diff, diff_documents,
};
use shindig_test_games::sheets::{Edit, Sheets};

fn document() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        (0..3).prop_map(Value::from),
        "[{x\"]{0,24}".prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 48, 12, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..12).prop_map(Value::from),
            prop::collection::vec(("[abc{\"]", inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

fn edit() -> impl Strategy<Value = (String, Edit)> {
    let edit = prop_oneof![
        4 => (0..6_usize, "[xy\t]{0,9}").prop_map(|(count, text)| Edit::Push(count, text)),
        2 => (0..4_usize).prop_map(Edit::Pop),
        1 => prop::sample::select(vec![Edit::Rebuild, Edit::Discard, Edit::Refused]),
    ];
    ("[ab]", edit)
}

/// The big screen's view after each batch of edits.
fn views(batches: Vec<Vec<(String, Edit)>>) -> Vec<Document> {
    let mut game = Match::<Sheets>::new(Setup::numbered(1, 1)).unwrap();
    let mut feed = Feed::new(To::AUDIENCE);
    let view_after = |edits: Vec<_>| {
        edits.into_iter().for_each(|edit| drop(game.input(Millis::ZERO, Seat(0), edit)));
        feed.collect_documents(&mut game, &mut |_| {});
        feed.document(Viewer::Audience).unwrap().clone()
    };
    batches.into_iter().map(view_after).collect()
}

fn shortening_patch(old: &Value, new: &Value) -> Value {
    let [old, new] = [old, new].map(|value| Document::from(value.to_string()));
    diff_documents(Some(&old), Some(&new), Shortening::Truncate).parse().unwrap()
}

fn frame(at: u64, values: Vec<i32>) -> Frame {
    Frame { at: Millis(at), values, ..Frame::default() }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_patch_turns_the_old_document_into_the_new(same in document(), old in document(), new in document()) {
        let mut document = json!({ "same": same, "list": [same, old], "part": old });
        let wanted = json!({ "same": same, "list": [same, new, new], "part": new });
        let patch = diff(&document.to_string(), &wanted.to_string());
        apply_patch(&mut document, serde_json::from_str(&patch).unwrap()).unwrap();
        prop_assert_eq!(document, wanted);
    }

    #[test]
    fn a_patch_shortens_any_array(old in document(), new in document(), cut in 0..12_usize) {
        let mut rest = old.as_array().cloned().unwrap_or_default();
        rest.drain(cut.min(rest.len())..(cut + 2).min(rest.len()));
        let mut document = json!([old, old]);
        let wanted = json!([new, rest]);
        let patch = shortening_patch(&document, &wanted);
        apply_patch(&mut document, patch).unwrap();
        prop_assert_eq!(document, wanted);
    }

    #[test]
    fn a_patch_between_long_lists_is_that_between_their_texts_or_a_truncation(
        batches in prop::collection::vec(prop::collection::vec(edit(), 0..4), 2..10),
    ) {
        for [old, new] in views(batches).array_windows() {
            let patch = |shortening| diff_documents(Some(old), Some(new), shortening);
            prop_assert_eq!(patch(Shortening::Resend), diff(&old.text(), &new.text()));
            let mut document: Value = serde_json::from_str(&old.text()).unwrap();
            apply_patch(&mut document, serde_json::from_str(&patch(Shortening::Truncate)).unwrap()).unwrap();
            prop_assert_eq!(document, serde_json::from_str::<Value>(&new.text()).unwrap());
        }
    }

    #[test]
    fn a_decoder_that_joins_at_any_frame_follows_the_rest(
        rows in prop::collection::vec(prop::collection::vec(prop_oneof![-3..3, any::<i32>()], 3..5), 1..20),
    ) {
        let mut encoder = FrameEncoder::default();
        let mut decoders = vec![FrameDecoder::default()];
        for (values, at) in rows.into_iter().zip((0..).step_by(67)) {
            let sent = frame(at, values);
            let mut got = Frame::default();
            let mut delta = vec![];
            let mut key = vec![];
            encoder.encode(&sent, &mut delta);
            for decoder in &mut decoders {
                decoder.decode(&delta, &mut got).unwrap();
                prop_assert_eq!(&got, &sent);
            }
            encoder.key_frame(&mut key);
            let mut newcomer = FrameDecoder::default();
            newcomer.decode(&key, &mut got).unwrap();
            prop_assert_eq!(&got, &sent);
            decoders.push(newcomer);
        }
    }

    #[test]
    fn garbage_leaves_a_mirror_able_to_take_a_fresh_snapshot(bytes: Vec<u8>, patch in document()) {
        let mut mirror = Mirror::default();
        let _ = (mirror.binary(&bytes), mirror.text(&bytes));
        let _ = mirror.text(json!({ "view": patch }).to_string().as_bytes());
        let mut key = vec![9];
        FrameEncoder::default().encode(&frame(5, vec![1, -2]), &mut key);
        prop_assert_eq!(mirror.binary(&key).unwrap(), 9);
        mirror.text(br#"{"view":[7]}"#).unwrap();
        prop_assert_eq!((mirror.frame, mirror.view), (frame(5, vec![1, -2]), json!(7)));
    }
}

#[test]
fn steady_motion_costs_a_bit_a_value() {
    let mut encoder = FrameEncoder::default();
    let mut bytes = vec![];
    for step in 0..3 {
        bytes.clear();
        encoder.encode(&frame(step as u64 * 50, (0..22).map(|n| n * step).collect()), &mut bytes);
    }
    assert_eq!(bytes, [0x7f, 0xff, 0xff]);
}

#[test]
fn a_delta_without_a_key_frame_is_refused() {
    assert!(FrameDecoder::default().decode(&[0x7f], &mut Frame::default()).is_err());
}

#[test]
fn appending_to_a_list_sends_only_the_new_item() {
    let patch =
        diff(r#"{"log":["a long first line"],"x":1}"#, r#"{"log":["a long first line",null]}"#);
    assert_eq!(patch, r#"{"log":{"1":[null]},"x":[]}"#);
}

#[test]
fn shortening_a_long_list_sends_only_its_length() {
    let edits = [Edit::Push(1000, "mark".into()), Edit::Pop(2)];
    let views = views(edits.map(|edit| vec![("a".into(), edit)]).into());
    let patch = diff_documents(views.first(), views.last(), Shortening::Truncate);
    assert_eq!(patch, r#"{"sheets":{"a":{"length":[998]}}}"#);
}

#[test]
fn the_documented_frames_have_the_documented_bytes() {
    let mut encoder = FrameEncoder::default();
    let sent =
        [frame(5, vec![1, -2]), frame(38, vec![2, -2]), frame(71, vec![3, -2])].map(|frame| {
            let mut bytes = vec![];
            encoder.encode(&frame, &mut bytes);
            bytes
        });
    assert_eq!(sent, [&[0x9c, 0x5d, 0xc9][..], &[0x01, 0x0d, 0xc0], &[0x70]]);
}

#[test]
fn an_array_that_loses_an_item_is_not_sent_again() {
    let old = Vec::from_iter((0..100).map(|id| json!({ "id": id, "rank": 1 })));
    let mut new = old.clone();
    new.remove(60);
    new[3]["rank"] = json!(2);
    let patch = shortening_patch(&json!(old), &json!(new));
    assert_eq!(patch, json!({ "remove": [60, 1], "3": { "rank": [2] } }));
    for run in [json!([100, 1]), json!([1, usize::MAX]), json!([1]), json!([-1, 1])] {
        assert!(apply_patch(&mut json!(old), json!({ "remove": run })).is_err());
    }
}
