//! The document's items as they lie on the tick shown: what the canvas draws and the tools pick from.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::playback::Stage;
use super::preview::{CharacterPreview, SUBJECT};
use crate::app::editor::items::{Item, ItemKey, Items, Selection};
use crate::character::{Actor, Cell, Character, Facing, Stance};
use crate::collision::{BoxId, Event};
use crate::geometry::{Bounds, Placed, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Destroyed,
    /// Its actor's frame leaves it out.
    Unplaced,
    Disabled,
    Enabled,
    InContact,
}

/// For an actor, the shape is that of its sprite, or a point if it has none.
#[derive(Clone, Debug)]
pub struct SceneBox {
    pub key: ItemKey,
    pub placed: Placed,
    pub bounds: Bounds,
    /// The position that a drag changes in the document.
    pub authored_at: Vec2,
    /// Where this tick's move began.
    pub start: Vec2,
    /// If a drag moves a whole actor, where that stands.
    pub pivot: Option<Vec2>,
    pub presence: Presence,
    /// Its move is tested along a straight line.
    pub swept: bool,
    pub hidden: bool,
    pub locked: bool,
}

impl SceneBox {
    pub fn is_drawn(&self) -> bool {
        !self.hidden && self.presence > Presence::Unplaced
    }

    pub fn is_pickable(&self) -> bool {
        self.is_drawn() && !self.locked
    }
}

/// The little that a search through every box reads of each. It is kept apart so that 100,000 stay in the cache.
#[derive(Clone, Copy, Debug)]
pub struct CullEntry {
    pub bounds: Bounds,
    pub presence: Presence,
    pub is_drawn: bool,
    pub is_actor: bool,
    pub is_upright_rect: bool,
    /// It is swept, and has moved on this tick.
    pub has_path: bool,
}

impl CullEntry {
    fn of(item: &SceneBox) -> Self {
        Self {
            bounds: item.bounds,
            presence: item.presence,
            is_drawn: item.is_drawn(),
            is_actor: item.key.is_actor(),
            is_upright_rect: item.placed.upright().is_some(),
            has_path: item.swept && item.start != item.placed.at,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SceneContact<'a> {
    /// Indices into [`Scene::boxes`].
    pub from: usize,
    pub to: usize,
    pub event: &'a Event,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub sheet: String,
    pub cell: Cell,
    /// Where the cell's top-left and bottom-right corners lie before it is turned, and so the other way round on x when
    /// it is mirrored.
    pub corners: [Vec2; 2],
    /// Degrees clockwise, about the middle of the corners.
    pub angle: f32,
}

impl Sprite {
    pub fn new(character: &Character, cell: Option<Cell>, at: Vec2, stance: Stance) -> Option<Self> {
        let sheet = character.sheet.clone()?;
        let cell = cell?;
        let local = cell.around(character.pivot);
        let centre = at + stance.vector(local.center());
        let half = stance.unturned(local.size() * 0.5);
        Some(Self { sheet, cell, corners: [centre - half, centre + half], angle: stance.angle })
    }

    pub fn placed(&self) -> Placed {
        let edges = Bounds::between(self.corners[0], self.corners[1]);
        Placed::new(Shape::Rect(edges.size().x, edges.size().y), edges.center()).angle(self.angle)
    }
}

#[derive(Debug, Default)]
pub struct Scene {
    /// One for each of the document's items, in its order, and then one for each living copy of one.
    pub boxes: Vec<SceneBox>,
    /// For each of those copies, the index of its original and, unless it is a whole actor, its box.
    copies: Vec<(usize, Option<BoxId>)>,
    /// One for each of the boxes.
    pub cull_entries: Vec<CullEntry>,
    /// Each with the index of its actor.
    pub sprites: Vec<(usize, Sprite)>,
    /// What the grid counts from: in a character's tab, the pivot.
    pub origin: Vec2,
    /// Rises with every change.
    pub revision: u64,
    /// The index of each of the stage's boxes, by its slot.
    indices: Vec<Option<u32>>,
}

impl Scene {
    /// The `pinned` boxes of a character stay as the frame being edited has them while its clip plays on.
    pub fn rebuild(
        &mut self,
        items: &Items,
        stage: &Stage,
        preview: Option<&CharacterPreview>,
        pinned: Option<&Selection>,
    ) {
        self.revision += 1;
        self.origin = preview.map_or(Vec2::ZERO, |preview| preview.edited.character.pivot);
        self.boxes.clear();
        self.copies.clear();
        self.sprites.clear();
        self.cull_entries.clear();
        self.indices = vec![None; stage.ids().len()];
        for (index, item) in items.iter().enumerate() {
            let id = stage.id_near(index, item.key);
            if let Some(id) = id {
                self.indices[id.slot()] = Some(index as u32);
            }
            let is_subject = preview.is_some() && item.key == SUBJECT;
            let mut shown = if item.key.is_actor() {
                self.actor(item, stage.actor_of(item.key), is_subject)
            } else {
                a_box(item, stage, id)
            };
            if !items.owns_box(item.key) {
                shown.pivot = Some(stage.actor_of(item.key.whole()).map_or(item.def.at, |actor| actor.position()));
            } else if let Some(preview) = preview
                && item.def.enabled
                && pinned.is_some_and(|keys| keys.contains(&item.key))
            {
                let at = preview.origin_of(preview.edited.cursor.frame) + item.def.at;
                let placed = Placed { at, ..item.def.placed() };
                shown = SceneBox {
                    bounds: placed.bounds(),
                    start: placed.at,
                    placed,
                    presence: Presence::Enabled,
                    ..shown
                };
            }
            self.cull_entries.push(CullEntry::of(&shown));
            self.boxes.push(shown);
        }
        // A game's boxes are not the editor's to move.
        for shown in self.boxes.iter_mut().filter(|_| stage.mirror.is_some()) {
            shown.pivot = Some(shown.placed.at);
        }
        self.add_copies(items, stage);
        self.mark_contacts(stage);
    }

    /// For a live game: those of the actors whose characters are among these. Each goes with its actor's first box.
    pub fn add_game_sprites(&mut self, stage: &Stage, characters: &BTreeMap<String, Arc<Character>>) {
        for (&first_box, shown) in stage.mirror.iter().flat_map(|mirror| mirror.frames()) {
            let [scale, angle] = shown.transform;
            let stance = Stance { facing: Facing::left_if(scale < 0.0), scale: scale.abs(), angle };
            let sprite = characters.get(&shown.character).and_then(|character| {
                let frame = character.clip_named(&shown.clip)?.frames.get(shown.frame as usize)?;
                Sprite::new(character, frame.cell, stage.manager().pivot(first_box).ok()?, stance)
            });
            let index = self.index_at(first_box);
            self.sprites.extend(index.zip(sprite));
        }
    }

    pub fn lock_boxes_of(&mut self, actor: ItemKey) {
        for shown in self.boxes.iter_mut().filter(|shown| shown.key.whole() == actor) {
            shown.locked = true;
        }
    }

    fn add_copies(&mut self, items: &Items, stage: &Stage) {
        for (id, original, _) in stage.copies() {
            let Some(index) = self.index_at(original) else { continue };
            self.indices.resize(self.indices.len().max(id.slot() + 1), None);
            self.indices[id.slot()] = Some(self.boxes.len() as u32);
            self.push_copy(index, Some(id), a_box(items.at(index), stage, Some(id)));
        }
        for (item, _, actor) in stage.actors_in_play().filter(|&(_, number, _)| number > 0) {
            let Some(index) = self.index_of(stage.key_of_item(item)) else { continue };
            let shown = self.actor(items.at(index), Some(actor), false);
            self.push_copy(index, None, shown);
        }
    }

    fn push_copy(&mut self, original: usize, id: Option<BoxId>, shown: SceneBox) {
        self.copies.push((original, id));
        self.cull_entries.push(CullEntry::of(&shown));
        self.boxes.push(shown);
    }

    fn index_at(&self, id: BoxId) -> Option<usize> {
        Some((*self.indices.get(id.slot())?)? as usize)
    }

    /// Those of the document's own items.
    pub fn listed(&self) -> &[SceneBox] {
        &self.boxes[..self.boxes.len() - self.copies.len()]
    }

    /// The index among the document's items of what is at this index, or of its original.
    pub fn item_index(&self, index: usize) -> usize {
        index.checked_sub(self.listed().len()).map_or(index, |copy| self.copies[copy].0)
    }

    /// The box at this index, unless it is a whole actor. `stage` is the one that it shows.
    pub fn id_at(&self, index: usize, stage: &Stage) -> Option<BoxId> {
        index
            .checked_sub(self.listed().len())
            .map_or_else(|| stage.id(self.boxes[index].key), |copy| self.copies[copy].1)
    }

    /// Follows edits of a level's boxes that have changed nothing else but contacts.
    pub fn amend(&mut self, keys: &[ItemKey], items: &Items, stage: &Stage) {
        self.revision += 1;
        for &key in keys {
            let Some(index) = self.index_of(key) else { continue };
            self.boxes[index] = a_box(items.at(index), stage, stage.id(key));
            self.cull_entries[index] = CullEntry::of(&self.boxes[index]);
        }
        self.mark_contacts(stage);
    }

    /// `stage` is the one that it shows.
    pub fn contacts<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = SceneContact<'a>> {
        let index = |id: BoxId| self.index_at(id);
        let contacts = stage.manager().events().iter().filter(|event| event.is_contact());
        contacts
            .filter_map(move |event| Some(SceneContact { from: index(event.from())?, to: index(event.to())?, event }))
    }

    fn mark_contacts(&mut self, stage: &Stage) {
        let mut touches = vec![false; self.indices.len()];
        for event in stage.manager().events().iter().filter(|event| event.is_contact()) {
            for id in [event.from(), event.to()] {
                if let Some(touches) = touches.get_mut(id.slot()) {
                    *touches = true;
                }
            }
        }
        for (index, touches) in self.indices.iter().zip(touches) {
            if let Some(index) = index.map(|index| index as usize)
                && touches != (self.cull_entries[index].presence == Presence::InContact)
            {
                self.boxes[index].presence = if touches { Presence::InContact } else { Presence::Enabled };
                self.cull_entries[index] = CullEntry::of(&self.boxes[index]);
            }
        }
    }

    fn actor(&mut self, item: Item, actor: Option<&Actor>, is_subject: bool) -> SceneBox {
        let Some(actor) = actor else { return shown(item, item.def.placed(), Presence::Destroyed) };
        let sprite = Sprite::new(actor.character(), actor.cell(), actor.position(), actor.stance());
        // In a character's tab the subject is taken by its pivot alone, since its sprite is what is drawn on.
        let placed = sprite.as_ref().filter(|_| !is_subject).map_or(Placed::point(actor.position()), Sprite::placed);
        self.sprites.extend(sprite.map(|sprite| (self.boxes.len(), sprite)));
        shown(item, placed, if actor.is_enabled() { Presence::Enabled } else { Presence::Disabled })
    }

    pub fn index_of(&self, key: ItemKey) -> Option<usize> {
        self.listed().binary_search_by_key(&key, |item| item.key).ok()
    }

    pub fn get(&self, key: ItemKey) -> Option<&SceneBox> {
        self.index_of(key).map(|index| &self.boxes[index])
    }

    /// The indices of the items that are drawn and whose bounds meet an area.
    pub fn drawn_in(&self, area: Bounds) -> Vec<usize> {
        let mut found = Vec::new();
        for (index, entry) in self.cull_entries.iter().enumerate() {
            if entry.is_drawn & entry.bounds.meets(area) {
                found.push(index);
            }
        }
        found
    }

    /// The items that the pointer can take within `reach` of a point. A copy stands for its original.
    pub fn under(&self, point: Vec2, reach: f32) -> Vec<ItemKey> {
        let mut seen = Selection::new();
        let found = self.indices_under(point, reach).into_iter().map(|index| &self.boxes[index]);
        found.filter(|item| !item.locked && seen.insert(item.key)).map(|item| item.key).collect()
    }

    /// What is drawn within `reach` of a point. The smallest comes first, as it would be lost under the others.
    pub fn indices_under(&self, point: Vec2, reach: f32) -> Vec<usize> {
        let spot = Placed::point(point);
        let mut found = self.drawn_in(Bounds::between(point, point).grown(reach));
        found.retain(|&index| self.boxes[index].placed.distance(&spot) <= reach.into());
        found.reverse();
        let area = |index: usize| self.boxes[index].bounds.size().x * self.boxes[index].bounds.size().y;
        found.sort_by(|&a, &b| area(a).total_cmp(&area(b)));
        found
    }
}

fn a_box(item: Item, stage: &Stage, id: Option<BoxId>) -> SceneBox {
    let Some(tested) = id.and_then(|id| stage.manager().tested(id)) else {
        return shown(item, item.def.placed(), Presence::Destroyed);
    };
    let presence = match tested {
        _ if tested.is_destroyed() => Presence::Destroyed,
        _ if !tested.is_placed() => Presence::Unplaced,
        _ if tested.is_enabled() => Presence::Enabled,
        _ => Presence::Disabled,
    };
    SceneBox {
        start: tested.start(),
        swept: tested.is_swept() && !tested.turns(),
        ..shown(item, tested.placed(), presence)
    }
}

fn shown(item: Item, placed: Placed, presence: Presence) -> SceneBox {
    SceneBox {
        key: item.key,
        bounds: placed.bounds(),
        authored_at: item.def.at,
        start: placed.at,
        pivot: None,
        placed,
        presence,
        swept: false,
        hidden: item.role.hidden,
        locked: item.role.locked,
    }
}
