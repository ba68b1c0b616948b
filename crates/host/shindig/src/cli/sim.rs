//! `shindig sim`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use shindig_core::{End, Millis, Registry, Seed, Setup, To};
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
    settings: Vec<(String, Value)>,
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
        let setup = Setup { settings: self.settings.into_iter().collect(), ..setup };
        let mut table = game.bot_table(setup.clone(), To::NOBODY)?;
        table.advance(LONGEST_MATCH, &mut |_, _| {});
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

/// A value that is not JSON is text, so that a select needs no quotes.
fn setting(text: &str) -> Result<(String, Value), &'static str> {
    let (key, value) =
        text.split_once('=').ok_or("write it as KEY=VALUE, such as totalRounds=2")?;
    Ok((key.into(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
}
