/**
 * Lets a translated page go on changing. A translator swaps the page's text nodes for its own, and Preact would go on
 * writing to the old ones. So each drawing is done on the page's own nodes, and the translation then returns to every
 * element that the drawing left alone. The translator sees the others as new text.
 */
import { options } from 'preact';

/** An element's children, each with its text if it is a text node. */
type Content = { readonly node: Node; readonly text: string | null }[];

function contentOf(parent: Node): Content {
  return [...parent.childNodes].map((node) => ({ node, text: node.nodeValue }));
}

/** Moves no node that is already in place, which would cost it the focus. */
function setContent(parent: Node, content: Content): void {
  for (const child of [...parent.childNodes]) if (!content.some(({ node }) => node === child)) child.remove();
  content.forEach(({ node, text }, index) => {
    if (node.nodeValue !== text) node.nodeValue = text;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

export function surviveTranslation(root: Element): void {
  /** What the page last drew in each element that has text. */
  const drawn = new WeakMap<Node, Content>();
  const translated = new Set<Node>();

  const parentsIn = (changes: MutationRecord[]): Set<Node> =>
    new Set(changes.flatMap(({ type, target }) => (type === 'childList' ? target : (target.parentNode ?? []))));

  function noteTranslation(changes: MutationRecord[]): void {
    for (const parent of parentsIn(changes)) if (drawn.has(parent)) translated.add(parent);
  }

  function noteDrawing(parent: Node): void {
    const content = contentOf(parent);
    if (content.some(({ text }) => text !== null)) drawn.set(parent, content);
    else drawn.delete(parent);
  }

  function noteAll(node: Node): void {
    if (node instanceof Element) for (const element of [node, ...node.querySelectorAll('*')]) noteDrawing(element);
  }

  const observer = new MutationObserver(noteTranslation);
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  noteAll(root);

  function around(draw: () => void): void {
    noteTranslation(observer.takeRecords());
    const translations = [...translated].map((parent) => ({ parent, content: contentOf(parent) }));
    for (const parent of translated) setContent(parent, drawn.get(parent) ?? []);
    observer.takeRecords();

    draw();

    const changes = observer.takeRecords();
    const changed = parentsIn(changes);
    changed.forEach(noteDrawing);
    for (const { addedNodes } of changes) addedNodes.forEach(noteAll);
    for (const { parent, content } of translations) {
      if (parent.isConnected && !changed.has(parent)) setContent(parent, content);
      else translated.delete(parent);
    }
    observer.takeRecords();
  }

  options.debounceRendering = (draw) => queueMicrotask(() => around(draw));
}
