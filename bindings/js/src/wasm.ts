// The WebAssembly module, and passing values to it. Offsets in this package are those of hitscope.h with 32-bit pointers.

import type { Point } from "./shapes.js";

const CODES = ["nullPointer", "staleId", "badText", "badValue", "busy", "overloaded", "panic"] as const;

/** Why Hitscope refused a call. A refused call has changed nothing. */
export class HitscopeError extends Error {
  override readonly name = "HitscopeError";

  constructor(
    readonly code: (typeof CODES)[number],
    message: string,
  ) {
    super(message);
  }
}

type Argument = number | bigint;
/** The host's side of `HsFilter`, without the context and the tags. */
export type RawFilter = (from: bigint, to: bigint) => boolean;

/** Arguments that fit in so many bytes need no allocation. */
const SCRATCH_BYTES = 4096;

class Wasm {
  readonly filterPointer: number;
  private readonly memory: WebAssembly.Memory;
  private readonly scratch: number;
  private scratchUsed = 0;
  private readonly allocations: [number, number][] = [];
  private bulkAddress = 0;
  private bulkBytes = 0;
  private cachedView: DataView;
  private cachedBytes: Uint8Array;

  constructor(private readonly exports: WebAssembly.Exports) {
    this.memory = exports.memory as WebAssembly.Memory;
    this.cachedView = new DataView(this.memory.buffer);
    this.cachedBytes = new Uint8Array(this.memory.buffer);
    this.filterPointer = this.invoke("hs_web_start");
    this.scratch = this.allocate(SCRATCH_BYTES);
  }

  /** Take it anew after any call, since the memory may have grown. */
  get bytes(): Uint8Array {
    if (this.cachedBytes.length === 0) {
      this.cachedBytes = new Uint8Array(this.memory.buffer);
      this.cachedView = new DataView(this.memory.buffer);
    }
    return this.cachedBytes;
  }

  get view(): DataView {
    void this.bytes;
    return this.cachedView;
  }

  /** Calls a function that returns a status, and throws unless that is `HS_OK`. */
  call(name: string, ...args: Argument[]): void {
    const status = this.invoke(name, ...args);
    if (status !== 0) throw new HitscopeError(CODES[status - 1] ?? "panic", this.lastMessage());
  }

  /** Calls one whose last argument is for its result, and gives the address of that. */
  result(name: string, bytes: number, ...args: Argument[]): number {
    const address = this.temporary(bytes);
    this.call(name, ...args, address);
    return address;
  }

  /** Calls one that gives a list of items of so many bytes, and reads each. */
  list<T>(name: string, bytes: number, read: (address: number) => T, ...args: Argument[]): T[] {
    for (let capacity = 32; ; ) {
      const items = this.temporary(capacity * bytes);
      const count = this.u32(this.result(name, 4, ...args, items, capacity));
      if (count <= capacity) return Array.from({ length: count }, (_, index) => read(items + index * bytes));
      capacity = count;
    }
  }

  /** Frees all that was temporary. Each public method begins with it. */
  begin(): this {
    this.scratchUsed = 0;
    for (let last; (last = this.allocations.pop()); ) this.free(...last);
    return this;
  }

  /** Zeros, which last until the next `begin`. */
  temporary(bytes: number): number {
    if (this.scratchUsed + bytes > SCRATCH_BYTES) {
      const address = this.allocate(bytes);
      this.allocations.push([address, bytes]);
      return address;
    }
    const address = this.scratch + this.scratchUsed;
    this.scratchUsed += (bytes + 7) & ~7;
    this.bytes.fill(0, address, address + bytes);
    return address;
  }

  /** One buffer for the long lists of a tick, which is kept so that it need not be zeroed again. */
  bulk(bytes: number): number {
    if (bytes > this.bulkBytes || this.bulkAddress === 0) {
      const address = this.allocate(2 * bytes);
      if (this.bulkAddress !== 0) this.free(this.bulkAddress, this.bulkBytes);
      this.bulkAddress = address;
      this.bulkBytes = 2 * bytes;
    }
    return this.bulkAddress;
  }

  private allocate(bytes: number): number {
    const address = this.invoke("hs_web_allocate", bytes) >>> 0;
    if (address === 0) throw new RangeError(`Hitscope has no room for ${bytes} more bytes`);
    return address;
  }

  private free(address: number, bytes: number): void {
    this.invoke("hs_web_free", address, bytes);
  }

  /** A temporary copy that is followed by a zero, and its length. */
  copy(source: string | Uint8Array): [address: number, length: number] {
    const bytes = typeof source === "string" ? encoder.encode(source) : source;
    const address = this.temporary(bytes.length + 1);
    this.bytes.set(bytes, address);
    return [address, bytes.length];
  }

  /** A temporary name. */
  text(text: string): number {
    if (typeof text !== "string") throw new TypeError(`a name must be a string, and this is ${typeof text}`);
    if (text.includes("\0")) throw new HitscopeError("badText", "a name cannot hold a zero character");
    return this.copy(text)[0];
  }

  optionalText(text: string | null | undefined): number {
    return text === null || text === undefined ? 0 : this.text(text);
  }

  /** The text that the pointer at this address leads to. */
  textAt(address: number): string | null {
    const start = this.u32(address);
    return start === 0 ? null : this.decode(start);
  }

  flag(address: number): boolean {
    return this.view.getUint8(address) !== 0;
  }

  u32(address: number): number {
    return this.view.getUint32(address, true);
  }

  i32(address: number): number {
    return this.view.getInt32(address, true);
  }

  f32(address: number): number {
    return this.view.getFloat32(address, true);
  }

  u64(address: number): bigint {
    return this.view.getBigUint64(address, true);
  }

  point(address: number): Point {
    return { x: this.f32(address), y: this.f32(address + 4) };
  }

  setU32(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  setF32(address: number, value: number): void {
    this.view.setFloat32(address, value, true);
  }

  setU64(address: number, value: bigint): void {
    this.view.setBigUint64(address, value, true);
  }

  setPoint(address: number, { x, y }: Point): void {
    this.setF32(address, x);
    this.setF32(address + 4, y);
  }

  private invoke(name: string, ...args: Argument[]): number {
    try {
      return (this.exports[name] as (...args: Argument[]) => number)(...args);
    } catch (error) {
      // A panic is a trap here.
      throw error instanceof WebAssembly.RuntimeError ? new HitscopeError("panic", this.lastMessage() || error.message) : error;
    }
  }

  private lastMessage(): string {
    return this.decode((this.exports.hs_error_message as () => number)() >>> 0);
  }

  private decode(start: number): string {
    return decoder.decode(this.bytes.subarray(start, this.bytes.indexOf(0, start)));
  }
}

export type { Wasm };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let loaded: Wasm | undefined;

/** The filter of the pass that is running. */
export const pass: { filter?: RawFilter } = {};

/** With its temporary memory free for a new call. */
export function begin(): Wasm {
  return wasm().begin();
}

export function wasm(): Wasm {
  if (loaded === undefined) throw new Error("Hitscope has not been loaded: await init() first");
  return loaded;
}

export async function load(read: () => Promise<BufferSource>): Promise<void> {
  if (loaded !== undefined) return;
  const filter = (_context: number, from: bigint, to: bigint) => Number(pass.filter?.(from, to) ?? true);
  const { instance } = await WebAssembly.instantiate(await read(), { host: { filter } });
  loaded ??= new Wasm(instance.exports);
}

/** A count or a rank, which would otherwise be cut to 32 bits without a word. */
export function whole(what: string, value: number, least = 0): number {
  const most = least < 0 ? 2 ** 31 - 1 : 2 ** 32 - 2;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new HitscopeError("badValue", `${what} is ${value}, but must be a whole number from ${least} to ${most}`);
}

/** Frees what a game has let go of without calling `free`. */
export const finalizer = new FinalizationRegistry<[name: string, id: number]>(([name, id]) => wasm().call(name, id));
