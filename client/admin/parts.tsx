import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/parts/controls.tsx';
import { Dialog } from '../ui/parts/layout.tsx';

interface TableProps<Row> {
  rows: Row[] | undefined;
  keyOf: (row: Row) => string;
  /** By heading. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?: (row: Row) => ComponentChildren;
  empty: string;
}

export function Table<Row>({ rows, keyOf, columns, actions, empty }: TableProps<Row>): VNode {
  if (!rows?.length) return <p class="muted">{rows ? empty : 'Loading…'}</p>;
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            {actions && (
              <th>
                <span class="visually-hidden">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>
                  <bdi>{cell(row)}</bdi>
                </td>
              ))}
              {actions && (
                <td>
                  <div class="row">{actions(row)}</div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Problem({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="bad" role="alert">
      {text}
    </p>
  ) : null;
}

/** A button for what cannot be undone. */
export function Confirm({ verb, warning, onConfirm }: { verb: string; warning: string; onConfirm: () => void }): VNode {
  const [isAsking, setAsking] = useState(false);
  const confirm = (): void => {
    setAsking(false);
    onConfirm();
  };
  return (
    <>
      <Button look="small" onClick={() => setAsking(true)}>
        {verb}
      </Button>
      {isAsking && (
        <Dialog title="Are you sure?" onClose={() => setAsking(false)}>
          <p>{warning}</p>
          <Button look="danger" onClick={confirm}>
            {verb}
          </Button>
        </Dialog>
      )}
    </>
  );
}

/** An `onSubmit` that is given the form's fields by name. */
export function withFields(submit: (fields: Record<string, string>) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
}

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
