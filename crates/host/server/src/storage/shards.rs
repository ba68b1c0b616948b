//! Passes on to the shards what the writer says of their rooms.

use std::sync::Weak;

use shindig_core::Rejection;
use shindig_lobby::RoomCode;

use super::writer::Rooms;
use crate::server::Shared;

/// A server that has gone has no rooms to tell.
impl Rooms for Weak<Shared> {
    /// Each shard is woken once, for all of its rooms.
    fn committed(&self, revisions: &[(RoomCode, u64)]) {
        let Some(server) = self.upgrade() else { return };
        for (number, shard) in server.shards.iter().enumerate() {
            let is_own = |(code, _): &(RoomCode, u64)| server.shard_number(*code) == number;
            let own: Vec<_> = revisions.iter().copied().filter(is_own).collect();
            if !own.is_empty() {
                shard.tell(|shard, _| {
                    for (code, revision) in own {
                        shard.hub.committed(code, revision);
                    }
                });
            }
        }
    }

    fn save_all(&self) {
        let Some(server) = self.upgrade() else { return };
        for shard in &server.shards {
            shard.tell(|shard, _| shard.hub.save_all());
        }
    }

    fn set_unstored(&self, code: RoomCode, is_unstored: bool) {
        let Some(server) = self.upgrade() else { return };
        let owner = &server.shards[server.shard_number(code)];
        owner.tell(move |shard, _| shard.hub.set_unstored(code, is_unstored));
    }

    fn close(&self, code: RoomCode, why: Rejection) {
        let Some(server) = self.upgrade() else { return };
        let owner = &server.shards[server.shard_number(code)];
        owner.tell(move |shard, now| {
            // It may have closed already.
            let _ = shard.hub.with_room(now, code, |room, _| room.outbox().closed = Some(why));
        });
    }
}
