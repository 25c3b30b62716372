import type { Address } from './address';

/**
 * The pattern of every link in the page, as it stands after `#/`. `:address` is a puzzle's address and comes last. Any
 * other `:name` is made of letters, digits, - and _. screens/list.ts must give each pattern a screen.
 */
export type LinkPattern =
  | ''
  | 'challenge/:kind'
  | 'challenge/:kind/:date'
  | 'challenge/:kind/:date/:game'
  | 'practice/:kind/:date'
  | 'practice/:kind/:date/review'
  | 'train/:kind'
  | 'free'
  | 'me'
  | 'me/:secret'
  | 'site'
  | 'clubs'
  | 'club/:id'
  | 'club/:id/members'
  | 'join/:id/:invite'
  | ':kind/random'
  | ':kind/past'
  | ':kind/own'
  | ':address'
  | 'scores/:address'
  | 'replay/:game/:address';

export type ParameterNames<Pattern> = Pattern extends `${infer First}/${infer Rest}`
  ? ParameterNames<First> | ParameterNames<Rest>
  : Pattern extends `:${infer Name}`
    ? Name
    : never;

/** The values that fill in a pattern. They are also the props of its screen. */
export type LinkParameters<Pattern> = { [Name in ParameterNames<Pattern>]: Name extends 'address' ? Address : string };
