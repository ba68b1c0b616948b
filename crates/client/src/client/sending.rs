//! Actions, commands and headings, which share one run of numbers.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_protocol::{ClientMessage, Refusal};

use super::{Client, Status};
use crate::output::{Event, RequestId};
use crate::requests::{Kind, Request};

const REPEAT_AFTER: Millis = Millis::seconds(2);

impl Client {
    /// Sends the game an action, which applies once however often the connection drops. One that
    /// meets a pause is sent again when play resumes. Text that is JSON already can be given as a
    /// [`RawValue`].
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
        self.held.all.retain(|request| request.id != id);
    }

    /// Says how the controls are held now. Only changes are sent, and none is ever queued.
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
        if self.status == Status::Online && !has_no_seat && self.heading.is_some() {
            let seq = Some(next(&mut self.seq));
            // The server reads once a frame. With the tick, a key counts for as long as it was held.
            let tick = self.frame_clock.at(now);
            let input = self.heading.as_deref();
            self.outputs.send(ClientMessage { seq, tick, input, ..ClientMessage::default() });
        }
    }

    /// The number of the latest action, command or heading to be sent.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// How many actions and commands await an answer, apart from those that wait for a pause to end.
    pub fn unanswered(&self) -> usize {
        self.requests.all.len()
    }

    /// Sends the requests from this place in the queue on.
    pub(super) fn transmit_from(&mut self, now: Millis, first: usize) {
        for request in self.requests.all.range_mut(first..) {
            request.seq.get_or_insert_with(|| next(&mut self.seq));
            self.outputs.send(request.message());
            if request.kind == Kind::Action {
                self.repeat_at = Some(now + REPEAT_AFTER);
            }
        }
    }

    pub(super) fn repeat_unanswered(&mut self, now: Millis) {
        // A heading that was sent as an action gets no `ack` until it is repeated.
        if let Some(newest) = self.requests.all.back() {
            self.outputs.send(newest.message());
        }
        // A pause may have been too short to show.
        self.release_held(now);
    }

    /// Keeps an action that a pause has refused.
    pub(super) fn hold(&mut self, now: Millis, request: Request) {
        self.held.add(Request { seq: None, ..request }, false, &mut self.outputs);
        self.repeat_at = Some(now + REPEAT_AFTER);
    }

    pub(super) fn release_held(&mut self, now: Millis) {
        if self.mirror.room["match"]["clock"]["pausedAt"].is_null() {
            self.held.prune(0, &self.mirror, &mut self.outputs);
            while let Some(request) = self.held.all.pop_front() {
                self.submit(now, request);
            }
        }
    }

    fn request(
        &mut self,
        now: Millis,
        kind: Kind,
        body: Result<Box<RawValue>, Rejection>,
    ) -> RequestId {
        self.requests_made += 1;
        let id = RequestId(self.requests_made);
        let body = if let Status::Closed(why) = &self.status { Err(why.clone()) } else { body };
        let moment = kind.moment(&self.mirror);
        match body.map(|body| Request { id, seq: None, kind, body, moment }) {
            // An action must not overtake those that are held.
            Ok(request) if kind == Kind::Action && !self.held.all.is_empty() => {
                self.held.add(request, false, &mut self.outputs);
            }
            Ok(request) => self.submit(now, request),
            Err(why) => self.outputs.tell(Event::Answered(id, Err(why))),
        }
        id
    }

    fn submit(&mut self, now: Millis, request: Request) {
        let is_online = self.status == Status::Online;
        self.requests.add(request, is_online, &mut self.outputs);
        if is_online {
            self.transmit_from(now, self.unanswered() - 1);
        }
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
