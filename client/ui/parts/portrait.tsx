import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { paintPortrait } from '../../draw/portrait.ts';

/** A picture of a vehicle; `preset` is its index. */
export function Portrait({ preset, colour }: { preset: number; colour: number }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => paintPortrait(canvas.current as HTMLCanvasElement, preset, colour), [preset, colour]);
  return <canvas ref={canvas} class="portrait" width={300} height={200} />;
}
