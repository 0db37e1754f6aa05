// Hit detection for 2D games. Units are pixels, x runs right and y down, and angles are degrees clockwise.

import { load } from "./wasm.js";

export type { Actor, ActorOptions, Cell, Facing, Projectile } from "./actor.js";
export type { Box } from "./box.js";
export { Character } from "./character.js";
export type { Events, HitEvent } from "./events.js";
export type { LiveLink, LiveOptions } from "./live.js";
export { type Contact, type Impact, type Line, Manager, type Snapshot } from "./manager.js";
export type { CastHit, Movement, Query, SlideOptions } from "./queries.js";
export type { BoxSettings, Layers, Value } from "./settings.js";
export { capsule, circle, type Point, polygon, rect, type Shape } from "./shapes.js";
export { HitscopeError } from "./wasm.js";

/**
 * Loads Hitscope's WebAssembly. Await it once, before anything else.
 *
 * @param source Where `hitscope.wasm` is, or its bytes, if it is not beside this script.
 */
export function init(source: string | URL | BufferSource = new URL("./hitscope.wasm", import.meta.url)): Promise<void> {
  return load(async () => {
    if (typeof source !== "string" && !(source instanceof URL)) return source;
    const response = await fetch(source);
    if (!response.ok) throw new Error(`Hitscope cannot be loaded from ${source.toString()}: ${response.status}`);
    return response.arrayBuffer();
  });
}
