//! Layers that a game, its levels and its characters spell in different letter cases.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, BoxId, Character, CollisionManager, Layers, Level};

/// Each brings a box on the layer "Enemy".
const SPAWNERS: [fn(&mut CollisionManager) -> BoxId; 2] = [
    |manager| {
        let text = r#"Level(version: 1, layers: ["Enemy"], boxes: [(name: "a", at: (0, 0), shape: Circle(1), src: ["Enemy"])])"#;
        Level::from_ron(text).unwrap().spawn(manager).unwrap()[0]
    },
    |manager| {
        let text = r#"Character(version: 1, layers: ["Enemy"], boxes: [(name: "a", src: ["Enemy"])], clips: [(name: "idle", frames: [(ticks: 1)])])"#;
        let character = Arc::new(Character::from_ron(text).unwrap());
        Actor::spawn(manager, &character, &ActorDef::named("slime")).unwrap().box_id("a").unwrap()
    },
];

#[test]
fn a_file_s_layer_is_the_game_s_whichever_comes_first() {
    for spawn in SPAWNERS {
        let mut game_first = CollisionManager::new();
        game_first.layer("enemy").unwrap();
        spawn(&mut game_first);

        let mut manager = CollisionManager::new();
        let early = spawn(&mut manager);
        let enemy = manager.layer("enemy").unwrap();
        assert_eq!(manager.state_hash(), game_first.state_hash());
        let late = spawn(&mut manager);
        assert_eq!([manager.src(early), manager.src(late)], [Ok(enemy), Ok(enemy)]);
        assert_eq!(manager.layer_names(Layers::ALL).collect::<Vec<_>>(), ["enemy"]);
    }
}

#[test]
fn two_names_that_the_game_gives_are_two_layers_wherever_a_file_comes() {
    for names in [["enemy", "Enemy"], ["Enemy", "enemy"], ["ENEMY", "enemy"]] {
        for spawn_before in 0..3 {
            let mut manager = CollisionManager::new();
            let mut layers = Vec::new();
            for (turn, name) in names.into_iter().enumerate() {
                if turn == spawn_before {
                    SPAWNERS[0](&mut manager);
                }
                layers.push(manager.layer(name).unwrap());
            }
            assert_ne!(layers[0], layers[1], "{names:?}");
            assert_eq!(names.map(|name| manager.layer(name).unwrap())[..], layers);
        }
    }
}

#[test]
fn a_name_that_could_mean_two_of_a_file_s_layers_is_a_third() {
    let mut manager = CollisionManager::new();
    Level::from_ron(r#"Level(version: 1, layers: ["Enemy", "ENEMY"])"#).unwrap().spawn(&mut manager).unwrap();
    assert_eq!(["enemy", "ENEMY", "Enemy"].map(|name| manager.layer(name).unwrap().bits()), [4, 2, 1]);
}
