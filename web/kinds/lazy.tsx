/** Parts of a kind's view that the first screen does not need. They are fetched with the screens that show a board. */
import type { Attributes, ComponentType, VNode } from 'preact';

const loaders: (() => Promise<void>)[] = [];

/** The function that this returns gives undefined until `loadLazyComponents` has finished. */
export function lazyValue<Value>(load: () => Promise<Value>): () => Value | undefined {
  let value: Value | undefined;
  loaders.push(async () => {
    value = await load();
  });
  return () => value;
}

export function lazy<Props>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = lazyValue(load);
  return (props: Props & Attributes): VNode | null => {
    const Loaded = loaded();
    return Loaded ? <Loaded {...props} /> : null;
  };
}

export async function loadLazyComponents(): Promise<void> {
  await Promise.all(loaders.map((load) => load()));
}
