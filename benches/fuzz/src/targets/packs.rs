//! Packs, as JSON and as sheets. Every game is offered each text. What one accepts must read back
//! unchanged from the form that is stored, and its bots must be able to play it.

use shindig_core::{AnyGame, Loaded, Millis, Setup, To};

use crate::games::GAMES;

pub fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    for game in GAMES.iter() {
        match game.with_pack(&text) {
            Ok(Loaded { pack, .. }) => {
                read_back(&*pack, &text);
                play(&*pack);
            }
            Err(error) => assert!(!error.with_details().is_empty()),
        }
    }
}

fn read_back(game: &dyn AnyGame, text: &str) {
    let stored = game.pack().json.get();
    let again = game.with_pack(stored).unwrap();
    assert_eq!((again.pack.pack().json.get(), again.skipped), (stored, Vec::new()));
    let twice = game.with_more(text).unwrap().pack;
    assert_eq!(twice.pack().entries, game.pack().entries, "adding a pack to itself changed it");
}

fn play(game: &dyn AnyGame) {
    let info = game.info();
    let has_content = game.listing().has_content;
    let setup = Setup::numbered(7, info.min_players.into());
    // A game may find the pack too thin for its settings, and say so.
    if has_content && let Ok(mut table) = game.bot_table(setup, To::ALL) {
        let seconds = if info.frame.is_some() { 6 } else { 120 };
        table.advance(Millis::seconds(seconds), &mut |_, _| {});
        let saved = table.game().save_raw();
        assert_eq!(game.restore(saved.get()).unwrap().checksum(), table.game().checksum());
    }
}
