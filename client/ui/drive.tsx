import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { HANDLING, type Handling } from '#shared/sim/handling.ts';
import type { KeyState } from '#shared/sim/keys.ts';
import { presetOf } from '#shared/sim/readouts.ts';
import { Status, type Vehicle } from '#shared/sim/world.ts';
import type { ViewState } from '../draw/show.ts';
import { type DrivenVehicle, DriverInput } from '../input/driver-input.ts';
import type { Scene } from '../view/scene.ts';
import { reportFault } from './fault.ts';
import { Hud } from './hud/hud.tsx';
import { Minimap } from './hud/minimap.ts';
import { HudReader, type Reading } from './hud/reading.ts';
import { preferences } from './preferences.ts';
import { RaceView, type RaceViewProps } from './race-view.tsx';
import './styles/hud.css';
import './styles/callouts.css';
import './styles/touch.css';

/** Digits that change faster than this cannot be read, and the page is spared the work. */
const HUD_INTERVAL_MS = 60;

export interface DriveProps
  extends Pick<RaceViewProps, 'source' | 'followSeat' | 'handling' | 'ghost' | 'onScene' | 'muted'> {
  /** Without it, the race is only watched. */
  onKeys?: (keys: KeyState) => void;
  /** With it, the caller keeps `followSeat`. */
  onFollow?: (seat: number) => void;
  hideHud?: boolean;
  /** Shown under the lap times. */
  timing?: ComponentChildren;
}

function useDriverInput(onKeys: DriveProps['onKeys']): DriverInput | undefined {
  const latest = useRef(onKeys);
  latest.current = onKeys ?? latest.current;
  const [input, setInput] = useState<DriverInput>();
  useEffect(() => {
    const created =
      onKeys &&
      new DriverInput(
        () => preferences.peek().bindings,
        (keys) => latest.current?.(keys),
      );
    setInput(created);
    return () => created?.dispose();
  }, [onKeys === undefined]);
  return input;
}

function drivenVehicle(own: Vehicle | undefined, view: ViewState, handling: Handling): DrivenVehicle | undefined {
  if (own?.status !== Status.racing) return undefined;
  const { heading: headingRad, turret: turretRad } = own;
  return {
    class: presetOf(own, handling).class,
    headingRad,
    turretRad,
    upRad: view.rotationRad,
    headingTo: view.aimHeading,
  };
}

/** A race that fills the window, with its HUD and every input device. */
export function Drive({ onKeys, onFollow, hideHud, timing, ...viewProps }: DriveProps): VNode {
  const { source, handling = HANDLING } = viewProps;
  const { turningCamera, nameTags, serverOutlines } = preferences.value;
  const [followed, setFollowed] = useState<number>();
  const reading: Signal<Reading | undefined> = useSignal();
  const mapCanvas = useRef<HTMLCanvasElement>(null);
  const input = useDriverInput(onKeys);
  const hud = useMemo(() => ({ reader: new HudReader(), minimap: new Minimap(), readAtMs: 0 }), [source]);

  const onScene = (scene: Scene, view: ViewState): void => {
    const driven = input && drivenVehicle(scene.frame.current.vehicles[source.ownSeat], view, handling);
    input?.update(driven);
    viewProps.onScene?.(scene, view);
    const nowMs = performance.now();
    if (hideHud) reading.value = undefined;
    if (hideHud || (nowMs - hud.readAtMs < HUD_INTERVAL_MS && !scene.cut)) return;
    hud.readAtMs = nowMs;
    // Whoever is given a vehicle stops watching another's.
    if (driven) setFollowed(undefined);
    reading.value = hud.reader.read(scene, view.followedSeat, source.entrants, handling);
    if (mapCanvas.current) hud.minimap.paint(mapCanvas.current, scene, view.followedSeat, source.entrants);
  };

  return (
    <div class="drive">
      <RaceView
        {...{ ...viewProps, serverOutlines, onScene }}
        nameTags={nameTags && !hideHud}
        followSeat={viewProps.followSeat ?? followed}
        cameraMode={turningCamera ? 'turning' : 'north-up'}
        onError={reportFault}
      />
      {!hideHud && <Hud {...{ reading, source, input, mapCanvas, timing }} onFollow={onFollow ?? setFollowed} />}
    </div>
  );
}
