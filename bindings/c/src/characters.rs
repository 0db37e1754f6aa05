//! Characters and levels, from the text of their files.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hitscope::{Actor, Character, Level};

use crate::manager::with_game;
use crate::pointers::{file_text, give_texts, list, required};
use crate::registry::Registry;
use crate::status::{HsStatus, Outcome, guard};
use crate::values::{HsCharacter, HsManager};

pub static CHARACTERS: Registry<Character> = Registry::new("character");

/// A character that a level's actors may play.
#[repr(C)]
pub struct HsCharacterFile {
    /// As the level has it, or only the name of the file, such as `knight.ron`.
    pub path: *const c_char,
    pub character: HsCharacter,
}

/// Reads and validates the text of a character's file, which need not end in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_character_load(
    text: *const c_char,
    length: u32,
    character: Option<&mut MaybeUninit<HsCharacter>>,
) -> HsStatus {
    guard(|| {
        // SAFETY: the caller's text has that length.
        let text = unsafe { file_text(text, length) }?;
        required(character, "character")?.write(CHARACTERS.add(Character::from_ron(text)?)?);
        Ok(())
    })
}

/// Its actors play on.
#[unsafe(no_mangle)]
pub extern "C" fn hs_character_free(character: HsCharacter) -> HsStatus {
    guard(|| CHARACTERS.remove(character))
}

/// The path of its sprite sheet, from its own file, or null if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn hs_character_sheet(
    character: HsCharacter,
    path: Option<&mut MaybeUninit<*const c_char>>,
) -> HsStatus {
    guard(|| {
        let [sheet] = give_texts([CHARACTERS.get(character)?.sheet.as_deref()]);
        required(path, "path")?.write(sheet);
        Ok(())
    })
}

/// Creates the boxes and the actors of a level, from the text of its file. Scripts and templates of actors are left out, since
/// the game does the moving. Layers are joined to the manager's by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_level_spawn(
    manager: HsManager,
    text: *const c_char,
    length: u32,
    characters: *const HsCharacterFile,
    character_count: u32,
) -> HsStatus {
    with_game(manager, |game| {
        // SAFETY: the caller's text has that length.
        let text = unsafe { file_text(text, length) }?;
        // SAFETY: the caller's list has so many items.
        let files = unsafe { list(characters, character_count, "characters") }?;
        let files = files.iter().map(|file| {
            // SAFETY: the caller's text ends in a zero.
            Ok((unsafe { crate::pointers::text(file.path, "path") }?, CHARACTERS.get(file.character)?))
        });
        let files = files.collect::<Outcome<Vec<_>>>()?;
        let find =
            |wanted: &str| files.iter().find(|(path, _)| *path == wanted).map(|(_, character)| character.clone());
        let level = Level::from_ron_with(text, |path| find(path).or_else(|| find(path.rsplit(['/', '\\']).next()?)))?;

        // It is done on a copy, so that a failure half way changes nothing.
        let mut world = game.world.clone();
        level.spawn(&mut world.manager)?;
        for item in level.actors.iter().filter(|item| !item.role.template) {
            world.actors.add(Actor::spawn(&mut world.manager, &item.character, &item.def)?);
        }
        game.world = world;
        Ok(())
    })
}
