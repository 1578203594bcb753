import { InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';

/** Turns a schema into a commander parser, for options and arguments alike. */
export function parser<T>(schema: z.ZodType<T>): (text: string) => T {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw new InvalidArgumentError(parsed.error.issues[0].message);
    return parsed.data;
  };
}

/** An option whose value `schema` checks. The schema's default is the option's, and shows in `--help`. */
export function option(flags: string, description: string, schema: z.ZodType): Option {
  return new Option(flags, description).argParser(parser(schema)).default(schema.safeParse(undefined).data);
}

/** Never empty, which is far more often an unset shell variable. */
export const path = z.string().min(1, 'Expected a path.');

export const DEFAULT_DATA_DIR = 'hairpin-data';

/** For the commands that look into a server's folder. A variable that was left blank counts as unset, as for `serve`. */
export function dataDirOption(): Option {
  return new Option('--data-dir <folder>', "the server's data folder")
    .env('HAIRPIN_DATA_DIR')
    .argParser((text) => text || DEFAULT_DATA_DIR)
    .default(DEFAULT_DATA_DIR);
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document');
}

// `Number('')` is 0, and an empty value is far more often an unset shell variable.
const toNumber = (value: unknown): unknown => (typeof value === 'string' && value.trim() ? Number(value) : value);

export function integer(min: number, max: number): z.ZodType<number> {
  const error = `Expected a whole number from ${min} to ${max}.`;
  return z.preprocess(toNumber, z.int({ error }).min(min, { error }).max(max, { error }));
}

export function decimal(min: number, max: number): z.ZodType<number> {
  const error = `Expected a number from ${min} to ${max}.`;
  return z.preprocess(toNumber, z.number({ error }).min(min, { error }).max(max, { error }));
}

export function oneOf<const T extends string>(choices: readonly T[]): z.ZodType<T> {
  return z.enum(choices, { error: `Expected one of ${choices.join(', ')}.` });
}
