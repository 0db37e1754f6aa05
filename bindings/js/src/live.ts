import type { Manager } from "./manager.js";
import { begin, wasm } from "./wasm.js";

export interface LiveOptions {
  /** If not the editor's usual one. */
  port?: number;
  /** For Node before version 22, the class that the package `ws` exports. */
  WebSocket?: typeof WebSocket;
}

const PORT = 21847;
const RETRY_MILLISECONDS = 1000;
/** While the socket holds more than this, passes wait in Hitscope's own queue, which is bounded. */
const MAX_BUFFERED_BYTES = 1 << 20;
/** The code with which the editor closes a connection, when it says what was wrong. */
const POLICY_VIOLATION = 1008;

/** The editor watches one game at a time, so a new link to a port ends the last, such as that of a scene that was restarted. */
const linksByPort = new Map<number, LiveLink>();

/** Shows the running game in the editor. Either may start first or end at any time, and no pass ever waits. */
export class LiveLink {
  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isOpen = false;
  private lastRefusal = "";
  private readonly manager: Manager;
  private readonly connect: () => WebSocket;

  /** @internal */
  constructor(manager: Manager, { port = PORT, WebSocket = globalThis.WebSocket }: LiveOptions) {
    if (WebSocket === undefined) throw new TypeError("there is no WebSocket here: pass one as the option WebSocket");
    linksByPort.get(port)?.close();
    linksByPort.set(port, this);
    this.manager = manager;
    this.connect = () => new WebSocket(`ws://127.0.0.1:${port}`);
    this.setOpen(false);
    this.lookForEditor();
  }

  /** Whether an editor is watching. */
  get isConnected(): boolean {
    return this.isOpen;
  }

  /** Whether the game is to run a tick now. A game that asks before each tick can be paused and stepped from the editor. */
  mayTick(): boolean {
    this.flush();
    return wasm().flag(begin().result("hs_live_may_tick", 1, this.manager.id));
  }

  /** Gives each actor the version of its character that was last saved in the editor. It says how many have changed. */
  swapCharacters(): number {
    const count = wasm().u32(begin().result("hs_live_swap_characters", 4, this.manager.id));
    if (count > 0) {
      this.manager.hasUnseenBoxes = true;
      this.flush();
    }
    return count;
  }

  close(): void {
    clearTimeout(this.timer);
    const socket = this.socket;
    if (socket === undefined) return;
    this.flush();
    this.socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.setOpen(false);
  }

  /** @internal */
  flush(): void {
    while (this.isOpen && this.socket !== undefined && this.socket.bufferedAmount < MAX_BUFFERED_BYTES) {
      const message = begin().result("hs_web_take_message", 8, this.manager.id);
      const [start, length] = [wasm().u32(message), wasm().u32(message + 4)];
      if (length === 0) return;
      this.socket.send(wasm().bytes.slice(start, start + length));
    }
  }

  private lookForEditor(): void {
    const socket = (this.socket = this.connect());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.setOpen(true);
      this.flush();
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(data);
    // An editor that is not there is the usual case.
    socket.onerror = () => undefined;
    socket.onclose = ({ code, reason }) => {
      if (code === POLICY_VIOLATION && reason !== this.lastRefusal) console.warn(`Hitscope's editor ended the link: ${reason}`);
      this.lastRefusal = reason;
      this.setOpen(false);
      this.timer = setTimeout(() => this.lookForEditor(), RETRY_MILLISECONDS);
    };
  }

  private receive(message: ArrayBuffer): void {
    try {
      begin().call("hs_web_receive", this.manager.id, ...wasm().copy(new Uint8Array(message)));
    } catch {
      this.socket?.close();
    }
    this.flush();
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    wasm().call("hs_web_set_open", this.manager.id, Number(isOpen));
  }
}
