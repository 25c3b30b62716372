import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { widthOf } from '../../shared/engine/board';
import { startGame } from '../../shared/engine/game';
import { type BoardRefusal, formatBoard, parseBoard } from '../../shared/text/board-text';
import { decodeText, LINE_END, printable } from '../../shared/text/text';
import { viewOf } from '../kinds/list';
import type { Address } from '../links';
import { formatAddress, playLink } from '../links';
import { Action } from '../parts/buttons';
import { Form, MoveLimitField } from '../parts/form';
import { Grid } from '../parts/grid';
import { Heading } from '../parts/heading';
import { useEvent } from '../parts/input';
import { client, explain } from '../state/queries';
import { openPuzzle } from '../state/state';
import { store } from '../state/tab';

/** Several times the largest board in its most wasteful spelling. */
const LARGEST_FILE = 500_000;

/** By kind, so that Back finds the text as it was left. */
const drafts = new Map<string, string>();

export function OwnBoard({ kind }: { kind: string }): VNode {
  const view = viewOf(kind);
  const { rules } = view;
  const [text, setText] = useState(drafts.get(kind) ?? '');
  const [failure, setFailure] = useState('');
  const [sending, setSending] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const read = useMemo(() => parseBoard(rules.format, text), [text]);
  const preview = useMemo(() => read.ok && startGame({ board: read.value, moveLimit: null }), [read]);

  function edit(next: string): void {
    drafts.set(kind, next);
    setText(next);
    setFailure('');
  }

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > LARGEST_FILE) return setFailure(`${file.name} is too large to be a board.`);
    try {
      edit(decodeText(new Uint8Array(await file.arrayBuffer())).text);
    } catch {
      setFailure(`${file.name} could not be read.`);
    }
  }

  async function play({ moveLimit }: Record<string, string>): Promise<void> {
    if (!read.ok) return box.current?.focus();
    if (sending) return;
    setSending(true);
    try {
      const { puzzle } = await client.createPuzzle({
        kind,
        board: read.value,
        moveLimit: moveLimit ? +moveLimit : undefined,
      });
      const address: Address = { kind, source: 'puzzle', value: puzzle.id };
      store.update(openPuzzle(formatAddress(address), puzzle));
      // The player may have left while the server was slow.
      if (box.current) location.assign(playLink(address));
    } catch (error) {
      setFailure(explain(error));
    }
    setSending(false);
  }

  // On the whole window, because a browser opens a file that is dropped beside the box in place of the page.
  useEvent('dragover', (event) => event.preventDefault());
  useEvent('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    open(file);
  });

  const flaw = !read.ok && text.trim() !== '' ? read.refusal : undefined;
  return (
    <>
      <Heading title={rules.title} detail="Your own board" />
      <div class="columns">
        <Form class="card stack" onSend={play}>
          <label class="field">
            Type, paste or drop a board
            <textarea
              ref={box}
              class="code"
              rows={Math.max(5, rules.classic.length)}
              wrap="off"
              required
              spellcheck={false}
              autocapitalize="characters"
              aria-invalid={Boolean(flaw)}
              aria-describedby="reading"
              value={text}
              onInput={(event) => edit(event.currentTarget.value)}
            />
          </label>
          <div id="reading" role="status">
            {flaw ? (
              <Flaw flaw={flaw} text={text} />
            ) : (
              <p class="soft">One row a line, with {rules.format.expected}.</p>
            )}
            {failure && <p class="flaw">{failure}</p>}
          </div>
          <div class="row">
            <label class="button">
              Open a file
              <input
                type="file"
                class="unseen"
                onChange={({ currentTarget: input }) => {
                  open(input.files?.[0]);
                  // Or the same file could not be opened again after it is corrected.
                  input.value = '';
                }}
              />
            </label>
            <Action run={() => edit(formatBoard(rules.classic))}>Use an example</Action>
          </div>
          <MoveLimitField rules={rules} />
          <button type="submit" class="primary" aria-disabled={!read.ok || sending}>
            {sending ? 'Opening…' : 'Play this board'}
          </button>
        </Form>
        <section class="stack">
          <h2>Preview {preview && <small>{`${preview.board.length} × ${widthOf(preview.board)}`}</small>}</h2>
          {preview ? <Grid view={view} state={preview} /> : <p class="empty">Your board will show here.</p>}
        </section>
      </div>
    </>
  );
}

/** The reader's refusal, over its line with the column marked. */
function Flaw({ flaw: { line, column, cause }, text }: { flaw: BoardRefusal; text: string }): VNode {
  const characters = [...(text.split(LINE_END)[line - 1] ?? '').replaceAll('\t', ' ')];
  const part = (from: number, to: number): string => printable(characters.slice(Math.max(0, from), to).join(''));
  return (
    <p class="flaw">
      Line {line}, column {column}: {cause}.
      <code aria-hidden="true">
        {part(column - 20, column - 1)}
        <mark>{part(column - 1, column) || ' '}</mark>
        {part(column, column + 20)}
      </code>
    </p>
  );
}
