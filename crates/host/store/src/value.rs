//! What a statement can be given.

#[derive(Clone)]
pub(crate) enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

macro_rules! values_from {
    ($($value:ident: $type:ty => $conversion:expr,)*) => {
        $(impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $conversion
            }
        })*
    };
}

values_from! {
    number: i64 => Self::Integer(number),
    number: u64 => Self::Integer(number.try_into().unwrap_or(i64::MAX)),
    number: Option<i64> => number.map_or(Self::Null, Self::Integer),
    time: shindig_core::Millis => time.0.into(),
    number: f64 => Self::Real(number),
    // PostgreSQL refuses NUL in text, and a batch that is refused would hold up all later ones.
    text: &str => Self::Text(text.replace('\0', "\u{fffd}")),
    text: String => text.as_str().into(),
    bytes: Vec<u8> => Self::Blob(bytes),
}
