//! Categories from a spreadsheet.

use serde_json::json;
use shindig_core::Pack;
use shindig_ranking_file::Category;

fn only_entry(text: &str) -> Category {
    let loaded = Pack::<Category>::load(text)
        .unwrap_or_else(|error| panic!("{text:?}: {}", error.with_details()));
    assert_eq!((loaded.pack.len(), loaded.skipped), (1, vec![]), "{text:?}");
    loaded.pack[0].clone()
}

fn problems(text: &str) -> Vec<String> {
    Pack::<Category>::load(text).unwrap().skipped.iter().map(ToString::to_string).collect()
}

#[test]
fn id_emoji_and_difficulty_have_defaults() {
    let expected = json!({
        "id": "best-pets", "name": "Best pets!", "items": ["Cat", "Dog", "Fish"],
        "emoji": "📋", "difficulty": "easy",
    });
    assert_eq!(json!(only_entry("name,items\nBest pets!,Cat|Dog|Fish")), expected);
    assert_eq!(
        json!(only_entry("id,name,emoji,difficulty,items\n,Best pets!,,,Cat|Dog|Fish")),
        expected
    );
}

#[test]
fn items_may_be_in_numbered_columns_unnamed_columns_or_one_cell() {
    for text in [
        "Name,Item 1,Item 2,Item 3,Item 4\nPets,Cat,Dog,,Fish",
        "Name,item_1,Emoji,ITEM#2,3rd item (optional)\nPets,Cat,x,Dog,Fish",
        "Question,Option A,Option B,Option C\nPets,Cat,Dog,Fish",
        "name,items/0,items/1,items/2\nPets,Cat,Dog,Fish",
        "Name,1,2,3\nPets,Cat,Dog,Fish",
        "Name,#1,#2,#3\nPets,Cat,Dog,Fish",
        "Name,Item 1,2,3\nPets,Cat,Dog,Fish",
        "Question,Option A,Option B,Option C,Answer\nPets,Cat,Dog,Fish,Dog",
        "Name,Items,,\nPets,Cat,Dog,Fish",
        "Name,Items,,,Notes\nPets,Cat,Dog,Fish,mine",
        "Category\nPets\tCat\tDog\tFish",
        "Category\nPets,Cat|Dog|Fish",
        "Category;\nPets;Cat,Dog,Fish",
        "Category;;;\nPets;Cat;Dog;Fish",
        "Name,Items\nPets,\"Cat, Dog,Fish\"",
        "Name,Items\nPets,Cat; Dog; Fish;",
        "Name,Items\r\nPets,\"Cat\nDog\nFish\"\r\n",
        "Name,Items\nPets,\"[\"\"Cat\"\", \"\"Dog\"\", \"\"Fish\"\"]\"",
        "Name\tItems\nPets\tCat, Dog, Fish",
    ] {
        let Category { name, items, .. } = only_entry(text);
        assert_eq!(json!([name, items]), json!(["Pets", ["Cat", "Dog", "Fish"]]), "{text:?}");
    }
}

#[test]
fn a_column_of_figures_beside_each_item_is_not_more_items() {
    for item in ["Item N", "Answer N", "N"] {
        for figure in
            ["#N", "%", "% N", "★", "⭐ N", "*", "#", "Points N", "Item N %", "Item N (%)"]
        {
            let pair = |number: &str| format!("{item},{figure}").replace('N', number);
            let headings = ["1", "2", "3"].map(pair).join(",");
            let sheet = format!("Question,{headings}\nBest drink,Tea,40,Coffee,39,Cocoa,38");
            assert_eq!(only_entry(&sheet).items, ["Tea", "Coffee", "Cocoa"], "{headings}");
        }
    }
}

#[test]
fn what_merged_headings_leave_beside_each_item_is_not_more_items() {
    for headings in
        ["Answer 1,,Answer 2,,Answer 3,", "Item,,Item,,Item", "1,,2,,3,", "Item 1,,2,,3,"]
    {
        let sheet = format!("Question,{headings}\nBest,Tea,40,Coffee,39,Cocoa,38");
        assert_eq!(only_entry(&sheet).items, ["Tea", "Coffee", "Cocoa"], "{headings}");
        let remark = "These columns were not used: C (no heading), E (no heading), G (no heading).";
        assert_eq!(Pack::<Category>::load(&sheet).unwrap().remarks, [remark], "{headings}");
    }
}

#[test]
fn items_under_unknown_headings_are_said_to_lack_theirs() {
    for headings in ["First,Second,Third", "A,B,C", "A,B,C,,"] {
        let sheet = format!("Question,{headings}\nPets,Cat,Dog,Fish\nMore,a,b,c,d\nLast,a,b,c");
        let error = Pack::<Category>::load(&sheet).unwrap_err().with_details();
        assert!(error.starts_with("row 1 has no \"items\" heading"), "{headings}: {error}");
    }
}

#[test]
fn no_formulas_error_is_an_item() {
    let sheet = |cells| format!("Name,Items\nGood,a,b,c\nOther,{cells}");
    for error in ["#SPILL!", "#CALC!", "Err:502", "#N/A", "#NV", "#¿NOMBRE?", "#ЗНАЧ!", "#####"]
    {
        for cells in [format!("{error},b,c"), format!("{error}|b|c")] {
            let problem = format!("row 3, column B, items: {error} is a formula's error");
            assert_eq!(problems(&sheet(cells)), [problem]);
        }
    }
    assert_eq!(problems(&sheet("#1,#MeToo,#TBT,C#,Err".into())), [""; 0]);
}

#[test]
fn json_has_a_sheets_defaults_and_headings() {
    for text in [
        r#"[{"name": "Pets", "items": ["Cat", "Dog", 7]}]"#,
        r#"{"name": "Pets", "items": ["Cat", "Dog", "7"], "emoji": null}"#,
        r#"{"title": "Mine", "items": [{"Question": "Pets", "answers": "Cat, Dog, 7"}]}"#,
        r#"{"Pets": ["Cat", "Dog", "7"]}"#,
    ] {
        assert_eq!(only_entry(text), only_entry("Name,Items\nPets,Cat,Dog,7"), "{text}");
    }
}

#[test]
fn a_comma_that_is_part_of_an_item_is_kept() {
    for (cells, item) in [
        ("\"Earth, Wind & Fire\",ABBA,Queen", "Earth, Wind & Fire"),
        ("\"Earth, Wind & Fire; ABBA; Queen\"", "Earth, Wind & Fire"),
        ("\"1,000 ducks, a horse, a bear\"", "1,000 ducks"),
        ("\"1,5 litres, a cup, a sip\"", "1,5 litres"),
        ("\"Blink-182,50 Cent,U2\"", "Blink-182"),
        ("\"Tea (hot, sweet), coffee, milk\"", "Tea (hot, sweet)"),
    ] {
        assert_eq!(only_entry(&format!("name,items\nBest,{cells}")).items[0], item);
    }
}

#[test]
fn a_problem_names_the_cell_of_the_item() {
    let text = "Name,Items\nGood,a,b,c\nTwice,a,b,,A\nShort,a,b\nNone\nBroken,a,b,#REF!";
    let expected = [
        "row 3, column E, items: \"A\" is listed twice",
        "row 4, column B, items: at least 3 are needed, not 2",
        "row 5, column B, items: is empty",
        "row 6, column D, items: #REF! is a formula's error",
    ];
    assert_eq!(problems(text), expected);
}

#[test]
fn items_that_spill_into_the_next_heading_are_not_misread() {
    let text = "Name,Items,Emoji\nGood,a|b|c,x\nSpilt,a,b,c,x";
    assert!(problems(text)[0].starts_with("row 3, as a whole: has more cells than there are"));
}

#[test]
fn columns_past_z_are_named_as_in_a_spreadsheet() {
    let text = format!("Name,Items\nGood,a,b,c\nWide,a,b,c{}a", ",".repeat(24));
    assert_eq!(problems(&text), ["row 3, column AB, items: \"a\" is listed twice"]);
}

#[test]
fn ten_thousand_rows_load() {
    let rows: String = (0..10_000).map(|row| format!("List {row},a,b,c,d,e,f,g\n")).collect();
    assert_eq!(Pack::<Category>::load(&format!("name,items\n{rows}")).unwrap().pack.len(), 10_000);
}

#[test]
fn a_row_of_more_than_a_thousand_cells_is_refused_and_not_cut_short() {
    let sheet = |notes| format!("Name,Items{}\nGood,a;b;c", ",Note".repeat(notes));
    only_entry(&sheet(998));
    let error = Pack::<Category>::load(&sheet(999)).unwrap_err();
    assert_eq!(error.to_string(), "row 1 has more than 1000 filled cells");
}
