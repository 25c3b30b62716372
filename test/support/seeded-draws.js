// Preloaded with `node --require`. It seeds each challenge that `serve` draws with its date, so every run plays the same boards.
const { Piscina } = require('piscina');

const { run } = Piscina.prototype;
Piscina.prototype.run = function (job) {
  const [date] = job.args;
  return run.call(this, job.method === 'draw' ? { ...job, args: [date, date] } : job);
};
