//! Which member holds which seat of the match, and keeping the match told.

use serde::{Deserialize, Serialize};
use shindig_core::{End, Millis, Presence, Rejection, Rng, Seat, To, Viewer};

use super::member::{Member, Members};
use super::pause::Pause;
use super::{Party, Role, SeatView};
use crate::{MemberId, Participant, PlayerId};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seating {
    places: Vec<Place>,
    /// By identity, so that leaving and coming back does not wipe what they have seen.
    spectators: Vec<PlayerId>,
    #[serde(flatten)]
    pub pause: Pause,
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
    #[serde(skip)]
    has_let_go: bool,
}

impl Place {
    fn of(member: &Member) -> Self {
        let (player, name) = (member.player.clone(), member.name.clone());
        let participant = Participant { player, name, ..Participant::default() };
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

    /// Brings the running match in line with the membership, and returns when to do so again.
    pub(super) fn tend_match(&mut self, now: Millis) -> Option<Millis> {
        let pause_at = self.tend_pause(now);
        let seats = Seat::all(self.state.seating.places.len());
        if self.state.seating.recovering_until.is_some() {
            // The match is not told of a restart, lest it take everyone for gone.
            seats.for_each(|seat| self.let_go_if_away(now, seat));
            return pause_at;
        }
        self.seat_latecomers(now);
        let seats = Seat::all(self.state.seating.places.len());
        let held_until = Millis::earliest(seats.map(|seat| self.tend_seat(now, seat)));
        let due = Millis::earliest([held_until, self.end_if_too_few(now)]);
        let clock = self.play.as_ref()?.clock();
        Millis::earliest([pause_at, due.and_then(|due| clock.when(due))])
    }

    /// Draws the views of those who are connected, and no others.
    pub(super) fn watch_match(&mut self, now: Millis) {
        let here = self.state.members.iter().filter(|member| member.is_here());
        let viewers = here.fold(To::NOBODY, |all, one| all | self.state.seating.viewer(one).into());
        if let Some(play) = &mut self.play {
            play.watch(now, viewers, &mut self.outbox);
        }
    }

    /// A game that has not heard of a drop would go on with whatever the player was holding.
    fn let_go_if_away(&mut self, now: Millis, seat: Seat) {
        let Some(play) = &mut self.play else { return };
        let place = &mut self.state.seating.places[seat.index()];
        let is_away = self.state.members.get(place.member).is_ok_and(|one| !one.is_here());
        let has_just_gone = is_away && !place.has_let_go;
        place.has_let_go = is_away;
        if let Some(heading) = play.info().idle_heading.filter(|_| has_just_gone) {
            // It is refused if the game knows that they are away.
            let _ = play.input(now, seat, heading, &mut self.outbox);
        }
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
        // The match hears of a drop in the host's pause only if it outlasts the pause.
        let hides_drops = self.state.seating.pause.paused_by_host;
        if hides_drops {
            self.let_go_if_away(now, seat);
        }
        let (play, place) = (self.play.as_mut()?, &mut self.state.seating.places[seat.index()]);
        let (at, member) = (play.clock().read(now), self.state.members.get(place.member).ok());
        let is_here = member.is_some_and(Member::is_here);
        place.stand_in &= member.is_some() && !is_here;
        place.has_let_go &= !is_here;
        let is_missed = !is_here && !place.stand_in;
        let dropped_at = (!hides_drops).then_some(at);
        place.away_since = place.away_since.or(dropped_at).filter(|_| is_missed);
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
