import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button, Field } from '../ui/parts/controls.tsx';
import { Page, Panel } from '../ui/parts/layout.tsx';
import { route } from '../ui/routes.ts';
import { authorization, outcome, setToken, token } from './api.ts';
import { Bans } from './bans.tsx';
import { Live } from './live.tsx';
import { Problem, withFields } from './parts.tsx';
import { Records } from './records.tsx';
import { Tracks } from './tracks.tsx';

const TABS: [page: string, title: string, content: FunctionComponent][] = [
  ['', 'Live', Live],
  ['bans', 'Bans', Bans],
  ['records', 'Records', Records],
  ['tracks', 'Tracks', Tracks],
];

function SignIn(): VNode {
  const [problem, setProblem] = useState('');
  const signIn = async ({ given }: Record<string, string>): Promise<void> => {
    const response = await fetch('metrics', { headers: authorization(encodeURI(given.trim())) }).catch(() => {});
    if (response?.ok) setToken(given.trim());
    else if (response?.status === 401) setProblem('That is not the admin token.');
    else setProblem((await response?.json().catch(() => {}))?.error ?? 'The server does not answer.');
  };
  return (
    <Panel title="Sign in" class="sign-in">
      <form class="stack" onSubmit={withFields(signIn)}>
        <Field label="Admin token">
          <input name="given" type="password" autocomplete="current-password" required />
        </Field>
        <p class="muted">It is in the file admin-token of the server's data folder, or in HAIRPIN_ADMIN_TOKEN.</p>
        <Problem text={problem} />
        <Button look="primary" type="submit">
          Sign in
        </Button>
      </form>
    </Panel>
  );
}

/** Loaded on demand, since it brings the whole game's drawing with it. */
function Watching({ code }: { code: string }): VNode | null {
  const [watch, setWatch] = useState<typeof import('./watch.tsx')>();
  useEffect(() => void import('./watch.tsx').then(setWatch), []);
  return watch ? <watch.Watch code={code} /> : null;
}

export function Admin(): VNode {
  const { page, args } = route.value;
  useEffect(() => {
    outcome.value = undefined;
  }, [page]);
  if (token.value && page === 'watch') return <Watching code={args[0]} />;
  const [current, , Content] = TABS.find(([name]) => name === page) ?? TABS[0];
  const menu = (
    <nav class="row">
      {TABS.map(([name, title]) => (
        <a key={name} class="button" href={`#/${name}`} aria-current={name === current ? 'page' : undefined}>
          {title}
        </a>
      ))}
      <Button look="quiet" onClick={() => setToken('')}>
        Sign out
      </Button>
    </nav>
  );
  return (
    <div class="admin">
      <Page title="Admin" back="./" actions={token.value && menu}>
        <p role="status" class={outcome.value?.ok ? 'good' : 'bad'}>
          {outcome.value?.text}
        </p>
        {token.value ? <Content /> : <SignIn />}
      </Page>
    </div>
  );
}
