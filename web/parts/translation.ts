/**
 * Keeps the page working after the browser has translated it.
 *
 * A translator replaces the page's text nodes with its own. Preact would go on updating the replaced nodes, so the
 * score on the screen would freeze. The usual remedy is to give each text an element of its own and to update it
 * through that element's `textContent`, which overwrites whatever the translator has put there. Preact's
 * `options.vnode` hook applies this to all JSX, so components are written as usual.
 */
import { type ComponentChild, Fragment, h, options } from 'preact';

/** Wraps text that stands beside other elements. base.css takes it out of the layout. */
const WRAPPER = 'plain-text';

/** In SVG, Preact would set `textContent` as an attribute, which shows nothing. */
const SVG_TEXT = ['text', 'tspan', 'title'];

/** Call before the first render. */
export function surviveTranslation(): void {
  const otherHook = options.vnode;
  options.vnode = (vnode) => {
    const { type, props } = vnode;
    const isHtml = typeof type === 'string' && !SVG_TEXT.includes(type);
    const children = Array.isArray(props.children) ? props.children : [props.children];
    if ((isHtml || type === Fragment) && children.some(textOf)) {
      const onlyText = isHtml && !children.some(isElement);
      const content = onlyText ? { textContent: children.map(textOf).join('') } : { children: children.map(wrap) };
      vnode.props = { ...props, children: undefined, ...content };
    }
    otherHook?.(vnode);
  };
}

/** An array counts too. Preact turns it into a fragment, which passes through the hook in its turn. */
function isElement(child: ComponentChild): boolean {
  return typeof child === 'object' && child !== null;
}

function textOf(child: ComponentChild): string {
  return typeof child === 'string' || typeof child === 'number' ? `${child}` : '';
}

function wrap(child: ComponentChild): ComponentChild {
  const textContent = textOf(child);
  // Chromium does not draw a space that is alone in a wrapper. An empty string would become a text node, which a
  // translator removes.
  return textContent.trim() ? h(WRAPPER, { textContent }) : child || null;
}
