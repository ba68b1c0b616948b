use std::thread;

use serde_json::json;
use shindig_harness::{Options, Scratch, Server};

use super::visitor::{Visitor, refusal, scores};

/// The process is killed as soon as the scores are acknowledged, three times over.
fn acknowledged_scores_survive_being_killed(database: Option<&str>) {
    let mut server = Server::start_with(Options { database, ..Options::default() });
    let mut visitors = [(); 8].map(|()| Visitor::join(&server.url("")));
    let unfinished = visitors[0].start("unfinished");
    let mut version = 0;
    for round in 1..=3 {
        let runs = visitors.each_ref().map(|visitor| visitor.start(&round.to_string()));
        let batch = visitors[0].batch(&runs[0], "1", "x");
        assert_eq!(visitors[0].post("pickups", batch.clone()).1["counted"], 1);
        thread::scope(|scope| {
            for (place, (visitor, run)) in (0..).zip(visitors.iter().zip(&runs)) {
                scope.spawn(move || assert_eq!(visitor.finish(run, round * 10 - place).0, 200));
            }
        });
        server.restart();

        assert_eq!(refusal(visitors[0].post("pickups", batch)), (403, "SESSION_EXPIRED".into()));
        visitors.iter_mut().for_each(Visitor::renew);
        let shown = visitors[0].connect().snapshot(|_| true);
        assert_eq!(scores(&shown), (0..8).map(|place| round * 10 - place).collect::<Vec<_>>());
        assert_eq!(shown["progress"], json!(round * 3));
        assert!(shown["version"].as_u64().unwrap() > version);
        version = shown["version"].as_u64().unwrap();
        assert_eq!(visitors[0].finish(&runs[0], round * 10).0, 200);
        assert_eq!(refusal(visitors[0].finish(&runs[0], 99)), (409, "RUN_FINISHED".into()));
    }
    assert_eq!(visitors[0].finish(&unfinished, 1).0, 200);
}

#[test]
fn acknowledged_scores_survive_being_killed_on_sqlite() {
    acknowledged_scores_survive_being_killed(None);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn acknowledged_scores_survive_being_killed_on_postgres() {
    acknowledged_scores_survive_being_killed(Some(&Scratch::postgres().database));
}
