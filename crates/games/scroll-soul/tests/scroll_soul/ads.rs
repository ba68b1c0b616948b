use std::collections::BTreeSet;

use serde_json::json;
use shindig_core::{Millis, Presence, Seat, Setup, To, Viewer};
use shindig_scroll_soul::{AdView, Dismissal, Effect, Event, Point};

use crate::play::{ANA, Play, edit};

const NOWHERE: Point = Point { x: -1.0, y: -1.0 };

/// A match of three with one ad open, which has a fake button.
fn with_an_ad() -> (Play, String, AdView) {
    let setup = Setup::numbered(7, 3).set("maxConcurrentAds", 1).set("fakeXChance", 0.8);
    let mut play = Play::new(setup);
    let (id, ad) = play.next_ad();
    assert!(ad.fake_close_button.is_some());
    (play, id, ad)
}

fn insiders(ad: &AdView) -> To {
    To::seat(ad.target_seat) | To::SPECTATOR
}

fn bystander(ad: &AdView) -> Seat {
    Seat((ad.target_seat.0 + 1) % 3)
}

/// Every ad of a whole match, as first seen.
pub fn all_ads(setup: Setup) -> Vec<AdView> {
    let mut play = Play::new(setup);
    let mut seen = BTreeSet::new();
    let mut ads = Vec::new();
    while !play.game.is_over() {
        play.run_safely(120);
        let open = play.view(Viewer::Spectator).ads.into_iter();
        ads.extend(open.filter_map(|(id, ad)| seen.insert(id).then_some(ad)));
    }
    ads
}

/// How far Ana goes on the floor in ten ticks of holding right, under an effect.
fn run_under(effect: &str, pushes_left: bool) -> f32 {
    let mut play = Play::of(2);
    let trick = json!([{ "effect": effect, "pushes_left": pushes_left }, 6000]);
    edit(&mut play.game, |state| state["climbers"][0]["trick"] = trick);
    play.steer(ANA, 1.0, false);
    play.run(10);
    play.feet(ANA)[0] - 100.0
}

#[test]
fn only_the_target_and_the_spectator_know_of_an_ad() {
    let (mut play, ad_id, ad) = with_an_ad();
    let own = play.view(Viewer::Player(ad.target_seat));
    assert_eq!(own.ads[&ad_id], AdView { effect: None, ..ad.clone() });
    assert!(ad.effect.is_some());
    for viewer in [Viewer::Player(bystander(&ad)), Viewer::Audience] {
        let view = play.view(viewer);
        assert!(view.ads.is_empty() && view.players[ad.target_seat.index()].ad_stats.is_none());
    }
    assert_eq!(play.events(), [(insiders(&ad), Event::AdSpawn { ad_id })]);
}

#[test]
fn the_real_button_closes_an_ad_for_a_bonus_that_others_cannot_see() {
    let (mut play, ad_id, ad) = with_an_ad();
    let seat = ad.target_seat;
    let before = play.view(Viewer::Audience);
    play.events();
    play.click(seat, &ad_id, ad.real_close_button.centre()).unwrap();
    assert_eq!(play.view(Viewer::Audience), before);
    assert_eq!(play.game.results().of(seat).unwrap().breakdown["adsClosed"], 20);
    assert_eq!(play.award("Ad Blocker"), [seat]);
    assert_eq!(play.click(seat, &ad_id, NOWHERE).unwrap_err().code, "NO_SUCH_AD");
    let dismissed = Event::AdDismissed { ad_id, reason: Dismissal::Correct };
    assert_eq!(play.events(), [(insiders(&ad), dismissed)]);
    assert_eq!(play.logged("ad_dismissed")[0]["usedFakeX"], false);
}

#[test]
fn the_fake_button_sets_off_the_effect_and_everyone_hears() {
    let (mut play, ad_id, ad) = with_an_ad();
    let seat = ad.target_seat;
    let effect = ad.effect.unwrap();
    play.events();
    play.click(seat, &ad_id, ad.fake_close_button.unwrap().centre()).unwrap();
    let applied = Event::AdEffectApplied { ad_id, effect, duration_seconds: 3 };
    let tricked = Event::AdTricked { seat, effect };
    assert_eq!(play.events(), [(insiders(&ad), applied), (To::ALL, tricked)]);
    assert_eq!(play.award("Gullible"), [seat]);
    assert_eq!(play.logged("ad_dismissed")[0]["usedFakeX"], true);
    assert!(play.view(Viewer::Spectator).ads.is_empty());
}

#[test]
fn a_click_anywhere_else_sets_off_an_effect_for_three_seconds() {
    let (mut play, id, ad) = with_an_ad();
    play.click(ad.target_seat, &id, NOWHERE).unwrap();
    let victim = |play: &Play| play.view(Viewer::Audience).players.remove(ad.target_seat.index());
    assert_eq!(victim(&play).effect_ends_at, Some(play.game.now() + Millis(3000)));
    play.run_safely(89);
    assert_eq!(victim(&play).active_effect, ad.effect);
    play.run_safely(1);
    assert_eq!(victim(&play).active_effect, None);
}

#[test]
fn effects_change_how_a_player_runs() {
    let effects =
        [("obscure", false), ("slow", false), ("invert", false), ("push", false), ("push", true)];
    let distances = effects.map(|(effect, left)| run_under(effect, left));
    assert_eq!(distances, [40.0, 20.0, -40.0, 70.0, 10.0]);
}

#[test]
fn another_players_ad_is_refused_as_if_it_did_not_exist() {
    let (mut play, id, ad) = with_an_ad();
    let refusal = play.click(bystander(&ad), &id, NOWHERE).unwrap_err();
    assert_eq!(Err(refusal), play.click(bystander(&ad), "no such ad", NOWHERE));
    assert_eq!(play.view(Viewer::Spectator).ads.len(), 1);
}

#[test]
fn an_ignored_ad_goes_after_five_seconds_with_no_penalty() {
    let (mut play, ad_id, ad) = with_an_ad();
    let spawned = play.logged("ad_spawned")[0]["elapsed"].as_u64().unwrap();
    assert_eq!(ad.expires_at, Millis(3000 + spawned + 5000));
    play.events();
    while play.game.now() < ad.expires_at {
        assert_eq!(play.events(), []);
        play.run_safely(1);
    }
    let expired = Event::AdDismissed { ad_id, reason: Dismissal::Expired };
    assert_eq!(play.events(), [(insiders(&ad), expired)]);
    assert!(play.view(Viewer::Audience).players.iter().all(|one| one.active_effect.is_none()));
}

#[test]
fn dropping_takes_an_ad_down_with_no_penalty() {
    let (mut play, _, ad) = with_an_ad();
    play.game.presence(play.game.now(), ad.target_seat, Presence::Disconnect).unwrap();
    let view = play.view(Viewer::Spectator);
    assert!(view.ads.is_empty());
    assert_eq!(view.players[ad.target_seat.index()].ad_stats.unwrap().ads_failed, 0);
}

#[test]
fn the_dead_lose_their_ads_and_get_no_more() {
    let (mut play, _, ad) = with_an_ad();
    play.burn(&[ad.target_seat]);
    assert!(play.view(Viewer::Spectator).ads.is_empty());
    play.run_safely(3600);
    let later = &play.logged("ad_spawned")[1..];
    assert!(later.len() > 5 && later.iter().all(|one| one["targetSeat"] != ad.target_seat.0));
}

#[test]
fn a_death_under_an_effect_is_put_down_to_the_ad() {
    let (mut play, id, ad) = with_an_ad();
    play.click(ad.target_seat, &id, NOWHERE).unwrap();
    play.burn(&[ad.target_seat]);
    assert_eq!(play.logged("player_eliminated")[0]["cause"], "ad");
}

#[test]
fn ads_come_in_bursts_with_varied_texts_and_buttons_a_finger_apart() {
    let ads = all_ads(Setup::numbered(3, 2).set("maxSurvival", 240).set("maxConcurrentAds", 5));
    let bursts: BTreeSet<_> = ads.iter().map(|ad| ad.expires_at.0).collect();
    let mut pauses = bursts.iter().zip(bursts.iter().skip(1)).map(|(one, next)| next - one);
    assert!(bursts.len() >= 15 && pauses.all(|pause| (8000..=15_034).contains(&pause)));
    assert!(ads.iter().map(|ad| &ad.template.headline).collect::<BTreeSet<_>>().len() >= 16);
    for effect in [Effect::Obscure, Effect::Push, Effect::Slow, Effect::Invert] {
        assert!(ads.iter().any(|ad| ad.effect == Some(effect)));
    }
    for AdView { frame, real_close_button: real, fake_close_button: fake, .. } in ads {
        assert!(frame.x >= 0 && frame.x + frame.width <= 400 && frame.y + frame.height <= 600);
        assert!(frame.contains(real.centre()) && real.width == 12);
        assert!(fake.is_none_or(|fake| fake.width == 24 && (fake.x - real.x).abs() > 80));
    }
}
