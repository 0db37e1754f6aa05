//! The live link, which shows the running game in the editor.

use std::mem::MaybeUninit;

use hitscope::LiveLink;

use crate::manager::{World, with_game};
use crate::pointers::required;
use crate::status::HsStatus;
use crate::values::HsManager;

/// Starts a thread that looks for the editor on this computer, and sends it the manager's passes. No pass ever waits for it.
/// The port 0 stands for the editor's usual one. It lasts until the manager is freed.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub extern "C" fn hs_live_connect(manager: HsManager, port: u16) -> HsStatus {
    use crate::status::{HS_BAD_VALUE, fail};

    with_game(manager, |game| {
        let link = LiveLink::connect(&mut game.world.manager, if port == 0 { LiveLink::PORT } else { port });
        game.link = Some(link.or_else(|error| fail(HS_BAD_VALUE, format!("the live link has no thread: {error}")))?);
        Ok(())
    })
}

/// Whether an editor is watching.
#[unsafe(no_mangle)]
pub extern "C" fn hs_live_is_connected(manager: HsManager, is_connected: Option<&mut MaybeUninit<bool>>) -> HsStatus {
    with_game(manager, |game| {
        required(is_connected, "is_connected")?.write(game.link.as_ref().is_some_and(LiveLink::is_connected));
        Ok(())
    })
}

/// Whether the game is to run a tick now. A game that asks this once before each tick can be paused and stepped from the editor.
/// Without a link or an editor it is always true.
#[unsafe(no_mangle)]
pub extern "C" fn hs_live_may_tick(manager: HsManager, may_tick: Option<&mut MaybeUninit<bool>>) -> HsStatus {
    with_game(manager, |game| {
        required(may_tick, "may_tick")?.write(game.link.as_ref().is_none_or(LiveLink::may_tick));
        Ok(())
    })
}

/// Gives each actor the version of its character that was last saved in the editor, and says how many have changed. Call it
/// once a frame.
#[unsafe(no_mangle)]
pub extern "C" fn hs_live_swap_characters(manager: HsManager, count: Option<&mut MaybeUninit<u32>>) -> HsStatus {
    with_game(manager, |game| {
        let World { manager, actors } = &mut game.world;
        let count = required(count, "count")?;
        let swapped = game.link.as_ref().map_or(0, |link| link.swap_characters(manager, actors.all.values_mut()));
        if swapped > 0 {
            actors.list_boxes_again();
        }
        count.write(swapped as u32);
        Ok(())
    })
}
