//! The whole pure stack under a make-believe clock, network and store, all driven by one seed.
//! `world` is the place to start reading, and `checks` says what must hold.

mod agenda;
mod checks;
mod faults;
mod games;
mod network;
mod people;
mod pot;
mod sabotage;
mod server;
mod store;
mod tally;
mod upgrade;
mod world;
mod writer;

use std::str::FromStr;

use crate::faults::FAULTS;
use crate::tally::Tally;

const USUAL_MATCHES: u64 = 200;

/// What must have happened, or some check has had nothing to look at.
const EXPECTED: &[&str] = &[
    "matches: identity-crisis completed",
    "matches: pixel-pushers completed",
    "matches: pot completed",
    "matches: ranking-file completed",
    "matches: scroll-soul completed",
    "matches: team-swarm completed",
    "matches: token-race completed",
    "matches: token-race aborted, INTERRUPTED",
    "results: of a duel",
    "results: of a match that outlived a crash",
    "results: replayed",
    "results: shown as stored",
    "promises: actions acknowledged",
    "promises: chat acknowledged",
    "promises: inputs traced to their sender",
    "promises: lies refused",
    "recovery: edited parties compared",
    "recovery: lines after a snapshot replayed",
    "refusals: batches halved",
    "refusals: for good",
    "refusals: other rooms acknowledged meanwhile",
    "refusals: told NOT_STORED",
    "refusals: told STORED",
    "seats: claims compared with the record",
    "seats: kept over a reconnect",
    "seats: strangers kept out",
    "seats: taken over by another connection",
    "secrets: ads",
    "secrets: cards",
    "secrets: invitations",
    "secrets: rankings",
    "secrets: views for a watcher",
    "snapshots: documents",
    "snapshots: frames",
    "snapshots: frames with entities",
    "snapshots: views of a restored match",
    "ticks: kept exactly",
    "ticks: named far ahead",
    "ticks: named too late",
    "ticks: not named",
    "upgrades: journals replayed forward",
    "upgrades: matches finished in a new shape",
    "upgrades: matches finished under older rules",
    "upgrades: saves made unreadable",
    "memory: hubs weighed in play",
    "clients: requests resent",
    "store: commits failed",
    "store: commits refused",
    "store: commits slow",
    "store: edits",
    "store: replies lost",
    "store: snapshots",
    "server: checkpoints lost in a crash",
    "server: messages left unread",
    "server: rooms restored",
];

#[allow(clippy::disallowed_methods, reason = "it says which runs to make, and no run sees it")]
fn variable<T: FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

#[test]
fn every_check_holds() {
    let wanted = variable("SHINDIG_MATCHES").unwrap_or(USUAL_MATCHES);
    let first = variable("SHINDIG_SEED").unwrap_or(0);
    let is_traced = variable::<u8>("SHINDIG_TRACE").is_some_and(|level| level > 0);
    let mut total = Tally::default();
    let mut seed = first;
    while total.sum("matches") < wanted {
        match world::simulate(seed, None, is_traced) {
            Ok(tally) => total.absorb(tally),
            Err(finding) => panic!(
                "seed {seed} failed, after {} clean matches: {finding}\nTo see it again:\n\
                 SHINDIG_SEED={seed} SHINDIG_MATCHES=1 SHINDIG_TRACE=1 \
                 cargo test -p shindig-hub --test simulation every_check",
                total.sum("matches")
            ),
        }
        seed += 1;
        if seed % 500 == 0 {
            println!("{} clean matches before seed {seed}", total.sum("matches"));
        }
    }
    println!("{total}{} matches, from seeds {first}..{seed}", total.sum("matches"));
    if wanted >= USUAL_MATCHES {
        let faults = FAULTS.iter().map(|(fault, _)| format!("faults: {fault:?}"));
        for kind in faults.chain(EXPECTED.iter().map(|&kind| kind.into())) {
            assert!(total.get(&kind) > 0, "{kind:?} never happened");
        }
        let completed = EXPECTED.iter().filter(|kind| kind.ends_with("completed"));
        let completed: u64 = completed.map(|kind| total.get(kind)).sum();
        assert!(completed * 2 > total.sum("matches"), "most matches must be played to their end");
    }
}

#[test]
fn a_seed_always_gives_the_same_run() {
    let run = || world::simulate(1, None, false).unwrap();
    assert_eq!(run(), run());
}
