//! What a game holds to be watched live.

use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
use super::client::Client;
use super::controls::Controls;
use super::endpoint::LiveEndpoint;
use crate::character::Actor;
use crate::collision::{CollisionManager, PassQueue, PassReader};

/// Shows a running game in the editor. It needs the feature `live`.
///
/// Keep it for as long as the game is to be watched. Either side may start first or end at any time, and no pass ever waits
/// for the editor.
///
/// ```no_run
/// use hitscope::{Actor, CollisionManager, LiveLink};
///
/// let mut manager = CollisionManager::new();
/// let mut actors: Vec<Actor> = Vec::new();
/// let link = LiveLink::connect(&mut manager, LiveLink::PORT)?;
/// loop {
///     // Both of these calls are up to the game.
///     link.swap_characters(&mut manager, &mut actors);
///     if link.may_tick() {
///         manager.process_collide();
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the link ends when it is dropped"]
pub struct LiveLink {
    queue: Arc<PassQueue>,
    controls: Arc<Controls>,
    #[cfg(not(target_family = "wasm"))]
    _client: Option<Client>,
}

impl LiveLink {
    /// The port that the editor listens on, unless it is given another.
    pub const PORT: u16 = 21847;

    /// Starts a thread that looks for the editor on this computer twice a second, and sends it the manager's passes. It fails
    /// only if there can be no thread.
    ///
    /// Dropping the link waits up to a fifth of a second for the last passes to be sent.
    #[cfg(not(target_family = "wasm"))]
    pub fn connect<G>(manager: &mut CollisionManager<G>, port: u16) -> std::io::Result<Self> {
        let (mut link, endpoint) = Self::with_endpoint(manager);
        link._client = Some(Client::start(endpoint, port)?);
        Ok(link)
    }

    /// A link without a thread or a socket. The game carries the endpoint's messages.
    pub fn with_endpoint<G>(manager: &mut CollisionManager<G>) -> (Self, LiveEndpoint) {
        let reader = PassReader::new();
        let link = Self {
            queue: reader.queue.clone(),
            controls: Arc::default(),
            #[cfg(not(target_family = "wasm"))]
            _client: None,
        };
        link.watch(manager);
        let endpoint = LiveEndpoint::new(reader, link.controls.clone());
        (link, endpoint)
    }

    /// Sends the passes of another manager too, such as that of the next level. Clones of a manager that is watched are
    /// watched already, and going back to one takes the undone ticks out of the editor's view.
    pub fn watch<G>(&self, manager: &mut CollisionManager<G>) {
        manager.feed(self.queue.clone());
    }

    /// Whether an editor is watching.
    pub fn is_connected(&self) -> bool {
        self.queue.is_open()
    }

    /// Whether the game is to run a tick now. A game that asks this once before each tick can be paused and stepped from the
    /// editor. Without an editor it is always true.
    pub fn may_tick(&self) -> bool {
        self.controls.may_tick()
    }

    /// Gives each actor the version of its character that was last saved in the editor, if there is one, with
    /// [`Actor::set_character`]. It says how many actors it has changed. Call it once a frame.
    ///
    /// Characters are matched by their names. If one is refused, the editor tells why and the game goes on.
    pub fn swap_characters<'a, G>(
        &self,
        manager: &mut CollisionManager<G>,
        actors: impl IntoIterator<Item = &'a mut Actor>,
    ) -> usize {
        self.controls.swap(manager, actors.into_iter())
    }
}
