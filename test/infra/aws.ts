/** On loopback, the few calls to S3, API Gateway and CloudWatch that the page's function and the brake make. */
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';

export async function startAws() {
  const aws = {
    /** By path: /bucket/key. */
    files: new Map<string, Buffer>(),
    stage: {},
    api: {},
    stageRefuses: false,
    /** Each is { metric, at, value }. */
    points: [],
    /** Each is { action, input }, named as IAM names it. */
    calls: [],
    failing: false,
  };

  function answer(method: string, path: string, operation: string | undefined, input) {
    if (operation === 'GetMetricStatistics') {
      const within = ({ metric, at }) =>
        metric === input.MetricName && at >= input.StartTime * 1000 && at < input.EndTime * 1000;
      const Datapoints = aws.points.filter(within).map(({ value }) => ({ [input.Statistics[0]]: value }));
      return { action: `cloudwatch:${operation}`, body: JSON.stringify({ Datapoints }) };
    }
    if (operation) return { action: `cloudwatch:${operation}`, body: '{}' };
    if (/^\/v2\/apis\/\w+$/.test(path)) {
      aws.api = { ...aws.api, ...input };
      return { action: `apigateway:${method}`, body: JSON.stringify(aws.api) };
    }
    if (path.startsWith('/v2/apis/')) {
      if (method === 'PATCH' && aws.stageRefuses)
        return { action: 'apigateway:PATCH', status: 400, body: '{"message":"Insufficient permissions"}' };
      // API Gateway merges these maps by key.
      const merged = (name) => ({ [name]: { ...aws.stage[name], ...input[name] } });
      aws.stage = { ...aws.stage, ...input, ...merged('routeSettings'), ...merged('stageVariables') };
      return { action: `apigateway:${method}`, body: JSON.stringify(aws.stage) };
    }
    const file = aws.files.get(path);
    return { action: 's3:GetObject', status: file ? 200 : 404, body: file ?? '<Error><Code>NoSuchKey</Code></Error>' };
  }

  const server = createServer(async (request, response) => {
    const input = JSON.parse((await text(request)) || '{}');
    if (aws.failing) return response.writeHead(403).end();
    const path = decodeURIComponent(request.url.split('?')[0]);
    const operation = request.headers['x-amz-target']?.split('.')[1];
    const { action, status = 200, body } = answer(request.method, path, operation, input);
    aws.calls.push({ action, path, input });
    response.writeHead(status).end(body);
  });
  return Object.assign(aws, { endpoint: await listen(server), stop: () => close(server) });
}
