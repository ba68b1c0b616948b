//! Fast, public state as a short list of whole numbers.

use serde::Serialize;
use serde_json::{Map, Value};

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

/// The moving parts of a game at one moment. Every viewer gets the same frame, so it can hold
/// no secret. A value that changes at a steady rate costs about one bit on the wire.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The match time of the frame.
    pub at: Millis,
    /// What the values mean.
    pub layout: FrameLayout,
    /// The quantised values.
    pub values: Vec<i32>,
}

impl Frame {
    /// Appends the world's values, in the layout's order. Call it before any [`Self::push_seat`].
    pub fn push_world<const N: usize>(&mut self, values: [f32; N]) {
        self.push(self.layout.world, values);
    }

    /// Appends the next seat's values, in the layout's order.
    pub fn push_seat<const N: usize>(&mut self, values: [f32; N]) {
        self.push(self.layout.seat, values);
    }

    /// The world's values.
    pub fn world<const N: usize>(&self) -> Option<[f32; N]> {
        self.read(self.layout.world, 0)
    }

    /// One seat's values, if it is in the frame yet.
    pub fn seat<const N: usize>(&self, seat: Seat) -> Option<[f32; N]> {
        self.read(self.layout.seat, self.layout.world.len() + seat.index() * N)
    }

    /// The world's fields by name, and a `seats` array of the rest.
    pub fn to_json(&self) -> Value {
        let named = |fields: &[Field], values: &[i32]| -> Map<String, Value> {
            let number = |field: &Field, value| (f64::from(value) / f64::from(field.scale)).into();
            let pairs = fields.iter().zip(values);
            pairs.map(|(field, &value)| (field.name.to_owned(), number(field, value))).collect()
        };
        let mut frame = named(self.layout.world, &self.values);
        let rows = self.values.get(self.layout.world.len()..).unwrap_or_default();
        let rows = rows.chunks(self.layout.seat.len().max(1));
        frame.insert("seats".into(), rows.map(|row| named(self.layout.seat, row)).collect());
        frame.into()
    }

    #[inline]
    fn push<const N: usize>(&mut self, fields: &[Field], values: [f32; N]) {
        assert_eq!(fields.len(), N, "a game writes as many values as its frame layout has");
        // Rounds half away from zero without a call to the maths library.
        let round = |value: f32| (value + 0.5_f32.copysign(value)) as i32;
        let row: [i32; N] = std::array::from_fn(|index| round(values[index] * fields[index].scale));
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
