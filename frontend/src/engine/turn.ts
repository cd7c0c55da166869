/** What a tab does as its turn comes and goes. */
export interface Holder {
  /** Another tab has the turn. */
  wait(): void;
  start(): void;
  /** Saves everything and stops. Rejects if that would lose work. */
  stop(): Promise<void>;
  /** The tab that has the turn keeps it, for this reason. */
  refused(reason: string): void;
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
    // A request is null, and a refusal is its reason.
    this.#channel.onmessage = ({ data }: MessageEvent<string | null>) => {
      if (data === null) void this.#handOver();
      else holder.refused(data);
    };
    void navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? this.#hold() : this.#queue()));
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
    } catch (error) {
      this.#release = release;
      this.#channel.postMessage((error as Error).message);
    }
  }
}
