// Does what bindings/reference does, through the package.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { capsule, Character, circle, HitscopeError, init, Manager, polygon, rect } from "hitscope";
import WebSocket from "ws";

await init();
const manager = new Manager();
let snapshot;
let crowd;
let crowdTicks = 0;

const print = (...words) => console.log(words.join(" "));
const fixed = (number) => Math.floor(number * 256 + 0.5);
const point = ({ x, y }) => `${fixed(x)} ${fixed(y)}`;
const written = (value) => (typeof value === "number" ? fixed(value) : (value ?? "none"));
const character = (file) => new Character(readFileSync(file, "utf8"));
const layers = (word) => word.split(",");
const box = (name) => manager.findBox(name);
const actor = (name) => manager.actors().find((actor) => actor.name === name);

function shape(word) {
  const [kind, ...sizes] = word.split(":");
  const numbers = sizes.map(Number);
  if (kind !== "polygon") return { rect, circle, capsule }[kind](...numbers);
  return polygon(numbers.flatMap((x, index) => (index % 2 === 0 ? [{ x, y: numbers[index + 1] }] : [])));
}

function settings(fields) {
  const flag = (word) => word === "1";
  const read = {
    shape,
    src: layers,
    dst: layers,
    stoppedBy: layers,
    enabled: flag,
    swept: flag,
    swing: flag,
    origin: (word) => ({ x: Number(word.split(":")[0]), y: Number(word.split(":")[1]) }),
  };
  const entry = (field) => {
    const [key, word] = field.replace(/_(.)(?=.*=)/g, (_, letter) => letter.toUpperCase()).split("=");
    return [key, read[key]?.(word) ?? (Number.isNaN(Number(word)) ? word : Number(word))];
  };
  return Object.fromEntries(fields.map(entry));
}

function printHit(hit) {
  print(hit === null ? "none" : `${hit.box.name} ${fixed(hit.fraction)} ${point(hit.point)} ${point(hit.normal)}`);
}

function printMovement(moved) {
  print(point(moved.position), point(moved.velocity), point(moved.carried), moved.crushedBy !== null);
  for (const hit of [moved.floor, moved.wall, moved.ceiling]) printHit(hit);
}

function makeCrowd(count) {
  crowd = Array.from({ length: count }, () => manager.createBox({ shape: rect(16, 16), src: "body", dst: "body" }));
}

function crowdPositions(tick) {
  const side = Math.floor(Math.sqrt(900 * crowd.length));
  const steps = Math.abs((tick % 64) - 32);
  let random = 1;
  return Float32Array.from({ length: 2 * crowd.length }, () => {
    random = (random * 3001) % 65537;
    return (random % side) + steps * ((random % 5) - 2);
  });
}

function tick(isFiltered) {
  for (const actor of manager.actors()) {
    actor.advance();
    for (const { lifetime, pierces } of actor.spawnProjectiles()) print("projectile", lifetime, pierces);
  }
  manager.keepApart();
  if (crowd) manager.setPositions(crowd, crowdPositions(crowdTicks++));
  if (isFiltered) for (const box of manager.boxes()) box.userData = box.get().tag;
  const events = manager.collide(isFiltered ? (from, to) => from.userData === to.userData : undefined);
  for (const event of crowd ? [] : events) {
    const outcome = event.blocked?.toLowerCase() ?? (event.isHit ? "hit" : "over");
    print(event.from.name, event.to.name, event.phase, outcome, event.fraction === null ? -1 : fixed(event.fraction));
    const impact = event.isHit && manager.react(event);
    if (impact) print("impact", impact.hitstop, impact.stun, fixed(impact.pushback), impact.isGuarded);
  }
  print(`${events.length} events, ${events.hits().length} hits, ${manager.stateHash().toString(16).padStart(16, "0")}`);
}

const commands = {
  layers: (names) => manager.addLayers(layers(names)),
  touching: (hits) => manager.setTouchingHits(hits === "1"),
  crowd: (count) => makeCrowd(+count),
  record: (ticks) => manager.record(+ticks),
  recording: () => print(manager.recording()),
  save: () => (snapshot = manager.snapshot()),
  restore: () => manager.restore(snapshot),
  tick(count, filter) {
    for (let done = 0; done < +count; done++) tick(filter !== undefined);
  },
  wireframes() {
    const lines = manager.wireframes();
    const sum = (of) => lines.reduce((sum, line) => sum + of(line), 0);
    print(lines.length, sum((line) => fixed(line.from.x) + fixed(line.to.y)), sum((line) => (line.color >> 8) & 255));
  },
  box: (name, form, x, y, ...fields) => manager.createBox({ name, shape: shape(form), x: +x, y: +y, ...settings(fields) }),
  set: (name, ...fields) => box(name).set(settings(fields)),
  move: (name, x, y) => box(name).moveTo(+x, +y),
  teleport: (name, x, y) => box(name).teleport(+x, +y),
  destroy: (name) => box(name).destroy(),
  rearm: (name) => box(name).rearm(),
  freeze: (name, ticks) => box(name).freeze(+ticks),
  put: (name, key, word) => box(name).setData(key, word === "none" ? undefined : /^(true|false|[\d.]+)$/.test(word) ? JSON.parse(word) : word),
  data: (name, key) => print(written(box(name).getData(key))),
  state(name) {
    const { position, isBeaten, isFrozen, invulnerableTicks } = box(name);
    print(point(position), isBeaten, isFrozen, invulnerableTicks, box(name).get().tag);
  },
  explain: (from, to) => print(manager.explain(box(from), box(to))),
  contact(from, to) {
    const contact = manager.contact(box(from), box(to));
    print(contact === null ? "none" : `${point(contact.point)} ${point(contact.normal)} ${fixed(contact.depth)}`);
  },
  slide: (name, x, y, solid, oneWay) => printMovement(box(name).moveAndSlide(+x, +y, { solid, oneWay })),
  query(form, x, y, names, ignoreOwner) {
    for (const found of manager.query({ shape: shape(form), x: +x, y: +y, layers: layers(names), ignoreOwner })) print(found.name);
  },
  cast(form, x, y, toX, toY, names, ignoreOwner) {
    const query = { shape: shape(form), x: +x, y: +y, layers: layers(names), ignoreOwner };
    const to = { x: +toX, y: +toY };
    for (const hit of [manager.cast(query, to), ...manager.castAll(query, to)]) printHit(hit);
  },
  level(file) {
    const characters = { "knight.ron": character("characters/knight.ron"), "slime.ron": character("characters/slime.ron") };
    manager.spawnLevel(readFileSync(file, "utf8"), characters);
  },
  actor(name, file, x, y, facing, clip, rename) {
    manager.spawn(character(file), { name, x: +x, y: +y, facing, clip, renameLayers: rename && Object.fromEntries([rename.split(":")]) });
  },
  play: (name, clip) => actor(name).play(clip),
  place: (name, x, y) => actor(name).teleport(+x, +y),
  swap: (name, file) => actor(name).setCharacter(character(file)),
  kill: (name) => actor(name).destroy(),
  pose: (name, angle, scale, speed) => Object.assign(actor(name), { angle: +angle, scale: +scale, speed: +speed }),
  walk: (name, body, x, y, solid) => printMovement(actor(name).advanceAndSlide(body, +x, +y, { solid })),
  show(name) {
    const { clip, frame, position, facing, isFree, isStunned, cell } = actor(name);
    const picture = cell === null ? "none" : `${cell.x} ${cell.y} ${cell.width} ${cell.height} ${point(cell.corner)}`;
    print(clip, frame, point(position), facing === "left", isFree, isStunned, picture, written(actor(name).getData("can_cancel")));
  },
};

const modes = {
  scene(file) {
    for (const line of readFileSync(file, "utf8").split("\n").filter((line) => line !== "" && !line.startsWith("#"))) {
      print(">", line);
      const [command, ...words] = line.split(" ");
      try {
        commands[command](...words);
      } catch (error) {
        if (!(error instanceof HitscopeError)) throw error;
        print("error", error.message);
      }
    }
  },
  bench() {
    makeCrowd(3000);
    const frames = Array.from({ length: 64 }, (_, tick) => crowdPositions(tick));
    let found = 0;
    const round = () => {
      const start = performance.now();
      for (const positions of frames) {
        manager.setPositions(crowd, positions);
        const events = manager.collide();
        for (let index = 0; index < events.length; index++) {
          if (events.isHit(index) && events.from(index) === crowd[0]) found++;
        }
      }
      return ((performance.now() - start) * 1000) / frames.length;
    };
    print(Array.from({ length: 41 }, round).sort((a, b) => a - b)[20].toFixed(1));
    return found;
  },
  async live(port, ticks) {
    const knight = character("characters/knight.ron");
    const actors = [manager.spawn(knight, { name: "hero" }), manager.spawn(knight, { name: "rival", x: 24, facing: "left" })];
    const link = manager.connectLive({ port: +port, WebSocket });
    let swapped = 0;
    for (let left = +ticks; left > 0 && swapped === 0; ) {
      await sleep(5);
      swapped = link.swapCharacters();
      if (link.isConnected && link.mayTick()) {
        left--;
        for (const actor of actors) actor.advance();
        if (actors[0].isFree) actors[0].play("poke");
        manager.collide();
      }
    }
    print("swapped", swapped);
    manager.free();
  },
};

const [mode, ...words] = process.argv.slice(2);
await modes[mode](...words);
