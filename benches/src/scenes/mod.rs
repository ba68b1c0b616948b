//! Each scene is set up once, and gives a step that can be run any number of times.

pub mod packs;
mod pushers;
mod recording;
mod vote;

use shindig_core::Registry;
use shindig_identity_crisis::IdentityCrisis;
use shindig_pixel_pushers::PixelPushers;
use shindig_ranking_file::RankingFile;
use shindig_scroll_soul::ScrollSoul;
use shindig_token_race::TokenRace;

use self::recording::Recording;

/// One unit of a scene's work.
pub type Step = Box<dyn FnMut()>;

type SetUp = fn() -> Step;

/// Every scene, by name.
pub const SCENES: &[(&str, SetUp)] = &[
    ("pixel-pushers/tick", pushers::tick),
    ("pixel-pushers/tick-and-frame", pushers::tick_and_frame),
    ("pixel-pushers/heading", pushers::heading),
    ("pixel-pushers/save", pushers::save),
    ("pixel-pushers/restore", pushers::restore),
    ("pixel-pushers/replay-match", || Recording::of::<PixelPushers>(8).replay()),
    ("codec/encode", pushers::encode),
    ("codec/decode", pushers::decode),
    ("scroll-soul/tick", || Recording::of::<ScrollSoul>(8).ticks()),
    ("token-race/tick", || Recording::of::<TokenRace>(2).ticks()),
    ("identity-crisis/input-8", || Recording::of::<IdentityCrisis>(8).inputs_with_views()),
    ("identity-crisis/input-10", || Recording::of::<IdentityCrisis>(10).inputs_with_views()),
    ("ranking-file/input-8", || Recording::of::<RankingFile>(8).inputs_with_views()),
    ("ranking-file/input-16", || Recording::of::<RankingFile>(16).inputs_with_views()),
    ("vote/move-8", vote::moves),
    ("identity-crisis/pack-json-10k", || packs::load::<IdentityCrisis>(packs::identities(10_000))),
    ("ranking-file/pack-csv-10k", || packs::load::<RankingFile>(packs::categories(10_000))),
];

/// The five games.
pub fn registry() -> Registry {
    let first = Registry::new().with::<PixelPushers>().with::<IdentityCrisis>();
    first.with::<RankingFile>().with::<ScrollSoul>().with::<TokenRace>()
}

/// Sets up the scene with this name.
pub fn scene(name: &str) -> Option<Step> {
    SCENES.iter().find(|(known, _)| *known == name).map(|(_, set_up)| set_up())
}
