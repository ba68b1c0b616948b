//! A whole match with no server: the caller supplies the time and carries the messages.

use std::sync::Arc;

use shindig_core::{Match, Millis, Pack, Rejection, Seat, Setup, Viewer};
use shindig_ranking_file::{Input, RankingFile};

fn main() -> Result<(), Rejection> {
    let pack = Arc::new(Pack::built_in().expect("the default features include a pack"));
    let setup = Setup::new(7, ["Ana", "Bo", "Cy"]).set("totalRounds", 2).set("itemsPerCategory", 3);
    let mut game = Match::<RankingFile>::with_pack(setup, pack.clone())?;

    // Each input says when it came. Whatever was due by then happens first.
    for (seat, ranking) in Seat::all(3).zip([[1, 2, 3], [1, 3, 2], [3, 2, 1]]) {
        game.input(Millis::seconds(5), seat, Input::SubmitRanking { ranking: ranking.into() })?;
    }
    println!("Ana sees {:?}", game.view(Viewer::Player(Seat(0))));

    // A match can be put away as text, and carried on in another process.
    let mut game = Match::<RankingFile>::restore(&game.save(), pack)?;

    // A server would sleep until each deadline.
    while let Some(deadline) = game.deadline() {
        game.advance(deadline);
        game.take_events().for_each(|(_to, event)| println!("{} ms: {event:?}", deadline.0));
    }
    for ranking in game.results().rankings {
        println!("{}. {}: {}", ranking.rank, game.players().name(ranking.seat), ranking.score);
    }
    Ok(())
}
