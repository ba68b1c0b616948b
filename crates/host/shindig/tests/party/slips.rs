//! What the compiler tells an author who slips in `settings!`.

use std::path::PathBuf;
use std::process::Command;

/// A struct's lines, and a part of the one error that they give.
const SLIPS: &[(&str, &str)] = &[
    (r#"a: bool = boolean("A", true),"#, "`a` needs a doc comment"),
    (
        r#"DOC z: bool = boolean("Z", true), b: bool = boolean("B", true)"#,
        "`b` needs a doc comment",
    ),
    (r#"DOC pub c: bool = boolean("C", true),"#, "`c` is public already. Leave out `pub`"),
    (r#"DOC d: bool = boolean("D", true) DOC z: bool = boolean("Z", true)"#, "`d` needs a comma"),
    (r#"DOC e: bool = boolean("E", true);"#, "`e` needs a comma"),
    ("DOC f: u32,", "`f` needs a type, a kind and a default. Write it like `f: u32 = integer("),
    ("DOC g: u32 = 4,", "`g` needs a type, a kind and a default"),
    (r#"DOC h: u32 = integer("H", 1..=9, 1),"#, r#"`h` cannot be `integer("H", 1..=9, 1)`. Write"#),
    (r#"DOC i: u32 = integer("I" 4, 1..=9, 1),"#, "integer(label, default, min..=max, step)"),
    (r#"DOC j: String = string("J", "", 9),"#, "text(label, default, max_chars)"),
    (r#"DOC k: u8 = integer("K", 4, 1..=9, 1),"#, "cannot be a `u8`. Write `u32` as its type"),
    (
        r#"DOC l: u32 = integer("L", 10, 1..=9, 1),"#,
        "default 10. Write one within its range, 1..=9",
    ),
    (r#"DOC m: f64 = float("M", 0.1, 0.5..=2.0, 0.1),"#, "`m` has the default 0.1"),
    (r#"DOC n: String = select("N", "Up", &[("up", "Up")]),"#, r#"Write one of its values: "up""#),
    (r#"DOC o: String = text("O", "éééé", 3),"#, "`o` has a default of over 3 characters"),
    (r#"DOC #[serde(skip)] p: bool = boolean("P", true),"#, "with no other attribute"),
];

const GOOD: &str = r#"DOC a: String = text("A", "ééé", 3), DOC b: u32 = integer("B", 9, 0..=9, 1)"#;

/// Cargo has just built it, so no other in the folder was built from newer source.
fn newest_core(folder: &std::path::Path) -> PathBuf {
    let files = folder.read_dir().unwrap().flatten();
    let builds = files.filter(|file| {
        let name = file.file_name().display().to_string();
        name.starts_with("libshindig_core-") && name.ends_with(".rlib")
    });
    builds.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path()
}

#[test]
fn each_slip_gives_one_error_that_says_what_to_write() {
    let scratch = tempfile::tempdir().unwrap();
    let structs = SLIPS.iter().map(|(lines, _)| *lines).chain([GOOD]);
    let modules = structs.enumerate().map(|(index, lines)| {
        let lines = lines.replace("DOC", "/** Help. */");
        let declared = format!("shindig_core::settings! {{ pub struct Options {{ {lines} }} }}");
        format!("pub mod m{index} {{ {declared} pub type Used = Options; }}\n")
    });
    std::fs::write(scratch.path().join("slips.rs"), modules.collect::<String>()).unwrap();

    let this_test = std::env::current_exe().unwrap();
    let built = this_test.parent().unwrap();
    let compiled = Command::new(PathBuf::from(env!("CARGO")).with_file_name("rustc"))
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"])
        .arg(format!("-Ldependency={}", built.display()))
        .arg(format!("--extern=shindig_core={}", newest_core(built).display()))
        .arg("slips.rs")
        .current_dir(&scratch)
        .output()
        .unwrap();

    let printed = String::from_utf8(compiled.stderr).unwrap();
    let errors: Vec<_> = printed.split("slips.rs:").skip(1).collect();
    for (line, (_, says)) in (1..).zip(SLIPS) {
        let is_told = |error: &&str| error.starts_with(&format!("{line}:")) && error.contains(says);
        assert!(errors.iter().any(is_told), "line {line} should get {says:?}:\n{printed}");
    }
    assert_eq!(errors.len(), SLIPS.len(), "{printed}");
}
