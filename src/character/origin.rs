//! Where an item came from in its file.

/// Where in its list an item stood in the file that it was read from, so that saving can find its text again.
/// It is no part of what the item says, and so any two are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin(pub Option<usize>);

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
