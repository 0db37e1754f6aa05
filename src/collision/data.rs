//! The values that a box carries for the game.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Values that a box carries for the game, such as its damage. The manager never reads them.
pub type Data = BTreeMap<String, Value>;

/// One value of a box's [`Data`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A fraction.
    Float(f64),
    /// A string.
    Text(String),
}

impl Value {
    /// The value of a [`Bool`](Self::Bool).
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value of an [`Int`](Self::Int).
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = *self { Some(value) } else { None }
    }

    /// The value of either kind of number, since a designer may type `2` for `2.0`.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(value) = *self { Some(value) } else { self.as_int().map(|whole| whole as f64) }
    }

    /// The value of a [`Text`](Self::Text).
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

impl Value {
    /// As a file has it.
    pub(crate) fn written(&self) -> String {
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Int(whole) => whole.to_string(),
            Self::Float(fraction) => format!("{fraction:?}"),
            Self::Text(text) => format!("{text:?}"),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text);

/// About how many bytes it takes when it is shared, erring high.
pub(crate) fn data_bytes(data: &Data) -> usize {
    // A map's node has room for 11 entries and is at least half full.
    let nodes = data.len().div_ceil(5) * 12 * size_of::<(String, Value)>();
    let values = data.values().map(|value| if let Value::Text(text) = value { text.capacity() } else { 0 });
    16 + size_of::<Data>() + nodes + values.chain(data.keys().map(String::capacity)).sum::<usize>()
}

/// `None` if it is empty.
#[inline]
pub(crate) fn shared_data(data: Data) -> Option<Arc<Data>> {
    (!data.is_empty()).then(|| Arc::new(data))
}
