import { render } from 'preact';
import './ui/styles/base.css';
import './ui/styles/parts.css';
import { App } from './ui/app.tsx';

render(<App />, document.getElementById('app') as HTMLElement);
