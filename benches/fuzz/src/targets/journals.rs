//! Journals: any text is replayed or refused by line, and a match that replays writes a journal of
//! its own that gives the same match.

use serde_json::Value;
use shindig_core::{Millis, Replay, Shown, Viewer};

use crate::games::GAMES;

pub fn check(data: &[u8]) {
    let journal = String::from_utf8_lossy(data);
    let mut latest = Millis::ZERO;
    let watched = Replay::run(&GAMES, &journal, Some(Viewer::Spectator), |at, shown| {
        assert!(std::mem::replace(&mut latest, at) <= at, "time went back");
        if let Shown::Event(json) = shown {
            serde_json::from_str::<Value>(json).unwrap();
        }
    });
    let watched = match watched {
        Ok(watched) => watched,
        Err(error) => return assert!((1..=journal.lines().count().max(1)).contains(&error.line)),
    };
    let game = watched.game();
    assert!(game.is_over() && game.log().final_results.duration_ms == game.now());

    let mut unwatched = Replay::verify(&GAMES, &journal).unwrap();
    assert_eq!(unwatched.checksum(), game.checksum(), "watching changed the match");
    // A replay throws its own journal away at each checksum.
    if watched.verified() == 0 {
        let header =
            journal.trim_start_matches('\u{feff}').lines().find(|it| !it.trim().is_empty());
        let rewritten = format!("{}\n{}", header.unwrap(), unwatched.take_journal());
        assert_eq!(Replay::verify(&GAMES, &rewritten).unwrap().checksum(), game.checksum());
    }
}
