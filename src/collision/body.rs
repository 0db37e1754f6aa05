//! All that a box is but its position.

use std::sync::Arc;

use super::layers::Masks;
use super::{BoxDef, BoxId, Data, Repeat, Value};
use crate::geometry::{Placed, Shape, Vec2};

/// What hardly ever changes, and so is shared between copies of a body.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Traits {
    pub name: String,
    pub owner: Option<String>,
    pub attack: Option<Arc<str>>,
    pub target: Option<Arc<str>>,
    pub repeat: Option<Repeat>,
    pub max_targets: Option<u32>,
    pub priority: i32,
    pub data: Data,
    /// For an actor's box, the first box of that actor. Its attack and target names hold only among those boxes.
    pub actor: Option<BoxId>,
}

impl Traits {
    fn bytes(&self) -> usize {
        // A map's node has room for 11 entries and is at least half full.
        let nodes = self.data.len().div_ceil(5) * 12 * size_of::<(String, Value)>();
        let values = self.data.values().map(|value| if let Value::Text(text) = value { text.capacity() } else { 0 });
        let names = [&self.name].into_iter().chain(&self.owner).chain(self.data.keys()).map(String::capacity);
        let parties = self.attack.iter().chain(&self.target).map(|name| 24 + name.len());
        16 + size_of::<Self>() + nodes + values.chain(names).chain(parties).sum::<usize>()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RecentTraits([Option<Arc<Traits>>; 4]);

static PLAIN: Traits = Traits {
    name: String::new(),
    owner: None,
    attack: None,
    target: None,
    repeat: None,
    max_targets: None,
    priority: 0,
    data: Data::new(),
    actor: None,
};

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub shape: Shape,
    pub angle: f32,
    /// From the point that moves to the centre. It is zero but for an actor's box, which moves with the actor's pivot.
    pub offset: Vec2,
    /// False for an actor's box that the current frame leaves out.
    pub is_placed: bool,
    pub masks: Masks,
    pub enabled: bool,
    pub swept: bool,
    pub destroyed: bool,
    pub tag: u64,
    /// `None` for the defaults, so that a nameless bullet allocates nothing.
    traits: Option<Arc<Traits>>,
}

impl Body {
    pub fn new(def: BoxDef) -> Self {
        let BoxDef {
            name,
            shape,
            angle,
            src,
            dst,
            enabled,
            swept,
            owner,
            repeat,
            max_targets,
            priority,
            data,
            tag,
            ..
        } = def;
        let (attack, target) = (def.attack.map(Arc::from), def.target.map(Arc::from));
        let traits = Traits { name, owner, attack, target, repeat, max_targets, priority, data, actor: None };
        let traits = (traits != PLAIN).then(|| Arc::new(traits));
        let (offset, masks) = (Vec2::ZERO, Masks { src, dst });
        Self { shape, angle, offset, is_placed: true, masks, enabled, swept, destroyed: false, tag, traits }
    }

    /// An actor's box stays one.
    pub fn redefine(&mut self, def: BoxDef) {
        let actor = self.traits().actor;
        *self = Self { offset: self.offset, is_placed: self.is_placed, ..Self::new(def) };
        actor.into_iter().for_each(|actor| self.traits_mut().actor = Some(actor));
    }

    pub fn def(&self, at: Vec2) -> BoxDef {
        let Self { angle, masks: Masks { src, dst }, enabled, swept, tag, .. } = *self;
        let Traits { name, owner, attack, target, repeat, max_targets, priority, data, .. } = self.traits().clone();
        let (shape, [attack, target]) =
            (self.shape.clone(), [attack, target].map(|name| name.as_deref().map(Into::into)));
        BoxDef {
            name,
            at,
            shape,
            angle,
            src,
            dst,
            enabled,
            swept,
            owner,
            attack,
            target,
            repeat,
            max_targets,
            priority,
            data,
            tag,
        }
    }

    pub fn traits(&self) -> &Traits {
        self.traits.as_deref().unwrap_or(&PLAIN)
    }

    pub fn traits_mut(&mut self) -> &mut Traits {
        Arc::make_mut(self.traits.get_or_insert_with(|| Arc::new(PLAIN.clone())))
    }

    /// Takes the traits of a recent body if they are equal to its own, or else adds its own to those.
    /// A stream of nameless bullets then has one copy, which stays in the cache.
    pub fn share_traits(&mut self, recent: &mut RecentTraits) {
        let Some(own) = self.traits.as_mut().filter(|traits| traits.name.is_empty()) else { return };
        match recent.0.iter().flatten().find(|known| *known == own) {
            Some(known) => *own = known.clone(),
            None => {
                recent.0.rotate_right(1);
                recent.0[0] = Some(own.clone());
            }
        }
    }

    pub fn drop_traits(&mut self) {
        self.traits = None;
    }

    pub fn in_play(&self) -> bool {
        self.enabled && self.is_placed && !self.destroyed
    }

    #[inline]
    pub fn has_owner_of(&self, other: &Self) -> bool {
        let owner = &self.traits().owner;
        owner.is_some() && *owner == other.traits().owner
    }

    /// None if it hits on every tick.
    #[inline]
    pub fn repeat(&self) -> Option<Repeat> {
        Repeat::in_effect(self.traits().repeat, self.traits().max_targets)
    }

    pub fn placed(&self, pivot: Vec2) -> Placed {
        Placed { shape: self.shape.clone(), at: pivot + self.offset, angle: self.angle }
    }

    /// About how many bytes it holds on the heap, erring high, and as if it shared none.
    pub fn heap_bytes(&self) -> usize {
        let corners = if let Shape::Polygon(points) = &self.shape { 16 + size_of_val(&points[..]) } else { 0 };
        corners + self.traits.as_deref().map_or(0, Traits::bytes)
    }
}
