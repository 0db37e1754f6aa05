//! Setting many positions, and reading many events, in one call. Across a language boundary each call is dear.

use super::CollisionManager;
use crate::collision::block::flag;
use crate::collision::{BoxId, Error, Event};
use crate::geometry::{Vec2, check_point};

impl<G> CollisionManager<G> {
    /// [`set_position`](Self::set_position) for each id, with the position at the same index. If one is refused, none is set.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// let ids = [manager.create_box(BoxDef::circle(2.0))?, manager.create_box(BoxDef::circle(2.0))?];
    /// manager.set_positions(&ids, &[[10.0, 0.0], [20.0, 5.0]])?;
    /// assert_eq!(manager.position(ids[1])?, (20.0, 5.0).into());
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn set_positions(
        &mut self,
        ids: &[impl Into<BoxId> + Copy],
        positions: &[impl Into<Vec2> + Copy],
    ) -> Result<(), Error> {
        if ids.len() != positions.len() {
            return Err(Error::UnequalLengths { ids: ids.len(), positions: positions.len() });
        }
        let moves = || ids.iter().zip(positions).map(|(&id, &at)| (id.into(), at.into()));
        let store = &self.world.store;
        let mut all_are_usual = !self.world.broad_phase.is_queried();
        for (id, at) in moves() {
            if !store.can_move_fast(id, at, flag::HAS_OFFSET) {
                check_point(at - store.alive_form(id)?.offset)?;
                all_are_usual = false;
            }
        }
        if all_are_usual {
            self.world.store.move_fast(moves());
            return Ok(());
        }
        for (id, at) in moves() {
            self.set_position(id, at)?;
        }
        Ok(())
    }

    /// Writes the last pass's events, from number `first` on, to the front of a slice of the game's own type. It says how many
    /// it has written, which is fewer than the slice holds once none are left.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager, Event, Layers};
    ///
    /// #[derive(Clone, Copy, Default)]
    /// struct Hit {
    ///     attacker: u64,
    /// }
    ///
    /// impl From<Event> for Hit {
    ///     fn from(event: Event) -> Self {
    ///         Self { attacker: event.from().bits() }
    ///     }
    /// }
    ///
    /// let mut manager = CollisionManager::new();
    /// let sword = manager.create_box(BoxDef::rect(8.0, 8.0).dst(Layers::ALL))?;
    /// manager.create_box(BoxDef::rect(8.0, 8.0).src(Layers::ALL))?;
    /// manager.process_collide();
    ///
    /// let mut hits = [Hit::default(); 64];
    /// assert_eq!(manager.read_events(0, &mut hits), 1);
    /// assert_eq!(hits[0].attacker, sword.bits());
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn read_events<T: From<Event>>(&self, first: usize, into: &mut [T]) -> usize {
        let events = self.events().get(first..).unwrap_or_default();
        for (item, &event) in into.iter_mut().zip(events) {
            *item = event.into();
        }
        events.len().min(into.len())
    }
}
