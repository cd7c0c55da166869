/** What a tab does as its turn comes and goes. */
export interface Holder {
  /** Another tab has the turn. */
  wait(): void;
  start(): void;
  /** Saves everything and stops. Rejects if that would lose work. */
  stop(): Promise<void>;
}

/**
 * Turn lets one tab at a time use a database, so that none overwrites another's work.
 * A waiting tab starts when the holder closes, or hands over on request.
 */
export class Turn {
  readonly #channel: BroadcastChannel;
  readonly #holder: Holder;
  readonly #name: string;
  #release: (() => void) | null = null;

  constructor(name: string, holder: Holder) {
    this.#name = name;
    this.#holder = holder;
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = () => void this.#handOver();
    void navigator.locks.request(name, { ifAvailable: true }, (lock) =>
      lock ? this.#hold() : this.#queue(),
    );
  }

  /** Asks the tab that has the turn to give it up. */
  ask(): void {
    this.#channel.postMessage(null);
  }

  #queue(): void {
    this.#holder.wait();
    void navigator.locks.request(this.#name, () => this.#hold());
  }

  #hold(): Promise<void> {
    this.#holder.start();
    return new Promise((resolve) => {
      this.#release = resolve;
    });
  }

  async #handOver(): Promise<void> {
    const release = this.#release;
    if (!release) return;
    this.#release = null;
    try {
      await this.#holder.stop();
      release();
      this.#queue();
    } catch {
      this.#release = release;
    }
  }
}
