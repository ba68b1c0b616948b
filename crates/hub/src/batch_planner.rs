//! Keeps a room whose changes storage always refuses from holding up the others.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use shindig_core::Millis;
use shindig_lobby::RoomCode;

/// Rooms that have failed alone take turns, one this often, so that they cost the rest little.
const RETRY_INTERVAL: Millis = Millis(500);
/// Fewer may be bad luck.
const FAILURES_BEFORE_TELLING: u32 = 3;

/// Chooses which rooms' changes are committed together. A refused batch is halved until the rooms
/// at fault stand alone, and those are tried again now and then. Nothing is given up.
///
/// When a commit fails, try an empty one. If that fails too, storage is away: wait, and try the
/// same batch again. Otherwise put the changes back, and call [`Self::refused`].
#[derive(Default)]
pub struct BatchPlanner {
    suspects: BTreeMap<RoomCode, Suspect>,
    /// The parts of refused batches. The last is tried first.
    halves: Vec<Vec<RoomCode>>,
    /// The rooms that have failed alone, in the order of their next tries.
    isolated: VecDeque<RoomCode>,
    retry_at: Millis,
    /// Suspects and other rooms take turns.
    is_suspects_turn: bool,
}

#[derive(Default)]
struct Suspect {
    failures_alone: u32,
    /// Since it first failed alone, storage has taken other rooms' changes.
    was_passed: bool,
}

impl BatchPlanner {
    /// Which of the `waiting` rooms to commit next, or as many of them as fit in a batch. With
    /// none, wait for another change or for [`Self::deadline`].
    pub fn choose(
        &mut self,
        now: Millis,
        waiting: impl IntoIterator<Item = RoomCode>,
    ) -> Vec<RoomCode> {
        let is_sound = |code: &RoomCode| !self.suspects.contains_key(code);
        let sound: Vec<_> = waiting.into_iter().filter(is_sound).collect();
        let isolated = self.isolated.front().filter(|_| self.retry_at <= now);
        let suspects = self.halves.last().cloned().or(isolated.map(|&code| vec![code]));
        let suspects = suspects.filter(|_| self.is_suspects_turn || sound.is_empty());
        self.is_suspects_turn = suspects.is_none();
        suspects.unwrap_or(sound)
    }

    /// When it next has a suspect to try, if it has any.
    pub fn deadline(&self) -> Option<Millis> {
        if self.halves.is_empty() {
            self.isolated.front().map(|_| self.retry_at)
        } else {
            Some(Millis::ZERO)
        }
    }

    /// Storage is answering, but refused these rooms' changes. Gives a room that should now be
    /// told so, through [`Hub::set_unstored`](crate::Hub::set_unstored).
    pub fn refused(&mut self, now: Millis, rooms: &[RoomCode]) -> Option<RoomCode> {
        self.unschedule(rooms);
        for &code in rooms {
            self.suspects.entry(code).or_default();
        }
        if let [code] = *rooms {
            self.isolated.push_back(code);
            self.retry_at = now + RETRY_INTERVAL;
            let suspect = self.suspects.entry(code).or_default();
            suspect.failures_alone = suspect.failures_alone.saturating_add(1);
            return (suspect.failures_alone == FAILURES_BEFORE_TELLING).then_some(code);
        }
        let half = rooms.len().div_ceil(2).max(1);
        self.halves.extend(rooms.chunks(half).rev().map(Vec::from));
        None
    }

    /// Storage has taken these rooms' changes. Gives those that had been told otherwise.
    pub fn committed(&mut self, rooms: &[RoomCode]) -> Vec<RoomCode> {
        if self.suspects.is_empty() || rooms.is_empty() {
            return Vec::new();
        }
        // Whatever was wrong, such as a full disk, may now be right for all of them.
        let has_healed = matches!(rooms, [code] if self.isolated.contains(code));
        self.unschedule(rooms);
        if has_healed && !self.isolated.is_empty() {
            self.halves.push(self.isolated.drain(..).collect());
        }
        for code in &self.isolated {
            self.suspects.entry(*code).or_default().was_passed = true;
        }
        let was_told = |code: &RoomCode| self.suspects.remove(code).is_some_and(|it| it.is_told());
        rooms.iter().copied().filter(was_told).collect()
    }

    /// Whether storage keeps refusing this room while it takes others.
    pub fn is_at_fault(&self, code: RoomCode) -> bool {
        self.suspects.get(&code).is_some_and(|suspect| suspect.is_told() && suspect.was_passed)
    }

    /// The room's changes have been given up.
    pub fn forget(&mut self, code: RoomCode) {
        self.unschedule(&[code]);
        self.suspects.remove(&code);
    }

    fn unschedule(&mut self, rooms: &[RoomCode]) {
        let rooms = BTreeSet::from_iter(rooms);
        self.isolated.retain(|code| !rooms.contains(code));
        for half in &mut self.halves {
            half.retain(|code| !rooms.contains(code));
        }
        self.halves.retain(|half| !half.is_empty());
    }
}

impl Suspect {
    fn is_told(&self) -> bool {
        self.failures_alone >= FAILURES_BEFORE_TELLING
    }
}

#[cfg(test)]
mod tests {
    use shindig_core::Rng;

    use super::*;

    const COMMIT: Millis = Millis(25);

    /// A writer with one change waiting from each room.
    #[derive(Default)]
    struct Writer {
        planner: BatchPlanner,
        now: Millis,
        waiting: Vec<RoomCode>,
        told: BTreeSet<RoomCode>,
    }

    impl Writer {
        fn with_rooms(count: usize) -> Self {
            let rng = &mut Rng::new(0);
            Self { waiting: (0..count).map(|_| RoomCode::draw(rng)).collect(), ..Self::default() }
        }

        fn run(&mut self, commits: usize, refuses: impl Fn(&RoomCode) -> bool) {
            for _ in 0..commits {
                self.now += COMMIT;
                let rooms = self.planner.choose(self.now, self.waiting.iter().copied());
                if rooms.iter().any(&refuses) {
                    self.told.extend(self.planner.refused(self.now, &rooms));
                } else {
                    self.waiting.retain(|code| !rooms.contains(code));
                    self.planner.committed(&rooms).iter().for_each(|it| _ = self.told.remove(it));
                }
            }
        }
    }

    #[test]
    fn one_refused_room_in_a_thousand_is_found_in_twenty_one_commits_and_alone_is_told() {
        let mut writer = Writer::with_rooms(1000);
        let bad = writer.waiting[617];
        writer.run(21, |&code| code == bad);
        assert_eq!(writer.waiting, [bad]);
        writer.run(60, |&code| code == bad);
        assert_eq!(writer.told, [bad].into());

        let newcomer = RoomCode::draw(&mut Rng::new(1));
        writer.waiting.push(newcomer);
        writer.run(2, |&code| code == bad);
        assert_eq!(writer.waiting, [bad]);
        assert!(writer.planner.is_at_fault(bad));
    }

    #[test]
    fn when_every_room_is_refused_none_is_at_fault_and_all_come_back_together() {
        let mut writer = Writer::with_rooms(20);
        writer.run(2000, |_| true);
        assert_eq!(writer.told.len(), 20);
        assert!(!writer.waiting.iter().any(|&code| writer.planner.is_at_fault(code)));
        writer.run((RETRY_INTERVAL.0 / COMMIT.0) as usize + 2, |_| false);
        assert_eq!((writer.waiting.len(), writer.told.len()), (0, 0));
        assert_eq!(writer.planner.deadline(), None);
    }
}
