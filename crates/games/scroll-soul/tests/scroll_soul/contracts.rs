use serde_json::{Value, json};
use shindig_core::{Match, Rng, Seat, Viewer};
use shindig_scroll_soul::{Input, Phase, ScrollSoul};
use shindig_testkit::{Fork, Kit, Secret};

use crate::play::edit;

fn kit() -> Kit<ScrollSoul> {
    Kit::new().set("maxSurvival", 60).set("enableAds", true)
}

/// Gives everyone else other ads and other counts, and the viewer's own ads other effects.
fn change_ads(game: &mut Match<ScrollSoul>, viewer: Viewer, rng: &mut Rng) {
    let others: Vec<_> = game.players().seats().filter(|&one| viewer.seat() != Some(one)).collect();
    let expires_at = game.now().0 + u64::from(rng.below(5000));
    edit(game, |state| {
        let open = state["ads"]["open"].as_array_mut().unwrap();
        open.retain(|ad| ad["target"] == json!(viewer.seat()));
        open.iter_mut().for_each(|ad| ad["trick"]["effect"] = json!("slow"));
        let square = json!({ "x": 0, "y": 0, "width": 12, "height": 12 });
        open.extend(others.iter().map(|seat| {
            json!({
                "target": seat, "number": 999, "text": rng.below(16), "expires_at": expires_at,
                "frame": square, "real_button": square, "fake_button": Value::Null,
                "trick": { "effect": "push", "pushes_left": true },
            })
        }));
        for seat in others {
            let counts = &mut state["climbers"][seat.index()]["ads"];
            counts["adsCorrectlyDismissed"] = json!(rng.below(9));
            counts["adsFailed"] = json!(rng.below(9));
        }
    });
}

/// Being tricked is public.
fn is_a_miss(fork: &Fork<ScrollSoul>, seat: Seat, input: &Input) -> bool {
    let Input::CloseAd { ad_id, click_position } = input else { return false };
    [fork.original, fork.changed].iter().any(|game| {
        let ad = game.view(Viewer::Player(seat)).ads.remove(ad_id);
        ad.is_some_and(|ad| !ad.real_close_button.contains(*click_position))
    })
}

#[test]
fn the_game_keeps_the_engines_contracts() {
    let report = kit().check();
    assert!(report.phases.iter().eq(["ACTIVE", "COUNTDOWN", "GAME_OVER"]));
}

#[test]
fn ads_are_secret() {
    let is_over = |game: &Match<ScrollSoul>, viewer| game.view(viewer).phase == Phase::GameOver;
    let secret =
        Secret::new().change_state(change_ads).until_input(is_a_miss).revealed_when(is_over);
    let report = kit().check_secret(&secret);
    assert!(report.phases.contains("ACTIVE"));
}
