//! Replays a recorded match of each game, and panics if a checksum differs. `.ci/platforms` runs
//! it on each platform. When rules or a built-in pack change, `journals/record` records anew.

use shindig_core::{Registry, Replay};

macro_rules! journals {
    ($($game:literal),*) => { [$(($game, include_str!(concat!("../journals/", $game, ".jsonl")))),*] };
}

const JOURNALS: [(&str, &str); 5] =
    journals!["identity-crisis", "pixel-pushers", "ranking-file", "scroll-soul", "token-race"];

fn registry() -> Registry {
    Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>()
}

fn main() {
    let registry = registry();
    for (game, journal) in JOURNALS {
        let replay = Replay::run(&registry, journal, None, |_, _| {})
            .unwrap_or_else(|error| panic!("{game}: {error}"));
        let last = replay.game().checksum();
        assert!(journal.ends_with(&format!("\"{last}\"}}\n")), "{game} ended as {last}");
        println!("{game}: {} checksums hold, and the last is {last}", replay.verified());
    }
}

#[test]
fn the_recorded_matches_replay_to_the_same_checksums() {
    main();
}

#[test]
fn a_save_and_restore_at_every_step_changes_no_checksum() {
    use shindig_core::{AnyMatch, Header, Line};
    for (id, journal) in JOURNALS {
        let (game, mut lines) = (registry().get(id).unwrap().clone(), journal.lines());
        let header: Header = serde_json::from_str(lines.next().unwrap()).unwrap();
        let restored = |old: Box<dyn AnyMatch>| game.restore(old.save_raw().get()).unwrap();
        let mut run = game.start(header.setup()).unwrap();
        for Line { at, act, checksum } in lines.map(|line| Line::parse(line).unwrap()) {
            while let Some(due) = run.deadline().filter(|&due| due <= at) {
                run.advance(due);
                run = restored(run);
            }
            act.into_iter().for_each(|act| run.apply(at, &act).unwrap());
            run = restored(run);
            assert!(checksum.is_none_or(|sum| sum == run.checksum()), "{id} at {at:?}");
        }
        assert!(run.is_over(), "{id}");
    }
}
