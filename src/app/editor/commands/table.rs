//! One row for each command: its label, its keys, what it does, and when.

use super::row::{Row, Scope, character, editor, tab};
use crate::app::cli::Listening;
use crate::app::editor::Editor;
use crate::app::editor::Export;
use crate::app::editor::animation::{Cursor, EditedCharacter};
use crate::app::editor::command::Command::{self, *};
use crate::app::editor::document::Document;
use crate::app::editor::pixels::Pixels;
use crate::app::editor::preferences::Appearance;
use crate::app::editor::request::{AfterSave, Dialog, FilePurpose};
use crate::app::editor::tab::Tab;
use crate::app::editor::tab::arranging::Axis;
use crate::app::editor::tab::effect::Effect;
use crate::app::editor::tab::focus::Focus;
use crate::app::editor::tab::preview::DummyKind;
use crate::app::editor::tab::tools::Tool;
use crate::collision::BoxKind;
use crate::collision::{Layers, Tick};
use crate::level::{Hits, Role};

#[rustfmt::skip]
pub(super) fn row(command: Command) -> Row {
    match command {
        // Files
        New => editor("New level", "Ctrl+N", |editor| editor.open_document(editor.blank(false))),
        NewCharacter => editor("New character", "Ctrl+Shift+N", |editor| editor.open_document(editor.blank(true))),
        Open => editor("Open…", "Ctrl+O", |editor| choose(editor, FilePurpose::Open)),
        OpenFolder => editor("Open folder…", "Ctrl+Shift+O", |editor| choose(editor, FilePurpose::OpenFolder)),
        Import => editor("Import…", "Ctrl+I", |editor| choose(editor, FilePurpose::Import)),
        ImportArt => editor("Import a folder of pictures…", "", |editor| choose(editor, FilePurpose::Art)),
        ImportAgain => editor("Import again from its source…", "Ctrl+Shift+I", Editor::import_again).when(Editor::was_imported),
        Save => editor("Save", "Ctrl+S", |editor| editor.save(None)).only_in(Scope::Editable),
        SaveAs => editor("Save as…", "Ctrl+Shift+S", |editor| choose(editor, FilePurpose::Save(None)))
            .only_in(Scope::Editable),
        SaveAll => editor("Save all", "", |editor| _ = editor.save_all())
            .when(|editor| !editor.project.unsaved_files().is_empty()),
        ShowChanges => editor("Show the changes since saving", "", |editor| editor.compare_with(None))
            .when(|editor| editor.document().path().is_some()),
        CompareWith => editor("Compare with a file…", "", |editor| choose(editor, FilePurpose::Comparison))
            .only_in(Scope::Editable),
        ExportTable => editor("Export the moves as CSV…", "", |editor| choose(editor, FilePurpose::Export(Export::Table)))
            .only_in(Scope::Character),
        ExportPage => editor("Export a frame-data page…", "", |editor| choose(editor, FilePurpose::Export(Export::Page)))
            .only_in(Scope::Character),
        ExportGif => editor("Export the clip as a GIF…", "", |editor| choose(editor, FilePurpose::Export(Export::Gif)))
            .only_in(Scope::Character),
        ExportPng => editor("Export the clip as a PNG…", "", |editor| choose(editor, FilePurpose::Export(Export::Png)))
            .only_in(Scope::Character),
        NextTab => editor("Next tab", "Ctrl+PageDown", Editor::activate_next),
        CloseTab => editor("Close the tab", "Ctrl+W", |editor| editor.go_on(AfterSave::CloseTab)),
        CloseFolder => editor("Close the folder", "", |editor| editor.project.set_folder(None))
            .when(|editor| editor.project.catalog().is_some()),
        Quit => editor("Quit", "Ctrl+Q", Editor::quit),

        // Editing. Undo and Cancel deal with a gesture themselves.
        Undo => editor("Undo", "Ctrl+Z", Editor::undo)
            .when(|editor| editor.undo_label().is_some()).leaves_gesture().repeats(),
        Redo => editor("Redo", "Ctrl+Shift+Z Ctrl+Y", Editor::redo)
            .when(|editor| editor.redo_label().is_some()).repeats(),
        Cut => tab("Cut", "Ctrl+X", cut).when(has_selection).only_in(Scope::Editable),
        Copy => tab("Copy", "Ctrl+C", |tab, document| tab.copy(document)).when(has_selection).leaves_gesture()
            .only_in(Scope::Editable),
        Paste => tab("Paste", "Ctrl+V", |tab, _| tab.effects.push(Effect::RequestPaste)).only_in(Scope::Editable),
        Duplicate => editor("Duplicate", "Ctrl+D", duplicate).when(has_selection).only_in(Scope::Editable),
        Delete => tab("Delete", "Delete Backspace", delete).when(has_selection).only_in(Scope::Editable),
        SelectAll => tab("Select all", "Ctrl+A", |tab, document| tab.select_all(document)),
        SelectNext => tab("Select the next box", "J", |tab, document| tab.select_neighbour(document, true)),
        SelectPrevious => tab("Select the previous box", "Shift+J", |tab, document| tab.select_neighbour(document, false)),
        Cancel => tab("Cancel or deselect", "Escape", Tab::cancel).leaves_gesture(),
        Rename => tab("Rename", "F2", rename)
            .only_in(Scope::Level).when(|editor| editor.tab().selected(editor.document()).count() == 1),
        FindUses => editor("Find uses…", "Shift+F12", find_uses).when(|editor| editor.document().path().is_some()),
        ToggleEnabled => tab("Enable or disable", "E", Tab::toggle_enabled).when(has_selection).only_in(Scope::Editable),
        ToggleHidden => tab("Hide or show", "H", toggle_hidden).only_in(Scope::Level).when(has_selection),
        ToggleLocked => tab("Lock or unlock", "K", toggle_locked).only_in(Scope::Level).when(has_selection),
        AddLayer => tab("Add layer", "", Tab::add_layer)
            .when(|editor| editor.items().level().settings.layers.len() < Layers::MAX_COUNT).only_in(Scope::Editable),
        AddProbe => editor("Add a probe box", "", add_probe).only_in(Scope::Level),
        AddBackdrop => editor("Add a backdrop…", "", |editor| choose(editor, FilePurpose::Backdrop)).only_in(Scope::Level),
        AddActor => editor("Add an actor…", "", |editor| choose(editor, FilePurpose::Actor)).only_in(Scope::Level),
        AddKnight => editor("Add the sample knight", "", Editor::add_knight).only_in(Scope::Level),
        EditCharacter => editor("Edit the actor's character", "Ctrl+E", edit_character)
            .when(|editor| editor.selected_actor().is_some() || editor.selected_game_character().is_some()),

        // Arranging
        AlignLeft => tab("Align left", "", |tab, document| tab.align(document, Axis::X, 0.0)).when(has_two)
            .only_in(Scope::Editable),
        AlignCentres => tab("Align centres", "", |tab, document| tab.align(document, Axis::X, 0.5)).when(has_two)
            .only_in(Scope::Editable),
        AlignRight => tab("Align right", "", |tab, document| tab.align(document, Axis::X, 1.0)).when(has_two)
            .only_in(Scope::Editable),
        AlignTop => tab("Align top", "", |tab, document| tab.align(document, Axis::Y, 0.0)).when(has_two)
            .only_in(Scope::Editable),
        AlignMiddles => tab("Align middles", "", |tab, document| tab.align(document, Axis::Y, 0.5)).when(has_two)
            .only_in(Scope::Editable),
        AlignBottom => tab("Align bottom", "", |tab, document| tab.align(document, Axis::Y, 1.0)).when(has_two)
            .only_in(Scope::Editable),
        DistributeAcross => tab("Distribute horizontally", "", |tab, document| tab.distribute(document, Axis::X)).when(has_three)
            .only_in(Scope::Editable),
        DistributeDown => tab("Distribute vertically", "", |tab, document| tab.distribute(document, Axis::Y)).when(has_three)
            .only_in(Scope::Editable),
        FlipAcross => tab("Flip horizontally", "Shift+H", |tab, document| tab.flip(document, Axis::X)).when(has_own)
            .only_in(Scope::Editable),
        FlipDown => tab("Flip vertically", "Shift+V", |tab, document| tab.flip(document, Axis::Y)).when(has_own)
            .only_in(Scope::Editable),
        DuplicateInPattern => editor("Duplicate in a row, grid or ring…", "", |editor| editor.dialog = Some(Dialog::Duplicate))
            .when(has_own).only_in(Scope::Editable),
        Unparent => tab("Take out of its parent", "", |tab, document| tab.set_parent(document, tab.selection().clone(), None))
            .only_in(Scope::Level).when(|editor| any_selected(editor, |role| role.parent.is_some())),
        ToggleTemplate => tab("Template", "", Tab::toggle_template)
            .only_in(Scope::Level).when(has_selection).on_if(|editor| any_selected(editor, |role| role.template)),
        MakeWalker => tab("Let it walk", "", |tab, document| tab.make_walkers(document, "Walk"))
            .only_in(Scope::Level).when(|editor| any_selected(editor, |role| role.walker.is_none() && role.parent.is_none())),

        // Tools
        SelectTool => tab("Select and move", "V", |tab, _| tab.tools.choose(Tool::Select))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Select),
        RectangleTool => tab("Draw a rectangle", "R", |tab, _| tab.tools.choose(Tool::Rectangle))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Rectangle).only_in(Scope::Editable),
        CircleTool => tab("Draw a circle", "C", |tab, _| tab.tools.choose(Tool::Circle))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Circle).only_in(Scope::Editable),
        CapsuleTool => tab("Draw a capsule", "U", |tab, _| tab.tools.choose(Tool::Capsule))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Capsule).only_in(Scope::Editable),
        PolygonTool => tab("Draw a polygon", "G", |tab, _| tab.tools.choose(Tool::Polygon))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Polygon).only_in(Scope::Editable),
        MotionTool => tab("Edit motion", "Q", |tab, _| tab.tools.choose(Tool::Motion))
            .only_in(Scope::Level).on_if(|editor| editor.tab().tools.tool() == Tool::Motion),
        RulerTool => tab("Measure the gap between boxes", "Z", |tab, _| tab.tools.choose(Tool::Ruler))
            .on_if(|editor| editor.tab().tools.tool() == Tool::Ruler),
        ToggleKeying => tab("Dragging makes keys", "Y", toggle_keying)
            .only_in(Scope::Level).on_if(|editor| editor.tab().is_keying),
        ToggleTracks => tab("Show the tracks", "Shift+T", toggle_tracks)
            .only_in(Scope::Level).on_if(|editor| editor.tab().shows_tracks),
        SnapToPixels => editor("Snap to whole pixels", "", |editor| editor.preferences.snapping.pixels ^= true)
            .on_if(|editor| editor.preferences.snapping.pixels).leaves_gesture(),
        SnapToGrid => editor("Snap to the grid", "", |editor| editor.preferences.snapping.grid ^= true)
            .on_if(|editor| editor.preferences.snapping.grid).leaves_gesture(),
        SnapToBoxes => editor("Snap to other boxes", "", |editor| editor.preferences.snapping.boxes ^= true)
            .on_if(|editor| editor.preferences.snapping.boxes).leaves_gesture(),

        // The view
        FrameAll => editor("Frame all", "A", frame_all).leaves_gesture(),
        FrameSelection => tab("Frame selection", "F", |tab, _| tab.frame_selection(0.0))
            .when(has_selection).leaves_gesture(),
        ZoomIn => tab("Zoom in", "Plus Equals", |tab, _| tab.effects.push(Effect::Zoom(1.5))).leaves_gesture().repeats(),
        ZoomOut => tab("Zoom out", "Minus", |tab, _| tab.effects.push(Effect::Zoom(1.0 / 1.5))).leaves_gesture().repeats(),
        TogglePanels => editor("Show the panels", "M", |editor| editor.preferences.shows_panels ^= true)
            .on_if(|editor| editor.preferences.shows_panels).leaves_gesture(),
        ToggleNames => editor("Show names", "N", |editor| editor.preferences.shows_names ^= true)
            .on_if(|editor| editor.preferences.shows_names).leaves_gesture(),
        ToggleTrails => editor("Show trails", "T", |editor| editor.preferences.shows_trails ^= true)
            .on_if(|editor| editor.preferences.shows_trails).leaves_gesture(),
        DimBackdrops => editor("Dim backdrops", "Shift+B", |editor| editor.preferences.dims_backdrops ^= true)
            .when(|editor| !editor.backdrops().is_empty()).on_if(|editor| editor.preferences.dims_backdrops),
        SystemTheme => editor("Theme of the system", "", |editor| editor.preferences.appearance = Appearance::System)
            .on_if(|editor| editor.preferences.appearance == Appearance::System).leaves_gesture(),
        DarkTheme => editor("Dark theme", "", |editor| editor.preferences.appearance = Appearance::Dark)
            .on_if(|editor| editor.preferences.appearance == Appearance::Dark).leaves_gesture(),
        LightTheme => editor("Light theme", "", |editor| editor.preferences.appearance = Appearance::Light)
            .on_if(|editor| editor.preferences.appearance == Appearance::Light).leaves_gesture(),

        // Running
        RunOrPause => tab("Run or pause", "P F5", |tab, document| tab.playback.play_or_pause(&*tab.level(document)))
            .when(|editor| editor.items().level().settings.ticks > 0 || editor.document().is_live()).leaves_gesture(),
        Play => tab("Play it with the keys", "F6", Tab::play).only_in(Scope::Level),
        Step => tab("Step", "Period", |tab, document| tab.playback.step(&*tab.level(document), true))
            .when(has_ticks_left).leaves_gesture().repeats(),
        StepBack => tab("Step back", "Comma", |tab, document| tab.playback.step(&*tab.level(document), false))
            .when(has_run).leaves_gesture().repeats(),
        Reset => tab("Reset", "Home", |tab, document| tab.playback.reset(&*tab.level(document)))
            .when(has_run).leaves_gesture(),
        GoToEnd => tab("Go to the end", "End", |tab, document| tab.seek(document, Tick(u32::MAX)))
            .when(has_ticks_left).leaves_gesture(),
        NextHit => tab("Next hit", "PageDown CloseBracket", |tab, document| tab.seek_hit(document, true))
            .when(|editor| editor.tab().playback.is_settled() && has_ticks_left(editor)).leaves_gesture(),
        PreviousHit => tab("Previous hit", "PageUp OpenBracket", |tab, document| tab.seek_hit(document, false))
            .when(|editor| editor.tab().playback.is_settled() && has_run(editor)).leaves_gesture(),
        TogglePauseOnHit => tab("Pause on hit", "B", |tab, _| tab.playback.options.pause_on_hit ^= true)
            .on_if(|editor| editor.tab().playback.options.pause_on_hit).leaves_gesture(),
        ClosestApproach => tab("Go to the pair's closest approach", "W", go_to_closest_approach)
            .when(|editor| editor.tab().closest_approach().is_some()).leaves_gesture(),
        SwapPair => tab("Swap attacker and receiver", "X", swap_pair)
            .when(|editor| matches!(editor.tab().focus, Focus::Pair(..))).leaves_gesture(),
        ToggleLoop => tab("Loop", "L", |tab, _| tab.playback.options.looping ^= true)
            .on_if(|editor| editor.tab().playback.options.looping).leaves_gesture(),
        LoopFromHere => tab("Loop from this tick", "I", |tab, document| tab.playback.loop_from_here(&*tab.level(document)))
            .when(has_run).leaves_gesture(),
        LoopToHere => tab("Loop to this tick", "O", |tab, _| tab.playback.loop_to_here()).when(has_run).leaves_gesture(),
        ClearLoopRange => tab("Clear the loop range", "", |tab, _| tab.playback.options.range = None)
            .when(|editor| editor.tab().playback.options.range.is_some()).leaves_gesture(),
        Faster => tab("Run faster", "Shift+P", |tab, _| tab.playback.options.speed_up()).leaves_gesture(),
        Slower => tab("Run slower", "Shift+O", |tab, _| tab.playback.options.slow_down()).leaves_gesture(),
        KeepDrive => tab("Keep what you played as a script", "", Tab::keep_drive).when(has_drive).only_in(Scope::Editable),
        KeepDriveAsTest => tab("Keep what you played as a test", "", Tab::keep_drive_as_test).when(has_drive)
            .only_in(Scope::Editable),
        DiscardDrive => tab("Discard what you played", "", |tab, document| _ = tab.playback.take_drive(&*tab.level(document)))
            .when(has_drive).only_in(Scope::Editable),

        // A live game
        Listen => editor("Listen for a game", "Shift+L", |editor| editor.listen(Listening::default())),
        GoLive => tab("Go live", "Ctrl+L", |tab, _| tab.playback.go_live())
            .only_in(Scope::Game).when(|editor| !editor.tab().playback.is_following()),
        PauseGame => editor("Pause the game", "F7", Editor::pause_or_resume_game).only_in(Scope::Game)
            .when(game_pauses).on_if(|editor| editor.game().is_some_and(|game| game.is_paused)),
        StepGame => editor("Step the game", "F8", Editor::step_game).only_in(Scope::Game).when(game_pauses).repeats(),

        // Tests
        KeepPair => editor("Keep the pair’s hits as an expectation", "", |editor| expect(editor, None))
            .only_in(Scope::Boxes).when(has_pair),
        ExpectHit => editor("Expect the pair to hit", "", |editor| expect(editor, Some(Hits::AtLeast(1))))
            .only_in(Scope::Boxes).when(has_pair),
        ExpectNever => editor("Expect the pair never to hit", "", |editor| expect(editor, Some(Hits::Never)))
            .only_in(Scope::Boxes).when(has_pair),
        KeepRecording => editor("Keep a stretch of the game as a recording", "", Editor::keep_game_recording)
            .only_in(Scope::Game).when(|editor| editor.items().level().settings.ticks > 0),
        KeepRun => tab("Keep the whole run as expectations", "", Tab::keep_run).only_in(Scope::Level),
        TestClip => editor("Keep the clip’s furthest hit as a test", "", Editor::make_test_level)
            .only_in(Scope::Character).when(has_dummy),
        KeepClaim => editor("Keep what the fight shows as a test", "", Editor::keep_claim)
            .only_in(Scope::Character).when(|editor| editor.tab().preview.as_ref().is_some_and(|preview| preview.fight.is_some())),
        Crop => tab("Crop to the selection and the loop range", "", Tab::crop)
            .only_in(Scope::Level).when(|editor| has_selection(editor) && editor.items().level().settings.ticks > 0),

        // Characters
        AddClip => tab("Add a clip", "", add_clip).only_in(Scope::Character),
        MakeClips => editor("Make clips from the sheet…", "Shift+C", |editor| editor.dialog = Some(Dialog::MakeClips))
            .only_in(Scope::Character).when(has_sheet),
        RenameClip => tab("Rename the clip", "Shift+F2", |tab, _| tab.effects.push(Effect::RenameClip))
            .only_in(Scope::Character),
        DuplicateClip => tab("Duplicate the clip", "", duplicate_clip).only_in(Scope::Character),
        SplitClip => tab("Split the clip at this frame", "Shift+K", split_clip)
            .only_in(Scope::Character).when(|editor| holds(editor, |edited| *edited.cursor.frames().start() > 0)),
        DeleteClip => character("Delete the clip", "", |edited, _| edited.delete_clip())
            .when(|editor| holds(editor, |edited| edited.character.clips.len() > 1)),
        PreviousFrame => tab("Previous frame", "S", |tab, document| tab.step_frames(document, -1))
            .only_in(Scope::Character).repeats(),
        NextFrame => tab("Next frame", "D", |tab, document| tab.step_frames(document, 1))
            .only_in(Scope::Character).repeats(),
        SelectAllFrames => tab("Select all frames", "Ctrl+Shift+A", Tab::select_all_frames).only_in(Scope::Character),
        InsertFrame => editor("Insert a frame", "Insert Shift+I", insert_frame).only_in(Scope::Character),
        DuplicateFrames => character("Duplicate the frames", "Shift+D", |edited, _| edited.duplicate_frames()),
        DeleteFrames => character("Delete the frames", "Shift+Delete Shift+Backspace", |edited, _| edited.delete_frames())
            .when(|editor| holds(editor, |edited| edited.selected_frames().len() < edited.clip().frames.len())),
        MoveFramesEarlier => character("Move the frames earlier", "Ctrl+Comma", move_frames_earlier)
            .when(|editor| holds(editor, |edited| *edited.cursor.frames().start() > 0)),
        MoveFramesLater => character("Move the frames later", "Ctrl+Period", move_frames_later)
            .when(|editor| holds(editor, |edited| edited.cursor.frames().end() + 1 < edited.clip().frames.len())),
        MoveFramesToClip => editor("Move the frames to another clip…", "Shift+M", |editor| editor.dialog = Some(Dialog::MoveFrames))
            .only_in(Scope::Character)
            .when(|editor| holds(editor, |edited| edited.character.clips.len() > 1 || edited.selected_frames().len() < edited.clip().frames.len())),
        DrawHurtBoxes => tab("Draw hurt boxes", "1", |tab, _| tab.draw_boxes_of(BoxKind::Hurt))
            .only_in(Scope::Character).on_if(|editor| editor.tab().drawn_kind == BoxKind::Hurt),
        DrawAttacks => tab("Draw attack boxes", "2", |tab, _| tab.draw_boxes_of(BoxKind::Attack))
            .only_in(Scope::Character).on_if(|editor| editor.tab().drawn_kind == BoxKind::Attack),
        DrawGuards => tab("Draw guard boxes", "3", |tab, _| tab.draw_boxes_of(BoxKind::Guard))
            .only_in(Scope::Character).on_if(|editor| editor.tab().drawn_kind == BoxKind::Guard),
        DrawPushBoxes => tab("Draw push boxes", "4", |tab, _| tab.draw_boxes_of(BoxKind::Push))
            .only_in(Scope::Character).on_if(|editor| editor.tab().drawn_kind == BoxKind::Push),
        CopyToNextFrame => character("Copy to the next frame", "Shift+N", copy_to_next_frame)
            .when(|editor| has_boxes(editor) && holds(editor, |edited| edited.cursor.frame + 1 < edited.clip().frames.len())),
        CopyToAllFrames => character("Copy to all frames", "Shift+A", |edited, boxes| edited.copy_boxes(boxes, 0..=usize::MAX))
            .when(has_boxes),
        CopyToAllClips => character("Copy to all clips", "", |edited, boxes| edited.copy_boxes_to_clips(boxes))
            .when(has_boxes),
        FitToPixels => editor("Fit to the opaque pixels", "Shift+F", |editor| _ = on_pixels(editor, FitToPixels, EditedCharacter::fit_boxes))
            .only_in(Scope::Character).when(|editor| has_boxes(editor) && has_sheet(editor)),
        AddPictures => editor("Add pictures…", "", Editor::choose_more_pictures).only_in(Scope::Character),
        ChooseSheet => editor("Choose a sheet…", "", |editor| choose(editor, FilePurpose::Sheet)).only_in(Scope::Character),
        PickCell => editor("Pick the frame’s cell…", "", |editor| editor.dialog = Some(Dialog::PickCell))
            .only_in(Scope::Character).when(has_sheet),
        TrimCells => editor("Trim the selected frames", "", trim_cells).only_in(Scope::Character).when(has_sheet),
        ToggleOnionSkin => editor("Onion skin", "Shift+S", |editor| editor.preferences.shows_onion_skin ^= true)
            .only_in(Scope::Character).on_if(|editor| editor.preferences.shows_onion_skin),
        ChooseDummy => editor("Choose a dummy…", "", |editor| choose(editor, FilePurpose::Dummy)).only_in(Scope::Character),
        TurnOnReactions => tab("Turn on reactions", "", Tab::turn_on_reactions)
            .only_in(Scope::Character).when(|editor| holds(editor, |edited| edited.character.reactions.is_none())),

        // Help
        Palette => editor("Find a command…", "Ctrl+K Ctrl+Shift+P", |editor| editor.dialog = Some(Dialog::Palette)),
        Shortcuts => editor("Shortcuts and pointer…", "F1", |editor| editor.dialog = Some(Dialog::Shortcuts)),
    }
}

fn has_selection(editor: &Editor) -> bool {
    !editor.tab().selection().is_empty()
}

/// The selection has something that is the document's to change.
fn has_own(editor: &Editor) -> bool {
    if editor.tab().preview.is_some() { has_boxes(editor) } else { has_selection(editor) }
}

fn has_two(editor: &Editor) -> bool {
    has_own(editor) && editor.tab().selected(editor.document()).nth(1).is_some()
}

fn has_three(editor: &Editor) -> bool {
    has_own(editor) && editor.tab().selected(editor.document()).nth(2).is_some()
}

fn any_selected(editor: &Editor, condition: fn(&Role) -> bool) -> bool {
    editor.tab().selected(editor.document()).any(|item| condition(item.role))
}

fn has_run(editor: &Editor) -> bool {
    editor.tab().playback.run().is_some()
}

fn has_ticks_left(editor: &Editor) -> bool {
    !editor.tab().playback.is_at_end(&**editor.items().level())
}

fn has_drive(editor: &Editor) -> bool {
    !editor.tab().playback.drive().is_empty()
}

fn has_pair(editor: &Editor) -> bool {
    editor.tab().pair_in_focus().is_some()
}

fn has_dummy(editor: &Editor) -> bool {
    editor.tab().preview.as_ref().is_some_and(|preview| !matches!(preview.dummy.kind, DummyKind::Nobody))
}

fn has_boxes(editor: &Editor) -> bool {
    !editor.tab().selected_boxes().is_empty()
}

fn has_sheet(editor: &Editor) -> bool {
    holds(editor, |edited| edited.character.sheet.is_some())
}

fn holds(editor: &Editor, condition: fn(&EditedCharacter) -> bool) -> bool {
    editor.tab().edited_character().is_some_and(condition)
}

fn choose(editor: &mut Editor, purpose: FilePurpose) {
    editor.dialog = Some(Dialog::ChooseFile(purpose));
}

fn cut(tab: &mut Tab, document: &mut Document) {
    tab.copy(document);
    tab.remove_selected(document, "Cut");
}

fn delete(tab: &mut Tab, document: &mut Document) {
    if tab.selected_keys().is_empty() { tab.remove_selected(document, "Delete") } else { tab.remove_keys(document) }
}

/// The switch stands beside the tracks, so that it is never on unseen.
fn toggle_keying(tab: &mut Tab, _: &mut Document) {
    tab.is_keying ^= true;
    tab.shows_tracks = true;
}

fn toggle_tracks(tab: &mut Tab, _: &mut Document) {
    tab.shows_tracks ^= true;
    tab.is_keying = false;
}

fn duplicate(editor: &mut Editor) {
    if !editor.tab().selected_keys().is_empty() {
        return editor.in_tab(Tab::duplicate_keys);
    }
    let grid_size = editor.preferences.snapping.grid_size;
    editor.in_tab(|tab, document| tab.insert_beside(document, "Duplicate", tab.excerpt(document), grid_size));
}

fn frame_all(editor: &mut Editor) {
    let pixels = editor.pixels().cloned();
    editor.in_tab(|tab, document| tab.frame_all(document, pixels.as_ref()));
}

fn add_probe(editor: &mut Editor) {
    let grid_size = editor.preferences.snapping.grid_size;
    editor.in_tab(|tab, document| tab.add_probe(document, grid_size));
}

fn rename(tab: &mut Tab, _: &mut Document) {
    if let Some(&key) = tab.selection().first() {
        tab.effects.push(Effect::Rename(key.whole()));
    }
}

fn find_uses(editor: &mut Editor) {
    if let Some(symbol) = editor.symbol_at_hand() {
        editor.find_uses(symbol, None);
    }
}

fn toggle_hidden(tab: &mut Tab, document: &mut Document) {
    tab.toggle(document, "Hide or show", |item| &mut item.role.hidden);
}

fn toggle_locked(tab: &mut Tab, document: &mut Document) {
    tab.toggle(document, "Lock or unlock", |item| &mut item.role.locked);
}

fn go_to_closest_approach(tab: &mut Tab, document: &mut Document) {
    if let Some(closest) = tab.closest_approach() {
        tab.seek(document, closest.tick);
    }
}

fn swap_pair(tab: &mut Tab, _: &mut Document) {
    if let Focus::Pair(from, to) = tab.focus {
        tab.focus = Focus::Pair(to, from);
    }
}

/// Without `hits`, the pair in focus is expected to have those that it has.
fn expect(editor: &mut Editor, hits: Option<Hits>) {
    let Some((from, to)) = editor.tab().pair_in_focus() else { return };
    match hits {
        _ if editor.document().is_live() => editor.keep_game_pair(from, to, hits),
        Some(hits) => editor.in_tab(|tab, document| tab.expect_of_pair(document, hits)),
        None => editor.in_tab(|tab, document| tab.keep_pair(document, from, to)),
    }
}

fn edit_character(editor: &mut Editor) {
    match editor.selected_game_character() {
        Some((path, place)) => editor.show(&path, place, true),
        None => editor.edit_character(),
    }
}

fn game_pauses(editor: &Editor) -> bool {
    editor.game().is_some_and(|game| game.abilities.pauses)
}

fn add_clip(tab: &mut Tab, document: &mut Document) {
    tab.edit_character(document, AddClip.label(), EditedCharacter::add_clip);
    tab.effects.push(Effect::RenameClip);
}

fn duplicate_clip(tab: &mut Tab, document: &mut Document) {
    tab.edit_character(document, DuplicateClip.label(), EditedCharacter::duplicate_clip);
    tab.effects.push(Effect::RenameClip);
}

fn split_clip(tab: &mut Tab, document: &mut Document) {
    tab.edit_character(document, "Split the clip", EditedCharacter::split_clip);
    tab.effects.push(Effect::RenameClip);
}

fn insert_frame(editor: &mut Editor) {
    let cell =
        editor.tab().edited_character().zip(editor.pixels()).and_then(|(edited, pixels)| edited.next_cell(pixels));
    editor
        .in_tab(|tab, document| tab.edit_character(document, InsertFrame.label(), |edited| edited.insert_frame(cell)));
}

fn move_frames_earlier(edited: &mut EditedCharacter, _: &[usize]) {
    edited.move_frames(edited.cursor.frames().start() - 1);
}

fn move_frames_later(edited: &mut EditedCharacter, _: &[usize]) {
    edited.move_frames(edited.cursor.frames().end() + 2);
}

fn copy_to_next_frame(edited: &mut EditedCharacter, boxes: &[usize]) {
    let frame = edited.cursor.frame + 1;
    edited.copy_boxes(boxes, frame..=frame);
    edited.go_to(Cursor { frame, anchor: None, ..edited.cursor });
}

fn trim_cells(editor: &mut Editor) {
    if on_pixels(editor, TrimCells, |edited, _, pixels| edited.trim_cells(pixels)) {
        editor.tab_mut().inform("Trimmed to the opaque pixels, which stay where they are.");
    }
}

/// Makes an edit that is given the selected boxes and the sheet. Tells whether there is one.
fn on_pixels(editor: &mut Editor, command: Command, edit: fn(&mut EditedCharacter, &[usize], &Pixels)) -> bool {
    let Some(pixels) = editor.pixels().cloned() else {
        editor.tab_mut().warn("That needs the sheet, which cannot be read.".into());
        return false;
    };
    let boxes = editor.tab().selected_boxes();
    editor
        .in_tab(|tab, document| tab.edit_character(document, command.label(), |edited| edit(edited, &boxes, &pixels)));
    true
}
