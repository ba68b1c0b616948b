//! What is acknowledged is in the store already. What is in the store is there once, was not
//! refused, and came from the seat's own player over a connection that was still open.
//!
//! A journal keeps an input as it was spelled, so each carries a serial number in spaces and tabs.
//! Chat stands for the commands, and carries its number as its text.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Millis;
use shindig_lobby::{MatchId, MatchRecord, RoomCode};
use shindig_protocol::ServerMessage;

use super::Tap;
use crate::people::Visitor;
use crate::store::Write;
use crate::tally::{count, count_many};

const LABEL_BITS: usize = 20;
const CHAT_MARK: char = '~';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestKind {
    Heading,
    Action,
    Chat,
    Command,
    /// A command that names a member.
    AtMember,
    /// It must be refused.
    Lie,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub(super) serial: usize,
    pub seq: u32,
    pub request_kind: RequestKind,
}

/// What has become of a request.
#[derive(Debug, Default)]
struct Fate {
    person: usize,
    /// A higher number came first, so the server takes it for a repeat.
    is_overtaken: bool,
    /// It came over an open connection. After a crash it may come again, and fare differently.
    is_heard: bool,
    is_refused: bool,
    is_stored: bool,
}

#[derive(Default)]
pub struct Promises {
    /// By serial number.
    fates: Vec<Fate>,
    /// The seats that each match's journal has inputs for, and who sent them.
    senders: BTreeMap<MatchId, BTreeSet<(usize, usize)>>,
    /// The chat in each stored room.
    chats: BTreeMap<RoomCode, BTreeSet<usize>>,
}

impl Promises {
    pub fn label(
        &mut self,
        person: usize,
        seq: u32,
        body: &str,
        request_kind: RequestKind,
    ) -> (Request, String) {
        let serial = self.fates.len();
        self.fates.push(Fate { person, ..Fate::default() });
        let mut labelled = String::with_capacity(body.len() + LABEL_BITS);
        if request_kind == RequestKind::Chat {
            labelled = format!(r#"{{"type":"chat","text":"{CHAT_MARK}{serial}{CHAT_MARK}"}}"#);
        } else {
            labelled.push('{');
            labelled.extend((0..LABEL_BITS).rev().map(|bit| [' ', '\t'][serial >> bit & 1]));
            labelled.push_str(&body[1..]);
        }
        (Request { serial, seq, request_kind }, labelled)
    }

    pub fn overtaken(&mut self, request: Request) {
        self.fates[request.serial].is_overtaken = true;
    }

    pub fn received(&mut self, now: Millis, tap: &mut Tap, request: Request) {
        if !tap.is_closed {
            let fate = &mut self.fates[request.serial];
            fate.is_heard = true;
            fate.is_refused = false;
            tap.unanswered.push((request, now));
        }
    }

    pub fn answered(&mut self, tap: &mut Tap, message: &ServerMessage) {
        if let Some(refusal) = &message.refused {
            for (request, _) in
                tap.unanswered.extract_if(.., |(one, _)| Some(one.seq) == refusal.seq)
            {
                let fate = &mut self.fates[request.serial];
                fate.is_refused = refusal.rejection.code != "FORGOTTEN";
                let is_false = fate.is_refused && fate.is_stored;
                assert!(!is_false, "promises: {request:?} was refused, but is stored");
                count_many(
                    "promises: lies refused",
                    (request.request_kind == RequestKind::Lie).into(),
                );
            }
        }
        let Some(ack) = message.ack else { return };
        for (request, _) in tap.unanswered.extract_if(.., |(request, _)| request.seq <= ack) {
            let fate = &self.fates[request.serial];
            let kind = match request.request_kind {
                _ if fate.is_overtaken => continue,
                RequestKind::Heading | RequestKind::Command | RequestKind::AtMember => continue,
                RequestKind::Lie => panic!("promises: {request:?} was accepted"),
                RequestKind::Action => "promises: actions acknowledged",
                RequestKind::Chat => "promises: chat acknowledged",
            };
            assert!(fate.is_stored, "promises: {request:?} was acknowledged, but is not stored");
            count(kind);
        }
    }

    pub fn stored(&mut self, write: &Write) {
        for chunk in &write.records.journal {
            let senders = self.senders.entry(chunk.match_id.clone()).or_default();
            let mut traced = 0;
            for (seat, serial) in chunk.text.lines().filter_map(labelled_input) {
                senders.insert((seat, self.fates[serial].person));
                self.fates[serial].store(serial);
                traced += 1;
            }
            count_many("promises: inputs traced to their sender", traced);
        }
        let Some(state) = &write.state else { return };
        let marked = state.split(CHAT_MARK).skip(1).step_by(2);
        let lines: Vec<usize> = marked.map(|serial| serial.parse().unwrap()).collect();
        let chat = self.chats.entry(write.code).or_default();
        for &serial in lines.iter().filter(|serial| !chat.contains(serial)) {
            self.fates[serial].store(serial);
        }
        chat.extend(&lines);
        assert!(chat.iter().eq(sorted(&lines)), "promises: the chat {lines:?} should be {chat:?}");
    }

    pub fn settle(&mut self, record: &MatchRecord) {
        for (seat, sender) in self.senders.remove(&record.id).unwrap_or_default() {
            let holder = record.participants[seat].player.as_ref().map(Visitor::person_of);
            assert_eq!(holder, Some(sender), "promises: seat {seat} of {} had another", record.id);
        }
    }
}

impl Fate {
    fn store(&mut self, serial: usize) {
        let is_due = self.is_heard && !self.is_refused && !self.is_stored;
        assert!(is_due, "promises: request {serial} is being stored, but its fate is {self:?}");
        self.is_stored = true;
    }
}

fn sorted(numbers: &[usize]) -> Vec<&usize> {
    let mut sorted = Vec::from_iter(numbers);
    sorted.sort();
    sorted
}

/// A journal line's seat and serial number. The server's own bots label nothing.
pub(super) fn labelled_input(line: &str) -> Option<(usize, usize)> {
    let (head, input) = line.split_once('{')?.1.split_once('{')?;
    let mut bits =
        input.bytes().take(LABEL_BITS).map(|byte| b" \t".iter().position(|&b| b == byte));
    let serial = bits.try_fold(0, |serial, bit| Some(serial << 1 | bit?))?;
    let seat = head.strip_suffix(r#","input":"#).unwrap().rsplit(':').next().unwrap();
    Some((seat.parse().unwrap(), serial))
}
