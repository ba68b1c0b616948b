//! What a client has built from patches and deltas is what the room would draw afresh.

use serde_json::Value;
use shindig_core::{AnyMatch, Frame, Millis, Registry, Seat, Viewer};
use shindig_hub::Room;
use shindig_lobby::{MemberId, RoomCode};

use super::{Checks, Tap};
use crate::games::OWN_PACK;
use crate::tally::count;

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

impl Checks {
    /// Call it when the room has just been saved as `state`. With `games`, the game's views are
    /// drawn by the saved match, so that they owe nothing to what the server remembers having sent.
    pub fn compare_with_snapshot(
        &self,
        code: RoomCode,
        room: &dyn Room,
        state: &str,
        games: Option<&Registry>,
    ) {
        let open: Vec<_> =
            self.taps.values().filter(|tap| !tap.is_closed && tap.visitor.room == code).collect();
        let public = parse(&room.public_view());
        let people = public["members"].as_array().or(public["players"].as_array()).unwrap();
        let online = people.iter().filter(|one| one["connected"] == true && one["bot"] != true);
        assert!(online.count() <= open.len(), "snapshots: someone is online with no socket");
        let restored = games.and_then(|games| restore(state, games));
        for tap in open.into_iter().filter(|tap| tap.is_welcome && !tap.is_stalled) {
            let member = member_of(tap, room);
            let name = &tap.visitor.name;
            let is_offline = |one: &Value| one["id"] == member.0 && one["connected"] == false;
            assert!(!people.iter().any(is_offline), "snapshots: {name} is here, but called away");
            let viewer = room.viewer(member);
            let feed = room.play().map(|play| play.feed());
            let mut view = Vec::new();
            match (&restored, feed.and_then(|feed| feed.view(viewer))) {
                (Some(game), _) => {
                    count("snapshots: views of a restored match");
                    game.write_view(viewer, &mut view);
                }
                (None, Some(drawn)) => view.extend(drawn.bytes()),
                (None, None) => view.extend(b"null"),
            }
            let you = room.private_view(member);
            let view = str::from_utf8(&view).unwrap();
            assert_eq!(tap.mirror.room, public, "snapshots: {name} has another room");
            assert_eq!(tap.mirror.you, parse(&you), "snapshots: {name} has another self");
            assert_eq!(tap.mirror.view, parse(view), "snapshots: {name} has another view");
            count("snapshots: documents");
            if let Some(frame) = feed.and_then(|feed| feed.frame_for(viewer)) {
                let [held, fresh] = [&tap.mirror.frame, frame].map(picture);
                assert_eq!(held, fresh, "snapshots: {name} has another frame");
                count("snapshots: frames");
                if frame.tables.iter().any(|table| !table.ids.is_empty()) {
                    count("snapshots: frames with entities");
                }
            }
        }
    }
}

/// A client numbers the entities itself.
fn picture(frame: &Frame) -> (Millis, &[i32], Vec<&[i32]>) {
    (frame.at, &frame.values, frame.tables.iter().map(|table| &*table.values).collect())
}

/// A duel tells a player only their seat.
fn member_of(tap: &Tap, room: &dyn Room) -> MemberId {
    let told = tap.mirror.you["member"].as_u64().map(|member| MemberId(member as u32));
    told.unwrap_or_else(|| {
        let viewer = Viewer::Player(Seat(tap.seat().unwrap() as u8));
        (0..1000).map(MemberId).find(|&member| room.viewer(member) == viewer).unwrap()
    })
}

/// The match in a saved party.
fn restore(state: &str, games: &Registry) -> Option<Box<dyn AnyMatch>> {
    let state = parse(state);
    let play = state.pointer("/room/party/play").filter(|play| !play.is_null())?;
    let edition = &play["particulars"]["edition"];
    let is_own = edition["pack"] == *OWN_PACK.id.pack;
    let game =
        if is_own { &OWN_PACK.game } else { games.get(edition["game"].as_str().unwrap()).unwrap() };
    Some(game.restore(&play["state"].to_string()).unwrap())
}
