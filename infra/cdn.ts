import { Annotations, Aws, Duration, Validations } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import {
  AccessLevel,
  AllowedMethods,
  CachePolicy,
  Distribution,
  Function as EdgeFunction,
  FunctionCode,
  FunctionEventType,
  FunctionRuntime,
  HttpVersion,
  OriginRequestPolicy,
  S3OriginAccessControl,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { ORIGIN_SECRET_HEADER } from '../lambdas/settings';
import { ASSETS_FOLDER } from '../shared/site';
import { bundleEdgeFunction } from './bundle';
import { pinLogicalId } from './resource';
import type { Settings } from './settings';

/** Unless told otherwise, CloudFront caches replies with these statuses for ten seconds. */
const CACHEABLE_ERRORS = [400, 403, 404, 405, 414, 500, 501, 502, 503, 504];

const EXCEPTIONS = {
  'AwsSolutions-CFR1': 'Players may be anywhere.',
  'AwsSolutions-CFR2': 'A web ACL costs money while idle, and the URL of the API itself would bypass it.',
  'AwsSolutions-CFR3': 'The API has its own access log. One for the page would be a cost that nothing caps.',
  'AwsSolutions-CFR4': "CloudFront's own certificate has no TLS setting. With a custom domain the least is TLS 1.2.",
};

interface CdnProps {
  readonly settings: Settings;
  readonly bucket: IBucket;
  readonly apiHost: string;
  readonly originSecret: string;
}

/** The CloudFront distribution, which serves the page and the API from one origin. */
export class Cdn extends Construct {
  readonly distribution: Distribution;

  constructor(scope: Construct, id: string, { settings, bucket, apiHost, originSecret }: CdnProps) {
    super(scope, id);
    const { stackName, domainName, certificateArn, webAclArn } = settings;
    // CloudFront's names are shared by all Regions, and those that the CDK makes up would clash between two of them.
    const name = `${stackName}-${Aws.REGION}`;

    const edge = new EdgeFunction(this, 'Edge', {
      functionName: name,
      comment: 'gridgames page: redirects and security headers',
      runtime: FunctionRuntime.JS_2_0,
      code: FunctionCode.fromInline(bundleEdgeFunction()),
    });

    const page = {
      origin: S3BucketOrigin.withOriginAccessControl(bucket, {
        originAccessControl: new S3OriginAccessControl(this, 'Access', { originAccessControlName: name }),
        // Without LIST, S3 reports a missing file as forbidden.
        originAccessLevels: [AccessLevel.READ, AccessLevel.LIST],
      }),
      viewerProtocolPolicy: ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
      functionAssociations: [FunctionEventType.VIEWER_REQUEST, FunctionEventType.VIEWER_RESPONSE].map((eventType) => ({
        eventType,
        function: edge,
      })),
    };
    const api = {
      // CloudFront replaces a viewer's own header of this name.
      origin: new HttpOrigin(apiHost, { customHeaders: { [ORIGIN_SECRET_HEADER]: originSecret } }),
      // A redirect would turn a POST into a GET, after its token had crossed in the clear.
      viewerProtocolPolicy: ViewerProtocolPolicy.HTTPS_ONLY,
      allowedMethods: AllowedMethods.ALLOW_ALL,
      cachePolicy: CachePolicy.CACHING_DISABLED,
      // API Gateway finds the API by its own Host. This policy also adds CloudFront-Viewer-Address.
      originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
    };
    this.distribution = new Distribution(this, 'Distribution', {
      comment: name,
      defaultRootObject: 'index.html',
      httpVersion: HttpVersion.HTTP2_AND_3,
      defaultBehavior: { ...page, cachePolicy: CachePolicy.CACHING_DISABLED },
      additionalBehaviors: {
        [`/${ASSETS_FOLDER}/*`]: { ...page, cachePolicy: CachePolicy.CACHING_OPTIMIZED },
        '/api': api,
        '/api/*': api,
      },
      // No error page is set, since it would also replace the API's errors.
      errorResponses: CACHEABLE_ERRORS.map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
      // A flat-rate plan brings a web ACL, and refuses any update that would take it off.
      webAclId: webAclArn,
      domainNames: domainName ? [domainName] : undefined,
      certificate: certificateArn ? Certificate.fromCertificateArn(this, 'Certificate', certificateArn) : undefined,
    });
    pinLogicalId(this.distribution, 'Distribution');

    for (const [rule, reason] of Object.entries(EXCEPTIONS)) Validations.of(this).acknowledge({ id: rule, reason });
    Annotations.of(this).acknowledgeWarning(
      '@aws-cdk/aws-cloudfront-origins:listBucketSecurityRisk',
      'The root is index.html, so it shows no listing.',
    );
  }
}
