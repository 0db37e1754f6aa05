//! The levels that are built into the program.

pub struct Sample {
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! sample {
    ($title:literal, $file:literal) => {
        Sample { title: $title, text: include_str!(concat!("../../levels/", $file)) }
    };
}

/// The first is what the editor opens with.
pub const SAMPLES: [Sample; 7] = [
    sample!("Sword, enemies and a trap", "sword-and-enemies.ron"),
    sample!("Two boxes", "two-boxes.ron"),
    sample!("Tunnelling and its cure", "tunnelling.ron"),
    sample!("Layers the wrong way round", "wrong-way-round.ron"),
    sample!("Once per swing", "once-per-swing.ron"),
    sample!("Sliding over tiles", "sliding.ron"),
    sample!("Swarm", "swarm.ron"),
];

/// What New gives: one layer, which new boxes are on and hit, and ten seconds to run.
pub const BLANK: &str = "Level(\n    version: 1,\n    ticks: 600,\n    layers: [\"body\"],\n)\n";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    #[test]
    fn every_level_in_the_folder_is_a_sample_with_its_title_and_a_note() {
        assert_eq!(std::fs::read_dir("levels").unwrap().count(), SAMPLES.len());
        for Sample { title, text } in SAMPLES {
            let settings = Level::from_ron(text).unwrap().settings;
            assert!(settings.name == title && settings.note.len() > 80, "{title}");
        }
    }
}
