import { renderUnicodeCompact } from 'uqr';

/** White on black, whatever the terminal's own colours, since not every camera reads an inverted code. */
const COLOURS = '\x1b[97;40m';
const RESET = '\x1b[0m';

/** The link on a line of its own. On a terminal, its QR code follows. */
export function withQrCode(link: string): string {
  if (!process.stdout.isTTY) return link;
  return `${link}\n${renderUnicodeCompact(link, { border: 2 }).replace(/^.+$/gm, `${COLOURS}$&${RESET}`)}`;
}
