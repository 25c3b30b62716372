/** Why something that a person asked for cannot be done: a stable code for programs and a sentence for people. */
export interface Refusal<Code extends string = string> {
  readonly code: Code;
  readonly detail: string;
}

/** Refusals are values. Exceptions are kept for faults. */
export type Outcome<Value, Reason extends Refusal = Refusal> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly refusal: Reason };

export function accept<Value>(value: Value): { ok: true; value: Value } {
  return { ok: true, value };
}

export function refuse<Code extends string>(code: Code, detail: string): { ok: false; refusal: Refusal<Code> } {
  return { ok: false, refusal: { code, detail } };
}

/** Changes an accepted value, and passes a refusal on. */
export function mapOutcome<From, To, Reason extends Refusal>(
  outcome: Outcome<From, Reason>,
  change: (value: From) => To,
): Outcome<To, Reason> {
  return outcome.ok ? accept(change(outcome.value)) : outcome;
}
