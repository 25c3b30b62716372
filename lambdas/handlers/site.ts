import { GetObjectCommand, NoSuchKey, S3Client } from '@aws-sdk/client-s3';
import { clientLimits, requiredVariable } from '../aws';
import { BUCKET_NAME_VARIABLE, createPageHandler, type PageHandler } from '../site/page';

const Bucket = requiredVariable(BUCKET_NAME_VARIABLE);
const client = new S3Client(clientLimits());

export const handler: PageHandler = createPageHandler(async (Key) => {
  try {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
    return Body && Buffer.from(await Body.transformToByteArray());
  } catch (error) {
    if (error instanceof NoSuchKey) return undefined;
    throw error;
  }
});
