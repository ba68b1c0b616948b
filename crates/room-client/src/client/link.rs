//! The connection: a session, then a socket, kept alive and replaced when they fail.

use shindig_core::Millis;

use super::io::{Effect, Options, Outbox};
use super::{TIMEOUT, backoff, is_due};
use crate::wire::{ClientMessage, ServerMessage};
use crate::{Code, Connection};

const HEARTBEAT: Millis = Millis::seconds(10);
/// Three of the service's refreshes.
const SILENCE: Millis = Millis::seconds(15);
/// In a surge the service refreshes sooner, and a network that has gone silent must not double.
const SILENCE_IN_A_SURGE: Millis = Millis(5500);
/// How long a socket has to prove itself alive when the game is shown again.
const PROBE: Millis = Millis::seconds(3);
const FIRST_RETRY: Millis = Millis(250);
const LONGEST_RETRY: Millis = Millis::seconds(5);
/// Tabs opened together may each be given a cookie, and the browser keeps the last. Renewing the
/// session soon, then ever more rarely, moves them all to that one.
const FIRST_RENEWAL: Millis = Millis::seconds(1);
const LONGEST_RENEWAL: Millis = Millis::seconds(15 * 60);
/// With cookies blocked every request is a new player, and no number of attempts would do.
const MISMATCHES: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub connection: Connection,
    /// Why the link was closed, unless the game closed it.
    pub refusal: Option<Code>,
    pub session: Option<String>,
    pub player_tag: Option<String>,
    pub request: Option<u64>,
    pub socket: Option<u64>,
    game_id: String,
    rules_version: String,
    jitter_per_mille: u64,
    visible: bool,
    failures: u32,
    mismatches: u32,
    /// When to give up on the request or socket, or, with neither, to try again.
    due: Option<Millis>,
    heartbeat_at: Option<Millis>,
    renew_at: Option<Millis>,
    renew_after: Millis,
}

impl Link {
    pub fn new(options: &Options) -> Self {
        Self {
            connection: Connection::Connecting,
            refusal: None,
            session: None,
            player_tag: None,
            request: None,
            socket: None,
            game_id: options.game_id.clone(),
            rules_version: options.rules_version.clone(),
            jitter_per_mille: u64::from(options.nonce % 1000),
            visible: options.visible,
            failures: 0,
            mismatches: 0,
            due: None,
            heartbeat_at: None,
            renew_at: None,
            renew_after: FIRST_RENEWAL,
        }
    }

    pub fn is_online(&self) -> bool {
        self.connection == Connection::Online
    }

    pub fn deadline(&self) -> Option<Millis> {
        Millis::earliest([self.due, self.heartbeat_at, self.renew_at])
    }

    pub fn wake(&mut self, now: Millis, out: &mut Outbox) {
        if is_due(self.due, now) {
            match self.request.or(self.socket) {
                Some(_) => self.fail(now, out),
                None => self.connect(now, out),
            }
        }
        if is_due(self.heartbeat_at, now) {
            self.beat(now, out);
        }
        if is_due(self.renew_at, now) {
            self.renew_after = Millis(self.renew_after.0 * 8).min(LONGEST_RENEWAL);
            self.renew_at = Some(now + self.renew_after);
            self.ask_for_session(out);
        }
    }

    pub fn connect(&mut self, now: Millis, out: &mut Outbox) {
        self.restart(now, out);
        self.ask_for_session(out);
    }

    /// Renews the session early, because the service has stopped taking it.
    pub fn distrust_session(&mut self, now: Millis) {
        self.renew_at = self.renew_at.map(|_| now);
    }

    pub fn answered(&mut self, now: Millis, message: Option<ServerMessage>, out: &mut Outbox) {
        self.request = None;
        match message {
            Some(ServerMessage::Session { session, player_tag, .. }) => {
                let same_player = self.player_tag.as_ref() == Some(&player_tag);
                self.session = Some(session);
                self.player_tag = Some(player_tag);
                if !(self.is_online() && same_player) {
                    self.restart(now, out);
                    self.socket = Some(out.open());
                }
            }
            Some(ServerMessage::Error { code, .. }) if !code.is_transient() => {
                self.close(Some(code), out);
            }
            _ if self.is_online() => {}
            _ => self.fail(now, out),
        }
    }

    pub fn greet(&self, out: &mut Outbox) {
        out.send(ClientMessage::Hello { session: self.session.clone().unwrap_or_default() });
    }

    /// A snapshot arrived, so the socket works.
    pub fn heard(&mut self, now: Millis, is_surging: bool, out: &mut Outbox) {
        self.due = Some(now + if is_surging { SILENCE_IN_A_SURGE } else { SILENCE });
        if !self.is_online() {
            self.connection = Connection::Online;
            self.failures = 0;
            self.mismatches = 0;
            self.renew_at = Some(now + self.renew_after);
            self.beat(now, out);
        }
    }

    pub fn refused(&mut self, now: Millis, code: Code, out: &mut Outbox) {
        if code != Code::WrongPlayer {
            return self.fail(now, out);
        }
        self.mismatches += 1;
        if self.mismatches < MISMATCHES {
            self.connect(now, out);
        } else {
            self.close(Some(code), out);
        }
    }

    pub fn set_visible(&mut self, now: Millis, visible: bool, out: &mut Outbox) {
        self.visible = visible;
        if visible && self.is_online() {
            self.due = Millis::earliest([self.due, Some(now + PROBE)]);
            self.greet(out);
        } else if visible {
            self.hurry(now, out);
        }
        self.beat(now, out);
    }

    /// Cuts short the wait before the next attempt.
    pub fn hurry(&mut self, now: Millis, out: &mut Outbox) {
        if self.connection == Connection::Offline {
            self.connect(now, out);
        }
    }

    pub fn fail(&mut self, now: Millis, out: &mut Outbox) {
        if self.connection == Connection::Closed {
            return;
        }
        self.release(out);
        self.connection = Connection::Offline;
        self.failures = self.failures.saturating_add(1);
        let wait = backoff(FIRST_RETRY, self.failures, LONGEST_RETRY);
        self.due = Some(now + wait + Millis(wait.0 * self.jitter_per_mille / 1000));
    }

    pub fn close(&mut self, refusal: Option<Code>, out: &mut Outbox) {
        self.release(out);
        self.connection = Connection::Closed;
        self.refusal = refusal;
    }

    fn ask_for_session(&mut self, out: &mut Outbox) {
        self.request = Some(out.post(ClientMessage::Session {
            game_id: self.game_id.clone(),
            rules_version: self.rules_version.clone(),
            previous: self.session.clone(),
        }));
    }

    fn beat(&mut self, now: Millis, out: &mut Outbox) {
        self.heartbeat_at = (self.visible && self.is_online()).then_some(now + HEARTBEAT);
        if self.heartbeat_at.is_some() {
            out.send(ClientMessage::Heartbeat);
        }
    }

    fn restart(&mut self, now: Millis, out: &mut Outbox) {
        self.release(out);
        self.due = Some(now + TIMEOUT);
        if self.is_online() {
            self.connection = Connection::Connecting;
        }
    }

    fn release(&mut self, out: &mut Outbox) {
        if self.socket.take().is_some() {
            out.effects.push(Effect::Hangup);
        }
        self.request = None;
        self.due = None;
        self.heartbeat_at = None;
        self.renew_at = None;
    }
}
