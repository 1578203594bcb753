import { toId, trackText } from '#shared/import/track-text.ts';
import { modulo } from '#shared/math/scalar.ts';
import { bringTrack } from '../net/api.ts';
import { navigate, paths } from '../ui/routes.ts';
import * as edits from './edits.ts';
import { draft, fitTrack, type Tool, tool, viewport } from './session.ts';

export const TOOL_KEYS: Record<Tool, string> = {
  select: 'V',
  sketch: 'D',
  point: 'P',
  zone: 'Z',
  ramp: 'R',
  boost: 'B',
  prop: 'O',
};

export function saveAsFile(): void {
  const file = draft.file.value;
  const href = URL.createObjectURL(new Blob([trackText(file)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `${toId(file.name)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function hostRoom(): Promise<void> {
  const { hash } = await bringTrack(new File([JSON.stringify(draft.file.value)], 'track.json'));
  navigate(paths.host(hash));
}

export function removeSelected(): void {
  const [file, selection] = [draft.file.value, draft.selection.value];
  if (!selection || !edits.canRemove(file, selection)) return;
  draft.edit(edits.remove(file, selection));
  draft.selection.value = undefined;
}

/** Adds a point on the road, halfway to the next one. */
export function splitSelected(): void {
  const [file, selection] = [draft.file.value, draft.selection.value];
  if (selection?.list !== 'points') return;
  const span = draft.centreLine.value.samples.filter(({ point }) => point === selection.index);
  const added = span.length > 1 && edits.addPoint(file, selection.index, span[span.length >> 1]);
  if (added) draft.edit(added.file, undefined, added.selection);
}

/** Steps through the points, then the zones, then the props. */
function selectNext(way: number): void {
  const [file, now] = [draft.file.value, draft.selection.value];
  const all = (['points', 'zones', 'props'] as const).flatMap((list) =>
    file[list].map((_, index) => ({ list, index })),
  );
  const at = all.findIndex(({ list, index }) => list === now?.list && index === now.index);
  const next = all[at < 0 ? 0 : modulo(at + way, all.length)];
  draft.endGesture();
  draft.selection.value = next;
  if (!viewport.shows(edits.itemOf(file, next))) viewport.lookAt(edits.itemOf(file, next));
}

function nudge(dx: number, dy: number): void {
  const [file, selection, view] = [draft.file.value, draft.selection.value, viewport.view.value];
  if (selection) {
    const { x, y } = edits.itemOf(file, selection);
    draft.edit(edits.move(file, selection, { x: x + dx, y: y + dy }), 'nudge');
  } else viewport.lookAt({ x: view.x + (40 * dx) / view.scale, y: view.y + (40 * dy) / view.scale });
}

function commandFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const [name, step] = [key.length === 1 ? key.toUpperCase() : key, shiftKey ? 10 : 1];
  const withControl: Record<string, () => void> = {
    Z: () => (shiftKey ? draft.redo() : draft.undo()),
    Y: () => draft.redo(),
    S: saveAsFile,
  };
  const plain: Record<string, () => void> = {
    Delete: removeSelected,
    Backspace: removeSelected,
    N: splitSelected,
    F: fitTrack,
    ',': () => selectNext(-1),
    '.': () => selectNext(1),
    '+': () => viewport.zoom(1.4),
    '=': () => viewport.zoom(1.4),
    '-': () => viewport.zoom(1 / 1.4),
    ArrowLeft: () => nudge(-step, 0),
    ArrowRight: () => nudge(step, 0),
    ArrowUp: () => nudge(0, -step),
    ArrowDown: () => nudge(0, step),
    Escape: () => {
      tool.value = 'select';
      draft.selection.value = undefined;
    },
  };
  for (const [picked, letter] of Object.entries(TOOL_KEYS)) {
    plain[letter] = () => {
      tool.value = picked as Tool;
    };
  }
  return (ctrlKey || metaKey ? withControl : plain)[name];
}

export function onShortcut(event: KeyboardEvent): void {
  const isTyping = !(event.ctrlKey || event.metaKey) && (event.target as Element).closest('input, select, textarea');
  const command = isTyping || event.altKey || document.querySelector('dialog[open]') ? undefined : commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
}
