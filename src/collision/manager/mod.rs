//! The manager: its layers, its list of boxes, its callbacks, and running a pass.
//!
//! [`Commands`] is part of this module because the two name each other: the manager holds callbacks, and those read it.

mod boxes;
mod commands;
mod slices;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use commands::Commands;

use super::world::World;
use super::{BoxDef, BoxId, Error, Event, Events, Layers, TestedBox, Tick, join_layers};
use crate::geometry::Touching;
use crate::support::text::find_name;

type Callback<G> = Arc<dyn Fn(&mut G, Event, &mut Commands<G>) + Send + Sync>;
type Filter<G> = Arc<dyn Fn(&G, Event, &CollisionManager<G>) -> bool + Send + Sync>;

/// Holds the boxes of a game and decides, once a tick, which of them hit which.
///
/// `G` is the game's state, which callbacks get as an argument; a game without callbacks leaves it out. The manager is
/// `Send + Sync`, and a clone is a full snapshot: given the same calls it issues the same ids and events.
///
/// ```
/// use hitscope::{BoxDef, CollisionManager};
///
/// struct Game {
///     score: u32,
/// }
///
/// let mut game = Game { score: 0 };
/// let mut manager = CollisionManager::<Game>::default();
/// let enemy = manager.layer("enemy")?;
/// let sword = manager.create_box(BoxDef::rect(30.0, 12.0).named("sword").at(0.0, -24.0).dst(enemy))?;
/// let slime = manager.create_box(BoxDef::rect(16.0, 40.0).named("slime").at(38.0, -20.0).src(enemy))?;
/// manager.set_on_collide(slime, |game: &mut Game, hit, commands| {
///     game.score += 1;
///     commands.destroy_box(hit.to());
/// })?;
///
/// manager.set_position(sword, (30.0, -24.0))?;
/// for event in manager.process_collide_with(&mut game) {
///     assert_eq!(manager.name(event.to())?, "slime");
/// }
/// assert_eq!(game.score, 1);
/// # Ok::<(), hitscope::Error>(())
/// ```
pub struct CollisionManager<G = ()> {
    pub(super) world: World,
    callbacks: BTreeMap<BoxId, Callback<G>>,
    filter: Option<Filter<G>>,
}

impl CollisionManager {
    /// A manager without boxes or layers, in which touching hits. For callbacks that get the game's state, use
    /// `CollisionManager::<Game>::default()`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs one tick: finds the contacts, applies the hit rules and calls the receivers' callbacks.
    pub fn process_collide(&mut self) -> Events {
        self.process_collide_with(&mut ())
    }

    /// Like [`process_collide`](Self::process_collide), but a pass that gives up is [`Error::Overloaded`].
    pub fn try_process_collide(&mut self) -> Result<Events, Error> {
        self.try_process_collide_with(&mut ())
    }
}

impl<G> CollisionManager<G> {
    /// Like [`process_collide`](CollisionManager::process_collide), with the state that callbacks get.
    ///
    /// The events are settled before any callback runs, so what a callback changes counts from the next tick.
    pub fn process_collide_with(&mut self, game: &mut G) -> Events {
        let mut pass = self.world.find_contacts(self.filter.is_some());
        if let Some(filter) = &self.filter {
            pass.filter(|contact| filter(game, contact, self));
        }
        let events = self.world.decide_hits(pass);
        if !self.callbacks.is_empty() {
            let mut commands = Commands::new(self);
            for hit in events.hits() {
                if let Some(callback) = self.callbacks.get(&hit.to) {
                    callback(game, hit, &mut commands);
                }
            }
            for call in commands.into_queue() {
                call.apply(self);
            }
        }
        events
    }

    /// Like [`process_collide_with`](Self::process_collide_with), but a pass that gives up is [`Error::Overloaded`].
    pub fn try_process_collide_with(&mut self, game: &mut G) -> Result<Events, Error> {
        let events = self.process_collide_with(game);
        self.overload().map_or(Ok(events), |id| Err(Error::Overloaded(id)))
    }

    /// The tick of the last pass; `None` before the first.
    pub fn tick(&self) -> Option<Tick> {
        self.world.last.tick
    }

    /// The events of the last pass.
    pub fn events(&self) -> &Events {
        &self.world.last.events
    }

    /// If the last pass had more than 5,000,000 contacts to test, one of the boxes in that crowd. Such a pass gives up,
    /// and reports that there are no contacts at all.
    pub fn overload(&self) -> Option<BoxId> {
        self.world.last.overload
    }

    /// The layer with this name. A new name takes the next of the 64 bits.
    ///
    /// A layer that only a level or a character has named is found in any letter case, and is spelt as here from then on.
    /// Two names that are both given here are always two layers.
    pub fn layer(&mut self, name: &str) -> Result<Layers, Error> {
        let World { layer_names: names, named_by_game, .. } = &mut self.world;
        let is_meant = |&index: &usize| names[index] == name || !named_by_game.has(index);
        let index = find_name(name, names.iter().map(String::as_str)).filter(is_meant).unwrap_or(names.len());
        if index == Layers::MAX_COUNT {
            return Err(Error::TooManyLayers(name.into()));
        }
        if index == names.len() {
            Arc::make_mut(names).push(name.into());
        } else if names[index] != name {
            Arc::make_mut(names)[index] = name.into();
        }
        *named_by_game |= Layers::only(index);
        Ok(Layers::only(index))
    }

    /// The layers with these names: all of them, or none if there is no room.
    pub(crate) fn join_layers<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Vec<Layers>, Error> {
        let mut known = Vec::clone(&self.world.layer_names);
        let layers = join_layers(&mut known, names)?;
        self.rename_layers(known);
        Ok(layers)
    }

    /// The names of those of the layers that have one.
    pub fn layer_names(&self, layers: Layers) -> impl Iterator<Item = &str> {
        layers.indices().filter_map(|index| self.world.layer_names.get(index)).map(String::as_str)
    }

    /// The name of every layer, bit by bit.
    pub(crate) fn layer_names_in_order(&self) -> impl Iterator<Item = &str> + Clone {
        self.world.layer_names.iter().map(String::as_str)
    }

    /// Whether boxes that share only an edge or a corner meet.
    pub fn touching_hits(&self) -> bool {
        self.world.touching == Touching::Hits
    }

    /// With `false`, boxes meet only if a tiny move cannot part them.
    pub fn set_touching_hits(&mut self, hits: bool) {
        self.world.set_touching(Touching::hits_if(hits));
    }

    /// Adds a box, which takes part from the next pass.
    pub fn create_box(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        self.world.create(def)
    }

    /// Removes a box. The next pass reports its exits, and its name, owner, data and tag stay readable until the one after.
    pub fn destroy_box(&mut self, id: BoxId) -> Result<(), Error> {
        self.world.destroy(id)?;
        self.callbacks.remove(&id);
        Ok(())
    }

    /// Whether the id names a box that has not been destroyed.
    pub fn contains(&self, id: BoxId) -> bool {
        self.world.store.is_alive(id)
    }

    /// Every box, in creation order.
    pub fn boxes(&self) -> Vec<BoxId> {
        let store = &self.world.store;
        let mut ids: Vec<_> =
            store.slots().filter(|&slot| !store.body(slot).destroyed).map(|slot| store.id(slot)).collect();
        ids.sort_unstable();
        ids
    }

    /// The first live box with this name. It looks through all of them, so keep the id.
    pub fn box_id(&self, name: &str) -> Option<BoxId> {
        self.boxes().into_iter().find(|&id| self.name(id) == Ok(name))
    }

    /// Sets what is called each time this box **is hit**, in place of any earlier callback.
    pub fn set_on_collide(
        &mut self,
        id: BoxId,
        callback: impl Fn(&mut G, Event, &mut Commands<G>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.world.store.alive(id)?;
        self.callbacks.insert(id, Arc::new(callback));
        Ok(())
    }

    /// Removes the box's callback, if it has one.
    pub fn clear_on_collide(&mut self, id: BoxId) -> Result<(), Error> {
        self.world.store.alive(id)?;
        self.callbacks.remove(&id);
        Ok(())
    }

    pub(crate) fn hand_over_callback(&mut self, from: BoxId, to: BoxId) {
        if let Some(callback) = self.callbacks.remove(&from) {
            self.callbacks.insert(to, callback);
        }
    }

    /// Lets the game refuse contacts before the hit rules see them, in place of any earlier filter. Each contact for which
    /// it returns `false` is blocked as [`Filtered`](crate::Blocked::Filtered), and uses up nothing.
    ///
    /// It is asked on every tick of a contact, in event order. It can read the boxes, but not yet the tick's events.
    ///
    /// ```
    /// use hitscope::{Blocked, BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// // A brawler keeps each box's lane in its tag.
    /// manager.set_filter(|_game, contact, manager| manager.tag(contact.from()) == manager.tag(contact.to()));
    /// let body = manager.layer("body")?;
    /// manager.create_box(BoxDef::rect(10.0, 10.0).dst(body).tag(1))?;
    /// manager.create_box(BoxDef::rect(10.0, 10.0).src(body).tag(2))?;
    /// assert_eq!(manager.process_collide()[0].blocked(), Some(Blocked::Filtered));
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn set_filter(&mut self, allows: impl Fn(&G, Event, &Self) -> bool + Send + Sync + 'static) {
        self.filter = Some(Arc::new(allows));
    }

    /// Removes the filter, if there is one.
    pub fn clear_filter(&mut self) {
        self.filter = None;
    }

    /// Keeps destroyed boxes readable for good, so that they can be explained long after.
    pub(crate) fn keep_destroyed(&mut self) {
        self.world.store.keeps_destroyed = true;
    }

    /// Gives the layers new names, bit by bit.
    pub(crate) fn rename_layers(&mut self, names: Vec<String>) {
        self.world.layer_names = Arc::new(names);
    }

    /// Whether the box was created, moved or edited for the last pass, or maybe since.
    pub(crate) fn was_set(&self, id: BoxId) -> bool {
        self.world.store.was_set(id.slot)
    }

    /// The layers that an event of the last pass went through: those that the attacker hit and the receiver was on.
    pub(crate) fn layers_through(&self, event: Event) -> Layers {
        let pair = self.tested(event.from).zip(self.tested(event.to));
        pair.map_or(Layers::NONE, |(from, to)| from.body.masks.dst & to.body.masks.src)
    }

    /// The box as the last pass saw it.
    pub(crate) fn tested(&self, id: BoxId) -> Option<TestedBox<'_>> {
        self.world.store.readable(id).ok()?;
        self.world.store.tested(id.slot)
    }
}

impl<G> Default for CollisionManager<G> {
    fn default() -> Self {
        Self { world: World::new(), callbacks: BTreeMap::new(), filter: None }
    }
}

impl<G> Clone for CollisionManager<G> {
    fn clone(&self) -> Self {
        Self { world: self.world.clone(), callbacks: self.callbacks.clone(), filter: self.filter.clone() }
    }

    /// Keeps its own buffers, so that the tick after a rollback need not allocate them again. It also keeps its live link.
    fn clone_from(&mut self, snapshot: &Self) {
        let old = std::mem::replace(self, snapshot.clone()).world;
        self.world.scratch = old.scratch;
        #[cfg(feature = "live")]
        if let Some(feed) = old.feed {
            self.world.feed_to(feed.queue);
        }
    }
}

impl<G> fmt::Debug for CollisionManager<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CollisionManager")
            .field("tick", &self.tick())
            .field("boxes", &self.boxes().len())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "editor")]
impl<G> CollisionManager<G> {
    /// Runs the last tick's pass again on the boxes as they are now, with every attack re-armed. That shows an edit at
    /// once, and spoils the manager for running on.
    pub(crate) fn preview(&mut self) {
        self.world.rules.rearm_all();
        self.world.last.tick = self.tick().and_then(Tick::previous);
        let pass = self.world.find_contacts(false);
        self.world.decide_hits(pass);
    }

    /// About how many bytes a clone takes, erring high.
    pub(crate) fn footprint(&self) -> usize {
        // A box's slot and body, and its place in the lists and grids of the broad phase.
        const PER_BOX: usize = 290;
        self.world.store.slots().len() * PER_BOX + 3 * size_of_val(&self.events()[..]) + self.world.rules.footprint()
    }
}
