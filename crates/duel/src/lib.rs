//! The private duel: two accounts that the operator issued, one invitation, and refereed rounds
//! whose results are stored once. There are no watchers, and nobody types anything that another
//! will read.
//!
//! ```
//! use std::sync::Arc;
//! use shindig_core::{Millis, Registry, Rng, Seed};
//! use shindig_lobby::duel::{Account, Duel, DuelPhase};
//! use shindig_lobby::{Limits, Room, Services};
//!
//! let services = Arc::new(Services::new(Registry::new(), Limits::default(), || Seed::from(7)));
//! let [ana, bo] = [1, 2].map(|seed| Account::draw(&mut Rng::new(seed)));
//! let mut duel = Duel::new("KQ7M2X".parse()?, services, "token-race", &ana, "first try");
//!
//! let member = duel.admit(Millis(0), &ana.id, "{}")?;
//! let invitation = duel.you(member).invitation.expect("a lone player can invite");
//! duel.accept(Millis(900), &bo, &invitation.hash())?;
//! assert_eq!((duel.view().phase, duel.view().players.len()), (DuelPhase::Waiting, 2));
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod account;
mod board;
mod codes;
mod report;
mod result;
mod round;
mod save;
mod seats;
mod secret;
mod sessions;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, InputKind, Millis, Rejection, Seat, Viewer};

pub use account::{Account, REVOKED, Session, Tester};
pub use board::{BestScore, counted_scores};
pub use codes::DuelCode;
pub use report::{Complaint, Report};
pub use result::{DuelResult, ResultStatus, Side};
pub use secret::{Secret, SecretHash};
pub use view::{Departure, DuelPhase, DuelView, DuelYou, Duellist, RoundView};

use self::seats::Holder;
use crate::room::parse;
use crate::timing::{Activity, NextUpkeep};
use crate::{
    MatchId, MemberId, Outbox, Play, PlayerId, Records, Room, RoomCode, SavedRoom, Services,
};

/// What a player in a duel can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum DuelCommand {
    /// Says whether they want a round. It starts once both do.
    Ready {
        /// `false` takes it back.
        ready: bool,
    },
    /// Replaces the invitation, so that the old one no longer works.
    NewInvitation,
    /// Gives up the seat, which aborts a running round.
    Leave,
}

/// A duel room. Seat its players with [`Self::new`] and [`Self::accept`], then drive it through
/// the [`Room`] trait.
pub struct Duel {
    state: State,
    /// Present from the start of a round until the next, or until the seats change hands.
    play: Option<Play>,
    /// Only its hash is saved.
    invitation: Option<Secret>,
    services: Arc<Services>,
    outbox: Outbox,
    next_upkeep: NextUpkeep,
}

/// All of a duel that is plain data.
#[derive(Serialize, Deserialize)]
struct State {
    code: RoomCode,
    game: String,
    /// The request that made the room, and whose it was.
    opened_by: (PlayerId, String),
    /// One or two. During a round, a holder's place here is their seat.
    holders: Vec<Holder>,
    members_ever: u32,
    invitation: Option<SecretHash>,
    /// Who is playing, while a round is running.
    playing: Option<[Account; 2]>,
    /// The latest rounds, oldest first.
    results: Vec<DuelResult>,
    /// Whoever last held the other seat, who can still be reported.
    departed: Option<Account>,
    /// How they went.
    #[serde(default)]
    departure: Option<Departure>,
    #[serde(flatten)]
    activity: Activity,
}

impl Duel {
    /// Runs a member's command.
    ///
    /// # Errors
    /// `NOT_A_MEMBER`, `WRONG_PHASE`, or why a round cannot start.
    pub fn run(
        &mut self,
        now: Millis,
        member: MemberId,
        command: DuelCommand,
    ) -> Result<(), Rejection> {
        self.advance(now);
        let seat = self.seat_of(member).ok_or(seats::NOT_A_MEMBER)?;
        match command {
            DuelCommand::Ready { ready } => self.set_ready(now, seat, ready)?,
            DuelCommand::NewInvitation if self.is_full() => return Err(Rejection::WRONG_PHASE),
            DuelCommand::NewInvitation => self.invite(),
            DuelCommand::Leave => self.leave(now, seat),
        }
        self.state.activity.last_action = now;
        self.upkeep(now);
        Ok(())
    }

    fn assemble(state: State, services: Arc<Services>) -> Self {
        Self {
            state,
            play: Default::default(),
            invitation: Default::default(),
            services,
            outbox: Default::default(),
            next_upkeep: Default::default(),
        }
    }

    /// Works out afresh what follows from the state, after any change.
    fn upkeep(&mut self, now: Millis) {
        self.record_a_finished_round();
        let state = &mut self.state;
        let limits = &self.services.limits;
        let is_empty = !state.holders.iter().any(|holder| holder.connected);
        let closes_at =
            state.activity.closing_time(now, is_empty.then_some(limits.empty_wait), limits);
        self.next_upkeep.0 = state.playing.is_none().then_some(closes_at);
        if state.holders.is_empty() || self.next_upkeep.0.is_some_and(|at| at <= now) {
            self.close();
        }
        self.outbox.room_changed = true;
    }

    fn close(&mut self) {
        self.outbox.closed = Some(ErrorCode::RoomClosed.fixed("This duel has closed."));
        self.state.holders.clear();
        (self.state.invitation, self.next_upkeep) = Default::default();
    }

    fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.find_seat(|holder| holder.member == member)
    }
}

impl Room for Duel {
    fn admit(&mut self, now: Millis, player: &PlayerId, _: &str) -> Result<MemberId, Rejection> {
        self.advance(now);
        let seat = self.seat_for(player).ok_or_else(|| self.refusal_of_a_stranger())?;
        self.set_connected(now, seat, true);
        let holder = &mut self.state.holders[seat.index()];
        holder.session.clone_from(&holder.dialling);
        Ok(holder.member)
    }

    fn dropped(&mut self, now: Millis, member: MemberId) {
        self.advance(now);
        if let Some(seat) = self.seat_of(member) {
            self.set_connected(now, seat, false);
        }
    }

    fn command(&mut self, now: Millis, member: MemberId, json: &str) -> Result<(), Rejection> {
        self.run(now, member, parse(json, ErrorCode::InvalidCommand)?)
    }

    fn input(&mut self, now: Millis, member: MemberId, json: &str) -> Result<InputKind, Rejection> {
        self.advance(now);
        let seat = self.seat_of(member).filter(|_| self.is_playing());
        let (play, seat) = self.play.as_mut().zip(seat).ok_or(Rejection::WRONG_PHASE)?;
        let verdict = play.input(now, seat, json, &mut self.outbox);
        if self.round_has_just_ended() {
            self.upkeep(now);
        }
        verdict
    }

    fn advance(&mut self, now: Millis) {
        while let Some(due) = self.next_upkeep.reach(now, &mut self.play, &mut self.outbox) {
            self.upkeep(due);
        }
    }

    fn deadline(&self) -> Option<Millis> {
        self.next_upkeep.deadline(&self.play)
    }

    fn knows(&self, player: &PlayerId) -> bool {
        self.seat_for(player).is_some()
    }

    fn silence_limit(&self) -> Option<Millis> {
        Some(self.services.limits.duel_silence)
    }

    fn public_view(&self) -> String {
        serde_json::to_string(&self.view()).expect("a view is JSON")
    }

    fn private_view(&self, member: MemberId) -> String {
        serde_json::to_string(&self.you(member)).expect("a view is JSON")
    }

    fn viewer(&self, member: MemberId) -> Viewer {
        self.seat_of(member).map_or(Viewer::Audience, Viewer::Player)
    }

    fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    fn outbox(&mut self) -> &mut Outbox {
        &mut self.outbox
    }

    fn checkpoint(&mut self) -> (SavedRoom, Records) {
        (self.save(), std::mem::take(&mut self.outbox.records))
    }

    fn stored(&mut self, id: &MatchId) {
        self.update_result(id, DuelResult::mark_stored);
    }
}
