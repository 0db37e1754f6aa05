//! Sizing buffers so that a steady pass allocates nothing, though the number of its pairs varies a little.

/// Empties the list, and makes room for `len` items.
pub(super) fn clear<T>(list: &mut Vec<T>, len: usize) {
    list.clear();
    if list.capacity() < len {
        list.reserve_exact(len + len / 3 + 256);
    }
}

/// Makes the list `len` copies of `item`.
pub(super) fn fill<T: Clone>(list: &mut Vec<T>, len: usize, item: T) {
    clear(list, len);
    list.resize(len, item);
}

/// [`Vec::retain`] without a branch, for where it is hard to predict which items stay.
#[inline(always)]
pub fn retain_unpredictably<T: Copy>(list: &mut Vec<T>, mut stays: impl FnMut(T) -> bool) {
    let items = &mut list[..];
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(stays(item));
    }
    list.truncate(kept);
}
