//! A room's snapshot and edits add up to the room, and after a crash its match is where the last
//! commit left it.

use std::any::Any;
use std::collections::BTreeMap;

use serde_json::json;
use shindig_core::{Millis, Rejection};
use shindig_hub::{RestoredRoom, Room, RoomState};
use shindig_lobby::{MatchId, Party, RoomCode, RoomKind};

use crate::store::Write;
use crate::tally::count;

/// A running match that would go on after a restart, and its match time.
pub type Position = (MatchId, Millis);

#[derive(Default)]
pub struct Recovery {
    positions: BTreeMap<RoomCode, Option<Position>>,
}

pub fn position(room: &dyn Room) -> Option<Position> {
    let play = room.play().filter(|play| play.can_resume() && !play.is_over())?;
    Some((play.id().clone(), play.ask(|game| game.now())?))
}

/// Call it when `state` has just taken in an edit of `room`.
pub fn compare_with_edited(room: &dyn Room, state: &RoomState) {
    if let Some(party) = (room as &dyn Any).downcast_ref::<Party>() {
        let (edited, _) = state.room().peek::<Party>().unwrap();
        assert_eq!(json!(edited), json!(party.state()), "recovery: edits give another party");
        count("recovery: edited parties compared");
    }
}

impl Recovery {
    pub fn stored(&mut self, write: &Write) {
        self.positions.insert(write.code, write.position.clone());
    }

    pub fn read(&self, code: RoomCode, room: Result<RestoredRoom, Rejection>) -> RestoredRoom {
        let mut room = room.unwrap_or_else(|why| panic!("recovery: room {code} is lost: {why}"));
        if let Some(((id, _), record)) = self.positions[&code].as_ref().zip(room.abandoned()) {
            // The program may since have been replaced, and that is for `upgrades` to judge.
            let why = &record.log.digest.summary;
            assert!(!why.contains("journal is missing"), "recovery: {id} is lost: {why}");
        }
        room
    }

    pub fn restored(&self, code: RoomCode, room: &dyn Room) {
        if let Some((stored, restored)) = self.positions[&code].as_ref().zip(position(room)) {
            assert!(*stored <= restored, "recovery: {stored:?} has gone back to {restored:?}");
        }
    }
}
