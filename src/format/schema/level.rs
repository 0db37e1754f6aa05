//! The file of a level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::action::{ActionFile, FacingFile};
use super::common::{
    RepeatFile, ShapeFile, data, data_file, declared_layers, find_layer, is_default, layer_list, named_layers, respell,
};
use super::values::{DataValue, HexColor, Map, Number, Point, point, vector};
use super::{ExpectationFile, StartFile};
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, Layers, Tick};
use crate::declared::{Checked, InvalidData, Layer, layer_names};
use crate::format::FileError;
use crate::level::{Action, ItemKey, Level, LevelActor, LevelBox, Role, Settings, Start};

/// Gives the character at a path that a level names.
pub type CharacterLoader<'a> = dyn FnMut(&str) -> Result<Arc<Character>, FileError> + 'a;

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelFile {
    pub version: u32,
    name: Option<String>,
    note: Option<String>,
    tick_rate: Option<u32>,
    ticks: Option<u32>,
    touching_hits: Option<bool>,
    #[serde(default)]
    touching_flips: Vec<u32>,
    field: Option<Point>,
    #[serde(default)]
    layers: Vec<String>,
    #[serde(default)]
    layer_colors: Map<HexColor>,
    #[serde(default)]
    boxes: Vec<BoxFile>,
    #[serde(default)]
    actors: Vec<ActorFile>,
    #[serde(default)]
    start: StartFile,
    #[serde(default)]
    expect: Vec<ExpectationFile>,
    #[serde(default)]
    expect_no_others: bool,
}

/// Declares a struct with the fields of a [`Role`] after its own. serde's `flatten` does not go with refusing unknown ones.
macro_rules! with_role {
    ($name:ident $rename:literal { $($own:tt)* }) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = $rename, deny_unknown_fields)]
        pub struct $name {
            $($own)*
            #[serde(default, skip_serializing_if = "is_default")]
            script: Vec<(u32, ActionFile)>,
            #[serde(default, skip_serializing_if = "is_default")]
            on_collide: Vec<ActionFile>,
            #[serde(default, skip_serializing_if = "is_default")]
            on_hit: Vec<ActionFile>,
            #[serde(skip_serializing_if = "is_default")]
            steer: Option<Number>,
            #[serde(default, skip_serializing_if = "is_default")]
            hidden: bool,
            #[serde(default, skip_serializing_if = "is_default")]
            locked: bool,
            #[serde(default, skip_serializing_if = "is_default")]
            note: String,
        }

        impl $name {
            fn take_role(&mut self, layers: &[Layer]) -> Checked<Role> {
                let entry = |(tick, action): (u32, ActionFile)| Ok((Tick(tick), action.into_action("script", layers)?));
                Ok(Role {
                    note: std::mem::take(&mut self.note),
                    script: self.script.drain(..).map(entry).collect::<Checked<_>>()?,
                    on_collide: reaction("on_collide", self.on_collide.drain(..), layers)?,
                    on_hit: reaction("on_hit", self.on_hit.drain(..), layers)?,
                    steer: self.steer.map(|speed| speed.0),
                    hidden: self.hidden,
                    locked: self.locked,
                })
            }

            fn of_role(role: &Role, layers: &[Layer]) -> Self {
                let written = |action| ActionFile::new(action, layers);
                Self {
                    note: role.note.clone(),
                    script: role.script.iter().map(|(tick, action)| (tick.0, written(action))).collect(),
                    on_collide: role.on_collide.iter().map(written).collect(),
                    on_hit: role.on_hit.iter().map(written).collect(),
                    steer: role.steer.map(Number),
                    hidden: role.hidden,
                    locked: role.locked,
                    ..Self::default()
                }
            }
        }
    };
}

fn reaction(field: &'static str, actions: impl Iterator<Item = ActionFile>, layers: &[Layer]) -> Checked<Vec<Action>> {
    actions.map(|action| action.into_action(field, layers)).collect()
}

with_role!(BoxFile "Box" {
    name: String,
    at: Point,
    shape: ShapeFile,
    #[serde(default, skip_serializing_if = "is_default")]
    angle: Number,
    #[serde(default, skip_serializing_if = "is_default")]
    src: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    dst: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    enabled: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    swept: bool,
    #[serde(skip_serializing_if = "is_default")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    attack: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    repeat: Option<RepeatFile>,
    #[serde(skip_serializing_if = "is_default")]
    max_targets: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    data: Map<DataValue>,
});

with_role!(ActorFile "Actor" {
    name: String,
    character: String,
    at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    facing: FacingFile,
    #[serde(skip_serializing_if = "is_default")]
    scale: Option<Number>,
    #[serde(skip_serializing_if = "is_default")]
    clip: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    enabled: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    owner: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    rename_layers: Map<String>,
});

impl LevelFile {
    pub fn into_level(self, characters: &mut CharacterLoader) -> Checked<Level> {
        let defaults = Settings::default();
        let settings = Settings {
            name: self.name.unwrap_or_default(),
            note: self.note.unwrap_or_default(),
            tick_rate: self.tick_rate.unwrap_or(defaults.tick_rate),
            ticks: self.ticks.unwrap_or(defaults.ticks),
            touching_hits: self.touching_hits.unwrap_or(defaults.touching_hits),
            touching_flips: self.touching_flips.into_iter().map(Tick).collect(),
            expect_no_others: self.expect_no_others,
            field: self.field.map(vector),
            layers: declared_layers(self.layers, self.layer_colors)?,
        };
        let boxes = self.boxes.into_iter().enumerate().map(|(index, item)| item.into_box(index, &settings));
        let actors = self.actors.into_iter().enumerate().map(|(index, item)| {
            let name = item.name.clone();
            item.into_actor(index, &settings, characters).map_err(|error| error.in_actor(index, &name))
        });
        let (boxes, actors) = (boxes.collect::<Checked<_>>()?, actors.collect::<Checked<_>>()?);
        let mut level = Level { boxes, actors, settings, ..Level::default() };
        if !self.expect.is_empty() || !is_default(&self.start) {
            level.check_size()?;
            let names = level.names();
            let respell = |typed: &str| names.find(typed).unwrap_or(typed).to_owned();
            let items = self.expect.into_iter().enumerate();
            level.expect = items.map(|(index, item)| item.into_expectation(index, respell)).collect();
            level.start = Start::from(self.start).renamed(|typed| Some(respell(typed)));
        }
        level.validate().map(|()| level)
    }
}

impl BoxFile {
    fn into_box(mut self, index: usize, settings: &Settings) -> Checked<LevelBox> {
        let role = self.take_role(&settings.layers).map_err(|error| error.in_box(index, &self.name))?;
        let named = |field, names| {
            named_layers(field, names, &settings.layers).map_err(|error| error.in_box(index, &self.name))
        };
        let def = BoxDef {
            src: named("src", &self.src)?,
            dst: named("dst", &self.dst)?,
            name: self.name,
            at: vector(self.at),
            shape: self.shape.into(),
            angle: self.angle.0,
            enabled: self.enabled.unwrap_or(true),
            swept: self.swept,
            owner: self.owner,
            attack: self.attack,
            target: self.target,
            repeat: self.repeat.map(Into::into),
            max_targets: self.max_targets,
            priority: self.priority,
            data: data(self.data),
            tag: 0,
        };
        Ok(LevelBox { def, role, key: ItemKey::Box(index) })
    }

    pub fn new(LevelBox { def, role, .. }: &LevelBox, settings: &Settings) -> Self {
        Self {
            name: def.name.clone(),
            at: point(def.at),
            shape: (&def.shape).into(),
            angle: Number(def.angle),
            src: layer_list(def.src, &settings.layers),
            dst: layer_list(def.dst, &settings.layers),
            enabled: (!def.enabled).then_some(false),
            swept: def.swept,
            owner: def.owner.clone(),
            attack: def.attack.clone(),
            target: def.target.clone(),
            repeat: def.repeat.map(Into::into),
            max_targets: def.max_targets,
            priority: def.priority,
            data: data_file(&def.data),
            ..Self::of_role(role, &settings.layers)
        }
    }
}

impl ActorFile {
    fn into_actor(
        mut self,
        index: usize,
        settings: &Settings,
        characters: &mut CharacterLoader,
    ) -> Checked<LevelActor> {
        let (mut role, path) = (self.take_role(&settings.layers)?, self.character.replace('\\', "/"));
        let character = characters(&path).map_err(|error| InvalidData::new("character", error.headline()))?;
        for action in role.actions_mut() {
            match action {
                Action::Play(name) => *name = respell(name.clone(), character.clip_names()),
                Action::DisableBox(name) | Action::EnableBox(name) => {
                    *name = respell(name.clone(), character.box_names())
                }
                _ => {}
            }
        }
        let own = layer_names(&character.layers, Layers::ALL);
        let known = settings
            .layer_names(Layers::ALL)
            .chain(own.clone().filter(|&name| settings.layers.iter().all(|layer| layer.name != name)));
        let rename = |(from, to): (String, String)| {
            find_layer("rename_layers", &to, known.clone())
                .map(|_| (respell(from, own.clone()), respell(to, known.clone())))
        };
        let def = ActorDef {
            name: self.name,
            at: vector(self.at),
            facing: self.facing.into(),
            scale: self.scale.map_or(1.0, |scale| scale.0),
            clip: self.clip.map(|name| respell(name, character.clip_names())),
            enabled: self.enabled.unwrap_or(true),
            owner: self.owner,
            rename_layers: self.rename_layers.0.into_iter().map(rename).collect::<Checked<_>>()?,
        };
        Ok(LevelActor { def, path, character: character.clone(), role, key: ItemKey::Actor(index, None) })
    }

    pub fn new(LevelActor { def, path, role, .. }: &LevelActor) -> Self {
        Self {
            name: def.name.clone(),
            character: path.clone(),
            at: point(def.at),
            facing: def.facing.into(),
            scale: (def.scale != 1.0).then_some(Number(def.scale)),
            clip: def.clip.clone(),
            enabled: (!def.enabled).then_some(false),
            owner: def.owner.clone(),
            rename_layers: Map(def.rename_layers.clone()),
            ..Self::of_role(role, &[])
        }
    }
}
