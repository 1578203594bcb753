import { type RawBuilder, sql } from 'kysely';
import type { Page } from '#shared/replay/records.ts';

/** Pages go on from the last row's sort key, so the millionth row costs what the first does. */
export interface PageQuery<Cursor> {
  limit: number;
  cursor?: Cursor;
}

export type DateCursor = [at: number, id: string];

export function compare(columns: string[], operator: '<' | '>', values: unknown[]): RawBuilder<boolean> {
  return sql`(${sql.join(columns.map(sql.ref))}) ${sql.raw(operator)} (${sql.join(values)})`;
}

/** `rows` were fetched with a limit of one more, which tells whether another page follows. */
export function pageOf<Item>(rows: Item[], limit: number, cursorOf: (last: Item) => unknown[]): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? cursorOf(items[limit - 1]).join('.') : null };
}
