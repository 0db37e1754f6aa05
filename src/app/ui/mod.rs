//! The window: the only module that names egui. Views paint the editor's state and queue requests.

#![warn(clippy::disallowed_methods)]

mod platform;

mod theme;

mod textures;

mod keys;

mod icons;

mod fields;

mod widgets;

mod plot;

mod view;

mod tabs;

mod menus;

mod timeline;

mod transport;

mod tracks;

pub(crate) mod canvas;

mod outliner;

mod inspector;

mod why;

mod character;

mod project;

mod live;

mod dock;

mod dialogs;

mod workspace;

pub(crate) mod app;

mod launch;

#[cfg(test)]
mod tests;

pub(crate) use launch::open;
