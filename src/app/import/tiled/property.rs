//! Custom properties as Tiled stores them, and their JSON form.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::app::import::properties;

pub enum Property {
    /// An enum's value is among these, as the text or the number that Tiled stores.
    Plain(Json),
    List(Vec<Property>),
    /// The name of the class, if the file gives it, and the members that are set.
    Class(String, Members),
}

/// The properties of something, or the members of a class, by name.
#[derive(Default, Deserialize)]
#[serde(from = "Json")]
pub struct Members(pub BTreeMap<String, Property>);

impl From<Json> for Members {
    fn from(json: Json) -> Self {
        Self::of(&json)
    }
}

impl Members {
    /// From a list of names, types and values. In a class, and before Tiled 1.2, the values are by name and untyped.
    fn of(json: &Json) -> Self {
        let mut members = BTreeMap::new();
        if let Json::Array(list) = json {
            for property in list {
                members.insert(property["name"].as_str().unwrap_or_default().into(), Property::typed(property));
            }
        } else if let Json::Object(by_name) = json {
            for (name, value) in by_name {
                members.insert(name.clone(), Property::untyped(value));
            }
        }
        Self(members)
    }
}

impl Property {
    fn typed(property: &Json) -> Self {
        let value = &property["value"];
        match property["type"].as_str() {
            Some("float") => Self::Plain(properties::float(value)),
            Some("class") => {
                // Maps spell it one way, and projects the other.
                let class = property["propertytype"].as_str().or(property["propertyType"].as_str());
                Self::Class(class.unwrap_or_default().into(), Members::of(value))
            }
            _ => Self::untyped(value),
        }
    }

    fn untyped(value: &Json) -> Self {
        match value {
            Json::Object(_) => Self::Class(String::new(), Members::of(value)),
            Json::Array(items) => {
                let mut list = Vec::new();
                for item in items {
                    // The items of a list have their types, wherever the list is.
                    list.push(if item.get("value").is_some() { Self::typed(item) } else { Self::untyped(item) });
                }
                Self::List(list)
            }
            _ => Self::Plain(value.clone()),
        }
    }
}
