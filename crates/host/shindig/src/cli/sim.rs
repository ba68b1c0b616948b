//! `shindig sim`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use shindig_core::{End, Millis, Registry, Seed, Setting, SettingKind, Setup, To};
use shindig_server::random_seed;

use super::output;

/// Bots that have not finished by now never will.
const LONGEST_MATCH: Millis = Millis::seconds(6 * 60 * 60);

/// Have bots play one match at full speed
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shindig sim pixel-pushers --players 8 --seed 7 --set totalLevels=5 --record m.jsonl"
)]
pub(super) struct Sim {
    /// The game's id; see `shindig games`
    game: String,
    /// How many bots [default: 4, or the nearest number that the game allows]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// A number or 64 hex digits; the same seed gives the same match [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// Change a setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    /// Write the match's journal here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = registry.get(&self.game)?;
        let players =
            self.players.unwrap_or(4.clamp(game.info().min_players, game.info().max_players));
        let setup = Setup::numbered(self.seed.unwrap_or_else(random_seed), players.into());
        let schema = game.listing().settings_schema;
        let settings =
            self.settings.iter().map(|(key, text)| (key.clone(), value(&schema, key, text)));
        let setup = Setup { settings: settings.collect(), ..setup };
        let mut table = game.bot_table(setup.clone(), To::NOBODY)?;
        table.advance_documents(LONGEST_MATCH, &mut |_, _| {});
        if table.game_mut().end(LONGEST_MATCH, End::Aborted).is_ok() {
            bail!("the bots had not finished after six hours of play");
        }
        if let Some(path) = &self.record {
            let journal = game.header(setup).to_line() + &table.game_mut().take_journal();
            std::fs::write(path, journal)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(output::results(&mut output::stdout(), table.game(), self.json)?)
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) =
        text.split_once('=').ok_or("write it as KEY=VALUE, such as totalRounds=2")?;
    Ok((key.into(), value.into()))
}

/// A text setting is taken as it was typed. So is whatever is not JSON, so a select needs no quotes.
fn value(schema: &[Setting], key: &str, typed: &str) -> Value {
    let is_text = |one: &Setting| one.key == key && matches!(one.kind, SettingKind::Text { .. });
    match serde_json::from_str(typed) {
        Ok(json) if !schema.iter().any(is_text) => json,
        _ => typed.into(),
    }
}
