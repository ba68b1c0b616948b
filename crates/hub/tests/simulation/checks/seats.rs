//! A member has one connection and a seat has one person, who keeps it unless they give it up.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_lobby::{MatchRecord, PlayerId};
use shindig_protocol::ServerMessage;

use super::{Excuse, Facts, Tap};
use crate::people::{Part, Visitor};
use crate::tally::{count, count_many};

const SEAT_HOLD: Millis = Millis::seconds(120);

/// One browser's comings and goings.
#[derive(Default)]
struct Attendance {
    socket: Option<usize>,
    left_at: Option<Millis>,
    /// In all. A crash can undo a return, and so join two absences into one.
    absent: Millis,
}

/// What clients have been told about one match.
#[derive(Default)]
struct Claims {
    /// Each browser's seat, and the server's life when it was last told so.
    held: BTreeMap<PlayerId, (u64, u32)>,
    /// Each seat, and every person who was told that it is theirs, with the server's life.
    told: BTreeSet<(u64, usize, u32)>,
    /// Seats that were lost in a crash, as a latecomer's can be before it is stored.
    undone: BTreeSet<u64>,
}

#[derive(Default)]
pub struct Seats {
    attendance: BTreeMap<PlayerId, Attendance>,
    /// By the match's id.
    claims: BTreeMap<String, Claims>,
}

impl Seats {
    pub fn closed(&mut self, now: Millis, socket: usize, tap: &Tap) {
        if let Some(attendance) = self.attendance.get_mut(&tap.visitor.id)
            && attendance.socket.take_if(|open| *open == socket).is_some()
        {
            attendance.left_at = Some(now);
        }
    }

    pub fn sent(
        &mut self,
        now: Millis,
        socket: usize,
        tap: &Tap,
        message: &ServerMessage,
        facts: &Facts,
    ) {
        if let Some(bye) = &message.bye {
            count_many("seats: strangers kept out", tap.visitor.is_uninvited().into());
            count_many("seats: taken over by another connection", (bye.code == "REPLACED").into());
        }
        if message.welcome.is_some() {
            assert!(!tap.visitor.is_uninvited(), "seats: a stranger got in on socket {socket}");
        }
        let may_sit = match tap.visitor.part {
            Part::Player => true,
            Part::Watcher | Part::Stranger(_) => facts.excuses(&tap.visitor, Excuse::Plays),
            Part::Screen => false,
        };
        assert!(may_sit || tap.seat().is_none(), "seats: socket {socket} has a seat unasked");
        if !matches!(tap.visitor.part, Part::Player | Part::Watcher) {
            // A stranger's browser may be a watcher and a screen at once, so only its claim counts.
            return self.claim(tap, false, true, facts.life);
        }
        let attendance = self.attendance.entry(tap.visitor.id.clone()).or_default();
        if message.welcome.is_some() && !tap.is_closed {
            let rival = attendance.socket.replace(socket);
            assert_eq!(rival, None, "seats: socket {socket} was welcomed while another is open");
            attendance.absent += now - attendance.left_at.unwrap_or(now);
        }
        if message.you.is_some() || message.room.is_some() {
            let may_lose_it =
                attendance.absent >= SEAT_HOLD || facts.excuses(&tap.visitor, Excuse::LosesSeat);
            self.claim(tap, message.welcome.is_some(), may_lose_it, facts.life);
        }
    }

    pub fn settle(&mut self, record: &MatchRecord, life: u32) {
        let Claims { told, undone, .. } = self.claims.remove(&record.id.0).unwrap_or_default();
        let id = &record.id;
        let starters = record.header.players.len() as u64;
        let lost = undone.first().filter(|&&seat| seat < starters);
        assert_eq!(lost, None, "seats: a seat of {id} was lost in a crash");
        for (seat, person, _) in
            told.into_iter().filter(|&(seat, _, told_in)| seat < starters || told_in == life)
        {
            let holder = record.participants[seat as usize].player.as_ref().map(Visitor::person_of);
            assert_eq!(holder, Some(person), "seats: seat {seat} of {id} went to someone else");
            count("seats: claims compared with the record");
        }
    }

    fn claim(&mut self, tap: &Tap, is_welcome: bool, may_lose_it: bool, life: u32) {
        let (Some(id), visitor) = (tap.match_id(), &tap.visitor) else { return };
        let claims = self.claims.entry(id.into()).or_default();
        match claims.held.remove(&visitor.id) {
            Some((seat, _)) if Some(seat) == tap.seat() => {
                count_many("seats: kept over a reconnect", is_welcome.into());
            }
            Some((seat, told_in)) if !may_lose_it => {
                assert!(told_in < life, "seats: {} lost seat {seat} of {id}", visitor.name);
                claims.undone.insert(seat);
            }
            _ => {}
        }
        let Some(seat) = tap.seat() else { return };
        let is_rival = |&(other, &held): &(&PlayerId, &(u64, u32))| {
            held == (seat, life) && Visitor::person_of(other) != visitor.person
        };
        let rival = claims.held.iter().find(is_rival);
        assert_eq!(rival, None, "seats: {} was given another's seat in {id}", visitor.name);
        claims.held.insert(visitor.id.clone(), (seat, life));
        claims.told.insert((seat, visitor.person, life));
    }
}
