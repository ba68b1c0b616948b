//! The service's answers to its five endpoints.

use core::net::IpAddr;

use shindig_core::Millis;

use super::board::Origin;
use super::credential::{RunClaims, SessionClaims};
use super::{PlayerId, RunResult, Service, Ticket};
use crate::Code;
use crate::limits::{BATCH_PICKUPS, check_result, is_id};
use crate::wire::{Batch, ClientMessage, Pickup, ServerMessage};

/// What the service knows of one WebSocket. The host keeps it with the socket and just drops it.
#[derive(Clone, Copy, Debug)]
pub struct Socket {
    player: PlayerId,
    greeted: bool,
}

impl Socket {
    /// A socket opened by `player`.
    pub fn new(player: PlayerId) -> Self {
        Self { player, greeted: false }
    }

    /// Whether it has shown a valid session, and so gets snapshots. Close one that does not soon.
    pub fn is_greeted(&self) -> bool {
        self.greeted
    }
}

impl Service {
    /// Answers a POST of `body` to `path`. `None` means a finish that is waiting for storage:
    /// [`committed`](Self::committed) will return its `ticket`.
    ///
    /// It takes all players to be at one address. Prefer [`request_from`](Self::request_from).
    pub fn request(
        &mut self,
        now: Millis,
        ticket: Ticket,
        player: PlayerId,
        path: &str,
        body: &str,
    ) -> Option<ServerMessage> {
        self.request_from(now, ticket, (player, None), path, body)
    }

    /// As [`request`](Self::request), with the player's address, by which the boards are shared out.
    pub fn request_from(
        &mut self,
        now: Millis,
        ticket: Ticket,
        (player, address): (PlayerId, Option<IpAddr>),
        path: &str,
        body: &str,
    ) -> Option<ServerMessage> {
        let reply = self.read(now, body).and_then(|message| match message {
            _ if message.path() != path => Err(Code::BadRequest),
            ClientMessage::Session { game_id, rules_version, previous } => {
                let claims = SessionClaims { player, game_id, rules_version, issued_at: now };
                self.open_session(&claims, previous).map(Some)
            }
            ClientMessage::Start { session, run_id, seed } => {
                self.start(now, player, &session, run_id, seed).map(Some)
            }
            ClientMessage::Finish { credential, score, duration_ticks } => {
                let claims = self.run_claims(player, &credential)?;
                let origin = Origin::of(address, self.run_key);
                self.finish(now, ticket, claims, origin, score, duration_ticks)
            }
            ClientMessage::Pickups { session, batch } => {
                self.session_claims(now, player, &session.unwrap_or_default())?;
                Ok(Some(self.take_batch(now, player, batch)))
            }
            ClientMessage::Hello { .. } | ClientMessage::Heartbeat => Err(Code::BadRequest),
        });
        reply.unwrap_or_else(|code| Some(code.into()))
    }

    /// Takes a message from a socket, and returns the reply to it, if it has one.
    pub fn message(
        &mut self,
        now: Millis,
        socket: &mut Socket,
        text: &str,
    ) -> Option<ServerMessage> {
        let reply = self.read(now, text).and_then(|message| match message {
            ClientMessage::Hello { session } => {
                self.session_claims(now, socket.player, &session)?;
                socket.greeted = true;
                Ok(Some(self.snapshot(now)))
            }
            ClientMessage::Heartbeat if socket.greeted => {
                self.presence.touch(socket.player, now);
                Ok(None)
            }
            ClientMessage::Pickups { batch, .. } if socket.greeted => {
                Ok(Some(self.take_batch(now, socket.player, batch)))
            }
            _ => Err(Code::BadRequest),
        });
        reply.unwrap_or_else(|code| Some(code.into()))
    }

    fn read(&mut self, now: Millis, text: &str) -> Result<ClientMessage, Code> {
        Code::Unavailable.unless(self.stored.is_some())?;
        self.advance(now);
        ClientMessage::decode(text)
    }

    fn open_session(
        &mut self,
        claims: &SessionClaims,
        previous: Option<String>,
    ) -> Result<ServerMessage, Code> {
        Code::UnknownGame.unless(self.config.game_ids.contains(&claims.game_id))?;
        Code::BadRulesVersion.unless(is_id(&claims.rules_version))?;
        let previous = previous.and_then(|text| self.session_signer.verify::<SessionClaims>(&text));
        if let Some(previous) = previous.filter(|previous| previous.player != claims.player) {
            self.presence.remove(previous.player);
        }
        let session = self.session_signer.sign(claims);
        let player_tag = claims.player.tag();
        let nickname = claims.player.nickname();
        Ok(ServerMessage::Session { session, player_tag, nickname })
    }

    /// Keeps nothing: the credential is the registration.
    fn start(
        &self,
        now: Millis,
        player: PlayerId,
        session: &str,
        run_id: String,
        seed: u32,
    ) -> Result<ServerMessage, Code> {
        let SessionClaims { game_id, rules_version, .. } =
            self.session_claims(now, player, session)?;
        Code::BadRunId.unless(is_id(&run_id))?;
        Code::RunFinished
            .unless(self.runs.find(player, &run_id).is_none_or(|run| run.finish.is_none()))?;
        let claims = RunClaims { player, game_id, rules_version, run_id, seed, issued_at: now };
        Ok(ServerMessage::Registered { credential: self.run_signer.sign(&claims) })
    }

    fn finish(
        &mut self,
        now: Millis,
        ticket: Ticket,
        claims: RunClaims,
        origin: Origin,
        score: u64,
        duration_ticks: u64,
    ) -> Result<Option<ServerMessage>, Code> {
        check_result(score, duration_ticks)?;
        let earlier = self.runs.find(claims.player, &claims.run_id).and_then(|run| run.finish);
        match earlier {
            Some(finish) if finish.score != score => return Err(Code::RunFinished),
            Some(finish) if finish.number <= self.ledger.committed => {
                return Ok(Some(ServerMessage::Submitted));
            }
            _ if !self.ledger.has_room() => return Err(Code::Unavailable),
            Some(finish) => self.ledger.wait(finish.number, ticket),
            None => {
                self.runs.admit(now, &claims)?;
                let result = RunResult {
                    number: self.ledger.numbered + 1,
                    player: claims.player,
                    run_id: claims.run_id,
                    game_id: claims.game_id,
                    rules_version: claims.rules_version,
                    seed: claims.seed,
                    score,
                    duration_ticks,
                    finished_at: now,
                };
                self.boards.admit(&result, origin, &self.config)?;
                self.runs.finish(&result);
                self.ledger.wait(result.number, ticket);
                self.ledger.add(result);
            }
        }
        Ok(None)
    }

    fn take_batch(&mut self, now: Millis, player: PlayerId, batch: Batch) -> ServerMessage {
        match self.count(now, player, &batch) {
            Ok(counted) => ServerMessage::Acknowledged { batch_id: batch.batch_id, counted },
            Err(code) => ServerMessage::error(code, Some(batch.batch_id)),
        }
    }

    fn count(&mut self, now: Millis, player: PlayerId, batch: &Batch) -> Result<u32, Code> {
        let is_sized = (1..=BATCH_PICKUPS).contains(&batch.pickups.len());
        Code::BadBatch.unless(is_sized && is_id(&batch.batch_id))?;
        batch.pickups.iter().try_for_each(Pickup::check)?;
        let claims = self.run_claims(player, &batch.credential)?;
        let run = self.runs.admit(now, &claims)?;
        Code::RunFinished.unless(run.is_none_or(|run| run.takes_pickups(now)))?;
        Code::StaleEpoch.unless(batch.epoch == self.progress.epoch)?;
        if !self.config.surges || self.progress.surge.is_some() {
            return Ok(0);
        }
        let (counted, points) = self.runs.count(now, &claims, batch)?;
        self.progress.add(now, points, self.config.surge_length);
        Ok(counted)
    }

    fn session_claims(
        &self,
        now: Millis,
        player: PlayerId,
        text: &str,
    ) -> Result<SessionClaims, Code> {
        let claims: SessionClaims = self.session_signer.verify(text).ok_or(Code::SessionExpired)?;
        Code::WrongPlayer.unless(claims.player == player)?;
        Code::SessionExpired.unless(now < claims.issued_at + self.config.session_life)?;
        Ok(claims)
    }

    fn run_claims(&self, player: PlayerId, text: &str) -> Result<RunClaims, Code> {
        let claims: RunClaims = self.run_signer.verify(text).ok_or(Code::UnknownRun)?;
        Code::NotYourRun.unless(claims.player == player)?;
        Ok(claims)
    }
}
