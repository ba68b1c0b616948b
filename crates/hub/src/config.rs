//! The hub's limits.

use shindig_core::{ErrorCode, GameInfo, Millis, Rejection};
use shindig_protocol::{Allowance, WRAPPING_BYTES};

use crate::Rate;

/// How fast clients are told that they may send bytes. It is for a transport to hold them to it.
pub const BYTES_PER_SECOND: u32 = 64_000;
/// A game's actions at their full rate cost as much as this many commands a second. That leaves a
/// fifth of the usual allowance for headings, pings, commands and catching up.
const COMMANDS_FOR_ACTIONS: u64 = 20;
/// Stands in until a connection has seen a match.
const NO_GAME: GameInfo = GameInfo::new("", "", 1, 1);

/// Limits on connections and rooms.
#[derive(Clone, Debug)]
pub struct HubConfig {
    /// The version of the page's files. A page that has another is told to reload.
    pub assets: String,
    /// The most rooms.
    pub rooms: usize,
    /// The most connections to one room, those that have yet to say hello included. The default
    /// is enough for the largest party, with its audience and its big screens.
    pub connections_per_room: usize,
    /// The longest message from a client.
    pub message_bytes: usize,
    /// One connection's allowance. A heading or a ping costs one token.
    pub rate: Rate,
    /// What a command costs. An action costs 20 times this, divided by its game's
    /// [`inputs_per_second`](GameInfo::inputs_per_second).
    pub action_cost: u64,
    /// How often one member may connect, since each time costs a snapshot and a checkpoint.
    pub reconnects: Rate,
    /// After this long without a message, a client is asked for one.
    pub heartbeat: Millis,
    /// After this long without a message, or without reading, a client is dropped.
    pub timeout: Millis,
    /// The most that a room catches up after a stall. Beyond it, the room's time slips.
    pub catch_up: Millis,
    /// How often a running match is saved when only time and headings have changed it.
    pub checkpoint_interval: Millis,
}

impl Default for HubConfig {
    fn default() -> Self {
        Self {
            assets: String::new(),
            rooms: 20_000,
            connections_per_room: 400,
            message_bytes: 16 << 10,
            rate: Rate { interval: Millis(4), burst: 600 },
            action_cost: 10,
            reconnects: Rate { interval: Millis(500), burst: 40 },
            heartbeat: Millis::seconds(5),
            timeout: Millis::seconds(12),
            catch_up: Millis(250),
            checkpoint_interval: Millis::seconds(1),
        }
    }
}

impl HubConfig {
    /// What a connection may send while `game` is played.
    pub fn allowance(&self, game: Option<&GameInfo>) -> Allowance {
        let game = game.unwrap_or(&NO_GAME);
        let token = self.rate.interval.0;
        let command = token * self.action_cost;
        let fits = self.message_bytes.saturating_sub(WRAPPING_BYTES);
        Allowance {
            burst: Millis(token * self.rate.burst),
            heading: Millis(token),
            action: Millis(
                (command * COMMANDS_FOR_ACTIONS).div_ceil(game.inputs_per_second.into()),
            ),
            command: Millis(command),
            bytes_per_second: BYTES_PER_SECOND,
            input_bytes: fits.min(game.max_input_bytes as usize) as u32,
        }
    }

    /// The refusal of a message past [`Self::message_bytes`].
    pub fn too_large(&self) -> Rejection {
        let message = format!("A message may be at most {} bytes.", self.message_bytes);
        ErrorCode::MessageTooLarge.because(message)
    }
}
