use crate::app::editor::Request;
use crate::app::editor::command::Command;
use egui::Key;

use super::Window;

const MAP: &str = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1">
    <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>
    <layer name="world"><data encoding="csv">1,1,2</data></layer>
    <objectgroup name="things"><object id="1" name="ruby" type="gem" x="40" width="4" height="4"/></objectgroup></map>"#;

#[test]
fn ticked_properties_make_layers_and_are_remembered_when_the_map_is_imported_again() {
    let mut window = Window::two_boxes();
    window.drop_file("cave.tmx", MAP);
    window.choose("Solid if collides");
    window.choose("Merge collides");
    window.choose("Layers by class");
    assert!(window.has("2 boxes on 2 layers"));
    window.choose("Import");
    window.ctrl(Key::A);
    window.key(Key::ArrowDown);

    std::fs::write(window.path("cave.tmx"), MAP.replace("1,1,2", "1,1,1").replace("ruby", "opal")).unwrap();
    window.request(Request::Command(Command::ImportAgain));
    window.choose("Save it");
    window.choose("Import again");
    assert_eq!(window.edges("collides block"), [0.0, 1.0, 24.0, 9.0]);
    assert_eq!(window.edges("opal"), [40.0, 1.0, 44.0, 5.0]);
}
