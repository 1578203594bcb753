import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { MAX_PASSWORD_CHARACTERS } from '#shared/protocol/settings.ts';
import type { Failure } from '../../net/failures.ts';
import { Button } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { CodeForm, LineForm } from '../parts/line-form.tsx';
import { paths } from '../routes.ts';

export function FailureScreen({
  failure,
  onRetry,
}: {
  failure: Failure;
  onRetry?: (password?: string) => void;
}): VNode {
  const { title, advice, detail, remedy } = failure;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => card.current?.querySelector<HTMLElement>('input, .primary')?.focus(), [failure]);
  return (
    <main class="centred">
      <div ref={card} class="card stack">
        <div class="stack" role="alert">
          <h1>
            <Icon name={remedy === 'password' ? 'lock' : 'warning'} /> {title}
          </h1>
          {detail && <p class="warn">{detail}</p>}
          <p class="muted">{advice}</p>
        </div>
        {remedy === 'code' && <CodeForm />}
        {remedy === 'password' && (
          <LineForm label="Password" action="Join" onSubmit={(password) => onRetry?.(password)}>
            <input type="password" required maxLength={MAX_PASSWORD_CHARACTERS} autocomplete="off" />
          </LineForm>
        )}
        <div class="row">
          {remedy === 'retry' && (
            <Button look="primary" icon="again" onClick={() => onRetry?.()}>
              Try again
            </Button>
          )}
          {remedy === 'reload' && (
            <Button look="primary" icon="again" onClick={() => location.reload()}>
              Reload
            </Button>
          )}
          <a class={`button ${remedy ? '' : 'primary'}`} href={onRetry ? paths.title : paths.boards}>
            {onRetry ? 'Main menu' : 'Leaderboards'}
          </a>
        </div>
      </div>
    </main>
  );
}
