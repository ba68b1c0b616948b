//! Bugs planted around the product, to prove that each check can fail.

use shindig_core::{InputKind, Millis, Rejection, Seat, Viewer};
use shindig_hub::Room;
use shindig_lobby::{MatchId, MatchRecord, MemberId, Outbox, Play, PlayerId, Records, SavedRoom};
use shindig_protocol::ClientMessage;

use crate::faults::Fault;
use crate::world::simulate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    /// The first seat of this game is sent the second's view.
    ShowNeighbour(&'static str),
    AcknowledgeEarly,
    NeverAcknowledge,
    /// A batch that the store refuses is tried again whole, and holds up every room.
    RetryRefusedBatches,
    AcknowledgeRefused,
    /// No room is told that the store refuses it.
    TellNoRoom,
    /// Every room in a refused batch is.
    TellWholeBatch,
    RunCommandsTwice,
    /// The server drops the tick that an input names.
    IgnoreTicks,
    StoreResultsTwice,
    /// A line of the journal is changed on its way to the store.
    EditJournals,
    /// The newest release scores every match in its own way.
    ForgetOldRules,
    /// A server that starts finds no journals.
    LoseJournals,
    /// The store keeps an edit, but not the lines that came with it.
    LoseLinesOfEdits,
    /// It keeps only the edits that someone is waiting for.
    LoseEdits,
    /// It keeps only a room's first snapshot.
    LoseSnapshots,
    /// A pause cannot be ended.
    NeverResume,
    /// A dropped player is taken to have left.
    ForgetTheDropped,
    /// Nobody is told that the match has moved on.
    WithholdViews,
    /// A little is kept each time that the room runs.
    Hoard,
}

impl Sabotage {
    /// A restored room is not wrapped, and this bug shows only at the end of a run.
    pub fn is_hidden_by(self, fault: Fault) -> bool {
        self == Self::NeverResume && matches!(fault, Fault::Crash | Fault::Restart | Fault::Upgrade)
    }

    /// What the hub is given for a client's message.
    pub fn alter(self, text: String) -> String {
        let message = serde_json::from_str(&text).ok().filter(|_| self == Self::IgnoreTicks);
        message.map(|message| ClientMessage { tick: None, ..message }.to_json()).unwrap_or(text)
    }

    pub fn wrap(self, room: Box<dyn Room>) -> Box<dyn Room> {
        Box::new(Faulty { room, bug: self, results: Vec::new(), hoard: Vec::new() })
    }
}

struct Faulty {
    room: Box<dyn Room>,
    bug: Sabotage,
    results: Vec<MatchRecord>,
    hoard: Vec<[u8; 4096]>,
}

impl Room for Faulty {
    fn dropped(&mut self, now: Millis, member: MemberId) {
        self.room.dropped(now, member);
        if self.bug == Sabotage::ForgetTheDropped {
            let _ = self.room.command(now, member, r#"{"type":"leave"}"#);
        }
    }

    fn command(&mut self, now: Millis, member: MemberId, json: &str) -> Result<(), Rejection> {
        if self.bug == Sabotage::NeverResume && json.contains(r#""paused":false"#) {
            return Ok(());
        }
        self.room.command(now, member, json)?;
        if self.bug == Sabotage::RunCommandsTwice {
            let _ = self.room.command(now, member, json);
        }
        Ok(())
    }

    fn advance(&mut self, now: Millis) {
        self.room.advance(now);
        self.room.outbox().views_changed &= self.bug != Sabotage::WithholdViews;
        self.hoard.extend((self.bug == Sabotage::Hoard).then_some([0; 4096]));
    }

    fn viewer(&self, member: MemberId) -> Viewer {
        let game = self.play().map_or("", |play| play.info().id);
        let neighbour = Viewer::Player(Seat(1));
        let is_drawn = self.play().is_some_and(|play| play.feed().view(neighbour).is_some());
        match self.room.viewer(member) {
            Viewer::Player(Seat(0)) if is_drawn && self.bug == Sabotage::ShowNeighbour(game) => {
                neighbour
            }
            viewer => viewer,
        }
    }

    fn checkpoint(&mut self) -> (SavedRoom, Records) {
        let (saved, mut records) = self.room.checkpoint();
        if self.bug == Sabotage::StoreResultsTwice {
            let earlier = std::mem::replace(&mut self.results, records.finished.clone());
            records.finished.extend(earlier);
        }
        for chunk in records.journal.iter_mut().filter(|_| self.bug == Sabotage::EditJournals) {
            chunk.text = chunk.text.replace(r#""dx":1.0"#, r#""dx":0.0"#);
        }
        (saved, records)
    }

    fn admit(&mut self, now: Millis, player: &PlayerId, join: &str) -> Result<MemberId, Rejection> {
        self.room.admit(now, player, join)
    }

    fn input(&mut self, now: Millis, member: MemberId, json: &str) -> Result<InputKind, Rejection> {
        self.room.input(now, member, json)
    }

    fn deadline(&self) -> Option<Millis> {
        self.room.deadline()
    }

    fn knows(&self, player: &PlayerId) -> bool {
        self.room.knows(player)
    }

    fn public_view(&self) -> String {
        self.room.public_view()
    }

    fn private_view(&self, member: MemberId) -> String {
        self.room.private_view(member)
    }

    fn play(&self) -> Option<&Play> {
        self.room.play()
    }

    fn outbox(&mut self) -> &mut Outbox {
        self.room.outbox()
    }

    fn stored(&mut self, id: &MatchId) {
        self.room.stored(id);
    }
}

#[test]
fn each_planted_bug_is_caught_by_its_check() {
    for (bug, check) in [
        (Sabotage::ShowNeighbour("identity-crisis"), "secrets:"),
        (Sabotage::ShowNeighbour("ranking-file"), "secrets:"),
        (Sabotage::ShowNeighbour("scroll-soul"), "secrets:"),
        (Sabotage::AcknowledgeEarly, "promises:"),
        (Sabotage::RunCommandsTwice, "promises:"),
        (Sabotage::IgnoreTicks, "ticks:"),
        (Sabotage::NeverAcknowledge, "has waited"),
        (Sabotage::RetryRefusedBatches, "has waited"),
        (Sabotage::AcknowledgeRefused, "promises:"),
        (Sabotage::TellNoRoom, "has no news"),
        (Sabotage::TellWholeBatch, "refusals: sound room"),
        (Sabotage::NeverResume, "ending:"),
        (Sabotage::StoreResultsTwice, "results:"),
        (Sabotage::EditJournals, "results:"),
        (Sabotage::ForgetOldRules, "changed its rules"),
        (Sabotage::LoseJournals, "upgrades:"),
        (Sabotage::LoseLinesOfEdits, "journal is missing"),
        (Sabotage::LoseEdits, "has gone back"),
        (Sabotage::LoseSnapshots, "recovery:"),
        (Sabotage::ForgetTheDropped, "seats:"),
        (Sabotage::WithholdViews, "snapshots:"),
        (Sabotage::Hoard, "memory:"),
    ] {
        let mut findings = (0..100).filter_map(|seed| simulate(seed, Some(bug), false).err());
        assert!(findings.any(|finding| finding.contains(check)), "{bug:?} went unnoticed");
    }
}
