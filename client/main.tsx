import { effect } from '@preact/signals';
import { render } from 'preact';
import './ui/styles/base.css';
import './ui/styles/parts.css';
import './ui/styles/menus.css';
import './ui/styles/garage.css';
import { setVolumes } from './audio/mixer.ts';
import { playSound } from './audio/sounds.ts';
import { watchDevice } from './input/device.ts';
import { learnKeyLabels } from './input/key-labels.ts';
import { startMenuInput } from './input/menu-input.ts';
import { App } from './ui/app.tsx';
import { preferences } from './ui/preferences.ts';

watchDevice();
learnKeyLabels();
startMenuInput();

effect(() => {
  const { masterVolume: master, musicVolume: music, effectsVolume: effects, muted } = preferences.value;
  setVolumes({ master, music, effects, muted });
});

addEventListener('click', ({ target }) => {
  const button = (target as Element).closest('.button, .track-card');
  if (button) playSound(button.matches('.primary') ? 'confirm' : 'click');
});

render(<App />, document.getElementById('app') as HTMLElement);
