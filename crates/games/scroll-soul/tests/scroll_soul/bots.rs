use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::{Millis, Output, Registry, Seat, Setup, Table, To, Viewer};
use shindig_protocol::{FrameEncoder, diff};
use shindig_scroll_soul::ScrollSoul;

use crate::play::{ANA, Play};

const END: Millis = Millis::seconds(300);

/// A match with a bot in every seat.
fn table(setup: Setup) -> Table {
    let registry = Registry::new().with::<ScrollSoul>();
    registry.get("scroll-soul").unwrap().bot_table(setup, To::seat(ANA)).unwrap()
}

fn final_rankings(setup: Setup) -> Vec<Value> {
    let mut table = table(setup);
    table.advance(END, &mut |_, _| {});
    table.game().results().data["finalRankings"].as_array().unwrap().clone()
}

fn column(rankings: &[Value], key: &str) -> Vec<u64> {
    let mut values: Vec<_> = rankings.iter().map(|one| one[key].as_u64().unwrap()).collect();
    values.sort();
    values
}

#[test]
fn without_ads_the_median_bot_survives_a_minute() {
    let setups = (0..12).map(|seed| Setup::numbered(seed, 8).set("enableAds", false));
    let times = column(&setups.flat_map(final_rankings).collect::<Vec<_>>(), "survivalTimeMs");
    let spread = [0, 1, 2, 3, 4].map(|quarter| times[(times.len() - 1) * quarter / 4]);
    println!("Survival in ms, from least to most by quartile: {spread:?}");
    assert!(spread[2] >= 60_000);
}

#[test]
fn bots_close_most_ads_and_fall_for_some() {
    let rankings: Vec<_> =
        (0..6).flat_map(|seed| final_rankings(Setup::numbered(seed, 3))).collect();
    let [closed, failed] = ["adsCorrectlyDismissed", "adsFailed"]
        .map(|key| column(&rankings, key).iter().sum::<u64>());
    assert!(closed > 2 * failed && failed > 3, "{closed} closed, {failed} failed");
}

#[test]
fn one_of_eight_players_is_sent_under_500_bytes_a_second() {
    // The WebSocket header, with an acknowledgement or a JSON envelope.
    const FRAME_OVERHEAD: usize = 4;
    const TEXT_OVERHEAD: usize = 16;
    let busiest = |seed| {
        let setup = Setup::numbered(seed, 8).set("baseScrollSpeed", 2.0).set("maxSurvival", 60);
        setup.set("maxConcurrentAds", 5).set("fakeXChance", 0.8)
    };
    for setup in [Setup::numbered(1, 8), Setup::numbered(2, 8), busiest(3), busiest(4)] {
        let mut table = table(setup);
        let mut encoder = FrameEncoder::default();
        let mut frames = vec![];
        let mut view = Arc::from("null");
        let mut bytes = 0;
        table.advance(END, &mut |_, output| match output {
            Output::Frame(frame) => {
                encoder.encode(frame, &mut frames);
                bytes += FRAME_OVERHEAD;
            }
            Output::View(Viewer::Player(ANA), next) => {
                bytes += diff(&view, next).len() + TEXT_OVERHEAD;
                view = next.clone();
            }
            Output::Event(to, json) if to.contains(Viewer::Player(ANA)) => {
                bytes += json.len() + TEXT_OVERHEAD;
            }
            Output::View(..) | Output::Event(..) => {}
        });
        let rate = (bytes + frames.len()) as u64 * 1000 / (table.game().now().0 - 3000);
        println!("{rate} bytes a second");
        assert!(rate <= 500);
    }
}

#[test]
fn the_state_stays_flat_over_the_longest_match() {
    let setup = Setup::numbered(1, 8).set("maxSurvival", 240).set("maxConcurrentAds", 5);
    let mut table = table(setup.set("baseScrollSpeed", 0.5).set("maxScrollSpeed", 1.5));
    let sizes = [13, 60, 120, 180, 243].map(|seconds| {
        table.advance(Millis::seconds(seconds), &mut |_, _| {});
        let saved = table.game().save_raw().to_string();
        let state = &serde_json::from_str::<Value>(&saved).unwrap()["state"]["game"];
        (state.to_string().len(), saved.len())
    });
    println!("Bytes of state, and of the whole save with its log: {sizes:?}");
    assert_eq!(table.game().now(), Millis::seconds(243));
    assert!(sizes.iter().all(|&(state, whole)| state < sizes[0].0 * 4 / 3 && whole < 40_000));
}

#[test]
fn a_player_far_ahead_adds_nothing_to_the_saved_course() {
    let mut play = Play::of(2);
    play.place(Seat(1), 200.0, -30_000.0);
    play.run(2);
    assert!(play.game.results().data["platformsGenerated"].as_u64() > Some(400));
    assert!(json!(play.game.game())["course"].to_string().len() < 200);
}
