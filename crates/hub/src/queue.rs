//! A connection's requests that wait for a tick, in the order in which they were sent.

use std::collections::VecDeque;

use shindig_core::Millis;

use crate::request::Request;

/// Over twice what a client sends that names a heading for every tick at 60 a second.
const MAX_MESSAGES: usize = 64;

/// A request and its times, which are room time.
pub(crate) struct Waiting<'a> {
    pub request: Request<'a>,
    /// When it would apply if nothing held it up.
    pub meant_for: Millis,
    /// When to try it.
    pub due: Millis,
    /// No tap holds it up beyond this.
    pub latest: Millis,
}

#[derive(Default)]
pub(crate) struct Queue(VecDeque<Waiting<'static>>);

impl Queue {
    pub fn push(&mut self, Waiting { request, meant_for, due, latest }: Waiting) {
        self.0.push_back(Waiting { request: request.into_owned(), meant_for, due, latest });
    }

    pub fn first(&self) -> Option<&Waiting<'static>> {
        self.0.front()
    }

    pub fn postpone_first(&mut self, due: Millis) {
        if let Some(first) = self.0.front_mut() {
            first.due = due;
        }
    }

    pub fn pop(&mut self) -> Option<Request<'static>> {
        self.0.pop_front().map(|waiting| waiting.request)
    }

    pub fn is_overfull(&self, max_bytes: usize) -> bool {
        let bytes: usize = self.0.iter().map(|waiting| waiting.request.bytes()).sum();
        self.0.len() > MAX_MESSAGES || bytes > max_bytes
    }
}
