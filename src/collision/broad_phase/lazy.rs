//! A value that is worked out when it is first asked for, in the memory of the one before it.

use std::sync::{Mutex, OnceLock, PoisonError};

/// A clone starts empty.
#[derive(Debug, Default)]
pub(super) struct Lazy<T> {
    value: OnceLock<T>,
    /// It has a lock since a query only borrows the manager.
    spare: Mutex<Option<T>>,
}

impl<T: Default> Lazy<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// `fill` gets an earlier value to overwrite, or the default.
    #[inline(always)]
    pub fn get_or_fill(&self, fill: impl FnOnce(&mut T)) -> &T {
        self.value.get_or_init(|| {
            let mut value = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            fill(&mut value);
            value
        })
    }

    #[inline]
    pub fn clear(&mut self) {
        if let Some(value) = self.value.take() {
            self.spare = Mutex::new(Some(value));
        }
    }
}

impl<T: Default> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
