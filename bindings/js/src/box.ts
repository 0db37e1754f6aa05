import type { Actor } from "./actor.js";
import type { Manager } from "./manager.js";
import { type Movement, MOVEMENT_BYTES, readMovement, type SlideOptions, writeSlideOptions } from "./queries.js";
import { type BoxSettings, DEF_BYTES, readSettings, readValue, type Value, writeSettings, writeValue } from "./settings.js";
import type { Point } from "./shapes.js";
import { begin, wasm, whole } from "./wasm.js";

/** One box of a manager. Events and queries give the same object that `createBox` did. */
export class Box {
  /** Anything that the game likes, such as its sprite. */
  userData: unknown;
  /** @internal */
  readonly id: bigint;
  /** @internal */
  readonly manager: Manager;
  /** The low half of the id. @internal */
  readonly slot: number;
  /** @internal */
  readonly serial: number;

  /** @internal */
  constructor(manager: Manager, slot: number, serial: number) {
    this.manager = manager;
    this.slot = slot;
    this.serial = serial;
    this.id = (BigInt(serial) << 32n) | BigInt(slot);
  }

  /** It can still be read while the exits of a destroyed box are reported. */
  get name(): string {
    return wasm().textAt(begin().result("hs_box_name", 4, this.manager.id, this.id)) ?? "";
  }

  get position(): Point {
    return wasm().point(this.state() + 8);
  }

  /** The actor that it belongs to. */
  get actor(): Actor | null {
    const id = wasm().u32(this.state() + 16);
    return id === 0 ? null : this.manager.actorOf(id);
  }

  /** For how many ticks its target is invulnerable, of which the last pass was the first. */
  get invulnerableTicks(): number {
    return wasm().u32(this.state() + 20);
  }

  /** Its attack has lost a clash, and has not been re-armed since. */
  get isBeaten(): boolean {
    return wasm().flag(this.state() + 25);
  }

  get isFrozen(): boolean {
    return wasm().flag(this.state() + 26);
  }

  get isAlive(): boolean {
    return this.manager.has(this);
  }

  /** Everything about it, as it is now. */
  get(): BoxSettings {
    return readSettings(wasm(), this.manager.id, begin().result("hs_box_get", DEF_BYTES, this.manager.id, this.id));
  }

  /** Changes the settings that are given. Switching it on re-arms its attack. */
  set(settings: Partial<BoxSettings>): void {
    const def = begin().result("hs_box_get", DEF_BYTES, this.manager.id, this.id);
    writeSettings(wasm(), this.manager.id, def, settings);
    wasm().call("hs_box_set", this.manager.id, this.id, def);
  }

  /** A sweep tests the straight way from where the last pass saw it. For many boxes, `setPositions` is quicker. */
  moveTo(x: number, y: number): void {
    wasm().call("hs_box_move", this.manager.id, this.id, x, y);
  }

  /** Puts it somewhere else, without a sweep of the way there. */
  teleport(x: number, y: number): void {
    wasm().call("hs_box_teleport", this.manager.id, this.id, x, y);
  }

  /** Moves it by a tick's velocity as a platformer's character. Move the solids first, and run the pass afterwards. */
  moveAndSlide(velocityX: number, velocityY: number, options: SlideOptions): Movement {
    const written = writeSlideOptions(begin(), this.manager, options);
    const moved = wasm().result("hs_move_and_slide", MOVEMENT_BYTES, this.manager.id, this.id, velocityX, velocityY, written);
    return readMovement(wasm(), this.manager, moved);
  }

  /** Makes its attack forget whom it has hit. */
  rearm(): void {
    wasm().call("hs_box_rearm", this.manager.id, this.id);
  }

  /** Hitstop: the next passes do not count towards its attack's cooldown. Holding it still is the game's part. */
  freeze(ticks: number): void {
    wasm().call("hs_box_freeze", this.manager.id, this.id, whole("ticks", ticks));
  }

  getData(key: string): Value | undefined {
    return readValue(wasm(), begin().result("hs_box_data", 24, this.manager.id, this.id, wasm().text(key)));
  }

  /** `undefined` removes it. */
  setData(key: string, value: Value | undefined): void {
    begin().call("hs_box_set_data", this.manager.id, this.id, wasm().text(key), writeValue(wasm(), value));
  }

  /** The next pass reports its exits. */
  destroy(): void {
    wasm().call("hs_box_destroy", this.manager.id, this.id);
  }

  /** @internal */
  state(): number {
    return begin().result("hs_box_state", 32, this.manager.id, this.id);
  }
}
