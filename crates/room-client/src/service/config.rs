//! What an operator can choose.

use shindig_core::Millis;

/// The room's names, timings and sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The name in every snapshot.
    pub room_id: String,
    /// The games that may join.
    pub game_ids: Vec<String>,
    /// With surges off, progress stays at 0.
    pub surges: bool,
    /// How long a surge lasts.
    pub surge_length: Millis,
    /// The shortest time between snapshots; changes within it travel together.
    pub snapshot_interval: Millis,
    /// How long a session's credential is good. Clients renew theirs at least every 15 minutes.
    pub session_life: Millis,
    /// How long after its start a run can report pickups and a score.
    pub run_life: Millis,
    /// Game ids, each with a rules version that is known to be real. Its board is always kept and
    /// shown. Any other version has to earn its place.
    pub known_versions: Vec<(String, String)>,
    /// The most boards of one game in a snapshot. Four times as many are kept.
    pub boards_per_game: usize,
    /// How long a board must go without a result before a new one may take its place.
    pub board_idle: Millis,
    /// The most memory for recognising repeats, in units of one pickup id (about 16 bytes).
    pub memory_units: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            room_id: "boulder-live-v1".into(),
            game_ids: ["flappy-buffalo", "powder-day", "pearl-street-dash"].map(Into::into).into(),
            known_versions: vec![("flappy-buffalo".into(), "1".into())],
            surges: true,
            surge_length: Millis::seconds(20),
            snapshot_interval: Millis(250),
            session_life: Millis::seconds(60 * 60),
            run_life: Millis::seconds(24 * 60 * 60),
            boards_per_game: 8,
            board_idle: Millis::seconds(7 * 24 * 60 * 60),
            memory_units: 8_000_000,
        }
    }
}
