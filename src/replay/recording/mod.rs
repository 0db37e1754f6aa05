//! From a manager's journal to a level that replays it.

mod naming;
mod track;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use naming::Naming;
use track::{Given, Track};

use crate::collision::{BoxId, CollisionManager, Layers, Tape, Tick};
use crate::geometry::Vec2;
use crate::level::{Action, Expectation, Hits, ItemKey, Level, LevelBox, Settings, Start, TickSet};

impl<G> CollisionManager<G> {
    /// What the recorder has kept, as a level that replays to the events that the game saw, and expects its hits.
    /// `None` if the recorder is off or has no tick.
    ///
    /// Actors become plain boxes, and a repeated name gets a number. Tags and callbacks are left out.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// manager.start_recording(600, 16 << 20);
    /// let wall = manager.layer("wall")?;
    /// manager.create_box(BoxDef::rect(2.0, 40.0).named("wall").at(50.0, 0.0).src(wall))?;
    /// let bullet = manager.create_box(BoxDef::circle(1.0).named("bullet").dst(wall))?;
    /// for tick in 0..5 {
    ///     manager.set_position(bullet, (20.0 * tick as f32, 0.0))?;
    ///     manager.process_collide();
    /// }
    ///
    /// let level = manager.recording().expect("five ticks were kept");
    /// assert_eq!(level.settings.ticks, 5);
    /// level.test()?; // `level.save(path)` writes it for the editor.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recording(&self) -> Option<Level> {
        self.recording_of(|_| true)
    }

    pub(super) fn recording_of(&self, is_wanted: impl Fn(BoxId) -> bool) -> Option<Level> {
        let tape = self.tape()?;
        let naming = Naming::new(&tape, self.layer_names(Layers::ALL), &is_wanted);
        let (boxes, moves) = boxes(&tape, &naming);
        let names = |&(from, to): &(BoxId, BoxId)| naming.of_box(from).zip(naming.of_box(to));
        let memories = tape.memories().into_iter();
        let attacks =
            memories.filter_map(|memory| memory.map(|attack| naming.attack(attack), |target| naming.target(target)));
        let start =
            Start { moves, contacts: tape.contacts().iter().filter_map(names).collect(), attacks: attacks.collect() };
        let expectation = |(pair, ticks)| names(&pair).map(|(from, to)| Expectation::new(from, to, Hits::on(&ticks)));
        let expect = hits(&tape).into_iter().filter_map(expectation).collect();
        Some(Level { settings: settings(&tape, &naming), boxes, actors: Vec::new(), start, expect })
    }
}

fn settings(tape: &Tape, naming: &Naming) -> Settings {
    let touching: Vec<_> = tape.pages().map(|page| page.touching_hits).collect();
    Settings {
        name: "Recording".into(),
        note: format!("Tick 0 here was tick {} of the game.", tape.first_tick()),
        ticks: touching.len() as u32,
        touching_hits: touching[0],
        touching_flips: (1..)
            .zip(touching.windows(2))
            .filter(|(_, two)| two[0] != two[1])
            .map(|(tick, _)| Tick(tick))
            .collect(),
        expect_no_others: true,
        layers: naming.layers.clone(),
        ..Settings::default()
    }
}

fn hits(tape: &Tape) -> BTreeMap<(BoxId, BoxId), TickSet> {
    let mut hits = BTreeMap::<_, TickSet>::new();
    for (tick, page) in (0..).map(Tick).zip(tape.pages()) {
        for hit in page.events.iter().filter(|event| event.is_hit()) {
            hits.entry((hit.from(), hit.to())).or_default().push(tick..=tick);
        }
    }
    hits
}

/// With the places that they are swept from on tick 0.
fn boxes(tape: &Tape, naming: &Naming) -> (Vec<LevelBox>, BTreeMap<String, Vec2>) {
    let mut first: BTreeMap<_, _> = tape.boxes().map(|(id, state, _)| (id, state)).collect();
    let mut places: HashMap<_, _> = tape.boxes().map(|(id, _, at)| (id, at)).collect();
    let (mut live, mut done, mut moves) = (BTreeMap::<BoxId, Track>::new(), BTreeMap::new(), BTreeMap::new());
    // An attack is re-armed through one of its boxes, and may have none until later.
    let mut rearmed = BTreeSet::new();
    for (tick, page) in (0..).map(Tick).zip(tape.pages()) {
        let states: BTreeMap<_, _> = page.states.iter().map(|(id, state)| (*id, state)).collect();
        let steps: HashMap<_, _> = page.moves.iter().copied().collect();
        first.extend(states.iter().filter(|(id, _)| !live.contains_key(id)));
        rearmed.extend(page.rearmed().filter(|_| tick > Tick(0)));
        for (id, track) in &mut live {
            let is_frozen = page.frozen.binary_search(id).is_ok();
            let given = Given { state: states.get(id).copied(), step: steps.get(id).copied(), is_frozen };
            track.follow(tick, given, naming);
        }
        for (id, state) in std::mem::take(&mut first) {
            let Some(name) = naming.of_box(id) else { continue };
            let (step, place) = (steps.get(&id), places.remove(&id));
            let mut track =
                Track::begin(id, tick, state, step.map(|step| step.to).or(place).unwrap_or_default(), naming);
            if tick > Tick(0) && page.frozen.binary_search(&id).is_ok() {
                track.freeze(tick);
            }
            moves.extend(step.filter(|step| step.from != step.to).map(|step| (name, step.from)));
            live.insert(id, track);
        }
        done.extend(live.extract_if(.., |_, track| track.is_destroyed()));
        for track in live.values_mut() {
            if !rearmed.is_empty() && rearmed.remove(&track.attack()) {
                track.rearm(tick);
            }
        }
    }
    done.append(&mut live);
    let listed = |(index, track): (usize, Track)| LevelBox { key: ItemKey::Box(index), ..track.into_box() };
    let mut boxes: Vec<_> = done.into_values().enumerate().map(listed).collect();
    agree_on_rules(&mut boxes);
    (boxes, moves)
}

/// A level has the boxes of an attack agree on its rules and a manager does not, so any that differ say so in their scripts.
fn agree_on_rules(boxes: &mut [LevelBox]) {
    let mut agreed = HashMap::new();
    for LevelBox { def, role, .. } in boxes {
        let Some(attack) = def.attack.clone() else { continue };
        let own = def.clone();
        (def.repeat, def.max_targets) = *agreed.entry(attack).or_insert((def.repeat, def.max_targets));
        role.script.splice(..0, Action::between(def, &own).map(|action| (Tick(0), action)));
    }
}
