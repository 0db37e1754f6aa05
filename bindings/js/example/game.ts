// The arrow keys walk the knight, and X slashes. With `hitscope live public` running, the editor shows the fight.

import { type Actor, Character, init, type LiveLink, Manager } from "hitscope";
import wasm from "hitscope/hitscope.wasm?url";
import Phaser from "phaser";

const TICK_MILLISECONDS = 1000 / 60;

class Fight extends Phaser.Scene {
  private readonly manager = new Manager();
  private readonly sprites = new Map<Actor, Phaser.GameObjects.Image>();
  private link!: LiveLink;
  private hero!: Actor;
  private rival!: Actor;
  private keys!: Phaser.Types.Input.Keyboard.CursorKeys;
  private wireframes!: Phaser.GameObjects.Graphics;
  private message!: Phaser.GameObjects.Text;
  private wantsToSlash = false;
  private owed = 0;
  private hits = 0;

  preload(): void {
    this.load.text("knight", "knight.ron");
    this.load.image("knight", "knight.png");
  }

  create(): void {
    const knight = new Character(this.cache.text.get("knight") as string);
    this.hero = this.manager.spawn(knight, { name: "hero", x: 130, y: 130 });
    this.rival = this.manager.spawn(knight, { name: "rival", x: 174, y: 130, facing: "left" });
    this.link = this.manager.connectLive({ port: Number(new URLSearchParams(location.search).get("port")) || undefined });

    for (const actor of this.manager.actors()) this.sprites.set(actor, this.add.image(0, 0, "knight").setOrigin(0));
    this.wireframes = this.add.graphics();
    this.message = this.add.text(6, 6, "Arrows walk, and X slashes.", { fontSize: 9, resolution: 3, wordWrap: { width: 308 } });
    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    this.keys = keyboard.createCursorKeys();
    keyboard.on("keydown-X", () => (this.wantsToSlash = true));
    document.title = "0 hits";
  }

  override update(_time: number, milliseconds: number): void {
    this.link.swapCharacters();
    for (this.owed = Math.min(this.owed + milliseconds, 250); this.owed >= TICK_MILLISECONDS; this.owed -= TICK_MILLISECONDS) {
      if (this.link.mayTick()) this.tick();
    }
    for (const [actor, sprite] of this.sprites) draw(actor, sprite);
    this.wireframes.clear();
    for (const { from, to, color } of this.manager.wireframes()) {
      this.wireframes.lineStyle(1, color, 0.6).lineBetween(from.x, from.y, to.x, to.y);
    }
  }

  private tick(): void {
    const { hero, rival, manager } = this;
    const walk = hero.isFree ? Number(this.keys.right.isDown) - Number(this.keys.left.isDown) : 0;
    hero.advance(walk, 0);
    rival.advance();
    if (walk !== 0) hero.facing = walk < 0 ? "left" : "right";
    if (hero.isFree && this.wantsToSlash) hero.play("slash");
    this.wantsToSlash = false;

    for (const hit of manager.collide().hits()) {
      manager.react(hit);
      document.title = `${++this.hits} hits`;
    }
    if (hero.clip === "slash" && hero.frame === 2) this.message.setText(manager.explain(hero.box("blade"), rival.box("body")));
  }
}

function draw(actor: Actor, sprite: Phaser.GameObjects.Image): void {
  const { cell, position, facing } = actor;
  sprite.setVisible(cell !== null);
  if (cell === null) return;
  const frame = `${cell.x} ${cell.y} ${cell.width} ${cell.height}`;
  if (!sprite.texture.has(frame)) sprite.texture.add(frame, 0, cell.x, cell.y, cell.width, cell.height);
  const mirror = facing === "left" ? -1 : 1;
  sprite.setFrame(frame).setScale(mirror, 1).setPosition(position.x + mirror * cell.corner.x, position.y + cell.corner.y);
}

await init(wasm);
new Phaser.Game({ width: 320, height: 180, zoom: 3, pixelArt: true, backgroundColor: "#20242e", scene: Fight, audio: { noAudio: true } });
