//! One run: its registration, its completion and the retries of both.

use shindig_core::Millis;

use super::io::{Effect, Outbox, Outcome, StoredRun};
use super::link::Link;
use super::{TIMEOUT, backoff};
use crate::wire::{ClientMessage, ServerMessage};
use crate::{Code, Connection, RunState};

/// To register, and as many again to finish.
const ATTEMPTS: u32 = 12;
const FIRST_RETRY: Millis = Millis(500);
const LONGEST_RETRY: Millis = Millis::seconds(30);

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub id: String,
    pub state: RunState,
    pub credential: Option<String>,
    pub result: Option<Outcome>,
    /// If so, it waits through any outage to be registered.
    pub ended_online: bool,
    pub request: Option<u64>,
    /// Why it was rejected.
    pub code: Option<Code>,
    /// The state that the game last heard of.
    pub reported: Option<RunState>,
    seed: u32,
    attempts: u32,
    /// When to give up on the request, or, without one, to send it.
    due: Millis,
}

impl Run {
    pub fn new(id: String, seed: u32, state: RunState) -> Self {
        Self {
            id,
            state,
            credential: None,
            result: None,
            ended_online: false,
            request: None,
            code: None,
            reported: None,
            seed,
            attempts: 0,
            due: Millis::ZERO,
        }
    }

    pub fn restore(stored: StoredRun) -> Self {
        let state = stored.result.map_or(RunState::Registered, |_| RunState::Pending);
        Self {
            credential: Some(stored.credential),
            result: stored.result,
            reported: Some(state),
            ..Self::new(stored.run_id, 0, state)
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, RunState::Local | RunState::Submitted | RunState::Rejected)
    }

    /// Whether it is offline and unknown to the room. If it ends so, it stays local.
    pub fn is_out_of_reach(&self, link: &Link) -> bool {
        self.state == RunState::Registering
            && link.connection == Connection::Offline
            && !self.ended_online
    }

    /// The state that the game is told of.
    pub fn shown_state(&self, link: &Link) -> RunState {
        if self.is_out_of_reach(link) { RunState::Local } else { self.state }
    }

    /// Attempts are made only while online, so that a long outage does not use them up.
    pub fn deadline(&self, link: &Link) -> Option<Millis> {
        let waiting = matches!(self.state, RunState::Registering | RunState::Pending);
        (waiting && (self.request.is_some() || link.is_online())).then_some(self.due)
    }

    pub fn wake(&mut self, now: Millis, link: &Link, out: &mut Outbox) {
        match self.request {
            Some(_) => self.answered(now, None, out),
            None => self.attempt(now, link, out),
        }
    }

    /// Cuts short the wait before the next attempt. A registration that was under way is from
    /// before the outage, and is not waited for.
    pub fn hurry(&mut self) {
        if self.state == RunState::Registering {
            self.request = None;
        }
        if self.request.is_none() {
            self.due = Millis::ZERO;
        }
    }

    pub fn attempt(&mut self, now: Millis, link: &Link, out: &mut Outbox) {
        let message = match (self.credential.clone(), self.result) {
            (Some(credential), Some(Outcome { score, duration_ticks })) => {
                ClientMessage::Finish { credential, score, duration_ticks }
            }
            _ => ClientMessage::Start {
                session: link.session.clone().unwrap_or_default(),
                run_id: self.id.clone(),
                seed: self.seed,
            },
        };
        self.request = Some(out.post(message));
        self.attempts += 1;
        self.due = now + TIMEOUT;
    }

    pub fn answered(&mut self, now: Millis, message: Option<ServerMessage>, out: &mut Outbox) {
        self.request = None;
        match (self.state, message) {
            (RunState::Registering, Some(ServerMessage::Registered { credential })) => {
                self.credential = Some(credential);
                self.enter(self.result.map_or(RunState::Registered, |_| RunState::Pending), out);
            }
            (RunState::Pending, Some(ServerMessage::Submitted)) => {
                self.enter(RunState::Submitted, out);
            }
            (_, Some(ServerMessage::Error { code, .. })) if !code.is_transient() => {
                self.reject(code, out);
            }
            _ if self.attempts >= ATTEMPTS => self.reject(Code::RetriesExhausted, out),
            _ => self.due = now + backoff(FIRST_RETRY, self.attempts, LONGEST_RETRY),
        }
    }

    pub fn reject(&mut self, code: Code, out: &mut Outbox) {
        self.code = Some(code);
        self.enter(RunState::Rejected, out);
    }

    /// Changes state, and keeps storage in step.
    pub fn enter(&mut self, state: RunState, out: &mut Outbox) {
        out.effects.extend(self.key().map(|key| Effect::Forget { key }));
        self.state = state;
        self.request = None;
        self.attempts = 0;
        self.due = Millis::ZERO;
        if state == RunState::Registering {
            self.credential = None;
        }
        if let (Some(key), Some(credential)) = (self.key(), self.credential.clone()) {
            let run = StoredRun { run_id: self.id.clone(), credential, result: self.result };
            out.effects.push(Effect::Store { key, run });
        }
    }

    /// The keys differ so that a tab that drops an old registration cannot delete the score that
    /// another tab has since stored for it.
    fn key(&self) -> Option<String> {
        match self.state {
            RunState::Registered => Some(format!("registered:{}", self.id)),
            RunState::Pending => Some(format!("pending:{}", self.id)),
            _ => None,
        }
    }
}
