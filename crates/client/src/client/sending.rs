//! Actions, commands and headings, which share one run of numbers.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_protocol::Refusal;

use super::{Client, Status};
use crate::output::{Event, RequestId};
use crate::requests::{Kind, Request};

const REPEAT_AFTER: Millis = Millis::seconds(2);
/// Play does not wait for storage, so while that is down many may await their answers.
const MAX_AWAITED: usize = 1000;

const FORGOTTEN: Rejection =
    ErrorCode::Forgotten.fixed("That message is too old to say what became of it.");

impl Client {
    /// Sends the game an action, which applies once however often the connection drops. It waits its
    /// turn while actions come faster than the game takes them, and once a pause has refused one. Text that is
    /// JSON already can be given as a [`RawValue`].
    pub fn send(&mut self, now: Millis, action: impl Serialize) -> RequestId {
        self.request(now, Kind::Action, to_json(action))
    }

    /// As [`Self::send`], for the room.
    pub fn command(&mut self, now: Millis, command: impl Serialize) -> RequestId {
        self.request(now, Kind::Command, to_json(command))
    }

    /// As [`Self::command`], but it is sent after a reconnect even if the room's phase has changed.
    pub fn timeless_command(&mut self, now: Millis, command: impl Serialize) -> RequestId {
        self.request(now, Kind::TimelessCommand, to_json(command))
    }

    /// Stops resending a request, which then gets no answer. It may have applied already.
    pub fn abandon(&mut self, id: RequestId) {
        self.requests.all.retain(|request| request.id != id);
        self.pacer.waiting.all.retain(|request| request.id != id);
    }

    /// Says how the controls are held now. Only changes are sent.
    pub fn steer(&mut self, now: Millis, heading: impl Serialize) {
        match to_json(heading) {
            Ok(heading) if self.heading.as_deref().map(RawValue::get) == Some(heading.get()) => {}
            Ok(heading) => {
                self.heading = Some(heading);
                self.repeat_heading(now);
            }
            Err(rejection) => self.outputs.tell(Event::Refused(Refusal { seq: None, rejection })),
        }
    }

    /// Sends the present heading again, under a new number, if the member has a seat.
    pub fn repeat_heading(&mut self, now: Millis) {
        let has_no_seat = self.mirror.you.get("seat").is_some_and(Value::is_null);
        let can_steer = self.status == Status::Online && !has_no_seat;
        let Some(heading) = self.heading.clone().filter(|_| can_steer) else { return };
        // The server reads once a frame. With the tick, a key counts for as long as it was held.
        let tick = self.frame_clock.at(now);
        let id = self.next_id();
        self.pacer.steer(Request { tick, ..self.make(now, id, Kind::Heading, heading) });
        self.transmit(now);
    }

    /// The number of the latest action, command or heading to be sent.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// How many actions and commands await an answer, apart from those that wait for a pause to end.
    pub fn unanswered(&self) -> usize {
        let counts = |one: &&Request| one.kind != Kind::Heading && !self.pacer.is_held(one);
        self.requests.all.len() + self.pacer.waiting.all.iter().filter(counts).count()
    }

    /// Sends as much of what waits as the allowance has room for.
    pub(super) fn transmit(&mut self, now: Millis) {
        while let Some(mut request) = self.pacer.take(now, &self.mirror, &mut self.outputs) {
            request.seq.get_or_insert_with(|| next(&mut self.seq));
            self.outputs.send(request.message());
            if request.kind == Kind::Action {
                self.repeat_at = Some(now + REPEAT_AFTER);
            }
            if request.kind != Kind::Heading {
                self.await_answer(request);
            }
        }
        if self.pacer.needs_ping() {
            self.ping(now);
        }
    }

    pub(super) fn repeat_unanswered(&mut self, now: Millis) {
        // A heading that was sent as an action gets no `ack` until it is repeated.
        if let Some(newest) = self.requests.all.back() {
            self.pacer.meter.spend(now, newest);
            self.outputs.send(newest.message());
        }
        // A pause may have been too short to show.
        self.follow_pause();
    }

    /// Keeps an action that a pause has refused.
    pub(super) fn hold(&mut self, now: Millis, request: Request) {
        self.pacer.hold(request);
        self.repeat_at = Some(now + REPEAT_AFTER);
    }

    pub(super) fn follow_pause(&mut self) {
        // Most pauses let actions through, so only a refusal makes them wait.
        let is_running = self.mirror.room["match"]["clock"]["pausedAt"].is_null();
        if is_running && std::mem::take(&mut self.pacer.is_paused) {
            self.pacer.drop_late(&self.mirror, &mut self.outputs);
        }
    }

    fn request(
        &mut self,
        now: Millis,
        kind: Kind,
        body: Result<Box<RawValue>, Rejection>,
    ) -> RequestId {
        let id = self.next_id();
        let body = if let Status::Closed(why) = &self.status { Err(why.clone()) } else { body };
        match body {
            Ok(body) => self.pacer.add(self.make(now, id, kind, body), &mut self.outputs),
            Err(why) => self.outputs.tell(Event::Answered(id, Err(why))),
        }
        self.transmit(now);
        id
    }

    fn next_id(&mut self) -> RequestId {
        self.requests_made += 1;
        RequestId(self.requests_made)
    }

    fn make(&self, now: Millis, id: RequestId, kind: Kind, body: Box<RawValue>) -> Request {
        let moment = kind.moment(&self.mirror);
        Request { id, seq: None, kind, body, tick: None, made_at: now, moment }
    }

    fn await_answer(&mut self, request: Request) {
        if self.requests.all.len() == MAX_AWAITED
            && let Some(oldest) = self.requests.all.pop_front()
        {
            oldest.answer(Err(FORGOTTEN), &mut self.outputs);
        }
        self.requests.all.push_back(request);
    }
}

fn next(seq: &mut u32) -> u32 {
    *seq = seq.saturating_add(1);
    *seq
}

fn to_json(value: impl Serialize) -> Result<Box<RawValue>, Rejection> {
    let refuse = |error| ErrorCode::MalformedMessage.because(format!("That is not JSON: {error}."));
    to_raw_value(&value).map_err(refuse)
}
