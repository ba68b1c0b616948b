//! Every command but `serve` and `admin`.

use std::io::{Seek, Write};

use serde_json::{Value, json};
use shindig_harness::{Server, shindig};

const TYPED: &str = r#"{"game":"ranking-file","seed":7,"players":["Ana","Bo","Cy"],"settings":{"totalRounds":2}}
{"at":4000,"seat":0,"input":{"type":"RF_SUBMIT_RANKING","ranking":[1,2,3,4,5]}}
{"at":4100,"seat":0,"input":{"type":"RF_SUBMIT_RANKING","ranking":[1,2,3,4,5]}}
{"at":9000,"seat":2,"presence":"disconnect"}
{"at":12000,"join":"Di"}
"#;

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    errors: String,
}

impl Ran {
    /// The lines of a run that succeeded and complained of nothing.
    #[track_caller]
    fn lines(&self) -> Vec<Value> {
        assert_eq!((self.status, &*self.errors), (0, ""));
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }
}

/// Runs the words of `line` and then `more`, with `input` on standard input.
fn run(line: &str, more: &[&str], input: &str) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = shindig().args(line.split(' ')).args(more).stdin(file).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: output.status.code().unwrap(), out, errors }
}

/// The results and the journal of a match between bots.
fn record(game: &str) -> (Value, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ran = run("sim --seed 7 --json --record", &[file.path().to_str().unwrap(), game], "");
    (ran.lines().remove(0), std::fs::read_to_string(file).unwrap())
}

#[test]
fn games_lists_each_game_with_its_policy_and_settings() {
    let games = run("games --json", &[], "").lines().remove(0);
    let game = games.as_array().unwrap().iter().find(|game| game["id"] == "ranking-file").unwrap();
    let facts = ["minPlayers", "maxPlayers", "joinInProgressPolicy"].map(|key| &game[key]);
    assert_eq!(json!(facts), json!([3, 16, "join_next_subround"]));
    let setting = ["key", "type", "label", "default", "min", "max", "step"]
        .map(|key| &game["settingsSchema"][0][key]);
    assert_eq!(json!(setting), json!(["totalRounds", "integer", "Rounds", 4, 2, 6, 1]));
    assert!(run("games", &[], "").out.contains("totalRounds=4"));
}

#[test]
fn sim_and_the_replay_of_its_record_agree_for_every_game() {
    for game in run("games --json", &[], "").lines()[0].as_array().unwrap() {
        let (results, journal) = record(game["id"].as_str().unwrap());
        assert_eq!(results["results"]["outcome"], "completed");
        let replay = run("replay - --json --as audience", &[], &journal);
        assert_eq!(replay.out.lines().last().unwrap().parse::<Value>().unwrap(), results);
        assert_eq!(replay.out.contains(r#","frame":{"#), !game["frame"].is_null());
    }
}

#[test]
fn sim_takes_its_seed_players_and_settings() {
    let sim =
        |more: &[&str]| run("sim ranking-file --json --players 6", more, "").lines().remove(0);
    let usual = sim(&["--seed", "1"]);
    assert_eq!(usual["results"]["rankings"].as_array().unwrap().len(), 6);
    assert_eq!(usual, sim(&["--seed", &format!("{:064}", 1)]));
    assert_ne!(sim(&[]), sim(&[]));
    let short =
        sim(&["--seed", "1", "--set", "totalRounds=2", "--set", "enableOutlierBonus=false"]);
    assert!(short["results"]["durationMs"].as_u64() < usual["results"]["durationMs"].as_u64());
}

#[test]
fn an_edited_input_is_caught_by_a_checksum() {
    let mut lines: Vec<Value> =
        record("pixel-pushers").1.lines().map(|line| line.parse().unwrap()).collect();
    let edited = lines.iter_mut().find(|line| line["input"].is_object()).unwrap();
    edited["input"]["dx"] = json!(0.123);
    let ran =
        run("replay -", &[], &lines.iter().map(|line| line.to_string() + "\n").collect::<String>());
    assert!(ran.status == 1 && ran.errors.contains("checksum mismatch"), "{}", ran.errors);
}

#[test]
fn a_typed_journal_shows_each_viewer_what_they_got() {
    let viewers = [
        ("0", true, false),
        ("1", false, false),
        ("audience", false, false),
        ("spectator", true, true),
    ];
    for (viewer, hears_refusal, sees_all) in viewers {
        let lines = run("replay - --json --as", &[viewer], TYPED).lines();
        let first_view = lines.iter().find(|line| line["view"].is_object()).unwrap();
        assert_eq!(
            (&first_view["at"], &first_view["view"]["phase"]),
            (&json!(0), &json!("CATEGORY_REVEAL"))
        );
        assert_eq!(first_view["view"]["allRankings"].is_array(), sees_all);
        assert_eq!(first_view["view"]["myRanking"].is_array(), viewer.len() == 1);
        let count = json!({ "type": "RF_SUBMISSION_COUNT", "submitted": 1, "total": 3 });
        assert!(lines.contains(&json!({ "at": 4000, "event": count })));
        let is_refusal =
            |line: &Value| line["at"] == 4100 && line["rejected"]["code"] == "ALREADY_SUBMITTED";
        assert_eq!(lines.iter().any(is_refusal), hears_refusal);
        assert_eq!(lines.last().unwrap()["results"]["rankings"].as_array().unwrap().len(), 4);
    }
    assert_eq!(run("replay -", &[], TYPED).out, run("replay - --as spectator", &[], TYPED).out);
}

#[test]
fn an_old_journal_is_refused_by_name_and_version() {
    let ran = run("replay -", &[], &TYPED.replace(r#""seed""#, r#""rulesVersion":0,"seed""#));
    assert!(ran.status == 1 && ran.errors.contains("ranking-file rules version 0"), "{ran:?}");
}

#[test]
fn check_exits_with_one_and_names_the_row_and_column_of_a_bad_entry() {
    let sheet = "Name,Items,Difficulty\nSnacks,a;b;c,easy\nPets,a;b;c,tricky\n";
    let ran = run("check ranking-file -", &[], sheet);
    assert!(ran.status == 1 && ran.errors.contains("row 3, column C, difficulty"), "{ran:?}");
    assert_eq!(ran.out, "-: 1 good entry, 1 bad\n");
    let ran = run("check ranking-file - --json", &[], sheet);
    let report: Value = ran.out.parse().unwrap();
    assert_eq!((ran.status, &report["problems"][0]["place"]), (1, &json!("row 3, column C")));
    let mended = run("check ranking-file - --json", &[], &sheet.replace("tricky", "hard"));
    assert_eq!(mended.lines(), [json!({ "entries": 2, "problems": [], "error": null })]);
}

#[test]
fn check_notes_a_column_that_was_not_used() {
    let ran = run("check ranking-file -", &[], "Name,Items,Mine\nPets,a;b;c,x\n");
    assert!(ran.status == 0 && ran.errors.contains("not used: C (\"Mine\")"), "{ran:?}");
}

#[test]
fn errors_go_to_standard_error_and_name_their_cause() {
    let cases = [
        ("sim chess", "", "ranking-file"),
        ("sim ranking-file --players 2", "", "3 to 16"),
        ("sim ranking-file --set rounds=2", "", "\"rounds\""),
        ("sim ranking-file --set totalRounds=many", "", "\"totalRounds\""),
        ("sim ranking-file --seed x", "", "64 hex digits"),
        ("replay no-such-file", "", "no-such-file"),
        ("replay -", "", "empty"),
        ("replay -", &TYPED.replace("settings", "setings"), "line 1: unknown field `setings`"),
        ("replay - --as referee", TYPED, "audience"),
        ("check scroll-soul -", "", "no content"),
        ("check ranking-file -", "[]", "0 usable"),
    ];
    for (line, input, says) in cases {
        let ran = run(line, &[], input);
        assert!(
            ran.status != 0 && ran.out.is_empty() && ran.errors.contains(says),
            "{line}: {ran:?}"
        );
    }
    for (line, input, says) in
        [("replay -", &*format!("{TYPED}{{"), "line 6"), ("replay - --as 4", TYPED, "seats 0 to 3")]
    {
        let ran = run(line, &[], input);
        assert!(
            ran.status == 1 && ran.errors.contains(says) && !ran.out.contains("completed"),
            "{ran:?}"
        );
    }
}

#[test]
fn control_characters_from_a_file_never_reach_the_terminal() {
    let name = "A\u{1b}[2J\u{9b}2J\u{7f}\u{202e}\r";
    let journal = TYPED.replace(r#""Ana""#, &json!(name).to_string());
    let misspelt = TYPED.replace(r#""settings""#, &json!(name).to_string());
    let pack =
        json!([{ "id": name, "name": "Pets", "items": ["a"], "difficulty": name }]).to_string();
    let cases = [("replay -", &journal), ("replay -", &misspelt), ("check ranking-file -", &pack)];
    for ((line, input), more) in cases.into_iter().flat_map(|it| [(it, &[][..]), (it, &["--json"])])
    {
        let Ran { out, errors, .. } = run(line, more, input);
        let shown = out + &errors;
        assert!(shown.contains("2J"), "{line}: {shown}");
        assert!(
            !shown.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'),
            "{line}"
        );
    }
    let lines = run("replay - --json", &[], &journal).lines();
    assert!(lines.iter().any(|line| line["view"]["scores"][0]["name"] == name));
}

#[test]
fn load_plays_over_real_sockets_and_reports_rates_and_percentiles() {
    let mut server = Server::start();
    let line = "load --game pixel-pushers --rooms 2 --players 3 --watchers 2 --json";
    let url = server.url("/");
    let play = |seconds| run(line, &[&url, "--seconds", seconds, "--input-hz", "10"], "").lines();
    let mut report = play("5").remove(0);
    // The first seconds of a match are its countdown, which a stalled machine draws out.
    if report["frameGapMs"]["p99"].as_f64() <= Some(0.0)
        || report["inputLatencyMs"]["max"].as_f64() <= Some(0.0)
    {
        report = play("30").remove(0);
    }
    assert_eq!(
        json!([
            report["rooms"],
            report["playersPerRoom"],
            report["watchersPerRoom"],
            report["errors"]
        ]),
        json!([2, 3, 2, 0])
    );
    for figure in [
        "/inputsPerSecond",
        "/framesPerSecond",
        "/bytesPerSecond",
        "/frameGapMs/p99",
        "/inputLatencyMs/max",
    ] {
        assert!(report.pointer(figure).and_then(Value::as_f64) > Some(0.0), "{figure}: {report}");
    }
    server.kill();
    let ran = run(line, &[&url], "");
    assert!(ran.status == 1 && ran.errors.contains("cannot reach"), "{ran:?}");
}
