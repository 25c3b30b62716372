import { loadOtherMessages } from '../language';

/** The page starts with the styles of the first screen alone. All others are in one stylesheet, which the build names. */
declare const OTHER_STYLES: string;

let loading: Promise<unknown> | undefined;

function loadOtherStyles(): Promise<unknown> {
  loading ??= new Promise((resolve, reject) => {
    const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: OTHER_STYLES });
    link.onload = resolve;
    link.onerror = () => reject(new Error('The styles could not be fetched'));
    document.head.append(link);
  });
  return loading;
}

/** Makes a lazy import wait for those styles and for the other messages, so that nothing is drawn without them. */
export async function withStyles<Code>(code: Promise<Code>): Promise<Code> {
  return (await Promise.all([code, loadOtherStyles(), loadOtherMessages()]))[0];
}
