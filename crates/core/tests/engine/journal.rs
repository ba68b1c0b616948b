use shindig_core::*;

use crate::jar::{Input, LENGTH, registry, setup, start};

const HEADER: &str = r#"{"game":"jar","seed":7,"players":["Ana","Bo"],"settings":{"handful":5}}"#;
const ADD: &str = r#"{"at":4000,"seat":0,"input":{"type":"ADD","coins":5}}"#;

fn verify(journal: &str) -> Result<Box<dyn AnyMatch>, JournalError> {
    Replay::verify(&registry(), journal)
}

fn error(lines: &[&str]) -> String {
    verify(&lines.join("\n")).err().expect("it replayed").to_string()
}

/// What a viewer is shown, frames aside.
fn shown(lines: &[&str], viewer: Viewer) -> Vec<String> {
    let mut shown = Vec::new();
    let show = |Millis(at), item: Shown| match item {
        Shown::View(json) => shown.push(format!("{at} {json}")),
        Shown::Event(json) => shown.push(format!("{at} {json}")),
        Shown::Rejected(_, refusal) => shown.push(format!("{at} {}", refusal.code)),
        Shown::Frame(_) => {}
    };
    Replay::run(&registry(), &lines.join("\n"), Some(viewer), show).unwrap();
    shown
}

/// A header, two inputs in one instant, a third, and checksums.
fn recorded() -> Vec<String> {
    let mut game = start();
    for (at, seat, coins) in [(100, 0, 1), (100, 1, 2), (6000, 0, 0)] {
        game.input(Millis(at), Seat(seat), Input::Add { coins }).unwrap();
    }
    game.advance(LENGTH);
    let journal = registry().get("jar").unwrap().header(setup()).to_line() + &game.take_journal();
    journal.lines().map(String::from).collect()
}

fn error_after(edit: impl FnOnce(&mut Vec<String>)) -> String {
    let mut lines = recorded();
    edit(&mut lines);
    error(&[&lines.join("\n")])
}

#[test]
fn acts_are_written_in_the_form_that_people_type() {
    let mut game = start();
    game.input(Millis(4000), Seat(0), Input::Add { coins: 5 }).unwrap();
    for change in [Presence::Disconnect, Presence::Reconnect, Presence::Leave] {
        game.presence(Millis(4100), Seat(1), change).unwrap();
    }
    game.join(Millis(4200), "Di").unwrap();
    game.end(Millis(4300), End::Early).unwrap();
    let wanted = [
        ADD,
        r#"{"at":4100,"seat":1,"presence":"disconnect"}"#,
        r#"{"at":4100,"seat":1,"presence":"reconnect"}"#,
        r#"{"at":4100,"seat":1,"presence":"leave"}"#,
        r#"{"at":4200,"join":"Di"}"#,
        r#"{"at":4300,"end":"early"}"#,
        &format!(r#"{{"at":4300,"checksum":"{}"}}"#, game.checksum()),
    ];
    assert_eq!(game.take_journal(), wanted.join("\n") + "\n");
    let header = Header::new(game.info(), setup()).to_line();
    assert_eq!(verify(&(header + &wanted.join("\n"))).unwrap().save_raw().get(), game.save());
}

#[test]
fn a_recorded_header_has_its_versions_and_its_pack() {
    let wanted = concat!(
        r#"{"format":1,"game":"jar","rulesVersion":3,"#,
        r#""seed":"0000000000000000000000000000000000000000000000000000000000000007","#,
        r#""players":["Ana","Bo"],"settings":{},"partyRound":0,"#,
        r#""content":[{"id":"jam","weight":1},{"id":"tea","weight":2}]}"#,
    );
    assert_eq!(recorded()[0], wanted);
}

#[test]
fn a_recorded_journal_replays_with_every_checksum_verified() {
    let replay = Replay::run(&registry(), &recorded().join("\n"), None, |_, _| {}).unwrap();
    assert_eq!((replay.verified(), replay.game().results().rankings[0].seat), (2, Seat(1)));
}

#[test]
fn after_the_last_line_time_runs_to_the_end() {
    let results = verify(&[HEADER, ADD].join("\n")).unwrap().results();
    assert_eq!((results.duration_ms, results.reason, results.rankings[0].score), (LENGTH, None, 5));
}

#[test]
fn a_typed_journal_may_have_a_byte_order_mark_crlf_spaces_and_blank_lines() {
    let spaced = r#" { "seat": 0, "input": { "coins": 5, "type": "ADD" }, "at": 4000 } "#;
    let typed = format!("\u{feff}\r\n{HEADER}\r\n \t\r\n{spaced}\r\n\r\n");
    let plain = verify(&[HEADER, ADD].join("\n")).unwrap();
    assert_eq!(verify(&typed).unwrap().checksum(), plain.checksum());
}

#[test]
fn a_header_may_bring_a_pack_and_the_party_s_past() {
    let header = concat!(
        r#"{"game":"jar","seed":7,"players":["Ana","Bo"],"recent":["oil"],"partyRound":4,"#,
        r#""content":[{"id":"oil","weight":1},{"id":"rye","weight":1}]}"#,
    );
    assert_eq!(shown(&[header], Viewer::Audience), [r#"0 {"label":"rye","mine":null}"#]);
    assert_eq!(verify(header).unwrap().log().initial_state["round"], 4);
}

#[test]
fn a_refused_line_is_shown_to_its_sender_and_the_spectator_alone() {
    let lines = [HEADER, r#"{"at":1,"seat":0,"input":null}"#, &ADD.replace('5', "6")];
    for viewer in [Viewer::Player(Seat(0)), Viewer::Spectator] {
        assert_eq!(shown(&lines, viewer)[1..], ["1 INVALID_INPUT", "4000 TOO_MANY"]);
    }
    for viewer in [Viewer::Player(Seat(1)), Viewer::Audience] {
        assert_eq!(shown(&lines, viewer).len(), 1);
    }
}

#[test]
fn a_malformed_line_is_an_error_that_names_it() {
    let cases = [
        ("{", "one whole JSON object, and this is not: EOF"),
        ("12", "an object with a time"),
        (r#"{"seat":0,"input":1}"#, "`at`"),
        (r#"{"at":-1,"join":"Di"}"#, "-1"),
        (r#"{"at":5000,"input":1}"#, "`seat`"),
        (r#"{"at":5000}"#, "exactly one"),
        (r#"{"at":5000,"join":"Di","chekcsum":"0"}"#, "unknown field `chekcsum`"),
        (r#"{"at":5000,"join":"Di","end":"early"}"#, "exactly one"),
        (r#"{"at":5000,"seat":0,"presence":"join"}"#, "disconnect"),
        (r#"{"at":3999,"join":"Di"}"#, "time goes back from 4000 to 3999"),
    ];
    for (line, says) in cases {
        let error = error(&[HEADER, "", ADD, line]);
        assert!(error.starts_with("line 4: ") && error.contains(says), "{line}: {error}");
    }
}

#[test]
fn a_bad_header_is_an_error_that_names_the_cause() {
    let cases = [
        (HEADER, "", "empty"),
        (HEADER, "```json", "one whole JSON object"),
        ("jar", "jug", "UNKNOWN_GAME"),
        (r#""seed":7,"#, "", "`seed`"),
        ("7", "-7", "64 hex digits"),
        (r#","Bo""#, "", "PLAYER_COUNT"),
        ("handful", "fistful", "fistful"),
        ("settings", "setings", "unknown field `setings`"),
        (r#""seed""#, r#""content":[],"seed""#, "0 usable entries"),
    ];
    for (from, to, says) in cases {
        let error = error(&[&HEADER.replace(from, to)]);
        assert!(error.starts_with("line 1: ") && error.contains(says), "{error}");
    }
}

#[test]
fn an_edited_input_is_caught_by_the_next_checksum() {
    let error = error_after(|lines| lines[1] = lines[1].replace(r#""coins":1"#, r#""coins":2"#));
    assert!(error.starts_with("line 5: checksum mismatch at 6000 ms"), "{error}");
}

#[test]
fn a_dropped_input_is_caught_even_if_it_changed_nothing() {
    assert!(error_after(|lines| drop(lines.remove(3))).contains("checksum mismatch"));
}

#[test]
fn reordered_or_retimed_inputs_are_caught_even_if_the_state_is_the_same() {
    assert!(error_after(|lines| lines.swap(1, 2)).contains("checksum mismatch"));
    let error = error_after(|lines| lines[2] = lines[2].replace("100", "101"));
    assert!(error.contains("checksum mismatch"));
}

#[test]
fn another_format_is_refused_by_its_number() {
    let error =
        error_after(|lines| lines[0] = lines[0].replace(r#""format":1"#, r#""format":2,"new":0"#));
    assert_eq!(error, "line 1: this is journal format 2; this program reads 1");
}

#[test]
fn other_rules_are_refused_by_name_and_version() {
    let error = error_after(|lines| lines[0] = lines[0].replace(r#"Version":3"#, r#"Version":2"#));
    assert!(error.contains("jar rules version 2") && error.contains("jar rules version 3"));
}
