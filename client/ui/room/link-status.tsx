import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Connection } from '#shared/netcode/connection.ts';
import { type Cause, LinkMonitor, type LinkReport, sampleLink } from '../../net/link-monitor.ts';
import { Icon } from '../parts/icon.tsx';
import { preferences } from '../preferences.ts';
import type { InRoom } from './room-screen.tsx';

const SAMPLE_MS = 500;

const CAUSES: Record<Cause, string> = {
  connection: 'Your connection is slow or unsteady.',
  device: 'Your device is struggling to keep up.',
  server: 'The server is running behind.',
};

function figures({ client }: Connection, report: LinkReport): Record<string, string> {
  const { pingMs, clock, lateKeys, keyChanges } = client.uplink;
  return {
    Ping: `${pingMs.toFixed(0)} ms`,
    Jitter: `${clock.jitterMs.toFixed(0)} ms`,
    Margin: `${Math.round(clock.marginMs)} ms`,
    'Late keys': `${lateKeys} of ${keyChanges}`,
    Corrections: `${client.ownCorrections}, last ${client.lastOwnCorrectionM.toFixed(2)} m`,
    Desyncs: String(client.confirmed.desyncs),
    'Frame rate': `${report.framesPerSecond.toFixed(0)} /s`,
    Down: `${report.bytesPerSecond.toFixed(0)} B/s`,
    Up: `${report.messagesPerSecond.toFixed(1)} messages/s`,
  };
}

/** The line that names what is spoiling play, and the network panel for those who ask for it. */
export function LinkStatus({ session, drawn }: InRoom & { drawn: { frames: number } }): VNode {
  const [report, setReport] = useState<LinkReport>();
  useEffect(() => {
    let monitor = new LinkMonitor();
    const timer = setInterval(() => {
      // No frames are drawn in a hidden tab or before the track is here, and that is no fault of the device.
      if (document.hidden || drawn.frames === 0 || session.status.peek() !== 'connected') monitor = new LinkMonitor();
      setReport(monitor.add(sampleLink(session.connection, drawn.frames)));
    }, SAMPLE_MS);
    return () => clearInterval(timer);
  }, [session, drawn]);
  return (
    <>
      <div class="cause" role="status">
        {report?.cause && (
          <p class="pill warn">
            <Icon name="warning" /> {CAUSES[report.cause]}
          </p>
        )}
      </div>
      {report && preferences.value.networkPanel && (
        <dl class="network-panel">
          {Object.entries(figures(session.connection, report)).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd data-testid={name}>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
