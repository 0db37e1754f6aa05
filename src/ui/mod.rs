//! The window: the only module that names egui. Views paint the editor's state and queue requests.

pub(crate) mod app;
pub(crate) mod canvas;
mod character;
mod dialogs;
mod dock;
mod fields;
mod icons;
mod inspector;
mod keys;
mod launch;
mod menus;
mod outliner;
mod platform;
mod plot;
mod tabs;
#[cfg(test)]
mod tests;
mod textures;
mod theme;
mod timeline;
mod transport;
mod view;
mod why;
mod widgets;
mod workspace;

pub(crate) use launch::open;
