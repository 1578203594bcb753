import { batch, computed, signal } from '@preact/signals';
import { sampleCentreLine } from '#shared/track/centre-line.ts';
import type { TrackFile } from '#shared/track/format.ts';
import { TRACK_FORMAT_VERSION } from '#shared/track/kinds.ts';
import { type Selection, STARTER_TRACK } from './edits.ts';

const STORAGE_KEY = 'hairpin.editor';
const SAVE_DELAY_MS = 300;
const MAX_UNDO_STEPS = 200;

interface Step {
  file: TrackFile;
  selection: Selection | undefined;
}

function restore(): TrackFile {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null');
    return saved?.version === TRACK_FORMAT_VERSION && saved.points.length >= 3
      ? { ...STARTER_TRACK, ...saved }
      : STARTER_TRACK;
  } catch {
    return STARTER_TRACK;
  }
}

/** The track being edited, with its history. It may have problems: the checker says which. */
export class Draft {
  readonly file = signal(restore());
  readonly selection = signal<Selection | undefined>(undefined);
  readonly past = signal<Step[]>([]);
  readonly future = signal<Step[]>([]);
  /** Set while the browser refuses to store the draft. */
  readonly isUnsaved = signal(false);
  private readonly points = computed(() => this.file.value.points);
  private readonly runoff = computed(() => this.file.value.runoff);
  readonly centreLine = computed(() => sampleCentreLine(this.points.value, this.runoff.value));
  private gesture: string | undefined;
  private saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener('pagehide', () => this.saveTimer && this.save());
  }

  /** Edits in a row that name the same `gesture` are undone together. */
  edit(file: TrackFile, gesture?: string, selection = this.selection.value): void {
    if (file === this.file.value) return;
    batch(() => {
      if (gesture === undefined || gesture !== this.gesture) {
        this.past.value = [...this.past.value.slice(1 - MAX_UNDO_STEPS), this.step()];
      }
      this.gesture = gesture;
      this.future.value = [];
      this.show({ file, selection });
    });
  }

  /** Opening another track can be undone too, so it never loses work. */
  replace(file: TrackFile): void {
    batch(() => {
      this.selection.value = undefined;
      this.edit(file);
    });
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private saveSoon(): void {
    this.saveTimer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  private save(): void {
    this.saveTimer = undefined;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.file.peek()));
      this.isUnsaved.value = false;
    } catch {
      this.isUnsaved.value = true;
    }
  }

  private step(): Step {
    return { file: this.file.value, selection: this.selection.value };
  }

  private show({ file, selection }: Step): void {
    this.file.value = file;
    this.saveSoon();
    this.selection.value = selection && selection.index < file[selection.list].length ? selection : undefined;
  }

  private travel(from: Draft['past'], to: Draft['past']): void {
    const step = from.value.at(-1);
    if (!step) return;
    batch(() => {
      to.value = [...to.value, this.step()];
      from.value = from.value.slice(0, -1);
      this.gesture = undefined;
      this.show(step);
    });
  }
}
