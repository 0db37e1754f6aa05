//! The values that serde's derives would read too loosely or write too noisily.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::collision::{Color, Value};
use crate::geometry::Vec2;

/// Written `5` and not `5.0` when it is whole.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct NumberFile(pub f32);

impl Serialize for NumberFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f32(self.0) }
    }
}

pub type PointFile = (NumberFile, NumberFile);

pub fn point(vector: Vec2) -> PointFile {
    (NumberFile(vector.x), NumberFile(vector.y))
}

pub fn vector((x, y): PointFile) -> Vec2 {
    Vec2::new(x.0, y.0)
}

/// A map that refuses a key given twice, where ron would keep the last in silence.
#[derive(PartialEq, Serialize)]
#[serde(transparent)]
pub struct StringMap<V>(pub BTreeMap<String, V>);

impl<V> Default for StringMap<V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for StringMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
            type Value = StringMap<V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map such as {\"key\": 1}")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<StringMap<V>, A::Error> {
                let mut map = BTreeMap::new();
                while let Some(key) = entries.next_key::<String>()? {
                    if map.contains_key(&key) {
                        return Err(de::Error::custom(format!("the key {key:?} is given twice")));
                    }
                    map.insert(key, entries.next_value()?);
                }
                Ok(StringMap(map))
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// A value of `data`, whose kind shows in how it is written.
#[derive(PartialEq)]
pub struct DataValue(pub Value);

impl Serialize for DataValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Value::Bool(value) => value.serialize(serializer),
            Value::Int(value) => value.serialize(serializer),
            Value::Float(value) => value.serialize(serializer),
            Value::Text(value) => value.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for DataValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyValue;

        impl Visitor<'_> for AnyValue {
            type Value = Value;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("true, false, a 64-bit number or a string in quotes")
            }

            fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
                Ok(value.into())
            }

            fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
                Ok(value.into())
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Value, E> {
                i64::try_from(value)
                    .map(Value::Int)
                    .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
            }

            fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
                Ok(value.into())
            }

            fn visit_str<E>(self, value: &str) -> Result<Value, E> {
                Ok(value.into())
            }
        }

        deserializer.deserialize_any(AnyValue).map(Self)
    }
}

/// Written `"#RRGGBB"`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct HexColor(pub Color);

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, r, g, b] = number.ok_or_else(|| format!("{text:?} is not a colour such as \"#56b4e9\""))?.to_be_bytes();
        Ok(Self(Color::rgb(r, g, b)))
    }
}

impl From<HexColor> for String {
    fn from(HexColor(color): HexColor) -> Self {
        color.hex()
    }
}
