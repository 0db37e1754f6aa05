//! The whole public API, as programs may rely on it. Lines are added here, and never changed or removed.

#![allow(clippy::type_complexity)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::*;
use std::path::Path;
use std::sync::Arc;

use hitscope::*;

struct Game;

macro_rules! traits {
    ($type:ty: $($bounds:tt)*) => { const _: fn() = { fn has<T: $($bounds)*>() {} has::<$type> }; };
}

macro_rules! fields {
    ($type:ident { $($field:ident: $kind:ty),* }) => { $(const _: fn(&$type) -> &$kind = |it| &it.$field;)* };
}

macro_rules! variant {
    ($type:ident::$variant:ident { $($field:ident: $kind:ty),* }) => {
        $(const _: fn($type) -> Option<$kind> = |it| if let $type::$variant { $field, .. } = it { Some($field) } else { None };)*
    };
}

/// Each is called from a function with the same signature.
macro_rules! functions {
    ($type:ident; $($([$constant:tt])? fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        #[expect(dead_code, reason = "compiling them is the test")]
        const _: () = { $($($constant)? fn $name($($argument: $kind),*) $(-> $result)? { $type::$name($($argument),*) })* };
    };
}

#[test]
fn every_exported_name_is_pinned() {
    let exports =
        include_str!("../../src/lib.rs").split("\npub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let words =
        |text: &'static str| text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let pinned: Vec<_> = words(include_str!("api.rs")).collect();
    let missing: Vec<_> =
        exports.flat_map(|names| words(names).skip(1)).filter(|name| !pinned.contains(name)).collect();
    assert_eq!((missing, MAX_COORDINATE), (vec![], 4_000_000.0));
}

const _: fn(&'static Path) -> Result<(), TestError> = test_level;
const _: fn(Data) -> BTreeMap<String, Value> = |data| data;
const _: fn(u32) -> Tick = Tick;

impl DebugPainter for Game {
    fn line(&mut self, _: Vec2, _: Vec2, _: Color) {}
    fn outline(&mut self, _: &[Vec2], _: Color) {}
}

const _: fn(fn(Vec2, Vec2, Color)) -> Box<dyn DebugPainter> = |closure| Box::new(closure);
const _: fn(&Events) -> (&[Event], std::slice::Iter<Event>) = |events| (events, events.into_iter());
const _: fn(Events) -> (EventsIter, Option<Event>) = |events| (events.clone().into_iter(), events.into_iter().next());

traits!(Action: Clone + Debug + PartialEq + Send + Sync);
const _: fn(Vec2) -> Action = Action::Velocity;
const _: fn(Vec2) -> Action = Action::MoveTo;
const _: fn(Vec2) -> Action = Action::Teleport;
const _: fn(u32) -> Action = Action::Freeze;
const _: fn(String) -> Action = Action::Play;
const _: fn(Facing) -> Action = Action::Face;
const _: fn(String) -> Action = Action::DisableBox;
const _: fn(String) -> Action = Action::EnableBox;
const _: fn(Vec2) -> Action = Action::Offset;
const _: fn(Shape) -> Action = Action::Shape;
const _: fn(f32) -> Action = Action::Angle;
const _: fn(Layers) -> Action = Action::Src;
const _: fn(Layers) -> Action = Action::Dst;
const _: fn(bool) -> Action = Action::Swept;
const _: fn(Option<String>) -> Action = Action::Owner;
const _: fn(Option<String>) -> Action = Action::Attack;
const _: fn(Option<String>) -> Action = Action::Target;
const _: fn(Option<Repeat>) -> Action = Action::Repeat;
const _: fn(Option<u32>) -> Action = Action::MaxTargets;
const _: fn(i32) -> Action = Action::Priority;
const _: fn(Data) -> Action = Action::Data;
const _: fn(f32) -> Action = Action::Speed;
const _: fn(String, Box<Action>) -> Action = Action::On;
const _: [Action; 7] =
    [Action::Enable, Action::Disable, Action::Rearm, Action::Destroy, Action::Resume, Action::Vanish, Action::Appear];

traits!(Actor: Clone + Debug + Send + Sync);
functions! { Actor;
    fn spawn(manager: &mut CollisionManager<Game>, character: &Arc<Character>, def: &ActorDef) -> Result<Actor, Error>;
    fn destroy(it: Actor, manager: &mut CollisionManager<Game>);
    fn advance(it: &mut Actor, manager: &mut CollisionManager<Game>, velocity: impl Into<Vec2>) -> Result<(), Error>;
    fn play(it: &mut Actor, manager: &mut CollisionManager<Game>, clip: &str) -> Result<(), Error>;
    fn set_position(it: &mut Actor, manager: &mut CollisionManager<Game>, at: impl Into<Vec2>) -> Result<(), Error>;
    fn teleport(it: &mut Actor, manager: &mut CollisionManager<Game>, at: impl Into<Vec2>) -> Result<(), Error>;
    fn face(it: &mut Actor, manager: &mut CollisionManager<Game>, facing: Facing) -> Result<(), Error>;
    fn set_scale(it: &mut Actor, manager: &mut CollisionManager<Game>, scale: f32) -> Result<(), Error>;
    fn set_enabled(it: &mut Actor, manager: &mut CollisionManager<Game>, enabled: bool) -> Result<(), Error>;
    fn set_box_enabled(it: &mut Actor, manager: &mut CollisionManager<Game>, name: &str, enabled: bool) -> Result<(), Error>;
    fn rearm(it: &Actor, manager: &mut CollisionManager<Game>) -> Result<(), Error>;
    fn freeze(it: &mut Actor, ticks: u32);
    fn is_frozen(it: &Actor) -> bool;
    fn name(it: &Actor) -> &str;
    fn character(it: &Actor) -> &Arc<Character>;
    fn position(it: &Actor) -> Vec2;
    fn facing(it: &Actor) -> Facing;
    fn scale(it: &Actor) -> f32;
    fn angle(it: &Actor) -> f32;
    fn speed(it: &Actor) -> f32;
    fn set_angle(it: &mut Actor, manager: &mut CollisionManager<Game>, degrees: f32) -> Result<(), Error>;
    fn set_speed(it: &mut Actor, manager: &mut CollisionManager<Game>, speed: f32) -> Result<(), Error>;
    fn is_enabled(it: &Actor) -> bool;
    fn clip(it: &Actor) -> &Clip;
    fn frame_index(it: &Actor) -> usize;
    fn frame(it: &Actor) -> &Frame;
    fn cell(it: &Actor) -> Option<Cell>;
    fn frame_velocity(it: &Actor) -> Vec2;
    fn data(it: &Actor) -> &Data;
    fn boxes(it: &Actor) -> impl Iterator<Item = BoxId>;
    fn box_id(it: &Actor, name: &str) -> Result<BoxId, Error>;
    fn owns(it: &Actor, id: BoxId) -> bool;
}

traits!(ActorDef: Clone + Debug + PartialEq + Send + Sync);
fields!(ActorDef { name: String, at: Vec2, facing: Facing, scale: f32, clip: Option<String>, enabled: bool, owner: Option<String>, rename_layers: BTreeMap<String, String> });
fields!(ActorDef { angle: f32, speed: f32 });
functions! { ActorDef;
    fn angle(it: ActorDef, angle: f32) -> ActorDef;
    fn speed(it: ActorDef, speed: f32) -> ActorDef;
    fn named(name: impl Into<String>) -> ActorDef;
    fn at(it: ActorDef, x: f32, y: f32) -> ActorDef;
    fn facing(it: ActorDef, facing: Facing) -> ActorDef;
    fn clip(it: ActorDef, name: impl Into<String>) -> ActorDef;
}

traits!(Axes: Clone + Debug + PartialEq + Copy + Eq + Send + Sync);
const _: [Axes; 3] = [Axes::XOnly, Axes::YOnly, Axes::Neither];

traits!(Blocked: Clone + Debug + Hash + PartialEq + Copy + Eq + Send + Sync);
const _: [Blocked; 4] = [Blocked::Outranked, Blocked::AlreadyHit, Blocked::Cooldown, Blocked::Spent];

traits!(Bounds: Clone + Debug + Default + PartialEq + Copy + Send + Sync);
fields!(Bounds { min: Vec2, max: Vec2 });
functions! { Bounds;
    fn size(it: Bounds) -> Vec2;
    fn center(it: Bounds) -> Vec2;
}

traits!(BoxDef: Clone + Debug + From<Placed> + PartialEq + TryFrom<PixelRect> + Send + Sync);
fields!(BoxDef { name: String, at: Vec2, shape: Shape, angle: f32, src: Layers, dst: Layers, enabled: bool, swept: bool, owner: Option<String>, attack: Option<String>, target: Option<String>, repeat: Option<Repeat>, max_targets: Option<u32>, priority: i32, data: Data, tag: u64 });
functions! { BoxDef;
    fn new(shape: Shape) -> BoxDef;
    fn rect(width: f32, height: f32) -> BoxDef;
    fn circle(radius: f32) -> BoxDef;
    fn capsule(length: f32, radius: f32) -> BoxDef;
    fn named(it: BoxDef, name: impl Into<String>) -> BoxDef;
    fn at(it: BoxDef, x: f32, y: f32) -> BoxDef;
    fn with_data(it: BoxDef, key: impl Into<String>, value: impl Into<Value>) -> BoxDef;
    fn angle(it: BoxDef, angle: f32) -> BoxDef;
    fn src(it: BoxDef, src: Layers) -> BoxDef;
    fn dst(it: BoxDef, dst: Layers) -> BoxDef;
    fn enabled(it: BoxDef, enabled: bool) -> BoxDef;
    fn swept(it: BoxDef, swept: bool) -> BoxDef;
    fn repeat(it: BoxDef, repeat: Repeat) -> BoxDef;
    fn max_targets(it: BoxDef, max_targets: u32) -> BoxDef;
    fn priority(it: BoxDef, priority: i32) -> BoxDef;
    fn tag(it: BoxDef, tag: u64) -> BoxDef;
    fn owner(it: BoxDef, name: impl Into<String>) -> BoxDef;
    fn attack(it: BoxDef, name: impl Into<String>) -> BoxDef;
    fn target(it: BoxDef, name: impl Into<String>) -> BoxDef;
}

traits!(BoxId: Clone + Debug + Display + Hash + Ord + PartialEq + PartialOrd + Copy + Eq + Send + Sync);

traits!(CastHit: Clone + Debug + PartialEq + Copy + Send + Sync);
fields!(CastHit { id: BoxId, fraction: f32, point: Vec2, normal: Vec2 });

traits!(Cell: Clone + Debug + Default + Hash + PartialEq + Copy + Eq + Send + Sync);
fields!(Cell { rect: PixelRect, offset: (i32, i32) });

traits!(Character: Clone + Debug + PartialEq + Send + Sync);
fields!(Character { name: String, note: String, tick_rate: u32, layers: Vec<Layer>, sheet: Option<String>, cell_size: Option<(u32, u32)>, pivot: Vec2, boxes: Vec<CharacterBox>, clips: Vec<Clip> });
functions! { Character;
    fn validate(it: &Character) -> Result<(), InvalidData>;
    fn new(clips: Vec<Clip>) -> Character;
    fn load(path: impl AsRef<Path>) -> Result<Character, FileError>;
    fn from_ron(text: &str) -> Result<Character, FileError>;
    fn to_ron(it: &Character) -> Result<String, InvalidData>;
    fn save(it: &Character, path: impl AsRef<Path>) -> Result<(), FileError>;
}

traits!(CharacterBox: Clone + Debug + PartialEq + Send + Sync);
fields!(CharacterBox { def: BoxDef, note: String });
functions! { CharacterBox;
    fn new(def: BoxDef) -> CharacterBox;
}

traits!(Clip: Clone + Debug + PartialEq + Send + Sync);
fields!(Clip { name: String, note: String, end: End, frames: Vec<Frame> });
functions! { Clip;
    fn new(name: impl Into<String>, frames: Vec<Frame>) -> Clip;
    fn ticks(it: &Clip) -> u32;
}

traits!(CollisionManager<Game>: Clone + Debug + Default + Send + Sync);
functions! { CollisionManager;
    fn debug_render(it: &CollisionManager<Game>, painter: &mut (impl DebugPainter + ?Sized));
    fn explain(it: &CollisionManager<Game>, from: BoxId, to: BoxId) -> Result<Explanation, Error>;
    fn contact(it: &CollisionManager<Game>, from: BoxId, to: BoxId) -> Result<Option<Contact>, Error>;
    fn state_hash(it: &CollisionManager<Game>) -> u64;
    fn start_recording(it: &mut CollisionManager<Game>, ticks: u32, most_bytes: usize);
    fn stop_recording(it: &mut CollisionManager<Game>);
    fn process_collide(it: &mut CollisionManager) -> Events;
    fn new() -> CollisionManager;
    fn process_collide_with(it: &mut CollisionManager<Game>, game: &mut Game) -> Events;
    fn tick(it: &CollisionManager<Game>) -> Option<Tick>;
    fn events(it: &CollisionManager<Game>) -> &Events;
    fn overload(it: &CollisionManager<Game>) -> Option<BoxId>;
    fn layer(it: &mut CollisionManager<Game>, name: &str) -> Result<Layers, Error>;
    fn layer_names(it: &CollisionManager<Game>, layers: Layers) -> impl Iterator<Item = &str>;
    fn touching_hits(it: &CollisionManager<Game>) -> bool;
    fn set_touching_hits(it: &mut CollisionManager<Game>, hits: bool);
    fn create_box(it: &mut CollisionManager<Game>, def: BoxDef) -> Result<BoxId, Error>;
    fn destroy_box(it: &mut CollisionManager<Game>, id: BoxId) -> Result<(), Error>;
    fn contains(it: &CollisionManager<Game>, id: BoxId) -> bool;
    fn boxes(it: &CollisionManager<Game>) -> Vec<BoxId>;
    fn box_id(it: &CollisionManager<Game>, name: &str) -> Option<BoxId>;
    fn set_on_collide(it: &mut CollisionManager<Game>, id: BoxId, callback: impl Fn(&mut Game, Event, &mut Commands<'_, Game>) + Send + Sync + 'static) -> Result<(), Error>;
    fn clear_on_collide(it: &mut CollisionManager<Game>, id: BoxId) -> Result<(), Error>;
    fn def(it: &CollisionManager<Game>, id: BoxId) -> Result<BoxDef, Error>;
    fn set_def(it: &mut CollisionManager<Game>, id: BoxId, def: BoxDef) -> Result<(), Error>;
    fn position(it: &CollisionManager<Game>, id: BoxId) -> Result<Vec2, Error>;
    fn set_position(it: &mut CollisionManager<Game>, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error>;
    fn teleport(it: &mut CollisionManager<Game>, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error>;
    fn size(it: &CollisionManager<Game>, id: BoxId) -> Result<Vec2, Error>;
    fn set_size(it: &mut CollisionManager<Game>, id: BoxId, size: impl Into<Vec2>) -> Result<(), Error>;
    fn shape(it: &CollisionManager<Game>, id: BoxId) -> Result<&Shape, Error>;
    fn set_shape(it: &mut CollisionManager<Game>, id: BoxId, shape: Shape) -> Result<(), Error>;
    fn angle(it: &CollisionManager<Game>, id: BoxId) -> Result<f32, Error>;
    fn set_angle(it: &mut CollisionManager<Game>, id: BoxId, degrees: f32) -> Result<(), Error>;
    fn placed(it: &CollisionManager<Game>, id: BoxId) -> Result<Placed, Error>;
    fn is_enabled(it: &CollisionManager<Game>, id: BoxId) -> Result<bool, Error>;
    fn set_enabled(it: &mut CollisionManager<Game>, id: BoxId, enabled: bool) -> Result<(), Error>;
    fn src(it: &CollisionManager<Game>, id: BoxId) -> Result<Layers, Error>;
    fn set_src(it: &mut CollisionManager<Game>, id: BoxId, layers: Layers) -> Result<(), Error>;
    fn dst(it: &CollisionManager<Game>, id: BoxId) -> Result<Layers, Error>;
    fn set_dst(it: &mut CollisionManager<Game>, id: BoxId, layers: Layers) -> Result<(), Error>;
    fn is_swept(it: &CollisionManager<Game>, id: BoxId) -> Result<bool, Error>;
    fn set_swept(it: &mut CollisionManager<Game>, id: BoxId, swept: bool) -> Result<(), Error>;
    fn name(it: &CollisionManager<Game>, id: BoxId) -> Result<&str, Error>;
    fn owner(it: &CollisionManager<Game>, id: BoxId) -> Result<Option<&str>, Error>;
    fn set_owner(it: &mut CollisionManager<Game>, id: BoxId, owner: Option<&str>) -> Result<(), Error>;
    fn data(it: &CollisionManager<Game>, id: BoxId) -> Result<&Data, Error>;
    fn tag(it: &CollisionManager<Game>, id: BoxId) -> Result<u64, Error>;
    fn rearm(it: &mut CollisionManager<Game>, id: BoxId) -> Result<(), Error>;
    fn freeze(it: &mut CollisionManager<Game>, id: BoxId, ticks: u32) -> Result<(), Error>;
    fn is_frozen(it: &CollisionManager<Game>, id: BoxId) -> Result<bool, Error>;
    fn set_data(it: &mut CollisionManager<Game>, id: BoxId, data: Data) -> Result<(), Error>;
    fn set_tag(it: &mut CollisionManager<Game>, id: BoxId, tag: u64) -> Result<(), Error>;
    fn try_process_collide(it: &mut CollisionManager) -> Result<Events, Error>;
    fn try_process_collide_with(it: &mut CollisionManager<Game>, game: &mut Game) -> Result<Events, Error>;
    fn query_all(it: &CollisionManager<Game>, shape: &Placed, filter: QueryFilter, found: &mut Vec<BoxId>) -> Result<(), Error>;
    fn cast_first(it: &CollisionManager<Game>, shape: &Placed, to: impl Into<Vec2>, filter: QueryFilter) -> Result<Option<CastHit>, Error>;
    fn cast_all(it: &CollisionManager<Game>, shape: &Placed, to: impl Into<Vec2>, filter: QueryFilter, hits: &mut Vec<CastHit>) -> Result<(), Error>;
    fn query_point(it: &CollisionManager<Game>, point: impl Into<Vec2>, layers: Layers) -> Result<Vec<BoxId>, Error>;
    fn query_shape(it: &CollisionManager<Game>, shape: &Placed, layers: Layers) -> Result<Vec<BoxId>, Error>;
    fn cast_ray(it: &CollisionManager<Game>, from: impl Into<Vec2>, to: impl Into<Vec2>, layers: Layers) -> Result<Option<CastHit>, Error>;
    fn cast_shape(it: &CollisionManager<Game>, shape: &Placed, to: impl Into<Vec2>, layers: Layers) -> Result<Option<CastHit>, Error>;
    fn move_and_slide(it: &mut CollisionManager<Game>, id: BoxId, by: impl Into<Vec2>, solid: Layers) -> Result<Slide, Error>;
    fn recording(it: &CollisionManager<Game>) -> Option<Level>;
}

traits!(Color: Clone + Debug + Hash + PartialEq + Copy + Eq + Send + Sync);
fields!(Color { r: u8, g: u8, b: u8 });
const _: Color = Color::ENABLED;
const _: Color = Color::DISABLED;
functions! { Color;
    [const] fn rgb(r: u8, g: u8, b: u8) -> Color;
}

traits!(Commands<'static, Game>: Send + Sync);
functions! { Commands;
    fn manager(it: &Commands<'static, Game>) -> &'static CollisionManager<Game>;
    fn create_box(it: &mut Commands<'static, Game>, def: BoxDef) -> Result<BoxId, Error>;
    fn set_data(it: &mut Commands<'static, Game>, id: BoxId, data: Data);
    fn set_tag(it: &mut Commands<'static, Game>, id: BoxId, tag: u64);
    fn destroy_box(it: &mut Commands<'static, Game>, id: BoxId);
    fn set_enabled(it: &mut Commands<'static, Game>, id: BoxId, enabled: bool);
    fn set_position(it: &mut Commands<'static, Game>, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error>;
    fn teleport(it: &mut Commands<'static, Game>, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error>;
    fn set_src(it: &mut Commands<'static, Game>, id: BoxId, layers: Layers);
    fn set_dst(it: &mut Commands<'static, Game>, id: BoxId, layers: Layers);
    fn rearm(it: &mut Commands<'static, Game>, id: BoxId);
    fn freeze(it: &mut Commands<'static, Game>, id: BoxId, ticks: u32);
}

traits!(Contact: Clone + Debug + PartialEq + Copy + Send + Sync);
fields!(Contact { point: Vec2, normal: Vec2, depth: f32 });

traits!(End: Clone + Debug + Default + PartialEq + Send + Sync);
const _: fn(usize) -> End = End::Loop;
const _: fn(String) -> End = End::Play;
const _: [End; 1] = [End::Hold];

traits!(Error: Clone + Debug + Display + std::error::Error + From<GeometryError> + PartialEq + Send + Sync);
const _: fn(BoxId) -> Error = Error::NoSuchBox;
const _: fn(BoxId) -> Error = Error::NotTestedYet;
const _: fn(BoxId) -> Error = Error::SameBox;
const _: fn(String) -> Error = Error::TooManyLayers;
const _: fn(&'static str) -> Error = Error::ZeroCount;
variant!(Error::NotInCharacter { what: &'static str, name: String, nearest: Option<String> });
const _: fn(f32) -> Error = Error::FloorAngle;
const _: fn(String) -> Error = Error::InvalidCharacter;
const _: fn(GeometryError) -> Error = Error::Geometry;
const _: fn(BoxId) -> Error = Error::Overloaded;
const _: fn(f32) -> Error = Error::SpeedOutOfRange;
const _: [Error; 1] = [Error::OutOfIds];

traits!(Event: Clone + Debug + PartialEq + Copy + Send + Sync);
functions! { Event;
    fn from(it: &Event) -> BoxId;
    fn to(it: &Event) -> BoxId;
    fn phase(it: &Event) -> Phase;
    fn is_hit(it: &Event) -> bool;
    fn blocked(it: &Event) -> Option<Blocked>;
    fn fraction(it: &Event) -> Option<f32>;
}

traits!(Events: Clone + Debug + Default + Deref + IntoIterator + PartialEq + Send + Sync);
functions! { Events;
    fn hits(it: &Events) -> impl Iterator<Item = Event>;
}

traits!(EventsIter: Clone + Debug + Iterator + Send + Sync);

traits!(Expectation: Clone + Debug + PartialEq + Send + Sync);
fields!(Expectation { from: String, to: String, hits: Hits, note: String });
functions! { Expectation;
    fn new(from: impl Into<String>, to: impl Into<String>, hits: Hits) -> Expectation;
}

traits!(Explanation: Clone + Debug + Display + Send + Sync);
functions! { Explanation;
    fn tick(it: &Explanation) -> Tick;
    fn from(it: &Explanation) -> BoxId;
    fn to(it: &Explanation) -> BoxId;
    fn is_hit(it: &Explanation) -> bool;
    fn reasons(it: &Explanation) -> &[Reason];
    fn distance(it: &Explanation) -> Option<f32>;
    fn sentence(it: &Explanation, reason: Reason) -> String;
}

traits!(Facing: Clone + Debug + Default + Hash + PartialEq + Copy + Eq + Send + Sync);
const _: [Facing; 2] = [Facing::Left, Facing::Right];

traits!(FileError: Clone + Debug + Display + std::error::Error + PartialEq + Send + Sync);
functions! { FileError;
    fn path(it: &FileError) -> Option<&Path>;
    fn message(it: &FileError) -> &str;
    fn position(it: &FileError) -> Option<(usize, usize)>;
}

traits!(Frame: Clone + Debug + PartialEq + Send + Sync);
fields!(Frame { ticks: u32, cell: Option<Cell>, rearm: bool, velocity: Vec2, data: Data, boxes: Vec<FrameBox> });
functions! { Frame;
    fn new(ticks: u32) -> Frame;
}

traits!(FrameBox: Clone + Debug + PartialEq + Send + Sync);
fields!(FrameBox { index: usize, placed: Placed, data: Data });
functions! { FrameBox;
    fn new(index: usize, placed: Placed) -> FrameBox;
}

traits!(GeometryError: Clone + Debug + Display + std::error::Error + PartialEq + Copy + Send + Sync);
variant!(GeometryError::OutOfRange { what: &'static str, value: f64 });
variant!(GeometryError::Negative { what: &'static str, value: f32 });
variant!(GeometryError::NotPositive { what: &'static str, value: f32 });
const _: fn(usize) -> GeometryError = GeometryError::PointCount;
const _: [GeometryError; 2] = [GeometryError::Flat, GeometryError::NotConvex];

traits!(Hits: Clone + Debug + Display + PartialEq + Send + Sync);
const _: fn(u32) -> Hits = Hits::Times;
const _: fn(u32) -> Hits = Hits::AtLeast;
const _: fn(Vec<Tick>) -> Hits = Hits::At;
const _: fn(Vec<RangeInclusive<Tick>>) -> Hits = Hits::During;
const _: [Hits; 1] = [Hits::Never];

traits!(InvalidData: Clone + Debug + Display + std::error::Error + PartialEq + Send + Sync);

traits!(Layer: Clone + Debug + PartialEq + Send + Sync);
fields!(Layer { name: String, color: Option<Color> });
functions! { Layer;
    fn new(name: impl Into<String>) -> Layer;
}

traits!(Layers: BitAnd + BitOr + BitOrAssign + Clone + Debug + Default + FromIterator<Layers> + Hash + Not + PartialEq + Copy + Eq + Send + Sync);
const _: Layers = Layers::NONE;
const _: Layers = Layers::ALL;
functions! { Layers;
    [const] fn from_bits(bits: u64) -> Layers;
    [const] fn bits(it: Layers) -> u64;
    [const] fn is_empty(it: Layers) -> bool;
    [const] fn intersects(it: Layers, other: Layers) -> bool;
}

traits!(Level: Clone + Debug + Default + PartialEq + Send + Sync);
fields!(Level { settings: Settings, boxes: Vec<LevelBox>, actors: Vec<LevelActor>, expect: Vec<Expectation>, start: Start });
functions! { Level;
    fn validate(it: &Level) -> Result<(), InvalidData>;
    fn layer(it: &mut Level, name: &str) -> Result<Layers, Error>;
    fn spawn(it: &Level, manager: &mut CollisionManager<Game>) -> Result<Vec<BoxId>, Error>;
    fn load(path: impl AsRef<Path>) -> Result<Level, FileError>;
    fn from_ron(text: &str) -> Result<Level, FileError>;
    fn from_ron_with(text: &str, character: impl FnMut(&str) -> Option<Arc<Character>>) -> Result<Level, FileError>;
    fn to_ron(it: &Level) -> Result<String, InvalidData>;
    fn save(it: &Level, path: impl AsRef<Path>) -> Result<(), FileError>;
    fn test(it: &Level) -> Result<(), TestError>;
}

traits!(LevelActor: Clone + Debug + PartialEq + Send + Sync);
fields!(LevelActor { def: ActorDef, path: String, character: Arc<Character>, role: Role });
functions! { LevelActor;
    fn new(def: ActorDef, path: impl Into<String>, character: Arc<Character>) -> LevelActor;
}

traits!(LevelBox: Clone + Debug + PartialEq + Send + Sync);
fields!(LevelBox { def: BoxDef, role: Role });
functions! { LevelBox;
    fn new(def: BoxDef) -> LevelBox;
}

traits!(Phase: Clone + Debug + Hash + PartialEq + Copy + Eq + Send + Sync);
const _: [Phase; 3] = [Phase::Enter, Phase::Stay, Phase::Exit];

traits!(PixelRect: Clone + Debug + Default + Hash + PartialEq + Copy + Eq + Send + Sync);
fields!(PixelRect { x: i32, y: i32, w: u32, h: u32 });
functions! { PixelRect;
    [const] fn new(x: i32, y: i32, w: u32, h: u32) -> PixelRect;
    fn is_hit(it: PixelRect, other: PixelRect) -> bool;
}

traits!(Placed: Clone + Debug + PartialEq + TryFrom<PixelRect> + Send + Sync);
fields!(Placed { shape: Shape, at: Vec2, angle: f32 });
functions! { Placed;
    fn new(shape: Shape, at: impl Into<Vec2>) -> Placed;
    fn angle(it: Placed, angle: f32) -> Placed;
    fn point(at: impl Into<Vec2>) -> Placed;
    fn bounds(it: &Placed) -> Bounds;
    fn outline(it: &Placed) -> Vec<Vec2>;
}

traits!(QueryFilter<'static>: Clone + Debug + PartialEq + Copy + Eq + Send + Sync);
const _: fn(QueryFilter<'static>) -> (Layers, Option<BoxId>, Option<&'static str>, bool) =
    |it| (it.layers, it.ignore_box, it.ignore_owner, it.ignore_leaving);
functions! { QueryFilter;
    [const] fn new(layers: Layers) -> QueryFilter<'static>;
    [const] fn ignore_box(it: QueryFilter<'static>, id: BoxId) -> QueryFilter<'static>;
    [const] fn ignore_owner(it: QueryFilter<'static>, owner: &'static str) -> QueryFilter<'static>;
    [const] fn ignore_leaving(it: QueryFilter<'static>, ignore_leaving: bool) -> QueryFilter<'static>;
}

traits!(Reason: Clone + Debug + PartialEq + Copy + Send + Sync);
const _: fn(BoxId) -> Reason = Reason::Destroyed;
const _: fn(BoxId) -> Reason = Reason::Disabled;
const _: fn(BoxId) -> Reason = Reason::Inactive;
variant!(Reason::Layers { reverse: bool });
variant!(Reason::Apart { gap: f32, overlap: Option<Axes> });
variant!(Reason::PassedThrough { fraction: f32 });
variant!(Reason::Outranked { from: BoxId, to: BoxId });
variant!(Reason::AlreadyHit { tick: Option<Tick> });
variant!(Reason::Cooldown { tick: Option<Tick>, ticks_left: u32 });
variant!(Reason::Spent { max_targets: u32 });
const _: [Reason; 2] = [Reason::SameOwner, Reason::Touching];

traits!(Repeat: Clone + Debug + PartialEq + Copy + Eq + Send + Sync);
const _: fn(u32) -> Repeat = Repeat::Every;
const _: [Repeat; 1] = [Repeat::Once];

traits!(Replay: Clone + Debug + Send + Sync);
functions! { Replay;
    fn new(level: &Level) -> Result<Replay, InvalidData>;
    fn step(it: &mut Replay) -> Events;
    fn manager(it: &Replay) -> &CollisionManager;
    fn box_id(it: &Replay, name: &str) -> Option<BoxId>;
    fn actor(it: &'static Replay, name: &str) -> Option<&'static Actor>;
}

traits!(Role: Clone + Debug + Default + PartialEq + Send + Sync);
fields!(Role { note: String, script: Vec<(Tick, Action)>, on_collide: Vec<Action>, on_hit: Vec<Action>, steer: Option<f32>, hidden: bool, locked: bool });

traits!(Backdrop: Clone + Debug + PartialEq + Send + Sync);
fields!(Backdrop { name: String, picture: String, at: Vec2, scale: f32, opacity: f32, hidden: bool });
fields!(Settings { backdrops: Vec<Backdrop> });
functions! { Backdrop;
    fn new(name: impl Into<String>, picture: impl Into<String>) -> Backdrop;
}

traits!(Settings: Clone + Debug + Default + PartialEq + Send + Sync);
fields!(Settings { name: String, note: String, tick_rate: u32, ticks: u32, touching_hits: bool, expect_no_others: bool, field: Option<Vec2>, layers: Vec<Layer> });

traits!(Shape: Clone + Debug + PartialEq + Send + Sync);
const _: fn(f32, f32) -> Shape = Shape::Rect;
const _: fn(f32) -> Shape = Shape::Circle;
const _: fn(f32, f32) -> Shape = Shape::Capsule;
const _: fn(Arc<[Vec2]>) -> Shape = Shape::Polygon;
functions! { Shape;
    fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Shape;
    fn size(it: &Shape) -> Vec2;
}

traits!(SlideOptions: Clone + Copy + Debug + PartialEq + Send + Sync);
fields!(SlideOptions { solid: Layers, one_way: Layers, drop_through: bool, max_floor_angle: f32, snap: f32, up: Vec2 });
functions! { SlideOptions;
    [const] fn new(solid: Layers) -> SlideOptions;
    [const] fn top_down(solid: Layers) -> SlideOptions;
    fn one_way(it: SlideOptions, one_way: Layers) -> SlideOptions;
    fn drop_through(it: SlideOptions, drop_through: bool) -> SlideOptions;
    fn max_floor_angle(it: SlideOptions, degrees: f32) -> SlideOptions;
    fn snap(it: SlideOptions, snap: f32) -> SlideOptions;
    fn up(it: SlideOptions, up: impl Into<Vec2>) -> SlideOptions;
}
traits!(Movement: Clone + Copy + Debug + PartialEq + Send + Sync);
fields!(Movement { position: Vec2, velocity: Vec2, carried: Vec2, crushed_by: Option<BoxId> });
fields!(Movement { floor: Option<CastHit>, wall: Option<CastHit>, ceiling: Option<CastHit> });
functions! { CollisionManager;
    fn move_and_slide_with(it: &mut CollisionManager<Game>, id: BoxId, velocity: impl Into<Vec2>, options: SlideOptions) -> Result<Movement, Error>;
}
functions! { Actor;
    fn advance_and_slide(it: &mut Actor, manager: &mut CollisionManager<Game>, body: &str, velocity: impl Into<Vec2>, options: SlideOptions) -> Result<Movement, Error>;
}

traits!(Slide: Clone + Debug + PartialEq + Send + Sync);
fields!(Slide { position: Vec2, hits: Vec<CastHit> });

traits!(Start: Clone + Debug + Default + PartialEq + Send + Sync);

traits!(TestError: Clone + Debug + Display + std::error::Error + PartialEq + Send + Sync);

traits!(Tick: Clone + Debug + Default + Display + Hash + Ord + PartialEq + PartialOrd + Copy + Eq + Send + Sync);

traits!(Value: Clone + Debug + From<&'static str> + From<String> + From<bool> + From<f64> + From<i32> + From<i64> + PartialEq + Send + Sync);
const _: fn(bool) -> Value = Value::Bool;
const _: fn(i64) -> Value = Value::Int;
const _: fn(f64) -> Value = Value::Float;
const _: fn(String) -> Value = Value::Text;
functions! { Value;
    fn as_bool(it: &Value) -> Option<bool>;
    fn as_int(it: &Value) -> Option<i64>;
    fn as_float(it: &Value) -> Option<f64>;
    fn as_text(it: &Value) -> Option<&str>;
}

traits!(Vec2: Add + AddAssign + Clone + Debug + Default + Div<f32> + From<[f32; 2]> + From<(f32, f32)> + Into<[f32; 2]> + Into<(f32, f32)> + Mul<f32> + MulAssign<f32> + Neg + PartialEq + Sub + SubAssign + Copy + Send + Sync);
fields!(Vec2 { x: f32, y: f32 });
const _: Vec2 = Vec2::ZERO;
functions! { Vec2;
    [const] fn new(x: f32, y: f32) -> Vec2;
    fn dot(it: Vec2, other: Vec2) -> f32;
    fn length(it: Vec2) -> f32;
}

// Swings, lines of sight, clashes, invulnerability and the filter.
fields!(BoxDef { swing: bool, stopped_by: Layers, origin: Option<Vec2>, invulnerable_for: u32, clash: Option<i32> });
functions! { BoxDef;
    fn swing(it: BoxDef, swing: bool) -> BoxDef;
    fn stopped_by(it: BoxDef, layers: Layers) -> BoxDef;
    fn origin(it: BoxDef, origin: Vec2) -> BoxDef;
    fn invulnerable_for(it: BoxDef, ticks: u32) -> BoxDef;
    fn clash(it: BoxDef, clash: i32) -> BoxDef;
}
functions! { CollisionManager;
    fn set_filter(it: &mut CollisionManager<Game>, allows: impl Fn(&Game, Event, &CollisionManager<Game>) -> bool + Send + Sync + 'static);
    fn clear_filter(it: &mut CollisionManager<Game>);
    fn is_beaten(it: &CollisionManager<Game>, id: BoxId) -> Result<bool, Error>;
    fn invulnerable_ticks(it: &CollisionManager<Game>, id: BoxId) -> Result<u32, Error>;
}
const _: [Blocked; 4] = [Blocked::Filtered, Blocked::Obstructed, Blocked::Clashed, Blocked::Invulnerable];
const _: Reason = Reason::Filtered;
variant!(Reason::SwungThrough { turned: BoxId, fraction: f32 });
variant!(Reason::Obstructed { by: BoxId });
variant!(Reason::Clashed { with: Option<BoxId>, beaten: bool });
variant!(Reason::Invulnerable { ticks_left: u32 });
const _: fn(bool) -> Action = Action::Swing;
const _: fn(Layers) -> Action = Action::StoppedBy;
const _: fn(Option<Vec2>) -> Action = Action::Origin;
const _: fn(u32) -> Action = Action::InvulnerableFor;
const _: fn(Option<i32>) -> Action = Action::Clash;
const _: fn(f32, f32) -> Action = Action::Stance;
const _: fn(Vec2, f32) -> Action = Action::SwingBy;
const _: fn(String, u32) -> Action = Action::Refuse;

// Motion in levels, children, copies, walkers and projectiles.
fields!(Role { script_period: Option<u32>, parent: Option<String>, template: bool, lifetime: Option<u32>, pivot: Option<Vec2>, walker: Option<Box<Walker>> });
traits!(Walker: Clone + Debug + Default + PartialEq + Send + Sync);
fields!(Walker { solid: Vec<String>, one_way: Vec<String>, speed: f32, gravity: f32, jump: f32, body: Option<String>, idle: Option<String>, walk: Option<String>, air: Option<String> });
traits!(Easing: Clone + Debug + PartialEq + Eq + Copy + Send + Sync);
const _: [Easing; 3] = [Easing::In, Easing::Out, Easing::InOut];
const _: [fn(Vec2) -> Action; 2] = [Action::Accelerate, Action::Walk];
const _: fn(f32) -> Action = Action::Spin;
const _: fn(Vec2, u32) -> Action = Action::Glide;
const _: fn(f32, u32) -> Action = Action::TurnTo;
const _: fn(Easing, Box<Action>) -> Action = Action::Ease;
const _: fn(u32, Box<Action>) -> Action = Action::Every;
const _: [fn(String) -> Action; 2] = [Action::Spawn, Action::Spare];
const _: fn(String, u32, f32) -> Action = Action::Fan;
const _: fn(Vec2, f32, Vec2) -> Action = Action::SpinBy;
const _: Action = Action::Jump;
functions! { Replay;
    fn fault(it: &Replay) -> Option<String>;
}
fields!(Frame { spawns: Vec<FrameSpawn> });
traits!(FrameSpawn: Clone + Debug + PartialEq + Send + Sync);
fields!(FrameSpawn { clip: String, at: Vec2, angle: f32, lifetime: u32, pierces: bool });
functions! { FrameSpawn;
    fn new(clip: impl Into<String>) -> FrameSpawn;
}
traits!(Projectile: Clone + Debug + PartialEq + Send + Sync);
fields!(Projectile { def: ActorDef, lifetime: u32, pierces: bool });
functions! { Actor;
    fn take_spawns(it: &mut Actor, manager: &CollisionManager<Game>) -> Vec<Projectile>;
}

// Fights.
traits!(BoxKind: Clone + Copy + Debug + PartialEq + Eq + Hash + Send + Sync);
const _: [BoxKind; 5] = [BoxKind::Attack, BoxKind::Hurt, BoxKind::Guard, BoxKind::Push, BoxKind::Other];
fields!(BoxDef { kind: Option<BoxKind> });
functions! { BoxDef;
    fn kind(it: BoxDef, kind: BoxKind) -> BoxDef;
}
fields!(Character { reactions: Option<Reactions> });
traits!(Reactions: Clone + Debug + PartialEq + Send + Sync);
fields!(Reactions { rest: String, hit: String, guard: Option<String> });
functions! { Reactions;
    fn new(rest: impl Into<String>, hit: impl Into<String>) -> Reactions;
}
traits!(Impact: Clone + Copy + Debug + PartialEq + Send + Sync);
fields!(Impact { hitstop: u32, stun: u32, pushback: f32, is_guarded: bool });
functions! { CollisionManager;
    fn react(it: &mut CollisionManager<Game>, hit: Event, actors: &mut [Actor]) -> Result<Option<Impact>, Error>;
    fn keep_apart(it: &mut CollisionManager<Game>, actors: &mut [Actor]) -> Result<(), Error>;
}
functions! { Actor;
    fn is_stunned(it: &Actor) -> bool;
    fn is_free(it: &Actor) -> bool;
}
fields!(Expectation { data: Data, damage: Option<f64>, advantage: Option<i32>, guaranteed: bool });
const _: fn(Option<BoxKind>) -> Action = Action::Kind;
const _: fn(Box<Action>) -> Action = Action::WhenFree;

// Calls on slices.
functions! { BoxId;
    [const] fn bits(it: BoxId) -> u64;
    [const] fn from_bits(bits: u64) -> BoxId;
}
functions! { CollisionManager;
    fn set_positions(it: &mut CollisionManager<Game>, ids: &[impl Into<BoxId> + Copy], at: &[impl Into<Vec2> + Copy]) -> Result<(), Error>;
    fn read_events(it: &CollisionManager<Game>, first: usize, into: &mut [impl From<Event>]) -> usize;
}
const _: fn(Error) -> Option<[usize; 2]> =
    |error| if let Error::UnequalLengths { ids, positions, .. } = error { Some([ids, positions]) } else { None };

// The live link.
functions! { Actor;
    fn set_character(it: &mut Actor, manager: &mut CollisionManager<Game>, character: &Arc<Character>) -> Result<(), Error>;
}
traits!(LiveLink: Debug + Send + Sync);
const _: u16 = LiveLink::PORT;
functions! { LiveLink;
    fn connect(manager: &mut CollisionManager<Game>, port: u16) -> std::io::Result<LiveLink>;
    fn with_endpoint(manager: &mut CollisionManager<Game>) -> (LiveLink, LiveEndpoint);
    fn watch(it: &LiveLink, manager: &mut CollisionManager<Game>);
    fn is_connected(it: &LiveLink) -> bool;
    fn may_tick(it: &LiveLink) -> bool;
    fn swap_characters(it: &LiveLink, manager: &mut CollisionManager<Game>, actors: &mut [Actor]) -> usize;
}
traits!(LiveEndpoint: Debug + Send);
functions! { LiveEndpoint;
    fn set_open(it: &mut LiveEndpoint, is_open: bool);
    fn take_message(it: &mut LiveEndpoint) -> Option<Vec<u8>>;
    fn receive(it: &mut LiveEndpoint, message: &[u8]) -> bool;
}

fields!(Clip { data: Data });
variant!(Reason::Overloaded { crowd: BoxId });

// Actors may come from any iterator.
const _: fn(&mut CollisionManager<Game>, &LiveLink, Event, &mut BTreeMap<u8, Actor>) = |manager, link, hit, actors| {
    let _ = manager.react(hit, actors.values_mut());
    let _ = manager.keep_apart(actors.values_mut());
    link.swap_characters(manager, actors.values_mut());
};
