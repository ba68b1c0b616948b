//! What a client sends.

use serde_json::value::RawValue;
use shindig_core::{ErrorCode, InputKind, Millis, Rejection};
use shindig_lobby::{MemberId, Room};
use shindig_protocol::{ClientMessage, Hello, Pong, VERSION};

use crate::hosted::{Hosted, Outlet};
use crate::{ConnectionId, HubConfig};

const REFUSAL_CHARS: usize = 400;

const FLOODING: Rejection = ErrorCode::Flooding.fixed("Too many messages came too fast.");
const REPLACED: Rejection = ErrorCode::Replaced.fixed("This seat is now open in another tab.");
const THROTTLED: Rejection =
    ErrorCode::RateLimited.fixed("Too much is happening at once. Try again in a moment.");

impl Hosted {
    /// The message came at `now`, and has been `held` in the inbox since.
    ///
    /// # Errors
    /// Why the connection must be closed.
    pub fn receive(
        &mut self,
        now: Millis,
        held: Millis,
        index: usize,
        text: &str,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        let config = outlet.config;
        let link = &mut self.links[index];
        let id = link.id;
        if text.len() > config.message_bytes {
            return Err(config.too_large());
        }
        link.heard_at = now;
        if let Some((member, (seq, input))) = link.member.zip(plain_input(text)) {
            let is_heading = self.apply_once(now, (id, member), seq, (Some(input), None), outlet);
            return self.charge(now, index, is_heading, config);
        }
        let message =
            serde_json::from_str::<ClientMessage>(text).map_err(|error| error.to_string());
        let is_cheap = match (link.member, message) {
            (None, Ok(ClientMessage { hello: Some(hello), .. })) => {
                return self.greet(now, index, &hello, outlet);
            }
            (None, message) => {
                let why =
                    message.err().unwrap_or_else(|| "the first message must be a hello".into());
                return Err(malformed(&why));
            }
            (Some(_), Ok(ClientMessage { ping: Some(ping), seq: None, .. })) => {
                // The client takes this time for the middle of the round trip.
                outlet.send(id, "pong", &Pong { ping, now: now + Millis(held.0 / 2) });
                true
            }
            (Some(member), Ok(ClientMessage { seq: Some(seq), input, command, .. })) => {
                let parts = (input.map(RawValue::get), command.map(RawValue::get));
                self.apply_once(now, (id, member), seq, parts, outlet)
            }
            (Some(_), message) => {
                let why = message.err().unwrap_or_else(|| "it has neither `ping` nor `seq`".into());
                outlet.refuse(id, None, malformed(&why));
                false
            }
        };
        self.charge(now, index, is_cheap, config)
    }

    fn charge(
        &mut self,
        now: Millis,
        index: usize,
        is_cheap: bool,
        config: &HubConfig,
    ) -> Result<(), Rejection> {
        let cost = if is_cheap { 1 } else { config.action_cost };
        if self.links[index].budget.spend(now, config.rate, cost) { Ok(()) } else { Err(FLOODING) }
    }

    fn greet(
        &mut self,
        now: Millis,
        index: usize,
        hello: &Hello,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        if hello.protocol != VERSION
            || hello.assets.is_some_and(|assets| assets != outlet.config.assets)
        {
            let message =
                format!("This client is out of date; the server speaks protocol {VERSION}.");
            return Err(ErrorCode::StaleClient.because(message));
        }
        // Its member may have been removed in this very batch.
        let id = self.links[index].id;
        self.dismiss_the_removed(outlet);
        let Some(index) = self.find(id) else { return Ok(()) };
        let tab = (self.links[index].player.clone(), hello.tab);
        if let Some(why) = self.goodbyes.owed_to(&tab).filter(|_| hello.resuming) {
            return Err(why.clone());
        }
        if hello.resuming && self.sequences.values().any(|one| one.has_replaced(&tab)) {
            return Err(REPLACED);
        }
        let member = self.room.admit(now, &tab.0, hello.join.get())?;
        let rival = self.links.iter().position(|link| link.member == Some(member));
        let link = &mut self.links[index];
        link.member = Some(member);
        link.owes_welcome = true;
        link.owes_time = true;
        self.owes_message = true;
        self.goodbyes.forget(&tab);
        self.sequences.entry(member).or_default().start_epoch(tab, hello.resuming);
        if let Some(rival) = rival {
            self.dismiss(rival, &REPLACED, outlet);
        }
        Ok(())
    }

    /// Answers a refusal, and tells whether the message was a heading.
    fn apply_once(
        &mut self,
        now: Millis,
        (from, member): (ConnectionId, MemberId),
        seq: u32,
        (input, command): (Option<&str>, Option<&str>),
        outlet: &mut Outlet,
    ) -> bool {
        let room = &mut self.room;
        let sequence = self.sequences.entry(member).or_default();
        let is_new = seq > sequence.received;
        sequence.received = sequence.received.max(seq);
        let verdict = match (input, command) {
            _ if !is_new => sequence.recall(seq).map(|()| InputKind::Action),
            _ if now < self.throttled_until && !is_heading(&**room, input) => Err(THROTTLED),
            (Some(input), None) => room.input(now, member, input),
            (None, Some(command)) => room.command(now, member, command).map(|()| InputKind::Action),
            _ => Err(malformed("`seq` goes with one `input` or one `command`")),
        };
        match verdict {
            Ok(InputKind::Heading) => {
                self.steered = true;
                true
            }
            Ok(InputKind::Action) => {
                sequence.owe_ack(seq, self.revision + 1);
                self.must_save = true;
                false
            }
            Err(why) => {
                // Steering that is refused, as just after a match ends, is no flood and is never resent.
                let is_heading = is_heading(&**room, input);
                let why = shortened(why);
                if is_new && !is_heading {
                    sequence.refuse(seq, why.clone());
                }
                outlet.refuse(from, Some(seq), why);
                is_heading
            }
        }
    }
}

fn is_heading(room: &dyn Room, input: Option<&str>) -> bool {
    input.zip(room.play()).is_some_and(|(input, play)| play.is_heading(input))
}

/// Picks apart `{"seq":1,"input":{…}}`, which is nearly all that a server hears, so that only the
/// game has to read the input. With one closing brace in it, it cannot run on into another field.
fn plain_input(text: &str) -> Option<(u32, &str)> {
    let rest = text.strip_prefix(r#"{"seq":"#)?.strip_suffix('}')?;
    let (digits, rest) = rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_digit())?);
    let input = rest.strip_prefix(r#","input":"#)?;
    let inside = input.strip_prefix('{')?.strip_suffix('}')?;
    let is_plain = !inside.as_bytes().contains(&b'}') && !digits.starts_with('0');
    is_plain.then_some((digits.parse().ok()?, input))
}

/// A refusal may quote what was sent, and is saved with the room.
fn shortened(mut why: Rejection) -> Rejection {
    if let Some((end, _)) = why.message.char_indices().nth(REFUSAL_CHARS) {
        why.message = format!("{}…", &why.message[..end]).into();
    }
    why
}

fn malformed(why: &str) -> Rejection {
    ErrorCode::MalformedMessage.because(format!("The message is malformed: {why}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_message_that_can_be_read_in_no_other_way_is_plain() {
        let plain = r#"{"seq":70,"input":{"type":"MOVE","to":[1,"é"]}}"#;
        let read: ClientMessage = serde_json::from_str(plain).unwrap();
        assert_eq!(plain_input(plain), read.seq.zip(read.input.map(RawValue::get)));
        for other in [
            r#"{"seq":1,"input":{},"command":{}}"#,
            r#"{"seq":1,"input":{"text":"}"}}"#,
            r#"{"seq":1,"input":{"at":{}}}"#,
            r#"{"seq":1,"input":1,"seq":2}"#,
            r#"{"seq":1,"input":{}"#,
            r#"{"seq":01,"input":{}}"#,
            r#"{"seq":1.0,"input":{}}"#,
            r#"{"seq":,"input":{}}"#,
            r#"{"seq":4294967296,"input":{}}"#,
        ] {
            assert_eq!(plain_input(other), None, "{other}");
        }
    }
}
