//! The objects that integer ids stand for. An id is never used twice, so a stale one is always noticed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use crate::status::{HS_BAD_VALUE, HS_STALE_ID, Outcome, fail};

/// All registries count together, so that a character's id is no manager's.
static LAST_ID: AtomicU32 = AtomicU32::new(0);

pub struct Registry<T> {
    /// Such as "manager".
    kind: &'static str,
    objects: RwLock<BTreeMap<u32, Arc<T>>>,
}

impl<T> Registry<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, objects: RwLock::new(BTreeMap::new()) }
    }

    pub fn add(&self, object: T) -> Outcome<u32> {
        let Ok(last) = LAST_ID.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |last| last.checked_add(1)) else {
            return fail(HS_BAD_VALUE, "all 4 billion ids have been issued");
        };
        self.objects.write().unwrap_or_else(PoisonError::into_inner).insert(last + 1, object.into());
        Ok(last + 1)
    }

    pub fn get(&self, id: u32) -> Outcome<Arc<T>> {
        let found = self.objects.read().unwrap_or_else(PoisonError::into_inner).get(&id).cloned();
        found.map_or_else(|| stale(self.kind, id), Ok)
    }

    /// A call that is using the object on another thread finishes first.
    pub fn remove(&self, id: u32) -> Outcome {
        let removed = self.objects.write().unwrap_or_else(PoisonError::into_inner).remove(&id);
        removed.map_or_else(|| stale(self.kind, id), |_| Ok(()))
    }
}

pub fn stale<T>(kind: &str, id: u32) -> Outcome<T> {
    fail(HS_STALE_ID, format!("{kind} {id} has been freed, or there never was one"))
}
