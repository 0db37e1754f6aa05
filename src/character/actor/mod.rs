//! A character being played on a manager.

mod reacting;
mod swapping;

use std::collections::BTreeMap;
use std::sync::Arc;

#[cfg(feature = "cli")]
pub(crate) use reacting::Activity;

use super::playhead::{FrameEntry, Playhead, Progress, check_speed};
use super::prepared::Prepared;
use super::projectile::{DueSpawns, Projectile};
use super::stun::Stun;
use super::{ActorDef, Cell, Character, Clip, Facing, Frame, FrameSpawn, Stance};
use crate::collision::{BoxDef, BoxId, CollisionManager, Data, Error, Tick};
use crate::geometry::{Transform, Vec2, check_point};

/// A character being played on a manager: it keeps its boxes where its current frame has them.
///
/// Each tick, call [`advance`](Self::advance), then whatever the player's input asks for, then the manager's pass.
/// Every call takes the manager that it was spawned on. To snapshot a game, clone its actors with the manager.
///
/// ```
/// use std::sync::Arc;
/// use hitscope::{Actor, ActorDef, Character, CollisionManager, Facing};
///
/// let knight = Arc::new(Character::load("levels/characters/knight.ron")?);
/// let mut manager = CollisionManager::new();
/// let mut hero = Actor::spawn(&mut manager, &knight, &ActorDef::named("hero"))?;
/// let rival = Actor::spawn(&mut manager, &knight, &ActorDef::named("rival").at(24.0, 0.0).facing(Facing::Left))?;
///
/// hero.play(&mut manager, "slash")?;
/// let mut hits = 0;
/// while hero.clip().name == "slash" {
///     hero.advance(&mut manager, (0.0, 0.0))?;
///     hits += manager.process_collide().hits().filter(|hit| rival.owns(hit.to())).count();
/// }
/// assert_eq!(hits, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Actor {
    name: Arc<str>,
    character: Arc<Character>,
    prepared: Arc<Prepared>,
    /// It is a replay's, whose level has been checked for all its actions.
    is_replayed: bool,
    /// One for each of the character's boxes, and whether its own switch is on.
    boxes: Vec<(BoxId, bool)>,
    at: Vec2,
    stance: Stance,
    enabled: bool,
    playhead: Playhead,
    speed: f32,
    frozen_steps: u32,
    start: ClipStart,
    /// The manager's last pass when it entered its frame.
    entered_after: Option<Tick>,
    due_spawns: DueSpawns,
    /// Its `rename_layers`, for its projectiles.
    renames: BTreeMap<String, String>,
    /// It is another actor's, and so does not react.
    is_projectile: bool,
    stun: Option<Stun>,
    /// It has sat out its latest step.
    was_frozen: bool,
    /// The tick on which it began the move that it is in the first round of.
    move_began: Option<Tick>,
}

/// A clip that is started before a tick's motion sits out its first step, or its first frame would be a tick short.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ClipStart {
    /// It was started when this was the manager's last pass.
    After(Option<Tick>),
    SitsOut,
    UnderWay,
}

impl Actor {
    /// Creates the character's boxes on the manager, and starts a clip.
    ///
    /// It validates the character, unless another actor of the same `Arc` is alive.
    pub fn spawn<G>(
        manager: &mut CollisionManager<G>,
        character: &Arc<Character>,
        def: &ActorDef,
    ) -> Result<Self, Error> {
        let prepared = Prepared::of(character);
        prepared.validate()?;
        def.check_renames(character)?;
        if let Some(name) = &def.clip {
            character.clip_index(name)?;
        }
        check_point(def.at)?;
        check_speed(def.speed)?;
        prepared.check_stance(def.stance())?;
        Self::create(manager, character, def, prepared)
    }

    /// Starts the first clip if the one named is gone, as it may be while the character is being edited.
    pub(crate) fn spawn_valid<G>(
        manager: &mut CollisionManager<G>,
        character: &Arc<Character>,
        def: &ActorDef,
    ) -> Result<Self, Error> {
        Ok(Self { is_replayed: true, ..Self::create(manager, character, def, Prepared::of(character))? })
    }

    fn create<G>(
        manager: &mut CollisionManager<G>,
        character: &Arc<Character>,
        def: &ActorDef,
        prepared: Arc<Prepared>,
    ) -> Result<Self, Error> {
        let table = manager.join_layers(def.layer_names(character))?;
        let owner = def.owner.clone().or(Some(def.name.clone()));
        let boxes = character.boxes.iter().map(|item| {
            let name = def.name_of(&item.def.name);
            BoxDef { name, at: def.at, owner: owner.clone(), enabled: def.enabled, ..item.def.clone() }
                .with_layers_mapped(&table)
        });
        let clip = def.clip.as_ref().and_then(|name| character.clip_index(name).ok()).unwrap_or(0);
        let mut actor = Self {
            name: def.name.as_str().into(),
            character: character.clone(),
            prepared,
            is_replayed: false,
            boxes: manager.create_parts(boxes)?.into_iter().map(|id| (id, true)).collect(),
            at: def.at,
            stance: def.stance(),
            enabled: def.enabled,
            playhead: Playhead::at_start_of(clip),
            speed: 1.0,
            frozen_steps: 0,
            start: ClipStart::After(manager.tick()),
            entered_after: None,
            due_spawns: DueSpawns::default(),
            renames: def.rename_layers.clone(),
            is_projectile: def.is_projectile,
            stun: None,
            was_frozen: false,
            move_began: None,
        };
        actor.begin_clip(manager, clip);
        actor.set_speed(manager, def.speed)?;
        actor.enter_frame(manager, FrameEntry { starts_over: true, rearms: actor.frame().rearm })?;
        Ok(actor)
    }

    /// Destroys its boxes.
    pub fn destroy<G>(self, manager: &mut CollisionManager<G>) {
        // A box that the game has destroyed already needs nothing more.
        for id in self.boxes() {
            let _ = manager.rearm(id).and_then(|()| manager.destroy_box(id));
        }
    }

    /// One tick: unless it is frozen, it moves by `velocity` plus its frame's, and then its clip goes on by its speed.
    /// A move that would leave the range is not made. While it is stunned, its pushback takes the place of `velocity`.
    pub fn advance<G>(&mut self, manager: &mut CollisionManager<G>, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let velocity = velocity.into();
        self.check(manager)?;
        check_point(velocity)?;
        let Some(travel) = self.play_on(manager)? else { return Ok(()) };
        let to = self.at + if self.is_stunned() { travel } else { velocity + travel };
        if check_point(to).is_ok() { self.put_boxes(manager, to, false) } else { Ok(()) }
    }

    /// [`advance`](Self::advance) without the move. It gives how far its frames and any pushback would move it, unless it
    /// is frozen.
    pub(crate) fn play_on<G>(&mut self, manager: &mut CollisionManager<G>) -> Result<Option<Vec2>, Error> {
        if self.stun.is_some_and(|stun| !stun.has_steps_left()) {
            self.recover(manager)?;
        }
        self.tell_live_link(manager);
        self.was_frozen = self.is_frozen();
        if let ClipStart::After(tick) = self.start {
            self.start = if tick == manager.tick() { ClipStart::SitsOut } else { ClipStart::UnderWay };
        }
        if self.frozen_steps > 0 {
            self.frozen_steps -= 1;
            for id in self.boxes() {
                manager.freeze(id, 1)?;
            }
            return Ok(None);
        }
        let plays = self.start == ClipStart::UnderWay;
        self.start = ClipStart::UnderWay;
        let Self { playhead, character, due_spawns, speed, stun, .. } = self;
        let note = |entered: Playhead| due_spawns.note(character, entered.clip, entered.frame);
        let progress =
            if plays { playhead.advance(character, *speed, stun.is_none(), note) } else { Progress::default() };
        if self.move_began.is_some() && (progress.entry.is_some_and(|entry| entry.starts_over) || self.has_ended()) {
            self.move_began = None;
        }
        if let Some(entry) = progress.entry {
            self.enter_frame(manager, entry)?;
        }
        let mut travel = self.stance.vector(progress.travel);
        if let Some(stun) = &mut self.stun {
            travel.x += stun.step(manager.tick());
        }
        Ok(Some(travel))
    }

    /// The projectiles of the frames that it has entered since the last call, starting from where it is now. A game spawns
    /// them, and ends each when its lifetime is over or it has hit.
    pub fn take_spawns<G>(&mut self, manager: &CollisionManager<G>) -> Vec<Projectile> {
        let owner = self.boxes().next().and_then(|id| manager.owner(id).ok()?);
        let Stance { facing, scale, .. } = self.stance;
        let place = self.transform();
        let projectile = |spawn: &FrameSpawn| {
            let Transform { at, angle, .. } = place.then(Transform::new(spawn.at * scale, spawn.angle));
            let def = ActorDef {
                at,
                facing,
                scale,
                angle,
                clip: Some(spawn.clip.clone()),
                owner: owner.map(Into::into),
                rename_layers: self.renames.clone(),
                is_projectile: true,
                ..ActorDef::named(&*self.name)
            };
            Projectile { def, lifetime: spawn.lifetime, pierces: spawn.pierces }
        };
        self.due_spawns.take(&self.character).into_iter().map(projectile).collect()
    }

    /// Starts a clip from its first frame, which re-arms the actor's attacks. It does nothing while the actor is stunned.
    pub fn play<G>(&mut self, manager: &mut CollisionManager<G>, clip: &str) -> Result<(), Error> {
        self.check(manager)?;
        let index = self.character.clip_index(clip)?;
        self.recover_if_due(manager)?;
        if self.is_stunned() { Ok(()) } else { self.switch_to(manager, index) }
    }

    /// Moves its pivot. A sweep tests the way there.
    pub fn set_position<G>(&mut self, manager: &mut CollisionManager<G>, at: impl Into<Vec2>) -> Result<(), Error> {
        self.put(manager, at.into(), false)
    }

    /// Puts its pivot somewhere else, without a sweep.
    pub fn teleport<G>(&mut self, manager: &mut CollisionManager<G>, at: impl Into<Vec2>) -> Result<(), Error> {
        self.put(manager, at.into(), true)
    }

    /// Turns it to look one way, unless it is stunned. Turning is not swept.
    pub fn face<G>(&mut self, manager: &mut CollisionManager<G>, facing: Facing) -> Result<(), Error> {
        self.check(manager)?;
        self.recover_if_due(manager)?;
        if self.stance.facing == facing || self.is_stunned() { Ok(()) } else { self.turn_round(manager) }
    }

    pub(crate) fn turn_round<G>(&mut self, manager: &mut CollisionManager<G>) -> Result<(), Error> {
        self.stance.facing = Facing::left_if(self.stance.facing == Facing::Right);
        self.pose(manager)
    }

    /// Scales its boxes and its frames' velocities.
    pub fn set_scale<G>(&mut self, manager: &mut CollisionManager<G>, scale: f32) -> Result<(), Error> {
        let stance = Stance { scale, ..self.stance };
        self.check(manager)?;
        self.prepared.check_stance(stance)?;
        self.stance = stance;
        self.pose(manager)
    }

    /// Turns its boxes and its frames' velocities about its pivot, in degrees clockwise on screen, after its facing.
    pub fn set_angle<G>(&mut self, manager: &mut CollisionManager<G>, degrees: f32) -> Result<(), Error> {
        let stance = Stance { angle: degrees, ..self.stance };
        self.check(manager)?;
        if !self.is_replayed {
            self.prepared.check_stance(stance)?;
        }
        self.stance = stance;
        self.pose(manager)
    }

    /// Sets how many ticks of its clip pass in each [`advance`](Self::advance), from 0 to 1,000.
    ///
    /// No attack is skipped: time stops at the start of a frame with an attack box that would go untested, and the rest
    /// is lost. A skipped frame still re-arms, and the frames' velocities carry it as far at any speed.
    pub fn set_speed<G>(&mut self, manager: &mut CollisionManager<G>, speed: f32) -> Result<(), Error> {
        self.check(manager)?;
        check_speed(speed)?;
        self.speed = speed;
        self.boxes().next().map_or(Ok(()), |first| manager.set_actor_speed(first, speed))
    }

    /// Takes all its boxes out of play, or lets them back in. It goes on moving and playing.
    pub fn set_enabled<G>(&mut self, manager: &mut CollisionManager<G>, enabled: bool) -> Result<(), Error> {
        self.check(manager)?;
        self.enabled = enabled;
        for &(id, is_on) in &self.boxes {
            manager.set_enabled(id, enabled && is_on)?;
        }
        Ok(())
    }

    /// Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable.
    pub fn set_box_enabled<G>(
        &mut self,
        manager: &mut CollisionManager<G>,
        name: &str,
        enabled: bool,
    ) -> Result<(), Error> {
        self.check(manager)?;
        let index = self.character.box_index(name)?;
        self.boxes[index].1 = enabled;
        self.set_enabled(manager, self.enabled)
    }

    /// Makes all its attacks forget whom they have hit.
    pub fn rearm<G>(&self, manager: &mut CollisionManager<G>) -> Result<(), Error> {
        self.check(manager)?;
        for id in self.boxes() {
            manager.rearm(id)?;
        }
        Ok(())
    }

    /// Hitstop: it skips its next `ticks` calls of [`advance`](Self::advance), in place of any freeze that it had.
    pub fn freeze(&mut self, ticks: u32) {
        self.frozen_steps = ticks;
    }

    /// Whether it will skip its next [`advance`](Self::advance).
    pub fn is_frozen(&self) -> bool {
        self.frozen_steps > 0
    }

    /// The name that it was spawned with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that it plays.
    pub fn character(&self) -> &Arc<Character> {
        &self.character
    }

    /// Where its pivot is.
    pub fn position(&self) -> Vec2 {
        self.at
    }

    /// Which way it looks.
    pub fn facing(&self) -> Facing {
        self.stance.facing
    }

    /// Its scale.
    pub fn scale(&self) -> f32 {
        self.stance.scale
    }

    /// Its angle, in degrees clockwise.
    pub fn angle(&self) -> f32 {
        self.stance.angle
    }

    /// How many ticks of its clip pass on each tick.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether its own switch is on.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// The clip that it is playing.
    pub fn clip(&self) -> &Clip {
        &self.character.clips[self.playhead.clip]
    }

    /// The index of the current frame in that clip.
    pub fn frame_index(&self) -> usize {
        self.playhead.frame
    }

    /// The current frame, as authored.
    pub fn frame(&self) -> &Frame {
        &self.clip().frames[self.playhead.frame]
    }

    /// The part of the sheet to draw. Its top-left corner goes `offset - pivot` from the position, scaled, mirrored
    /// and then turned about the position.
    pub fn cell(&self) -> Option<Cell> {
        self.frame().cell
    }

    /// The current frame's velocity for a tick of the clip: scaled, mirrored and turned.
    pub fn frame_velocity(&self) -> Vec2 {
        self.stance.vector(self.frame().velocity)
    }

    /// The current frame's data. That of a box is read from the manager.
    pub fn data(&self) -> &Data {
        &self.frame().data
    }

    /// Its boxes, in the order of its character's.
    #[inline]
    pub fn boxes(&self) -> impl Iterator<Item = BoxId> {
        self.boxes.iter().map(|&(id, _)| id)
    }

    /// The box that has this name in the character.
    pub fn box_id(&self, name: &str) -> Result<BoxId, Error> {
        self.character.box_index(name).map(|index| self.boxes[index].0)
    }

    /// Whether the box is one of its own.
    pub fn owns(&self, id: BoxId) -> bool {
        self.boxes().any(|own| own == id)
    }

    /// How many ticks of its clip are over.
    #[cfg(feature = "editor")]
    pub(crate) fn clip_tick(&self) -> u32 {
        self.playhead.tick(&self.character)
    }

    fn switch_to<G>(&mut self, manager: &mut CollisionManager<G>, clip: usize) -> Result<(), Error> {
        // A frame that no pass has seen sends nothing off.
        if self.entered_after == manager.tick() {
            self.due_spawns.take_back(self.playhead.clip, self.playhead.frame);
        }
        self.begin_clip(manager, clip);
        self.enter_frame(manager, FrameEntry::NEW_CLIP)
    }

    fn begin_clip<G>(&mut self, manager: &CollisionManager<G>, clip: usize) {
        self.playhead = Playhead::at_start_of(clip);
        self.start = ClipStart::After(manager.tick());
        self.due_spawns.note(&self.character, clip, 0);
        self.move_began = self.character.is_busy_in(self.clip()).then(|| manager.tick().map_or(Tick(0), Tick::next));
    }

    pub(crate) fn has_spawns(&self) -> bool {
        !self.due_spawns.is_empty()
    }

    /// Whether its clip is over, and holds its last frame.
    pub(crate) fn has_ended(&self) -> bool {
        self.playhead.has_ended(&self.character)
    }

    pub(crate) fn transform(&self) -> Transform {
        Transform { at: self.at, angle: self.stance.angle, is_mirrored: self.stance.facing == Facing::Left }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether all its boxes still exist. Every call asks first, so that one that is refused has changed nothing.
    pub(super) fn check<G>(&self, manager: &CollisionManager<G>) -> Result<(), Error> {
        match self.boxes().find(|&id| !manager.contains(id)) {
            Some(id) => Err(Error::NoSuchBox(id)),
            None => Ok(()),
        }
    }

    fn put<G>(&mut self, manager: &mut CollisionManager<G>, at: Vec2, teleports: bool) -> Result<(), Error> {
        self.check(manager)?;
        check_point(at)?;
        self.put_boxes(manager, at, teleports)
    }

    #[inline]
    fn put_boxes<G>(&mut self, manager: &mut CollisionManager<G>, at: Vec2, teleports: bool) -> Result<(), Error> {
        self.at = at;
        for id in self.boxes() {
            manager.set_pivot(id, at, teleports)?;
        }
        Ok(())
    }

    fn enter_frame<G>(&mut self, manager: &mut CollisionManager<G>, entry: FrameEntry) -> Result<(), Error> {
        self.entered_after = manager.tick();
        if entry.starts_over {
            for id in self.boxes() {
                manager.start_swing_afresh(id);
            }
        }
        if entry.rearms {
            self.rearm(manager)?;
        }
        self.pose(manager)
    }

    fn pose<G>(&self, manager: &mut CollisionManager<G>) -> Result<(), Error> {
        let frame = self.frame();
        let data = self.prepared.frame_data(self.playhead.clip, self.playhead.frame);
        for (index, id) in self.boxes().enumerate() {
            match frame.boxes.iter().zip(&*data).find(|(item, _)| item.index == index) {
                Some((item, data)) => {
                    manager.set_pose(id, self.stance.placed(&item.placed), self.stance.transform(), data.as_ref())?;
                }
                None => manager.unplace(id)?,
            }
        }
        self.tell_live_link(manager);
        Ok(())
    }
}
