//! The classes of a Tiled project. A map stores only the values that differ from their defaults.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value as Json;

use super::property::{Members, Property};
use crate::app::import::budget::{Budget, ImportResult, refuse};
use crate::app::import::notes::quoted;
use crate::app::import::properties::{self, Properties};

/// How deep classes and lists may lie in each other. A class that contains itself runs into this limit too.
const MAX_DEPTH: usize = 64;
/// About what a member takes once it is data.
const BYTES_OF_A_MEMBER: u64 = 128;

pub struct Class {
    /// What may be of this class, such as `object` or `tile`. Without a list, anything may.
    pub uses: Option<Vec<String>>,
    pub members: Members,
}

#[derive(Default)]
pub struct Classes {
    by_name: HashMap<String, Vec<Class>>,
    /// By class and use, the defaults that have been needed so far.
    expanded: HashMap<(String, &'static str), Properties>,
    /// The classes that some property has, and that the project lacks.
    pub unknown: BTreeSet<String>,
}

impl Classes {
    pub fn add(&mut self, name: String, class: Class) {
        self.by_name.entry(name).or_default().push(class);
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// What a map, a layer, a tileset, a tile or an object of this class starts with.
    pub fn defaults(&mut self, class: &str, used_as: &'static str, budget: &mut Budget) -> ImportResult<Properties> {
        let mut expansion = Expansion { by_name: &self.by_name, unknown: &mut self.unknown, budget };
        let Some(members) = expansion.members_of(class, used_as) else { return Ok(Properties::default()) };
        let key = (class.to_owned(), used_as);
        if !self.expanded.contains_key(&key) {
            let defaults =
                expansion.properties(members).map_err(|error| error.within(format!("class {}", quoted(class))))?;
            self.expanded.insert(key.clone(), defaults);
        }
        Ok(self.expanded[&key].clone())
    }

    /// The properties, with the default for each member that a value of a class leaves out.
    pub fn complete(&mut self, own: &Members, budget: &mut Budget) -> ImportResult<Properties> {
        Expansion { by_name: &self.by_name, unknown: &mut self.unknown, budget }.properties(own)
    }

    /// An owner's properties over the defaults of its class.
    pub fn resolve(
        &mut self,
        own: &Members,
        class: &str,
        used_as: &'static str,
        budget: &mut Budget,
    ) -> ImportResult<Properties> {
        Ok(self.complete(own, budget)?.over(&self.defaults(class, used_as, budget)?))
    }
}

struct Expansion<'a, 'b> {
    by_name: &'a HashMap<String, Vec<Class>>,
    unknown: &'a mut BTreeSet<String>,
    budget: &'a mut Budget<'b>,
}

impl<'a> Expansion<'a, '_> {
    fn members_of(&self, class: &str, used_as: &str) -> Option<&'a Members> {
        let fits = |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.iter().any(|own| own == used_as));
        Some(&self.by_name.get(class)?.iter().find(fits)?.members)
    }

    fn properties(&mut self, members: &Members) -> ImportResult<Properties> {
        let mut properties = Properties::default();
        for (name, property) in &members.0 {
            let value = self.value(property, None, 0);
            properties.set(name, &value.map_err(|error| error.within(format!("property {}", quoted(name))))?);
        }
        Ok(properties)
    }

    /// `declared` is the member of a class that this overrides. It has the type, which JSON leaves out of members.
    fn value(&mut self, property: &Property, declared: Option<&Property>, depth: usize) -> ImportResult<Json> {
        if depth > MAX_DEPTH {
            return refuse(format!(
                "its classes and lists are nested more than {MAX_DEPTH} deep, or a class contains itself. Correct that \
                 in Tiled."
            ));
        }
        match (property, declared) {
            (Property::Plain(value), Some(Property::Plain(default))) if default.is_f64() => {
                Ok(properties::float(value))
            }
            (Property::Plain(value), _) => {
                self.budget.spend(value.as_str().map_or(0, str::len) as u64, 1)?;
                Ok(value.clone())
            }
            (Property::List(items), _) => {
                self.budget.spend(items.len() as u64, BYTES_OF_A_MEMBER)?;
                let mut values = Vec::new();
                for item in items {
                    values.push(self.value(item, None, depth + 1)?);
                }
                Ok(values.into())
            }
            (Property::Class(class, own), Some(Property::Class(declared, _))) if class.is_empty() => {
                self.instance(declared, own, depth)
            }
            (Property::Class(class, own), _) => self.instance(class, own, depth),
        }
    }

    fn instance(&mut self, class: &str, own: &Members, depth: usize) -> ImportResult<Json> {
        let defaults = self.members_of(class, "property").map(|members| &members.0);
        if defaults.is_none() && !class.is_empty() {
            self.unknown.insert(class.into());
        }
        let left_out = defaults.into_iter().flatten().filter(|(name, _)| !own.0.contains_key(*name));
        let mut values = serde_json::Map::new();
        for (name, member) in left_out.chain(&own.0) {
            self.budget.spend(1, BYTES_OF_A_MEMBER + name.len() as u64)?;
            let declared = defaults.and_then(|defaults| defaults.get(name));
            values.insert(name.clone(), self.value(member, declared, depth + 1)?);
        }
        Ok(values.into())
    }
}
