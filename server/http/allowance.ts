import { Refused } from './refused.ts';

/** How often each address may do something in a window of time. All counts start afresh together. */
export class Allowance {
  private readonly used = new Map<string, number>();
  private endsAtMs = 0;

  constructor(
    private readonly limit: number,
    private readonly windowSeconds: number,
    private readonly what: string,
  ) {}

  /** Refuses an address that has used up its allowance. */
  check(address: string): void {
    if (this.usedBy(address) < this.limit) return;
    const seconds = Math.ceil((this.endsAtMs - performance.now()) / 1000);
    throw new Refused(429, `Too many ${this.what} from your address. Try again in ${seconds} s.`, seconds);
  }

  count(address: string, times = 1): void {
    this.used.set(address, Math.max(0, this.usedBy(address) + times));
  }

  spend(address: string): void {
    this.check(address);
    this.count(address);
  }

  private usedBy(address: string): number {
    if (performance.now() >= this.endsAtMs) {
      this.used.clear();
      this.endsAtMs = performance.now() + this.windowSeconds * 1000;
    }
    return this.used.get(address) ?? 0;
  }
}

/** How many of something each address holds at this moment. */
export class Holdings {
  private readonly held = new Map<string, number>();

  of(address: string): number {
    return this.held.get(address) ?? 0;
  }

  /** Counts one more, and returns the function that gives it back. Calling that twice is harmless. */
  take(address: string): () => void {
    this.held.set(address, this.of(address) + 1);
    let isHeld = true;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      if (this.of(address) > 1) this.held.set(address, this.of(address) - 1);
      else this.held.delete(address);
    };
  }
}
