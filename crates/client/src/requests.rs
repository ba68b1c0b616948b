//! Numbered messages, and lists of them.

use std::collections::VecDeque;

use serde_json::{Value, json, value::RawValue};
use shindig_core::{Millis, Rejection};
use shindig_protocol::{ClientMessage, Mirror};

use crate::output::{Event, Outputs, RequestId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Heading,
    Action,
    Command,
    TimelessCommand,
}

impl Kind {
    /// What such a request is meant for now. A vote on one question must not land on the next.
    pub fn moment(self, Mirror { room, view, .. }: &Mirror) -> Value {
        let id = &room["match"]["id"];
        match self {
            Self::Action if view["moment"].is_null() => {
                json!([id, [view["phase"], view["endsAt"]]])
            }
            Self::Action => json!([id, view["moment"]]),
            Self::Command => json!([id, room["phase"]]),
            Self::Heading | Self::TimelessCommand => Value::Null,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Request {
    pub id: RequestId,
    /// Given when it is first sent.
    pub seq: Option<u32>,
    pub kind: Kind,
    pub body: Box<RawValue>,
    pub tick: Option<Millis>,
    pub made_at: Millis,
    pub moment: Value,
}

impl Request {
    pub fn message(&self) -> ClientMessage<'_> {
        let message = ClientMessage { seq: self.seq, tick: self.tick, ..ClientMessage::default() };
        match self.kind {
            Kind::Heading | Kind::Action => ClientMessage { input: Some(&self.body), ..message },
            _ => ClientMessage { command: Some(&self.body), ..message },
        }
    }

    /// Whether a server that has `received` so many has had it.
    pub fn is_within(&self, received: u32) -> bool {
        self.seq.is_some_and(|seq| seq <= received)
    }

    /// Whether it would be new to that server, and its moment has passed.
    pub fn is_late(&self, received: u32, mirror: &Mirror) -> bool {
        !self.is_within(received) && self.moment != self.kind.moment(mirror)
    }

    pub fn answer(&self, answer: Result<(), Rejection>, outputs: &mut Outputs) {
        outputs.tell(Event::Answered(self.id, answer));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Requests {
    /// Oldest first.
    pub all: VecDeque<Request>,
}

impl Requests {
    /// Gives this answer to each that `is_done`.
    pub fn answer(
        &mut self,
        is_done: impl Fn(&Request) -> bool,
        answer: Result<(), &Rejection>,
        outputs: &mut Outputs,
    ) {
        for request in self.all.iter().filter(|request| is_done(request)) {
            request.answer(answer.map_err(Clone::clone), outputs);
        }
        self.all.retain(|request| !is_done(request));
    }

    /// Removes the one with this number, which is still owed an answer.
    pub fn take(&mut self, seq: u32) -> Option<Request> {
        self.all.remove(self.all.iter().position(|request| request.seq == Some(seq))?)
    }

    pub fn largest(&self) -> Option<RequestId> {
        self.all.iter().max_by_key(|request| request.body.get().len()).map(|request| request.id)
    }
}
