import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from './controls.tsx';

/** Text to pass on, with a button that copies it. */
export function CopyField({ label, text }: { label: string; text: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    input.current?.select();
    // `navigator.clipboard` is missing on plain HTTP, which is how a LAN game is served.
    setCopied(document.execCommand('copy'));
  };
  return (
    <div class="row">
      <input
        ref={input}
        class="grow"
        aria-label={label}
        value={text}
        readOnly
        onFocus={() => input.current?.select()}
      />
      <Button look="primary" icon={copied ? 'check' : 'link'} onClick={copy}>
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
