//! Bare lists of names, in the shapes in which people write them.

use shindig_core::Pack;
use shindig_identity_crisis::Identity;

use crate::room::PACK;

const NAMES: [&str; 5] = ["Ada Lovelace", "Pelé", "50 Cent", "J. K. Rowling", "Yoda"];

fn names(text: &str) -> Vec<String> {
    let loaded = Pack::<Identity>::load(text)
        .unwrap_or_else(|error| panic!("{text:?}: {}", error.with_details()));
    assert_eq!(loaded.skipped, [], "{text:?}");
    loaded.pack.iter().map(|identity| identity.name.clone()).collect()
}

fn remarks(text: &str) -> String {
    Pack::<Identity>::load(text).unwrap().remarks.join(" ")
}

/// A line for each name, with `N` as its number and `@` as the name.
fn each(line: &str) -> String {
    let fill =
        |(name, number): (&&str, u8)| line.replace('N', &number.to_string()).replace('@', name);
    NAMES.iter().zip(1..).map(fill).collect::<Vec<_>>().join("\n")
}

#[test]
fn names_may_be_set_apart_in_any_usual_way() {
    for mark in ["\n", "\r\n", "\n\n", " \n\t\n", ",", ", ", ";", " ; ", "\t", " | ", "、", ",\n"]
    {
        assert_eq!(names(&NAMES.join(mark)), NAMES, "{mark:?}");
    }
    for text in [
        "Ada Lovelace, Pelé, 50 Cent,\nJ. K. Rowling, and Yoda",
        "Names: Ada Lovelace, Pelé, 50 Cent, J. K. Rowling, Yoda",
        "\"Ada Lovelace, Pelé, 50 Cent, J. K. Rowling, Yoda\"",
        "['Ada Lovelace', 'Pelé', '50 Cent', 'J. K. Rowling', 'Yoda']",
        "Ada Lovelace, Pelé, 50 Cent, J. K. Rowling\nYoda",
    ] {
        assert_eq!(names(text), NAMES, "{text:?}");
    }
}

#[test]
fn bullets_numbers_quotation_marks_and_scores_are_not_part_of_a_name() {
    for line in [
        "- @", "-@", "* @", "•@", "•\t@", "  + @", "- [ ] @", "[x] @", "N. @", "N.\t@", "N) @",
        "(N) @", "[N] @", "N - @", "N: @", "#N @", "N @", "N,@", "N\t@", "a) @", "N. **@**",
        "\"@\"", "\"@\",", "'@',", "@,N", "@\t0.N", ",,@,,", "| @ |",
    ] {
        assert_eq!(names(&each(line)), NAMES, "{line:?}");
    }
}

#[test]
fn headings_comments_and_repeats_are_passed_over() {
    let list = each("@");
    let bulleted = each("- @");
    for above in ["Name", "NAMES:", "Words", "Party\n\nName", "Famous people\n", "# Mine, all mine"]
    {
        assert_eq!(names(&format!("{above}\n{list}")), NAMES, "{above:?}");
    }
    for text in [
        format!("Friday\n======\n{list}\n// The end"),
        format!("Friday\n{}", bulleted.replace("- 50", "Music\n- 50")),
        format!("Famous people\n{}", NAMES.join(", ")),
        list.replace("50", "\n## Music\n[Rap]\n---\nLiving:\n50"),
        format!("{list}\n{}", list.to_uppercase()),
    ] {
        assert_eq!(names(&text), NAMES, "{text:?}");
    }
}

#[test]
fn what_only_looks_like_a_heading_a_number_or_a_separator_is_a_name() {
    for list in [
        &["Doctor Who", "person", "type", "level", "kind"][..],
        &["2001: A Space Odyssey", "1984", "3.14", "3-D Man", "21 Savage"],
        &["Martin Luther King, Jr.", "Earth, Wind & Fire", "Tom and Jerry", "Al", "Bo"],
        &["\"Weird Al\" Yankovic", "Dwayne \"The Rock\" Johnson", "'Til Tuesday"],
        &["C++", "C", "C#", "F#", "F"],
    ] {
        assert_eq!(names(&list.join("\n")), list);
    }
    assert_eq!(names("cat, name, type"), ["cat", "name", "type"]);
    assert_eq!(names("\"King, Jr.\", Al (big, tall), 10,000 Maniacs").len(), 3);
    assert_eq!(
        names("Name\nKahlo, Frida\nCurie, Marie\n\"Bo\nPeep\"")[1..],
        ["Curie, Marie", "Bo Peep"]
    );
}

#[test]
fn json_may_hold_names_or_partial_entries_in_an_array_or_an_object() {
    let array = format!("{NAMES:?}");
    let entries = |entry| format!("[{}]", each(entry).replace('\n', ","));
    for text in [
        format!("// Mine\n{array}"),
        format!(r#"{{"description": "Mine", "tags": ["fun"], "famous": {array}}}"#),
        format!(r#"{{"name": "Mine", "data": {{"words": {array}}}}}"#),
        format!(r#"{{"categories": [{{"name": "Famous", "words": {array}}}]}}"#),
        format!(r#"{{"a": {:?}, "b": {:?}}}"#, &NAMES[..3], &NAMES[2..]),
        entries(r#"{"name": "@", "category": "famous"}"#),
        entries(r#"{"id": N, "Title": "@", "hints": "Old; wise", "difficulty": null}"#),
    ] {
        assert_eq!(names(&text), NAMES, "{text:?}");
    }
    let fingerprint = |text| Pack::<Identity>::load(text).unwrap().pack.fingerprint();
    assert_eq!(fingerprint(&array), fingerprint(&NAMES.join("\n")));
}

#[test]
fn a_sheet_needs_only_its_names() {
    for (headings, line) in [
        ("Name,Hints", "@,Well known"),
        ("Title,Category", "@,famous"),
        ("Title,Name", "Dr,@"),
        ("Rank,Word", "N,@"),
        ("Name,Category", "@"),
    ] {
        assert_eq!(names(&format!("{headings}\n{}", each(line))), NAMES, "{headings}");
    }
    assert_eq!(names("Name,Category\nC,x\nC++,x\nC#,x"), ["C", "C++", "C#"]);
}

#[test]
fn a_table_without_headings_is_not_taken_for_names() {
    let rows = ["@,famous", "@, famous", "@\tfamous\teasy", "@, job N, easy", "@; famous; N!"];
    let ragged = each("@, job N, easy") + ", old";
    let headed = format!("Name\n{}", each(rows[3]));
    for text in rows.map(each).into_iter().chain([ragged, headed]) {
        let error = Pack::<Identity>::load(&text).unwrap_err().to_string();
        assert!(error.contains("Add one, or give one name a line"), "{text:?}: {error}");
    }
    assert!(remarks("Al, Bo, Cy\nDi, Ed, Flo\nGus, Hal, Ivy").contains("as a table's rows do"));
    assert_eq!(names("Al, Bo, Cy\nal, bo, cy"), ["Al", "Bo", "Cy"]);
}

#[test]
fn a_plain_list_needs_no_remark() {
    for text in [each("@"), each("N. @"), format!("Names\n{}", each("  - @")), NAMES.join(", ")] {
        assert_eq!(remarks(&text), "", "{text:?}");
    }
}

#[test]
fn every_line_that_is_taken_as_a_heading_is_named() {
    for heading in ["@", "@:", "## @", "[@]", "@\n==="] {
        let remarks = remarks(&each(&format!("{heading}\n- old N\n- wise N")));
        assert!(remarks.contains("taken as headings"), "{heading:?}: {remarks}");
        assert!(NAMES.iter().all(|name| remarks.contains(name)), "{heading:?}: {remarks}");
    }
    assert!(remarks("Doctor Who\n\nAl\nBo\nCy").ends_with("names: line 1 (\"Doctor Who\")."));
    assert!(remarks(&each("Part N\n- a N\n- b N\n").repeat(2)).ends_with(" and 2 more."));
}

#[test]
fn lines_set_under_a_name_are_refused_or_named() {
    for entry in ["N. @\n   - old N", "- @\n\t- old N", "@\n  - old N"] {
        let error = Pack::<Identity>::load(&each(entry)).unwrap_err().to_string();
        let cause = "line 2 (\"old 1\") is indented under line 1 (\"Ada Lovelace\")";
        assert!(error.starts_with(cause), "{entry:?}: {error}");
    }
    for entry in ["N. @\n- old N", "@\n- old N", "@\n  old N"] {
        assert!(remarks(&each(entry)).contains("read as names: line 2 (\"old 1\")"), "{entry:?}");
    }
}

#[test]
fn a_slip_in_one_bullet_loses_no_name() {
    for (line, slip) in [("N. @", "N @"), ("- @", "-@"), ("* @", "*@")] {
        let good = each(line);
        let slips = each(slip);
        for (good_line, slipped) in good.lines().zip(slips.lines()) {
            assert_eq!(names(&good.replace(good_line, slipped)), NAMES, "{slipped:?}");
        }
    }
    assert!(remarks("1. Al\n2. Bo\n50 Cent\n4. Cy").ends_with("line 3 (\"50 Cent\")."));
}

#[test]
fn numbers_that_may_belong_to_the_names_are_remarked_on() {
    assert!(remarks("50 Cent\n21 Savage\n2 Chainz").starts_with("Every line begins with a number"));
    assert_eq!(remarks("1 Al\n2 Bo\n3 Cy"), "");
}

#[test]
fn a_label_before_each_lines_names_is_not_part_of_the_first() {
    let text = "Old: Ada Lovelace, Pelé, 50 Cent\nNew: J. K. Rowling, Yoda";
    assert_eq!(names(text), NAMES);
    assert!(remarks(text).ends_with("not as names: line 1 (\"Old\"), line 2 (\"New\")."));
}

#[test]
fn what_may_be_one_name_or_more_is_kept_whole_and_named() {
    for (text, name) in [
        ("Ada, Yoda, Mary and Tom", "Mary and Tom"),
        ("Alien: Covenant, Jaws, Up", "Alien: Covenant"),
    ] {
        assert!(names(text).contains(&name.to_owned()));
        assert!(remarks(text).contains("read as one name") && remarks(text).contains(name));
        assert_eq!(remarks(&text.replace(name, &format!("{name:?}"))), "");
    }
}

#[test]
fn a_comma_between_digits_separates_names_unless_it_marks_thousands() {
    let list = ["Blink-182", "50 Cent", "U2", "2Pac", "10,000 Maniacs", "UB40", "100 gecs"];
    assert_eq!(names(&list.join(",")), list);
}

#[test]
fn columns_and_titles_that_were_not_used_are_named() {
    let unused = "These columns were not used: A (\"Actors\"), B (\"Singers\").";
    assert_eq!(remarks(&format!("Actors,Singers,Characters\n{}", each("aN,sN,@"))), unused);
    let unused = "These columns were not used: B (\"Surname\").";
    assert_eq!(remarks(&format!("Name,Surname,Notes\n{}", each("@,sN,"))), unused);
    assert!(remarks(&format!("Zeus\nName,Kind\n{}", each("@,x"))).ends_with("row 1 (\"Zeus\")."));
}

#[test]
fn a_problem_names_only_what_the_file_has() {
    let problems = |text: &str| -> Vec<_> {
        Pack::<Identity>::load(text).unwrap().skipped.iter().map(ToString::to_string).collect()
    };
    let expected = [
        "line 3 (\"???\"), name: has no letter or digit to guess",
        "line 5 (\"#SPILL!\"), name: #SPILL! is a formula's error",
    ];
    assert_eq!(problems("Al\nBo\n???\nCy\n#SPILL!"), expected);
    assert!(problems("Name,Kind\nAl\nBo\nबुद्ध\nबुद्ध,x")[0].ends_with("\"बुद्ध\" is already listed"));
    let expected = ["entry 4 (\"al\"), name: \"al\" is already listed", "entry 5, name: is empty"];
    assert_eq!(problems(r#"["Al", "Bo", "Cy", {"name": "al", "kind": "x"}, {}]"#), expected);
}

#[test]
fn a_name_takes_the_place_of_its_built_in_twin() {
    let pack = PACK.extended("Beyoncé\nmichael  jackson").unwrap().pack;
    assert_eq!((pack.own().len(), pack.len()), (2, PACK.len()));
}
