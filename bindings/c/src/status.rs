//! How a call ends.

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hitscope::{Error, FileError};

/// `HS_OK`, or why a call failed.
pub type HsStatus = i32;

pub const HS_OK: HsStatus = 0;
pub const HS_NULL_POINTER: HsStatus = 1;
/// The manager, box, character or actor has been freed, or never was one.
pub const HS_STALE_ID: HsStatus = 2;
/// Text is not UTF-8, or is no valid level or character.
pub const HS_BAD_TEXT: HsStatus = 3;
/// A number is out of range, a name is not known, or the call makes no sense now.
pub const HS_BAD_VALUE: HsStatus = 4;
/// Another thread is using the manager, or its own filter has called it.
pub const HS_BUSY: HsStatus = 5;
/// The pass had too many contacts and gave up. It counts as a tick, whose events are the exits of all earlier contacts.
pub const HS_OVERLOADED: HsStatus = 6;
/// Hitscope has a bug. The manager can only be freed.
pub const HS_PANIC: HsStatus = 7;

pub struct Failure {
    status: HsStatus,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

pub fn fail<T>(status: HsStatus, message: impl Into<String>) -> Outcome<T> {
    Err(Failure { status, message: message.into() })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoSuchBox(_) => HS_STALE_ID,
            Error::Overloaded(_) => HS_OVERLOADED,
            _ => HS_BAD_VALUE,
        };
        Self { status, message: error.to_string() }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self { status: HS_BAD_TEXT, message: error.to_string() }
    }
}

thread_local! {
    /// It ends in a zero, unless it is empty.
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn set_message(message: &str) {
    let _ = MESSAGE.try_with(|kept| *kept.borrow_mut() = message.replace('\0', "\u{fffd}") + "\0");
}

pub fn set_panic_message(cause: &str) {
    set_message(&format!("Hitscope has a bug here ({cause}). Please report it."));
}

/// Every function of the ABI does its work in this, so that no panic leaves it.
#[inline]
pub fn guard(work: impl FnOnce() -> Outcome) -> HsStatus {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => HS_OK,
        Ok(Err(Failure { status, message })) => {
            set_message(&message);
            status
        }
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            set_panic_message(cause.unwrap_or("no message"));
            HS_PANIC
        }
    }
}

/// Why this thread's last call that failed did so. It lasts until the next that fails, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn hs_error_message() -> *const c_char {
    let kept =
        MESSAGE.try_with(|kept| Some(kept.borrow()).filter(|kept| !kept.is_empty()).map(|kept| kept.as_ptr().cast()));
    kept.ok().flatten().unwrap_or(c"".as_ptr())
}

/// Such as "0.1.0". It lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn hs_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
