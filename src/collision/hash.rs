//! A hash of a manager's state that is the same on every platform.

use std::hash::{Hash, Hasher};

use rustc_stable_hash::{FromStableHash, SipHasher128Hash, StableSipHasher128};

use super::body::{Body, SharedProps};
use super::event::contacts;
use super::form::Form;
use super::{
    ActorTransform, BoxKind, CollisionManager, Data, Layers, Pose, PoseChange, Repeat, Tick, Value, with_rule_fields,
};
use crate::geometry::{Shape, Vec2};

impl<G> CollisionManager<G> {
    /// A hash of all that decides later ids and events, for peers to compare: the first tick on which theirs differ is
    /// where they fell out of step.
    ///
    /// It covers the tick, the layers, every field of every box, the contacts, what attacks remember, and the ids that
    /// new boxes will get. So peers whose hashes agree, and who make the same calls, go on agreeing. It leaves out callbacks
    /// and the recorder. It is the same on every platform, for one version of Hitscope and of Rust.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// let ball = manager.create_box(BoxDef::circle(4.0))?;
    /// let snapshot = manager.clone();
    ///
    /// manager.set_position(ball, (1.0, 0.0))?;
    /// manager.process_collide();
    /// let predicted = manager.state_hash();
    ///
    /// manager = snapshot;
    /// manager.set_position(ball, (1.0, 0.0))?;
    /// manager.process_collide();
    /// assert_eq!(manager.state_hash(), predicted);
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn state_hash(&self) -> u64 {
        let world = &self.world;
        let store = &world.store;
        let boxes = self.boxes();
        let mut state = StableSipHasher128::new();
        let hasher = &mut state;
        (self.tick(), self.touching_hits(), &world.layer_names, store.created, boxes.len()).hash(hasher);
        (world.named_by_game, store.keeps_destroyed, store.free_lists()).hash(hasher);
        for id in boxes {
            if world.slid.contains(&id) {
                "slid".hash(hasher);
            }
            (id, point(store.pivot(id.slot)), store.sweep_start(id.slot).map(point)).hash(hasher);
            hash_box(store.body(id.slot), store.form(id.slot), hasher);
            store.swing_start(id.slot).map(pose).hash(hasher);
            store.given_pose_change(id.slot).map(pose_change).hash(hasher);
        }

        contacts(self.events()).collect::<Vec<_>>().hash(hasher);
        world.rules.hash(store, self.tick().unwrap_or(Tick(0)), hasher);
        state.finish::<Low64>().0
    }
}

struct Low64(u64);

impl FromStableHash for Low64 {
    type Hash = SipHasher128Hash;

    fn from(SipHasher128Hash([half, _]): SipHasher128Hash) -> Self {
        Self(half)
    }
}

fn hash_box(body: &Body, form: &Form, hasher: &mut impl Hasher) {
    // Only boxes that have not been destroyed are hashed, and the last pose change decides nothing more.
    let Body { is_placed, masks, enabled, swept, destroyed: _, tag, props: _, data: _ } = body;
    let Form { shape, angle: _, offset: _, transform: _, pose_change: _ } = form;
    (pose(form.pose()), is_placed, masks.src, masks.dst, enabled, swept, tag).hash(hasher);
    match *shape {
        Shape::Rect(width, height) => (0_u8, number(width), number(height)).hash(hasher),
        Shape::Circle(radius) => (1_u8, number(radius)).hash(hasher),
        Shape::Capsule(length, radius) => (2_u8, number(length), number(radius)).hash(hasher),
        Shape::Polygon(ref corners) => (3_u8, corners.iter().copied().map(point).collect::<Vec<_>>()).hash(hasher),
    }
    hash_props(body.props(), hasher);
    hash_data(body.data(), hasher);
}

macro_rules! hash_props {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*) => {
        fn hash_props(props: &SharedProps, hasher: &mut impl Hasher) {
            let SharedProps { name, owner, attack, target, $($field,)* actor, actor_speed, actor_stun, family, source } = props;
            (name, owner, attack, target).hash(hasher);
            // A field at its default is left out, so that a new field changes no hash of a game that does not use it.
            $(if *$field != $default {
                (stringify!($field), $field.hash_key()).hash(hasher);
            })*
            actor.hash(hasher);
            if let Some(speed) = actor_speed {
                ("speed", number(*speed)).hash(hasher);
            }
            if let Some(stun) = actor_stun {
                ("stun", stun[0], stun[1], stun[2]).hash(hasher);
            }
            if family.is_some() || source.is_some() {
                ("source", family, source).hash(hasher);
            }
        }
    };
}

with_rule_fields!(hash_props);

fn hash_data(data: &Data, hasher: &mut impl Hasher) {
    data.len().hash(hasher);
    for (key, value) in data {
        key.hash(hasher);
        match value {
            Value::Bool(flag) => (0_u8, flag).hash(hasher),
            Value::Int(whole) => (1_u8, whole).hash(hasher),
            Value::Float(fraction) => (2_u8, fraction.to_bits()).hash(hasher),
            Value::Text(text) => (3_u8, text).hash(hasher),
        }
    }
}

/// The value of a rule field, in a form that hashes alike on every platform.
trait HashKey {
    fn hash_key(&self) -> impl Hash;
}

macro_rules! hash_keys {
    ($($type:ty: |$value:ident| $key:expr;)*) => {$(
        impl HashKey for $type {
            fn hash_key(&self) -> impl Hash {
                let $value = *self;
                $key
            }
        }
    )*};
}

hash_keys! {
    bool: |flag| flag;
    u32: |count| count;
    i32: |whole| whole;
    Layers: |layers| layers;
    BoxKind: |kind| kind as u8;
    Vec2: |at| point(at);
    Repeat: |repeat| match repeat { Repeat::Once => 0, Repeat::Every(ticks) => ticks };
}

impl<T: HashKey> HashKey for Option<T> {
    fn hash_key(&self) -> impl Hash {
        self.as_ref().map(T::hash_key)
    }
}

fn pose(Pose { offset, angle, transform }: Pose) -> impl Hash {
    (point(offset), number(angle), transform.map(|ActorTransform { scale, angle }| (number(scale), number(angle))))
}

fn pose_change(PoseChange { shift, degrees, arm }: PoseChange) -> impl Hash {
    (point(shift), number(degrees), arm.map(point))
}

/// Adding zero makes the two zeros one.
fn number(value: f32) -> u32 {
    (value + 0.0).to_bits()
}

fn point(at: Vec2) -> (u32, u32) {
    (number(at.x), number(at.y))
}
