import { cssColour } from '../ui/format.ts';
import type { Shot } from '../view/shot.ts';
import { MAX_TAGS, tagPlaces } from '../view/tag-places.ts';
import './name-tags.css';

interface Tag {
  readonly element: HTMLElement;
  name: string;
  colour: number;
}

/** Names over rivals. They are DOM, so any script is sharp at any quality. */
export class NameTags {
  readonly element = Object.assign(document.createElement('div'), { className: 'name-tags' });
  private readonly tags = Array.from({ length: MAX_TAGS }, (): Tag => {
    const element = Object.assign(document.createElement('bdi'), { hidden: true });
    return { element: this.element.appendChild(element), name: '', colour: -1 };
  });
  /** By tag. A vehicle keeps its tag while it is shown, since changing the text costs a layout. */
  private readonly seats: (number | undefined)[] = Array.from({ length: MAX_TAGS });

  place(shot: Shot, shown: boolean): void {
    const places = shown ? tagPlaces(shot) : new Map<number, never>();
    const waiting = [...places.keys()].filter((seat) => !this.seats.includes(seat));
    this.tags.forEach((tag, index) => {
      const held = this.seats[index];
      const seat = held !== undefined && places.has(held) ? held : waiting.pop();
      const place = seat === undefined ? undefined : places.get(seat);
      this.seats[index] = seat;
      if (tag.element.hidden !== !place) tag.element.hidden = !place;
      if (seat === undefined || !place) return;
      const { name, colour } = shot.entrants[seat];
      if (name !== tag.name) tag.element.textContent = name;
      if (colour !== tag.colour) tag.element.style.borderColor = cssColour(colour);
      Object.assign(tag, { name, colour });
      tag.element.style.transform = `translate(${place.x.toFixed(1)}px, ${place.y.toFixed(1)}px)`;
    });
  }
}
