//! A journal's later lines.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::{Checksum, Millis, Presence, Seat, json};

/// An ending imposed from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum End {
    /// The scores so far stand.
    Early,
    /// The match does not count.
    Aborted,
}

/// Something done to a match from outside. `I` is the form of its inputs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Act<I> {
    /// A player's input.
    Input(Seat, I),
    /// A player dropped, came back or left.
    Presence(Seat, Presence),
    /// A latecomer with this name.
    Join(String),
    /// An ending.
    End(End),
}

/// One line after the header: an act, a checksum to verify after it, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<'a> {
    /// The match time.
    pub at: Millis,
    /// What was done, with any input as JSON.
    pub act: Option<Act<&'a str>>,
    /// What the match's checksum should then be.
    pub checksum: Option<Checksum>,
}

/// A line as it is spelled.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a time, `at`", bound(deserialize = "I: Deserialize<'de>"))]
#[serde(deny_unknown_fields)]
struct Fields<I> {
    at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    #[serde(default, deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    input: Option<I>,
    #[serde(skip_serializing_if = "Option::is_none")]
    presence: Option<Presence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    join: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<End>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<Checksum>,
}

/// `"input": null` is an input for the game to judge, not a missing one.
fn even_null<'de, D: Deserializer<'de>, I: Deserialize<'de>>(
    from: D,
) -> Result<Option<I>, D::Error> {
    I::deserialize(from).map(Some)
}

impl<'a, I> Fields<&'a I> {
    fn new(at: Millis, act: Option<&'a Act<I>>, checksum: Option<Checksum>) -> Self {
        let bare =
            Self { at, seat: None, input: None, presence: None, join: None, end: None, checksum };
        match act {
            None => bare,
            Some(Act::Input(seat, input)) => Self { seat: Some(*seat), input: Some(input), ..bare },
            Some(&Act::Presence(seat, change)) => {
                Self { seat: Some(seat), presence: Some(change), ..bare }
            }
            Some(Act::Join(name)) => Self { join: Some(name.clone()), ..bare },
            Some(&Act::End(end)) => Self { end: Some(end), ..bare },
        }
    }
}

/// Reads the header or a later line. JSON spread over lines, or fenced, is the usual mistake.
pub(super) fn object<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| match json::reason(&error) {
        reason if error.is_data() => reason,
        reason => format!("each line must be one whole JSON object, and this is not: {reason}"),
    })
}

/// Appends the line of an act. `input_json` is how an input was spelled, if it came as text.
pub(super) fn write_act<I: Serialize>(
    at: Millis,
    act: &Act<I>,
    input_json: Option<&str>,
    out: &mut Vec<u8>,
) {
    match (act, input_json) {
        (Act::Input(seat, _), Some(json)) => write_input(at, *seat, json, out),
        _ => json::write(&Fields::new(at, Some(act), None), out),
    }
    out.push(b'\n');
}

pub(super) fn write_checksum(at: Millis, checksum: Checksum, out: &mut Vec<u8>) {
    json::write(&Fields::<&()>::new(at, None, Some(checksum)), out);
    out.push(b'\n');
}

fn write_input(at: Millis, seat: Seat, input: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"at":"#);
    json::write(&at, out);
    out.extend_from_slice(br#","seat":"#);
    json::write(&seat, out);
    out.extend_from_slice(br#","input":"#);
    // In JSON, a line break is only ever spacing.
    out.extend(input.bytes().map(|byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte }));
    out.push(b'}');
}

impl Act<&str> {
    /// Its line, with the line feed, for an act that no match is left to record.
    pub fn to_line(&self, at: Millis) -> String {
        let input_json = if let Self::Input(_, json) = self { Some(*json) } else { None };
        let mut line = Vec::new();
        write_act(at, self, input_json, &mut line);
        String::from_utf8(line).expect("JSON is UTF-8")
    }
}

impl<'a> Line<'a> {
    /// Reads one line.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let Fields::<&RawValue> { at, seat, input, presence, join, end, checksum } = object(text)?;
        let seat = || seat.ok_or("missing field `seat`");
        let act = match (input, presence, join, end) {
            (Some(input), None, None, None) => Some(Act::Input(seat()?, input.get())),
            (None, Some(change), None, None) => Some(Act::Presence(seat()?, change)),
            (None, None, Some(name), None) => Some(Act::Join(name)),
            (None, None, None, Some(end)) => Some(Act::End(end)),
            (None, None, None, None) if checksum.is_some() => None,
            _ => {
                return Err(
                    "a line has exactly one of `input`, `presence`, `join` and `end`".into()
                );
            }
        };
        Ok(Self { at, act, checksum })
    }
}
