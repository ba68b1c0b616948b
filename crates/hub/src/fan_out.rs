//! Sends each connection what it lacks: at most one JSON message and one frame.

use shindig_core::{Document, ErrorCode, Millis, Rejection, Sharing, To, Viewer};
use shindig_lobby::Outbox;
use shindig_protocol::{Shortening, Welcome, diff_documents};

use crate::hosted::Hosted;
use crate::outlet::Outlet;
use crate::streams::Streams;
use crate::taps::Taps;

const DOCUMENTS: [&str; 3] = ["room", "you", "view"];
const NOT_STORED: Rejection = ErrorCode::NotStored
    .fixed("The server cannot save this room. You can play on, but a restart would lose it.");
const STORED: Rejection = ErrorCode::Stored.fixed("This room is being saved again.");

impl Hosted {
    pub fn fan_out(&mut self, now: Millis, outlet: &mut Outlet) {
        self.dismiss_the_removed(outlet);
        let Outbox { room_changed, views_changed, frame_changed, events, .. } = self.room.outbox();
        let [room_changed, views_changed, frame_changed] =
            [room_changed, views_changed, frame_changed].map(std::mem::take);
        let has_events = !events.is_empty();
        let owes_redraw = std::mem::take(&mut self.owes_redraw);
        let owes_message = std::mem::take(&mut self.owes_message) || owes_redraw;
        if room_changed {
            self.public = None;
            self.must_save = true;
            self.follow_the_match();
        }
        if room_changed || views_changed || has_events || owes_message {
            self.send_messages(now, room_changed || views_changed || owes_redraw, outlet);
        }
        // A change to the room can move a member to another group, whose frame they then lack.
        if frame_changed || room_changed || owes_message {
            self.send_frames(frame_changed, outlet);
        }
        if frame_changed {
            self.rest(now);
        }
    }

    pub fn dismiss_the_removed(&mut self, outlet: &mut Outlet) {
        while let Some((member, why)) = self.room.outbox().removed.pop() {
            self.goodbyes.keep(self.sequences.remove(&member).unwrap_or_default(), &why);
            if let Some(index) = self.links.iter().position(|link| link.member == Some(member)) {
                self.dismiss(index, &why, outlet);
            }
        }
        while let (Some(why), false) = (self.room.outbox().closed.clone(), self.links.is_empty()) {
            self.dismiss(0, &why, outlet);
        }
    }

    /// A new match's frames and headings have nothing to do with the last one's.
    fn follow_the_match(&mut self) {
        let current = self.room.play().map(|play| play.id());
        if current != self.encoded_match.as_ref() {
            self.encoded_match = current.cloned();
            self.streams = Streams::default();
            for link in &mut self.links {
                link.frame = None;
                link.taps = Taps::default();
            }
        }
    }

    fn send_messages(&mut self, now: Millis, redraw_private: bool, outlet: &mut Outlet) {
        let mut events = std::mem::take(&mut self.room.outbox().events);
        let room = &*self.room;
        let allowance = room.play().map(|play| outlet.config.allowance(Some(play.info())));
        let envelope = &mut outlet.scratch.envelope;
        let mut patches: [Patches; 3] = Default::default();
        for link in self.links.iter_mut().filter(|link| link.stalled_since.is_none()) {
            let Some(member) = link.member else { continue };
            let sequence = self.sequences.entry(member).or_default();
            let viewer = room.viewer(member);
            let is_new = std::mem::take(&mut link.owes_welcome);
            if is_new {
                envelope
                    .field("welcome", &Welcome { epoch: sequence.epoch, seq: sequence.received });
            }
            let allowance = allowance.unwrap_or(link.allowance);
            if std::mem::replace(&mut link.allowance, allowance) != allowance || is_new {
                envelope.field("allowance", &allowance);
            }
            if std::mem::take(&mut link.owes_time) {
                envelope.field("now", &now);
                if !self.asked_to_ping.contains(&link.id) {
                    self.asked_to_ping.push(link.id);
                }
            }
            let private = link.documents[1].clone().filter(|_| !redraw_private);
            let documents = [
                Some(self.public.get_or_insert_with(|| room.public_view().into()).clone()),
                private.or_else(|| Some(room.private_view(member).into())),
                room.play().and_then(|play| play.feed().document(viewer)).cloned(),
            ];
            for (index, document) in documents.into_iter().enumerate() {
                let held = std::mem::replace(&mut link.documents[index], document);
                if let Some(patch) =
                    patches[index].between(held, &link.documents[index], link.shortening)
                {
                    envelope.raw(DOCUMENTS[index], patch);
                }
            }
            envelope.list("events", addressed_to(viewer, &events));
            if let Some(ack) = sequence.take_ack(self.committed) {
                envelope.field("ack", &ack);
            }
            if std::mem::replace(&mut link.knows_unstored, self.is_unstored) != self.is_unstored {
                let notice = if self.is_unstored { NOT_STORED } else { STORED };
                envelope.field("notice", &notice);
            }
            envelope.send(|message| outlet.wire.text(link.id, message));
        }
        events.clear();
        self.room.outbox().events = events;
    }

    fn send_frames(&mut self, are_new: bool, outlet: &mut Outlet) {
        let Some(play) = self.room.play() else { return };
        let Some(public) = play.feed().frame() else { return };
        if are_new {
            self.streams.advance();
        }
        // A key frame has slopes, so the public stream is kept up even while nobody follows it.
        self.streams.of(public);
        let is_public = play.info().frame_sharing == Sharing::Everyone;
        for link in &mut self.links {
            let Some(member) = link.member else { continue };
            let Some(sequence) = self.sequences.get(&member) else { continue };
            let frame = match is_public {
                true => Some(public),
                false => play.feed().frame_for(self.room.viewer(member)),
            };
            let Some(stream) = frame.map(|frame| self.streams.of(frame)) else { continue };
            if link.stalled_since.is_none()
                && let Some(message) = stream.message_for(&mut link.frame)
            {
                message[0] = sequence.received as u8;
                outlet.wire.binary(link.id, message);
            }
        }
    }
}

fn addressed_to(viewer: Viewer, events: &[(To, String)]) -> impl Iterator<Item = &str> {
    events.iter().filter(move |(to, _)| to.contains(viewer)).map(|(_, json)| json.as_str())
}

/// Remembers the last patch worked out, since neighbours usually need the same one.
#[derive(Default)]
struct Patches {
    ends: [Option<Document>; 2],
    shortening: Shortening,
    patch: String,
}

impl Patches {
    fn between(
        &mut self,
        old: Option<Document>,
        new: &Option<Document>,
        shortening: Shortening,
    ) -> Option<&str> {
        if old == *new {
            return None;
        }
        let ends = [old, new.clone()];
        if ends != self.ends || shortening != self.shortening {
            let patch = diff_documents(ends[0].as_ref(), ends[1].as_ref(), shortening);
            *self = Self { ends, shortening, patch };
        }
        Some(&self.patch)
    }
}
