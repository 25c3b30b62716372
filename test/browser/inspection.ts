/** These functions run in the page, so each stands alone. */

/** Everything that a player can read or hear, except boards and keys. */
export function allTexts(): string[] {
  const texts = [document.title];
  for (const element of document.querySelectorAll('body *:not(noscript, textarea, kbd, code, code *)')) {
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const { name, value } of element.attributes) {
      if (/^(aria-(label|.*description|valuetext)|title|placeholder|alt)$/.test(name)) texts.push(value);
    }
    for (const part of ['::before', '::after'])
      texts.push(/^"(.*)"/.exec(getComputedStyle(element, part).content)?.[1]);
  }
  return texts.filter(Boolean);
}

/** Each text that leaves the window, its button or its card, is clipped, or has a word broken in two. */
export function cutTexts(): string[] {
  const { scrollWidth, clientWidth } = document.documentElement;
  const found = scrollWidth > clientWidth ? ['the page is wider than the window'] : [];
  const nameOf = (element: Element) => [element.localName, ...element.classList].join('.');
  const range = document.createRange();

  function faultOf(text: Text): string | undefined {
    range.selectNodeContents(text);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    if (left < -1 || right > clientWidth + 1) return 'leaves the window';
    let scrolls = false;
    for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(box);
      const edges = box.getBoundingClientRect();
      const confines = overflowX !== 'visible' || box.matches('button, .button, .card, .tray, td, th, .tabs a');
      scrolls ||= ['auto', 'scroll'].includes(overflowY);
      if (!confines || display === 'contents') continue;
      // A box of no width hides its text on purpose.
      if (edges.width === 0) return;
      if (left < edges.left - 1 || right > edges.right + 1) return `is wider than its ${nameOf(box)}`;
      // A line's box is a little taller than its letters.
      const slack = Math.min(height / 4, 6);
      if (!scrolls && (top < edges.top - slack || bottom > edges.bottom + slack))
        return `is taller than its ${nameOf(box)}`;
      if (box.localName === 'dialog') break;
    }
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()];
      if (lines.at(-1)?.top > lines[0]?.top + lines[0]?.height / 2) return `has “${word}” broken in two`;
    }
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    // A long name is shortened on purpose, and a large board scrolls.
    if (!text.data.trim() || text.parentElement.closest('.unseen, bdi, option, textarea, .frame, noscript')) continue;
    const shown = text.parentElement.closest(':not(plain-text)');
    const fault = shown.checkVisibility({ visibilityProperty: true }) && faultOf(text);
    if (fault) found.push(`“${text.data}” in ${nameOf(shown.parentElement)} > ${nameOf(shown)} ${fault}`);
  }
  return found;
}
