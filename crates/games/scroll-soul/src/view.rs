//! What each viewer sees: a view that seldom changes, and frames for what moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Field, Frame, FrameLayout, Millis, Scene, Seat, Viewer};

use crate::ads::Ad;
use crate::content::ADS;
use crate::scoring::{self, POINTS_PER_AD, open_score};
use crate::stage::{COUNTDOWN, duration};
use crate::{AdStats, Effect, FinalRanking, Phase, Platform, Rect, STAGE, ScrollSoul, Stage};

/// `score` is that of everyone still alive and, in the last frame, the best final score. `x` and
/// `y` are the middle of a player's feet.
pub(crate) const FRAME: FrameLayout = FrameLayout {
    world: &[
        Field::new("tick", 1.0),
        Field::new("viewportY", 4.0),
        Field::new("scrollSpeed", 10.0),
        Field::new("score", 1.0),
    ],
    seat: &[Field::new("x", 1.0), Field::new("y", 1.0)],
};

/// All that a screen needs besides the frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Where the match is.
    pub phase: Phase,
    /// The end of the countdown, and then the time limit.
    pub ends_at: Option<Millis>,
    /// The viewer's own seat.
    pub my_seat: Option<Seat>,
    /// The sizes to draw with.
    pub stage: Stage,
    /// What closing an ad earns.
    pub points_per_ad: i32,
    /// By seat.
    pub players: Vec<PlayerView>,
    /// Those on and near this viewer's screen, by id. Ids rise with height.
    #[cfg_attr(feature = "ts", ts(as = "BTreeMap<String, Platform>"))]
    pub platforms: BTreeMap<u32, Platform>,
    /// The viewer's open ads, by id. The spectator sees everyone's.
    pub ads: BTreeMap<String, AdView>,
    /// Best first, once the match is over.
    pub final_rankings: Vec<FinalRanking>,
    /// The sole survivor, once the match is over.
    pub winner: Option<Seat>,
}

/// One player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    /// As they gave it.
    pub name: String,
    /// Whether they are here now.
    pub is_connected: bool,
    /// Whether they are still out of the lava.
    pub is_alive: bool,
    /// During play, what they had when they died, without the ad bonus; the living have the frame's
    /// `score`. At the end, their final score.
    pub score: Option<i32>,
    /// The effect that they are under.
    pub active_effect: Option<Effect>,
    /// When it ends.
    pub effect_ends_at: Option<Millis>,
    /// Known only to them and the spectator until the match is over.
    pub ad_stats: Option<AdStats>,
}

/// An open ad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AdView {
    /// Whose screen it is on.
    pub target_seat: Seat,
    /// What it says.
    pub template: AdTemplate,
    /// The whole pop-up.
    pub frame: Rect,
    /// Small, in a corner.
    pub real_close_button: Rect,
    /// Large, at the top, and well clear of the real one.
    pub fake_close_button: Option<Rect>,
    /// When it goes away by itself.
    pub expires_at: Millis,
    /// What a wrong click would do. Only the spectator knows.
    pub effect: Option<Effect>,
}

/// What an ad says, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct AdTemplate {
    /// A few loud words.
    pub headline: String,
    /// A line or two.
    pub body: String,
    /// `flashy`, `scary`, `cringe`, `fake-official`, `alarm`, `chill`, `spam` or `gaming`.
    pub style: String,
}

impl AdView {
    fn new(ad: &Ad, viewer: Viewer) -> Self {
        let [headline, body, style] = ADS[ad.text as usize].map(String::from);
        Self {
            target_seat: ad.target,
            template: AdTemplate { headline, body, style },
            frame: ad.frame,
            real_close_button: ad.real_button,
            fake_close_button: ad.fake_button,
            expires_at: ad.expires_at,
            effect: (viewer == Viewer::Spectator).then_some(ad.trick.effect),
        }
    }
}

pub(crate) fn draw(game: &ScrollSoul, viewer: Viewer, scene: &Scene<ScrollSoul>) -> View {
    let is_over = game.phase == Phase::GameOver;
    let climber = viewer.seat().map(|seat| &game.climbers[seat.index()]);
    let window = climber.filter(|own| own.is_alive()).map_or(game.watchers, |own| own.window);
    let (first_id, platforms) = game.course.between(window.top(), window.bottom());
    let ads = game.ads.open.iter().filter(|ad| viewer.sees_secrets_of(ad.target));
    let final_rankings = if is_over { scoring::final_rankings(game) } else { Vec::new() };
    let final_score = |seat| Some(final_rankings.iter().find(|one| one.seat == seat)?.total_score);
    let players = game.seated().map(|(seat, climber)| PlayerView {
        name: scene.players.name(seat).into(),
        is_connected: scene.players.is_connected(seat),
        is_alive: climber.is_alive(),
        score: final_score(seat).or(climber.death.map(|death| open_score(death.tick))),
        active_effect: climber.effect(),
        effect_ends_at: climber.trick.map(|(_, ends_at)| ends_at),
        ad_stats: (is_over || viewer.sees_secrets_of(seat)).then_some(climber.ads),
    });
    View {
        phase: game.phase,
        ends_at: match game.phase {
            Phase::Countdown => Some(COUNTDOWN),
            Phase::Active => Some(COUNTDOWN + duration(game.course.scroll.last_tick)),
            Phase::GameOver => None,
        },
        my_seat: viewer.seat(),
        stage: STAGE,
        points_per_ad: POINTS_PER_AD,
        players: players.collect(),
        platforms: (first_id..).zip(platforms.iter().copied()).collect(),
        ads: ads.map(|ad| (ad.id(), AdView::new(ad, viewer))).collect(),
        final_rankings,
        winner: game.sole_survivor(),
    }
}

pub(crate) fn draw_frame(game: &ScrollSoul, frame: &mut Frame) {
    let tick = game.ticker.done();
    let scroll = game.course.scroll;
    let speed = scroll.speed(tick) as f32;
    let score = match game.phase {
        Phase::Countdown | Phase::Active => open_score(tick),
        Phase::GameOver => scoring::ranked(game).rankings[0].score,
    };
    frame.push_world([tick as f32, scroll.viewport_y(tick), speed, score as f32]);
    for climber in &game.climbers {
        frame.push_seat(climber.body.feet.to_array());
    }
}
