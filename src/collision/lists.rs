//! Sizing the manager's lists, so that they waste little memory and a steady tick allocates nothing.

/// For a list with an entry for each box. It grows by an eighth, where doubling would waste up to half of all memory.
#[inline]
pub(super) fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 8);
    }
    list.push(item);
}

/// Unlike `push`, it makes the item in its place. Copying one that has just been written field by field stalls the processor.
#[inline(always)]
pub(super) fn push_with<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) {
    list.extend(std::iter::once_with(make));
}

/// For a list that is made whole. A first size is likely to stay, and one that has changed is likely to again.
pub(super) fn resize<T: Clone>(list: &mut Vec<T>, len: usize, filling: T) {
    if len > list.capacity() {
        list.reserve_exact(len + list.capacity() / 4 + 8 - list.len());
    }
    list.resize(len, filling);
}

/// For one whose length varies a little from pass to pass, which should not allocate.
pub(super) fn resize_with_room<T: Clone>(list: &mut Vec<T>, len: usize, filling: T) {
    if len > list.capacity() {
        reserve(list, len + len / 8 + 16);
    }
    list.resize(len, filling);
}

/// Allocates for this many entries in all.
pub(super) fn reserve<T>(list: &mut Vec<T>, total: usize) {
    list.reserve_exact(total.saturating_sub(list.len()));
}

/// Reads a list into the cache ahead of so many random `reads`, if those will touch most of it. A cache line arrives many
/// times sooner when lines are read in order.
pub(super) fn prefetch<T: Copy>(list: &[T], reads: usize) {
    let per_line = 64 / size_of::<T>();
    if reads > list.len() / 2 {
        for &entry in list.iter().step_by(per_line) {
            std::hint::black_box(entry);
        }
    }
}
