//! Every size and wait that a host can tune.

use shindig_core::Millis;

/// The limits of a room. The defaults suit a party in one living room.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Players and bots. Later arrivals join the audience. The default, 0, stands for as many as
    /// the largest game takes, and at least 16.
    pub players: usize,
    /// Watchers.
    pub audience: usize,
    /// Big screens. They are counted apart, so that a full audience cannot keep the TV out.
    pub screens: usize,
    /// The longest name, in graphemes.
    pub name_length: usize,
    /// The longest chat message, in graphemes.
    pub chat_length: usize,
    /// How many chat messages are kept.
    pub chat_kept: usize,
    /// Chat messages from one member in a minute.
    pub chat_per_minute: usize,
    /// The most journal text kept for one match; past it the journal is marked incomplete.
    pub journal_bytes: u64,
    /// How long a game without frames is not told of a drop, so that a reload changes nothing.
    pub drop_grace: Millis,
    /// How long a dropped player's seat is held.
    pub seat_hold: Millis,
    /// How long a match with too few players waits, paused, before bots stand in.
    pub too_few_wait: Millis,
    /// How long the host may be gone before someone else stands in.
    pub host_wait: Millis,
    /// How long a restored match waits for its players.
    pub recovery_wait: Millis,
    /// How long a match with a roster waits for its players before it begins.
    pub roster_wait: Millis,
    /// How long it shows its results before the room closes.
    pub roster_results: Millis,
    /// How long a room stays open with nobody connected.
    pub empty_wait: Millis,
    /// The same, for a room that nobody has ever joined.
    pub unused_wait: Millis,
    /// How long a room stays open with nobody doing anything.
    pub idle_wait: Millis,
    /// How long a player in a duel may be silent before they count as dropped.
    pub duel_silence: Millis,
    /// The length of a vote.
    pub voting: Millis,
    /// The time to adjust settings after a vote.
    pub settings: Millis,
    /// The countdown before a match.
    pub countdown: Millis,
    /// How long results are shown.
    pub results: Millis,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            players: 0,
            audience: 50,
            screens: 20,
            name_length: 20,
            chat_length: 200,
            chat_kept: 100,
            chat_per_minute: 20,
            journal_bytes: 32 << 20,
            drop_grace: Millis::seconds(5),
            seat_hold: Millis::seconds(120),
            too_few_wait: Millis::seconds(30),
            host_wait: Millis::seconds(15),
            recovery_wait: Millis::seconds(30),
            roster_wait: Millis::seconds(60),
            roster_results: Millis::seconds(120),
            empty_wait: Millis::seconds(30 * 60),
            unused_wait: Millis::seconds(2 * 60),
            idle_wait: Millis::seconds(3 * 60 * 60),
            duel_silence: Millis::seconds(5),
            voting: Millis::seconds(30),
            settings: Millis::seconds(30),
            countdown: Millis::seconds(3),
            results: Millis::seconds(10),
        }
    }
}
