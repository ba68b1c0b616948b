//! A short cut for the message that is nearly all that a server hears.
//!
//! serde takes about 2,600 instructions to find the input in a heading's message, which is more than
//! the game then takes to read and apply it. This takes a tenth of that.

use shindig_core::Millis;

/// The parts of `{"seq":1,"input":{…}}` or `{"seq":1,"tick":50,"input":{…}}`.
#[derive(Debug, PartialEq)]
pub(crate) struct PlainInput<'a> {
    pub seq: u32,
    pub tick: Option<Millis>,
    /// Only the game checks that it is JSON.
    pub input: &'a str,
}

impl<'a> PlainInput<'a> {
    /// `None` leaves the message to serde. With one closing brace in it, an input cannot run on
    /// into another field.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (seq, rest) = number(text.strip_prefix(r#"{"seq":"#)?)?;
        let (tick, rest) = match rest.strip_prefix(r#","tick":"#) {
            Some(rest) => number(rest).map(|(tick, rest)| (Some(Millis(tick.into())), rest))?,
            None => (None, rest),
        };
        let input = rest.strip_prefix(r#","input":"#)?.strip_suffix('}')?;
        let inside = input.strip_prefix('{')?.strip_suffix('}')?;
        (!inside.as_bytes().contains(&b'}')).then_some(Self { seq, tick, input })
    }
}

/// A whole number above zero, and what follows it.
fn number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().position(|byte| !byte.is_ascii_digit())?);
    let number = digits.parse().ok().filter(|_| !digits.starts_with('0'))?;
    Some((number, rest))
}

#[cfg(test)]
mod tests {
    use serde_json::value::RawValue;
    use shindig_protocol::ClientMessage;

    use super::*;

    const PLAIN: [&str; 2] = [
        r#"{"seq":70,"input":{"type":"MOVE","to":[1,"é"]}}"#,
        r#"{"seq":4294967295,"tick":3066,"input":{"dx":1}}"#,
    ];

    fn by_serde(text: &str) -> Option<PlainInput<'_>> {
        let ClientMessage { seq, tick, input, command, .. } = serde_json::from_str(text).ok()?;
        let input = input.filter(|_| command.is_none())?.get();
        Some(PlainInput { seq: seq?, tick, input })
    }

    #[test]
    fn only_a_message_that_can_be_read_in_no_other_way_is_plain() {
        for text in PLAIN {
            assert_eq!(PlainInput::parse(text), Some(by_serde(text).unwrap()));
        }
        for other in [
            r#"{"seq":1,"input":{},"command":{}}"#,
            r#"{"seq":1,"input":{"text":"}"}}"#,
            r#"{"seq":1,"input":{"at":{}}}"#,
            r#"{"seq":1,"input":1,"seq":2}"#,
            r#"{"seq":1,"tick":1,"tick":2,"input":{}}"#,
            r#"{"seq":4294967296,"input":{}}"#,
        ] {
            assert_eq!(PlainInput::parse(other), None, "{other}");
        }
    }

    #[test]
    fn it_agrees_with_serde_after_any_change_of_one_character() {
        let others = (' '..='~').map(String::from).chain([String::new()]);
        for (text, other) in others.flat_map(|other| PLAIN.map(|text| (text, other.clone()))) {
            for (at, old) in text.char_indices() {
                for rest in [at, at + old.len_utf8()] {
                    let changed = [&text[..at], &other, &text[rest..]].concat();
                    let Some(plain) = PlainInput::parse(&changed) else { continue };
                    let is_json = serde_json::from_str::<&RawValue>(plain.input).is_ok();
                    assert_eq!(is_json.then_some(plain), by_serde(&changed), "{changed}");
                }
            }
        }
    }
}
