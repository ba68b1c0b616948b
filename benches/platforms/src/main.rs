//! Replays a recorded match of each version of each game, and panics if a checksum differs.
//! `.ci/platforms` runs it on each platform. `journals/record` records a new version.

use shindig_core::{Checksum, LongList, Registry, Replay};

/// Each recording's name, journal and results.
macro_rules! recordings {
    ($($name:literal),* $(,)?) => {
        [$((
            $name,
            include_str!(concat!("../journals/", $name, ".jsonl")),
            include_str!(concat!("../journals/", $name, ".json")),
        )),*]
    };
}

const RECORDINGS: &[(&str, &str, &str)] = &recordings![
    "identity-crisis",
    "pixel-pushers",
    "ranking-file",
    "scroll-soul",
    "token-race",
    "2/identity-crisis",
    "2/pixel-pushers",
    "2/ranking-file",
    "2/scroll-soul",
    "3/identity-crisis",
    "3/pixel-pushers",
    "3/ranking-file",
];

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
    for &(game, journal, _) in RECORDINGS {
        let replay = Replay::run(&registry, journal, None, |_, _| {})
            .unwrap_or_else(|error| panic!("{game}: {error}"));
        let last = replay.game().checksum();
        assert!(journal.ends_with(&format!("\"{last}\"}}\n")), "{game} ended as {last}");
        println!("{game}: {} checksums hold, and the last is {last}", replay.verified());
    }
    // No recorded match has one in its state.
    assert_eq!(Checksum::of(&LongList::from_iter([1_u8, 2, 3])).to_string(), "cfbb38fa523c4d48");
}

#[test]
fn the_recorded_matches_replay_to_the_same_checksums() {
    main();
}

#[test]
fn no_game_has_changed_without_a_new_rules_version() {
    fn check<G: shindig_core::Game>() {
        let own = RECORDINGS.iter().copied().filter(|(name, ..)| name.ends_with(G::INFO.id));
        let own = own.map(|(_, journal, results)| (journal, results));
        shindig_testkit::Kit::<G>::new().check_recordings(own);
    }
    check::<shindig_identity_crisis::IdentityCrisis>();
    check::<shindig_pixel_pushers::PixelPushers>();
    check::<shindig_ranking_file::RankingFile>();
    check::<shindig_scroll_soul::ScrollSoul>();
    check::<shindig_token_race::TokenRace>();
}

#[test]
fn a_save_and_restore_at_every_step_changes_no_checksum() {
    use shindig_core::{AnyMatch, Header, Line};
    for &(id, journal, _) in RECORDINGS {
        let mut lines = journal.lines();
        let header = Header::parse(lines.next().unwrap()).unwrap();
        let game = registry().get(&header.game).unwrap().clone();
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
