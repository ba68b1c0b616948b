use serde_json::{Value, json};
use shindig_core::{Rejection, Settings, resolve_settings, settings};

settings! {
    struct Options {
        /// How long a turn is.
        turn_seconds: u32 = integer("Turn", 25, 15..=60, 10),
        /// How often it rains.
        rain_chance: f64 = float("Rain", 0.2, 0.1..=0.9, 0.1),
        /// Whether ties play on.
        overtime: bool = boolean("Overtime", true),
        /// Where to play.
        map: String = select("Map", "cave", &[("cave", "The cave"), ("roof", "The roof")]),
        /// What the winner gets.
        prize: String = text("Prize", "Glory", 8),
    }
}

fn resolve(given: Value) -> Result<Value, Rejection> {
    resolve_settings(&Options::schema(), given.as_object().unwrap()).map(Value::from)
}

fn resolved(key: &str, value: impl Into<Value>) -> String {
    resolve(json!({ key: value.into() })).unwrap()[key].to_string()
}

#[track_caller]
fn refusal(key: &str, value: Value) -> String {
    let refusal = resolve(json!({ key: value })).unwrap_err();
    assert_eq!(refusal.code, "INVALID_SETTING");
    assert!(refusal.message.contains(key), "{refusal}");
    refusal.message.into()
}

#[test]
fn a_missing_setting_takes_its_default() {
    let defaults = json!({ "turnSeconds": 25, "rainChance": 0.2, "overtime": true, "map": "cave", "prize": "Glory" });
    assert_eq!(resolve(json!({})).unwrap(), defaults);
    assert_eq!(json!(Options::default()), defaults);
}

#[test]
fn a_number_out_of_range_is_clamped_to_the_last_step() {
    assert_eq!(resolved("turnSeconds", -3), "15");
    assert_eq!(resolved("turnSeconds", 1e300), "55");
    assert_eq!(resolved("rainChance", 0), "0.1");
    assert_eq!(resolved("rainChance", u64::MAX), "0.9");
}

#[test]
fn a_number_snaps_to_steps_counted_from_the_minimum_with_halves_up() {
    assert_eq!(resolved("turnSeconds", 19.9), "15");
    assert_eq!(resolved("turnSeconds", 20), "25");
    assert_eq!(resolved("turnSeconds", 30), "35");
    for (given, wanted) in [(0.15, "0.2"), (0.25, "0.3"), (0.349, "0.3"), (0.35, "0.4")] {
        assert_eq!(resolved("rainChance", given), wanted);
    }
}

#[test]
fn floats_come_out_clean() {
    for tenths in 1..=9 {
        assert_eq!(resolved("rainChance", f64::from(tenths) * 0.1), format!("0.{tenths}"));
    }
}

#[test]
fn an_unknown_key_is_refused_with_the_known_ones() {
    assert!(refusal("turn_seconds", json!(25)).contains("turnSeconds"));
}

#[test]
fn a_wrong_type_is_refused_with_the_right_one() {
    assert!(refusal("turnSeconds", json!("25")).contains("a number"));
    assert!(refusal("rainChance", json!(f64::INFINITY)).contains("a number"));
    assert!(refusal("overtime", json!(1)).contains("true or false"));
}

#[test]
fn a_select_takes_only_its_options() {
    assert_eq!(resolved("map", "roof"), r#""roof""#);
    assert!(refusal("map", json!("moon")).contains(r#"["cave", "roof"]"#));
}

#[test]
fn a_text_is_kept_as_it_was_typed() {
    for text in ["", " a  b ", "<b>\"\\", "🎉🎉🎉🎉🎉🎉🎉🎉", "שלום", "👩\u{200d}🚀"]
    {
        assert_eq!(resolve(json!({ "prize": text })).unwrap()["prize"], text);
    }
}

#[test]
fn a_text_that_is_too_long_or_unprintable_is_refused_and_not_repeated() {
    assert!(
        refusal("prize", json!("Nine, yes")).contains("at most 8 characters long, and this is 9")
    );
    assert!(refusal("prize", json!(7)).contains("must be text"));
    for bad in ['\0', '\n', '\t', '\u{1b}', '\u{9b}', '\u{2028}', '\u{202e}', '\u{2066}'] {
        let message = refusal("prize", json!(format!("é{bad}")));
        assert!(message.contains("character 2 is") && !message.contains(bad), "{message:?}");
    }
}

#[test]
fn arguments_need_not_be_constants() {
    const LIMIT: f64 = 2.0;
    fn usual() -> u32 {
        3
    }
    settings! {
        struct Computed {
            /// How many.
            rounds: u32 = integer("Rounds", usual(), 1..=usual() + 1, 1),
            /// Which way it blows.
            wind: f64 = float("Wind", -LIMIT, -LIMIT..=LIMIT, 0.5),
        }
    }
    assert_eq!(Computed::default(), Computed { rounds: 3, wind: -2.0 });
}

#[test]
fn the_schema_is_what_a_form_needs() {
    let wanted = json!({
        "key": "turnSeconds", "type": "integer", "label": "Turn", "help": "How long a turn is.",
        "default": 25, "min": 15, "max": 60, "step": 10,
    });
    assert_eq!(json!(Options::schema()[0]), wanted);
    assert_eq!(json!(Options::schema()[4])["maxChars"], 8);
}
