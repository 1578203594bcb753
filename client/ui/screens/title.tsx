import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { links } from '../../records/links.ts';
import { Button } from '../parts/controls.tsx';
import { Garage } from '../parts/garage.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Logo } from '../parts/logo.tsx';
import { preferences, setPreferences } from '../preferences.ts';
import { navigate, paths, route } from '../routes.ts';
import { HostDialog } from './host-dialog.tsx';
import { RoomsDialog } from './rooms-dialog.tsx';
import { SettingsDialog } from './settings-dialog.tsx';
import { TimeTrialDialog } from './time-trial-dialog.tsx';
import '../styles/title.css';

const MENU: readonly (readonly [text: string, icon: IconName, path: string])[] = [
  ['Time trial', 'clock', paths.timeTrials],
  ['Join a room', 'people', paths.rooms],
  ['Host a room', 'plus', paths.host()],
  ['Leaderboards', 'trophy', paths.boards],
  ['Track editor', 'pencil', paths.editor],
];

export function Title(): VNode {
  const { page, args } = route.value;
  const { muted } = preferences.value;
  const [settingsOpen, setSettingsOpen] = useState(false);
  const quickRace = useRef<HTMLAnchorElement>(null);
  useEffect(() => quickRace.current?.focus({ preventScroll: true, focusVisible: false } as FocusOptions), []);
  const close = (): void => navigate(paths.title, { replace: true });
  return (
    <main class="title">
      <header>
        <h1>
          <Logo />
        </h1>
      </header>
      <nav aria-label="Play">
        <a ref={quickRace} class="button primary large" href={paths.quickRace}>
          <Icon name="flag" /> Quick race
        </a>
        {MENU.map(([text, icon, path], index) => (
          <a key={text} class="button" href={path} style={{ '--step': index + 1 }}>
            <Icon name={icon} /> {text}
          </a>
        ))}
        <Button icon="settings" style={{ '--step': MENU.length + 1 }} onClick={() => setSettingsOpen(true)}>
          Settings
        </Button>
      </nav>
      <Garage />
      <div class="corner">
        <Button
          icon={muted ? 'muted' : 'sound'}
          label={muted ? 'Unmute' : 'Mute'}
          onClick={() => setPreferences({ muted: !muted })}
        />
      </div>
      {page === 'rooms' && <RoomsDialog onClose={close} />}
      {page === 'host' && <HostDialog trackHash={args[0]} onClose={close} />}
      {page === 'trials' && <TimeTrialDialog onClose={close} />}
      {settingsOpen && (
        <SettingsDialog onClose={() => setSettingsOpen(false)}>
          <h3>Records</h3>
          <a href={links.identity}>Move my records to another device</a>
        </SettingsDialog>
      )}
    </main>
  );
}
