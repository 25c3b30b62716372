import { createLog } from '../../lambdas/log';

test('a line is JSON with the causes of its error, and only faults are logged at WARN', () => {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    jest.spyOn(stream, 'write').mockReturnValue(true),
  );
  const log = createLog('WARN');
  const cause = Object.assign(new TypeError('Line\nbreak'), { request: 'secret' });
  log.info('request', {});
  log.error('fault', { requestId: '%s', error: new Error('Failed', { cause }) });
  const [quiet, lines] = [stdout, stderr].map(({ mock }) => mock.calls.map(([line]) => line));
  jest.restoreAllMocks();

  expect([quiet, lines]).toEqual([[], [expect.stringMatching(/^[^\n]*\n$/)]]);
  expect(JSON.parse(lines[0])).toMatchObject({
    level: 'ERROR',
    message: 'fault',
    requestId: '%s',
    error: { message: 'Failed', stack: expect.stringContaining('log.test'), cause: { name: 'TypeError' } },
  });
  expect(lines[0]).not.toContain('secret');
});
