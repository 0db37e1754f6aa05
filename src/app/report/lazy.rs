//! JSON that is made as it is written, so that a long list never lies in memory whole.

use serde::{Serialize, Serializer};

/// A list, whose items are made one at a time.
pub(super) struct List<I>(pub I);

/// An object, whose keys and values are made one at a time.
pub(super) struct Object<I>(pub I);

/// An object with the fields of two others.
#[derive(Serialize)]
pub(super) struct Joined<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

/// Adds fields to what is written as an object.
pub(super) trait Fields: Serialize + Sized {
    fn and<B: Serialize>(self, second: B) -> Joined<Self, B> {
        Joined { first: self, second }
    }

    fn with<V: Serialize>(self, key: &'static str, value: V) -> Joined<Self, Field<V>> {
        self.and(Field(key, value))
    }
}

impl<T: Serialize> Fields for T {}

/// An object with one field.
pub(super) struct Field<V>(pub &'static str, pub V);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl<V: Serialize> Serialize for Field<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0, &self.1)])
    }
}
