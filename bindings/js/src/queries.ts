// What queries and moves among solids take and give.

import type { Box } from "./box.js";
import type { Manager } from "./manager.js";
import { type Layers, layerBits } from "./settings.js";
import { type Point, type Shape, writeShape } from "./shapes.js";
import type { Wasm } from "./wasm.js";

/** A shape at a place, and which boxes it sees. */
export interface Query extends Point {
  /** It sees the enabled boxes that are on one of these. */
  layers: Layers;
  /** Without one it is a point, whose cast is a ray. */
  shape?: Shape;
  angle?: number;
  ignoreBox?: Box;
  ignoreOwner?: string;
  /** A cast passes over a box that it only moves out of, away from or along, as a ricochet needs. */
  ignoreLeaving?: boolean;
}

/** A box that is in the way. */
export interface CastHit {
  box: Box;
  /** How much of the way was free, from 0 to 1. */
  fraction: number;
  point: Point;
  /** The unit direction out of the box there. */
  normal: Point;
}

/** How a body moves among solids. */
export interface SlideOptions {
  /** The layers that stop it from every side. */
  solid: Layers;
  /** The layers that stop it only from above. */
  oneWay?: Layers;
  /** Lets go of the one-way platform that it stands on. */
  dropThrough?: boolean;
  /** Against gravity; (0, -1) unless given. With zero, as for a game seen from above, every surface is a wall. */
  up?: Point;
  /** From 0 to 89 degrees; 45 unless given. */
  maxFloorAngle?: number;
  /** How far it is pulled down to stay on a floor; 4 unless given. */
  snap?: number;
}

/** What came of a move among solids. */
export interface Movement {
  position: Point;
  /** The velocity to go on with: a floor ends a fall, a ceiling a jump, and a wall a run into it. */
  velocity: Point;
  /** What the body stands on now. */
  floor: CastHit | null;
  wall: CastHit | null;
  ceiling: CastHit | null;
  /** How far moving solids carried and pushed it. */
  carried: Point;
  /** The solid that left it no room. */
  crushedBy: Box | null;
}

/** @internal */
export const HIT_BYTES = 32;
/** @internal */
export const MOVEMENT_BYTES = 128;

/** @internal */
export function writeQuery(wasm: Wasm, manager: Manager, query: Query): number {
  const address = wasm.temporary(64);
  wasm.setU64(address, layerBits(wasm, manager.id, query.layers, "hs_layer_find"));
  wasm.setU64(address + 8, query.ignoreBox?.id ?? 0n);
  wasm.setU32(address + 16, wasm.optionalText(query.ignoreOwner));
  if (query.shape !== undefined) writeShape(wasm, address + 20, query.shape);
  wasm.setPoint(address + 48, query);
  wasm.setF32(address + 56, query.angle ?? 0);
  wasm.setU32(address + 60, Number(query.ignoreLeaving ?? false));
  return address;
}

/** @internal */
export function readHit(wasm: Wasm, manager: Manager, hit: number): CastHit {
  return { box: manager.boxAt(hit), point: wasm.point(hit + 8), normal: wasm.point(hit + 16), fraction: wasm.f32(hit + 24) };
}

/** @internal */
export function readOptionalHit(wasm: Wasm, manager: Manager, hit: number): CastHit | null {
  return wasm.u32(hit) === 0 ? null : readHit(wasm, manager, hit);
}

/** @internal */
export function writeSlideOptions(wasm: Wasm, manager: Manager, options: SlideOptions): number {
  const address = wasm.result("hs_default_slide_options", 48);
  wasm.setU64(address, layerBits(wasm, manager.id, options.solid));
  wasm.setU64(address + 8, layerBits(wasm, manager.id, options.oneWay));
  if (options.up !== undefined) wasm.setPoint(address + 16, options.up);
  if (options.maxFloorAngle !== undefined) wasm.setF32(address + 24, options.maxFloorAngle);
  if (options.snap !== undefined) wasm.setF32(address + 28, options.snap);
  wasm.setU32(address + 32, Number(options.dropThrough ?? false));
  return address;
}

/** @internal */
export function readMovement(wasm: Wasm, manager: Manager, moved: number): Movement {
  return {
    floor: readOptionalHit(wasm, manager, moved),
    wall: readOptionalHit(wasm, manager, moved + 32),
    ceiling: readOptionalHit(wasm, manager, moved + 64),
    crushedBy: wasm.u32(moved + 96) === 0 ? null : manager.boxAt(moved + 96),
    position: wasm.point(moved + 104),
    velocity: wasm.point(moved + 112),
    carried: wasm.point(moved + 120),
  };
}
