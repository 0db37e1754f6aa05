//! Custom properties as a box's `data`, which is flat.

use serde_json::Value as Json;

use crate::collision::{Data, Value};

/// Sets `key`, or for a list or a structure one key for each member: `loot.0`, `target.cx`. Null sets nothing.
pub fn set(data: &mut Data, key: &str, value: &Json) {
    // Members repeat their key, so that a long one would multiply a list's size.
    const LONGEST_KEY: usize = 200;
    let stem = &key[..key.floor_char_boundary(LONGEST_KEY)];
    let value = match value {
        Json::Null => return,
        Json::Bool(yes) => Value::Bool(*yes),
        Json::Number(number) => number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or_default()), Value::Int),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => {
            return items.iter().enumerate().for_each(|(index, item)| set(data, &format!("{stem}.{index}"), item));
        }
        Json::Object(members) => {
            return members.iter().for_each(|(name, member)| set(data, &format!("{stem}.{name}"), member));
        }
    };
    data.insert(key.into(), value);
}

/// A float's value. JSON writes a whole one as an integer.
pub fn float(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(float).collect(),
        _ => value.as_f64().map_or_else(|| value.clone(), Json::from),
    }
}

/// `own`, and from `inherited` whatever that leaves out.
pub fn over(inherited: &Data, own: &Data) -> Data {
    inherited.iter().chain(own).map(|(key, value)| (key.clone(), value.clone())).collect()
}

pub fn shown(value: &Value) -> String {
    match value {
        Value::Bool(yes) => yes.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
    }
}
