//! Reading what a caller points at, and writing results there.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use crate::status::{HS_BAD_TEXT, HS_NULL_POINTER, Outcome, fail};

/// `what` is the name of the argument in the header.
pub fn required<T>(pointer: Option<T>, what: &str) -> Outcome<T> {
    pointer.map_or_else(|| fail(HS_NULL_POINTER, format!("{what} is null")), Ok)
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Outcome<Option<&'a str>> {
    // SAFETY: the caller's text ends in a zero.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) });
    text.map(|text| utf8(text.to_bytes(), what)).transpose()
}

pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Outcome<&'a str> {
    // SAFETY: the contract is the same.
    required(unsafe { optional_text(pointer, what) }?, what)
}

/// The contents of a file, which need not end in a zero.
pub unsafe fn file_text<'a>(pointer: *const c_char, length: u32) -> Outcome<&'a str> {
    // SAFETY: the contract is the same.
    utf8(unsafe { list(pointer.cast(), length, "text") }?, "text")
}

fn utf8<'a>(bytes: &'a [u8], what: &str) -> Outcome<&'a str> {
    str::from_utf8(bytes)
        .or_else(|error| fail(HS_BAD_TEXT, format!("{what} is not UTF-8, from byte {} on", error.valid_up_to())))
}

pub unsafe fn list<'a, T>(pointer: *const T, count: u32, what: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    required((!pointer.is_null()).then_some(()), what)?;
    // SAFETY: the caller's list has so many items.
    Ok(unsafe { slice::from_raw_parts(pointer, count as usize) })
}

/// Where a call puts a list.
pub struct ListOut<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<u32>,
}

impl<'a, T> ListOut<'a, T> {
    pub unsafe fn new(items: *mut T, capacity: u32, count: Option<&'a mut MaybeUninit<u32>>) -> Outcome<Self> {
        let count = required(count, "count")?;
        if capacity == 0 {
            return Ok(Self { items: &mut [], count });
        }
        required((!items.is_null()).then_some(()), "the list")?;
        // SAFETY: the caller's list has room for so many items.
        Ok(Self { items: unsafe { slice::from_raw_parts_mut(items.cast(), capacity as usize) }, count })
    }

    pub fn fill(self, items: impl ExactSizeIterator<Item = T>) {
        self.count.write(items.len().try_into().unwrap_or(u32::MAX));
        for (place, item) in self.items.iter_mut().zip(items) {
            place.write(item);
        }
    }
}

thread_local! {
    static TEXTS: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Copies texts to where they last until this is next called on the thread. `None` becomes null.
pub fn give_texts<const N: usize>(texts: [Option<&str>; N]) -> [*const c_char; N] {
    TEXTS.with_borrow_mut(|buffer| {
        // The caller may be handing back what it was given, so the old buffer lasts until the new one is whole.
        let mut new = String::with_capacity(texts.iter().flatten().map(|text| text.len() + 1).sum());
        let starts = texts.map(|text| {
            let start = new.len();
            new.extend(text?.chars().map(|letter| if letter == '\0' { '\u{fffd}' } else { letter }).chain(['\0']));
            Some(start)
        });
        *buffer = new;
        starts.map(|start| start.map_or(ptr::null(), |start| buffer[start..].as_ptr().cast()))
    })
}

pub fn give_text(text: &str) -> *const c_char {
    let [pointer] = give_texts([Some(text)]);
    pointer
}
