//! The level as data: boxes, their scripts and their reactions.

mod action;
mod level_box;
mod validate;

pub use action::Action;
pub(crate) use level_box::BoxKey;
pub use level_box::LevelBox;
pub use validate::LevelError;
pub(crate) use validate::{Place, check_box, check_settings};

use crate::collision::{BoxId, CollisionManager, Color, Error, Layers};
use crate::geometry::Vec2;

/// Boxes, the layers that they use, and what they do over a number of ticks.
///
/// ```
/// use hitscope::{Action, BoxDef, Level, LevelBox, Tick};
///
/// let mut level = Level::default();
/// let body = level.layer("body")?;
/// let mut mover = LevelBox::new(BoxDef::rect(10.0, 10.0).named("mover").dst(body));
/// mover.script.push((Tick(0), Action::Velocity((5.0, 0.0).into())));
/// level.boxes.push(mover);
///
/// assert_eq!(Level::from_ron(&level.to_ron()?)?, level);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// All but the boxes.
    pub settings: Settings,
    /// In creation order. Bit `n` of their masks is the `n`th of [`Settings::layers`].
    pub boxes: Vec<LevelBox>,
}

/// What holds for a whole level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// A title.
    pub name: String,
    /// Free text.
    pub note: String,
    /// Ticks per second, when the editor runs it.
    pub tick_rate: u32,
    /// How many ticks a run lasts.
    pub ticks: u32,
    /// Whether boxes that share only an edge or a corner meet.
    pub touching_hits: bool,
    /// The size of the game's screen, which the editor draws from the origin as a guide. It stops nothing.
    pub field: Option<Vec2>,
    /// At most 64.
    pub layers: Vec<Layer>,
}

/// A layer that a level declares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Unique in the level.
    pub name: String,
    /// Its colour in the editor, which otherwise picks one.
    pub color: Option<Color>,
}

impl Default for Settings {
    fn default() -> Self {
        let (name, note) = Default::default();
        Self { name, note, tick_rate: 60, ticks: 60, touching_hits: true, field: None, layers: Vec::new() }
    }
}

impl Settings {
    pub(crate) fn layer_names(&self, layers: Layers) -> impl Iterator<Item = &str> {
        layers.indices().filter_map(|index| self.layers.get(index)).map(|layer| layer.name.as_str())
    }

    pub(crate) fn layer(&mut self, name: &str) -> Result<Layers, Error> {
        let index = self.layers.iter().position(|layer| layer.name == name).unwrap_or(self.layers.len());
        if index >= Layers::MOST {
            return Err(Error::TooManyLayers(name.into()));
        }
        if index == self.layers.len() {
            self.layers.push(Layer { name: name.into(), color: None });
        }
        Ok(Layers::only(index))
    }
}

impl Level {
    /// The layer with this name, which is declared if it is new.
    pub fn layer(&mut self, name: &str) -> Result<Layers, Error> {
        self.settings.layer(name)
    }

    /// Creates the level's boxes on a game's manager, and gives their ids in order.
    ///
    /// Layers are joined to the manager's by name. Scripts and reactions are left out, since the game moves the boxes,
    /// and the manager keeps its own `touching_hits`.
    pub fn spawn<G>(&self, manager: &mut CollisionManager<G>) -> Result<Vec<BoxId>, Error> {
        self.boxes.iter().try_for_each(|item| item.def.check())?;
        let table = manager.layers(self.settings.layers.iter().map(|layer| layer.name.as_str()))?;
        let defs = self.boxes.iter().map(|item| item.def.clone());
        defs.map(|def| manager.create_box(def.with_layers_mapped(&table))).collect()
    }
}
