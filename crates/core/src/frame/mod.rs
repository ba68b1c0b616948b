//! Fast state as whole numbers: a fixed list, and tables of things that come and go.

mod declare;
mod entity;
mod group;

use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) use self::entity::page_name;
pub use self::entity::{Entity, EntityField, EntityLayout, EntityTable, FieldKind, FieldValue};
pub use self::group::{Group, Sharing};
use crate::{Millis, Seat};

/// One number in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Field {
    /// Its name on the page and in a replay.
    pub name: &'static str,
    /// Steps per unit: with 4, the value travels to the nearest quarter.
    pub scale: f32,
}

impl Field {
    /// A field with `scale` steps per unit.
    pub const fn new(name: &'static str, scale: f32) -> Self {
        Self { name, scale }
    }
}

/// What a game's frames hold: the `world` fields once, then the `seat` fields for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FrameLayout {
    /// Fields that belong to no player.
    #[cfg_attr(feature = "ts", ts(as = "Vec<Field>"))]
    pub world: &'static [Field],
    /// Fields repeated for each seat.
    #[cfg_attr(feature = "ts", ts(as = "Vec<Field>"))]
    pub seat: &'static [Field],
}

/// The moving parts of a game at one moment, as one group of viewers may see them. On the wire, a
/// value that changes at a steady rate costs about one bit, and an entity that does costs nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The match time of the frame.
    pub at: Millis,
    /// What the values mean.
    pub layout: FrameLayout,
    /// The quantised values.
    pub values: Vec<i32>,
    /// Whom it is for. That is not on the wire, so a client's says `Everyone`.
    pub group: Group,
    /// The entities, in the order of [`GameInfo::entities`](crate::GameInfo::entities).
    pub tables: Vec<EntityTable>,
}

impl Frame {
    /// The most `world` and `seat` values in a frame.
    pub const MAX_VALUES: usize = 4095;
    /// The most tables.
    pub const MAX_TABLES: usize = 16;
    /// The most fields of an entity.
    pub const MAX_FIELDS: usize = 32;
    /// The most values in all of a frame's tables together.
    pub const MAX_TABLE_VALUES: usize = 65_536;

    /// Appends the world's values, in the layout's order. Call it before any [`Self::push_seat`].
    pub fn push_world<const N: usize>(&mut self, values: [f32; N]) {
        self.push(self.layout.world, values);
    }

    /// Appends the next seat's values, in the layout's order.
    pub fn push_seat<const N: usize>(&mut self, values: [f32; N]) {
        self.push(self.layout.seat, values);
    }

    /// Adds an entity to its table. No other there may have its `key`, which it keeps from frame to
    /// frame. Viewers are told neither the keys nor the order in which entities were added.
    #[inline]
    pub fn push_entity<E: Entity>(&mut self, key: u32, entity: E) {
        let table = self.tables.get_mut(E::TABLE).expect("a game's tables are in `INFO.entities`");
        table.ids.push(key);
        entity.write(&mut table.values);
    }

    /// The entities of one table, each after its id.
    pub fn entities<E: Entity>(&self) -> impl Iterator<Item = (u32, E)> + Clone {
        let rows = self.tables.get(E::TABLE).into_iter().flat_map(EntityTable::rows);
        rows.map(|(id, row)| (id, E::read(row)))
    }

    /// The world's values.
    pub fn world<const N: usize>(&self) -> Option<[f32; N]> {
        self.read(self.layout.world, 0)
    }

    /// One seat's values, if it is in the frame yet.
    pub fn seat<const N: usize>(&self, seat: Seat) -> Option<[f32; N]> {
        self.read(self.layout.seat, self.layout.world.len() + seat.index() * N)
    }

    /// The world's fields by name, a `seats` array, and any tables by name in `entities`.
    pub fn to_json(&self) -> Value {
        let named = |fields: &[Field], values: &[i32]| -> Map<String, Value> {
            let pairs = fields.iter().zip(values);
            pairs
                .map(|(field, &value)| (field.name.to_owned(), unscaled(value, field.scale)))
                .collect()
        };
        let mut frame = named(self.layout.world, &self.values);
        let rows = self.values.get(self.layout.world.len()..).unwrap_or_default();
        let rows = rows.chunks(self.layout.seat.len().max(1));
        frame.insert("seats".into(), rows.map(|row| named(self.layout.seat, row)).collect());
        if !self.tables.is_empty() {
            let tables = self.tables.iter().map(|one| (page_name(one.layout.name), one.to_json()));
            frame.insert("entities".into(), tables.collect());
        }
        frame.into()
    }

    /// Checks, as a game is compiled, that a frame can have these tables.
    #[doc(hidden)]
    pub const fn assert_can_hold(mut tables: &[EntityLayout]) {
        assert!(tables.len() <= Self::MAX_TABLES, "a frame has at most 16 tables");
        while let [table, later_tables @ ..] = tables {
            let mut fields = table.fields;
            assert!(matches!(fields.len(), 1..=Self::MAX_FIELDS), "an entity has 1 to 32 fields");
            while let [field, later_fields @ ..] = fields {
                let is_id = matches!(field.name.as_bytes(), b"id");
                assert!(!is_id, "the engine gives each entity its `id`, so rename that field");
                fields = later_fields;
            }
            tables = later_tables;
        }
    }

    /// Leaves it with these tables and no values.
    #[inline]
    pub(crate) fn clear(&mut self, tables: &[EntityLayout]) {
        self.values.clear();
        self.tables.resize_with(tables.len(), EntityTable::default);
        for (table, &layout) in self.tables.iter_mut().zip(tables) {
            table.layout = layout;
            table.width = layout.fields.len();
            table.ids.clear();
            table.values.clear();
        }
    }

    /// Takes the time and contents of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.at = other.at;
        self.group = other.group;
        self.values.clone_from(&other.values);
        self.tables.resize_with(other.tables.len(), EntityTable::default);
        self.tables.iter_mut().zip(&other.tables).for_each(|(own, table)| own.copy_from(table));
    }

    /// Checks that every client could decode it.
    ///
    /// # Panics
    /// If it is past a limit, or a table's rows are not of its width.
    #[inline]
    pub fn assert_within_limits(&self) {
        if self.values.len() > Self::MAX_VALUES || !self.tables.is_empty() {
            self.check_each_limit();
        }
    }

    fn check_each_limit(&self) {
        let count = self.values.len();
        assert!(
            count <= Self::MAX_VALUES,
            "a frame has {count} world and seat values, and the limit is 4,095"
        );
        assert!(self.tables.len() <= Self::MAX_TABLES, "a frame has at most 16 tables");
        for EntityTable { layout, width, ids, values } in &self.tables {
            let is_even = values.len() == ids.len() * width;
            let is_sound = is_even && (1..=Self::MAX_FIELDS).contains(width);
            assert!(
                is_sound,
                "a frame's {} are not all of the kind that was declared",
                layout.name
            );
        }
        let count: usize = self.tables.iter().map(|table| table.values.len()).sum();
        let contents = || {
            let size = |table: &EntityTable| format!("{} {}", table.ids.len(), table.layout.name);
            Vec::from_iter(self.tables.iter().map(size)).join(", ")
        };
        assert!(
            count <= Self::MAX_TABLE_VALUES,
            "a frame's entities ({}) have {count} values, and the limit is 65,536",
            contents()
        );
    }

    #[inline]
    fn push<const N: usize>(&mut self, fields: &[Field], values: [f32; N]) {
        assert_eq!(fields.len(), N, "a game writes as many values as its frame layout has");
        let row: [i32; N] =
            std::array::from_fn(|index| quantise(values[index], fields[index].scale));
        self.values.extend_from_slice(&row);
    }

    fn read<const N: usize>(&self, fields: &[Field], start: usize) -> Option<[f32; N]> {
        assert_eq!(
            fields.len(),
            N,
            "read as many values as the frame layout has; a client has none until `set_frame_layout`"
        );
        let values = self.values.get(start..start + N)?;
        Some(std::array::from_fn(|index| values[index] as f32 / fields[index].scale))
    }
}

/// Rounds half away from zero without a call to the maths library.
#[inline]
fn quantise(value: f32, scale: f32) -> i32 {
    let steps = value * scale;
    (steps + 0.5_f32.copysign(steps)) as i32
}

fn unscaled(steps: i32, scale: f32) -> Value {
    (f64::from(steps) / f64::from(scale)).into()
}
