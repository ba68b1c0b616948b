//! Opening rooms, while there is capacity for them.

use std::time::Duration;

use shindig_core::{ErrorCode, Rejection, Rng};
use shindig_hub::SERVER_FULL;
use shindig_lobby::{MatchId, Party, Room, RoomCode, Roster};

use crate::address::Address;
use crate::budget::Sponsor;
use crate::socket_loop::STOPPED;
use crate::storage::{STORAGE_AWAY, with_timeout};
use crate::{Server, random_seed};

const PATIENCE: Duration = Duration::from_secs(5);

impl Server {
    /// Opens an empty party.
    ///
    /// # Errors
    /// `SERVER_FULL` or `UNAVAILABLE`.
    pub async fn create_party(&self) -> Result<RoomCode, Rejection> {
        self.open_party(Address::SERVER).await
    }

    /// Opens a room for one match between the players on `roster`; see [`Party::for_roster`].
    /// Send them to the code, and ask for the [result](Self::wait_for_result) by the id.
    ///
    /// # Errors
    /// `SERVER_FULL`, `UNAVAILABLE`, or what is wrong with the roster.
    pub async fn create_match(&self, roster: &Roster) -> Result<(RoomCode, MatchId), Rejection> {
        let mut dealt = None;
        let build = |code| {
            let (party, id) = Party::for_roster(code, self.services().clone(), roster)?;
            dealt = Some(id);
            Ok(party)
        };
        let code = self.create_room(build).await?;
        Ok((code, dealt.expect("a room was built")))
    }

    /// Opens a room that `build` makes, under a code that is free.
    ///
    /// # Errors
    /// `SERVER_FULL`, `UNAVAILABLE`, or the refusal of `build`.
    pub async fn create_room<R: Room>(
        &self,
        build: impl FnMut(RoomCode) -> Result<R, Rejection>,
    ) -> Result<RoomCode, Rejection> {
        self.open_room(Address::SERVER, RoomCode::draw, build).await
    }

    pub(crate) async fn open_party(&self, address: Address) -> Result<RoomCode, Rejection> {
        let build = |code| Ok(Party::new(code, self.services().clone()));
        self.open_room(address, RoomCode::draw, build).await
    }

    pub(crate) async fn open_room<R: Room>(
        &self,
        address: Address,
        draw: fn(&mut Rng) -> RoomCode,
        mut build: impl FnMut(RoomCode) -> Result<R, Rejection>,
    ) -> Result<RoomCode, Rejection> {
        let mut rng = Rng::new(random_seed());
        loop {
            let shards = self.shards_with_capacity()?;
            let sponsor = Sponsor::claim(&self.0.budgets, address)?;
            let mut codes = std::iter::repeat_with(|| draw(&mut rng));
            let code = codes.find(|&code| shards.contains(&self.0.shard_number(code)));
            let code = code.expect("codes never run out");
            let room = Box::new(build(code)?);
            if !self.reserve(code).await? {
                continue;
            }
            match self.shard(code).ask(move |shard, now| shard.host(now, code, room, sponsor)).await
            {
                // The shard may have filled since, and another still have capacity.
                Err(why) if why.code == ErrorCode::CodeTaken || why == SERVER_FULL => {}
                hosted => return hosted.map(|()| code),
            }
        }
    }

    /// A new room is refused while the running ones still have time to spare.
    pub(crate) fn shards_with_capacity(&self) -> Result<Vec<usize>, Rejection> {
        if self.is_leaving() {
            return Err(STOPPED);
        }
        self.0.writer.check_room()?;
        let now = self.clock().now();
        let busiest = self.config().busiest;
        let has_capacity = |&number: &usize| {
            let load = self.0.shards[number].load();
            !load.is_full && load.strain.share(now) <= busiest
        };
        let shards: Vec<_> = (0..self.0.shards.len()).filter(has_capacity).collect();
        if shards.is_empty() { Err(SERVER_FULL) } else { Ok(shards) }
    }

    /// Other nodes find a room through the directory, so it is entered there first.
    async fn reserve(&self, code: RoomCode) -> Result<bool, Rejection> {
        let Some(member) = &self.0.membership else { return Ok(true) };
        with_timeout(PATIENCE, member.directory.reserve(code)).await.map_err(|error| {
            tracing::warn!(%error, "cannot enter a new room in the directory");
            STORAGE_AWAY
        })
    }
}
