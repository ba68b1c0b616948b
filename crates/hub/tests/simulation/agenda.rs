//! The clock, and what is due to happen. Sockets, tabs and people are known by their number.

use std::collections::BTreeMap;

use shindig_core::Millis;

use crate::faults::Fault;
use crate::network::{Down, Up};
use crate::writer::Step;

pub enum Event {
    /// Something reaches the server's end of a socket.
    Up(usize, Up),
    /// Something reaches the client's end.
    Down(usize, Down),
    /// A tab's client has a deadline.
    Wake(usize),
    /// Whoever has a tab open looks at it.
    Glance(usize),
    /// A person opens a tab.
    Arrive(usize),
    /// The next few faults are chosen.
    FaultPlan,
    /// A fault, and the tab that it happens to if it happens to one.
    Strike(Fault, usize),
    /// The server starts.
    Boot,
    /// The writer of the server in this life takes a step.
    Write(u32, Step),
    /// Rooms are opened, or the run is wound up.
    Census,
}

#[derive(Default)]
pub struct Agenda {
    pub now: Millis,
    /// Those at one instant happen in the order they were added.
    events: BTreeMap<(Millis, u64), Event>,
    added: u64,
}

impl Agenda {
    pub fn at(&mut self, due: Millis, event: Event) {
        self.added += 1;
        self.events.insert((due, self.added), event);
    }

    pub fn after(&mut self, wait: Millis, event: Event) {
        self.at(self.now + wait, event);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.events.first_key_value().map(|(&(due, _), _)| due)
    }

    pub fn take_due(&mut self) -> Option<Event> {
        let first = self.events.first_entry().filter(|first| first.key().0 <= self.now)?;
        Some(first.remove())
    }
}
