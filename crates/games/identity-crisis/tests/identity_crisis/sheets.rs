//! Identities from a spreadsheet, and the ways in which spreadsheets save.

use serde_json::{Value, json};
use shindig_core::Pack;
use shindig_identity_crisis::Identity;

const PLAIN: &str = "name,category\nAda Lovelace,science\nPelé,sport\nYoda,film\n";

fn entries(text: &str) -> Value {
    let loaded = Pack::<Identity>::load(text)
        .unwrap_or_else(|error| panic!("{text:?}: {}", error.with_details()));
    assert_eq!(loaded.skipped, [], "{text:?}");
    json!(*loaded.pack)
}

fn problems(text: &str) -> Vec<String> {
    Pack::<Identity>::load(text).unwrap().skipped.iter().map(ToString::to_string).collect()
}

fn error(text: &str) -> String {
    Pack::<Identity>::load(text).unwrap_err().with_details()
}

/// The entry in `row`, under the plain sheet's headings and `more`.
fn entry(more: &str, row: &str) -> Value {
    entries(&(PLAIN.replace("category", &format!("category,{more}")) + row))[3].take()
}

#[test]
fn id_and_difficulty_have_defaults() {
    let ada = json!({ "id": "ada-lovelace", "name": "Ada Lovelace", "category": "science", "difficulty": "easy", "hints": [] });
    assert_eq!(entries(PLAIN)[0], ada);
    let given = entry("ID,Difficulty", "Zeus,myth,god-1, HARD");
    assert_eq!(json!([given["id"], given["difficulty"]]), json!(["god-1", "hard"]));
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_pack() {
    let each_line =
        |change: fn(&str) -> String| PLAIN.lines().map(change).collect::<Vec<_>>().join("\n");
    for text in [
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace(',', ";"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "\n\n,\n"),
        PLAIN.replace(',', ",,"),
        PLAIN.replace(' ', "\u{a0} "),
        PLAIN.replace("name,category", " Full Name , CATEGORY: "),
        format!("\u{feff}sep=;\r\n{}", PLAIN.replace(',', ";")),
        format!("[Draft] Who am I?,\nExported,Friday\n\n{PLAIN}"),
        format!("# Mine\n{PLAIN}// The end\n"),
        each_line(|line| format!("| {} |", line.replace(',', " | "))).replacen(
            '\n',
            "\n|---|:--|\n",
            1,
        ),
        format!("```csv\n{PLAIN}```\n"),
        format!("Names\n{PLAIN}name,category\n"),
        format!("Who, me?\n{}", PLAIN.replace(',', ";")),
        each_line(|line| format!(",{line},,")),
        each_line(|line| format!("{line},Notes")),
        each_line(|line| format!("\"{}\"", line.replace(',', "\", \""))),
    ] {
        assert_eq!(entries(&text), entries(PLAIN), "{text:?}");
    }
}

#[test]
fn quoted_cells_keep_commas_and_quotation_marks() {
    assert_eq!(entry("", "\"King, \"\"Doc\"\"\nJr.\",x")["name"], "King, \"Doc\" Jr.");
}

#[test]
fn hints_may_be_in_numbered_columns_unnamed_columns_or_one_cell() {
    for (headings, cells) in [
        ("Hint 1,Hint 2,Hint 3", "\"Old, bearded\",,Throws lightning"),
        ("Hints", "\"Old, bearded\",Throws lightning"),
        (",", "\"Old, bearded\",Throws lightning"),
        ("Clues", "\"Old, bearded; Throws lightning\""),
        ("Hint(s)", "\"Old, bearded\nThrows lightning\""),
    ] {
        let hints = entry(headings, &format!("Zeus,myth,{cells}"))["hints"].take();
        assert_eq!(hints, json!(["Old, bearded", "Throws lightning"]), "{headings}");
    }
}

#[test]
fn one_hint_is_not_cut_at_its_comma_nor_a_numbered_one_at_all() {
    assert_eq!(entry("hints", "Zeus,myth,\"Old, bearded\"")["hints"], json!(["Old, bearded"]));
    assert_eq!(entry("hint 1", "Zeus,myth,Old; bearded")["hints"], json!(["Old; bearded"]));
}

#[test]
fn aliases_may_share_a_cell() {
    assert_eq!(
        entry("Also known as", "Zeus,myth,\"Jupiter, Jove\"")["aliases"],
        json!(["Jupiter", "Jove"])
    );
}

#[test]
fn a_problem_names_the_row_and_column_that_the_spreadsheet_shows() {
    let text = "sep=;\r\nParty\r\n\r\n;name;category;difficulty\r\n;\"Ada\r\nL\";x\r\n;Bo;x\r\n;Cy;x\r\n\r\n\
                ;Di;x;tricky\r\n;;x\r\n;bo;y\r\n;Fay; Jr.;x;easy";
    let expected = [
        "row 8, column D, difficulty: must be easy, medium or hard, not \"tricky\"",
        "row 9, column B, name: is empty",
        "row 10, column B, name: \"bo\" is already listed",
        "row 11, as a whole: has more cells than there are headings, so \"easy\" is left over; put \
         quotation marks around a cell that has a comma",
    ];
    assert_eq!(problems(text), expected);
}

#[test]
fn an_unquoted_comma_is_not_taken_for_a_hint() {
    let text = format!("{PLAIN}Martin Luther King, Jr.,history");
    assert!(problems(&text)[0].starts_with("row 5, as a whole: has more cells than there are"));
    let text = PLAIN.replace("name,", "name,,").replace(",s", ",,s").replace(",f", ",,f")
        + "Zeus,old,myth";
    assert_eq!(problems(&text), ["row 5, column B: \"old\" has no heading above it"]);
}

#[test]
fn an_entry_sorted_above_the_headings_is_reported() {
    let text = format!("Zeus,myth\n{PLAIN}");
    assert_eq!(problems(&text), ["row 1, as a whole: is above the headings, which are in row 2"]);
}

#[test]
fn a_stray_quotation_mark_does_not_swallow_rows() {
    for tail in ["\"Zeus,myth\nHera,myth", "\"Zeus,myth\n\"Hera\",myth", " \"Zeus, Jove\",myth"] {
        assert!(error(&format!("{PLAIN}{tail}")).starts_with("row 5, column A: a quotation mark"));
    }
}

#[test]
fn a_file_that_is_not_utf8_is_refused_by_line() {
    let text = String::from_utf8_lossy(b"name,category\r\nAda,science\r\nPel\xe9,sport\r\n");
    assert_eq!(error(&text), "line 3 is not UTF-8 text; save the file as \"CSV UTF-8\"");
}

#[test]
fn faulty_headings_are_explained() {
    for (headings, message) in [
        ("notes,category", "A sheet needs these headings: name;"),
        ("Zeus,myth", "no row of headings says what they are"),
        ("name,category,Name", "row 1, column C: \"Name\" repeats column A"),
        ("name,category,Dificulty", "row 1, column C: \"Dificulty\" looks like \"difficulty\""),
    ] {
        let error = error(&PLAIN.replace("name,category", headings));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_sheet_left_too_small_is_an_error_that_says_why() {
    assert_eq!(error(" \n"), "the pack is empty");
    assert!(error("Name,Category,Hints").starts_with("the pack has 0 usable entries"));
    let why = "the pack has 2 usable entries, and the game needs at least 3; row 4, column A, name: is empty";
    assert_eq!(error(&PLAIN.replace("Yoda", "")), why);
}

#[test]
fn faulty_json_is_not_mistaken_for_a_sheet() {
    for text in ["// Mine\n[{\"name\": \"Ada\"},]", "{\"name\": \"Ada\"}", " [{"] {
        assert!(error(text).starts_with("the pack is not a JSON array"), "{text}");
    }
}
