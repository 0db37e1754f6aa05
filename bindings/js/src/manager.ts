import { Actor, type ActorOptions, writeActorOptions } from "./actor.js";
import { Box } from "./box.js";
import type { Character } from "./character.js";
import { Events, type HitEvent } from "./events.js";
import { LiveLink, type LiveOptions } from "./live.js";
import { type CastHit, HIT_BYTES, type Query, readHit, readOptionalHit, writeQuery } from "./queries.js";
import { type BoxSettings, DEF_BYTES, type Layers, layerBits, writeSettings } from "./settings.js";
import type { Point } from "./shapes.js";
import { begin, finalizer, HitscopeError, pass, wasm, whole } from "./wasm.js";

/** Where two boxes met. */
export interface Contact {
  /** The place for a spark. */
  point: Point;
  /** The unit direction from the attacker into the receiver. */
  normal: Point;
  /** Moving the receiver this far along the normal leaves them touching. */
  depth: number;
}

/** What one hit comes to, from the data of the box that landed it. */
export interface Impact {
  /** For how many ticks both freeze. */
  hitstop: number;
  /** For how many more the victim is stunned. */
  stun: number;
  /** How far the victim goes meanwhile, in pixels to the right. */
  pushback: number;
  isGuarded: boolean;
}

/** A piece of a box's outline. */
export interface Line {
  from: Point;
  to: Point;
  /** As 0xRRGGBB: light red for an enabled box, and grey for a disabled one. */
  color: number;
}

/** What a manager and a snapshot both are. */
export class State {
  /** @internal */
  readonly id = wasm().u32(begin().result("hs_manager_new", 4));
  /** By slot. @internal */
  boxesBySlot: (Box | undefined)[] = [];
  /** @internal */
  actorsById = new Map<number, Actor>();

  constructor() {
    finalizer.register(this, ["hs_manager_free", this.id], this);
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    if (finalizer.unregister(this)) wasm().call("hs_manager_free", this.id);
  }

  /** @internal */
  copyFrom(other: State): void {
    wasm().call("hs_manager_copy", other.id, this.id);
    this.boxesBySlot = other.boxesBySlot.slice();
    this.actorsById = new Map(other.actorsById);
  }
}

/** A manager's boxes, contacts, actors and recorder at one moment. */
export class Snapshot extends State {
  /** The manager that it was taken of. @internal */
  source: Manager | undefined;
}

/** Holds the boxes and the actors of a game, and decides once a tick which boxes hit which. */
export class Manager extends State {
  /** Those of the last pass. */
  readonly events: Events = new Events(this);
  /** Hitscope has created boxes that may have no object yet. @internal */
  hasUnseenBoxes = false;
  private link: LiveLink | undefined;

  /** Declares layers ahead of their use. Peers that compare hashes must name their layers in the same order. */
  addLayers(layers: Layers): void {
    layerBits(begin(), this.id, layers);
  }

  /** Sets whether boxes that share only an edge or a corner meet. At first they do. */
  setTouchingHits(hits: boolean): void {
    wasm().call("hs_set_touching_hits", this.id, hits ? 1 : 0);
  }

  /** Adds a box, which takes part from the next pass. */
  createBox(settings: Pick<BoxSettings, "shape"> & Partial<BoxSettings>): Box {
    if (settings.shape === undefined) throw new HitscopeError("badValue", "a box needs a shape");
    const def = begin().temporary(DEF_BYTES);
    writeSettings(wasm(), this.id, def, settings);
    return this.boxAt(wasm().result("hs_box_create", 8, this.id, def));
  }

  /** Every box, in creation order. */
  boxes(): Box[] {
    return begin().list("hs_boxes", 8, (id) => this.boxAt(id), this.id);
  }

  /** The first box with this name. An actor's box is called `actor/box`. It looks through all of them. */
  findBox(name: string): Box | null {
    const id = begin().result("hs_box_find", 8, this.id, wasm().text(name));
    return wasm().u32(id) === 0 ? null : this.boxAt(id);
  }

  /** Moves many boxes at once. `positions` has the x and then the y of each. If one is refused, none is moved. */
  setPositions(boxes: readonly Box[], positions: ArrayLike<number>): void {
    const count = boxes.length;
    if (positions.length !== 2 * count) {
      throw new HitscopeError("badValue", `${count} boxes need ${2 * count} numbers, and there are ${positions.length}`);
    }
    const address = wasm().bulk(16 * count);
    const ids = new Uint32Array(wasm().bytes.buffer, address, 2 * count);
    for (let index = 0; index < count; index++) {
      const box = boxes[index] as Box;
      ids[2 * index] = box.slot;
      ids[2 * index + 1] = box.serial;
    }
    new Float32Array(ids.buffer, address + 8 * count, 2 * count).set(positions);
    wasm().call("hs_set_positions", this.id, address, address + 8 * count, count);
  }

  /**
   * Runs one tick: finds the contacts, and applies the hit rules.
   *
   * @param filter Says whether a contact may go on to the hit rules. It may read the boxes' `userData`, and call nothing.
   */
  collide(filter?: (from: Box, to: Box) => boolean): Events {
    try {
      if (filter === undefined) wasm().call("hs_collide", this.id, 0, 0);
      else this.collideThrough(filter);
    } catch (error) {
      // The pass has run, unless Hitscope has a bug. Then reading would fail too, and hide that.
      if (!(error instanceof HitscopeError && error.code === "panic")) this.events.read();
      throw error;
    }
    this.events.read();
    this.link?.flush();
    return this.events;
  }

  /** Why one box did or did not hit the other on the last pass, in plain words. */
  explain(from: Box, to: Box): string {
    return wasm().textAt(begin().result("hs_explain", 4, this.id, from.id, to.id)) ?? "";
  }

  /** Where the two met on the last pass, if they did. */
  contact(from: Box, to: Box): Contact | null {
    const memory = begin();
    const found = memory.result("hs_contact", 24, this.id, from.id, to.id);
    if (!memory.flag(found + 20)) return null;
    return { point: memory.point(found), normal: memory.point(found + 8), depth: memory.f32(found + 16) };
  }

  /** The boxes that meet a shape or a point now, in creation order. */
  query(query: Query): Box[] {
    return wasm().list("hs_query", 8, (id) => this.boxAt(id), this.id, writeQuery(begin(), this, query));
  }

  /** The first box in the way of a shape or a ray. */
  cast(query: Query, to: Point): CastHit | null {
    const written = writeQuery(begin(), this, query);
    return readOptionalHit(wasm(), this, wasm().result("hs_cast_first", HIT_BYTES, this.id, written, to.x, to.y));
  }

  /** Every box in its way, the nearest first. */
  castAll(query: Query, to: Point): CastHit[] {
    const written = writeQuery(begin(), this, query);
    return wasm().list("hs_cast_all", HIT_BYTES, (hit) => readHit(wasm(), this, hit), this.id, written, to.x, to.y);
  }

  /** The outline of every box, where it is now. */
  wireframes(): Line[] {
    const memory = begin();
    const read = (line: number) => ({
      from: memory.point(line),
      to: memory.point(line + 8),
      color: memory.view.getUint32(line + 16) >>> 8,
    });
    return memory.list("hs_wireframes", 20, read, this.id);
  }

  /** Creates the character's boxes, and starts a clip. */
  spawn(character: Character, options: ActorOptions): Actor {
    const def = writeActorOptions(begin(), options);
    this.hasUnseenBoxes = true;
    return this.actorOf(wasm().u32(wasm().result("hs_actor_spawn", 4, this.id, character.id, def)));
  }

  /**
   * Creates the boxes and the actors of a level, from the text of its file. Its scripts are left out.
   *
   * @param characters Those of its actors, by their paths in the level or by the names of their files.
   */
  spawnLevel(text: string, characters: Readonly<Record<string, Character>> = {}): void {
    const files = Object.entries(characters);
    const list = begin().temporary(8 * files.length);
    for (const [index, [path, character]] of files.entries()) {
      wasm().setU32(list + 8 * index, wasm().text(path));
      wasm().setU32(list + 8 * index + 4, character.id);
    }
    this.hasUnseenBoxes = true;
    wasm().call("hs_level_spawn", this.id, ...wasm().copy(text), list, files.length);
  }

  /** Every actor, in the order of their spawning. */
  actors(): Actor[] {
    return begin().list("hs_actors", 4, (id) => this.actorOf(wasm().u32(id)), this.id);
  }

  /** Moves the actors that have reactions apart, by the overlap of their push boxes. Call it before the pass. */
  keepApart(): void {
    wasm().call("hs_keep_apart", this.id);
  }

  /** Gives a hit its hitstop, stun and pushback, if its victim is an actor with reactions. Call it before the next advance. */
  react({ from, to }: Pick<HitEvent, "from" | "to">): Impact | null {
    const memory = begin();
    const at = memory.result("hs_react", 16, this.id, from.id, to.id);
    if (!memory.flag(at + 13)) return null;
    return { hitstop: memory.u32(at), stun: memory.u32(at + 4), pushback: memory.f32(at + 8), isGuarded: memory.flag(at + 12) };
  }

  /** A hash of all that decides later events, for peers to compare. It is the same in every language. */
  stateHash(): bigint {
    return wasm().u64(begin().result("hs_state_hash", 8, this.id));
  }

  /** For rollback. An old snapshot may be given, to be overwritten. */
  snapshot(into = new Snapshot()): Snapshot {
    if (this.hasUnseenBoxes) {
      // An object that was first made after the snapshot would not come back with it.
      this.boxes();
      this.actors();
      this.hasUnseenBoxes = false;
    }
    into.copyFrom(this);
    into.source = this;
    return into;
  }

  /** Goes back to one of its snapshots. The boxes and the actors of that moment are the same objects as they were. */
  restore(snapshot: Snapshot): void {
    if (snapshot.source !== this) throw new HitscopeError("badValue", "the snapshot was not taken of this manager");
    this.copyFrom(snapshot);
    this.events.read();
  }

  /** Keeps the last so many passes from now on, or fewer if they would take more bytes. 0 turns that off. */
  record(ticks: number, maxBytes = 16 << 20): void {
    wasm().call("hs_record", this.id, whole("ticks", ticks), whole("maxBytes", maxBytes));
  }

  /** What the recorder has kept, as the text of a level that replays it and expects its hits. Save it as a `.ron` file. */
  recording(): string {
    return wasm().textAt(begin().result("hs_recording", 4, this.id)) ?? "";
  }

  /** Looks for the editor on this computer once a second, and shows it the running game. */
  connectLive(options: LiveOptions = {}): LiveLink {
    this.link?.close();
    return (this.link = new LiveLink(this, options));
  }

  override free(): void {
    this.link?.close();
    super.free();
  }

  /** @internal */
  has(box: Box): boolean {
    try {
      return wasm().flag(box.state() + 24);
    } catch (error) {
      if (error instanceof HitscopeError && error.code === "staleId") return false;
      throw error;
    }
  }

  /** The box whose id is at this address. @internal */
  boxAt(address: number): Box {
    return this.boxOf(wasm().u32(address), wasm().u32(address + 4));
  }

  /** @internal */
  boxOf(slot: number, serial: number): Box {
    const known = this.boxesBySlot[slot];
    return known !== undefined && known.serial === serial ? known : this.newBox(slot, serial);
  }

  /** @internal */
  actorOf(id: number): Actor {
    const actor = this.actorsById.get(id) ?? new Actor(this, id);
    this.actorsById.set(id, actor);
    return actor;
  }

  /** @internal */
  forgetActor(id: number): void {
    this.actorsById.delete(id);
  }

  private newBox(slot: number, serial: number): Box {
    return (this.boxesBySlot[slot] = new Box(this, slot, serial));
  }

  /** An exception must not cross the pass, so it is thrown when that is over. */
  private collideThrough(filter: (from: Box, to: Box) => boolean): void {
    const box = (id: bigint) => this.boxOf(Number(BigInt.asUintN(32, id)), Number(BigInt.asUintN(32, id >> 32n)));
    const outer = pass.filter;
    const errors: unknown[] = [];
    pass.filter = (from, to) => {
      try {
        return errors.length > 0 || Boolean(filter(box(from), box(to)));
      } catch (error) {
        errors.push(error);
        return true;
      }
    };
    try {
      wasm().call("hs_collide", this.id, wasm().filterPointer, 0);
    } finally {
      pass.filter = outer;
    }
    if (errors.length > 0) throw errors[0];
  }
}
