import type { Box } from "./box.js";
import type { Character } from "./character.js";
import type { Manager } from "./manager.js";
import { type Movement, MOVEMENT_BYTES, readMovement, type SlideOptions, writeSlideOptions } from "./queries.js";
import { readValue, type Value } from "./settings.js";
import type { Point } from "./shapes.js";
import { begin, HitscopeError, type Wasm, wasm, whole } from "./wasm.js";

/** Characters are authored facing right. */
export type Facing = "left" | "right";

/** How an actor starts. */
export interface ActorOptions {
  /** Its boxes are called `name/box`. It is their owner too, so actors that are to hit each other need different names. */
  name: string;
  /** Where its pivot is. */
  x?: number;
  y?: number;
  facing?: Facing;
  /** If not its character's first. */
  clip?: string;
  /** If not its name. */
  owner?: string;
  enabled?: boolean;
  /** The layer to use wherever the character names the key. This is how two teams share a character. */
  renameLayers?: Readonly<Record<string, string>>;
}

/** The part of a sprite sheet to draw. */
export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** From the actor's position to the top-left corner of the picture. Scale it, mirror it, and then turn it. */
  corner: Point;
}

/** An actor that a frame of another has sent off. */
export interface Projectile {
  actor: Actor;
  /** The game is to destroy it after so many ticks. */
  lifetime: number;
  /** If not, the game is also to destroy it when it has landed a hit. */
  pierces: boolean;
}

const [ANGLE, SCALE, SPEED, FACES_LEFT, ENABLED] = [0, 1, 2, 3, 4];

function isLeft(facing: Facing): boolean {
  if (facing === "left" || facing === "right") return facing === "left";
  throw new HitscopeError("badValue", `facing is "${facing}", but must be "left" or "right"`);
}

/** @internal */
export function writeActorOptions(wasm: Wasm, options: ActorOptions): number {
  const def = wasm.temporary(48);
  const names = Object.entries(options.renameLayers ?? {}).flat();
  const renames = wasm.temporary(4 * names.length);
  for (const [index, name] of names.entries()) wasm.setU32(renames + 4 * index, wasm.text(name));
  wasm.setU32(def, wasm.text(options.name));
  wasm.setU32(def + 4, wasm.optionalText(options.clip));
  wasm.setU32(def + 8, wasm.optionalText(options.owner));
  wasm.setU32(def + 12, renames);
  wasm.setU32(def + 16, names.length / 2);
  wasm.setPoint(def + 20, { x: options.x ?? 0, y: options.y ?? 0 });
  wasm.setU32(def + 28, (options.enabled === false ? 1 : 0) | (isLeft(options.facing ?? "right") ? 2 : 0));
  return def;
}

/** A character being played. Each tick, advance it, act on the player's input, and then run the pass. */
export class Actor {
  /** Anything that the game likes, such as its sprite. */
  userData: unknown;
  /** @internal */
  readonly manager: Manager;
  /** @internal */
  readonly id: number;

  /** @internal */
  constructor(manager: Manager, id: number) {
    this.manager = manager;
    this.id = id;
  }

  get name(): string {
    return wasm().textAt(this.state()) ?? "";
  }

  /** The name of the clip that it is playing. */
  get clip(): string {
    return wasm().textAt(this.state() + 4) ?? "";
  }

  /** The index of its frame in that clip. */
  get frame(): number {
    return wasm().u32(this.state() + 8);
  }

  /** What to draw, unless its frame has no picture. */
  get cell(): Cell | null {
    const at = this.state() + 12;
    const memory = wasm();
    const size = { width: memory.u32(at + 8), height: memory.u32(at + 12) };
    return size.width === 0 ? null : { x: memory.i32(at), y: memory.i32(at + 4), ...size, corner: memory.point(at + 16) };
  }

  /** Where its pivot is. */
  get position(): Point {
    return wasm().point(this.state() + 36);
  }

  /** Degrees clockwise about its pivot. */
  get angle(): number {
    return wasm().f32(this.state() + 44);
  }

  set angle(degrees: number) {
    this.setProperty(ANGLE, degrees);
  }

  get scale(): number {
    return wasm().f32(this.state() + 48);
  }

  set scale(scale: number) {
    this.setProperty(SCALE, scale);
  }

  /** How many ticks of its clip pass in each advance, from 0 to 1,000. */
  get speed(): number {
    return wasm().f32(this.state() + 52);
  }

  set speed(speed: number) {
    this.setProperty(SPEED, speed);
  }

  /** A stunned actor does not turn. */
  get facing(): Facing {
    return wasm().flag(this.state() + 56) ? "left" : "right";
  }

  set facing(facing: Facing) {
    this.setProperty(FACES_LEFT, Number(isLeft(facing)));
  }

  /** A disabled actor still moves and plays, and its boxes are out of play. */
  get enabled(): boolean {
    return wasm().flag(this.state() + 57);
  }

  set enabled(enabled: boolean) {
    this.setProperty(ENABLED, Number(enabled));
  }

  /** A player may act: it is not stunned, has not sat out its step, and is not in a clip that attacks. */
  get isFree(): boolean {
    return wasm().flag(this.state() + 58);
  }

  get isStunned(): boolean {
    return wasm().flag(this.state() + 59);
  }

  /** It will skip its next advance. */
  get isFrozen(): boolean {
    return wasm().flag(this.state() + 60);
  }

  /** One tick: unless it is frozen, it moves by this velocity plus its frame's, and its clip goes on. */
  advance(velocityX = 0, velocityY = 0): void {
    wasm().call("hs_actor_advance", this.manager.id, this.id, velocityX, velocityY);
  }

  /** The same among solids, which stop it as they would its box of this name. */
  advanceAndSlide(body: string, velocityX: number, velocityY: number, options: SlideOptions): Movement {
    const args = [begin().text(body), velocityX, velocityY, writeSlideOptions(wasm(), this.manager, options)];
    const moved = wasm().result("hs_actor_advance_and_slide", MOVEMENT_BYTES, this.manager.id, this.id, ...args);
    return readMovement(wasm(), this.manager, moved);
  }

  /** Starts a clip from its first frame, which re-arms its attacks. It does nothing while the actor is stunned. */
  play(clip: string): void {
    begin().call("hs_actor_play", this.manager.id, this.id, wasm().text(clip));
  }

  /** Moves its pivot. A sweep tests the way there. */
  moveTo(x: number, y: number): void {
    wasm().call("hs_actor_move", this.manager.id, this.id, x, y);
  }

  teleport(x: number, y: number): void {
    wasm().call("hs_actor_teleport", this.manager.id, this.id, x, y);
  }

  /** Hitstop: it skips its next advances. */
  freeze(ticks: number): void {
    wasm().call("hs_actor_freeze", this.manager.id, this.id, whole("ticks", ticks));
  }

  /** The box that has this name in its character. */
  box(name: string): Box {
    return this.manager.boxAt(begin().result("hs_actor_box", 8, this.manager.id, this.id, wasm().text(name)));
  }

  /** Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable. */
  enableBox(name: string, enabled: boolean): void {
    begin().call("hs_actor_enable_box", this.manager.id, this.id, wasm().text(name), enabled ? 1 : 0);
  }

  /** One of the values of its present frame. */
  getData(key: string): Value | undefined {
    return readValue(wasm(), begin().result("hs_actor_data", 24, this.manager.id, this.id, wasm().text(key)));
  }

  /** Spawns the projectiles that its frames have sent off since the last call. */
  spawnProjectiles(): Projectile[] {
    const projectiles = [];
    for (;;) {
      const next = begin().result("hs_actor_next_projectile", 12, this.manager.id, this.id);
      const id = wasm().u32(next);
      if (id === 0) return projectiles;
      this.manager.hasUnseenBoxes = true;
      projectiles.push({ actor: this.manager.actorOf(id), lifetime: wasm().u32(next + 4), pierces: wasm().flag(next + 8) });
    }
  }

  /** Has it play another version of its character. It gets new boxes if the list of boxes has changed. */
  setCharacter(character: Character): void {
    wasm().call("hs_actor_set_character", this.manager.id, this.id, character.id);
    this.manager.hasUnseenBoxes = true;
  }

  /** With its boxes. */
  destroy(): void {
    wasm().call("hs_actor_destroy", this.manager.id, this.id);
    this.manager.forgetActor(this.id);
  }

  private state(): number {
    return begin().result("hs_actor_state", 64, this.manager.id, this.id);
  }

  private setProperty(property: number, value: number): void {
    wasm().call("hs_actor_set", this.manager.id, this.id, property, value);
  }
}
