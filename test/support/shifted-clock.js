// Preloaded with `node --require`. It sets the process's clock ahead by the milliseconds in a file, which a test may rewrite.
const { readFileSync } = require('node:fs');
const { ServerResponse } = require('node:http');

const realNow = Date.now;
const now = () => realNow() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));

globalThis.Date = new Proxy(Date, {
  construct: (RealDate, given) => new RealDate(...(given.length > 0 ? given : [now()])),
  get: (RealDate, name) => (name === 'now' ? now : RealDate[name]),
});

// Node dates its replies by a clock of its own, and the page sets its clock by them.
const { writeHead } = ServerResponse.prototype;
ServerResponse.prototype.writeHead = function (...given) {
  this.setHeader('date', new Date().toUTCString());
  return writeHead.apply(this, given);
};
