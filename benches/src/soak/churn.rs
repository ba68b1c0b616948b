//! Parties that arrive, play for a while and are abandoned.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;
use shindig_core::Rng;

use super::Load;
use super::party::Party;
use super::shared::Shared;

const STEP: Duration = Duration::from_millis(250);
/// One arrives every 2 s.
const STEPS_BETWEEN_PARTIES: u64 = 8;
/// Long enough for most matches to reach their own end.
const LOAD_SECONDS: u64 = 200;

pub struct Churn {
    shared: Shared,
    parties: Vec<Party>,
    /// The parties leave play to the server's bots, so each game in turn is also played by wire.
    by_wire: (usize, Option<Load>),
    steps: u64,
}

impl Churn {
    pub fn new(url: &str, http: ureq::Agent) -> Result<Self> {
        let listing = http.get(format!("{url}/api/games")).call()?.into_body().into_reader();
        let listing: Vec<Value> = serde_json::from_reader(listing)?;
        let games = listing.iter().filter_map(|game| Some(game["id"].as_str()?.into())).collect();
        let shared = Shared {
            url: url.into(),
            http,
            rng: Rng::new(1),
            games,
            counts: Default::default(),
            played: Default::default(),
        };
        Ok(Self { shared, parties: Vec::new(), by_wire: (0, None), steps: 0 })
    }

    pub fn step(&mut self) -> Result<()> {
        let Self { shared, parties, by_wire: (turn, load), steps } = self;
        if load.as_mut().map_or(Ok(true), Load::has_ended)? {
            *turn = (*turn + 1) % shared.games.len();
            *load = Some(Load::start(&shared.url, &shared.games[*turn], 1, LOAD_SECONDS)?);
        }
        if steps.is_multiple_of(STEPS_BETWEEN_PARTIES) {
            parties.push(Party::arrive(shared)?);
        }
        parties.iter_mut().try_for_each(|party| party.step(shared))?;
        parties.retain(Party::stays);
        *steps += 1;
        std::thread::sleep(STEP);
        Ok(())
    }

    /// Everyone vanishes.
    pub fn finish(self) -> Result<()> {
        let Shared { games, played, .. } = self.shared;
        ensure!(played.len() == games.len(), "the parties played only {played:?}");
        Ok(())
    }
}

impl fmt::Display for Churn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = self.shared.counts.iter().map(|(deed, count)| format!("{count} {deed}"));
        write!(f, "{}", counts.collect::<Vec<_>>().join(", "))
    }
}
