import type { VNode } from 'preact';
import { encode } from 'uqr';
import { fetchLanUrl } from '../../net/api.ts';
import { CopyField } from '../parts/copy-field.tsx';
import { Dialog } from '../parts/layout.tsx';
import { BASE_URL, paths } from '../routes.ts';
import { useLoad } from '../use-load.ts';
import type { InRoom } from './room-screen.tsx';

const RETRY_MS = 3000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function QrCode({ text }: { text: string }): VNode {
  const { size, data } = encode(text, { border: 3, ecc: 'M' });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={squares.join('')} />
    </svg>
  );
}

export function InviteDialog({ session, onClose }: InRoom & { onClose: () => void }): VNode {
  const { code } = session.connection;
  const { value: lan } = useLoad(fetchLanUrl, { retryMs: RETRY_MS });
  const link = (lan?.url ?? BASE_URL) + paths.room(code);
  return (
    <Dialog title="Invite friends" onClose={onClose}>
      <div class="invite">
        <QrCode text={link} />
        <div>
          <p class="label">Room code</p>
          <p class="room-code display">{code}</p>
          <p class="muted">Scan it, send the link, or type the code under “Join a room”.</p>
        </div>
      </div>
      <CopyField label="Link to this room" text={link} />
      {lan && LOOPBACK.test(new URL(link).hostname) && (
        <small class="warn">This link works only on this computer, because the server has no other address.</small>
      )}
    </Dialog>
  );
}
