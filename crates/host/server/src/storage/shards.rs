//! What the writer tells the shards.

use shindig_core::Rejection;
use shindig_lobby::RoomCode;

use crate::server::Shared;
use crate::shard::ShardHandle;

/// The shards of a server, unless it has gone.
#[derive(Clone, Copy)]
pub(super) struct Shards<'a>(pub Option<&'a Shared>);

impl Shards<'_> {
    /// Each shard is woken once, for all of its rooms.
    pub fn committed(self, revisions: &[(RoomCode, u64)]) {
        let Some(server) = self.0 else { return };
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

    pub fn save_all(self) {
        for shard in self.0.iter().flat_map(|server| &server.shards) {
            shard.tell(|shard, _| shard.hub.save_all());
        }
    }

    pub fn set_unstored(self, code: RoomCode, is_unstored: bool) {
        if let Some(shard) = self.owner(code) {
            shard.tell(move |shard, _| shard.hub.set_unstored(code, is_unstored));
        }
    }

    pub fn close(self, code: RoomCode, why: Rejection) {
        if let Some(shard) = self.owner(code) {
            shard.tell(move |shard, now| {
                // It may have closed already.
                let _ = shard.hub.with_room(now, code, |room, _| room.outbox().closed = Some(why));
            });
        }
    }

    fn owner(&self, code: RoomCode) -> Option<&ShardHandle> {
        self.0.map(|server| &server.shards[server.shard_number(code)])
    }
}
