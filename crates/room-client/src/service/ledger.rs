//! Results on their way to storage, and the callers who wait for them.

use std::mem::take;

use super::{Checkpoint, Commit, RunResult};

/// The most finishes that may wait for storage.
const WAITING: usize = 20_000;

/// The host's own number for a request, by which a reply that had to wait is addressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

#[derive(Default)]
pub(super) struct Ledger {
    /// The number of the last result that storage has.
    pub committed: u64,
    /// The number of the last result given one.
    pub numbered: u64,
    queued: Vec<RunResult>,
    writing: Option<Commit>,
    waiting: Vec<(u64, Ticket)>,
}

impl Ledger {
    pub fn after(last_result: u64) -> Self {
        Self { committed: last_result, numbered: last_result, ..Self::default() }
    }

    pub fn has_room(&self) -> bool {
        self.waiting.len() < WAITING
    }

    pub fn has_results(&self) -> bool {
        !self.queued.is_empty()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub fn add(&mut self, result: RunResult) {
        self.numbered = result.number;
        self.queued.push(result);
    }

    pub fn wait(&mut self, number: u64, ticket: Ticket) {
        self.waiting.push((number, ticket));
    }

    pub fn begin(&mut self, checkpoint: Checkpoint) -> Commit {
        self.writing.insert(Commit { checkpoint, results: take(&mut self.queued) }).clone()
    }

    /// Ends the write under way, and returns it with those who can now be answered.
    pub fn end(&mut self) -> Option<(Commit, Vec<Ticket>)> {
        let commit = self.writing.take()?;
        self.committed = commit.results.last().map_or(self.committed, |result| result.number);
        let answered = self.waiting.extract_if(.., |(number, _)| *number <= self.committed);
        Some((commit, answered.map(|(_, ticket)| ticket).collect()))
    }
}
