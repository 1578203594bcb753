import { basename } from 'node:path';
import { Command } from 'commander';
import { note, type Row, ratioOf } from './harness.ts';

interface Benchmark {
  default: () => Promise<Row[]>;
  /** Set by a benchmark that takes so long that it runs only when named. */
  onlyByName?: boolean;
}

const benchmarks = new Map(
  Object.entries(import.meta.glob<Benchmark>('./*.bench.ts')).map(([path, load]) => [
    basename(path, '.bench.ts'),
    load,
  ]),
);

const figures = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });
const shown = (value: number | undefined): string => (value === undefined ? '' : figures.format(value));

/** A Markdown table, ready for the docs. */
function table(rows: Row[]): string {
  const lines = [
    ['figure', 'unit', 'ours', 'baseline', 'ratio', 'target'],
    ...rows.map((row) => {
      const target = row.target ? `${row.target.text}: ${row.target.met ? 'met' : 'MISSED'}` : '';
      return [row.figure, row.unit, shown(row.ours), shown(row.baseline), ratioOf(row)?.toFixed(2) ?? '', target];
    }),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

const program = new Command('npm run bench --')
  .argument('[names...]', `any of ${[...benchmarks.keys()].join(', ')}; and sizes, as key=value`)
  .option('--json', 'print one JSON document')
  .parse();
const { json } = program.opts();
const named = program.args.filter((argument) => !argument.includes('='));
const unknown = named.find((name) => !benchmarks.has(name));
if (unknown)
  program.error(`No benchmark is named ${unknown}: try ${[...benchmarks.keys()].join(', ')}.`, { exitCode: 2 });

const results: (Row & { benchmark: string; ratio?: number })[] = [];
for (const [name, load] of benchmarks) {
  if (named.length > 0 && !named.includes(name)) continue;
  const benchmark = await load();
  if (benchmark.onlyByName && named.length === 0) {
    note(`${name} is long, and runs only when named.`);
    continue;
  }
  note(`Running ${name}`);
  const rows = await benchmark.default();
  results.push(...rows.map((row) => ({ benchmark: name, ...row, ratio: ratioOf(row) })));
  if (!json) console.log(`\n## ${name}\n\n${table(rows)}\n`);
}
const status = results.some((row) => row.target?.met === false) ? 1 : 0;
process.stdout.write(json ? `${JSON.stringify(results, null, 2)}\n` : '', () => process.exit(status));
