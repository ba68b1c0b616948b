//! Which member holds which seat of the match.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection, Seat, Team, Viewer};

use super::by_member::{ByMember, OfMember};
use super::member::Member;
use super::members::Members;
use super::{ChatLine, SeatView, Waiting};
use crate::{Attendance, MemberId, Participant, PartyCode, PlayerId};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seating {
    pub places: ByMember<Place>,
    /// By identity, so that leaving and coming back does not wipe what they have seen.
    pub spectators: Vec<PlayerId>,
    #[serde(flatten)]
    pub pause: Pause,
    /// In room time.
    pub recovering_until: Option<Millis>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub team_chats: BTreeMap<Team, BTreeMap<u32, ChatLine>>,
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

/// What is behind a pause.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pause {
    pub paused_by_host: bool,
    /// Who called the host's pause. The first release did not store it.
    #[serde(default)]
    pub owner: Option<MemberId>,
    /// The owner has left, or has been away for as long as a host may be.
    #[serde(skip)]
    pub is_abandoned: bool,
    /// Someone has connected since the server started.
    #[serde(skip)]
    pub has_anyone_returned: bool,
    /// Whom it waits for, while too few are connected.
    #[serde(skip)]
    pub waiting: Option<Waiting>,
}

impl Place {
    pub fn of(member: &Member) -> Self {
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

impl OfMember for Place {
    fn member(&self) -> MemberId {
        self.member
    }
}

impl Seating {
    pub fn of(lineup: &[&Member]) -> Self {
        Self { places: lineup.iter().copied().map(Place::of).collect(), ..Self::default() }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.seats_of(member).find(|seat| !self.places[seat.index()].given_up)
    }

    /// Every seat that a member has held.
    fn seats_of(&self, member: MemberId) -> impl Iterator<Item = Seat> {
        self.places.positions(member).map(|position| Seat(position as u8))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.places.len())
    }

    /// The seat that counts for a member, even if they have given it up.
    pub fn own_seat(&self, member: MemberId) -> Option<Seat> {
        let counts = |seat: &Seat| !self.places[seat.index()].participant.superseded;
        self.seat_of(member).or_else(|| self.seats_of(member).filter(counts).last())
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
        self.seats().zip(self.places.iter()).map(participant).collect()
    }

    pub fn view(&self) -> Vec<SeatView> {
        let view = |(seat, place): (Seat, &Place)| SeatView {
            member: place.member,
            name: place.participant.name.clone(),
            character: place.participant.character.unwrap_or(seat.0),
            stand_in: place.stand_in,
            left: place.given_up,
        };
        self.seats().zip(self.places.iter()).map(view).collect()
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
        self.places.rearrange(|places| {
            for place in places.iter_mut().filter(|place| place.member == from) {
                place.member = to.id;
                place.participant.player = to.player.clone();
            }
        });
        Ok(())
    }
}
