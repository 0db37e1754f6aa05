//! A number for each owner's name, so that a pass compares no text.

use std::sync::Arc;

use rustc_hash::FxHashMap;

/// Zero stands for no owner.
pub(super) type OwnerNumber = u32;

/// It forgets no name by itself. Clones share it until a name is added.
#[derive(Clone, Debug, Default)]
pub(super) struct Owners(Arc<FxHashMap<Arc<str>, OwnerNumber>>);

impl Owners {
    pub fn number(&mut self, name: &str) -> OwnerNumber {
        if let Some(&number) = self.0.get(name) {
            return number;
        }
        let number = self.0.len() as OwnerNumber + 1;
        Arc::make_mut(&mut self.0).insert(name.into(), number);
        number
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
