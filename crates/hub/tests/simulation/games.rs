//! The five games, one with fog and [`pot`], and the settings that hosts choose.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use shindig_core::{AnyGame, Registry, Rng, SettingKind, SettingValues};
use shindig_lobby::Edition;
use shindig_test_games::swarm::Swarm;

use crate::faults::Fault;
use crate::pot;
use crate::sabotage::Sabotage;
use crate::world::World;

/// Every text on an Identity Crisis card has the card's number between two of these.
pub const CARD_MARK: char = '@';

/// The games of each release, oldest first.
static PROGRAMS: LazyLock<[Registry; pot::NEWEST as usize]> = LazyLock::new(|| {
    let mut games = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>()
        .with::<Swarm<true>>();
    games.insert(with_every(4, games.get("identity-crisis").unwrap(), mark_card));
    [
        games.clone().with::<pot::First>(),
        games.clone().with::<pot::Second>(),
        games.with::<pot::Third>(),
    ]
});

/// A pack that a host uploads, which a restored room must get back from the store.
pub static OWN_PACK: LazyLock<Edition> =
    LazyLock::new(|| Edition::new(with_every(10, game("ranking-file"), |_, _| {})));

pub fn program(release: u32) -> &'static Registry {
    &PROGRAMS[release as usize - 1]
}

/// A game as the newest release has it. Its bot plays every version.
pub fn game(id: &str) -> &'static Arc<dyn AnyGame> {
    program(pot::NEWEST).get(id).unwrap()
}

impl World {
    pub fn any_game(&mut self) -> &'static Arc<dyn AnyGame> {
        match self.sabotage {
            Some(Sabotage::ShowNeighbour(id)) => game(id),
            _ if self.expects_upgrade() && self.rng.chance(0.4) => game(pot::ID),
            _ => self.rng.pick(&Vec::from_iter(program(pot::NEWEST).iter())).unwrap(),
        }
    }

    /// The games of the release that is installed.
    pub fn installed_games(&self) -> Registry {
        let mut games = program(self.server.release).clone();
        if self.sabotage == Some(Sabotage::ForgetOldRules) && self.server.release == pot::NEWEST {
            games.insert(Registry::new().with::<pot::Forgetful>().get(pot::ID).unwrap().clone());
        }
        games
    }

    pub fn expects_upgrade(&self) -> bool {
        self.server.release < pot::NEWEST && self.fault_plan.has(Fault::Upgrade)
    }
}

/// Usually those that make the match shortest.
pub fn settings(game: &dyn AnyGame, rng: &mut Rng) -> SettingValues {
    let is_random = rng.chance(0.1);
    let values = game.listing().settings_schema.into_iter().map(|setting| {
        let value = match setting.kind {
            SettingKind::Integer { min, max, step } if is_random => {
                json!(min + step * rng.below((max - min) / step + 1))
            }
            SettingKind::Float { min, max, .. } if is_random => json!(rng.pick(&[min, max])),
            SettingKind::Boolean if is_random => json!(rng.chance(0.5)),
            // With more items, one player's ranking is seldom another's by chance.
            SettingKind::Integer { max, .. } if setting.key == "itemsPerCategory" => json!(max),
            SettingKind::Integer { min, .. } => json!(min),
            _ => setting.default,
        };
        (setting.key, value)
    });
    values.collect()
}

/// The game with every `step`th entry of its pack, each changed by `edit`.
fn with_every(
    step: usize,
    game: &Arc<dyn AnyGame>,
    edit: fn(usize, &mut Value),
) -> Arc<dyn AnyGame> {
    let entries: Vec<Value> = serde_json::from_str(game.pack().json.get()).unwrap();
    let mut entries: Vec<_> = entries.into_iter().step_by(step).collect();
    entries.iter_mut().enumerate().for_each(|(number, entry)| edit(number, entry));
    let loaded = game.with_pack(&json!(entries).to_string()).unwrap();
    assert!(loaded.skipped.is_empty(), "{:?}", loaded.skipped);
    loaded.pack
}

fn mark_card(number: usize, card: &mut Value) {
    let marked =
        |text: &Value| format!("{} {CARD_MARK}{number}{CARD_MARK}", text.as_str().unwrap());
    for field in ["id", "name", "category"] {
        card[field] = marked(&card[field]).into();
    }
    for field in ["hints", "aliases"] {
        card[field] = card[field].as_array().into_iter().flatten().map(marked).collect();
    }
}
