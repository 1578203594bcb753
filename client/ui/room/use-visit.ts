import { useEffect, useState } from 'preact/hooks';
import { Farewell, Refusal } from '#shared/protocol/codes.ts';
import type { JoinOptions } from '#shared/protocol/messages.ts';
import { HANDLING } from '#shared/sim/handling.ts';
import { type Failure, failureOf } from '../../net/failures.ts';
import { savedToken, saveToken } from '../../net/saved-seat.ts';
import { Session } from '../../net/session.ts';
import { getIdentity } from '../../records/identity.ts';
import { preferences, profile, setPreferences } from '../preferences.ts';
import { BASE_URL, paths, type Route } from '../routes.ts';
import { showRefusal } from '../toasts.tsx';

/** Which room to enter; with no code and nothing to create, a quick race. */
export type Entry = Pick<JoinOptions, 'create' | 'password'> & { code?: string };

/** A name is sent once its typing pauses. */
const PROFILE_DELAY_MS = 250;
const SEAT_GONE: readonly number[] = [Refusal.seatGone, Refusal.invalid, ...Object.values(Farewell)];

function entryOf({ page, args, state }: Route): Entry {
  if (page === 'room') return { ...(state as Entry | null), code: args[0]?.toUpperCase() || '?' };
  if (page === 'trial') return { create: { kind: 'solo', settings: { track: args[0] } } };
  if (page === 'new') return (state as Entry | null) ?? { create: { kind: 'private' } };
  return {};
}

/** Keeps the address bar on what a reload or a friend should open, and the token for that reload. */
function remember({ connection }: Session): void {
  if (connection.state.kind !== 'solo') history.replaceState(null, '', paths.room(connection.code));
  saveToken(location.hash, connection.token);
}

/** While the server is merely out of reach, the seat may still be held, and joining afresh would lose it. */
function unlessSeatIsGone(error: { code?: number }): undefined {
  if (!SEAT_GONE.includes(error.code ?? 0)) throw error;
}

async function enter(route: Route): Promise<Session> {
  const token = savedToken(location.hash);
  const resumed = token && (await Session.open(BASE_URL, { token }, showRefusal).catch(unlessSeatIsGone));
  if (resumed) return resumed;
  const preset = HANDLING.presets.find(({ id }) => id === route.query.get('vehicle'));
  if (preset) setPreferences({ vehicle: preset.id });
  return Session.open(BASE_URL, { ...entryOf(route), profile: profile(), identity: getIdentity() }, showRefusal);
}

function joinFailure(error: Error & { code?: number }, route: Route): Failure {
  const failure = failureOf(error);
  const mistyped = error.code === Refusal.wrongPassword && entryOf(route).password;
  return mistyped
    ? { ...failure, title: 'Wrong password', advice: 'Capitals matter. Check it with whoever invited you.' }
    : failure;
}

/** Enters the room that a route names, and leaves it with the route. While it is entering, both are missing. */
export function useVisit(route: Route | undefined): { session?: Session; failure?: Failure } {
  const [visit, setVisit] = useState<{ route?: Route; session?: Session; failure?: Failure }>({});
  useEffect(() => {
    if (!route) return;
    let wanted = true;
    let entered: Session | undefined;
    enter(route).then(
      (session) => {
        if (!wanted) return session.connection.leave();
        entered = session;
        remember(session);
        setVisit({ route, session });
      },
      (error) => wanted && setVisit({ route, failure: joinFailure(error, route) }),
    );
    return () => {
      wanted = false;
      entered?.connection.leave();
    };
  }, [route]);

  const { session, failure } = visit.route === route ? visit : ({} as typeof visit);
  const { name, colour, vehicle } = preferences.value;
  useEffect(() => {
    const timer = setTimeout(() => session?.send({ type: 'profile', profile: profile() }), PROFILE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [name, colour, vehicle]);

  if (session?.status.value !== 'closed') return { session, failure };
  const { code = Farewell.lost, reason } = session.connection.farewell ?? {};
  return { failure: failureOf({ code, message: reason }) };
}
