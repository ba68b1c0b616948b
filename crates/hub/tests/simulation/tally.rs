//! Counts of what a run did, and its trace. They are kept for the thread, so that any part can add.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;

thread_local! {
    static TALLY: RefCell<Tally> = RefCell::default();
    pub static IS_TRACED: Cell<bool> = const { Cell::new(false) };
}

/// Counts by kind. A kind is written `group: name`. The group `most` keeps peaks, not sums.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<String, u64>);

impl Tally {
    /// What this thread has counted since the last call.
    pub fn take() -> Self {
        TALLY.take()
    }

    pub fn get(&self, kind: &str) -> u64 {
        self.0.get(kind).copied().unwrap_or_default()
    }

    pub fn sum(&self, group: &str) -> u64 {
        self.0.iter().filter(|(kind, _)| kind.starts_with(group)).map(|(_, count)| count).sum()
    }

    pub fn absorb(&mut self, other: Self) {
        other.0.iter().for_each(|(kind, &count)| self.add(kind, count));
    }

    fn add(&mut self, kind: &str, more: u64) {
        match self.0.get_mut(kind) {
            Some(count) if kind.starts_with("most") => *count = more.max(*count),
            Some(count) => *count += more,
            None => drop(self.0.insert(kind.into(), more)),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(kind, count)| writeln!(f, "{count:>12}  {kind}"))
    }
}

pub fn count(kind: &str) {
    count_many(kind, 1);
}

pub fn count_many(kind: &str, more: usize) {
    TALLY.with_borrow_mut(|tally| tally.add(kind, more as u64));
}

/// Prints a line, with the time, if the run is traced.
macro_rules! trace {
    ($world:expr, $($line:tt)*) => {
        if $crate::tally::IS_TRACED.get() {
            println!("{:>8} {}", $world.agenda.now.0, format_args!($($line)*));
        }
    };
}
pub(crate) use trace;
