//! The frames of the recorded matches keep their bytes, which clients in other languages rely on.

use shindig_core::{Checksum, Registry, Replay, Seat, Shown, Viewer};
use shindig_protocol::FrameEncoder;

/// The length and checksum of every frame, both as a change and as a key frame.
fn encoded(journal: &str) -> (usize, String) {
    let registry = Registry::new()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>();
    let mut encoder = FrameEncoder::default();
    let mut bytes = Vec::new();
    Replay::run(&registry, journal, Some(Viewer::Player(Seat(0))), |_, shown| {
        if let Shown::Frame(frame) = shown {
            encoder.encode(frame, &mut bytes);
            encoder.key_frame(&mut bytes);
        }
    })
    .unwrap();
    (bytes.len(), Checksum::of(&bytes).to_string())
}

#[test]
fn public_frames_keep_their_bytes() {
    let journals = [
        include_str!("../journals/pixel-pushers.jsonl"),
        include_str!("../journals/scroll-soul.jsonl"),
        include_str!("../journals/token-race.jsonl"),
    ];
    let wanted =
        [(20_710, "3417379a1048ab20"), (59_356, "1af5f71e3ffae3f7"), (53_189, "129cfdbe0616e4b3")];
    assert_eq!(journals.map(encoded), wanted.map(|(length, sum)| (length, sum.to_owned())));
}
