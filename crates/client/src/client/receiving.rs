//! What the server sends.

use shindig_core::{ErrorCode, Frame, Millis, Rejection};
use shindig_protocol::{Mirror, Refusal, ServerMessage, Welcome, WireError};

use super::{Client, Status};
use crate::frame_clock::FrameClock;
use crate::output::Event;
use crate::requests::Kind;
use crate::timer::Wait;

impl Client {
    /// Takes in a text message from the socket.
    ///
    /// # Errors
    /// If no correct server would have sent it. The client has then closed.
    pub fn receive_text(&mut self, now: Millis, text: &[u8]) -> Result<(), WireError> {
        if !matches!(self.status, Status::Syncing | Status::Online) {
            return Ok(());
        }
        self.traffic.messages += 1;
        self.traffic.message_bytes += text.len() as u64;
        self.timer.start(now, Wait::Quiet);

        let match_id = self.mirror.room["match"]["id"].clone();
        let phase = self.mirror.view["phase"].clone();
        let message = self.patch(text).inspect_err(|error| self.close(malformed(error)))?;
        if self.mirror.room["match"]["id"] != match_id {
            self.mirror.frame = Frame { layout: self.mirror.frame.layout, ..Frame::default() };
            self.frame_clock = FrameClock::default();
            self.heading = None;
            self.pacer.forget_headings();
        }
        if message.allowance.is_some() && self.is_paced {
            self.pacer.meter.allowance = message.allowance;
        }
        self.follow_clock(now, &message);
        if message.room.is_some() {
            self.follow_pause();
        }
        if let Some(welcome) = message.welcome {
            self.resume(welcome);
        }
        // A game may have refused or dropped what the player is still holding.
        if message.welcome.is_some() || self.mirror.view["phase"] != phase {
            self.repeat_heading(now);
        }
        self.report(now, message);
        self.transmit(now);
        Ok(())
    }

    /// Takes in a binary message from the socket.
    ///
    /// # Errors
    /// If no correct server would have sent it. The client has then closed.
    pub fn receive_binary(&mut self, now: Millis, bytes: &[u8]) -> Result<(), WireError> {
        if self.status != Status::Online {
            return Ok(());
        }
        self.traffic.frames += 1;
        self.traffic.frame_bytes += bytes.len() as u64;
        self.timer.start(now, Wait::Quiet);

        let low_byte =
            self.mirror.binary(bytes).inspect_err(|error| self.close(malformed(error)))?;
        self.frame_clock.push(now, self.mirror.frame.at);
        let in_flight = (self.seq as u8).wrapping_sub(low_byte);
        self.outputs.tell(Event::Frame { received: self.seq.saturating_sub(in_flight.into()) });
        Ok(())
    }

    /// A socket's documents start from nothing, but the old ones stay until it is welcomed.
    fn patch(&mut self, text: &[u8]) -> Result<ServerMessage, WireError> {
        if self.status == Status::Online {
            return self.mirror.text(text);
        }
        let mut fresh = Mirror::default();
        let message = fresh.text(text)?;
        if message.welcome.is_some() {
            fresh.frame = std::mem::take(&mut self.mirror.frame);
            self.mirror = fresh;
        }
        Ok(message)
    }

    fn follow_clock(&mut self, now: Millis, message: &ServerMessage) {
        if let Some(room_time) = message.now {
            self.clock.hear(now, room_time);
            self.ping(now);
        }
        if let Some(pong) = message.pong {
            self.timer.failures = 0;
            self.pacer.meter.ponged();
            self.clock.measure(Millis(pong.ping as u64), now, pong.now);
        }
    }

    fn resume(&mut self, welcome: Welcome) {
        self.status = Status::Online;
        self.timer.failures = 0;
        self.seq = self.seq.max(welcome.seq);
        self.outputs.tell(Event::Online(welcome));
        // What was asked before the room had ever been seen is for whatever it is doing now.
        if !std::mem::replace(&mut self.has_joined, true) {
            for request in &mut self.pacer.waiting.all {
                request.moment = request.kind.moment(&self.mirror);
            }
        }
        self.pacer.start(self.requests.all.drain(..), welcome.seq);
        self.pacer.drop_late(&self.mirror, &mut self.outputs);
    }

    fn report(&mut self, now: Millis, message: ServerMessage) {
        let patches = [message.room, message.you, message.view];
        let [room, you, view] = patches.map(|patch| patch.is_some() || message.welcome.is_some());
        if room || you || view {
            self.outputs.tell(Event::Changed { room, you, view });
        }
        for event in message.events.into_iter().flatten() {
            self.outputs.tell(Event::Game(event));
        }
        if let Some(notice) = message.notice {
            self.outputs.tell(Event::Notice(notice));
        }
        if let Some(refusal) = message.refused {
            self.refused(now, refusal);
        }
        if let Some(ack) = message.ack {
            self.requests.answer(|request| request.is_within(ack), Ok(()), &mut self.outputs);
        }
        if let Some(why) = message.bye {
            self.dismissed(now, why);
        }
    }

    fn refused(&mut self, now: Millis, refusal: Refusal) {
        match refusal.seq.and_then(|seq| self.requests.take(seq)) {
            Some(request)
                if request.kind == Kind::Action && refusal.rejection.code == ErrorCode::Paused =>
            {
                self.hold(now, request);
            }
            Some(request) => request.answer(Err(refusal.rejection), &mut self.outputs),
            None => self.outputs.tell(Event::Refused(refusal)),
        }
    }

    fn dismissed(&mut self, now: Millis, why: Rejection) {
        match (ErrorCode::parse(&why.code), self.requests.largest()) {
            (Some(ErrorCode::TimedOut | ErrorCode::Flooding | ErrorCode::Unavailable), _) => {
                self.lost(now, why)
            }
            (Some(ErrorCode::MessageTooLarge), Some(largest)) => {
                // Sent again, it would close the next socket too.
                self.requests.answer(|one| one.id == largest, Err(&why), &mut self.outputs);
                self.lost(now, why);
            }
            _ => self.close(why),
        }
    }
}

fn malformed(error: &WireError) -> Rejection {
    ErrorCode::MalformedMessage.because(format!("The server broke the protocol: {error}."))
}
