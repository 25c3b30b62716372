/** Links that are handed on by hand: shown as a QR code and as text, or pasted in. */

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { t } from '../language';
import { linkTo } from '../links/links';
import { Action, CopyButton } from './buttons';
import { Form } from './form';
import { Failure } from './request';

export function LinkCard({ label, link }: { label: string; link: string }): VNode {
  return (
    <div class="link-card stack">
      <QrCode label={t('The link as a QR code')} text={link} />
      <label class="field">
        <span class="unseen">{label}</span>
        <input readOnly value={link} translate={false} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="row">
        <CopyButton label={t('Copy link')} text={link} primary />
        {/* Closing the share sheet counts as a failure. After any other failure, the link can still be copied. */}
        {'share' in navigator && (
          <Action run={() => navigator.share({ url: link }).catch(() => {})}>{t('Share')}</Action>
        )}
      </div>
    </div>
  );
}

/** A QR code is black on white in the dark theme too, with the margin that scanners expect. */
function QrCode({ label, text }: { label: string; text: string }): VNode {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: 'M', border: 4 });
    return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('') };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}

interface PasteProps {
  label: string;
  /** Finds the link in whatever was copied with it. */
  pattern: RegExp;
  /** What is said of a text that holds no such link. */
  refusal: string;
  onFound(...groups: string[]): void;
}

export function PasteInvite(): VNode {
  return (
    <PasteLink
      label={t('Paste an invite')}
      pattern={/\bjoin\/([\w-]+)\/([\w-]+)/}
      refusal={t('That is not an invite. Ask a member to copy it from the club’s screen.')}
      onFound={(id, invite) => location.assign(linkTo('join/:id/:invite', { id, invite }))}
    />
  );
}

/** A field for a link. A page on an iPhone's home screen has no address bar, and links open in Safari, which has a storage of its own. */
export function PasteLink({ label, pattern, refusal, onFound }: PasteProps): VNode {
  const [text, setText] = useState('');
  const [refused, setRefused] = useState(false);
  function open(): void {
    const groups = pattern.exec(text)?.slice(1);
    setRefused(!groups);
    if (!groups) return;
    setText('');
    onFound(...groups);
  }
  return (
    <>
      <Form class="row one-line" onSend={open}>
        <label class="field">
          {label}
          <input
            required
            inputMode="url"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit">{t('Open')}</button>
      </Form>
      <Failure words={refused && refusal} />
    </>
  );
}
