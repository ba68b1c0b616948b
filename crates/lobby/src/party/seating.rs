//! Which member holds which seat of the match, and keeping the match told.

use serde::{Deserialize, Serialize};
use shindig_core::{End, Millis, Presence, Rejection, Rng, Seat, To, Viewer};

use super::member::Member;
use super::{Party, Role, SeatView};
use crate::{MemberId, Participant, PlayerId};

/// Why match time has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PauseReason {
    /// The server restarted, and the players are not all back.
    Recovering,
    /// The match has a roster, and not everyone on it has arrived.
    Gathering,
    /// No person is connected.
    Deserted,
    /// The host said so.
    Host,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seating {
    places: Vec<Place>,
    /// By identity, so that leaving and coming back does not wipe what they have seen.
    spectators: Vec<PlayerId>,
    paused_by_host: bool,
    /// In room time.
    pub recovering_until: Option<Millis>,
    /// In match time, like `Place::away_since`, so that a pause stops the count.
    too_few_since: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    member: MemberId,
    participant: Participant,
    away_since: Option<Millis>,
    stand_in: bool,
    given_up: bool,
    #[serde(skip)]
    bot_is_playing: bool,
}

impl Place {
    fn of(member: &Member) -> Self {
        let (player, name) = (member.player.clone(), member.name.clone());
        let participant = Participant { player, name, superseded: false };
        let (away_since, stand_in, given_up, bot_is_playing) = Default::default();
        Self { member: member.id, participant, away_since, stand_in, given_up, bot_is_playing }
    }
}

impl Seating {
    pub fn of(lineup: &[&Member]) -> Self {
        Self { places: lineup.iter().copied().map(Place::of).collect(), ..Self::default() }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        let index = self.places.iter().position(|place| place.member == member && !place.given_up);
        index.map(|index| Seat(index as u8))
    }

    /// The member whose standing a seat counts towards: one who took two seats is paid for the last.
    pub fn holder(&self, seat: Seat) -> Option<MemberId> {
        let member = self.places.get(seat.index())?.member;
        let current = self.seat_of(member).map(Seat::index);
        let last = current.or(self.places.iter().rposition(|place| place.member == member));
        (last == Some(seat.index())).then_some(member)
    }

    pub fn viewer(&self, member: &Member) -> Viewer {
        match self.seat_of(member.id) {
            Some(seat) => Viewer::Player(seat),
            None if self.is_spectator(member) => Viewer::Spectator,
            None => Viewer::Audience,
        }
    }

    pub fn is_spectator(&self, member: &Member) -> bool {
        member.player.as_ref().is_some_and(|player| self.spectators.contains(player))
    }

    pub fn pause(&mut self, paused: bool) {
        self.paused_by_host = paused;
        self.recovering_until.take_if(|_| !paused);
    }

    pub fn participants(&self) -> Vec<Participant> {
        let participant = |(seat, place): (Seat, &Place)| Participant {
            superseded: self.holder(seat).is_none(),
            ..place.participant.clone()
        };
        Seat::all(self.places.len()).zip(&self.places).map(participant).collect()
    }

    pub fn view(&self) -> Vec<SeatView> {
        let view = |place: &Place| SeatView {
            member: place.member,
            name: place.participant.name.clone(),
            stand_in: place.stand_in,
            left: place.given_up,
        };
        self.places.iter().map(view).collect()
    }

    pub fn give_up(&mut self, member: MemberId) {
        if let Some(seat) = self.seat_of(member) {
            self.places[seat.index()].given_up = true;
        }
    }

    /// Moves the seats of `from` to `to`. If one is still in play, `to` gives up their own.
    pub fn transfer(&mut self, from: MemberId, to: &Member) -> Result<(), Rejection> {
        if self.seat_of(from).is_some() {
            if self.is_spectator(to) {
                return Err(Rejection::fixed("IS_SPECTATOR", "A spectator has seen the secrets."));
            }
            self.give_up(to.id);
        }
        for place in self.places.iter_mut().filter(|place| place.member == from) {
            (place.member, place.participant.player) = (to.id, to.player.clone());
        }
        Ok(())
    }
}

impl Party {
    pub(super) fn end_match(&mut self, now: Millis, end: End) -> Result<(), Rejection> {
        let play = self.play.as_mut().ok_or(Rejection::WRONG_PHASE)?;
        play.act(now, &mut self.outbox, |game, at| game.end(at, end))
    }

    pub(super) fn name_spectator(&mut self, id: MemberId) -> Result<(), Rejection> {
        let (member, seating) = (self.state.members.get(id)?, &mut self.state.seating);
        let watcher = member.player.clone().filter(|_| seating.viewer(member) == Viewer::Audience);
        let refusal = Rejection::fixed("NOT_WATCHING", "Only a watcher can be made a spectator.");
        seating.spectators.push(watcher.ok_or(refusal)?);
        self.announce(format!("{} can now see every secret of this match.", member.name));
        Ok(())
    }

    pub(super) fn stand_in(&mut self, id: MemberId) -> Result<(), Rejection> {
        let listing = self.edition()?.game.listing();
        if !listing.has_bot || !listing.info.allows_stand_ins {
            return Err(Rejection::fixed(
                "NO_STAND_INS",
                "A bot cannot stand in during this game.",
            ));
        }
        let is_away = !self.state.members.get(id)?.is_here();
        let refusal =
            Rejection::fixed("NOT_DROPPED", "A bot can only stand in for a dropped player.");
        let seat = self.state.seating.seat_of(id).filter(|_| is_away).ok_or(refusal)?;
        self.state.seating.places[seat.index()].stand_in = true;
        Ok(())
    }

    pub(super) fn pause_reason(&self) -> Option<PauseReason> {
        let seating = &self.state.seating;
        let is_deserted = !self.state.members.iter().any(|one| one.is_person() && one.is_here());
        let is_unbegun =
            self.state.has_roster && self.play.as_ref().is_some_and(|play| !play.clock().has_run());
        let reasons = [
            (seating.recovering_until.is_some() && is_unbegun, PauseReason::Gathering),
            (seating.recovering_until.is_some(), PauseReason::Recovering),
            (is_deserted, PauseReason::Deserted),
            (seating.paused_by_host, PauseReason::Host),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Brings the running match in line with the membership, and returns when to do so again.
    pub(super) fn tend_match(&mut self, now: Millis) -> Option<Millis> {
        self.end_recovery(now);
        let paused = self.pause_reason().is_some();
        self.play.as_mut()?.set_paused(now, paused);
        if let Some(until) = self.state.seating.recovering_until {
            // The match is not told of a restart, lest it take everyone for gone.
            return Some(until);
        }
        self.seat_latecomers(now);
        let seats = Seat::all(self.state.seating.places.len());
        let held_until = Millis::earliest(seats.map(|seat| self.tend_seat(now, seat)));
        let due = Millis::earliest([held_until, self.end_if_too_few(now)]);
        self.play.as_ref()?.clock().when(due?)
    }

    /// Draws the views of those who are connected, and no others.
    pub(super) fn watch_match(&mut self, now: Millis) {
        let here = self.state.members.iter().filter(|member| member.is_here());
        let viewers = here.fold(To::NOBODY, |all, one| all | self.state.seating.viewer(one).into());
        if let Some(play) = &mut self.play {
            play.watch(now, viewers, &mut self.outbox);
        }
    }

    fn end_recovery(&mut self, now: Millis) {
        let (seating, members) = (&mut self.state.seating, &self.state.members);
        let is_awaited = |place: &Place| {
            let was_here = !place.given_up && !place.stand_in && place.away_since.is_none();
            was_here && members.get(place.member).is_ok_and(|member| !member.is_here())
        };
        let waiting = seating.places.iter().any(is_awaited);
        seating.recovering_until.take_if(|until| !waiting || *until <= now);
    }

    fn seat_latecomers(&mut self, now: Millis) {
        let (Some(play), seating) = (&mut self.play, &mut self.state.seating) else { return };
        let has_bot =
            self.services.edition(play.info().id).is_ok_and(|one| one.game.listing().has_bot);
        for member in
            self.state.members.iter().filter(|one| one.role == Role::Player && one.is_here())
        {
            if seating.viewer(member) == Viewer::Audience
                && (has_bot || member.is_person())
                && play.join(now, &member.name, &mut self.outbox).is_ok()
            {
                seating.places.push(Place::of(member));
            }
        }
    }

    /// Returns the match time until which the seat is held, if its player is away.
    fn tend_seat(&mut self, now: Millis, seat: Seat) -> Option<Millis> {
        let (play, place) = (self.play.as_mut()?, &mut self.state.seating.places[seat.index()]);
        let (at, member) = (play.clock().read(now), self.state.members.get(place.member).ok());
        let is_here = member.is_some_and(Member::is_here);
        place.stand_in &= member.is_some() && !is_here;
        place.away_since = (!is_here && !place.stand_in).then(|| place.away_since.unwrap_or(at));
        let held_until = place.away_since.map(|since| since + self.services.limits.seat_hold);
        place.given_up |= held_until.is_some_and(|until| until <= at);

        let change = match (place.given_up, held_until, play.players().is_connected(seat)) {
            (true, ..) => (!play.players().has_left(seat)).then_some(Presence::Leave),
            (false, Some(_), true) => Some(Presence::Disconnect),
            (false, None, false) => Some(Presence::Reconnect),
            (false, ..) => None,
        };
        if let Some(change) = change {
            // It is refused only if an earlier change has just ended the match.
            let _ = play.presence(now, seat, change, &mut self.outbox);
        }
        let needs_bot = !place.given_up && (place.stand_in || member.is_some_and(Member::is_bot));
        if std::mem::replace(&mut place.bot_is_playing, needs_bot) != needs_bot {
            let rng = needs_bot.then(|| Rng::new(self.services.seed()));
            play.set_bot(now, seat, rng, &mut self.outbox);
        }
        held_until.filter(|_| !place.given_up)
    }

    /// Returns the match time at which it will end, if too few are connected.
    fn end_if_too_few(&mut self, now: Millis) -> Option<Millis> {
        let (play, since) = (self.play.as_ref()?, &mut self.state.seating.too_few_since);
        let (at, info) = (play.clock().read(now), play.info());
        let too_few = play.players().connected().count() < info.min_players.into();
        *since = (too_few && info.ends_when_too_few).then(|| since.unwrap_or(at));
        let ends_at = (*since)? + self.services.limits.too_few_wait;
        if ends_at <= at && self.end_match(now, End::Early).is_ok() {
            self.announce("Too few players were left, so the match ended early.");
        }
        Some(ends_at).filter(|&ends_at| ends_at > at)
    }
}
