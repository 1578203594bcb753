const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const small = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const NOT_MEASURED = '-';

export function amount(value: number | null, unit = ''): string {
  if (value === null) return NOT_MEASURED;
  return `${value >= 100 ? whole.format(value) : small.format(Number(value.toFixed(3)))} ${unit}`.trim();
}

export function percent(share: number | null): string {
  return share === null ? NOT_MEASURED : `${amount(Number((share * 100).toFixed(share < 0.1 ? 2 : 0)))}%`;
}
