//! Things that come and go, as the rows of a frame's tables.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::{quantise, unscaled};

/// A row of one of a game's tables. [`entities!`](crate::entities!) implements it.
pub trait Entity {
    /// The place of its table in [`GameInfo::entities`](crate::GameInfo::entities).
    const TABLE: usize;
    /// The name and fields of its table.
    const LAYOUT: EntityLayout;

    /// Appends a number for each field.
    fn write(&self, values: &mut Vec<i32>);
    /// Reads what [`Self::write`] wrote.
    fn read(row: &[i32]) -> Self;
}

/// What the rows of one table hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EntityLayout {
    /// The table's name in Rust. A page has it in camel case.
    #[serde(serialize_with = "serialise_name")]
    pub name: &'static str,
    /// The fields of a row.
    #[cfg_attr(feature = "ts", ts(as = "Vec<EntityField>"))]
    pub fields: &'static [EntityField],
}

/// One field of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EntityField {
    /// Its name in Rust. A page has it in camel case.
    #[serde(serialize_with = "serialise_name")]
    pub name: &'static str,
    /// Steps per unit: with 4, the value travels to the nearest quarter.
    pub scale: f32,
    /// What sort of value it is.
    pub kind: FieldKind,
}

impl EntityField {
    /// A field of type `T`.
    pub const fn of<T: FieldValue>(name: &'static str, scale: f32) -> Self {
        assert!(scale > 0.0 && scale.is_finite(), "a field's scale must be above 0");
        assert!(scale == 1.0 || matches!(T::KIND, FieldKind::Float), "only an f32 has a scale");
        Self { name, scale, kind: T::KIND }
    }

    fn to_json(self, value: i32) -> Value {
        match self.kind {
            FieldKind::Float => unscaled(value, self.scale),
            FieldKind::Whole => value.into(),
            FieldKind::Flag => (value != 0).into(),
        }
    }
}

/// What sort of value a field holds, which tells a page whether to blend it between two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    /// A quantity, which is blended.
    Float,
    /// A whole number.
    Whole,
    /// True or false.
    Flag,
}

/// A type that an entity's field can have.
#[diagnostic::on_unimplemented(
    message = "an entity's field cannot be a `{Self}`",
    note = "use f32, bool, u8, i8, u16, i16 or i32"
)]
pub trait FieldValue {
    /// What sort of value it is.
    const KIND: FieldKind;

    /// The number that travels.
    fn to_steps(self, scale: f32) -> i32;
    /// The value that a number stands for.
    fn from_steps(steps: i32, scale: f32) -> Self;
}

impl FieldValue for f32 {
    const KIND: FieldKind = FieldKind::Float;

    #[inline]
    fn to_steps(self, scale: f32) -> i32 {
        quantise(self, scale)
    }

    #[inline]
    fn from_steps(steps: i32, scale: f32) -> Self {
        steps as f32 / scale
    }
}

impl FieldValue for bool {
    const KIND: FieldKind = FieldKind::Flag;

    #[inline]
    fn to_steps(self, _: f32) -> i32 {
        self.into()
    }

    #[inline]
    fn from_steps(steps: i32, _: f32) -> Self {
        steps != 0
    }
}

macro_rules! whole_values {
    ($($type:ty),*) => {$(
        impl FieldValue for $type {
            const KIND: FieldKind = FieldKind::Whole;

            #[inline]
            fn to_steps(self, _: f32) -> i32 {
                self.into()
            }

            #[inline]
            fn from_steps(steps: i32, _: f32) -> Self {
                steps as Self
            }
        }
    )*};
}

whole_values!(u8, i8, u16, i16, i32);

/// The entities of one kind in a frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityTable {
    /// What the values mean. It is not on the wire, so a client's is empty.
    pub layout: EntityLayout,
    /// How many values a row has.
    pub width: usize,
    /// The id of each row. It lasts for as long as the entity stays in view.
    pub ids: Vec<u32>,
    /// The quantised values, row after row.
    pub values: Vec<i32>,
}

impl EntityTable {
    /// Each row's id and values.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (u32, &[i32])> + Clone {
        self.ids.iter().copied().zip(self.values.chunks_exact(self.width.max(1)))
    }

    /// The values of the row at `index`.
    pub fn row(&self, index: usize) -> &[i32] {
        &self.values[index * self.width..][..self.width]
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.layout = other.layout;
        self.width = other.width;
        self.ids.clone_from(&other.ids);
        self.values.clone_from(&other.values);
    }

    pub(super) fn to_json(&self) -> Value {
        let named = |(id, row): (u32, &[i32])| {
            let fields = self.layout.fields.iter().zip(row);
            let fields =
                fields.map(|(field, &value)| (page_name(field.name), field.to_json(value)));
            Map::from_iter(fields.chain([("id".into(), id.into())]))
        };
        self.rows().map(named).collect()
    }
}

/// A Rust name in camel case.
pub(crate) fn page_name(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}

fn serialise_name<S: Serializer>(name: &str, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&page_name(name))
}
