//! The actions and commands that await an answer.

use std::collections::VecDeque;

use serde_json::{Value, json, value::RawValue};
use shindig_core::{ErrorCode, Rejection};
use shindig_protocol::{ClientMessage, Mirror};

use crate::code::ClientCode;
use crate::output::{Event, Outputs, RequestId};

/// The server takes this many at once, and remembers this many refusals.
const MAX_RESENT: usize = 40;
/// Play does not wait for storage, so while that is down many more may await their answers.
const MAX_AWAITED: usize = 1000;

const TOO_LATE: Rejection =
    ClientCode::TooLate.fixed("The game moved on before that could be sent.");
const BACKED_UP: Rejection = ClientCode::Offline.fixed("The server is not answering yet.");
const FORGOTTEN: Rejection =
    ErrorCode::Forgotten.fixed("That message is too old to say what became of it.");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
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
            Self::TimelessCommand => Value::Null,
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
    pub moment: Value,
}

impl Request {
    pub fn message(&self) -> ClientMessage<'_> {
        let message = ClientMessage { seq: self.seq, ..ClientMessage::default() };
        match self.kind {
            Kind::Action => ClientMessage { input: Some(&self.body), ..message },
            _ => ClientMessage { command: Some(&self.body), ..message },
        }
    }

    /// Whether a server that has `received` so many has had it.
    pub fn is_within(&self, received: u32) -> bool {
        self.seq.is_some_and(|seq| seq <= received)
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
    /// Few are kept of those that cannot be sent yet.
    pub fn add(&mut self, request: Request, can_send: bool, outputs: &mut Outputs) {
        if !can_send && self.all.len() >= MAX_RESENT {
            return request.answer(Err(BACKED_UP), outputs);
        }
        if self.all.len() == MAX_AWAITED
            && let Some(oldest) = self.all.pop_front()
        {
            oldest.answer(Err(FORGOTTEN), outputs);
        }
        self.all.push_back(request);
    }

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

    /// Leaves only those that are to be sent on a new connection. The server will not apply again
    /// what it has `received`, but only repeat its answer.
    pub fn prune(&mut self, received: u32, mirror: &Mirror, outputs: &mut Outputs) {
        let is_late =
            |one: &Request| !one.is_within(received) && one.moment != one.kind.moment(mirror);
        self.answer(is_late, Err(&TOO_LATE), outputs);
        // The refusal of one of these may have been lost, so no later `ack` can speak for it.
        for request in self.all.drain(..self.all.len().saturating_sub(MAX_RESENT)) {
            let why = if request.is_within(received) { FORGOTTEN } else { BACKED_UP };
            request.answer(Err(why), outputs);
        }
    }

    pub fn largest(&self) -> Option<RequestId> {
        self.all.iter().max_by_key(|request| request.body.get().len()).map(|request| request.id)
    }
}
