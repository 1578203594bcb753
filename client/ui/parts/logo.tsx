import type { VNode } from 'preact';

const LETTERS = [
  [0, 'M0 0h15v23h15V0h15v60H30V37H15v23H0z'],
  [107, 'M0 0h15v60H0z'],
  [128, 'M0 0h25a19 19 0 0 1 9 35.700L46 60H29L19 38h-4v22H0zM15 13v12h8a6 6 0 0 0 0-12z'],
  [178, 'M0 0h24a20 20 0 0 1 0 40h-9v20H0zM15 13v14h7a7 7 0 0 0 0-14z'],
  [226, 'M0 0h15v60H0z'],
  [247, 'M0 0h15l17 30V0h15v60H32L15 30v30H0z'],
] as const;
const BEND = 'M59 60V24a17 17 0 0 1 34 0v36';

/** The name, whose A is a hairpin bend with a chequered line for its bar. */
export function Logo(): VNode {
  return (
    <svg class="logo" viewBox="-16 -3 313 78" role="img" aria-label="Hairpin">
      <g transform="skewX(-12)" fill="var(--text)" fill-rule="evenodd">
        {LETTERS.map(([x, d]) => (
          <path key={x} d={d} transform={`translate(${x})`} />
        ))}
        <g fill="none">
          <path d={BEND} stroke="var(--accent)" stroke-width="17" />
          <path d={BEND} stroke="var(--ink)" stroke-width="2" stroke-dasharray="6.600 5.300" />
          <path
            d="M67.500 38h17M84.500 42.250h-17M67.500 46.500h17"
            stroke="var(--text)"
            stroke-width="4.250"
            stroke-dasharray="4.250"
          />
          <path d="M0 70h294" stroke="var(--text)" stroke-width="6" />
          <path d="M0 70h294" stroke="var(--kerb)" stroke-width="6" stroke-dasharray="14" />
        </g>
      </g>
    </svg>
  );
}
