import { begin, finalizer, wasm } from "./wasm.js";

/** Named boxes, and the clips that place them, as the editor saves them. Any manager may use it. */
export class Character {
  /** The path of its sprite sheet, from its own file. */
  readonly sheet: string | null;
  /** @internal */
  readonly id: number;

  /** Reads and validates the text of a character's `.ron` file. */
  constructor(text: string) {
    this.id = wasm().u32(begin().result("hs_character_load", 4, ...wasm().copy(text)));
    this.sheet = wasm().textAt(wasm().result("hs_character_sheet", 4, this.id));
    finalizer.register(this, ["hs_character_free", this.id]);
  }
}
