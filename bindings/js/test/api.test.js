// What the shared scenes leave out, because it is particular to JavaScript.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Character, circle, init, Manager, polygon, rect } from "hitscope";

await init();

function pair() {
  const manager = new Manager();
  const sword = manager.createBox({ name: "sword", shape: rect(4, 4), dst: "body" });
  const slime = manager.createBox({ name: "slime", shape: circle(2), src: "body" });
  return { manager, sword, slime };
}

test("settings read back as they were given", () => {
  const settings = {
    ...{ name: "\uFEFFé", owner: "o", attack: "a", target: "t", x: 1, y: 2, angle: 3, tag: 2 ** 50 },
    ...{ src: ["a", "b"], dst: ["b"], stoppedBy: ["c"], enabled: false, swept: true, swing: true, kind: "push" },
    ...{ repeat: 7, maxTargets: 2, priority: -4, clash: -1, invulnerableFor: 9, origin: { x: 5, y: 6 } },
    shape: polygon([{ x: 0, y: 0 }, { x: 4, y: 0 }, { x: 0, y: 4 }]),
  };
  const box = new Manager().createBox(settings);
  assert.deepEqual(box.get(), settings);
  box.set({ clash: null, origin: null, owner: null, repeat: "once" });
  assert.deepEqual(box.get(), { ...settings, clash: null, origin: null, owner: null, repeat: "once" });
});

test("a rollback brings back the same objects", () => {
  const { manager, sword, slime } = pair();
  const hero = manager.spawn(new Character(readFileSync("characters/knight.ron", "utf8")), { name: "hero", x: 500 });
  const snapshot = manager.snapshot();
  slime.destroy();
  hero.destroy();
  for (let tick = 0; tick < 3; tick++) manager.collide();
  for (let count = 0; count < 9; count++) manager.createBox({ shape: rect(1, 1) });
  assert.equal(slime.isAlive, false);
  manager.restore(snapshot);
  const [hit] = manager.collide();
  assert.ok(hit.from === sword && hit.to === slime && slime.isAlive && hero.box("body").actor === hero);
  assert.throws(() => new Manager().restore(snapshot), /not taken of this manager/);
});

test("a rollback keeps the objects that were first asked for after the snapshot", () => {
  const manager = new Manager();
  const hero = manager.spawn(new Character(readFileSync("characters/knight.ron", "utf8")), { name: "hero" });
  const snapshot = manager.snapshot();
  const blade = hero.box("blade");
  manager.restore(snapshot);
  assert.equal(hero.box("blade"), blade);
});

test("a query leaves the hash alone", () => {
  const { manager, slime } = pair();
  const hash = manager.stateHash();
  assert.deepEqual(manager.query({ x: 0, y: 0, layers: ["pickup", "body"] }), [slime]);
  assert.equal(manager.stateHash(), hash);
});

test("a new link ends the last", () => {
  const sockets = [];
  class WebSocket {
    constructor() {
      sockets.push(this);
    }
    close() {
      this.isClosed = true;
    }
  }
  new Manager().connectLive({ WebSocket });
  new Manager().connectLive({ WebSocket });
  assert.deepEqual(sockets.map((socket) => socket.isClosed), [true, undefined]);
});

test("a mistake throws an error that names it", () => {
  const { manager, sword } = pair();
  for (const [mistake, message] of [
    [() => sword.set({ swpet: true }), /no setting "swpet"/],
    [() => sword.set({ maxTargets: 1.5 }), /maxTargets is 1.5/],
    [() => sword.set({ kind: "sword" }), /no kind of box/],
    [() => sword.set({ name: "a\0b" }), /zero character/],
    [() => sword.moveTo(undefined, 0), /NaN/],
    [() => manager.createBox({}), /needs a shape/],
    [() => manager.setPositions([sword], [1]), /need 2 numbers/],
    [() => manager.collide().from(9), /no event 9/],
    [() => manager.recording(), /nothing has been recorded/],
  ]) {
    assert.throws(mistake, message);
  }
  manager.free();
  manager.free();
  assert.throws(() => sword.moveTo(0, 0), { name: "HitscopeError", code: "staleId" });
});

test("a filter that throws or calls its manager leaves that whole", () => {
  const { manager } = pair();
  assert.throws(() => manager.collide((from) => from.name === ""), { code: "busy" });
  assert.equal(manager.collide(() => false).at(0).blocked, "filtered");
  assert.equal(manager.collide().hits().length, 1);
});

test("events outlive a growth of the memory, and long lists are whole", () => {
  const { manager, sword } = pair();
  const events = manager.collide();
  for (let x = 0; x < 40_000; x++) manager.createBox({ shape: rect(1, 1), x, y: 100, src: "tile" });
  assert.equal(events.from(0), sword);
  assert.equal(manager.query({ shape: rect(200, 2), x: 0, y: 100, layers: "tile" }).length, 101);
  assert.equal(manager.wireframes().length > 160_000, true);
});
