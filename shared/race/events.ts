/** What a tick decided. Sights and sounds are not here: the view finds those from the vehicles' effect counters. */
export type RaceEvent =
  | { readonly kind: 'start' }
  | {
      readonly kind: 'lap';
      readonly seat: number;
      /** Counts from 1. */
      readonly lap: number;
      /** When the lap began, on the race clock. */
      readonly startMs: number;
      readonly lapMs: number;
      /** Whether another vehicle or a shell touched the driver during it. */
      readonly touched: boolean;
    }
  | { readonly kind: 'finish'; readonly seat: number; readonly finishMs: number }
  | { readonly kind: 'respawn'; readonly seat: number }
  /** Its one life is lost. */
  | { readonly kind: 'out'; readonly seat: number }
  | { readonly kind: 'over' };
