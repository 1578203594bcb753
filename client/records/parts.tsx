import type { ComponentChildren, VNode } from 'preact';
import type { Board, Entry } from '#shared/replay/records.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { Icon, type IconName } from '../ui/parts/icon.tsx';
import { Page } from '../ui/parts/layout.tsx';
import { Portrait } from '../ui/parts/portrait.tsx';
import { paths, route } from '../ui/routes.ts';
import { links } from './links.ts';

const TABS = [
  ['boards', paths.boards, 'Leaderboards'],
  ['races', links.races, 'Recent races'],
  ['records', links.records, 'My records'],
  ['replay', links.openFile, 'Open a replay'],
] as const;

export function RecordsPage(props: { title: string; back?: string; children: ComponentChildren }): VNode {
  const tabs = (
    <nav class="row records-tabs" aria-label="Records">
      {TABS.map(([page, href, text]) => (
        <a key={page} class="button small" href={href} aria-current={route.value.page === page ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
  return <Page {...props} actions={tabs} />;
}

/** On a narrow screen only its icon shows. */
export function RowLink({ href, icon, text }: { href: string; icon: IconName; text: string }): VNode {
  return (
    <a class="button small row-link" href={href} title={text} aria-label={text}>
      <Icon name={icon} />
      <span>{text}</span>
    </a>
  );
}

export function LapLinks({ board, entry, raceable }: { board: Board; entry: Entry; raceable: boolean }): VNode {
  return (
    <td class="number">
      {entry.hasReplay && <RowLink href={links.lap(entry)} icon="play" text="Watch" />}
      {entry.hasReplay && raceable && <RowLink href={links.ghost(board, entry)} icon="flag" text="Race ghost" />}
    </td>
  );
}

export function Place({ place }: { place: number | null }): VNode {
  return <span class={`record-place record-place-${place}`}>{place?.toLocaleString('en') ?? '–'}</span>;
}

const AGES = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

function describeAge(at: number): string {
  const ageMs = Date.now() - at;
  if (ageMs > 30 * AGES[0][1]) return new Date(at).toLocaleDateString('en-GB', { dateStyle: 'medium' });
  const age = AGES.find(([, unitMs]) => ageMs >= unitMs);
  return age ? relative.format(-Math.floor(ageMs / age[1]), age[0]) : 'just now';
}

export function When({ at }: { at: number }): VNode {
  const date = new Date(at);
  return (
    <time class="muted" dateTime={date.toISOString()} title={date.toLocaleString()}>
      {describeAge(at)}
    </time>
  );
}

export const vehicleName = (id: string): string => HANDLING.presets.find((preset) => preset.id === id)?.name ?? id;

/** Nothing is drawn for a vehicle that the game no longer has. */
export function VehicleIcon({ vehicle, colour }: { vehicle: string; colour: number }): VNode {
  const preset = HANDLING.presets.findIndex(({ id }) => id === vehicle);
  return <span class="vehicle-icon">{preset >= 0 && <Portrait preset={preset} colour={colour} />}</span>;
}

export function ColumnHeads({ children }: { children: ComponentChildren }): VNode {
  return (
    <thead>
      <tr>
        {children}
        <th>
          <span class="visually-hidden">Actions</span>
        </th>
      </tr>
    </thead>
  );
}
