import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CfnResource, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { BucketDeployment, CacheControl, Source } from 'aws-cdk-lib/aws-s3-deployment';
import { Construct } from 'constructs';
import { BUCKET_NAME_VARIABLE } from '../lambdas/site/page';
import { ASSETS_FOLDER, CACHE_ASSETS, CACHE_PAGE, PAGE_FILE, withSiteUrl } from '../shared/site';
import { BundledFunction, DEFAULT_MEMORY } from './function';
import { createLoggingRole } from './logs';

/** The page's files in a private bucket. A build makes them again, so the bucket goes with the stack. */
export class PageBucket extends Construct {
  readonly bucket: Bucket;
  readonly #folder: string;
  readonly #html: BucketDeployment;

  constructor(scope: Construct, id: string, folder: string) {
    super(scope, id);
    this.#folder = folder;
    this.bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.DESTROY,
      autoDeleteObjects: true,
    });
    Validations.of(this.bucket).acknowledge({
      id: 'AwsSolutions-S1',
      reason: 'It holds only the public page, and access logs would be a cost that nothing caps.',
    });

    const { role, logGroup } = createLoggingRole(this);
    const upload = {
      sources: [Source.asset(folder)],
      destinationBucket: this.bucket,
      memoryLimit: DEFAULT_MEMORY,
      role,
      logGroup,
    };
    // Old assets stay, for a page that is still open and for a rollback.
    const assets = new BucketDeployment(this, 'Assets', {
      ...upload,
      exclude: ['*'],
      include: [`${ASSETS_FOLDER}/*`],
      prune: false,
      cacheControl: [CacheControl.fromString(CACHE_ASSETS)],
    });
    this.#html = new BucketDeployment(this, 'Html', {
      ...upload,
      exclude: [`${ASSETS_FOLDER}/*`],
      cacheControl: [CacheControl.fromString(CACHE_PAGE)],
    });
    // The HTML is uploaded last, so that it never names an asset that is not there yet.
    this.publishAfter(assets);
    Validations.of(role).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason: "The CDK's upload function gets its grants from the CDK, on this bucket and the CDK's own.",
    });

    // The function that empties the bucket has no setting for its log group, and would leave one that never expires.
    const emptier = Stack.of(this).node.findChild('Custom::S3AutoDeleteObjectsCustomResourceProvider');
    const handler = emptier.node.findChild('Handler');
    if (CfnResource.isCfnResource(handler))
      handler.addPropertyOverride('LoggingConfig.LogGroup', logGroup.logGroupName);
  }

  /** Holds a new release's HTML back until CloudFormation has finished updating something that the page needs. */
  publishAfter(needed: Construct): void {
    this.#html.node.addDependency(needed);
  }

  /** Uploads the HTML with the site's URL in it. That is known only during the deploy, so the upload fills it in. */
  publish(siteUrl: string): void {
    const html = readFileSync(join(this.#folder, PAGE_FILE), 'utf8');
    this.#html.addSource(Source.data(PAGE_FILE, withSiteUrl(html, siteUrl)));
  }

  /** A function that serves the bucket, for an account that may not use CloudFront. */
  createFunction(): IFunction {
    const site = new BundledFunction(this, 'Site', {
      entry: 'site',
      description: 'gridgames page, without CloudFront',
      environment: { [BUCKET_NAME_VARIABLE]: this.bucket.bucketName },
    });
    site.allow(['s3:GetObject'], this.bucket.arnForObjects('*'));
    // Without ListBucket, S3 reports a missing file as forbidden.
    site.allow(['s3:ListBucket'], this.bucket.bucketArn);
    Validations.of(site.role).acknowledge({ id: 'AwsSolutions-IAM5', reason: 'It serves every file of the page.' });
    return site.lambda;
  }
}
