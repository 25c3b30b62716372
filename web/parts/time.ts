import { useEffect, useState } from 'preact/hooks';
import { now } from '../days';

const TICK_MS = 5000;

/** The current time by the server's clock. The component is drawn again as time passes, so that a tab left open keeps up. */
export function useTime(): number {
  const [, setTicks] = useState(0);
  const tick = (): void => setTicks((ticks) => ticks + 1);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    addEventListener('focus', tick);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', tick);
    };
  }, []);
  return now();
}
