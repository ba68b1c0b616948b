//! What goes wrong, and how often.

use shindig_core::{Millis, Rng};
use shindig_duel::Duel;

use crate::agenda::Event;
use crate::network::{Down, Up};
use crate::people::{Habit, Kind, Visitor};
use crate::sabotage::Sabotage;
use crate::tally::{count, trace};
use crate::world::{Stage, World};
use crate::writer::BACK_OFF_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A socket is cut, and both ends soon know.
    Drop,
    /// A socket is cut, and the server is never told.
    Vanish,
    /// A client stops reading.
    Stall,
    /// A client's messages are held up. It may give up and redial, and have them arrive after that.
    Lag,
    /// A client sends its last few messages again.
    Repeat,
    /// A client's next message is overtaken by the one after.
    Reorder,
    Lie,
    Flood,
    /// A person opens another tab, and leaves the first running.
    SecondTab,
    /// A phone is put away, perhaps for longer than its seat is held.
    Absence,
    /// A person comes back as somebody new.
    LoseCookie,
    /// Someone tries a room with only what its members show.
    Stranger,
    /// A member does something drastic that they are allowed to.
    Whim,
    /// The operator stops a duel's round, or puts a player out.
    Operator,
    /// Everyone leaves a room for good, without a word.
    Desertion,
    StoreIsSlow,
    StoreFails,
    StoreLosesReplies,
    /// The store refuses every batch that holds one room's changes, for long or for good.
    StoreRefusesRoom,
    /// The server gets no processor time.
    Freeze,
    Crash,
    /// The server stores everything, and stops.
    Restart,
    /// The server stops or crashes, and a newer release starts in its place.
    Upgrade,
}

/// Each with its weight.
pub const FAULTS: [(Fault, usize); 23] = [
    (Fault::Drop, 8),
    (Fault::Vanish, 4),
    (Fault::Stall, 6),
    (Fault::Lag, 6),
    (Fault::Repeat, 8),
    (Fault::Reorder, 5),
    (Fault::Lie, 12),
    (Fault::Flood, 2),
    (Fault::SecondTab, 5),
    (Fault::Absence, 2),
    (Fault::LoseCookie, 2),
    (Fault::Stranger, 5),
    (Fault::Whim, 14),
    (Fault::Operator, 2),
    (Fault::Desertion, 1),
    (Fault::StoreIsSlow, 3),
    (Fault::StoreFails, 3),
    (Fault::StoreLosesReplies, 3),
    (Fault::StoreRefusesRoom, 2),
    (Fault::Freeze, 2),
    (Fault::Crash, 1),
    (Fault::Restart, 1),
    (Fault::Upgrade, 1),
];

/// Each run leaves out some kinds of fault, so that the others have a chance to pile up.
pub struct FaultPlan {
    faults: Vec<Fault>,
    longest_lull_ms: i32,
}

impl FaultPlan {
    pub fn draw(rng: &mut Rng, sabotage: Option<Sabotage>) -> Self {
        let kinds = FAULTS.into_iter().filter(|_| rng.chance(0.7));
        let kinds =
            kinds.filter(|&(fault, _)| !sabotage.is_some_and(|bug| bug.is_hidden_by(fault)));
        let faults = kinds.flat_map(|(fault, weight)| std::iter::repeat_n(fault, weight)).collect();
        Self {
            faults,
            longest_lull_ms: *rng.pick(&[4000, 15_000, 20_000, 25_000, 30_000, 40_000]).unwrap(),
        }
    }

    pub fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }
}

impl World {
    /// One fault often brings on another, at once and in the same tab.
    pub fn blow(&mut self) {
        if self.stage != Stage::Storm {
            return;
        }
        let tab = self.any_tab();
        let mut wait = Millis::ZERO;
        while let Some((&fault, tab)) = self.rng.pick(&self.fault_plan.faults).zip(tab) {
            self.agenda.after(wait, Event::Strike(fault, tab));
            wait += self.span(0..=150);
            if self.rng.chance(0.6) {
                break;
            }
        }
        self.later(0..=self.fault_plan.longest_lull_ms, Event::FaultPlan);
    }

    /// A crash does most harm while something that matters is on its way to the store.
    pub fn tempt_fate(&mut self, has_result: bool, is_urgent: bool) {
        let risk = if has_result { 0.1 } else { 0.0005 };
        if is_urgent
            && self.fault_plan.has(Fault::Crash)
            && self.rng.chance(risk)
            && let Some(tab) = self.any_tab()
        {
            self.later(0..=60, Event::Strike(Fault::Crash, tab));
        }
    }

    /// An upgrade matters most while the game that it changes is being played.
    pub fn tempt_upgrade(&mut self) {
        if self.expects_upgrade()
            && self.rng.chance(0.03)
            && let Some(tab) = self.any_tab()
        {
            self.later(0..=60, Event::Strike(Fault::Upgrade, tab));
        }
    }

    pub fn strike(&mut self, fault: Fault, tab: usize) {
        let now = self.agenda.now;
        let is_stormy = self.stage == Stage::Storm;
        let can_strike = is_stormy && self.server.hub.is_some() && self.tabs[tab].is_welcome();
        let Some(socket) = self.tabs[tab].socket.filter(|_| can_strike) else { return };
        let person = self.tabs[tab].visitor.person;
        // Mostly a blip, but often longer than the server's timeout.
        let longest = if self.rng.chance(0.7) { 3000 } else { 20_000 };
        let a_while = self.span(0..=longest);
        trace!(self, "FAULT {fault:?} for {} ms, at socket {socket}", a_while.0);
        match fault {
            Fault::Drop | Fault::Vanish => self.cut(socket, fault == Fault::Drop, a_while),
            Fault::Stall => {
                let until = (now + a_while).max(self.sockets[socket].down_clear_at);
                self.sockets[socket].down_clear_at = until;
                self.tabs[tab].asleep_until = until;
                self.agenda.at(now + Millis(a_while.0 / 8), Event::Up(socket, Up::Stalled(true)));
                self.agenda.at(until, Event::Up(socket, Up::Stalled(false)));
            }
            Fault::Lag => {
                let clear_at = &mut self.sockets[socket].up_clear_at;
                *clear_at = (now + a_while).max(*clear_at);
                self.later(0..=longest, Event::Down(socket, Down::Close));
            }
            Fault::Repeat => self.repeat(tab),
            Fault::Reorder => {
                self.release(tab);
                self.tabs[tab].habit = Habit::HoldNext;
            }
            Fault::Lie => self.lie(tab),
            Fault::Flood => (0..70).for_each(|_| self.say(tab, "{}")),
            Fault::SecondTab => self.open_tab(person),
            Fault::Absence => {
                self.tabs[tab].asleep_until = now + self.span(10_000..=150_000);
                self.cut(socket, false, Millis::ZERO);
            }
            Fault::LoseCookie => self.lose_cookie(person),
            Fault::Stranger => self.send_stranger(tab),
            Fault::Whim => self.act_on_a_whim(tab),
            // Each of these is the end of a match, and most should be played out.
            Fault::Operator | Fault::Desertion if self.rng.chance(0.4) => return,
            Fault::Operator if self.intervene() => {}
            Fault::Operator => return,
            Fault::Desertion => self.desert(self.people[person].known_room),
            Fault::StoreIsSlow | Fault::StoreFails | Fault::StoreLosesReplies => {
                let until = now + a_while + a_while;
                self.store.trouble = Some((fault, until));
                self.checks.hold_up(until + Millis(BACK_OFF_MS as u64));
            }
            Fault::StoreRefusesRoom => self.refuse_room(self.tabs[tab].visitor.room),
            Fault::Freeze => {
                self.server.asleep_until = now + a_while;
                self.checks.hold_up(now + a_while);
            }
            Fault::Crash => self.crash(),
            Fault::Restart => self.stop_server(),
            Fault::Upgrade => {
                if self.rng.chance(0.7) {
                    self.stop_server()
                } else {
                    self.crash()
                }
                self.upgrade();
            }
        }
        count(&format!("faults: {fault:?}"));
    }

    /// Says whether there was a duel to do it in.
    fn intervene(&mut self) -> bool {
        let duellist =
            self.tabs.iter().find(|tab| tab.is_welcome() && tab.visitor.kind == Kind::Duel);
        let Some(Visitor { id, room, .. }) = duellist.map(|tab| tab.visitor.clone()) else {
            return false;
        };
        let revokes = self.rng.chance(0.5);
        let intervene = |duel: &mut Duel, now| match duel.running_round().cloned() {
            Some(round) if !revokes => duel.abort(now, &round),
            _ => duel.revoke(now, &id),
        };
        self.with_room(room, intervene).is_some()
    }

    fn any_tab(&mut self) -> Option<usize> {
        let online: Vec<_> =
            (0..self.tabs.len()).filter(|&tab| self.tabs[tab].is_welcome()).collect();
        self.rng.pick(&online).copied()
    }

    fn cut(&mut self, socket: usize, tells_server: bool, client_learns_after: Millis) {
        self.sockets[socket].is_cut = true;
        self.agenda.after(client_learns_after, Event::Down(socket, Down::Close));
        if tells_server {
            self.later(0..=1000, Event::Up(socket, Up::Close));
        }
    }
}
