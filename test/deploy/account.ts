/** On loopback, an AWS account as `npm run deploy` sees it: STS, the stacks, and a `cdk` command that changes them. */
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';
import { folderWith } from '../support/run';

export const ACCOUNT = '111122223333';

const element = (name, ...content) => `<${name}>${content.join('')}</${name}>`;
const result = (action, ...content) => [200, element(`${action}Response`, element(`${action}Result`, ...content))];
const refusal = (code, message) => [
  400,
  element('ErrorResponse', element('Error', element('Code', code), element('Message', message))),
];

/** A deploy that succeeds gives the stack these outputs. */
export async function startAccount(outputs) {
  const account = {
    isExpired: false,
    /** By name. Each has outputs, and the statuses that it will give in turn. */
    stacks: {},
    /** The CDK's command lines. */
    commands: [],
    /** What the next deploys print as they fail. */
    failures: [],
  };

  function runCdk(args) {
    account.commands.push(args.join(' '));
    if (args[0] === 'bootstrap') {
      account.stacks.CDKToolkit = { statuses: ['CREATE_COMPLETE'], outputs: { BootstrapVersion: '30' } };
    } else if (account.failures.length > 0) {
      account.stacks[args[1]] ??= { statuses: ['ROLLBACK_COMPLETE'], outputs: {} };
      return [500, account.failures.shift()];
    } else {
      account.stacks[args[1]] = { statuses: ['CREATE_COMPLETE'], outputs };
    }
    return [200, 'done'];
  }

  function answer(query) {
    if (account.isExpired) return refusal('ExpiredToken', 'The security token included in the request is expired');
    if (query.get('Action') === 'GetCallerIdentity') return result('GetCallerIdentity', element('Account', ACCOUNT));
    const stack = account.stacks[query.get('StackName')];
    if (!stack) return refusal('ValidationError', `Stack with id ${query.get('StackName')} does not exist`);
    const status = stack.statuses.length > 1 ? stack.statuses.shift() : stack.statuses[0];
    const members = Object.entries(stack.outputs).map(([key, value]) =>
      element('member', element('OutputKey', key), element('OutputValue', value)),
    );
    const described = element('member', element('StackStatus', status), element('Outputs', ...members));
    return result('DescribeStacks', element('Stacks', described));
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const [status, reply] = request.url === '/cdk' ? runCdk(JSON.parse(body)) : answer(new URLSearchParams(body));
    response.writeHead(status).end(reply);
  });
  const endpoint = await listen(server);

  const bin = folderWith();
  const command = `#!${process.execPath}
    fetch('${endpoint}/cdk', { method: 'POST', body: JSON.stringify(process.argv.slice(2)) }).then(async (reply) => {
      console.error(await reply.text());
      process.exitCode = reply.ok ? 0 : 1;
    });`;
  writeFileSync(join(bin, 'cdk'), command, { mode: 0o755 });
  return Object.assign(account, { endpoint, bin, stop: () => close(server) });
}
