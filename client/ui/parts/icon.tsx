import type { VNode } from 'preact';

const PATHS = {
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  up: 'M5 15l7-7 7 7',
  down: 'M5 9l7 7 7-7',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M4 13l5 5L20 7',
  plus: 'M12 5v14M5 12h14',
  menu: 'M4 6h16M4 12h16M4 18h16',
  play: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  again: 'M4 4v6h6M5 10a8 8 0 1 1 0 5',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  link: 'M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  sound: 'M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a9 9 0 0 1 0 12',
  muted: 'M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6',
  flag: 'M5 21V4h14l-3 4.500 3 4.500H5',
  clock: 'M12 6a7.500 7.500 0 1 0 .01 0M12 10v4h3M9 2.500h6',
  people: 'M9 4a3.500 3.500 0 1 0 .01 0M2 20a7 6 0 0 1 14 0M17 4.500a3.500 3.500 0 0 1 0 6M19 15a6 6 0 0 1 3 5',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4 6M17 6h4q0 6-4 6M12 15v5M8 20h8',
  pencil: 'M4 20l1-5L16 4l4 4L9 19z',
  chat: 'M4 5h16v11H10l-5 4v-4H4z',
  eye: 'M2 12q10-14 20 0-10 14-20 0M12 10a2 2 0 1 0 .01 0',
  crown: 'M4 18L3 7l5 4 4-7 4 7 5-4-1 11z',
  warning: 'M12 3L2 20h20zM12 10v4M12 17v.01',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
} as const;
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
