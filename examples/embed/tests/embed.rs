//! The match driven by hand. A browser test plays in the club.

#[test]
fn the_match_driven_by_hand_reaches_its_results() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_by-hand")).output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.ends_with("1. Bo: 333\n2. Ana: 267\n3. Cy: 192\n"), "{text}");
}
