//! The macro that declares a game's tables.

/// Declares the tables of a game's frames: a struct for the rows of each, and a constant for
/// [`GameInfo::entities`](crate::GameInfo::entities).
///
/// A field is an `f32`, a `bool` or a whole number that fits in an `i32`. An `f32` travels to the
/// nearest whole number, unless it has a `scale` of more or fewer steps per unit.
///
/// ```
/// shindig_core::entities! {
///     pub const ENTITIES;
///     /// Its place travels to the nearest half.
///     pub struct Ship in ships { #[scale(2.0)] x: f32, #[scale(2.0)] y: f32, seat: u8 }
///     pub struct Mine in mines { x: f32, y: f32, is_armed: bool }
/// }
/// assert_eq!(ENTITIES[1].name, "mines");
/// ```
///
/// The engine gives each row its `id`, so no field can have that name.
///
/// ```compile_fail,E0080
/// shindig_core::entities! {
///     pub const ENTITIES;
///     pub struct Ship in ships { id: u8 }
/// }
/// ```
#[macro_export]
macro_rules! entities {
    (
        $list_visibility:vis const $list:ident;
        $(
            $(#[$meta:meta])*
            $visibility:vis struct $entity:ident in $table:ident {
                $($(#[doc = $doc:literal])* $(#[scale($scale:expr)])? $field:ident: $type:ty),+ $(,)?
            }
        )+
    ) => {
        /// The tables of the game's frames.
        $list_visibility const $list: &[$crate::EntityLayout] =
            &[$(<$entity as $crate::Entity>::LAYOUT),+];

        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, Default, PartialEq)]
            #[allow(missing_docs)]
            $visibility struct $entity {
                $($(#[doc = $doc])* pub $field: $type),+
            }
        )+

        const _: () = {
            $crate::Frame::assert_can_hold($list);

            // It numbers the tables, and refuses two of one name.
            #[allow(non_camel_case_types)]
            enum TableNumber { $($table),+ }

            $(impl $crate::Entity for $entity {
                const TABLE: usize = TableNumber::$table as usize;
                const LAYOUT: $crate::EntityLayout = $crate::EntityLayout {
                    name: stringify!($table),
                    fields: &[$(
                        $crate::EntityField::of::<$type>(
                            stringify!($field),
                            $crate::entities!(@scale $($scale)?),
                        )
                    ),+],
                };

                #[inline]
                fn write(&self, values: &mut Vec<i32>) {
                    values.extend_from_slice(&[$(
                        $crate::FieldValue::to_steps(self.$field, $crate::entities!(@scale $($scale)?))
                    ),+]);
                }

                #[inline]
                fn read(row: &[i32]) -> Self {
                    let &[$($field),+] = row else {
                        panic!("the frame's {} have other fields than this program's", stringify!($table));
                    };
                    Self {$(
                        $field: $crate::FieldValue::from_steps($field, $crate::entities!(@scale $($scale)?))
                    ),+}
                }
            })+
        };
    };
    (@scale) => { 1.0 };
    (@scale $scale:expr) => { $scale };
}
