//! A numbered message from a member.

use std::borrow::Cow;

use shindig_core::{ErrorCode, Rejection};
use shindig_lobby::Room;

pub(crate) struct Request<'a> {
    pub seq: u32,
    pub body: Body<'a>,
}

pub(crate) enum Body<'a> {
    Input(Cow<'a, str>),
    Command(Cow<'a, str>),
    /// It has both or neither. Its number still has to be answered in turn.
    Malformed,
}

impl Request<'_> {
    pub fn input(&self) -> Option<&str> {
        match &self.body {
            Body::Input(json) => Some(json),
            Body::Command(_) | Body::Malformed => None,
        }
    }

    pub fn is_heading(&self, room: &dyn Room) -> bool {
        self.input().zip(room.play()).is_some_and(|(input, play)| play.is_heading(input))
    }

    pub fn into_owned(self) -> Request<'static> {
        let body = match self.body {
            Body::Input(json) => Body::Input(json.into_owned().into()),
            Body::Command(json) => Body::Command(json.into_owned().into()),
            Body::Malformed => Body::Malformed,
        };
        Request { seq: self.seq, body }
    }

    pub fn bytes(&self) -> usize {
        match &self.body {
            Body::Input(json) | Body::Command(json) => json.len(),
            Body::Malformed => 0,
        }
    }
}

pub(crate) fn malformed(why: &str) -> Rejection {
    ErrorCode::MalformedMessage.because(format!("The message is malformed: {why}."))
}
