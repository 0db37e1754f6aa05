//! A value for each slot, in a list that grows only for a value that is not the default. Plain boxes then take no memory.

use crate::collision::lists::resize;

#[derive(Clone, Debug, Default)]
pub(in crate::collision) struct SparseTable<T>(Vec<T>);

impl<T: Copy + Default + PartialEq> SparseTable<T> {
    #[inline(always)]
    pub fn get(&self, slot: u32) -> T {
        self.0.get(slot as usize).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn get_each(&self, slots: impl Iterator<Item = u32>, values: &mut [T]) {
        let all = &self.0[..];
        for (value, slot) in values.iter_mut().zip(slots) {
            *value = all.get(slot as usize).copied().unwrap_or_default();
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, value: T) {
        if let Some(old) = self.0.get_mut(slot as usize) {
            *old = value;
        } else if value != T::default() {
            resize(&mut self.0, slot as usize + 1, T::default());
            self.0[slot as usize] = value;
        }
    }
}
