//! The messages that wait, in order, until the server's allowance has room for them.

use std::collections::VecDeque;
use std::time::Duration;

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_protocol::Mirror;

use crate::code::ClientCode;
use crate::meter::Meter;
use crate::output::Outputs;
use crate::requests::{Kind, Request, Requests};

/// Actions may wait that take this long to send, and as many commands.
const MAX_BACKLOG: Duration = Duration::from_secs(30);
/// Holds even before the server has said what a message costs.
const MAX_WAITING: usize = 5000;
/// A shorter wait is no worse than a slow network, so the server judges whether it is too late.
const LONG_WAIT: Millis = Millis::seconds(1);
/// Two taps. A shaking finger builds up no more lag than this.
const MAX_HEADINGS: usize = 4;
const HEADINGS_KEPT: usize = 16;

const TOO_LATE: Rejection =
    ClientCode::TooLate.fixed("The game moved on before that could be sent.");
const TOO_FAST: Rejection = ErrorCode::RateLimited.fixed("Too much is waiting to be sent.");
const OFFLINE: Rejection = ClientCode::Offline.fixed("The server is not answering yet.");

#[derive(Debug, Default)]
pub(crate) struct Pacer {
    pub meter: Meter,
    pub waiting: Requests,
    /// Actions wait for a pause to end, and let other messages by.
    pub is_paused: bool,
    /// The highest `seq` that the server had when the connection began, unless it is lost.
    received: Option<u32>,
    /// The newest heading, after those that it follows or has replaced. `None` is an unknown one.
    headings: VecDeque<Option<String>>,
}

impl Pacer {
    pub fn add(&mut self, request: Request, outputs: &mut Outputs) {
        let alike = || self.waiting.all.iter().filter(|one| one.kind == request.kind);
        let backlog: Duration = alike().map(|one| self.meter.cost(one)).sum();
        if backlog >= MAX_BACKLOG || alike().count() >= MAX_WAITING {
            let why = if self.received.is_some() { TOO_FAST } else { OFFLINE };
            return request.answer(Err(why), outputs);
        }
        self.waiting.all.push_back(request);
    }

    /// Replaces a heading that waits, unless this one goes back to an earlier one and so ends a tap.
    pub fn steer(&mut self, heading: Request) {
        let json = Some(heading.body.get().to_owned());
        let last = self.waiting.all.iter().rev().take_while(|one| one.kind == Kind::Heading);
        let ends_tap = self.headings.iter().any(|earlier| earlier.is_none() || *earlier == json);
        match last.count() {
            1.. if !ends_tap => _ = self.waiting.all.pop_back(),
            MAX_HEADINGS.. => _ = self.waiting.all.pop_back(),
            _ => self.headings = [self.headings.pop_back().flatten()].into(),
        }
        self.headings.push_back(json);
        self.headings.drain(..self.headings.len().saturating_sub(HEADINGS_KEPT));
        self.waiting.all.push_back(heading);
    }

    pub fn forget_headings(&mut self) {
        self.waiting.all.retain(|request| request.kind != Kind::Heading);
        self.headings.clear();
    }

    /// A connection has begun, on which what the last one left `unanswered` is sent again. The
    /// server will not apply again what it has `received`, but only repeat its answer.
    pub fn start(&mut self, unanswered: impl IntoIterator<Item = Request>, received: u32) {
        self.received = Some(received);
        self.put_back(unanswered);
    }

    pub fn stop(&mut self) {
        self.received = None;
        self.meter.reset();
        self.forget_headings();
    }

    /// Takes back an action that a pause has refused.
    pub fn hold(&mut self, action: Request) {
        self.is_paused = true;
        self.put_back([Request { seq: None, ..action }]);
    }

    pub fn drop_late(&mut self, mirror: &Mirror, outputs: &mut Outputs) {
        let Some(received) = self.received else { return };
        self.waiting.answer(|one| one.is_late(received, mirror), Err(&TOO_LATE), outputs);
    }

    /// The next message, if it can go now. It is paid for.
    pub fn take(&mut self, now: Millis, mirror: &Mirror, outputs: &mut Outputs) -> Option<Request> {
        while self.deadline()? <= now {
            let request = self.waiting.all.remove(self.next()?)?;
            if now - request.made_at <= LONG_WAIT || !request.is_late(self.received?, mirror) {
                self.meter.spend(now, &request);
                return Some(request);
            }
            request.answer(Err(TOO_LATE), outputs);
        }
        None
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.meter.affordable_at(&self.waiting.all[self.next()?])
    }

    pub fn needs_ping(&self) -> bool {
        self.meter.needs_ping(self.next().is_some() && self.deadline().is_none())
    }

    pub fn is_held(&self, request: &Request) -> bool {
        self.is_paused && request.kind == Kind::Action && request.seq.is_none()
    }

    fn next(&self) -> Option<usize> {
        self.received?;
        self.waiting.all.iter().position(|request| !self.is_held(request))
    }

    /// The server takes a number below its highest for a repeat. So those with numbers go first, and
    /// an action that others may pass gives its number up.
    fn put_back(&mut self, requests: impl IntoIterator<Item = Request>) {
        let received = self.received.unwrap_or(u32::MAX);
        let waiting = &mut self.waiting.all;
        waiting.extend(requests);
        for action in waiting.iter_mut().filter(|one| self.is_paused && one.kind == Kind::Action) {
            action.seq.take_if(|seq| *seq > received);
        }
        waiting.make_contiguous().sort_by_key(|one| (one.seq.is_none(), one.seq, one.id));
    }
}
