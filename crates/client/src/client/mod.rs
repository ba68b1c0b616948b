//! The client's state, and the life of its sockets.

mod receiving;
mod sending;

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use shindig_core::{ErrorCode, Frame, FrameLayout, Millis, Rejection};
use shindig_protocol::{ClientMessage, Hello, Mirror, VERSION};

use crate::clock::RoomClock;
use crate::frame_clock::FrameClock;
use crate::output::{Event, Output, Outputs};
use crate::pacer::Pacer;
use crate::requests::Requests;
use crate::timer::{Timer, Wait};

const TIMED_OUT: Rejection = ErrorCode::TimedOut.fixed("The server did not answer in time.");

/// How a client's connection stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has asked for a socket.
    Connecting,
    /// It has said hello, and waits for the room's documents.
    Syncing,
    /// It is in the room.
    Online,
    /// It has lost its socket for this reason, and will dial again.
    Offline(Rejection),
    /// It has stopped for this reason.
    Closed(Rejection),
}

/// What a client has received over all its sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// How many text messages.
    pub messages: u64,
    /// Their length in all.
    pub message_bytes: u64,
    /// How many frames.
    pub frames: u64,
    /// Their length in all.
    pub frame_bytes: u64,
}

/// One member's connection to a room, through any number of sockets.
///
/// Each `now` is a time on one monotonic clock of the caller's, which may start anywhere.
#[derive(Debug)]
pub struct Client {
    tab: u32,
    join: Value,
    status: Status,
    has_joined: bool,
    timer: Timer,
    clock: RoomClock,
    frame_clock: FrameClock,
    mirror: Mirror,
    traffic: Traffic,
    seq: u32,
    requests_made: u64,
    /// The actions and commands that have been sent, and await an answer.
    requests: Requests,
    pacer: Pacer,
    is_paced: bool,
    /// When to try again what has had no answer.
    repeat_at: Option<Millis>,
    heading: Option<Box<RawValue>>,
    outputs: Outputs,
}

impl Client {
    /// A client that asks for its first socket. `tab` is a random number that tells it from the
    /// member's other clients, and `join` is what the kind of room asks of a visitor.
    pub fn new(now: Millis, tab: u32, join: Value) -> Self {
        let mut client = Self {
            tab,
            join,
            status: Status::Connecting,
            has_joined: false,
            timer: Timer::new(),
            clock: RoomClock::default(),
            frame_clock: FrameClock::default(),
            mirror: Mirror::default(),
            traffic: Traffic::default(),
            seq: 0,
            requests_made: 0,
            requests: Requests::default(),
            pacer: Pacer::default(),
            is_paced: true,
            repeat_at: None,
            heading: None,
            outputs: Outputs::default(),
        };
        client.dial(now);
        client
    }

    /// Sets how long the answer to a ping, or a new socket, may take. It is 3 s unless set.
    pub fn set_timeout(&mut self, timeout: Millis) {
        self.timer.timeout = timeout;
    }

    /// Has the client send each message at once, whatever its allowance.
    /// That is for testing a server. Call it before the first welcome.
    pub fn disable_pacing(&mut self) {
        self.is_paced = false;
    }

    /// Says what the values of a [frame](Self::frame) mean, which is not on the wire.
    pub fn set_frame_layout(&mut self, layout: FrameLayout) {
        self.mirror.frame.layout = layout;
    }

    /// The next thing to do.
    pub fn poll(&mut self) -> Option<Output> {
        self.outputs.pop()
    }

    /// When [`Self::advance`] next has something to do. A closed client has no deadline.
    pub fn deadline(&self) -> Option<Millis> {
        Millis::earliest([self.timer.deadline(), self.repeat_at, self.pacer.deadline()])
    }

    /// Does whatever is due. Give the client what its socket has received first.
    pub fn advance(&mut self, now: Millis) {
        match self.timer.expired(now) {
            Some(Wait::Dial | Wait::Pong) => self.lost(now, TIMED_OUT),
            Some(Wait::Retry(_)) => self.dial(now),
            Some(Wait::Quiet) => {
                self.ping(now);
                self.timer.start(now, Wait::Pong);
            }
            None => {}
        }
        if self.repeat_at.take_if(|due| *due <= now).is_some() {
            self.repeat_unanswered(now);
        }
        self.transmit(now);
    }

    /// The socket that was asked for is open.
    pub fn opened(&mut self) {
        if self.status != Status::Connecting {
            return;
        }
        self.status = Status::Syncing;
        let join = to_raw_value(&self.join).expect("a value is JSON");
        let hello = Hello {
            truncates: true,
            protocol: VERSION,
            assets: None,
            tab: self.tab,
            resuming: self.has_joined,
            join: &join,
        };
        self.outputs.send(ClientMessage { hello: Some(hello), ..ClientMessage::default() });
    }

    /// The socket has closed, or could not be opened. The client dials again after a back-off.
    pub fn lost(&mut self, now: Millis, why: Rejection) {
        if !matches!(self.status, Status::Offline(_) | Status::Closed(_)) {
            self.hang_up(Status::Offline(why.clone()));
            self.timer.back_off(now, self.tab);
            self.outputs.tell(Event::Offline(why));
        }
    }

    /// Gives up any socket and dials at once, even if the client has closed.
    pub fn reconnect(&mut self, now: Millis) {
        self.hang_up(Status::Connecting);
        self.dial(now);
    }

    /// Stops the client, and answers each waiting request with `why`. The member stays in the room.
    pub fn close(&mut self, why: Rejection) {
        if !matches!(self.status, Status::Closed(_)) {
            self.hang_up(Status::Closed(why.clone()));
            self.requests.answer(|_| true, Err(&why), &mut self.outputs);
            self.pacer.waiting.answer(|_| true, Err(&why), &mut self.outputs);
            self.outputs.tell(Event::Closed(why));
        }
    }

    /// How the connection stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The three documents and the latest frame. They stay as they were while the client is offline.
    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// What everyone in the room sees.
    pub fn room(&self) -> &Value {
        &self.mirror.room
    }

    /// What the room tells this member alone.
    pub fn you(&self) -> &Value {
        &self.mirror.you
    }

    /// The game's view, which is `null` when no match is on show.
    pub fn view(&self) -> &Value {
        &self.mirror.view
    }

    /// The match's latest frame. It has no values until one has come.
    pub fn frame(&self) -> &Frame {
        &self.mirror.frame
    }

    /// The time that the room's deadlines are in.
    pub fn room_time(&self, now: Millis) -> Millis {
        self.clock.at(now)
    }

    /// The time that the game's deadlines and frames are in.
    pub fn match_time(&self, now: Millis) -> Millis {
        let clock = &self.mirror.room["match"]["clock"];
        let running = || Some(self.room_time(now) - Millis(clock["origin"].as_u64()?));
        clock["pausedAt"].as_u64().map(Millis).or_else(running).unwrap_or_default()
    }

    /// The quickest of the recent pings.
    pub fn round_trip(&self) -> Option<Millis> {
        self.clock.round_trip()
    }

    /// What has been received.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    fn dial(&mut self, now: Millis) {
        self.status = Status::Connecting;
        self.timer.start(now, Wait::Dial);
        self.outputs.push(Output::Dial);
    }

    fn hang_up(&mut self, status: Status) {
        self.status = status;
        self.timer.stop();
        self.pacer.stop();
        self.repeat_at = None;
        self.outputs.push(Output::HangUp);
    }

    fn ping(&mut self, now: Millis) {
        self.outputs.send(ClientMessage { ping: Some(now.0 as f64), ..ClientMessage::default() });
        self.pacer.meter.pinged();
    }
}
