use serde_json::json;
use shindig_core::{Game, Millis, Settings as _, Setup};
use shindig_scroll_soul::{ScrollSoul, Settings};

use crate::ads::all_ads;
use crate::play::Play;

fn two() -> Setup {
    Setup::numbered(5, 2)
}

fn played_out(setup: Setup) -> Play {
    let mut play = Play::new(setup);
    play.run_safely(183 * 30);
    play
}

#[test]
fn the_registry_entry_describes_the_game() {
    let info = json!(ScrollSoul::INFO);
    let facts = ["id", "minPlayers", "maxPlayers", "joinInProgressPolicy", "countsDown"];
    assert_eq!(
        json!(facts.map(|key| &info[key])),
        json!(["scroll-soul", 2, 8, "spectate_only", true])
    );
    let filters = ScrollSoul::INFO.history_filters.iter().map(|filter| filter.key);
    assert!(filters.eq(["distanceTraveled", "platformsCollected", "combos"]));
}

#[test]
fn there_are_six_settings() {
    let columns = ["key", "type", "default", "min", "max", "step"];
    let row = |setting| columns.map(|key| json!(setting)[key].clone());
    let expected = json!([
        ["maxSurvival", "integer", 120, 60, 240, 15],
        ["baseScrollSpeed", "float", 1.0, 0.5, 2.0, 0.1],
        ["maxScrollSpeed", "float", 3.0, 1.5, 5.0, 0.5],
        ["maxConcurrentAds", "integer", 3, 1, 5, 1],
        ["fakeXChance", "float", 0.3, 0.0, 0.8, 0.1],
        ["enableAds", "boolean", true, null, null, null],
    ]);
    assert_eq!(json!(Settings::schema().iter().map(row).collect::<Vec<_>>()), expected);
}

#[test]
fn floats_are_clamped_and_snapped() {
    let play = Play::new(two().set("baseScrollSpeed", 0.3).set("fakeXChance", 0.35));
    let settings = play.game.scene().settings;
    assert_eq!((settings.base_scroll_speed, settings.fake_x_chance), (0.5, 0.4));
}

#[test]
fn the_time_limit_ends_the_match() {
    assert_eq!(played_out(two()).game.now(), Millis::seconds(126));
    assert_eq!(played_out(two().set("maxSurvival", 180)).game.now(), Millis::seconds(186));
}

#[test]
fn the_scroll_runs_from_the_base_speed_to_the_greater_of_the_two() {
    for (base, max, last) in [(1.0, 3.0, 3.0), (1.5, 4.0, 4.0), (2.0, 1.5, 2.0)] {
        let setup = two().set("baseScrollSpeed", base).set("maxScrollSpeed", max);
        let play = played_out(setup.set("maxSurvival", 60));
        let samples = play.logged("height_sample");
        let speeds = [0, 6, 12].map(|index| samples[index]["scrollSpeed"].as_f64().unwrap());
        assert_eq!(speeds, [base, (base + last) / 2.0, last]);
        assert_eq!(f64::from(play.viewport_y()), -(base + last) / 2.0 * 1800.0);
    }
}

#[test]
fn a_burst_has_from_one_ad_to_the_most_allowed() {
    for most in [1, 5] {
        let ads = all_ads(two().set("maxConcurrentAds", most).set("maxSurvival", 240));
        let sizes = ads.chunk_by(|a, b| a.expires_at == b.expires_at).map(<[_]>::len);
        assert_eq!((sizes.clone().min(), sizes.max()), (Some(1), Some(most)));
    }
}

#[test]
fn fake_buttons_come_as_often_as_set() {
    for (chance, percents) in [(0.0, 0..=0), (0.6, 48..=72)] {
        let setup = two().set("fakeXChance", chance).set("maxConcurrentAds", 5);
        let ads = all_ads(setup.set("maxSurvival", 240));
        let fakes = ads.iter().filter(|ad| ad.fake_close_button.is_some()).count();
        assert!(percents.contains(&(fakes * 100 / ads.len())), "{fakes} of {}", ads.len());
    }
}

#[test]
fn with_ads_off_none_come_whatever_the_other_settings() {
    let setup = two().set("enableAds", false).set("maxConcurrentAds", 5).set("fakeXChance", 0.8);
    assert_eq!(all_ads(setup), []);
}
