//! When each numbered message applies.
//!
//! Nobody has seen anything of a room since it last ran, so a message may count from then. That is
//! why it does not matter when, between two frames, a message came or was read.

use shindig_core::{ErrorCode, InputKind, Millis, Rejection};

use crate::hosted::Hosted;
use crate::outlet::Outlet;
use crate::queue::Waiting;
use crate::request::{Body, Request, malformed};

/// An input that names a later tick is taken to name this one.
const MAX_LEAD: Millis = Millis(500);
/// Long enough for two taps that come together. A shaking finger lags by no more than this.
const MAX_TAP_DELAY: Millis = Millis(250);
const REFUSAL_CHARS: usize = 400;

const THROTTLED: Rejection =
    ErrorCode::RateLimited.fixed("Too much is happening at once. Try again in a moment.");

/// What became of a request.
struct Outcome {
    is_heading: bool,
    refusal: Option<Rejection>,
}

impl Hosted {
    /// Applies a request that was read at `now`, or has it wait. `tick` is in match time.
    ///
    /// # Errors
    /// Why the connection must be closed.
    pub fn submit(
        &mut self,
        now: Millis,
        index: usize,
        request: Request,
        tick: Option<Millis>,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        let date = self.date(now);
        // What is due at a time happens before an input with that time.
        let named = tick.and_then(|tick| self.room.play()?.clock().when(tick - Millis(1)));
        let due = named.map_or(date, |named| named.clamp(date, now + MAX_LEAD));
        let latest = due.max(now) + MAX_TAP_DELAY;
        let waiting = Waiting { request, meant_for: due, due, latest };
        let is_first = self.links[index].queue.first().is_none();
        if is_first && due == date && self.wait_for_tap(index, &waiting).is_none() {
            return self.apply_and_answer(now, index, &waiting.request, outlet);
        }
        self.links[index].queue.push(waiting);
        while self.links[index].queue.is_overfull(outlet.config.message_bytes) {
            self.apply_first(now, index, outlet)?;
        }
        Ok(())
    }

    /// Runs the room up to `now`, with each waiting request in its place.
    pub fn run_until(&mut self, now: Millis, outlet: &mut Outlet) {
        while let Some((due, index)) = self.first_due().filter(|&(due, _)| due <= now) {
            self.reached = self.reached.max(due);
            self.room.advance(self.reached);
            let first = self.links[index].queue.first();
            if let Some(tick) = first.and_then(|first| self.wait_for_tap(index, first)) {
                self.links[index].queue.postpone_first(tick);
            } else if let Err(why) = self.apply_first(now, index, outlet) {
                self.expel(now, index, &why, outlet);
            }
        }
        self.reached = now;
        self.room.advance(now);
    }

    /// What a client sent before it closed counts, even if its tick has yet to come.
    pub fn apply_last_words(&mut self, now: Millis, index: usize) {
        self.date(now);
        while let Some(request) = self.links[index].queue.pop() {
            self.apply(index, &request);
        }
    }

    /// The tick after which to try a request again, if it would now undo a tap.
    fn wait_for_tap(&self, index: usize, waiting: &Waiting) -> Option<Millis> {
        let play = self.room.play()?;
        let taps = &self.links[index].taps;
        if !taps.would_be_lost(waiting.meant_for, waiting.request.input()?, play) {
            return None;
        }
        play.next_tick().filter(|&tick| waiting.due < tick && tick <= waiting.latest)
    }

    fn apply_first(
        &mut self,
        now: Millis,
        index: usize,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        let Some(request) = self.links[index].queue.pop() else { return Ok(()) };
        self.apply_and_answer(now, index, &request, outlet)
    }

    fn apply_and_answer(
        &mut self,
        now: Millis,
        index: usize,
        request: &Request,
        outlet: &mut Outlet,
    ) -> Result<(), Rejection> {
        let Outcome { is_heading, refusal } = self.apply(index, request);
        let hub_time = self.in_hub_time(now);
        let link = &mut self.links[index];
        if let Some(why) = refusal {
            outlet.refuse(link.id, Some(request.seq), why);
        }
        let cost = match request.body {
            _ if is_heading => link.allowance.heading,
            Body::Input(_) => link.allowance.action,
            Body::Command(_) | Body::Malformed => link.allowance.command,
        };
        link.charge(hub_time, cost)
    }

    /// Only here does a number count as received. So a request that is lost while it waits, with its
    /// connection or in a crash, is one that never came, and its client sends it again.
    fn apply(&mut self, index: usize, request: &Request) -> Outcome {
        let date = self.reached;
        let seq = request.seq;
        let link = &mut self.links[index];
        let member = link.member.expect("only a member's requests are submitted");
        let room = &mut self.room;
        let sequence = self.sequences.entry(member).or_default();
        let is_new = seq > sequence.received;
        sequence.received = sequence.received.max(seq);
        let verdict = match &request.body {
            _ if !is_new => sequence.recall(seq).map(|()| InputKind::Action),
            _ if date < self.throttled_until && !request.is_heading(&**room) => Err(THROTTLED),
            Body::Input(json) => room.input(date, member, json),
            Body::Command(json) => room.command(date, member, json).map(|()| InputKind::Action),
            Body::Malformed => {
                Err(malformed("`seq` goes with one `input` or `command`, and `tick` with `input`"))
            }
        };
        match verdict {
            Ok(InputKind::Heading) => {
                if let Some((heading, play)) = request.input().zip(room.play()) {
                    link.taps.note(date, heading, play);
                }
                self.steered = true;
                Outcome { is_heading: true, refusal: None }
            }
            Ok(InputKind::Action) => {
                sequence.owe_ack(seq, self.revision + 1);
                self.must_save = true;
                Outcome { is_heading: false, refusal: None }
            }
            Err(why) => {
                // Steering that is refused, as just after a match ends, is no flood and is never resent.
                let is_heading = request.is_heading(&**room);
                let why = shortened(why);
                if is_new && !is_heading {
                    sequence.refuse(seq, why.clone());
                }
                Outcome { is_heading, refusal: Some(why) }
            }
        }
    }
}

/// A refusal may quote what was sent, and is saved with the room.
fn shortened(mut why: Rejection) -> Rejection {
    if let Some((end, _)) = why.message.char_indices().nth(REFUSAL_CHARS) {
        why.message = format!("{}…", &why.message[..end]).into();
    }
    why
}
