/** Players act in crews of this many, each at its own moment. */
const CREW_SIZE = 8;
/** The rota runs a little slow, as a browser's clock may, so that turns meet every phase of the server's tick. */
const SLOT_MS = 1.01;
/** Steps of this share of a round spread any number of crews evenly over it. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** Called with the crew whose turn it is, out of `crews`. Player `n` belongs to crew `n % crews`. */
export type Turn = (crew: number, crews: number, nowMs: number) => void;

/**
 * Gives every crew of a thread one turn a round, spread evenly over the round as real players' keys would be. With a
 * timer for each, every stall would bunch them up for good, and the server could read them all in one wake-up.
 */
export class Rota {
  private readonly slots: Set<(nowMs: number) => void>[];
  private crewsAdded = 0;
  private nextSlot = Math.floor(performance.now() / SLOT_MS);

  /** `roundMs` is a whole number. */
  constructor(roundMs: number) {
    this.slots = Array.from({ length: roundMs }, () => new Set());
    setInterval(() => this.run(), 1);
  }

  /** Gives the function that takes these players off the rota. */
  add(players: number, turn: Turn): () => void {
    const crews = Math.ceil(players / CREW_SIZE);
    const removals = Array.from({ length: crews }, (_, crew) => {
      const slot = this.slots[Math.floor(((this.crewsAdded++ * GOLDEN_SHARE) % 1) * this.slots.length)];
      const job = (nowMs: number): void => turn(crew, crews, nowMs);
      slot.add(job);
      return () => slot.delete(job);
    });
    return () => {
      for (const remove of removals) remove();
    };
  }

  private run(): void {
    const dueSlot = Math.floor(performance.now() / SLOT_MS);
    // After a stall, no crew gets more than one turn.
    this.nextSlot = Math.max(this.nextSlot, dueSlot - this.slots.length + 1);
    for (; this.nextSlot <= dueSlot; this.nextSlot++) {
      for (const job of this.slots[this.nextSlot % this.slots.length]) job(performance.now());
    }
  }
}
