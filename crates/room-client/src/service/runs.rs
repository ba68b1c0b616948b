//! A bounded memory of recent runs, by which repeats are recognised.
//!
//! Forgetting a run raises a floor to the time when it was last heard of. A credential from at or
//! before the floor, for a run that is not remembered, has expired. So forgetting can refuse a
//! message, but can never let one count twice.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::credential::RunClaims;
use super::recency::Recency;
use super::{Config, PlayerId, RunResult};
use crate::Code;
use crate::limits::{BURST_PICKUPS, PICKUPS_PER_SECOND, RUN_PICKUPS};
use crate::wire::Batch;

/// Twice a client's queue. One player's many runs push out only that player's own.
const RUNS_PER_PLAYER: usize = 32;
/// A run's last batch travels on the socket and its score over HTTP, so either may come first.
const GRACE: Millis = Millis::seconds(10);
const RUN_UNITS: usize = 6;
const PLAYER_UNITS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub number: u64,
    pub score: u64,
    at: Millis,
}

#[derive(Default)]
pub(super) struct Run {
    key: u64,
    heard_at: Millis,
    pub finish: Option<Finish>,
    pickups: u32,
    /// Hashes of its batch and pickup ids.
    seen: BTreeSet<u64>,
}

impl Run {
    pub fn takes_pickups(&self, now: Millis) -> bool {
        self.finish.is_none_or(|finish| now < finish.at + GRACE)
    }

    /// The number of pickups in the batch that are new, and their points.
    fn count(&mut self, age: Millis, batch: &Batch) -> Result<(u32, u32), Code> {
        let batch_key = xxh3_64_with_seed(batch.batch_id.as_bytes(), 1);
        if self.seen.contains(&batch_key) {
            return Ok((0, 0));
        }
        let allowance = BURST_PICKUPS as u64 + age.0 * PICKUPS_PER_SECOND / 1000;
        let pickups = self.pickups + batch.pickups.len() as u32;
        Code::TooManyPickups.unless(u64::from(pickups) <= allowance.min(RUN_PICKUPS as u64))?;
        self.pickups = pickups;
        self.seen.insert(batch_key);
        let new = batch.pickups.iter().filter(|pickup| self.seen.insert(key(&pickup.pickup_id)));
        Ok(new.fold((0, 0), |(count, points), pickup| (count + 1, points + pickup.base_points)))
    }
}

#[derive(Default)]
struct Player {
    floor: Option<Millis>,
    /// The one last heard of comes last.
    runs: Vec<Run>,
    units: usize,
}

pub(super) struct Runs {
    players: BTreeMap<PlayerId, Player>,
    recency: Recency,
    floor: Option<Millis>,
    life: Millis,
    capacity: usize,
    pub units: usize,
}

impl Runs {
    pub fn new(config: &Config, floor: Option<Millis>) -> Self {
        Self {
            players: BTreeMap::new(),
            recency: Recency::default(),
            floor,
            life: config.run_life,
            capacity: config.memory_units,
            units: 0,
        }
    }

    pub fn find(&self, player: PlayerId, run_id: &str) -> Option<&Run> {
        let key = key(run_id);
        self.players.get(&player)?.runs.iter().rfind(|run| run.key == key)
    }

    /// Checks that the credential has not expired, and returns what is remembered of its run.
    pub fn admit(&self, now: Millis, claims: &RunClaims) -> Result<Option<&Run>, Code> {
        let run = self.find(claims.player, &claims.run_id);
        let floor = self.floor.max(self.players.get(&claims.player).and_then(|p| p.floor));
        let is_traceable = run.is_some() || Some(claims.issued_at) > floor;
        Code::RunExpired.unless(is_traceable && now < claims.issued_at + self.life)?;
        Ok(run)
    }

    /// The number of pickups in the batch that are new, and their points.
    pub fn count(
        &mut self,
        now: Millis,
        run: &RunClaims,
        batch: &Batch,
    ) -> Result<(u32, u32), Code> {
        let age = now - run.issued_at;
        self.update(now, run.player, &run.run_id, |run| run.count(age, batch))
    }

    pub fn finish(&mut self, result: &RunResult) {
        let finish = Finish { number: result.number, score: result.score, at: result.finished_at };
        self.update(finish.at, result.player, &result.run_id, |run| run.finish = Some(finish));
    }

    fn update<T>(
        &mut self,
        now: Millis,
        id: PlayerId,
        run_id: &str,
        change: impl FnOnce(&mut Run) -> T,
    ) -> T {
        let player = self.players.entry(id).or_default();
        let key = key(run_id);
        let index = player.runs.iter().rposition(|run| run.key == key);
        let mut run = index.map_or_else(Run::default, |index| player.runs.remove(index));
        run.key = key;
        run.heard_at = now;
        let outcome = change(&mut run);
        if player.runs.len() == RUNS_PER_PLAYER {
            player.floor = player.floor.max(Some(player.runs.remove(0).heard_at));
        }
        player.runs.push(run);

        self.units -= player.units;
        player.units = PLAYER_UNITS;
        for run in &mut player.runs {
            if !run.takes_pickups(now) {
                run.seen.clear();
            }
            player.units += RUN_UNITS + run.seen.len();
        }
        self.units += player.units;
        self.recency.touch(id, now);
        self.forget(now);
        outcome
    }

    /// Forgets players whose runs have all expired, and then the stalest until the rest fit.
    pub fn forget(&mut self, now: Millis) {
        while let Some((heard_at, id)) = self.recency.oldest()
            && (self.units > self.capacity || heard_at + self.life <= now)
        {
            self.recency.remove(id);
            self.units -= self.players.remove(&id).map_or(0, |player| player.units);
            self.floor = self.floor.max(Some(heard_at));
        }
    }
}

/// Ids are compared only with the same player's, so a contrived collision harms nobody else.
fn key(id: &str) -> u64 {
    xxh3_64(id.as_bytes())
}
