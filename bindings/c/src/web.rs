//! What only the JavaScript package needs: memory, a filter, and the live link's messages. It is no part of the C ABI.

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{panic, ptr};

use hitscope::LiveLink;

use crate::manager::{HsFilter, with_game};
use crate::pointers::{list, required};
use crate::status::{HS_BAD_VALUE, HsStatus, fail, set_panic_message};
use crate::values::{HsBox, HsManager};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn filter(context: *mut c_void, from: HsBox, to: HsBox, from_tag: u64, to_tag: u64) -> bool;
}

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// A panic is a trap here, and the host then reads its message. It gives the host's filter, for `hs_collide`.
#[unsafe(no_mangle)]
pub extern "C" fn hs_web_start() -> HsFilter {
    panic::set_hook(Box::new(|panic| set_panic_message(panic.payload_as_str().unwrap_or("no message"))));
    Some(filter)
}

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), 8).ok()
}

/// Zeros, or null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn hs_web_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(bytes).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc_zeroed(layout) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_web_free(pointer: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the host gives back what it has allocated, with the same size.
        unsafe { alloc::dealloc(pointer, layout) }
    }
}

/// Tells the live link that the host's socket has opened or closed. The first call makes the link.
#[unsafe(no_mangle)]
pub extern "C" fn hs_web_set_open(manager: HsManager, is_open: bool) -> HsStatus {
    with_game(manager, |game| {
        let endpoint = game.endpoint.get_or_insert_with(|| {
            let (link, endpoint) = LiveLink::with_endpoint(&mut game.world.manager);
            game.link = Some(link);
            endpoint
        });
        endpoint.set_open(is_open);
        Ok(())
    })
}

/// The address and the length of the next message to send, which lasts until the next call. The length is 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn hs_web_take_message(manager: HsManager, message: Option<&mut MaybeUninit<[usize; 2]>>) -> HsStatus {
    with_game(manager, |game| {
        let message = required(message, "message")?;
        MESSAGE.with_borrow_mut(|kept| {
            *kept = game.endpoint.as_mut().and_then(|endpoint| endpoint.take_message()).unwrap_or_default();
            message.write([kept.as_ptr().addr(), kept.len()]);
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_web_receive(manager: HsManager, message: *const u8, length: u32) -> HsStatus {
    with_game(manager, |game| {
        // SAFETY: the host's message has that length.
        let message = unsafe { list(message, length, "message") }?;
        let is_understood = game.endpoint.as_mut().is_some_and(|endpoint| endpoint.receive(message));
        if is_understood { Ok(()) } else { fail(HS_BAD_VALUE, "a message from the editor is malformed") }
    })
}
