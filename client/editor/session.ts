import { computed, signal } from '@preact/signals';
import type { Point } from '#shared/math/geometry.ts';
import type { PropKind, Surface } from '#shared/track/kinds.ts';
import { Draft } from './draft.ts';
import { Viewport } from './viewport.ts';
import { type Checked, Workshop } from './workshop.ts';

// One editing session lasts as long as the page, so that its history outlives a visit to a room.

export type Tool = 'select' | 'sketch' | 'point' | 'zone' | 'ramp' | 'boost' | 'prop';

export const draft = new Draft();
export const viewport = new Viewport();
export const workshop = new Workshop();

export const tool = signal<Tool>('select');
/** What the zone and prop tools put down: whatever was last chosen for one. */
export const brush = { surface: 'sand' as Surface, kind: 'tyres' as PropKind };
/** The line that is being sketched. */
export const stroke = signal<Point[]>([]);
/** What went wrong with the last thing that was tried. */
export const notice = signal('');

export const checked = signal<Checked | undefined>(undefined);
/** Nothing, while the check is behind the draft. */
export const verdict = computed(() => (checked.value?.file === draft.file.value ? checked.value.verdict : undefined));

export function showError(error: unknown): void {
  notice.value = error instanceof Error ? error.message : String(error);
}

export function fitTrack(): void {
  const { samples } = draft.centreLine.value;
  viewport.fit(samples.length > 0 ? samples : draft.file.value.points);
}
