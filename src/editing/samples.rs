//! The levels that are built into the program.

use std::path::Path;

use crate::format::FileError;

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
pub const SAMPLES: [Sample; 8] = [
    sample!("Sword, enemies and a trap", "sword-and-enemies.ron"),
    sample!("Duel", "duel.ron"),
    sample!("Two boxes", "two-boxes.ron"),
    sample!("Tunnelling and its cure", "tunnelling.ron"),
    sample!("Layers the wrong way round", "wrong-way-round.ron"),
    sample!("Once per swing", "once-per-swing.ron"),
    sample!("Sliding over tiles", "sliding.ron"),
    sample!("Swarm", "swarm.ron"),
];

/// What New gives: one layer, which new boxes are on and hit, and ten seconds to run.
pub const BLANK_LEVEL: &str = "Level(\n    version: 1,\n    ticks: 600,\n    layers: [\"body\"],\n)\n";

pub const BLANK_CHARACTER: &str = "Character(
    version: 1,
    layers: [\"hurt\"],
    clips: [
        (name: \"idle\", frames: [
            (ticks: 6),
        ]),
    ],
)
";

macro_rules! cast {
    ($($file:literal),*) => {
        [$(($file, include_bytes!(concat!("../../levels/characters/", $file)).as_slice())),*]
    };
}

const CAST: [(&str, &[u8]); 4] = cast!["knight.ron", "knight.png", "slime.ron", "slime.png"];

/// Characters and sheets are files, so those that a sample names are put in `folder`. Any that the user has saved there stay.
pub fn unpack_for(sample: &Sample, folder: &Path) -> Result<(), FileError> {
    let folder = folder.join("characters");
    let mut missing =
        CAST.iter().filter(|(name, _)| sample.text.contains("characters/") && !folder.join(name).exists());
    let written = missing.try_for_each(|(name, bytes)| {
        std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(name), bytes))
    });
    written.map_err(|error| {
        FileError::new(format!("cannot unpack the sample's characters there: {error}")).in_file(&folder)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Source;

    #[test]
    fn every_level_in_the_folder_is_a_sample_with_its_title_and_a_note() {
        assert_eq!(
            std::fs::read_dir("levels").unwrap().flatten().filter(|entry| entry.path().is_file()).count(),
            SAMPLES.len()
        );
        let folder = tempfile::tempdir().unwrap();
        for sample in &SAMPLES {
            unpack_for(sample, folder.path()).unwrap();
            let settings = Source::parse(sample.text, folder.path()).and_then(Source::into_level).unwrap().settings;
            assert!(settings.name == sample.title && settings.note.len() > 80, "{}", sample.title);
        }
    }
}
