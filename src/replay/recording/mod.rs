//! From a manager's journal to a level that replays it.
//!
//! Each box gets a name that a level can hold, and a [`ScriptBuilder`] follows it through the journal's ticks, adding an
//! action wherever a replay of the script so far would differ from the game. The recorded hits become the expectations.

mod naming;
mod script_builder;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use naming::RecordedNames;
use script_builder::{ScriptBuilder, TickInput};

use crate::collision::{Blocked, BoxId, CollisionManager, Event, JournalReader, Layers, Tick};
use crate::geometry::Vec2;
use crate::level::{Action, Expectation, Hits, Level, LevelBox, Settings, Start, TickSet};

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

    pub(crate) fn recording_of(&self, is_wanted: impl Fn(BoxId) -> bool) -> Option<Level> {
        let journal = self.journal()?;
        let naming = RecordedNames::new(&journal, self.layer_names(Layers::ALL), &is_wanted);
        let (boxes, moves) = boxes(&journal, &naming);
        let names = |(from, to): (BoxId, BoxId)| naming.of_box(from).zip(naming.of_box(to));
        let (histories, conditions) = journal.memory();
        let attack = |attack: &_| naming.attack(attack);
        let target = |target: &_| naming.target(target);
        let start = Start {
            moves,
            contacts: journal.contacts().filter_map(names).collect(),
            attacks: histories.iter().filter_map(|history| history.map(attack, target)).collect(),
            conditions: conditions.map(attack, target),
        };
        let expectation = |(pair, ticks)| names(pair).map(|(from, to)| Expectation::new(from, to, Hits::on(&ticks)));
        let expect = ticks_of(&journal, Event::is_hit).into_iter().filter_map(expectation).collect();
        Some(Level { settings: settings(&journal, &naming), boxes, actors: Vec::new(), start, expect })
    }
}

fn settings(journal: &JournalReader, naming: &RecordedNames) -> Settings {
    let touching: Vec<_> = journal.deltas().map(|delta| delta.touching_hits).collect();
    Settings {
        name: "Recording".into(),
        note: format!("Tick 0 here was tick {} of the game.", journal.first_tick()),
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

/// For each pair, the ticks on which it has an event of some kind.
fn ticks_of(journal: &JournalReader, is_of_kind: fn(&Event) -> bool) -> BTreeMap<(BoxId, BoxId), TickSet> {
    let mut ticks = BTreeMap::<_, TickSet>::new();
    for (tick, delta) in (0..).map(Tick).zip(journal.deltas()) {
        for event in delta.events.iter().filter(|event| is_of_kind(event)) {
            ticks.entry((event.from(), event.to())).or_default().push(tick..=tick);
        }
    }
    ticks
}

/// The level's boxes, and the places that they are swept from on tick 0.
fn boxes(journal: &JournalReader, naming: &RecordedNames) -> (Vec<LevelBox>, BTreeMap<String, Vec2>) {
    let mut first: BTreeMap<_, _> = journal.boxes().map(|(id, state, _)| (id, state)).collect();
    let mut places: HashMap<_, _> = journal.boxes().map(|(id, _, at)| (id, at)).collect();
    let mut live = BTreeMap::<BoxId, ScriptBuilder>::new();
    let mut done = BTreeMap::new();
    let mut moves = BTreeMap::new();
    // An attack is re-armed through one of its boxes, and may have none until later.
    let mut rearmed = BTreeSet::new();
    for (tick, delta) in (0..).map(Tick).zip(journal.deltas()) {
        let states: BTreeMap<_, _> = delta.states.iter().map(|(id, state)| (*id, state)).collect();
        let steps: HashMap<_, _> = delta.moves().collect();
        let pose_changes: HashMap<_, _> = delta.pose_changes.iter().copied().collect();
        let pose_change = |id: &BoxId| pose_changes.get(id).copied().unwrap_or_default();
        first.extend(states.iter().filter(|(id, _)| !live.contains_key(id)));
        if tick > Tick(0) {
            rearmed.extend(delta.rearmed());
        }
        for (id, builder) in &mut live {
            let is_frozen = delta.frozen.binary_search(id).is_ok();
            let state = states.get(id).copied();
            let input = TickInput { state, step: steps.get(id).copied(), pose_change: pose_change(id), is_frozen };
            builder.follow(tick, input, naming);
        }
        for (id, state) in std::mem::take(&mut first) {
            let Some(name) = naming.of_box(id) else { continue };
            let step = steps.get(&id);
            let at = step.map(|step| step.to).or(places.remove(&id)).unwrap_or_default();
            let mut builder = ScriptBuilder::begin(id, tick, state, at, naming);
            builder.swing(tick, pose_change(&id), None);
            if tick > Tick(0) && delta.frozen.binary_search(&id).is_ok() {
                builder.freeze(tick);
            }
            if let Some(step) = step.filter(|step| step.from != step.to) {
                moves.insert(name, step.from);
            }
            live.insert(id, builder);
        }
        done.extend(live.extract_if(.., |_, builder| builder.is_destroyed()));
        for builder in live.values_mut() {
            if !rearmed.is_empty() && rearmed.remove(&builder.attack()) {
                builder.rearm(tick);
            }
        }
    }
    done.append(&mut live);
    for ((from, to), ticks) in ticks_of(journal, |event| event.blocked() == Some(Blocked::Filtered)) {
        if let Some((builder, receiver)) = done.get_mut(&from).zip(naming.of_box(to)) {
            builder.refuse(&receiver, &ticks);
        }
    }
    let mut boxes: Vec<_> = done.into_values().map(ScriptBuilder::into_box).collect();
    agree_on_rules(&mut boxes);
    (boxes, moves)
}

/// A level has the boxes of an attack agree on its rules and a manager does not, so any that differ say so in their scripts.
fn agree_on_rules(boxes: &mut [LevelBox]) {
    let mut agreed = HashMap::new();
    for LevelBox { def, role, .. } in boxes {
        let Some(attack) = def.attack.clone() else { continue };
        let own = def.clone();
        let (repeat, max_targets) = *agreed.entry(attack).or_insert((def.repeat, def.max_targets));
        def.repeat = repeat;
        def.max_targets = max_targets;
        role.script.splice(..0, Action::between(def, &own).map(|action| (Tick(0), action)));
    }
}
