//! A room with its connections and its clock.

use std::collections::BTreeMap;

use shindig_core::{Document, ErrorCode, Millis, Rejection};
use shindig_lobby::{MatchId, MemberId, Play, PlayerId, Records, Room, RoomCode};

use crate::edit::Baseline;
use crate::goodbyes::Goodbyes;
use crate::link::Link;
use crate::outlet::Outlet;
use crate::sequence::Sequence;
use crate::streams::Streams;
use crate::{Checkpoint, ConnectionId, HubConfig, Rate, RoomState, TokenBucket};

/// While storage has yet to commit a room's last checkpoint, the next waits for up to this long.
const SAVE_SPACING: Millis = Millis(100);
/// Rooms' regular edits come within this long of each other, which is less than a batch waits.
const EDIT_SPREAD_MS: u32 = 100;

pub(crate) struct Hosted {
    pub code: RoomCode,
    pub room: Box<dyn Room>,
    pub links: Vec<Link>,
    /// The hub's time of the next frame, until which the room does not run. Between two packets its
    /// state falls out of the processor's cache, and fetching it again costs more than the game does.
    pub rests_until: Option<Millis>,
    /// The latest time that the room has been given. Nobody has seen anything later.
    pub reached: Millis,
    /// Those who have been sent the time, and have said nothing since.
    pub asked_to_ping: Vec<ConnectionId>,
    pub sequences: BTreeMap<MemberId, Sequence>,
    pub goodbyes: Goodbyes,
    /// The room's public view, as last drawn.
    pub public: Option<Document>,
    pub streams: Streams,
    pub encoded_match: Option<MatchId>,
    /// Some connection needs a message even though the room has not changed.
    pub owes_message: bool,
    /// Some connection has missed changes while it was stalled.
    pub owes_redraw: bool,
    /// The hub's time of this room's entry in the timer queue.
    pub scheduled: Option<Millis>,
    pub revision: u64,
    pub committed: u64,
    /// `None` if the next checkpoint must be a snapshot.
    pub baseline: Option<Baseline>,
    /// Something has happened that should be stored without delay.
    pub must_save: bool,
    /// The urgent checkpoint that storage has in hand, and until when it holds up the next.
    pub awaited: Option<(u64, Millis)>,
    /// There are headings to store, which pile up even while the match is paused.
    pub steered: bool,
    /// Storage keeps refusing the room's changes.
    pub is_unstored: bool,
    /// Until this room time, only headings are taken.
    pub throttled_until: Millis,
    /// The members who have lately come back. Its times are the hub's.
    reconnects: BTreeMap<PlayerId, TokenBucket>,
    /// Results in checkpoints that are not committed yet.
    unconfirmed: Vec<(u64, MatchId)>,
    /// One moment in the hub's time and in the room's.
    anchor: (Millis, Millis),
    /// The latest reading of the room's clock.
    latest: Millis,
    next_save: Millis,
    next_sweep: Millis,
}

impl Hosted {
    pub fn new(now: Millis, code: RoomCode, room: Box<dyn Room>, saved: Option<RoomState>) -> Self {
        let (room_time, revision, sequences, goodbyes) = saved
            .map(|saved| (saved.now, saved.revision, saved.sequences, saved.goodbyes))
            .unwrap_or_default();
        Self {
            code,
            room,
            links: Vec::new(),
            rests_until: None,
            reached: room_time,
            asked_to_ping: Vec::new(),
            sequences,
            goodbyes,
            public: None,
            streams: Streams::default(),
            encoded_match: None,
            owes_message: false,
            owes_redraw: false,
            scheduled: None,
            revision,
            committed: revision,
            baseline: None,
            must_save: false,
            awaited: None,
            steered: false,
            is_unstored: false,
            throttled_until: Millis::ZERO,
            reconnects: BTreeMap::new(),
            unconfirmed: Vec::new(),
            anchor: (now, room_time),
            latest: room_time,
            next_save: room_time,
            next_sweep: room_time,
        }
    }

    /// The room's time. If the hub is very late for this room, the excess never happened.
    pub fn time(&mut self, now: Millis, config: &HubConfig) -> Millis {
        let (hub_then, room_then) = self.anchor;
        let limit = self.scheduled.map_or(now, |due| due.max(hub_then) + config.catch_up);
        let room_now = room_then + (now.min(limit) - hub_then);
        if limit < now {
            self.anchor = (now, room_now);
            self.links.iter_mut().for_each(|link| link.owes_time = true);
            self.owes_message = true;
        }
        self.latest = self.latest.max(room_now);
        self.latest
    }

    /// The time to give the room for something that happens at room time `now`. It passes no tick
    /// for which an input is waiting, or may be waiting in a socket.
    pub fn date(&mut self, now: Millis) -> Millis {
        if self.rests_until.is_none() {
            let date = self.first_due().map_or(now, |(due, _)| due.min(now));
            self.reached = self.reached.max(date);
        }
        self.reached
    }

    /// When a waiting request is next due, and the index of its link.
    pub fn first_due(&self) -> Option<(Millis, usize)> {
        let links = self.links.iter().enumerate();
        links.filter_map(|(index, link)| Some((link.queue.first()?.due, index))).min()
    }

    /// In the hub's time.
    pub fn deadline(&self) -> Option<Millis> {
        if self.rests_until.is_some() {
            return self.rests_until;
        }
        let request = self.first_due().map(|(due, _)| due);
        let sweep = (!self.links.is_empty()).then_some(self.next_sweep);
        let save = self.is_drifting().then_some(self.next_save);
        let held_up = self.awaited.filter(|_| self.must_save).map(|(_, until)| until);
        Millis::earliest([self.room.deadline(), request, sweep, save, held_up])
            .map(|due| self.in_hub_time(due))
    }

    /// Call when a frame has gone out: nobody expects to hear anything before the next.
    pub fn rest(&mut self, now: Millis) {
        let next_frame = self.room.play().and_then(|play| {
            play.clock().when(play.feed().frame()?.at + play.info().frame_interval)
        });
        self.rests_until = next_frame.filter(|&due| now < due).map(|due| self.in_hub_time(due));
    }

    pub fn in_hub_time(&self, room_time: Millis) -> Millis {
        let (hub_then, room_then) = self.anchor;
        hub_then + (room_time - room_then)
    }

    pub fn may_reconnect(&mut self, now: Millis, player: &PlayerId, rate: Rate) -> bool {
        self.reconnects.retain(|_, bucket| !bucket.is_full(now));
        self.reconnects.entry(player.clone()).or_default().spend(now, rate, 1)
    }

    pub fn link(&mut self, now: Millis, id: ConnectionId, player: PlayerId, config: &HubConfig) {
        let (heartbeat, _) = self.timeouts(config);
        self.next_sweep = self.next_sweep.clamp(now, now + heartbeat);
        self.links.push(Link::new(now, id, player, config.allowance(None)));
    }

    pub fn find(&self, id: ConnectionId) -> Option<usize> {
        self.links.iter().position(|link| link.id == id)
    }

    /// Forgets a connection, and tells the room that its member has dropped.
    pub fn unlink(&mut self, now: Millis, index: usize) {
        let link = self.remove_link(index);
        self.report_drop(now, &link);
    }

    /// Says why, then closes. The room is not told, as when another connection takes over.
    pub fn dismiss(&mut self, index: usize, why: &Rejection, outlet: &mut Outlet) -> Link {
        let link = self.remove_link(index);
        outlet.send(link.id, "bye", why);
        outlet.wire.close_because(link.id, why);
        link
    }

    pub fn expel(&mut self, now: Millis, index: usize, why: &Rejection, outlet: &mut Outlet) {
        outlet.count(why);
        let link = self.dismiss(index, why, outlet);
        self.report_drop(now, &link);
    }

    fn remove_link(&mut self, index: usize) -> Link {
        let link = self.links.remove(index);
        self.asked_to_ping.retain(|&id| id != link.id);
        link
    }

    fn report_drop(&mut self, now: Millis, link: &Link) {
        if let Some(member) = link.member {
            let date = self.date(now);
            self.room.dropped(date, member);
        }
    }

    /// After how much silence a client is asked for a sign of life, and after how much it is dropped.
    fn timeouts(&self, config: &HubConfig) -> (Millis, Millis) {
        let stricter = self.room.silence_limit().filter(|&limit| limit < config.timeout);
        stricter.map_or((config.heartbeat, config.timeout), |limit| (Millis(limit.0 / 4), limit))
    }

    /// Asks quiet clients for a sign of life, and drops those that gave none.
    pub fn sweep(&mut self, now: Millis, outlet: &mut Outlet) {
        const SILENT: Rejection = ErrorCode::TimedOut.fixed("The connection went quiet.");
        if now < self.next_sweep {
            return;
        }
        let (heartbeat, timeout) = self.timeouts(outlet.config);
        let gives_up_at = |link: &Link| {
            link.stalled_since.map_or(link.heard_at, |since| since.min(link.heard_at)) + timeout
        };
        while let Some(index) = self.links.iter().position(|link| gives_up_at(link) <= now) {
            self.expel(now, index, &SILENT, outlet);
        }
        self.next_sweep = now + heartbeat;
        for link in &mut self.links {
            let is_quiet = link.heard_at + heartbeat <= now;
            link.owes_time |= is_quiet;
            self.owes_message |= is_quiet;
            let asks_at = if is_quiet { self.next_sweep } else { link.heard_at + heartbeat };
            self.next_sweep = self.next_sweep.min(asks_at).min(gives_up_at(link));
        }
    }

    pub fn checkpoint(
        &mut self,
        now: Millis,
        config: &HubConfig,
        may_edit: bool,
    ) -> Option<Checkpoint> {
        self.awaited.take_if(|(revision, until)| *revision <= self.committed || *until <= now);
        let is_open = self.room.outbox().closed.is_none();
        let is_pressing = self.must_save && (self.awaited.is_none() || !is_open);
        if !(is_pressing || self.is_drifting() && self.next_save <= now) {
            return None;
        }
        let interval = config.checkpoint_interval;
        self.next_save = now + if may_edit { self.until_beat(now, interval) } else { interval };
        self.steered = false;
        self.revision += 1;
        self.awaited = self.must_save.then_some((self.revision, now + SAVE_SPACING));
        let Self { code, revision, .. } = *self;
        let urgent = std::mem::take(&mut self.must_save);
        if let Some(baseline) = self.baseline.as_mut().filter(|_| is_open)
            && let Some((edit, journal)) =
                baseline.edit(now, revision, &mut *self.room, &self.sequences, &self.goodbyes)
        {
            let records = Records { journal, ..Records::default() };
            return Some(Checkpoint {
                code,
                revision,
                state: None,
                edit: Some(edit),
                records,
                urgent,
            });
        }
        let (room, records) = self.room.checkpoint();
        self.unconfirmed.extend(records.finished.iter().map(|one| (revision, one.id.clone())));
        let sequences = self.sequences.clone();
        let goodbyes = self.goodbyes.clone();
        let state = is_open.then_some(RoomState { now, revision, sequences, goodbyes, room });
        self.baseline = state.as_ref().filter(|_| may_edit).map(Baseline::new);
        Some(Checkpoint { code, revision, state, edit: None, records, urgent })
    }

    /// All rooms keep to one beat of the hub's clock, so that their edits share a transaction and
    /// the pages that it writes.
    fn until_beat(&self, now: Millis, interval: Millis) -> Millis {
        let time = self.in_hub_time(now).0 + u64::from(self.code.spread(EDIT_SPREAD_MS));
        interval - Millis(time.checked_rem(interval.0).unwrap_or(0))
    }

    /// Has the next checkpoint come without delay, and hold the whole room.
    pub fn ask_for_snapshot(&mut self) {
        self.must_save = true;
        self.awaited = None;
        self.baseline = None;
    }

    pub fn commit(&mut self, revision: u64) {
        self.committed = self.committed.max(revision);
        for (_, id) in self.unconfirmed.extract_if(.., |(saved_in, _)| *saved_in <= revision) {
            self.room.stored(&id);
        }
        self.owes_message = true;
    }

    /// Whether time or headings are taking the match away from its last checkpoint.
    fn is_drifting(&self) -> bool {
        let is_running = |play: &Play| play.clock().paused_at.is_none() && !play.is_over();
        self.steered || self.room.play().is_some_and(is_running)
    }
}
