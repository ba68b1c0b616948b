//! Finds a `HashMap` or a `HashSet` by its type, so that it is caught even while it is empty, and
//! whatever order it happens to have.

use std::any::type_name;
use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

/// Says which field of `value` has no fixed order, and what to use instead.
pub fn flaw(name: &str, value: &impl Serialize) -> Option<String> {
    let Stop::Found { path, kind } = value.serialize(Search).err()? else { return None };
    Some(format!(
        "`{name}{path}` is a Hash{kind}, whose order changes from run to run; use a BTree{kind}"
    ))
}

#[derive(Debug)]
enum Stop {
    Found { path: String, kind: &'static str },
    Unwritable,
}

impl Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self::Unwritable
    }
}

/// Writes nothing, and stops at the first such collection.
struct Search;

type Outcome<T = ()> = Result<T, Stop>;

/// Searches one part of a value. `step` is what the path gains by it.
fn search(step: [&str; 2], part: &(impl Serialize + ?Sized)) -> Outcome {
    part.serialize(Search).map_err(|stop| match stop {
        Stop::Found { path, kind } => Stop::Found { path: step.concat() + &path, kind },
        Stop::Unwritable => stop,
    })
}

const ITEM: [&str; 2] = ["[..]", ""];

fn check_type<Collection>(kind: &'static str, hashed: &str) -> Outcome {
    let name = type_name::<Collection>().split('<').next().unwrap_or_default();
    if name.ends_with(hashed) { Err(Stop::Found { path: String::new(), kind }) } else { Ok(()) }
}

/// Writes methods that have nothing to look into, and give `$result`.
macro_rules! pass {
    ($result:expr => $type:ty: $($name:ident($($argument:ty),*))*) => {
        $(fn $name(self $(, _: $argument)*) -> Outcome<$type> {
            Ok($result)
        })*
    };
}

impl Serializer for Search {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass! { () => ():
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_f32(f32) serialize_f64(f64)
        serialize_none() serialize_unit() serialize_unit_struct(&str)
        serialize_unit_variant(&str, u32, &str)
    }

    pass! { Self => Self:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(&str, usize) serialize_tuple_variant(&str, u32, &str, usize)
        serialize_struct(&str, usize) serialize_struct_variant(&str, u32, &str, usize)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, variant: &str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        search([".", variant], value)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Outcome {
        check_type::<I>("Set", "::HashSet")?;
        items.into_iter().try_for_each(|item| search(ITEM, &item))
    }

    fn collect_map<K, V: Serialize, I: IntoIterator<Item = (K, V)>>(self, entries: I) -> Outcome {
        check_type::<I>("Map", "::HashMap")?;
        entries.into_iter().try_for_each(|(_, value)| search(ITEM, &value))
    }
}

/// Implements the traits for compound values, each by the method that is given a part.
macro_rules! compound {
    ($($trait:ident::$method:ident($($key:ident)?) at $step:expr $(, and $more:item)?;)*) => {
        $(impl ser::$trait for Search {
            type Ok = ();
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &str,)? part: &T) -> Outcome {
                search($step, part)
            }

            $($more)?

            fn end(self) -> Outcome {
                Ok(())
            }
        })*
    };
}

compound! {
    SerializeSeq::serialize_element() at ITEM;
    SerializeTuple::serialize_element() at ITEM;
    SerializeTupleStruct::serialize_field() at ITEM;
    SerializeTupleVariant::serialize_field() at ITEM;
    SerializeStruct::serialize_field(key) at [".", key];
    SerializeStructVariant::serialize_field(key) at [".", key];
    SerializeMap::serialize_value() at ITEM,
        and fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Outcome { Ok(()) };
}
