import type { VNode } from 'preact';

/** SVG paths in a square from 0 to 24. */
const PATHS = {
  back: 'M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  bulb: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4',
  calendar: 'M4 6h16v14H4zm0 5h16M8 3v4m8-4v4',
  die: 'M4 4h16v16H4zm4.5 4.5h.1m3.4 3.5h.1m3.4 3.5h.1',
  eye: 'M2 12q10-14 20 0-10 14-20 0zm10-3a3 3 0 1 0 .1 0z',
  next: 'M4 12h16m-7-7 7 7-7 7',
  person: 'M12 4a4 4 0 1 0 .1 0zM4 21q1-6 8-6t8 6',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zm0 2H3q0 6 4 6m10-6h4q0 6-4 6m-5 3v5m-4 0h8',
};

/** A button's words with a picture before them, for a player who does not read. */
export function WithIcon({ name, children }: { name: keyof typeof PATHS; children: string }): VNode {
  return (
    <span class="with-icon">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[name]} />
      </svg>
      {children}
    </span>
  );
}
