// The package's published types pull in all of Node's, which would then pass unnoticed in shared and client code.
declare module 'papaparse/papaparse.min.js' {
  interface Config {
    delimiter: string;
    newline: string;
    fastMode: boolean;
    step(row: { data: string[]; errors: { code: string }[] }): void;
  }
  const Papa: { parse(text: string, config: Config): void };
  export default Papa;
}
