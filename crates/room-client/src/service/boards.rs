//! The best scores of each game and rules version.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use super::{Config, PlayerId, RunResult};
use crate::{Entry, Leaderboard};

const ENTRIES: usize = 10;

/// A player's best only rises, so nothing below the last entry needs keeping.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Board {
    game_id: String,
    rules_version: String,
    used_at: Millis,
    best: Vec<(PlayerId, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Boards(Vec<Board>);

impl Boards {
    /// Says whether anything that players see changed.
    pub fn record(&mut self, result: &RunResult, config: &Config) -> bool {
        let Some(board) = self.board_for(result, config) else { return false };
        board.used_at = result.finished_at;
        let place = board.best.partition_point(|&(_, score)| score >= result.score);
        if place == ENTRIES || board.best[..place].iter().any(|&(id, _)| id == result.player) {
            return false;
        }
        board.best.retain(|&(id, _)| id != result.player);
        board.best.insert(place, (result.player, result.score));
        board.best.truncate(ENTRIES);
        true
    }

    pub fn view(&self) -> Vec<Leaderboard> {
        let entry = |&(id, score): &(PlayerId, u64)| Entry { nickname: id.nickname(), score };
        let view = |board: &Board| Leaderboard {
            game_id: board.game_id.clone(),
            rules_version: board.rules_version.clone(),
            entries: board.best.iter().map(entry).collect(),
        };
        self.0.iter().map(view).collect()
    }

    /// Finds or makes the result's board, unless all of its game's places are in use.
    fn board_for(&mut self, result: &RunResult, config: &Config) -> Option<&mut Board> {
        let of_game = || self.0.iter().enumerate().filter(|(_, b)| b.game_id == result.game_id);
        if let Some((index, _)) = of_game().find(|(_, b)| b.rules_version == result.rules_version) {
            return self.0.get_mut(index);
        }
        if of_game().count() >= config.boards_per_game {
            let (index, stalest) = of_game().min_by_key(|(_, board)| board.used_at)?;
            if result.finished_at < stalest.used_at + config.board_idle {
                return None;
            }
            self.0.remove(index);
        }
        self.0.push(Board {
            game_id: result.game_id.clone(),
            rules_version: result.rules_version.clone(),
            used_at: result.finished_at,
            best: Vec::new(),
        });
        self.0.last_mut()
    }
}
