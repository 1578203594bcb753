import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { REPLAY_EXTENSION, type ReplayHeader } from '#shared/replay/format.ts';
import type { Replay } from '#shared/replay/replay.ts';
import { namedResults } from '#shared/replay/results.ts';
import { CURRENT_RULES } from '#shared/replay/rules.ts';
import { Drive } from '../../ui/drive.tsx';
import { formatTime } from '../../ui/format.ts';
import { Button } from '../../ui/parts/controls.tsx';
import { CopyField } from '../../ui/parts/copy-field.tsx';
import { Icon } from '../../ui/parts/icon.tsx';
import { Dialog } from '../../ui/parts/layout.tsx';
import { BASE_URL, navigate } from '../../ui/routes.ts';
import { links } from '../links.ts';
import type { LoadedReplay } from '../load.ts';
import { ResultTable } from '../races.tsx';
import { Playback } from './playback.ts';
import { Transport } from './transport.tsx';
import './viewer.css';

/** A link to a lap opens this long before it, to show the run-up to the line. */
const RUN_UP_MS = 1500;

export interface ViewerProps extends LoadedReplay {
  /** A file that was opened from disk has none. */
  raceId?: string;
  /** `seat`, and either `t` in seconds or `lap`. */
  query?: URLSearchParams;
  onClose?: () => void;
}

function openAt(replay: Replay, query = new URLSearchParams()): { playback: Playback; firstSeat: number } {
  const { results, laps, roster } = replay.header;
  const asked = (name: string): number => Number.parseFloat(query.get(name) ?? '');
  const driver =
    results.find(({ seat }) => seat === asked('seat')) ?? results.find(({ seat }) => !roster[seat].bot) ?? results[0];
  const lap = laps.find(({ seat, lap }) => seat === driver?.seat && lap === asked('lap'));
  const playback = new Playback(replay);
  if (lap) playback.seek(lap.startMs - RUN_UP_MS);
  else if (Number.isFinite(asked('t'))) playback.seek(asked('t') * 1000);
  return { playback, firstSeat: driver?.seat ?? 0 };
}

function DownloadLink({ replay, file }: LoadedReplay): VNode {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const name = `${replay.header.track.name} ${new Date(replay.header.recordedAt).toISOString().slice(0, 10)}`;
  return (
    <a class="button square" href={url} download={name + REPLAY_EXTENSION} aria-label="Download" title="Download">
      <Icon name="download" />
    </a>
  );
}

function Caveat({ header }: { header: ReplayHeader }): VNode | null {
  const isOlder = header.rulesVersion !== CURRENT_RULES.rulesVersion;
  if (header.complete && !isOlder) return null;
  return (
    <p class="viewer-caveat warn">
      {isOlder && 'Recorded under other rules: the result is true, but the driving between is close, not exact. '}
      {!header.complete && 'The race was too long to record to its end.'}
    </p>
  );
}

export function Viewer({ replay, file, raceId, query, onClose }: ViewerProps): VNode {
  const { playback, firstSeat } = useMemo(() => openAt(replay, query), [replay]);
  const [seat, setSeat] = useState(firstSeat);
  const [dialog, setDialog] = useState<'results' | 'link'>();
  const results = useMemo(() => namedResults(replay.header), [replay]);
  const show = (name: typeof dialog): void => {
    playback.playing.value = false;
    setDialog(name);
  };
  const muted = !playback.playing.value || playback.speed.value !== 1;
  return (
    <main class="viewer">
      <h1 class="visually-hidden">Replay on {replay.header.track.name}</h1>
      <div class="viewer-stage">
        <Drive source={playback} handling={replay.handling} followSeat={seat} onFollow={setSeat} muted={muted} />
      </div>
      <Caveat header={replay.header} />
      <div class="viewer-bar">
        <Button icon="back" label="Close the replay" onClick={onClose ?? (() => navigate(links.race(raceId ?? '')))} />
        <Transport playback={playback} seat={seat} />
        <Button icon="trophy" label="Results" onClick={() => show('results')} />
        {raceId && <Button icon="link" label="Link to this moment" onClick={() => show('link')} />}
        <DownloadLink replay={replay} file={file} />
      </div>
      {dialog === 'results' && (
        <Dialog title={replay.header.track.name} class="wide" onClose={() => setDialog(undefined)}>
          <ResultTable results={results} />
        </Dialog>
      )}
      {dialog === 'link' && raceId && (
        <Dialog title="Link to this moment" onClose={() => setDialog(undefined)}>
          <p class="muted">
            It opens at {formatTime(playback.clockMs.peek(), 1)}, following <bdi>{playback.entrants[seat].name}</bdi>.
            Anyone who has it can watch the whole race.
          </p>
          <CopyField label="Link" text={BASE_URL + links.moment(raceId, seat, playback.clockMs.peek())} />
        </Dialog>
      )}
    </main>
  );
}
