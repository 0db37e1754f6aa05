//! A value before and after a change.

#[derive(Clone, Debug)]
pub struct Delta<T> {
    pub before: T,
    pub after: T,
}

/// `None` where nothing differs.
pub type MaybeDelta<T> = Option<Box<Delta<T>>>;

impl<T: Clone + PartialEq> Delta<T> {
    pub fn between(before: T, after: T) -> MaybeDelta<T> {
        (before != after).then(|| Box::new(Self { before, after }))
    }

    /// For a change of text, where equal values may still have been read from different places.
    pub fn always(before: T, after: T) -> MaybeDelta<T> {
        Some(Box::new(Self { before, after }))
    }

    /// `earlier` followed by a step from `before` to `after`.
    pub fn following(earlier: MaybeDelta<T>, before: T, after: T) -> MaybeDelta<T> {
        Self::between(earlier.map_or(before, |earlier| earlier.before), after)
    }

    pub fn absorb(earlier: &mut MaybeDelta<T>, later: &MaybeDelta<T>) {
        if let Some(later) = later {
            *earlier = Self::following(earlier.take(), later.before.clone(), later.after.clone());
        }
    }

    pub fn reversed(&self) -> Box<Self> {
        Box::new(Self { before: self.after.clone(), after: self.before.clone() })
    }
}
