import type { Box } from "./box.js";
import type { Manager } from "./manager.js";
import { begin, wasm } from "./wasm.js";

const PHASES = ["enter", "stay", "exit"] as const;
const RULES = [null, "outranked", "alreadyHit", "cooldown", "spent", "filtered", "obstructed", "clashed", "invulnerable"] as const;
const EVENT_WORDS = 6;

/** A contact of this tick, or one of the last tick that has ended. */
export interface HitEvent {
  /** The attacker. */
  from: Box;
  /** The receiver. */
  to: Box;
  phase: (typeof PHASES)[number];
  /** It is a contact that the hit rules let through. */
  isHit: boolean;
  /** The rule that kept it from being a hit. */
  blocked: (typeof RULES)[number];
  /** For a contact with a swept box, the moment of the tick at which the two began to meet, from 0 to 1. */
  fraction: number | null;
}

/**
 * The events of the last pass, ordered by attacker and then receiver. The next pass overwrites them.
 *
 * Iterating makes an object for each. With thousands, `isHit`, `from` and `to` read them by index, and make none.
 */
export class Events implements Iterable<HitEvent> {
  private count = 0;
  private words = new Uint32Array();
  private floats = new Float32Array();
  private readonly manager: Manager;

  /** @internal */
  constructor(manager: Manager) {
    this.manager = manager;
  }

  get length(): number {
    return this.count;
  }

  isHit(index: number): boolean {
    return (this.flags(index) & 0xff0000) !== 0;
  }

  from(index: number): Box {
    return this.box(this.start(index));
  }

  to(index: number): Box {
    return this.box(this.start(index) + 2);
  }

  at(index: number): HitEvent {
    const flags = this.flags(index);
    return {
      from: this.from(index),
      to: this.to(index),
      phase: PHASES[flags & 0xff] ?? "exit",
      isHit: this.isHit(index),
      blocked: RULES[(flags >> 8) & 0xff] ?? null,
      fraction: flags >>> 24 === 0 ? null : (this.floats[index * EVENT_WORDS + 4] ?? null),
    };
  }

  *[Symbol.iterator](): Iterator<HitEvent> {
    for (let index = 0; index < this.count; index++) yield this.at(index);
  }

  /** The events that are hits. */
  hits(): HitEvent[] {
    const hits = [];
    for (let index = 0; index < this.count; index++) {
      if (this.isHit(index)) hits.push(this.at(index));
    }
    return hits;
  }

  /** @internal */
  read(): void {
    this.count = wasm().u32(begin().result("hs_events", 4, this.manager.id, 0, 0));
    const length = this.count * EVENT_WORDS;
    if (length > this.words.length) {
      this.words = new Uint32Array(2 * length);
      this.floats = new Float32Array(this.words.buffer);
    }
    const address = wasm().bulk(4 * length);
    wasm().result("hs_events", 4, this.manager.id, address, this.count);
    this.words.set(new Uint32Array(wasm().bytes.buffer, address, length));
  }

  /** The place of an event's first word. */
  private start(index: number): number {
    if (index >>> 0 >= this.count) refuse(index, this.count);
    return index * EVENT_WORDS;
  }

  private flags(index: number): number {
    return this.words[this.start(index) + 5] as number;
  }

  private box(place: number): Box {
    return this.manager.boxOf(this.words[place] as number, this.words[place + 1] as number);
  }
}

function refuse(index: number, count: number): never {
  throw new RangeError(`there is no event ${index}, but only ${count} in all`);
}
