/** A failed check or a refused file. Any error that a command throws is printed as one line and ends so. */
export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** The command line itself is wrong, in a way that no single option's schema can see. */
export class UsageError extends Error {}

/** Prints a command's result: `document` with `--json`, else `text`. */
export function printResult(options: { json?: boolean }, document: unknown, text: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(document, null, 2) : text}\n`);
}

/** Progress goes to stderr, so that stdout holds only the result. */
export function printProgress(line: string): void {
  process.stderr.write(`${line}\n`);
}
