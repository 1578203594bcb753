/** A failed check or a refused file. Any error that a command throws is printed as one line and ends so. */
export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** The command line itself is wrong, in a way that no single option's schema can see. */
export class UsageError extends Error {}

/** Words from a file or a server are someone else's, and must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\uFFFD');

/** Prints a command's result: `document` with `--json`, else `text`. */
export function printResult(options: { json?: boolean }, document: unknown, text: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(document, null, 2) : text}\n`);
}

/** A rejection handler that gives a script its one document even so, with the command's usual `fields` for a failure. */
export function printFailure(options: { json?: boolean }, fields?: (error: Error) => object): (error: Error) => never {
  return (error) => {
    const isPrinted = options.json && !(error instanceof UsageError);
    if (isPrinted) printResult(options, { ok: false, error: error.message, ...fields?.(error) }, '');
    throw error;
  };
}

/** Progress goes to stderr, so that stdout holds only the result. */
export function printProgress(line: string): void {
  process.stderr.write(`${line}\n`);
}
