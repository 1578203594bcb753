import { render } from 'preact';
import '../ui/styles/base.css';
import '../ui/styles/parts.css';
import './admin.css';
import { Admin } from './admin.tsx';

render(<Admin />, document.getElementById('app') as HTMLElement);
