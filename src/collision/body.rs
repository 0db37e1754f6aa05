//! All that a box is but its position and its form.

use std::sync::Arc;

use super::data::{data_bytes, shared_data};
use super::form::Form;
use super::layers::Masks;
use super::{BoxDef, BoxId, BoxKind, Data, Repeat, with_rule_fields};
use crate::geometry::Vec2;

macro_rules! shared_props {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*) => {
        /// The properties that hardly ever change, and so are shared between copies of a body.
        #[derive(Clone, Debug, PartialEq)]
        pub(super) struct SharedProps {
            pub name: String,
            pub owner: Option<String>,
            pub attack: Option<Arc<str>>,
            pub target: Option<Arc<str>>,
            $(pub $field: $type,)*
            /// For an actor's box, the first box of that actor. Its attack and target names hold only among those boxes.
            pub actor: Option<BoxId>,
            /// On an actor's first box, the actor's speed unless it is 1. Only `state_hash` reads it.
            pub actor_speed: Option<f32>,
            /// The same for its stun.
            pub actor_stun: Option<[u32; 3]>,
            /// For a box that a replay has spawned, the first box that was spawned with it. Attack and target names hold
            /// only among those boxes, and no store keeps them once they are destroyed.
            pub family: Option<BoxId>,
            /// The name of the parent or the spawner that it never hits.
            pub source: Option<Arc<str>>,
        }

        static DEFAULT_PROPS: SharedProps = SharedProps {
            name: String::new(),
            owner: None,
            attack: None,
            target: None,
            $($field: $default,)*
            actor: None,
            actor_speed: None,
            actor_stun: None,
            family: None,
            source: None,
        };

        impl Body {
            #[inline]
            pub fn new(def: BoxDef) -> (Self, Form) {
                let BoxDef { name, at: _, shape, angle, src, dst, enabled, swept, owner, attack, target, $($field,)* data, tag } =
                    def;
                let is_nameless = name.is_empty() && owner.is_none() && attack.is_none() && target.is_none();
                let is_plain = is_nameless $(&& $field == $default)*;
                let props = (!is_plain).then(|| {
                    let attack = attack.map(Arc::from);
                    let target = target.map(Arc::from);
                    Arc::new(SharedProps { name, owner, attack, target, $($field,)* ..DEFAULT_PROPS.clone() })
                });
                let masks = Masks { src, dst };
                let data = shared_data(data);
                (Self { masks, enabled, swept, tag, props, data, is_placed: true, destroyed: false }, Form::new(shape, angle))
            }

            pub fn def(&self, form: &Form, at: Vec2) -> BoxDef {
                let Self { masks: Masks { src, dst }, enabled, swept, tag, .. } = *self;
                let SharedProps { name, owner, attack, target, $($field,)* .. } = self.props().clone();
                let data = self.data().clone();
                let shape = form.shape.clone();
                let angle = form.angle;
                let attack = attack.as_deref().map(String::from);
                let target = target.as_deref().map(String::from);
                BoxDef { name, at, shape, angle, src, dst, enabled, swept, owner, attack, target, $($field,)* data, tag }
            }
        }
    };
}

with_rule_fields!(shared_props);

impl SharedProps {
    /// The first of the boxes among which its attack and target names hold, unless they hold everywhere.
    pub fn scope(&self) -> Option<BoxId> {
        self.actor.or(self.family)
    }

    fn bytes(&self) -> usize {
        let names = [&self.name].into_iter().chain(&self.owner).map(String::capacity);
        let groups = self.attack.iter().chain(&self.target).map(|name| 24 + name.len());
        16 + size_of::<Self>() + names.chain(groups).sum::<usize>()
    }
}

/// What the last few nameless boxes have had. A stream of bullets then has one copy, which stays in the cache.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentProps {
    props: [Option<Arc<SharedProps>>; 4],
    data: [Option<Arc<Data>>; 4],
}

/// Takes a recent value if that is equal to its own, or else adds its own to those.
fn share<T: PartialEq>(own: &mut Arc<T>, recent: &mut [Option<Arc<T>>]) {
    match recent.iter().flatten().find(|known| *known == own) {
        Some(known) => *own = known.clone(),
        None => {
            recent.rotate_right(1);
            recent[0] = Some(own.clone());
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Body {
    /// False for an actor's box that the current frame leaves out.
    pub is_placed: bool,
    pub masks: Masks,
    pub enabled: bool,
    pub swept: bool,
    pub destroyed: bool,
    pub tag: u64,
    /// `None` for the defaults, so that a nameless bullet allocates nothing.
    pub props: Option<Arc<SharedProps>>,
    /// `None` if it is empty. It is apart from the props, since an actor changes it from frame to frame.
    pub data: Option<Arc<Data>>,
}

impl Body {
    /// Takes all that a [`BoxDef`] says from a body made of one. An actor's box stays one, as does a child or a copy.
    pub fn redefine(&mut self, new: Self) {
        let SharedProps { actor, actor_speed, actor_stun, family, .. } = *self.props();
        let source = self.props().source.clone();
        *self = Self { is_placed: self.is_placed, ..new };
        if actor.is_some() || family.is_some() || source.is_some() {
            let props = self.props_mut();
            props.actor = actor;
            props.actor_speed = actor_speed;
            props.actor_stun = actor_stun;
            props.family = family;
            props.source = source;
        }
    }

    pub fn props(&self) -> &SharedProps {
        self.props.as_deref().unwrap_or(&DEFAULT_PROPS)
    }

    pub fn props_mut(&mut self) -> &mut SharedProps {
        Arc::make_mut(self.props.get_or_insert_with(|| Arc::new(DEFAULT_PROPS.clone())))
    }

    #[inline]
    pub fn share_props(&mut self, recent: &mut RecentProps) {
        if !self.props().name.is_empty() {
            return;
        }
        if let Some(props) = &mut self.props {
            share(props, &mut recent.props);
        }
        if let Some(data) = &mut self.data {
            share(data, &mut recent.data);
        }
    }

    pub fn data(&self) -> &Data {
        static NONE: Data = Data::new();
        self.data.as_deref().unwrap_or(&NONE)
    }

    pub fn set_data(&mut self, data: Data) {
        self.data = shared_data(data);
    }

    pub fn drop_props(&mut self) {
        self.props = None;
        self.data = None;
    }

    /// Its actor, or else itself, by the serial of the first box. The events of one entity's boxes come one after another.
    pub fn entity(&self, id: BoxId) -> u32 {
        self.props().actor.unwrap_or(id).serial
    }

    pub fn in_play(&self) -> bool {
        self.enabled && self.is_placed && !self.destroyed
    }

    /// Whether all of its way since the last tick is tested.
    #[inline]
    pub fn is_swept(&self) -> bool {
        self.swept || self.props().swing
    }

    #[inline]
    pub fn has_owner_of(&self, other: &Self) -> bool {
        let owner = &self.props().owner;
        owner.is_some() && *owner == other.props().owner
    }

    /// Whether it never hits the other, which has its owner or is its source.
    #[inline]
    pub fn spares(&self, other: &Self) -> bool {
        self.has_owner_of(other) || self.has_source(other)
    }

    #[inline]
    pub fn has_source(&self, other: &Self) -> bool {
        self.props().source.as_deref().is_some_and(|name| name == other.props().name)
    }

    #[inline]
    pub fn kind(&self) -> BoxKind {
        BoxKind::of(self.props().kind, self.masks.dst)
    }

    /// None if it hits on every tick.
    #[inline]
    pub fn repeat(&self) -> Option<Repeat> {
        Repeat::in_effect(self.props().repeat, self.props().max_targets)
    }

    /// About how many bytes it holds on the heap, erring high, and as if it shared none.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        self.props.as_deref().map_or(0, SharedProps::bytes) + self.data.as_deref().map_or(0, data_bytes)
    }
}
