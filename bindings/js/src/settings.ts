// Everything about a box, and the values that it carries.

import { readShape, type Point, type Shape, writeShape } from "./shapes.js";
import { HitscopeError, type Wasm, whole } from "./wasm.js";

/** The name of a layer, or several. A new name is a new layer, and a manager has room for 64. */
export type Layers = string | readonly string[];

/** A value that a box or a frame carries for the game, such as its damage. */
export type Value = boolean | number | string;

const KINDS = [null, "attack", "hurt", "guard", "push", "other"] as const;

/** Everything about a box. All but the shape may be left out when one is created. */
export interface BoxSettings {
  shape: Shape;
  /** The centre. */
  x: number;
  y: number;
  /** Degrees clockwise. */
  angle: number;
  /** What explanations and the editor call it. */
  name: string;
  /** The layers that it is on. */
  src: Layers;
  /** The layers that it hits. */
  dst: Layers;
  enabled: boolean;
  /** Its whole move is tested, so that it cannot skip over a thin box. */
  swept: boolean;
  /** Its whole turn is tested too. */
  swing: boolean;
  /** Boxes with the same owner never hit each other. */
  owner: string | null;
  /** Boxes with the same attack name count as one blow. */
  attack: string | null;
  /** Boxes with the same target name count as one victim. */
  target: string | null;
  /** Its attack hits a target once until it is re-armed, or again after so many ticks. With `null`, on every tick. */
  repeat: "once" | number | null;
  /** How many targets its attack may hit. */
  maxTargets: number | null;
  /** Of an attack's contacts with one target, the one with the highest priority hits. */
  priority: number;
  /** It does not hit what lies behind a box on one of these layers, as seen from its origin. */
  stoppedBy: Layers;
  /** Where its attack comes from, measured from its centre. */
  origin: Point | null;
  /** After a hit on its target, for how many ticks nothing hits that target. */
  invulnerableFor: number;
  /** When two boxes that have it meet, the attack with the lower number is beaten, and in a tie both are. */
  clash: number | null;
  /** What it is for in a fight. With `null`, its layers decide. */
  kind: (typeof KINDS)[number];
  /** A whole number for the game. Unlike `userData`, it is part of snapshots and of the hash. */
  tag: number;
}

/** @internal */
export const DEF_BYTES = 160;
const [DISABLED, SWEPT, SWING, HAS_CLASH, HAS_ORIGIN] = [1, 2, 4, 8, 16];
const ONCE = 2 ** 32 - 1;
const LOWEST = -(2 ** 31);

/** @internal */
export function layerBits(wasm: Wasm, manager: number, layers: Layers = [], call = "hs_layer"): bigint {
  let bits = 0n;
  for (const name of typeof layers === "string" ? [layers] : layers) {
    bits |= wasm.u64(wasm.result(call, 8, manager, wasm.text(name)));
  }
  return bits;
}

function layerNames(wasm: Wasm, manager: number, bits: bigint): string[] {
  const names = [];
  for (let bit = 0; bits >> BigInt(bit) !== 0n; bit++) {
    if ((bits >> BigInt(bit)) & 1n) names.push(wasm.textAt(wasm.result("hs_layer_name", 4, manager, bit)) ?? "");
  }
  return names;
}

type Writers = { [Key in keyof BoxSettings]: (value: BoxSettings[Key]) => void };

function writers(wasm: Wasm, manager: number, def: number): Writers {
  const setFlag = (flag: number, isSet: boolean) => wasm.setU32(def + 88, (wasm.u32(def + 88) & ~flag) | (isSet ? flag : 0));
  return {
    src: (layers) => wasm.setU64(def, layerBits(wasm, manager, layers)),
    dst: (layers) => wasm.setU64(def + 8, layerBits(wasm, manager, layers)),
    stoppedBy: (layers) => wasm.setU64(def + 16, layerBits(wasm, manager, layers)),
    tag: (tag) => wasm.setU64(def + 24, BigInt(tag)),
    name: (name) => wasm.setU32(def + 32, wasm.text(name)),
    owner: (name) => wasm.setU32(def + 36, wasm.optionalText(name)),
    attack: (name) => wasm.setU32(def + 40, wasm.optionalText(name)),
    target: (name) => wasm.setU32(def + 44, wasm.optionalText(name)),
    shape: (shape) => writeShape(wasm, def + 48, shape),
    x: (x) => wasm.setF32(def + 76, x),
    y: (y) => wasm.setF32(def + 80, y),
    angle: (angle) => wasm.setF32(def + 84, angle),
    enabled: (enabled) => setFlag(DISABLED, !enabled),
    swept: (swept) => setFlag(SWEPT, swept),
    swing: (swing) => setFlag(SWING, swing),
    repeat: (repeat) => wasm.setU32(def + 92, repeat === "once" ? ONCE : repeat === null ? 0 : whole("repeat", repeat, 1)),
    maxTargets: (most) => wasm.setU32(def + 96, most === null ? 0 : whole("maxTargets", most, 1)),
    priority: (priority) => wasm.setU32(def + 100, whole("priority", priority, LOWEST)),
    clash: (clash) => {
      setFlag(HAS_CLASH, clash !== null);
      wasm.setU32(def + 104, whole("clash", clash ?? 0, LOWEST));
    },
    invulnerableFor: (ticks) => wasm.setU32(def + 108, whole("invulnerableFor", ticks)),
    kind: (kind) => {
      if (!KINDS.includes(kind)) throw new HitscopeError("badValue", `"${kind}" is no kind of box`);
      wasm.setU32(def + 112, KINDS.indexOf(kind));
    },
    origin: (origin) => {
      setFlag(HAS_ORIGIN, origin !== null);
      wasm.setPoint(def + 116, origin ?? { x: 0, y: 0 });
    },
  };
}

/** @internal */
export function writeSettings(wasm: Wasm, manager: number, def: number, settings: Partial<BoxSettings>): void {
  const known = writers(wasm, manager, def) as Record<string, (value: unknown) => void>;
  for (const [key, value] of Object.entries(settings)) {
    if (!Object.hasOwn(known, key)) throw new HitscopeError("badValue", `a box has no setting "${key}"`);
    if (value !== undefined) known[key]?.(value);
  }
}

/** @internal */
export function readSettings(wasm: Wasm, manager: number, def: number): BoxSettings {
  const has = (flag: number) => (wasm.u32(def + 88) & flag) !== 0;
  const repeat = wasm.u32(def + 92);
  return {
    // The names come first, since asking for those of the layers ends their life.
    name: wasm.textAt(def + 32) ?? "",
    owner: wasm.textAt(def + 36),
    attack: wasm.textAt(def + 40),
    target: wasm.textAt(def + 44),
    shape: readShape(wasm, def + 48),
    ...wasm.point(def + 76),
    angle: wasm.f32(def + 84),
    src: layerNames(wasm, manager, wasm.u64(def)),
    dst: layerNames(wasm, manager, wasm.u64(def + 8)),
    stoppedBy: layerNames(wasm, manager, wasm.u64(def + 16)),
    tag: Number(wasm.u64(def + 24)),
    enabled: !has(DISABLED),
    swept: has(SWEPT),
    swing: has(SWING),
    repeat: repeat === ONCE ? "once" : repeat || null,
    maxTargets: wasm.u32(def + 96) || null,
    priority: wasm.i32(def + 100),
    clash: has(HAS_CLASH) ? wasm.i32(def + 104) : null,
    invulnerableFor: wasm.u32(def + 108),
    kind: KINDS[wasm.u32(def + 112)] ?? null,
    origin: has(HAS_ORIGIN) ? wasm.point(def + 116) : null,
  };
}

/** @internal */
export function readValue(wasm: Wasm, value: number): Value | undefined {
  const kind = wasm.u32(value + 20);
  if (kind === 1) return wasm.flag(value);
  if (kind === 2 || kind === 3) return wasm.view.getFloat64(value + 8, true);
  return wasm.textAt(value + 16) ?? undefined;
}

/** @internal */
export function writeValue(wasm: Wasm, value: Value | undefined): number {
  const address = wasm.temporary(24);
  if (typeof value === "boolean" || Number.isSafeInteger(value)) {
    wasm.setU64(address, BigInt(value as boolean | number));
    wasm.setU32(address + 20, typeof value === "boolean" ? 1 : 2);
  } else if (typeof value === "number") {
    wasm.view.setFloat64(address + 8, value, true);
    wasm.setU32(address + 20, 3);
  } else if (value !== undefined) {
    wasm.setU32(address + 16, wasm.text(value as string));
    wasm.setU32(address + 20, 4);
  }
  return address;
}
