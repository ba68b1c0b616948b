//! Checks a settings schema, and draws settings from it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use shindig_core::{Rng, Setting, SettingKind, SettingValues, Settings, resolve_settings};

use crate::failure::{Check, Failure, catch};

/// Repeated to fill a text setting: markup, quotes, separators, and characters of several bytes.
const AWKWARD_TEXT: &str = "é<b>🎉, \"\\ 字;";

pub fn check<S: Settings>() -> Result<(), Failure> {
    let schema = S::schema();
    let mut keys = BTreeSet::new();
    for setting in &schema {
        let flaw = if keys.insert(&setting.key) {
            catch(|| flaw::<S>(&schema, setting)).unwrap_or_else(Some)
        } else {
            Some("is declared twice".into())
        };
        if let Some(flaw) = flaw {
            return Err(Failure::new(Check::Settings, format!("{:?} {flaw}", setting.key)));
        }
    }
    Ok(())
}

fn flaw<S: Settings>(schema: &[Setting], setting: &Setting) -> Option<String> {
    if setting.label.trim().is_empty() || setting.help.trim().is_empty() {
        return Some("needs a label and a help text".into());
    }
    if bounds(&setting.kind).is_some_and(|[min, max, step]| min > max || step <= 0.0) {
        return Some("needs a minimum no greater than its maximum, and a step above 0".into());
    }
    if let SettingKind::Text { max_chars } = setting.kind
        && !(1..=SettingKind::MAX_CHARS).contains(&max_chars)
    {
        return Some(format!("needs a greatest length from 1 to {}", SettingKind::MAX_CHARS));
    }
    let extremes = extremes(setting);
    if let SettingKind::Select { options } = &setting.kind
        && options.iter().map(|option| option.value).collect::<BTreeSet<_>>().len() < options.len()
    {
        return Some("lists an option twice".into());
    }
    [&setting.default].into_iter().chain(&extremes).find_map(|value| {
        let given = [(setting.key.clone(), value.clone())].into_iter().collect();
        let read = match resolve_settings(schema, &given) {
            Ok(resolved) => json!(S::from_resolved(&resolved))[&setting.key].take(),
            Err(refusal) => return Some(format!("cannot be {value}: {refusal}")),
        };
        (read != *value).then(|| format!("offers {value}, which the game reads as {read}"))
    })
}

/// A value for every setting, half of them at an end of their range.
pub fn random(schema: &[Setting], rng: &mut Rng) -> SettingValues {
    let mut value = |setting: &Setting| match bounds(&setting.kind) {
        Some([min, max, _]) if rng.chance(0.5) => json!(min + (max - min) * f64::from(rng.unit())),
        _ => json!(rng.pick(&extremes(setting))),
    };
    let values = schema.iter().map(|setting| (setting.key.clone(), value(setting))).collect();
    resolve_settings(schema, &values).expect("the schema has been checked")
}

fn bounds(kind: &SettingKind) -> Option<[f64; 3]> {
    match *kind {
        SettingKind::Integer { min, max, step } => Some([min, max, step].map(f64::from)),
        SettingKind::Float { min, max, step } => Some([min, max, step]),
        SettingKind::Boolean | SettingKind::Select { .. } | SettingKind::Text { .. } => None,
    }
}

fn extremes(setting: &Setting) -> Vec<Value> {
    match &setting.kind {
        SettingKind::Boolean => vec![json!(false), json!(true)],
        SettingKind::Integer { min, max, .. } => vec![json!(min), json!(max)],
        SettingKind::Float { min, max, .. } => vec![json!(min), json!(max)],
        SettingKind::Select { options } => options.iter().map(|one| json!(one.value)).collect(),
        SettingKind::Text { max_chars } => {
            let longest: String = AWKWARD_TEXT.chars().cycle().take(*max_chars as usize).collect();
            vec![json!(""), setting.default.clone(), json!(longest)]
        }
    }
}
