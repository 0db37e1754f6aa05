import { HitscopeError, type Wasm } from "./wasm.js";

/** In pixels: x runs right, and y down. */
export interface Point {
  x: number;
  y: number;
}

/** The form of a box, around its position and before its angle turns it. */
export type Shape =
  | { type: "rect"; width: number; height: number }
  | { type: "circle"; radius: number }
  | { type: "capsule"; length: number; radius: number }
  | { type: "polygon"; corners: readonly Point[] };

export const rect = (width: number, height: number): Shape => ({ type: "rect", width, height });

export const circle = (radius: number): Shape => ({ type: "circle", radius });

/** All points within the radius of a horizontal segment of this length. */
export const capsule = (length: number, radius: number): Shape => ({ type: "capsule", length, radius });

/** It is convex, and has 3 to 32 corners. */
export const polygon = (corners: readonly Point[]): Shape => ({ type: "polygon", corners });

/** @internal */
export function writeShape(wasm: Wasm, address: number, shape: Shape): void {
  switch (shape.type) {
    case "rect":
      wasm.setU32(address, 0);
      return wasm.setPoint(address + 4, { x: shape.width, y: shape.height });
    case "circle":
      wasm.setU32(address, 1);
      return wasm.setF32(address + 12, shape.radius);
    case "capsule":
      wasm.setU32(address, 2);
      return wasm.setPoint(address + 12, { x: shape.radius, y: shape.length });
    case "polygon": {
      const corners = wasm.temporary(8 * shape.corners.length);
      for (const [index, corner] of shape.corners.entries()) wasm.setPoint(corners + 8 * index, corner);
      wasm.setU32(address, 3);
      wasm.setU32(address + 20, shape.corners.length);
      return wasm.setU32(address + 24, corners);
    }
    default:
      throw new HitscopeError("badValue", "a shape comes from rect, circle, capsule or polygon");
  }
}

/** @internal */
export function readShape(wasm: Wasm, address: number): Shape {
  switch (wasm.u32(address)) {
    case 1:
      return circle(wasm.f32(address + 12));
    case 2:
      return capsule(wasm.f32(address + 16), wasm.f32(address + 12));
    case 3: {
      const corners = wasm.u32(address + 24);
      return polygon(Array.from({ length: wasm.u32(address + 20) }, (_, index) => wasm.point(corners + 8 * index)));
    }
    default:
      return rect(wasm.f32(address + 4), wasm.f32(address + 8));
  }
}
