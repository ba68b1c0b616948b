//! Settings: one declaration gives the typed struct, the schema and the validation.

pub mod declare;

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{ErrorCode, Rejection, is_unprintable};

/// Settings by key, as a host or a journal gives them.
pub type SettingValues = Map<String, Value>;

/// A game's settings. Declare them with [`settings!`](crate::settings!); `()` is none.
pub trait Settings: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// What a form needs to offer each setting.
    fn schema() -> Vec<Setting>;

    /// Reads the values that [`resolve_settings`] gave.
    fn from_resolved(values: &SettingValues) -> Self {
        Self::deserialize(values).expect("a schema's values fit the struct declared with it")
    }
}

impl Settings for () {
    fn schema() -> Vec<Setting> {
        Vec::new()
    }

    fn from_resolved(_: &SettingValues) {}
}

/// One entry of a game's settings schema.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Setting {
    /// The name in JSON and on the command line.
    pub key: String,
    /// The name on a form.
    pub label: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The value when none is given.
    pub default: Value,
    /// The values that it can take.
    #[serde(flatten)]
    pub kind: SettingKind,
}

/// The values that a setting can take.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum SettingKind {
    Boolean,
    Integer { min: u32, max: u32, step: u32 },
    Float { min: f64, max: f64, step: f64 },
    Select { options: Vec<Choice> },
    Text { max_chars: u32 },
}

/// One option of a select setting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Choice {
    /// What is stored.
    pub value: &'static str,
    /// What a form shows.
    pub label: &'static str,
}

/// The right-hand side of a line in [`settings!`](crate::settings!), for a field of type `T`.
pub struct Control<T>(Setting, PhantomData<T>);

impl<T> Control<T> {
    fn new(label: &'static str, default: Value, kind: SettingKind) -> Self {
        Self(Setting { key: String::new(), label, help: "", default, kind }, PhantomData)
    }

    #[doc(hidden)]
    pub fn for_field<F: declare::FieldFor<T>>(self) -> Control<F> {
        Control(self.0, PhantomData)
    }

    #[doc(hidden)]
    pub fn named(self, field: &str, help: &'static str) -> Setting {
        let mut words = field.split('_').filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default().to_owned();
        let key = words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..]);
        Setting { key, help: help.trim(), ..self.0 }
    }
}

impl<T: DeserializeOwned> Control<T> {
    /// One of `(value, label)` pairs. The field is a `String`, or an enum that reads those values.
    pub fn select(label: &'static str, default: &str, of: &[(&'static str, &'static str)]) -> Self {
        let options = of.iter().map(|&(value, label)| Choice { value, label }).collect();
        Self::new(label, default.into(), SettingKind::Select { options })
    }
}

impl Control<bool> {
    /// On or off.
    pub fn boolean(label: &'static str, default: bool) -> Self {
        Self::new(label, default.into(), SettingKind::Boolean)
    }
}

impl Control<u32> {
    /// A whole number.
    pub fn integer(label: &'static str, default: u32, of: RangeInclusive<u32>, step: u32) -> Self {
        let (min, max) = of.into_inner();
        Self::new(label, default.into(), SettingKind::Integer { min, max, step })
    }
}

impl Control<f64> {
    /// A number with up to six decimals.
    pub fn float(label: &'static str, default: f64, of: RangeInclusive<f64>, step: f64) -> Self {
        let (min, max) = of.into_inner();
        Self::new(label, default.into(), SettingKind::Float { min, max, step })
    }
}

impl Control<String> {
    /// One line that the host types, which may be empty. Everyone in the room sees it.
    pub fn text(label: &'static str, default: &str, max_chars: u32) -> Self {
        Self::new(label, default.into(), SettingKind::Text { max_chars })
    }
}

/// Fills in defaults, clamps numbers to their range and snaps them to their step.
///
/// # Errors
/// `INVALID_SETTING`, naming the key, if it is unknown, its value has the wrong type, or its text
/// is too long or unprintable.
pub fn resolve_settings(
    schema: &[Setting],
    given: &SettingValues,
) -> Result<SettingValues, Rejection> {
    let refuse = |message| ErrorCode::InvalidSetting.because(message);
    if let Some(key) = given.keys().find(|&key| schema.iter().all(|setting| setting.key != *key)) {
        let known: Vec<_> = schema.iter().map(|setting| &setting.key).collect();
        return Err(refuse(format!("There is no setting {key:?}. The game has {known:?}.")));
    }
    let resolve = |Setting { key, default, kind, .. }: &Setting| {
        let value = kind.fit(given.get(key).unwrap_or(default));
        let value = value.map_err(|kind| refuse(format!("The setting {key:?} must be {kind}.")))?;
        Ok((key.clone(), value))
    };
    schema.iter().map(resolve).collect()
}

impl SettingKind {
    /// The most that a text setting may allow. In any script, it fits in one message to a server.
    pub const MAX_CHARS: u32 = 2000;

    /// The nearest allowed value, or a description of what was wanted.
    fn fit(&self, value: &Value) -> Result<Value, String> {
        let number = || value.as_f64().ok_or("a number");
        match *self {
            Self::Boolean => Ok(value.as_bool().ok_or("true or false")?.into()),
            Self::Integer { min, max, step } => {
                Ok((snap(number()?, min.into(), max.into(), step.into()) as u32).into())
            }
            Self::Float { min, max, step } => Ok(snap(number()?, min, max, step).into()),
            Self::Select { ref options } => {
                let values: Vec<_> = options.iter().map(|option| option.value).collect();
                let listed = value.as_str().is_some_and(|text| values.contains(&text));
                listed.then(|| value.clone()).ok_or_else(|| format!("one of {values:?}"))
            }
            Self::Text { max_chars } => fit_text(value.as_str().ok_or("text")?, max_chars),
        }
    }
}

fn fit_text(text: &str, max_chars: u32) -> Result<Value, String> {
    let length = text.chars().count();
    if length > max_chars as usize {
        return Err(format!("at most {max_chars} characters long, and this is {length}"));
    }
    match text.chars().position(is_unprintable) {
        Some(index) => Err(format!(
            "one line of text, and character {} is a tab, a line break or a control character",
            index + 1
        )),
        None => Ok(text.into()),
    }
}

/// Counts in millionths, so that 0.35 is exactly half way and the result prints as 0.4.
fn snap(value: f64, min: f64, max: f64, step: f64) -> f64 {
    const SCALE: f64 = 1e6;
    let [value, min, max, step] =
        [value.clamp(min, max), min, max, step].map(|number| (number * SCALE).round() as i64);
    let steps = ((value - min + step / 2) / step).min((max - min) / step);
    (min + steps * step) as f64 / SCALE
}
