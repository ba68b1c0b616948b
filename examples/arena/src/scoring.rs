//! A point for each knock-out. The team with more of them wins.

use std::cmp::Reverse;

use shindig_core::{Digest, Results, Seat, Team, json};

use crate::state::{Arena, Fighter};

const VICTORY_POINTS: i32 = 10;

fn winner(game: &Arena) -> Option<Team> {
    let [red, blue] = game.team_scores();
    (red != blue).then_some(Team(u8::from(blue > red)))
}

/// The winners share first place, except for any who never played. In a draw nobody wins.
pub fn results(game: &Arena) -> Results {
    let winner = winner(game);
    let has_won = |fighter: &Fighter| fighter.has_played && Some(fighter.team) == winner;
    let points = |fighter: &Fighter| {
        let victory = if has_won(fighter) { VICTORY_POINTS } else { 0 };
        [("knockOuts", fighter.knock_outs as i32), ("victory", victory)]
    };
    let standing = |seat: Seat, _| has_won(&game.fighters[seat.index()]);
    let mut results = Results::ranked_by(game.fighters.iter().map(points), standing);
    results.rankings.sort_by_key(|ranking| (ranking.rank, Reverse(ranking.score)));
    let knock_outs = game.fighters.iter().map(|fighter| Some(fighter.knock_outs));
    results
        .together(winner.is_some())
        .award("Sharpshooter", "Knocked out the most", knock_outs)
        .with_data(json!({ "teamScores": game.team_scores() }))
}

/// How the match appears on the history page.
pub fn digest(game: &Arena) -> Digest {
    let [red, blue] = game.team_scores();
    Digest { summary: format!("Red {red}, Blue {blue}"), ..Digest::default() }
}
