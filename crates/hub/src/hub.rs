//! Many rooms under one clock.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::{PlayerId, Room, RoomCode, RoomKey};
use slab::Slab;

use crate::hosted::Hosted;
use crate::index::Index;
use crate::outlet::{Outlet, Scratch};
use crate::{Checkpoint, ConnectionId, HubConfig, RestoredRoom, Wire};

/// The refusal of a code that no room has.
pub const ROOM_NOT_FOUND: Rejection =
    ErrorCode::RoomNotFound.fixed("There is no room with that code.");

/// The refusal of a room too many.
pub const SERVER_FULL: Rejection =
    ErrorCode::ServerFull.fixed("The server is full. Try again later.");

/// Rooms and their connections. Feed it what has arrived, call [`Self::advance`], store what
/// [`Self::take_checkpoints`] gives, and sleep until [`Self::deadline`].
///
/// A room whose game has a [frame interval](shindig_core::GameInfo::frame_interval) runs once a
/// frame. Whatever happens to it between two frames counts from the first, and shows with the second.
///
/// `now` may count from any moment, and must never go back.
pub struct Hub {
    config: HubConfig,
    may_edit: bool,
    rooms: Slab<Hosted>,
    by_code: BTreeMap<RoomCode, usize>,
    index: Index,
    /// Each connection's room, which may since have closed and had its key reused.
    connections: Slab<usize>,
    timers: BTreeSet<(Millis, usize)>,
    touched: Vec<usize>,
    checkpoints: Vec<Checkpoint>,
    scratch: Scratch,
}

impl Hub {
    /// A hub with no rooms.
    pub fn new(config: HubConfig) -> Self {
        Self {
            config,
            may_edit: false,
            rooms: Default::default(),
            by_code: Default::default(),
            index: Default::default(),
            connections: Default::default(),
            timers: Default::default(),
            touched: Default::default(),
            checkpoints: Default::default(),
            scratch: Default::default(),
        }
    }

    /// Has most checkpoints hold an [edit](Checkpoint::edit) in place of the whole room, so that
    /// an action costs the same to store however large its room and its match are.
    pub fn with_edits(self) -> Self {
        Self { may_edit: true, ..self }
    }

    /// Its limits.
    pub fn config(&self) -> &HubConfig {
        &self.config
    }

    /// The codes of its rooms.
    pub fn codes(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.by_code.keys().copied()
    }

    /// Its rooms, to look at. Change one through [`Self::with_room`].
    pub fn rooms(&self) -> impl Iterator<Item = (RoomCode, &dyn Room)> {
        self.rooms.iter().map(|(_, hosted)| (hosted.code, &*hosted.room))
    }

    /// One of them.
    pub fn room(&self, code: RoomCode) -> Option<&dyn Room> {
        self.by_code.get(&code).map(|&key| &*self.rooms[key].room)
    }

    /// The rooms that have a key, such as those that a player is in.
    pub fn find(&self, key: &RoomKey) -> impl Iterator<Item = (RoomCode, &dyn Room)> + use<'_> {
        let found = self.index.find(key).map(|room| &self.rooms[room]);
        found.map(|hosted| (hosted.code, &*hosted.room))
    }

    /// Whether it has as many rooms as it may.
    pub fn is_full(&self) -> bool {
        self.rooms.len() >= self.config.rooms
    }

    /// How many messages and connections it has refused, by code.
    pub fn refusals(&self) -> impl Iterator<Item = (&str, u64)> {
        self.scratch.refusals.iter().map(|(code, &count)| (&**code, count))
    }

    /// How many connections are open.
    pub fn connection_count(&self) -> usize {
        self.connections.len()
    }

    /// Takes on a new room, whose time starts now.
    ///
    /// # Errors
    /// `CODE_TAKEN` or `SERVER_FULL`.
    pub fn host(
        &mut self,
        now: Millis,
        code: RoomCode,
        room: Box<dyn Room>,
    ) -> Result<(), Rejection> {
        if self.is_full() {
            return Err(SERVER_FULL);
        }
        self.insert(Hosted::new(now, code, room, None))
    }

    /// Takes on a room from before a restart. The time between counts against nothing.
    ///
    /// # Errors
    /// `CODE_TAKEN`.
    pub fn restore(
        &mut self,
        now: Millis,
        code: RoomCode,
        room: RestoredRoom,
    ) -> Result<(), Rejection> {
        self.insert(Hosted::new(now, code, room.room, Some(room.state)))
    }

    /// Lets the host program at a room, with the room's time. Upcast to [`std::any::Any`] to
    /// reach its own methods.
    ///
    /// # Errors
    /// [`ROOM_NOT_FOUND`].
    pub fn with_room<T>(
        &mut self,
        now: Millis,
        code: RoomCode,
        visit: impl FnOnce(&mut dyn Room, Millis) -> T,
    ) -> Result<T, Rejection> {
        let key = *self.by_code.get(&code).ok_or(ROOM_NOT_FOUND)?;
        self.touch(key);
        let hosted = &mut self.rooms[key];
        let time = hosted.time(now, &self.config);
        let date = hosted.date(time);
        let answer = visit(&mut *hosted.room, date);
        self.index.set(key, hosted.room.keys());
        Ok(answer)
    }

    /// Starts a connection from `player`, whose first message must be a hello.
    ///
    /// # Errors
    /// [`ROOM_NOT_FOUND`], `ROOM_FULL`, or `FLOODING` for a member who comes back too often.
    pub fn open(
        &mut self,
        now: Millis,
        code: RoomCode,
        player: PlayerId,
    ) -> Result<ConnectionId, Rejection> {
        let key = *self.by_code.get(&code).ok_or(ROOM_NOT_FOUND)?;
        let hosted = &mut self.rooms[key];
        // Strangers who never say hello must not be able to keep a member from coming back.
        let own_links = hosted.links.iter().filter(|link| link.player == player).count();
        let has_room = hosted.links.len() < self.config.connections_per_room;
        let is_member = hosted.room.knows(&player);
        if !(has_room || is_member && own_links < 2) {
            return Err(ErrorCode::RoomFull.fixed("Too many people are trying to join."));
        }
        if is_member && !hosted.may_reconnect(now, &player, self.config.reconnects) {
            return Err(ErrorCode::Flooding.fixed("Too many connections came too fast."));
        }
        let id = ConnectionId(self.connections.insert(key));
        let time = hosted.time(now, &self.config);
        hosted.link(time, id, player, &self.config);
        self.touch(key);
        Ok(id)
    }

    /// Until when a connection may be left unread, which is an action game's next frame. Its inputs
    /// apply at the same ticks either way, as long as it is read before the hub advances then.
    pub fn rests_until(&self, connection: ConnectionId) -> Millis {
        let hosted = self.connections.get(connection.0).and_then(|&key| self.rooms.get(key));
        // A ping that waited would put the client's clock out.
        let hosted = hosted.filter(|hosted| !hosted.asked_to_ping.contains(&connection));
        hosted.and_then(|hosted| hosted.rests_until).unwrap_or_default()
    }

    /// Takes one text message. In an action game, its effects may show only with the next frame.
    pub fn receive(&mut self, now: Millis, from: ConnectionId, text: &str, wire: &mut dyn Wire) {
        let Some((key, index, time)) = self.locate(now, from) else { return };
        let outlet = &mut Outlet { config: &self.config, wire, scratch: &mut self.scratch };
        let hosted = &mut self.rooms[key];
        // A hello may dismiss other links, and so move this one.
        if let Err(why) = hosted.receive(time, index, text, outlet)
            && let Some(index) = hosted.find(from)
        {
            hosted.expel(time, index, &why, outlet);
        }
    }

    /// Closes a connection for a fault that the transport saw.
    pub fn expel(
        &mut self,
        now: Millis,
        connection: ConnectionId,
        why: &Rejection,
        wire: &mut dyn Wire,
    ) {
        let Some((key, index, time)) = self.locate(now, connection) else { return };
        let outlet = &mut Outlet { config: &self.config, wire, scratch: &mut self.scratch };
        self.rooms[key].expel(time, index, why, outlet);
    }

    /// A socket has stopped taking bytes, or started again. While it is stalled it is sent no
    /// views, events or frames, and afterwards it gets the present instead of a backlog.
    pub fn set_stalled(&mut self, now: Millis, connection: ConnectionId, stalled: bool) {
        let Some((key, index, time)) = self.locate(now, connection) else { return };
        let hosted = &mut self.rooms[key];
        let link = &mut hosted.links[index];
        link.stalled_since = stalled.then(|| link.stalled_since.unwrap_or(time));
        hosted.owes_redraw |= !stalled;
    }

    /// A socket is gone. Call it exactly once for each connection, whoever closed it.
    pub fn closed(&mut self, now: Millis, connection: ConnectionId) {
        if let Some((key, index, time)) = self.locate(now, connection) {
            self.rooms[key].apply_last_words(time, index);
            self.rooms[key].unlink(time, index);
        }
        self.connections.try_remove(connection.0);
    }

    /// A room's checkpoints up to `revision` are safely stored.
    pub fn committed(&mut self, code: RoomCode, revision: u64) {
        if let Some(&key) = self.by_code.get(&code) {
            self.rooms[key].commit(revision);
            self.touch(key);
        }
    }

    /// Tells a room's members that storage keeps refusing its changes, or that it has stopped.
    pub fn set_unstored(&mut self, code: RoomCode, is_unstored: bool) {
        if let Some(&key) = self.by_code.get(&code) {
            self.rooms[key].is_unstored = is_unstored;
            self.rooms[key].owes_message = true;
            self.touch(key);
        }
    }

    /// Has a room refuse commands and actions for a while, since each costs a checkpoint.
    pub fn throttle(&mut self, now: Millis, code: RoomCode, duration: Millis) {
        if let Some(&key) = self.by_code.get(&code) {
            let hosted = &mut self.rooms[key];
            hosted.throttled_until = hosted.time(now, &self.config) + duration;
        }
    }

    /// Has a room's next checkpoint be a snapshot, and come soon. Call it after giving up any of an
    /// edit, and store none of the room's edits until then.
    pub fn save(&mut self, code: RoomCode) {
        if let Some(&key) = self.by_code.get(&code) {
            self.rooms[key].ask_for_snapshot();
            self.touch(key);
        }
    }

    /// Has the next [`Self::advance`] take a snapshot of every room, as before a shutdown.
    pub fn save_all(&mut self) {
        for (key, hosted) in &mut self.rooms {
            hosted.ask_for_snapshot();
            hosted.rests_until = None;
            self.touched.push(key);
        }
    }

    /// When [`Self::advance`] is next needed, if nothing arrives first.
    pub fn deadline(&self) -> Option<Millis> {
        let timer = self.timers.first().map(|&(due, _)| due);
        if self.touched.is_empty() { timer } else { Some(Millis::ZERO) }
    }

    /// Runs what is due, and sends everyone what they lack.
    pub fn advance(&mut self, now: Millis, wire: &mut dyn Wire) {
        let mut keys = std::mem::take(&mut self.touched);
        keys.extend(self.timers.iter().take_while(|&&(due, _)| due <= now).map(|&(_, key)| key));
        keys.sort_unstable();
        keys.dedup();
        for key in keys.drain(..) {
            self.advance_room(now, key, wire);
        }
        self.touched = keys;
    }

    /// Takes what has to be stored, oldest first.
    pub fn take_checkpoints(&mut self) -> impl Iterator<Item = Checkpoint> {
        self.checkpoints.drain(..)
    }

    fn advance_room(&mut self, now: Millis, key: usize, wire: &mut dyn Wire) {
        let outlet = &mut Outlet { config: &self.config, wire, scratch: &mut self.scratch };
        let hosted = &mut self.rooms[key];
        let time = hosted.time(now, &self.config);
        hosted.rests_until = None;
        hosted.run_until(time, outlet);
        hosted.sweep(time, outlet);
        if hosted.room.outbox().room_changed {
            self.index.set(key, hosted.room.keys());
        }
        hosted.fan_out(time, outlet);
        self.checkpoints.extend(hosted.checkpoint(time, &self.config, self.may_edit));

        let is_closed = hosted.room.outbox().closed.is_some();
        let deadline = hosted.deadline().filter(|_| !is_closed);
        if deadline != hosted.scheduled {
            if let Some(old) = std::mem::replace(&mut hosted.scheduled, deadline) {
                self.timers.remove(&(old, key));
            }
            self.timers.extend(deadline.map(|due| (due, key)));
        }
        if is_closed {
            self.index.remove(key);
            self.by_code.remove(&self.rooms.remove(key).code);
        }
    }

    /// Has the next [`Self::advance`] run a room, unless it rests: its timer is then set already.
    fn touch(&mut self, key: usize) {
        if self.rooms[key].rests_until.is_none() {
            self.touched.push(key);
        }
    }

    fn insert(&mut self, hosted: Hosted) -> Result<(), Rejection> {
        if self.by_code.contains_key(&hosted.code) {
            return Err(ErrorCode::CodeTaken.fixed("A room has that code already."));
        }
        let code = hosted.code;
        let key = self.rooms.insert(hosted);
        self.by_code.insert(code, key);
        self.index.set(key, self.rooms[key].room.keys());
        self.touched.push(key);
        Ok(())
    }

    /// A live connection's room, its place in that room, and the room's time.
    fn locate(&mut self, now: Millis, connection: ConnectionId) -> Option<(usize, usize, Millis)> {
        let key = *self.connections.get(connection.0)?;
        let hosted = self.rooms.get_mut(key)?;
        let index = hosted.find(connection)?;
        let time = hosted.time(now, &self.config);
        self.touch(key);
        Some((key, index, time))
    }
}
