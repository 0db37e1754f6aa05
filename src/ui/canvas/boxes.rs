//! The wireframes and their contacts.
//!
//! No state is told by colour alone: a disabled box is dashed, and one in contact is bold, with the overlap shaded and
//! an arrow to the receiver, which ends in a bar if a hit rule blocks it. An actor's attack boxes are hatched.

use egui::{Color32, Painter, Shape, Stroke, TextureHandle, Theme, vec2};

use super::Camera;
use super::sketch::{CROWD, SHAPELESS, Sketch};
use super::specks::Specks;
use crate::editing::Editor;
use crate::editing::scene::{Glance, Presence, Scene, SceneContact};
use crate::geometry::{Bounds, overlap};
use crate::ui::theme;

/// With more contacts in sight than this, the outlines tell enough.
const MOST_CONTACTS: usize = 500;

/// In a crowd, the fill of a rectangle of fewer points than this would not be seen.
const LARGEST_SPECK: f32 = 10.0;

/// Kept from frame to frame while nothing changes.
#[derive(Default)]
pub struct BoxLayer {
    drawn_for: Option<(Camera, u64, f32, Theme)>,
    shapes: Vec<Shape>,
    specks: Option<TextureHandle>,
    in_sight: Vec<usize>,
}

impl BoxLayer {
    /// Indices into the scene's boxes.
    pub fn in_sight(&self) -> &[usize] {
        &self.in_sight
    }

    pub fn paint(&mut self, painter: &Painter, camera: &Camera, editor: &Editor) {
        let state = Some((*camera, editor.scene.revision, painter.pixels_per_point(), painter.ctx().theme()));
        if std::mem::replace(&mut self.drawn_for, state) != state {
            self.draw(painter, camera, editor);
        }
        painter.extend(self.shapes.iter().cloned());
    }

    fn draw(&mut self, painter: &Painter, camera: &Camera, editor: &Editor) {
        let (scene, view) = (&editor.scene, camera.in_sight().grown(camera.reach()));
        self.shapes.clear();
        self.in_sight = scene.drawn_in(view);

        let mut outlined = self.draw_specks(painter, camera, scene);
        // Where outlines coincide, the one that says most is on top.
        outlined.sort_by_key(|&index| scene.glances[index].presence);
        let mut sketch = Sketch::new(painter, camera, outlined.len());
        outlined.into_iter().for_each(|index| draw_box(&mut sketch, editor, index));
        self.shapes.append(&mut sketch.finish());

        let is_seen = |contact: &SceneContact| {
            let (from, to) = (&scene.glances[contact.from], &scene.glances[contact.to]);
            from.is_drawn && to.is_drawn && from.bounds.union(to.bounds).meets(view)
        };
        let contacts: Vec<_> =
            scene.contacts(editor.playback.shown()).filter(is_seen).take(MOST_CONTACTS + 1).collect();
        if contacts.len() <= MOST_CONTACTS {
            let mut sketch = Sketch::new(painter, camera, contacts.len());
            contacts.into_iter().for_each(|contact| draw_contact(&mut sketch, camera, editor, contact));
            self.shapes.append(&mut sketch.finish());
        }
    }

    /// Gives the boxes in sight that are left to be outlined.
    fn draw_specks(&mut self, painter: &Painter, camera: &Camera, scene: &Scene) -> Vec<usize> {
        if self.in_sight.len() <= CROWD {
            return self.in_sight.clone();
        }
        let (mut specks, mut others) = (None, Vec::new());
        for &index in &self.in_sight {
            let Glance { bounds, presence, is_actor, is_upright_rect, .. } = scene.glances[index];
            match camera.rect(bounds) {
                rect if is_actor
                    || rect.size().max_elem() >= if is_upright_rect { LARGEST_SPECK } else { SHAPELESS } =>
                {
                    others.push(index)
                }
                rect => specks.get_or_insert_with(|| Specks::new(painter.ctx(), camera.viewport)).add(rect, presence),
            }
        }
        self.shapes.extend(specks.map(|specks| specks.finish(painter.ctx(), &mut self.specks)));
        others
    }
}

fn draw_box(sketch: &mut Sketch, editor: &Editor, index: usize) {
    let (item, def) = (&editor.scene.boxes[index], &editor.document.item(index).def);
    let (is_part, is_attack) = (item.key.part().is_some(), !def.dst.is_empty());
    let role = if is_attack { theme::attack() } else { theme::hurt() };
    let fill = match def.src.indices().next() {
        _ if is_part => role.gamma_multiply(0.16),
        Some(layer) => theme::layer_color(editor.document.layers(), layer).gamma_multiply(0.13),
        None => Color32::TRANSPARENT,
    };
    if is_part && is_attack && item.presence != Presence::Disabled {
        sketch.hatch(&item.placed, Stroke::new(1.0, role.gamma_multiply(0.6)));
    }
    let stroke = match item.presence {
        _ if item.key.is_actor() => return,
        Presence::InContact => Stroke::new(2.0, theme::contact()),
        Presence::Enabled => Stroke::new(1.0, if is_part { role } else { theme::enabled() }),
        _ => return sketch.dashed(&item.placed, Stroke::new(1.0, theme::disabled())),
    };
    sketch.shape(&item.placed, item.bounds, fill, stroke);
}

fn draw_contact(sketch: &mut Sketch, camera: &Camera, editor: &Editor, contact: SceneContact) {
    let (event, manager) = (contact.event, editor.playback.shown().manager());
    let [from, to] = [contact.from, contact.to].map(|index| &editor.scene.boxes[index]);
    let color = if event.is_hit() { theme::contact() } else { theme::miss() };
    let shared = overlap(from.placed.outline(), &to.placed.outline());
    let spot = Bounds::around(shared.iter().copied());
    // Two boxes that hit each other shade their overlap twice.
    let is_mutual = manager.events().find(event.to(), event.from()).is_some_and(|back| back.is_contact());
    sketch.polygon(camera.points(&shared), color.gamma_multiply(if is_mutual { 0.12 } else { 0.24 }), Stroke::NONE);

    // A sweep's arrow is where they met. Any other crosses the overlap, and leads from the attacker into the receiver.
    let moment = event.fraction().filter(|&fraction| fraction > 0.0 || spot.is_none()).unwrap_or(1.0);
    let [start, end] = [from, to]
        .map(|item| camera.screen_from_world(item.bounds.center() + (item.start - item.placed.at) * (1.0 - moment)));
    let larger = camera.rect(from.bounds).size().max(camera.rect(to.bounds).size()).max_elem();
    if larger < 18.0 {
        return;
    }
    let Some(near) = manager.proximity(event.from(), event.to(), moment) else { return };
    let middle = camera.screen_from_world(spot.filter(|_| moment == 1.0).map_or(near.middle.narrow(), Bounds::center));
    let way = if start.distance(end) < 1.0 {
        vec2(if contact.from < contact.to { 1.0 } else { -1.0 }, 0.0)
    } else {
        vec2(near.normal.x as f32, near.normal.y as f32)
    };
    let half = way * (larger / 2.0).min(20.0);
    sketch.arrow(middle - half, middle + half, !event.is_hit(), Stroke::new(1.5, color));
}
