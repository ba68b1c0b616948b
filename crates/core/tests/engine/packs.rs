use serde_json::json;
use shindig_core::{Column, Content, Flaw, Loaded, Pack, PackError, Rng};

use crate::jar::Label;

fn text(entries: &[(&str, u32)]) -> String {
    let entries = entries.iter().map(|(id, weight)| json!({ "id": id, "weight": weight }));
    json!(entries.collect::<Vec<_>>()).to_string()
}

fn load(entries: &[(&str, u32)]) -> Result<Loaded<Pack<Label>>, PackError> {
    Pack::load(&text(entries))
}

#[test]
fn bad_entries_are_skipped_and_named_with_their_field() {
    let entries = [("a", 1), ("b", 0), ("c", 999), (" a ", 2), ("", 1), ("d", 4)];
    let Loaded { pack, skipped, .. } = load(&entries).unwrap();
    assert_eq!((format!("{pack:?}").as_str(), *pack.index()), (r#"["a", "d"]"#, 5));
    let places: Vec<_> = skipped.iter().map(|one| (&*one.place, &*one.flaw.field)).collect();
    let wanted = [
        ("entry 2 (b)", "weight"),
        ("entry 3 (c)", "weight"),
        ("entry 4 ( a )", "id"),
        ("entry 5 ()", "id"),
    ];
    assert_eq!(places, wanted);
}

#[test]
fn a_pack_left_too_small_is_an_error_that_lists_what_was_skipped() {
    let error = load(&[("a", 1), ("b", 0)]).unwrap_err();
    assert!(matches!(error, PackError::TooFew { good: 1, needed: 2, .. }), "{error}");
    assert!(error.with_details().contains("entry 2 (b), weight: must be above 0"));
}

#[test]
fn text_that_is_not_a_list_is_unreadable() {
    for bad in ["", "{}", "[{", "null"] {
        assert!(matches!(Pack::<Label>::load(bad), Err(PackError::Unreadable(_))), "{bad}");
    }
}

#[test]
fn a_pack_past_the_size_limit_is_refused() {
    let huge = " ".repeat(Pack::<Label>::MAX_BYTES + 1);
    assert!(matches!(Pack::<Label>::load(&huge), Err(PackError::TooLarge { .. })));
}

#[test]
fn a_byte_order_mark_is_ignored() {
    let marked = format!("\u{feff}{}", text(&[("a", 1), ("b", 1)]));
    assert_eq!(Pack::<Label>::load(&marked).unwrap().pack.len(), 2);
}

#[test]
fn an_extension_adds_and_replaces_but_a_bad_entry_replaces_nothing() {
    let more = text(&[("jam", 7), ("tea", 0), ("oil", 3)]);
    let Loaded { pack, skipped, .. } = Pack::<Label>::built_in().unwrap().extended(&more).unwrap();
    let entries: Vec<_> = pack.iter().map(|label| (label.id.as_str(), label.weight)).collect();
    assert_eq!((entries, skipped.len()), (vec![("jam", 7), ("oil", 3), ("tea", 2)], 1));
}

#[test]
fn extensions_add_up_and_are_told_from_the_rest_after_a_save() {
    let first = Pack::<Label>::built_in().unwrap().extended(&text(&[("oil", 3)])).unwrap().pack;
    let second = first.extended(&text(&[("wax", 4)])).unwrap().pack;
    let stored = Pack::<Label>::load(&second.to_json()).unwrap().pack;
    let own: Vec<_> = stored.own().iter().map(|label| label.id.as_str()).collect();
    assert_eq!((own, stored.len()), (vec!["wax", "oil"], 4));
    assert_eq!(stored.fingerprint(), second.fingerprint());
}

#[test]
fn unused_entries_come_first_and_then_the_least_recently_used() {
    let pack = load(&[("a", 1), ("b", 1), ("c", 1), ("d", 1)]).unwrap().pack;
    let recent = ["a", "gone", "c", "a"].map(String::from);
    let mut orders: Vec<_> =
        (0..20).map(|seed| pack.freshest_first(&recent, &mut Rng::new(seed))).collect();
    orders.sort();
    orders.dedup();
    assert_eq!(orders, [[1, 3, 2, 0], [3, 1, 2, 0]]);
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Fish {
    id: String,
    name: String,
    depth: u32,
    weights: Vec<f32>,
}

impl Content for Fish {
    type Index = ();
    const MIN_ENTRIES: usize = 1;
    const BUILT_IN: Option<&'static str> = None;
    const COLUMNS: &'static [Column] =
        &[Column::text("name"), Column::text("depth"), Column::phrases("weights")];

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        Ok(())
    }
}

#[test]
fn a_column_is_a_number_where_its_field_is_one() {
    let json =
        r#"[{"name":7,"depth":30,"weights":[1,2.5]},{"name":"Eel","depth":"deep","weights":[1]}]"#;
    for text in [json, "name,depth,weights\n7,30,1;2.5\nEel,deep,1"] {
        let Loaded { pack, skipped, .. } = Pack::<Fish>::load(text).unwrap();
        assert_eq!((&*pack[0].name, pack[0].depth, &*pack[0].weights), ("7", 30, &[1.0, 2.5][..]));
        let flaws: Vec<_> = skipped.iter().map(|one| &*one.flaw.field).collect();
        assert_eq!(flaws, ["depth"]);
    }
}
