//! Which guesses name an identity.

use serde::Deserialize;
use serde_json::{Value, json};
use shindig_core::Pack;
use shindig_identity_crisis::Identity;

use crate::room::{PACK, pack_of};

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
    let entry = |row: &&str| match row.split_once(',') {
        Some((name, aliases)) => {
            json!({ "name": name, "aliases": Vec::from_iter(aliases.split('|')) })
        }
        None => json!({ "name": row }),
    };
    let pack = pack_of(rows.iter().chain(&["Qqqq Wwwww", "Zzzz Kkkkk"]).map(entry));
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
fn guesses_as_people_type_them_are_judged_as_listed() {
    let listing: Value = include_str!("guesses-as-typed.json").parse().unwrap();
    let cases = listing["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 59);
    for case in cases {
        let card = [case["card"].as_str().unwrap()];
        let guess = [case["guess"].as_str().unwrap()];
        match case["right"].as_bool().unwrap() {
            true => check_first(&card, &guess, &[]),
            false => check_first(&card, &[], &guess),
        }
    }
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
    check_first(&["Cleopatra"], &["Cliopatre"], &["Cliopotre"]);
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
    let right = ["Rocky", "Rockey"];
    let wrong = ["The Rock", "rock", "Rock, The"];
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

#[test]
fn a_first_letter_and_two_slips_side_by_side_are_not_forgiven() {
    check_first(&["Cleopatra"], &["Celopatra"], &["Kleopatra", "leopatra", "Cliapatra"]);
    check_first(&["The Joker"], &["the Jokr"], &["The Poker", "Poker"]);
    check_first(&["Katy Perry"], &["Caty Perry", "Caty Pery"], &["Katie Perry", "Berry"]);
    check_first(&["Spider-Man"], &["Spidermen"], &["Spider-Woman"]);
}

#[test]
fn a_number_may_be_written_in_any_way_but_must_be_the_same() {
    let right =
        ["Louis fourteen", "Louis the Fourteenth", "King Louis 14th", "Luis 14", "Louis Ⅹ\u{2163}"];
    check_first(&["Louis XIV"], &right, &["Louis", "Louis forty", "fourteen", "14", "Louis 41"]);
    let right = ["Queen Elizabeth the 2nd", "elizabeth the second", "Elizabeth2", "Elizabeth ٢"];
    let wrong = ["Queen Elizabeth", "Elizabeth the First", "Elizabeth 11", "Queen II"];
    check_first(&["Elizabeth II"], &right, &wrong);
    check_first(&["Queen Elizabeth II"], &right, &wrong);
    check_first(&["John XXIII"], &["Pope John the twenty-third"], &["John the twentieth"]);
    check_first(&["Henry VIII"], &["Henry the Eigth"], &["Henry the Ninth", "the Eighth"]);
    check_first(
        &["Richard the Third"],
        &["Richard III", "Richard the Thrid"],
        &["Third", "Richard"],
    );
    check_first(&["101 Dalmatians"], &["a hundred and one dalmations"], &["102 Dalmatians"]);
    check_first(&["Blink-182"], &["blink one eighty two", "blink182"], &["Blink"]);
    check_first(&["R2-D2"], &["r2d2", "R two D two"], &["R2", "R2-D3"]);
    check_first(&["Mario"], &[], &["Mario 2", "Mario the Third"]);
}

#[test]
fn a_name_may_look_like_a_number() {
    check_first(
        &["Malcolm X"],
        &["malcom x", "malcolmx", "X, Malcolm"],
        &["Malcolm", "X", "Malcolm V"],
    );
    check_first(&["Xi Jinping"], &["Xi Jingping", "Jinping"], &["Xi"]);
    check_first(&["The X-Men"], &["xmen", "I am the X Men"], &["men"]);
    check_first(&["Eleven (Stranger Things)"], &["Eleven", "11", "Elevn"], &["Twelve", "Things"]);
    check_first(&["One Direction"], &["onedirection", "1 Direction"], &["Two Direction"]);
    check_first(&["James Bond,007"], &["007", "Agent 007"], &["006"]);
    check_first(&["Agent 47"], &["agent forty-seven"], &["47"]);
}

#[test]
fn signs_that_are_read_aloud_tell_cards_apart() {
    check_first(&["C", "C++", "C#"], &["c", "C!"], &["C++", "C#", "C sharp"]);
    check_first(&["C++", "C", "C#"], &["c++", "C + +", "C plus plus"], &["C", "C#", "C+"]);
    check_first(&["C#", "C", "C++"], &["c#", "C sharp", "C♯"], &["C", "C++", "F#"]);
    check_first(&["C++"], &[], &["C"]);
    check_first(&["Tom & Jerry"], &["tom and jerry", "Jerry+Tom"], &["Tom"]);
    check_first(&["P!nk"], &["Pink", "p!nk"], &["Punk"]);
    check_first(&["Ke$ha"], &["Kesha"], &[]);
    check_first(&["Barbie™"], &["barbie", "#Barbie"], &[]);
}

#[test]
fn a_tail_does_not_count_unless_it_names_another_card() {
    let right = ["Elsa from Frozen", "Elsa the ice queen", "am I Queen Elsa from Frozen 2?"];
    let wrong =
        ["Anna from Frozen", "Elsa from Olaf", "Elsa the sister of Olaf", "Frozen from Elsa"];
    check_first(&["Elsa", "Olaf"], &right, &wrong);
    check_first(&["Hermione (Harry Potter)", "Harry Potter"], &["Hermione from Harry Potter"], &[]);
    check_first(&["Steve from Minecraft"], &["Steve"], &["Minecraft"]);
}

#[test]
fn an_epithet_may_be_left_out_but_not_changed() {
    let right = ["Alexander", "alexander the graet", "Alexander from Macedon"];
    let wrong = ["Peter the Great", "Alexander the Terrible", "Alexander Hamilton"];
    check_first(&["Alexander the Great"], &right, &wrong);
    check_first(&["Alexander the Great", "Alexander"], &["Alexandr the Great"], &["Alexander"]);
    check_first(&["Alexander", "Alexander the Great"], &["Alexander"], &["Alexander the Great"]);
    check_first(&["Beauty and the Beast"], &["Beauty & the Beast"], &["Beauty and", "Beauty"]);
}

#[test]
fn a_title_does_not_count_unless_it_tells_two_cards_apart() {
    check_first(&["Dr. Dre"], &["Dre", "Doctor Dre", "drdre"], &["Dr", "Doctor"]);
    check_first(&["Mr. T"], &["Mister T"], &["Mr B"]);
    check_first(&["Doctor Strange"], &["Dr Strange", "Docter Strange"], &["Doctor Who"]);
    check_first(&["Winston Churchill"], &["Prime Minister Sir Winston Churchill"], &["Sir"]);
    check_first(&["Mr Smith", "Mrs Smith"], &["Mister Smith"], &["Mrs Smith", "Smith"]);
    check_first(&["Pac-Man", "Ms. Pac-Man"], &["pacman"], &["Ms Pacman"]);
    check_first(&["Prince"], &["Prince the singer"], &["Prince Harry"]);
    check_first(&["Martin Luther King Jr."], &["Dr Martin Luther King Junior"], &["Junior"]);
}

#[test]
fn a_lead_in_does_not_count_and_any_other_word_does() {
    let right =
        ["I’m Yoda", "im yoda", "is it Yoda?", "I think I am the Master Yoda", "maybe yoda"];
    let wrong =
        ["I am", "I am not Yoda", "Yoda or Spock", "Spock, Yoda", "Yoda (Spock)", "old Yoda"];
    check_first(&["Yoda"], &right, &wrong);
    check_first(&["Elizabeth I"], &["I am Elizabeth I"], &["I am Elizabeth"]);
    check_first(&["L'Étranger"], &["etranger", "letranger"], &[]);
    check_first(&["I Puffi"], &["puffi"], &[]);
}

#[test]
fn a_note_need_not_be_given_and_tells_namesakes_apart() {
    let drakes = ["Drake (musician)", "Drake (explorer)"];
    check_first(&drakes, &["Drake", "Drake the musician"], &["Drake (explorer)", "explorer"]);
    check_first(&["Elsa (Frozen)", "Elsa"], &["Elsa", "Frozen Elsa"], &[]);
    check_first(&["悟空（ドラゴンボール）"], &["悟空"], &["ドラゴンボール"]);
    check_first(&["(Nobody)"], &["nobody"], &[]);
}

#[test]
fn only_the_marks_that_a_script_can_do_without_are_ignored() {
    check_first(&["Σωκράτης"], &["ΣΩΚΡΑΤΗΣ"], &[]);
    check_first(&["Hồ Chí Minh"], &["ho chi minh"], &[]);
    check_first(&["محمـــد"], &["مُحَمَّد"], &[]);
    check_first(&["फ़राह"], &["फराह"], &["फरह"]);
    check_first(&["ガメラ"], &["がめら", "ｶﾞﾒﾗ"], &["カメラ"]);
    check_first(&["ม้า"], &["ม้า"], &["มา"]);
}

#[test]
fn no_built_in_name_or_alias_is_a_right_guess_for_another_card() {
    for owner in PACK.iter() {
        for answer in owner.aliases.iter().flatten().chain([&owner.name]) {
            for other in PACK.iter().filter(|other| other.id != owner.id) {
                assert_eq!(PACK.index().judge(other, answer), None, "{answer} for {}", other.id);
            }
        }
    }
}

#[test]
fn odd_text_is_only_a_wrong_guess() {
    let repeated = ["the ", "i am ", "sir ", "hundred and ", "+", "9", "(", "\u{301}", "a from "];
    let guesses = repeated.map(|part| part.repeat(100 / part.len()));
    check_first(&["Yoda"], &[], &guesses.each_ref().map(String::as_str));
}
