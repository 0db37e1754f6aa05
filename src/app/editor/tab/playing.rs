//! Playing a level with the keys.

use std::cmp::Reverse;

use super::effect::Effect;
use super::playback::{DEFAULT_STEERING_SPEED, Stage, TickSource};
use super::{FrameInput, Tab};
use crate::app::editor::document::{Document, Edit};
use crate::app::editor::items::{Item, ItemKey};
use crate::app::editor::motion::{action_clips, guess_walker, standing_place};
use crate::collision::{BoxDef, Layers};
use crate::geometry::{Bounds, Vec2};
use crate::level::{Action, Level, LevelBox, Settings, Walker};
use crate::support::text::printable;

const PLAY: &str = "Play";
/// A play shows about this many of the walker's heights from top to bottom, if it was too small to see.
const HEIGHTS_IN_SIGHT: f32 = 12.0;
/// In points of the screen.
const SMALLEST_WALKER: f32 = 24.0;

impl Tab {
    /// The item that the keys steer in a run: one marked for it, a selected one first, or else the only one selected.
    pub fn steered<'a>(&'a self, document: &'a Document) -> Option<Item<'a>> {
        let items = document.as_level().filter(|_| !document.is_live())?.items();
        let mut selected = items.selected(&self.selection);
        let marked = selected.clone().chain(items.steerable()).find(|item| item.role.is_steered());
        marked.or_else(|| selected.next().filter(|_| selected.next().is_none()))
    }

    /// Runs the level from its start with a walker for the keys, and first makes one if there is none.
    pub fn play(&mut self, document: &mut Document) {
        self.playback.take_drive(&*self.level(document));
        let Some(key) = self.player(document).or_else(|| self.add_player(document)) else { return };
        self.select(document, [key].into());
        if self.items(document).get(key).is_some_and(|item| item.role.walker.is_none()) {
            self.make_walkers(document, PLAY);
        }
        // A period would repeat what is played.
        self.edit(document, PLAY, Edit::boxes([key], |item| item.role.script_period = None));
        if !self.items(document).level().expects_something() {
            self.edit(document, PLAY, Edit::settings(Settings::make_time_to_steer));
        }
        self.catch_up(document);
        let zoom = self.viewpoint.map_or(1.0, |viewpoint| viewpoint.zoom);
        match self.body_of(document, key) {
            Some(body) if body.size().y * zoom < SMALLEST_WALKER => {
                self.effects.push(Effect::Frame(body.grown(body.size().y * HEIGHTS_IN_SIGHT / 2.0)));
            }
            Some(_) => {}
            None => self.warn("It has no box for the solids to stop. Draw one in its character.".into()),
        }
        self.playback.play(&*self.level(document));
        self.is_playing = true;
    }

    /// Has each selected item walk among the likely solids, and stands it on one.
    pub fn make_walkers(&mut self, document: &mut Document, label: &'static str) {
        self.catch_up(document);
        let level = self.level(document);
        let start = level.start();
        let keys: Vec<_> =
            self.selected(document).filter(|item| item.role.parent.is_none()).map(|item| item.key).collect();
        for key in keys {
            let character = level.keyed_actors().get(key).map(|actor| &*actor.character);
            let body = body_in(&start, key, character.and_then(|character| Walker::default().body_in(character)));
            let walker = guess_walker(&level, body.map_or(16.0, |body| body.size().y.max(1.0)), character);
            let children = self.items(document).descendants(&[key].into(), |_| true);
            let is_own = |id| start.key(id).whole() == key || children.contains(&start.key(id).whole());
            let by = body.and_then(|body| standing_place(start.manager(), body, &walker, is_own));
            let name = printable(&self.items(document).get(key).map(|item| item.def.name.clone()).unwrap_or_default())
                .into_owned();
            let walker = match by {
                Some(_) => walker,
                None => Walker { gravity: 0.0, ..walker },
            };
            self.inform(match walker.layers().map(String::as_str).collect::<Vec<_>>().join(", ") {
                solids if solids.is_empty() => {
                    format!("{name} walks freely, since no layer looks solid. Choose some in the inspector.")
                }
                solids => format!("{name} walks among {solids}. The inspector has the other choices."),
            });
            let edit = Edit::boxes([key], move |item| {
                item.role.walker = Some(walker.clone().into());
                item.role.steer = None;
                item.role.pivot = None;
                item.def.at += by.filter(|_| !item.role.template).unwrap_or_default();
            });
            self.edit(document, label, edit);
        }
    }

    /// Keeps the drive, and then expects of the level the hits that it had.
    pub fn keep_drive_as_test(&mut self, document: &mut Document) {
        self.keep_drive(document);
        self.commit(document);
        self.keep_run(document);
    }

    pub(super) fn take_input(&mut self, document: &Document, input: FrameInput) {
        let Some(item) = self.steered(document) else { return self.playback.steer(None) };
        let key = item.key;
        let mut presses = Vec::new();
        let held = match &item.role.walker {
            Some(walker) => {
                let character = self.items(document).actor(key).map(|actor| &actor.character);
                let clip = input.digit.zip(character).and_then(|(digit, character)| {
                    action_clips(character, walker).get(digit - 1).map(|clip| clip.name.clone())
                });
                presses.extend(clip.map(Action::Play));
                let from_side = !walker.is_seen_from_above();
                presses.extend((from_side && input.jumps).then_some(Action::Jump));
                Action::Walk(Vec2 {
                    y: if from_side { input.arrows.y.max(0.0) } else { input.arrows.y },
                    ..input.arrows
                })
            }
            None => Action::Velocity(input.arrows * item.role.steer.unwrap_or(DEFAULT_STEERING_SPEED)),
        };
        let is_held = input.arrows != Vec2::ZERO && held != Action::Walk(Vec2::ZERO);
        self.is_playing |= matches!(held, Action::Walk(_)) && (is_held || !presses.is_empty());
        self.playback.steer(is_held.then_some((key, held)));
        for action in presses {
            self.playback.press(key, action);
        }
    }

    /// Has the camera follow the walker from the first key of a play until the run pauses.
    pub(super) fn follow_walker(&mut self, document: &Document) {
        self.is_playing &= self.playback.is_running();
        let stage = self.playback.shown();
        let walker = self.steered(document).filter(|item| self.is_playing && stage.is_alive(item.key));
        if let Some(at) = walker.map(|item| stage.transform(item.key).at) {
            self.effects.push(Effect::Follow(at));
        }
    }

    /// The likeliest to be meant: what walks already comes before an actor, and that before a box that hits something.
    fn player(&self, document: &Document) -> Option<ItemKey> {
        let rank = |item: Item| {
            let is_selected = self.selection.range(item.key..).next().is_some_and(|key| key.whole() == item.key);
            let role = item.role;
            let is_actor = item.key.is_actor();
            // An actor without a script that is selected was probably just added to be played.
            let is_new = is_actor && role.script.is_empty();
            let is_box_to_try = role.steer.is_some() || (is_selected && !item.def.dst.is_empty());
            let rank =
                [is_selected && (role.walker.is_some() || is_new), role.walker.is_some(), is_actor, is_box_to_try];
            rank.contains(&true).then_some((rank, is_selected, Reverse(item.key)))
        };
        let may_walk = |item: &Item| item.key.part().is_none() && item.role.parent.is_none() && !item.role.template;
        self.items(document).iter().filter(may_walk).filter_map(rank).max().map(|(.., Reverse(key))| key)
    }

    /// A box that hits every layer, so that the log tells what it meets.
    fn add_player(&mut self, document: &mut Document) -> Option<ItemKey> {
        let settings = self.items(document).level().settings.clone();
        let at = self.middle_of_canvas().map(f32::round);
        let every_layer = (0..settings.layers.len()).map(Layers::only).collect();
        let player = LevelBox::new(BoxDef::rect(12.0, 24.0).named("player").at(at.x, at.y).dst(every_layer));
        self.select(document, Default::default());
        self.edit(document, PLAY, Edit::Insert(Level { settings, boxes: vec![player], ..Level::default() }.into()));
        self.selection.first().copied()
    }

    fn body_of(&self, document: &Document, key: ItemKey) -> Option<Bounds> {
        let actor = self.items(document).actor(key);
        let part = actor.and_then(|actor| actor.role.walker.as_ref()?.body_in(&actor.character));
        body_in(self.playback.shown(), key, part)
    }
}

/// `part` is for an actor.
fn body_in(stage: &Stage, key: ItemKey, part: Option<usize>) -> Option<Bounds> {
    Some(stage.manager().placed(stage.id(key.with_part(part))?).ok()?.bounds())
}
