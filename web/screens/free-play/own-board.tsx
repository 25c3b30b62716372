/** The form for a board that the player types, pastes, drops or opens. */

import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Board, widthOf } from '../../../shared/engine/board';
import { startGame } from '../../../shared/engine/game';
import type { Rules } from '../../../shared/engine/kind';
import { formatBoard, parseBoard } from '../../../shared/text/board-text';
import { decodeText, filledLines, LINE_END, printable } from '../../../shared/text/text';
import { MoveLimitField } from '../../kinds/fields';
import { viewOf } from '../../kinds/list';
import { t } from '../../language';
import { type Address, formatAddress } from '../../links/address';
import { findLimitFlaw } from '../../links/flaws';
import { playLink } from '../../links/links';
import { Action } from '../../parts/buttons';
import { KeptFields, readDraft, saveDraft } from '../../parts/drafts';
import { Form } from '../../parts/form';
import { Grid } from '../../parts/game/grid';
import { Heading } from '../../parts/heading';
import { isUndoKey, useEvent } from '../../parts/input';
import { Failure, useRequests } from '../../parts/request';
import { client } from '../../state/queries';
import { openPuzzle } from '../../state/state';
import { store } from '../../state/tab';
import { Flaw, putCaret } from './board-flaw';

/** In bytes. It is several times the size of the largest board, even as UTF-16 CSV with every cell quoted. */
const LARGEST_FILE = 500_000;

export function OwnBoard({ kind }: { kind: string }): VNode {
  const view = viewOf(kind);
  const { rules } = view;
  const form = `${kind}/own`;
  const [text, setText] = useState(readDraft(form) ?? '');
  /**
   * Why a file could not be opened. The box then still has the earlier board, which is neither previewed nor played.
   */
  const [fileFailure, setFileFailure] = useState('');
  const requests = useRequests();
  /** A browser's own undo does not cover text that a script puts in the box, so the form keeps its own history. */
  const [replacements, setReplacements] = useState<{ before: string; after: string }[]>([]);
  const box = useRef<HTMLTextAreaElement>(null);
  const read = useMemo(() => parseBoard(rules.format, text), [text]);
  const board = read.ok && !fileFailure ? read.value : undefined;
  const preview = useMemo(() => board && startGame({ board, moveLimit: null }), [board]);
  const cannotScore = useMemo(() => board && !canScore(rules, board), [board]);
  const lines = useMemo(() => (board ? [...filledLines(text)] : []), [board]);
  const title = board && lines.length > board.length ? lines[0] : undefined;
  const flaw = !read.ok && !fileFailure && text.trim() !== '' ? read.refusal : undefined;

  function edit(next: string): void {
    saveDraft(form, next);
    setText(next);
    setFileFailure('');
    requests.refuse('');
  }

  /** Puts in a file, a drop or the example. Line ends become \n, so that the reader and the box number lines alike. */
  function replaceText(next: string): void {
    const after = next.split(LINE_END).join('\n');
    if (after !== text) setReplacements([...replacements, { before: text, after }]);
    edit(after);
  }

  const last = replacements.at(-1);
  const replacedText = last?.after === text ? last.before : '';
  function undoReplacement(): void {
    edit(replacedText);
    setReplacements(replacements.slice(0, -1));
  }
  useEvent('keydown', (event) => {
    if (!isUndoKey(event) || !replacedText || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    undoReplacement();
  });

  function goToFlaw(): void {
    if (box.current && flaw) putCaret(box.current, flaw);
  }
  useLayoutEffect(() => {
    if (last) goToFlaw();
  }, [last]);

  async function open(file: File | undefined): Promise<void> {
    const opened = file && (await readFile(file));
    if (opened && 'text' in opened) replaceText(opened.text);
    else if (opened) setFileFailure(opened.failure);
  }

  function play(fields: Record<string, string>): void {
    if (!board) {
      box.current?.focus();
      goToFlaw();
      return;
    }
    const moveLimit = fields.moveLimit ? +fields.moveLimit : undefined;
    const limitFlaw = findLimitFlaw(rules, board, moveLimit);
    requests.refuse(limitFlaw ?? '');
    if (limitFlaw) return;
    requests.send(
      () => client.createPuzzle({ kind, board, moveLimit }),
      ({ puzzle }) => {
        const address: Address = { kind, source: 'puzzle', value: puzzle.id };
        store.update(openPuzzle(formatAddress(address), puzzle));
        location.assign(playLink(address));
      },
    );
  }

  useDrops(open, replaceText);

  return (
    <>
      <Heading title={rules.title} detail={t('Your own board')} />
      <div class="columns">
        <Form class="card stack" onSend={play} onInput={() => requests.refuse('')}>
          <label class="field">
            {t('Type, paste or drop a board')}
            <textarea
              ref={box}
              class="code"
              rows={Math.max(6, rules.classic.length)}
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
            {flaw && <Flaw view={view} flaw={flaw} text={text} />}
            {fileFailure && <p class="flaw">{fileFailure}</p>}
            {title && (
              <p class="doubt">
                {t('Line {line} is read as a title, and is not part of the board.', { line: title.number })}
              </p>
            )}
            {cannotScore && <p class="doubt">{t('No move on this board scores anything.')}</p>}
          </div>
          <p class="soft">
            {view.typing?.help() ??
              t('One row a line, with {symbols}.', { symbols: [...rules.format.symbols].join(' ') })}
          </p>
          {flaw && <Action run={goToFlaw}>{t('Go to line {line}', { line: flaw.line })}</Action>}
          {fileFailure && text && <Action run={() => edit(text)}>{t('Keep the board above')}</Action>}
          <div class="row">
            <label class="button">
              {t('Open a file')}
              <input
                type="file"
                class="unseen"
                onChange={({ currentTarget: input }) => {
                  open(input.files?.[0]);
                  // Otherwise the same file could not be opened again after it is corrected.
                  input.value = '';
                }}
              />
            </label>
            <Action run={() => replaceText(formatBoard(rules.classic))}>{t('Use an example')}</Action>
            {replacedText && <Action run={undoReplacement}>{t('Bring back my board')}</Action>}
          </div>
          <KeptFields form={form}>
            <MoveLimitField rules={rules} />
          </KeptFields>
          <Failure words={requests.failure} />
          <button type="submit" class="primary" aria-disabled={!board || requests.busy}>
            {t('Play this board')}
          </button>
        </Form>
        <section class="stack">
          <h2>
            {t('Preview')} {preview && <small>{`${preview.board.length} × ${widthOf(preview.board)}`}</small>}
          </h2>
          {preview ? <Grid view={view} state={preview} /> : <p class="empty">{t('Your board will show here.')}</p>}
        </section>
      </div>
    </>
  );
}

async function readFile(file: File): Promise<{ text: string } | { failure: string }> {
  const name = printable(file.name);
  if (file.size > LARGEST_FILE) return { failure: t('{name} is too large to be a board.', { name }) };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { failure: t('{name} could not be read.', { name }) };
  const { text } = decodeText(new Uint8Array(bytes));
  if (text.trim() === '') return { failure: t('{name} is empty.', { name }) };
  return text.includes('\0') ? { failure: t('{name} is not plain text. Save it as text or CSV.', { name }) } : { text };
}

/** Takes drops on the whole window. A browser would leave the page to open a file that is dropped beside the box. */
function useDrops(onFile: (file: File) => void, onText: (text: string) => void): void {
  // Text that is dragged within the page is being edited, which is the browser's to do.
  const fromPage = useRef(false);
  for (const name of ['dragstart', 'dragend'] as const) {
    useEvent(name, () => {
      fromPage.current = name === 'dragstart';
    });
  }
  useEvent('dragover', (event) => fromPage.current || event.preventDefault());
  useEvent('drop', (event) => {
    if (fromPage.current) return;
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    const text = event.dataTransfer?.getData('text/plain');
    if (file) onFile(file);
    else if (text) onText(text);
  });
}

/** Plays random moves until one scores. 5,000 moves are many times what a steered piece needs to visit every cell. */
function canScore(rules: Rules, start: Board): boolean {
  let board = start;
  for (let step = 0; step < 5000; step++) {
    const moves = rules.legalMoves(board);
    const move = moves[Math.floor(Math.random() * moves.length)];
    const next = move === undefined ? undefined : rules.apply(board, move);
    if (!next?.ok) return false;
    if (next.value.points > 0) return true;
    board = next.value.board;
  }
  return false;
}
