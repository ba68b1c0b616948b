//! The `settings!` macro, and the errors that it gives for a slip.

/// Declares a game's settings. Each doc comment becomes the help text, and each field's name,
/// in camel case, the key.
///
/// ```
/// shindig_core::settings! {
///     /// What the host can change.
///     pub struct Settings {
///         /// How many rounds to play.
///         total_rounds: u32 = integer("Rounds", 4, 2..=6, 1),
///         /// How fast things fall.
///         gravity: f64 = float("Gravity", 1.0, 0.5..=2.0, 0.1),
///         /// Whether a tie goes to one more round.
///         sudden_death: bool = boolean("Sudden death", true),
///         /// Where to play.
///         map: String = select("Map", "cave", &[("cave", "The cave"), ("roof", "The roof")]),
///         /// What the winner gets.
///         prize: String = text("Prize", "Glory", 40),
///     }
/// }
/// assert_eq!(Settings::default().total_rounds, 4);
/// ```
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $kind:ident $arguments:tt),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, $crate::serde::Serialize, $crate::serde::Deserialize)]
        #[serde(crate = "::shindig_core::serde", rename_all = "camelCase")]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        $($crate::__check_default!($field $kind $arguments);)*

        impl $crate::Settings for $name {
            fn schema() -> Vec<$crate::Setting> {
                vec![$({
                    let control: $crate::Control<$type> = $crate::__control!($field $kind $arguments);
                    control.named(stringify!($field), concat!($($help),+))
                }),*]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                let schema = <Self as $crate::Settings>::schema();
                let defaults = schema.into_iter().map(|setting| (setting.key, setting.default));
                $crate::Settings::from_resolved(&defaults.collect())
            }
        }
    };
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($lines:tt)* }) => {
        $crate::__find_slip!($($lines)*);
    };
    ($($anything:tt)*) => {
        compile_error!("`settings!` takes one struct. Write `settings! { pub struct Options { … } }`");
    };
}

/// Passes over the good lines of a struct, and says what is wrong with the first bad one.
#[doc(hidden)]
#[macro_export]
macro_rules! __find_slip {
    ($(#[doc = $help:literal])+ $field:ident: $type:ty = $kind:ident $arguments:tt, $($rest:tt)*) => {
        $crate::__find_slip!($($rest)*);
    };
    ($field:ident: $($rest:tt)*) => {
        compile_error!($crate::__about!($field
            "needs a doc comment, which becomes its help text. Write `/// What it does.` above it"));
    };
    ($(#[doc = $help:literal])* pub $field:ident $($rest:tt)*) => {
        compile_error!($crate::__about!($field "is public already. Leave out `pub`"));
    };
    ($(#[doc = $help:literal])+ $field:ident: $type:ty = $kind:ident ($($arguments:tt)*) $($rest:tt)*) => {
        compile_error!($crate::__about!($field "needs a comma after its closing bracket"));
    };
    ($(#[doc = $help:literal])+ $field:ident $($rest:tt)*) => {
        compile_error!($crate::__about!($field
            "needs a type, a kind and a default. Write it like `", stringify!($field),
            ": u32 = integer(\"Label\", 4, 1..=10, 1),`"));
    };
    ($($rest:tt)*) => {
        compile_error!(
            "each setting is a doc comment, with no other attribute, and then a line like \
             `rounds: u32 = integer(\"Rounds\", 4, 1..=10, 1),`"
        );
    };
}

/// The [`Control`](crate::Control) for the right-hand side of a line.
#[doc(hidden)]
#[macro_export]
macro_rules! __control {
    ($field:ident integer($label:expr, $default:expr, $range:expr, $step:expr $(,)?)) => {
        $crate::Control::integer($label, $default, $range, $step).for_field()
    };
    ($field:ident float($label:expr, $default:expr, $range:expr, $step:expr $(,)?)) => {
        $crate::Control::float($label, $default, $range, $step).for_field()
    };
    ($field:ident boolean($label:expr, $default:expr $(,)?)) => {
        $crate::Control::boolean($label, $default).for_field()
    };
    ($field:ident select($label:expr, $default:expr, $options:expr $(,)?)) => {
        $crate::Control::select($label, $default, $options)
    };
    ($field:ident text($label:expr, $default:expr, $max_chars:expr $(,)?)) => {
        $crate::Control::text($label, $default, $max_chars).for_field()
    };
    ($field:ident $kind:ident $arguments:tt) => {
        compile_error!($crate::__about!($field
            "cannot be `", stringify!($kind), stringify!($arguments), "`. Write one of these:",
            "\n  integer(label, default, min..=max, step)",
            "\n  float(label, default, min..=max, step)",
            "\n  boolean(label, default)",
            "\n  select(label, default, &[(value, label), …])",
            "\n  text(label, default, max_chars)"))
    };
}

/// Only a single token is sure to be a constant. The test kit checks whatever else is written.
#[doc(hidden)]
#[macro_export]
macro_rules! __check_default {
    ($field:ident $kind:ident($label:expr, $default:tt, $min:tt..=$max:tt, $step:expr $(,)?)) => {
        const _: () = assert!(
            $min as f64 <= $default as f64 && $default as f64 <= $max as f64,
            $crate::__about!($field "has the default ", stringify!($default),
                ". Write one within its range, ", stringify!($min), "..=", stringify!($max))
        );
    };
    ($field:ident select($label:expr, $default:tt, &[$(($value:tt, $shown:expr)),* $(,)?] $(,)?)) => {
        const _: () = assert!(
            false $(|| $crate::declare::is_same($default.as_bytes(), $value.as_bytes()))*,
            "{}",
            $crate::__about!($field "has the default ", stringify!($default),
                ". Write one of its values: ", stringify!($($value),*))
        );
    };
    ($field:ident text($label:expr, $default:tt, $max_chars:tt $(,)?)) => {
        const _: () = assert!(
            $crate::declare::count_chars($default) <= $max_chars,
            $crate::__about!($field "has a default of over ", stringify!($max_chars),
                " characters. Write a shorter one, or allow more")
        );
    };
    ($($anything:tt)*) => {};
}

/// The text of an error.
#[doc(hidden)]
#[macro_export]
macro_rules! __about {
    ($field:ident $($words:expr),+) => {
        concat!("the setting `", stringify!($field), "` ", $($words),+)
    };
}

/// Only `T` is a field for a control of `T`. This trait is here for its message.
#[diagnostic::on_unimplemented(
    message = "a setting of this kind cannot be a `{Self}`. Write `{T}` as its type"
)]
pub trait FieldFor<T> {}

#[diagnostic::do_not_recommend]
impl<T> FieldFor<T> for T {}

/// `==`, for a constant.
pub const fn is_same(mut one: &[u8], mut other: &[u8]) -> bool {
    while let ([first, rest @ ..], [other_first, other_rest @ ..]) = (one, other)
        && *first == *other_first
    {
        (one, other) = (rest, other_rest);
    }
    one.is_empty() && other.is_empty()
}

/// `chars().count()`, for a constant.
pub const fn count_chars(text: &str) -> u32 {
    let (mut count, mut index) = (0, 0);
    while index < text.len() {
        count += text.is_char_boundary(index) as u32;
        index += 1;
    }
    count
}
