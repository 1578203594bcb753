import type { VNode } from 'preact';
import { Page } from './parts/layout.tsx';

export function App(): VNode {
  return <Page title="Hairpin" />;
}
