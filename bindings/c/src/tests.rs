//! What cannot be tested from C: a panic, and that the declarations are those of this source.

use std::ffi::CStr;
use std::fs;
use std::mem::MaybeUninit;

use crate::manager::{hs_manager_free, hs_manager_new, hs_set_touching_hits, with_game};
use crate::status::{HS_OK, HS_PANIC, hs_error_message};

fn message() -> String {
    // SAFETY: it is never null, and ends in a zero.
    unsafe { CStr::from_ptr(hs_error_message()) }.to_string_lossy().into()
}

fn new_manager() -> u32 {
    let mut id = MaybeUninit::uninit();
    assert_eq!(hs_manager_new(Some(&mut id)), HS_OK);
    // SAFETY: the call has written it.
    unsafe { id.assume_init() }
}

#[test]
fn a_panic_is_an_error_and_spoils_only_its_own_manager() {
    let [spoilt, other] = [new_manager(), new_manager()];
    assert_eq!(with_game(spoilt, |_| panic!("index {} is past the end", std::hint::black_box(7))), HS_PANIC);
    assert!(message().contains("index 7 is past the end"));
    assert_eq!(hs_set_touching_hits(spoilt, false), HS_PANIC);
    assert!(message().contains("can only be freed"));
    assert_eq!(hs_set_touching_hits(other, false), HS_OK);
    assert_eq!(hs_manager_free(spoilt), HS_OK);
}

/// With `BLESS` set, it writes the file instead.
fn hold(path: &str, wanted: &str) {
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, wanted).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == wanted, "{path} is out of date. Run this test with BLESS=1.");
}

#[test]
fn the_header_and_the_lua_file_declare_what_is_here() {
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let generate = |config: &cbindgen::Config| {
        let mut text = Vec::new();
        cbindgen::Builder::new()
            .with_config(config.clone())
            .with_src("src/lib.rs")
            .generate()
            .unwrap()
            .write(&mut text);
        String::from_utf8(text).unwrap()
    };
    hold("include/hitscope.h", &generate(&config));

    // LuaJIT reads C without a preprocessor.
    config.documentation = false;
    config.cpp_compat = false;
    config.header = None;
    let bare = generate(&config);
    let declarations: Vec<_> = bare.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let lua = fs::read_to_string("../lua/hitscope.lua").unwrap();
    let (before, rest) = lua.split_once("ffi.cdef([[\n").unwrap();
    let (_, after) = rest.split_once("]])").unwrap();
    let compact = declarations.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = compact.replace("; typedef", ";\ntypedef").replace("; HsStatus hs_", ";\nHsStatus hs_");
    let lines = lines.replace("; const char *hs_", ";\nconst char *hs_");
    hold("../lua/hitscope.lua", &format!("{before}ffi.cdef([[\n{lines}\n]]){after}"));
}

#[test]
fn the_header_still_declares_all_that_was_released() {
    let declarations = |path| {
        let text = fs::read_to_string(path).unwrap();
        let code: Vec<_> = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
        let declaration = |lines: &[&str]| lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
        code.split(|line| line.is_empty()).map(declaration).collect::<Vec<_>>()
    };
    let now = declarations("include/hitscope.h");
    let released = declarations("test/released.h");
    assert!(released.len() > 100);
    for declaration in released {
        assert!(now.contains(&declaration), "this has changed or gone: {declaration}");
    }
}
