//! Which member holds which seat of the match.

use serde::{Deserialize, Serialize};
use shindig_core::{End, Millis, Presence, Rejection, Seat, To, Viewer};

use super::member::{Member, Members};
use super::pause::Pause;
use super::{Party, SeatView};
use crate::{Attendance, MemberId, Participant, PartyCode, PlayerId};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seating {
    pub places: Vec<Place>,
    /// By identity, so that leaving and coming back does not wipe what they have seen.
    spectators: Vec<PlayerId>,
    #[serde(flatten)]
    pub pause: Pause,
    /// In room time.
    pub recovering_until: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Place {
    pub member: MemberId,
    pub participant: Participant,
    /// In match time, so that a pause stops the count.
    pub away_since: Option<Millis>,
    /// A bot plays the seat, even if it has been given up.
    pub stand_in: bool,
    pub given_up: bool,
    #[serde(skip)]
    pub bot_is_playing: bool,
    #[serde(skip)]
    pub has_let_go: bool,
}

impl Place {
    fn of(member: &Member) -> Self {
        let participant = Participant {
            player: member.player.clone(),
            name: member.name.clone(),
            superseded: false,
            attendance: if member.is_here() { Attendance::Stayed } else { Attendance::Absent },
            had_stand_in: false,
            character: member.character,
        };
        Self {
            member: member.id,
            participant,
            away_since: None,
            stand_in: false,
            given_up: false,
            bot_is_playing: false,
            has_let_go: false,
        }
    }

    /// Whoever holds the seat, unless they have given it up.
    pub fn owner<'a>(&self, members: &'a Members) -> Option<&'a Member> {
        members.get(self.member).ok().filter(|_| !self.given_up)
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

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.places.len())
    }

    /// The seat that counts for a member, even if they have given it up.
    fn own_seat(&self, member: MemberId) -> Option<Seat> {
        let is_theirs = |place: &Place| place.member == member && !place.participant.superseded;
        let last = self.places.iter().rposition(is_theirs);
        self.seat_of(member).or(last.map(|index| Seat(index as u8)))
    }

    /// The member whose standing a seat counts towards.
    pub fn holder(&self, seat: Seat) -> Option<MemberId> {
        let member = self.places.get(seat.index())?.member;
        (self.own_seat(member) == Some(seat)).then_some(member)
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

    /// Whether someone whom the match takes to be playing is not here.
    pub fn awaits_anyone(&self, members: &Members) -> bool {
        self.places.iter().any(|place| {
            let was_here = !place.given_up && !place.stand_in && place.away_since.is_none();
            was_here && members.get(place.member).is_ok_and(|member| !member.is_here())
        })
    }

    pub fn participants(&self) -> Vec<Participant> {
        let participant = |(seat, place): (Seat, &Place)| Participant {
            superseded: self.holder(seat).is_none(),
            ..place.participant.clone()
        };
        self.seats().zip(&self.places).map(participant).collect()
    }

    pub fn view(&self) -> Vec<SeatView> {
        let view = |(seat, place): (Seat, &Place)| SeatView {
            member: place.member,
            name: place.participant.name.clone(),
            character: place.participant.character.unwrap_or(seat.0),
            stand_in: place.stand_in,
            left: place.given_up,
        };
        self.seats().zip(&self.places).map(view).collect()
    }

    pub fn give_up(&mut self, member: MemberId) {
        if let Some(seat) = self.seat_of(member) {
            self.places[seat.index()].given_up = true;
        }
    }

    /// Moves the seats of `from` to `to`. If one can still be played, `to` gives up their own.
    pub fn transfer(
        &mut self,
        from: MemberId,
        to: &Member,
        allows_return: bool,
    ) -> Result<(), Rejection> {
        let seat = if allows_return { self.own_seat(from) } else { self.seat_of(from) };
        if seat.is_some() {
            if self.is_spectator(to) {
                return Err(PartyCode::IsSpectator.fixed("A spectator has seen the secrets."));
            }
            for twin in self.places.iter_mut().filter(|place| place.member == to.id) {
                twin.given_up = true;
                twin.participant.superseded = true;
            }
        }
        for place in self.places.iter_mut().filter(|place| place.member == from) {
            place.member = to.id;
            place.participant.player = to.player.clone();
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
        let member = self.state.members.get(id)?;
        let seating = &mut self.state.seating;
        let watcher = member.player.clone().filter(|_| seating.viewer(member) == Viewer::Audience);
        let refusal = PartyCode::NotWatching.fixed("Only a watcher can be made a spectator.");
        seating.spectators.push(watcher.ok_or(refusal)?);
        self.announce(format!("{} can now see every secret of this match.", member.name));
        Ok(())
    }

    /// Draws the views of those who are connected, and no others.
    pub(super) fn watch_match(&mut self, now: Millis) {
        let here = self.state.members.iter().filter(|member| member.is_here());
        let viewers = here.fold(To::NOBODY, |all, one| all | self.state.seating.viewer(one).into());
        if let Some(play) = &mut self.play {
            play.watch(now, viewers, &mut self.outbox);
        }
    }

    /// Seats each connected player who has no seat, if the game will have them. Returns whether
    /// it would have any.
    pub(super) fn seat_latecomers(&mut self, now: Millis) -> bool {
        let (Some(play), seating) = (&mut self.play, &mut self.state.seating) else { return false };
        let mut has_seated = false;
        let has_bot =
            self.services.edition(play.info().id).is_ok_and(|one| one.game.listing().has_bot);
        for member in self.state.members.players().filter(|one| one.is_here()) {
            if seating.viewer(member) != Viewer::Audience || member.is_bot() && !has_bot {
                continue;
            }
            if let Some(seat) = seating.own_seat(member.id) {
                // Nobody gets a second seat. Their own is free unless the game has closed it.
                let is_theirs_again = !play.players().has_left(seat)
                    || play.presence(now, seat, Presence::Reconnect, &mut self.outbox).is_ok();
                seating.places[seat.index()].given_up = !is_theirs_again;
            } else if play.join(now, &member.name, &mut self.outbox).is_ok() {
                seating.places.push(Place::of(member));
            }
            has_seated |= seating.seat_of(member.id).is_some();
        }
        has_seated
    }
}
