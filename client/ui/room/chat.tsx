import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CHAT_CHARACTERS } from '#shared/protocol/settings.ts';
import type { ChatLine } from '../../net/room-snapshot.ts';
import { Button } from '../parts/controls.tsx';
import { DriverName } from '../parts/layout.tsx';
import { TextInput } from '../parts/text-input.tsx';
import type { InRoom } from './room-screen.tsx';

const RACE_LINES = 4;
const RACE_LINES_SHOWN_MS = 8000;

function Line({ name, colour, text }: ChatLine): VNode {
  return (
    <p>
      <DriverName name={name} colour={colour} /> <bdi data-testid="said">{text}</bdi>
    </p>
  );
}

/** With `onDone`, it takes the focus, and gives it up after one line. */
function ChatForm({ session, onDone }: InRoom & { onDone?: () => void }): VNode {
  const form = useRef<HTMLFormElement>(null);
  const input = (): HTMLInputElement => form.current?.elements[0] as HTMLInputElement;
  useLayoutEffect(() => void (onDone && input().focus()), []);
  const send = (event: SubmitEvent): void => {
    event.preventDefault();
    // A line typed while the link is down waits in the field.
    if (session.status.value !== 'connected') return;
    const text = input().value.trim();
    if (text) session.send({ type: 'chat', text });
    input().value = '';
    onDone?.();
  };
  return (
    <form ref={form} class="chat-form" onSubmit={send} onKeyDown={({ code }) => code === 'Escape' && onDone?.()}>
      <TextInput
        class="grow"
        aria-label="Message"
        placeholder="Say something"
        enterkeyhint="send"
        maxCharacters={MAX_CHAT_CHARACTERS}
        onBlur={onDone}
      />
      <Button type="submit" icon="next" label="Send" onPointerDown={(event) => event.preventDefault()} />
    </form>
  );
}

export function ChatPanel({ session }: InRoom): VNode {
  const { chat } = session.room.value;
  return (
    <section class="panel chat" aria-label="Chat">
      <h2>Chat</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="chat-log" role="log" aria-label="Messages" tabIndex={0}>
        <div>
          {chat.length === 0 && <p class="muted">No messages yet.</p>}
          {chat.map((line) => (
            <Line key={line.number} {...line} />
          ))}
        </div>
      </div>
      <ChatForm session={session} />
    </section>
  );
}

/** New lines show for a few seconds, over the race. */
export function RaceChat({ session, typing, onDone }: InRoom & { typing: boolean; onDone: () => void }): VNode {
  const { chat } = session.room.value;
  const newest = chat.at(-1)?.number ?? 0;
  const [faded, setFaded] = useState(newest);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(newest), RACE_LINES_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [newest]);
  const lines = chat.filter(({ number }) => typing || number > faded).slice(-RACE_LINES);
  return (
    <div class="race-chat">
      <div role="log">
        {lines.map((line) => (
          <Line key={line.number} {...line} />
        ))}
      </div>
      {typing && <ChatForm session={session} onDone={onDone} />}
    </div>
  );
}
