/** A change that a screen asks of the server, and the name that many of them carry. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseName } from '../../shared/text/name';
import { refreshAfterChange } from '../state/queries';
import { explain, explainBadName } from './refusals';

export interface Requests {
  readonly busy: boolean;
  /** Why the latest request failed, in a player's words. */
  readonly failure: string;
  /** Makes one request at a time. `then` is not called if the player has gone to another screen meanwhile. */
  send<Reply>(ask: () => Promise<Reply>, then?: (reply: Reply) => void): Promise<void>;
  refuse(words: string): void;
}

export function useRequests(explainFailure = explain): Requests {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState('');
  const { current: status } = useRef({ shown: true, sending: false });
  useLayoutEffect(
    () => () => {
      status.shown = false;
    },
    [],
  );
  async function send<Reply>(ask: () => Promise<Reply>, then?: (reply: Reply) => void): Promise<void> {
    if (status.sending) return;
    status.sending = true;
    setBusy(true);
    setFailure('');
    try {
      const reply = await ask();
      if (status.shown) then?.(reply);
    } catch (error) {
      setFailure(explainFailure(error));
    }
    // The queries are read again after a failure too: the request may have arrived, and only its reply been lost.
    refreshAfterChange();
    status.sending = false;
    setBusy(false);
  }
  return { busy, failure, send, refuse: setFailure };
}

function bringIntoView(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Why something was not done. In a long list, the button that was pressed may be far from it. */
export function Failure({ words }: { words: string | false | undefined }): VNode | null {
  return words ? (
    <p ref={bringIntoView} class="flaw" role="alert">
      {words}
    </p>
  ) : null;
}

/** The name as the server would keep it. Otherwise undefined, and the failure says why. */
export function checkName(requests: Requests, typed = ''): string | undefined {
  const name = parseName(typed);
  requests.refuse(name.ok ? '' : explainBadName());
  return name.ok ? name.value : undefined;
}

export function NameField({ label, name, initial }: { label: string; name: string; initial?: string }): VNode {
  return (
    <label class="field">
      {label}
      <input name={name} defaultValue={initial} required autocomplete="off" autocapitalize="words" dir="auto" />
    </label>
  );
}
