import type { VNode } from 'preact';
import { Missing } from '../../parts/heading';

export function ChallengeScreen(_: { kind: string; date?: string }): VNode {
  return <Missing />;
}

export function PracticeScreen(_: { kind: string; date: string }): VNode {
  return <Missing />;
}
