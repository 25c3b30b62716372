/** A question before a change to a club that no single button asks: one about a chosen member, a typed name or a rule. */
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Confirm } from '../../parts/confirm';
import { Failure, type Requests, useRequests } from '../../parts/request';

export interface Question {
  readonly title: ComponentChildren;
  readonly cost: ComponentChildren;
  /** The words on the button that agrees. */
  readonly confirm: string;
  send(): Promise<unknown>;
}

/** `shown` holds the open question, or why the last change failed. */
export function useQuestions(): { ask(question: Question): void; shown: VNode; requests: Requests } {
  const [question, ask] = useState<Question>();
  const requests = useRequests();
  function agree({ send }: Question): void {
    ask(undefined);
    requests.send(send);
  }
  const shown = question ? (
    <Confirm
      title={question.title}
      confirm={question.confirm}
      onConfirm={() => agree(question)}
      onCancel={() => ask(undefined)}
    >
      {question.cost}
    </Confirm>
  ) : (
    <Failure words={requests.failure} />
  );
  return { ask, shown, requests };
}
