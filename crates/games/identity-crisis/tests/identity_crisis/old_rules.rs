//! Matches that began under versions 1 and 2 keep their rules.

use serde_json::json;
use shindig_core::{Match, Setup};

use crate::room::{Room, pack_of};

/// A match at its first turn, and the player who has the card called Catwoman.
fn under(version: u32) -> (Room, usize) {
    let entry = |name| json!({ "name": name, "hints": ["Not Catwoman"] });
    let pack = pack_of(["Catwoman", "Bane", "Joker"].map(entry));
    let setup = Setup { rules_version: Some(version), ..Setup::numbered(7, 3) };
    let mut room = Room(Match::with_pack(setup, pack).unwrap());
    room.reach("ASK");
    let player = (0..3).find(|&player| room.identity(player) == "Catwoman").unwrap();
    (room, player)
}

#[test]
fn a_guess_is_judged_as_it_was_when_the_match_began() {
    for (version, expected) in [(1, [true, false]), (2, [true, false]), (3, [false, true])] {
        let verdicts = ["Batwoman", "I am Catwoman"].map(|guess| {
            let (mut room, player) = under(version);
            room.guess_early(player, guess);
            room.score(player) > 0
        });
        assert_eq!(verdicts, expected, "version {version}");
    }
}

#[test]
fn older_rules_show_hints_whole_and_keep_no_drafts() {
    for version in [1, 2] {
        let (mut room, player) = under(version);
        assert_eq!(room.screen(player)["otherPlayersIdentities"][0]["hints"][0], "Not Catwoman");
        room.reach("FINAL_GUESS");
        assert_eq!(room.screen(player)["myDraft"], json!(null));
        assert_eq!(room.draft(player, "Catwoman"), "INVALID_INPUT");
    }
}
