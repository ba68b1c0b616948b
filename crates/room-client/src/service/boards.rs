//! Which boards are kept, and which are shown.
//!
//! Anyone can invent a rules version or a player, but not an address. So a score is taken only if
//! its board can be kept, and one address can keep at most half of them in use. More are kept than
//! shown. To be shown, boards compete for votes: each address has one, split among the boards that
//! it uses, so the more it invents the less each counts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use super::board::{Board, Origin};
use super::{Config, RunResult};
use crate::{Code, Leaderboard};

/// For each board of a game that is shown, how many are kept, and how many one address may use.
const KEPT: usize = 4;
const ORIGIN_SHARE: usize = 2;

const WHOLE_VOTE: u32 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Boards(Vec<Board>);

impl Boards {
    pub fn reopen(&mut self, now: Millis) {
        self.0.iter_mut().for_each(|board| board.reopen(now));
    }

    /// Makes sure that a result will have a board, before it is stored.
    pub fn admit(&mut self, result: &RunResult, from: Origin, config: &Config) -> Result<(), Code> {
        self.0.iter_mut().for_each(|board| board.forget_old_uses(result.finished_at, config));
        let others = || self.of_game(&result.game_id).filter(|board| !board.is_for(result));
        let used = others().filter(|board| board.origins().any(|origin| origin == from)).count();
        let is_within_share = used < ORIGIN_SHARE * config.boards_per_game;
        if let Some(board) = self.find(result) {
            if is_within_share || board.is_known(config) {
                board.note_use(result.finished_at, from);
            }
            return Code::TooManyBoards.unless(!board.is_idle());
        }
        let mut board = Board::new(result);
        if !board.is_known(config) {
            let is_private = |board: &&Board| board.is_private_to(result.player);
            let private = self.of_game(&result.game_id).filter(is_private).count();
            let may_found = is_within_share && private < config.boards_per_game;
            Code::TooManyBoards.unless(may_found && self.make_room(&result.game_id, config))?;
        }
        board.note_use(result.finished_at, from);
        self.0.push(board);
        Ok(())
    }

    /// Puts a stored result on its board, and says whether that changed.
    pub fn record(&mut self, result: &RunResult) -> bool {
        self.find(result).is_some_and(|board| board.record(result))
    }

    /// As [`Self::record`], at a start. An older checkpoint may not have the result's board yet.
    pub fn replay(&mut self, result: &RunResult, config: &Config) {
        if self.find(result).is_some() || self.admit(result, Origin::UNKNOWN, config).is_ok() {
            self.record(result);
        }
    }

    /// Whether a result could change the view without changing any entries.
    pub fn hides_some(&self, config: &Config) -> bool {
        self.0.len() > config.boards_per_game
    }

    /// The boards that are shown, oldest first.
    pub fn view(&self, config: &Config) -> Vec<Leaderboard> {
        let games: BTreeSet<_> = self.0.iter().map(|board| &board.game_id).collect();
        let shown: BTreeSet<_> = games.iter().flat_map(|game| self.elect(game, config)).collect();
        shown.into_iter().map(|index| self.0[index].view()).collect()
    }

    /// The indices of a game's boards that are shown. Players' votes settle a tie of addresses.
    fn elect(&self, game: &str, config: &Config) -> Vec<usize> {
        let is_candidate = |board: &Board| board.game_id == game && !board.is_empty();
        let candidates = || self.0.iter().filter(|board| is_candidate(board));
        let origins = Votes::of(candidates().flat_map(Board::origins));
        let players = Votes::of(candidates().flat_map(Board::players));
        let mut ranked: Vec<_> =
            (0..self.0.len()).filter(|&at| is_candidate(&self.0[at])).collect();
        ranked.sort_by_cached_key(|&index| {
            let board = &self.0[index];
            let votes = (origins.cast_by(board.origins()), players.cast_by(board.players()));
            Reverse((board.is_known(config), votes, board.used_at))
        });
        ranked.truncate(config.boards_per_game);
        ranked
    }

    /// If a game has all the boards that it may, retires the one that has been idle for longest.
    fn make_room(&mut self, game: &str, config: &Config) -> bool {
        if self.of_game(game).count() < KEPT * config.boards_per_game {
            return true;
        }
        let may_go = |it: &Board| it.game_id == game && it.is_idle() && !it.is_known(config);
        let idle = (0..self.0.len()).filter(|&index| may_go(&self.0[index]));
        let Some(stalest) = idle.min_by_key(|&index| self.0[index].used_at) else { return false };
        self.0.remove(stalest);
        true
    }

    fn of_game(&self, game: &str) -> impl Iterator<Item = &Board> {
        self.0.iter().filter(move |board| board.game_id == game)
    }

    fn find(&mut self, result: &RunResult) -> Option<&mut Board> {
        self.0.iter_mut().find(|board| board.is_for(result))
    }
}

/// Among how many boards each voter's one vote is split.
struct Votes<Voter>(BTreeMap<Voter, u32>);

impl<Voter: Ord> Votes<Voter> {
    fn of(all: impl Iterator<Item = Voter>) -> Self {
        let mut boards = BTreeMap::new();
        all.for_each(|voter| *boards.entry(voter).or_default() += 1);
        Self(boards)
    }

    fn cast_by(&self, voters: impl Iterator<Item = Voter>) -> u32 {
        voters.map(|voter| WHOLE_VOTE / self.0[&voter]).sum()
    }
}
