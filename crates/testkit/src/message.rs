//! What one viewer is sent, and where two messages differ.

use serde_json::{Value, json};
use shindig_core::{Difference, Document, Frame, Millis, Output, Rejection, Results, Viewer};

use crate::sent::Sent;

/// How much of a value a failure quotes.
const QUOTED_CHARS: usize = 600;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub at: Millis,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    View(Document),
    Event(String),
    Frame(Frame),
    Rejected(Rejection),
    MayChat(bool),
    Results(Box<Results>),
}

impl Message {
    /// What `viewer` gets of a piece of output.
    pub fn of(at: Millis, sent: Sent, viewer: Viewer) -> Option<Self> {
        let body = match sent.to(viewer)? {
            Output::View(_, view) => Body::View(view.clone()),
            Output::Event(_, json) => Body::Event(json.into()),
            Output::Frame(frame) => Body::Frame(frame.clone()),
        };
        Some(Self { at, body })
    }

    pub fn frame(&self) -> Option<&Frame> {
        if let Body::Frame(frame) = &self.body { Some(frame) } else { None }
    }

    /// Its JSON, to be searched.
    pub fn text(&self) -> String {
        match &self.body {
            Body::View(view) => view.text().to_string(),
            Body::Event(json) => json.clone(),
            _ => self.to_json().to_string(),
        }
    }

    /// Describes where two messages differ. Either may be missing.
    pub fn difference(one: Option<&Self>, other: Option<&Self>) -> String {
        let [one, other] = [one, other].map(|message| message.map(Self::to_json));
        let one = one.as_ref();
        let other = other.as_ref();
        let place = locate(one, other);
        format!("{place}\n  one message: {}\n  the other:   {}", quote(one), quote(other))
    }

    fn to_json(&self) -> Value {
        let (key, value) = match &self.body {
            Body::View(view) => ("view", parse(&view.text())),
            Body::Event(json) => ("event", parse(json)),
            Body::Frame(frame) => ("frame", frame.to_json()),
            Body::Rejected(rejection) => ("rejected", json!(rejection)),
            Body::MayChat(allowed) => ("mayChat", json!(allowed)),
            Body::Results(results) => ("results", json!(results)),
        };
        json!({ "at": self.at, key: value })
    }
}

/// Says where two JSON texts, known to differ, do so.
pub fn json_difference(one: &str, other: &str) -> String {
    locate(Some(&parse(one)), Some(&parse(other)))
}

fn locate(one: Option<&Value>, other: Option<&Value>) -> String {
    match Difference::between(one, other) {
        Some(Difference { path, values: [one, other] }) => {
            format!("at ${path}: {} against {}", quote(one), quote(other))
        }
        None => "in the spelling of a value or, as a HashMap does, in the order of keys".into(),
    }
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_else(|_| json.into())
}

fn quote(value: Option<&Value>) -> String {
    let text = value.map_or("nothing".into(), Value::to_string);
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
