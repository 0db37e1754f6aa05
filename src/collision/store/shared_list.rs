//! A list that clones share until one of them changes it.

use std::ops::Deref;
use std::sync::Arc;

/// Asking an `Arc` whether it is shared waits for all earlier writes to memory, which is too slow for every edit. So the first
/// edit takes the list out of it, and the pass puts it back.
#[derive(Clone, Debug)]
pub(super) struct SharedList<T> {
    shared: Arc<Vec<T>>,
    taken: Option<Vec<T>>,
}

impl<T: Clone> SharedList<T> {
    #[inline(always)]
    pub fn edit(&mut self) -> &mut Vec<T> {
        self.taken.get_or_insert_with(|| take(&mut self.shared))
    }

    #[inline]
    pub fn put_back(&mut self) {
        if let Some(list) = self.taken.take() {
            *Arc::make_mut(&mut self.shared) = list;
        }
    }
}

#[cold]
fn take<T: Clone>(shared: &mut Arc<Vec<T>>) -> Vec<T> {
    std::mem::take(Arc::make_mut(shared))
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self { shared: Arc::default(), taken: None }
    }
}

impl<T> Deref for SharedList<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.taken.as_ref().unwrap_or(&self.shared)
    }
}
