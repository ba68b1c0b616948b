//! Which guesses name an identity.

use serde::Deserialize;
use serde_json::Value;
use shindig_core::Pack;
use shindig_identity_crisis::Identity;

use crate::room::PACK;

fn check(pack: &Pack<Identity>, id: &str, right: &[impl AsRef<str>], wrong: &[impl AsRef<str>]) {
    let identity = pack.iter().find(|identity| identity.id == id).unwrap();
    for guess in right.iter().map(AsRef::as_ref) {
        assert!(pack.index().judge(identity, guess).is_some(), "{guess:?} should name {id}");
    }
    for guess in wrong.iter().map(AsRef::as_ref) {
        assert_eq!(pack.index().judge(identity, guess), None, "{guess:?} should not name {id}");
    }
}

/// Checks the first of `rows`, each a name and perhaps aliases.
fn check_first(rows: &[&str], right: &[&str], wrong: &[&str]) {
    let rows: String = rows.iter().chain(&["Zz1", "Zz2"]).map(|row| format!("c,{row}\n")).collect();
    let pack = Pack::<Identity>::load(&format!("category,name,aliases\n{rows}")).unwrap().pack;
    check(&pack, &pack[0].id, right, wrong);
}

#[test]
fn the_listed_guesses_are_judged_as_listed() {
    #[derive(Deserialize)]
    struct Listing {
        pack: Value,
        cases: Vec<Case>,
    }
    #[derive(Deserialize)]
    struct Case {
        identity: String,
        right: Vec<String>,
        wrong: Vec<String>,
    }
    let Listing { pack, cases } = serde_json::from_str(include_str!("guesses.json")).unwrap();
    let pack = Pack::load(&pack.to_string()).unwrap().pack;
    assert_eq!(cases.len(), 8);
    cases.iter().for_each(|case| check(&pack, &case.identity, &case.right, &case.wrong));
}

#[test]
fn letters_that_have_no_separate_accent_may_be_typed_plainly() {
    check_first(&["Łoś"], &["los"], &[]);
    check_first(&["Mø"], &["MO"], &[]);
    check_first(&["Weiß"], &["weiss"], &[]);
}

#[test]
fn other_scripts_are_matched_too() {
    check_first(&["Юрий Гагарин"], &["гагарин", "ГАГАРИН юрий"], &["Юрий"]);
    check_first(&["孫悟空"], &["孫 悟空"], &["孫悟飯", "?"]);
}

#[test]
fn order_spacing_and_slips_combine() {
    check_first(&["Vincent van Gogh"], &["vangogh vincent", "Gogh, Vinsent van"], &["Vincent"]);
    check_first(&["Batman"], &["bat man", "the Batmn"], &["man"]);
}

#[test]
fn an_article_may_be_left_out_moved_or_run_in_and_earns_no_slip() {
    check_first(&["The Rock"], &["rock", "Rock, The", "therock"], &["The Sock", "the"]);
}

#[test]
fn longer_names_are_forgiven_more_slips() {
    check_first(&["Thor"], &["thor"], &["Tohr"]);
    check_first(&["Shrek"], &["Sherk"], &["Shrug"]);
    check_first(&["Hercules"], &["Herkules"], &["Herakles"]);
    check_first(&["Cleopatra"], &["Kleopatre"], &["Kliopatre"]);
}

#[test]
fn numbers_and_roman_numerals_must_be_exact() {
    check_first(&["Louis XIV"], &["Luis XIV", "louisxiv"], &["Louis XVI", "Louis XV", "louisxvi"]);
    check_first(&["Agent 47"], &["agnet47"], &["Agent 74", "Agent 4"]);
    check_first(&["Elizabeth II"], &["elizabethii"], &["Elizabeth", "elizabethi"]);
}

#[test]
fn a_shared_alias_is_right_but_anothers_alias_is_no_slip() {
    let sisters = ["Serena Williams,Williams|Serena", "Venus Williams,Williams", "Gomez,Selena"];
    check_first(&sisters, &["Williams", "Sirena"], &["Selena"]);
}

#[test]
fn anothers_name_or_alias_is_no_slip_even_behind_an_article() {
    let (right, wrong) = (["Rocky", "Rockey"], ["The Rock", "rock", "Rock, The"]);
    check_first(&["Rocky"], &["The Rock"], &[]);
    check_first(&["Rocky", "The Rock"], &right, &wrong);
    check_first(&["Rocky", "Dwayne Johnson,The Rock"], &right, &wrong);
    check(&PACK, "rocky-balboa", &right, &wrong);
}

#[test]
fn an_alias_does_not_outrank_anothers_name() {
    check_first(&["Princess Diana,Diana|Lady Di", "Diana"], &["Lady Di"], &["Diana"]);
}

#[test]
fn a_last_word_is_an_alias_only_if_it_is_long_and_there_are_no_others() {
    check_first(&["Shaquille O'Neal"], &["oneal"], &[]);
    check_first(&["Bruce Lee"], &[], &["Lee"]);
    check_first(&["Spider-Woman"], &[], &["woman"]);
    check_first(&["Marie Curie,Madame Curie"], &[], &["Curie"]);
}
