//! A scene has a command on each line, as words between spaces. A call that fails prints its error, and the scene goes on.

use std::sync::Arc;

use hitscope::{
    Actor, ActorDef, BoxDef, BoxId, BoxKind, CastHit, Character, CollisionManager, Event, Facing, Layers, Level,
    Movement, Placed, QueryFilter, Repeat, Shape, SlideOptions, Value, Vec2,
};

use crate::Outcome;
use crate::crowd::Crowd;

#[derive(Clone, Default)]
struct Game {
    manager: CollisionManager,
    actors: Vec<Actor>,
    crowd: Option<Crowd>,
    crowd_ticks: i32,
}

pub fn play(scene: &str) {
    let mut game = Game::default();
    let mut snapshot = Game::default();
    for line in scene.lines().filter(|line| !line.starts_with('#')) {
        println!("> {line}");
        match line {
            "save" => snapshot.clone_from(&game),
            "restore" => game.clone_from(&snapshot),
            _ => {
                if let Err(error) = game.run(&line.split(' ').collect::<Vec<_>>()) {
                    println!("error {error}");
                }
            }
        }
    }
}

/// In 256ths, which every language prints alike.
fn fixed(number: impl Into<f64>) -> i64 {
    (number.into() * 256.0 + 0.5).floor() as i64
}

fn point(at: Vec2) -> String {
    format!("{} {}", fixed(at.x), fixed(at.y))
}

fn number(word: &str) -> f32 {
    word.parse().expect(word)
}

fn vector(x: &str, y: &str) -> Vec2 {
    Vec2::new(number(x), number(y))
}

fn shape(word: &str) -> Shape {
    let sizes: Vec<_> = word.split(':').skip(1).map(number).collect();
    match word.split(':').next() {
        Some("rect") => Shape::Rect(sizes[0], sizes[1]),
        Some("circle") => Shape::Circle(sizes[0]),
        Some("capsule") => Shape::Capsule(sizes[0], sizes[1]),
        _ => Shape::polygon(sizes.as_chunks::<2>().0.iter().copied()),
    }
}

fn character(file: &str) -> Outcome<Arc<Character>> {
    Ok(Character::from_ron(&std::fs::read_to_string(file)?)?.into())
}

fn value(word: &str) -> Option<Value> {
    let flag = word.parse().map(Value::Bool).ok();
    let number = word.parse().map(Value::Int).ok().or(word.parse().map(Value::Float).ok());
    (word != "none").then(|| flag.or(number).unwrap_or(word.into()))
}

fn written(value: Option<&Value>) -> String {
    match value {
        None => "none".into(),
        Some(Value::Bool(flag)) => flag.to_string(),
        Some(Value::Text(text)) => text.clone(),
        Some(number) => fixed(number.as_float().unwrap()).to_string(),
    }
}

impl Game {
    fn run(&mut self, words: &[&str]) -> Outcome {
        match *words {
            ["layers", names] => _ = self.layers(names)?,
            ["touching", hits] => self.manager.set_touching_hits(hits == "1"),
            ["crowd", count] => self.crowd = Some(Crowd::new(&mut self.manager, count.parse()?)?),
            ["record", ticks] => self.manager.start_recording(ticks.parse()?, 1 << 24),
            ["recording"] => println!("{}", self.manager.recording().unwrap().to_ron()?),
            ["tick", count, ref filter @ ..] => {
                for _ in 0..count.parse()? {
                    self.tick(!filter.is_empty())?;
                }
            }
            ["wireframes"] => {
                let mut sums = [0; 3];
                self.manager.debug_render(&mut |from: Vec2, to: Vec2, color: hitscope::Color| {
                    sums = [sums[0] + 1, sums[1] + fixed(from.x) + fixed(to.y), sums[2] + i64::from(color.g)];
                });
                println!("{} {} {}", sums[0], sums[1], sums[2]);
            }
            ["box", name, form, x, y, ref fields @ ..] => {
                let def = self.with_fields(BoxDef::new(shape(form)).named(name).at(number(x), number(y)), fields)?;
                self.manager.create_box(def)?;
            }
            ["query" | "cast", ..] => self.ask(words)?,
            ["level", file] => {
                let level = Level::from_ron_with(&std::fs::read_to_string(file)?, |path| character(path).ok())?;
                level.spawn(&mut self.manager)?;
                for item in &level.actors {
                    self.actors.push(Actor::spawn(&mut self.manager, &item.character, &item.def)?);
                }
            }
            ["actor", name, file, x, y, side, ref more @ ..] => {
                let facing = if side == "left" { Facing::Left } else { Facing::Right };
                let mut def = ActorDef::named(name).at(number(x), number(y)).facing(facing);
                def.clip = more.first().map(|&clip| clip.into());
                let rename = more.get(1).and_then(|word| word.split_once(':'));
                def.rename_layers.extend(rename.map(|(from, to)| (from.into(), to.into())));
                self.actors.push(Actor::spawn(&mut self.manager, &character(file)?, &def)?);
            }
            [command @ ("play" | "place" | "pose" | "show" | "walk" | "swap" | "kill"), name, ref rest @ ..] => {
                self.direct(command, self.actors.iter().position(|actor| actor.name() == name).expect(name), rest)?;
            }
            [command, name, ref rest @ ..] => self.change(command, self.id(name), rest)?,
            _ => panic!("{words:?}"),
        }
        Ok(())
    }

    fn tick(&mut self, is_filtered: bool) -> Outcome {
        let Self { manager, actors, crowd, crowd_ticks } = self;
        for index in 0..actors.len() {
            actors[index].advance(manager, Vec2::ZERO)?;
            let character = actors[index].character().clone();
            for projectile in actors[index].take_spawns(manager) {
                actors.push(Actor::spawn(manager, &character, &projectile.def)?);
                println!("projectile {} {}", projectile.lifetime, projectile.pierces);
            }
        }
        manager.keep_apart(&mut *actors)?;
        if let Some(crowd) = crowd {
            manager.set_positions(&crowd.boxes, &crowd.positions(*crowd_ticks))?;
            *crowd_ticks += 1;
        }
        manager.clear_filter();
        if is_filtered {
            manager.set_filter(|_, contact, manager| manager.tag(contact.from()) == manager.tag(contact.to()));
        }
        let events = manager.process_collide();
        for &event in events.iter().filter(|_| crowd.is_none()) {
            println!("{}", describe(event, manager)?);
            if event.is_hit()
                && let Some(impact) = manager.react(event, &mut *actors)?
            {
                println!("impact {} {} {} {}", impact.hitstop, impact.stun, fixed(impact.pushback), impact.is_guarded);
            }
        }
        println!("{} events, {} hits, {:016x}", events.len(), events.hits().count(), manager.state_hash());
        Ok(())
    }

    fn change(&mut self, command: &str, id: BoxId, words: &[&str]) -> Outcome {
        match (command, words) {
            ("move", &[x, y]) => self.manager.set_position(id, vector(x, y))?,
            ("teleport", &[x, y]) => self.manager.teleport(id, vector(x, y))?,
            ("destroy", []) => self.manager.destroy_box(id)?,
            ("rearm", []) => self.manager.rearm(id)?,
            ("freeze", [ticks]) => self.manager.freeze(id, ticks.parse()?)?,
            ("set", fields) => {
                let def = self.with_fields(self.manager.def(id)?, fields)?;
                self.manager.set_def(id, def)?;
            }
            ("put", &[key, word]) => {
                let mut data = self.manager.data(id)?.clone();
                data.remove(key);
                data.extend(value(word).map(|value| (key.into(), value)));
                self.manager.set_data(id, data)?;
            }
            ("data", &[key]) => println!("{}", written(self.manager.data(id)?.get(key))),
            ("state", []) => {
                let manager = &self.manager;
                let flags = format!("{} {}", manager.is_beaten(id)?, manager.is_frozen(id)?);
                println!(
                    "{} {flags} {} {}",
                    point(manager.position(id)?),
                    manager.invulnerable_ticks(id)?,
                    manager.tag(id)?
                );
            }
            ("explain", [other]) => println!("{}", self.manager.explain(id, self.id(other))?),
            ("contact", [other]) => match self.manager.contact(id, self.id(other))? {
                Some(contact) => {
                    println!("{} {} {}", point(contact.point), point(contact.normal), fixed(contact.depth))
                }
                None => println!("none"),
            },
            ("slide", &[x, y, solid, one_way]) => {
                let options = SlideOptions::new(self.layers(solid)?).one_way(self.layers(one_way)?);
                let moved = self.manager.move_and_slide_with(id, vector(x, y), options)?;
                self.print_movement(moved);
            }
            _ => panic!("{command} {words:?}"),
        }
        Ok(())
    }

    fn direct(&mut self, command: &str, index: usize, words: &[&str]) -> Outcome {
        let Self { manager, actors, .. } = self;
        let actor = &mut actors[index];
        match (command, words) {
            ("play", [clip]) => actor.play(manager, clip)?,
            ("place", &[x, y]) => actor.teleport(manager, vector(x, y))?,
            ("swap", [file]) => actor.set_character(manager, &character(file)?)?,
            ("kill", []) => actors.remove(index).destroy(manager),
            ("pose", &[angle, scale, speed]) => {
                actor.set_angle(manager, number(angle))?;
                actor.set_scale(manager, number(scale))?;
                actor.set_speed(manager, number(speed))?;
            }
            ("show", []) => {
                let flags = format!("{} {} {}", actor.facing() == Facing::Left, actor.is_free(), actor.is_stunned());
                let cell = actor.cell().map_or("none".into(), |cell| {
                    let corner = Vec2::new(cell.offset.0 as f32, cell.offset.1 as f32) - actor.character().pivot;
                    format!("{} {} {} {} {}", cell.rect.x, cell.rect.y, cell.rect.w, cell.rect.h, point(corner))
                });
                let data = written(actor.data().get("can_cancel"));
                println!(
                    "{} {} {} {flags} {cell} {data}",
                    actor.clip().name,
                    actor.frame_index(),
                    point(actor.position())
                );
            }
            ("walk", &[body, x, y, solid]) => {
                let options = SlideOptions::new(manager.layer(solid)?);
                let moved = actor.advance_and_slide(manager, body, vector(x, y), options)?;
                self.print_movement(moved);
            }
            _ => panic!("{command} {words:?}"),
        }
        Ok(())
    }

    /// `query SHAPE X Y LAYERS [OWNER]`, or `cast` with the end of the way after the start.
    fn ask(&mut self, words: &[&str]) -> Outcome {
        let placed = Placed::new(shape(words[1]), vector(words[2], words[3]));
        let rest = &words[if words[0] == "cast" { 6 } else { 4 }..];
        let mut filter = QueryFilter::new(self.layers(rest[0])?);
        filter.ignore_owner = rest.get(1).copied();
        if words[0] == "query" {
            let mut found = Vec::new();
            self.manager.query_all(&placed, filter, &mut found)?;
            for id in found {
                println!("{}", self.manager.name(id)?);
            }
            return Ok(());
        }
        let to = vector(words[4], words[5]);
        self.print_hit(self.manager.cast_first(&placed, to, filter)?);
        let mut hits = Vec::new();
        self.manager.cast_all(&placed, to, filter, &mut hits)?;
        for hit in hits {
            self.print_hit(Some(hit));
        }
        Ok(())
    }

    fn with_fields(&mut self, mut def: BoxDef, fields: &[&str]) -> Outcome<BoxDef> {
        for (key, word) in fields.iter().filter_map(|field| field.split_once('=')) {
            match key {
                "shape" => def.shape = shape(word),
                "angle" => def.angle = number(word),
                "src" => def.src = self.layers(word)?,
                "dst" => def.dst = self.layers(word)?,
                "stopped_by" => def.stopped_by = self.layers(word)?,
                "enabled" => def.enabled = word == "1",
                "swept" => def.swept = word == "1",
                "swing" => def.swing = word == "1",
                "owner" => def.owner = Some(word.into()),
                "attack" => def.attack = Some(word.into()),
                "target" => def.target = Some(word.into()),
                "repeat" => def.repeat = Some(word.parse().map_or(Repeat::Once, Repeat::Every)),
                "max_targets" => def.max_targets = Some(word.parse()?),
                "priority" => def.priority = word.parse()?,
                "clash" => def.clash = Some(word.parse()?),
                "invulnerable_for" => def.invulnerable_for = word.parse()?,
                "origin" => def.origin = word.split_once(':').map(|(x, y)| vector(x, y)),
                "kind" if word == "guard" => def.kind = Some(BoxKind::Guard),
                "tag" => def.tag = word.parse()?,
                _ => panic!("{key}"),
            }
        }
        Ok(def)
    }

    fn id(&self, name: &str) -> BoxId {
        self.manager.box_id(name).expect(name)
    }

    fn layers(&mut self, names: &str) -> Outcome<Layers> {
        Ok(names.split(',').map(|name| self.manager.layer(name)).collect::<Result<_, _>>()?)
    }

    fn print_hit(&self, hit: Option<CastHit>) {
        let Some(hit) = hit else { return println!("none") };
        println!(
            "{} {} {} {}",
            self.manager.name(hit.id).unwrap(),
            fixed(hit.fraction),
            point(hit.point),
            point(hit.normal)
        );
    }

    fn print_movement(&self, moved: Movement) {
        println!(
            "{} {} {} {}",
            point(moved.position),
            point(moved.velocity),
            point(moved.carried),
            moved.crushed_by.is_some()
        );
        for hit in [moved.floor, moved.wall, moved.ceiling] {
            self.print_hit(hit);
        }
    }
}

/// Names are in lower case and without marks, since each language spells them in its own way.
fn describe(event: Event, manager: &CollisionManager) -> Outcome<String> {
    let outcome =
        event.blocked().map_or(if event.is_hit() { "hit" } else { "over" }.into(), |rule| format!("{rule:?}"));
    let what = format!("{:?} {outcome}", event.phase()).to_lowercase();
    let fraction = event.fraction().map_or(-1, fixed);
    Ok(format!("{} {} {what} {fraction}", manager.name(event.from())?, manager.name(event.to())?))
}
